//! A machine's disk, tape or calculator memory: a bounded set of named files, held as a value.
//!
//! Any string is a name. The host loads the files before a run and stores what [changed](Disk::take_changes),
//! so a program never touches a real path. Copies share their files' bytes and are cheap.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// How many deleted files are remembered, for a program that deletes a file in order to write it anew.
const REMEMBERED: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Disk {
    files: BTreeMap<String, Arc<[u8]>>,
    changed: BTreeSet<String>,
    /// The latest comes first.
    deleted: VecDeque<(String, Arc<[u8]>)>,
    /// What does not count against the limits just now.
    exempt: Usage,
}

#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    files: usize,
    bytes: usize,
}

impl Usage {
    fn of<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Self {
        files.fold(Self::default(), |sum, (_, bytes)| Self {
            files: sum.files + 1,
            bytes: sum.bytes + bytes.len(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the disk is full")]
pub struct DiskFull;

impl Disk {
    /// The most bytes that a program can fill a disk to.
    pub const CAPACITY: usize = 16 << 20;
    pub const MAX_FILES: usize = 1024;
    /// The longest name, in bytes.
    pub const MAX_NAME: usize = 64;
    /// What is added to the name of a file that was [never closed](Self::write_unclosed).
    pub const UNCLOSED: &str = ".unclosed";

    pub fn read(&self, name: &str) -> Option<&[u8]> {
        self.files.get(name).map(AsRef::as_ref)
    }

    /// Every file, in the order of the names.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_ref()))
    }

    /// Creates or replaces a file. If there is no room, the old one stays.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), DiskFull> {
        if self.read(name) == Some(bytes) {
            return Ok(());
        }
        let others = Usage::of(self.files().filter(|&(other, _)| other != name));
        let fits = others.files < Self::MAX_FILES + self.exempt.files
            && others.bytes + bytes.len() <= Self::CAPACITY + self.exempt.bytes;
        if !fits || name.len() > Self::MAX_NAME {
            return Err(DiskFull);
        }
        self.files.insert(name.to_owned(), bytes.into());
        self.changed.insert(name.to_owned());
        Ok(())
    }

    /// Writes a file that the program has begun from nothing and not closed. A whole file of that name stays, or
    /// comes back if the program has just deleted it, and the part goes beside it.
    pub fn write_unclosed(&mut self, name: &str, bytes: &[u8]) -> Result<(), DiskFull> {
        let deleted = self.deleted.iter().find(|file| file.0 == name).map(|file| &file.1);
        match self.files.get(name).or(deleted).cloned() {
            Some(whole) if !bytes.starts_with(&whole) => {
                self.write(name, &whole)?;
                if bytes.is_empty() {
                    Ok(())
                } else {
                    self.write(&format!("{name}{}", Self::UNCLOSED), bytes)
                }
            }
            None if bytes.is_empty() => Ok(()),
            _ => self.write(name, bytes),
        }
    }

    /// Lets `write` use the room of an empty disk. What a machine [saves](crate::Machine::save) after its program has
    /// stopped gets this reserve, as there is no program left to tell that the disk is full.
    pub fn with_reserve<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.exempt = Usage::of(self.files());
        let outcome = write(self);
        self.exempt = Usage::default();
        outcome
    }

    /// Deletes a file, and says whether there was one.
    pub fn remove(&mut self, name: &str) -> bool {
        let Some(file) = self.files.remove_entry(name) else { return false };
        self.deleted.push_front(file);
        self.deleted.truncate(REMEMBERED);
        self.changed.insert(name.to_owned());
        true
    }

    /// Adds a file that the host need not store, unless the disk has one of that name already.
    pub fn lend(&mut self, name: &str, bytes: &[u8]) {
        self.files.entry(name.to_owned()).or_insert_with(|| bytes.into());
    }

    /// The names written or removed since the last call.
    pub fn take_changes(&mut self) -> BTreeSet<String> {
        std::mem::take(&mut self.changed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_changes_are_reported() {
        let mut disk = Disk::default();
        disk.lend("OLD", b"1");
        disk.lend("OLD", b"2");
        disk.lend("GONE", b"");
        disk.write("OLD", b"1").unwrap();
        disk.write("NEW", b"3").unwrap();
        assert!(disk.remove("GONE") && !disk.remove("NEVER"));
        assert_eq!(Vec::from_iter(disk.take_changes()), ["GONE", "NEW"]);
        assert!(disk.take_changes().is_empty());
    }

    #[test]
    fn a_part_never_takes_the_place_of_a_whole() {
        let mut disk = Disk::default();
        ["KEPT", "DELETED", "LONGER"].iter().for_each(|name| disk.lend(name, b"12"));
        disk.remove("DELETED");
        for (name, part) in [("KEPT", "3"), ("DELETED", "4"), ("LONGER", "123"), ("NEW", "5")] {
            disk.write_unclosed(name, part.as_bytes()).unwrap();
        }
        let files = disk.files().map(|(name, bytes)| format!("{name}={}", bytes.escape_ascii()));
        assert_eq!(
            Vec::from_iter(files),
            ["DELETED=12", "DELETED.unclosed=4", "KEPT=12", "KEPT.unclosed=3", "LONGER=123", "NEW=5"]
        );
    }

    #[test]
    fn the_reserve_is_not_for_programs() {
        let mut disk = Disk::default();
        (0..3 * Disk::MAX_FILES).for_each(|number| disk.lend(&number.to_string(), b""));
        disk.with_reserve(|disk| disk.write("SCORES", b"7").unwrap());
        assert_eq!(disk.read("SCORES"), Some(&b"7"[..]));
        assert_eq!(disk.write("MORE", b""), Err(DiskFull));
    }

    #[test]
    fn a_full_disk_keeps_the_old_file() {
        let mut disk = Disk::default();
        disk.write("A", b"old").unwrap();
        assert_eq!(disk.write("A", &vec![0; Disk::CAPACITY + 1]), Err(DiskFull));
        assert_eq!(disk.read("A"), Some(&b"old"[..]));
    }
}
