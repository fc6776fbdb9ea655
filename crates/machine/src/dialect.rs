//! A language as text. This is all that finding, detection and repair know of a machine.
//!
//! A dialect reads text as people print it: ASCII where the machine has the character, and the
//! [notations](crate::notation) of magazines and tools for the rest.

use std::borrow::Cow;

use crate::{Address, Fact, Finding, Habits, Line, Listing, Traced, Unit};

pub trait Dialect: Sync {
    fn lexicon(&self) -> &Lexicon;

    /// Checks one line, which may start with its number, using the parser that also compiles it.
    ///
    /// Repair calls this thousands of times a line, so without `facts` it allocates nothing. It is strict:
    /// whatever is sure to fail when the line runs is [`Fit::Dead`], a clash of types included. Every prefix
    /// of a legal line, even one cut inside a keyword, is `Prefix` or `Whole`. Facts are given for as much as
    /// was understood.
    fn parse(&self, line: &str, facts: Option<&mut Vec<Fact>>) -> Fit;

    /// Makes the program that these lines are on the real machine. A line that does not parse is kept, and
    /// fails where the machine would fail; saying so is the caller's job. The findings are those that only
    /// building reveals. The unit is left unnamed.
    fn build(&self, lines: &[Line]) -> (Unit, Vec<Finding>);

    /// Doubts that take knowledge of the machine, such as a screen that is never switched on again. What
    /// follows from [`Fact`]s alone, such as a jump to a missing line, is found by the caller.
    fn review(&self, _lines: &[Line]) -> Vec<Finding> {
        Vec::new()
    }

    /// Evidence beyond grammar that the lines were written for this machine: the addresses, characters and
    /// calls that they use. Each distinct sign counts about 1, and each sign against about -1.
    fn affinity(&self, _lines: &[Line]) -> i32 {
        0
    }

    /// What people usually wrote in it, for telling the likelier of two legal readings.
    fn habits(&self) -> Habits {
        Habits::default()
    }

    /// The line as typein lists it: control and graphics characters in braces, the rest untouched.
    /// Respelling twice changes nothing.
    fn respell<'a>(&self, line: &'a str) -> Cow<'a, str> {
        line.into()
    }

    /// The same for all the lines of a listing, which together show what notation they are in.
    fn respell_listing(&self, lines: &[&str]) -> Vec<String> {
        lines.iter().map(|line| self.respell(line).into_owned()).collect()
    }

    /// The machine's code for each character that a person types for this line. Checksums sum these.
    fn typed(&self, line: &str) -> Vec<u8> {
        line.bytes().collect()
    }

    /// The line's statements as the machine stores them, without number, length or terminator.
    fn tokenize(&self, line: &str) -> Vec<u8> {
        self.typed(line)
    }

    /// Finds this dialect's listings among the rows of a page, in reading order, and leaves prose alone.
    ///
    /// Only [`Shape::Unnumbered`] dialects are asked, as only they know how their lines begin and end. It is
    /// tried on every page, so it must be quick and find nothing in the listings of other languages. With
    /// `repair` off it reads notations but changes nothing.
    fn gather(&self, _page: &[Traced], _repair: bool) -> Vec<Listing> {
        Vec::new()
    }
}

/// How far a text is from being a legal line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Whole,
    /// Not legal yet, but more characters could make it so.
    Prefix,
    /// No legal line starts like this. The token that could not be accepted starts at byte `at`.
    Dead {
        at: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Each line starts with a number up to `highest`, and a later line replaces an earlier one.
    Numbered { highest: u32 },
    /// Lines count by position, and the dialect [gathers](Dialect::gather) them itself.
    Unnumbered,
}

/// What sort of text a dialect is. A model has at most one dialect of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialectKind {
    /// A BASIC with line numbers.
    Basic,
    /// A calculator's BASIC, whose programs call each other by name.
    Calculator,
    Assembly,
    /// Machine code as rows of numbers.
    Dump,
}

/// The vocabulary of a dialect.
#[derive(Clone, Debug)]
pub struct Lexicon {
    /// Tells it from every other dialect. A BASIC has the id of its model: "ti84ce".
    pub id: String,
    pub kind: DialectKind,
    /// As people know it: "Atari BASIC". Several dialects may share one.
    pub name: &'static str,
    pub shape: Shape,
    /// What prose calls the machine or the language: "Commodore 64", "C64", "the 64".
    pub mentions: &'static [&'static str],
    /// What stands between two statements of a line, if a line may hold several.
    pub separator: Option<&'static str>,
    /// Whether keywords are recognised with no blanks around them, even inside names.
    pub crunched: bool,
    pub keywords: Vec<Keyword>,
    /// The names that may stand in braces, in upper case: "CLR", "BACK S".
    pub controls: Vec<&'static str>,
    /// The well-known places in memory, in rising order.
    pub addresses: &'static [Address],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyword {
    pub name: &'static str,
    /// How it is written: "POKE address, byte".
    pub syntax: &'static str,
    /// What it does, in one sentence.
    pub help: &'static str,
}
