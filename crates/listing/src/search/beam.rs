//! A Viterbi beam search over a lattice, with the dialect's parser as the judge of every step.
//!
//! Readings advance along the line together. One is dropped when it costs too much more than the best that has come
//! as far. Of two that reach one state only the cheaper goes on, and the other is kept as a [`Detour`] from it.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use typein_machine::Fit;

use super::graph::Graph;
use super::lattice::{Arc, Lattice, Setting};
use crate::cost::{Bits, NEVER, when};
use crate::fitted::Feature;
use crate::key::Key;
use crate::model::{Class, Context, Symbol};

/// How many readings go on from one node, for each breadth.
const AT_NODE: [usize; 2] = [8, 10];
/// No reading may cost more in misreadings than this, and this much more for each character.
const CEILING: (Bits, Bits) = (30.0, 2.0);

/// One token of a reading, or a blank or a speck.
#[derive(Clone, Debug)]
pub struct Step {
    pub class: Option<Class>,
    /// In [`Found::texts`], with any blank that has to be put before it.
    text: Range<usize>,
    pub misreadings: Bits,
}

/// Other steps in the place of some of the best reading's.
pub struct Detour {
    pub replaces: Range<usize>,
    pub steps: Vec<Step>,
    /// How much more it cost in the search.
    pub extra: Bits,
}

/// The best legal reading, and the ways round its parts, cheapest first.
pub struct Found {
    pub steps: Vec<Step>,
    pub detours: Vec<Detour>,
    texts: String,
    /// What stands before the statements.
    start: usize,
}

impl Found {
    /// The whole line with some detours, which are in order, and the cost of its misreadings.
    pub fn spelled(&self, detours: &[&Detour]) -> (String, Bits) {
        let (mut text, mut misreadings, mut done) = (self.texts[..self.start].to_owned(), 0.0, 0);
        let mut take = |steps: &[Step]| {
            text.extend(steps.iter().map(|step| &self.texts[step.text.clone()]));
            misreadings += steps.iter().map(|step| step.misreadings).sum::<Bits>();
        };
        for detour in detours {
            take(&self.steps[done..detour.replaces.start]);
            take(&detour.steps);
            done = detour.replaces.end;
        }
        take(&self.steps[done..]);
        (text, misreadings)
    }

    pub fn is_same(&self, step: &Step, other: &Step) -> bool {
        self.texts[step.text.clone()] == self.texts[other.text.clone()]
    }

    /// The bytes that some steps have in the best reading.
    pub fn span(&self, steps: &Range<usize>) -> Range<usize> {
        let offset = |step: usize| step.checked_sub(1).map_or(self.start, |last| self.steps[last].text.end);
        offset(steps.start)..offset(steps.end)
    }
}

/// The start of a reading: one that was accepted, and one more arc.
#[derive(Clone, Copy)]
struct Hypothesis {
    before: usize,
    /// None ends the line.
    arc: Option<usize>,
    blank: bool,
    cost: Bits,
    misreadings: Bits,
    /// Whether the parser is known to take it.
    is_live: bool,
}

struct Accepted {
    hypothesis: Hypothesis,
    context: Context,
    /// In [`Search::texts`].
    text: Range<usize>,
}

struct Search<'a> {
    lattice: Lattice<'a>,
    waiting: Vec<Hypothesis>,
    /// By the rank of the node reached, then by cost. Costs are not negative, so their bit patterns sort as they do.
    queue: BinaryHeap<Reverse<(u32, u32, u32)>>,
    accepted: Vec<Accepted>,
    texts: String,
    /// Each with the accepted reading that reached its state first.
    merged: Vec<(usize, Hypothesis)>,
    ended: Vec<Hypothesis>,
}

/// The search is wide for the tokens that start at the nodes in `focus`.
pub fn search(graph: &Graph, setting: Setting, focus: Range<usize>) -> Option<Found> {
    let start = Hypothesis { before: 0, arc: None, blank: false, cost: 0.0, misreadings: 0.0, is_live: true };
    let mut search = Search {
        lattice: Lattice::new(graph, setting, focus),
        waiting: Vec::with_capacity(4 * graph.end()),
        queue: BinaryHeap::new(),
        accepted: Vec::with_capacity(2 * graph.end()),
        texts: graph.seen.text[..graph.seen.open.start].to_owned(),
        merged: Vec::new(),
        ended: Vec::new(),
    };
    search.accepted.push(Accepted { hypothesis: start, context: setting.start, text: 0..search.texts.len() });
    search.expand(0);
    search.run();
    search.found()
}

impl Search<'_> {
    fn run(&mut self) {
        let language = self.lattice.setting.language;
        // Of the readings that were accepted at the node in hand.
        let (mut rank, mut states) = (0, Vec::<(Key, usize)>::new());
        while let Some(Reverse((next_rank, _, index))) = self.queue.pop() {
            if std::mem::replace(&mut rank, next_rank) != next_rank {
                states.clear();
            }
            let hypothesis = self.waiting[index as usize];
            let Some(arc) = hypothesis.arc.map(|arc| &self.lattice.arcs[arc]) else { continue };
            if hypothesis.cost > self.lattice.bound(arc.to) {
                continue;
            }
            let (node, mut context) = (arc.to, self.accepted[hypothesis.before].context);
            arc.symbol.iter().for_each(|symbol| context.advance(symbol, &language.constants));
            let state = context.state().and(Key::of(self.lattice.text(arc) == " "));
            if let Some(&(_, first)) = states.iter().find(|known| known.0 == state) {
                self.merged.push((first, hypothesis));
            } else if states.len() < AT_NODE[self.lattice.breadth(node) as usize]
                && (hypothesis.is_live || self.is_live(&hypothesis))
            {
                let text = self.spell(&hypothesis);
                states.push((state, self.accepted.len()));
                self.accepted.push(Accepted { hypothesis, context, text });
                self.expand(node);
            }
        }
    }

    /// Queues every way to go on from the reading that was accepted last.
    fn expand(&mut self, node: usize) {
        let Lattice { graph, setting: Setting { dialect, language, needs_blanks, .. }, .. } = self.lattice;
        let before = self.accepted.len() - 1;
        let Accepted { hypothesis: last, context, ref text } = self.accepted[before];
        let text = &self.texts[text.clone()];
        let forecast = LazyCell::new(|| language.forecast(&context));
        let [by_language, by_oddness] =
            [Feature::Language, Feature::Oddness].map(|it| it.weight() / Feature::Misreading.weight());
        let cost_of = |symbol: &Symbol| by_language * forecast(symbol) + by_oddness * symbol.oddness;
        if node == graph.end() && dialect.parse(text, None) == Fit::Whole {
            self.ended.push(Hypothesis {
                before,
                arc: None,
                cost: last.cost + cost_of(&Symbol::end()),
                ..last
            });
        }
        let touching = text.ends_with(|c: char| c.is_ascii_alphanumeric());
        let has_dropped = last.arc.is_some_and(|arc| self.lattice.text(&self.lattice.arcs[arc]).is_empty());
        let ceiling = CEILING.0 + CEILING.1 * graph.end() as f32;
        for index in self.lattice.leaving(node, &context, last.cost) {
            let arc = &self.lattice.arcs[index];
            let (text, to) = (self.lattice.text(arc), graph.place(arc.to));
            let touches = touching && text.starts_with(|c: char| c.is_ascii_alphanumeric());
            let blank =
                touches && needs_blanks && (context.last().is_keyword() || context.last() == Class::Name);
            let misread = arc.cost + if blank { graph.lost(node, ' ') } else { 0.0 };
            let (paid, bound) = (last.cost + misread, self.lattice.bound(arc.to));
            let least = arc.symbol.as_ref().map_or(0.0, |symbol| symbol.least_cost * by_language);
            // A remark excuses all that follows, so none is made by dropping what stands before a full stop.
            let is_barred = touches && runs_together(context.last(), arc) || has_dropped && text == ".";
            if paid + least > bound || is_barred || last.misreadings + misread > ceiling {
                continue;
            }
            let cost = paid + arc.symbol.as_ref().map_or(0.0, cost_of);
            let misreadings = last.misreadings + misread;
            let mut next = Hypothesis {
                before,
                arc: Some(index),
                blank,
                cost,
                misreadings,
                is_live: arc.symbol.is_none(),
            };
            let rank = graph.rank(arc.to);
            if cost < self.lattice.envelope[to] {
                next.is_live = next.is_live || self.is_live(&next);
                if !next.is_live {
                    continue;
                }
                self.lower_envelope(graph.place(node)..to, last.cost..cost);
            }
            if cost <= bound && cost < NEVER {
                self.queue.push(Reverse((rank, cost.abs().to_bits(), self.waiting.len() as u32)));
                self.waiting.push(next);
            }
        }
    }

    fn lower_envelope(&mut self, nodes: Range<usize>, costs: Range<Bits>) {
        let slope = (costs.end - costs.start) / nodes.len().max(1) as f32;
        for (least, back) in self.lattice.envelope[nodes.start + 1..=nodes.end].iter_mut().rev().zip(0u16..) {
            *least = least.min(costs.end - slope * f32::from(back));
        }
    }

    /// Adds the text of a reading to the others.
    fn spell(&mut self, hypothesis: &Hypothesis) -> Range<usize> {
        let start = self.texts.len();
        self.texts.extend_from_within(self.accepted[hypothesis.before].text.clone());
        self.texts.extend(hypothesis.blank.then_some(' '));
        self.texts.extend(hypothesis.arc.map(|arc| self.lattice.text(&self.lattice.arcs[arc])));
        start..self.texts.len()
    }

    fn is_live(&mut self, hypothesis: &Hypothesis) -> bool {
        let text = self.spell(hypothesis);
        let fit = self.lattice.setting.dialect.parse(&self.texts[text.clone()], None);
        self.texts.truncate(text.start);
        !matches!(fit, Fit::Dead { .. })
    }

    fn found(mut self) -> Option<Found> {
        self.ended.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let (best, others) = self.ended.split_first()?;
        // The accepted readings that the best one passes through. Each extends an earlier one, so they are sorted.
        let back = |&at: &usize| (at > 0).then(|| self.accepted[at].hypothesis.before);
        let mut path = Vec::from_iter(std::iter::successors(Some(best.before), back));
        path.reverse();

        let mut texts = self.texts[self.accepted[0].text.clone()].to_owned();
        let start = texts.len();
        let mut step = |hypothesis: &Hypothesis| {
            let (arc, from) = (&self.lattice.arcs[hypothesis.arc?], texts.len());
            texts.extend([if hypothesis.blank { " " } else { "" }, self.lattice.text(arc)]);
            let misreadings =
                hypothesis.misreadings - self.accepted[hypothesis.before].hypothesis.misreadings;
            Some(Step { class: arc.symbol.map(|symbol| symbol.class), text: from..texts.len(), misreadings })
        };
        let steps = Vec::from_iter(path.iter().filter_map(|&at| step(&self.accepted[at].hypothesis)));

        let merged = self.merged.iter().filter_map(|(first, loser)| {
            Some((path.binary_search(first).ok()?, loser, loser.cost - self.accepted[*first].hypothesis.cost))
        });
        let ended = others.iter().map(|other| (steps.len(), other, other.cost - best.cost));
        let detours = merged.chain(ended).filter_map(|(end, mut last, extra)| {
            let mut own = Vec::new();
            let fork = loop {
                own.extend(step(last));
                match path.binary_search(&last.before) {
                    Ok(fork) => break fork,
                    Err(_) => last = &self.accepted[last.before].hypothesis,
                }
            };
            own.reverse();
            (fork < end || own.iter().any(|step| step.class.is_some()) && fork == end).then_some(Detour {
                replaces: fork..end,
                steps: own,
                extra: when(extra > 0.0, extra),
            })
        });
        let mut detours = Vec::from_iter(detours);
        detours.sort_by(|a, b| a.extra.total_cmp(&b.extra));
        Some(Found { steps, detours, texts, start })
    }
}

/// Whether two tokens side by side would be read as one, which the lattice has as such.
fn runs_together(last: Class, next: &Arc) -> bool {
    use Class::{Name, Number, Target};
    let next = next.symbol.as_ref().map(|symbol| symbol.class);
    matches!((last, next), (Name, Some(Name | Number | Target)) | (Number | Target, Some(Number | Target)))
}
