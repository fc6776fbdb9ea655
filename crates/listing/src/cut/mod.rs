//! From rows to lines: which rows are a listing, where each line starts, and what continues it.
//!
//! 1. [`row`] straightens typography and tells prose and page furniture from the rest.
//! 2. [`margin`] takes off gutters and checksums, and [`column`] brings back line numbers that were read as a
//!    column of their own.
//! 3. [`head`] lists whatever might be a line number, and [`Numbering`] picks the cheapest chain of them.
//! 4. [`join`] decides what each row between two heads is: a wrap, or no part of the program.
//!
//! Nothing is repaired here. A [`Draft`] is the text as it was seen.

mod column;
mod head;
mod join;
mod margin;
mod row;
mod vocabulary;
mod width;

use std::collections::BTreeSet;
use std::ops::Range;

use typein_machine::{Dialect, Traced, split_number};

use crate::edit::{self, Edit};
use crate::grammar;
use crate::noise::Channel;
use crate::numbering::{self, Label, Numbering};
use row::Row;
use vocabulary::Vocabulary;
use width::Width;

pub use row::{Count, outside_strings};

/// What stands between a line and the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    Nothing,
    Blank,
    /// A page number, a rule, or a scrap of the listing that fits nowhere.
    Furniture,
    /// Prose, a caption or a running head.
    Text,
}

/// How much a line looks like one, on its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Credit {
    /// Only its place among other lines speaks for it.
    #[default]
    Doubtful,
    /// It has a clean number, and is no sentence.
    Possible,
    /// It starts the way a statement does.
    Plausible,
    /// It could hardly be anything else.
    Solid,
}

/// One line as the page shows it, with its wraps undone.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub text: Traced,
    /// How many bytes of the text are its line number.
    pub label: usize,
    /// The likeliest reading of the number, before anything is learned about the page.
    pub number: u32,
    /// Where rows were joined. A blank may be lost or gained there.
    pub seams: Vec<usize>,
    /// The checksum printed beside it.
    pub checksum: Option<String>,
    /// The rows that it stands on, counted among those given.
    pub rows: Range<usize>,
    pub gap: Gap,
    pub credit: Credit,
    pub count: Option<Count>,
}

impl Draft {
    pub fn label(&self) -> Label<'_> {
        Label::new(&self.text[..self.label], self.body(), crate::cost::NEVER, self.gap == Gap::Text)
    }

    /// What follows the number, with its blanks.
    pub fn body(&self) -> &str {
        &self.text[self.label..]
    }

    /// Makes edits that are in order and do not overlap. The seams move along.
    pub fn edit(&mut self, edits: &[Edit]) {
        for seam in &mut self.seams {
            let before = edits.iter().filter(|edit| edit.span.start < *seam);
            let (growth, end) =
                before.fold((0, *seam), |(sum, end), edit| (sum + edit.growth(), end.max(edit.span.end)));
            *seam = end.saturating_add_signed(growth);
        }
        self.text = edit::apply(&self.text, edits);
    }
}

fn trial(body: &str) -> String {
    ["1 ", body.trim_start()].concat()
}

#[derive(Debug, Default)]
pub struct Cut {
    /// In reading order.
    pub drafts: Vec<Draft>,
    /// Rows amid the listing that look like code and belong to no line, each with the index of the draft
    /// above it.
    pub strays: Vec<(usize, Traced)>,
}

/// The numbered lines that any of the dialects might find among these rows.
pub fn cut(rows: &[Traced], dialects: &[&dyn Dialect]) -> Cut {
    let mut rows: Vec<Row> =
        rows.iter().enumerate().map(|(index, text)| Row::new(index..index + 1, text)).collect();
    margin::strip(&mut rows);
    if let Some(drafts) = tidy(&rows, dialects) {
        return Cut { drafts, strays: Vec::new() };
    }
    let vocabulary = Vocabulary::new(dialects);
    row::classify(&mut rows, &vocabulary);
    let rows = column::restore(rows, &vocabulary);
    let width = Width::measure(&rows, &vocabulary);
    let heads = head::candidates(&rows, &vocabulary, &width);

    let highest = dialects.iter().map(|&dialect| grammar::highest(dialect)).max().unwrap_or(0);
    let labels: Vec<_> = heads.iter().map(|head| head.label(&rows)).collect();
    let numbers = numbering::either_print(&Channel::for_labels(), &labels, |channel| {
        Numbering::new(channel, highest).solve(&labels)
    });
    let taken: Vec<_> =
        heads.iter().zip(numbers).filter_map(|(head, number)| Some((head, number?))).collect();
    join::join(&rows, &taken, &vocabulary, &width)
}

/// The lines of a page that has nothing on it but legal lines, one to a row.
fn tidy(rows: &[Row], dialects: &[&dyn Dialect]) -> Option<Vec<Draft>> {
    let mut drafts: Vec<Draft> = Vec::new();
    let mut numbers = BTreeSet::new();
    for row in rows.iter().filter(|row| !row.text.is_empty()) {
        let (number, body) = split_number(&row.text);
        let number = number?;
        let follows = drafts.last().is_none_or(|last| last.rows.end == row.source.start);
        // A number alone takes its line out again. Set off by blank rows, it would more likely be a page
        // number.
        let deletes = row.is_bare_number() && follows && !numbers.insert(number);
        let is_line = row.text[body..].starts_with(|c: char| c.is_alphabetic() || c == '?' || c == '!')
            && dialects.iter().any(|&dialect| grammar::is_whole(dialect, &row.text));
        if !is_line && !deletes {
            return None;
        }
        numbers.insert(number);
        drafts.push(Draft {
            text: row.text.clone(),
            label: row.text[..body].trim_end().len(),
            number,
            checksum: row.checksum.clone(),
            rows: row.source.clone(),
            gap: if follows { Gap::Nothing } else { Gap::Blank },
            credit: Credit::Solid,
            ..Draft::default()
        });
    }
    Some(drafts)
}
