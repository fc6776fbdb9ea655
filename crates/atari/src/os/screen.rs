//! Screen memory as the system draws on it: a cursor, and points that are pixels or characters.
//!
//! Nothing here looks at the display list. The mode comes from location 87 and the memory from 88 and 89, so a
//! program with a list of its own can aim PRINT and PLOT at any part of it.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on screen memory.

use super::error::{Code, Result};
use super::modes::{Mode, TEXT_ROWS, WINDOW_ROWS};
use crate::addresses::*;
use crate::atascii;
use crate::chips::Memory;

const POINT_COST: u32 = 420;
const STEP_COST: u32 = 230;
const CLEAR_COST: u32 = 11;

/// A column and a row.
pub type Point = (u16, u8);

/// The main screen or the text window.
pub struct Screen<'a> {
    pub memory: &'a mut Memory,
    pub mode: Mode,
    /// Whether it is in mode 0, with margins, logical lines and a cursor that shows.
    pub is_editable: bool,
    base: u16,
    /// Where the cursor's row is kept. Its column follows.
    cursor_at: u16,
    pub spent: u32,
}

impl<'a> Screen<'a> {
    pub fn main(memory: &'a mut Memory) -> Self {
        let (mode, is_editable) = (Mode::numbered(memory[DINDEX]), memory[DINDEX] & 0x0F == 0);
        Self { mode, is_editable, base: memory.word(SAVMSC), cursor_at: ROWCRS, spent: 0, memory }
    }

    pub fn window(memory: &'a mut Memory) -> Self {
        let mut mode = Mode::numbered(0);
        mode.rows = WINDOW_ROWS;
        Self { mode, is_editable: true, base: memory.word(TXTMSC), cursor_at: TXTROW, spent: 0, memory }
    }

    pub fn has_window(memory: &Memory) -> bool {
        memory[BOTSCR] != TEXT_ROWS
    }

    pub fn cursor(&self) -> Point {
        (self.memory.word(self.cursor_at + 1), self.memory[self.cursor_at])
    }

    pub fn move_to(&mut self, (column, row): Point) {
        self.memory.set(self.cursor_at, row);
        self.memory.set_word(self.cursor_at + 1, column);
    }

    pub fn home(&mut self) {
        self.move_to((self.left(), 0));
    }

    /// The cursor, if it is on the screen. If not, it goes home.
    pub fn checked_cursor(&mut self) -> Result<Point> {
        let cursor = self.cursor();
        if self.holds(cursor) {
            return Ok(cursor);
        }
        self.home();
        Err(Code::OFF_SCREEN)
    }

    pub fn left(&self) -> u16 {
        if self.is_editable { self.right().min(self.memory[LMARGN].into()) } else { 0 }
    }

    pub fn right(&self) -> u16 {
        let last = self.mode.columns - 1;
        if self.is_editable { last.min(self.memory[RMARGN].into()) } else { last }
    }

    pub fn address(&self, (column, row): Point) -> u16 {
        let offset = u16::from(row) * self.mode.row_size() + column * u16::from(self.mode.bits) / 8;
        self.base.wrapping_add(offset)
    }

    /// The colour or the character at a point.
    pub fn get(&self, point: Point) -> u8 {
        let (byte, (shift, mask)) = (self.memory[self.address(point)], self.field(point));
        if self.mode.bits == 8 { atascii::from_screen(byte) } else { (byte & mask) >> shift }
    }

    pub fn set(&mut self, point: Point, value: u8) {
        let (address, (shift, mask)) = (self.address(point), self.field(point));
        let value = if self.mode.bits == 8 { atascii::to_screen(value) } else { value << shift };
        self.memory.set(address, self.memory[address] & !mask | value & mask);
    }

    /// What an empty point holds.
    pub fn background(&self) -> u8 {
        if self.mode.bits == 8 { b' ' } else { 0 }
    }

    /// Draws at the cursor, and makes that the start of the next line.
    pub fn plot(&mut self, value: u8) -> Result {
        let cursor = self.checked_cursor()?;
        self.spent += POINT_COST;
        self.set(cursor, value);
        self.set_pen(cursor);
        Ok(())
    }

    /// Moves the cursor on in a mode with no editor. It may leave the screen at the bottom.
    pub fn step(&mut self) {
        let (column, row) = self.cursor();
        self.move_to(if column < self.mode.columns - 1 {
            (column + 1, row)
        } else {
            (0, row.wrapping_add(1))
        });
    }

    pub fn clear(&mut self) {
        self.wipe();
        self.home();
    }

    pub fn wipe(&mut self) {
        self.spent += CLEAR_COST * u32::from(self.mode.size());
        self.memory.fill(self.base, self.mode.size(), 0);
    }

    /// Draws from the last point to the cursor, leaving out the first point. With `filling`, each point also
    /// spreads that colour to its right, until it meets one that is not the background.
    pub fn draw(&mut self, colour: u8, filling: Option<u8>) -> Result {
        let end = self.checked_cursor()?;
        let start = (self.memory.word(OLDCOL), self.memory[OLDROW]);
        self.set_pen(end);
        for point in line(start, end) {
            if !self.holds(point) {
                return Err(Code::OFF_SCREEN);
            }
            self.spent += POINT_COST + STEP_COST;
            self.set(point, colour);
            if let Some(filling) = filling {
                self.fill_right(point, filling);
            }
        }
        Ok(())
    }

    pub fn set_pen(&mut self, (column, row): Point) {
        self.memory.set(OLDROW, row);
        self.memory.set_word(OLDCOL, column);
    }

    fn fill_right(&mut self, (start, row): Point, colour: u8) {
        for column in (start + 1..self.mode.columns).chain(0..start) {
            if self.get((column, row)) != self.background() {
                break;
            }
            self.spent += 2 * POINT_COST;
            self.set((column, row), colour);
        }
    }

    pub fn holds(&self, (column, row): Point) -> bool {
        column < self.mode.columns && row < self.mode.rows
    }

    /// Where a point lies in its byte: the shift and the mask.
    fn field(&self, (column, _): Point) -> (u8, u8) {
        let shift = 8 - self.mode.bits - (column as u8).wrapping_mul(self.mode.bits) % 8;
        (shift, 0xFF >> (8 - self.mode.bits) << shift)
    }
}

/// The points after `start`, up to and including `end`.
fn line(start: Point, end: Point) -> impl Iterator<Item = Point> {
    let (across, down) = (i64::from(end.0) - i64::from(start.0), i64::from(end.1) - i64::from(start.1));
    let steps = across.abs().max(down.abs());
    (1..=steps).map(move |step| {
        let part = |distance: i64| distance.signum() * ((distance.abs() * step + steps / 2) / steps);
        ((i64::from(start.0) + part(across)) as u16, (i64::from(start.1) + part(down)) as u8)
    })
}
