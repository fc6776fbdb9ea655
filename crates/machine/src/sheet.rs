//! A page image after it has been read: its text, where each character stands, and what else it might be.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    /// The page, upright and level. Every [`Bounds`] lies in it.
    pub picture: Greymap,
    /// In reading order, with an empty row between blocks.
    pub rows: Vec<PrintedRow>,
}

/// One byte to a pixel, row after row. Black is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Greymap {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PrintedRow {
    pub bounds: Bounds,
    /// One to each column of the row's text, blanks included.
    pub characters: Vec<PrintedCharacter>,
}

impl PrintedRow {
    pub fn text(&self) -> String {
        self.characters.iter().map(|character| character.reading).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrintedCharacter {
    pub bounds: Bounds,
    pub reading: char,
    /// The other readings, likeliest first, each with its probability. `reading` has the rest.
    pub alternatives: Vec<(char, f32)>,
    /// The characters of a sheet that share a glyph were struck by the same type, so to name one is to name all.
    pub glyph: Option<u32>,
}

/// A rectangle of pixels. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Bounds {
    pub fn width(self) -> u32 {
        self.right - self.left
    }

    pub fn height(self) -> u32 {
        self.bottom - self.top
    }

    /// The least rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}
