//! The stack machine's loop.

use typein_machine::{Io, Ticks};

use super::code::{Step, is_in_program};
use super::{Task, Vm};
use crate::basic::cost;
use crate::basic::error::{Error, Result};
use crate::basic::float::Float;
use crate::basic::host::Host;
use crate::basic::op::{Op, Type};
use crate::memory::SystemRam;

/// The bytes of the processor's stack that are kept free for interrupts and the interpreter's own calls.
pub(super) const STACK_RESERVE: u8 = 68;

impl<H: Host> Vm<H> {
    /// Takes one step that meets the machine, or as many others as can begin within `room` cycles.
    #[inline(always)]
    pub fn interpret(&mut self, room: Ticks, io: &mut Io) {
        if self.needs_revalidation {
            return self.revalidate();
        }
        let frame = &self.frame;
        let result = if !frame.output.is_empty() {
            self.print_next(io)
        } else if !matches!(frame.task, Task::Run) {
            self.work(io)
        } else {
            let step = self.code.steps[frame.next];
            match step.op {
                Op::Statement { .. } if *self.host.checks_statement() => {
                    self.begin_checked_statement(step, io)
                }
                Op::Goto(line) => self.link(line),
                Op::Call(_) | Op::Act(_) => {
                    self.frame.next += 1;
                    *self.host.owed() += Ticks::from(step.cost);
                    match step.op {
                        Op::Call(function) => self.call_function(function),
                        Op::Act(action) => self.act(action, io),
                        _ => Ok(()),
                    }
                }
                _ => {
                    let steps = std::mem::take(&mut self.code.steps);
                    let result = self.run_steps(&steps, room);
                    self.code.steps = steps;
                    result
                }
            }
        };
        if let Err(error) = result {
            self.raise(error, io);
        }
    }

    /// Runs the operations that need nothing but memory.
    #[inline(never)]
    fn run_steps(&mut self, steps: &[Step], room: Ticks) -> Result<()> {
        let mut next = self.frame.next;
        while *self.host.owed() < room {
            let mut step = &steps[next];
            next += 1;
            // The commonest operation is spared the jump through the table.
            if let Op::Statement { at, line, stack } = step.op
                && !*self.host.checks_statement()
            {
                self.begin_statement(at, line, stack)?;
                self.charge(step.cost);
                if *self.host.owed() >= room {
                    break;
                }
                (step, next) = (&steps[next], next + 1);
            }
            match step.op {
                Op::Statement { .. } | Op::Goto(_) | Op::Call(_) | Op::Act(_) => {
                    next -= 1;
                    break;
                }
                Op::Continue { at } => next = self.jump_target(at),
                Op::Unless { at, skipped } => {
                    if self.pop().is_zero() {
                        self.charge(cost::SKIP * u32::from(skipped));
                        next = self.jump_target(at);
                    }
                }
                Op::Gosub { at } => self.push_subroutine(at)?,
                Op::Return => {
                    let at = self.pop_subroutine()?;
                    next = self.jump_target(at);
                }
                Op::For { variable, at } => self.push_loop(variable, at)?,
                Op::Next(variable) => {
                    if let Some(at) = self.step_loop(variable)? {
                        next = self.jump_target(at);
                    }
                }
                Op::On => self.selector = self.pop().to_byte()?,
                Op::Case(length) => {
                    self.selector = self.selector.wrapping_sub(1);
                    // A syntax error in the list ends the steps early.
                    if self.selector != 0 && !steps[next..].iter().take(length.into()).any(is_failure) {
                        next += usize::from(length);
                    }
                }

                Op::Number(number) => self.push(number),
                Op::Real(variable) => {
                    let value = self.find(variable).map_or(Float::ZERO, |address| self.real(address));
                    self.push(value);
                }
                Op::Integer(variable) => {
                    let value = self.find(variable).map_or(Float::ZERO, |address| self.integer(address));
                    self.push(value);
                }
                Op::Element(array, rank) => {
                    let address = self.element(array, rank)?;
                    match array.of() {
                        Type::Real => self.push(self.real(address)),
                        Type::Integer => self.push(self.integer(address)),
                        Type::Text => self.addresses.push(address),
                    }
                }
                Op::Target(variable) => {
                    let address = self.find_or_create(variable)?;
                    self.addresses.push(address);
                }
                Op::TargetElement(array, rank) => {
                    let address = self.element(array, rank)?;
                    self.addresses.push(address);
                }
                Op::StoreReal => {
                    let (number, address) = (self.pop().rounded()?, self.addresses.pop());
                    self.set_real(address, number);
                }
                Op::StoreInteger => {
                    let (number, address) = (self.pop().rounded()?.to_integer()?, self.addresses.pop());
                    self.set_bytes(address, number.to_be_bytes());
                }
                Op::Add => self.binary(Float::plus, cost::add)?,
                Op::Subtract => self.binary(Float::minus, cost::add)?,
                Op::Multiply => self.binary(Float::times, |_, right| cost::multiply(right))?,
                Op::Divide => {
                    self.binary(Float::over, |_, _| 0)?;
                    *self.host.owed() += Ticks::from(cost::divide(*self.numbers.last()));
                }
                Op::Power => self.binary(Float::power, cost::power)?,
                Op::And => self.bitwise(|left, right| left & right)?,
                Op::Or => self.bitwise(|left, right| left | right)?,
                Op::Not => self.unary(|number| Ok(Float::from_integer((!number.to_integer()?).into())))?,
                Op::Negate => self.unary(|number| Ok(number.negated()))?,
                Op::Compare(relation) => {
                    self.binary(
                        |left, right| Ok(truth(relation.holds(right.compare(left).reverse()))),
                        |_, _| 0,
                    )?;
                }
                Op::Function(function) => self.apply(function)?,
                Op::Result => next = self.leave_function()?,

                Op::Literal { at, length } => self.push_literal(at, length)?,
                Op::Text(variable) => {
                    let descriptor = self.find(variable).unwrap_or(super::strings::EMPTY);
                    self.addresses.push(descriptor);
                }
                Op::StoreText => self.store_text()?,
                Op::Join => self.join()?,
                Op::CompareText(relation) => {
                    let order = self.compare_texts();
                    self.push(truth(relation.holds(order)));
                }
                Op::Fail(error) => return Err(error),
            }
            self.charge(step.cost);
        }
        self.frame.next = next;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn begin_statement(&mut self, at: u16, line: Option<u16>, stack: u8) -> Result<()> {
        let (ram, map) = self.host.ram_and_map();
        if let Some(line) = line {
            ram.set_word(map.line, line);
        }
        if is_in_program(at) {
            ram.set_word(map.statement, at);
        }
        self.require_stack(stack)
    }

    #[inline(always)]
    pub(super) fn require_stack(&self, bytes: u8) -> Result<()> {
        if self.cpu().s.saturating_sub(bytes) < STACK_RESERVE { Err(Error::OUT_OF_MEMORY) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn charge(&mut self, cycles: u32) {
        *self.host.owed() += Ticks::from(cycles);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, number: Float) {
        self.numbers.push(number);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Float {
        self.numbers.pop()
    }

    #[inline(always)]
    pub(super) fn unary(&mut self, apply: impl FnOnce(Float) -> Result<Float>) -> Result<()> {
        let number = self.numbers.last();
        *number = apply(*number)?;
        Ok(())
    }

    #[inline(always)]
    fn binary(
        &mut self,
        apply: impl FnOnce(Float, Float) -> Result<Float>,
        cost: impl FnOnce(Float, Float) -> u32,
    ) -> Result<()> {
        let (right, left) = (self.pop(), self.numbers.last().rounded()?);
        *self.numbers.last() = apply(left, right)?;
        self.charge(cost(left, right));
        Ok(())
    }

    #[inline(always)]
    fn bitwise(&mut self, apply: impl FnOnce(i16, i16) -> i16) -> Result<()> {
        let on_integers = |left: Float, right: Float| {
            Ok(Float::from_integer(apply(left.to_integer()?, right.to_integer()?).into()))
        };
        self.binary(on_integers, |left, right| cost::whole(left) + cost::whole(right))
    }
}

fn is_failure(step: &Step) -> bool {
    matches!(step.op, Op::Fail(_))
}

#[inline(always)]
fn truth(holds: bool) -> Float {
    if holds { Float::ONE.negated() } else { Float::ZERO }
}
