//! How Commodore files are named in the host's folder. Users keep these files, so this must not change.
//!
//! A file is `NAME.prg`, `NAME.seq`, `NAME.usr` or `NAME.rel`, and holds just what the real file holds. A
//! relative file starts with one byte for the length of its records. In the name, the PETSCII codes from 32 to
//! 93 stand as they are, except `%`, and any other is `%` and two hex digits. Small letters are read as capitals.

use std::fmt::Write;

use typein_machine::Disk;

pub const LONGEST_NAME: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileType {
    Sequential = 1,
    Program,
    User,
    Relative,
}

impl FileType {
    /// In the order of their numbers in a directory, from 1.
    pub const ALL: [Self; 4] = [Self::Sequential, Self::Program, Self::User, Self::Relative];

    pub fn extension(self) -> &'static str {
        ["seq", "prg", "usr", "rel"][self as usize - 1]
    }

    /// The letter that asks for it in OPEN.
    pub fn of_letter(letter: u8) -> Option<Self> {
        b"SPUL".iter().position(|&other| other == letter).map(|index| Self::ALL[index])
    }
}

#[derive(Clone, Debug)]
pub struct File<'a> {
    /// Its name on the host's disk.
    pub key: &'a str,
    pub name: Vec<u8>,
    pub of: FileType,
    pub bytes: &'a [u8],
}

impl<'a> File<'a> {
    pub fn new(key: &'a str, bytes: &'a [u8]) -> Option<Self> {
        let (stem, extension) = key.rsplit_once('.')?;
        let of = FileType::ALL.into_iter().find(|of| of.extension().eq_ignore_ascii_case(extension))?;
        Some(Self { key, name: name(stem), of, bytes })
    }

    /// `?` stands for any character and `*` for the rest of the name.
    pub fn matches(&self, pattern: &[u8]) -> bool {
        let fixed = pattern.split(|&byte| byte == b'*').next().unwrap_or_default();
        let is_long_enough =
            self.name.len() == fixed.len() || fixed.len() < pattern.len() && self.name.len() > fixed.len();
        is_long_enough && fixed.iter().zip(&self.name).all(|(wanted, byte)| wanted == byte || *wanted == b'?')
    }
}

/// The folder's Commodore files.
pub fn files(disk: &Disk) -> Vec<File<'_>> {
    disk.files().filter_map(|(key, bytes)| File::new(key, bytes)).collect()
}

/// Whether a name only rules a line across a directory.
pub fn is_rule(name: &[u8]) -> bool {
    name.len() > 2 && !name.iter().any(u8::is_ascii_alphanumeric)
}

pub fn key(name: &[u8], of: FileType) -> String {
    format!("{}.{}", spell(name), of.extension())
}

pub fn spell(name: &[u8]) -> String {
    name.iter().fold(String::new(), |mut text, &code| {
        match code {
            b' '..=b']' if code != b'%' => text.push(code.into()),
            _ => _ = write!(text, "%{code:02X}"),
        }
        text
    })
}

/// The name that a spelling stands for.
pub fn name(spelling: &str) -> Vec<u8> {
    let mut rest = spelling;
    let codes = std::iter::from_fn(|| {
        let escaped = rest.strip_prefix('%').and_then(|hex| u8::from_str_radix(hex.get(..2)?, 16).ok());
        let character = rest.chars().next()?;
        rest = &rest[if escaped.is_some() { 3 } else { character.len_utf8() }..];
        Some(escaped.or(crate::petscii::from_sign(character.to_ascii_uppercase())).unwrap_or(b'-'))
    });
    codes.take(LONGEST_NAME).collect()
}
