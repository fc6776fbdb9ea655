//! Disk images (.atr) with the file system of DOS 2.
//!
//! Sectors count from 1. Sector 360 maps the free ones and 361 to 368 are the directory. The last three bytes of
//! a file's sector hold the file's number, the next sector, and how many bytes are used.
//!
//! DOS itself is not ours to write, so an image boots a small loader of typein's own, `boot.s`, which starts the
//! first file.

use typein_machine::{Body, Error, Result};

use super::FileName;
use crate::TARGET;

const FORMAT: &str = "Atari disk image";
const MAGIC: [u8; 2] = [0x96, 0x02];
const HEADER_SIZE: usize = 16;

/// A single-density disk, which is what is written.
const SECTORS: usize = 720;
pub const SECTOR_SIZE: usize = 128;
pub const SECTOR_DATA: usize = SECTOR_SIZE - 3;
pub const FIRST_DATA_SECTOR: usize = 4;
pub const FREE_SECTORS: usize = 707;

/// A link has ten bits, so a longer chain runs in a circle.
const LINKED_SECTORS: usize = 1 << 10;

const FREE_MAP: usize = 360;
const DIRECTORY: std::ops::Range<usize> = 361..369;
const ENTRY_SIZE: usize = 16;
const MOST_FILES: usize = 64;

/// The flags of an entry. DOS 2.5 marks a file on the extra sectors of its larger disks in its own way.
const IN_USE: u8 = 0x42;
const DELETED: u8 = 0x80;

/// The memory that the loader takes.
const LOADER: std::ops::Range<usize> = 0x0700..0x0A00;

pub fn is_one(file: &[u8]) -> bool {
    file.starts_with(&MAGIC) && matches!(file.get(4..6), Some([0x80, 0] | [0, 1]))
}

struct Reader<'a> {
    sectors: &'a [u8],
    sector_size: usize,
}

/// The files that can be read, in the order of the directory.
pub fn read(file: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
    let (header, sectors) = file.split_first_chunk::<HEADER_SIZE>().ok_or(Error::Cut(FORMAT))?;
    let size = 16 * u32::from_le_bytes([header[2], header[3], header[6], 0]) as usize;
    let sectors = sectors.get(..size).ok_or(Error::Cut(FORMAT))?;
    let reader = Reader { sectors, sector_size: u16::from_le_bytes([header[4], header[5]]).into() };
    let entries = DIRECTORY
        .filter_map(|sector| reader.sector(sector))
        .flat_map(|sector| sector[..SECTOR_SIZE].as_chunks().0);
    let files: Vec<_> =
        entries.take_while(|entry| entry[0] != 0).filter_map(|entry| reader.file(entry)).collect();
    if files.is_empty() {
        return Err(Error::refused(
            "the disk holds no DOS 2 files, and typein cannot boot one that has only sectors",
        ));
    }
    Ok(files)
}

impl Reader<'_> {
    fn sector(&self, number: usize) -> Option<&[u8]> {
        // The three boot sectors are small on every disk, and most images store them so.
        let saved = self.sectors.len() % self.sector_size * 3;
        let start = (number.checked_sub(1)? * self.sector_size).checked_sub(saved)?;
        self.sectors.get(start..start + self.sector_size)
    }

    fn file(&self, entry: &[u8; ENTRY_SIZE]) -> Option<(String, Vec<u8>)> {
        let [flags, _, _, low, high, name @ ..] = *entry;
        let name = FileName::exact(&FileName(name).to_string()).filter(|_| flags & DELETED == 0)?;
        let (mut next, mut bytes) = (usize::from(u16::from_le_bytes([low, high])), Vec::new());
        for _ in 0..LINKED_SECTORS {
            let (data, &[high, low, used]) = self.sector(next)?.split_last_chunk()?;
            // On small sectors DOS 1 keeps a flag in the top bit of the count.
            bytes.extend(data.get(..usize::from(used) % self.sector_size)?);
            next = usize::from(high & 3) << 8 | usize::from(low);
            if next == 0 {
                return Some((name.to_string(), bytes));
            }
        }
        None
    }
}

/// An image with these files, which starts the first. That one holds `first`.
pub fn write(files: &[(FileName, Vec<u8>)], first: &Body) -> Result<Vec<u8>> {
    let disk = lay_out(&loader(files[0].0, first)?, files.iter().map(|(name, bytes)| (*name, &bytes[..])))?;
    let mut header = [0; HEADER_SIZE];
    let sizes = [(SECTORS * SECTOR_SIZE / 16) as u16, SECTOR_SIZE as u16].map(u16::to_le_bytes);
    header[..6].copy_from_slice([MAGIC, sizes[0], sizes[1]].as_flattened());
    Ok([&header, disk.as_flattened()].concat())
}

/// The sectors of a disk that boots `loader` and holds these files.
pub fn lay_out<'a>(
    loader: &[u8],
    files: impl Iterator<Item = (FileName, &'a [u8])>,
) -> Result<Vec<[u8; SECTOR_SIZE]>> {
    let mut disk = vec![[0; SECTOR_SIZE]; SECTORS];
    disk.as_flattened_mut()[..loader.len()].copy_from_slice(loader);
    let after_loader = FIRST_DATA_SECTOR.max(loader.len().div_ceil(SECTOR_SIZE) + 1);
    let mut free = (after_loader..FREE_MAP).chain(DIRECTORY.end..SECTORS);

    for (index, (name, bytes)) in files.enumerate() {
        let count = bytes.len().div_ceil(SECTOR_DATA).max(1);
        let chain: Vec<usize> = free.by_ref().take(count).collect();
        if chain.len() < count || index == MOST_FILES {
            return Err(Error::refused(format!(
                "{name} does not fit on the disk, which holds 64 files and 88 kB"
            )));
        }
        let mut parts = bytes.chunks(SECTOR_DATA);
        for (&sector, next) in chain.iter().zip(chain[1..].iter().copied().chain([0])) {
            let (part, sector) = (parts.next().unwrap_or_default(), &mut disk[sector - 1]);
            sector[..part.len()].copy_from_slice(part);
            sector[SECTOR_DATA..].copy_from_slice(&[
                (index << 2 | next >> 8) as u8,
                next as u8,
                part.len() as u8,
            ]);
        }
        let entry = [&[IN_USE][..], &(count as u16).to_le_bytes(), &(chain[0] as u16).to_le_bytes(), &name.0]
            .concat();
        disk[DIRECTORY.start - 1..].as_flattened_mut()[index * ENTRY_SIZE..][..ENTRY_SIZE]
            .copy_from_slice(&entry);
    }
    disk[FREE_MAP - 1] = free_map(free);
    Ok(disk)
}

/// The version of DOS, the counts of all sectors and of the free ones, and from byte 10 a bit for each.
fn free_map(free: impl Iterator<Item = usize>) -> [u8; SECTOR_SIZE] {
    let (mut map, mut count) = ([0; SECTOR_SIZE], 0_u16);
    for sector in free {
        map[10 + sector / 8] |= 0x80 >> (sector % 8);
        count += 1;
    }
    map[0] = 2;
    map[1..5].copy_from_slice([FREE_SECTORS as u16, count].map(u16::to_le_bytes).as_flattened());
    map
}

fn loader(name: FileName, first: &Body) -> Result<Vec<u8>> {
    let segments = if let Body::Code { segments, .. } = first { &segments[..] } else { &[] };
    let mut spans = segments.iter().map(|segment| (usize::from(segment.start), segment.bytes.len()));
    if spans.any(|(start, length)| start < LOADER.end && start + length > LOADER.start) {
        return Err(Error::refused(
            "the code lies where a disk's loader does, from $0700 to $09FF: write a .xex",
        ));
    }
    let source = include_str!("boot.s").replace("FILENAME", &name.to_string());
    let assembly = TARGET.assembler().symbols([("IS_CODE", (!segments.is_empty()).into())]).assemble(&source);
    assert_eq!(assembly.errors, [], "boot.s does not assemble");
    Ok(assembly.segments.into_iter().flat_map(|segment| segment.bytes).collect())
}
