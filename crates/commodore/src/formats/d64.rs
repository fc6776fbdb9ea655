//! The image of a 1541 disk: 683 blocks of 256 bytes on 35 tracks.
//!
//! A file is a chain of blocks, each of which starts with the track and sector of the next. In the last, the
//! track is 0 and the sector is the place of the last byte. Track 18 holds the map of free blocks and the directory.

use std::collections::BTreeSet;
use std::ops::Range;

use typein_machine::{Disk, DiskFull, Error, Result};

use super::Room;
use super::catalog::{self, File, FileType};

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
const KIND_BITS: u8 = CLOSED | 7;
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
    /// With 35 or 40 tracks, each without and with a byte for each block's error.
    const SIZES: [usize; 4] = [SIZE, SIZE + 683, MOST_BLOCKS * BLOCK, MOST_BLOCKS * (BLOCK + 1)];
    let map = MAP.index().and_then(|index| file.get(index * BLOCK..));
    SIZES.contains(&file.len()) && matches!(map, Some([DIRECTORY_TRACK, _, DOS_VERSION, 0, ..]))
}

/// The blocks that a file of this length takes.
pub fn blocks(of: FileType, length: usize) -> usize {
    let data = length.div_ceil(PAYLOAD).max(1);
    data + if of == FileType::Relative { data.div_ceil(PER_SIDE_SECTOR) } else { 0 }
}

pub struct Image {
    blocks: Vec<[u8; BLOCK]>,
    /// The blocks that a program has written or allocated by itself.
    spare: BTreeSet<Block>,
}

/// Reading.
impl Image {
    pub fn read(file: &[u8]) -> Self {
        Self {
            blocks: file.as_chunks().0.iter().take(MOST_BLOCKS).copied().collect(),
            spare: BTreeSet::new(),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.blocks.concat()
    }

    pub fn block(&self, block: Block) -> Option<&[u8; BLOCK]> {
        self.blocks.get(block.index()?)
    }

    fn chain(&self, mut next: Block) -> Result<Vec<&[u8; BLOCK]>> {
        let mut chain = Vec::new();
        while next.0 != 0 {
            let block = self.block(next).filter(|_| chain.len() < self.blocks.len());
            let block = block.ok_or_else(|| Error::damaged("D64", "a chain of blocks leads nowhere"))?;
            chain.push(block);
            next = Block(block[0], block[1]);
        }
        Ok(chain)
    }

    fn contents(&self, first: Block) -> Result<Vec<u8>> {
        let used = |block: &[u8; BLOCK]| if block[0] == 0 { usize::from(block[1]).max(1) + 1 } else { BLOCK };
        Ok(self.chain(first)?.into_iter().flat_map(|block| &block[2..used(block)]).copied().collect())
    }

    /// The map and the directory, as a program reads them from the file `$`.
    pub fn directory_file(&self) -> Vec<u8> {
        self.contents(MAP).unwrap_or_default()
    }

    /// Each file that was properly closed, with its name on the host's disk.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let (mut files, mut room) = (Vec::new(), Room::in_image("D64", SIZE));
        for entry in self.chain(Block(DIRECTORY_TRACK, 1))?.into_iter().flat_map(|block| block.chunks(ENTRY))
        {
            let Some(of) = FileType::ALL.into_iter().find(|&of| entry[KIND] & KIND_BITS == CLOSED | of as u8)
            else {
                continue;
            };
            let name = entry[NAME].split(|&byte| byte == PADDING).next().unwrap_or_default();
            let mut bytes = self.contents(Block(entry[FIRST_BLOCK], entry[FIRST_BLOCK + 1]))?;
            room.take(bytes.len())?;
            if of == FileType::Relative {
                bytes.insert(0, entry[RECORD_LENGTH]);
            }
            files.push((catalog::key(name, of), bytes));
        }
        Ok(files)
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
    /// The host's files, if they fit.
    pub fn of(disk: &Disk) -> Option<Self> {
        Self::new(&catalog::files(disk), disk.read(SPARE_FILE).unwrap_or_default())
    }

    pub fn new(files: &[File], spare: &[u8]) -> Option<Self> {
        let mut image = Self::read(&vec![0; SIZE]);
        let map = image.block_mut(MAP);
        map[..3].copy_from_slice(&[DIRECTORY_TRACK, 1, DOS_VERSION]);
        map[LABEL].fill(PADDING);
        map[LABEL][..DISK_NAME.len()].copy_from_slice(DISK_NAME.as_bytes());
        map[LABEL_ID..][..DISK_ID.len()].copy_from_slice(DISK_ID.as_bytes());
        Block::all().filter(|&block| block != MAP).for_each(|block| image.mark(block, true));

        for &[track, sector, is_allocated, ref bytes @ ..] in spare.as_chunks::<{ 3 + BLOCK }>().0 {
            let block = Block(track, sector);
            if image.block(block).is_some() && image.write_spare(block, bytes) {
                image.mark(block, is_allocated == 0);
            }
        }
        let entries: Option<Vec<[u8; ENTRY]>> = files.iter().map(|file| image.add(file)).collect();
        let mut directory = entries?.concat();
        directory.resize(directory.len().max(1).next_multiple_of(BLOCK), 0);
        let payload = Vec::from_iter(directory.chunks(BLOCK).flat_map(|block| &block[2..]).copied());
        image.store(&payload, true).map(|_| image)
    }

    fn block_mut(&mut self, block: Block) -> &mut [u8; BLOCK] {
        &mut self.blocks[block.index().unwrap_or_default()]
    }

    fn mark(&mut self, block: Block, is_free: bool) {
        if self.is_free(block) != is_free {
            let ((place, bit), map) = (Self::map_place(block), self.block_mut(MAP));
            let count = 4 * usize::from(block.0);
            (map[place], map[count]) =
                (map[place] ^ bit, if is_free { map[count] + 1 } else { map[count] - 1 });
        }
    }

    fn store(&mut self, bytes: &[u8], in_directory: bool) -> Option<Vec<Block>> {
        let count = bytes.len().div_ceil(PAYLOAD).max(1);
        let is_usable =
            |block: &Block| (block.0 == DIRECTORY_TRACK) == in_directory && !self.spare.contains(block);
        let chain =
            Vec::from_iter(Block::all().filter(is_usable).filter(|&block| self.is_free(block)).take(count));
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
    fn add(&mut self, file: &File) -> Option<[u8; ENTRY]> {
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
        let bytes = Vec::from_iter(self.spare.iter().filter_map(record).flatten());
        if bytes.is_empty() { Ok(()) } else { disk.write(SPARE_FILE, &bytes) }
    }
}
