//! The image of a tape (.tap): a header of 20 bytes, and then each pulse's length in eights of the processor's cycles.
//!
//! A zero stands for a longer pulse. From version 1 on, three bytes follow it with the cycles. Version 2 has
//! half-waves.

use super::Computer;

const SIGNATURE: &[u8] = b"C64-TAPE-RAW";
const NTSC: u8 = 1;

/// The header's number for a machine, and its cycles to a microsecond: PAL and NTSC.
fn machine(computer: Computer) -> (u8, [f32; 2]) {
    match computer {
        Computer::C64 => (0, [0.985_248, 1.022_727]),
        Computer::Vic20 => (1, [1.108_405, 1.022_727]),
        Computer::Pet => (3, [1.0, 1.0]),
    }
}

pub fn write(computer: Computer, pulses: impl Iterator<Item = f32>) -> Vec<u8> {
    const LONGEST: u32 = 0xFF_FFFF;
    let (number, [clock, _]) = machine(computer);
    let mut data = Vec::new();
    for cycles in pulses.map(|pulse| (pulse * clock) as u32) {
        match u8::try_from(cycles.saturating_add(4) / 8) {
            Ok(eights) => data.push(eights.max(1)),
            Err(_) => data.extend((cycles.min(LONGEST) << 8).to_le_bytes()),
        }
    }
    [SIGNATURE, &[1, number, 0, 0], &(data.len() as u32).to_le_bytes(), &data].concat()
}

/// The pulses in microseconds. The length in the header is often wrong, and is ignored.
pub fn read(image: &[u8]) -> Option<Vec<f32>> {
    let (&[version @ 0..=2, number, standard, ..], mut data) =
        image.strip_prefix(SIGNATURE)?.split_first_chunk::<8>()?
    else {
        return None;
    };
    let computer = [Computer::Vic20, Computer::Pet].into_iter().find(|&it| machine(it).0 == number);
    let clock = machine(computer.unwrap_or(Computer::C64)).1[usize::from(standard == NTSC)];
    let lengths = std::iter::from_fn(|| {
        let cycles;
        (cycles, data) = match *data {
            [0, low, middle, high, ref rest @ ..] if version > 0 => {
                (u32::from_le_bytes([low, middle, high, 0]), rest)
            }
            [0, ref rest @ ..] => (8 * 256, rest),
            [eights, ref rest @ ..] => (8 * u32::from(eights), rest),
            [] => return None,
        };
        Some(cycles as f32 / clock)
    });
    let lengths = Vec::from_iter(lengths);
    Some(if version == 2 { lengths.chunks(2).map(|halves| halves.iter().sum()).collect() } else { lengths })
}
