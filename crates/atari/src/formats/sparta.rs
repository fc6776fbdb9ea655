//! The file system of SpartaDOS and BW-DOS, as chapter 6 of the BW-DOS manual has it.
//!
//! The first sector describes the disk. A file is listed by a chain of maps: each has the next map, the one before,
//! and then the file's sectors. A directory is a file of entries, of which the first describes the directory itself.

use std::collections::BTreeSet;
use std::ops::Range;

use super::FileName;
use super::catalog::{Catalog, Contents, NEVER_CLOSED, OFF_THE_DISK};
use super::sectors::{Sectors, number, set_number};

// The fields of the first sector.
const JUMP: usize = 6;
const ROOT: Range<usize> = 9..11;
const TOTAL: Range<usize> = 11..13;
const FREE: Range<usize> = 13..15;
const BITMAP: Range<usize> = 16..18;
const SECTOR_SIZE: usize = 31;
const VERSION: usize = 32;
/// Counts the writes, so that DOS notices a change.
const SEQUENCE: usize = 38;

const MAP_LINKS: usize = 4;

// The size of an entry, its fields, and its flags.
const ENTRY: usize = 23;
const FIRST_MAP: Range<usize> = 1..3;
const LENGTH: Range<usize> = 3..6;
const NAME: usize = 6;
const IN_USE: u8 = 0x08;
const DELETED: u8 = 0x10;
const FOLDER: u8 = 0x20;
const OPEN: u8 = 0x80;

pub fn is_one(disk: &Sectors) -> bool {
    disk.get(1).is_some_and(|boot| {
        let size = if boot[SECTOR_SIZE] == 0x80 { 128 } else { 256 * (usize::from(boot[SECTOR_SIZE]) + 1) };
        let is_first_map = disk.get(number(&boot[ROOT])).is_some_and(|map| map[2..MAP_LINKS] == [0, 0]);
        boot[JUMP] == 0x4C && matches!(boot[VERSION], 0x11 | 0x20 | 0x21) && size == disk.size && is_first_map
    })
}

fn field(disk: &Sectors, field: Range<usize>) -> usize {
    disk.get(1).map_or(0, |boot| number(&boot[field]))
}

pub fn read(disk: &Sectors) -> Catalog {
    let mut catalog = Catalog::new(field(disk, ROOT), disk.count());
    while let Some((folder, map)) = catalog.next_directory() {
        let entries = directory(disk, map, &mut catalog).unwrap_or_else(|cause| {
            catalog.add_file(&folder, FileName(*b"DIRECTORY  "), Err(cause));
            Vec::new()
        });
        for entry in entries.as_chunks::<ENTRY>().0.iter().skip(1).take_while(|entry| entry[0] != 0) {
            let (name, map) =
                (FileName(std::array::from_fn(|at| entry[NAME + at])), number(&entry[FIRST_MAP]));
            match entry[0] & (IN_USE | DELETED | FOLDER) {
                IN_USE => {
                    let contents = file(disk, map, number(&entry[LENGTH]), &mut catalog);
                    catalog.add_file(
                        &folder,
                        name,
                        if entry[0] & OPEN == 0 { contents } else { Err(NEVER_CLOSED) },
                    );
                }
                flags if flags == IN_USE | FOLDER => catalog.add_folder(&folder, name, map),
                _ => {}
            }
        }
    }
    catalog
}

fn directory(disk: &Sectors, map: usize, catalog: &mut Catalog) -> Contents {
    let length = number(&file(disk, map, ENTRY, catalog)?[LENGTH]);
    file(disk, map, length, catalog)
}

fn file(disk: &Sectors, mut map: usize, length: usize, catalog: &mut Catalog) -> Contents {
    let mut bytes = Vec::new();
    catalog.used.insert(map);
    while bytes.len() < length {
        let (links, sectors) = disk.get(map).ok_or(OFF_THE_DISK)?.split_at(MAP_LINKS);
        catalog.visit(map)?;
        for sector in sectors.chunks(2).map(number).take((length - bytes.len()).div_ceil(disk.size)) {
            catalog.visit(sector)?;
            bytes.extend(disk.get(sector).ok_or(OFF_THE_DISK)?);
        }
        map = number(&links[..2]);
    }
    bytes.truncate(length);
    Ok(bytes)
}

/// Adds a file to the main directory, if there is room. No sector that is `used` is taken, whatever the bitmap says.
pub fn add(disk: &mut Sectors, name: FileName, bytes: &[u8], used: &BTreeSet<usize>) -> Option<()> {
    let root = field(disk, ROOT);
    let mut entries = directory(disk, root, &mut Catalog::new(root, disk.count())).ok()?;
    let mut writer = Writer { disk, used, next: 4 };
    let mut entry = [0; ENTRY];
    let map = writer.allocate()?;
    writer.write(map, bytes)?;
    entry[0] = IN_USE;
    set_number(&mut entry[FIRST_MAP], map);
    set_number(&mut entry[LENGTH], bytes.len());
    entry[NAME..][..name.0.len()].copy_from_slice(&name.0);

    let in_use = entries.chunks_exact(ENTRY).skip(1).take_while(|entry| entry[0] != 0).count();
    entries.truncate(ENTRY * (1 + in_use));
    entries.extend(entry);
    let length = entries.len();
    set_number(&mut entries[LENGTH], length);
    writer.write(root, &entries)?;
    let sequence = &mut disk.get_mut(1)?[SEQUENCE];
    *sequence = sequence.wrapping_add(1);
    Some(())
}

struct Writer<'a> {
    disk: &'a mut Sectors,
    used: &'a BTreeSet<usize>,
    /// Where the search for a free sector goes on.
    next: usize,
}

impl Writer<'_> {
    /// Writes a file from its start, and gives it the sectors and maps that it lacks.
    fn write(&mut self, mut map: usize, bytes: &[u8]) -> Option<()> {
        let size = self.disk.size;
        let slots = (MAP_LINKS..size).step_by(2).cycle();
        for (index, (part, slot)) in bytes.chunks(size).zip(slots).enumerate() {
            if index > 0 && slot == MAP_LINKS {
                let before = map;
                map = self.follow(before, 0)?;
                set_number(&mut self.disk.get_mut(map)?[2..MAP_LINKS], before);
            }
            let sector = self.follow(map, slot)?;
            self.disk.get_mut(sector)?.get_mut(..part.len())?.copy_from_slice(part);
        }
        Some(())
    }

    /// The sector that a slot of a map names, which is a new one if the slot was empty.
    fn follow(&mut self, map: usize, slot: usize) -> Option<usize> {
        let sector = match number(self.disk.get(map)?.get(slot..slot + 2)?) {
            0 => self.allocate()?,
            sector => sector,
        };
        set_number(&mut self.disk.get_mut(map)?[slot..slot + 2], sector);
        Some(sector)
    }

    /// A sector of zeros.
    fn allocate(&mut self) -> Option<usize> {
        let (bitmap, size) = (field(self.disk, BITMAP), self.disk.size);
        let place = |sector: usize| (bitmap + sector / 8 / size, sector / 8 % size, 0x80 >> (sector % 8));
        let is_free = |sector: &usize| {
            let (holder, at, bit) = place(*sector);
            let byte = self.disk.get(holder).and_then(|bits| bits.get(at));
            !self.used.contains(sector) && byte.is_some_and(|byte| byte & bit != 0)
        };
        let sector = (self.next..=field(self.disk, TOTAL)).find(is_free)?;
        let ((holder, at, bit), free) = (place(sector), field(self.disk, FREE));
        self.disk.get_mut(holder)?[at] &= !bit;
        set_number(&mut self.disk.get_mut(1)?[FREE], free.saturating_sub(1));
        self.disk.get_mut(sector)?.fill(0);
        self.next = sector + 1;
        Some(sector)
    }
}
