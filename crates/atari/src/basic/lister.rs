//! Turns stored lines back into text, spaced as LIST spaces it.

use super::Language;
use super::block::Edge;
use super::keywords::{Statement, Symbol};
use super::line::{DIRECT, StoredLine, Token};
use super::syntax::Names;
use crate::notation;
use crate::os::number;

/// How Turbo-BASIC XL shows `--`, whatever follows it.
const RULE: [u8; 30] = [b'-'; _];

#[derive(Clone, Copy)]
pub struct Lister<'a> {
    pub language: Language,
    pub names: &'a Names,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Atascii,
    Notation,
}

impl Lister<'_> {
    /// Lines in ATASCII, as LIST prints them, without their ends.
    pub fn atascii<'l>(self, lines: impl Iterator<Item = StoredLine<'l>>, indents: bool) -> Vec<Vec<u8>> {
        let mut depth = 0_usize;
        let indented = |line: StoredLine| {
            let mut edges =
                line.statements().map(|statement| statement.edge().map(|(edge, _)| edge)).peekable();
            let hangs = matches!(edges.peek(), Some(Some(Edge::Divides | Edge::Closes)));
            let level = depth.saturating_sub(hangs.into());
            for edge in edges.flatten() {
                depth =
                    (depth + usize::from(edge == Edge::Opens)).saturating_sub((edge == Edge::Closes).into());
            }
            self.line(line, if indents { 2 * level } else { 0 }, Spelling::Atascii)
        };
        lines.map(indented).collect()
    }

    /// A line in typein's notation, which tokenizes back to the same line. A refused line is given as it was
    /// typed.
    pub fn text(self, line: StoredLine) -> String {
        String::from_utf8_lossy(&self.line(line, 0, Spelling::Notation)).into_owned()
    }

    fn line(self, line: StoredLine, indent: usize, spelling: Spelling) -> Vec<u8> {
        let mut text = match line.number() {
            number @ ..DIRECT => format!("{number} {:indent$}", "").into_bytes(),
            _ => Vec::new(),
        };
        for statement in line.statements() {
            match (statement.kind, spelling) {
                (Statement::Assign, _) | (Statement::Error, Spelling::Notation) => {}
                (Statement::Rule, Spelling::Atascii) => return [&text[..], &RULE].concat(),
                (Statement::Rule, _) => text.extend(Statement::Rule.name().bytes()),
                (kind, _) => text.extend(kind.name().bytes().chain([b' '])),
            }
            match spelling {
                _ if !statement.kind.is_verbatim() => {
                    statement.tokens().for_each(|token| self.write(&mut text, token, spelling))
                }
                Spelling::Atascii => text.extend(statement.verbatim()),
                Spelling::Notation => {
                    let parts: Vec<_> =
                        statement.verbatim().split(|&code| code == b'"').map(notation::encode).collect();
                    text.extend(parts.join("\"").bytes());
                }
            }
        }
        text
    }

    fn write(self, text: &mut Vec<u8>, token: Token, spelling: Spelling) {
        match token {
            Token::Number(value) => text.extend(number::format(value).bytes()),
            Token::Hex(value) => match number::to_word(value) {
                Some(word) => text.extend(format!("${}", number::hex(word)).bytes()),
                None => text.extend(number::format(value).bytes()),
            },
            Token::Text(codes, _) => text.extend([b"\"", &self.quoted(codes, spelling)[..], b"\""].concat()),
            Token::Variable(index) => text.extend(self.names.spelling(index)),
            Token::Function(function) => text.extend(function.name().bytes()),
            // The name of an array holds its parenthesis.
            Token::Symbol(Symbol::OpenArray | Symbol::OpenDimArray) | Token::Unknown => {}
            Token::Symbol(Symbol::Not) if self.language.is_turbo() => text.extend(b"NOT "),
            Token::Symbol(symbol) if symbol.is_word() => text.extend(format!(" {} ", symbol.text()).bytes()),
            Token::Symbol(symbol) => text.extend(symbol.text().bytes()),
        }
    }

    /// The inside of a string. A quote there must be written in a way that does not end it.
    fn quoted(self, codes: &[u8], spelling: Spelling) -> Vec<u8> {
        match spelling {
            Spelling::Notation => notation::encode(codes).replace('"', "{34}").into_bytes(),
            Spelling::Atascii if self.language.is_turbo() => {
                codes.split(|&code| code == b'"').collect::<Vec<_>>().join(&b"\"\""[..])
            }
            Spelling::Atascii => codes.to_vec(),
        }
    }
}
