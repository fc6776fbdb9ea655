//! Mends DATA by the [sums](crate::model::totals) that the program checks it with, and a loop by the number of items
//! that there are to [read](crate::model::reads).

use super::amend::{Subsets, amend};
use super::program::Program;
use super::state::LineState;
use crate::cost::{Bits, when};
use crate::edit::{Edit, overlap};
use crate::grammar::examine;
use crate::model::reads::Reads;
use crate::model::totals::{self, Parsed};

/// A sum that is wrong for a reason that cannot be found.
const UNEXPLAINED: Bits = 20.0;
/// A loop that reads more or fewer items than there are. The page may well have lost some.
const MISCOUNTED: Bits = 7.0;
/// A loop that reads DATA has at most this many lines.
const LONGEST_LOOP: usize = 8;
/// How many combinations of the doubts in all the DATA are tried.
const MOST_TRIED: usize = 3000;
/// A way to make the whole add up is taken only if the next costs this much more.
const CLEAR_LEAD: Bits = 2.0;

fn parsed<'a>(states: &'a [LineState]) -> Vec<Parsed<'a>> {
    states.iter().map(|state| (state.best.text.as_str(), &state.best.facts[..])).collect()
}

/// The positions of the rows that end in their total.
pub fn rows(states: &[LineState]) -> Vec<usize> {
    totals::totalled_rows(&parsed(states))
}

pub fn settle(program: &mut Program, states: &mut [LineState]) {
    if !program.is_scan() {
        return;
    }
    count_items(program, states);
    for position in rows(states) {
        let adds_up = |row: &str| totals::row_total(row).is_some_and(|(sum, total)| sum == total);
        let state = &mut states[position];
        if amend(program, state, position, |_, _, row| when(!adds_up(row), UNEXPLAINED)) {
            state.passes = Some("this makes the row add up to its last item".to_owned());
        }
    }
    if let Some(expected) = totals::expected(&parsed(states)).filter(|all| all.sum != all.total) {
        let why = format!(
            "this makes the DATA add up to {}, as line {} expects",
            expected.total, states[expected.position].number
        );
        let mut changes = making_up(states, expected.total - expected.sum);
        changes.sort_by_key(|change| (change.position, change.edit.span.start));
        for line in changes.chunk_by(|a, b| a.position == b.position) {
            let (position, edits) =
                (line[0].position, Vec::from_iter(line.iter().map(|change| change.edit.clone())));
            program.revise(&mut states[position], position, &edits);
            states[position].passes = Some(why.clone());
        }
    }
}

/// Where the loops read another number of items than the DATA has, looks for a bound that makes the two agree.
fn count_items(program: &mut Program, states: &mut [LineState]) {
    let reads = Reads::of(&program.words, &parsed(states));
    let (items, demand) = (reads.items.len(), reads.demand());
    let mut loops: Vec<usize> = reads.reads.iter().filter_map(|read| read.loop_position).collect();
    loops.dedup();
    if !reads.is_exact() || items == demand || items == 0 {
        return;
    }
    for position in loops {
        let (line, rest) = states[position..].split_at_mut(1);
        let rest = parsed(&rest[..rest.len().min(LONGEST_LOOP)]);
        let own_demand = |program: &Program, text: &str| {
            let facts = examine(program.dialect, text).1;
            Reads::of(&program.words, &[&[(text, &facts[..])], &rest[..]].concat()).demand()
        };
        let others = demand.saturating_sub(own_demand(program, &line[0].best.text));
        let check = |program: &Program, _: &LineState, text: &str| {
            when(others + own_demand(program, text) != items, MISCOUNTED)
        };
        if amend(program, &mut line[0], position, check) {
            line[0].passes = Some(format!("this makes the program read all {items} items of its DATA"));
            return;
        }
    }
}

/// Another reading of a row, and what it adds to the sum.
#[derive(Clone)]
struct Change {
    position: usize,
    edit: Edit,
    extra: Bits,
    gain: i64,
}

/// The changes that add what is `missing` to the DATA, if one set of them is clearly the cheapest.
fn making_up(states: &[LineState], missing: i64) -> Vec<Change> {
    let sum = |row: &str| Some(totals::items(row)?.iter().sum::<i64>());
    let mut changes = Vec::new();
    for (position, LineState { best, others, .. }) in
        states.iter().enumerate().filter(|line| totals::is_row(&line.1.best.facts))
    {
        changes.extend(others.iter().filter_map(|other| {
            let gain = sum(&other.edit.applied_to(&best.text))? - sum(&best.text)?;
            (gain != 0).then(|| Change { position, edit: other.edit.clone(), extra: other.extra, gain })
        }));
    }
    changes.sort_by(|a, b| a.extra.total_cmp(&b.extra));
    let costs: Vec<Bits> = changes.iter().map(|change| change.extra).collect();
    let clash = |a: usize, b: usize| {
        changes[a].position == changes[b].position && overlap(&changes[a].edit.span, &changes[b].edit.span)
    };
    let tried = Subsets::new(&costs, clash).take(MOST_TRIED).take_while(|set| set.0 < UNEXPLAINED);
    let mut fitting =
        tried.filter(|set| set.1.iter().map(|&index| changes[index].gain).sum::<i64>() == missing);
    match (fitting.next(), fitting.next()) {
        (Some((cost, set)), next) if next.as_ref().is_none_or(|next| next.0 > cost + CLEAR_LEAD) => {
            set.into_iter().map(|index| changes[index].clone()).collect()
        }
        _ => Vec::new(),
    }
}
