//! What is plugged in: a tape deck, and on the serial bus a printer (4 or 5) and a disk drive (8).
//!
//! All three keep their files on the one [`Disk`] that the host provides.
//!
//! Reference: the input/output guide and READST in the *Commodore 64 Programmer's Reference Guide*.

use std::sync::Arc;

use typein_machine::Disk;

use super::drive::Drive;
use super::tape::Tape;
use crate::map::DISK;
use crate::petscii;

const PRINTER: u8 = 4;
const SECOND_PRINTER: u8 = 5;

const PRINTER_FILE: &str = "printer.txt";
const LONGEST_PRINTOUT: usize = 4 << 20;
/// The most of a name or command that is kept.
const LONGEST_NAME: usize = 256;

// A secondary address is one of these plus a channel.
pub const DATA: u8 = 0x60;
pub const CLOSE: u8 = 0xE0;
pub const OPEN: u8 = 0xF0;

// The bits of ST.
pub const TIMED_OUT: u8 = 0x02;
pub const END_OF_FILE: u8 = 0x40;
pub const NOT_PRESENT: u8 = 0x80;

/// Bits for ST, or what was asked for that typein lacks.
pub type Reply = Result<u8, String>;

#[derive(Clone, Default)]
pub struct Devices {
    pub tape: Tape,
    pub drive: Drive,
    printer: Printer,
    /// The device that is addressed, and its channel.
    device: u8,
    channel: u8,
    /// The name that is being sent to open that channel.
    name: Option<Vec<u8>>,
}

impl Devices {
    /// `order` names the files on the tape that come first, in that order.
    pub fn new(order: Vec<Vec<u8>>, disk: &Disk) -> Self {
        let printer =
            Printer { earlier: disk.read(PRINTER_FILE).unwrap_or_default().into(), ..Printer::default() };
        Self { tape: Tape::new(order), printer, ..Self::default() }
    }

    pub fn address(&mut self, device: u8) -> Reply {
        (self.device, self.channel, self.name) = (device & 31, 0, None);
        Ok(if matches!(self.device, PRINTER | SECOND_PRINTER | DISK) { 0 } else { NOT_PRESENT })
    }

    pub fn secondary(&mut self, secondary: u8, disk: &mut Disk) -> Reply {
        self.channel = secondary & 15;
        match (secondary & 0xF0, self.device) {
            (OPEN, _) => self.name = Some(Vec::new()),
            (CLOSE, DISK) => self.drive.close(self.channel, disk),
            (CLOSE, _) => self.printer.flush(disk),
            _ => {}
        }
        Ok(0)
    }

    pub fn send(&mut self, byte: u8) -> Reply {
        match (&mut self.name, self.device) {
            (Some(name), _) => name.extend((name.len() < LONGEST_NAME).then_some(byte)),
            (None, DISK) => self.drive.write(self.channel, byte),
            (None, PRINTER | SECOND_PRINTER) => self.printer.print(byte, self.channel)?,
            (None, _) => return Ok(NOT_PRESENT),
        }
        Ok(0)
    }

    /// A byte and the bits for ST.
    pub fn receive(&mut self) -> (u8, u8) {
        match (self.device == DISK).then(|| self.drive.read(self.channel)).flatten() {
            Some((byte, is_last)) => (byte, if is_last { END_OF_FILE } else { 0 }),
            None => (petscii::RETURN, END_OF_FILE | TIMED_OUT),
        }
    }

    pub fn unlisten(&mut self, disk: &mut Disk) -> Reply {
        match (self.name.take(), std::mem::take(&mut self.device)) {
            (Some(name), DISK) => self.drive.open(self.channel, &name, disk)?,
            (None, DISK) => self.drive.finish(self.channel, disk)?,
            _ => {}
        }
        Ok(0)
    }

    /// Writes out the files that are still open.
    pub fn flush(&self, disk: &mut Disk) {
        // A full disk has been reported already, or will be when the program closes the file.
        let _ = self.tape.flush(disk);
        self.drive.flush(disk);
        self.printer.flush(disk);
    }
}

/// Adds what it prints to the end of a text file.
#[derive(Clone, Default)]
struct Printer {
    /// All that the file held before this run.
    earlier: Arc<[u8]>,
    text: String,
    /// Whether a cursor-down has selected small letters for the rest of the line.
    lower_case: Option<bool>,
}

impl Printer {
    fn print(&mut self, code: u8, channel: u8) -> Result<(), String> {
        const LOWER_CASE_CHANNEL: u8 = 7;
        if self.text.len() > LONGEST_PRINTOUT {
            return Err("paper for more than 4 MiB of printing".into());
        }
        match code {
            petscii::RETURN | petscii::SHIFT_RETURN => {
                self.text.push('\n');
                self.lower_case = None;
            }
            petscii::DOWN | petscii::UP => self.lower_case = Some(code == petscii::DOWN),
            petscii::RIGHT => self.text.push(' '),
            _ if petscii::is_control(code) => {}
            _ => {
                let lower_case = self.lower_case.unwrap_or(channel == LOWER_CASE_CHANNEL);
                self.text.push(petscii::appearance(petscii::to_screen(code), lower_case));
            }
        }
        Ok(())
    }

    fn flush(&self, disk: &mut Disk) {
        if !self.text.is_empty() {
            // A printer has no way to say that the disk is full. The older printout stays.
            let _ = disk.write(PRINTER_FILE, &[&self.earlier[..], self.text.as_bytes()].concat());
        }
    }
}
