//! Whose fault an error is.
//!
//! A program that asks "HOW MANY?" and is told 1980 may well fail, and nobody would call it broken. So each play
//! carries the taint of answers that the program did not invite, through its assignments. An error on a line that
//! reads a tainted variable is put down to the answer, unless no answer ever gets past that line. Likewise a player
//! does not ask for a saved game when there is none, so a missing file counts only if little runs without it.

use std::collections::BTreeMap;

use typein_machine::Fault;

use crate::coverage::Coverage;
use crate::moves::Move;
use crate::outline::{Outline, Position, Variables};
use crate::play::Play;
use crate::site::Choice;

/// A line is at fault when it has failed in so many plays and has let none pass.
const ENOUGH_TRIES: usize = 24;

/// What a play's own answers may have spoiled.
#[derive(Clone, Copy, Default)]
pub struct Taint {
    variables: Variables,
    /// A number far out of range does harm through loops too, where no assignment shows it.
    is_reckless: bool,
}

impl Taint {
    pub fn answer(&mut self, choice: &Choice) {
        self.variables = self.variables.without(choice.answered) | choice.uninvited;
        self.is_reckless |= choice.is_reckless;
    }

    pub fn follow(&mut self, lines: impl Iterator<Item = Position>, outline: &Outline) {
        if !self.variables.is_empty() {
            let lines = lines.filter_map(|at| outline.line(at));
            self.variables = lines.fold(self.variables, |tainted, line| line.propagate(tainted));
        }
    }

    /// Whether an error at this place may be the answers' doing.
    pub fn excuses(&self, at: Option<Position>, outline: &Outline) -> bool {
        match at.and_then(|at| outline.line(at)) {
            Some(line) if line.is_broken => false,
            Some(line) => self.is_reckless || self.variables.meets(line.reads | line.asked()),
            None => self.is_reckless || !self.variables.is_empty(),
        }
    }
}

/// A play that ended in an error.
#[derive(Clone)]
pub struct Failure {
    pub fault: Fault,
    pub seed: u64,
    pub moves: Vec<Move>,
    pub trail: Vec<u32>,
    pub diagnosis: Option<String>,
    /// The machine's time and the work that it took.
    pub seconds: f64,
    pub cost: u64,
}

impl Failure {
    pub fn new(fault: &Fault, play: &Play, trail: Vec<u32>) -> Self {
        let (fault, moves, diagnosis) = (fault.clone(), play.moves.clone(), play.machine.diagnosis());
        Self { fault, seed: play.seed, moves, trail, diagnosis, seconds: play.seconds(), cost: play.cost }
    }
}

/// The errors that the plays have met: for each message the shortest play, among those with no excuse if it has any.
#[derive(Default)]
pub struct Failures(BTreeMap<(Option<Position>, String), Record>);

struct Record {
    shortest: Failure,
    is_excused: bool,
    tries: usize,
}

impl Failures {
    pub fn add(&mut self, at: Option<Position>, failure: Failure, is_excused: bool) {
        let first = || Record { shortest: failure.clone(), is_excused, tries: 0 };
        let record = self.0.entry((at, failure.fault.message.clone())).or_insert_with(first);
        record.tries += 1;
        if (is_excused, failure.cost) < (record.is_excused, record.shortest.cost) {
            (record.shortest, record.is_excused) = (failure, is_excused);
        }
    }

    /// The program's own faults, the soonest reached first.
    pub fn own(&self, coverage: &Coverage, outline: &Outline) -> Vec<&Failure> {
        let is_own = |(key, record): &(&(Option<Position>, String), &Record)| {
            let is_impassable = key.0.is_some_and(|at| !coverage.was_passed(at.line));
            match key.0.and_then(|at| outline.line(at)) {
                Some(line) if line.opens_file && !line.is_broken => {
                    2 * coverage.lines_run() < coverage.lines()
                }
                _ => !record.is_excused || is_impassable && record.tries >= ENOUGH_TRIES,
            }
        };
        let mut own = Vec::from_iter(self.0.iter().filter(is_own).map(|(_, record)| &record.shortest));
        own.sort_by_key(|failure| failure.cost);
        own
    }
}
