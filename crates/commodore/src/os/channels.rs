//! Logical files: the table of open files, and the one input and one output that are selected.
//!
//! Reference: OPEN, CLOSE, CHKIN, CHKOUT, CLRCHN, CHRIN and CHROUT in the *Commodore 64 Programmer's Reference
//! Guide*.

use typein_machine::{Io, Ticks};

use super::devices::{CLOSE, DATA, Devices, END_OF_FILE, NOT_PRESENT, OPEN, Reply};
use super::kernal::Outcome;
use super::system::System;
use crate::Kind;
use crate::basic::error::{Error, Result};
use crate::map::{FILE_DEVICES, FILE_SECONDARIES, KEYBOARD, RS232, SCREEN, TAPE};
use crate::memory::SystemRam;
use crate::petscii::RETURN;

const MOST_FILES: u8 = 10;
/// A secondary address from here up means that there is none.
const NO_SECONDARY: u8 = 0x80;
const CYCLES_PER_BYTE: Ticks = 1000;

impl System {
    pub(super) fn is_tape(&self, device: u8) -> bool {
        device == TAPE || device == RS232 && self.kind() == Kind::Pet
    }

    /// Adds what the devices reply to the status.
    pub(super) fn with_devices(&mut self, act: impl FnOnce(&mut Devices) -> Reply) {
        match act(&mut self.devices) {
            Ok(status) => self.add_status(status),
            Err(what) => self.lacks(&what),
        }
    }

    pub(super) fn add_status(&mut self, status: u8) {
        self.board.memory.ram[self.board.map.status] |= status;
    }

    pub(super) fn file_name(&self) -> Vec<u8> {
        let start = self.word(self.map().name);
        (0..self.byte(self.map().name_length))
            .map(|offset| self.board.peek(start.wrapping_add(offset.into())))
            .collect()
    }

    /// The address of a file's entry in the first of the three tables.
    fn entry(&self, file: u8) -> Option<u16> {
        let (table, count) = (self.map().file_table, self.byte(self.map().open_count).min(MOST_FILES));
        (table..table + u16::from(count)).find(|&entry| self.byte(entry) == file)
    }

    /// Makes a file the current one, and gives its device and secondary address.
    pub fn select_file(&mut self, file: u8) -> Result<(u8, u8)> {
        let entry = self.entry(file).ok_or(Error::FILE_NOT_OPEN)?;
        let (ram, map) = self.ram_and_map();
        let (device, secondary) = (ram[entry + FILE_DEVICES], ram[entry + FILE_SECONDARIES]);
        (ram[map.file], ram[map.device], ram[map.secondary], ram[map.status]) = (file, device, secondary, 0);
        Ok((device, secondary))
    }

    /// Calls a device on the serial bus, and one of its channels.
    fn call(&mut self, device: u8, secondary: u8, command: u8, io: &mut Io) -> Result<()> {
        self.with_devices(|devices| devices.address(device));
        if secondary < NO_SECONDARY {
            self.with_devices(|devices| devices.secondary(command | secondary & 15, &mut io.disk));
        }
        if self.byte(self.map().status) & NOT_PRESENT != 0 { Err(Error::DEVICE_NOT_PRESENT) } else { Ok(()) }
    }

    /// Sends a name or a command to a channel, which opens it.
    pub fn open_channel(&mut self, device: u8, secondary: u8, name: &[u8], io: &mut Io) -> Result<()> {
        self.set(self.map().status, 0);
        self.call(device, secondary, OPEN, io)?;
        name.iter().for_each(|&byte| self.with_devices(|devices| devices.send(byte)));
        self.with_devices(|devices| devices.unlisten(&mut io.disk));
        Ok(())
    }

    pub(super) fn open_file(&mut self, io: &mut Io) -> Result<()> {
        let map = self.map();
        let [file, device, secondary, count] =
            [map.file, map.device, map.secondary, map.open_count].map(|at| self.byte(at));
        if file == 0 {
            return Err(Error::NOT_INPUT_FILE);
        } else if self.entry(file).is_some() {
            return Err(Error::FILE_OPEN);
        } else if count >= MOST_FILES {
            return Err(Error::TOO_MANY_FILES);
        }
        let (name, entry) = (self.file_name(), map.file_table + u16::from(count));
        let (ram, map) = self.ram_and_map();
        (ram[entry], ram[entry + FILE_DEVICES], ram[entry + FILE_SECONDARIES]) =
            (file, device, secondary | DATA);
        (ram[map.open_count], ram[map.status]) = (count + 1, 0);
        match device {
            KEYBOARD | SCREEN => {}
            _ if self.is_tape(device) => self.devices.tape.open(&name, secondary & 15 != 0, &io.disk)?,
            RS232 => self.lacks("the RS-232 port, device 2"),
            _ if name.is_empty() => {}
            _ => self.open_channel(device, secondary, &name, io)?,
        }
        Ok(())
    }

    pub fn close_file(&mut self, file: u8, io: &mut Io) -> Result<()> {
        let (Some(entry), Ok((device, secondary))) = (self.entry(file), self.select_file(file)) else {
            return Ok(());
        };
        let (ram, map) = self.ram_and_map();
        ram[map.open_count] = ram[map.open_count].min(MOST_FILES) - 1;
        let last = map.file_table + u16::from(ram[map.open_count]);
        for table in [0, FILE_DEVICES, FILE_SECONDARIES] {
            ram[entry + table] = ram[last + table];
        }
        if self.is_tape(device) {
            self.with_devices(|devices| devices.tape.close(&mut io.disk));
        } else if device > SCREEN {
            // Closing a file on a device that is not there is no error.
            let _ = self.call(device, secondary, CLOSE, io);
            self.with_devices(|devices| devices.unlisten(&mut io.disk));
        }
        Ok(())
    }

    /// The devices are not told, as on the real machine.
    pub fn forget_files(&mut self, io: &mut Io) {
        self.set(self.map().open_count, 0);
        self.release_channels(io);
    }

    pub(super) fn input_from(&mut self, file: u8, io: &mut Io) -> Result<()> {
        let (device, secondary) = self.select_file(file)?;
        if self.is_tape(device) && secondary != DATA {
            return Err(Error::NOT_INPUT_FILE);
        }
        if device > SCREEN {
            self.call(device, secondary, DATA, io)?;
        }
        self.set(self.map().input_device, device);
        Ok(())
    }

    pub(super) fn output_to(&mut self, file: u8, io: &mut Io) -> Result<()> {
        let (device, secondary) = self.select_file(file)?;
        if device == KEYBOARD || self.is_tape(device) && secondary == DATA {
            return Err(Error::NOT_OUTPUT_FILE);
        }
        if device > SCREEN {
            self.call(device, secondary, DATA, io)?;
        }
        self.set(self.map().output_device, device);
        Ok(())
    }

    pub fn release_channels(&mut self, io: &mut Io) {
        let (ram, map) = self.ram_and_map();
        let used_bus = ram[map.input_device].max(ram[map.output_device]) > SCREEN;
        (ram[map.input_device], ram[map.output_device]) = (KEYBOARD, SCREEN);
        if used_bus {
            self.with_devices(|devices| devices.unlisten(&mut io.disk));
        }
    }

    pub(super) fn read_character(&mut self, io: &mut Io) -> Outcome {
        match self.byte(self.map().input_device) {
            KEYBOARD => return self.read_typed(io),
            SCREEN => return self.read_screen(io),
            device if self.is_tape(device) => {
                self.owed += CYCLES_PER_BYTE;
                let (byte, is_last) = self.devices.tape.read();
                self.add_status(if is_last { END_OF_FILE } else { 0 });
                self.answer(byte);
            }
            _ if self.byte(self.map().status) != 0 => self.answer(RETURN),
            _ => self.receive(),
        }
        Outcome::Returns
    }

    pub fn write_character(&mut self, code: u8, io: &mut Io) {
        match self.byte(self.map().output_device) {
            SCREEN => {
                self.print(code, io);
                self.cpu.flags.interrupt = false;
            }
            device if self.is_tape(device) => {
                self.owed += CYCLES_PER_BYTE;
                self.with_devices(|devices| devices.tape.write(code));
            }
            _ => self.send(code),
        }
        self.answer(code);
    }

    pub(super) fn send(&mut self, byte: u8) {
        self.owed += CYCLES_PER_BYTE;
        self.with_devices(|devices| devices.send(byte));
    }

    pub(super) fn receive(&mut self) {
        self.owed += CYCLES_PER_BYTE;
        let (byte, status) = self.devices.receive();
        self.add_status(status);
        self.answer(byte);
    }
}
