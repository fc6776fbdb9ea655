//! A saved stretch of memory (.prg): its address, and its bytes.

use typein_machine::{Body, Error, Result, Segment, Unit};

use super::catalog::{self, FileType};
use crate::basic::image::{self, StoredLine};

const ADDRESS_SIZE: usize = 2;
const MEMORY_SIZE: usize = 0x1_0000;

/// Whether the file is BASIC, wherever it was saved from: its links lead from each line to the next.
pub fn is_basic(file: &[u8]) -> bool {
    let file = &without_leading_zero(file);
    let Some(&start) = file.first_chunk() else { return false };
    let (mut lines, mut next, mut count) = (image::lines(file), usize::from(u16::from_le_bytes(start)), 0);
    while let (&[low, high, ..], Some(StoredLine { tokens, .. })) = (lines.rest, lines.next()) {
        next += image::HEADER + tokens.len() + 1;
        if next != u16::from_le_bytes([low, high]).into() {
            return count > 0 && starts_as_usual(file);
        }
        count += 1;
    }
    count > 0 && (starts_as_usual(file) || is_ended(lines.rest))
}

pub fn read(file: &[u8]) -> Result<Body> {
    let too_long = || Error::damaged("PRG", "it runs past the end of memory");
    match *file {
        _ if file.len() > ADDRESS_SIZE + MEMORY_SIZE => Err(too_long()),
        _ if starts_as_usual(file) || is_basic(file) => {
            let file = without_leading_zero(file);
            let mut lines = image::lines(&file);
            lines.by_ref().for_each(drop);
            if is_ended(lines.rest) { Ok(Body::Basic(file)) } else { Err(Error::Cut("PRG")) }
        }
        [low, high, _, ..] => {
            let start = u16::from_le_bytes([low, high]);
            if usize::from(start) + file.len() - ADDRESS_SIZE > MEMORY_SIZE {
                return Err(too_long());
            }
            let segments = vec![Segment { start, bytes: file[ADDRESS_SIZE..].to_vec() }];
            Ok(Body::Code { segments, entry: Some(start), lines: Vec::new() })
        }
        _ => Err(Error::Cut("PRG")),
    }
}

/// Whether it is saved from where some machine's BASIC starts.
fn starts_as_usual(file: &[u8]) -> bool {
    matches!(file, [1, 0x04 | 0x08 | 0x10 | 0x12 | 0x1C, ..])
}

/// Some tools leave out one of the closing zeros.
fn is_ended(rest: &[u8]) -> bool {
    matches!(rest, [0] | [_, 0, ..])
}

/// Monitors and the first PETs saved the zero that comes before a program with it.
fn without_leading_zero(file: &[u8]) -> Vec<u8> {
    match *file {
        [0, page, 0, ref text @ ..] => [&[1, page], text].concat(),
        _ => file.to_vec(),
    }
}

/// A unit as a file: its name on the host's disk, and its bytes. Gaps between segments are filled with zeros.
pub fn file_of(unit: &Unit) -> (String, Vec<u8>) {
    let (of, bytes) = match &unit.body {
        Body::Basic(file) => (FileType::Program, file.clone()),
        Body::Data(bytes) => (FileType::Sequential, bytes.clone()),
        Body::Code { segments, .. } => {
            let first = segments.iter().map(|segment| segment.start).min().unwrap_or_default();
            let mut file = first.to_le_bytes().to_vec();
            for Segment { start, bytes } in segments {
                let at = ADDRESS_SIZE + usize::from(start - first);
                file.resize(file.len().max(at + bytes.len()), 0);
                file[at..][..bytes.len()].copy_from_slice(bytes);
            }
            (FileType::Program, file)
        }
    };
    (catalog::key(&name_of(unit), of), bytes)
}

pub fn name_of(unit: &Unit) -> Vec<u8> {
    catalog::name(if unit.name.is_empty() { "PROGRAM" } else { &unit.name })
}
