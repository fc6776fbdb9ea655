//! The screen, the function keys, the beeper, the calendar, and the few addresses that need no memory behind them.

use typein_machine::{Io, Ticks};

use super::{Arguments, Interpreter, Step, unsupported};
use crate::basic::Type;
use crate::basic::code::Operand;
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::number::numeral;
use crate::basic::value::Value;
use crate::os::SECOND;
use crate::os::screen::{Cell, WINDOW};
use crate::os::speaker::Note;

/// What GW-BASIC has free with no program.
const FREE_BYTES: usize = 60_300;
/// The ticks of SOUND in a second.
const SOUND_TICKS: f64 = 18.2;
/// How many notes can wait while a program goes on.
const BACKGROUND_NOTES: usize = 32;

/// The BIOS's flags: the display adapter, the shift keys, the ends of the key buffer, and the video mode.
const EQUIPMENT: u32 = 0x410;
const SHIFT_KEYS: u32 = 0x417;
const BUFFER_HEAD: u32 = 0x41A;
const BUFFER_TAIL: u32 = 0x41C;
const VIDEO_MODE: u32 = 0x449;
const VIDEO_COLUMNS: u32 = 0x44A;
const CAPS_LOCK: u8 = 0x40;
/// In BASIC's own segment, what is left of a function key's text.
const SOFT_KEY_COUNT: u16 = 106;

impl Interpreter {
    pub(super) fn device_command(&mut self, word: Word, arguments: &Arguments, io: &mut Io) -> Step {
        let byte = |index| arguments.optional(index).map(|whole| whole as u8);
        match word {
            Word::Cls => self.clear_screen(),
            Word::Color => {
                let pen = &mut self.screen.pen;
                (pen.ink, pen.paper) = (byte(0).unwrap_or(pen.ink), byte(1).unwrap_or(pen.paper) % 8);
            }
            Word::Locate => {
                let row = arguments.optional(0).map_or(self.screen.row, |row| row - 1);
                let column =
                    arguments.optional(1).map_or(self.screen.column % self.screen.width(), |it| it - 1);
                self.place_cursor(row, column)?;
                self.screen.shows_cursor = byte(2).map_or(self.screen.shows_cursor, |shown| shown != 0);
            }
            Word::Screen => match arguments.whole(0) {
                0 => self.screen.choose_pages(arguments.optional(2), arguments.optional(3)),
                mode => unsupported(format!("graphics: SCREEN {mode}"))?,
            },
            Word::Pcopy => self.screen.copy_page(arguments.whole(0), arguments.whole(1)),
            Word::View => match (arguments.optional(0), arguments.whole(1)) {
                (None, _) => self.screen.set_window(WINDOW),
                (Some(top), bottom) if top <= bottom => self.screen.set_window(top - 1..bottom),
                _ => Err(Error::ILLEGAL_CALL)?,
            },
            Word::Key => self.define_key(arguments.whole(0), arguments.text(1))?,

            Word::Beep => self.sound(Note::BEEP)?,
            Word::Sound => match (arguments.whole(0), arguments.single(1)) {
                (0 | 37.., 0.0) => self.speaker.silence(self.time, io),
                (hertz @ (0 | 37..), ticks @ 0.0..=65535.0) => {
                    self.sound(Note::held(
                        hertz as f64,
                        (f64::from(ticks) / SOUND_TICKS * SECOND as f64) as Ticks,
                    ))?;
                }
                _ => Err(Error::ILLEGAL_CALL)?,
            },
            Word::Play => self.play(arguments.text(0))?,

            Word::Time => self.calendar.set_time(arguments.text(0), self.time).ok_or(Error::ILLEGAL_CALL)?,
            Word::Date => self.calendar.set_date(arguments.text(0), self.time).ok_or(Error::ILLEGAL_CALL)?,
            Word::Poke => self.poke(arguments.word(0), arguments.whole(1) as u8, io)?,
            Word::Motor | Word::Lcopy => {}
            _ => unsupported(word.name())?,
        }
        Ok(())
    }

    pub(super) fn device_function(&mut self, word: Word, arguments: &Arguments, io: &mut Io) -> Step<Value> {
        Ok(match word {
            Word::Inkey | Word::Get => self.key_within(arguments.whole(0), io)?,
            Word::Eof | Word::Loc | Word::Lof | Word::Lpos | Word::InputText => {
                self.file_function(word, arguments, io)?
            }
            Word::Csrlin => (self.screen.row + 1).into(),
            Word::Pos => (self.screen.column % self.screen.width() + 1).into(),
            Word::Screen => {
                let cell = self.screen.cell(arguments.whole(0) - 1, arguments.whole(1) - 1);
                usize::from(if arguments.whole(2) == 0 { cell.code } else { cell.attribute() }).into()
            }
            Word::Play => self.speaker.notes_left(self.time).into(),
            Word::Timer => Value::Single(self.calendar.timer(self.time)),
            Word::Time => self.calendar.time(self.time).into(),
            Word::Date => self.calendar.date(self.time).into(),
            Word::Err => self.traps.last.map_or(0, |(error, _)| usize::from(error.0.get())).into(),
            Word::Erl => self.traps.last.map_or(0, |(_, line)| usize::from(line)).into(),
            Word::Fre => self.free_bytes().into(),
            Word::Peek => usize::from(self.peek(arguments.word(0))?).into(),
            Word::Pen | Word::Stick | Word::Strig | Word::Erdev | Word::Exterr => 0.into(),
            Word::ErdevText | Word::EnvironText => Value::initial(Type::Text),
            _ => unsupported(word.name())?,
        })
    }

    pub(super) fn free_bytes(&self) -> usize {
        FREE_BYTES.saturating_sub(self.source.size() + self.memory.array_bytes())
    }

    pub(super) fn place_cursor(&mut self, row: usize, column: usize) -> Step {
        if column >= self.screen.width() {
            return Err(Error::ILLEGAL_CALL.into());
        }
        (self.screen.row, self.screen.column) = (row, column);
        Ok(())
    }

    pub(super) fn clear_screen(&mut self) {
        self.screen.clear();
        self.redraw_keys();
    }

    fn define_key(&mut self, number: usize, text: &[u8]) -> Step {
        const LONGEST: usize = 15;
        match (number, text) {
            (1..=10, _) => self.keyboard.soft_keys[number - 1] = text[..text.len().min(LONGEST)].to_vec(),
            (15..=20, &[shifts, code]) => _ = self.traps.own_keys.insert(number as u8, [shifts, code]),
            (15..=20, []) => _ = self.traps.own_keys.remove(&(number as u8)),
            _ => return Err(Error::ILLEGAL_CALL.into()),
        }
        self.redraw_keys();
        Ok(())
    }

    pub(super) fn show_keys(&mut self, is_shown: bool) {
        if std::mem::replace(&mut self.shows_keys, is_shown) {
            self.screen.set_last_row(std::iter::empty());
        }
        self.redraw_keys();
    }

    /// The last row shows each key's digit and then the start of its text, in reverse.
    pub(super) fn redraw_keys(&mut self) {
        let pen = self.screen.pen;
        let reversed = Cell { ink: pen.paper, paper: pen.ink % 8, ..pen };
        let labels = self.keyboard.soft_keys.iter().zip(b"1234567890").flat_map(|(text, &digit)| {
            let text = (0..6).map(move |at| Cell { code: text.get(at).map_or(b' ', visible), ..reversed });
            [Cell { code: digit, ..pen }].into_iter().chain(text).chain([pen])
        });
        if self.shows_keys {
            self.screen.set_last_row(labels);
        }
    }

    pub(super) fn list_keys(&mut self, io: &mut Io) {
        for (text, number) in self.keyboard.soft_keys.clone().iter().zip(1..) {
            self.show(
                &Vec::from_iter(format!("F{number} ").bytes().chain(text.iter().map(visible)).chain(*b"\r")),
                io,
            );
        }
    }

    /// A tone starts when the one before it is over, and the program goes on from then.
    fn sound(&mut self, note: Note) -> Step {
        self.speaker.enqueue(note, self.time);
        self.sleep_until(self.speaker.down_to(if self.player.is_in_background {
            BACKGROUND_NOTES
        } else {
            1
        }))
    }

    fn play(&mut self, tune: &[u8]) -> Step {
        let variable = |name: &str| {
            let symbol = self.code.symbol(name);
            let register = self.code.variables.get(&symbol);
            let value =
                register.and_then(|&register| self.memory.load(Operand::Register(symbol.1, register)));
            match value.unwrap_or(Value::initial(symbol.1)) {
                Value::Text(text) => text.to_vec(),
                number => numeral::write(&Value::Single(number.single().round())).into_bytes(),
            }
        };
        for note in self.player.read(tune, &variable).ok_or(Error::ILLEGAL_CALL)? {
            self.speaker.enqueue(note, self.time);
        }
        self.sleep_until(self.speaker.down_to(if self.player.is_in_background {
            BACKGROUND_NOTES
        } else {
            0
        }))
    }

    fn absolute(&self, offset: u16) -> Option<u32> {
        self.segment.map(|segment| u32::from(segment) * 16 + u32::from(offset))
    }

    fn peek(&self, offset: u16) -> Step<u8> {
        const COLOUR_DISPLAY_AND_A_DRIVE: u8 = 0x2D;
        const EMPTY_BUFFER: u8 = 30;
        Ok(match self.absolute(offset) {
            Some(EQUIPMENT) => COLOUR_DISPLAY_AND_A_DRIVE,
            Some(SHIFT_KEYS) => CAPS_LOCK * u8::from(self.keyboard.caps_lock),
            Some(BUFFER_HEAD | BUFFER_TAIL) => EMPTY_BUFFER,
            Some(VIDEO_MODE) => {
                if self.screen.width() == 40 {
                    1
                } else {
                    3
                }
            }
            Some(VIDEO_COLUMNS) => self.screen.width() as u8,
            _ => unsupported(self.describe_access("PEEK", offset))?,
        })
    }

    fn poke(&mut self, offset: u16, byte: u8, io: &mut Io) -> Step {
        match self.absolute(offset) {
            // A program that sets the whole byte means to switch Num Lock on, not to get small letters.
            Some(SHIFT_KEYS) => self.keyboard.caps_lock |= byte & CAPS_LOCK != 0,
            Some(BUFFER_HEAD | BUFFER_TAIL) => self.keyboard.flush(&mut io.keys, self.time),
            Some(EQUIPMENT) => {}
            None if offset == SOFT_KEY_COUNT => self.keyboard.pending.clear(),
            _ => unsupported(self.describe_access("POKE", offset))?,
        }
        Ok(())
    }

    fn describe_access(&self, word: &str, offset: u16) -> String {
        let segment = self.segment.map(|segment| format!(" in segment &H{segment:X}"));
        format!("memory: {word} {offset}{}", segment.unwrap_or_default())
    }
}

/// Enter shows as an arrow.
fn visible(code: &u8) -> u8 {
    if *code == b'\r' { 27 } else { *code }
}
