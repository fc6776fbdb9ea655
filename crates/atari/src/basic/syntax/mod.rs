//! The one parser of both BASICs, which checks a line as the machine does when RETURN is pressed.
//!
//! It reads from left to right, never goes back, and tells a [`Sink`] what it sees. Checking uses the empty
//! sink, repair collects [`Facts`], and the [`Tokenizer`] makes the line that is stored and run.
//!
//! The machine's habits are kept. A statement is the first in the table whose name, or whose start and a full
//! stop, begins the text, so `PRINTER` prints `ER`. A name takes every letter and digit that follows it, so
//! `IF A=BTHEN` is refused. A string may be left open at the end of the line.

mod expression;
mod facts;
mod statement;
mod tokenizer;

use std::ops::Range;

pub use facts::Facts;
pub use tokenizer::{Names, Refusal, Tokenizer};
use typein_machine::{Fit, Meaning, Name, NameKind, split_number};

use super::Language;
use super::keywords::{Function, Statement, Symbol};
use super::line::{HIGHEST_NUMBER, LONGEST, STATEMENTS};
use crate::notation;
use crate::os::number;

type Span = Range<usize>;

/// A parse ends early with the reason: never [`Fit::Whole`].
type Parsed<T = ()> = Result<T, Fit>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Array,
    Text,
    /// The name of a procedure or a label.
    Label,
}

/// One token of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// The line's own number.
    Label,
    Statement(Statement),
    Function(Function),
    Symbol(Symbol),
    /// A name with its `$`, but without its parenthesis.
    Variable(Type),
    Number,
    /// A number with its `$`.
    Hex,
    /// A number that names a line.
    Target,
    /// A string with its quotes.
    Text,
    Remark,
    /// All the items of a DATA statement.
    Data,
}

pub trait Sink {
    fn piece(&mut self, _piece: Piece, _span: Span, _text: &str) {}

    /// `meaning` is only worked out by a sink that wants it.
    fn note(&mut self, _span: Span, _meaning: impl FnOnce() -> Meaning) {}
}

impl Sink for () {}

/// Parses a line, which may start with its number.
pub fn parse(language: Language, line: &str, sink: &mut impl Sink) -> Fit {
    Parser::new(language, line, line, sink).fit()
}

struct Parser<'a, S> {
    language: Language,
    line: &'a str,
    /// The line as its keywords and names are looked for, which may be in capitals.
    code: &'a [u8],
    /// The end of the last token.
    at: usize,
    /// The bytes that the line takes in memory so far. Its limit also bounds the depth of nesting.
    size: usize,
    /// Whether the text ran out inside something that would have been accepted.
    cut: bool,
    sink: &'a mut S,
}

/// A name that was read.
#[derive(Clone, Copy)]
struct Variable<'a> {
    text: &'a str,
    start: usize,
    kind: Type,
}

impl Variable<'_> {
    fn name(self) -> Name {
        let kind = match self.kind {
            Type::Array => NameKind::Array,
            Type::Label => NameKind::Label,
            Type::Number | Type::Text => NameKind::Scalar,
        };
        Name::new(kind, self.text)
    }

    fn span(self) -> Span {
        self.start..self.start + self.text.len()
    }
}

impl<'a, S: Sink> Parser<'a, S> {
    fn new(language: Language, line: &'a str, code: &'a str, sink: &'a mut S) -> Self {
        Self { language, line, code: code.as_bytes(), at: 0, size: STATEMENTS.into(), cut: false, sink }
    }

    fn fit(mut self) -> Fit {
        self.whole_line().err().unwrap_or(Fit::Whole)
    }

    fn whole_line(&mut self) -> Parsed {
        let digits = self.digits();
        if digits > 0 {
            if split_number(self.line).0.is_none_or(|number| number > HIGHEST_NUMBER.into()) {
                return Err(self.refuse());
            }
            self.take(Piece::Label, digits)?;
        }
        self.statements()
    }

    /// Where the next token starts.
    fn next(&self) -> usize {
        self.at + self.code[self.at..].iter().take_while(|&&byte| byte == b' ').count()
    }

    /// The text from the next token on.
    fn rest(&self) -> &'a [u8] {
        &self.code[self.next()..]
    }

    fn digits(&self) -> usize {
        self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count()
    }

    fn at_end_of_statement(&self) -> bool {
        matches!(self.rest(), [] | [b':', ..])
    }

    /// The verdict when the next token cannot be accepted.
    fn refuse(&self) -> Fit {
        if self.cut || self.rest().is_empty() { Fit::Prefix } else { Fit::Dead { at: self.next() } }
    }

    /// Accepts the next `length` bytes as one token.
    fn take(&mut self, piece: Piece, length: usize) -> Parsed {
        let start = self.next();
        self.take_span(piece, start..start + length)
    }

    fn take_span(&mut self, piece: Piece, span: Span) -> Parsed {
        let text = &self.line[span.clone()];
        self.size += match piece {
            Piece::Label => 0,
            Piece::Statement(_) => 2,
            Piece::Function(_) | Piece::Symbol(_) | Piece::Variable(_) => 1,
            Piece::Number | Piece::Hex | Piece::Target => 1 + usize::from(number::SIZE),
            Piece::Text if self.language.is_turbo() => {
                2 + notation::length(unquoted(text)) - unquoted(text).matches('"').count() / 2
            }
            Piece::Text => 2 + notation::length(unquoted(text)),
            Piece::Remark | Piece::Data => 1 + notation::length(text),
        };
        if self.size > LONGEST {
            return Err(Fit::Dead { at: span.start });
        }
        self.at = span.end;
        self.sink.piece(piece, span, text);
        Ok(())
    }

    /// Accepts `symbol` if it comes next.
    fn eat(&mut self, symbol: Symbol) -> Parsed<bool> {
        let (rest, wanted) = (self.rest(), symbol.text().as_bytes());
        if rest.first() != wanted.first() {
            return Ok(false);
        }
        if !rest.starts_with(wanted) {
            self.cut |= wanted.starts_with(rest);
            return Ok(false);
        }
        self.take(Piece::Symbol(symbol), wanted.len()).map(|()| true)
    }

    /// Accepts the first of `symbols` that comes next.
    fn eat_any(&mut self, symbols: &[Symbol]) -> Parsed<bool> {
        for &symbol in symbols {
            if self.eat(symbol)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn expect(&mut self, symbol: Symbol) -> Parsed {
        if self.eat(symbol)? { Ok(()) } else { Err(self.refuse()) }
    }

    /// Parses one or more of something, with `separator` between them.
    fn series(&mut self, separator: Symbol, mut item: impl FnMut(&mut Self) -> Parsed) -> Parsed {
        item(self)?;
        while self.eat(separator)? {
            item(self)?;
        }
        Ok(())
    }
}

/// What stands between the quotes of a string literal. The closing one may be missing.
fn unquoted(literal: &str) -> &str {
    let inside = &literal[1..];
    let is_closed = inside.bytes().rev().take_while(|&byte| byte == b'"').count() % 2 == 1;
    &inside[..inside.len() - usize::from(is_closed)]
}
