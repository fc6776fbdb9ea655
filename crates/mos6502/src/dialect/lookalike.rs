//! What it costs a reading to take one character for another, and the digits that letters stand for.

use std::sync::OnceLock;

use typein_machine::lookalike::{Likeness, likeness, skeleton};

/// The cost of a character that looks like the printed one.
pub const ALIKE: u32 = 1;
/// The cost of any other character.
pub const UNLIKE: u32 = 4;

/// The cost of reading `printed` as `meant`, character for character and in either case, unless it is over
/// `limit`.
pub fn cost(printed: &str, meant: &str, limit: u32) -> Option<u32> {
    let (mut meant, mut total) = (meant.chars(), 0);
    for printed in printed.chars() {
        total += character_cost(printed, meant.next()?.to_ascii_uppercase());
        if total > limit {
            return None;
        }
    }
    meant.next().is_none().then_some(total)
}

fn character_cost(printed: char, meant: char) -> u32 {
    /// By the printed character, a bit for each that it resembles. Both are ASCII.
    static RESEMBLED: [OnceLock<u128>; 128] = [const { OnceLock::new() }; 128];
    let resembles = |meant: char| resemblance(meant, printed).is_some();
    let all = || (0..128).filter(|&code| resembles(char::from(code))).map(|code| 1 << code).sum();
    let is_alike = match RESEMBLED.get(printed as usize) {
        _ if printed.eq_ignore_ascii_case(&meant) => return 0,
        Some(known) if meant.is_ascii() => known.get_or_init(all) >> u32::from(meant) & 1 != 0,
        _ => resembles(meant),
    };
    if is_alike { ALIKE } else { UNLIKE }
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
