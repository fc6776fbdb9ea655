//! Where the figures of a line stand, and what each may have been in print.

use std::cell::LazyCell;
use std::ops::Range;

use typein_machine::{Jump, Meaning};

use super::LONGEST_LINE;
use super::judge::Reading;
use super::program::Program;
use super::state::LineState;
use crate::edit::Edit;
use crate::model::figures::NumberCandidates;
use crate::model::{Class, Lexeme, spelling};
use crate::noise::could_be_digit;
use crate::search::{Graph, numerals};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Number,
    Target(Jump),
    Datum,
    /// Two digits of a hexadecimal pattern or item.
    Pair,
}

impl Kind {
    pub fn radix(self) -> u32 {
        if self == Self::Pair { 16 } else { 10 }
    }
}

/// A figure and where it stands.
pub struct Slot {
    pub position: usize,
    /// Which of its line's tokens it is.
    pub token: usize,
    pub span: Range<usize>,
    /// The same in the text as seen, or nothing if that cannot be told.
    pub seen: Range<usize>,
    pub kind: Kind,
    pub figure: NumberCandidates,
}

/// The figures of a line. In a text that is no scan, only those that had to be changed are open to doubt.
pub fn slots(program: &Program, state: &LineState, position: usize) -> Vec<Slot> {
    let LineState { best, seen, slips, .. } = state;
    if seen.text.len() > LONGEST_LINE {
        return Vec::new();
    }
    let may_be_misread = program.is_scan() || !slips.is_empty();
    let graph = LazyCell::new(|| Graph::new(seen, &program.channel));
    let slot = |(token, kind, span): (usize, Kind, Range<usize>)| {
        let text = &best.text[span.clone()];
        let as_seen = seen_span(state, &span).filter(|_| may_be_misread);
        let doubted =
            as_seen.clone().filter(|as_seen| program.is_scan() || seen.text[as_seen.clone()] != *text);
        let mut guesses = doubted.map(|as_seen| numerals(&graph, as_seen, kind.radix())).unwrap_or_default();
        guesses.retain(|guess| kind != Kind::Pair || guess.0.len() == text.len());
        // A number that the search came to by some other way is no guess among these.
        let figure = match guesses.iter().position(|guess| guess.0 == text) {
            Some(at) => NumberCandidates::new(guesses.swap_remove(at), guesses.into_iter()),
            None => NumberCandidates::new((text.to_owned(), 0.0), std::iter::empty()),
        };
        Slot { position, token, span, seen: as_seen.unwrap_or_default(), kind, figure }
    };
    let tokens = best.lexemes.iter().enumerate();
    let spans = tokens.flat_map(|(token, lexeme)| {
        figures_in(program, best, lexeme).into_iter().map(move |(kind, span)| (token, kind, span))
    });
    spans.map(slot).collect()
}

/// The figures of a token: one if it is a number, and one for each byte if it is hexadecimal.
fn figures_in(
    program: &Program,
    line: &Reading,
    Lexeme { class, span }: &Lexeme,
) -> Vec<(Kind, Range<usize>)> {
    let meanings = || line.facts.iter().filter(|fact| fact.span == *span).map(|fact| &fact.meaning);
    let spelled = &line.text[span.clone()];
    let inside = spelled.trim_start_matches(['"', '-']);
    let (start, inside) = (span.end - inside.len(), inside.trim_end_matches('"'));
    let is_hex = match class {
        Class::Text => {
            meanings().any(|meaning| matches!(meaning, Meaning::Alphabet(_))) || spelling::is_pattern(inside)
        }
        Class::Datum => program.language.item(inside) == spelling::Item::Hex,
        _ => false,
    };
    if is_hex && inside.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return (0..inside.len() / 2)
            .map(|pair| (Kind::Pair, start + 2 * pair..start + 2 * pair + 2))
            .collect();
    }
    let jump = meanings().find_map(|meaning| match meaning {
        Meaning::Jump(jump, _) => Some(Kind::Target(*jump)),
        _ => None,
    });
    let kind = if *class == Class::Datum { Kind::Datum } else { jump.unwrap_or(Kind::Number) };
    let is_decimal = !inside.is_empty() && inside.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    Vec::from_iter((class.is_number() && is_decimal).then_some((kind, start..span.end)))
}

/// The bytes of the seen text that became a span of the best reading, with any digits dropped at its ends.
fn seen_span(state: &LineState, span: &Range<usize>) -> Option<Range<usize>> {
    let placed = state.placed_slips();
    let straddles = |at: usize| placed.iter().any(|(_, placed)| placed.start < at && at < placed.end);
    if straddles(span.start) || straddles(span.end) {
        return None;
    }
    let before = placed.iter().filter(|(_, placed)| placed.end <= span.start);
    let up_to_end = placed.iter().filter(|(_, placed)| placed.start < span.end);
    let mut start = span.start.checked_add_signed(-before.map(|slip| slip.0.edit.growth()).sum::<isize>())?;
    let mut end = span.end.checked_add_signed(-up_to_end.map(|slip| slip.0.edit.growth()).sum::<isize>())?;
    for Edit { span: dropped, text } in state.slips.iter().map(|slip| &slip.edit) {
        if text.is_empty() && state.seen.text[dropped.clone()].starts_with(could_be_digit) {
            start = if dropped.end == start { dropped.start } else { start };
            end = if dropped.start == end { dropped.end } else { end };
        }
    }
    Some(start..end)
}
