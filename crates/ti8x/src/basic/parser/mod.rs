//! The one parser, for running, detection and repair. It reads tokens and feeds a [`Sink`].
//!
//! Closing quotes, parentheses and braces may be left out before `→` and at the end of a statement. What is
//! sure to be ERR:DATA TYPE is noted as a [clash](Parser::clash), but still compiled: it fails when it runs.

mod expression;
mod literal;
mod statement;

use std::ops::Range;

use typein_machine::Token as Part;

use super::code::Op;
use super::error::Error;
use super::token::Token;
use super::variable::{Name, Variable};
use super::word::Word;

/// How deeply expressions may nest.
const DEEPEST: u8 = 100;

/// A token, and the bytes of text that spelled it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub token: Token,
    pub span: Range<usize>,
}

/// What a name in the text stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention {
    Read(Variable),
    Set(Variable),
    Label(Name),
    Jump(Name),
    Call(Name),
}

/// Hears what the parser understands. The compiler wants the first group, and repair the second.
pub trait Sink {
    fn begin_statement(&mut self) {}
    fn command(&mut self, _word: &'static Word) {}
    fn delete(&mut self, _variable: Variable) {}
    fn op(&mut self, _op: Op) {}
    /// A token of a string literal.
    fn character(&mut self, _token: Token) {}
    fn end_text(&mut self) {}
    fn begin_formula(&mut self) {}
    fn end_formula(&mut self) {}

    fn part(&mut self, _part: Part, _span: Range<usize>) {}
    fn mention(&mut self, _mention: Mention, _span: Range<usize>) {}
    fn condition(&mut self, _span: Range<usize>) {}
}

/// Only checks.
impl Sink for () {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// Where the token starts that could not be accepted.
    pub at: usize,
    pub error: Error,
}

type Parsed<T = ()> = Result<T, Rejection>;

/// As much of an expression's type as is known before it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Type {
    Number,
    Text,
    Unknown,
}

impl Type {
    fn of(variable: Variable) -> Self {
        match variable {
            Variable::Number(_) => Self::Number,
            Variable::Text(_) => Self::Text,
            _ => Self::Unknown,
        }
    }
}

pub struct Parser<L, S> {
    lexemes: L,
    /// The lexeme ahead. After the last one it is a new line at the end of the text.
    next: Lexeme,
    /// Where the lexeme before it ended.
    passed: usize,
    length: usize,
    depth: u8,
    colour: bool,
    /// Whether `Ans(` starts a subscript, rather than a product.
    pub subscript_ans: bool,
    /// Where the first clash of types became certain.
    pub clash: Option<usize>,
    pub sink: S,
}

impl<L: Iterator<Item = Lexeme> + Clone, S: Sink> Parser<L, S> {
    /// A parser for one line that is `length` bytes long, on a calculator that has colour or not.
    pub fn new(lexemes: L, length: usize, sink: S, colour: bool) -> Self {
        let next = Lexeme { token: Token::NEWLINE, span: 0..0 };
        let (passed, depth, clash) = (0, 0, None);
        let mut parser =
            Self { lexemes, next, passed, length, depth, colour, subscript_ans: true, clash, sink };
        parser.skip();
        parser
    }

    /// Statements with colons between them.
    pub fn line(&mut self) -> Parsed {
        self.statement()?;
        while self.accept(Token::COLON, Part::Punctuation) {
            self.statement()?;
        }
        Ok(())
    }

    /// An expression and nothing more.
    pub fn formula(&mut self) -> Parsed {
        self.shown_expression()?;
        self.require(self.next.token == Token::NEWLINE)
    }

    /// Passes the next lexeme without reporting it.
    fn skip(&mut self) -> Lexeme {
        let end = Lexeme { token: Token::NEWLINE, span: self.length..self.length };
        self.passed = self.next.span.end;
        std::mem::replace(&mut self.next, self.lexemes.next().unwrap_or(end))
    }

    fn take(&mut self, part: Part) -> Lexeme {
        self.sink.part(part, self.next.span.clone());
        self.skip()
    }

    fn accept(&mut self, token: Token, part: Part) -> bool {
        let found = self.next.token == token;
        if found {
            self.take(part);
        }
        found
    }

    fn comma(&mut self) -> bool {
        self.accept(Token::COMMA, Part::Punctuation)
    }

    /// The tokens from the next one on.
    fn ahead(&self) -> impl Iterator<Item = Token> + use<L, S> {
        std::iter::once(self.next.token).chain(self.lexemes.clone().map(|lexeme| lexeme.token))
    }

    /// Whether nothing but blanks is left of the statement.
    fn at_end(&self) -> bool {
        let next = match self.next.token {
            Token::SPACE => self.ahead().find(|&token| token != Token::SPACE),
            token => Some(token),
        };
        matches!(next, None | Some(Token::NEWLINE | Token::COLON))
    }

    fn close(&mut self, closer: Token) -> Parsed {
        let closed = self.accept(closer, Part::Punctuation);
        self.require(closed || self.at_end() || self.next.token == Token::STORE)
    }

    fn reject<T>(&self, error: Error) -> Parsed<T> {
        Err(Rejection { at: self.next.span.start, error })
    }

    fn require(&self, condition: bool) -> Parsed {
        if condition { Ok(()) } else { self.reject(Error::Syntax) }
    }

    fn clash_if(&mut self, condition: bool) {
        if condition {
            self.clash.get_or_insert(self.next.span.start);
        }
    }

    /// The word ahead, if this calculator has it.
    fn word(&self) -> Option<&'static Word> {
        self.next.token.word().filter(|word| self.colour || !word.needs_colour)
    }

    /// Up to `longest` letters and digits.
    fn name(&mut self, longest: usize) -> Parsed<Name> {
        self.require(self.next.token.is_alphanumeric())?;
        let mut name = Name::default();
        for byte in &mut name.0[..longest] {
            if self.next.token.is_alphanumeric() {
                *byte = self.skip().token.split().1;
            }
        }
        self.require(!self.next.token.is_alphanumeric())?;
        Ok(name)
    }

    /// A variable, with its span. With `bare_lists`, several letters are a list without its `ʟ`.
    fn variable(&mut self, bare_lists: bool) -> Parsed<(Variable, Range<usize>)> {
        let start = self.next.span.start;
        let is_bare =
            || self.next.token.letter().is_some() && self.ahead().nth(1).is_some_and(Token::is_alphanumeric);
        let variable = if bare_lists && is_bare() {
            Variable::List(self.name(Name::LIST)?)
        } else if self.next.token == Token::LIST {
            self.skip();
            self.require(self.next.token.letter().is_some())?;
            Variable::List(self.name(Name::LIST)?)
        } else {
            let Some(variable) = Variable::of(self.next.token) else { return self.reject(Error::Syntax) };
            self.skip();
            variable
        };
        self.sink.part(Part::Name, start..self.passed);
        Ok((variable, start..self.passed))
    }
}
