//! A line as memory and files hold it.
//!
//! ```text
//! 10 A=1:END     0A 00  12   0F 36 80 2D 0E 40 01 00 00 00 00 14   12 15 16
//!                number size next    A  =  1                    :  next END
//! ```
//!
//! Each statement starts with the offset of the next one. Programs POKE these bytes, so the readers here take
//! any bytes at all, and stop where they make no sense.

use super::keywords::{Function, HEX_NUMBER, LATER_VARIABLE, NUMBER, Statement, Symbol, TEXT, VARIABLE};
use crate::atascii::EOL;
use crate::os::number::Number;

pub const HIGHEST_NUMBER: u16 = 32767;
/// The number under which the last direct command is kept, after the program.
pub const DIRECT: u16 = 32768;
/// The most bytes in a line.
pub const LONGEST: usize = 255;
/// The offset of a line's size.
pub const LENGTH: u8 = 2;
/// The offset of a line's first statement.
pub const STATEMENTS: u8 = 3;

/// At least a number and a size.
#[derive(Clone, Copy, Debug)]
pub struct StoredLine<'a>(&'a [u8]);

impl<'a> StoredLine<'a> {
    /// The line that `bytes` start with.
    pub fn first(bytes: &'a [u8]) -> Option<Self> {
        let length = *bytes.get(usize::from(LENGTH)).filter(|&&length| length >= STATEMENTS)?;
        bytes.get(..length.into()).map(Self)
    }

    /// The numbered lines that `bytes` start with, each with its offset.
    pub fn all(bytes: &'a [u8]) -> impl Iterator<Item = (usize, Self)> {
        let at = |offset: usize| Some((offset, Self::first(&bytes[offset..])?));
        std::iter::successors(at(0), move |(offset, line)| at(offset + line.0.len()))
            .take_while(|(_, line)| line.number() < DIRECT)
    }

    pub fn bytes(self) -> &'a [u8] {
        self.0
    }

    pub fn number(self) -> u16 {
        u16::from_le_bytes([self.0[0], self.0[1]])
    }

    /// The statement at `offset`.
    pub fn statement(self, offset: u8) -> Option<StoredStatement<'a>> {
        let next = *self.0.get(usize::from(offset))?;
        let (&token, body) = self.0.get(usize::from(offset) + 1..next.into())?.split_first()?;
        Some(StoredStatement { offset, next, kind: Statement::from_token(token)?, body })
    }

    pub fn statements(self) -> impl Iterator<Item = StoredStatement<'a>> {
        std::iter::successors(self.statement(STATEMENTS), move |statement| self.statement(statement.next))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct StoredStatement<'a> {
    /// Where it starts in its line.
    pub offset: u8,
    pub next: u8,
    pub kind: Statement,
    /// What follows the statement's token.
    pub body: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Number(Number),
    Hex(Number),
    /// A string, and the offset in the line of its first character.
    Text(&'a [u8], u8),
    Variable(u8),
    Function(Function),
    Symbol(Symbol),
    Unknown,
}

impl<'a> StoredStatement<'a> {
    /// The text of a remark, of DATA or of a refused line.
    pub fn verbatim(self) -> &'a [u8] {
        self.body.strip_suffix(&[EOL]).unwrap_or(self.body)
    }

    pub fn tokens(self) -> impl Iterator<Item = Token<'a>> {
        self.placed_tokens().map(|(_, token)| token)
    }

    /// The tokens, each with its offset in the line.
    pub fn placed_tokens(self) -> impl Iterator<Item = (u8, Token<'a>)> {
        let mut rest = if self.kind.is_verbatim() { &[] } else { self.body };
        std::iter::from_fn(move || {
            let (token, after) = match *rest {
                [] => return None,
                [kind @ (NUMBER | HEX_NUMBER), a, b, c, d, e, f, ref after @ ..] => {
                    let number = Number::from_bytes([a, b, c, d, e, f]);
                    (if kind == NUMBER { Token::Number(number) } else { Token::Hex(number) }, after)
                }
                [LATER_VARIABLE, index, ref after @ ..] => (Token::Variable(index ^ VARIABLE), after),
                [TEXT, length, ref after @ ..] if after.len() >= length.into() => {
                    let (text, beyond) = after.split_at(length.into());
                    (Token::Text(text, self.next - after.len() as u8), beyond)
                }
                [token @ VARIABLE..=u8::MAX, ref after @ ..] => (Token::Variable(token - VARIABLE), after),
                [token, ref after @ ..] => {
                    let symbol = Symbol::from_token(token).map(Token::Symbol);
                    (
                        symbol.or(Function::from_token(token).map(Token::Function)).unwrap_or(Token::Unknown),
                        after,
                    )
                }
            };
            let offset = self.next - rest.len() as u8;
            rest = after;
            Some((offset, token))
        })
    }
}
