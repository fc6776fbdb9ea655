//! The box in which a book gives each machine's replacements for the lines that it marks in the margin.
//!
//! ```text
//!  ▲ 10 CLS                          the listing, with a mark
//!    20 PRINT "READY"
//!  ▲ VIC   ★ Apple                   the key
//!  ▲ 10 Replace CLS with PRINT CHR$(147)
//!  ★ 10 HOME                         the box
//! ```
//!
//! The box is never part of the listing. The rows of a mark that the key gives to a machine are its changes.

use std::ops::Range;

use typein_machine::picture::MARGIN_MARKS;
use typein_machine::{Traced, split_number};

use crate::words::is_heading;
use crate::{Action, Audience, Change, Document, Names, prose, rewording};

/// The most rows between two entries of one box, or between a box and its key.
const SPREAD: usize = 12;
const KEY_REACH: usize = 200;

/// The changes that one box has for one mark.
pub(crate) struct Conversion {
    pub rows: Range<usize>,
    /// Empty if the key gives the mark to no machine that typein has.
    pub audience: Audience,
    pub changes: Vec<Change>,
}

/// A row that starts with a line number, perhaps after marks.
struct Entry<'a> {
    row: usize,
    marks: &'a str,
    number: u32,
    /// Whether it asks for a change in words.
    is_request: bool,
}

pub(crate) fn boxes(document: &Document, names: &Names) -> Vec<Conversion> {
    let rows = &document.rows;
    if !rows.iter().any(|row| !marks(row).is_empty()) {
        return Vec::new();
    }
    let entries: Vec<Entry> = rows.iter().enumerate().filter_map(|(at, row)| Entry::read(at, row)).collect();
    let is_same_group =
        |a: &Entry, b: &Entry| !a.marks.is_empty() && !b.marks.is_empty() && b.row <= a.row + SPREAD;
    let (mut conversions, mut end) = (Vec::new(), 0);
    // The last line of the listing so far, and by how many its plain lines outnumber its marked ones.
    let (mut last, mut plain) = (0, 0);
    for group in entries.chunk_by(is_same_group) {
        end += group.len();
        let resumes = entries.get(end).filter(|next| next.row <= group[group.len() - 1].row + 2);
        // Marked rows that count up into a plain line right below are lines, of this listing or of a new one.
        let mut own = group.len();
        if let Some(next) = resumes {
            let mut below = next.number;
            let leads_on = |entry: &&Entry| {
                let is_in_order = (entry.number > last) == (next.number > last);
                !entry.is_request && is_in_order && entry.number < std::mem::replace(&mut below, entry.number)
            };
            own -= group.iter().rev().take_while(leads_on).count();
        }
        let is_hemmed_in = own == 1
            && resumes.is_some()
            && end > group.len()
            && entries[end - group.len() - 1].row + 1 == group[0].row;
        let mut start = own;
        for (at, entry) in group.iter().enumerate() {
            let repeats = entry.number <= last && plain > 0 && !is_hemmed_in;
            if at < start && !entry.marks.is_empty() && (entry.is_request || repeats) {
                start = at;
            }
            if !(start..own).contains(&at) {
                (last, plain) = (entry.number, plain + if entry.marks.is_empty() { 1 } else { -1 });
            }
        }
        if start < own {
            conversions.extend(read_box(rows, &group[start..own], names));
        }
    }
    conversions
}

fn read_box(rows: &[Traced], entries: &[Entry], names: &Names) -> Vec<Conversion> {
    let span = entries[0].row..entries[entries.len() - 1].rows(rows).end;
    let near = &rows[span.start.saturating_sub(KEY_REACH)..rows.len().min(span.end + KEY_REACH)];
    let mut conversions = Vec::new();
    for mark in MARGIN_MARKS.chars() {
        let own = entries.iter().filter(|entry| entry.marks.contains(mark));
        let changes: Vec<Change> = own.flat_map(|entry| entry.changes(rows)).collect();
        let keys = near.iter().flat_map(|row| row.split(mark).skip(1));
        let keys = keys.filter_map(|key| {
            key.split(|c| MARGIN_MARKS.contains(c)).next().filter(|key| split_number(key).0.is_none())
        });
        let audience = keys.map(|key| names.in_title(key).0).find(|named| !named.machines.is_empty());
        if let Some(audience) = audience.filter(|_| !changes.is_empty()) {
            conversions.push(Conversion { rows: span.clone(), audience, changes });
        }
    }
    conversions.push(Conversion { rows: span, audience: Audience::default(), changes: Vec::new() });
    conversions
}

/// The marks that a row starts with.
fn marks(row: &str) -> &str {
    row[..row.len() - row.trim_start_matches(|c| c == ' ' || MARGIN_MARKS.contains(c)).len()].trim()
}

fn request(text: &str) -> Option<regex_lite::Captures<'_>> {
    pattern!(r"^(\d+(?:(?:, ?| and | ?& ?)\d+)*)[:.]? +((?:[Rr]eplace|[Cc]hange|[Aa]dd|[Dd]elete|[Rr]emove|[Oo]mit|[Ll]eave out|[Uu]se)\b.*)").captures(text)
}

impl<'a> Entry<'a> {
    fn read(at: usize, row: &'a str) -> Option<Self> {
        let marks = marks(row);
        let text = row.trim_start()[marks.len()..].trim_start();
        let is_request = !marks.is_empty() && request(text).is_some();
        let number = if marks.is_empty() { prose::line_number(text) } else { split_number(text).0 };
        Some(Self { row: at, marks, number: number?, is_request })
    }

    /// Its rows, with those that it wraps onto.
    fn rows(&self, rows: &[Traced]) -> Range<usize> {
        let is_wrap = |row: &&Traced| {
            let text = row.trim().trim_start_matches("with ");
            !text.is_empty()
                && !text.contains(char::is_lowercase)
                && marks(row).is_empty()
                && prose::line_number(row).is_none()
                && !is_heading(text)
        };
        self.row..self.row + 1 + rows[self.row + 1..].iter().take_while(is_wrap).count()
    }

    fn changes(&self, rows: &[Traced]) -> Vec<Change> {
        let mut rows: Vec<Traced> = rows[self.rows(rows)].iter().map(Traced::trimmed).collect();
        rows[0] = rows[0].slice(self.marks.len()..rows[0].len()).trimmed();
        let place = rows[0].place(0);
        let change = |action| Change { place, program: None, action };
        let text = rows.iter().map(Traced::as_str).collect::<Vec<_>>().join(" ");
        let Some(found) = request(&text) else { return vec![change(Action::Type(rows))] };
        let deletes = pattern!(r"(?i)^(delete|remove|omit|leave out)( (this|these|the))?( lines?)?\W*$")
            .is_match(&found[2]);
        let action = |line: u32| match rewording::within_line(&found[2], line) {
            _ if deletes => Action::Delete(line..=line),
            Some((_, action)) => action,
            None => Action::Unread { line, sentence: text.clone() },
        };
        let numbers = found[1].split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok());
        numbers.map(action).map(change).collect()
    }
}
