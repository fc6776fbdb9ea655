//! A whole program as SAVE writes it: seven pointers, then the names, the values and the lines.
//!
//! The pointers are those of page zero, less the first of them (LOMEM), so the file loads anywhere. The first
//! 256 bytes above LOMEM are a buffer and are not saved.

use typein_machine::{Error, Result};

use super::keywords::{Statement, Symbol};
use super::line::{DIRECT, StoredLine};
use super::syntax::{Names, Type};

pub const HEADER_SIZE: u16 = 14;
/// The room between LOMEM and the names.
pub const BUFFER_SIZE: u16 = 256;
/// The bytes that a variable takes in the table of values: its type, its number and six more.
pub const VALUE_SIZE: u16 = 8;

/// The bits of a variable's type.
pub const IS_TEXT: u8 = 0x80;
pub const IS_ARRAY: u8 = 0x40;
pub const IS_LABEL: u8 = IS_TEXT | IS_ARRAY;
pub const IS_DIMENSIONED: u8 = 0x01;

const FORMAT: &str = "Atari BASIC";

/// The direct command that ends the lines of a built program.
pub const RUN_COMMAND: [u8; 6] = {
    let [low, high] = DIRECT.to_le_bytes();
    [low, high, 6, 6, Statement::Run.token(), Symbol::EndOfLine.token()]
};

#[derive(Clone, Debug, Default)]
pub struct Image {
    pub names: Names,
    /// The numbered lines, one after another.
    pub lines: Vec<u8>,
}

impl Image {
    /// Whether `file` starts as a saved program does.
    pub fn is_one(file: &[u8]) -> bool {
        pointers(file)
            .is_some_and(|pointers| pointers[0] == 0 && pointers[1] >= BUFFER_SIZE && are_in_order(pointers))
    }

    /// Reads a saved program. Where its names were wiped to keep it from being listed, new ones are made up.
    pub fn read(file: &[u8]) -> Result<Self> {
        let pointers = pointers(file).ok_or(Error::Cut(FORMAT))?;
        if !are_in_order(pointers) {
            return Err(Error::damaged(FORMAT, "its tables are out of order"));
        }
        let [names, names_end, values, lines, end] =
            tables(pointers).map(|pointer| usize::from(pointer - pointers[1]) + usize::from(HEADER_SIZE));
        let file = file.get(..end).ok_or(Error::Cut(FORMAT))?;
        let mut names = Names::read(&file[names..names_end], &file[values..lines]);
        // Tools that write these files keep the case of names, which the machine's own editor would not.
        names.0.iter_mut().for_each(|name| name.make_ascii_uppercase());
        let types = file[values..lines].iter().step_by(VALUE_SIZE.into());
        if names.0.len() < types.len() || !are_sound(&names) {
            names = Names(types.enumerate().map(|(index, &bits)| made_up_name(index, bits)).collect());
        }
        Ok(Self { names, lines: file[lines..].to_vec() })
    }

    /// The file, or `None` if the program is too big for its pointers.
    pub fn write(&self) -> Option<Vec<u8>> {
        let values =
            self.names.0.iter().enumerate().flat_map(|(index, name)| empty_value(index, name)).collect();
        let parts = [self.names.table(0), vec![0], values, self.lines.clone(), RUN_COMMAND.to_vec()];
        let mut pointers = vec![0, BUFFER_SIZE];
        for part in &parts {
            pointers.push(pointers.last()?.checked_add(part.len().try_into().ok()?)?);
        }
        Some(pointers.into_iter().flat_map(u16::to_le_bytes).chain(parts.concat()).collect())
    }

    pub fn lines(&self) -> impl Iterator<Item = StoredLine<'_>> {
        StoredLine::all(&self.lines).map(|(_, line)| line)
    }
}

/// The entry of the table of values for a new variable.
pub fn empty_value(index: usize, name: &[u8]) -> [u8; VALUE_SIZE as usize] {
    let bits = match Names::kind(name) {
        Type::Number => 0,
        Type::Array => IS_ARRAY,
        Type::Text => IS_TEXT,
        Type::Label => IS_LABEL,
    };
    [bits, index as u8, 0, 0, 0, 0, 0, 0]
}

pub fn pointers(file: &[u8]) -> Option<[u16; 7]> {
    let (words, _) = file.get(..HEADER_SIZE.into())?.as_chunks();
    Some(std::array::from_fn(|index| u16::from_le_bytes(words[index])))
}

/// The pointers that LOAD relies on. That to the running line may be stale.
fn tables([_, names, names_end, values, lines, _, end]: [u16; 7]) -> [u16; 5] {
    [names, names_end, values, lines, end]
}

fn are_in_order(pointers: [u16; 7]) -> bool {
    tables(pointers).is_sorted()
}

fn are_sound(names: &Names) -> bool {
    names.0.iter().enumerate().all(|(index, name)| {
        let stem = &name[..name.len() - usize::from(Names::kind(name) != Type::Number)];
        stem.first().is_some_and(|first| !first.is_ascii_digit())
            && stem.iter().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'))
            && !names.0[..index].contains(name)
    })
}

fn made_up_name(index: usize, bits: u8) -> Vec<u8> {
    let suffix = match bits {
        IS_LABEL.. => "#",
        IS_TEXT.. => "$",
        IS_ARRAY.. => "(",
        _ => "",
    };
    format!("V{index}{suffix}").into_bytes()
}
