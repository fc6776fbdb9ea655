//! A run of code with no prose in it.

use std::ops::Range;

use typein_machine::{Dialect, DialectKind, Finding, Line, Listing, Traced};

use super::foreign::Foreign;
use crate::case::is_legal;
use crate::cut::{Draft, Gap};
use crate::edit::Edit;

/// How a page is divided before anything is known of its code.
#[derive(Clone, Copy, Default)]
pub struct Layout<'a> {
    /// The rows of each input, in order. A wrapped line may run on from one into the next.
    pub inputs: &'a [Range<usize>],
    /// The rows that no block crosses, such as captions, in rising order.
    pub breaks: &'a [usize],
    /// The rows that markup makes headings, in rising order. However short, one ends a block.
    pub headings: &'a [usize],
}

#[derive(Clone)]
pub struct Block {
    /// From its first row to its last. Only assembly that an article hands out bit by bit has prose within.
    pub rows: Range<usize>,
    /// In reading order. A BASIC's are not yet repaired.
    pub lines: Vec<Line>,
    pub kind: DialectKind,
    /// The name that it gives itself, as in a `PROGRAM:` header.
    pub name: Option<String>,
    /// What stands between it and the block before.
    pub gap: Gap,
    /// The rows that also have a note in their margin.
    pub annotated: Vec<usize>,
    /// The rows that its lines start on, sorted.
    pub(super) heads: Vec<usize>,
    pub(crate) text: Text,
}

#[derive(Clone)]
pub(crate) enum Text {
    Cut {
        drafts: Vec<Draft>,
        /// About the rows in and beside it that look like code, and are no line.
        left_out: Vec<Finding>,
        /// Whether its section has hardly anything else.
        fills: bool,
    },
    /// As each dialect that found it reads it.
    Gathered(Vec<(&'static dyn Dialect, Listing)>),
    /// The rows of a calculator that typein lacks, and the dialect that comes nearest.
    Foreign(&'static Foreign, &'static dyn Dialect),
}

impl Block {
    /// Rewrites the lines of a BASIC. `spell` gives rising spans of a line, each with its new text.
    pub fn respell(&mut self, spell: impl Fn(&Traced) -> Vec<(Range<usize>, String)>) {
        let Text::Cut { drafts, .. } = &mut self.text else { return };
        for draft in drafts {
            let edits = spell(&draft.text).into_iter().map(|(span, text)| Edit::new(span, text));
            draft.edit(&edits.collect::<Vec<_>>());
        }
    }

    /// Its lines as they were cut. There are none if a dialect gathered it.
    pub(crate) fn drafts(&self) -> &[Draft] {
        if let Text::Cut { drafts, .. } = &self.text { drafts } else { &[] }
    }

    /// Its lines as an unnumbered dialect reads them.
    pub(crate) fn gathered_by(&self, dialect: &dyn Dialect) -> Option<&Listing> {
        let Text::Gathered(readings) = &self.text else { return None };
        readings.iter().find(|(reader, _)| reader.lexicon().id == dialect.lexicon().id).map(|(_, read)| read)
    }

    /// The most lines that one dialect takes as they are.
    pub(super) fn legal_lines(&self, numbered: &[&'static dyn Dialect]) -> usize {
        let legal =
            |dialect, lines: &[Line]| lines.iter().filter(|line| is_legal(dialect, &line.text)).count();
        let mut most = 0;
        let readings: Vec<(&dyn Dialect, &[Line])> = match &self.text {
            Text::Gathered(readings) => {
                readings.iter().map(|(dialect, read)| (*dialect, &*read.lines)).collect()
            }
            _ => numbered.iter().map(|&dialect| (dialect, &*self.lines)).collect(),
        };
        for (dialect, lines) in readings {
            if most < lines.len() {
                most = most.max(legal(dialect, lines));
            }
        }
        most
    }

    /// Whether most lines of one of the two are the other's as well.
    pub(super) fn is_same_text(&self, other: &Self) -> bool {
        let (few, many) = if self.heads.len() < other.heads.len() { (self, other) } else { (other, self) };
        2 * few.heads.iter().filter(|row| many.heads.binary_search(row).is_ok()).count() > few.heads.len()
    }
}
