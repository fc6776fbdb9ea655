//! The screen editor: what printing a character does.
//!
//! A *logical line* is one or more rows that were linked by printing past the right edge. The cursor's column
//! counts along that line, while its row is the screen's. All the state is in the zero page, where programs
//! poke it, so any value must be survived.
//!
//! Reference: "Screen Editor" and the table of CHR$ codes in the *Commodore 64 Programmer's Reference Guide*.

use typein_machine::{Io, Ticks};

use super::system::System;
use crate::Kind;
use crate::map::Map;
use crate::memory::Memory;
use crate::petscii::{self, *};

const STARTS_LINE: u8 = 0x80;
const BLANK: u8 = b' ';

// Cycles.
const PER_CHARACTER: Ticks = 235;
const PER_CONTROL: Ticks = 150;
const PER_COLOUR: Ticks = 200;
const PER_PLACING: Ticks = 110;
const PER_CELL_CLEARED: Ticks = 38;
const PER_CELL_MOVED: Ticks = 31;

pub struct Editor<'a> {
    kind: Kind,
    map: &'a Map,
    memory: &'a mut Memory,
    owed: &'a mut Ticks,
}

impl System {
    pub fn editor(&mut self) -> Editor<'_> {
        Editor {
            kind: self.board.kind,
            map: &self.board.map,
            memory: &mut self.board.memory,
            owed: &mut self.owed,
        }
    }

    /// Shows a character that the program prints.
    pub fn print(&mut self, code: u8, io: &mut Io) {
        match code {
            RETURN | SHIFT_RETURN => io.output.push('\n'),
            RIGHT if !self.editor().shows_controls() => io.output.push(' '),
            _ if is_control(code) => {}
            _ => io.output.push(appearance(to_screen(code), self.board.text_screen().lower_case)),
        }
        self.echo(code, io);
    }

    /// Shows a character that is no part of the program's output.
    pub fn echo(&mut self, code: u8, io: &mut Io) {
        match code {
            LOWER_CASE | UPPER_CASE if !self.editor().shows_controls() => {
                self.board.select_case(code == LOWER_CASE, io)
            }
            _ => self.editor().put(code),
        }
    }
}

impl Editor<'_> {
    fn get(&self, address: u16) -> u8 {
        self.memory.ram[address]
    }

    fn set(&mut self, address: u16, byte: u8) {
        self.memory.ram[address] = byte;
    }

    fn add(&mut self, address: u16, amount: i8) {
        self.set(address, self.get(address).wrapping_add_signed(amount));
    }

    fn row(&self) -> u8 {
        self.get(self.map.row)
    }

    fn column(&self) -> u8 {
        self.get(self.map.column)
    }

    fn last_column(&self) -> u8 {
        self.get(self.map.last_column)
    }

    /// The address of a column of the cursor's line.
    pub fn cell(&self, column: u8) -> u16 {
        self.memory.ram.word(self.map.line_address).wrapping_add(column.into())
    }

    fn row_address(&self, row: u8) -> u16 {
        (u16::from(self.get(self.map.screen_page)) << 8)
            .wrapping_add(u16::from(row) * u16::from(self.map.columns))
    }

    fn starts_line(&self, row: u8) -> bool {
        row >= self.map.rows || self.get(self.map.links + u16::from(row)) & STARTS_LINE != 0
    }

    fn link(&mut self, row: u8, starts_line: bool) {
        if row < self.map.rows {
            let page = (self.row_address(row) >> 8) as u8 & !STARTS_LINE;
            self.set(self.map.links + u16::from(row), page | if starts_line { STARTS_LINE } else { 0 });
        }
    }

    /// The first row of the cursor's line.
    pub fn first_row(&self) -> u8 {
        (0..=self.row()).rev().find(|&row| self.starts_line(row)).unwrap_or(0)
    }

    fn write(&mut self, address: u16, screen_code: u8) {
        self.set(address, screen_code);
        self.memory.set_colour(address, self.get(self.map.ink));
    }

    fn move_cell(&mut self, from: u16, to: u16) {
        self.set(to, self.get(from));
        self.memory.set_colour(to, self.memory.colour(from));
    }

    /// In quotes, and in the gap that INST has opened, a control code is shown and not obeyed.
    fn shows_controls(&self) -> bool {
        self.get(self.map.quoted) != 0 || self.get(self.map.inserts) != 0
    }

    pub fn put(&mut self, code: u8) {
        *self.owed += PER_CONTROL;
        self.set(self.map.reading_screen, 0);
        let is_obeyed = match code {
            RETURN | SHIFT_RETURN => true,
            DELETE => self.get(self.map.inserts) == 0,
            INSERT => self.get(self.map.quoted) == 0,
            _ => is_control(code) && !self.shows_controls(),
        };
        if is_obeyed {
            self.obey(code);
        } else {
            self.show(code);
        }
        if self.get(self.map.inserts) != 0 {
            self.set(self.map.quoted, 0);
        }
    }

    fn show(&mut self, code: u8) {
        *self.owed += PER_CHARACTER - PER_CONTROL;
        if code == QUOTE {
            self.set(self.map.quoted, self.get(self.map.quoted) ^ 1);
        }
        self.set(self.map.inserts, self.get(self.map.inserts).saturating_sub(1));
        let reversed = if self.get(self.map.reverse) != 0 { REVERSED } else { 0 };
        self.write(self.cell(self.column()), to_screen(code) | reversed);

        if !self.step_right() {
            return;
        }
        if self.last_column() >= self.map.longest_line - 1 {
            self.add(self.map.row, -1);
            self.next_line();
            self.set(self.map.column, 0);
        } else {
            self.lengthen(self.row(), self.get(self.map.opens_rows) != 0);
        }
    }

    fn obey(&mut self, code: u8) {
        let colours = match self.kind {
            Kind::C64 => &COLOURS[..],
            Kind::Vic20 => &COLOURS[..8],
            Kind::Pet => &[],
        };
        match code {
            RETURN | SHIFT_RETURN => {
                for address in [self.map.inserts, self.map.reverse, self.map.quoted, self.map.column] {
                    self.set(address, 0);
                }
                self.next_line();
            }
            RIGHT => self.right(),
            LEFT => self.left(),
            DOWN => self.down(),
            UP => self.up(),
            HOME => self.home(),
            CLEAR => self.clear(),
            DELETE => self.delete(),
            INSERT => self.insert(),
            REVERSE_ON => self.set(self.map.reverse, REVERSE_ON),
            REVERSE_OFF => self.set(self.map.reverse, 0),
            LOCK_CASE => self.set(self.map.case_locked, 0x80),
            UNLOCK_CASE => self.set(self.map.case_locked, 0),
            _ => {
                if let Some(colour) = colours.iter().position(|&other| other == code) {
                    self.set(self.map.ink, colour as u8);
                    *self.owed += PER_COLOUR;
                }
            }
        }
    }

    /// Moves one column on, and says whether that is past the end of the line.
    fn step_right(&mut self) -> bool {
        let column = self.column();
        if column % self.map.columns == self.map.columns - 1
            && column < self.map.longest_line
            && self.row() != self.map.rows
        {
            self.add(self.map.row, 1);
        }
        self.add(self.map.column, 1);
        column >= self.last_column()
    }

    fn right(&mut self) {
        if self.step_right() {
            self.add(self.map.row, -1);
            self.next_line();
            self.set(self.map.column, 0);
        }
    }

    fn left(&mut self) {
        match (self.column(), self.row()) {
            (0, 0) => {}
            (0, _) => {
                self.add(self.map.row, -1);
                self.place_cursor();
                self.set(self.map.column, self.last_column());
            }
            (column, _) => {
                self.add(self.map.row, -i8::from(column % self.map.columns == 0));
                self.add(self.map.column, -1);
            }
        }
    }

    fn down(&mut self) {
        let below = self.column().saturating_add(self.map.columns);
        if below <= self.last_column() {
            self.add(self.map.row, 1);
            self.set(self.map.column, below);
        } else {
            self.set(self.map.column, self.column() % self.map.columns);
            self.next_line();
        }
    }

    fn up(&mut self) {
        if self.row() != 0 {
            self.add(self.map.row, -1);
            match self.column().checked_sub(self.map.columns) {
                Some(above) => self.set(self.map.column, above),
                None => self.place_cursor(),
            }
        }
    }

    pub fn home(&mut self) {
        self.set(self.map.row, 0);
        self.set(self.map.column, 0);
        self.place_cursor();
    }

    pub fn clear(&mut self) {
        for row in 0..self.map.rows {
            self.link(row, true);
            self.clear_row(row);
        }
        self.home();
    }

    /// Finds the line that the cursor's row belongs to. The column is taken as counted from that row.
    pub fn place_cursor(&mut self) {
        *self.owed += PER_PLACING;
        let rows_before = self.row() - self.first_row();
        self.set(self.map.column, self.column().wrapping_add(rows_before.wrapping_mul(self.map.columns)));
        self.measure_line();
    }

    fn measure_line(&mut self) {
        let first = self.first_row();
        let rows = (first..self.map.rows).skip(1).take_while(|&row| !self.starts_line(row)).count() as u8 + 1;
        self.point_at(first);
        self.set(self.map.last_column, rows.wrapping_mul(self.map.columns).wrapping_sub(1));
    }

    pub fn point_at(&mut self, row: u8) {
        self.memory.ram.set_word(self.map.line_address, self.row_address(row));
    }

    pub fn point_at_and_clear(&mut self, row: u8) {
        self.point_at(row);
        self.clear_row(row);
    }

    /// The 64 clears to the colour of the text, and the VIC-20 to white.
    fn clear_row(&mut self, row: u8) {
        let (start, ink) =
            (self.row_address(row), if self.kind == Kind::C64 { self.get(self.map.ink) } else { 1 });
        for address in (0..self.map.columns).map(|column| start.wrapping_add(column.into())) {
            self.set(address, BLANK);
            self.memory.set_colour(address, ink);
        }
        *self.owed += Ticks::from(self.map.columns)
            * if self.kind == Kind::C64 { PER_CELL_CLEARED } else { PER_CELL_CLEARED / 2 };
    }

    fn move_row(&mut self, from: u8, to: u8) {
        self.copy_cells(self.row_address(from), self.row_address(to));
        self.link(to, self.starts_line(from));
    }

    pub fn copy_row(&mut self, source: u16) {
        self.copy_cells(source, self.cell(0));
    }

    fn copy_cells(&mut self, source: u16, target: u16) {
        let length = self.map.columns.into();
        self.memory.ram.copy(source, target, length);
        self.memory.copy_colours(source, target, length);
        *self.owed +=
            length as Ticks * if self.kind == Kind::Pet { PER_CELL_MOVED / 2 } else { PER_CELL_MOVED };
    }

    pub fn next_line(&mut self) {
        self.set(self.map.input_row, u8::MAX);
        let mut row = self.row();
        loop {
            row = row.wrapping_add(1);
            if row == self.map.rows {
                row -= self.scroll();
            }
            if self.starts_line(row) {
                break;
            }
        }
        self.set(self.map.row, row);
        self.place_cursor();
    }

    /// Scrolls the top line off the screen, and says how many rows it had.
    fn scroll(&mut self) -> u8 {
        let last = self.map.rows - 1;
        for count in 1..last {
            (0..last).for_each(|row| self.move_row(row + 1, row));
            self.link(last, true);
            self.clear_row(last);
            self.add(self.map.input_row, -1);
            if self.starts_line(0) {
                return count;
            }
        }
        last
    }

    pub fn scroll_under_cursor(&mut self) {
        let count = self.scroll();
        self.set(self.map.row, self.row().wrapping_add(1).wrapping_sub(count));
    }

    /// Makes `row` part of the line above it. When typing, the rows from there down make way.
    fn lengthen(&mut self, mut row: u8, makes_way: bool) {
        let last = self.map.rows - 1;
        if row > last {
            let count = self.scroll();
            row -= count;
            self.add(self.map.row, -(count as i8));
        } else if makes_way {
            (row..last).rev().for_each(|row| self.move_row(row, row + 1));
            self.clear_row(row);
        }
        self.link(row, false);
        self.link(row.wrapping_add(1), true);
        self.point_at(self.first_row());
        self.set(self.map.last_column, self.last_column().wrapping_add(self.map.columns));
    }

    pub fn open_row(&mut self) {
        let below = (self.row()..u8::MAX).map(|row| row + 1).find(|&row| self.starts_line(row));
        self.lengthen(below.unwrap_or(u8::MAX).min(self.map.rows), true);
    }

    fn delete(&mut self) {
        if (self.column(), self.row()) == (0, 0) {
            return;
        }
        self.left();
        for column in self.column()..self.last_column() {
            self.move_cell(self.cell(column + 1), self.cell(column));
            *self.owed += PER_CELL_MOVED;
        }
        self.write(self.cell(self.last_column()), BLANK);
    }

    fn insert(&mut self) {
        if self.get(self.cell(self.last_column())) != BLANK || self.column() == self.last_column() {
            if self.last_column() >= self.map.longest_line - 1 {
                return;
            }
            self.lengthen(self.first_row().saturating_add(self.last_column() / self.map.columns + 1), true);
        }
        for column in (self.column()..self.last_column()).rev() {
            self.move_cell(self.cell(column), self.cell(column + 1));
            *self.owed += PER_CELL_MOVED;
        }
        self.write(self.cell(self.column()), BLANK);
        self.add(self.map.inserts, 1);
    }

    /// Lights the cursor or puts it out.
    pub fn toggle_cursor(&mut self) {
        let (cell, is_lit) = (self.cell(self.column()), self.get(self.map.cursor_lit) != 0);
        if is_lit {
            self.memory.set_colour(cell, self.get(self.map.colour_under_cursor));
        } else {
            self.set(self.map.under_cursor, self.get(cell));
            self.set(self.map.colour_under_cursor, self.memory.colour(cell));
            self.memory.set_colour(cell, self.get(self.map.ink));
        }
        self.set(cell, self.get(cell) ^ REVERSED);
        self.set(self.map.cursor_lit, u8::from(!is_lit));
    }

    /// The code that the character under the cursor is read as. In quotes a reversed one is a control code.
    pub fn read_cell(&mut self) -> u8 {
        let screen_code = self.get(self.cell(self.column()));
        self.add(self.map.column, 1);
        let code = match petscii::from_screen(screen_code) {
            code if screen_code & REVERSED != 0 && self.get(self.map.quoted) != 0 && code & 0x40 != 0 => {
                code & !0x40
            }
            222 => PI,
            code => code,
        };
        if code == QUOTE {
            self.set(self.map.quoted, self.get(self.map.quoted) ^ 1);
        }
        code
    }

    /// How many columns of the cursor's line are left when the blanks at its end are dropped.
    pub fn used_columns(&self) -> u8 {
        (0..=self.last_column())
            .rev()
            .find(|&column| self.get(self.cell(column)) != BLANK)
            .map_or(0, |last| last.wrapping_add(1))
    }
}
