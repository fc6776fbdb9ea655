//! Five-byte floating point, exact to the last bit of the original.
//!
//! In memory a number is an exponent biased by 128 (0 for zero) and a 32-bit mantissa whose top bit holds the
//! sign. A result has eight more bits, the *rounding byte*, which it keeps until it is stored or becomes a
//! left operand. Programs can see all of this, so the methods here say which side keeps its rounding byte.
//! The algorithms are those that Microsoft published in its MIT-licensed BASIC for the 6502.

mod functions;
mod packed;
mod text;

use std::cmp::Ordering;

use super::error::{Error, Result};
pub use packed::Packed;
pub use text::Numeral;

/// Bits 0 to 39 are the mantissa with its rounding byte, 40 to 47 the exponent and 48 the sign.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Float(u64);

const WIDTH: u32 = 40;
const MANTISSA: u64 = (1 << WIDTH) - 1;
const TOP_BIT: u64 = 1 << (WIDTH - 1);
const ROUNDING: u64 = 0xFF;
const SIGN: u64 = 1 << 48;
const BIAS: i32 = 128;
/// The exponent of a number whose mantissa is a whole number as it stands.
const WHOLE: i32 = BIAS + 32;

impl Float {
    pub const ZERO: Self = Self(0);
    pub const HALF: Self = Self::packed(0x80_0000_0000);
    pub const ONE: Self = Self::packed(0x81_0000_0000);
    pub const TEN: Self = Self::packed(0x84_2000_0000);
    /// The value of the character π, which is one bit short of the nearest.
    pub const PI: Self = Self::packed(0x82_490F_DAA1);

    /// From the five bytes of memory, read as one big-endian number.
    #[inline]
    pub const fn packed(bytes: u64) -> Self {
        if bytes >> 32 == 0 { Self::ZERO } else { Self((bytes & 1 << 31) << 17 | bytes << 8 | TOP_BIT) }
    }

    #[inline]
    pub const fn from_bytes([a, b, c, d, e]: [u8; 5]) -> Self {
        Self::packed(u64::from_be_bytes([0, 0, 0, a, b, c, d, e]))
    }

    /// The five bytes of memory. The rounding byte is cut off: see [`rounded`](Self::rounded).
    #[inline]
    pub const fn to_bytes(self) -> [u8; 5] {
        let [_, _, _, a, b, c, d, e] = self.pack().0.to_be_bytes();
        [a, b, c, d, e]
    }

    #[inline]
    pub const fn pack(self) -> Packed {
        Packed((self.0 & !(SIGN | TOP_BIT)) >> 8 | (self.0 & SIGN) >> 17)
    }

    /// From an accumulator in the zero page: exponent, mantissa and sign, and its rounding byte.
    pub fn from_accumulator([exponent, a, b, c, d, sign]: [u8; 6], rounding: u8) -> Self {
        let mantissa = u64::from_be_bytes([0, 0, 0, a, b, c, d, rounding]);
        Self::normalized(sign >= 0x80, exponent.into(), mantissa)
    }

    pub fn to_accumulator(self) -> ([u8; 6], u8) {
        let [_, _, exponent, a, b, c, d, rounding] = self.0.to_be_bytes();
        ([exponent, a, b, c, d, if self.is_negative() { 0xFF } else { 0 }], rounding)
    }

    #[inline]
    pub fn from_integer(value: i32) -> Self {
        Self::normalized(value < 0, WHOLE, u64::from(value.unsigned_abs()) << 8)
    }

    #[inline]
    const fn new(negative: bool, exponent: i32, mantissa: u64) -> Self {
        Self((negative as u64) << 48 | (exponent as u64) << WIDTH | mantissa)
    }

    #[inline]
    fn checked(negative: bool, exponent: i32, mantissa: u64) -> Result<Self> {
        if exponent > 255 { Err(Error::OVERFLOW) } else { Ok(Self::new(negative, exponent, mantissa)) }
    }

    /// Shifts the mantissa up to its top bit. What is left in the rounding byte alone counts as zero.
    #[inline]
    fn normalized(negative: bool, exponent: i32, mantissa: u64) -> Self {
        let shift = mantissa.leading_zeros() as i32 - (64 - WIDTH as i32);
        if shift >= 32 || shift >= exponent {
            return Self::ZERO;
        }
        Self::new(negative, exponent - shift, mantissa << shift)
    }

    #[inline]
    pub const fn exponent(self) -> i32 {
        (self.0 >> WIDTH) as u8 as i32
    }

    #[inline]
    pub const fn mantissa(self) -> u64 {
        self.0 & MANTISSA
    }

    #[inline]
    pub const fn is_zero(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn is_negative(self) -> bool {
        self.0 & SIGN != 0
    }

    #[inline]
    pub fn sign(self) -> Ordering {
        if self.is_negative() { Ordering::Less } else { self.0.cmp(&0) }
    }

    #[inline]
    pub const fn negated(self) -> Self {
        if self.is_zero() { self } else { Self(self.0 ^ SIGN) }
    }

    pub const fn abs(self) -> Self {
        Self(self.0 & !SIGN)
    }

    /// Folds the rounding byte in, as storing does.
    #[inline]
    pub fn rounded(self) -> Result<Self> {
        let sum = (self.0 + 0x80) & !ROUNDING;
        if sum & TOP_BIT != 0 || self.is_zero() {
            return Ok(Self(sum));
        }
        Self::checked(self.is_negative(), self.exponent() + 1, TOP_BIT)
    }

    const fn truncated(self) -> Self {
        Self(self.0 & !ROUNDING)
    }

    /// `self` is rounded already, and `right` has its rounding byte. The same holds for the next three.
    #[inline]
    pub fn plus(self, right: Self) -> Result<Self> {
        if right.is_zero() || self.is_zero() {
            return Ok(Self(self.0 | right.0));
        }
        let (large, small) = if self.exponent() > right.exponent() { (self, right) } else { (right, self) };
        let (negative, exponent) = (large.is_negative(), large.exponent());
        let distance = exponent - small.exponent();
        let aligned = small.mantissa() >> distance.min(63);
        if negative != small.is_negative() {
            let negative = negative != (aligned > large.mantissa());
            return Ok(Self::normalized(negative, exponent, large.mantissa().abs_diff(aligned)));
        }
        // Comparing equal exponents leaves the carry set, and it ends up in the sum.
        let sum = large.mantissa() + aligned + u64::from(distance == 0);
        let carry = sum >> WIDTH;
        Self::checked(negative, exponent + carry as i32, sum >> carry)
    }

    #[inline]
    pub fn minus(self, right: Self) -> Result<Self> {
        self.plus(right.negated())
    }

    #[inline]
    pub fn times(self, right: Self) -> Result<Self> {
        let exponent = self.exponent() + right.exponent() - BIAS;
        if self.is_zero() || right.is_zero() || exponent <= 0 {
            return Ok(Self::ZERO);
        }
        if exponent > 255 {
            return Err(Error::OVERFLOW);
        }
        let product = product(self.mantissa() >> 8, right.mantissa());
        Ok(Self::normalized(self.is_negative() != right.is_negative(), exponent, product))
    }

    /// The quotient has 34 bits.
    #[inline]
    pub fn over(self, right: Self) -> Result<Self> {
        if right.is_zero() {
            return Err(Error::DIVISION_BY_ZERO);
        }
        let right = right.rounded()?;
        let exponent = self.exponent() - right.exponent() + BIAS + 1;
        if self.is_zero() || exponent <= 0 {
            return Ok(Self::ZERO);
        }
        if exponent > 255 {
            return Err(Error::OVERFLOW);
        }
        let (dividend, divisor) = (self.mantissa() >> 8 << 32, right.mantissa() >> 8);
        let quotient = (dividend / divisor) << 1 | u64::from(dividend % divisor * 2 >= divisor);
        Ok(Self::normalized(self.is_negative() != right.is_negative(), exponent, quotient << 6))
    }

    /// Compares a result with a stored number. The rounding byte reaches only the last byte of the mantissa.
    #[inline]
    pub fn compare(self, stored: Self) -> Ordering {
        if stored.is_zero() {
            return self.sign();
        }
        let magnitude = if self.is_negative() != stored.is_negative() {
            Ordering::Greater
        } else if self.0 >> 16 != stored.0 >> 16 {
            self.0.cmp(&stored.0)
        } else {
            let (last, other) = (((self.0 & 0xFFFF) + 0x80) >> 8, stored.0 >> 8 & 0xFF);
            if last & 0xFF == other { Ordering::Equal } else { last.cmp(&other) }
        };
        if self.is_negative() { magnitude.reverse() } else { magnitude }
    }

    /// The greatest whole number that is not above `self`, for magnitudes below 2^32.
    #[inline]
    pub fn floor_to_integer(self) -> i64 {
        let signed = if self.is_negative() { -(self.mantissa() as i64) } else { self.mantissa() as i64 };
        signed >> (WHOLE + 8 - self.exponent()).clamp(0, 63)
    }

    /// INT.
    pub fn floor(self) -> Self {
        if self.exponent() >= WHOLE {
            return self;
        }
        let whole = self.floor_to_integer();
        Self::normalized(whole < 0, WHOLE, whole.unsigned_abs() << 8)
    }

    /// As AND, OR, NOT and integer variables take it.
    #[inline]
    pub fn to_integer(self) -> Result<i16> {
        if self.exponent() > BIAS + 15 && self.compare(Self::packed(0x90_8000_0000)).is_ne() {
            return Err(Error::ILLEGAL_QUANTITY);
        }
        Ok(self.floor_to_integer() as i16)
    }

    #[inline]
    pub fn to_address(self) -> Result<u16> {
        if self.is_negative() || self.exponent() > BIAS + 16 {
            return Err(Error::ILLEGAL_QUANTITY);
        }
        Ok(self.floor_to_integer() as u16)
    }

    #[inline]
    pub fn to_byte(self) -> Result<u8> {
        self.to_address()?.try_into().map_err(|_| Error::ILLEGAL_QUANTITY)
    }

    pub fn to_f64(self) -> f64 {
        let scale = f64::from_bits(((self.exponent() - BIAS - WIDTH as i32 + 1023) as u64) << 52);
        self.mantissa() as f64 * if self.is_negative() { -scale } else { scale }
    }
}

/// The top 40 bits of a 32-bit by 40-bit product, with the original's one fault: the second of two zero bytes
/// in the multiplier shifts the partial product one bit too far. That is why `1*16777217` is 16777216.5.
#[inline]
fn product(multiplicand: u64, multiplier: u64) -> u64 {
    let gap = |at: u32| multiplier >> at & 0xFFFF == 0 && multiplier & ((1 << at) - 1) != 0;
    if !gap(8) && !gap(16) {
        return ((u128::from(multiplicand) * u128::from(multiplier)) >> 32) as u64;
    }
    let (mut sum, mut previous) = (0, 0);
    for &byte in &multiplier.to_le_bytes()[..5] {
        sum = (sum >> 8) + multiplicand * u64::from(byte);
        if byte == 0 && previous == 0 {
            sum = sum >> 9 << 8 | sum & ROUNDING;
        }
        previous = byte;
    }
    sum
}
