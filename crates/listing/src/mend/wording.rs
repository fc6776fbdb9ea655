//! Mends strings by what they are for, and the words in them by the article's own.

use std::ops::Range;

use typein_machine::lookalike::{Likeness, likeness};

use super::judge::Reading;
use super::program::Program;
use super::state::{LineState, Other};
use crate::cost::{Bits, when};
use crate::edit::{Edit, overlap};
use crate::key::Key;
use crate::model::{Class, Context};
use crate::noise::{Channel, Rule};

/// A shorter word is one look-alike away from too many others.
const SHORTEST: usize = 4;
/// No dearer misreading is supposed.
const DEAREST: Bits = 8.0;
/// A proper name has fewer words around it to be mistaken for.
const DEAREST_IN_NAME: Bits = 11.0;
/// How much more the word as seen is taken to cost. It may be a word that the article happens to lack.
const AS_SEEN: Bits = 2.0;
/// The same for a string that is of no use as it is seen.
const USELESS: Bits = 5.0;

pub fn settle(program: &mut Program, states: &mut [LineState]) {
    for (position, state) in states.iter_mut().enumerate() {
        let best = &state.best;
        let strings = best.lexemes.iter().filter(|lexeme| lexeme.class == Class::Text);
        let words = strings.flat_map(|string| words(&best.text, string.span.clone()));
        let mut edits = by_purpose(program, best, position);
        let useless = edits.clone();
        let others = words.filter(|word| edits.iter().all(|edit| !overlap(&edit.span, word)));
        edits.extend(Vec::from_iter(others.filter_map(|word| mended(program, &best.text, word))));
        edits.sort_by_key(|edit| edit.span.start);
        // From the last, so that those before stay in place.
        for edit in edits.into_iter().rev() {
            let back = Edit::new(
                edit.span.start..edit.span.start + edit.text.len(),
                &state.best.text[edit.span.clone()],
            );
            let extra = if useless.contains(&edit) { USELESS } else { AS_SEEN };
            if program.revise(state, position, &[edit]) {
                let at = state.others.partition_point(|other| other.extra < extra);
                state.others.insert(at, Other { edit: back, extra });
            }
        }
    }
}

/// The changes that make strings into what their statements need: a device's name or command, or digits.
fn by_purpose(program: &Program, line: &Reading, position: usize) -> Vec<Edit> {
    let (mut edits, mut tokens) = (Vec::new(), 0..);
    program.language.walk(program.loops.context(position), &line.symbols, |context, symbol| {
        let Some(token) = tokens.next().filter(|_| symbol.class == Class::Text) else { return };
        let start = line.lexemes[token].span.start + 1;
        let text = line.text[start..line.lexemes[token].span.end].trim_end_matches('"');
        let is_prefix = line.symbols.get(token + 1).is_some_and(|next| next.key == Key::word("+"));
        let meant = stock_start(program, context, text).map(str::to_owned).or_else(|| {
            let is_numeral = !text.is_empty() && text.chars().all(|glyph| glyph == 'O' || glyph == '0');
            let is_confused = || program.channel.rule("0", "O").is_some_and(|rule| rule.count > 1);
            // A zero pads a number. One letter alone is as often a key or a ball.
            (is_numeral && (is_prefix || context.tests() && text.len() > 1) && is_confused())
                .then(|| "0".repeat(text.len()))
        });
        edits.extend(
            meant
                .filter(|meant| !text.starts_with(meant))
                .map(|meant| Edit::new(start..start + meant.len(), meant)),
        );
    });
    edits
}

/// The stock string that a text comes closest to starting with, if that takes only look-alikes.
fn stock_start(program: &Program, context: &Context, text: &str) -> Option<&'static str> {
    let stock = program.language.stock.strings.iter().filter(|stock| stock.0 == context.purpose());
    let priced = stock.filter_map(|&(_, stock)| {
        let (start, rest) = text.split_at_checked(stock.len()).filter(|(start, _)| start.is_ascii())?;
        let is_whole = stock.ends_with([':', '.']) || !rest.starts_with(char::is_alphabetic);
        let wrong = stock.chars().zip(start.chars()).filter(|pair| pair.0 != pair.1);
        let cost =
            |(printed, seen)| program.channel.swap(printed, seen).min(Channel::prior().swap(printed, seen));
        is_whole.then(|| (stock, wrong.map(cost).sum::<Bits>()))
    });
    priced.filter(|it| it.1 <= DEAREST_IN_NAME).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

/// The words of a string, without those of its codes in braces.
fn words(line: &str, string: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let (mut start, mut in_braces) = (string.start, false);
    line[string].split_inclusive(|c: char| !c.is_ascii_alphanumeric()).filter_map(move |piece| {
        let word = start..start + piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric()).len();
        start += piece.len();
        let is_code = in_braces;
        in_braces = piece.ends_with('{') || in_braces && !piece.ends_with('}');
        (!is_code && word.len() >= SHORTEST).then_some(word)
    })
}

/// One letter for another turns too many words into others, unless they are twins or the page keeps confusing them.
fn is_another_letter(rule: &Rule) -> bool {
    let letters = rule.printed.parse::<char>().ok().zip(rule.seen.parse::<char>().ok());
    letters.is_some_and(|(printed, seen)| {
        printed.is_alphabetic()
            && seen.is_alphabetic()
            && rule.count < 2
            && likeness(printed, seen) != Some(Likeness::Twin)
    })
}

/// The one look-alike that turns a word which the article lacks into one that it has.
fn mended(program: &Program, line: &str, span: Range<usize>) -> Option<Edit> {
    let word = &line[span.clone()];
    if program.prose.has_word(word) {
        return None;
    }
    let rules = (0..word.len()).flat_map(|at| {
        let learned = program.channel.rules_at(&word[at..]);
        learned.chain(Channel::prior().rules_at(&word[at..])).map(move |rule| (at, rule))
    });
    let fitting = rules.filter(|(_, rule)| !rule.printed.is_empty()).filter(|(at, rule)| {
        let changed = Edit::new(*at..at + rule.seen.len(), &*rule.printed).applied_to(word);
        let stem = changed.strip_suffix(['!', '?']).unwrap_or(&changed);
        let keeps_case = rule.printed.contains(char::is_lowercase) == word[1..].contains(char::is_lowercase);
        stem.len() >= SHORTEST
            && keeps_case
            && match rule.cost.max(when(is_another_letter(rule), DEAREST_IN_NAME)) {
                ..=DEAREST => program.prose.has_word(stem),
                ..=DEAREST_IN_NAME => stem.len() > SHORTEST && program.prose.has_proper_name(stem),
                _ => false,
            }
    });
    let (at, rule) = fitting.min_by(|a, b| a.1.cost.total_cmp(&b.1.cost))?;
    Some(Edit::new(span.start + at..span.start + at + rule.seen.len(), &*rule.printed))
}
