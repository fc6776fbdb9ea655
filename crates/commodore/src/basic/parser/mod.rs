//! The one parser of tokenized BASIC, for running, detection and repair alike.
//!
//! It reads as the machine does: blanks mean nothing outside strings, and what comes before an error has been
//! emitted, so it happens before the error does. A [`Sink`] takes operations, facts or nothing. A strict sink
//! also has the parser refuse what the machine would skip unread, such as `GOTO 4O`.

mod expression;
mod files;
mod statement;

use std::ops::Range;

use typein_machine::{Meaning, Name, NameKind, Token};

use super::error::Error;
use super::keywords::{self, token};
use super::op::{Op, Variable};
use crate::Kind;

pub const HIGHEST_LINE: u32 = 63999;

pub trait Sink {
    const STRICT: bool;

    /// Takes an operation, which is complete when `end` bytes have been read.
    fn emit(&mut self, _op: Op, _end: usize) {}

    /// Adds to the cycles that the next operation takes.
    fn charge(&mut self, _cycles: u32) {}

    /// The statement takes this many bytes of the processor's stack.
    fn needs_stack(&mut self, _bytes: u8) {}

    fn fact(&mut self, _span: Range<usize>, _meaning: impl FnOnce() -> Meaning) {}
}

/// Why parsing stopped. At the end of the text, more text may help.
#[derive(Clone, Copy, Debug)]
pub struct ParseError {
    pub error: Error,
    pub at: usize,
}

pub type Parsed<T = ()> = Result<T, ParseError>;

pub struct Parser<'a, S> {
    kind: Kind,
    /// Up to the end of the line, without the zero.
    text: &'a [u8],
    /// The address of the text.
    origin: u16,
    /// The next byte that is not a blank.
    at: usize,
    /// The end of the last byte read.
    end: usize,
    /// The bytes of the processor's stack that the machine would be using for the formula so far.
    depth: u8,
    sink: &'a mut S,
}

impl<'a, S: Sink> Parser<'a, S> {
    pub fn new(kind: Kind, text: &'a [u8], origin: u16, sink: &'a mut S) -> Self {
        let mut parser = Self { kind, text, origin, at: 0, end: 0, depth: 0, sink };
        parser.seek(0);
        parser
    }

    #[inline]
    fn peek(&self) -> u8 {
        self.text.get(self.at).copied().unwrap_or(0)
    }

    /// Counts all before `end` as read.
    #[inline]
    fn seek(&mut self, end: usize) {
        (self.at, self.end) = (end, end);
        while self.peek() == b' ' {
            self.at += 1;
        }
    }

    #[inline]
    fn advance(&mut self) {
        self.seek(self.at + 1);
    }

    /// Reads a token of one byte.
    #[inline]
    fn take(&mut self) -> u8 {
        let byte = self.peek();
        self.sink.charge(keywords::entry(byte).map_or(0, |entry| entry.cost.into()));
        self.token(
            self.at..self.at + 1,
            match byte {
                token::PLUS..=token::POWER | token::GREATER..=token::LESS => Token::Operator,
                token::END.. => Token::Keyword,
                _ => Token::Punctuation,
            },
        );
        self.advance();
        byte
    }

    #[inline]
    fn accept(&mut self, byte: u8) -> bool {
        self.peek() == byte && self.take() == byte
    }

    #[inline]
    fn expect(&mut self, byte: u8) -> Parsed {
        if self.accept(byte) { Ok(()) } else { self.fail(Error::SYNTAX) }
    }

    #[inline]
    fn at_statement_end(&self) -> bool {
        matches!(self.peek(), 0 | b':')
    }

    /// The colon outside quotes, or the end of the line, that ends the statement.
    fn statement_end(&self) -> usize {
        self.at + statement_length(&self.text[self.at..])
    }

    fn address(&self, offset: usize) -> u16 {
        self.origin.wrapping_add(offset as u16)
    }

    fn here(&self) -> u16 {
        self.address(self.at)
    }

    fn fail<T>(&self, error: Error) -> Parsed<T> {
        Err(ParseError { error, at: self.at })
    }

    /// Refuses the name that was just read from `start`, unless more characters could make it another.
    fn refuse_name<T>(&self, start: usize, error: Error) -> Parsed<T> {
        let may_grow = self.at == self.text.len() && self.text[self.end - 1].is_ascii_alphanumeric();
        Err(ParseError { error, at: if may_grow { self.at } else { start } })
    }

    #[inline]
    fn emit(&mut self, op: impl Into<Op>) {
        self.sink.emit(op.into(), self.at);
    }

    #[inline]
    fn token(&mut self, span: Range<usize>, token: Token) {
        self.sink.fact(span, || Meaning::Token(token));
    }

    /// States a fact about all that was read from `start`.
    #[inline]
    fn fact(&mut self, start: usize, meaning: impl FnOnce() -> Meaning) {
        self.sink.fact(start..self.end, meaning);
    }
}

/// How far it is to the colon outside quotes, or to the zero, that ends a statement.
#[inline]
pub fn statement_length(text: &[u8]) -> usize {
    let mut quoted = false;
    let ends = |&byte: &u8| {
        quoted ^= byte == b'"';
        byte == 0 || byte == b':' && !quoted
    };
    text.iter().position(ends).unwrap_or(text.len())
}

fn name(variable: Variable, is_array: bool) -> Name {
    let kind = match is_array {
        true => NameKind::Array,
        false if variable.is_function() => NameKind::Function,
        false => NameKind::Scalar,
    };
    Name::new(kind, variable.spelling())
}
