//! The cost of a token that the program has not used before, from how people write numbers, names and text.

use typein_machine::Address;

use super::class::Class;
use crate::cost::{Bits, bits, probability, when};
use crate::noise::could_be_digit;

/// A jump to a line that is not there.
pub const MISSING_LINE: Bits = 8.0;

/// How often a whole number has one digit, two, and so on.
const LENGTHS: [f32; 6] = [0.45, 0.27, 0.17, 0.06, 0.04, 0.005];
const SINGLE_DIGITS: [f32; 10] = [0.26, 0.31, 0.13, 0.07, 0.06, 0.055, 0.03, 0.03, 0.035, 0.02];
/// Benford's law, with room for a leading zero.
const FIRST_DIGITS: [f32; 10] = [0.004, 0.30, 0.18, 0.125, 0.10, 0.08, 0.065, 0.056, 0.05, 0.04];
/// How often a later digit is 0: in the middle, at the end, and after another 0.
const ZERO: [f32; 3] = [0.2, 0.3, 0.5];
const POINT: Bits = 5.0;
/// The share of numbers that are a power of two or one less, and how many of those there are.
const BINARY: (f32, f32) = (0.08, 26.0);
/// Characters, sprites and bits come in eights, so a multiple of eight costs this much less.
const EIGHTS: Bits = 1.0;
/// The share of bytes in DATA that could as well be any other.
const ANY_BYTE: f32 = 0.3;
/// The share that are an empty row of a picture.
const BLANK_ROWS: f32 = 0.1;
/// The share that are a row with one run of dots, and how many such rows there are.
const RUNS: (f32, f32) = (0.1, 36.0);
/// The share of numbers that are a well-known address.
const ADDRESSES: f32 = 0.08;
/// An area larger than this says nothing about its addresses but the first.
const LARGEST_REGISTER_FILE: u16 = 64;

const LETTER: Bits = 4.7;
const LONGEST_WORD: usize = 9;
const DIGIT_IN_NAME: Bits = 5.5;
/// One more of a character that a string has just had twice.
const RUN: Bits = 0.4;
/// People seldom put a digit inside a name or a long number after one, or a small letter among capitals, or call a variable O.
const ODD: Bits = 6.0;

/// So many hexadecimal digits are a picture, and no number or word.
pub const SHORTEST_PATTERN: usize = 8;

/// The machine's well-known addresses, for telling a likely number.
pub struct Landmarks(Vec<u16>);

impl Landmarks {
    pub fn new(map: &[Address]) -> Self {
        let last = |area: &Address| {
            if area.last - area.first < LARGEST_REGISTER_FILE { area.last } else { area.first }
        };
        let mut addresses: Vec<u16> = map.iter().flat_map(|area| area.first..=last(area)).collect();
        addresses.sort_unstable();
        Self(addresses)
    }

    pub fn contains(&self, value: u32) -> bool {
        u16::try_from(value).is_ok_and(|value| self.0.binary_search(&value).is_ok())
    }

    /// The chance of a well-known address being this one.
    pub fn share(&self, value: u32) -> f32 {
        when(self.contains(value), 1.0 / self.0.len() as f32)
    }

    pub fn number(&self, text: &str) -> Bits {
        let plain = number(text);
        let Some(value) = text.parse::<u32>().ok().filter(|_| !text.starts_with('0')) else { return plain };
        let binary = value >= 15 && (value.is_power_of_two() || value.wrapping_add(1).is_power_of_two());
        let known = ADDRESSES * self.share(value);
        let plain = plain - when(value > 8 && value.is_multiple_of(8), EIGHTS);
        bits(probability(plain) + when(binary, BINARY.0 / BINARY.1) + known)
    }
}

pub fn number(text: &str) -> Bits {
    let (whole, fraction) = text.split_once('.').map_or((text, None), |(whole, rest)| (whole, Some(rest)));
    let digit = |byte: u8| usize::from(byte.wrapping_sub(b'0')).min(9);
    let cost = match whole.as_bytes() {
        [] => 2.0,
        &[only] => bits(LENGTHS[0] * SINGLE_DIGITS[digit(only)]),
        digits => {
            let later = digits.windows(2).enumerate().map(|(at, pair)| {
                let zero = if pair[0] == b'0' { ZERO[2] } else { ZERO[usize::from(at + 2 == digits.len())] };
                bits(if pair[1] == b'0' { zero } else { (1.0 - zero) / 9.0 })
            });
            bits(LENGTHS[(digits.len() - 1).min(5)] * FIRST_DIGITS[digit(digits[0])]) + later.sum::<Bits>()
        }
    };
    cost + fraction
        .map_or(0.0, |digits| POINT + 4.0 * digits.len() as f32 + when(digits.is_empty(), 3.0 * POINT))
}

/// A byte of DATA is a number like any other, any byte at all, or a row of a picture.
pub fn byte(text: &str) -> Bits {
    let value = text.parse::<u8>().unwrap_or(0);
    let is_run = value.count_ones() + value.leading_zeros() + value.trailing_zeros() == u8::BITS;
    let picture = when(value == 0, BLANK_ROWS) + when(is_run, RUNS.0 / RUNS.1);
    bits((1.0 - ANY_BYTE - BLANK_ROWS - RUNS.0) * probability(number(text)) + ANY_BYTE / 256.0 + picture)
}

/// A name is `in_series` if another differs from it only in a last digit.
pub fn name(text: &str, in_series: bool) -> Bits {
    if in_series {
        return DIGIT_IN_NAME;
    }
    let glyph = |(at, c): (usize, char)| match c {
        '$' => 2.0,
        '%' => 5.0,
        '0'..='9' => DIGIT_IN_NAME + when(at >= 2, 2.0),
        // A long name is a word, and the further a word goes the easier it is to guess.
        _ if (3..LONGEST_WORD).contains(&at) => LETTER - 1.0,
        _ => LETTER,
    };
    text.chars().enumerate().map(glyph).sum::<Bits>()
}

/// What is held against a token each time it is used. A consistent misreading is as common as the true token
/// would be, so its count alone would never give it away.
pub fn oddness(class: Class, text: &str) -> Bits {
    let like_a_number = || text.chars().all(|c| could_be_digit(c) || c == ' ' || c == '.');
    let signs = match class {
        Class::Name => {
            let is_inner_digit = |pair: &&[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
            let small = text.bytes().filter(u8::is_ascii_lowercase).count().min(1) * 2;
            text.as_bytes().windows(2).filter(is_inner_digit).count()
                + small
                + usize::from(matches!(text.as_bytes(), [_, b'A'..=b'Z', .., b'0'..=b'9', b'0'..=b'9']))
                + usize::from(text.starts_with('O') && like_a_number())
                + 2 * usize::from(text.contains(['@', '_', '[', ']']))
        }
        Class::Number => usize::from(text.len() > 1 && text.starts_with('0') && !text.starts_with("0.")),
        Class::Datum => {
            2 * usize::from(
                Item::of(text) == Item::Word
                    && (like_a_number() || is_wreck(text) || is_pattern(&text.replace('O', "0"))),
            )
        }
        _ => 0,
    };
    ODD * signs as f32
}

/// The mark that programs end their DATA with.
const SENTINEL: &str = "*";

/// Whether an item is a lone mark, or a number with something stuck to it.
fn is_wreck(item: &str) -> bool {
    item.starts_with(|c: char| c.is_ascii_digit())
        || item.chars().count() == 1 && !item.starts_with(char::is_alphabetic) && item != SENTINEL
}

/// Words, blanks, digits, and the marks of a sentence. Then the signs that are commoner in code, and anything else.
#[derive(Clone, Copy)]
enum Character {
    Capital,
    Small,
    Blank,
    Digit,
    Mark,
    Sign,
    Other,
}

/// The cost of each kind of character, in the columns, after each kind. A text starts as if after a blank.
const CHARACTERS: [[Bits; 7]; 7] = [
    [4.2, 7.0, 2.5, 10.0, 7.0, 9.5, 10.0],
    [10.0, 4.2, 2.5, 10.0, 7.0, 9.5, 10.0],
    [4.8, 6.0, 2.5, 6.5, 7.5, 7.5, 9.0],
    [7.0, 9.0, 3.0, 4.2, 6.0, 7.5, 10.0],
    [7.0, 9.0, 1.5, 7.0, 5.0, 8.0, 10.0],
    [6.5, 8.5, 2.5, 7.0, 7.0, 5.5, 9.0],
    [5.2, 6.5, 3.0, 6.5, 7.0, 7.5, 5.0],
];
/// A digit of a pattern.
const HEX_DIGIT: Bits = 3.5;

pub fn free_text(text: &str) -> Bits {
    if text.len() >= SHORTEST_PATTERN && is_hex(text) {
        return HEX_DIGIT * text.len() as f32;
    }
    let (mut last, mut kind) = ([None; 2], Character::Blank);
    let glyph = |glyph: char| {
        let next = match glyph {
            'A'..='Z' => Character::Capital,
            'a'..='z' => Character::Small,
            ' ' => Character::Blank,
            '0'..='9' => Character::Digit,
            '.' | ',' | '!' | '?' | '\'' | ':' | '-' => Character::Mark,
            '{' | '}' => Character::Other,
            '!'..='~' => Character::Sign,
            _ => Character::Other,
        };
        let cost = if last == [Some(glyph); 2] { RUN } else { CHARACTERS[kind as usize][next as usize] };
        (last, kind) = ([Some(glyph), last[0]], next);
        cost
    };
    text.chars().map(glyph).sum()
}

/// A string, whose quotes cost nothing.
pub fn string(text: &str) -> Bits {
    const END: Bits = 3.0;
    let inside = text.strip_prefix('"').unwrap_or(text);
    END + free_text(inside.strip_suffix('"').unwrap_or(inside))
}

pub fn is_closed(string: &str) -> bool {
    string.len() > 1 && string.ends_with('"')
}

pub fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'F'))
}

/// Whether a text is a picture in hexadecimal. One that counts up is a ruler, or a table of digits.
pub fn is_pattern(text: &str) -> bool {
    text.len() >= SHORTEST_PATTERN && is_hex(text) && !text.contains("234")
}

/// What an item of DATA looks like. A program's items are mostly of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Byte,
    /// With leading zeros, to keep columns straight.
    Padded,
    Number,
    Hex,
    Word,
}

impl Item {
    /// Of the items of all programs.
    pub fn share(self) -> f32 {
        [0.69, 0.01, 0.12, 0.04, 0.14][self as usize]
    }

    pub fn of(text: &str) -> Self {
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_number =
            digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && digits.parse::<f32>().is_ok();
        match () {
            () if is_pattern(text) => Self::Hex,
            () if is_number && text.len() > 1 && text.starts_with('0') && !text.contains('.') => Self::Padded,
            () if is_number && text.parse::<u8>().is_ok() => Self::Byte,
            () if is_number => Self::Number,
            () if text.len().is_multiple_of(2) && is_hex(text) => Self::Hex,
            () => Self::Word,
        }
    }

    /// The cost of the text, given that it is of this kind.
    pub fn cost(self, text: &str) -> Bits {
        match self {
            Self::Byte => byte(text),
            Self::Padded => bits(0.1) * (text.len() - 1) as f32,
            Self::Number => number(text.trim_start_matches('-')),
            Self::Hex => {
                1.0 + text
                    .bytes()
                    .map(|digit| if matches!(digit, b'0' | b'F') { 2.0 } else { 4.5 })
                    .sum::<Bits>()
            }
            Self::Word => 3.0 + free_text(text),
        }
    }
}
