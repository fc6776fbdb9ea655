//! The envelope that every calculator file has, whatever its extension.
//!
//! ```text
//! signature (11)  comment (42)  length (2)  entry…  sum of the entries' bytes (2)
//! entry: header length (2)  data length (2)  type  name (8)  [version  archived]  data length (2)  data
//! ```
//!
//! A group is a file of several entries, or one entry that holds others as the calculator's archive does.

use typein_machine::{Error, Result};

pub const FORMAT: &str = "calculator";

const COMMENT: &[u8] = b"Written by typein";
const COMMENT_LENGTH: usize = 42;
const ARCHIVED: u8 = 0x80;
/// The bytes of a real number.
pub const REAL_SIZE: usize = 9;

/// The type of an entry.
pub mod kind {
    pub const REAL: u8 = 0x00;
    pub const LIST: u8 = 0x01;
    pub const MATRIX: u8 = 0x02;
    pub const EQUATION: u8 = 0x03;
    pub const STRING: u8 = 0x04;
    pub const PROGRAM: u8 = 0x05;
    pub const LOCKED_PROGRAM: u8 = 0x06;
    pub const PICTURE: u8 = 0x07;
    pub const COMPLEX: u8 = 0x0C;
    pub const COMPLEX_LIST: u8 = 0x0D;
    pub const APP_VARIABLE: u8 = 0x15;
    pub const GROUP: u8 = 0x17;
    pub const FRACTION: u8 = 0x18;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generation {
    /// The TI-83, which has no archive.
    Original,
    Plus,
}

impl Generation {
    fn signature(self) -> &'static [u8; 11] {
        match self {
            Self::Original => b"**TI83**\x1A\x0A\0",
            Self::Plus => b"**TI83F*\x1A\x0A\0",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: u8,
    pub name: [u8; 8],
    /// How new a calculator must be to take it.
    pub version: u8,
    pub is_archived: bool,
    pub data: Vec<u8>,
}

/// The bytes that are still to be read.
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or(Error::Cut(FORMAT))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.try_into().map_err(|_| Error::Cut(FORMAT))
    }

    pub fn word(&mut self) -> Result<usize> {
        Ok(u16::from_le_bytes(self.array()?).into())
    }

    /// A length, and then so many bytes.
    pub fn counted(&mut self) -> Result<&'a [u8]> {
        let length = self.word()?;
        self.take(length)
    }
}

/// Bytes with their length before them.
pub fn counted(bytes: &[u8]) -> Result<Vec<u8>> {
    let too_long =
        |_| Error::refused("it is more than the 65,535 bytes that a calculator can hold in one file");
    Ok([&u16::try_from(bytes.len()).map_err(too_long)?.to_le_bytes(), bytes].concat())
}

fn checksum(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte.into()))
}

/// The entries of a file, or `None` if it is no calculator file.
pub fn read(file: &[u8]) -> Option<Result<Vec<Entry>>> {
    let is_signed = |generation: Generation| file.starts_with(&generation.signature()[..8]);
    (is_signed(Generation::Original) || is_signed(Generation::Plus)).then(|| entries(Bytes(file)))
}

fn entries(mut file: Bytes<'_>) -> Result<Vec<Entry>> {
    file.take(Generation::Plus.signature().len() + COMMENT_LENGTH)?;
    let mut body = Bytes(file.counted()?);
    if file.word()? != usize::from(checksum(body.0)) {
        return Err(Error::damaged(FORMAT, "its checksum is wrong"));
    }
    let mut entries = Vec::new();
    while !body.0.is_empty() {
        let mut header = Bytes(body.counted()?);
        let ([_, _, kind], name) = (header.array()?, header.array()?);
        let [version, flags] = header.array().unwrap_or_default();
        let data = body.counted()?;
        match kind {
            kind::GROUP => entries.extend(members(Bytes(Bytes(data).counted()?))?),
            _ => entries.push(Entry {
                kind,
                name,
                version,
                is_archived: flags == ARCHIVED,
                data: data.to_vec(),
            }),
        }
    }
    Ok(entries)
}

/// Each member is a type, five bytes of bookkeeping, a name, and data whose length follows from the type.
fn members(mut group: Bytes<'_>) -> Result<Vec<Entry>> {
    use kind::*;
    const TYPE_BITS: u8 = 0x1F;
    let mut members = Vec::new();
    while !group.0.is_empty() {
        let [flags, _, version, ..] = group.array::<6>()?;
        let kind = flags & TYPE_BITS;
        let name_length = match kind {
            LIST | COMPLEX_LIST | PROGRAM | LOCKED_PROGRAM | APP_VARIABLE => group.array::<1>()?[0].into(),
            _ => 3,
        };
        let mut name = [0; 8];
        name.iter_mut().zip(group.take(name_length)?).for_each(|(place, &byte)| *place = byte);
        let size @ [columns, rows] = Bytes(group.0).array()?;
        let count = usize::from(u16::from_le_bytes(size));
        let length = match kind {
            REAL | FRACTION => REAL_SIZE,
            COMPLEX => 2 * REAL_SIZE,
            LIST => 2 + REAL_SIZE * count,
            COMPLEX_LIST => 2 + 2 * REAL_SIZE * count,
            MATRIX => 2 + REAL_SIZE * usize::from(columns) * usize::from(rows),
            _ => 2 + count,
        };
        members.push(Entry { kind, name, version, is_archived: false, data: group.take(length)?.to_vec() });
    }
    Ok(members)
}

pub fn write(entries: &[Entry], generation: Generation) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    for entry in entries {
        let data = counted(&entry.data)?;
        let mut header = [&data[..2], &[entry.kind], &entry.name].concat();
        if generation == Generation::Plus {
            header.extend([entry.version, if entry.is_archived { ARCHIVED } else { 0 }]);
        }
        body.extend([counted(&header)?, data].concat());
    }
    let padding = [0; COMMENT_LENGTH - COMMENT.len()];
    Ok([&generation.signature()[..], COMMENT, &padding, &counted(&body)?, &checksum(&body).to_le_bytes()]
        .concat())
}
