//! Chooses among a line's readings by a check that the right one passes, such as a checksum.
//!
//! Readings are ranked first and checked after, since some wrong ones pass too. So a check only adds to the
//! cost of those that fail it, and never overrules the other evidence.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::program::Program;
use super::state::{LineState, Other};
use crate::cost::Bits;
use crate::edit::{self, Edit, overlap};
use crate::noise::TWIN;
use crate::search::Graph;

/// How many combinations of a line's doubts are tried.
const MOST_TRIED: usize = 1500;
/// Readings are kept as rivals up to this much dearer than the best.
const RIVALS: Bits = 6.0;

/// Makes the cheapest reading the best one, with the cost that `check` gives each, and says whether it passes.
pub fn amend(
    program: &mut Program,
    state: &mut LineState,
    position: usize,
    check: impl Fn(&Program, &LineState, &str) -> Bits,
) -> bool {
    let best = state.best.text.clone();
    let mut readings = vec![(check(program, state, &best), best.clone())];
    let mut least = readings[0].0;
    let others = &state.others;
    let costs: Vec<Bits> = others.iter().map(|other| other.extra).collect();
    let clash = |a: usize, b: usize| overlap(&others[a].edit.span, &others[b].edit.span);
    for (extra, chosen) in Subsets::new(&costs, clash).take(MOST_TRIED) {
        if extra > least + RIVALS {
            break;
        }
        let mut edits: Vec<Edit> = chosen.into_iter().map(|index| others[index].edit.clone()).collect();
        edits.sort_by_key(|edit| edit.span.start);
        let text = edit::applied(&best, &edits);
        let cost = extra + check(program, state, &text);
        least = least.min(cost);
        readings.push((cost, text));
    }
    if readings[0].0 > 0.0 {
        program.leave_out(state, position);
        readings.extend(one_slip_away(program, state, position, |text| check(program, state, text) == 0.0));
        program.put_back(state, position);
    }

    readings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (least, chosen) = readings.remove(0);
    if program.revise(state, position, &[Edit::between(&best, &chosen)]) {
        let rivals =
            readings.iter().take_while(|rival| rival.0 < least + RIVALS).filter(|rival| rival.1 != chosen);
        let other =
            |(cost, text): &(Bits, String)| Other { edit: Edit::between(&chosen, text), extra: cost - least };
        state.others = rivals.map(other).collect();
    }
    check(program, state, &state.best.text) == 0.0
}

/// The readings that pass and are one more look-alike from the best, in strings too, with their extra costs.
/// Nothing else speaks for them, so none comes cheaper than a twin.
fn one_slip_away(
    program: &Program,
    state: &LineState,
    position: usize,
    passes: impl Fn(&str) -> bool,
) -> Vec<(Bits, String)> {
    let (best, graph) = (&state.best.text, Graph::new(&state.seen, &program.channel));
    let cost = |text: &str| program.judge(state, position).weigh(text.to_owned(), graph.align(text).1).cost;
    let edits = best.char_indices().skip(state.seen.open.start).flat_map(|(at, glyph)| {
        let rules = program.channel.rules_at(&best[at..]);
        let doubled = (glyph == ' ').then(|| Edit::new(at..at, " "));
        rules.map(move |rule| Edit::new(at..at + rule.seen.len(), &*rule.printed)).chain(doubled)
    });
    let is_ranked =
        |edit: &Edit| state.others.iter().any(|other| other.edit.applied_to(best) == edit.applied_to(best));
    let passing = edits.filter(|edit| passes(&edit.applied_to(best)) && !is_ranked(edit));
    let base = cost(best);
    passing.map(|edit| edit.applied_to(best)).map(|text| ((cost(&text) - base).max(TWIN), text)).collect()
}

/// The sets of things that do not clash, by their indices, cheapest first.
pub struct Subsets<'a, F> {
    /// In rising order.
    costs: &'a [Bits],
    clash: F,
    /// Costs are not negative, so their bit patterns sort as they do.
    waiting: BinaryHeap<Reverse<(u32, Vec<usize>)>>,
}

impl<'a, F: Fn(usize, usize) -> bool> Subsets<'a, F> {
    pub fn new(costs: &'a [Bits], clash: F) -> Self {
        let mut subsets = Self { costs, clash, waiting: BinaryHeap::new() };
        subsets.wait(&[], 0);
        subsets
    }

    /// Queues a set with the cheapest thing from `from` on that goes with it.
    fn wait(&mut self, set: &[usize], from: usize) {
        let goes = |&next: &usize| set.iter().all(|&member| !(self.clash)(member, next));
        if let Some(next) = (from..self.costs.len()).find(goes) {
            let set = [set, &[next]].concat();
            let cost: Bits = set.iter().map(|&member| self.costs[member].max(0.0)).sum();
            self.waiting.push(Reverse((cost.abs().to_bits(), set)));
        }
    }
}

impl<F: Fn(usize, usize) -> bool> Iterator for Subsets<'_, F> {
    type Item = (Bits, Vec<usize>);

    /// Every set follows from just one cheaper one, by adding to it or by replacing its last member.
    fn next(&mut self) -> Option<Self::Item> {
        let Reverse((cost, set)) = self.waiting.pop()?;
        let (&last, others) = set.split_last()?;
        self.wait(&set, last + 1);
        self.wait(others, last + 1);
        Some((f32::from_bits(cost), set))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_subset_without_a_clash_comes_once_and_in_order() {
        let subsets: Vec<_> = super::Subsets::new(&[1.0, 2.0, 4.0], |a, b| (a, b) == (0, 1)).collect();
        let wanted = [(1.0, vec![0]), (2.0, vec![1]), (4.0, vec![2]), (5.0, vec![0, 2]), (6.0, vec![1, 2])];
        assert_eq!(subsets, wanted);
    }
}
