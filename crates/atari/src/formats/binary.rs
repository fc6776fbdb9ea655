//! Binary-load files: .xex, .obj, .com and AUTORUN.SYS.
//!
//! Two bytes of 255 start the file, and may start any segment. A segment is its first and its last address and
//! then its bytes.

use typein_machine::{Body, Error, Result, Segment};

use crate::addresses::{INITAD, RUNAD};

const MARK: [u8; 2] = [0xFF; 2];
const FORMAT: &str = "Atari binary";

/// Segments may load over each other, but no real file comes near these limits.
const LONGEST: usize = 1 << 20;
const MOST_SEGMENTS: usize = 4096;

pub fn is_one(file: &[u8]) -> bool {
    matches!(*file, [0xFF, 0xFF, a, b, c, d, ..] if [b, a] <= [d, c])
}

/// The code, and how many stray bytes follow it. Those that start as a segment does are one that is cut short,
/// unless the file has said already where it starts.
pub fn read(mut file: &[u8]) -> Result<(Body, usize)> {
    if file.len() > LONGEST {
        return Err(Error::refused("an Atari binary file may hold at most 1 MiB"));
    }
    let mut segments: Vec<Segment> = Vec::new();
    // Files that came by modem are padded with one value to a whole block.
    let is_padding = |rest: &[u8]| rest.iter().all(|&byte| byte == rest[0] && matches!(byte, 0x00 | 0x1A));
    while let Some((&[a, b, c, d], rest)) = file.strip_prefix(&MARK).unwrap_or(file).split_first_chunk()
        && !is_padding(file)
        && let (start, last) = (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]))
        && let Some(length) = last.checked_sub(start)
    {
        if segments.len() == MOST_SEGMENTS {
            return Err(Error::refused(format!(
                "an Atari binary file may hold at most {MOST_SEGMENTS} segments"
            )));
        }
        let Some((bytes, rest)) = rest.split_at_checked(usize::from(length) + 1) else {
            if segments.iter().any(|segment| segment.start == RUNAD) {
                break;
            }
            return Err(Error::Cut(FORMAT));
        };
        segments.push(Segment { start, bytes: bytes.to_vec() });
        file = rest;
    }
    Ok((
        Body::Code { segments, entry: None, lines: Vec::new() },
        if is_padding(file) { 0 } else { file.len() },
    ))
}

/// A file that does not say where it starts is told to start at its first byte.
pub fn write(segments: &[Segment], entry: Option<u16>) -> Vec<u8> {
    let has_vector = segments.iter().any(|segment| matches!(segment.start, RUNAD | INITAD));
    let entry = entry.or(segments.first().map(|segment| segment.start).filter(|_| !has_vector));
    let run = entry.map(|entry| Segment { start: RUNAD, bytes: entry.to_le_bytes().to_vec() });
    let mut file = MARK.to_vec();
    for Segment { start, bytes } in segments.iter().chain(&run).filter(|segment| !segment.bytes.is_empty()) {
        let last = start.wrapping_add((bytes.len() - 1) as u16);
        file.extend(start.to_le_bytes().iter().chain(&last.to_le_bytes()).chain(bytes));
    }
    file
}
