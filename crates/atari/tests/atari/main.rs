//! The Atari's tests, all through the contracts that every family has.

mod basic;
mod chips;
mod dialect;
mod disks;
mod files;
mod games;
mod machine;
mod pictures;
mod properties;
mod review;
mod robustness;
mod system;
mod turbo;
mod views;

use typein_atari::{Atari, TARGET};
use typein_machine::testing::Desk;
use typein_machine::{Body, Disk, Program, Setup, Stop, Unit};

fn desk(listing: &str) -> Desk {
    Desk::new(&Atari, listing)
}

/// What a program prints on its way to a normal end.
#[track_caller]
fn output(listing: &str) -> String {
    typing(listing, "")
}

#[track_caller]
fn typing(listing: &str, keys: &str) -> String {
    let mut desk = desk(listing);
    assert_eq!(desk.press(keys).run(60.0), Stop::End, "{}", desk.output());
    desk.output().trim_end().to_owned()
}

fn prompt(disk: Disk) -> Desk {
    Desk::with(&Atari, &Program::default(), &Setup { prompt: true, ..Setup::default() }, disk)
}

#[track_caller]
fn assembled(source: &str) -> Unit {
    let assembly = TARGET.assembler().assemble(source);
    assert_eq!(assembly.errors, []);
    let lines = assembly.lines.iter().map(|placed| (placed.address, placed.line as u32)).collect();
    Body::Code { segments: assembly.segments, entry: None, lines }.into()
}

fn machine_code(source: &str) -> Desk {
    Desk::with(&Atari, &assembled(source).into(), &Setup::default(), Disk::default())
}

/// A BASIC program with machine code in page six.
fn with_code(listing: &str, source: &str) -> Desk {
    let mut program = typein_machine::testing::program(&Atari, &[("PROG", listing)]);
    program.units.push(assembled(source));
    Desk::with(&Atari, &program, &Setup::default(), Disk::default())
}

fn peek(desk: &Desk, address: u16) -> u8 {
    desk.machine.peek(address).unwrap()
}
