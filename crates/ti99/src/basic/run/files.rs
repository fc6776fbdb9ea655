//! The statements that work on files, and loading and saving programs.
//!
//! A DISPLAY record is text, laid out as on the screen and split at commas when read. An INTERNAL record is
//! values, each after its length. A separator at the end of PRINT or INPUT leaves the record pending.

use typein_machine::{Disk, Io};

use super::{Halt, Interpreter, Step};
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::program::Source;
use crate::basic::{Cost, Number, Type, items};
use crate::formats::file::Contents;
use crate::formats::saved;
use crate::os::devices::{self, Cause, Device, File, MOST_OPEN_FILES, Mode};

const RECORD: Cost = Cost(3000, 3000);

/// The first digit of an I/O ERROR.
#[derive(Clone, Copy)]
enum Operation {
    Open = 0,
    Close = 1,
    Input = 2,
    Print = 3,
    Old = 5,
    Save = 6,
    Delete = 7,
}

impl Operation {
    fn failed(self, cause: Cause) -> Halt {
        Error::Device(self as u8, cause as u8).into()
    }
}

/// An open file, with the record that is pending.
#[derive(Clone, Debug)]
pub struct Channel {
    pub file: File,
    pub output: Vec<u8>,
    /// What is left to read of a record.
    input: Option<Vec<u8>>,
}

impl Interpreter {
    fn channel(&mut self) -> Step<&mut Channel> {
        self.channels.get_mut(&self.transfer.file).ok_or(Error::File.into())
    }

    /// A tape that is there is used without ado. If the name on the stack is that of one which is not, the
    /// machine asks for it and waits for a key, before it finds nothing to read.
    pub(super) fn ask_for_tape(&mut self, io: &mut Io) -> Step {
        let is_tape = self.texts.last().is_some_and(|name| Device::named(name) == Ok(Device::Tape));
        if !is_tape || io.disk.read(devices::TAPE).is_some() {
            return Ok(());
        }
        if !std::mem::replace(&mut self.transfer.has_asked_for_tape, true) {
            self.scroll();
            self.say_line("* REWIND CASSETTE TAPE   CS1", io);
            self.print_item(b"  THEN PRESS ENTER", io)?;
        }
        self.await_key(io).map(drop)
    }

    pub(super) fn open(&mut self, io: &mut Io) -> Step {
        if self.transfer.attributes.mode == Mode::Input {
            self.ask_for_tape(io)?;
        }
        let (name, number, asked) = (self.pop_text(), self.transfer.file, self.transfer.attributes);
        if number == 0 || self.channels.contains_key(&number) {
            return Err(Error::File.into());
        }
        if asked.is_relative && asked.is_fixed == Some(false) {
            return Err(Error::Attributes.into());
        }
        let file = Device::named(&name).and_then(|device| File::open(device, asked, &io.disk));
        let file = file.map_err(|cause| Operation::Open.failed(cause))?;
        let held = self.channels.values().filter(|channel| channel.file.device.holds_records());
        if file.device.holds_records() && held.count() >= MOST_OPEN_FILES.into() {
            return Err(Operation::Open.failed(Cause::NoSpace));
        }
        self.channels.insert(number, Channel { file, output: Vec::new(), input: None });
        Ok(())
    }

    pub(super) fn close(&mut self, delete: bool, io: &mut Io) -> Step {
        let flushed = self.flush(io);
        let Channel { file, .. } = self.channels.remove(&self.transfer.file).ok_or(Error::File)?;
        if delete {
            if let Some(name) = file.device.stored_name() {
                io.disk.remove(name);
            }
            return Ok(());
        }
        file.store(&mut io.disk).map_err(|cause| Operation::Close.failed(cause)).and(flushed)
    }

    /// Closes every file, even if one fails.
    pub(super) fn close_all(&mut self, io: &mut Io) -> Step {
        let mut outcome = Ok(());
        while let Some(&number) = self.channels.keys().next() {
            self.transfer.file = number;
            outcome = outcome.and(self.close(false, io));
        }
        outcome
    }

    /// Stores the open files as they stand, for a run that is cut short.
    pub fn save_files(&self, disk: &mut Disk) {
        for Channel { file, output, .. } in self.channels.values() {
            let mut file = file.clone();
            // With no program left to tell, a full disk keeps the file as it was.
            if !output.is_empty() {
                _ = file.write(output.clone());
            }
            _ = file.abandon(disk);
        }
    }

    pub(super) fn delete(&mut self, io: &mut Io) -> Step {
        match Device::named(&self.pop_text()).map_err(|cause| Operation::Delete.failed(cause))? {
            Device::Disk(name) => _ = io.disk.remove(&name),
            _ => return Err(Operation::Delete.failed(Cause::IllegalOperation)),
        }
        Ok(())
    }

    /// Finishes with the pending record.
    fn flush(&mut self, io: &mut Io) -> Step {
        if self.channel()?.output.is_empty() { Ok(()) } else { self.write_record(io) }
    }

    pub(super) fn seek(&mut self, io: &mut Io) -> Step {
        let record = self.pop_whole() as usize;
        if !self.channel()?.file.is_relative {
            return Err(Error::File.into());
        }
        self.transfer.has_record = true;
        self.move_to(record, io)
    }

    pub(super) fn rewind(&mut self, io: &mut Io) -> Step {
        if self.transfer.has_record { Ok(()) } else { self.move_to(0, io) }
    }

    fn move_to(&mut self, record: usize, io: &mut Io) -> Step {
        self.flush(io)?;
        let channel = self.channel()?;
        (channel.file.position, channel.input) = (record, None);
        Ok(())
    }

    /// EOF or REC.
    pub(super) fn file_status(&mut self, function: Word) -> Step<usize> {
        let number = self.pop_whole() as u8;
        let file = &self.channels.get(&number).ok_or(Error::File)?.file;
        Ok(if function == Word::Eof { file.is_at_end().into() } else { file.position })
    }

    pub(super) fn begin_writing(&mut self) -> Step {
        let channel = self.channel()?;
        channel.input = None;
        if channel.file.mode == Mode::Input { Err(Error::File.into()) } else { Ok(()) }
    }

    pub(super) fn write_internal(&mut self, kind: Type) -> Step {
        let value = if kind == Type::Text { self.pop_text() } else { self.pop_number().to_bytes().to_vec() };
        let channel = self.channel()?;
        if channel.output.len() + 1 + value.len() > channel.file.layout.length.into() {
            return Err(Error::File.into());
        }
        channel.output.push(value.len() as u8);
        channel.output.extend(value);
        Ok(())
    }

    pub(super) fn write_record(&mut self, io: &mut Io) -> Step {
        self.spend(RECORD);
        let channel = self.channel()?;
        let record = std::mem::take(&mut channel.output);
        match channel.file.device {
            Device::Printer => devices::print(&record, &mut io.disk),
            Device::Speech => {
                self.speak(&record);
                Ok(())
            }
            _ => channel.file.write(record),
        }
        .map_err(|cause| Operation::Print.failed(cause))
    }

    pub(super) fn begin_reading(&mut self, io: &mut Io) -> Step {
        let file = &self.channel()?.file;
        match file.mode {
            Mode::Output | Mode::Append => Err(Error::File.into()),
            _ if file.device == Device::Printer => {
                Err(Halt::Unsupported("reading from a serial or parallel port".into()))
            }
            _ => self.flush(io),
        }
    }

    /// What is left of the pending record, or else the next one.
    fn unread(&mut self) -> Step<Vec<u8>> {
        if let Some(rest) = self.channel()?.input.take() {
            return Ok(rest);
        }
        self.spend(RECORD);
        self.channel()?.file.read().map_err(|cause| Operation::Input.failed(cause))
    }

    pub(super) fn read_line(&mut self, io: &mut Io) -> Step<Vec<u8>> {
        self.begin_reading(io)?;
        if self.channel()?.file.layout.is_internal { Err(Error::File.into()) } else { self.unread() }
    }

    pub(super) fn read_item(&mut self, kind: Type, io: &mut Io) -> Step {
        let record = self.unread()?;
        let channel = self.channel()?;
        if !channel.file.layout.is_internal {
            let (item, rest) = items::split_first(&record).ok_or(Error::Input)?;
            channel.input = rest.map(<[u8]>::to_vec);
            return self.store_item(item, kind, Error::Input, io);
        }
        let (&length, rest) = record.split_first().unwrap_or((&0, &[]));
        let (value, rest) = rest.split_at_checked(length.into()).ok_or(Error::Input)?;
        channel.input = (!rest.is_empty()).then(|| rest.to_vec());
        if kind == Type::Text {
            return self.give_text(value.to_vec());
        }
        self.numbers.push(Number::from_bytes(value.try_into().map_err(|_| Error::Input)?));
        self.assign(kind, 1)
    }

    pub(super) fn end_input(&mut self, pending: bool) {
        if let Some(channel) = self.channels.get_mut(&self.transfer.file).filter(|_| !pending) {
            channel.input = None;
        }
    }

    /// The program that a name refers to, and the name that it has on the disk. The tape gives its next part.
    pub(super) fn fetch_program(&mut self, name: &[u8], io: &Io) -> Step<(Source, String)> {
        let failed = |cause| Operation::Old.failed(cause);
        let mut device = Device::named(name).map_err(failed)?;
        if device == Device::Tape && !self.tape.is_empty() {
            device = Device::Disk(self.tape.remove(0));
        }
        let contents = device.load(&io.disk).map_err(failed)?.ok_or_else(|| failed(Cause::BadFile))?;
        let source =
            saved::read(&contents).and_then(Result::ok).ok_or_else(|| failed(Cause::BadAttribute))?;
        Ok((source, device.stored_name().unwrap_or_default().to_owned()))
    }

    pub(super) fn load_program(&mut self, name: &[u8], io: &Io) -> Step {
        let (source, name) = self.fetch_program(name, io)?;
        (self.source, self.unit) = (source.into(), Some(name));
        self.handlers.breakpoints.clear();
        Ok(())
    }

    pub(super) fn store_program(name: &[u8], contents: Contents, io: &mut Io) -> Step {
        let stored = Device::named(name).and_then(|device| device.store(contents, &mut io.disk));
        stored.map_err(|cause| Operation::Save.failed(cause))
    }
}
