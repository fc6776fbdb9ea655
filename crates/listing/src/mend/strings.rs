//! The insides of strings, where grammar has no say.
//!
//! Three things can still be told: a brace code with a misread brace or letter, a character that the string's
//! purpose rules out, and a digit in the middle of a word on a page that keeps making that mistake.

use std::ops::Range;

use typein_machine::Meaning;

use super::judge::Reading;
use super::{LONGEST_LINE, LineState, Program};
use crate::cost::{Bits, NEVER};
use crate::edit::{self, Edit};
use crate::model::Class;
use crate::noise::{Channel, skeleton};

/// Each letter of a code's name that is there makes up for this much misreading.
const LETTER: Bits = 4.0;
/// And so does each of its braces.
const BRACE: Bits = 7.0;
/// A misreading is the page's habit once it has happened this often.
const HABIT: u32 = 3;
/// The names that every dialect takes in braces.
const COMMON_NAMES: [&str; 2] = ["SPACES", "SPACE"];

/// The line with its strings mended, if there is anything to mend.
pub(super) fn mended(program: &Program, channel: &Channel, reading: &Reading) -> Option<String> {
    let mut edits = Vec::new();
    for string in reading.lexemes.iter().filter(|lexeme| lexeme.class == Class::Text) {
        let start = string.span.start + 1;
        let inside = reading.text.get(start..string.span.end).unwrap_or_default().trim_end_matches('"');
        let alphabet = reading.facts.iter().find_map(|fact| match fact.meaning {
            Meaning::Alphabet(alphabet) if fact.span == string.span => Some(alphabet),
            _ => None,
        });
        let found = alphabet.map_or_else(
            || in_text(program, channel, inside),
            |letters| in_alphabet(channel, inside, letters),
        );
        edits.extend(
            found
                .into_iter()
                .map(|edit| Edit { span: start + edit.span.start..start + edit.span.end, ..edit }),
        );
    }
    (!edits.is_empty()).then(|| edit::applied(&reading.text, &edits))
}

/// Whether a string holds a character that its purpose rules out.
pub(super) fn has_strangers(reading: &Reading) -> bool {
    reading.facts.iter().any(|fact| match fact.meaning {
        Meaning::Alphabet(letters) => {
            reading.text[fact.span.clone()].contains(|c| c != '"' && !letters.contains(c))
        }
        _ => false,
    })
}

/// Whether the page shows a code with both its braces.
pub(super) fn has_codes(program: &Program, states: &[LineState]) -> bool {
    let lines = states.iter().map(|state| &state.seen.text).filter(|text| text.len() <= LONGEST_LINE);
    lines
        .flat_map(|text| text.match_indices('{').map(|(at, _)| &text[at..]))
        .any(|rest| known_code(program, rest).is_some())
}

/// The brackets that several strings start with, around the name of a code. Some printers had no braces.
pub(super) fn brackets(program: &Program, states: &[LineState]) -> Option<(&'static str, &'static str)> {
    let is_code = |text: &str| {
        program.dialect.lexicon().controls.contains(&text) && !matches!(text, "RETURN" | "SPACE")
    };
    [("(", ")"), ("<", ">")].into_iter().find(|&(open, close)| {
        let strings = states.iter().flat_map(|state| state.seen.text.split('"').skip(1).step_by(2));
        let names = strings.filter_map(|string| string.trim_start().strip_prefix(open)?.split_once(close));
        names.filter(|name| is_code(name.0)).count() > 1
    })
}

fn in_alphabet(channel: &Channel, text: &str, alphabet: &str) -> Vec<Edit> {
    let strangers = text.char_indices().filter(|&(_, glyph)| !alphabet.contains(glyph));
    let mend = |(at, glyph): (usize, char)| {
        let rules = channel.rules_at(&text[at..]).filter(|rule| rule.seen.len() == glyph.len_utf8());
        let rule =
            rules.filter(|rule| alphabet.contains(&rule.printed)).min_by(|a, b| a.cost.total_cmp(&b.cost))?;
        Some(Edit::new(at..at + glyph.len_utf8(), &*rule.printed))
    };
    strangers.filter_map(mend).collect()
}

fn in_text(program: &Program, channel: &Channel, text: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut at = 0;
    while let Some(glyph) = text[at..].chars().next() {
        let rest = &text[at..];
        let starts_word = !text[..at].ends_with(char::is_alphanumeric);
        let found = known_code(program, rest)
            .or_else(|| code(program, channel, rest))
            .or_else(|| word(channel, rest).filter(|_| starts_word));
        let length = found.as_ref().map_or(glyph.len_utf8(), |found| found.0);
        edits.extend(
            found.filter(|found| found.1 != rest[..length]).map(|found| Edit::new(at..at + length, found.1)),
        );
        at += length;
    }
    edits
}

/// The code that starts the text, if the dialect reads it as it is.
fn known_code(program: &Program, text: &str) -> Option<(usize, String)> {
    let close = match text.chars().next()? {
        '{' => '}',
        '[' => ']',
        _ => return None,
    };
    let code = &text[..=text.find(close)?];
    let typed = |inside: &str| program.dialect.typed(&program.cased(&format!("1 PRINT \"{inside}\"")));
    let is_read = typed(code).len() != typed("").len() + code.chars().count();
    (is_read && !code[1..].contains('{')).then(|| (code.len(), code.to_owned()))
}

/// The code that the start of the text is a misreading of, and how many bytes of the text it takes.
fn code(program: &Program, channel: &Channel, text: &str) -> Option<(usize, String)> {
    let mut best: (Bits, Option<(usize, String)>) = (0.0, None);
    // What looks like a count may be the name's first letter, as in `{1NV}`.
    let starts = braces(channel, '{', text).into_iter();
    let starts =
        starts.flat_map(|brace| [count(&text[brace.0..], false), 0..0].map(|before| (brace, before)));
    for ((opener, opening), before) in starts {
        let start = opener + before.end;
        let Some(first) = text[start..].chars().next().map(skeleton) else { continue };
        let names = program.dialect.lexicon().controls.iter().chain(&COMMON_NAMES);
        // The `C` of `(CLR)` is no brace.
        if names.clone().any(|name| name.len() > 2 && text.starts_with(name)) {
            return None;
        }
        for name in names.filter(|name| name.len() > 1 && name.starts_with(|c| skeleton(c) == first)) {
            let Some((length, misread)) = spelled(channel, name, &text[start..]) else { continue };
            let after = if before.is_empty() { count(&text[start + length..], true) } else { 0..0 };
            for tail in [after.end, 0] {
                let end = start + length + tail;
                for (closer, closing) in braces(channel, '}', &text[end..]) {
                    let (open, close) = (&text[..opener], &text[end..end + closer]);
                    let gain = LETTER * (name.len() + tail + before.len()) as f32 + 2.0 * BRACE
                        - opening
                        - misread
                        - closing
                        - BRACE;
                    if gain > best.0
                        && (is_believable(channel, open, close, program.has_codes)
                            || program.brackets == Some((open, close)))
                    {
                        let code =
                            ["{", &text[opener..start], name, &text[start + length..end], "}"].concat();
                        best = (gain, Some((end + closer, code)));
                    }
                }
            }
        }
    }
    best.1
}

/// Two brackets that match are probably meant, as in "PRESS (RETURN)", unless the page keeps making them of
/// braces. Any others are not, in a listing that `has_codes`.
fn is_believable(channel: &Channel, open: &str, close: &str, has_codes: bool) -> bool {
    let is_habit = |brace, seen| channel.rule(brace, seen).is_some_and(|rule| rule.count >= HABIT);
    let is_known = |brace, seen| channel.rule(brace, seen).is_some();
    match (open, close) {
        ("{", _) | (_, "}") => true,
        _ if has_codes && !matches!((open, close), ("(", ")") | ("[", "]")) && !close.is_empty() => {
            !open.chars().chain(close.chars()).all(char::is_alphabetic)
        }
        ("(", ")") | ("[", "]") | ("<", ">") => is_habit("{", open) && is_habit("}", close),
        _ => {
            is_known("{", open)
                && is_known("}", close)
                && !(open.chars().chain(close.chars()).all(char::is_alphabetic))
        }
    }
}

/// The ways in which the start of the text may be a brace: how many bytes, and the cost.
fn braces(channel: &Channel, brace: char, text: &str) -> Vec<(usize, Bits)> {
    let rules = channel.rules_at(text).filter(|rule| rule.printed.starts_with(brace));
    let mut ways: Vec<_> = rules.map(|rule| (rule.seen.len(), rule.cost)).collect();
    match text.chars().next() {
        Some(glyph) if glyph == brace => return vec![(1, 0.0)],
        Some('{' | '}' | ' ' | 'A'..='Z') | None => {}
        Some(glyph) => ways.push((glyph.len_utf8(), channel.arbitrary(brace).min(channel.stray))),
    }
    ways.extend(
        (brace == '}' && !text.starts_with(char::is_alphanumeric)).then_some((0, channel.stray + 1.0)),
    );
    ways
}

/// The bytes of a repeat count at the start of the text, with the blank that sets it off from the name.
fn count(text: &str, follows_name: bool) -> Range<usize> {
    let start = usize::from(follows_name && text.starts_with([' ', '*', ':']));
    let digits = text[start..].bytes().take(2).take_while(u8::is_ascii_digit).count();
    match digits {
        0 => 0..0,
        _ if follows_name => 0..if start == 0 { 0 } else { start + digits },
        _ => 0..digits + usize::from(text[digits..].starts_with(' ')),
    }
}

/// How many bytes of the text spell the name, and at what cost.
fn spelled(channel: &Channel, name: &str, text: &str) -> Option<(usize, Bits)> {
    let mut glyphs = text.char_indices().peekable();
    let (mut end, mut total) = (0, 0.0);
    for letter in name.chars() {
        total += glyphs.next_if(|glyph| glyph.1 == ' ' && letter != ' ').map_or(0.0, |_| LETTER);
        let (at, glyph) = glyphs.next()?;
        let cost = if glyph.eq_ignore_ascii_case(&letter) { 0.0 } else { channel.swap(letter, glyph) };
        (end, total) = (at + glyph.len_utf8(), total + if cost < channel.lost { cost } else { NEVER });
    }
    (total < NEVER).then_some((end, total))
}

/// The word or number that starts the text, if one of the page's habits has put a stranger into it.
fn word(channel: &Channel, text: &str) -> Option<(usize, String)> {
    let word = &text[..text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len())];
    let (capitals, digits) =
        (word.matches(char::is_uppercase).count(), word.matches(char::is_numeric).count());
    let is_word = 2 * capitals > word.len()
        && word.contains(|c: char| c.is_ascii_uppercase() && !c.is_ascii_hexdigit());
    let mend = |(at, glyph): (usize, char)| {
        let is_inner = at > 0 && at + 1 < word.len();
        let twin = match glyph {
            '0' if is_word && capitals > 1 && at + 1 < word.len() => 'O',
            '1' | 'l' if is_word && is_inner => 'I',
            '5' if is_word && is_inner => 'S',
            'O' | 'o' if digits > 0 && word.chars().all(|c| c.is_ascii_digit() || "Oo".contains(c)) => '0',
            _ => return (glyph.is_ascii_uppercase() == is_word && !glyph.is_lowercase()).then_some(glyph),
        };
        let times = |printed: char, seen: char| {
            channel.rule(&printed.to_string(), &seen.to_string()).map_or(0, |rule| rule.count)
        };
        (times(twin, glyph) + times(glyph, twin) >= HABIT).then_some(twin)
    };
    let is_mixed = digits > 0 && digits < word.len() || word.contains('l');
    is_mixed
        .then(|| word.char_indices().map(mend).collect::<Option<String>>())?
        .map(|mended| (word.len(), mended))
}
