//! The tape deck.
//!
//! The tape is a loop. It holds the parts of the program in their order, then the disk's other files by name.
//! A name matches any file whose name starts with it, so no name at all takes the next file. A new recording
//! replaces the file of the same name.
//!
//! Reference: the input/output guide in the *Commodore 64 Programmer's Reference Guide*.

use typein_machine::{Disk, DiskFull};

use super::devices::Reply;
use crate::basic::error::{Error, Result};
use crate::formats::catalog::{self, FileType};

const LONGEST_RECORDING: usize = 1 << 20;
const NO_ROOM: &str = "room on the tape: the folder is full";

#[derive(Clone, Default)]
pub struct Tape {
    order: Vec<Vec<u8>>,
    /// The file that the tape stands after.
    passed: Option<Vec<u8>>,
    /// What is left of the file being read, last byte first.
    playing: Vec<u8>,
    recording: Option<(Vec<u8>, Vec<u8>)>,
}

impl Tape {
    /// The tape stands after the first file, which is the one that is running.
    pub fn new(order: Vec<Vec<u8>>) -> Self {
        Self { passed: order.first().cloned(), order, ..Self::default() }
    }

    /// Winds to the next such file, and gives its name and contents.
    pub fn find(&mut self, name: &[u8], of: FileType, disk: &Disk) -> Option<(Vec<u8>, Vec<u8>)> {
        let mut files = catalog::files(disk);
        files.retain(|file| file.of == of);
        files.sort_by_key(|file| self.order.iter().position(|name| *name == file.name).unwrap_or(usize::MAX));
        let next =
            files.iter().position(|file| Some(&file.name) == self.passed.as_ref()).map_or(0, |at| at + 1);
        files.rotate_left(next);
        let file = files.into_iter().find(|file| file.name.starts_with(name))?;
        self.passed = Some(file.name.clone());
        Some((file.name, file.bytes.to_vec()))
    }

    pub fn record(&mut self, name: &[u8], of: FileType, bytes: &[u8], disk: &mut Disk) -> Reply {
        disk.write(&key(name, of, disk), bytes).map(|()| 0).map_err(|_| NO_ROOM.into())
    }

    pub fn open(&mut self, name: &[u8], records: bool, disk: &Disk) -> Result<()> {
        if records {
            self.recording = Some((name.to_vec(), Vec::new()));
        } else {
            self.playing = self.find(name, FileType::Sequential, disk).ok_or(Error::FILE_NOT_FOUND)?.1;
            self.playing.reverse();
        }
        Ok(())
    }

    /// The next byte, and whether it is the last.
    pub fn read(&mut self) -> (u8, bool) {
        (self.playing.pop().unwrap_or(crate::petscii::RETURN), self.playing.is_empty())
    }

    pub fn write(&mut self, byte: u8) -> Reply {
        match &mut self.recording {
            Some((_, bytes)) if bytes.len() >= LONGEST_RECORDING => {
                return Err("a tape longer than 1 MiB".into());
            }
            Some((_, bytes)) => bytes.push(byte),
            None => {}
        }
        Ok(0)
    }

    pub fn close(&mut self, disk: &mut Disk) -> Reply {
        let Some((name, bytes)) = self.recording.take() else { return Ok(0) };
        self.record(&name, FileType::Sequential, &bytes, disk)
    }

    /// Stores a recording that is still under way.
    pub fn flush(&self, disk: &mut Disk) -> std::result::Result<(), DiskFull> {
        let Some((name, bytes)) = &self.recording else { return Ok(()) };
        disk.write_unclosed(&key(name, FileType::Sequential, disk), bytes)
    }
}

/// The name on the host's disk for a new recording.
fn key(name: &[u8], of: FileType, disk: &Disk) -> String {
    let name = if name.is_empty() { b"UNNAMED" } else { &name[..name.len().min(catalog::LONGEST_NAME)] };
    let old = catalog::files(disk).into_iter().find(|file| file.name == name && file.of == of);
    old.map_or_else(|| catalog::key(name, of), |file| file.key.to_owned())
}
