//! Tests at the keyboard of each machine, through the public contracts.

mod basic;
mod chips;
mod devices;
mod dialect;
mod entries;
mod files;
mod games;
mod machine;
mod machine_code;
mod properties;
mod robustness;
mod screen;

use typein_commodore::{C64, PET, VIC20};
use typein_machine::testing::{Desk, program};
use typein_machine::{Disk, Model, Setup, Stop};
use typein_mos6502::Assembler;

const ALL: [&dyn Model; 3] = [&C64, &VIC20, &PET];

/// What a program prints before it ends, with each run of blanks as one.
fn printed_on(model: &'static dyn Model, listing: &str) -> String {
    let mut desk = Desk::new(model, listing);
    assert_eq!(desk.run(600.0), Stop::End, "{}", desk.output());
    squeezed(desk.output())
}

fn printed(listing: &str) -> String {
    printed_on(&C64, listing)
}

fn squeezed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The message that a program stops with.
fn fault(listing: &str) -> String {
    Desk::new(&C64, listing).run(600.0).fault().expect("the program did not fail").message.clone()
}

fn set_up(model: &'static dyn Model, listing: &str, setup: Setup) -> Desk {
    Desk::with(model, &program(model, &[("PROG", listing)]), &setup, Disk::default())
}

/// A program with machine code at 828.
fn with_code(model: &'static dyn Model, source: &str, listing: &str) -> Desk {
    with_code_in(Desk::new(model, listing), source)
}

fn with_code_in(mut desk: Desk, source: &str) -> Desk {
    let assembly = Assembler::new().origin(828).assemble(&source.replace(" / ", "\n "));
    assert!(assembly.errors.is_empty(), "{:?}", assembly.errors);
    for segment in assembly.segments {
        (segment.start..)
            .zip(segment.bytes)
            .for_each(|(address, byte)| desk.machine.poke(address, byte).unwrap());
    }
    desk
}
