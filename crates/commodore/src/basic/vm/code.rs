//! The compiled program: operations for each place that the text has been entered at.
//!
//! A place compiles from there to the end of its line, when it is first reached. All is forgotten as soon as
//! any of the text that was read for it is written.

use std::collections::BTreeMap;

use super::Vm;
use crate::basic::cost;
use crate::basic::error::Error;
use crate::basic::host::Host;
use crate::basic::image::HEADER;
use crate::basic::op::{Action, Op, Request};
use crate::basic::parser::{Parser, Sink};
use crate::map::INPUT_BUFFER;
use crate::memory::Watch;

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub op: Op,
    pub cost: u32,
}

/// How the text at an address is to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry {
    /// At the colon or zero after a statement.
    Next,
    /// At the first character of a statement that has been started already.
    Statement,
    Definition,
    Request(Request),
}

/// Machine code that rewrites the text and calls the evaluator in turn can pile up no more than this.
const MOST_STEPS: usize = 1 << 19;

#[derive(Clone)]
pub struct Code {
    /// The first always compiles the place that was wanted, so an index of 0 means "not compiled yet".
    pub steps: Vec<Step>,
    /// For each address, the index for [`Entry::Next`].
    starts: Vec<u32>,
    others: BTreeMap<(Entry, u16), usize>,
    /// The steps belong to text that has changed. Only the statement under way may still use them.
    pub is_stale: bool,
}

impl Default for Code {
    fn default() -> Self {
        let steps = vec![Step { op: Action::Compile.into(), cost: 0 }];
        Self { steps, starts: Vec::new(), others: BTreeMap::new(), is_stale: false }
    }
}

/// Whether text lies beyond the page of the input buffer, where direct statements are.
#[inline(always)]
pub fn is_in_program(address: u16) -> bool {
    address > INPUT_BUFFER + 0xFF
}

struct Compiler<'a> {
    steps: &'a mut Vec<Step>,
    /// How many bytes have been paid for, and the cycles that wait for the next operation.
    paid: usize,
    charged: u32,
    /// The index of the latest `Op::Statement`.
    statement: usize,
}

impl Sink for Compiler<'_> {
    const STRICT: bool = false;

    fn emit(&mut self, op: Op, end: usize) {
        let read = end.saturating_sub(std::mem::replace(&mut self.paid, end)) as u32;
        let cost = std::mem::take(&mut self.charged).saturating_add(cost::of(op) + read * cost::CHARACTER);
        if matches!(op, Op::Statement { .. }) {
            self.statement = self.steps.len();
        }
        self.steps.push(Step { op, cost });
    }

    fn charge(&mut self, cycles: u32) {
        self.charged = self.charged.saturating_add(cycles);
    }

    fn needs_stack(&mut self, bytes: u8) {
        if let Op::Statement { stack, .. } = &mut self.steps[self.statement].op {
            *stack = bytes.max(*stack);
        }
    }
}

impl<H: Host> Vm<H> {
    /// The index at which to go on after a jump to a colon or a zero.
    #[inline(always)]
    pub(super) fn jump_target(&mut self, at: u16) -> usize {
        self.frame.wanted = at;
        self.code.starts.get(usize::from(at)).map_or(0, |&index| index as usize)
    }

    pub(super) fn go_to(&mut self, at: u16) {
        self.frame.next = self.jump_target(at);
    }

    /// Makes the text at an address the next to run.
    pub(super) fn enter(&mut self, entry: Entry, at: u16) {
        let known = self.code.others.get(&(entry, at)).copied();
        let index = known.unwrap_or_else(|| self.compile(entry, at));
        let code = &mut self.code;
        if entry == Entry::Next {
            code.starts.resize(code.starts.len().max(usize::from(at) + 1), 0);
            code.starts[usize::from(at)] = index as u32;
        } else if known.is_none() && is_in_program(at) {
            code.others.insert((entry, at), index);
        }
        self.frame.next = index;
    }

    fn compile(&mut self, entry: Entry, at: u16) -> usize {
        let (ram, steps) = (self.host.ram(), &mut self.code.steps);
        let first = steps.len();
        let mut compiler = Compiler { steps, paid: 0, charged: 0, statement: 0 };
        let starts_line = entry == Entry::Next && ram[at] == 0;
        let origin = if starts_line { at.saturating_add(1 + HEADER as u16) } else { at };
        let text = ram.terminated(origin);

        let parsed = if first > MOST_STEPS {
            Err(Error::OUT_OF_MEMORY)
        } else if starts_line && (ram.bytes::<3>(at)[2] == 0 || origin == u16::MAX) {
            compiler.emit(Action::Finish.into(), 0);
            Ok(())
        } else {
            if starts_line {
                compiler.emit(Op::Statement { at, line: Some(ram.word(at + 3)), stack: 0 }, 0);
            }
            let mut parser = Parser::new(self.host.kind(), text, origin, &mut compiler);
            let parsed = match entry {
                Entry::Next if !starts_line => parser.more_statements(),
                Entry::Next | Entry::Statement => parser.statements(),
                Entry::Definition => parser.definition(),
                Entry::Request(request) => parser.request(request),
            };
            parsed.map_err(|failure| failure.error)
        };
        if let Err(error) = parsed {
            compiler.emit(Op::Fail(error), 0);
        }
        let end = origin.saturating_add(text.len() as u16).saturating_add(1);
        self.watch(at, end);
        first
    }

    /// Notes that what is compiled depends on these bytes.
    pub(super) fn watch(&mut self, start: u16, end: u16) {
        let watched = &mut self.host.watch().range;
        if is_in_program(start) {
            *watched = if watched.start == watched.end {
                start..end
            } else {
                watched.start.min(start)..watched.end.max(end)
            };
        }
    }

    /// The text has changed. The steps themselves go when the next statement starts.
    pub(super) fn invalidate_code(&mut self) {
        let code = &mut self.code;
        code.starts.clear();
        code.others.clear();
        (code.is_stale, *self.host.checks_statement()) = (true, true);
        *self.host.watch() = Watch::default();
    }

    /// For use when no statement is under way.
    pub(super) fn drop_code(&mut self) {
        self.invalidate_code();
        self.code.steps.truncate(1);
        self.code.is_stale = false;
        self.outer_frames.clear();
        self.calls.clear();
        self.frame.next = 0;
    }
}
