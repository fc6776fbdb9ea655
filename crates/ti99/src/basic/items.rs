//! The items of DATA, of a typed answer and of a DISPLAY record: texts between commas, in quotes or not.

use super::lexer::{Kind, Lexeme};
use crate::characters;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    pub text: Vec<u8>,
    /// A quoted item is never a number.
    pub is_quoted: bool,
}

impl From<Lexeme<'_>> for Item {
    fn from(Lexeme { kind, text, .. }: Lexeme) -> Self {
        let is_quoted = kind == Kind::Text;
        Self { text: if is_quoted { characters::unquote(text) } else { characters::codes(text) }, is_quoted }
    }
}

/// Splits the first item off a typed answer or a DISPLAY record. Gives what follows its comma, if it has one.
pub fn split_first(text: &[u8]) -> Option<(Item, Option<&[u8]>)> {
    let text = trim_blanks(text);
    let (item, rest) = match text.strip_prefix(b"\"") {
        Some(inside) => quoted(inside)?,
        None => {
            let (plain, rest) =
                text.split_at(text.iter().position(|&code| code == b',').unwrap_or(text.len()));
            (Item { text: trim_blanks(plain).to_vec(), is_quoted: false }, rest)
        }
    };
    match trim_blanks(rest) {
        [] => Some((item, None)),
        [b',', more @ ..] => Some((item, Some(more))),
        _ => None,
    }
}

fn quoted(mut rest: &[u8]) -> Option<(Item, &[u8])> {
    let mut text = Vec::new();
    loop {
        rest = match rest {
            [b'"', b'"', more @ ..] => {
                text.push(b'"');
                more
            }
            [b'"', more @ ..] => return Some((Item { text, is_quoted: true }, more)),
            [code, more @ ..] => {
                text.push(*code);
                more
            }
            [] => return None,
        };
    }
}

fn trim_blanks(text: &[u8]) -> &[u8] {
    trim_end(&text[text.iter().take_while(|&&code| code == b' ').count()..])
}

pub fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&code| code != b' ').map_or(0, |last| last + 1)]
}
