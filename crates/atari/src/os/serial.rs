//! The serial bus, as SIOV and DSKINV reach it: one request at a time, in the block at DDEVIC.
//!
//! The drives give their status, and the sectors of a DOS 2 disk that is laid out from the files as they are.
//! Sectors cannot be changed, as the files are all that is stored. A device that typein lacks does not answer.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the device control block.

use super::cio::SUCCESS;
use super::error::Code;
use super::{Flow, System, unsupported};
use crate::addresses::*;
use crate::formats::sectors::SMALL as SECTOR_SIZE;
use crate::formats::{FileName, disk_image, dos2};

/// The first of each kind of device.
const DRIVE: u8 = 0x31;
const PRINTER: u8 = 0x40;
const RECORDER: u8 = 0x60;
const LAST_DRIVE: u8 = DRIVE + 7;

const READ: u8 = b'R';
const STATUS: u8 = b'S';
const PUT: u8 = b'P';
const WRITE: u8 = b'W';

/// A drive with its motor on, a disk in it and no error.
const DRIVE_STATUS: [u8; 4] = [0x10, 0xFF, 0xE0, 0x00];

/// About what a sector takes to cross the bus.
const REQUEST_COST: u32 = 130_000;

impl System<'_> {
    /// DSKINV fills in the rest of the block from the command.
    pub(super) fn disk_request(&mut self) -> Flow {
        let wants_status = self.byte(DCOMND) == STATUS;
        self.set(DDEVIC, DRIVE);
        self.set_word(DBYTLO, if wants_status { DRIVE_STATUS.len() } else { SECTOR_SIZE } as u16);
        if wants_status {
            self.set_word(DBUFLO, DVSTAT);
        }
        self.serial_request()
    }

    pub(super) fn serial_request(&mut self) -> Flow {
        self.spend(REQUEST_COST);
        let status = match self.byte(DDEVIC).wrapping_add(self.byte(DUNIT)).wrapping_sub(1) {
            DRIVE..=LAST_DRIVE => self.ask_drive()?,
            PRINTER | RECORDER => return Err(unsupported("the printer or the tape through SIOV")),
            _ => Code::TIMEOUT.0,
        };
        self.set(DSTATS, status);
        self.leave(self.cpu.a, status);
        Ok(())
    }

    /// Gives the status of the request.
    fn ask_drive(&mut self) -> Flow<u8> {
        let command = self.byte(DCOMND);
        if command == STATUS {
            return Ok(self.receive(&DRIVE_STATUS));
        }
        if !matches!(command, READ | PUT | WRITE) {
            return Err(unsupported(format!("the disk drive's command {command}")));
        }
        let Some(sector) = self.sector(self.word(DAUX1))? else { return Ok(Code::REFUSED.0) };
        if command == READ {
            Ok(self.receive(&sector))
        } else if self.bus.hardware.memory.array(self.word(DBUFLO)) == sector {
            Ok(SUCCESS)
        } else {
            Err(unsupported("a disk whose sectors can be written"))
        }
    }

    fn receive(&mut self, bytes: &[u8]) -> u8 {
        let (buffer, length) = (self.word(DBUFLO), usize::from(self.word(DBYTLO)));
        self.memory().set_all(buffer, bytes.iter().copied().take(length));
        if length > bytes.len() { Code::TIMEOUT.0 } else { SUCCESS }
    }

    /// The sector with this number, if a disk has one.
    fn sector(&self, number: u16) -> Flow<Option<[u8; SECTOR_SIZE]>> {
        let files =
            self.bus.io.disk.files().filter_map(|(name, bytes)| Some((FileName::exact(name)?, bytes)));
        let mut disk = dos2::format(&[], false);
        disk_image::add(&mut disk, files)
            .map_err(|_| unsupported("sectors for more files than a real disk holds"))?;
        Ok(disk.get(number.into()).and_then(<[u8]>::first_chunk).copied())
    }
}
