//! BASIC's memory: a row of tables from LOMEM up, each starting where a pointer in page zero says.
//!
//! | From | |
//! | --- | --- |
//! | LOMEM | a buffer of 256 bytes |
//! | VNTP | the names of the variables, and at VNTD a zero |
//! | VVTP | eight bytes for each [variable](Variable) |
//! | STMTAB | the lines, and last the direct command |
//! | STARP | strings and arrays, in the order of their DIMs |
//! | RUNSTK | a [record](Record) for each open call and loop, up to BASTOP |
//!
//! There are no gaps. When a table grows, everything above it moves.

use crate::addresses::*;
use crate::basic::image::{IS_ARRAY, IS_DIMENSIONED, IS_LABEL, IS_TEXT, VALUE_SIZE};
use crate::basic::keywords::{Statement, VARIABLE};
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
    let mut names = Names::read(between(memory, VNTP, VNTD), between(memory, VVTP, STMTAB));
    names.0.resize(variables(memory).count(), Vec::new());
    names
}

/// The number of each variable.
pub fn variables(memory: &Memory) -> impl Iterator<Item = u8> + use<> {
    (0..=u8::MAX).take(between(memory, VVTP, STMTAB).len() / usize::from(VALUE_SIZE))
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
    /// The name of a procedure or a label.
    Label,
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
            IS_LABEL.. => Self::Label,
            _ if kind & IS_DIMENSIONED == 0 => Self::Undimensioned,
            IS_TEXT.. => Self::Text { address, length: first, capacity: second },
            _ => Self::Array { address, rows: first, columns: second },
        }
    }
}

/// An open call or loop. It names its line by number, so it survives changes to the program.
///
/// It ends in four bytes: a tag, the line and the offset. The tag is 0 for GOSUB, the variable's token for FOR, and
/// otherwise the statement's token. FOR has its limit and step before those, and then its variable if no one token
/// names that.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// GOSUB, FOR, EXEC, REPEAT, WHILE or DO.
    pub kind: Statement,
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

impl Loop {
    pub fn is_over(self, counter: Number) -> bool {
        if self.step.is_negative() { counter < self.limit } else { counter > self.limit }
    }
}

impl Record {
    pub fn is_call(self) -> bool {
        matches!(self.kind, Statement::Gosub | Statement::Exec)
    }

    pub fn bytes(self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.size().into());
        bytes.extend(
            self.counting
                .iter()
                .flat_map(|counting| [counting.limit, counting.step])
                .flat_map(Number::to_bytes),
        );
        match (self.kind, self.counting) {
            (Statement::Gosub, _) => bytes.push(0),
            (_, Some(Loop { variable: variable @ ..VARIABLE, .. })) => bytes.push(VARIABLE | variable),
            (kind, counting) => {
                bytes.extend(counting.map(|counting| counting.variable).into_iter().chain([kind.token()]))
            }
        }
        bytes.extend(self.line.to_le_bytes().into_iter().chain([self.offset]));
        bytes
    }

    pub fn size(self) -> u16 {
        self.counting.map_or(4, |counting| 16 + u16::from(counting.variable >= VARIABLE))
    }

    /// The records, the innermost first, each with its address.
    pub fn all(memory: &Memory) -> impl Iterator<Item = (u16, Self)> {
        const FOR: u8 = Statement::For.token();
        let below = move |end: u16| {
            let [later_variable, tag, low, high, offset] = memory.array(end.checked_sub(5)?);
            let number = |depth: u16| Number::from_bytes(memory.array(end.wrapping_sub(depth)));
            let counting =
                |variable, size| Some(Loop { variable, limit: number(size), step: number(size - 6) });
            let (kind, counting) = match tag {
                0 => (Statement::Gosub, None),
                VARIABLE.. => (Statement::For, counting(tag & !VARIABLE, 16)),
                FOR => (Statement::For, counting(later_variable, 17)),
                _ => (Statement::from_token(tag)?, None),
            };
            let record = Self { kind, line: u16::from_le_bytes([low, high]), offset, counting };
            Some((end.checked_sub(record.size()).filter(|&start| start >= memory.word(RUNSTK))?, record))
        };
        std::iter::successors(below(memory.word(BASTOP)), move |&(start, _)| below(start))
    }
}
