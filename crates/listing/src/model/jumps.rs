//! Where a jump would want to go.

use typein_machine::Jump;

use super::{Flow, spelling};
use crate::cost::{Bits, bits, when};

/// Routines start at multiples of these.
const ROUND_UNITS: [u32; 2] = [100, 1000];

/// How much likelier a target is for each of these.
const ROUND: f32 = 2.5;
/// Only a jump can get to it.
const ENTRY: f32 = 3.0;
const ENTRY_OF_ROUTINE: f32 = 12.0;
/// No other jump does.
const ORPHAN: f32 = 4.0;
/// Each other jump that goes there.
const POPULAR: f32 = 3.0;
const DATA_TO_RESTORE: f32 = 10.0;
/// The run would get there without a jump, or would call itself for ever.
const NEEDLESS: f32 = 0.1;
/// Before those count, this share of jumps go anywhere at all. A GOTO also goes to a line `n` away with the
/// second chance divided by `n + 1`.
const ANYWHERE: f32 = 0.25;
const NEARBY: f32 = 0.075;

#[derive(Clone)]
struct Line {
    number: u32,
    /// The first line of the entry that it is part of: the remarks after an exit, and the line after those.
    entry: Option<usize>,
    has_data: bool,
    /// The beliefs in jumps to it, and to its whole entry.
    jumps: f32,
    entries: f32,
}

#[derive(Clone, Default)]
pub struct Jumps {
    /// In rising order.
    lines: Vec<Line>,
}

impl Jumps {
    pub fn new(mut flows: Vec<(u32, Flow)>) -> Self {
        flows.sort_by_key(|flow| flow.0);
        let mut entry = None;
        let line = |(at, (number, flow)): (usize, (u32, Flow))| {
            let line = Line { number, entry, has_data: flow.has_data, jumps: 0.0, entries: 0.0 };
            entry = if flow.leaves { Some(at + 1) } else { entry.filter(|_| !flow.acts) };
            line
        };
        Self { lines: flows.into_iter().enumerate().map(line).collect() }
    }

    pub fn has_line(&self, number: u32) -> bool {
        self.lines.binary_search_by_key(&number, |line| line.number).is_ok()
    }

    /// Whether a number may well be a line in a part of the program that the page lacks: it is round, and lies
    /// beyond all those here.
    pub fn is_elsewhere(&self, number: u32) -> bool {
        let below = self.lines.partition_point(|line| line.number < number);
        (below == 0 || below == self.lines.len()) && number > 0 && number.is_multiple_of(ROUND_UNITS[0])
    }

    fn find(&self, text: &str) -> Option<usize> {
        let number = text.parse().ok().filter(|&number| number == 0 || !text.starts_with('0'))?;
        self.lines.binary_search_by_key(&number, |line| line.number).ok()
    }

    /// Counts a belief in a jump, or with a negative `weight` takes it out again.
    pub fn count(&mut self, target: &str, weight: f32) {
        let Some(at) = self.find(target) else { return };
        self.lines[at].jumps += weight;
        if let Some(entry) = self.lines[at].entry {
            self.lines[entry].entries += weight;
        }
    }

    /// The cost of the line numbered `from` naming `text`.
    pub fn cost(&self, jump: Jump, from: u32, text: &str) -> Bits {
        let Some(at) = self.find(text) else {
            let is_elsewhere = text.parse().is_ok_and(|number| self.is_elsewhere(number));
            return when(!is_elsewhere, spelling::MISSING_LINE) + spelling::number(text);
        };
        let (line, here) = (&self.lines[at], self.lines.partition_point(|line| line.number < from));
        let factor = |holds: bool, factor: f32| if holds { factor } else { 1.0 };
        let nearby = when(jump == Jump::Goto, NEARBY / (at.abs_diff(here) + 1) as f32);
        let is_orphan = line.entry.is_some_and(|entry| self.lines[entry].entries < 0.5);
        let by_kind = match jump {
            Jump::Goto => factor(line.entry.is_some(), ENTRY) * factor(at == here + 1, 4.0 * NEEDLESS),
            Jump::Gosub => {
                factor(line.entry.is_some(), ENTRY_OF_ROUTINE) * factor(at == here, NEEDLESS) / 2.0
            }
            Jump::Mention => factor(line.has_data, DATA_TO_RESTORE),
        };
        let round: f32 =
            ROUND_UNITS.map(|unit| factor(line.number.is_multiple_of(unit), ROUND)).iter().product();
        let others = factor(is_orphan, ORPHAN) + POPULAR * line.jumps.max(0.0);
        bits((ANYWHERE / self.lines.len() as f32 + nearby) * by_kind * round * others)
    }
}
