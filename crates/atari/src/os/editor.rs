//! The screen editor: margins, tabs, scrolling, and logical lines of up to three rows.
//!
//! LOGMAP has a bit for each row that starts a logical line. Text that runs past the right margin adds a row to
//! its line and pushes the rest down. A line that scrolls off the top goes whole.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the screen editor.

use std::ops::Range;

use super::error::Result;
use super::screen::{Point, Screen};
use crate::addresses::*;
use crate::atascii::{self, INVERSE};

const LONGEST_LINE: usize = 3;
const ROW_MOVE_COST: u32 = 700;

impl Screen<'_> {
    pub fn reset_lines(&mut self) {
        self.memory.fill(LOGMAP, 3, 0xFF);
    }

    /// Puts a stop at every eighth column.
    pub fn reset_tabs(&mut self) {
        self.memory.fill(TABMAP, LOGMAP - TABMAP, 0x01);
    }

    pub fn hide_cursor(&mut self) {
        let (address, under) = (self.memory.word(OLDADR), self.memory[OLDCHR]);
        if self.memory[address] == under ^ INVERSE && address != 0 {
            self.memory.set(address, under);
        }
    }

    pub fn show_cursor(&mut self) {
        let Ok(cursor) = self.checked_cursor() else { return };
        let address = self.address(cursor);
        // The original leaves the address in its scratch words too, and some programs find the screen by them.
        [OLDADR, ADRESS, SAVADR].into_iter().for_each(|word| self.memory.set_word(word, address));
        self.memory.set(OLDCHR, self.memory[address]);
        if self.memory[CRSINH] == 0 {
            self.memory.set(address, self.memory[address] ^ INVERSE);
        }
    }

    /// Shows a character at the cursor, whatever its code, and moves on.
    pub fn write(&mut self, code: u8) -> Result {
        self.plot(code)?;
        let (column, row) = self.cursor();
        if column < self.right() {
            self.move_to((column + 1, row));
            return Ok(());
        }
        let line = self.line_of(row);
        if row + 1 == line.end && line.len() < LONGEST_LINE {
            self.extend_line();
        }
        self.new_line();
        Ok(())
    }

    pub fn new_line(&mut self) {
        if self.cursor().1 >= self.mode.rows - 1 {
            self.scroll();
        }
        self.move_to((self.left(), self.cursor().1.wrapping_add(1)));
    }

    /// Carries out a control code. The bell and ESC are not the screen's business.
    pub fn obey(&mut self, code: u8) {
        let ((column, row), rows) = (self.cursor(), self.mode.rows);
        match code {
            atascii::UP => self.move_to((column, (row + rows - 1) % rows)),
            atascii::DOWN => self.move_to((column, (row + 1) % rows)),
            atascii::LEFT => {
                self.move_to((if column > self.left() { column - 1 } else { self.right() }, row))
            }
            atascii::RIGHT => {
                self.move_to((if column < self.right() { column + 1 } else { self.left() }, row))
            }
            atascii::EOL => self.new_line(),
            atascii::BACKSPACE => self.rub_out(),
            atascii::TAB => self.tab(),
            atascii::SET_TAB | atascii::CLEAR_TAB => {
                self.set_bit(TABMAP, self.logical_column((column, row)), code == atascii::SET_TAB);
            }
            atascii::DELETE => self.delete_character(),
            atascii::INSERT => self.insert_character(),
            atascii::INSERT_LINE => {
                self.insert_row(row, true);
                self.move_to((self.left(), row));
            }
            atascii::DELETE_LINE => {
                let line = self.line_of(row);
                self.move_to((self.left(), line.start));
                self.delete_rows(line);
            }
            _ => {}
        }
    }

    /// Notes where typing begins, so that a prompt before it is not read with the line.
    pub fn begin_entry(&mut self) {
        let (column, row) = self.cursor();
        self.memory.set_all(BUFSTR, [row, column as u8]);
    }

    /// Reads the logical line that the cursor is in, and moves to the next.
    pub fn take_line(&mut self) -> Vec<u8> {
        let line = self.line_of(self.cursor().1);
        let [row, column] = self.memory.array(BUFSTR);
        let start = if line.contains(&row) { (column.into(), row) } else { (0, line.start) };
        let mut text: Vec<u8> = self.rest_of_line(start).into_iter().map(|point| self.get(point)).collect();
        text.truncate(text.iter().rposition(|&code| code != b' ').map_or(0, |last| last + 1));
        self.move_to((self.left(), line.end - 1));
        self.new_line();
        text
    }

    fn rub_out(&mut self) {
        let (column, row) = self.cursor();
        let before = match column > self.left() {
            true => (column - 1, row),
            false if self.line_of(row).start < row => (self.right(), row - 1),
            false => return,
        };
        self.move_to(before);
        self.set(before, b' ');
    }

    fn tab(&mut self) {
        let rest = self.rest_of_line(self.cursor());
        match rest.into_iter().skip(1).find(|&point| self.bit(TABMAP, self.logical_column(point))) {
            Some(stop) => self.move_to(stop),
            None => {
                self.move_to((0, self.line_of(self.cursor().1).end - 1));
                self.new_line();
            }
        }
    }

    fn delete_character(&mut self) {
        let mut carried = b' ';
        for point in self.rest_of_line(self.cursor()).into_iter().rev() {
            carried = self.exchange(point, carried);
        }
        // A line gives up its last row when that has become empty.
        let (row, last) = (self.cursor().1, self.line_of(self.cursor().1).end - 1);
        if last > row && self.rest_of_line((0, last)).into_iter().all(|point| self.get(point) == b' ') {
            self.delete_rows(last..last + 1);
        }
    }

    fn insert_character(&mut self) {
        let line = self.line_of(self.cursor().1);
        if line.len() < LONGEST_LINE && self.get((self.right(), line.end - 1)) != b' ' {
            self.extend_line();
        }
        let mut carried = b' ';
        for point in self.rest_of_line(self.cursor()) {
            carried = self.exchange(point, carried);
        }
    }

    fn exchange(&mut self, point: Point, code: u8) -> u8 {
        let old = self.get(point);
        self.set(point, code);
        old
    }

    /// Adds a row to the cursor's logical line.
    fn extend_line(&mut self) {
        if self.line_of(self.cursor().1).end == self.mode.rows {
            self.scroll();
        }
        self.insert_row(self.line_of(self.cursor().1).end, false);
    }

    fn scroll(&mut self) {
        let (first, (column, row)) = (self.line_of(0), self.cursor());
        let rows = first.end.min(row.max(1));
        self.delete_rows(0..rows);
        self.move_to((column, row.saturating_sub(rows)));
        self.memory.set(BUFSTR, self.memory[BUFSTR].saturating_sub(rows));
    }

    fn insert_row(&mut self, row: u8, starts_line: bool) {
        for lower in (row + 1..self.mode.rows).rev() {
            self.move_row(lower - 1, lower);
        }
        if row < self.mode.rows {
            self.blank_row(row, starts_line);
        }
    }

    fn delete_rows(&mut self, rows: Range<u8>) {
        for row in rows.start..self.mode.rows {
            let from = row + rows.len() as u8;
            if from < self.mode.rows { self.move_row(from, row) } else { self.blank_row(row, true) }
        }
    }

    fn move_row(&mut self, from: u8, to: u8) {
        self.spent += ROW_MOVE_COST;
        self.memory.copy(self.address((0, from)), self.address((0, to)), self.mode.columns);
        self.set_bit(LOGMAP, to.into(), self.bit(LOGMAP, from.into()));
    }

    fn blank_row(&mut self, row: u8, starts_line: bool) {
        self.memory.fill(self.address((0, row)), self.mode.columns, 0);
        self.set_bit(LOGMAP, row.into(), starts_line);
    }

    /// The rows of the logical line that `row` is in.
    fn line_of(&self, row: u8) -> Range<u8> {
        let starts = |row: &u8| self.bit(LOGMAP, (*row).into());
        let row = row.min(self.mode.rows - 1);
        (0..=row).rfind(starts).unwrap_or(0)..(row + 1..self.mode.rows).find(starts).unwrap_or(self.mode.rows)
    }

    /// The points between the margins from `start` to the end of its logical line.
    fn rest_of_line(&self, start: Point) -> Vec<Point> {
        let row = |row: u8| (self.left()..=self.right()).map(move |column| (column, row));
        let points = (start.1..self.line_of(start.1).end).flat_map(row);
        points.filter(|point| point.1 > start.1 || point.0 >= start.0).collect()
    }

    fn logical_column(&self, (column, row): Point) -> u16 {
        let rows_before = u16::from(row - self.line_of(row).start).min(LONGEST_LINE as u16 - 1);
        rows_before * self.mode.columns + column
    }

    fn bit(&self, map: u16, index: u16) -> bool {
        self.memory[map + index / 8] & 0x80 >> (index % 8) != 0
    }

    fn set_bit(&mut self, map: u16, index: u16, is_set: bool) {
        let (address, bit) = (map + index / 8, 0x80 >> (index % 8));
        self.memory
            .set(address, if is_set { self.memory[address] | bit } else { self.memory[address] & !bit });
    }
}
