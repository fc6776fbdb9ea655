//! The passes that give statements their addresses and bytes.
//!
//! A symbol that is defined further down takes its value from the pass before, and passes repeat until no
//! value moves: twice for most sources. As in the period's assemblers, page zero is used only for a value
//! known by that line, so sizes never depend on later lines and printed addresses come out the same.

use std::collections::{BTreeMap, BTreeSet};

use super::data::{byte_value, word_value};
use super::directive::Condition;
use super::expression::{Expression, Scope};
use super::operand::Operand;
use super::source::Located;
use super::statement::{Action, Statement};
use super::{Assembler, AssemblyError, FAULT_OPCODE, Placed, Problem};
use crate::opcodes::{Mnemonic, Mode};

const MOST_PASSES: usize = 8;
const MEMORY_SIZE: i32 = 0x1_0000;
/// The most bytes that one source may lay down, counting those that overlap.
const MOST_BYTES: usize = 0x4_0000;

pub(super) struct Pass<'a> {
    assembler: &'a Assembler,
    /// Every name that the source defines. These hide the predefined symbols.
    labels: &'a BTreeSet<&'a str>,
    earlier: BTreeMap<&'a str, i32>,
    here: i32,
    /// For each open `.IF`, whether its present side is assembled.
    conditions: Vec<bool>,
    laid_down: usize,
    pub symbols: BTreeMap<&'a str, i32>,
    pub placed: Vec<Placed>,
    pub entry: Option<u16>,
    pub errors: Vec<AssemblyError>,
}

impl<'a> Pass<'a> {
    /// Runs passes until the symbols settle, and returns the last.
    pub fn settle(
        assembler: &'a Assembler,
        source: &'a [Located],
        labels: &'a BTreeSet<&'a str>,
    ) -> Pass<'a> {
        let mut pass = Pass::run(assembler, source, labels, BTreeMap::new());
        for _ in 1..MOST_PASSES {
            if pass.symbols == pass.earlier {
                return pass;
            }
            pass = Pass::run(assembler, source, labels, pass.symbols);
        }
        let moves = |label: &&str| pass.symbols.get(label) != pass.earlier.get(label);
        let unsettled = source.iter().find_map(|located| {
            let label = located.statement.label.as_deref().filter(moves)?;
            Some(AssemblyError { line: located.line, problem: Problem::Unsettled(label.to_owned()) })
        });
        pass.errors.extend(unsettled);
        pass
    }

    fn run(
        assembler: &'a Assembler,
        source: &'a [Located],
        labels: &'a BTreeSet<&'a str>,
        earlier: BTreeMap<&'a str, i32>,
    ) -> Pass<'a> {
        let mut pass = Pass {
            assembler,
            labels,
            earlier,
            here: assembler.origin.into(),
            conditions: Vec::new(),
            laid_down: 0,
            symbols: BTreeMap::new(),
            placed: Vec::new(),
            entry: None,
            errors: Vec::new(),
        };
        for Located { line, statement } in source {
            if let Err(problem) = pass.statement(*line, statement) {
                pass.errors.push(AssemblyError { line: *line, problem });
            }
            if let (Action::End(entry), true) = (&statement.action, pass.is_assembling()) {
                pass.entry = entry.as_ref().and_then(|entry| word_value(entry, &pass).ok());
                break;
            }
        }
        if let (Some(last), false) = (source.last(), pass.conditions.is_empty()) {
            pass.errors.push(AssemblyError { line: last.line, problem: Problem::Unbalanced(".IF") });
        }
        pass
    }

    fn is_assembling(&self) -> bool {
        !self.conditions.contains(&false)
    }

    fn statement(
        &mut self,
        line: usize,
        Statement { label, action, .. }: &'a Statement,
    ) -> Result<(), Problem> {
        let label = label.as_deref();
        match action {
            Action::If(condition) => {
                let holds = if self.is_assembling() { self.holds(condition) } else { Ok(false) };
                self.conditions.push(holds == Ok(true));
                holds.map(drop)
            }
            Action::Else => {
                *self.conditions.last_mut().ok_or(Problem::Unbalanced(".ELSE"))? ^= true;
                Ok(())
            }
            Action::EndIf => self.conditions.pop().map(drop).ok_or(Problem::Unbalanced(".ENDIF")),
            _ if !self.is_assembling() => Ok(()),
            Action::Equate(value) => self.define(label, value.value(self)?),
            Action::Assign(value) => {
                let value = value.value(self)?;
                self.symbols.extend(label.map(|name| (name, value)));
                Ok(())
            }
            Action::Origin(address) => {
                // The label of `*=*+2` names the bytes skipped, and that of `*=$C000` the new place.
                let (old, new) = (self.here, word_value(address, self)?.into());
                self.here = new;
                self.define(label, if action.is_origin() { new } else { old })
            }
            _ => {
                let defined = self.define(label, self.here);
                self.lay_down(line, action).and(defined)
            }
        }
    }

    fn holds(&self, condition: &Condition) -> Result<bool, Problem> {
        Ok(condition.accepted.contains(&condition.left.value(self)?.cmp(&condition.right.value(self)?)))
    }

    /// Gives a name its value. Merlin's variables, which start with `]`, may get another.
    fn define(&mut self, label: Option<&'a str>, value: i32) -> Result<(), Problem> {
        let Some(name) = label else { return Ok(()) };
        if self.symbols.get(name).is_some_and(|&old| old != value) && !name.starts_with(']') {
            return Err(Problem::Redefined(name.to_owned()));
        }
        self.symbols.insert(name, value);
        Ok(())
    }

    /// Places a statement's bytes. A faulty one keeps its size and is filled with jam opcodes.
    fn lay_down(&mut self, line: usize, action: &Action) -> Result<(), Problem> {
        let (length, bytes) = match action {
            Action::Instruction(mnemonic, operand) => {
                let mode = self.mode(operand);
                (mode.length().into(), self.encode(*mnemonic, mode, operand.value.as_ref()))
            }
            Action::Data(format, items) => (items.len() * format.width(), format.encode(items, self)),
            Action::Reserve { count, fill } => {
                let count = word_value(count, self)?;
                let Some(fill) = fill else {
                    self.here = (self.here + i32::from(count)).min(MEMORY_SIZE);
                    return Ok(());
                };
                (count.into(), byte_value(fill, self).map(|byte| vec![byte; count.into()]))
            }
            Action::Faulty(problem) => (1, Err(problem.clone())),
            _ => return Ok(()),
        };
        let address = self.claim(length)?;
        let problem = bytes.as_ref().err().cloned();
        let is_code = matches!(action, Action::Instruction(..) | Action::Faulty(_));
        let bytes = bytes.unwrap_or_else(|_| vec![FAULT_OPCODE; length]);
        self.placed.push(Placed { line, address, bytes, is_code });
        problem.map_or(Ok(()), Err)
    }

    /// Takes the next `length` bytes of memory and returns their address.
    fn claim(&mut self, length: usize) -> Result<u16, Problem> {
        self.laid_down += length;
        if self.laid_down > MOST_BYTES {
            return Err(Problem::TooLarge("the program"));
        }
        let end = self.here + length as i32;
        let address = u16::try_from(self.here).ok().filter(|_| end <= MEMORY_SIZE);
        self.here = end.min(MEMORY_SIZE);
        address.ok_or(Problem::PastEndOfMemory)
    }

    fn mode(&self, operand: &Operand) -> Mode {
        let in_page_zero = |value: &Expression| matches!(value.value(&BackwardScope(self)), Ok(0..=0xFF));
        operand
            .short_mode
            .filter(|_| operand.value.as_ref().is_some_and(in_page_zero))
            .unwrap_or(operand.mode)
    }

    fn encode(&self, mnemonic: Mnemonic, mode: Mode, value: Option<&Expression>) -> Result<Vec<u8>, Problem> {
        let opcode = mnemonic.encode(mode).ok_or(Problem::NoSuchMode(mnemonic.name()))?;
        let Some(value) = value else { return Ok(vec![opcode]) };
        if mode == Mode::Immediate {
            return Ok(vec![opcode, byte_value(value, self)?]);
        }
        let address = word_value(value, self)?;
        match (mode, address.to_le_bytes()) {
            (Mode::Relative, _) => {
                let distance = address.wrapping_sub((self.here + 2) as u16).cast_signed();
                let offset = i8::try_from(distance).map_err(|_| Problem::BranchTooFar(distance.into()))?;
                Ok(vec![opcode, offset.cast_unsigned()])
            }
            (_, [low, high]) if mode.length() == 3 => Ok(vec![opcode, low, high]),
            (_, [low, 0]) => Ok(vec![opcode, low]),
            _ => Err(Problem::NotAByte(address.into())),
        }
    }
}

impl Scope for Pass<'_> {
    fn here(&self) -> i32 {
        self.here
    }

    fn symbol(&self, name: &str) -> Option<i32> {
        BackwardScope(self).symbol(name).or_else(|| self.earlier.get(name).copied())
    }

    fn character(&self, character: char) -> Result<u8, Problem> {
        (self.assembler.characters)(character).ok_or(Problem::NoSuchCharacter(character))
    }
}

/// A pass that knows only the symbols above the present line.
struct BackwardScope<'p, 'a>(&'p Pass<'a>);

impl Scope for BackwardScope<'_, '_> {
    fn here(&self) -> i32 {
        self.0.here
    }

    fn symbol(&self, name: &str) -> Option<i32> {
        let Pass { labels, symbols, assembler, .. } = self.0;
        match symbols.get(name) {
            Some(&value) => Some(value),
            None if labels.contains(name) => None,
            None => assembler.predefined.get(name).map(|&value| value.into()),
        }
    }

    fn character(&self, character: char) -> Result<u8, Problem> {
        self.0.character(character)
    }
}
