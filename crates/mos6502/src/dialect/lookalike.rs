//! What it costs a reading to take one character for another, and the digits that letters stand for.

use std::sync::OnceLock;

use typein_machine::lookalike::{Likeness, likeness, skeleton};

/// The cost of a character that looks like the printed one.
pub const ALIKE: u32 = 1;
/// The cost of any other character.
pub const UNLIKE: u32 = 4;

/// The cost of reading `printed` as `meant`, character for character and in either case.
pub fn cost(printed: &str, meant: &str) -> Option<u32> {
    let each = |(printed, meant): (char, char)| match resemblance(meant.to_ascii_uppercase(), printed) {
        _ if printed.eq_ignore_ascii_case(&meant) => 0,
        Some(_) => ALIKE,
        None => UNLIKE,
    };
    (printed.chars().count() == meant.chars().count())
        .then(|| printed.chars().zip(meant.chars()).map(each).sum())
}

/// How closely a printed character resembles a digit or a capital, unless it is only faintly.
fn resemblance(meant: char, printed: char) -> Option<Likeness> {
    let glyphs = [printed.to_ascii_uppercase(), skeleton(printed)];
    glyphs.into_iter().filter_map(|seen| likeness(meant, seen)).min().filter(|&found| found < Likeness::Faint)
}

/// The digit in `radix` that a character is, or is a misreading of.
pub fn digit(printed: char, radix: u32) -> Option<char> {
    // Every page is searched for dumps, so this is asked of most of its characters.
    static ASCII: [OnceLock<Option<char>>; 128] = [const { OnceLock::new() }; 128];
    match ASCII.get(printed as usize) {
        _ if printed.is_digit(radix) => Some(printed),
        Some(known) => *known.get_or_init(|| likeliest_digit(printed)),
        None => likeliest_digit(printed),
    }
}

/// Among equals, that is the one which the character is itself misread as: G is 6 before it is 0.
fn likeliest_digit(printed: char) -> Option<char> {
    let rank = |digit: char| {
        let in_return = resemblance(printed.to_ascii_uppercase(), digit).unwrap_or(Likeness::Faint);
        Some(((resemblance(digit, printed)?, in_return), digit))
    };
    ('0'..='9').rev().filter_map(rank).min_by_key(|&(rank, _)| rank).map(|(_, digit)| digit)
}

/// The number in `radix` that a word is, or is a misreading of.
pub fn digits(printed: &str, radix: u32) -> Option<String> {
    printed.chars().map(|c| digit(c, radix)).collect::<Option<String>>().filter(|number| !number.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glyphs_stand_for_the_digits_that_they_look_most_like() {
        assert_eq!(digits("ODQØ@Il|!ZAsS$GTB", 10).as_deref(), Some("00000111124555678"));
        assert_eq!([digits("DOB", 16), digits("X1", 16)], [Some("D0B".into()), None]);
    }
}
