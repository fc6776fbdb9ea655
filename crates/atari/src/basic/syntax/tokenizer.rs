//! The sink that makes the stored form of a line, and the table of names that it adds to.

use typein_machine::{Fit, split_number};

use super::{Parser, Piece, Sink, Span, Type, unquoted};
use crate::atascii::{EOL, INVERSE};
use crate::basic::Language;
use crate::basic::image::{IS_LABEL, VALUE_SIZE};
use crate::basic::keywords::{HEX_NUMBER, LATER_VARIABLE, NUMBER, Statement, TEXT, VARIABLE};
use crate::basic::line::{LENGTH, LONGEST, STATEMENTS};
use crate::notation;
use crate::os::number::{self, Number};

/// What tells a label from a variable of the same name. Memory holds that in the table of values.
const LABEL: u8 = b'#';

/// The names of a program's variables in the order of their tokens, each with its `$`, `(` or [`LABEL`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names(pub Vec<Vec<u8>>);

impl Names {
    /// Reads the tables as memory holds them, where the top bit marks the last character of a name.
    pub fn read(table: &[u8], values: &[u8]) -> Self {
        let mut types = values.iter().step_by(VALUE_SIZE.into());
        let names = table.split_inclusive(|&byte| byte >= INVERSE).map(|name| {
            let label = types.next().filter(|&&bits| bits >= IS_LABEL).map(|_| LABEL);
            name.iter().map(|byte| byte & !INVERSE).chain(label).collect()
        });
        Self(names.collect())
    }

    /// A name as it is listed.
    pub fn spelling(&self, index: u8) -> &[u8] {
        self.0.get(usize::from(index)).map_or(&[], |name| spelling(name))
    }

    /// The table's bytes for the names from `first` on.
    pub fn table(&self, first: usize) -> Vec<u8> {
        let mut table = Vec::new();
        for (&last, start) in self.0.iter().skip(first).filter_map(|name| spelling(name).split_last()) {
            table.extend(start.iter().chain(&[last | INVERSE]));
        }
        table
    }

    pub fn kind(name: &[u8]) -> Type {
        match name.last() {
            Some(b'$') => Type::Text,
            Some(b'(') => Type::Array,
            Some(&LABEL) => Type::Label,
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

fn spelling(name: &[u8]) -> &[u8] {
    name.strip_suffix(&[LABEL]).unwrap_or(name)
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
    /// Turbo-BASIC XL takes code in either case.
    pub fn line(
        language: Language,
        number: u16,
        text: &str,
        names: &'a mut Names,
    ) -> Result<Vec<u8>, Refusal> {
        let known = names.0.len();
        let code = if language.is_turbo() { text.to_ascii_uppercase() } else { text.to_owned() };
        let mut tokenizer = Self { names, line: header(number), link: None };
        let refusal = match Parser::new(language, text, &code, &mut tokenizer).fit() {
            Fit::Whole if tokenizer.names.0.len() > known.max(language.most_variables()) => {
                Refusal::TooManyVariables
            }
            Fit::Whole if tokenizer.line.len() <= LONGEST => return Ok(tokenizer.finish()),
            Fit::Whole | Fit::Prefix => Refusal::Syntax(text.len()),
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
                let suffix = match kind {
                    Type::Array => Some(b'('),
                    Type::Label => Some(LABEL),
                    Type::Number | Type::Text => None,
                };
                let index = self.names.enter(text.to_ascii_uppercase().bytes().chain(suffix).collect()) as u8;
                self.line.extend((index >= VARIABLE).then_some(LATER_VARIABLE));
                self.line.push(index ^ VARIABLE);
            }
            Piece::Hex => {
                self.line.push(HEX_NUMBER);
                let word = number::parse_hex(text[1..].to_ascii_uppercase().as_bytes());
                self.line.extend(Number::from(word).to_bytes());
            }
            Piece::Number | Piece::Target => {
                let (value, _) = number::parse(text.to_ascii_uppercase().as_bytes()).unwrap_or_default();
                self.line.push(NUMBER);
                self.line.extend(value.to_bytes());
            }
            Piece::Text => {
                let codes = notation::decode(&unquoted(text).replace("\"\"", "\""));
                self.line.extend([TEXT, codes.len() as u8].iter().chain(&codes));
            }
            Piece::Remark | Piece::Data => self.line.extend(notation::decode(text).iter().chain(&[EOL])),
        }
    }
}
