//! The one parser, which serves running, detection and repair.
//!
//! It reads a line from left to right and tells a [`Sink`] what it finds: facts, and [`Construct`]s in postfix
//! order. With a sink that wants nothing it allocates nothing.
//!
//! A line that stops too soon is a [`Fit::Prefix`]. So is one whose last token is still growing: while the parser
//! looks at a token that touches the end of the line, it notes whether more characters could turn it into one
//! that it would accept.

mod construct;
mod devices;
mod expression;
mod signature;
mod statement;
mod transfer;

use std::ops::Range;

use typein_machine::{Fact, Fit, Jump, Meaning, Name, NameKind, Token, split_number};

pub use self::construct::{Action, Bounds, Construct, Event, Relation, Switch};
pub use self::signature::result_of;
use super::error::Error;
use super::keywords::Word;
use super::lexer::{self, Kind, Lexeme, Lexer, Spacing};
use super::{DefaultTypes, HIGHEST_LINE};

pub trait Sink<'a> {
    /// Whether to go on to the next statement after one that is wrong.
    const RECOVERS: bool = false;

    fn fact(&mut self, _span: Range<usize>, _meaning: impl FnOnce() -> Meaning) {}

    fn emit(&mut self, _construct: Construct<'a>) {}
}

/// Only checks.
impl Sink<'_> for () {}

impl Sink<'_> for Vec<Fact> {
    fn fact(&mut self, span: Range<usize>, meaning: impl FnOnce() -> Meaning) {
        self.push(Fact { span, meaning: meaning() });
    }
}

impl<'a> Sink<'a> for Vec<Construct<'a>> {
    const RECOVERS: bool = true;

    fn emit(&mut self, construct: Construct<'a>) {
        self.push(construct);
    }
}

/// What a line's meaning depends on, besides its text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Context {
    pub spacing: Spacing,
    pub types: DefaultTypes,
}

impl Context {
    /// This context or, if the line gets further with the other spacing, that one.
    pub fn suited_to(self, line: &str) -> (Self, Fit) {
        let progress = |fit| match fit {
            Fit::Whole => usize::MAX,
            Fit::Prefix => usize::MAX - 1,
            Fit::Dead { at } => at,
        };
        let fit = self.parse(line, &mut ());
        if fit == Fit::Whole {
            return (self, fit);
        }
        let other = Self { spacing: self.spacing.other(), ..self };
        let other_fit = other.parse(line, &mut ());
        if progress(other_fit) > progress(fit) { (other, other_fit) } else { (self, fit) }
    }

    /// Parses a line, which may start with its number.
    pub fn parse<'a>(self, line: &'a str, sink: &mut impl Sink<'a>) -> Fit {
        let (number, start) = split_number(line);
        if let Some(number) = number {
            let digits = line.len() - line.trim_start().len()..line[..start].trim_end().len();
            if number > HIGHEST_LINE.into() {
                return Fit::Dead { at: digits.start };
            }
            sink.fact(digits, || Meaning::Token(Token::LineNumber));
        }
        let mut lexer = Lexer::new(line, start, self.spacing);
        let mut parser = Parser {
            line,
            types: self.types,
            sink,
            token: lexer.read(),
            lexer,
            accepted: start,
            depth: 0,
            is_conditional: false,
            could_grow: false,
        };
        match parser.statements() {
            Ok(()) => Fit::Whole,
            Err(refusal) if parser.could_grow || parser.lexer.is_cut || refusal.at == line.len() => {
                Fit::Prefix
            }
            Err(refusal) => Fit::Dead { at: refusal.at },
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Refusal {
    at: usize,
    error: Error,
}

type Parsed<T = ()> = Result<T, Refusal>;

struct Parser<'a, 's, S> {
    line: &'a str,
    types: DefaultTypes,
    sink: &'s mut S,
    lexer: Lexer<'a>,
    /// The token in view, not yet accepted.
    token: Lexeme<'a>,
    /// Where the last accepted token ends.
    accepted: usize,
    /// How many expressions are open.
    depth: usize,
    /// Whether an IF came earlier in the line.
    is_conditional: bool,
    /// Whether the line's last token is the start of one that would be accepted.
    could_grow: bool,
}

impl<'a, S: Sink<'a>> Parser<'a, '_, S> {
    fn emit(&mut self, construct: Construct<'a>) {
        self.sink.emit(construct);
    }

    /// Emits an action on the last `count` operands.
    fn act(&mut self, action: Action, count: usize) {
        self.emit(Construct::Command(action, count));
    }

    fn advance(&mut self) -> Lexeme<'a> {
        let token = match self.token.kind {
            Kind::Name => Token::Name,
            Kind::Number => Token::Number,
            Kind::Text => Token::Text,
            Kind::Word(Word::Print | Word::Apostrophe) => Token::Keyword,
            Kind::Word(_) if self.token.is_word_like() => Token::Keyword,
            Kind::Word(word) if (Word::Greater..=Word::Backslash).contains(&word) => Token::Operator,
            Kind::Word(_) | Kind::Stray | Kind::End => Token::Punctuation,
        };
        self.accept(self.token.span(), token)
    }

    /// Accepts these bytes as one token, whatever the lexer made of them, and gives the token that was in view.
    fn accept(&mut self, span: Range<usize>, token: Token) -> Lexeme<'a> {
        (self.accepted, self.lexer.at) = (span.end, span.end);
        if !span.is_empty() {
            self.sink.fact(span, || Meaning::Token(token));
        }
        std::mem::replace(&mut self.token, self.lexer.read())
    }

    fn peek(&self) -> Lexeme<'a> {
        { self.lexer }.read()
    }

    fn touches_end(&self) -> bool {
        self.token.end() == self.line.len() && self.token.kind != Kind::End
    }

    /// Notes that `word` would be accepted here.
    fn allow(&mut self, word: &str) {
        self.could_grow |= self.touches_end() && lexer::is_start_of(self.token.text.as_bytes(), word);
    }

    /// A name would do here, and any word at the end of the line could still become one.
    fn allow_name(&mut self) {
        let has_suffix = self.token.text.ends_with(['$', '%', '!', '#']);
        self.could_grow |= self.touches_end() && self.token.is_word_like() && !has_suffix;
    }

    /// Whether `word` is in view, where it would be accepted.
    fn sees(&mut self, word: Word) -> bool {
        if self.token.kind != Kind::Word(word) && self.touches_end() {
            self.allow(word.name());
        }
        self.token.kind == Kind::Word(word)
    }

    fn sees_end(&mut self) -> bool {
        matches!(self.token.kind, Kind::End | Kind::Word(Word::Colon | Word::Apostrophe))
            || self.is_conditional && self.sees(Word::Else)
    }

    fn eat(&mut self, word: Word) -> bool {
        self.eat_any(&[word]).is_some()
    }

    fn eat_any(&mut self, words: &[Word]) -> Option<Word> {
        words.iter().copied().find(|&word| self.sees(word)).inspect(|_| _ = self.advance())
    }

    fn expect(&mut self, word: Word) -> Parsed {
        self.expect_any(&[word]).map(drop)
    }

    fn expect_any(&mut self, words: &[Word]) -> Parsed<Word> {
        self.eat_any(words).map_or_else(|| self.refuse(Error::SYNTAX), Ok)
    }

    /// Accepts a word that is not reserved, such as AS or BASE. Anything may follow it with no blank.
    fn eat_unreserved(&mut self, word: &str) -> bool {
        let start = self.token.start;
        let rest = &self.line.as_bytes()[start..];
        self.could_grow |= !rest.is_empty() && lexer::is_start_of(rest, word);
        lexer::starts_with(rest, word)
            .then(|| self.accept(start..start + word.len(), Token::Keyword))
            .is_some()
    }

    fn expect_unreserved(&mut self, word: &str) -> Parsed {
        if self.eat_unreserved(word) { Ok(()) } else { self.refuse(Error::SYNTAX) }
    }

    fn refuse<T>(&self, error: Error) -> Parsed<T> {
        Err(Refusal { at: self.token.start, error })
    }

    /// One or more of something, with commas between, and how many there were.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<usize> {
        let mut count = 0;
        loop {
            item(self)?;
            count += 1;
            if !self.eat(Word::Comma) {
                return Ok(count);
            }
        }
    }

    /// Something if it `is_there`, and otherwise an omitted operand.
    fn optional<T>(&mut self, is_there: bool, part: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed {
        if is_there {
            part(self)?;
        } else {
            self.emit(Construct::Omitted);
        }
        Ok(())
    }

    /// Something if `word` announces it, and otherwise an omitted operand.
    fn after<T>(&mut self, word: Word, part: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed {
        let is_there = self.eat(word);
        self.optional(is_there, part)
    }

    fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(Word::OpenParenthesis)?;
        let value = inside(self)?;
        self.expect(Word::CloseParenthesis)?;
        Ok(value)
    }

    /// A list in parentheses if one is in view, and its length.
    fn optional_list<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<usize> {
        if self.sees(Word::OpenParenthesis) { self.parenthesized(|parser| parser.list(item)) } else { Ok(0) }
    }

    fn sees_number(&self) -> bool {
        self.token.kind == Kind::Number
    }

    /// A line number, which names a line of this program if `jump` is given.
    fn line_number(&mut self, jump: Option<Jump>) -> Parsed<u16> {
        let Ok(line @ ..=HIGHEST_LINE) = self.token.text.parse() else { return self.refuse(Error::SYNTAX) };
        let span = self.accept(self.token.span(), Token::LineNumber).span();
        if let Some(jump) = jump {
            self.sink.fact(span, || Meaning::Jump(jump, line.into()));
        }
        Ok(line)
    }

    /// The same as an operand, which may be omitted.
    fn optional_line(&mut self, jump: Option<Jump>) -> Parsed {
        self.optional(self.sees_number(), |parser| {
            parser.line_number(jump).map(|line| parser.emit(Construct::Constant(line)))
        })
    }

    /// The same where 0 is no line, but has a meaning of its own.
    fn line_or_zero(&mut self, jump: Jump) -> Parsed {
        let line = self.line_number((self.token.text != "0").then_some(jump))?;
        self.emit(Construct::Constant(line));
        Ok(())
    }

    /// Runs `part`, and says something about all that it read.
    fn noting(
        &mut self,
        meaning: impl FnOnce() -> Meaning,
        part: impl FnOnce(&mut Self) -> Parsed,
    ) -> Parsed {
        let start = self.token.start;
        part(self)?;
        self.sink.fact(start..self.accepted, meaning);
        Ok(())
    }

    fn note_name(&mut self, name: Lexeme, kind: NameKind, meaning: impl FnOnce(Name) -> Meaning) {
        let key = || name.text.trim_end_matches('!').to_ascii_uppercase();
        self.sink.fact(name.span(), || meaning(Name::new(kind, key())));
    }
}
