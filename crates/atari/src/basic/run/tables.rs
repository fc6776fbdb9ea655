//! BASIC's memory: a row of tables from LOMEM up, each starting where a pointer in page zero says.
//!
//! | From | |
//! | --- | --- |
//! | LOMEM | a buffer of 256 bytes |
//! | VNTP | the names of the variables, and at VNTD a zero |
//! | VVTP | eight bytes for each [variable](Variable) |
//! | STMTAB | the lines, and last the direct command |
//! | STARP | strings and arrays, in the order of their DIMs |
//! | RUNSTK | a [record](Record) for each open GOSUB and FOR, up to BASTOP |
//!
//! There are no gaps. When a table grows, everything above it moves.

use crate::addresses::*;
use crate::basic::image::{IS_ARRAY, IS_DIMENSIONED, IS_TEXT, VALUE_SIZE};
use crate::basic::keywords::VARIABLE;
use crate::basic::line::StoredLine;
use crate::basic::syntax::Names;
use crate::chips::Memory;
use crate::os::error::{Code, Result};
use crate::os::number::Number;

/// The bytes from one pointer's address up to another's.
pub fn between(memory: &Memory, first: u16, end: u16) -> &[u8] {
    memory.slice(memory.word(first), memory.word(end).saturating_sub(memory.word(first)))
}

/// One name for each variable, even where a program has damaged the table.
pub fn names(memory: &Memory) -> Names {
    let mut names = Names::from_table(between(memory, VNTP, VNTD));
    names.0.resize(variable_count(memory).into(), Vec::new());
    names
}

pub fn variable_count(memory: &Memory) -> u8 {
    (between(memory, VVTP, STMTAB).len() / usize::from(VALUE_SIZE)).min(Names::MOST) as u8
}

/// The numbered lines with their addresses.
pub fn lines(memory: &Memory) -> impl Iterator<Item = (u16, StoredLine<'_>)> {
    let start = memory.word(STMTAB);
    StoredLine::all(memory.tail(start)).map(move |(offset, line)| (start + offset as u16, line))
}

/// The address of the first line that is not below `number`, and how many lines come before it.
pub fn find_line(memory: &Memory, number: u16) -> (u16, u32) {
    let earlier = lines(memory).take_while(|(_, line)| line.number() < number);
    earlier.fold((memory.word(STMTAB), 0), |(_, count), (at, line)| {
        (at.wrapping_add(line.bytes().len() as u16), count + 1)
    })
}

/// Makes the `old` bytes at `address` into `new` bytes, by moving what lies above. `first` is the lowest of the
/// pointers that move too. Room that is left over is cleared.
pub fn resize(memory: &mut Memory, first: u16, address: u16, old: u16, new: u16) -> Result {
    let top = memory.word(BASTOP);
    let new_top = top.checked_add(new).and_then(|top| top.checked_sub(old)).ok_or(Code::NO_MEMORY)?;
    if new > old && new_top > memory.word(MEMTOP) {
        return Err(Code::NO_MEMORY);
    }
    let (from, to) = (address.wrapping_add(old), address.wrapping_add(new));
    let moved = top.saturating_sub(from);
    memory.copy(from, to, moved);
    if new > old {
        memory.fill(from, moved.min(new - old), 0)
    } else {
        memory.fill(new_top, old - new, 0)
    }
    for pointer in (first..=BASTOP).step_by(2) {
        memory.set_word(pointer, memory.word(pointer).wrapping_add(new).wrapping_sub(old));
    }
    memory.set_word(APPMHI, new_top);
    Ok(())
}

/// Puts `bytes` in the place of the `old` bytes at `address`.
pub fn splice(memory: &mut Memory, first: u16, address: u16, old: u16, bytes: &[u8]) -> Result {
    resize(memory, first, address, old, bytes.len() as u16)?;
    memory.set_all(address, bytes.iter().copied());
    Ok(())
}

/// An entry of the table of values.
#[derive(Clone, Copy, Debug)]
pub enum Variable {
    Number(Number),
    Array {
        address: u16,
        rows: u16,
        columns: u16,
    },
    Text {
        address: u16,
        length: u16,
        capacity: u16,
    },
    /// An array or string that has had no DIM.
    Undimensioned,
}

/// The type of a string whose entry holds an address, in place of an offset from STARP.
const IS_ABSOLUTE: u8 = 0x02;

impl Variable {
    /// The offsets of an entry's fields.
    pub const VALUE: u16 = 2;
    pub const LENGTH: u16 = 4;

    pub fn entry(memory: &Memory, index: u8) -> u16 {
        memory.word(VVTP).wrapping_add(u16::from(index) * VALUE_SIZE)
    }

    pub fn read(memory: &Memory, index: u8) -> Self {
        let [kind, _, value @ ..] = memory.array::<8>(Self::entry(memory, index));
        let [offset, first, second] = [0, 2, 4].map(|at| u16::from_le_bytes([value[at], value[at + 1]]));
        let address = if kind & IS_ABSOLUTE != 0 { offset } else { memory.word(STARP).wrapping_add(offset) };
        match kind {
            ..IS_ARRAY => Self::Number(Number::from_bytes(value)),
            _ if kind & IS_DIMENSIONED == 0 => Self::Undimensioned,
            IS_TEXT.. => Self::Text { address, length: first, capacity: second },
            _ => Self::Array { address, rows: first, columns: second },
        }
    }
}

/// An open GOSUB or FOR. It names its line by number, so it survives changes to the program.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub line: u16,
    /// Where the statement starts in its line.
    pub offset: u8,
    pub counting: Option<Loop>,
}

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub variable: u8,
    pub limit: Number,
    pub step: Number,
}

impl Record {
    pub fn bytes(self) -> Vec<u8> {
        let (numbers, token) = match self.counting {
            Some(Loop { variable, limit, step }) => {
                ([limit.to_bytes(), step.to_bytes()].concat(), VARIABLE | variable)
            }
            None => (Vec::new(), 0),
        };
        [&numbers[..], &[token], &self.line.to_le_bytes(), &[self.offset]].concat()
    }

    pub fn size(self) -> u16 {
        if self.counting.is_some() { 16 } else { 4 }
    }

    /// The records, the innermost first, each with its address.
    pub fn all(memory: &Memory) -> impl Iterator<Item = (u16, Self)> {
        let below = move |end: u16| {
            let [token, low, high, offset] = memory.array(end.checked_sub(4)?);
            let number = |depth: u16| Number::from_bytes(memory.array(end.wrapping_sub(depth)));
            let counting = (token != 0).then(|| Loop {
                variable: token & !VARIABLE,
                limit: number(16),
                step: number(10),
            });
            let record = Self { line: u16::from_le_bytes([low, high]), offset, counting };
            Some((end.checked_sub(record.size()).filter(|&start| start >= memory.word(RUNSTK))?, record))
        };
        std::iter::successors(below(memory.word(BASTOP)), move |&(start, _)| below(start))
    }
}
