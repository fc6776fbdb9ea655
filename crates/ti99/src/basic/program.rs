//! A program's lines, and the memory image in which SAVE writes them.
//!
//! The image is four words (a check, the last and the first address of the line table, and the top of
//! memory), then the table with the highest line first, then the lines. An entry of the table is a line's
//! number and the address of its tokens, which have their length before them and a zero after.

use std::collections::BTreeMap;

use typein_machine::{Error, Result};

use super::tokens;

/// The top of video memory in a console with a disk drive.
pub const TOP_OF_VIDEO: usize = 0x37D7;
/// The most that a program can take there.
pub const VIDEO_ROOM: usize = 0x2E00;
/// The top of the memory expansion, where longer programs live.
pub const EXPANSION_TOP: usize = 0xFFE7;
pub const HEADER: usize = 8;
/// The bytes of one entry of the line table.
pub const ENTRY: usize = 4;
const FORMAT: &str = "TI BASIC program";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// Each line's tokens, at most [`tokens::LONGEST_LINE`] of them.
    pub lines: BTreeMap<u16, Vec<u8>>,
}

impl Source {
    /// The most that the addresses of an image can span.
    pub const LARGEST: usize = EXPANSION_TOP - HEADER;

    /// The bytes that a line of so many tokens takes.
    pub const fn line_size(tokens: usize) -> usize {
        ENTRY + tokens + 2
    }

    pub fn size(&self) -> usize {
        self.lines.values().map(|tokens| Self::line_size(tokens.len())).sum()
    }

    /// Each line as LIST shows it.
    pub fn listing(&self) -> impl Iterator<Item = (u16, String)> {
        self.lines.iter().map(|(&number, tokens)| (number, format!("{number} {}", tokens::list(tokens))))
    }

    pub fn to_image(&self) -> Vec<u8> {
        self.image_below(if self.size() > VIDEO_ROOM { EXPANSION_TOP } else { TOP_OF_VIDEO })
    }

    /// The image of the program with its last byte at `top`.
    pub fn image_below(&self, top: usize) -> Vec<u8> {
        let first = top + 1 - self.size();
        let last = first + ENTRY * self.lines.len() - 1;
        let mut words = vec![first ^ last, last, first, top];
        let mut text = Vec::new();
        for (&number, tokens) in self.lines.iter().rev() {
            words.extend([number.into(), last + text.len() + 2]);
            text.push(tokens.len() as u8 + 1);
            text.extend(tokens);
            text.push(0);
        }
        words.into_iter().flat_map(|word| (word as u16).to_be_bytes()).chain(text).collect()
    }

    /// Whether `image` starts as a program does. A protected program has its check negated.
    pub fn is_image(image: &[u8]) -> bool {
        header(image).is_some_and(|[check, last, first, top]| {
            let is_checked = check == first ^ last || check + (first ^ last) == 0x1_0000;
            is_checked && first > 0 && first <= last + 1 && last <= top && (last + 1 - first) % ENTRY == 0
        })
    }

    pub fn from_image(image: &[u8]) -> Result<Self> {
        let [_, last, first, _] = header(image).ok_or(Error::Cut(FORMAT))?;
        if !Self::is_image(image) {
            return Err(Error::damaged(FORMAT, "it does not start as a BASIC program does"));
        }
        let memory = &image[HEADER..];
        let table = memory.get(..last + 1 - first).ok_or(Error::Cut(FORMAT))?;
        let line = |entry: &[u8]| {
            let outside = || Error::damaged(FORMAT, "a line lies outside the program");
            let at = word(&entry[2..]).checked_sub(first + 1).ok_or_else(outside)?;
            let length = usize::from(*memory.get(at).ok_or(Error::Cut(FORMAT))?);
            let tokens = memory.get(at + 1..at + length.max(1)).ok_or(Error::Cut(FORMAT))?;
            Ok(((word(entry) as u16) & super::HIGHEST_LINE, tokens.to_vec()))
        };
        let source = Self { lines: table.chunks_exact(ENTRY).map(line).collect::<Result<_>>()? };
        if source.size() > Self::LARGEST {
            return Err(Error::damaged(FORMAT, "its lines overlap"));
        }
        Ok(source)
    }
}

fn word(bytes: &[u8]) -> usize {
    u16::from_be_bytes([bytes[0], bytes[1]]).into()
}

fn header(image: &[u8]) -> Option<[usize; 4]> {
    image.get(..HEADER).map(|header| [0, 2, 4, 6].map(|at| word(&header[at..])))
}
