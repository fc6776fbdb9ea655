//! Tapes: .tap and .cas images, and recordings of each machine.
//!
//! A tape is long, so an input is the damage to one. Its first byte chooses a written tape. Each four bytes after that
//! are a place, a length and a value to fill that stretch with; a length of 255 cuts the stretch out instead.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};
use typein_fuzz::{check, finds, seeds};

const PLACES: usize = 1 << 16;
/// The first places are single bytes, for the sake of the headers.
const HEADER: usize = 64;

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fn run(input: &[u8]) {
    let [choice, damage @ ..] = input else { return };
    let (format, mut tape) = seeds::TAPES[usize::from(*choice) % seeds::TAPES.len()].clone();
    let unit = tape.len().div_ceil(PLACES);
    for &[low, high, length, value] in damage.as_chunks().0 {
        let place = usize::from(u16::from_le_bytes([low, high]));
        let (start, unit) = if place < HEADER { (place, 1) } else { (place * tape.len() / PLACES, unit) };
        let stretch = start.min(tape.len())..tape.len().min(start + unit * (1 + usize::from(length)));
        if length == u8::MAX {
            tape.drain(stretch);
        } else {
            tape[stretch].fill(value);
        }
    }
    check::native_file(&format!("tape.{format}"), &tape);
}
