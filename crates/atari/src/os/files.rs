//! Open files, and the tape (C:) and the printer (P:), which keep theirs on the disk too.
//!
//! A file is read whole when it is opened and stored whole when it is closed, so a run that stops half-way
//! leaves no half of a file in place of a whole one.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the cassette and the printer.

use std::collections::{BTreeSet, VecDeque};

use typein_machine::Disk;

use super::cio::{self, Channel, working};
use super::error::{Code, Result};
use super::{Reply, System};
use crate::addresses::{CH, ICAX1, ICBAL};
use crate::atascii::{self, EOL};
use crate::chips::keyboard::NO_KEY;
use crate::formats::FileName;

/// What the printer printed, as UTF-8 text.
const PRINTOUT: &str = "PRINTER.TXT";

pub(super) const OPEN_COST: u32 = 200_000;
const BYTE_COST: u32 = 60;
const PRINT_COST: u32 = 10_000;

#[derive(Clone, Default)]
pub struct Files {
    pub(super) open: [Option<OpenFile>; 8],
    /// The files that XIO 35 has locked in this run.
    pub(super) locked: BTreeSet<String>,
    /// The parts of the program that come next on the tape.
    pub tape: VecDeque<String>,
    printout: Option<Vec<u8>>,
}

#[derive(Clone)]
pub(super) struct OpenFile {
    pub name: String,
    pub bytes: Vec<u8>,
    pub position: usize,
    /// ICAX1 as it was opened.
    pub mode: u8,
}

impl OpenFile {
    fn store(&self, disk: &mut Disk) -> Result {
        if self.mode & cio::WRITE == 0 {
            return Ok(());
        }
        disk.write(&self.name, &self.bytes).map_err(|_| Code::DISK_FULL)
    }
}

impl Files {
    /// Stores what has been written so far. A file that the disk has no room for stays as it was.
    pub fn save(&self, disk: &mut Disk) {
        for file in self.open.iter().flatten() {
            match file.mode {
                cio::WRITE => _ = disk.write_unclosed(&file.name, &file.bytes),
                _ => _ = file.store(disk),
            }
        }
        if let Some(printout) = &self.printout {
            disk.write(PRINTOUT, printout).ok();
        }
    }

    /// The name of the file that a channel is open on.
    pub fn name(&self, channel: Channel) -> Option<&str> {
        self.open[channel.index()].as_ref().map(|file| file.name.as_str())
    }

    pub(super) fn close_all(&mut self, disk: &mut Disk) {
        self.save(disk);
        self.open = Default::default();
    }
}

impl System<'_> {
    /// The place for the file of the channel that X names.
    pub(super) fn file_slot(&mut self) -> Result<&mut Option<OpenFile>> {
        Ok(&mut self.os.files.open[Channel::from_offset(self.cpu.x).ok_or(Code::BAD_IOCB)?.index()])
    }

    pub(super) fn file(&mut self) -> Result<&mut OpenFile> {
        self.file_slot()?.as_mut().ok_or(Code::NOT_OPEN)
    }

    /// What follows the colon in the name that CIO was given.
    pub(super) fn path(&self) -> &[u8] {
        let name = self.bus.hardware.memory.slice(self.word(working(ICBAL)), 64);
        name.iter().take(3).position(|&byte| byte == b':').map_or(&[], |colon| &name[colon + 1..])
    }

    pub(super) fn close_file(&mut self) -> Result<Reply> {
        if let Some(file) = self.file_slot()?.take() {
            file.store(&mut self.bus.io.disk)?;
        }
        Ok(Reply::Done)
    }

    pub(super) fn get_from_file(&mut self) -> Result<Reply> {
        self.spend(BYTE_COST);
        let file = self.file()?;
        let byte = *file.bytes.get(file.position).ok_or(Code::END_OF_FILE)?;
        file.position += 1;
        Ok(if file.position == file.bytes.len() { Reply::LastByte(byte) } else { Reply::Byte(byte) })
    }

    pub(super) fn put_to_file(&mut self) -> Result<Reply> {
        self.spend(BYTE_COST);
        let byte = self.cpu.a;
        let file = self.file()?;
        match file.bytes.get_mut(file.position) {
            _ if file.mode & cio::WRITE == 0 => return Err(Code::READ_ONLY),
            Some(old) => *old = byte,
            // A file that is open for update cannot grow.
            None if file.mode == cio::READ | cio::WRITE => return Err(Code::END_OF_FILE),
            None if file.position == Disk::CAPACITY => return Err(Code::DISK_FULL),
            None => file.bytes.push(byte),
        }
        file.position += 1;
        Ok(Reply::Done)
    }

    /// A recording gets the first free name of TAPE1, TAPE2 and so on. Reading takes the file that is named, or
    /// else the program's next part, or else the latest recording.
    pub(super) fn open_tape(&mut self) -> Result<Reply> {
        self.spend(OPEN_COST);
        // The real machine waits for a key here, which programs that chain supply with a POKE.
        self.set(CH, NO_KEY);
        let (mode, disk) = (self.byte(working(ICAX1)), &self.bus.io.disk);
        let recording = |number: usize| format!("TAPE{number}");
        let recordings = (1..).take_while(|&number| disk.read(&recording(number)).is_some()).count();
        let file = if mode & cio::WRITE != 0 {
            OpenFile { name: recording(recordings + 1), bytes: Vec::new(), position: 0, mode: cio::WRITE }
        } else {
            let named =
                FileName::parse(self.path()).and_then(|(name, _)| self.matches(name).into_iter().next());
            let name =
                named.or_else(|| self.os.files.tape.pop_front()).unwrap_or_else(|| recording(recordings));
            let bytes = self.bus.io.disk.read(&name).ok_or(Code::TIMEOUT)?.to_vec();
            OpenFile { name, bytes, position: 0, mode: cio::READ }
        };
        *self.file_slot()? = Some(file);
        Ok(Reply::Done)
    }

    pub(super) fn open_printer(&mut self) -> Result<Reply> {
        let earlier = self.bus.io.disk.read(PRINTOUT).unwrap_or_default();
        self.os.files.printout.get_or_insert_with(|| earlier.to_vec());
        Ok(Reply::Done)
    }

    pub(super) fn put_to_printer(&mut self) -> Result<Reply> {
        self.spend(PRINT_COST);
        let character = if self.cpu.a == EOL { '\n' } else { atascii::to_char(self.cpu.a) };
        let printout = self.os.files.printout.as_mut().filter(|printout| printout.len() < Disk::CAPACITY);
        printout.ok_or(Code::TIMEOUT)?.extend(character.to_string().bytes());
        self.bus.io.output.push(character);
        Ok(Reply::Done)
    }
}
