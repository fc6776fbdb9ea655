//! The terminal's cells, and the escape codes that bring them up to date. Only cells that changed are sent.
//!
//! Everything on the screen passes through [`Screen::put`], which lets no control character by.

use std::io;

use crossterm::style::{Color, Colors, Print, SetColors};
use crossterm::{cursor, queue};
use typein_engine::{Row, Style};
use typein_machine::Rgb;
use unicode_width::UnicodeWidthChar;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub character: char,
    pub ink: Rgb,
    pub paper: Rgb,
}

impl Cell {
    const BLANK: Self = Self { character: ' ', ink: Style::PAPER, paper: Style::PAPER };
}

pub struct Screen {
    pub width: usize,
    pub height: usize,
    cells: Vec<Cell>,
    /// What the terminal shows. Empty if that is not known.
    shown: Vec<Cell>,
    has_true_colour: bool,
}

impl Screen {
    pub fn new(width: usize, height: usize) -> Self {
        let has_true_colour =
            std::env::var("COLORTERM").is_ok_and(|kind| kind == "truecolor" || kind == "24bit");
        Self { width, height, cells: vec![Cell::BLANK; width * height], shown: Vec::new(), has_true_colour }
    }

    pub fn put(&mut self, x: usize, y: usize, mut cell: Cell) {
        if cell.character.width() != Some(1) {
            cell.character = char::REPLACEMENT_CHARACTER;
        }
        if x < self.width && y < self.height {
            self.cells[y * self.width + x] = cell;
        }
    }

    pub fn write(&mut self, left: usize, top: usize, rows: &[Row]) {
        for (y, row) in rows.iter().enumerate() {
            for (x, &(character, style)) in row.0.iter().enumerate() {
                let (ink, paper) = style.colours();
                self.put(left + x, top + y, Cell { character, ink, paper });
            }
        }
    }

    /// Has the next flush send every cell.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// Sends what was put since the last flush. Every other cell becomes blank.
    pub fn flush(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        let (mut pen, mut cursor) = (None, None);
        let changed =
            self.cells.iter().enumerate().filter(|&(index, cell)| self.shown.get(index) != Some(cell));
        for (index, cell) in changed {
            let (x, y) = (index % self.width, index / self.width);
            if cursor != Some((x, y)) {
                queue!(out, cursor::MoveTo(x as u16, y as u16))?;
            }
            if pen != Some((cell.ink, cell.paper)) {
                queue!(out, SetColors(Colors::new(self.colour(cell.ink), self.colour(cell.paper))))?;
            }
            queue!(out, Print(cell.character))?;
            (pen, cursor) = (Some((cell.ink, cell.paper)), Some((x + 1, y)));
        }
        self.shown.clone_from(&self.cells);
        self.cells.fill(Cell::BLANK);
        Ok(())
    }

    fn colour(&self, rgb @ [r, g, b]: Rgb) -> Color {
        if self.has_true_colour { Color::Rgb { r, g, b } } else { Color::AnsiValue(nearest_of_256(rgb)) }
    }
}

/// The nearest colour in the cube or on the grey scale that follow a terminal's own sixteen.
fn nearest_of_256(colour: Rgb) -> u8 {
    const FIRST_IN_CUBE: u8 = 16;
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    const FIRST_GREY: u8 = 232;
    let level = |step: u8| LEVELS[usize::from(step)];
    let steps @ [red, green, blue] =
        colour.map(|part| (0..6).min_by_key(|&step| level(step).abs_diff(part)).unwrap_or(0));
    let in_cube = (FIRST_IN_CUBE + 36 * red + 6 * green + blue, steps.map(level));
    let greys = (0..24).map(|step| (FIRST_GREY + step, [8 + 10 * step; 3]));
    greys.chain([in_cube]).min_by_key(|&(_, other)| distance(colour, other)).unwrap_or(in_cube).0
}

pub fn distance(one: Rgb, other: Rgb) -> u32 {
    one.into_iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changes_are_sent_and_never_a_control_character() {
        let mut screen = Screen::new(4, 2);
        screen.flush(&mut Vec::new()).unwrap();
        let mut out = Vec::new();
        screen.put(1, 1, Cell { character: '\u{9b}', ..Cell::BLANK });
        screen.flush(&mut out).unwrap();
        let out = String::from_utf8(out).unwrap();
        assert!(out.starts_with("\x1b[2;2H") && out.ends_with('\u{FFFD}') && !out.contains(' '), "{out:?}");
    }

    #[test]
    fn colours_fall_to_their_neighbours() {
        assert_eq!([[0, 0, 0], [255, 0, 0], [128, 128, 128]].map(nearest_of_256), [16, 196, 244]);
    }
}
