//! Files by their numbers, records and their fields, and the disk.

use std::collections::BTreeMap;
use std::ops::Range;

use typein_machine::{Disk, DiskFull, Io};

use super::{Arguments, Interpreter, Step, unsupported};
use crate::basic::code::Operand;
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::value::Value;
use crate::characters;
use crate::os::files::{self, File, Mode};

/// The printer is a file that no program can number.
const PRINTER: u8 = 0;
const PRINTER_NAME: &str = "PRINTER.txt";
const HIGHEST_NUMBER: usize = 15;
const USUAL_RECORD: usize = 128;

impl From<DiskFull> for Error {
    fn from(_: DiskFull) -> Self {
        Self::DISK_FULL
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Console,
    File(u8),
}

#[derive(Clone, Debug, Default)]
pub struct Files {
    /// What each open number stands for.
    targets: BTreeMap<usize, Target>,
    open: BTreeMap<u8, File>,
    fields: Vec<Field>,
}

/// A string variable that shows a part of a file's record.
#[derive(Clone, Debug)]
struct Field {
    file: u8,
    bytes: Range<usize>,
    place: Operand,
    /// An element's offset, which its register holds only until the same FIELD runs again.
    offset: f32,
}

impl Files {
    pub fn target(&self, number: usize) -> Result<Target, Error> {
        self.targets.get(&number).copied().ok_or(Error::BAD_FILE_NUMBER)
    }

    pub fn get(&mut self, number: u8) -> Result<&mut File, Error> {
        self.open.get_mut(&number).ok_or(Error::BAD_FILE_NUMBER)
    }

    fn in_mode(&mut self, number: u8, modes: &[Mode]) -> Result<&mut File, Error> {
        Some(self.get(number)?).filter(|file| modes.contains(&file.mode)).ok_or(Error::BAD_FILE_MODE)
    }

    pub fn reader(&mut self, number: u8) -> Result<&mut File, Error> {
        self.in_mode(number, &[Mode::Input])
    }

    pub fn writer(&mut self, number: u8) -> Result<&mut File, Error> {
        self.in_mode(number, &[Mode::Output, Mode::Append])
    }

    /// The device of this name, if there is one.
    pub fn device(&mut self, name: &[u8], disk: &Disk) -> Option<Target> {
        match &name.trim_ascii().to_ascii_uppercase()[..] {
            b"SCRN:" | b"CONS:" | b"KYBD:" | b"CON" => Some(Target::Console),
            [b'L', b'P', b'T', b'1'..=b'3'] | [b'L', b'P', b'T', b'1'..=b'3', b':'] | b"PRN" => {
                Some(self.printer(disk))
            }
            _ => None,
        }
    }

    pub fn printer(&mut self, disk: &Disk) -> Target {
        if !self.open.contains_key(&PRINTER) {
            let file = File::open(PRINTER_NAME.to_owned(), Mode::Append, 0, disk);
            self.open.extend(file.map(|file| (PRINTER, File { width: Some(80), ..file })));
        }
        Target::File(PRINTER)
    }

    fn close(&mut self, number: usize, disk: &mut Disk) -> Result<(), Error> {
        self.targets.remove(&number);
        self.fields.retain(|field| usize::from(field.file) != number);
        match self.open.remove(&(number as u8)) {
            Some(file) if !is_unused_printer(&file) => Ok(file.store(disk)?),
            _ => Ok(()),
        }
    }

    pub fn close_all(&mut self, disk: &mut Disk) -> Result<(), Error> {
        let outcomes = Vec::from_iter((0..=HIGHEST_NUMBER).map(|number| self.close(number, disk)));
        outcomes.into_iter().collect()
    }

    pub fn forget_fields(&mut self) {
        self.fields.clear();
    }
}

fn is_unused_printer(file: &File) -> bool {
    file.name == PRINTER_NAME && file.bytes.is_empty()
}

impl Interpreter {
    /// Writes the files that are still open.
    pub fn save_files(&self, disk: &mut Disk) {
        for file in self.files.open.values().filter(|file| !is_unused_printer(file)) {
            // The disk's reserve has room for them, and there is no program left to tell.
            _ = if file.mode == Mode::Output {
                disk.write_unclosed(&file.name, &file.bytes)
            } else {
                file.store(disk)
            };
        }
    }

    pub(super) fn select_target(&mut self, number: Option<usize>) -> Step {
        self.format = None;
        self.target = number.map_or(Ok(Target::Console), |number| self.files.target(number))?;
        Ok(())
    }

    pub(super) fn select_printer(&mut self, io: &Io) {
        (self.target, self.format) = (self.files.printer(&io.disk), None);
    }

    pub(super) fn file_command(
        &mut self,
        word: Word,
        operands: &[Operand],
        arguments: &Arguments,
        io: &mut Io,
    ) -> Step {
        match word {
            Word::Open => self.open(arguments, io)?,
            Word::Close | Word::Reset if operands.is_empty() => self.files.close_all(&mut io.disk)?,
            Word::Close => {
                (0..operands.len()).try_for_each(|at| self.files.close(arguments.whole(at), &mut io.disk))?
            }
            Word::Field => self.define_fields(operands, arguments)?,
            _ => {
                let number = arguments.whole(0) as u8;
                let file = self.files.in_mode(number, &[Mode::Random])?;
                if let Some(record) = arguments.get(1).map(|record| record.single().round()) {
                    let record = Some(record)
                        .filter(|it| (1.0..=16_777_215.0).contains(it))
                        .ok_or(Error::BAD_RECORD)?;
                    file.position = (record as usize - 1).saturating_mul(file.record.len());
                }
                if word == Word::Put {
                    file.put().map_err(Error::from)?;
                } else {
                    file.get();
                    self.refresh_fields(number)?;
                }
            }
        }
        Ok(())
    }

    fn open(&mut self, arguments: &Arguments, io: &mut Io) -> Step {
        let (mode, number, name) = if arguments.value(1).is_text() { (1, 2, 0) } else { (0, 1, 2) };
        let (number, name) = (arguments.whole(number), arguments.text(name));
        let mode = match arguments.text(mode).first().map(u8::to_ascii_uppercase) {
            Some(b'I') => Mode::Input,
            Some(b'O') => Mode::Output,
            Some(b'A') => Mode::Append,
            Some(b'R') => Mode::Random,
            _ => return Err(Error::BAD_FILE_MODE.into()),
        };
        if !(1..=HIGHEST_NUMBER).contains(&number) {
            return Err(Error::BAD_FILE_NUMBER.into());
        }
        if self.files.targets.contains_key(&number) {
            return Err(Error::FILE_ALREADY_OPEN.into());
        }
        if let [b'C', b'O', b'M', _, b':', ..] = name.to_ascii_uppercase()[..] {
            return unsupported("a serial port");
        }
        let target = match self.files.device(name, &io.disk) {
            Some(device) => device,
            None => {
                let name = file_name(name, &io.disk)?;
                let clashes =
                    |file: &File| file.name == name && (file.mode, mode) != (Mode::Input, Mode::Input);
                if self.files.open.values().any(clashes) {
                    return Err(Error::FILE_ALREADY_OPEN.into());
                }
                let file = File::open(name, mode, arguments.optional(3).unwrap_or(USUAL_RECORD), &io.disk);
                self.files.open.insert(number as u8, file.ok_or(Error::FILE_NOT_FOUND)?);
                Target::File(number as u8)
            }
        };
        self.files.targets.insert(number, target);
        Ok(())
    }

    fn offset_of(&self, place: Operand) -> f32 {
        if let Operand::Element { offset, .. } = place { self.memory[offset] } else { 0.0 }
    }

    fn shows(&self, field: &Field, place: Operand) -> bool {
        match (field.place, place) {
            (Operand::Element { array: one, .. }, Operand::Element { array: other, .. }) => {
                one == other && field.offset == self.offset_of(place)
            }
            (one, other) => one == other,
        }
    }

    fn define_fields(&mut self, operands: &[Operand], arguments: &Arguments) -> Step {
        let file = arguments.whole(0) as u8;
        let (length, mut end) = (self.files.in_mode(file, &[Mode::Random])?.record.len(), 0);
        for (at, &place) in operands.iter().enumerate().skip(2).step_by(2) {
            let bytes = end..end + arguments.whole(at - 1);
            end = Some(bytes.end).filter(|&end| end <= length).ok_or(Error::FIELD_OVERFLOW)?;
            let field = Field { file, bytes, place, offset: self.offset_of(place) };
            match self.files.fields.iter().position(|field| self.shows(field, place)) {
                Some(index) => self.files.fields[index] = field,
                None => self.files.fields.push(field),
            }
        }
        self.refresh_fields(file)
    }

    fn refresh_fields(&mut self, number: u8) -> Step {
        let record = &self.files.open[&number].record;
        for field in self.files.fields.iter().filter(|field| field.file == number) {
            if let Operand::Element { offset, .. } = field.place {
                self.memory[offset] = field.offset;
            }
            self.memory.store(field.place, record[field.bytes.clone()].into())?;
        }
        Ok(())
    }

    /// Puts a variable's new text in the record, if the variable is a field of one.
    pub(super) fn write_through(&mut self, place: Operand, text: &[u8]) -> Step {
        let field = self
            .files
            .fields
            .iter()
            .find(|field| field.bytes.len() == text.len() && self.shows(field, place));
        let Some(Field { file, bytes, .. }) = field.cloned() else { return Ok(()) };
        self.files.get(file)?.record[bytes].copy_from_slice(text);
        self.refresh_fields(file)
    }

    /// EOF, LOC, LOF, LPOS, and INPUT$ from a file.
    pub(super) fn file_function(&mut self, word: Word, arguments: &Arguments, io: &mut Io) -> Step<Value> {
        let target = match word {
            Word::Lpos => self.files.printer(&io.disk),
            Word::InputText => {
                arguments.optional(1).map_or(Ok(Target::Console), |number| self.files.target(number))?
            }
            _ => self.files.target(arguments.whole(0))?,
        };
        let Target::File(number) = target else {
            return if word == Word::InputText {
                self.collect_keys(arguments.whole(0), io)
            } else {
                Ok(0.into())
            };
        };
        let file = self.files.get(number)?;
        Ok(match (word, file.mode) {
            (Word::Lpos, _) => (file.column + 1).into(),
            (Word::Lof, _) => file.bytes.len().into(),
            (Word::Loc, Mode::Random) => (file.position / file.record.len()).into(),
            (Word::Loc, Mode::Input) => file.position.div_ceil(USUAL_RECORD).max(1).into(),
            (Word::Loc, _) => (file.bytes.len() / USUAL_RECORD).into(),
            (Word::Eof, Mode::Input | Mode::Random) => file.is_at_end().into(),
            (Word::InputText, Mode::Input) => {
                file.read_bytes(arguments.whole(0)).ok_or(Error::INPUT_PAST_END)?.into()
            }
            _ => return Err(Error::BAD_FILE_MODE.into()),
        })
    }

    /// FILES, KILL and NAME.
    pub(super) fn disk_command(&mut self, word: Word, arguments: &Arguments, io: &mut Io) -> Step {
        let pattern = match file_name(arguments.text(0), &io.disk) {
            Err(_) if word == Word::Files => "*.*".to_owned(),
            pattern => pattern?,
        };
        let names = files::matching(&pattern, &io.disk);
        let first = names.first().ok_or(Error::FILE_NOT_FOUND)?;
        if word != Word::Files && self.files.open.values().any(|file| names.contains(&file.name)) {
            return Err(Error::FILE_ALREADY_OPEN.into());
        }
        match word {
            Word::Kill => names.iter().for_each(|name| _ = io.disk.remove(name)),
            Word::Name => {
                let new = file_name(arguments.text(1), &io.disk)?;
                if io.disk.read(&new).is_some() {
                    return Err(Error::FILE_EXISTS.into());
                }
                let bytes = io.disk.read(first).unwrap_or_default().to_vec();
                io.disk.write(&new, &bytes).map_err(Error::from)?;
                io.disk.remove(first);
            }
            _ => {
                self.select_target(None)?;
                for name in &names {
                    self.print_item(&characters::codes(&format!("{name:17} ")).into(), io)?;
                }
                self.new_line(io)?;
            }
        }
        Ok(())
    }
}

pub fn file_name(name: &[u8], disk: &Disk) -> Result<String, Error> {
    files::resolve(name, disk).ok_or(Error::BAD_FILE_NAME)
}
