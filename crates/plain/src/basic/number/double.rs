//! Double precision: 56 bits of mantissa, and the range of a single.

use std::cmp::Ordering;
use std::ops::Neg;

use super::LARGEST;
use super::unpacked::Unpacked;

/// From the top: a byte of exponent, which is 0 only in zero, the sign, and the mantissa without its leading one.
///
/// Arithmetic gives `None` on overflow, and zero on underflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Double(u64);

const SIGN: u64 = 1 << (Double::BITS - 1);
const BIAS: i32 = 128 + Double::BITS as i32;
/// How far sums and quotients are worked beyond the last bit.
const GUARD: u32 = 70;

impl Double {
    pub const BITS: u32 = 56;
    pub const ZERO: Self = Self(0);
    pub const LARGEST: Self = Self(!SIGN);

    pub fn from_bytes(bytes: [u8; 8]) -> Self {
        if bytes[7] == 0 { Self::ZERO } else { Self(u64::from_le_bytes(bytes)) }
    }

    pub fn to_bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    pub(super) fn pack(number: Unpacked) -> Option<Self> {
        let Unpacked { is_negative, mantissa, exponent } = number.rounded(Self::BITS);
        if mantissa == 0 || exponent + BIAS <= 0 {
            return Some(Self::ZERO);
        }
        let exponent = u64::from(u8::try_from(exponent + BIAS).ok()?);
        Some(Self(exponent << Self::BITS | (u64::from(is_negative) * SIGN) | mantissa as u64 & !SIGN))
    }

    pub(super) fn unpack(self) -> Unpacked {
        let mantissa = if self == Self::ZERO { 0 } else { self.0 & (SIGN - 1) | SIGN };
        let exponent = (self.0 >> Self::BITS) as i32 - BIAS;
        Unpacked { is_negative: self.is_negative(), mantissa: mantissa.into(), exponent }
    }

    pub fn is_negative(self) -> bool {
        self.0 & SIGN != 0
    }

    pub fn abs(self) -> Self {
        Self(self.0 & !SIGN)
    }

    pub fn to_single(self) -> f32 {
        let Unpacked { is_negative, mantissa, exponent } = self.unpack().rounded(f32::MANTISSA_DIGITS);
        let magnitude = libm::scalbnf(mantissa as f32, exponent).min(LARGEST);
        if is_negative { -magnitude } else { magnitude }
    }

    pub fn checked_add(self, other: Self) -> Option<Self> {
        let (large, small) = if self.abs() < other.abs() { (other, self) } else { (self, other) };
        let (large, small) = (large.unpack(), small.unpack());
        let aligned = (small.mantissa << GUARD).unbounded_shr(large.exponent.abs_diff(small.exponent));
        let widened = large.mantissa << GUARD;
        let mantissa =
            if large.is_negative == small.is_negative { widened + aligned } else { widened - aligned };
        Self::pack(Unpacked { mantissa, exponent: large.exponent - GUARD as i32, ..large })
    }

    pub fn checked_mul(self, other: Self) -> Option<Self> {
        let (a, b) = (self.unpack(), other.unpack());
        let is_negative = a.is_negative != b.is_negative;
        Self::pack(Unpacked {
            is_negative,
            mantissa: a.mantissa * b.mantissa,
            exponent: a.exponent + b.exponent,
        })
    }

    pub fn checked_div(self, other: Self) -> Option<Self> {
        let (a, b) = (self.unpack(), other.unpack());
        let dividend = a.mantissa << GUARD;
        let quotient = dividend.checked_div(b.mantissa)?;
        let sticky = u128::from(quotient * b.mantissa != dividend);
        let (is_negative, exponent) =
            (a.is_negative != b.is_negative, a.exponent - b.exponent - GUARD as i32);
        Self::pack(Unpacked { is_negative, mantissa: quotient | sticky, exponent })
    }

    pub fn trunc(self) -> Self {
        match self.unpack().exponent {
            0.. => self,
            exponent if exponent.unsigned_abs() >= Self::BITS => Self::ZERO,
            exponent => Self(self.0 >> -exponent << -exponent),
        }
    }

    pub fn floor(self) -> Self {
        let whole = self.trunc();
        if whole > self { whole.checked_add(Self::from(-1.0)).unwrap_or(whole) } else { whole }
    }
}

impl From<f32> for Double {
    fn from(single: f32) -> Self {
        let (fraction, exponent) = libm::frexpf(single.abs());
        let mantissa = u128::from((fraction * (1 << f32::MANTISSA_DIGITS) as f32) as u32);
        let exponent = exponent - f32::MANTISSA_DIGITS as i32;
        Self::pack(Unpacked { is_negative: single < 0.0, mantissa, exponent }).unwrap_or(Self::LARGEST)
    }
}

impl Neg for Double {
    type Output = Self;

    fn neg(self) -> Self {
        if self == Self::ZERO { self } else { Self(self.0 ^ SIGN) }
    }
}

impl Ord for Double {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |number: &Self| i128::from(number.abs().0) * if number.is_negative() { -1 } else { 1 };
        rank(self).cmp(&rank(other))
    }
}

impl PartialOrd for Double {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use typein_machine::Chance;

    use super::*;

    #[test]
    fn arithmetic_agrees_with_the_host_once_it_is_rounded_to_a_single() {
        let mut chance = Chance::new(1);
        let mut single = || (chance.below(2_000_001) as f32 - 1e6) / (1 + chance.below(999)) as f32;
        for _ in 0..2000 {
            let (a, b) = (single(), single());
            let (x, y) = (Double::from(a), Double::from(b));
            let results = [x.checked_add(y), x.checked_mul(y), x.checked_div(y), Some(x.floor())];
            assert_eq!(results.map(|result| result.unwrap().to_single()), [a + b, a * b, a / b, a.floor()]);
            assert_eq!(x.partial_cmp(&y), a.partial_cmp(&b));
        }
    }

    #[test]
    fn the_range_ends_in_overflow_and_in_zero() {
        let tiny = Double::from(1e-30);
        assert_eq!(tiny.checked_mul(tiny), Some(Double::ZERO));
        assert_eq!(Double::LARGEST.checked_add(Double::LARGEST), None);
        assert_eq!(Double::LARGEST.to_single(), LARGEST);
    }
}
