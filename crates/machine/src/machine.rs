//! One computer, switched on.

use std::fmt;

use crate::{Clock, Disk, Error, Frame, Io, Key, Letter, Result, Table, Ticks, View};

pub trait Machine: Send {
    /// Runs until its time reaches `until`, or something else [stops](Stop) it. It may overshoot by one
    /// indivisible step. How a stretch of time is sliced into calls changes no result, and neither does
    /// whether `io` asks for frames or sound.
    ///
    /// After `End`, `Error` or `Unsupported` the machine is frozen as it was before it would print its
    /// prompt, and every further call gives the same stop.
    fn run(&mut self, until: Ticks, io: &mut Io) -> Stop;

    fn now(&self) -> Ticks;

    fn clock(&self) -> Clock;

    /// An independent copy. Rewinding keeps many of these, so caches may be left behind.
    fn fork(&self) -> Box<dyn Machine>;

    /// The next frame that the machine would draw with the program frozen.
    fn picture(&self) -> Frame;

    /// The rows of text on the screen, in Unicode.
    fn screen(&self) -> Vec<String>;

    /// The cells of the picture that show ordinary text, blanks included, for a terminal to print as text.
    /// Redefined characters, and cells with a sprite over them, are left out.
    fn letters(&self) -> Vec<Letter>;

    /// The line that is running or, after a stop, the last that ran.
    fn location(&self) -> Option<Location>;

    /// A look inside, if this machine has such a thing.
    fn view(&self, what: View) -> Option<Table>;

    /// Reads memory with no side effects.
    fn peek(&self, _address: u16) -> Option<u8> {
        None
    }

    fn poke(&mut self, _address: u16, _byte: u8) -> Result<()> {
        Err(Error::refused("this machine has no memory that can be poked"))
    }

    /// Writes what should outlive the run and is not on the disk yet: open files, a calculator's variables.
    fn save(&self, _disk: &mut Disk) {}

    /// The BASIC program in memory, as [`Body::Basic`](crate::Body::Basic) holds it, unless it has no lines. A
    /// machine that [saves](Self::save) its programs by itself gives none.
    fn program(&self) -> Option<Vec<u8>> {
        None
    }

    /// The words that a speech synthesizer is saying.
    fn caption(&self) -> Option<String> {
        None
    }

    /// What the error that stopped the program means, where its message leaves that open: a lower-case clause.
    fn diagnosis(&self) -> Option<String> {
        None
    }

    /// The numbers by which a program may know a key: its character's code, its place in the matrix.
    fn key_codes(&self, key: Key) -> Vec<u8> {
        match key {
            Key::Char(character) => Vec::from_iter(u8::try_from(character).ok()),
            Key::ENTER => vec![b'\r'],
            _ => Vec::new(),
        }
    }

    /// Roughly the nanoseconds that a host spends on one frame, apart from the program's own steps. Trial plays
    /// measure their work by it, as they have no clock.
    fn idle_cost(&self) -> u64 {
        300
    }
}

/// Why [`Machine::run`] returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The time is up.
    Budget,
    /// [`Io::frame`] holds a finished frame. Only given when there is one to draw in.
    Frame,
    /// The [`Probe`](crate::Probe) asked for a halt.
    Break,
    /// The program waits for a key and [none will come](crate::Keys::is_spent). While one may, time passes.
    Input,
    /// The program ended, or the machine's break key ended it.
    End,
    /// The machine's own error.
    Error(Fault),
    /// The program needs something that typein lacks, which the message names.
    Unsupported(Fault),
}

impl Stop {
    /// Whether the program is over.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::End | Self::Error(_) | Self::Unsupported(_))
    }

    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Error(fault) | Self::Unsupported(fault) => Some(fault),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// In the machine's own wording, on one line: "BAD VALUE IN 120".
    pub message: String,
    pub location: Option<Location>,
}

/// A line of a running program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// The name of the subprogram or chained part, or `None` in the unit that was booted.
    pub unit: Option<String>,
    pub line: u32,
}

impl Location {
    /// Whether this may lie in the unit called `name`. The first unit of a program that passes is the one.
    pub fn is_in(&self, name: &str) -> bool {
        self.unit.as_ref().is_none_or(|unit| unit.eq_ignore_ascii_case(name))
    }
}

/// "line 12", or "line 12 of BOARD".
impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.unit {
            Some(unit) => write!(formatter, "line {} of {unit}", self.line),
            None => write!(formatter, "line {}", self.line),
        }
    }
}

impl From<u32> for Location {
    fn from(line: u32) -> Self {
        Self { unit: None, line }
    }
}
