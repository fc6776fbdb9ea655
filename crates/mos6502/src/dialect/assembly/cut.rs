//! Cuts a page into the lines that may be code: its rows, with wraps joined and lines that ran together cut
//! apart. Nearly all of a book is prose, which is neither copied nor read until its grade is wanted.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use typein_machine::Traced;

use super::grade::is_word;
use super::reading::Reading;
use super::split::{split, split_numbered};
use super::vocabulary::Vocabulary;
use crate::assembler::Problem;
use crate::opcodes::Mnemonic;

/// The longest row that is looked at, in bytes.
pub const LONGEST_ROW: usize = 4000;

/// A row that is not blank, with any that it wraps into.
pub struct Row<'a> {
    /// Its index in the page.
    pub index: usize,
    text: Cow<'a, Traced>,
}

pub struct Candidate<'a> {
    pub row: &'a Row<'a>,
    span: Range<usize>,
    vocabulary: &'a Vocabulary,
    reading: OnceCell<Box<Reading>>,
    opens_as_prose: bool,
}

impl<'a> Candidate<'a> {
    fn new(row: &'a Row<'a>, span: Range<usize>, vocabulary: &'a Vocabulary) -> Self {
        let opens_as_prose = vocabulary.opens_as_prose(&row.text[span.clone()]);
        Candidate { row, span, vocabulary, reading: OnceCell::new(), opens_as_prose }
    }

    pub fn reading(&self) -> &Reading {
        self.reading.get_or_init(|| Box::new(self.vocabulary.read(self.text())))
    }

    /// The reading, unless it is sure to hold no sound statement.
    pub fn statements(&self) -> Option<&Reading> {
        (!self.opens_as_prose).then(|| self.reading())
    }

    pub fn has_instruction(&self) -> bool {
        self.statements().is_some_and(|reading| reading.mnemonics().next().is_some())
    }

    pub fn text(&self) -> &'a str {
        &self.row.text[self.span.clone()]
    }

    pub fn traced(&self) -> Traced {
        self.row.text.slice(self.span.clone())
    }

    fn part(&self, part: Range<usize>) -> Self {
        Candidate::new(self.row, self.span.start + part.start..self.span.start + part.end, self.vocabulary)
    }
}

pub fn cut<'a>(rows: &'a [Row<'a>], vocabulary: &'a Vocabulary) -> Vec<Candidate<'a>> {
    let mut lines = Vec::with_capacity(rows.len());
    for row in rows {
        let text = row.text.trim_end();
        match split_numbered(text, vocabulary) {
            Some(parts) => lines.extend(parts.into_iter().map(|part| Candidate::new(row, part, vocabulary))),
            None => {
                lines.push(Candidate::new(row, text.len() - text.trim_start().len()..text.len(), vocabulary))
            }
        }
    }
    let split_at = |(at, line): (usize, &Candidate)| Some((at, split(line.text(), vocabulary)?));
    let mut splits: Vec<(usize, Vec<Range<usize>>)> = lines.iter().enumerate().filter_map(split_at).collect();
    // `LDA #0 CLEAR BIT 7` may be two lines or a line and its comment, so the page's habit decides.
    let single = lines.iter().filter(|line| line.has_instruction()).count();
    let runs_together = splits.len() * 3 >= single;
    splits.retain(|(at, parts)| is_believed(lines[*at].text(), parts, runs_together, vocabulary));
    if splits.is_empty() {
        return lines;
    }
    let mut splits = splits.into_iter().peekable();
    let mut apart = Vec::with_capacity(lines.len());
    for (at, line) in lines.into_iter().enumerate() {
        match splits.next_if(|split| split.0 == at) {
            Some((_, parts)) => apart.extend(parts.into_iter().map(|part| line.part(part))),
            None => apart.push(line),
        }
    }
    apart
}

fn is_believed(text: &str, parts: &[Range<usize>], runs_together: bool, vocabulary: &Vocabulary) -> bool {
    let is_set_off = parts[1].start > parts[0].end + 1 || text[..parts[1].start].ends_with('\t');
    let only_words =
        parts[1..].iter().all(|part| vocabulary.read(&text[part.clone()]).mnemonics().all(is_word));
    let has_sign = text[parts[1].start..].contains(['#', '$']);
    (runs_together && (has_sign || !only_words))
        || (!is_set_off && (has_sign || parts.len() > 2) && !only_words)
}

/// The rows that are not blank. One that ends between a mnemonic and its operand is joined to the next.
pub fn join_wraps<'a>(page: &'a [Traced], vocabulary: &Vocabulary) -> Vec<Row<'a>> {
    let lacks_operand = |text: &str| {
        let last = text.get(text.len().saturating_sub(4)..).unwrap_or_default();
        let last = last.strip_prefix(' ').unwrap_or(last);
        Mnemonic::named(last).is_some_and(|mnemonic| !is_word(mnemonic))
            && text.len() < LONGEST_ROW
            && !text.contains(char::is_lowercase)
            && !text.contains(';')
            && vocabulary.read(last).problem() == Some(&Problem::Expected("an operand"))
    };
    let mut rows: Vec<Row> = Vec::with_capacity(page.len());
    for (index, row) in page.iter().enumerate().filter(|(_, row)| !row.trim_start().is_empty()) {
        match rows.last_mut() {
            Some(open) if lacks_operand(open.text.trim()) && is_operand_first(row, vocabulary) => {
                let mut text = open.text.trimmed();
                text.push_str(" ");
                text.push(&row.trimmed());
                open.text = Cow::Owned(text);
            }
            _ => rows.push(Row { index, text: Cow::Borrowed(row) }),
        }
    }
    rows
}

fn is_operand_first(row: &str, vocabulary: &Vocabulary) -> bool {
    !row.contains(char::is_lowercase)
        && (row.trim_start().starts_with(['#', '('])
            || !vocabulary.read(row).does_something()
            || row.starts_with('$'))
}
