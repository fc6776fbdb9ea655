//! Between tokens and text, as people write it.
//!
//! The calculator's own characters are read, and so are the ASCII stand-ins of forums and editors. Blanks
//! between tokens mean nothing, `//` starts a comment, and `-` is negation where no value precedes it.
//!
//! In a string, letters are letters. Only functions, ` and `, ` or ` and names with special characters are
//! read as single tokens there, unless the string is an equation or is meant for `expr(`. Two notations
//! spell the rest: `{End}` is a keyword inside a string, and `{$BB6D}` is any token anywhere.

mod habits;
mod index;
mod reader;
mod recase;
mod writer;

pub use habits::Habits;
pub use index::{LONGEST, could_continue};
pub use reader::Reader;
pub use recase::{Typed, recase};
pub use writer::write;

use super::token::Token;

/// The tokens of one line on its own.
pub fn read(line: &str) -> Vec<Token> {
    read_program(&[line])
}

/// The tokens of a whole program, in which each line helps to read the others.
pub fn read_program(lines: &[&str]) -> Vec<Token> {
    let read_with = |habits: Habits| {
        let tokens = |line: &&str| Reader::new(line, habits).map(|lexeme| lexeme.token).collect::<Vec<_>>();
        lines.iter().map(tokens).collect::<Vec<_>>().join(&Token::NEWLINE)
    };
    read_with(Habits::of(&read_with(Habits::UNKNOWN)))
}

/// The tokens that show this text, as if it stood between quotes.
pub fn read_string(text: &str) -> Vec<Token> {
    Reader::verbatim(text).map(|lexeme| lexeme.token.known()).collect()
}
