//! The lines' own numbers, read again with what the program has taught.

use typein_machine::{Dialect, Finding, Kind, Site};

use super::odds::{self, Odds, Weighed};
use super::{LineState, Program};
use crate::cost::Bits;
use crate::cut::Draft;
use crate::grammar;
use crate::noise::{Channel, Tally};
use crate::numbering::{Numbering, either_print};

/// A listing that was typed in parts may go backwards, but hardly this often where a zero would mend it.
const FALLS: usize = 2;
const SAMPLE: usize = 500;
/// Another number is offered if it costs less than this much more.
const CLOSE: Bits = 6.0;

/// The number of a line whose label is all digits. A line without a label has its position.
pub fn literal(draft: &Draft) -> Option<u32> {
    if draft.label == 0 { Some(draft.number) } else { draft.label().seen.parse().ok() }
}

/// How many misreadings the line numbers count as, beyond their own, towards a text being a scan. A typist may put
/// the twin of a digit there, and never any other mark. A number that its neighbours would have otherwise counts too, if
/// it is out of order or there is such a mark.
pub fn signs_of_a_scan(drafts: &[Draft]) -> f32 {
    let is_stray = |glyph: char| !glyph.is_ascii_digit() && !"OoIl".contains(glyph);
    let marked = drafts.iter().filter(|draft| draft.label().seen.contains(is_stray)).count();
    let is_doubted = |&(at, draft): &(usize, &Draft)| {
        let around = &drafts[at.saturating_sub(1)..drafts.len().min(at + 2)];
        let is_in_order = around.iter().map(literal).is_sorted_by(|a, b| a.is_some() && a < b);
        literal(draft).is_none_or(|number| number != draft.number && (marked > 0 || !is_in_order))
    };
    let doubted = drafts.iter().enumerate().filter(is_doubted).count();
    let lettered = drafts.iter().filter(|draft| literal(draft).is_none()).count();
    (marked + doubted) as f32 - (lettered - marked) as f32 / 2.0
}

/// Whether the numbers keep going backwards, and would not if some of their digits were slashed zeros.
pub fn are_misread(dialect: &dyn Dialect, drafts: &[Draft]) -> bool {
    let drafts = &drafts[..drafts.len().min(SAMPLE)];
    let falls = |numbers: &[Option<u32>]| numbers.windows(2).filter(|pair| pair[0] >= pair[1]).count();
    let as_seen = falls(&drafts.iter().map(literal).collect::<Vec<_>>());
    as_seen >= FALLS && {
        let labels: Vec<_> = drafts.iter().map(Draft::label).collect();
        let mended = falls(
            &Numbering::new(&Channel::prior().clone().slashed(), grammar::highest(dialect)).solve(&labels).0,
        );
        4 * mended < as_seen
    }
}

pub(super) fn renumber(program: &mut Program, states: &mut [LineState], first_time: bool) {
    if !grammar::is_numbered(program.dialect) {
        return;
    }
    let labels: Vec<_> = states.iter().map(|state| state.draft.label()).collect();
    let solve = |channel: &Channel| numbering(program, channel, states, !first_time).solve(&labels);
    let numbers =
        if first_time { either_print(&program.channel, &labels, solve) } else { solve(&program.channel).0 };
    for (state, number) in states.iter_mut().zip(numbers) {
        state.number = number.unwrap_or(state.number);
    }
    program.set_lines(states);
}

fn numbering<'a>(
    program: &Program,
    channel: &'a Channel,
    states: &[LineState],
    trust_steps: bool,
) -> Numbering<'a> {
    let numbers: Vec<u32> = states.iter().map(|state| state.number).filter(|_| trust_steps).collect();
    let targets = states.iter().flat_map(LineState::targets).collect();
    Numbering::new(channel, grammar::highest(program.dialect)).informed(&numbers, targets)
}

/// Counts the digits of a number, and how they were seen.
pub fn count(tally: &mut Tally, seen: &str, number: u32) {
    let printed = number.to_string();
    if seen.chars().count() == printed.len() {
        tally.printed(&printed);
        tally.checked(&printed);
        tally.zeros.add_number(&printed, seen, 1.0);
        for (digit, glyph) in printed.chars().zip(seen.chars()).filter(|pair| pair.0 != pair.1) {
            tally.misread(&digit.to_string(), &glyph.to_string());
        }
    }
}

/// The finding about a line's number, if that is not what was seen.
pub(super) fn finding(program: &Program, states: &[LineState], position: usize) -> Option<Weighed> {
    let LineState { draft, number, .. } = states[position];
    if literal(draft) == Some(number) {
        return None;
    }
    let neighbour = |at: Option<usize>| Some(states.get(at?)?.number);
    let (before, after) = (neighbour(position.checked_sub(1)), neighbour(Some(position + 1)));
    let around = &states[position.saturating_sub(20)..states.len().min(position + 20)];
    let mut rivals =
        numbering(program, &program.channel, around, true).rivals(&draft.label(), before, number, after);
    let evidence =
        Odds { program, state: &states[position] }.of_label(odds::lead(rivals.iter().map(|rival| rival.1)));
    rivals.retain(|rival| rival.1 < CLOSE);
    rivals.truncate(super::explain::MOST_ALTERNATIVES);
    let why = match (before.filter(|&before| before < number), after.filter(|&after| after > number)) {
        (Some(before), Some(after)) => format!("the line stands between {before} and {after}"),
        (Some(before), None) => format!("the line follows {before}"),
        (None, Some(after)) => format!("the line comes before {after}"),
        (None, None) => "a line starts with its number".to_owned(),
    };
    let now = number.to_string();
    let finding = Finding {
        line: Some(number),
        site: Site::Span(0..now.len()),
        was: draft.label().seen.to_owned(),
        now: Some(now),
        alternatives: rivals.iter().map(|rival| rival.0.to_string()).collect(),
        ..Finding::general(Kind::Guessed, draft.text.place(0), why)
    };
    Some(odds::weighed(finding, evidence))
}
