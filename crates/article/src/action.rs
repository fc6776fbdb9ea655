//! What a change does to a listing.

use std::ops::RangeInclusive;

use typein_machine::{Traced, split_number};

use crate::prose;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Rows that hold whole lines, as printed: perhaps wrapped, misread or with checksums.
    Type(Vec<Traced>),
    Delete(RangeInclusive<u32>),
    Replace {
        line: u32,
        was: String,
        now: String,
    },
    Append {
        line: u32,
        text: String,
    },
    /// A new value for one item of a DATA line.
    Item {
        line: u32,
        position: Position,
        now: String,
    },
    /// Rows of a dump, each in place of the one at its address.
    Dump(Vec<Traced>),
    /// A sentence that asks for a change to this line in words that were not understood.
    Unread {
        line: u32,
        sentence: String,
    },
}

impl Action {
    /// The numbers of the lines that it names.
    pub(crate) fn lines(&self) -> Vec<u32> {
        match self {
            Self::Type(rows) => rows.iter().filter_map(|row| prose::line_number(row)).collect(),
            Self::Delete(lines) => vec![*lines.start()],
            Self::Dump(rows) => rows.iter().filter_map(|row| split_number(row.trim()).0).collect(),
            Self::Replace { line, .. }
            | Self::Append { line, .. }
            | Self::Item { line, .. }
            | Self::Unread { line, .. } => vec![*line],
        }
    }
}

/// Which item of a DATA line is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// From 0.
    At(usize),
    Last,
}
