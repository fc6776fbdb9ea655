//! The row that labels a listing, and the numbers by which prose refers to one.

use std::ops::Range;

use crate::words::{is_heading, is_one_of};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Caption {
    pub row: usize,
    pub label: Option<Label>,
    /// What follows the label.
    pub title: String,
}

/// The number by which prose refers to a listing. "Program 3-1" is 1 of chapter 3, and "2b" is 2 with a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub chapter: u32,
    pub number: u32,
    pub letter: Option<char>,
}

/// A longer row is prose, in bytes, and so is a sentence of more words after a label.
const LONGEST_CAPTION: usize = 160;
const MOST_WORDS: usize = 12;

impl Label {
    /// Every "Program 2" and "Listing Two" of a text, with its bytes.
    pub(crate) fn all(text: &str) -> Vec<(Range<usize>, Self)> {
        const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
        const NUMERALS: [&str; 6] = ["i", "ii", "iii", "iv", "v", "vi"];
        let label = pattern!(
            r"\b(?:[Pp]rogram(?:me)?|PROGRAM(?:ME)?|[Ll]isting|LISTING) *(?:No\.? *|#)?",
            r"(?:(?:(\d{1,2})[-.])?(\d{1,3})([a-dA-D])?|\b((?i:one|two|three|four|five|six|seven|eight|nine)|I+|I?VI?|l))\b"
        );
        let read = |found: regex_lite::Captures| {
            let digits = |group| found.get(group).and_then(|digits| digits.as_str().parse().ok());
            let spelled = || {
                let word = found.get(4)?.as_str().replace('l', "i").to_lowercase();
                let position = |list: &[&str]| list.iter().position(|&listed| listed == word);
                Some(position(&NUMBERS).or(position(&NUMERALS))? as u32 + 1)
            };
            let letter = found.get(3).and_then(|letter| letter.as_str().to_lowercase().chars().next());
            let label = Self { chapter: digits(1).unwrap_or(0), number: digits(2).or_else(spelled)?, letter };
            Some((found.get(0)?.range(), label))
        };
        label.captures_iter(text).filter_map(read).collect()
    }
}

impl Caption {
    /// The caption that starts with a label, if this row is one. "Program 2 draws the maze" is prose.
    pub(crate) fn labelled(text: &str, row: usize) -> Option<Self> {
        let text = text.trim().trim_start_matches(['(', '[']);
        let start = text.get(.."program".len()).filter(|_| text.len() < LONGEST_CAPTION)?;
        if !is_one_of(start, "program listing") {
            return None;
        }
        let text = pattern!(r"(?i)^program (listing)").replace(text, "$1");
        let (span, label) = Label::all(&text).into_iter().next().filter(|(span, _)| span.start == 0)?;
        let rest = text[span.end..].trim_start();
        let title = rest.trim_start_matches([':', '.', '-', '—', '–', ' ']).trim_end_matches(['.', ' ']);
        let is_caption = rest.is_empty()
            || rest.starts_with([':', '-', '—', '–'])
            || rest.starts_with('.') && title.split(' ').count() <= MOST_WORDS
            || rest.starts_with('(') && rest.ends_with(')')
            || is_heading(rest)
            || says_continued(rest);
        is_caption.then(|| Self { row, label: Some(label), title: title.to_owned() })
    }

    pub fn is_continued(&self) -> bool {
        says_continued(&self.title)
    }
}

fn says_continued(text: &str) -> bool {
    pattern!(r"(?i)(^|[(,—-] ?)cont(inued|'d|\.|\))").is_match(text)
}
