//! A screen of characters: the home screen, a menu, a table or an error.
//!
//! Reference: the TI-Basic Developer wiki, on the home screen.

use crate::font;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub glyph: char,
    pub is_inverse: bool,
}

const BLANK: Cell = Cell { glyph: ' ', is_inverse: false };

#[derive(Clone, Debug)]
pub struct Page {
    pub columns: usize,
    /// Row after row.
    pub cells: Vec<Cell>,
    /// The row that the next line goes on.
    pub row: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

impl Page {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self { columns, cells: vec![BLANK; columns * rows], row: 0 }
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// Changes the height, and keeps the latest lines.
    pub fn set_rows(&mut self, rows: usize) {
        while self.row >= rows {
            self.scroll();
        }
        self.cells.resize(rows * self.columns, BLANK);
    }

    pub fn clear(&mut self) {
        self.cells.fill(BLANK);
        self.row = 0;
    }

    /// Writes from a cell on, wrapping to the rows below, and off the end of the page.
    pub fn write(&mut self, row: usize, column: usize, glyphs: impl IntoIterator<Item = char>) {
        let cells = self.cells.iter_mut().skip(row * self.columns + column);
        cells.zip(glyphs).for_each(|(cell, glyph)| *cell = Cell { glyph, is_inverse: false });
    }

    /// Writes within one row. What does not fit gives way to an ellipsis.
    pub fn write_row(&mut self, row: usize, glyphs: &[char], align: Align) {
        match self.columns.checked_sub(glyphs.len()) {
            Some(spare) => self.write(row, if align == Align::Right { spare } else { 0 }, glyphs.to_vec()),
            None => self.write(row, 0, glyphs[..self.columns - 1].iter().copied().chain(['…'])),
        }
    }

    /// Writes the next line.
    pub fn print(&mut self, text: &str, align: Align) {
        self.write_row(self.row, &font::glyphs(text), align);
        self.next_row();
    }

    pub fn next_row(&mut self) {
        self.row += 1;
        if self.row == self.rows() {
            self.scroll();
        }
    }

    pub fn scroll(&mut self) {
        self.cells.drain(..self.columns);
        self.cells.resize(self.cells.len() + self.columns, BLANK);
        self.row = self.row.saturating_sub(1);
    }

    /// Turns the first cells of a row to white on black.
    pub fn invert(&mut self, row: usize, count: usize) {
        let cells = self.cells.iter_mut().skip(row * self.columns).take(count.min(self.columns));
        cells.for_each(|cell| cell.is_inverse = true);
    }

    pub fn text(&self) -> Vec<String> {
        self.cells.chunks(self.columns).map(|row| font::text(row.iter().map(|cell| cell.glyph))).collect()
    }
}
