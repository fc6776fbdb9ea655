//! Cuts a line into tokens, in either of the two ways that Microsoft's BASICs had.

use std::ops::Range;

use super::Type;
use super::keywords::{KEYWORDS, Word};
use super::number::numeral::Numeral;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    /// A keyword is a whole word, so a name may hold one: `FOR SCORE=1 TO TOTAL`.
    #[default]
    Spaced,
    /// A keyword needs no blanks, so a name ends where one starts: `FORI=ATOB`.
    Crunched,
}

impl Spacing {
    pub fn other(self) -> Self {
        if self == Self::Spaced { Self::Crunched } else { Self::Spaced }
    }
}

/// The words that can stand right after a name.
const AFTER_NAMES: [&str; 10] = ["THEN", "TO", "STEP", "AND", "OR", "GOTO", "GOSUB", "ELSE", "TAB(", "SPC("];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word(Word),
    /// With its suffix.
    Name,
    Number,
    /// A string, which may lack its closing quote at the end of the line.
    Text,
    /// A character that starts no token.
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme<'a> {
    pub kind: Kind,
    pub start: usize,
    pub text: &'a str,
}

impl Lexeme<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn span(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_word_like(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_alphabetic())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Lexer<'a> {
    line: &'a str,
    pub at: usize,
    spacing: Spacing,
    /// Whether the last token could be the end of a value.
    follows_value: bool,
    /// Whether the line ends inside something that would be one token if it went on.
    pub is_cut: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(line: &'a str, at: usize, spacing: Spacing) -> Self {
        Self { line, at, spacing, follows_value: false, is_cut: false }
    }

    pub fn read(&mut self) -> Lexeme<'a> {
        let blanks = self.line.as_bytes()[self.at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t'));
        let rest = &self.line[self.at + blanks.count()..];
        let (kind, length) = match rest.chars().next() {
            None => (Kind::End, 0),
            Some('"') => (Kind::Text, quoted_length(rest)),
            Some('0'..='9' | '.' | '&') => self.number(rest.as_bytes()),
            Some(letter) if letter.is_ascii_alphabetic() => self.word(rest.as_bytes()),
            Some(other) => {
                let length = other.len_utf8();
                (Word::find(&rest.as_bytes()[..length]).map_or(Kind::Stray, Kind::Word), length)
            }
        };
        let start = self.line.len() - rest.len();
        self.at = start + length;
        self.follows_value = matches!(kind, Kind::Name | Kind::Number | Kind::Word(Word::CloseParenthesis));
        Lexeme { kind, start, text: &rest[..length] }
    }

    fn number(&mut self, rest: &[u8]) -> (Kind, usize) {
        let length = Numeral::scan(rest).length;
        let lacks_digits = rest[0] == b'&' && !rest[length - 1].is_ascii_hexdigit();
        self.is_cut |= match rest[length..].split_first() {
            None => lacks_digits,
            Some((letter, sign)) => b"EeDd".contains(letter) && matches!(sign, [] | [b'+' | b'-']),
        };
        (if lacks_digits { Kind::Stray } else { Kind::Number }, length)
    }

    fn word(&mut self, rest: &[u8]) -> (Kind, usize) {
        // Listings that were retyped lately join the words of a name with underscores.
        let joins = |at: usize| rest[at] == b'_' && rest.get(at + 1).is_none_or(u8::is_ascii_alphabetic);
        let is_in_name = |&at: &usize| rest[at].is_ascii_alphanumeric() || rest[at] == b'.' || joins(at);
        let run = (0..rest.len()).take_while(is_in_name).count();
        let found = self.split_jump(rest).or_else(|| match self.spacing {
            Spacing::Spaced => whole_keyword(rest, run),
            Spacing::Crunched => self.leading_keyword(rest, run),
        });
        let ends_name = |&at: &usize| AFTER_NAMES.iter().any(|word| starts_with(&rest[at..], word));
        let (kind, length) = match (found, self.spacing) {
            (Some((word, length)), _) => (Kind::Word(word), length),
            (None, Spacing::Crunched) if let Some(end) = (1..run).find(ends_name) => (Kind::Name, end),
            (None, _) => {
                let suffix = rest.get(run).copied().and_then(Type::from_suffix);
                (Kind::Name, run + usize::from(suffix.is_some()))
            }
        };
        if length < run && run == rest.len() {
            self.is_cut |= KEYWORDS.iter().any(|keyword| is_start_of(rest, keyword.name));
        }
        (kind, length)
    }

    /// `GO TO` and `GO SUB`.
    fn split_jump(&mut self, rest: &[u8]) -> Option<(Word, usize)> {
        let second = starts_with(rest, "GO ").then(|| rest[2..].trim_ascii_start())?;
        [("TO", Word::Goto), ("SUB", Word::Gosub)].into_iter().find_map(|(half, word)| {
            self.is_cut |= is_start_of(second, half);
            starts_with(second, half).then(|| (word, rest.len() - second.len() + half.len()))
        })
    }

    /// The longest keyword that `rest` starts with. Where a value is due, `XORY` is `X OR Y`.
    fn leading_keyword(&self, rest: &[u8], run: usize) -> Option<(Word, usize)> {
        let lengths = (2..=rest.len().min(run + 1).min(Word::LONGEST)).rev();
        let mut words = lengths.filter_map(|length| Some((Word::find(&rest[..length])?, length)));
        words.find(|&(word, _)| word != Word::Xor || self.follows_value)
    }
}

/// The keyword that the first `run` bytes are. Only FN and USR run on into what follows them.
fn whole_keyword(rest: &[u8], run: usize) -> Option<(Word, usize)> {
    let length = match rest {
        _ if starts_with(rest, "FN") => 2,
        [_, _, _, b'0'..=b'9', ..] if starts_with(rest, "USR") => 3,
        _ => run + usize::from(rest.get(run) == Some(&b'$')),
    };
    Some((Word::find(&rest[..length])?, length))
}

/// The length of the string that `text` starts with, with its quotes.
pub fn quoted_length(text: &str) -> usize {
    text[1..].find('"').map_or(text.len(), |close| close + 2)
}

/// What stands between the quotes of a string.
pub fn unquoted(literal: &str) -> &str {
    literal[1..].strip_suffix('"').unwrap_or(&literal[1..])
}

pub fn starts_with(text: &[u8], word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether `text` is `word` cut short.
pub fn is_start_of(text: &[u8], word: &str) -> bool {
    text.len() < word.len() && word.as_bytes()[..text.len()].eq_ignore_ascii_case(text)
}
