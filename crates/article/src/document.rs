//! The text of one input, whatever its encoding and markup.
//!
//! Markup is taken out, but every character that is left keeps its place in the file, so that findings point
//! at what a text editor shows.

use typein_machine::{Place, Traced, split_number};

use crate::emphasis::Mark;
use crate::{File, Link, formats};

#[derive(Clone, Debug, Default)]
pub struct Document {
    /// The rows as a reader sees them.
    pub rows: Vec<Traced>,
    /// What the file calls itself, as in HTML's `<title>`.
    pub title: Option<String>,
    pub links: Vec<Link>,
    /// The address that the links are relative to, if the page names one.
    pub base: Option<String>,
    /// The rows that markup makes headings, in rising order.
    pub(crate) headings: Vec<usize>,
    pub(crate) marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotText {
    #[error("it is empty")]
    Empty,
    #[error("it is neither text nor a file of a machine that typein has")]
    Binary,
}

impl Document {
    /// Turns a file's bytes into text.
    pub fn decode(file: &File) -> Result<String, NotText> {
        let text = formats::encoding::decode(&file.bytes, file.charset());
        // CP/M and DOS padded their text files with these.
        let text = text.trim_end_matches(['\0', '\x1a']);
        if text.trim().is_empty() {
            Err(NotText::Empty)
        } else if is_binary(text) {
            Err(NotText::Binary)
        } else {
            Ok(with_plain_breaks(text))
        }
    }

    /// Reads the text of the input in place `input`. Its `name` counts only where the text leaves doubt.
    pub fn read(input: u32, name: &str, text: &str) -> Self {
        Self::read_at(Place { input, row: 1, column: 1 }, &File::new(name, []), text)
    }

    /// Reads the `text` of a file that stands at `start` in its input.
    pub fn read_at(start: Place, file: &File, text: &str) -> Self {
        formats::read(start, file, text)
    }

    /// The rows of a text that stands at `start`, with all their markup.
    pub fn raw_rows(start: Place, text: &str) -> Vec<Traced> {
        let rows = Traced::rows(text, start.input).into_iter().zip(start.row..);
        rows.map(|(text, row)| Traced::new(text.as_str(), Place { row, ..start })).collect()
    }

    /// Starts a new section.
    pub fn append_heading(&mut self, title: &str, place: Place) {
        self.headings.push(self.rows.len() + 1);
        self.rows.extend(["", title, ""].map(|row| Traced::new(row, place)));
    }
}

impl From<Vec<Traced>> for Document {
    fn from(rows: Vec<Traced>) -> Self {
        Self { rows, ..Self::default() }
    }
}

/// A listing may hold a few raw control codes. In compressed data or machine code one byte in ten is one.
fn is_binary(text: &str) -> bool {
    const SAMPLE: usize = 32 << 10;
    const TOLERATED: usize = 8;
    const ONE_IN: usize = 16;
    let sample = || text.chars().take(SAMPLE);
    let controls = sample().filter(|c| c.is_control() && !c.is_whitespace()).count();
    controls > TOLERATED && controls * ONE_IN > sample().count()
}

/// Makes line feeds of Word's line break and of Unicode's. Word's is also a control code, which a string may hold.
fn with_plain_breaks(text: &str) -> String {
    let starts_a_line = |rest: &str| {
        let (number, body) = split_number(rest);
        number.is_some() && rest[body..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '?')
    };
    let mut is_quoted = false;
    let plain = |(at, character): (usize, char)| {
        let is_break = match character {
            '\x0b' => !is_quoted || starts_a_line(&text[at + 1..]),
            other => matches!(other, '\u{2028}' | '\u{2029}' | '\n'),
        };
        is_quoted = (is_quoted ^ (character == '"')) && !is_break && character != '\r';
        if is_break { '\n' } else { character }
    };
    text.char_indices().map(plain).collect()
}
