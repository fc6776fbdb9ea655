//! Which blocks follow on from each other, by their numbers and the words between them.
//!
//! An article may hand out one program in fragments, in any order, and show lines that are not to be typed. A book
//! may print several programs with nothing but a heading between them.

use std::collections::BTreeMap;

use typein_listing::{Block, Gap};
use typein_machine::{DialectKind, Finding, Kind, Line};

use super::lead_in::LeadIn;
use super::program::{Input, input_at};
use crate::{Document, Names};

/// Programs start at or below this number, or at [`HIGH_START`].
const LOW_START: u32 = 100;
const HIGH_START: u32 = 1000;
/// The usual step between line numbers.
const STEP: u32 = 10;
/// With no text between them, two blocks are two programs only if both are this long.
const SUBSTANTIAL: usize = 5;
/// More rows than this between two blocks are more than a running head.
const RUNNING_HEAD: usize = 6;
/// The most rows of a block that is only shown.
const LONGEST_ASIDE: usize = 20;

/// Blocks that follow on from each other.
#[derive(Default)]
pub(super) struct Run {
    pub blocks: Vec<Block>,
    pub doubts: Vec<Finding>,
    /// The latest line of each number.
    lines: BTreeMap<u32, Line>,
}

enum Verdict {
    GoesOn,
    StartsAnew,
    /// The prose says that it is no part of the program.
    Aside,
    /// It would replace lines of a program that was printed whole, and nothing asks for that.
    Shown,
}

pub(super) fn runs(document: &Document, names: &Names, inputs: &[Input], blocks: Vec<Block>) -> Vec<Run> {
    let (mut runs, mut asides) = (Vec::<Run>::new(), Vec::new());
    // The run of numbered lines that may go on. Machine code may stand between its blocks.
    let (mut open, mut end) = (None, 0);
    for block in blocks {
        let gap = end.min(block.rows.start)..block.rows.start;
        end = end.max(block.rows.end);
        if block.kind != DialectKind::Basic {
            runs.push(Run { blocks: vec![block], ..Run::default() });
            continue;
        }
        let lead_in = LeadIn::read(document, gap);
        let is_unbroken = |&run: &usize| {
            let last = runs[run].last();
            input_at(inputs, last.rows.start) == input_at(inputs, block.rows.start)
                && document.new_captions(last.rows.end.min(block.rows.start)..block.rows.start).is_empty()
        };
        let verdict = match open.filter(is_unbroken) {
            _ if block.rows.len() <= LONGEST_ASIDE && lead_in.sets_aside() => Verdict::Aside,
            Some(run) => runs[run].verdict(&block, &lead_in, names),
            None => Verdict::StartsAnew,
        };
        match (verdict, open) {
            (Verdict::Aside, _) => asides.push(block),
            (Verdict::Shown, Some(run)) => runs[run].doubt(&block),
            (Verdict::GoesOn, Some(run)) => runs[run].push(block),
            _ => {
                open = Some(runs.len());
                runs.push(Run::of(block));
            }
        }
    }
    // With nothing to change, the changes are the program.
    if runs.is_empty() { asides.into_iter().map(Run::of).collect() } else { runs }
}

impl Run {
    fn of(block: Block) -> Self {
        let mut run = Self::default();
        run.push(block);
        run
    }

    fn last(&self) -> &Block {
        &self.blocks[self.blocks.len() - 1]
    }

    fn push(&mut self, block: Block) {
        self.lines.extend(block.lines.iter().map(|line| (line.number, line.clone())));
        self.blocks.push(block);
    }

    fn clashes(&self, line: &Line) -> bool {
        self.lines.get(&line.number).is_some_and(|known| known.body().trim() != line.body().trim())
    }

    fn doubt(&mut self, shown: &Block) {
        let finding = |line: &Line| {
            let why = format!(
                "the article shows line {} again like this, but does not say to type it",
                line.number
            );
            let doubt = Finding::general(Kind::Suspect, line.place(), why);
            Finding { line: Some(line.number), was: line.text.to_string(), ..doubt }
        };
        let doubts: Vec<_> = shown.lines.iter().filter(|line| self.clashes(line)).map(finding).collect();
        self.doubts.extend(doubts);
    }

    fn verdict(&self, block: &Block, lead_in: &LeadIn, names: &Names) -> Verdict {
        let clashing = block.lines.iter().filter(|line| self.clashes(line)).count();
        let repeated = block.lines.iter().filter(|line| self.lines.contains_key(&line.number)).count();
        let is_variant = clashing > 0
            && 2 * repeated >= block.lines.len()
            && block.gap == Gap::Text
            && block.rows.len() <= LONGEST_ASIDE;
        let was_printed_whole = || self.blocks.iter().any(|own| 2 * own.lines.len() > self.lines.len());
        let starts_anew = self.ends_before(block, clashing, lead_in, names);
        match () {
            () if is_variant && (!starts_anew || block.lines.len() == 1) && lead_in.disowns() => {
                Verdict::Aside
            }
            () if starts_anew => Verdict::StartsAnew,
            () if is_variant
                && lead_in.has_prose()
                && !lead_in.asks_for_change()
                && repeated == block.lines.len()
                && was_printed_whole() =>
            {
                Verdict::Shown
            }
            () => Verdict::GoesOn,
        }
    }

    /// Whether a block, of whose lines some are `clashing` with this run's, starts another program.
    fn ends_before(&self, block: &Block, clashing: usize, lead_in: &LeadIn, names: &Names) -> bool {
        let (first, several) = (&block.lines[0], block.lines.len() > 1);
        let last = self.last().lines.last().map_or(0, |line| line.number);
        let lowest = self.lines.first_key_value().map_or(0, |(&number, _)| number);
        let shorter = block.lines.len().min(self.lines.len());
        let is_rewritten = shorter >= SUBSTANTIAL && 2 * clashing >= shorter;
        if block.gap != Gap::Text {
            return is_rewritten && (first.number <= lowest || block.gap > Gap::Blank);
        }

        let goes_back = first.number <= last;
        let carries_on = !goes_back && first.number - last <= STEP;
        let like_a_start = first.number <= LOW_START || first.number == HIGH_START || first.number == lowest;
        let is_far = block.rows.start > self.last().rows.end + RUNNING_HEAD;
        let is_titled = first.body().get(..3).is_some_and(|word| word.eq_ignore_ascii_case("REM"));
        // In plain text a running head looks like a heading, so it takes prose and a fresh number as well.
        let is_headed = match lead_in.heading {
            Some((_, true)) => !carries_on || first.number == LOW_START || first.number == HIGH_START,
            Some((_, false)) => lead_in.has_prose() && like_a_start && !carries_on,
            None => false,
        };
        let is_asked_for =
            || lead_in.says_to_add() || clashing > 0 && lead_in.asks_for_change() && first.number > lowest;
        match () {
            () if is_rewritten || goes_back && clashing > 0 && !lead_in.audience(names).is_empty() => true,
            () if lead_in.is_numbered_example => !carries_on || is_far && like_a_start,
            () if like_a_start && is_titled && several && !carries_on => true,
            () if (like_a_start || !carries_on) && (lead_in.says_new() || lead_in.heads_version(names))
                || is_headed && !is_asked_for() =>
            {
                true
            }
            () if goes_back && lead_in.introduces() => {
                like_a_start && first.number <= lowest && clashing > 0 && several
            }
            () if goes_back => like_a_start && (first.number <= lowest || !lead_in.has_prose()),
            () => like_a_start && !carries_on && !lead_in.introduces() && is_far,
        }
    }
}
