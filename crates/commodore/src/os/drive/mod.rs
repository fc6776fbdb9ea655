//! The disk drive, as a program sees a 1541: fifteen channels for files and one for commands.
//!
//! There is no second processor and no magnetic surface. Files are those of the host's [`Disk`], and a file
//! being written reaches it when it is closed.
//!
//! Reference: the *VIC-1541 Single Drive Floppy Disk User's Manual*.

mod channel;
mod commands;
mod directory;

use typein_machine::Disk;

use crate::formats::catalog::{self, File, FileType};
use crate::formats::d64;
use crate::petscii::RETURN;
use channel::{Channel, Records};

use crate::map::COMMAND_CHANNEL;

const LOAD_CHANNEL: u8 = 0;
const SAVE_CHANNEL: u8 = 1;
const LONGEST_COMMAND: usize = 58;

/// What the drive reports on its command channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Status(u8, &'static str);

const OK: Status = Status(0, " OK");
const SCRATCHED: Status = Status(1, " FILES SCRATCHED");
const BAD_PARAMETER: Status = Status(30, "SYNTAX ERROR");
const BAD_COMMAND: Status = Status(31, "SYNTAX ERROR");
const LONG_COMMAND: Status = Status(32, "SYNTAX ERROR");
const BAD_NAME: Status = Status(33, "SYNTAX ERROR");
const NO_NAME: Status = Status(34, "SYNTAX ERROR");
const NO_RECORD: Status = Status(50, " RECORD NOT PRESENT");
const RECORD_OVERFLOW: Status = Status(51, "OVERFLOW IN RECORD");
const FILE_TOO_LARGE: Status = Status(52, " FILE TOO LARGE");
const NOT_FOUND: Status = Status(62, " FILE NOT FOUND");
const EXISTS: Status = Status(63, " FILE EXISTS");
const WRONG_TYPE: Status = Status(64, " FILE TYPE MISMATCH");
const NO_BLOCK: Status = Status(65, "NO BLOCK");
const NO_SUCH_BLOCK: Status = Status(66, "ILLEGAL TRACK OR SECTOR");
const NO_CHANNEL: Status = Status(70, "NO CHANNEL");
const FULL: Status = Status(72, " DISK FULL");
const VERSION: Status = Status(73, "CBM DOS V2.6 1541");

#[derive(Clone)]
pub struct Drive {
    channels: [Channel; 15],
    command: Vec<u8>,
    /// What is left of the status message, last byte first.
    message: Vec<u8>,
}

impl Default for Drive {
    /// The drive has been used already, to load the program.
    fn default() -> Self {
        let mut drive = Self { channels: Default::default(), command: Vec::new(), message: Vec::new() };
        drive.report(OK);
        drive
    }
}

/// A file's name with its options: `@0:NAME,S,W`.
struct Request<'a> {
    replaces: bool,
    name: &'a [u8],
    of: Option<FileType>,
    mode: Option<u8>,
    record_length: Option<u8>,
}

impl<'a> Request<'a> {
    fn parse(text: &'a [u8]) -> Self {
        let (name, mut options) = split(text, b',');
        let replaces = name.starts_with(b"@");
        let mut request =
            Self { replaces, name: without_drive(name), of: None, mode: None, record_length: None };
        while let Some(&letter) = options.first() {
            options = split(options, b',').1;
            match FileType::of_letter(letter) {
                Some(FileType::Relative) => {
                    return Self {
                        of: Some(FileType::Relative),
                        record_length: options.first().copied(),
                        ..request
                    };
                }
                Some(of) => request.of = Some(of),
                None => request.mode = Some(letter),
            }
        }
        request
    }
}

/// What comes before and after the first `separator`.
fn split(text: &[u8], separator: u8) -> (&[u8], &[u8]) {
    text.iter().position(|&byte| byte == separator).map_or((text, &[]), |at| (&text[..at], &text[at + 1..]))
}

fn without_drive(name: &[u8]) -> &[u8] {
    let name = if name.contains(&b':') { split(name, b':').1 } else { name };
    &name[..name.len().min(catalog::LONGEST_NAME)]
}

fn find<'a>(pattern: &[u8], disk: &'a Disk) -> Option<File<'a>> {
    catalog::files(disk).into_iter().find(|file| file.matches(pattern))
}

impl Drive {
    fn report_at(&mut self, Status(number, text): Status, track: u8, sector: u8) {
        self.message = format!("{number:02},{text},{track:02},{sector:02}\r").bytes().rev().collect();
    }

    fn report(&mut self, status: Status) {
        self.report_at(status, 0, 0);
    }

    /// Reads the whole status message.
    pub fn take_message(&mut self) -> Vec<u8> {
        std::iter::from_fn(|| self.read(COMMAND_CHANNEL).filter(|read| !read.1).map(|read| read.0)).collect()
    }

    /// Fails with what typein lacks.
    pub fn open(&mut self, channel: u8, name: &[u8], disk: &mut Disk) -> Result<(), String> {
        if channel == COMMAND_CHANNEL {
            return self.execute(name, disk);
        }
        self.close(channel, disk);
        let opened = Self::open_channel(channel, name.strip_suffix(&[RETURN]).unwrap_or(name), disk);
        self.report(*opened.as_ref().err().unwrap_or(&OK));
        self.channels[usize::from(channel)] = opened.unwrap_or_default();
        Ok(())
    }

    fn open_channel(channel: u8, text: &[u8], disk: &Disk) -> Result<Channel, Status> {
        match text {
            [b'#', ..] => return Ok(Channel::buffer()),
            [b'$', pattern @ ..] if channel == LOAD_CHANNEL => {
                return Ok(Channel::reading(&directory::listing(pattern, disk)));
            }
            [b'$', ..] => return Ok(Channel::reading(&d64::Image::of(disk).ok_or(FULL)?.directory_file())),
            _ => {}
        }
        let request = Request::parse(text);
        let writes = channel == SAVE_CHANNEL || channel != LOAD_CHANNEL && request.mode == Some(b'W');
        let old = find(request.name, disk);
        let is_wild = request.name.iter().any(|byte| b"*?".contains(byte));
        let of = request.of.unwrap_or(if channel <= SAVE_CHANNEL {
            FileType::Program
        } else {
            FileType::Sequential
        });
        let key = catalog::key(request.name, of);
        match old {
            _ if request.name.is_empty() => Err(NO_NAME),
            _ if writes && is_wild => Err(BAD_NAME),
            Some(_) if writes && !request.replaces => Err(EXISTS),
            Some(old) if old.of != of && (writes || request.of.is_some() || channel == LOAD_CHANNEL) => {
                Err(WRONG_TYPE)
            }
            Some(old) if old.of == FileType::Relative => {
                Records::open(old.key, old.bytes, request.record_length)
            }
            Some(old) if writes => Ok(Channel::Writing { key: old.key.into(), bytes: Vec::new() }),
            Some(old) if request.mode == Some(b'A') => {
                Ok(Channel::Writing { key: old.key.into(), bytes: old.bytes.into() })
            }
            Some(old) => Ok(Channel::reading(old.bytes)),
            None if request.record_length.is_some() => {
                Records::open(&key, request.record_length.as_slice(), None)
            }
            None if writes => Ok(Channel::Writing { key, bytes: Vec::new() }),
            None => Err(NOT_FOUND),
        }
    }

    /// Closing the command channel closes all the others.
    pub fn close(&mut self, channel: u8, disk: &mut Disk) {
        match self.channels.get_mut(usize::from(channel)).map(|open| std::mem::take(open).store(disk)) {
            Some(Ok(())) => {}
            Some(Err(_)) => self.report(FULL),
            None => self.close_all(disk),
        }
    }

    pub fn close_all(&mut self, disk: &mut Disk) {
        (0..COMMAND_CHANNEL).for_each(|channel| self.close(channel, disk));
    }

    /// Stores the open files as they stand.
    pub fn flush(&self, disk: &mut Disk) {
        for channel in &self.channels {
            _ = match channel {
                Channel::Writing { key, bytes } => disk.write_unclosed(key, bytes),
                _ => channel.store(disk),
            };
        }
    }

    /// The next byte, and whether it is the last of its file or record.
    pub fn read(&mut self, channel: u8) -> Option<(u8, bool)> {
        let Some(channel) = self.channels.get_mut(usize::from(channel)) else {
            let (byte, is_last) = (self.message.pop()?, self.message.is_empty());
            if is_last {
                self.report(OK);
            }
            return Some((byte, is_last));
        };
        channel.read().unwrap_or_else(|status| {
            self.report(status);
            Some((RETURN, true))
        })
    }

    pub fn write(&mut self, channel: u8, byte: u8) {
        match self.channels.get_mut(usize::from(channel)).map(|channel| channel.write(byte)) {
            Some(Ok(())) => {}
            Some(Err(status)) => self.report(status),
            None => self.command.extend((self.command.len() <= LONGEST_COMMAND).then_some(byte)),
        }
    }

    /// The computer has stopped sending, which ends a command or a record.
    pub fn finish(&mut self, channel: u8, disk: &mut Disk) -> Result<(), String> {
        if let Some(Channel::Records(records)) = self.channels.get_mut(usize::from(channel)) {
            records.end_record();
        }
        let command = std::mem::take(&mut self.command);
        self.execute(&command, disk)
    }

    /// The name and contents of a program, or of the directory.
    pub fn load(&mut self, text: &[u8], disk: &Disk) -> Option<(Vec<u8>, Vec<u8>)> {
        let opened = Self::open_channel(LOAD_CHANNEL, text, disk);
        self.report(*opened.as_ref().err().unwrap_or(&OK));
        let Ok(Channel::Reading(mut bytes)) = opened else { return None };
        bytes.reverse();
        let name = Request::parse(text).name;
        Some((find(name, disk).map_or_else(|| name.to_vec(), |file| file.name), bytes))
    }

    pub fn save(&mut self, text: &[u8], file: &[u8], disk: &mut Disk) -> super::devices::Reply {
        self.open(SAVE_CHANNEL, text, disk)?;
        if let Channel::Writing { bytes, .. } = &mut self.channels[usize::from(SAVE_CHANNEL)] {
            *bytes = file.to_vec();
        }
        self.close(SAVE_CHANNEL, disk);
        Ok(0)
    }
}
