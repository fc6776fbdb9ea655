//! A compiled program: its operations, and the tables that the prescan fills.

use std::collections::BTreeMap;

use typein_machine::Ticks;

use super::Basic;
use super::error::Error;
use super::items::Item;
use super::op::{Address, Op, Variable};
use super::symbols::Symbols;

/// The bytes free in a bare console.
const CONSOLE_MEMORY: usize = 14536;
/// What Extended BASIC has for the program and its numbers, and for strings, names and its stack.
const EXPANSION_MEMORY: usize = 24488;
const EXTENDED_STACK: usize = 11840;
pub const NUMBER_SIZE: usize = 8;
const POINTER_SIZE: usize = 2;
const SYMBOL_SIZE: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    /// The ticks that pass after it.
    pub cost: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    pub texts: Vec<Vec<u8>>,
    pub symbols: Symbols,
    /// Where each line starts.
    pub lines: BTreeMap<u16, Address>,
    pub data: Vec<Datum>,
    pub images: BTreeMap<u16, Vec<u8>>,
    pub subprograms: Vec<Sub>,
    /// The bytes that the stored program takes.
    pub size: usize,
    /// How long the prescan takes.
    pub prescan: Ticks,
    /// The error with which the prescan stops, and its line.
    pub refusal: Option<(Error, u16)>,
}

#[derive(Clone, Debug)]
pub struct Datum {
    pub line: u16,
    /// `None` where the statement stops making sense.
    pub item: Option<Item>,
}

/// A subprogram of the program's own.
#[derive(Clone, Debug)]
pub struct Sub {
    pub name: String,
    /// `None` if it is called but never defined.
    pub entry: Option<Address>,
    pub parameters: Vec<Variable>,
}

impl Code {
    pub fn op(&self, address: Address) -> Op {
        self.instructions.get(address as usize).map_or(Op::End, |instruction| instruction.op)
    }

    /// The operations from `address` to the end of its statement.
    pub fn rest_of_statement(&self, address: Address) -> impl Iterator<Item = Op> {
        let ops = self.instructions.iter().skip(address as usize).map(|instruction| instruction.op);
        ops.take_while(|op| !matches!(op, Op::Statement { .. } | Op::Skip(_) | Op::End))
    }

    /// The line that holds `address`, or `None` in a direct statement.
    pub fn line_at(&self, address: Address) -> Option<u16> {
        let line = (0..=address).rev().find_map(|address| match self.op(address) {
            Op::Statement { line, .. } => Some(line),
            _ => None,
        });
        line.filter(|&line| line != 0)
    }

    /// The bytes left for the program and its numbers, and for strings and the stack. `None` if too few.
    /// In TI BASIC these are the same bytes.
    pub fn free(&self, basic: Basic) -> Option<(usize, usize)> {
        let numbers = self.size + self.symbols.number_cells as usize * NUMBER_SIZE;
        let names =
            self.symbols.entries.len() * SYMBOL_SIZE + self.symbols.text_cells as usize * POINTER_SIZE;
        match basic {
            Basic::Console => CONSOLE_MEMORY.checked_sub(numbers + names).map(|free| (free, free)),
            Basic::Extended => EXPANSION_MEMORY.checked_sub(numbers).zip(EXTENDED_STACK.checked_sub(names)),
        }
    }
}
