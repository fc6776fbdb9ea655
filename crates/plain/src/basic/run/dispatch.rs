//! The inner loop, and the way from a call to the code that does it.

use std::sync::Arc;

use typein_machine::{Io, Ticks};

use super::{Arguments, Frame, Halt, Interpreter, Step, unsupported};
use crate::basic::code::{Call, Code, Op, Register};
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::number::LARGEST;
use crate::basic::parser::Action;
use crate::basic::value::Value;

impl Interpreter {
    /// Runs statements until `until` or the next poll. `WATCHED` is for the probe and TRON.
    pub(super) fn execute<const WATCHED: bool>(&mut self, until: Ticks, io: &mut Io) -> Step {
        let (code, until) = (Arc::clone(&self.code), until.min(self.next_poll));
        let mut next = self.next;
        loop {
            let address = next;
            next += 1;
            self.next = next;
            match code.ops[address as usize] {
                Op::Statement { line, begins_line, cost } => {
                    if self.time >= until {
                        self.next = address;
                        return Ok(());
                    }
                    self.statement = address;
                    if WATCHED {
                        self.watch(begins_line.then_some(line), io)?;
                    }
                    self.time += Ticks::from(cost);
                }

                Op::Move { to, from } => self.memory[to] = self.memory[from],
                Op::Add { to, left, right } => self.give(to, self.memory[left] + self.memory[right], io)?,
                Op::Subtract { to, left, right } => {
                    self.give(to, self.memory[left] - self.memory[right], io)?
                }
                Op::Multiply { to, left, right } => {
                    self.give(to, self.memory[left] * self.memory[right], io)?
                }
                Op::Divide { to, left, right } => match (self.memory[left], self.memory[right]) {
                    (dividend, 0.0) => {
                        self.memory[to] = self.excess(Error::DIVISION_BY_ZERO, dividend, io)?
                    }
                    (dividend, divisor) => self.give(to, dividend / divisor, io)?,
                },
                Op::And { to, left, right } => self.memory[to] = (self.bits(left) & self.bits(right)) as f32,
                Op::Or { to, left, right } => self.memory[to] = (self.bits(left) | self.bits(right)) as f32,
                Op::Compare { to, left, right, relation } => {
                    self.memory[to] = -i8::from(relation.holds(self.memory[left], self.memory[right])) as f32;
                }
                Op::Floor { to, from } => self.memory[to] = self.memory[from].floor(),
                Op::Whole { to, from, bounds } => {
                    self.memory[to] = bounds.check(self.memory.whole(self.memory[from]))? as f32;
                }

                Op::Index { to, array, subscripts } => {
                    self.memory[to] =
                        self.memory.offset(array, &code.subscripts[subscripts as usize])? as f32;
                }
                Op::Load { to, array, offset } => self.memory[to] = *self.memory.element(array, offset)?,
                Op::Store { from, array, offset } => *self.memory.element(array, offset)? = self.memory[from],

                Op::Jump(target) => next = target,
                Op::JumpUnless { left, right, relation, target } => {
                    if !relation.holds(self.memory[left], self.memory[right]) {
                        next = target;
                    }
                }
                Op::Select { index, count, is_call } => {
                    next = self.select(self.bits(index) as u32, count, is_call)?
                }
                Op::Gosub(target) => {
                    self.push(Frame::Gosub { back: next, trap: None })?;
                    next = target;
                }
                Op::Return => next = self.pop_subroutine()?,
                Op::For(index) => next = self.begin_loop(&code.loops[index as usize])?,
                Op::Next(variable) => next = self.repeat_loop(variable)?,
                Op::Define { function, definition, end } => {
                    self.definitions[function as usize] = Some(definition);
                    next = end;
                }

                Op::Call(index) => {
                    self.call(&code, &code.calls[index as usize], io)?;
                    next = self.next;
                }
                Op::Fail(error) => return Err(error.into()),
                Op::Finish => return Err(self.finish()),
            }
        }
    }

    fn watch(&mut self, line: Option<u16>, io: &mut Io) -> Step {
        if io.probe.is_armed() && io.probe.halts(line.map(u32::from)) {
            return Err(Halt::Probed);
        }
        if let Some(line) = line.filter(|_| self.is_tracing) {
            self.show(format!("[{line}]").as_bytes(), io);
        }
        Ok(())
    }

    #[inline(always)]
    fn bits(&self, register: Register) -> i32 {
        self.memory[register] as i32
    }

    #[inline(always)]
    fn give(&mut self, to: Register, result: f32, io: &mut Io) -> Step {
        self.memory[to] = self.within_range(result, io)?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn within_range(&mut self, result: f32, io: &mut Io) -> Step<f32> {
        if result.abs() <= LARGEST { Ok(result) } else { self.excess(Error::OVERFLOW, result, io) }
    }

    #[inline(never)]
    fn call(&mut self, code: &Code, call: &Call, io: &mut Io) -> Step {
        let mut arguments = std::mem::take(&mut self.arguments);
        arguments.0.clear();
        arguments.0.extend(call.operands.iter().map(|&operand| self.memory.load(operand)));
        let step = match call.action {
            Action::Function(function) => self
                .function(function, &arguments, io)
                .and_then(|value| Ok(self.memory.store(call.result, value)?)),
            _ => self.act(code, call, &arguments, io),
        };
        self.arguments = arguments;
        step
    }

    fn act(&mut self, code: &Code, call: &Call, arguments: &Arguments, io: &mut Io) -> Step {
        match call.action {
            Action::Statement(word) | Action::Function(word) => self.command(word, call, arguments, io)?,
            Action::Copy => self.memory.store(call.result, arguments.value(0).clone())?,
            Action::Compare(relation) => {
                let holds = relation.includes(arguments.value(0).compare(arguments.value(1)));
                self.memory.store(call.result, Value::from(holds))?;
            }
            Action::Apply(function) => self.enter_function(code, function, arguments, call.result)?,
            Action::Leave => self.leave_function(arguments.value(0))?,
            Action::Lacking(what) => unsupported(what)?,

            Action::Select => self.select_target(arguments.optional(0))?,
            Action::SelectPrinter => self.select_printer(io),
            Action::PrintItem => self.print_item(arguments.value(0), io)?,
            Action::NextZone => self.next_zone(io)?,
            Action::NewLine => self.new_line(io)?,
            Action::PrintAt => self.print_at(arguments)?,
            Action::Ask { has_question_mark, stays_on_row } => {
                self.ask(code, arguments.text(0), has_question_mark, stays_on_row, io)?;
            }
            Action::Receive | Action::ReceiveLine => self.receive(call)?,

            Action::OnError => self.on_error(arguments.word(0))?,
            Action::ResumeNext => self.resume_next()?,
            Action::OnEvent(event) => self.on_event(event, arguments)?,
            Action::Trap(event, switch) => self.switch_trap(event, arguments.whole(0), switch),
            Action::ShowKeys(is_shown) => self.show_keys(is_shown),
            Action::ListKeys => self.list_keys(io),
            Action::Segment => self.segment = arguments.line(0),
        }
        Ok(())
    }

    fn command(&mut self, word: Word, call: &Call, arguments: &Arguments, io: &mut Io) -> Step {
        let operands = &call.operands[..];
        match word {
            Word::Dim => {
                self.memory.dimension(operands[0], (1..operands.len()).map(|at| arguments.whole(at)))?
            }
            Word::Erase => self.memory.erase(operands[0])?,
            Word::Option => self.memory.set_base(arguments.whole(0))?,
            Word::Swap => self.memory.swap(operands[0], operands[1])?,
            Word::Mid | Word::Lset | Word::Rset => self.overwrite(word, operands[0], arguments)?,
            Word::Randomize => self.randomize(operands.first().copied(), io)?,
            Word::Read => self.read(operands[0])?,
            Word::Restore => self.restore(arguments.line(0))?,

            Word::Return => self.return_to(arguments.word(0))?,
            Word::Resume => self.resume(arguments.word(0))?,
            Word::Error => {
                Err(Error((arguments.whole(0) as u8).try_into().unwrap_or(Error::ILLEGAL_CALL.0)))?
            }
            Word::Stop => return Err(Halt::Break),
            Word::End | Word::System => {
                self.continuation = Some(self.next);
                self.files.close_all(&mut io.disk)?;
                self.has_prompt &= word != Word::System;
                return Err(Halt::End);
            }

            Word::Using => self.use_format(arguments.text(0)),
            Word::Tab => self.tab(arguments, io)?,
            Word::Spc => self.space(arguments.whole(0), io)?,
            Word::Write => self.write_values(arguments, io)?,
            Word::Width => self.set_width(arguments, io)?,

            Word::Open | Word::Close | Word::Reset | Word::Field | Word::Get | Word::Put => {
                self.file_command(word, operands, arguments, io)?;
            }
            Word::Files | Word::Kill | Word::Name => self.disk_command(word, arguments, io)?,
            // CHAIN looks for these, whether or not they have run.
            Word::Common => {}
            Word::Run | Word::Load | Word::Merge | Word::Chain | Word::Save | Word::Clear | Word::New => {
                self.program_command(word, arguments, io)?;
            }
            Word::List | Word::Llist | Word::Delete | Word::Renum | Word::Auto | Word::Edit | Word::Cont => {
                self.prompt_command(word, arguments, io)?;
            }
            Word::Tron | Word::Troff => {
                self.is_tracing = word == Word::Tron;
                return Err(Halt::Yield);
            }
            _ => self.device_command(word, arguments, io)?,
        }
        Ok(())
    }
}
