//! The file system of DOS 2, with what DOS 2.5 and MyDOS add to it.
//!
//! Sector 360 is the VTOC: a version, the counts of all sectors and of the free ones, and from byte 10 a bit for each
//! free one. A directory is eight sectors of eight entries, the main one from 361. The last three bytes of a file's
//! sector hold the file's number and ten bits of the next sector, and how many bytes are used.
//!
//! | DOS | Adds |
//! | --- | --- |
//! | 2.5 | Sectors up to 1023, and a second VTOC in 1024 that repeats most of the first |
//! | MyDOS | Folders; a VTOC that goes on in 359, 358 and so on; links of 16 bits in place of the file's number |

use std::collections::BTreeSet;

use super::FileName;
use super::catalog::{Catalog, Contents, NEVER_CLOSED, OFF_THE_DISK};
use super::sectors::{SMALL, Sectors, number, set_number};

/// A single-density disk, which is what is written.
const SECTORS: usize = 720;
pub const SECTOR_DATA: usize = SMALL - 3;
pub const FIRST_DATA_SECTOR: usize = 4;
pub const FREE_SECTORS: usize = 707;

const VTOC: usize = 360;
const BITMAP: usize = 10;
pub const DIRECTORY: usize = 361;
const DIRECTORY_SECTORS: usize = 8;
const ENTRY: usize = 16;
const ENTRIES_TO_A_SECTOR: usize = SMALL / ENTRY;

const ENHANCED_SECTORS: usize = 1040;
const SECOND_VTOC: usize = 1024;
/// The first sector that the second VTOC has a bit for, and where it counts the free ones from 720 on.
const SECOND_FIRST: usize = 48;
const SECOND_COUNT: usize = 122;

// The flags of an entry. DOS 2.5 hides a file on its extra sectors from DOS 2.0, as open and not in use.
const OPEN: u8 = 0x01;
const BY_DOS_2: u8 = 0x02;
const WIDE_LINKS: u8 = 0x04;
const FOLDER: u8 = 0x10;
const IN_USE: u8 = 0x40;
const DELETED: u8 = 0x80;

/// Whether the VTOC makes sense, for an image that has no header to vouch for it.
pub fn is_one(disk: &Sectors) -> bool {
    disk.get(VTOC).is_some_and(|vtoc| {
        let (total, free) = (number(&vtoc[1..3]), number(&vtoc[3..5]));
        (1..=35).contains(&vtoc[0]) && free <= total && total.abs_diff(disk.count()) <= 48
    })
}

/// An empty disk that boots `loader`.
pub fn format(loader: &[u8], has_header: bool) -> Sectors {
    let mut disk = Sectors::blank(SECTORS, has_header);
    for (sector, part) in (1..).zip(loader.chunks(SMALL)) {
        disk.get_mut(sector).into_iter().for_each(|bytes| bytes[..part.len()].copy_from_slice(part));
    }
    let first = FIRST_DATA_SECTOR.max(loader.len().div_ceil(SMALL) + 1);
    let free = (first..VTOC).chain(DIRECTORY + DIRECTORY_SECTORS..SECTORS);
    if let Some(vtoc) = disk.get_mut(VTOC) {
        vtoc[0] = 2;
        set_number(&mut vtoc[1..3], FREE_SECTORS);
        set_number(&mut vtoc[3..5], free.clone().count());
        free.for_each(|sector| vtoc[BITMAP + sector / 8] |= 0x80 >> (sector % 8));
    }
    disk
}

pub fn read(disk: &Sectors) -> Catalog {
    let mut catalog = Catalog::new(DIRECTORY, disk.count());
    while let Some((folder, first)) = catalog.next_directory() {
        if (first..first + DIRECTORY_SECTORS).any(|sector| catalog.visit(sector).is_err()) {
            break;
        }
        for (index, entry) in entries(disk, first).enumerate().take_while(|(_, entry)| entry[0] != 0) {
            let [flags, _, _, low, high, name @ ..] = entry;
            match flags {
                _ if flags & DELETED != 0 => {}
                _ if flags & FOLDER != 0 => catalog.add_folder(&folder, FileName(name), number(&[low, high])),
                _ => {
                    let contents = file(disk, &entry, index, &mut catalog);
                    catalog.add_file(&folder, FileName(name), contents);
                }
            }
        }
    }
    catalog
}

fn entries(disk: &Sectors, first: usize) -> impl Iterator<Item = [u8; ENTRY]> {
    let sectors = (first..first + DIRECTORY_SECTORS).map_while(|sector| disk.get(sector));
    sectors.flat_map(|sector| sector[..SMALL].as_chunks().0).copied()
}

/// Some tools leave out the flag for wide links.
fn file(disk: &Sectors, entry: &[u8; ENTRY], index: usize, catalog: &mut Catalog) -> Contents {
    let is_wide = entry[0] & WIDE_LINKS != 0;
    let contents = chain(disk, entry, (!is_wide).then_some(index), catalog);
    let contents = contents.or_else(|cause| match is_wide || disk.count() < SECOND_VTOC {
        true => Err(cause),
        false => chain(disk, entry, None, catalog).map_err(|_| cause),
    });
    if entry[0] & (OPEN | IN_USE) == OPEN | IN_USE { Err(NEVER_CLOSED) } else { contents }
}

/// Follows a file's links, which are wide if it has no `file_number`. It is whole if it has as many sectors as its
/// entry says or, since some directories are dressed up, if each of them bears its number.
fn chain(disk: &Sectors, entry: &[u8; ENTRY], file_number: Option<usize>, catalog: &mut Catalog) -> Contents {
    let is_dos_1 = entry[0] & BY_DOS_2 == 0 && disk.get(VTOC).is_some_and(|vtoc| vtoc[0] == 1);
    let (mut next, mut seen, mut bytes) = (number(&entry[3..5]), BTreeSet::new(), Vec::new());
    let mut is_own = file_number.is_some();
    while next != 0 || seen.is_empty() {
        let (data, &[high, low, used]) =
            disk.get(next).and_then(<[u8]>::split_last_chunk).ok_or(OFF_THE_DISK)?;
        catalog.visit(next)?;
        if !seen.insert(next) {
            return Err("its sectors run in a circle");
        }
        is_own &= file_number == Some((high >> 2).into());
        next = number(&[low, if file_number.is_some() { high & 3 } else { high }]);
        // DOS 1 counts only in the last sector, and sets the top bit there.
        let used = if is_dos_1 && next != 0 { data.len() } else { usize::from(used) % disk.size };
        bytes.extend(data.get(..used).ok_or("a sector of it is garbled")?);
    }
    if is_own || seen.len() == number(&entry[1..3]) {
        Ok(bytes)
    } else {
        Err("its chain of sectors is broken")
    }
}

/// Adds a file to the main directory, if there is room. No sector that is `used` is taken, whatever the VTOC says.
pub fn add(disk: &mut Sectors, name: FileName, bytes: &[u8], used: &BTreeSet<usize>) -> Option<()> {
    let index = entries(disk, DIRECTORY).position(|entry| entry[0] == 0 || entry[0] & DELETED != 0)?;
    let vtoc = Vtoc::of(disk)?;
    let is_free = |sector: &usize| !used.contains(sector) && vtoc.is_free(disk, *sector);
    let count = bytes.len().div_ceil(disk.size - 3).max(1);
    let chain = Vec::from_iter((FIRST_DATA_SECTOR..=vtoc.last).filter(is_free).take(count));
    let (&last, mut parts) = (chain.get(count - 1)?, bytes.chunks(disk.size - 3));
    for (&sector, next) in chain.iter().zip(chain[1..].iter().copied().chain([0])) {
        let (part, (data, link)) =
            (parts.next().unwrap_or_default(), disk.get_mut(sector)?.split_last_chunk_mut()?);
        data.fill(0);
        data[..part.len()].copy_from_slice(part);
        *link = [(if vtoc.is_wide { 0 } else { index << 2 } | next >> 8) as u8, next as u8, part.len() as u8];
        vtoc.take(disk, sector)?;
    }
    let entry =
        &mut disk.get_mut(DIRECTORY + index / ENTRIES_TO_A_SECTOR)?[index % ENTRIES_TO_A_SECTOR * ENTRY..];
    entry[0] = match vtoc {
        Vtoc { is_wide: true, .. } => IN_USE | BY_DOS_2 | WIDE_LINKS,
        Vtoc { is_enhanced: true, .. } if last >= SECTORS => BY_DOS_2 | OPEN,
        _ => IN_USE | BY_DOS_2,
    };
    set_number(&mut entry[1..3], count);
    set_number(&mut entry[3..5], chain[0]);
    entry[5..ENTRY].copy_from_slice(&name.0);
    Some(())
}

struct Vtoc {
    /// Of a large MyDOS disk.
    is_wide: bool,
    /// Of DOS 2.5.
    is_enhanced: bool,
    /// The last sector that it has a bit for.
    last: usize,
}

impl Vtoc {
    fn of(disk: &Sectors) -> Option<Self> {
        let vtoc = disk.get(VTOC)?;
        let is_wide = vtoc[0] > 2;
        let is_enhanced =
            !is_wide && disk.size == SMALL && (SECOND_VTOC..=ENHANCED_SECTORS).contains(&disk.count());
        let last = match (is_wide, is_enhanced) {
            (true, _) => usize::from(u16::MAX),
            (_, true) => SECOND_VTOC - 1,
            _ => (8 * (disk.size - BITMAP)).min(SECOND_VTOC) - 1,
        };
        Some(Self { is_wide, is_enhanced, last: last.min(disk.count()) })
    }

    /// The sector and the byte of each bit for a sector. The first counts.
    fn places(&self, disk: &Sectors, sector: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let at = BITMAP + sector / 8;
        let first =
            (!self.is_enhanced || sector < SECTORS).then_some((VTOC - at / disk.size, at % disk.size));
        let second = sector.checked_sub(SECOND_FIRST).filter(|_| self.is_enhanced);
        first.into_iter().chain(second.map(|bit| (SECOND_VTOC, bit / 8)))
    }

    fn is_free(&self, disk: &Sectors, sector: usize) -> bool {
        let byte = self.places(disk, sector).next().and_then(|(vtoc, at)| Some(disk.get(vtoc)?[at]));
        sector != VTOC && byte.is_some_and(|byte| byte & 0x80 >> (sector % 8) != 0)
    }

    fn take(&self, disk: &mut Sectors, sector: usize) -> Option<()> {
        for (vtoc, at) in self.places(disk, sector) {
            disk.get_mut(vtoc)?[at] &= !(0x80 >> (sector % 8));
        }
        let (vtoc, at) =
            if self.is_enhanced && sector >= SECTORS { (SECOND_VTOC, SECOND_COUNT) } else { (VTOC, 3) };
        let count = &mut disk.get_mut(vtoc)?[at..at + 2];
        set_number(count, number(count).saturating_sub(1));
        Some(())
    }
}
