//! One file of a TI disk, and the two 128-byte headers under which such files travel.
//!
//! A file is a memory image or a row of records, packed into sectors of 256 bytes. Fixed records never cross a
//! sector. A variable record has its length before it, and $FF ends the records of a sector.
//!
//! | Field | TIFILES | V9T9, and a disk's own descriptor |
//! | --- | --- | --- |
//! | Name | 16 to 25, optional; the file starts `\x07TIFILES` | 0 to 9 |
//! | Sectors | 8, 9 | 14, 15 |
//! | Flags: 1 image, 2 internal, $80 variable | 10 | 12 |
//! | Records in a sector | 11 | 13 |
//! | Bytes used of the last sector | 12 | 16 |
//! | Record length | 13 | 17 |
//! | Fixed records, or sectors of variable ones, low byte first | 14, 15 | 18, 19 |

use typein_machine::{Error, Result};

use super::saved;
use crate::basic::program::Source;
use crate::characters;

pub const SECTOR: usize = 256;
pub const NAME_LENGTH: usize = 10;
/// What typein's disks are called.
pub const VOLUME: &str = "TYPEIN";
const HEADER: usize = 128;
const SIGNATURE: &[u8] = b"\x07TIFILES";
const IMAGE: u8 = 0x01;
const INTERNAL: u8 = 0x02;
const PROTECTED: u8 = 0x08;
const VARIABLE: u8 = 0x80;
pub const END_OF_SECTOR: u8 = 0xFF;
/// Where a descriptor keeps each field, in the order in which TIFILES has them.
const DESCRIPTOR_ORDER: [usize; 8] = [14, 15, 12, 13, 16, 17, 18, 19];

/// The fields of a header, in the order of TIFILES.
pub type Fields = [u8; 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub is_internal: bool,
    pub is_fixed: bool,
    /// Never 0.
    pub length: u8,
}

impl Layout {
    pub const LONGEST_VARIABLE: u8 = 254;
    /// DISPLAY, VARIABLE 80: the usual text file.
    pub const TEXT: Self = Self { is_internal: false, is_fixed: false, length: 80 };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    Image(Vec<u8>),
    Records(Layout, Vec<Vec<u8>>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TiFile {
    pub name: String,
    pub contents: Contents,
}

pub fn is_name(name: &str) -> bool {
    (1..=NAME_LENGTH).contains(&name.len())
        && name.bytes().all(|code| code.is_ascii_graphic() && code != b'.')
}

/// The nearest name that a disk can hold.
pub fn legal_name(name: &str) -> String {
    let legal = name.chars().filter(|&character| character.is_ascii_graphic() && character != '.');
    let name = legal.take(NAME_LENGTH).collect::<String>().to_ascii_uppercase();
    if name.is_empty() { "PROGRAM".to_owned() } else { name }
}

/// A file of the disk folder: TIFILES, V9T9, a bare program, or else lines of text.
pub fn read_stored(bytes: &[u8]) -> Result<Contents> {
    if let Some(file) = TiFile::read(bytes) {
        return file.map(|file| file.contents);
    }
    let text = String::from_utf8_lossy(bytes);
    let lines = text.trim_start_matches('\u{FEFF}').lines().map(characters::codes);
    let cut = |line: Vec<u8>| match line.is_empty() {
        true => vec![line],
        false => line.chunks(Layout::TEXT.length.into()).map(<[u8]>::to_vec).collect(),
    };
    Ok(Contents::Records(Layout::TEXT, lines.flat_map(cut).collect()))
}

impl TiFile {
    /// Reads a TIFILES or V9T9 file, or a program with no header, as tapes hold it.
    pub fn read(bytes: &[u8]) -> Option<Result<Self>> {
        let data = bytes.get(HEADER..).unwrap_or_default();
        if let Some(header) = bytes.strip_prefix(SIGNATURE) {
            let Some(&fields) = header.first_chunk() else { return Some(Err(Error::Cut("TIFILES"))) };
            let name = header.get(size_of::<Fields>()..).and_then(padded_name).unwrap_or_default();
            Some(Contents::from_sectors(fields, data, "TIFILES").map(|contents| Self { name, contents }))
        } else if is_descriptor(bytes) {
            Some(Self::from_descriptor(bytes, data, "V9T9"))
        } else {
            let image = Source::is_image(bytes).then(|| Contents::Image(bytes.into()));
            Some(Ok(Self { name: String::new(), contents: image.or_else(|| saved::bare_long_form(bytes))? }))
        }
    }

    pub fn from_descriptor(descriptor: &[u8], data: &[u8], format: &'static str) -> Result<Self> {
        let contents = Contents::from_sectors(DESCRIPTOR_ORDER.map(|at| descriptor[at]), data, format)?;
        Ok(Self { name: padded_name(descriptor).unwrap_or_default(), contents })
    }

    pub fn to_tifiles(&self) -> Vec<u8> {
        let (fields, data) = self.contents.sectors();
        let mut file = [SIGNATURE, &fields, &pad_name(&self.name)].concat();
        file.resize(HEADER, 0);
        file.extend(data);
        file
    }

    /// The sector that describes this file on a disk, still without its chain, and the file's own sectors.
    pub fn to_descriptor(&self) -> ([u8; SECTOR], Vec<u8>) {
        let (fields, data) = self.contents.sectors();
        let mut descriptor = [0; SECTOR];
        descriptor[..NAME_LENGTH].copy_from_slice(&pad_name(&self.name));
        DESCRIPTOR_ORDER.iter().zip(fields).for_each(|(&at, field)| descriptor[at] = field);
        (descriptor, data)
    }
}

impl Contents {
    fn from_sectors(fields: Fields, data: &[u8], format: &'static str) -> Result<Self> {
        let [high, low, flags, _, last_used, length, count_low, count_high] = fields;
        let sectors = usize::from(u16::from_be_bytes([high, low]));
        let count = usize::from(u16::from_le_bytes([count_low, count_high]));
        let cut = || Error::Cut(format);
        if flags & IMAGE != 0 {
            let size = (sectors * SECTOR).saturating_sub(usize::from(last_used.wrapping_neg()));
            return data.get(..size).map(|image| Self::Image(image.to_vec())).ok_or_else(cut);
        }
        if length == 0 {
            return Err(Error::damaged(format, "its records have no length"));
        }
        let layout = Layout { is_internal: flags & INTERNAL != 0, is_fixed: flags & VARIABLE == 0, length };
        let mut records = Vec::new();
        if layout.is_fixed {
            let all = data.chunks(SECTOR).flat_map(|sector| sector.chunks_exact(length.into()));
            records.extend(all.take(count.min(sectors * (SECTOR / usize::from(length)))).map(<[u8]>::to_vec));
        } else {
            for sector in data.chunks(SECTOR).take(sectors.min(count)) {
                variable_records(sector, &mut records).ok_or_else(cut)?;
            }
        }
        let is_whole = data.len().div_ceil(SECTOR) >= sectors;
        if is_whole { Ok(Self::Records(layout, records)) } else { Err(cut()) }
    }

    /// The fields of a header, and whole sectors of data.
    pub fn sectors(&self) -> (Fields, Vec<u8>) {
        let (mut data, flags, length, fixed_count) = match self {
            Self::Image(image) => (image.clone(), IMAGE, 0, Some(0)),
            Self::Records(layout, records) => {
                let flags = if layout.is_internal { INTERNAL } else { 0 }
                    | if layout.is_fixed { 0 } else { VARIABLE };
                (pack(*layout, records), flags, layout.length, layout.is_fixed.then_some(records.len()))
            }
        };
        let last_used = if flags & (IMAGE | VARIABLE) == 0 { 0 } else { data.len() as u8 };
        if flags & VARIABLE != 0 && !data.is_empty() {
            data.push(END_OF_SECTOR);
        }
        data.resize(data.len().next_multiple_of(SECTOR), 0);
        let sectors = data.len() / SECTOR;
        let per_sector =
            SECTOR.checked_div(usize::from(length) + usize::from(flags & VARIABLE != 0)).unwrap_or(0);
        let [high, low] = (sectors as u16).to_be_bytes();
        let [count_low, count_high] = (fixed_count.unwrap_or(sectors) as u16).to_le_bytes();
        ([high, low, flags, per_sector as u8, last_used, length, count_low, count_high], data)
    }
}

fn pack(layout: Layout, records: &[Vec<u8>]) -> Vec<u8> {
    let mut data = Vec::new();
    for record in records {
        // A variable record needs room for its length, and for the end mark after it.
        let needed = record.len() + if layout.is_fixed { 0 } else { 2 };
        if data.len() % SECTOR + needed > SECTOR {
            data.extend((!layout.is_fixed).then_some(END_OF_SECTOR));
            data.resize(data.len().next_multiple_of(SECTOR), 0);
        }
        data.extend((!layout.is_fixed).then_some(record.len() as u8));
        data.extend(record);
    }
    data
}

fn variable_records(mut sector: &[u8], records: &mut Vec<Vec<u8>>) -> Option<()> {
    while let [length, rest @ ..] = sector
        && *length != END_OF_SECTOR
    {
        let (record, rest) = rest.split_at_checked((*length).into())?;
        records.push(record.to_vec());
        sector = rest;
    }
    Some(())
}

/// A V9T9 file has no signature, so its header has to make sense.
fn is_descriptor(bytes: &[u8]) -> bool {
    let Some(&[0, 0, flags, _, high, _, _, length]) = bytes.get(NAME_LENGTH..18) else { return false };
    let is_known =
        flags & !(IMAGE | INTERNAL | PROTECTED | VARIABLE) == 0 && (flags & IMAGE != 0 || length > 0);
    bytes.len() >= HEADER && is_known && high < 8 && padded_name(bytes).is_some()
}

fn padded_name(bytes: &[u8]) -> Option<String> {
    let name = str::from_utf8(bytes.get(..NAME_LENGTH)?).ok()?.trim_end_matches(' ');
    is_name(name).then(|| name.to_owned())
}

pub fn pad_name(name: &str) -> [u8; NAME_LENGTH] {
    std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(b' '))
}
