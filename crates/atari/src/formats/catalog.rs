//! What a walk through a disk's directories finds, whichever DOS made them.

use std::collections::{BTreeSet, VecDeque};

use typein_machine::Disk;

use super::FileName;

/// A file's bytes, or why they cannot be read.
pub type Contents = Result<Vec<u8>, &'static str>;

pub const OFF_THE_DISK: &str = "a sector of it is missing from the image";
pub const NEVER_CLOSED: &str = "it was never closed";

pub struct Found {
    /// The names of the folders that hold it, each followed by a colon.
    pub folder: String,
    pub name: FileName,
    pub contents: Contents,
}

#[derive(Default)]
pub struct Catalog {
    pub files: Vec<Found>,
    /// The names in the main directory that are folders.
    pub folders: Vec<FileName>,
    /// The sectors that anything leads to.
    pub used: BTreeSet<usize>,
    /// The directories that are still to be read, by their first sectors.
    waiting: VecDeque<(String, usize)>,
    /// How many more sectors may be read. Files can share theirs, so a few could stand for gigabytes.
    room: usize,
}

impl Catalog {
    pub fn new(root: usize, sectors: usize) -> Self {
        Self { waiting: [(String::new(), root)].into(), room: 4 * sectors, ..Self::default() }
    }

    pub fn next_directory(&mut self) -> Option<(String, usize)> {
        self.waiting.pop_front()
    }

    pub fn add_folder(&mut self, parent: &str, name: FileName, first: usize) {
        self.folders.extend(parent.is_empty().then_some(name));
        if parent.len() < Disk::MAX_NAME && self.used.insert(first) {
            self.waiting.push_back((format!("{parent}{name}:"), first));
        }
    }

    pub fn add_file(&mut self, folder: &str, name: FileName, contents: Contents) {
        self.files.push(Found { folder: folder.into(), name, contents });
    }

    pub fn visit(&mut self, sector: usize) -> Result<(), &'static str> {
        self.used.insert(sector);
        self.room = self.room.checked_sub(1).ok_or("the disk's files overlap")?;
        Ok(())
    }
}
