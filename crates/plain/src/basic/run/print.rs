//! PRINT and WRITE, on the screen or to a file.

use typein_machine::{Io, Ticks};

use super::files::Target;
use super::{Arguments, Interpreter, Step};
use crate::basic::cost;
use crate::basic::error::Error;
use crate::basic::number::numeral;
use crate::basic::using::Format;
use crate::basic::value::Value;
use crate::characters;
use crate::os::screen::ROWS;
use crate::os::speaker::Note;

const ZONE: usize = 14;
const TAB_STOP: usize = 8;
/// `PRINT @` counts the cells of a TRS-80's screen.
const CELLS_IN_ROW: usize = 64;

impl Interpreter {
    /// Prints on the screen, obeying the control codes.
    pub(super) fn show(&mut self, text: &[u8], io: &mut Io) {
        self.time += Ticks::from(cost::CHARACTER) * text.len() as Ticks;
        for &code in text {
            match code {
                7 => self.ring_bell(),
                8 | 29 => self.screen.step(-1),
                b'\t' => self.show(&[b' '; TAB_STOP][self.screen.column % TAB_STOP..], io),
                b'\n' | b'\r' => {
                    self.screen.new_line();
                    io.output.push('\n');
                }
                11 => self.screen.home(),
                12 => self.clear_screen(),
                28 => {
                    self.screen.step(1);
                    io.output.push(' ');
                }
                30 => self.screen.step(-(self.screen.width() as isize)),
                31 => self.screen.step(self.screen.width() as isize),
                _ => {
                    self.screen.put(code);
                    io.output.push(characters::look(code));
                }
            }
        }
    }

    /// A teletype's bell was rung in bursts. They make a few beeps here, and the program does not wait for them.
    fn ring_bell(&mut self) {
        const MOST: usize = 4;
        if self.speaker.notes_left(self.time) < MOST {
            self.speaker.enqueue(Note { sounding: Note::BEEP.length / 2, ..Note::BEEP }, self.time);
        }
    }

    pub(super) fn show_line(&mut self, text: &str, io: &mut Io) {
        self.show(&[&characters::codes(text)[..], b"\r"].concat(), io);
    }

    pub(super) fn write(&mut self, text: &[u8], io: &mut Io) -> Step {
        match self.target {
            Target::Console => self.show(text, io),
            Target::File(number) => self.files.writer(number)?.write(text).map_err(Error::from)?,
        }
        Ok(())
    }

    pub(super) fn new_line(&mut self, io: &mut Io) -> Step {
        self.write(if self.target == Target::Console { b"\r" } else { b"\r\n" }, io)
    }

    /// The column that is next to be printed in, and the length of a row.
    fn carriage(&mut self) -> Step<(usize, usize)> {
        Ok(match self.target {
            Target::Console => (self.screen.column, self.screen.width()),
            Target::File(number) => {
                self.files.writer(number).map(|file| (file.column, file.width.unwrap_or(usize::MAX)))?
            }
        })
    }

    pub(super) fn use_format(&mut self, format: &[u8]) {
        self.format = Some(Format::new(format));
    }

    pub(super) fn print_item(&mut self, value: &Value, io: &mut Io) -> Step {
        match (&mut self.format, value) {
            (Some(format), _) => {
                let mut written = Vec::new();
                let outcome = format.write(value, &mut written);
                self.write_unbroken(&written, io).and(outcome.map_err(Into::into))
            }
            (None, Value::Text(text)) => self.write_unbroken(text, io),
            (None, number) => self.write_unbroken((numeral::write(number) + " ").as_bytes(), io),
        }
    }

    /// A text that does not fit the rest of the row starts a new one.
    fn write_unbroken(&mut self, text: &[u8], io: &mut Io) -> Step {
        let (column, width) = self.carriage()?;
        let is_on_last_row = self.target == Target::Console && self.screen.row == ROWS - 1;
        let length = text.iter().filter(|&&code| code >= b' ').count();
        if (1..width).contains(&column)
            && column + length > width
            && !text.contains(&b'\r')
            && !is_on_last_row
        {
            self.new_line(io)?;
        }
        self.write(text, io)
    }

    pub(super) fn next_zone(&mut self, io: &mut Io) -> Step {
        let (column, width) = self.carriage()?;
        let next = (column + 1).next_multiple_of(ZONE);
        if next + ZONE > width { self.new_line(io) } else { self.space(next - column, io) }
    }

    pub(super) fn space(&mut self, count: usize, io: &mut Io) -> Step {
        let (_, width) = self.carriage()?;
        self.write(&vec![b' '; if count > width { count % width } else { count }], io)
    }

    pub(super) fn tab(&mut self, arguments: &Arguments, io: &mut Io) -> Step {
        if let Some(row) = arguments.optional(1) {
            // The BBC Micro's screen has more rows. What would be on those is printed on the last.
            return self.place_cursor(row.min(ROWS - 1), arguments.whole(0).min(self.screen.width() - 1));
        }
        let (column, width) = self.carriage()?;
        let (column, wanted) = (column % width, arguments.whole(0).saturating_sub(1) % width);
        if column > wanted {
            self.new_line(io)?;
        }
        self.space(if column > wanted { wanted } else { wanted - column }, io)
    }

    pub(super) fn print_at(&mut self, arguments: &Arguments) -> Step {
        match (arguments.whole(0), arguments.optional(1)) {
            (row, Some(column)) => self.place_cursor(row, column),
            (cell, None) => self.place_cursor(cell / CELLS_IN_ROW, cell % CELLS_IN_ROW),
        }
    }

    pub(super) fn write_values(&mut self, arguments: &Arguments, io: &mut Io) -> Step {
        let written = |value: &Value| match value {
            Value::Text(text) => [b"\"", &text[..], b"\""].concat(),
            number => numeral::write(number).trim_start().into(),
        };
        self.write(&Vec::from_iter(arguments.0.iter().flatten().map(written)).join(&b','), io)?;
        self.new_line(io)
    }

    /// WIDTH of the screen, of a file or of a device. 255 means no limit.
    pub(super) fn set_width(&mut self, arguments: &Arguments, io: &mut Io) -> Step {
        const NARROWEST: usize = 15;
        let target = match arguments.get(0) {
            None => Target::Console,
            Some(Value::Text(name)) => self.files.device(name, &io.disk).ok_or(Error::BAD_FILE_NAME)?,
            Some(_) => self.files.target(arguments.whole(0))?,
        };
        match (target, arguments.whole(1)) {
            (Target::Console, width @ NARROWEST..) => {
                self.screen.set_width(width);
                self.redraw_keys();
            }
            (Target::File(number), width @ 1..) => {
                self.files.get(number)?.width = (width < 255).then_some(width)
            }
            _ => return Err(Error::ILLEGAL_CALL.into()),
        }
        Ok(())
    }
}
