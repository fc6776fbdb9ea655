//! LOAD, VERIFY and SAVE of whole stretches of memory. They take no time, and never ask for PLAY.
//!
//! Reference: LOAD and SAVE in the *Commodore 64 Programmer's Reference Guide*.

use typein_machine::Io;

use super::devices::{END_OF_FILE, TIMED_OUT};
use super::system::System;
use crate::Kind;
use crate::basic::error::{Error, Result};
use crate::formats::catalog::{self, FileType};
use crate::map::{DISK, KEYBOARD, SCREEN, SHOWS_PROGRESS};
use crate::memory::SystemRam;

const MISMATCH: u8 = 0x10;

impl System {
    fn announce(&mut self, words: &str, name: &[u8], io: &mut Io) {
        if self.byte(self.map().messages) & SHOWS_PROGRESS != 0 {
            words.as_bytes().iter().chain(name).for_each(|&code| self.write_character(code, io));
        }
    }

    /// The name for a LOAD or SAVE, and whether it is on tape.
    fn request(&mut self) -> Result<(Vec<u8>, bool)> {
        self.set(self.map().status, 0);
        let name = self.file_name();
        match self.byte(self.map().device) {
            device if self.is_tape(device) => Ok((name, true)),
            KEYBOARD..=SCREEN => Err(Error::ILLEGAL_DEVICE_NUMBER),
            _ if name.is_empty() => Err(Error::MISSING_FILE_NAME),
            DISK => Ok((name, false)),
            _ => Err(Error::DEVICE_NOT_PRESENT),
        }
    }

    /// With a secondary address of 0 the file goes where the caller says, except on the PET.
    pub(super) fn load(&mut self, verifies: bool, io: &mut Io) -> Result<()> {
        self.set(self.map().verifying, verifies.into());
        let (name, on_tape) = self.request()?;
        self.announce(if name.is_empty() { "\rSEARCHING" } else { "\rSEARCHING FOR " }, &name, io);
        let found = if on_tape {
            self.devices.tape.find(&name, FileType::Program, &io.disk)
        } else {
            self.devices.drive.load(&name, &io.disk)
        };
        let Some((name, (start, bytes))) =
            found.as_ref().and_then(|(name, file)| Some((name, file.split_first_chunk()?)))
        else {
            self.add_status(END_OF_FILE | TIMED_OUT);
            return Err(Error::FILE_NOT_FOUND);
        };
        if on_tape {
            self.announce("\rFOUND ", name, io);
        }
        self.announce(if verifies { "\rVERIFYING" } else { "\rLOADING" }, &[], io);

        let relocates = self.byte(self.map().secondary) & 15 == 0 && self.kind() != Kind::Pet;
        let start = if relocates { self.word(self.map().load_address) } else { u16::from_le_bytes(*start) };
        let mut status = if on_tape { 0 } else { END_OF_FILE };
        for (address, &byte) in (start..=u16::MAX).zip(bytes) {
            if !verifies {
                self.board.write(address, byte, io);
            } else if self.board.peek(address) != byte {
                status |= MISMATCH;
            }
        }
        if !verifies && start == self.word(self.map().text_start) {
            self.loaded_part = Some(catalog::spell(name));
        }
        let (ram, map, end) =
            (&mut self.board.memory.ram, &self.board.map, start.wrapping_add(bytes.len() as u16));
        ram.set_word(map.end_address, end);
        ram[map.status] = status;
        [self.cpu.x, self.cpu.y] = end.to_le_bytes();
        Ok(())
    }

    pub(super) fn save_memory(&mut self, io: &mut Io) -> Result<()> {
        let (name, on_tape) = self.request()?;
        self.announce("\rSAVING ", &name, io);
        let (start, end) = (self.word(self.map().save_address), self.word(self.map().end_address));
        let file =
            Vec::from_iter(start.to_le_bytes().into_iter().chain((start..end).map(|at| self.board.peek(at))));
        self.with_devices(|devices| match on_tape {
            true => devices.tape.record(&name, FileType::Program, &file, &mut io.disk),
            false => devices.drive.save(&name, &file, &mut io.disk),
        });
        Ok(())
    }
}
