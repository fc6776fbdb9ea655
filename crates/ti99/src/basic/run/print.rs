//! PRINT and DISPLAY.
//!
//! Items go into records: rows at the foot of the screen, rows from where AT points, or the records of a file.
//! An item that does not fit in what is left of a record starts the next. A comma moves on to a multiple of 14
//! columns. SIZE makes one short record, and whatever would go to the next is dropped.

use typein_machine::Io;

use super::transfer::wrap;
use super::{Interpreter, Step};
use crate::basic::error::Error;
use crate::basic::using::Field;
use crate::basic::{Cost, Type, numerals};
use crate::characters;
use crate::os::screen::{BOTTOM_ROW, TEXT_WIDTH, text_cell};

const ZONE: usize = 14;
const SCROLL: Cost = Cost(4600, 3300);
const ITEM: Cost = Cost(1500, 650);
const CHARACTER: Cost = Cost(105, 20);
const BLANK: Cost = Cost(0, 20);
const NUMERAL: Cost = Cost(4300, 500);

/// The part of the screen that DISPLAY is writing in.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    /// The place in the screen's text at which the record starts.
    pub start: usize,
    pub width: usize,
    column: usize,
    /// Whether SIZE has made this the only record, and whether that is over.
    is_only: bool,
    is_spent: bool,
}

impl Interpreter {
    pub(super) fn scroll(&mut self) {
        self.screen.scroll();
        self.spend(SCROLL);
    }

    /// The field that AT and SIZE describe, which ends with its row.
    pub(super) fn field(&self) -> Window {
        let start = self.transfer.at.unwrap_or(BOTTOM_ROW * TEXT_WIDTH + self.screen.column % TEXT_WIDTH);
        let room = TEXT_WIDTH - start % TEXT_WIDTH;
        let width = self.transfer.size.map_or(room, |size| room.min(size.unsigned_abs() as usize));
        Window { start, width, column: 0, is_only: true, is_spent: false }
    }

    pub(super) fn blank(&mut self, places: std::ops::Range<usize>) {
        self.spend(BLANK.times(places.len()));
        places.for_each(|place| self.screen.set(text_cell(place), b' '));
    }

    pub(super) fn begin_print(&mut self) -> Step {
        let field = self.field();
        if self.transfer.size.is_some() {
            self.blank(field.start..field.start + field.width);
            self.transfer.window = Some(field);
        } else if self.transfer.at.is_some() {
            let column = field.start % TEXT_WIDTH;
            let row =
                Window { start: field.start - column, width: TEXT_WIDTH, column, is_only: false, ..field };
            self.transfer.window = Some(row);
        }
        if self.transfer.file != 0 { self.begin_writing() } else { Ok(()) }
    }

    /// The column that comes next in the record, and the record's width.
    fn cursor(&mut self) -> (usize, usize) {
        match (self.channels.get(&self.transfer.file), self.transfer.window) {
            (Some(channel), _) => (channel.output.len(), channel.file.layout.length.into()),
            (None, Some(window)) => (window.column, window.width),
            (None, None) => (self.screen.column, TEXT_WIDTH),
        }
    }

    fn is_internal(&self) -> bool {
        self.channels.get(&self.transfer.file).is_some_and(|channel| channel.file.layout.is_internal)
    }

    pub(super) fn print(&mut self, kind: Type, io: &mut Io) -> Step {
        self.spend(ITEM);
        if self.transfer.format.is_some() {
            return self.print_formatted(kind, io);
        }
        if self.is_internal() {
            return self.write_internal(kind);
        }
        if kind == Type::Text {
            let text = self.pop_text();
            return self.print_item(&text, io);
        }
        let number = self.pop_number();
        let lead = if number.is_negative() { "" } else { " " };
        self.spend(NUMERAL);
        self.print_item(format!("{lead}{}", numerals::write(number)).as_bytes(), io)?;
        let (column, width) = self.cursor();
        if column < width {
            return self.put(b" ", io);
        }
        self.transcribe(b" ", io);
        Ok(())
    }

    pub(super) fn print_item(&mut self, text: &[u8], io: &mut Io) -> Step {
        let (column, width) = self.cursor();
        if column > 0 && column + text.len() > width {
            self.end_record(io)?;
        }
        self.put(text, io)
    }

    /// Writes characters, running on into further records.
    fn put(&mut self, mut text: &[u8], io: &mut Io) -> Step {
        while !text.is_empty() && !self.transfer.window.is_some_and(|window| window.is_spent) {
            let (column, width) = self.cursor();
            if column >= width {
                self.end_record(io)?;
                continue;
            }
            let (part, rest) = text.split_at(text.len().min(width - column));
            match (self.channels.get_mut(&self.transfer.file), &mut self.transfer.window) {
                (Some(channel), _) => channel.output.extend(part),
                (None, Some(window)) => {
                    let places = window.start + column..;
                    places.zip(part).for_each(|(place, &code)| self.screen.set(text_cell(place), code));
                    window.column += part.len();
                }
                (None, None) => self.screen.write(part),
            }
            self.transcribe(part, io);
            self.spend(CHARACTER.times(part.len()));
            text = rest;
        }
        Ok(())
    }

    fn transcribe(&self, text: &[u8], io: &mut Io) {
        if self.transfer.file == 0 {
            for &code in text.iter().filter(|&&code| code >= b' ') {
                io.output.push(characters::shown(code));
            }
        }
    }

    /// Extended BASIC blanks the rest of a row as it leaves it.
    fn end_record(&mut self, io: &mut Io) -> Step {
        match self.transfer.window {
            _ if self.transfer.file != 0 => return self.write_record(io),
            Some(window) if window.is_only => {
                self.transfer.window = Some(Window { is_spent: true, ..window })
            }
            Some(window) => {
                self.blank(window.start + window.column..window.start + TEXT_WIDTH);
                self.transfer.window = Some(Window { start: window.start + TEXT_WIDTH, column: 0, ..window });
            }
            None => {
                if self.basic.is_extended() {
                    self.blank(BOTTOM_ROW * TEXT_WIDTH + self.screen.column..(BOTTOM_ROW + 1) * TEXT_WIDTH);
                }
                self.scroll();
            }
        }
        Ok(())
    }

    pub(super) fn next_record(&mut self, io: &mut Io) -> Step {
        if self.is_internal() { Ok(()) } else { self.new_line(io) }
    }

    fn new_line(&mut self, io: &mut Io) -> Step {
        if self.transfer.file == 0 {
            io.output.push('\n');
        }
        self.end_record(io)
    }

    fn pad_to(&mut self, column: usize, io: &mut Io) -> Step {
        let blanks = vec![b' '; column.saturating_sub(self.cursor().0)];
        if self.is_internal() { Ok(()) } else { self.put(&blanks, io) }
    }

    pub(super) fn next_zone(&mut self, io: &mut Io) -> Step {
        let (column, width) = self.cursor();
        let zone = (column + 1).next_multiple_of(ZONE);
        if zone < width { self.pad_to(zone, io) } else { self.next_record(io) }
    }

    pub(super) fn tab(&mut self, io: &mut Io) -> Step {
        let (column, width) = self.cursor();
        let wanted = wrap(self.pop_whole(), width);
        if wanted < column {
            self.next_record(io)?;
        }
        self.pad_to(wanted, io)
    }

    pub(super) fn end_print(&mut self, pending: bool, io: &mut Io) -> Step {
        self.next_field(io)?;
        if pending {
            return Ok(());
        }
        if self.transfer.at.is_none() && self.transfer.window.is_some() {
            self.scroll();
        }
        self.new_line(io)
    }

    /// Prints the format up to its next field, if there is a format, and gives that field.
    fn next_field(&mut self, io: &mut Io) -> Step<Option<Field>> {
        let Some((format, printed)) = &mut self.transfer.format else { return Ok(None) };
        let field = Field::find(format, *printed);
        let span = field.as_ref().map_or(format.len()..format.len(), |field| field.span.clone());
        let literal = format[std::mem::replace(printed, span.end)..span.start].to_vec();
        self.put(&literal, io).map(|()| field)
    }

    /// When the fields run out, the format starts again on a new record.
    fn print_formatted(&mut self, kind: Type, io: &mut Io) -> Step {
        if self.is_internal() {
            return Err(Error::File.into());
        }
        if self.transfer.format.as_ref().is_some_and(|(format, _)| Field::find(format, 0).is_none()) {
            return Err(Error::Image.into());
        }
        let Some(field) = self.next_field(io)? else {
            self.new_line(io)?;
            if let Some((_, printed)) = &mut self.transfer.format {
                *printed = 0;
            }
            return self.print_formatted(kind, io);
        };
        let text = match kind {
            Type::Number => field.number(self.pop_number()),
            Type::Text => field.text(&self.pop_text()),
        };
        self.spend(NUMERAL);
        self.put(&text, io)
    }
}
