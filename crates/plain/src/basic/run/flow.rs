//! Loops, subroutines and DEF functions, which share one stack.

use super::{Arguments, Interpreter, Step};
use crate::basic::code::{Address, Code, Loop, Op, Operand, Register};
use crate::basic::error::Error;
use crate::basic::number::LARGEST;
use crate::basic::value::Value;

/// Far more than GW-BASIC's stack holds, for the games that leave their subroutines by GOTO.
const DEEPEST: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub enum Frame {
    Loop {
        variable: Register,
        is_integer: bool,
        last: f32,
        step: f32,
        body: Address,
    },
    /// With the index of the trap, if an event made the call.
    Gosub {
        back: Address,
        trap: Option<u8>,
    },
    Function {
        back: Address,
        result: Operand,
    },
}

impl Interpreter {
    #[inline]
    pub(super) fn push(&mut self, frame: Frame) -> Result<(), Error> {
        if self.frames.len() == DEEPEST {
            return Err(Error::OUT_OF_MEMORY);
        }
        self.frames.push(frame);
        Ok(())
    }

    pub(super) fn address_of(&self, line: u16) -> Result<Address, Error> {
        self.code.lines.get(&line).copied().ok_or(Error::UNDEFINED_LINE)
    }

    /// Where ON goes on: at one of the `count` jumps that follow it, or after them.
    pub(super) fn select(&mut self, choice: u32, count: u32, is_call: bool) -> Result<Address, Error> {
        if !(1..=count).contains(&choice) {
            return Ok(self.next + count);
        }
        if is_call {
            self.push(Frame::Gosub { back: self.next + count, trap: None })?;
        }
        Ok(self.next + choice - 1)
    }

    /// Leaves a subroutine and the loops that are open in it.
    #[inline]
    pub(super) fn pop_subroutine(&mut self) -> Result<Address, Error> {
        let innermost = self.frames.iter().enumerate().rev().find_map(|(depth, frame)| match *frame {
            Frame::Gosub { back, trap } => Some((depth, back, trap)),
            _ => None,
        });
        let (depth, back, trap) = innermost.ok_or(Error::RETURN_WITHOUT_GOSUB)?;
        self.frames.truncate(depth);
        if let Some(trap) = trap {
            self.traps.release(trap);
        }
        Ok(back)
    }

    pub(super) fn return_to(&mut self, line: u16) -> Step {
        self.pop_subroutine()?;
        self.next = self.address_of(line)?;
        Ok(())
    }

    /// The innermost loop of this subroutine that counts in `wanted`, or in anything.
    #[inline]
    fn find_loop(&self, wanted: Option<Register>) -> Option<usize> {
        for (depth, frame) in self.frames.iter().enumerate().rev() {
            match *frame {
                Frame::Loop { variable, .. } if wanted.is_none_or(|wanted| wanted == variable) => {
                    return Some(depth);
                }
                Frame::Loop { .. } => {}
                Frame::Gosub { .. } | Frame::Function { .. } => break,
            }
        }
        None
    }

    pub(super) fn begin_loop(&mut self, looping: &Loop) -> Result<Address, Error> {
        let &Loop { variable, is_integer, .. } = looping;
        let [first, last, step] =
            [looping.first, looping.last, looping.step].map(|register| self.memory[register]);
        self.memory[variable] = first;
        if let Some(depth) = self.find_loop(Some(variable)) {
            self.abandon_loops(depth);
        }
        let is_empty = step != 0.0 && is_past(first, last, step) && !self.code.conventions.is_early;
        let next = if is_empty { looping.next.ok_or(Error::FOR_WITHOUT_NEXT)? } else { self.next };
        self.push(Frame::Loop { variable, is_integer, last, step, body: self.next })?;
        Ok(next)
    }

    /// Drops a loop that was left by a jump, and the loops begun since, but for those that lie around this FOR.
    fn abandon_loops(&mut self, depth: usize) {
        let here = self.next;
        let encloses = |body: Address| {
            let Op::For(index) = self.code.ops[body as usize - 1] else { return false };
            body < here && self.code.loops[index as usize].next >= Some(here)
        };
        self.frames.remove(depth);
        let is_stale = |frame: &mut Frame| !matches!(*frame, Frame::Loop { body, .. } if encloses(body));
        self.frames.extract_if(depth.., is_stale).for_each(drop);
    }

    #[inline(always)]
    pub(super) fn repeat_loop(&mut self, wanted: Option<Register>) -> Result<Address, Error> {
        let depth = self.find_loop(wanted).ok_or(Error::NEXT_WITHOUT_FOR)?;
        let Frame::Loop { variable, is_integer, last, step, body } = self.frames[depth] else {
            return Err(Error::NEXT_WITHOUT_FOR);
        };
        let value = self.memory[variable] + step;
        let is_over = is_past(value, last, step);
        if is_over && (value.abs() > LARGEST || is_integer && !(-32768.0..=32767.0).contains(&value)) {
            return Err(Error::OVERFLOW);
        }
        self.memory[variable] = value;
        self.frames.truncate(depth + usize::from(!is_over));
        Ok(if is_over { self.next } else { body })
    }

    pub(super) fn enter_function(
        &mut self,
        code: &Code,
        function: u32,
        arguments: &Arguments,
        result: Operand,
    ) -> Step {
        let definition = self.definitions[function as usize].ok_or(Error::UNDEFINED_FUNCTION)?;
        let definition = &code.definitions[definition as usize];
        if definition.parameters.len() != arguments.0.len() {
            return Err(Error::SYNTAX.into());
        }
        for (index, &parameter) in definition.parameters.iter().enumerate() {
            self.memory.store(parameter, arguments.value(index).clone())?;
        }
        self.push(Frame::Function { back: self.next, result })?;
        self.next = definition.body;
        Ok(())
    }

    pub(super) fn leave_function(&mut self, value: &Value) -> Step {
        if let Some(Frame::Function { back, result }) = self.frames.pop() {
            self.next = back;
            self.memory.store(result, value.clone())?;
        }
        Ok(())
    }
}

/// With a step of 0, a loop ends when its body has set the variable to the last value.
#[inline(always)]
fn is_past(value: f32, last: f32, step: f32) -> bool {
    if step > 0.0 {
        value > last
    } else if step < 0.0 {
        value < last
    } else {
        value == last
    }
}
