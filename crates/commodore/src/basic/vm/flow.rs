//! Jumps, loops, subroutines and defined functions, whose records lie on the processor's stack.
//!
//! | Record | From the top of the stack |
//! | --- | --- |
//! | FOR, 18 bytes | its token, the variable's address, the step and its sign, the limit, the line, the text (high byte first) |
//! | GOSUB, 7 bytes | its token, the line, the text, a return address |

use std::cmp::Ordering;

use super::Vm;
use super::code::{Entry, Step};
use crate::basic::cost;
use crate::basic::error::{Error, Result};
use crate::basic::float::Float;
use crate::basic::host::Host;
use crate::basic::image::HEADER;
use crate::basic::keywords::token;
use crate::basic::op::{Op, Variable};
use crate::basic::parser::statement_length;
use crate::map::STACK;
use crate::memory::SystemRam;

const LOOP_SIZE: u8 = 18;
const SUBROUTINE_SIZE: u8 = 7;
/// What calling a defined function puts on the stack, the parameter's own value first.
const CALL_SIZE: u8 = 17;

// The offsets in a loop's record.
const VARIABLE: u16 = 1;
const STEP: u16 = 3;
const SIGN: u16 = 8;
const LIMIT: u16 = 9;
const LINE: u16 = 14;
const TEXT: u16 = 16;
// And in a subroutine's.
const CALLER_LINE: u16 = 1;
const CALLER_TEXT: u16 = 3;
const RETURN_ADDRESS: u16 = 5;

/// A loop or subroutine that is open, for showing.
pub enum Record {
    Loop { variable: Variable, limit: Float, step: Float, line: u16 },
    Subroutine { line: u16 },
}

/// The address of the record that lies above a stack pointer.
fn above(pointer: u8) -> u16 {
    STACK + 1 + u16::from(pointer)
}

impl<H: Host> Vm<H> {
    /// The first line with this number or a higher one, or else the end of the program, and how many came before.
    pub(super) fn find_line(&self, number: u16, mut at: u16) -> (u16, bool, u32) {
        // The links of a damaged program may run in a circle.
        for passed in 0..u32::from(u16::MAX) / 5 {
            let [low, high, number_low, number_high] = self.bytes(at);
            let own = u16::from_le_bytes([number_low, number_high]);
            if high == 0 || own >= number {
                return (at, high != 0 && own == number, passed);
            }
            at = u16::from_le_bytes([low, high]);
        }
        (at, false, 0)
    }

    /// The zero before a line, and the cycles that finding it takes. A jump far enough ahead searches from here.
    pub(super) fn destination(&mut self, number: u16) -> Result<(u16, u32)> {
        let (start, current) = (self.word(self.map().text_start), self.word(self.map().line));
        let (at, is_found, passed) = self.find_line(number, start);
        let saved = if number >> 8 > current >> 8 { self.find_line(current + 1, start).2 } else { 0 };
        self.watch(start, at.saturating_add(HEADER as u16));
        let cycles = passed.saturating_sub(saved) * cost::LINE_SEARCH;
        if is_found { Ok((at.wrapping_sub(1), cycles)) } else { Err(Error::UNDEFINED_STATEMENT) }
    }

    /// Turns the next step, a `Goto`, into a jump to an address.
    pub(super) fn link(&mut self, number: u16) -> Result<()> {
        let (at, cycles) = self.destination(number)?;
        let step = &mut self.code.steps[self.frame.next];
        *step = Step { op: Op::Continue { at }, cost: step.cost + cycles };
        Ok(())
    }

    /// Makes room for a record, and gives its address.
    #[inline]
    fn push_record(&mut self, size: u8) -> Result<u16> {
        self.require_stack(size)?;
        self.cpu_mut().s -= size;
        Ok(above(self.cpu().s))
    }

    #[inline]
    pub(super) fn push_subroutine(&mut self, at: u16) -> Result<()> {
        let record = self.push_record(SUBROUTINE_SIZE)?;
        let (ram, map) = self.host.ram_and_map();
        ram[record] = token::GOSUB;
        ram.set_word(record + CALLER_LINE, ram.word(map.line));
        ram.set_word(record + CALLER_TEXT, at);
        ram.set_word(record + RETURN_ADDRESS, self.rom.statement_return());
        Ok(())
    }

    /// Closes any loops that the subroutine left open, and gives the end of the statement that called it.
    #[inline]
    pub(super) fn pop_subroutine(&mut self) -> Result<u16> {
        let (mut pointer, (ram, map)) = (self.cpu().s, self.host.ram_and_map());
        while ram[above(pointer)] == token::FOR {
            pointer = pointer.checked_add(LOOP_SIZE).ok_or(Error::RETURN_WITHOUT_GOSUB)?;
        }
        let record = above(pointer);
        if ram[record] != token::GOSUB {
            return Err(Error::RETURN_WITHOUT_GOSUB);
        }
        ram.set_word(map.line, ram.word(record + CALLER_LINE));
        let at = ram.word(record + CALLER_TEXT);
        let length = statement_length(ram.from(at));
        self.cpu_mut().s = pointer.wrapping_add(SUBROUTINE_SIZE);
        self.charge(length as u32 * cost::SKIP);
        Ok(at.wrapping_add(length as u16))
    }

    /// The stack pointer at which a loop's record is on top. The search stops at a subroutine.
    #[inline(always)]
    fn find_loop(&self, variable: Option<u16>) -> Option<u8> {
        let (ram, mut pointer) = (self.ram(), self.cpu().s);
        while ram[above(pointer)] == token::FOR {
            if variable.is_none_or(|address| address == ram.word(above(pointer) + VARIABLE)) {
                return Some(pointer);
            }
            pointer = pointer.checked_add(LOOP_SIZE)?;
        }
        None
    }

    /// A loop on the same variable is closed first, with those inside it.
    pub(super) fn push_loop(&mut self, variable: Variable, at: u16) -> Result<()> {
        let (step, limit) = (self.pop().rounded()?, self.pop().rounded()?);
        let address = self.find_or_create(variable)?;
        if let Some(pointer) = self.find_loop(Some(address)) {
            self.cpu_mut().s = pointer.wrapping_add(LOOP_SIZE);
        }
        let record = self.push_record(LOOP_SIZE)?;
        let (ram, map) = self.host.ram_and_map();
        ram[record] = token::FOR;
        ram.set_word(record + VARIABLE, address);
        ram.set_bytes(record + STEP, step.to_bytes());
        ram[record + SIGN] = step.sign() as u8;
        ram.set_bytes(record + LIMIT, limit.to_bytes());
        ram.set_word(record + LINE, ram.word(map.line));
        ram.set_bytes(record + TEXT, at.to_be_bytes());
        Ok(())
    }

    /// NEXT. Gives where the loop starts, unless it is over.
    #[inline(always)]
    pub(super) fn step_loop(&mut self, variable: Option<Variable>) -> Result<Option<u16>> {
        let named = match variable {
            Some(variable) => {
                self.charge(cost::NAMED_NEXT);
                Some(self.find_or_create(variable)?)
            }
            None => None,
        };
        self.cpu_mut().s = self.find_loop(named).ok_or(Error::NEXT_WITHOUT_FOR)?;
        let record = above(self.cpu().s);
        let address = self.word(record + VARIABLE);
        let (old, step, limit) =
            (self.packed(address), self.packed(record + STEP), self.packed(record + LIMIT));
        let order = match old.count_up(step, limit) {
            Some((value, order)) => {
                self.charge(cost::align(old.exponent() - step.exponent()));
                self.set_packed(address, value);
                order
            }
            None => self.step_variable(address, record)?,
        };
        if order as u8 == self.byte(record + SIGN) {
            self.cpu_mut().s = self.cpu().s.wrapping_add(LOOP_SIZE);
            return Ok(None);
        }
        let (ram, map) = self.host.ram_and_map();
        ram.set_word(map.line, ram.word(record + LINE));
        Ok(Some(u16::from_be_bytes(ram.bytes(record + TEXT))))
    }

    /// Adds a loop's step to its variable, and compares that with the limit.
    #[inline(never)]
    fn step_variable(&mut self, address: u16, record: u16) -> Result<Ordering> {
        let (old, step) = (self.real(address), self.real(record + STEP));
        let value = old.plus(step)?.rounded()?;
        self.charge(cost::add(old, step));
        self.set_real(address, value);
        Ok(value.compare(self.real(record + LIMIT)))
    }

    /// A function's value in the table is the address of its formula and that of its parameter.
    pub(super) fn define(&mut self, function: Variable, parameter: Variable, at: u16) -> Result<()> {
        let (address, parameter) = (self.find_or_create(function)?, self.find_or_create(parameter)?);
        let ram = self.host.ram_mut();
        ram.set_word(address, at);
        ram.set_word(address.wrapping_add(2), parameter);
        Ok(())
    }

    pub(super) fn call_function(&mut self, function: Variable) -> Result<()> {
        let address = self
            .find(function)
            .filter(|&address| self.word(address) != 0)
            .ok_or(Error::UNDEFINED_FUNCTION)?;
        let (formula, parameter) = (self.word(address), self.word(address.wrapping_add(2)));
        let (record, argument) = (self.push_record(CALL_SIZE)?, self.pop().rounded()?);
        let ram = self.host.ram_mut();
        ram.set_bytes(record, ram.bytes::<5>(parameter));
        ram.set_bytes(parameter, argument.to_bytes());
        self.calls.push((self.frame.next, parameter));
        self.enter(Entry::Definition, formula);
        Ok(())
    }

    pub(super) fn leave_function(&mut self) -> Result<usize> {
        let (next, parameter) = self.calls.pop().ok_or(Error::SYNTAX)?;
        self.set_bytes(parameter, self.bytes::<5>(above(self.cpu().s)));
        self.cpu_mut().s = self.cpu().s.wrapping_add(CALL_SIZE);
        Ok(next)
    }

    /// The records from the stack pointer that BASIC last had, innermost first.
    pub fn records(&self, mut pointer: u8) -> Vec<Record> {
        let next = || {
            let record = above(pointer);
            let (size, found) = match self.byte(record) {
                token::FOR => {
                    let name = self.bytes(self.word(record + VARIABLE).wrapping_sub(2));
                    let (limit, step) = (self.real(record + LIMIT), self.real(record + STEP));
                    (
                        LOOP_SIZE,
                        Record::Loop {
                            variable: Variable::stored(name),
                            limit,
                            step,
                            line: self.word(record + LINE),
                        },
                    )
                }
                token::GOSUB => {
                    (SUBROUTINE_SIZE, Record::Subroutine { line: self.word(record + CALLER_LINE) })
                }
                _ => return None,
            };
            pointer = pointer.checked_add(size)?;
            Some(found)
        };
        std::iter::from_fn(next).collect()
    }
}
