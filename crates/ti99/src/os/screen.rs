//! The screen as BASIC sees it: characters, their patterns and colours, and 28 columns of scrolling text.
//!
//! A character's pattern number is its code plus 96, which keeps the patterns clear of the other tables. Text
//! leaves two columns at each side, which scrolling fills with the edge character.
//!
//! Reference: Texas Instruments, *TI-99/4A User's Reference Guide*, on PRINT and the graphics subprograms.

use typein_machine::{Area, Frame, Letter};

use crate::characters;
use crate::chips::tms9918::{CELLS, COLUMNS, ROWS, Tms9918};
use crate::font;

pub const TEXT_WIDTH: usize = 28;
pub const BOTTOM_ROW: usize = ROWS - 1;
const MARGIN: usize = 2;
const BIAS: u8 = 96;
const CURSOR: u8 = 30;
const EDGE: u8 = 31;
const LAST_DEFINABLE: u8 = 159;
const CURSOR_PATTERN: [u8; 8] = [0x7E; 8];

/// The chip's colours, which are one below BASIC's.
const TRANSPARENT: u8 = 0;
const BLACK: u8 = 1;
pub const LIGHT_GREEN: u8 = 3;
pub const CYAN: u8 = 7;

pub const fn name_of(code: u8) -> u8 {
    code.wrapping_add(BIAS)
}

/// The cell of a place in the text, counted along rows of [`TEXT_WIDTH`].
pub const fn text_cell(place: usize) -> usize {
    place / TEXT_WIDTH % ROWS * COLUMNS + MARGIN + place % TEXT_WIDTH
}

#[derive(Clone, Debug, Default)]
pub struct Screen {
    pub chip: Tms9918,
    /// Where PRINT goes on in the bottom row.
    pub column: usize,
    /// The cell in which the cursor blinks.
    pub cursor: Option<usize>,
}

impl Screen {
    pub fn get(&self, cell: usize) -> u8 {
        self.chip.names()[cell].wrapping_sub(BIAS)
    }

    pub fn set(&mut self, cell: usize, code: u8) {
        self.chip.names_mut()[cell] = name_of(code);
    }

    pub fn clear(&mut self) {
        self.chip.names_mut().fill(name_of(b' '));
        self.column = 0;
    }

    pub fn scroll(&mut self) {
        let names = self.chip.names_mut();
        names.copy_within(COLUMNS.., 0);
        let bottom = &mut names[CELLS - COLUMNS..];
        bottom.fill(name_of(EDGE));
        bottom[MARGIN..][..TEXT_WIDTH].fill(name_of(b' '));
        self.column = 0;
    }

    /// Adds to the bottom row, scrolling when there is more to add to a full one.
    pub fn write(&mut self, text: &[u8]) {
        for &code in text {
            if self.column == TEXT_WIDTH {
                self.scroll();
            }
            self.set(text_cell(BOTTOM_ROW * TEXT_WIDTH + self.column), code);
            self.column += 1;
        }
    }

    pub fn set_backdrop(&mut self, colour: u8) {
        self.chip.colours = colour;
    }

    /// Gives the characters up to `last` their own patterns again, and every set black on the backdrop.
    pub fn restore_characters(&mut self, last: u8) {
        (b' '..=last).for_each(|code| self.chip.set_pattern(name_of(code), font::pattern(code)));
        self.chip.set_pattern(name_of(CURSOR), CURSOR_PATTERN);
        (EDGE..=LAST_DEFINABLE)
            .step_by(8)
            .for_each(|code| self.chip.set_colours(name_of(code), BLACK, TRANSPARENT));
    }

    pub fn draw(&self, frame: &mut Frame, shows_cursor: bool) {
        match self.cursor.filter(|_| shows_cursor) {
            Some(cell) => {
                let mut screen = self.clone();
                screen.set(cell, CURSOR);
                screen.chip.draw(frame);
            }
            None => self.chip.draw(frame),
        }
    }

    pub fn rows(&self) -> Vec<String> {
        let row =
            |row| (0..COLUMNS).map(|column| characters::shown(self.get(row * COLUMNS + column))).collect();
        (0..ROWS).map(row).collect()
    }

    /// The cells that show a character of the font, or nothing at all.
    pub fn letters(&self, shows_cursor: bool) -> Vec<Letter> {
        let sprites: Vec<Area> = self.chip.sprite_areas().collect();
        let letter = |cell: usize| {
            let code = self.get(cell);
            let character = match self.chip.pattern(name_of(code)) {
                [0, 0, 0, 0, 0, 0, 0, 0] => ' ',
                pattern if pattern == font::pattern(code) => code as char,
                _ => return None,
            };
            let area = Area { x: cell % COLUMNS * 8, y: cell / COLUMNS * 8, width: 8, height: 8 };
            let is_covered = shows_cursor && self.cursor == Some(cell)
                || sprites.iter().any(|&sprite| overlap(sprite, area));
            let (ink, paper) = self.chip.colours_of(name_of(code));
            (!is_covered && self.chip.is_in_graphics_mode()).then_some(Letter { character, area, ink, paper })
        };
        (0..CELLS).filter_map(letter).collect()
    }
}

fn overlap(a: Area, b: Area) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}
