//! The width of the column that a listing was printed in.
//!
//! A row that fills the column probably goes on in the next. A wrapped row that is short of it ended in a
//! blank, which left no trace.

use std::collections::BTreeMap;

use typein_machine::split_number;

use super::head::{is_lost_line, starts_wrecked};
use super::row::{Kind, Row};
use super::vocabulary::{BLURRED, Vocabulary};

/// The narrowest screen that listings were printed from has 22 columns.
const NARROWEST: usize = 20;
/// OCR gains and loses blanks, so a row this much short of the width may still be full.
const SLACK: usize = 2;
const LONGEST_INDENT: usize = 5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Width {
    /// Of the first row of a line, if any line is wrapped.
    first: Option<usize>,
    /// Of its later rows, which seem shorter when their indent was lost.
    later: Option<usize>,
    /// How much shorter than the width a full row can seem on this page.
    slack: usize,
    /// Whether several rows agree on the width.
    pub certain: bool,
    /// The indent of later rows, if that is deeper than the line numbers'.
    pub hanging: Option<usize>,
}

impl Width {
    pub fn measure(rows: &[Row], vocabulary: &Vocabulary) -> Self {
        let opens = |row: &Row| {
            let (number, body) = split_number(&row.text);
            number.is_none() && starts_wrecked(&row.text, vocabulary)
                || number.is_some()
                    && (vocabulary.opening(&row.text[body..]) >= BLURRED
                        || !row.text[body..].starts_with(':')
                            && vocabulary.is_code(row.text.trim_start_matches(|c: char| c.is_ascii_digit())))
        };
        let filled: Vec<_> =
            rows.iter().filter(|row| row.kind != Kind::Blank).map(|row| (row, opens(row))).collect();
        let (mut first, mut later, mut indents) = (Vec::new(), Vec::new(), Vec::new());
        let mut since_head = usize::MAX;
        for pair in filled.windows(2) {
            let [(row, is_head), (next, next_is_head)] = *pair else { continue };
            since_head = if is_head { 0 } else { since_head.saturating_add(1) };
            if next_is_head
                || is_lost_line(&next.text)
                || next.kind != Kind::Other
                || row.length() < NARROWEST - SLACK
            {
                since_head = usize::MAX;
            } else if since_head == 0 {
                first.push(row.length());
                indents.push(if next.indent > row.indent { next.indent } else { 0 });
            } else if since_head < usize::MAX {
                later.push(row.length());
            }
        }
        let Some((width, support)) = commonest(&first) else { return Self::default() };
        let heads = filled.iter().filter(|row| row.1);
        if 3 * heads.clone().filter(|row| row.0.length() > width + 3 * SLACK).count() > heads.count() {
            return Self::default();
        }
        let later = commonest(&later).filter(|&(later, support)| support > 1 && later < width);
        let near = first.iter().filter(|&&length| length + 4 * SLACK >= width);
        Self {
            slack: SLACK + width.saturating_sub(near.min().copied().unwrap_or(width)),
            first: Some(width),
            later: Some(later.map_or(width, |later| later.0)),
            certain: support > 1,
            hanging: commonest(&indents).map(|indent| indent.0).filter(|&indent| indent > 0),
        }
    }

    /// The width of a line's first row or of its later ones.
    pub fn of(&self, first: bool) -> Option<usize> {
        if first { self.first } else { self.later }
    }

    /// Whether a row of this length may have run out of room.
    pub fn is_full(&self, length: usize, first: bool) -> bool {
        // The indent of a later row may be lost, and is at most a line number and a blank.
        let indent = if first || self.hanging.is_some() { 0 } else { LONGEST_INDENT };
        self.first.is_some_and(|width| length + self.slack + indent >= width)
    }
}

/// The commonest value in the densest cluster, and the size of that cluster. The value above it wins if it
/// has half the count, since a blank at the end of a row can only make the row seem shorter.
fn commonest(values: &[usize]) -> Option<(usize, usize)> {
    let mut counts = BTreeMap::new();
    values.iter().for_each(|&value| *counts.entry(value).or_insert(0) += 1);
    let cluster = |from: usize| counts.range(from..=from + 2 * SLACK + 1);
    let size = |from: usize| cluster(from).map(|entry| entry.1).sum::<usize>();
    let from = *counts.keys().max_by_key(|&&from| size(from))?;
    let (&value, &count) = cluster(from).rev().max_by_key(|entry| entry.1)?;
    let above = counts.get(&(value + 1)).is_some_and(|&above| 2 * above >= count);
    Some((value + usize::from(above), size(from)))
}
