//! What the capitals of a listing mean.
//!
//! Magazines print unshifted letters as capitals. Tools print them small, and use capitals for shifted letters,
//! which are graphics unless the program selects the other character set. People who write `PRINT "Hello"`
//! today mean neither, and expect to read HELLO.

use typein_machine::split_number;

use super::notation;
use crate::basic::crunch::{Capitals, Case, Stroke};
use crate::petscii::{LOWER_CASE, QUOTE};

/// The ways to select small letters, without blanks.
const SELECTS_SMALL_LETTERS: [&str; 6] =
    ["CHR$(14)", "53272,23", "53272,22", "59468,14", "36869,242", "36869,194"];

#[derive(Clone, Copy, Debug)]
pub struct Style {
    shifts: bool,
    small_code: bool,
}

impl Style {
    pub fn of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let mut tally = Tally::default();
        lines.into_iter().for_each(|line| tally.add(line));
        let small_code = tally.small_lines * 2 > tally.lines;
        let is_small = tally.small > tally.capitals || small_code && (tally.small > 0 || tally.has_braces);
        let is_prose = tally.initials * 2 > tally.capitals;
        let shifts = if tally.selects_small { small_code || tally.small > 0 } else { is_small && !is_prose };
        Self { shifts, small_code }
    }

    /// A line in capitals that was added to a listing in small letters is read as a magazine's.
    pub fn capitals(self, line: &str) -> Capitals {
        let is_stranger = self.small_code && !line.contains(char::is_lowercase);
        if self.shifts && !is_stranger { Capitals::Shifted } else { Capitals::Plain }
    }
}

#[derive(Default)]
struct Tally {
    lines: usize,
    small_lines: usize,
    // Letters in strings.
    small: usize,
    capitals: usize,
    /// Capitals that are followed by a small letter.
    initials: usize,
    has_braces: bool,
    selects_small: bool,
}

impl Tally {
    fn add(&mut self, line: &str) {
        self.lines += 1;
        self.small_lines += usize::from(line[split_number(line).1..].starts_with(char::is_lowercase));
        self.has_braces |= line.contains('{');
        let (mut quoted, mut previous, mut code) = (false, Case::Exact, String::new());
        notation::read(line, |Stroke { code: key, case, .. }| {
            quoted ^= key == QUOTE;
            match case {
                _ if !quoted => code.extend((key != b' ').then_some(char::from(key))),
                Case::Capital => self.capitals += 1,
                Case::Small => {
                    self.small += 1;
                    self.initials += usize::from(previous == Case::Capital);
                }
                _ => self.selects_small |= key == LOWER_CASE,
            }
            previous = case;
        });
        self.selects_small |= SELECTS_SMALL_LETTERS.iter().any(|way| code.contains(way));
    }
}
