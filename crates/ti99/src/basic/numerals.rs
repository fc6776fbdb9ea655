//! Numbers as PRINT and STR$ write them, and as VAL, READ and INPUT read them.
//!
//! Up to ten digits are shown, with no zero before the point. A number that was rounded to a whole one keeps
//! its point. Scientific notation has six digits, and is used where it shows more than the plain form.

use typein_decimal::Digits;

use super::Number;

const PLAIN_DIGITS: i32 = 10;
const SCIENTIFIC_DIGITS: usize = 6;

pub fn write(number: Number) -> String {
    let digits = number.digits();
    let sign = if number.is_negative() { "-" } else { "" };
    let plain = digits.round_places(PLAIN_DIGITS - (digits.exponent() + 1).max(0));
    let scientific = digits.round_significant(SCIENTIFIC_DIGITS);
    let room = PLAIN_DIGITS + 1 + digits.exponent();
    if plain.exponent() >= PLAIN_DIGITS || scientific.as_str().len() as i32 > room {
        return format!("{sign}{}", exponential(scientific));
    }
    let point = (!number.is_integer()).then_some('.');
    sign.chars().chain(plain.whole()).chain(point).chain(plain.fraction()).collect()
}

/// An exponent of three digits is shown as stars.
fn exponential(digits: Digits) -> String {
    let (first, rest) = digits.as_str().split_at(1);
    let sign = if digits.exponent() < 0 { '-' } else { '+' };
    match digits.exponent().abs() {
        exponent @ ..100 => format!("{first}.{rest}E{sign}{exponent:02}"),
        128.. if sign == '+' => "9.99999E+**".to_owned(),
        _ => format!("{first}.{rest}E{sign}**"),
    }
}

/// The number that all of `text` spells, blanks around it aside. One that is too big is an `Err` holding the
/// largest number of its sign.
pub fn read(text: &[u8]) -> Option<Result<Number, Number>> {
    let text = text.trim_ascii();
    let (number, length) = Number::parse_prefix(text)?;
    let largest = if text.starts_with(b"-") { -Number::MAX } else { Number::MAX };
    (length == text.len()).then_some(number.map_err(|_| largest))
}
