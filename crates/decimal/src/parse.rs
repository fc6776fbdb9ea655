//! Reading numbers from ASCII.
//!
//! The notation is the one that the BASICs share: an optional sign, digits with at most one point among
//! them, and optionally `E`, a sign and more digits. Digits beyond the mantissa are shortened as the
//! format does it.

use std::str::FromStr;

use crate::round::power_of_ten;
use crate::{Decimal, Error, Format, Result};

impl<F: Format> Decimal<F> {
    /// `whole.fraction × 10^exponent`. Either run of ASCII digits may be empty or of any length.
    fn from_digits(whole: &[u8], fraction: &[u8], exponent: i32) -> Result<Self> {
        let mut coefficient: u128 = 0;
        let mut exponent = i64::from(exponent) - fraction.len() as i64;
        for &byte in whole.iter().chain(fraction) {
            // One digit beyond the mantissa decides the rounding.
            if coefficient < power_of_ten(F::DIGITS) {
                coefficient = coefficient * 10 + u128::from(byte - b'0');
            } else {
                exponent += 1;
            }
        }
        Self::fit(coefficient as i128, exponent.clamp(i32::MIN.into(), i32::MAX.into()) as i32, F::ROUNDING)
    }

    /// Reads the longest number at the start of `text`, if there is one, and counts its bytes.
    /// An `E` without digits after it is left unread.
    pub fn parse_prefix(text: &[u8]) -> Option<(Result<Self>, usize)> {
        let (negative, rest) = split_sign(text);
        let (whole, rest) = split_digits(rest);
        let (fraction, rest) = rest.strip_prefix(b".").map_or((&[][..], rest), split_digits);
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        let (exponent, rest) = split_exponent(rest).unwrap_or((0, rest));
        let magnitude = Self::from_digits(whole, fraction, exponent);
        Some((magnitude.map(|number| if negative { -number } else { number }), text.len() - rest.len()))
    }
}

/// The whole text must be one number: anything else is [`Error::Domain`].
impl<F: Format> FromStr for Decimal<F> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Self::parse_prefix(text.as_bytes()) {
            Some((number, length)) if length == text.len() => number,
            _ => Err(Error::Domain),
        }
    }
}

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

fn split_exponent(text: &[u8]) -> Option<(i32, &[u8])> {
    let (negative, rest) = split_sign(text.strip_prefix(b"E")?);
    let (digits, rest) = split_digits(rest);
    let values = digits.iter().map(|digit| i32::from(digit - b'0'));
    let magnitude = values.reduce(|sum, digit| sum.saturating_mul(10).saturating_add(digit))?;
    Some((if negative { -magnitude } else { magnitude }, rest))
}
