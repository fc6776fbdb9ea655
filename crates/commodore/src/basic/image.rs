//! A program as memory and .prg files hold it.
//!
//! Each line is the address of the next, its number, its tokens and a zero. Two zeros end the program. A file
//! starts with the address that it was saved from.

use super::keywords::{self, token};
use crate::Kind;
use crate::petscii::QUOTE;

/// The link and the number that come before a line's tokens.
pub const HEADER: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct StoredLine<'a> {
    pub number: u16,
    pub tokens: &'a [u8],
}

/// The lines of a program, found as LOAD finds them: by their closing zeros and not by their links.
pub struct Lines<'a> {
    /// What has not been read. After the last line of a whole program it starts with the closing zeros.
    pub rest: &'a [u8],
}

impl<'a> Iterator for Lines<'a> {
    type Item = StoredLine<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        let &[_, 1..=255, low, high, ref rest @ ..] = self.rest else { return None };
        let length = rest.iter().position(|&byte| byte == 0)?;
        self.rest = &rest[length + 1..];
        Some(StoredLine { number: u16::from_le_bytes([low, high]), tokens: &rest[..length] })
    }
}

/// The lines of a file.
pub fn lines(file: &[u8]) -> Lines<'_> {
    Lines { rest: file.get(2..).unwrap_or_default() }
}

/// The file for these lines, saved from `start`.
pub fn file<'a>(start: u16, lines: impl IntoIterator<Item = StoredLine<'a>>) -> Vec<u8> {
    let mut file = start.to_le_bytes().to_vec();
    for StoredLine { number, tokens } in lines {
        let next = usize::from(start) + file.len() - 2 + HEADER + tokens.len() + 1;
        file.extend(u16::try_from(next).unwrap_or(u16::MAX).to_le_bytes());
        file.extend(number.to_le_bytes());
        file.extend(tokens);
        file.push(0);
    }
    file.extend([0, 0]);
    file
}

impl StoredLine<'_> {
    /// Each byte that may stand for a keyword, with its place: those outside strings, DATA and remarks.
    pub fn keywords(&self) -> impl Iterator<Item = (usize, u8)> {
        let (mut quoted, mut in_data, mut in_remark) = (false, false, false);
        self.tokens.iter().copied().enumerate().filter(move |&(_, byte)| {
            quoted ^= byte == QUOTE;
            in_data &= quoted || byte != b':';
            let is_keyword = byte >= token::END && !(quoted || in_data || in_remark);
            if is_keyword {
                (in_data, in_remark) = (byte == token::DATA, byte == token::REM);
            }
            is_keyword
        })
    }

    /// Appends the line's tokens to `text`: keywords by their names, and what lies between them through `write`.
    pub fn spell(&self, kind: Kind, text: &mut String, write: impl Fn(&[u8], &mut String)) {
        let mut plain = 0;
        for (at, byte) in self.keywords() {
            if let Some(entry) = keywords::of(kind).get(usize::from(byte - token::END)) {
                write(&self.tokens[plain..at], text);
                text.push_str(entry.keyword.name);
                plain = at + 1;
            }
        }
        write(&self.tokens[plain..], text);
    }
}
