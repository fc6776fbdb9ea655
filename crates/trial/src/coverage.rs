//! What the plays have reached, and whether one has just done something new.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use typein_machine::Stop;

use crate::effort::Budget;
use crate::outline::Outline;
use crate::play::{Play, Status};

/// Visits of a line that ran more steps than this are alike: it holds a loop.
const MOST_STEPS: u32 = 12;
/// The size of a play's table of counts. Lines that share a place count together.
const PLACES: usize = 512;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Novelty {
    #[default]
    None,
    /// A line has run twice as often in one play as ever before: the game has got further.
    Depth,
    /// A line was left in a new way: at another of its statements, or for another line.
    Edge,
}

pub struct Coverage {
    /// The lines of the first unit that can run, and those of them that have not. Each of the latter holds a
    /// breakpoint, where the machine can say which unit it is in.
    lines: usize,
    unreached: BTreeSet<u32>,
    /// A line, the steps that it ran, and the line after it.
    edges: FxHashSet<(u32, u32, u32)>,
    depths: FxHashSet<(u32, u8)>,
    /// The lines that some play has got past.
    passed: FxHashSet<u32>,
}

/// How often each line has run in one play.
#[derive(Clone)]
pub struct Counts([u8; PLACES]);

impl Counts {
    pub fn new() -> Self {
        Self([0; PLACES])
    }

    /// About how many different lines have run.
    pub fn breadth(&self) -> usize {
        self.0.iter().filter(|&&count| count > 0).count()
    }

    /// Counts a visit, and gives the count if it has risen.
    fn count(&mut self, line: u32) -> Option<u8> {
        const GOLDEN_RATIO: u32 = 0x9E37_79B9;
        let count = &mut self.0[(line.wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - PLACES.ilog2())) as usize];
        *count = count.checked_add(1)?;
        Some(*count)
    }
}

impl Coverage {
    pub fn new(outline: &Outline) -> Self {
        let unreached =
            BTreeSet::from_iter(outline.lines(0).filter(|line| line.1.can_run).map(|line| line.0));
        let (edges, depths, passed) = Default::default();
        Self { lines: unreached.len(), unreached, edges, depths, passed }
    }

    /// Runs a play for one slice, and gives the lines that it finished with what was new in them.
    pub fn advance(
        &mut self,
        play: &mut Play,
        counts: &mut Counts,
        outline: &Outline,
        budget: &mut Budget,
    ) -> (Vec<(u32, u32)>, Novelty) {
        play.advance(&mut self.unreached, |at| outline.position(at).is_some_and(|at| at.part == 0), budget);
        let visits = play.take_visits();
        let next_lines = visits.iter().chain(play.profile()).skip(1).map(|&(line, _)| line);
        let mut novelty = Novelty::None;
        for (&(line, steps), next) in visits.iter().zip(next_lines) {
            if self.edges.insert((line, steps.min(MOST_STEPS), next)) {
                self.passed.insert(line);
                novelty = Novelty::Edge;
            }
            if counts.count(line).is_some_and(|n| n.is_power_of_two() && self.depths.insert((line, n))) {
                novelty = novelty.max(Novelty::Depth);
            }
        }
        if play.status == Status::Over(Stop::End) {
            self.passed.extend(visits.last().map(|&(line, _)| line));
        }
        (visits, novelty)
    }

    pub fn lines(&self) -> usize {
        self.lines
    }

    pub fn lines_run(&self) -> usize {
        self.lines - self.unreached.len()
    }

    pub fn was_passed(&self, line: u32) -> bool {
        self.passed.contains(&line)
    }

    /// Whether a line, or the one after it, is still to be reached.
    pub fn is_at_frontier(&self, line: u32, outline: &Outline) -> bool {
        let next = self.unreached.range(line..).next();
        next.is_some_and(|&next| outline.are_adjacent(line, next))
    }
}
