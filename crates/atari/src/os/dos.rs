//! D:, which behaves as DOS 2 does but keeps its files on the host's [`Disk`](typein_machine::Disk).
//!
//! All eight drives are the one disk. For NOTE and POINT each file counts its own sectors, from 4, so a position
//! that a program has stored stays good.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on DOS and its file manager.

use super::cio::{self, Channel, working};
use super::error::{Code, Result};
use super::files::{OPEN_COST, OpenFile};
use super::{Reply, System};
use crate::addresses::{ICAX1, ICAX3, ICAX5, ICCOM, ICDNO};
use crate::atascii::EOL;
use crate::formats::FileName;
use crate::formats::dos2::{FIRST_DATA_SECTOR, FREE_SECTORS, SECTOR_DATA};

pub const RENAME: u8 = 32;
pub const DELETE: u8 = 33;
pub const LOCK: u8 = 35;
pub const UNLOCK: u8 = 36;
const FORMAT: std::ops::RangeInclusive<u8> = 253..=254;

pub const DIRECTORY: u8 = cio::READ | 2;
const APPEND: u8 = cio::WRITE | cio::MODIFIED;
const UPDATE: u8 = cio::READ | cio::WRITE;

impl System<'_> {
    pub(super) fn open_disk_file(&mut self) -> Result<Reply> {
        self.spend(OPEN_COST);
        let (mode, pattern) = (self.byte(working(ICAX1)), self.pattern()?);
        let found = self.matches(pattern).into_iter().next();
        if mode & cio::WRITE != 0 {
            self.check_unlocked(found.as_slice())?;
        }
        let (name, bytes) = match (mode, found) {
            _ if mode & !cio::MODIFIED == DIRECTORY => (String::new(), self.directory(pattern)),
            (cio::WRITE, Some(name)) => (name, Vec::new()),
            (cio::WRITE, None) if pattern.is_wild() => return Err(Code::BAD_FILE_NAME),
            (cio::WRITE, None) => (pattern.to_string(), Vec::new()),
            (cio::READ | APPEND | UPDATE, found) => {
                let name = found.ok_or(Code::NO_SUCH_FILE)?;
                let bytes = self.bus.io.disk.read(&name).unwrap_or_default().to_vec();
                (name, bytes)
            }
            _ => return Err(Code::BAD_DISK_COMMAND),
        };
        let position = if mode == APPEND { bytes.len() } else { 0 };
        *self.file_slot()? = Some(OpenFile { name, bytes, position, mode });
        Ok(Reply::Done)
    }

    /// Of a closed channel, says whether the file that it names is there and unlocked.
    pub(super) fn disk_status(&mut self) -> Result<Reply> {
        if self.file_slot()?.is_none() {
            self.check_unlocked(&self.named_files()?)?;
        }
        Ok(Reply::Done)
    }

    pub(super) fn disk_command(&mut self) -> Result<Reply> {
        match self.byte(working(ICCOM)) {
            cio::NOTE => self.note()?,
            cio::POINT => self.point()?,
            RENAME => self.rename()?,
            DELETE => self.delete(&self.named_files()?)?,
            LOCK => {
                let names = self.named_files()?;
                self.os.files.locked.extend(names);
            }
            UNLOCK => {
                let names = self.named_files()?;
                self.os.files.locked.retain(|name| !names.contains(name));
            }
            // A program expects a blank disk in the drive, but this one may hold the work of other programs.
            command if FORMAT.contains(&command) => self.spend(OPEN_COST),
            _ => return Err(Code::BAD_DISK_COMMAND),
        }
        Ok(Reply::Done)
    }

    /// The names on the disk that fit a pattern.
    pub(super) fn matches(&self, pattern: FileName) -> Vec<String> {
        let fits = |name: &&str| FileName::exact(name).is_some_and(|name| pattern.matches(name));
        self.bus.io.disk.files().map(|file| file.0).filter(fits).map(str::to_owned).collect()
    }

    fn pattern(&self) -> Result<FileName> {
        if !(1..=8).contains(&self.byte(working(ICDNO))) {
            return Err(Code::BAD_DRIVE);
        }
        // The folders of MyDOS and SpartaDOS are all the one directory.
        let mut path = self.path().strip_prefix(b">").unwrap_or(self.path());
        while let Some((_, [b'>' | b':' | b'\\', inner @ ..])) = FileName::parse(path) {
            path = inner;
        }
        FileName::parse(path).map(|(name, _)| name).ok_or(Code::BAD_FILE_NAME)
    }

    fn named_files(&self) -> Result<Vec<String>> {
        Some(self.matches(self.pattern()?)).filter(|names| !names.is_empty()).ok_or(Code::NO_SUCH_FILE)
    }

    fn check_unlocked(&self, names: &[String]) -> Result {
        if names.iter().any(|name| self.os.files.locked.contains(name)) { Err(Code::LOCKED) } else { Ok(()) }
    }

    fn delete(&mut self, names: &[String]) -> Result {
        self.spend(OPEN_COST);
        self.check_unlocked(names)?;
        for name in names {
            self.bus.io.disk.remove(name);
        }
        Ok(())
    }

    /// DOS would let two files have one name. Here that is refused, so that neither is lost.
    fn rename(&mut self) -> Result {
        let after_old = FileName::parse(self.path()).and_then(|(_, rest)| rest.get(1..));
        let (pattern, _) = after_old.and_then(FileName::parse).ok_or(Code::BAD_FILE_NAME)?;
        for old in self.named_files()? {
            let new =
                FileName::exact(&old).map(|name| pattern.filled_from(name)).ok_or(Code::BAD_FILE_NAME)?;
            match &self.matches(new)[..] {
                [] => {}
                [same] if *same == old => continue,
                _ => return Err(Code::LOCKED),
            }
            let old = [old];
            self.check_unlocked(&old)?;
            let bytes = self.bus.io.disk.read(&old[0]).unwrap_or_default().to_vec();
            self.bus.io.disk.write(&new.to_string(), &bytes).map_err(|_| Code::DISK_FULL)?;
            self.delete(&old)?;
        }
        Ok(())
    }

    fn note(&mut self) -> Result {
        let (position, channel) =
            (self.file()?.position, Channel::from_offset(self.cpu.x).unwrap_or_default());
        self.set_word(channel.at(ICAX3), (FIRST_DATA_SECTOR + position / SECTOR_DATA) as u16);
        self.set(channel.at(ICAX5), (position % SECTOR_DATA) as u8);
        Ok(())
    }

    fn point(&mut self) -> Result {
        let channel = Channel::from_offset(self.cpu.x).unwrap_or_default();
        let (sector, byte) =
            (usize::from(self.word(channel.at(ICAX3))), usize::from(self.byte(channel.at(ICAX5))));
        if byte > SECTOR_DATA {
            return Err(Code::BAD_POINT);
        }
        let file = self.file()?;
        let position = sector.checked_sub(FIRST_DATA_SECTOR).map(|sectors| sectors * SECTOR_DATA + byte);
        file.position =
            position.filter(|&position| position <= file.bytes.len()).ok_or(Code::POINT_PAST_END)?;
        Ok(())
    }

    /// A line for each file, with its lock and its size in sectors, and one for the room that is left.
    fn directory(&self, pattern: FileName) -> Vec<u8> {
        let (mut text, mut used) = (Vec::new(), 0);
        for (stored_name, bytes) in self.bus.io.disk.files() {
            let Some(name) = FileName::exact(stored_name) else { continue };
            let sectors = bytes.len().div_ceil(SECTOR_DATA).clamp(1, 999);
            used += sectors;
            if pattern.matches(name) {
                text.extend(if self.os.files.locked.contains(stored_name) { b"* " } else { b"  " });
                text.extend(name.0.into_iter().chain(format!(" {sectors:03}").bytes()).chain([EOL]));
            }
        }
        text.extend(format!("{:03} FREE SECTORS", FREE_SECTORS.saturating_sub(used)).bytes().chain([EOL]));
        text
    }
}
