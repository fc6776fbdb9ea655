//! Gathers the readings of one line that are worth weighing.

use std::ops::Range;

use super::judge::{Judge, Reading, STRAINED};
use super::strings;
use crate::cost::Bits;
use crate::edit::overlap;
use crate::model::{Class, crunched};
use crate::search::{Detour, Found, Graph, Setting, Step, Trie, search};

/// A detour is weighed in full if it cost at most this much more in the search, or this much where it goes round
/// some trouble. The search knows nothing of that.
const CLOSE: Bits = 10.0;
const CLOSE_TO_TROUBLE: Bits = 20.0;
/// How many of each sort are, for one search.
const MOST_WEIGHED: usize = 14;

/// A wide search reaches this many characters beyond what is wrong.
const AROUND: usize = 6;

/// How far a line is looked into.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Only the readings that it has already.
    Reweigh,
    /// Look-alikes, specks, and whatever else the page is known to do.
    Narrow,
    /// Also any character wrong, lost or gained.
    Wide,
}

/// The readings weighed so far.
struct Pool<'a> {
    judge: &'a Judge<'a>,
    readings: Vec<Reading>,
}

impl Judge<'_> {
    /// The readings of the line, best first, and the effort that they took. If none is legal, the first is the line
    /// as seen. The search goes beyond look-alikes only where they leave something wrong.
    pub fn readings(
        &self,
        graph: &Graph,
        trie: &Trie,
        most: Effort,
        known: Vec<String>,
    ) -> (Vec<Reading>, Effort) {
        let mut pool = Pool { judge: self, readings: Vec::new() };
        pool.weigh(self.seen.text.clone(), graph.faithful(0..graph.end()));
        let strained = if most > Effort::Reweigh { pool.search(graph, trie, 0..0) } else { Vec::new() };
        known.into_iter().for_each(|text| pool.weigh_aligned(graph, text));
        let is_mistyped = !self.program.is_scan() && !pool.readings[0].is_legal;
        let troubles = pool.best().troubles.iter().filter(|trouble| trouble.fault.hints_at_a_slip());
        let wrong = troubles
            .map(|trouble| trouble.span.clone())
            .chain(strained.clone())
            .chain(is_mistyped.then_some(0..usize::MAX));
        let focus = wrong
            .reduce(|all, span| all.start.min(span.start)..all.end.max(span.end))
            .filter(|_| most == Effort::Wide);
        if let Some(focus) = &focus {
            pool.search(
                graph,
                trie,
                graph.node(focus.start).saturating_sub(AROUND)..graph.node(focus.end) + AROUND,
            );
        }
        if (is_mistyped || !strained.is_empty())
            && let Some(parted) = crunched::with_blanks(self.program.dialect, &self.seen.text)
        {
            pool.weigh_aligned(graph, parted);
        }
        pool.undo_needless(graph);
        pool.drop_speck_before_remark();
        if !self.program.is_scan() {
            let as_seen = pool.readings[0].clone();
            pool.readings
                .retain(|reading| reading.text == as_seen.text || self.is_a_slip(graph, &as_seen, reading));
        }
        pool.mend_strings(graph);
        let mut readings = pool.readings;
        readings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        (readings, if focus.is_some() { Effort::Wide } else { most.min(Effort::Narrow) })
    }
}

impl Pool<'_> {
    fn best(&self) -> &Reading {
        self.readings
            .iter()
            .fold(&self.readings[0], |best, other| if other.cost < best.cost { other } else { best })
    }

    /// The index of a reading, which is kept if it is legal or the first.
    fn weigh(&mut self, text: String, misreadings: Bits) -> Option<usize> {
        let known = self.readings.iter().position(|known| known.text == text);
        if known.is_some_and(|at| at == 0 || self.readings[at].misreadings <= misreadings + 0.01) {
            return known;
        }
        let reading =
            Some(self.judge.weigh(text, misreadings)).filter(|it| it.is_legal || self.readings.is_empty())?;
        match known {
            Some(at) => self.readings[at] = reading,
            None => self.readings.push(reading),
        }
        known.or(Some(self.readings.len() - 1))
    }

    fn weigh_aligned(&mut self, graph: &Graph, text: String) {
        if self.readings.iter().all(|known| known.text != text) {
            let misreadings = graph.align(&text).1;
            self.weigh(text, misreadings);
        }
    }

    /// Adds the readings that a search finds, and gives the bytes where the best of them is strained.
    fn search(&mut self, graph: &Graph, trie: &Trie, focus: Range<usize>) -> Vec<Range<usize>> {
        let Judge { program, number: here, position, .. } = *self.judge;
        let (dialect, needs_blanks, start) =
            (program.dialect, program.needs_blanks, program.loops.context(position));
        let setting = Setting {
            dialect,
            needs_blanks,
            words: &program.words,
            trie,
            language: &program.language,
            here,
            start,
        };
        let Some(found) = search(graph, setting, focus) else { return Vec::from_iter(Some(0..usize::MAX)) };
        let Some(mut best) = self.weigh_detours(&found, &[]) else {
            return Vec::from_iter(Some(0..usize::MAX));
        };
        let is_troubled = |detour: &Detour| {
            let span = found.span(&detour.replaces);
            self.readings[best].troubles.iter().any(|trouble| overlap(&trouble.span, &span))
        };
        // One number against another is left to the figures.
        let is_figure = |detour: &Detour| {
            let (ours, theirs) = (&found.steps[detour.replaces.clone()], &detour.steps);
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(ours, theirs)| {
                    ours.class == theirs.class
                        && (ours.class.is_some_and(Class::is_number) || found.is_same(ours, theirs))
                })
        };
        let (troubled, plain): (Vec<_>, Vec<_>) =
            found.detours.iter().partition(|detour| is_troubled(detour));
        let troubled = troubled.into_iter().take_while(|detour| detour.extra <= CLOSE_TO_TROUBLE);
        let plain =
            plain.into_iter().take_while(|detour| detour.extra <= CLOSE).filter(|detour| !is_figure(detour));
        let close = Vec::from_iter(troubled.take(MOST_WEIGHED).chain(plain.take(MOST_WEIGHED)));

        // Detours that the whole program prefers are taken. A second sweep weighs the rivals of what the first one took.
        let mut taken: Vec<&Detour> = Vec::new();
        for _ in 0..2 {
            let before = best;
            for &detour in &close {
                let apart = |other: &&Detour| {
                    other.replaces.end <= detour.replaces.start || detour.replaces.end <= other.replaces.start
                };
                let mut tried = Vec::from_iter(
                    taken.iter().copied().filter(|other| apart(other) && !std::ptr::eq(*other, detour)),
                );
                if !taken.iter().any(|other| std::ptr::eq(*other, detour)) {
                    tried.push(detour);
                    tried.sort_by_key(|detour| (detour.replaces.start, detour.replaces.end));
                }
                if let Some(better) = self
                    .weigh_detours(&found, &tried)
                    .filter(|&at| self.readings[at].cost < self.readings[best].cost)
                {
                    (best, taken) = (better, tried);
                }
            }
            if best == before {
                break;
            }
        }
        let is_strained = |step: &Step| match step.class {
            // A misread quote may as well be a lost one.
            Some(Class::Text) => step.misreadings > STRAINED * 0.75,
            class => step.misreadings > STRAINED && !class.is_some_and(Class::is_keyword),
        };
        let own = (0..found.steps.len()).filter(|&at| is_strained(&found.steps[at])).map(|at| at..at + 1);
        let others = taken
            .iter()
            .filter(|detour| detour.steps.iter().any(is_strained))
            .map(|detour| detour.replaces.clone());
        own.chain(others).map(|steps| found.span(&steps)).collect()
    }

    fn weigh_detours(&mut self, found: &Found, detours: &[&Detour]) -> Option<usize> {
        let (text, misreadings) = found.spelled(detours);
        self.weigh(text, misreadings)
    }

    /// The lattice has no blanks inside tokens, but some dialects do not mind them.
    fn undo_needless(&mut self, graph: &Graph) {
        let best = self.best().text.clone();
        if best.matches(' ').count() < graph.seen.text.matches(' ').count() {
            let mut slips = graph.align(&best).0;
            slips.retain(|slip| {
                &graph.seen.text[slip.edit.span.clone()] != " "
                    || !slip.edit.text.is_empty()
                    || graph.seen.is_wrap(&slip.edit)
            });
            let text =
                slips.iter().rev().fold(graph.seen.text.clone(), |text, slip| slip.edit.applied_to(&text));
            self.weigh_aligned(graph, text);
        }
    }

    /// A mark that clings to REM and had to be changed is dirt, rather than a misread first word.
    fn drop_speck_before_remark(&mut self) {
        let best = self.best();
        let Some(word) = best.lexemes.iter().find(|lexeme| lexeme.class == Class::RemarkWord) else { return };
        let (head, remark) = best.text.split_at(word.span.end);
        let Some(rest) = remark.strip_prefix(|mark: char| mark.is_ascii_punctuation()) else { return };
        let seen = &self.judge.seen.text;
        if (rest.is_empty() || rest.starts_with(' ')) && seen.ends_with(rest) && !seen.ends_with(remark) {
            self.weigh([head, rest].concat(), best.misreadings);
        }
    }

    /// Mends the insides of the strings of every reading that may matter. Their costs stay, as they all gain
    /// alike.
    fn mend_strings(&mut self, graph: &Graph) {
        let (judge, bound) = (self.judge, self.best().cost + CLOSE_TO_TROUBLE);
        if strings::mended(judge.program, graph.channel, self.best()).is_none() {
            return;
        }
        self.readings.retain(|reading| reading.cost <= bound);
        for reading in &mut self.readings {
            if let Some(text) = strings::mended(judge.program, graph.channel, reading) {
                let mended = judge.weigh(text, reading.misreadings);
                if mended.is_legal {
                    *reading = Reading { cost: reading.cost, ..mended };
                }
            }
        }
    }
}
