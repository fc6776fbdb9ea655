//! Runs statements: blocks, jumps and subprograms.
//!
//! Entering a block pushes it on a stack, and `End` closes whatever is on top. `Goto` leaves the stack
//! alone, so jumping out of a block leaks its entry, and enough of those are ERR:MEMORY.

use std::sync::{Arc, OnceLock};

use typein_machine::Ticks;

use super::code::{Routine, Statement};
use super::compile;
use super::context::Context;
use super::error::{Error, Result, ensure};
use super::library::home;
use super::number::{Number, Real};
use super::stack::Stack;
use super::token::Token;
use super::value::{Value, optional};
use super::variable::{Name, Variable};
use super::word::{Control, Role};

/// Bytes of RAM that an open block or call takes.
const ENTRY_SIZE: usize = 40;

/// Microseconds to start a statement, to pass over one in a search, and to delete a variable.
const STATEMENT_COST: u64 = 100;
const SEARCH_COST: u64 = 60;
const DELETE_COST: u64 = 1000;

/// A program in the calculator. It is compiled when it is first called.
#[derive(Debug)]
pub struct Program {
    pub name: Name,
    pub tokens: Vec<Token>,
    routine: OnceLock<Routine>,
}

impl Program {
    pub fn new(name: Name, tokens: Vec<Token>) -> Arc<Self> {
        Arc::new(Self { name, tokens, routine: OnceLock::new() })
    }

    pub fn routine(&self, colour: bool) -> &Routine {
        self.routine.get_or_init(|| compile::program(&self.tokens, colour))
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub program: Arc<Program>,
    /// The line of the statement that ran last, or that a breakpoint holds back.
    pub line: u32,
    next: usize,
    /// The blocks below this height belong to callers.
    pub floor: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The index of the statement that opened it.
    pub opener: usize,
    pub kind: BlockKind,
}

#[derive(Clone, Copy, Debug)]
pub enum BlockKind {
    If,
    While,
    Repeat,
    For { counter: u8, limit: Real, step: Real },
}

/// Why [`Flow::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// The time is up, or a dialog has opened.
    Yield,
    Breakpoint,
    Finished,
}

/// Where a statement sends the program.
enum Step {
    Onward,
    To(usize),
    Enter(Arc<Program>),
    Return,
    Stop,
}

#[derive(Clone, Debug, Default)]
pub struct Flow {
    pub programs: Vec<Arc<Program>>,
    pub calls: Vec<Call>,
    pub blocks: Vec<Block>,
    /// Whether the last statement showed a result, in place of `Done`.
    pub showed_result: bool,
    stack: Stack,
}

impl Flow {
    pub fn new(programs: Vec<Arc<Program>>) -> Self {
        Self { programs, ..Self::default() }
    }

    pub fn program(&self, name: Name) -> Option<Arc<Program>> {
        self.programs.iter().find(|program| program.name == name).cloned()
    }

    pub fn enter(&mut self, program: Arc<Program>) {
        self.calls.push(Call { program, line: 1, next: 0, floor: self.blocks.len() });
    }

    /// Forgets the run, and keeps the programs.
    pub fn reset(&mut self) {
        *self = Self::new(std::mem::take(&mut self.programs));
    }

    /// Runs the statements that begin before `until`.
    pub fn run(&mut self, cx: &mut Context<'_>, until: Ticks) -> Result<Pause> {
        let is_probed = cx.io.probe.is_armed();
        while let Some(call) = self.calls.last() {
            let (program, mut index) = (call.program.clone(), call.next);
            let routine = program.routine(cx.os.hardware.colour);
            let depth = self.calls.len() - 1;
            let step = loop {
                self.calls[depth].next = index;
                if cx.os.time >= until || cx.os.dialog.is_some() {
                    return Ok(Pause::Yield);
                }
                cx.began = cx.os.time;
                let Some(statement) = routine.statements.get(index) else { break Step::Return };
                self.calls[depth].line = statement.line;
                if is_probed && cx.io.probe.halts(statement.begins_line.then_some(statement.line)) {
                    return Ok(Pause::Breakpoint);
                }
                match self.execute(cx, routine, index)? {
                    Step::Onward => index += 1,
                    Step::To(target) => index = target,
                    other => break other,
                }
            };
            match step {
                Step::Enter(callee) => {
                    self.calls[depth].next += 1;
                    self.enter(callee);
                }
                // The outermost call stays, to say where the run ended.
                Step::Return if depth > 0 => {
                    self.blocks.truncate(self.calls[depth].floor);
                    self.calls.pop();
                }
                _ => break,
            }
        }
        Ok(Pause::Finished)
    }

    /// Goes to a label of the running program.
    pub fn jump(&mut self, label: Name, colour: bool) -> Result<()> {
        let call = self.calls.last_mut().ok_or(Error::Label)?;
        call.next = *call.program.routine(colour).labels.get(&label).ok_or(Error::Label)?;
        Ok(())
    }

    #[inline]
    fn execute(&mut self, cx: &mut Context<'_>, routine: &Routine, index: usize) -> Result<Step> {
        let statement = &routine.statements[index];
        cx.os.time += STATEMENT_COST + statement.word.map_or(0, |word| u64::from(word.cost));
        for &variable in &statement.deletes {
            cx.os.time += DELETE_COST;
            cx.delete(variable)?;
        }
        self.stack.truncate(0);
        if statement.control() != Some(Control::Repeat) {
            cx.run(&statement.code, &mut self.stack)?;
        }
        let is_last = || index + 1 == routine.statements.len() && self.is_about_to_end(cx.os.hardware.colour);
        match statement.word.map(|word| word.role) {
            Some(Role::Control(control)) => return self.control(cx, control, routine, index),
            Some(Role::Command(command)) => command(cx, &self.stack)?,
            Some(Role::Analysis(analyse)) => {
                let is_last = is_last();
                let report = analyse(cx, &self.stack)?;
                report.store(&mut cx.os.memory)?;
                if is_last {
                    self.showed_result = true;
                    home::report(cx, &report);
                }
            }
            Some(Role::Lacking(lack)) => return Err(Error::Lacking(lack)),
            _ => {
                let is_last = is_last();
                let Some(value) = self.stack.last_mut() else { return Ok(Step::Onward) };
                if is_last {
                    self.showed_result = true;
                    home::display(cx, value)?;
                }
                match (&mut cx.os.memory.ans, value) {
                    (Value::Number(Number::Real(ans)), Value::Number(Number::Real(real))) => *ans = *real,
                    (ans, Value::Converted(value, _)) => *ans = Value::clone(value),
                    (ans, value) => std::mem::swap(ans, value),
                }
            }
        }
        Ok(Step::Onward)
    }

    /// Whether no caller has anything left to do.
    fn is_about_to_end(&self, colour: bool) -> bool {
        let mut callers = self.calls.iter().rev().skip(1);
        callers.all(|call| call.next >= call.program.routine(colour).statements.len())
    }

    #[inline]
    fn control(
        &mut self,
        cx: &mut Context<'_>,
        control: Control,
        routine: &Routine,
        at: usize,
    ) -> Result<Step> {
        let statement = &routine.statements[at];
        Ok(match control {
            Control::If => self.branch(cx, routine, at)?,
            Control::Then => return Err(Error::Syntax),
            Control::Else => {
                ensure(matches!(self.innermost()?.kind, BlockKind::If), Error::Syntax)?;
                self.blocks.pop();
                skip(cx, routine, at)
            }
            Control::While if !self.stack[0].truth()? => skip(cx, routine, at),
            Control::While => self.open(cx, at, BlockKind::While)?,
            Control::Repeat => self.open(cx, at, BlockKind::Repeat)?,
            Control::For => self.begin_count(cx, routine, at)?,
            Control::End => self.close(cx, routine)?,
            Control::Label | Control::Delete => Step::Onward,
            Control::Goto => {
                ensure(statement.target < routine.statements.len(), Error::Label)?;
                cx.os.time += SEARCH_COST * statement.target as u64;
                Step::To(statement.target)
            }
            Control::Menu => home::menu(cx, &self.stack).map(|()| Step::Onward)?,
            Control::Increment => self.step_and_skip(cx, at, Real::ONE)?,
            Control::Decrement => self.step_and_skip(cx, at, -Real::ONE)?,
            Control::Call => self.callee(cx, statement)?,
            Control::Return => Step::Return,
            Control::Stop => Step::Stop,
        })
    }

    fn branch(&mut self, cx: &mut Context<'_>, routine: &Routine, at: usize) -> Result<Step> {
        ensure(at + 1 < routine.statements.len(), Error::Syntax)?;
        let target = routine.statements[at].target;
        let has_else = || routine.statements.get(target).and_then(Statement::control) == Some(Control::Else);
        Ok(match (self.stack[0].truth()?, routine.then_after(at)) {
            (true, None) => Step::Onward,
            (false, None) => Step::To(at + 2),
            (true, Some(then)) => self.open(cx, at, BlockKind::If).map(|_| Step::To(then + 1))?,
            (false, Some(_)) => {
                if has_else() {
                    self.open(cx, at, BlockKind::If)?;
                }
                skip(cx, routine, at)
            }
        })
    }

    fn begin_count(&mut self, cx: &mut Context<'_>, routine: &Routine, at: usize) -> Result<Step> {
        let variable @ Variable::Number(counter) = self.stack[0].name()? else { return Err(Error::Syntax) };
        let (first, limit) = (self.stack[1].real()?, self.stack[2].real()?);
        let step = optional(&self.stack, 3, Real::ONE, Value::real)?;
        ensure(!step.is_zero(), Error::Increment)?;
        cx.store(variable, &first.into())?;
        if is_past(first, limit, step) {
            return Ok(skip(cx, routine, at));
        }
        self.open(cx, at, BlockKind::For { counter, limit, step })
    }

    fn open(&mut self, cx: &Context<'_>, opener: usize, kind: BlockKind) -> Result<Step> {
        self.require_room(cx)?;
        self.blocks.push(Block { opener, kind });
        Ok(Step::Onward)
    }

    fn require_room(&self, cx: &Context<'_>) -> Result<()> {
        ensure((self.blocks.len() + self.calls.len()) * ENTRY_SIZE < cx.os.hardware.ram, Error::Memory)
    }

    fn innermost(&self) -> Result<Block> {
        let floor = self.calls.last().map_or(0, |call| call.floor);
        self.blocks[floor..].last().copied().ok_or(Error::Syntax)
    }

    #[inline]
    fn close(&mut self, cx: &mut Context<'_>, routine: &Routine) -> Result<Step> {
        /// Microseconds to step and test a counter.
        const COUNT_COST: u64 = 700;
        let Block { opener, kind } = self.innermost()?;
        let again = match kind {
            BlockKind::If => false,
            BlockKind::While | BlockKind::Repeat => {
                let statement = &routine.statements[opener];
                let truth = cx.run(&statement.code, &mut self.stack).and_then(|()| self.stack[0].truth());
                if let (Err(_), Some(call)) = (truth, self.calls.last_mut()) {
                    call.line = statement.line;
                }
                truth? == matches!(kind, BlockKind::While)
            }
            BlockKind::For { counter, limit, step } => {
                cx.os.time += COUNT_COST;
                !is_past(advance(cx, counter, step)?, limit, step)
            }
        };
        if again {
            return Ok(Step::To(opener + 1));
        }
        self.blocks.pop();
        Ok(Step::Onward)
    }

    /// `IS>(` and `DS<(`.
    fn step_and_skip(&mut self, cx: &mut Context<'_>, at: usize, step: Real) -> Result<Step> {
        let Variable::Number(counter) = self.stack[0].name()? else { return Err(Error::Syntax) };
        let skips = is_past(advance(cx, counter, step)?, self.stack[1].real()?, step);
        Ok(Step::To(at + 1 + usize::from(skips)))
    }

    fn callee(&self, cx: &Context<'_>, statement: &Statement) -> Result<Step> {
        self.require_room(cx)?;
        statement.label().and_then(|name| self.program(name)).map(Step::Enter).ok_or(Error::Undefined)
    }
}

/// Passes over a block, to just after the `End` or `Else` that was found for it.
fn skip(cx: &mut Context<'_>, routine: &Routine, at: usize) -> Step {
    let target = routine.statements[at].target.min(routine.statements.len());
    cx.os.time += SEARCH_COST * (target - at) as u64;
    Step::To(target + 1)
}

#[inline]
fn advance(cx: &mut Context<'_>, counter: u8, step: Real) -> Result<Real> {
    let value = cx.os.memory.number(counter).ok_or(Error::Undefined)?.real()?.checked_add(step)?;
    cx.os.memory.set_number(counter, Number::Real(value));
    Ok(value)
}

#[inline]
pub fn is_past(value: Real, limit: Real, step: Real) -> bool {
    if step.is_negative() { value < limit } else { value > limit }
}
