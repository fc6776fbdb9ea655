//! The built-in subprograms for characters, colours, keys, sound and speech.
//!
//! Their arguments have passed the bounds of [their table](crate::basic::subprograms), and wait on the stacks.

use typein_machine::{Io, Ticks};

use super::{Halt, Interpreter, Step};
use crate::basic::Cost;
use crate::basic::error::Error;
use crate::basic::subprograms::{Call, definable};
use crate::characters;
use crate::chips::FRAME;
use crate::chips::tms9918::{COLUMNS, ROWS};
use crate::chips::tms9919::{NOISE, TONES};
use crate::os::keyboard;
use crate::os::screen::name_of;
use crate::os::speaker::Voice;

const VERSION: i32 = 110;
/// The first character of colour set 0. Each set has eight.
const FIRST_SET: u8 = 24;
const CHARACTER_ACROSS: Cost = Cost(70, 70);
const CHARACTER_DOWN: Cost = Cost(100, 100);
/// A long run of characters is drawn this many at a time, so that it is seen to grow.
const CHARACTERS_AT_ONCE: i32 = 16;
const PATTERN_DIGITS: usize = 16;
const PATTERN: Cost = Cost(0, 4400);
const FURTHER_VOICE: Cost = Cost(1200, 800);
const LOWEST_PITCH: i32 = 110;
/// What SPGET gives: this command, a length, and in place of speech the word itself, padded to a usual length.
const SPEECH_MARK: [u8; 2] = [96, 0];
const SPEECH_LENGTH: u8 = 80;
const FRAMES_PER_LETTER: Ticks = 6;
/// How long a caption stays after it has been spoken.
const CAPTION_FRAMES: Ticks = 60;

/// The words that are being said, or were last.
#[derive(Clone, Debug, Default)]
pub struct Speech {
    caption: String,
    until: Ticks,
    /// The strings of a CALL SAY that is still being read.
    queued: Vec<u8>,
}

impl Interpreter {
    pub(super) fn call(&mut self, call: Call, count: usize, io: &mut Io) -> Step {
        match call {
            Call::Clear => self.screen.clear(),
            Call::Screen => {
                let colour = self.pop_colour();
                self.screen.set_backdrop(colour);
            }
            Call::Color if count == 3 => {
                let (paper, ink, set) = (self.pop_colour(), self.pop_colour(), self.pop_whole());
                self.screen.chip.set_colours(name_of(FIRST_SET + 8 * set as u8), ink, paper);
            }
            Call::Hchar | Call::Vchar => self.repeat_character(call, count)?,
            Call::Gchar => {
                let [row, column] = self.pop_wholes();
                self.give(&[self.screen.get(cell(row, column)).into()])?;
            }
            Call::Char => self.define_characters()?,
            Call::Charpat => self.tell_pattern()?,
            Call::Charset => self.screen.restore_characters(b'_'),
            Call::Key => self.key(io)?,
            Call::Joyst => {
                let player = self.pop_whole() as usize - 1;
                let (x, y) =
                    if player < 2 { keyboard::joystick(&mut io.keys, self.time, player) } else { (0, 0) };
                self.give(&[x, y])?;
            }
            Call::Sound => self.sound(count, io)?,
            Call::Say => self.say(count),
            Call::Spget => {
                let mut word = self.pop_text();
                word.resize(SPEECH_LENGTH.into(), b' ');
                self.give_text([&SPEECH_MARK[..], &[SPEECH_LENGTH], &word].concat())?;
            }
            Call::Err => {
                let error = self.handlers.last_error;
                self.give(&error[..count])?;
            }
            Call::Version => self.give(&[VERSION])?,
            Call::Files => _ = self.pop_whole(),
            Call::Init | Call::Peek | Call::Load | Call::Link => self.memory_call(call, count, io)?,
            _ => self.sprite_call(call, count)?,
        }
        Ok(())
    }

    pub(super) fn pop_colour(&mut self) -> u8 {
        self.pop_whole() as u8 - 1
    }

    /// Draws the start of a run, and leaves the arguments for the rest of it.
    fn repeat_character(&mut self, call: Call, count: usize) -> Step {
        let repeats = if count == 4 { self.pop_whole() } else { 1 };
        let [mut row, mut column, code] = self.pop_wholes();
        let drawn = repeats.min(CHARACTERS_AT_ONCE);
        for _ in 0..drawn {
            self.screen.set(cell(row, column), code as u8);
            let (last_row, last_column) = (row == ROWS as i32, column == COLUMNS as i32);
            if call == Call::Hchar || last_row {
                column = if last_column { 1 } else { column + 1 };
            }
            if call == Call::Vchar || last_column {
                row = if last_row { 1 } else { row + 1 };
            }
        }
        self.spend(if call == Call::Hchar { CHARACTER_ACROSS } else { CHARACTER_DOWN }.times(drawn as usize));
        if drawn == repeats {
            return Ok(());
        }
        self.wholes.extend([row, column, code, repeats - drawn]);
        Err(Halt::Again)
    }

    /// Missing digits are zeros. Extended BASIC takes up to four characters at once.
    fn define_characters(&mut self) -> Step {
        let (first, mut digits) = (self.pop_whole(), self.pop_text());
        digits.truncate(self.basic.pick(1, 4) * PATTERN_DIGITS);
        digits.resize(digits.len().max(1).next_multiple_of(PATTERN_DIGITS), b'0');
        for (code, digits) in (first..=definable(self.basic).1).zip(digits.chunks(PATTERN_DIGITS)) {
            let bits = digits.iter().try_fold(0u64, |bits, &digit| {
                let value = (digit as char).to_digit(16).filter(|_| !digit.is_ascii_lowercase())?;
                Some(bits << 4 | u64::from(value))
            });
            self.screen.chip.set_pattern(name_of(code as u8), bits.ok_or(Error::BadValue)?.to_be_bytes());
            self.spend(PATTERN);
        }
        Ok(())
    }

    fn tell_pattern(&mut self) -> Step {
        let (code, bounds) = (self.pop_whole(), definable(self.basic));
        if !(bounds.0..=bounds.1).contains(&code) {
            return Err(Error::BadArgument.into());
        }
        let bits = u64::from_be_bytes(self.screen.chip.pattern(name_of(code as u8)));
        self.give_text(format!("{bits:016X}").into_bytes())
    }

    fn key(&mut self, io: &mut Io) -> Step {
        let unit = self.pop_whole() as u8;
        match self.keyboard.scan(unit, &mut io.keys, self.time) {
            Some((code, is_new)) => self.give(&[code.into(), if is_new { 1 } else { -1 }]),
            None => self.give(&[-1, 0]),
        }
    }

    /// A positive duration waits for the sound before it, and a negative one cuts that short.
    fn sound(&mut self, count: usize, io: &mut Io) -> Step {
        let first = self.wholes.len().saturating_sub(count);
        let (&milliseconds, pairs) =
            self.wholes[first..].split_first().filter(|split| *split.0 != 0).ok_or(Error::BadValue)?;
        let voices = voices(pairs)?;
        if milliseconds > 0 && self.speaker.is_busy(self.time) {
            return Err(self.wait());
        }
        self.wholes.truncate(first);
        let frames = u64::from(milliseconds.unsigned_abs()) * 60 / 1000;
        self.speaker.play(&voices, frames, self.time, io);
        self.spend(FURTHER_VOICE.times(voices.len() - 1));
        Ok(())
    }

    /// Each string is queued, and then all are spoken.
    fn say(&mut self, count: usize) {
        if count == 0 {
            let words = std::mem::take(&mut self.speech.queued);
            return self.speak(&words);
        }
        let text = self.pop_text();
        let mut rest = &text[..];
        while let Some((&code, more)) = rest.split_first() {
            let after_mark = rest.strip_prefix(&SPEECH_MARK).and_then(|after| after.get(1..));
            self.speech.queued.push(if after_mark.is_some() || code == b'#' { b' ' } else { code });
            rest = after_mark.unwrap_or(more);
        }
        self.speech.queued.push(b' ');
    }

    /// Shows words as a caption, for as long as it would take to say them.
    pub(super) fn speak(&mut self, words: &[u8]) {
        let is_text = words.iter().all(|&code| characters::is_printable(code));
        let text = if is_text { String::from_utf8_lossy(words) } else { "(speech)".into() };
        self.speech.caption = text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.time += self.speech.caption.len() as Ticks * FRAMES_PER_LETTER * FRAME;
        self.speech.until = self.time + CAPTION_FRAMES * FRAME;
    }

    pub fn caption(&self, now: Ticks) -> Option<String> {
        (now < self.speech.until && !self.speech.caption.is_empty()).then(|| self.speech.caption.clone())
    }
}

fn cell(row: i32, column: i32) -> usize {
    ((row - 1) * COLUMNS as i32 + column - 1) as usize
}

/// Tones take the channels in order. Pitches -1 to -4 are periodic noise, and -5 to -8 white.
fn voices(pairs: &[i32]) -> Result<Vec<Voice>, Error> {
    let mut voices: Vec<Voice> = Vec::new();
    for &[pitch, volume] in pairs.as_chunks().0 {
        let attenuation = volume as u8 / 2;
        let tones = voices.iter().filter(|voice| voice.channel != NOISE).count();
        voices.push(match pitch {
            ..0 if voices.len() > tones => return Err(Error::SecondNoise),
            ..0 => Voice { channel: NOISE, setting: (-pitch - 1) as u16, attenuation },
            0..LOWEST_PITCH => return Err(Error::BadValue),
            _ if tones == TONES.into() => return Err(Error::FourthTone),
            _ => Voice::tone(tones as u8, pitch as u32, attenuation),
        });
    }
    Ok(voices)
}
