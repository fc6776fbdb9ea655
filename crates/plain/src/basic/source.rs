//! A program as it is kept: the text of its lines.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use typein_machine::{Fact, Meaning, Token, split_number};

use super::HIGHEST_LINE;
use super::conventions::Conventions;
use super::error::Error;

/// Each line is held as it is listed, with its number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    lines: BTreeMap<u16, String>,
    size: usize,
}

impl Source {
    /// The most bytes of text. That is twice what would fit GW-BASIC's memory as tokens.
    pub const LARGEST: usize = 1 << 17;

    /// The program in [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut source = Self::default();
        String::from_utf8_lossy(bytes).lines().try_for_each(|line| source.enter(line))?;
        Ok(source)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.lines.values().flat_map(|line| line.bytes().chain(*b"\n")).collect()
    }

    /// Takes a line as if it were typed: a number alone deletes it, and a blank row does nothing.
    pub fn enter(&mut self, line: &str) -> Result<(), Error> {
        let line = line.trim_start();
        let (number, body) = match split_number(line) {
            _ if line.is_empty() => return Ok(()),
            (Some(number), body) if number <= HIGHEST_LINE.into() => (number as u16, &line[body..]),
            (Some(_), _) => return Err(Error::SYNTAX),
            (None, _) => return Err(Error::DIRECT_IN_FILE),
        };
        if self.size + line.len() > Self::LARGEST && !body.is_empty() {
            return Err(Error::OUT_OF_MEMORY);
        }
        self.delete(number..=number);
        if !body.is_empty() {
            self.size += line.len();
            self.lines.insert(number, line.to_owned());
        }
        Ok(())
    }

    /// Removes lines, and says whether there were any.
    pub fn delete(&mut self, range: RangeInclusive<u16>) -> bool {
        let freed: usize = self.lines.extract_if(range, |_, _| true).map(|(_, line)| line.len()).sum();
        self.size -= freed;
        freed > 0
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn line(&self, number: u16) -> Option<&str> {
        self.lines.get(&number).map(String::as_str)
    }

    pub fn lines(&self) -> impl Iterator<Item = (u16, &str)> {
        self.lines.iter().map(|(&number, line)| (number, line.as_str()))
    }

    pub fn texts(&self) -> Vec<&str> {
        self.lines.values().map(String::as_str).collect()
    }

    /// The program with its lines from `old` on numbered from `new`, in steps of `step`.
    pub fn renumbered(&self, new: u16, old: u16, step: u16) -> Result<Self, Error> {
        let numbers = (0..).map(|index| u64::from(new) + index * u64::from(step));
        let moved: BTreeMap<u16, u64> = self.lines.range(old..).map(|(&line, _)| line).zip(numbers).collect();
        let overtakes = self.lines.range(..old).any(|(&line, _)| line >= new);
        if step == 0 || overtakes || moved.values().any(|&line| line > HIGHEST_LINE.into()) {
            return Err(Error::ILLEGAL_CALL);
        }
        let (mut renumbered, conventions) = (Self::default(), Conventions::of(&self.texts()));
        for line in self.lines.values() {
            let mut text = line.clone();
            for fact in line_references(line, conventions.tokens(line)).into_iter().rev() {
                if let Some(number) = line[fact.span.clone()].parse().ok().and_then(|line| moved.get(&line)) {
                    text.replace_range(fact.span, &number.to_string());
                }
            }
            renumbered.enter(&text)?;
        }
        Ok(renumbered)
    }
}

/// The tokens that are line numbers, among them a number that ERL is compared with.
fn line_references(line: &str, mut tokens: Vec<Fact>) -> Vec<Fact> {
    let mut follows_erl = false;
    tokens.retain(|fact| {
        let text = &line[fact.span.clone()];
        let is_reference = match fact.meaning {
            Meaning::Token(Token::LineNumber) => text != "0" || fact.span.start == 0,
            Meaning::Token(Token::Number) => follows_erl,
            _ => false,
        };
        follows_erl = text.eq_ignore_ascii_case("ERL") || follows_erl && ["<", "=", ">"].contains(&text);
        is_reference
    });
    tokens
}
