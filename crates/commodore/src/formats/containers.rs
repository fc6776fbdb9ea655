//! The files in which emulators keep programs: .p00 holds one, and .t64 several.

use std::ops::Range;

use typein_machine::{Disk, Error, Result};

use super::catalog::{self, FileType};
use super::{Files, Room};

const P00_HEADER: usize = 26;
const P00_NAME: Range<usize> = 8..24;

const T64_HEADER: usize = 64;
/// Where the header says how many entries the directory has room for.
const T64_CAPACITY: usize = 34;

// An entry of the directory.
const ENTRY_SIZE: usize = 32;
const IN_USE: u8 = 1;
const START: usize = 2;
const END: usize = 4;
const OFFSET: usize = 8;
const NAME: usize = 16;

pub fn is_p00(file: &[u8]) -> bool {
    file.starts_with(b"C64File\0")
}

/// A text may start with the same word, but holds no zero.
pub fn is_t64(file: &[u8], is_called_so: bool) -> bool {
    file.starts_with(b"C64")
        && (is_called_so || file.get(..T64_HEADER).is_some_and(|header| header.contains(&0)))
}

/// A header with the real name, and then the program.
pub fn p00(file: &[u8]) -> Result<(Vec<u8>, &[u8])> {
    let (header, program) = file.split_at_checked(P00_HEADER).ok_or(Error::Cut("P00"))?;
    Ok((name(&header[P00_NAME]).to_vec(), program))
}

/// A directory of programs. Many tools wrote wrong end addresses, so a program also ends where the next begins.
/// Gives the files, and what is damaged.
pub fn t64(file: &[u8]) -> Result<(Files, Vec<String>)> {
    const CUT: Error = Error::Cut("T64");
    let (header, rest) = file.split_at_checked(T64_HEADER).ok_or(CUT)?;
    let directory = rest.get(..ENTRY_SIZE * word(header, T64_CAPACITY).max(1)).ok_or(CUT)?;
    let entries = Vec::from_iter(directory.chunks(ENTRY_SIZE).filter(|entry| entry[0] == IN_USE));
    if entries.len() > Disk::MAX_FILES {
        return Err(Error::damaged("T64", format!("it lists more than {} programs", Disk::MAX_FILES)));
    }
    let offset = |entry: &[u8]| word(entry, OFFSET) | word(entry, OFFSET + 2) << 16;
    let (mut files, mut damage) = (Files::new(), Vec::new());
    let mut room = Room::in_image("T64", file.len());
    for entry in &entries {
        let next = entries.iter().map(|other| offset(other)).filter(|&at| at > offset(entry)).min();
        let name = name(&entry[NAME..]);
        let Some(bytes) = file.get(offset(entry)..next.unwrap_or(usize::MAX).min(file.len())) else {
            damage.push(format!("{} cannot be read: {CUT}", catalog::spell(name)));
            continue;
        };
        let length = word(entry, END).checked_sub(word(entry, START)).unwrap_or(usize::MAX).min(bytes.len());
        room.take(length)?;
        files.push((catalog::key(name, FileType::Program), [&entry[START..END], &bytes[..length]].concat()));
    }
    Ok((files, damage))
}

fn word(bytes: &[u8], at: usize) -> usize {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

/// A name without the zeros or blanks that pad it.
fn name(padded: &[u8]) -> &[u8] {
    let last = padded.iter().rposition(|byte| !matches!(byte, 0 | b' ' | 0xA0));
    &padded[..last.map_or(0, |last| last + 1)]
}
