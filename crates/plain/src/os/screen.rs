//! The text screen: 25 rows of 80 or 40 cells, in the sixteen colours of the IBM PC's colour adapter.
//!
//! Rows and columns count from 0. The last row lies outside the window that scrolls.
//!
//! Reference: Microsoft, *GW-BASIC User's Guide* and *Reference*, on COLOR, LOCATE, WIDTH and VIEW PRINT.

use std::ops::Range;

use typein_machine::font::paint_row;
use typein_machine::{Area, Frame, Letter, Rgb, Ticks};

use super::FRAME;
use crate::{characters, font};

pub const COLUMNS: usize = 80;
pub const ROWS: usize = 25;
pub const WIDTH: usize = 8 * COLUMNS;
pub const HEIGHT: usize = font::HEIGHT * ROWS;
pub const WINDOW: Range<usize> = 0..ROWS - 1;

/// A bit each for blue, green, red and brightness. Dark yellow is brown.
pub const PALETTE: [Rgb; 16] = {
    let (mut palette, mut at) = ([[0; 3]; 16], 0);
    while at < 16 * 3 {
        let (colour, channel) = (at / 3, at % 3);
        palette[colour][channel] = (0xAA * (colour >> (2 - channel) & 1) + 0x55 * (colour >> 3)) as u8;
        at += 1;
    }
    palette[6][1] = 0x55;
    palette
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub code: u8,
    /// From 16 it blinks.
    pub ink: u8,
    pub paper: u8,
}

impl Cell {
    const BLANK: Self = Self { code: b' ', ink: 7, paper: 0 };

    /// Ink, paper and blinking in one byte, as the adapter holds them.
    pub fn attribute(self) -> u8 {
        self.ink & 15 | self.paper << 4 | (self.ink & 16) << 3
    }
}

#[derive(Clone, Copy, Debug)]
struct Row {
    cells: [Cell; COLUMNS],
    /// Whether its text ran on into the next row.
    runs_on: bool,
}

impl Row {
    const fn of(cell: Cell) -> Self {
        Self { cells: [cell; COLUMNS], runs_on: false }
    }
}

#[derive(Clone, Debug)]
pub struct Screen {
    pages: Vec<[Row; ROWS]>,
    /// The page that is printed on, and the one that is seen.
    active: usize,
    shown: usize,
    /// The length of a row. At 40 the cells are twice as wide.
    width: usize,
    window: Range<usize>,
    pub row: usize,
    /// It is `width` after the last cell of a row, until the next character wraps.
    pub column: usize,
    /// A blank in the colours that are being printed.
    pub pen: Cell,
    pub shows_cursor: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            pages: vec![[Row::of(Cell::BLANK); ROWS]],
            active: 0,
            shown: 0,
            width: COLUMNS,
            window: WINDOW,
            row: 0,
            column: 0,
            pen: Cell::BLANK,
            shows_cursor: false,
        }
    }
}

impl Screen {
    pub fn width(&self) -> usize {
        self.width
    }

    /// A change between 40 and more columns is another mode, and clears the screen.
    pub fn set_width(&mut self, width: usize) {
        let cell_width = self.cell_width();
        self.width = width.min(COLUMNS);
        self.column = self.column.min(self.width);
        if self.cell_width() != cell_width {
            self.window = WINDOW;
            self.clear();
        }
    }

    pub fn set_window(&mut self, rows: Range<usize>) {
        self.window = rows;
        self.home();
    }

    pub fn choose_pages(&mut self, active: Option<usize>, shown: Option<usize>) {
        self.active = active.unwrap_or(self.active);
        self.shown = shown.or(active).unwrap_or(self.shown);
        self.make_page(self.active.max(self.shown));
    }

    pub fn copy_page(&mut self, from: usize, to: usize) {
        self.make_page(from.max(to));
        self.pages[to] = self.pages[from];
    }

    fn make_page(&mut self, page: usize) {
        self.pages.resize(self.pages.len().max(page + 1), [Row::of(Cell::BLANK); ROWS]);
    }

    /// Clears the window that a program has set, or else everything.
    pub fn clear(&mut self) {
        let rows = if self.window == WINDOW { 0..ROWS } else { self.window.clone() };
        self.pages[self.active][rows].fill(Row::of(self.pen));
        self.home();
    }

    pub fn home(&mut self) {
        (self.row, self.column) = (self.window.start, 0);
    }

    pub fn put(&mut self, code: u8) {
        self.wrap();
        self.pages[self.active][self.row].cells[self.column] = Cell { code, ..self.pen };
        self.column += 1;
    }

    /// Goes on to the next row if this one is full.
    pub fn wrap(&mut self) {
        if self.column == self.width {
            self.next_row(true);
        }
    }

    /// After a full row it leaves an empty one, as GW-BASIC does.
    pub fn new_line(&mut self) {
        self.wrap();
        self.next_row(false);
    }

    fn next_row(&mut self, runs_on: bool) {
        let (page, last) = (&mut self.pages[self.active], self.window.end - 1);
        page[self.row].runs_on = runs_on;
        if self.row >= last {
            page[self.window.clone()].rotate_left(1);
            page[last] = Row::of(self.pen);
        }
        (self.row, self.column) = (last.min(self.row + 1), 0);
    }

    /// Moves the cursor by cells, from row to row but not out of the window.
    pub fn step(&mut self, cells: isize) {
        let (first, end) = (self.window.start.min(self.row), self.window.end.max(self.row + 1));
        let at = (self.row * self.width + self.column).saturating_add_signed(cells);
        let at = at.clamp(first * self.width, end * self.width - 1);
        (self.row, self.column) = (at / self.width, at % self.width);
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell {
        self.pages[self.active][row].cells[column]
    }

    /// Fills the last row, and leaves the cursor alone.
    pub fn set_last_row(&mut self, cells: impl Iterator<Item = Cell>) {
        let mut row = Row::of(self.pen);
        row.cells.iter_mut().zip(cells).for_each(|(cell, new)| *cell = new);
        self.pages[self.active][ROWS - 1] = row;
    }

    /// The rows that run on into each other around `row`.
    pub fn logical_line(&self, row: usize) -> Range<usize> {
        let page = &self.pages[self.active];
        let start = (0..row).rev().find(|&above| !page[above].runs_on).map_or(0, |above| above + 1);
        start..(row..ROWS).find(|&below| !page[below].runs_on).map_or(ROWS, |last| last + 1)
    }

    pub fn codes(&self, rows: Range<usize>) -> Vec<u8> {
        self.pages[self.active][rows]
            .iter()
            .flat_map(|row| &row.cells[..self.width])
            .map(|cell| cell.code)
            .collect()
    }

    fn cell_width(&self) -> usize {
        if self.width == COLUMNS / 2 { 16 } else { 8 }
    }

    fn visible_rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.pages[self.shown].iter().map(|row| &row.cells[..WIDTH / self.cell_width()])
    }

    pub fn rows(&self) -> Vec<String> {
        self.visible_rows().map(|row| row.iter().map(|cell| characters::look(cell.code)).collect()).collect()
    }

    /// Each cell as it looks at `now`, with its place and whether the cursor is on it.
    fn sights(&self, now: Ticks) -> impl Iterator<Item = (Area, Cell, bool)> {
        let is_lit = move |frames: Ticks| (now / (frames * FRAME)).is_multiple_of(2);
        let cursor = (self.shows_cursor && self.shown == self.active && is_lit(16))
            .then_some((self.row, self.column.min(self.width - 1)));
        let width = self.cell_width();
        self.visible_rows().enumerate().flat_map(move |(row, cells)| {
            cells.iter().enumerate().map(move |(column, &cell)| {
                let area = Area { x: column * width, y: row * font::HEIGHT, width, height: font::HEIGHT };
                let code = if cell.ink < 16 || is_lit(32) { cell.code } else { b' ' };
                (area, Cell { code, ink: cell.ink & 15, ..cell }, cursor == Some((row, column)))
            })
        })
    }

    pub fn letters(&self, now: Ticks) -> Vec<Letter> {
        let letter = |(area, Cell { code, ink, paper }, has_cursor)| {
            let (ink, paper) = if has_cursor { (paper, ink) } else { (ink, paper) };
            Letter { character: characters::look(code), area, ink, paper }
        };
        self.sights(now).map(letter).collect()
    }

    pub fn draw(&self, frame: &mut Frame, now: Ticks) {
        const CURSOR_ROWS: Range<usize> = 13..15;
        for (area, cell, has_cursor) in self.sights(now) {
            let [ink, paper] = [cell.ink, cell.paper].map(|colour| u64::from_ne_bytes([colour; 8]));
            for (y, &bits) in font::pattern(cell.code).iter().enumerate() {
                let bits = if has_cursor && CURSOR_ROWS.contains(&y) { 0xFF } else { bits };
                let (pixels, row) = (paint_row(bits, paper, ink).to_le_bytes(), frame.row_mut(area.y + y));
                if area.width == pixels.len() {
                    row[area.x..][..8].copy_from_slice(&pixels);
                } else {
                    row[area.x..][..16].copy_from_slice(pixels.map(|pixel| [pixel; 2]).as_flattened());
                }
            }
        }
    }
}
