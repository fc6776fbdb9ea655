//! Runs the parser over a printed line, for its fit and its facts.

use std::ops::Range;

use typein_machine::{Fact, Fit, Meaning, Token, split_number};

use super::notation;
use crate::Kind;
use crate::basic::crunch::{Capitals, Stroke, crunch};
use crate::basic::keywords::{self, token};
use crate::basic::parser::{HIGHEST_LINE, Parser, Sink};

/// The most keys that are checked without allocating. The machine's editor takes 80 or 88.
const USUAL: usize = 192;
/// The longest keyword, less its last letter.
const LONGEST_START: usize = 8;

struct Silent;

impl Sink for Silent {
    const STRICT: bool = true;
}

struct Reporter<'a> {
    facts: &'a mut Vec<Fact>,
    line: &'a Crunched<'a>,
}

impl Sink for Reporter<'_> {
    const STRICT: bool = true;

    fn fact(&mut self, span: Range<usize>, meaning: impl FnOnce() -> Meaning) {
        self.facts.push(Fact {
            span: self.line.offset(span.start)..self.line.offset(span.end),
            meaning: meaning(),
        });
    }
}

/// A line's tokens, with the offset of each in its text.
struct Crunched<'a> {
    tokens: &'a mut [u8],
    places: &'a [u32],
    /// The offsets of the statements in the line.
    body: Range<usize>,
}

impl Crunched<'_> {
    fn offset(&self, index: usize) -> usize {
        self.places.get(index).map_or(self.body.end, |&at| self.body.start + at as usize)
    }
}

pub fn parse(kind: Kind, line: &str, mut facts: Option<&mut Vec<Fact>>) -> Fit {
    let (number, start) = split_number(line);
    let digits = line.len() - line.trim_start_matches(' ').len()..line[..start].trim_end_matches(' ').len();
    if number.is_some_and(|number| number > HIGHEST_LINE) {
        return Fit::Dead { at: digits.start };
    }
    if let (Some(facts), Some(_)) = (&mut facts, number) {
        facts.push(Fact { span: digits, meaning: Meaning::Token(Token::LineNumber) });
    }

    let (mut strokes, mut count) = ([Stroke::default(); USUAL], 0);
    notation::read(&line[start..], |stroke| {
        strokes[count.min(USUAL - 1)] = stroke;
        count += 1;
    });
    if count <= USUAL {
        return fit(kind, line, start, &strokes[..count], (&mut [0; USUAL], &mut [0; USUAL]), facts);
    }
    let mut strokes = Vec::with_capacity(count);
    notation::read(&line[start..], |stroke| strokes.push(stroke));
    fit(kind, line, start, &strokes, (&mut vec![0; count], &mut vec![0; count]), facts)
}

fn fit(
    kind: Kind,
    text: &str,
    start: usize,
    strokes: &[Stroke],
    (tokens, places): (&mut [u8], &mut [u32]),
    facts: Option<&mut Vec<Fact>>,
) -> Fit {
    let mut length = 0;
    crunch(kind, strokes, Capitals::Plain, |byte, at| {
        (tokens[length], places[length]) = (byte, at);
        length += 1;
    });
    let mut line =
        Crunched { tokens: &mut tokens[..length], places: &places[..length], body: start..text.len() };
    let parsed = match facts {
        Some(facts) => Parser::new(kind, line.tokens, 0, &mut Reporter { facts, line: &line }).statements(),
        None => Parser::new(kind, line.tokens, 0, &mut Silent).statements(),
    };
    match parsed {
        Ok(()) if length == 0 => Fit::Prefix,
        Ok(()) => Fit::Whole,
        Err(failure) if failure.at >= length => Fit::Prefix,
        Err(failure) => match line.offset(failure.at) {
            at if notation::is_cut(text, at) || ends_in_keyword(kind, text, &mut line) => Fit::Prefix,
            at => Fit::Dead { at },
        },
    }
}

/// Whether the line lives if its last letters are the start of a keyword.
fn ends_in_keyword(kind: Kind, text: &str, line: &mut Crunched) -> bool {
    let starts = (0..line.tokens.len()).rev().take(LONGEST_START);
    starts.into_iter().any(|index| {
        let tail = &text.as_bytes()[line.offset(index)..];
        let completes =
            |name: &str| name.len() > tail.len() && name.as_bytes()[..tail.len()].eq_ignore_ascii_case(tail);
        let written = line.tokens[index];
        let lives = tail.iter().all(u8::is_ascii_alphabetic)
            && keywords::of(kind).iter().zip(token::END..).any(|(entry, token)| {
                completes(entry.keyword.name) && {
                    line.tokens[index] = token;
                    let parsed = Parser::new(kind, &line.tokens[..=index], 0, &mut Silent).statements();
                    parsed.err().is_none_or(|failure| failure.at > index)
                }
            });
        line.tokens[index] = written;
        lives
    })
}
