//! The image of a 1541 disk: 683 blocks of 256 bytes on 35 tracks.
//!
//! A file is a chain of blocks, each of which starts with the track and sector of the next. In the last, the
//! track is 0 and the sector is the place of the last byte. Track 18 holds the map of free blocks and the directory.

use std::collections::BTreeSet;
use std::ops::Range;

use typein_machine::{Disk, DiskFull, Error, Result};

use super::catalog::{self, File, FileType};
use super::{Files, Room};

pub const BLOCK: usize = 256;
pub const PAYLOAD: usize = BLOCK - 2;
pub const SIZE: usize = 683 * BLOCK;
/// The blocks of an image with 40 tracks.
const MOST_BLOCKS: usize = 768;
pub const FREE_BLOCKS: usize = 664;
pub const CAPACITY: usize = FREE_BLOCKS * PAYLOAD;
pub const DISK_NAME: &str = "TYPEIN";
pub const DISK_ID: &str = "TY 2A";

const DIRECTORY_TRACK: u8 = 18;
const MAP: Block = Block(DIRECTORY_TRACK, 0);
const DIRECTORY: Block = Block(DIRECTORY_TRACK, 1);
/// The map's third byte, and where it has the disk's name and ID.
const DOS_VERSION: u8 = b'A';
const LABEL: Range<usize> = 0x90..0xAB;
const LABEL_ID: usize = 0xA2;

// The size of an entry of the directory, and its fields.
const ENTRY: usize = 32;
const KIND: usize = 2;
const FIRST_BLOCK: usize = 3;
const NAME: Range<usize> = 5..21;
const SIDE_SECTOR: usize = 21;
const RECORD_LENGTH: usize = 23;
const BLOCK_COUNT: usize = 30;

const CLOSED: u8 = 0x80;
const KIND_BITS: u8 = 7;
const PADDING: u8 = 0xA0;
/// How many of a relative file's blocks one side sector lists.
const PER_SIDE_SECTOR: usize = 120;

/// Where blocks that belong to no file are kept: for each its track, sector, 1 if allocated, and 256 bytes.
pub const SPARE_FILE: &str = "blocks.bin";

/// A track, from 1, and a sector, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block(pub u8, pub u8);

impl Block {
    fn sectors(track: u8) -> u8 {
        match track {
            1..=17 => 21,
            18..=24 => 19,
            25..=30 => 18,
            31..=40 => 17,
            _ => 0,
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=35).flat_map(|track| (0..Self::sectors(track)).map(move |sector| Self(track, sector)))
    }

    fn index(self) -> Option<usize> {
        let before: usize = (1..self.0).map(|track| usize::from(Self::sectors(track))).sum();
        (self.1 < Self::sectors(self.0)).then_some(before + usize::from(self.1))
    }
}

/// Whether a file has the length of an image, and a map where one belongs.
pub fn is_one(file: &[u8]) -> bool {
    /// With 35 to 42 tracks, and perhaps a byte for each block's error. Some images lack their last blocks.
    const SIZES: std::ops::RangeInclusive<usize> = SIZE - 17 * BLOCK..=802 * (BLOCK + 1);
    let map = MAP.index().and_then(|index| file.get(index * BLOCK..));
    SIZES.contains(&file.len()) && matches!(map, Some([DIRECTORY_TRACK, 0..19, _, 0, ..]))
}

/// The blocks that a file of this length takes.
pub fn blocks(of: FileType, length: usize) -> usize {
    let data = length.div_ceil(PAYLOAD).max(1);
    data + if of == FileType::Relative { data.div_ceil(PER_SIDE_SECTOR) } else { 0 }
}

/// An entry of the directory.
#[derive(Clone, Copy)]
struct Entry<'a>(&'a [u8; ENTRY]);

impl<'a> Entry<'a> {
    fn name(self) -> &'a [u8] {
        self.0[NAME].split(|&byte| byte == PADDING).next().unwrap_or_default()
    }

    fn block(self, field: usize) -> Block {
        Block(self.0[field], self.0[field + 1])
    }

    fn file_type(self) -> Option<FileType> {
        FileType::ALL.into_iter().find(|&of| self.0[KIND] & KIND_BITS == of as u8)
    }
}

pub struct Image {
    blocks: Vec<[u8; BLOCK]>,
    /// The blocks that no new file may take, whatever the map says: a program's own, or those of other files.
    spare: BTreeSet<Block>,
}

/// Reading.
impl Image {
    pub fn read(file: &[u8]) -> Self {
        let count = if file.len() >= MOST_BLOCKS * BLOCK { MOST_BLOCKS } else { SIZE / BLOCK };
        Self { blocks: file.as_chunks().0.iter().take(count).copied().collect(), spare: BTreeSet::new() }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.blocks.concat()
    }

    pub fn block(&self, block: Block) -> Option<&[u8; BLOCK]> {
        self.blocks.get(block.index()?)
    }

    /// The blocks that can be reached, and whether the last is marked as such.
    fn chain(&self, mut next: Block) -> (Vec<Block>, bool) {
        let (mut chain, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some(block) = self.block(next).filter(|_| seen.insert(next)) {
            chain.push(std::mem::replace(&mut next, Block(block[0], block[1])));
        }
        (chain, next.0 == 0)
    }

    fn contents(&self, first: Block) -> Option<Vec<u8>> {
        let used = |block: &[u8; BLOCK]| if block[0] == 0 { usize::from(block[1]).max(1) + 1 } else { BLOCK };
        let (chain, is_whole) = self.chain(first);
        let blocks = chain.into_iter().filter_map(|block| self.block(block));
        is_whole.then(|| blocks.flat_map(|block| &block[2..used(block)]).copied().collect())
    }

    /// The map and the directory, as a program reads them from the file `$`.
    pub fn directory_file(&self) -> Vec<u8> {
        self.contents(MAP).unwrap_or_default()
    }

    /// The entries that are in use.
    fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let blocks = self.chain(DIRECTORY).0.into_iter().filter_map(|block| self.block(block));
        blocks.flat_map(|block| block.as_chunks().0).filter(|entry| entry[KIND] != 0).map(Entry)
    }

    fn file(&self, entry: Entry) -> std::result::Result<Vec<u8>, &'static str> {
        if entry.0[KIND] & CLOSED == 0 {
            return Err("it was never closed");
        }
        let mut bytes = self.contents(entry.block(FIRST_BLOCK)).ok_or("its chain of blocks leads nowhere")?;
        if entry.file_type() == Some(FileType::Relative) {
            bytes.insert(0, entry.0[RECORD_LENGTH]);
        }
        Ok(bytes)
    }

    /// Each file with its name on the host's disk, and what is damaged.
    pub fn files(&self) -> Result<(Files, Vec<String>)> {
        self.block(DIRECTORY).ok_or(Error::Cut("D64"))?;
        let (mut files, mut damage, mut room) = (Files::new(), Vec::new(), Room::in_image("D64", SIZE));
        // An entry that only adorns the directory leads nowhere, or back into it.
        for entry in
            self.entries().filter(|entry| !matches!(entry.block(FIRST_BLOCK), Block(0, _) | MAP | DIRECTORY))
        {
            let Some(of) = entry.file_type() else { continue };
            match self.file(entry) {
                Ok(bytes) => {
                    room.take(bytes.len())?;
                    files.push((catalog::key(entry.name(), of), bytes));
                }
                Err(_) if catalog::is_rule(entry.name()) => {}
                Err(cause) => {
                    damage.push(format!("{} cannot be read: {cause}", catalog::spell(entry.name())))
                }
            }
        }
        if !self.chain(DIRECTORY).1 {
            damage.push("the disk's directory is damaged, and may have listed more files".into());
        }
        Ok((files, damage))
    }

    fn map_place(Block(track, sector): Block) -> (usize, u8) {
        (4 * usize::from(track) + 1 + usize::from(sector / 8), 1 << (sector % 8))
    }

    pub fn is_free(&self, block: Block) -> bool {
        let (place, bit) = Self::map_place(block);
        self.block(MAP).is_some_and(|map| map[place] & bit != 0)
    }
}

/// Writing.
impl Image {
    pub fn blank() -> Self {
        let mut image = Self::read(&vec![0; SIZE]);
        let map = image.block_mut(MAP);
        map[..3].copy_from_slice(&[DIRECTORY.0, DIRECTORY.1, DOS_VERSION]);
        map[LABEL].fill(PADDING);
        map[LABEL][..DISK_NAME.len()].copy_from_slice(DISK_NAME.as_bytes());
        map[LABEL_ID..][..DISK_ID.len()].copy_from_slice(DISK_ID.as_bytes());
        Block::all().filter(|&block| block != MAP).for_each(|block| image.mark(block, true));
        image.store(&[0; PAYLOAD], true);
        image
    }

    /// The host's files, if they fit.
    pub fn of(disk: &Disk) -> Option<Self> {
        let (mut image, spare) = (Self::blank(), disk.read(SPARE_FILE).unwrap_or_default());
        for &[track, sector, is_allocated, ref bytes @ ..] in spare.as_chunks::<{ 3 + BLOCK }>().0 {
            let block = Block(track, sector);
            if image.block(block).is_some() && image.write_spare(block, bytes) {
                image.mark(block, is_allocated == 0);
            }
        }
        catalog::files(disk).iter().try_for_each(|file| image.insert(file))?;
        Some(image)
    }

    /// Adds the files that are not there yet. Maps are often wrong, so no block that a file leads to is taken.
    pub fn add(&mut self, files: &[File]) -> Result<()> {
        if !self.chain(DIRECTORY).1 {
            return Err(Error::damaged("D64", "its directory leads nowhere"));
        }
        let starts = self.entries().flat_map(|entry| [entry.block(FIRST_BLOCK), entry.block(SIDE_SECTOR)]);
        self.spare = starts.chain([MAP, DIRECTORY]).flat_map(|first| self.chain(first).0).collect();
        for file in files {
            let namesake = self.entries().find(|entry| entry.name() == file.name);
            match namesake.map(|entry| self.file(entry).is_ok_and(|bytes| bytes == file.bytes)) {
                Some(true) => {}
                Some(false) => return Err(Error::Taken(catalog::spell(&file.name))),
                None => {
                    self.insert(file).ok_or_else(|| Error::refused("the program does not fit on the disk"))?
                }
            }
        }
        Ok(())
    }

    fn insert(&mut self, file: &File) -> Option<()> {
        let (entry, directory) = (self.store_file(file)?, self.chain(DIRECTORY).0);
        let mut slots =
            directory.iter().flat_map(|&block| (0..BLOCK).step_by(ENTRY).map(move |at| (block, at)));
        let (block, at) =
            match slots.find(|&(block, at)| self.block(block).is_some_and(|it| it[at + KIND] == 0)) {
                Some(slot) => slot,
                None => {
                    let more = self.store(&[0; PAYLOAD], true)?[0];
                    self.block_mut(*directory.last()?)[..2].copy_from_slice(&[more.0, more.1]);
                    (more, 0)
                }
            };
        self.block_mut(block)[at + KIND..at + ENTRY].copy_from_slice(&entry[KIND..]);
        Some(())
    }

    fn block_mut(&mut self, block: Block) -> &mut [u8; BLOCK] {
        &mut self.blocks[block.index().unwrap_or_default()]
    }

    fn mark(&mut self, block: Block, is_free: bool) {
        let ((place, bit), map) = (Self::map_place(block), self.block_mut(MAP));
        map[place] = if is_free { map[place] | bit } else { map[place] & !bit };
        let count = 4 * usize::from(block.0);
        map[count] = map[count + 1..][..3].iter().map(|bits| bits.count_ones() as u8).sum();
    }

    fn store(&mut self, bytes: &[u8], in_directory: bool) -> Option<Vec<Block>> {
        let count = bytes.len().div_ceil(PAYLOAD).max(1);
        let is_usable =
            |block: &Block| (block.0 == DIRECTORY_TRACK) == in_directory && !self.spare.contains(block);
        let chain = Vec::from_iter(
            Block::all()
                .filter(is_usable)
                .filter(|&block| self.is_free(block) && self.block(block).is_some())
                .take(count),
        );
        for (index, &block) in chain.get(..count)?.iter().enumerate() {
            let part = bytes.chunks(PAYLOAD).nth(index).unwrap_or_default();
            let Block(track, sector) =
                chain.get(index + 1).copied().unwrap_or(Block(0, part.len() as u8 + 1));
            self.block_mut(block)[..2 + part.len()].copy_from_slice(&[&[track, sector], part].concat());
            self.mark(block, false);
        }
        Some(chain)
    }

    /// Stores a file, and gives its entry for the directory.
    fn store_file(&mut self, file: &File) -> Option<[u8; ENTRY]> {
        let (record_length, bytes) =
            file.bytes.split_at_checked(usize::from(file.of == FileType::Relative))?;
        let (chain, mut entry) = (self.store(bytes, false)?, [0; ENTRY]);
        entry[KIND..NAME.start].copy_from_slice(&[CLOSED | file.of as u8, chain[0].0, chain[0].1]);
        entry[NAME].fill(PADDING);
        entry[NAME][..file.name.len()].copy_from_slice(&file.name);
        entry[BLOCK_COUNT..].copy_from_slice(&(blocks(file.of, bytes.len()) as u16).to_le_bytes());
        if let [length] = *record_length {
            let Block(track, sector) = self.add_side_sectors(&chain, length)?;
            entry[SIDE_SECTOR..=RECORD_LENGTH].copy_from_slice(&[track, sector, length]);
        }
        Some(entry)
    }

    /// Each side sector has its number, the length of a record, the places of all side sectors, and those of its blocks.
    fn add_side_sectors(&mut self, chain: &[Block], record_length: u8) -> Option<Block> {
        let places = |blocks: &[Block]| Vec::from_iter(blocks.iter().flat_map(|block| [block.0, block.1]));
        let side = |(blocks, number)| [&[number, record_length][..], &[0; 12], &places(blocks)].concat();
        let sides =
            self.store(&Vec::from_iter(chain.chunks(PER_SIDE_SECTOR).zip(0..).flat_map(side)), false)?;
        let all = places(&sides);
        sides.iter().for_each(|&side| self.block_mut(side)[4..][..all.len()].copy_from_slice(&all));
        sides.first().copied()
    }

    fn claim(&mut self, block: Block) -> bool {
        if block.0 != DIRECTORY_TRACK && self.is_free(block) {
            self.spare.insert(block);
        }
        self.spare.contains(&block)
    }

    /// Says whether the block was one that no file uses. So does the next.
    pub fn write_spare(&mut self, block: Block, bytes: &[u8; BLOCK]) -> bool {
        self.claim(block).then(|| *self.block_mut(block) = *bytes).is_some()
    }

    pub fn allocate_spare(&mut self, block: Block, takes: bool) -> bool {
        self.claim(block).then(|| self.mark(block, !takes)).is_some()
    }

    pub fn keep_spare(&self, disk: &mut Disk) -> std::result::Result<(), DiskFull> {
        let record = |&block: &Block| {
            Some([&[block.0, block.1, u8::from(!self.is_free(block))], &self.block(block)?[..]].concat())
        };
        let bytes = Vec::from_iter(self.spare.iter().filter_map(record)).concat();
        if bytes.is_empty() { Ok(()) } else { disk.write(SPARE_FILE, &bytes) }
    }
}
