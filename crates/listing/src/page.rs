//! The input: rows of plain text, and what an OCR engine thought they might also have been.

use typein_machine::{Place, Traced};

/// Anything from a pasted listing to a whole book.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub rows: Vec<Traced>,
    pub alternatives: Vec<Alternative>,
}

/// An OCR engine's other reading of the character at a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alternative {
    pub place: Place,
    pub reading: char,
    /// From 0 to 1.
    pub probability: f32,
}

impl From<&str> for Page {
    fn from(text: &str) -> Self {
        Self { rows: Traced::rows(text, 0), alternatives: Vec::new() }
    }
}
