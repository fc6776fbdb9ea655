//! Numbers as the Atari's floating-point package reads, writes and rounds them.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the floating-point package.

use typein_decimal::{Atari, Decimal};

pub type Number = Decimal<Atari>;

/// The bytes that a number takes in memory.
pub const SIZE: u16 = 6;

/// The text of a number: plain from 0.01 to 9999999999, and with an exponent beyond.
pub fn format(number: Number) -> String {
    if number.is_zero() {
        return "0".into();
    }
    let digits = number.digits();
    let sign = if number.is_negative() { "-" } else { "" };
    let exponent = digits.exponent();
    if (-2..10).contains(&exponent) {
        let whole: String = if exponent < 0 { "0".into() } else { digits.whole().collect() };
        let fraction: String = digits.fraction().collect();
        return format!("{sign}{whole}{}{fraction}", if fraction.is_empty() { "" } else { "." });
    }
    // Digits are kept in pairs, and the first pair is always written whole: 1E+10, but 1.0E+11.
    match digits.as_str().split_at(1) {
        (first, "") if exponent % 2 == 0 => format!("{sign}{first}E{exponent:+03}"),
        (first, rest) => format!("{sign}{first}.{rest:0<1}E{exponent:+03}"),
    }
}

/// Two hex digits for a byte, and four for any other word.
pub fn hex(word: u16) -> String {
    if word < 0x100 { format!("{word:02X}") } else { format!("{word:04X}") }
}

/// The low word of the hex digits that `text` starts with.
pub fn parse_hex(text: &[u8]) -> u16 {
    let digits = text.iter().map_while(|&code| char::from(code).to_digit(16).filter(|_| code < b'a'));
    digits.fold(0, |word, digit| word << 4 | digit as u16)
}

/// The number that `text` starts with, after any blanks, and the offset of what follows it.
pub fn parse(text: &[u8]) -> Option<(Number, usize)> {
    let blanks = text.iter().take_while(|&&byte| byte == b' ').count();
    let (number, length) = Number::parse_prefix(&text[blanks..])?;
    Some((number.ok()?, blanks + length))
}

/// The nearest whole number, if that is from 0 to 65535.
pub fn to_word(number: Number) -> Option<u16> {
    if number.is_negative() { None } else { number.round_to_i64().try_into().ok() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_they_are_read() {
        for text in ["0", "-7.5", "0.01", "1.0E-03", "1E-04", "1.23E-03", "9999999999", "1E+10", "1.0E+11"] {
            assert_eq!(format(parse(text.as_bytes()).unwrap().0), text);
        }
    }
}
