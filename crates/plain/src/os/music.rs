//! The language of PLAY.
//!
//! | Command | Does |
//! | --- | --- |
//! | `A` to `G`, then `#`, `+` or `-`, a length, and dots | Plays a note |
//! | `N` n, `P` length | Plays one of 84 notes, or pauses |
//! | `O` n, `>`, `<`, `L` length, `T` n | Sets the octave, the usual length, or the quarter notes in a minute |
//! | `MN`, `ML`, `MS` | Holds notes for seven eighths, all or three quarters of their length |
//! | `MF`, `MB` | Makes the program wait for the tune, or go on |
//! | `X` name `;` | Plays a string variable. `=` name `;` may stand for any number |
//!
//! Reference: Microsoft, *GW-BASIC User's Guide* and *Reference*, on PLAY.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use typein_machine::Ticks;

use super::SECOND;
use super::speaker::Note;

/// The most bytes that one tune may grow to by `X`.
const LONGEST: usize = 4096;
/// The A above middle C, counted in semitones from the lowest note.
const CONCERT_PITCH: u32 = 33;

/// The settings, which last from one tune to the next.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    octave: u32,
    length: u32,
    tempo: u32,
    eighths_held: Ticks,
    pub is_in_background: bool,
}

impl Default for Player {
    fn default() -> Self {
        Self { octave: 4, length: 4, tempo: 120, eighths_held: 7, is_in_background: false }
    }
}

impl Player {
    /// The notes of a tune, if it is a legal one. `variable` gives the text of a string or the digits of a number.
    pub fn read(&mut self, tune: &[u8], variable: &dyn Fn(&str) -> Vec<u8>) -> Option<Vec<Note>> {
        let mut tune = Tune { rest: significant(tune).collect(), inserted: 0, variable };
        let mut notes = Vec::new();
        while let Some(command) = tune.rest.pop_front() {
            match command {
                b'A'..=b'G' => {
                    let natural = 12 * self.octave + [9, 11, 0, 2, 4, 5, 7][usize::from(command - b'A')];
                    let pitch = (natural + u32::from(tune.eat(b"#+"))).checked_sub(tune.eat(b"-").into())?;
                    let length = if tune.has_number() { tune.number(0..=64)? } else { 0 };
                    notes.push(self.note(
                        Some(pitch),
                        if length == 0 { self.length } else { length },
                        &mut tune,
                    ));
                }
                b'N' => notes.push(self.note(tune.number(0..=84)?.checked_sub(1), self.length, &mut tune)),
                b'P' => match tune.number(0..=64)? {
                    0 => {}
                    length => notes.push(self.note(None, length, &mut tune)),
                },
                b'O' => self.octave = tune.number(0..=6)?,
                b'>' => self.octave = (self.octave + 1).min(6),
                b'<' => self.octave = self.octave.saturating_sub(1),
                b'L' => self.length = tune.number(1..=64)?,
                b'T' => self.tempo = tune.number(32..=255)?,
                b'M' => match tune.rest.pop_front()? {
                    b'N' => self.eighths_held = 7,
                    b'L' => self.eighths_held = 8,
                    b'S' => self.eighths_held = 6,
                    mode @ (b'F' | b'B') => self.is_in_background = mode == b'B',
                    _ => return None,
                },
                b'X' => tune.substitute()?,
                b';' => {}
                _ => return None,
            }
        }
        Some(notes)
    }

    fn note(&self, pitch: Option<u32>, fraction: u32, tune: &mut Tune) -> Note {
        const MOST_DOTS: usize = 8;
        let plain = 4 * 60 * SECOND / Ticks::from(self.tempo * fraction);
        let dots = std::iter::repeat_with(|| tune.eat(b".")).take_while(|&found| found).take(MOST_DOTS);
        let length = dots.fold(plain, |length, _| length * 3 / 2);
        let hertz = |pitch| 440.0 * libm::exp2((f64::from(pitch) - f64::from(CONCERT_PITCH)) / 12.0);
        Note { hertz: pitch.map_or(0.0, hertz), length, sounding: length * self.eighths_held / 8 }
    }
}

struct Tune<'a> {
    rest: VecDeque<u8>,
    /// How many bytes variables have added.
    inserted: usize,
    variable: &'a dyn Fn(&str) -> Vec<u8>,
}

impl Tune<'_> {
    fn eat(&mut self, any: &[u8]) -> bool {
        self.rest.pop_front_if(|byte| any.contains(byte)).is_some()
    }

    fn has_number(&self) -> bool {
        matches!(self.rest.front(), Some(b'0'..=b'9' | b'='))
    }

    fn number(&mut self, range: RangeInclusive<u32>) -> Option<u32> {
        if self.eat(b"=") {
            self.substitute()?;
        }
        let digits = std::iter::from_fn(|| self.rest.pop_front_if(|byte| byte.is_ascii_digit()));
        digits.map(char::from).collect::<String>().parse().ok().filter(|number| range.contains(number))
    }

    /// Puts a variable's value in the place of its name, and keeps the semicolon.
    fn substitute(&mut self) -> Option<()> {
        let end = self.rest.iter().position(|&byte| byte == b';')?;
        let name: String = self.rest.drain(..end).map(char::from).collect();
        let is_name = name.is_ascii() && name.starts_with(|first: char| first.is_ascii_alphabetic());
        let text = is_name.then(|| (self.variable)(&name))?;
        self.inserted += text.len();
        significant(&text).rev().for_each(|byte| self.rest.push_front(byte));
        (self.inserted <= LONGEST).then_some(())
    }
}

fn significant(text: &[u8]) -> impl DoubleEndedIterator<Item = u8> {
    text.iter().filter(|&&byte| byte != b' ').map(u8::to_ascii_uppercase)
}
