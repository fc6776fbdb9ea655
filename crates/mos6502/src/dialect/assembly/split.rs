//! Cuts a row in which several lines have run together, as they do when a page loses its line breaks:
//! `LDX #0 LOOP INX BNE LOOP DONE RTS`.

use std::ops::Range;

use super::mend::mend;
use super::vocabulary::Vocabulary;
use crate::dialect::lookalike::{self, UNLIKE};
use crate::dialect::words;
use crate::opcodes::{Mnemonic, Mode};

/// The most words in one line: columns, a label, a mnemonic and an operand with spaces in it.
const LONGEST_LINE: usize = 12;
/// The most words in a line that has to be mended.
const LONGEST_DAMAGED: usize = 7;

/// The lines of a row of numbered source, cut wherever the next number comes, even in a comment. A row that
/// starts with no number is none.
pub fn split_numbered(row: &str, vocabulary: &Vocabulary) -> Option<Vec<Range<usize>>> {
    row[words(row).next()?].parse::<u32>().ok()?;
    let words: Vec<Range<usize>> = words(row).collect();
    let number = |at: usize| row[words.get(at)?.clone()].parse::<u32>().ok();
    let mut lines = Vec::new();
    let mut start = 0;
    for at in 2..words.len().saturating_sub(1) {
        let step = number(start).zip(number(at)).and_then(|(last, next)| next.checked_sub(last));
        let before = &row[words[at - 1].clone()];
        let is_operand = before.ends_with([',', '=', '+', '#'])
            || mnemonic(before).is_some_and(|found| !found.has(Mode::Implied));
        if matches!(step, Some(1 | 2 | 5 | 10 | 20)) && number(start + 1).is_none() && !is_operand {
            let ahead = &row[words[at + 1].start..words[(at + 3).min(words.len() - 1)].end];
            let names_mnemonic = ahead.split_whitespace().take(2).any(|word| mnemonic(word).is_some());
            if ahead.starts_with([';', '.', '*']) || names_mnemonic || vocabulary.read(ahead).does_something()
            {
                lines.push(words[start].start..words[at - 1].end);
                start = at;
            }
        }
    }
    lines.push(words[start].start..row.len());
    Some(lines)
}

/// The lines of a row, if it holds several and nothing else.
pub fn split(row: &str, vocabulary: &Vocabulary) -> Option<Vec<Range<usize>>> {
    if !words(row).take(LONGEST_LINE).any(|word| mnemonic(&row[word]).is_some()) {
        return None;
    }
    let words: Vec<Range<usize>> = words(row).collect();
    let mut lines: Vec<Range<usize>> = Vec::new();
    let mut damaged = 0;
    let mut rest = &words[..];
    while let Some(first) = rest.first() {
        if let (true, Some(last)) = (row[first.start..].starts_with(';'), lines.last_mut()) {
            last.end = row.len();
            break;
        }
        let count = sound_line(row, rest, vocabulary).or_else(|| {
            damaged += 1;
            damaged_line(row, rest, vocabulary)
        })?;
        lines.push(first.start..rest[count - 1].end);
        rest = &rest[count..];
    }
    (lines.len() > 1 && damaged * 2 <= lines.len()).then_some(lines)
}

fn mnemonic(word: &str) -> Option<Mnemonic> {
    Mnemonic::spelled(word).filter(|found| found.is_documented())
}

/// How many of the words make the next line, if they start with a sound one.
fn sound_line(row: &str, words: &[Range<usize>], vocabulary: &Vocabulary) -> Option<usize> {
    let start = words[0].start;
    if is_misread_implied(&row[words[0].clone()]) {
        return Some(1);
    }
    // The line ends before the second mnemonic, which could otherwise pass for an operand.
    let mut mnemonics =
        (0..words.len().min(LONGEST_LINE)).filter(|&at| mnemonic(&row[words[at].clone()]).is_some());
    let limit = mnemonics.nth(1).unwrap_or(words.len().min(LONGEST_LINE * 4));
    let reading = vocabulary.read(&row[start..words[limit - 1].end]);
    let end = start + reading.end();
    let count = words.iter().take_while(|word| word.start < end).count();
    reading.does_something().then_some(count.max(1))
}

/// How many of the words make the next line, if they can be mended or a sound line soon follows.
fn damaged_line(row: &str, words: &[Range<usize>], vocabulary: &Vocabulary) -> Option<usize> {
    let text = |count: usize| &row[words[0].start..words[count - 1].end];
    let goes_on =
        |&count: &usize| count == words.len() || sound_line(row, &words[count..], vocabulary).is_some();
    let counts = || (1..=words.len().min(LONGEST_DAMAGED)).filter(goes_on);
    let is_mended = |&count: &usize| {
        let readings = mend(text(count), vocabulary);
        readings.iter().any(|found| vocabulary.read(&found.text).bare_comment(&found.text).is_none())
    };
    let is_code = |&count: &usize| count <= 3 && text(count).contains(['#', '$']);
    counts().find(is_mended).or_else(|| counts().find(is_code))
}

/// Whether a word that could be a label is rather an instruction with a digit for a letter, such as `RT5`.
fn is_misread_implied(word: &str) -> bool {
    let is_near = |found: &Mnemonic| lookalike::cost(word, found.name(), UNLIKE - 1).is_some();
    word.chars().count() == 3
        && word.contains(|c: char| c.is_ascii_digit())
        && Mnemonic::documented().iter().any(|found| found.has(Mode::Implied) && is_near(found))
}
