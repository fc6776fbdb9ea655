//! What one of the drive's channels is open for.
//!
//! Reference: the sequential, random and relative files of the *VIC-1541 Single Drive Floppy Disk User's Manual*.

use typein_machine::{Disk, DiskFull};

use super::{FILE_TOO_LARGE, FULL, NO_RECORD, RECORD_OVERFLOW, Status};
use crate::formats::d64::{BLOCK, CAPACITY, PAYLOAD};

/// The first byte of a record that was never written.
const UNUSED_RECORD: u8 = 0xFF;

#[derive(Clone, Default)]
pub enum Channel {
    #[default]
    Closed,
    /// What is left of the file, last byte first.
    Reading(Vec<u8>),
    Writing {
        key: String,
        bytes: Vec<u8>,
    },
    Records(Records),
    /// One block in the drive's memory, of which the bytes up to `last` are read.
    Buffer {
        bytes: Box<[u8; BLOCK]>,
        at: u8,
        last: u8,
    },
}

impl Channel {
    pub fn reading(bytes: &[u8]) -> Self {
        Self::Reading(bytes.iter().rev().copied().collect())
    }

    pub fn buffer() -> Self {
        Self::Buffer { bytes: Box::new([0; BLOCK]), at: 1, last: u8::MAX }
    }

    pub(super) fn read(&mut self) -> Result<Option<(u8, bool)>, Status> {
        Ok(match self {
            Self::Closed | Self::Writing { .. } => None,
            Self::Reading(bytes) => bytes.pop().map(|byte| (byte, bytes.is_empty())),
            Self::Records(records) => Some(records.read()?),
            Self::Buffer { bytes, at, last } => {
                let here = std::mem::replace(at, at.wrapping_add(1));
                Some((bytes[usize::from(here)], here == *last))
            }
        })
    }

    pub(super) fn write(&mut self, byte: u8) -> Result<(), Status> {
        match self {
            // The reason that the file did not open stays in the status.
            Self::Closed | Self::Reading(_) => {}
            Self::Writing { bytes, .. } if bytes.len() >= CAPACITY => return Err(FULL),
            Self::Writing { bytes, .. } => bytes.push(byte),
            Self::Records(records) => records.write(byte)?,
            Self::Buffer { bytes, at, .. } => {
                bytes[usize::from(std::mem::replace(at, at.wrapping_add(1)))] = byte
            }
        }
        Ok(())
    }

    pub fn store(&self, disk: &mut Disk) -> Result<(), DiskFull> {
        match self {
            Self::Writing { key, bytes } => disk.write(key, bytes),
            Self::Records(records) => {
                disk.write(&records.key, &[&[records.length as u8], &records.bytes[..]].concat())
            }
            _ => Ok(()),
        }
    }
}

/// A relative file: records of one length, each padded with zeros.
#[derive(Clone)]
pub struct Records {
    key: String,
    length: usize,
    bytes: Vec<u8>,
    record: usize,
    offset: usize,
    is_being_written: bool,
}

impl Records {
    /// `stored` is the length of a record and then the records.
    pub(super) fn open(key: &str, stored: &[u8], length: Option<u8>) -> Result<Channel, Status> {
        match *stored {
            [own @ 1..=254, ref bytes @ ..] if length.is_none_or(|length| length == own) => {
                let (key, length, bytes) = (key.into(), own.into(), bytes.into());
                let mut records = Self { key, length, bytes, record: 0, offset: 0, is_being_written: false };
                if records.bytes.is_empty() {
                    records.grow();
                }
                Ok(Channel::Records(records))
            }
            _ => Err(NO_RECORD),
        }
    }

    /// Makes the file reach the current record. The drive fills each block that it adds with unused records.
    fn grow(&mut self) {
        let size = ((self.record + 1) * self.length).next_multiple_of(PAYLOAD) / self.length * self.length;
        let unused = |at: usize| if at.is_multiple_of(self.length) { UNUSED_RECORD } else { 0 };
        self.bytes.extend((self.bytes.len()..size).map(unused));
    }

    fn current(&mut self) -> Option<&mut [u8]> {
        self.bytes.chunks_exact_mut(self.length).nth(self.record)
    }

    /// Both count from 1.
    pub(super) fn seek(&mut self, record: u16, byte: u8) -> Result<(), Status> {
        (self.record, self.offset) = (record.saturating_sub(1).into(), byte.saturating_sub(1).into());
        if self.offset >= self.length {
            self.offset = 0;
            return Err(RECORD_OVERFLOW);
        }
        self.current().map(drop).ok_or(NO_RECORD)
    }

    fn read(&mut self) -> Result<(u8, bool), Status> {
        let offset = self.offset;
        let (&byte, rest) =
            self.current().and_then(|record| record[offset..].split_first()).ok_or(NO_RECORD)?;
        let is_last = rest.iter().all(|&byte| byte == 0);
        (self.record, self.offset) = if is_last { (self.record + 1, 0) } else { (self.record, offset + 1) };
        Ok((byte, is_last))
    }

    fn write(&mut self, byte: u8) -> Result<(), Status> {
        if (self.record + 1) * self.length > CAPACITY {
            return Err(FILE_TOO_LARGE);
        }
        self.grow();
        let offset = self.offset;
        self.is_being_written = true;
        let (place, rest) =
            self.current().and_then(|record| record[offset..].split_first_mut()).ok_or(RECORD_OVERFLOW)?;
        *place = byte;
        rest.fill(0);
        self.offset += 1;
        Ok(())
    }

    pub fn end_record(&mut self) {
        if std::mem::take(&mut self.is_being_written) {
            (self.record, self.offset) = (self.record + 1, 0);
        }
    }
}
