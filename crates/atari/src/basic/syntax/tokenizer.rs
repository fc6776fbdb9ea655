//! The sink that makes the stored form of a line, and the table of names that it adds to.

use typein_machine::{Fit, split_number};

use super::{Piece, Sink, Span, Type, parse, unquoted};
use crate::atascii::{EOL, INVERSE};
use crate::basic::keywords::{NUMBER, Statement, TEXT, VARIABLE};
use crate::basic::line::{LENGTH, LONGEST, STATEMENTS};
use crate::dialect::notation;
use crate::os::number;

/// The names of a program's variables in the order of their tokens, each with its `$` or `(`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names(pub Vec<Vec<u8>>);

impl Names {
    pub const MOST: usize = 128;

    /// Reads the table as memory holds it, where the top bit marks the last character of a name.
    pub fn from_table(table: &[u8]) -> Self {
        let names = table.split_inclusive(|&byte| byte >= INVERSE);
        Self(names.map(|name| name.iter().map(|byte| byte & !INVERSE).collect()).collect())
    }

    /// The table's bytes for the names from `first` on.
    pub fn table(&self, first: usize) -> Vec<u8> {
        let mut table = Vec::new();
        for (&last, start) in self.0.iter().skip(first).filter_map(|name| name.split_last()) {
            table.extend(start.iter().chain(&[last | INVERSE]));
        }
        table
    }

    pub fn kind(name: &[u8]) -> Type {
        match name.last() {
            Some(b'$') => Type::Text,
            Some(b'(') => Type::Array,
            _ => Type::Number,
        }
    }

    fn enter(&mut self, name: Vec<u8>) -> usize {
        self.0.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.0.push(name);
            self.0.len() - 1
        })
    }
}

pub struct Tokenizer<'a> {
    names: &'a mut Names,
    line: Vec<u8>,
    /// Where the open statement keeps the offset of the next.
    link: Option<usize>,
}

/// Why a line has no tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The text at this offset cannot be read.
    Syntax(usize),
    TooManyVariables,
}

impl<'a> Tokenizer<'a> {
    /// The stored form of `text` as the line `number`. New variables join `names`, unless the line is refused.
    pub fn line(number: u16, text: &str, names: &'a mut Names) -> Result<Vec<u8>, Refusal> {
        let known = names.0.len();
        let mut tokenizer = Self { names, line: header(number), link: None };
        let refusal = match parse(text, &mut tokenizer) {
            Fit::Whole if tokenizer.names.0.len() <= known.max(Names::MOST) => return Ok(tokenizer.finish()),
            Fit::Whole => Refusal::TooManyVariables,
            Fit::Prefix => Refusal::Syntax(text.len()),
            Fit::Dead { at } => Refusal::Syntax(at),
        };
        tokenizer.names.0.truncate(known);
        Err(refusal)
    }

    /// The line that the machine stores for refused text, with the character at `mark` in inverse video.
    /// It fails when it is run.
    pub fn refused_line(number: u16, text: &str, mark: Option<usize>) -> Vec<u8> {
        let start = split_number(text).1;
        let mut codes = notation::decode(&text[start..]);
        if let Some(before) = mark.and_then(|mark| text.get(start..mark)) {
            let mark = notation::length(before);
            codes.resize(codes.len().max(mark + 1), b' ');
            codes[mark] |= INVERSE;
        }
        codes.truncate(LONGEST - usize::from(STATEMENTS) - 3);
        let mut line = header(number);
        line.extend([0, Statement::Error.token()].iter().chain(&codes).chain(&[EOL]));
        Tokenizer { names: &mut Names::default(), line, link: Some(STATEMENTS.into()) }.finish()
    }

    fn close_statement(&mut self) {
        if let Some(link) = self.link.take() {
            self.line[link] = self.line.len() as u8;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.close_statement();
        self.line[usize::from(LENGTH)] = self.line.len() as u8;
        self.line
    }
}

fn header(number: u16) -> Vec<u8> {
    let [low, high] = number.to_le_bytes();
    vec![low, high, 0]
}

impl Sink for Tokenizer<'_> {
    fn piece(&mut self, piece: Piece, _: Span, text: &str) {
        match piece {
            Piece::Label => {}
            Piece::Statement(statement) => {
                self.close_statement();
                self.link = Some(self.line.len());
                self.line.extend([0, statement.token()]);
            }
            Piece::Function(function) => self.line.push(function.token()),
            Piece::Symbol(symbol) => self.line.push(symbol.token()),
            Piece::Variable(kind) => {
                let name = text.bytes().chain((kind == Type::Array).then_some(b'('));
                self.line.push(VARIABLE | self.names.enter(name.collect()) as u8);
            }
            Piece::Number | Piece::Target => {
                let (value, _) = number::parse(text.as_bytes()).unwrap_or_default();
                self.line.push(NUMBER);
                self.line.extend(value.to_bytes());
            }
            Piece::Text => {
                let codes = notation::decode(unquoted(text));
                self.line.extend([TEXT, codes.len() as u8].iter().chain(&codes));
            }
            Piece::Remark | Piece::Data => self.line.extend(notation::decode(text).iter().chain(&[EOL])),
        }
    }
}
