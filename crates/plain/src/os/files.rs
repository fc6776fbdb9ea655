//! Files on the disk: their names, and an open one. They are ordinary files, with CR LF at the end of a line.
//!
//! Reference: Microsoft, *GW-BASIC User's Guide* and *Reference*, on creating and using files.

use typein_machine::{Disk, DiskFull};

use crate::characters;

/// What DOS takes for the end of a text.
pub const END_OF_TEXT: u8 = 26;
/// A file holds as much as a floppy disk.
const LARGEST: usize = 360 << 10;

/// A name as the disk has it: in capitals and without a drive, or as a file is spelled that differs only in case.
pub fn resolve(name: &[u8], disk: &Disk) -> Option<String> {
    let name = if let [_, b':', rest @ ..] = name.trim_ascii() { rest } else { name.trim_ascii() };
    let name: String = name.iter().map(|code| characters::look(code.to_ascii_uppercase())).collect();
    let name = name.trim_end_matches('.');
    let found = disk.files().map(|file| file.0).find(|other| other.eq_ignore_ascii_case(name));
    (1..=Disk::MAX_NAME).contains(&name.len()).then(|| found.unwrap_or(name).to_owned())
}

/// The names that fit a pattern, in which `?` is any character and `*` the rest of a name or an extension.
pub fn matching(pattern: &str, disk: &Disk) -> Vec<String> {
    fn parts(name: &str) -> [&[u8]; 2] {
        <[&str; 2]>::from(name.rsplit_once('.').unwrap_or((name, ""))).map(str::as_bytes)
    }
    fn fits(pattern: &[u8], part: &[u8]) -> bool {
        match (pattern, part) {
            ([b'*', ..], _) | ([], []) => true,
            ([b'?', pattern @ ..], _) => fits(pattern, part.get(1..).unwrap_or_default()),
            ([wanted, pattern @ ..], [found, part @ ..]) => {
                wanted.eq_ignore_ascii_case(found) && fits(pattern, part)
            }
            _ => false,
        }
    }
    let names = disk.files().map(|file| file.0);
    names
        .filter(|name| parts(pattern).iter().zip(parts(name)).all(|(a, b)| fits(a, b)))
        .map(str::to_owned)
        .collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Input,
    Output,
    Append,
    Random,
}

/// An open file, held whole until it is closed.
#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    pub mode: Mode,
    pub bytes: Vec<u8>,
    /// Where reading, or the next record, starts.
    pub position: usize,
    pub column: usize,
    /// The length of a row, if rows are to be broken.
    pub width: Option<usize>,
    /// The record at hand, in a random file.
    pub record: Vec<u8>,
}

impl File {
    /// Gives `None` for a file to read that is not there.
    pub fn open(name: String, mode: Mode, record_length: usize, disk: &Disk) -> Option<Self> {
        let old = disk.read(&name).or((mode != Mode::Input).then_some(&[]))?;
        let bytes = match mode {
            Mode::Output => &[],
            Mode::Append => old.strip_suffix(&[END_OF_TEXT]).unwrap_or(old),
            Mode::Input | Mode::Random => old,
        };
        let record = vec![0; record_length];
        Some(Self { name, mode, bytes: bytes.to_vec(), position: 0, column: 0, width: None, record })
    }

    pub fn store(&self, disk: &mut Disk) -> Result<(), DiskFull> {
        if self.mode == Mode::Input { Ok(()) } else { disk.write(&self.name, &self.bytes) }
    }

    pub fn write(&mut self, text: &[u8]) -> Result<(), DiskFull> {
        for &byte in text {
            if byte >= b' ' && self.width.is_some_and(|width| self.column >= width) {
                self.write(b"\r\n")?;
            }
            if self.bytes.len() >= LARGEST {
                return Err(DiskFull);
            }
            self.bytes.push(byte);
            self.column = if byte == b'\r' { 0 } else { self.column + usize::from(byte >= b' ') };
        }
        Ok(())
    }

    pub fn is_at_end(&self) -> bool {
        if self.mode == Mode::Random { self.position > self.bytes.len() } else { self.peek().is_none() }
    }

    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.position).copied().filter(|&byte| byte != END_OF_TEXT)
    }

    fn eat(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        self.peek().filter(|&byte| wanted(byte)).inspect(|_| self.position += 1)
    }

    /// Up to 255 bytes, as far as one of `ends`.
    fn take_until(&mut self, ends: &[u8]) -> Vec<u8> {
        std::iter::from_fn(|| self.eat(|byte| !ends.contains(&byte))).take(255).collect()
    }

    fn end_line(&mut self) {
        self.eat(|byte| byte == b'\r');
        self.eat(|byte| byte == b'\n');
    }

    pub fn read_line(&mut self) -> Option<Vec<u8>> {
        self.peek()?;
        let line = self.take_until(b"\r\n");
        self.end_line();
        Some(line)
    }

    /// The next item for INPUT#. A blank ends a number, but not a string.
    pub fn read_item(&mut self, is_number: bool) -> Option<Vec<u8>> {
        while self.eat(|byte| byte == b' ' || is_number && b"\r\n".contains(&byte)).is_some() {}
        self.peek()?;
        let item = if !is_number && self.eat(|byte| byte == b'"').is_some() {
            let item = self.take_until(b"\"");
            self.eat(|byte| byte == b'"');
            item
        } else {
            self.take_until(if is_number { b" ,\r\n" } else { b",\r\n" }).trim_ascii_end().to_vec()
        };
        while self.eat(|byte| byte == b' ').is_some() {}
        if self.eat(|byte| byte == b',').is_none() {
            self.end_line();
        }
        Some(item)
    }

    pub fn read_bytes(&mut self, count: usize) -> Option<&[u8]> {
        let bytes = self.bytes.get(self.position..self.position + count)?;
        self.position += count;
        Some(bytes)
    }

    /// Reads the record at `position`. Beyond the end of the file it is all zeros.
    pub fn get(&mut self) {
        let stored = self.bytes.iter().skip(self.position).chain(std::iter::repeat(&0));
        self.record.iter_mut().zip(stored).for_each(|(byte, stored)| *byte = *stored);
        self.position = self.position.saturating_add(self.record.len());
    }

    pub fn put(&mut self) -> Result<(), DiskFull> {
        let end = Some(self.position.saturating_add(self.record.len()))
            .filter(|&end| end <= LARGEST)
            .ok_or(DiskFull)?;
        self.bytes.resize(end.max(self.bytes.len()), 0);
        self.bytes[self.position..end].copy_from_slice(&self.record);
        self.position = end;
        Ok(())
    }
}
