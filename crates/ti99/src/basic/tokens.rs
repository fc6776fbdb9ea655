//! A line as the machine stores it, and back to text as LIST shows it.
//!
//! Reserved words are one byte, and names and remarks stay text. A string, a number, an item of DATA or a
//! subprogram's name is a marker, a length and its characters. A line number is a marker and two bytes.

use super::keywords::Word;
use super::lexer::{Kind, Lexeme, Lexer};
use super::{Basic, HIGHEST_LINE};
use crate::characters;

const QUOTED: u8 = 0xC7;
const UNQUOTED: u8 = 0xC8;
const LINE_NUMBER: u8 = 0xC9;
/// No token. It stands for what cannot be stored, so that the line fails there.
const UNREADABLE: u8 = 0xFF;
/// A line's length and its closing zero have to fit in a byte.
pub const LONGEST_LINE: usize = 254;

/// The tokens of a line's statements, however wrong they are.
pub fn crunch(statements: &str, basic: Basic) -> Vec<u8> {
    pieces(statements, basic).flatten().collect()
}

/// The same for a line that is too long to store: what fits, and then a token that fails.
pub fn crunch_start(statements: &str, basic: Basic) -> Vec<u8> {
    let mut tokens = Vec::new();
    for more in pieces(statements, basic) {
        if tokens.len() + more.len() >= LONGEST_LINE {
            break;
        }
        tokens.extend(more);
    }
    tokens.push(UNREADABLE);
    tokens
}

/// The stored form of each token. Two names in a row keep a blank between them, and stay a mistake.
fn pieces(statements: &str, basic: Basic) -> impl Iterator<Item = Vec<u8>> {
    let mut previous = Kind::End;
    Lexer::new(statements, 0, basic).map(move |lexeme| {
        let is_second_name = (previous, lexeme.kind) == (Kind::Name, Kind::Name);
        previous = lexeme.kind;
        if is_second_name { [vec![b' '], stored(lexeme)].concat() } else { stored(lexeme) }
    })
}

fn stored(Lexeme { kind, text, .. }: Lexeme) -> Vec<u8> {
    let counted = |marker: u8, codes: &[u8]| [&[marker, codes.len() as u8], codes].concat();
    let capitals = || text.to_ascii_uppercase().into_bytes();
    match kind {
        Kind::Word(word) => vec![word as u8],
        Kind::Name => capitals(),
        Kind::Subprogram | Kind::BuiltIn | Kind::Number => counted(UNQUOTED, &capitals()),
        Kind::LineNumber => match text.parse::<u16>() {
            Ok(line @ ..=HIGHEST_LINE) => [&[LINE_NUMBER][..], &line.to_be_bytes()].concat(),
            _ => counted(UNQUOTED, text.as_bytes()),
        },
        Kind::Text => counted(QUOTED, &characters::unquote(text)),
        Kind::OpenText => [vec![UNREADABLE], counted(QUOTED, &characters::unquote(text))].concat(),
        Kind::Unquoted => counted(UNQUOTED, &characters::codes(text)),
        Kind::Remark => characters::codes(text),
        Kind::Stray if text.as_bytes()[0].is_ascii_graphic() => capitals(),
        Kind::Stray | Kind::End => vec![UNREADABLE],
    }
}

/// One stored token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stored<'a> {
    Word(Word),
    Name(&'a [u8]),
    Quoted(&'a [u8]),
    Unquoted(&'a [u8]),
    LineNumber(u16),
    Remark(&'a [u8]),
    Unreadable,
}

/// Each token of a line, with the offset at which it starts.
fn split(tokens: &[u8]) -> impl Iterator<Item = (usize, Stored<'_>)> {
    let (mut at, mut in_remark) = (0, false);
    std::iter::from_fn(move || {
        let rest = &tokens[at..];
        let (token, length) = match *rest {
            [] => return None,
            _ if in_remark => (Stored::Remark(rest), rest.len()),
            [marker @ (QUOTED | UNQUOTED), length, ref more @ ..] => {
                let codes = &more[..more.len().min(length.into())];
                (
                    if marker == QUOTED { Stored::Quoted(codes) } else { Stored::Unquoted(codes) },
                    2 + codes.len(),
                )
            }
            [LINE_NUMBER, high, low, ..] => (Stored::LineNumber(u16::from_be_bytes([high, low])), 3),
            [first, ..] => match rest.iter().take_while(|&&code| characters::is_printable(code)).count() {
                0 => (Word::from_token(first).map_or(Stored::Unreadable, Stored::Word), 1),
                length => (Stored::Name(&rest[..length]), length),
            },
        };
        in_remark = matches!(token, Stored::Word(Word::Rem | Word::Tail));
        at += length;
        Some((at - length, token))
    })
}

/// The text of a line's statements.
pub fn list(tokens: &[u8]) -> String {
    let mut text = String::new();
    let mut previous = None;
    for (_, token) in split(tokens) {
        if previous.is_some_and(|previous| are_spaced(previous, token)) {
            text.push(' ');
        }
        match token {
            Stored::Word(word) => text += word.name(),
            Stored::Name(name) => text.extend(name.iter().map(|&code| code as char)),
            Stored::Unquoted(codes) if matches!(previous, Some(Stored::Word(Word::Data | Word::Comma))) => {
                text += &characters::datum(codes);
            }
            Stored::Unquoted(codes) | Stored::Remark(codes) => text += &characters::spell(codes),
            Stored::Quoted(codes) => text += &characters::quote(codes),
            Stored::LineNumber(line) => text += &line.to_string(),
            Stored::Unreadable => text.push('\u{FFFD}'),
        }
        previous = Some(token);
    }
    text
}

fn are_spaced(left: Stored, right: Stored) -> bool {
    let is_symbol = |token| matches!(token, Stored::Word(word) if word.is_symbol());
    match (left, right) {
        (Stored::Word(Word::Rem), Stored::Remark([first, ..])) => {
            first.is_ascii_alphanumeric() || b"@[\\]_$".contains(first)
        }
        (_, Stored::Remark(_)) => false,
        (Stored::Word(Word::Separator), _) | (_, Stored::Word(Word::Separator | Word::Tail)) => true,
        (Stored::Word(Word::Colon), Stored::Word(Word::Colon)) => true,
        (Stored::Word(word), _) if word <= Word::Step || (Word::Or..=Word::Not).contains(&word) => true,
        _ => !is_symbol(left) && !is_symbol(right),
    }
}

/// Changes every line number that the statements mention.
pub fn renumber(tokens: &mut [u8], new: impl Fn(u16) -> u16) {
    let mentions = split(tokens).filter_map(|(at, token)| match token {
        Stored::LineNumber(line) => Some((at, line)),
        _ => None,
    });
    for (at, line) in mentions.collect::<Vec<_>>() {
        tokens[at + 1..at + 3].copy_from_slice(&new(line).to_be_bytes());
    }
}

/// Whether the line uses a word of Extended BASIC as a name, as only one typed in TI BASIC can. Extended BASIC
/// runs such a line all the same.
pub fn is_from_console(tokens: &[u8]) -> bool {
    let is_reserved =
        |name| str::from_utf8(name).is_ok_and(|name| Word::find(name, Basic::Extended).is_some());
    split(tokens).any(|(_, token)| matches!(token, Stored::Name(name) if is_reserved(name)))
}
