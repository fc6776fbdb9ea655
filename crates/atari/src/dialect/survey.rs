//! What can be told of a program without running it: the POKEs whose addresses are known, and where it may go.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use typein_machine::{Dialect, Fact, Line, Meaning, NameKind};

use super::tokenize_all;
use crate::basic::Language;
use crate::basic::compile::{compile, is_unary};
use crate::basic::keywords::{Statement, Symbol};
use crate::basic::op::{Op, Place};
use crate::os::number::{self, Number};

/// A constant, plus a multiple of at most one variable that is never set.
#[derive(Clone, Copy)]
pub struct Linear {
    pub constant: Number,
    pub unset: Option<(u8, Number)>,
}

impl Linear {
    fn constant(constant: Number) -> Self {
        Self { constant, unset: None }
    }

    fn word(self) -> Option<u16> {
        number::to_word(self.constant).filter(|_| self.unset.is_none())
    }

    fn times(self, factor: Number) -> Option<Self> {
        let unset = self.unset.map(|(variable, old)| old.checked_mul(factor).map(|new| (variable, new)));
        Some(Self { constant: self.constant.checked_mul(factor).ok()?, unset: unset.transpose().ok()? })
    }

    fn combine(self, operator: Symbol, right: Self) -> Option<Self> {
        match (operator, self.unset, right.unset) {
            (_, Some(_), Some(_)) => None,
            (Symbol::Plus, left, other) => Some(Self {
                constant: self.constant.checked_add(right.constant).ok()?,
                unset: left.or(other),
            }),
            (Symbol::Minus, ..) => self.combine(Symbol::Plus, right.times(-Number::ONE)?),
            (Symbol::Times, None, _) => right.times(self.constant),
            (Symbol::Times, ..) => self.times(right.constant),
            (Symbol::Divide, _, None) => self.times(Number::ONE.checked_div(right.constant).ok()?),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Effect {
    Poke(u16, Option<Linear>),
    /// GRAPHICS, machine code or another program.
    MayShowScreen,
}

/// Where a line may lead.
#[derive(Clone, Default)]
struct Exits {
    never_falls_through: bool,
    /// Line numbers. `None` is a line that is computed, or the caller of a subroutine.
    targets: Vec<Option<u16>>,
}

/// Lines are named by their index in `lines`.
pub struct Survey<'a> {
    pub lines: &'a [Line],
    pub facts: Vec<Vec<Fact>>,
    pub names: Vec<String>,
    /// In the order of the listing.
    pub effects: Vec<(usize, Effect)>,
    exits: Vec<Exits>,
}

impl<'a> Survey<'a> {
    pub fn new(language: Language, lines: &'a [Line]) -> Self {
        let facts_of = |line: &Line| {
            let mut facts = Vec::new();
            language.parse(&line.text, Some(&mut facts));
            facts
        };
        let (image, facts) = (tokenize_all(language, lines).0, lines.iter().map(facts_of).collect());
        let names = image.names.0.iter().map(|name| String::from_utf8_lossy(name).into_owned()).collect();
        let mut survey =
            Self { lines, facts, names, effects: Vec::new(), exits: vec![Exits::default(); lines.len()] };
        let values = survey.values();
        for line in image.lines() {
            let Some(index) = survey.index_of(line.number()) else { continue };
            let mut is_conditional = false;
            for statement in line.statements() {
                use Statement::{Bye, Dos, End, GoTo, Goto, If, New, Return, Run, Stop};
                is_conditional |= statement.kind == If;
                let leaves =
                    matches!(statement.kind, Goto | GoTo | Return | End | Stop | Run | New | Bye | Dos);
                survey.exits[index].never_falls_through |= leaves && !is_conditional;
                if statement.edge().is_some_and(|(_, opener)| opener != Statement::For) {
                    // Blocks are matched only when they run.
                    survey.exits[index].targets.push(None);
                }
                survey.follow(index, &compile(language, statement), &values);
            }
        }
        survey
    }

    /// The first stretch of a line that has such a meaning.
    pub fn span(&self, index: usize, is_wanted: impl Fn(&Meaning) -> bool) -> Range<usize> {
        self.facts[index].iter().find(|fact| is_wanted(&fact.meaning)).map_or(0..0, |fact| fact.span.clone())
    }

    /// The lines that may run after one, with the index past the last for the program's end. Where a jump cannot
    /// be followed, that is every line.
    pub fn reachable_from(&self, start: usize) -> BTreeSet<usize> {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(index) = pending.pop() {
            let Some(exits) = self.exits.get(index) else { continue };
            let Some(targets) = exits.targets.iter().copied().collect::<Option<Vec<u16>>>() else {
                return (0..self.lines.len()).collect();
            };
            let targets = targets.into_iter().filter_map(|number| self.index_of(number));
            let next = targets.chain((!exits.never_falls_through).then_some(index + 1));
            pending.extend(next.filter(|&index| reached.insert(index)));
        }
        reached
    }

    fn index_of(&self, number: u16) -> Option<usize> {
        self.lines.binary_search_by_key(&number.into(), |line| line.number).ok()
    }

    /// What each variable stands for, if it is never set or only ever set to one number.
    fn values(&self) -> Vec<Option<Linear>> {
        let mut settings: BTreeMap<&str, Vec<Option<Number>>> = BTreeMap::new();
        for (line, facts) in self.lines.iter().zip(&self.facts) {
            for Fact { span, meaning } in facts {
                let Meaning::Set(name) = meaning else { continue };
                let rest = line.text[span.end..].split(':').next().unwrap_or_default();
                let number = rest.trim_start().strip_prefix('=').and_then(|text| text.trim().parse().ok());
                if name.kind == NameKind::Scalar {
                    settings.entry(&name.key).or_default().push(number);
                }
            }
        }
        let value = |(name, index): (&String, u8)| match settings.get(name.as_str()).map(Vec::as_slice) {
            None => Some(Linear { constant: Number::ZERO, unset: Some((index, Number::ONE)) }),
            Some(&[Some(constant)]) => Some(Linear::constant(constant)),
            Some(_) => None,
        };
        self.names.iter().zip(0..=u8::MAX).map(value).collect()
    }

    /// Goes through a statement's operations with a stack of the values that are known.
    fn follow(&mut self, index: usize, ops: &[Op], values: &[Option<Linear>]) {
        let mut stack: Vec<Option<Linear>> = Vec::new();
        for &op in ops {
            let mut pop = || stack.pop().flatten();
            let value = match op {
                Op::Number(number) => Some(Linear::constant(number)),
                Op::Load(Place { variable, subscripts: 0 }) => {
                    values.get(usize::from(variable)).copied().flatten()
                }
                Op::Load(place) => {
                    stack.truncate(stack.len().saturating_sub(place.subscripts.into()));
                    None
                }
                Op::Operator(symbol) if !is_unary(symbol) => {
                    pop().zip(pop()).and_then(|(right, left)| left.combine(symbol, right))
                }
                Op::Operator(_) => pop().and(None),
                Op::Call(function) => {
                    stack.truncate(stack.len().saturating_sub(function.arguments().len()));
                    None
                }
                Op::Do(Statement::Poke) => {
                    let (value, address) = (pop(), pop().and_then(Linear::word));
                    self.effects.extend(address.map(|address| (index, Effect::Poke(address, value))));
                    None
                }
                Op::Do(Statement::Goto | Statement::GoTo | Statement::Gosub | Statement::Trap) => {
                    self.exits[index].targets.push(pop().and_then(Linear::word));
                    None
                }
                Op::Go(..) | Op::Do(Statement::Return | Statement::Exit) => {
                    self.exits[index].targets.push(None);
                    None
                }
                Op::Usr(_)
                | Op::Do(Statement::Graphics | Statement::Run | Statement::Enter | Statement::Open)
                | Op::Do(Statement::Dpoke | Statement::Move | Statement::Bget | Statement::Bload) => {
                    self.effects.push((index, Effect::MayShowScreen));
                    stack.clear();
                    None
                }
                _ => None,
            };
            stack.push(value);
        }
    }
}
