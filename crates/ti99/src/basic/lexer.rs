//! Cuts the statements of a line into tokens, as the machine's editor does.
//!
//! A word is reserved only when it stands whole, so `TOTAL` and `GOTO10` are names. Some words change how
//! what follows is read: REM takes the rest of the line, DATA takes unquoted items, CALL takes any word
//! for a name, and digits after GOTO are a line number.

use std::ops::Range;

use super::Basic;
use super::keywords::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word(Word),
    Name,
    /// The name that follows CALL or SUB.
    Subprogram,
    /// The same once the parser has found it among the built-in subprograms.
    BuiltIn,
    Number,
    LineNumber,
    Text,
    /// A string that lacks its closing quote.
    OpenText,
    /// An unquoted item of DATA, or the format of IMAGE.
    Unquoted,
    Remark,
    /// A character that has no meaning outside strings.
    Stray,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lexeme<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Plain,
    AfterGo,
    LineNumbers,
    Subprogram,
    Remark,
    Data,
    Image,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexer<'a> {
    line: &'a str,
    at: usize,
    basic: Basic,
    mode: Mode,
}

const BLANKS: [char; 2] = [' ', '\t'];

impl<'a> Lexer<'a> {
    /// Reads `line` from byte `start`.
    pub fn new(line: &'a str, start: usize, basic: Basic) -> Self {
        Self { line, at: start, basic, mode: Mode::Plain }
    }

    /// The next token, or [`Kind::End`] for ever.
    pub fn read(&mut self) -> Lexeme<'a> {
        if self.mode != Mode::Remark {
            self.at += self.line.as_bytes()[self.at..]
                .iter()
                .take_while(|&&byte| BLANKS.contains(&byte.into()))
                .count();
        }
        let rest = &self.line[self.at..];
        let (kind, length) = self.classify(rest);
        self.mode = self.mode_after(kind);
        let lexeme = Lexeme { kind, text: &rest[..length], start: self.at };
        self.at += length;
        lexeme
    }

    fn classify(&self, rest: &str) -> (Kind, usize) {
        let Some(first) = rest.chars().next() else { return (Kind::End, 0) };
        let unquoted = |text: &str| (Kind::Unquoted, text.trim_end_matches(BLANKS).len());
        match (self.mode, first) {
            (Mode::Remark, _) => (Kind::Remark, rest.len()),
            (_, '"') => string(rest),
            (Mode::Image, _) => unquoted(rest),
            (Mode::Data, ',') => (Kind::Word(Word::Comma), 1),
            (Mode::Data, _) => unquoted(&rest[..rest.find(',').unwrap_or(rest.len())]),
            (Mode::LineNumbers, '0'..='9') => (Kind::LineNumber, digits(rest.as_bytes())),
            (_, '0'..='9') => (Kind::Number, number(rest.as_bytes())),
            (_, '.') if digits(&rest.as_bytes()[1..]) > 0 => (Kind::Number, number(rest.as_bytes())),
            (Mode::Subprogram, _) if starts_name(first) => (Kind::Subprogram, name(rest)),
            _ if starts_name(first) => self.word(&rest[..name(rest)], Kind::Name),
            _ if self.basic.is_extended() && rest.starts_with("::") => (Kind::Word(Word::Separator), 2),
            _ => self.word(&rest[..first.len_utf8()], Kind::Stray),
        }
    }

    fn word(&self, text: &str, otherwise: Kind) -> (Kind, usize) {
        (Word::find(text, self.basic).map_or(otherwise, Kind::Word), text.len())
    }

    fn mode_after(&self, kind: Kind) -> Mode {
        use Word::*;
        match (self.mode, kind) {
            (Mode::Data, _) => Mode::Data,
            (Mode::AfterGo, Kind::Word(To | Sub)) => Mode::LineNumbers,
            (Mode::LineNumbers, Kind::LineNumber | Kind::Word(Comma)) => Mode::LineNumbers,
            (_, Kind::Word(Goto | Gosub | Then | Else | Restore | Return | Run)) => Mode::LineNumbers,
            (_, Kind::Word(Break | Unbreak | Error | Using)) => Mode::LineNumbers,
            (_, Kind::Word(Go)) => Mode::AfterGo,
            (_, Kind::Word(Call | Sub)) => Mode::Subprogram,
            (_, Kind::Word(Rem | Tail)) => Mode::Remark,
            (_, Kind::Word(Data)) => Mode::Data,
            (_, Kind::Word(Image)) => Mode::Image,
            _ => Mode::Plain,
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Lexeme<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.read()).filter(|lexeme| lexeme.kind != Kind::End)
    }
}

pub fn starts_name(character: char) -> bool {
    character.is_ascii_alphabetic() || matches!(character, '@' | '[' | '\\' | ']' | '_')
}

fn name(text: &str) -> usize {
    let length = text.bytes().take_while(|&byte| starts_name(byte.into()) || byte.is_ascii_digit()).count();
    length + usize::from(text[length..].starts_with('$'))
}

fn digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn number(text: &[u8]) -> usize {
    let mut length = digits(text);
    if text.get(length) == Some(&b'.') {
        length += 1 + digits(&text[length + 1..]);
    }
    let marker = match text[length..] {
        [b'E' | b'e', b'+' | b'-', ..] => 2,
        [b'E' | b'e', ..] => 1,
        _ => return length,
    };
    match digits(&text[length + marker..]) {
        0 => length,
        exponent => length + marker + exponent,
    }
}

/// Inside a string, two quotes stand for one.
fn string(text: &str) -> (Kind, usize) {
    let mut length = 1;
    while let Some(quote) = text[length..].find('"') {
        length += quote + 1;
        if !text[length..].starts_with('"') {
            return (Kind::Text, length);
        }
        length += 1;
    }
    (Kind::OpenText, text.len())
}
