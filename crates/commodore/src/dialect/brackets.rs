//! Whether the brackets of a listing are a notation.
//!
//! `"[CLEAR][DOWN]MENU"` names two keys, and `"KEYS: [UP] CLIMB"` is a text that the program prints. No one place
//! can tell which is meant, so it is decided for the whole listing.

use super::notation;

const CLEAR: u8 = 147;
const REVERSE: [u8; 2] = [18, 146];
/// A listing in braces has brackets as well only if they are at least one in this many codes.
const SHARE: usize = 4;

/// The kinds of bracket in which the name of a key stands for that key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brackets {
    pub square: bool,
    pub round: bool,
}

impl Brackets {
    /// What a line is checked by, before its listing is known.
    pub const USUAL: Self = Self { square: true, round: false };

    pub fn of<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut braces, mut square, mut round) = (0, 0, 0);
        for line in lines.into_iter().filter(|line| line.contains('"')) {
            braces += line.matches('{').count();
            square += evidence(line, '[');
            round += evidence(line, '(');
        }
        // Round brackets are common in any text, so one is not enough.
        Self { square: square > 0 && SHARE * square >= braces, round: round > 1 && SHARE * round >= braces }
    }
}

/// How strongly the names after this kind of bracket speak for a notation: 2 for each that no program prints, and
/// 1 for each that does not stand as a word among words.
fn evidence(line: &str, open: char) -> usize {
    let weight = |(at, _): (usize, &str)| {
        let (code, length) = notation::bracketed_name(line, at)?;
        let (before, after) = (&line[..at], &line[at + length..]);
        let is_alone = before.ends_with('"') && after.starts_with('"');
        let is_word = before.ends_with([' ', '"', ':', ',', '=', '/', '-'])
            && after.starts_with([' ', '"', ':', ',', '.', '=', '/', '-', '?', '!']);
        let is_spelled = line[at + 1..at + length - 1].bytes().all(|byte| byte.is_ascii_alphabetic());
        Some(match code {
            CLEAR if before.ends_with('"') => 1 + usize::from(is_alone || !is_word),
            _ if REVERSE.contains(&code) && !is_word => 2,
            _ => usize::from(is_alone || !is_word || !is_spelled),
        })
    };
    line.match_indices(open).filter_map(weight).sum()
}
