//! Reading, setting and dimensioning variables.
//!
//! A string's value is a view of memory, and is copied upwards a byte at a time. Programs rely on both: they aim
//! strings at the screen or the chips, and fill one by copying it onto itself.

use super::tables::{self, Variable};
use super::{Interpreter, Text, Value};
use crate::addresses::{RUNSTK, STARP};
use crate::basic::image::{IS_DIMENSIONED, IS_TEXT};
use crate::basic::keywords::Statement;
use crate::basic::op::Place;
use crate::os::error::{Code, Result};
use crate::os::number::SIZE;

/// The most bytes in a string or an array, and the greatest subscript.
const LARGEST: u16 = 32767;

impl Interpreter<'_, '_> {
    pub(super) fn load(&mut self, place: Place) -> Result {
        self.system.spend(self.pace().load);
        let subscripts = self.pop_subscripts(place)?;
        let value = match self.variable(place.variable) {
            Variable::Number(number) => Value::Number(number),
            Variable::Text { address, length, .. } => {
                Value::Text(part(Text { address, length }, subscripts)?)
            }
            array => {
                let address = self.element(array, subscripts)?;
                Value::Number(self.system.number(address))
            }
        };
        self.state.stack.push(value);
        Ok(())
    }

    pub(super) fn store(&mut self, place: Place) -> Result {
        self.system.spend(self.pace().store);
        let value = self.pop()?;
        let (subscripts, entry) = (self.pop_subscripts(place)?, self.entry(place.variable));
        match (self.variable(place.variable), value) {
            (Variable::Number(_), Value::Number(number)) => {
                self.system.set_number(entry.wrapping_add(Variable::VALUE), number);
            }
            (Variable::Text { address, length, capacity }, Value::Text(source)) => {
                let target = part(Text { address, length: capacity }, subscripts)?;
                let end = target.address.wrapping_sub(address) + self.copy(source, target);
                // Only a part with both ends given leaves what lies beyond it.
                let length = if subscripts[1].is_some() { length.max(end) } else { end };
                self.system.set_word(entry.wrapping_add(Variable::LENGTH), length);
            }
            // Turbo-BASIC XL lets GET name a string, which gets nothing.
            (_, Value::Number(_)) if self.is_text(place.variable) && self.language().is_turbo() => {}
            (array, Value::Number(number)) => {
                let address = self.element(array, subscripts)?;
                self.system.set_number(address, number);
            }
            (_, Value::Text(_)) => return Err(Code::DIMENSION),
        }
        Ok(())
    }

    /// Makes room, which only Turbo-BASIC XL clears.
    pub(super) fn dimension(&mut self, place: Place) -> Result {
        self.system.spend(self.pace().statement(Statement::Dim));
        let [first, second] = self.pop_subscripts(place)?.map(Option::unwrap_or_default);
        let (entry, is_text) = (self.entry(place.variable), self.is_text(place.variable));
        let (size, fields) = match self.variable(place.variable) {
            Variable::Undimensioned if is_text => (Some(first), [0, first]),
            Variable::Undimensioned => (
                (first + 1).checked_mul(second + 1).and_then(|count| count.checked_mul(SIZE)),
                [first + 1, second + 1],
            ),
            _ => return Err(Code::DIMENSION),
        };
        let size = size.filter(|size| (1..=LARGEST).contains(size)).ok_or(Code::DIMENSION)?;
        let (clears, memory) = (self.language().is_turbo(), self.system.memory());
        let address = memory.word(RUNSTK);
        tables::resize(memory, RUNSTK, address, 0, size)?;
        if clears {
            memory.fill(address, size, 0);
        }
        memory.set(entry, memory[entry] | IS_DIMENSIONED);
        let words = [address.wrapping_sub(memory.word(STARP)), fields[0], fields[1]];
        memory.set_all(entry.wrapping_add(Variable::VALUE), words.into_iter().flat_map(u16::to_le_bytes));
        Ok(())
    }

    /// Zeroes the numbers, and undoes every DIM.
    pub(super) fn clear_variables(&mut self) {
        for index in tables::variables(self.system.memory()) {
            let entry = self.entry(index);
            self.system.set(entry, self.system.byte(entry) & !IS_DIMENSIONED);
            self.system.memory().fill(entry.wrapping_add(Variable::VALUE), SIZE, 0);
        }
        self.set_top(RUNSTK, self.system.word(STARP));
    }

    pub(super) fn is_text(&self, variable: u8) -> bool {
        self.system.byte(self.entry(variable)) & IS_TEXT != 0
    }

    pub(super) fn entry(&self, variable: u8) -> u16 {
        Variable::entry(&self.system.bus.hardware.memory, variable)
    }

    fn variable(&self, variable: u8) -> Variable {
        Variable::read(&self.system.bus.hardware.memory, variable)
    }

    fn pop_subscripts(&mut self, place: Place) -> Result<[Option<u16>; 2]> {
        let mut subscripts = [None; 2];
        for subscript in subscripts[..place.subscripts.into()].iter_mut().rev() {
            self.system.spend(self.pace().subscript);
            *subscript = Some(self.pop_up_to(LARGEST, Code::BAD_VALUE)?);
        }
        Ok(subscripts)
    }

    fn element(&mut self, array: Variable, subscripts: [Option<u16>; 2]) -> Result<u16> {
        self.system.spend(self.pace().element);
        match (array, subscripts.map(Option::unwrap_or_default)) {
            (Variable::Array { address, rows, columns }, [row, column]) if row < rows && column < columns => {
                Ok(address.wrapping_add(row.wrapping_mul(columns).wrapping_add(column).wrapping_mul(SIZE)))
            }
            _ => Err(Code::DIMENSION),
        }
    }

    /// Copies as much as fits, and says how much that was.
    fn copy(&mut self, source: Text, target: Text) -> u16 {
        let length = source.length.min(target.length);
        self.copy_bytes(source.address, target.address, 0..length);
        length
    }

    /// MOVE, or -MOVE.
    pub(super) fn move_block(&mut self, is_backwards: bool) -> Result {
        let (length, to, from) = (self.pop_word()?, self.pop_word()?, self.pop_word()?);
        match is_backwards {
            true => self.copy_bytes(from, to, (0..length).rev()),
            false => self.copy_bytes(from, to, 0..length),
        }
        Ok(())
    }

    fn copy_bytes(&mut self, from: u16, to: u16, offsets: impl ExactSizeIterator<Item = u16>) {
        self.system.spend(self.pace().copy * offsets.len() as u32);
        for offset in offsets {
            let byte = self.system.bus.load(from.wrapping_add(offset));
            self.system.bus.store(to.wrapping_add(offset), byte);
        }
    }
}

/// The characters from one position to another, counting from 1.
fn part(whole: Text, subscripts: [Option<u16>; 2]) -> Result<Text> {
    let [Some(first), last] = subscripts else { return Ok(whole) };
    let last = last.unwrap_or(whole.length);
    if first == 0 || first > last || last > whole.length {
        return Err(Code::STRING_LENGTH);
    }
    Ok(Text { address: whole.address.wrapping_add(first - 1), length: last - first + 1 })
}
