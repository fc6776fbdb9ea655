//! Turns a stored line back into text, spaced as LIST spaces it.

use super::keywords::{Statement, Symbol};
use super::line::{DIRECT, StoredLine, Token};
use super::syntax::Names;
use crate::dialect::notation;
use crate::os::number;

/// The line in ATASCII, as LIST prints it, without its end.
pub fn atascii(line: StoredLine, names: &Names) -> Vec<u8> {
    list(line, names, <[u8]>::to_vec, Statement::Error.name())
}

/// The line in typein's notation, which tokenizes back to the same line. A refused line is given as it was typed.
pub fn text(line: StoredLine, names: &Names) -> String {
    // A quote can be poked into a string, and so must be written in a way that does not end it.
    let quote = |codes: &[u8]| notation::encode(codes).replace('"', "{34}").into_bytes();
    String::from_utf8_lossy(&list(line, names, quote, "")).into_owned()
}

fn list(line: StoredLine, names: &Names, spell: impl Fn(&[u8]) -> Vec<u8>, refused: &str) -> Vec<u8> {
    let mut text =
        if line.number() < DIRECT { format!("{} ", line.number()).into_bytes() } else { Vec::new() };
    for statement in line.statements() {
        let name = if statement.kind == Statement::Error { refused } else { statement.kind.name() };
        if !name.is_empty() {
            text.extend(name.bytes().chain([b' ']));
        }
        if statement.kind.is_verbatim() {
            let parts: Vec<_> = statement.verbatim().split(|&code| code == b'"').map(&spell).collect();
            text.extend(parts.join(&b'"'));
        }
        for token in statement.tokens() {
            match token {
                Token::Number(value) => text.extend(number::format(value).bytes()),
                Token::Text(codes, _) => text.extend([b"\"", &spell(codes)[..], b"\""].concat()),
                Token::Variable(index) => text.extend(names.0.get(usize::from(index)).into_iter().flatten()),
                Token::Function(function) => text.extend(function.name().bytes()),
                // The name of an array holds its parenthesis.
                Token::Symbol(Symbol::OpenArray | Symbol::OpenDimArray) | Token::Unknown => {}
                Token::Symbol(symbol) if symbol.is_word() => {
                    text.extend(format!(" {} ", symbol.text()).bytes())
                }
                Token::Symbol(symbol) => text.extend(symbol.text().bytes()),
            }
        }
    }
    text
}
