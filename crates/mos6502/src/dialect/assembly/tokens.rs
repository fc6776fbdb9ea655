//! The tokens of a line, for editors to colour, and the places in memory that it names.

use std::ops::Range;

use typein_machine::{Fact, Meaning, Name, NameKind, Token};

use super::reading::Reading;
use crate::assembler::cursor::{Cursor, continues_name};

pub fn tokens(text: &str, reading: &Reading) -> Vec<Fact> {
    let fact = |span: Range<usize>, token| Fact { span, meaning: Meaning::Token(token) };
    let end = if reading.problem().is_some() { text.len() } else { reading.end() };
    let mut facts = Vec::new();
    let mut cursor = Cursor::new(&text[..end]);
    loop {
        cursor.skip_spaces();
        let start = cursor.at;
        let Some(token) = next_token(&mut cursor) else { break };
        let token = match token {
            Token::Name | Token::Number if reading.numbers.iter().any(|n| n.end == cursor.at) => {
                Token::LineNumber
            }
            Token::Name if reading.statements.iter().any(|statement| statement.span.start == start) => {
                Token::Keyword
            }
            other => other,
        };
        facts.push(fact(start..cursor.at, token));
    }
    let comment = text[end..].trim_start();
    if !comment.is_empty() {
        facts.push(fact(text.len() - comment.len()..text.len(), Token::Remark));
    }
    let places = Vec::from_iter(places(text, &facts));
    let read = |span: Range<usize>| {
        let name = Name::new(NameKind::Scalar, text[span.clone()].to_ascii_uppercase());
        Fact { span, meaning: Meaning::Read(name) }
    };
    facts.extend(places.into_iter().map(read));
    facts
}

/// Each number or symbol that stands straight after a mnemonic.
pub fn places<'a>(text: &'a str, facts: &'a [Fact]) -> impl Iterator<Item = Range<usize>> + 'a {
    let pairs = facts.windows(2).filter(|pair| match [&pair[0].meaning, &pair[1].meaning] {
        [Meaning::Token(Token::Keyword), Meaning::Token(Token::Number)] => true,
        [Meaning::Token(Token::Keyword), Meaning::Token(Token::Name)] => &text[pair[1].span.clone()] != "A",
        _ => false,
    });
    pairs.map(|pair| pair[1].span.clone())
}

fn next_token(cursor: &mut Cursor) -> Option<Token> {
    if cursor.peek() != Some(':') && cursor.name().is_some() {
        return Some(Token::Name);
    }
    Some(match cursor.take()? {
        '$' | '%' | '0'..='9' => {
            cursor.take_while(continues_name);
            Token::Number
        }
        quote @ ('"' | '\'') => {
            let length = cursor.rest().find(quote).map(|at| at + 1);
            cursor.at += length.unwrap_or(cursor.peek().map_or(0, char::len_utf8));
            Token::Text
        }
        ',' | ':' | '(' | ')' | '[' | ']' => Token::Punctuation,
        _ => Token::Operator,
    })
}
