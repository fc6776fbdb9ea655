//! The line editor, for INPUT and the prompt.
//!
//! Reference: Microsoft, *GW-BASIC User's Guide* and *Reference*, on the screen editor.

use super::keyboard::{BACKSPACE, ENTER, ESCAPE, Stroke, scan};
use super::screen::{Screen, WINDOW};

const LONGEST: usize = 254;

/// A line that is being typed. The screen's cursor stands at its `cursor`.
#[derive(Clone, Debug, Default)]
pub struct Editor {
    text: Vec<u8>,
    cursor: usize,
    inserts: bool,
    /// Whether the cursor may leave the line for another on the screen, as it may at the prompt.
    roams: bool,
}

impl Editor {
    pub fn roaming() -> Self {
        Self { roams: true, ..Self::default() }
    }

    /// Takes a key, and gives the line if that ends it. The cursor is then just after the line.
    pub fn press(&mut self, stroke: Stroke, screen: &mut Screen) -> Option<Vec<u8>> {
        let (cursor, length) = (self.cursor, self.text.len());
        match stroke {
            Stroke::Character(ENTER) => {
                self.move_to(length, screen);
                return Some(std::mem::take(&mut self.text));
            }
            Stroke::Character(ESCAPE) => self.replace(0..length, &[], screen),
            Stroke::Character(BACKSPACE) => self.replace(cursor.saturating_sub(1)..cursor, &[], screen),
            Stroke::Extended(scan::DELETE) => self.replace(cursor..length.min(cursor + 1), &[], screen),
            Stroke::Character(code @ b' '..) => {
                let end = length.min(cursor + usize::from(!self.inserts));
                if length < LONGEST || end > cursor {
                    self.replace(cursor..end, &[code], screen);
                }
            }
            Stroke::Extended(scan::INSERT) => self.inserts ^= true,
            Stroke::Extended(scan::LEFT) => self.move_to(cursor.saturating_sub(1), screen),
            Stroke::Extended(scan::RIGHT) => self.move_to(length.min(cursor + 1), screen),
            Stroke::Extended(scan::HOME) => self.move_to(0, screen),
            Stroke::Extended(scan::END) => self.move_to(length, screen),
            Stroke::Extended(way @ (scan::UP | scan::DOWN)) if self.roams => {
                let here = screen.logical_line(screen.row);
                let row = if way == scan::UP { here.start.checked_sub(1) } else { Some(here.end) };
                row.filter(|row| WINDOW.contains(row)).into_iter().for_each(|row| self.pick_up(row, screen));
            }
            _ => {}
        }
        None
    }

    /// Puts text in the place of some, and the cursor after it.
    pub fn replace(&mut self, range: std::ops::Range<usize>, text: &[u8], screen: &mut Screen) {
        self.move_to(range.start, screen);
        let length = self.text.len();
        self.text.splice(range.clone(), text.iter().copied());
        self.cursor = length.max(self.text.len());
        (range.start..self.cursor).for_each(|at| screen.put(self.text.get(at).copied().unwrap_or(b' ')));
        self.move_to(range.start + text.len(), screen);
    }

    fn move_to(&mut self, cursor: usize, screen: &mut Screen) {
        screen.wrap();
        screen.step(cursor as isize - self.cursor as isize);
        self.cursor = cursor;
    }

    /// Goes on with the line that the screen shows in `row`.
    fn pick_up(&mut self, row: usize, screen: &mut Screen) {
        let (rows, column) = (screen.logical_line(row), screen.column);
        self.text = screen.codes(rows.clone()).trim_ascii_end().iter().copied().take(LONGEST).collect();
        (screen.row, screen.column, self.cursor) = (rows.start, 0, 0);
        self.move_to(column.min(self.text.len()), screen);
    }
}
