//! To and from the host's integers and binary floats.
//!
//! Conversions to `i64` stop at its limits, so the range check that a caller needs anyway rejects huge
//! numbers too. Conversions from binary go to the nearest number in every format: 0.3 stays 0.3.

use crate::round::power_of_ten;
use crate::wide::Wide;
use crate::{Decimal, Error, Format, Result, Rounding};

/// The digits of a [`Wide`] result that are trusted. Rounding to these first turns a near miss of an exact
/// half, such as the last digit of 5^21, back into that half.
const TRUSTED_DIGITS: i32 = 26;

impl<F: Format> Decimal<F> {
    /// A whole number, shortened as the format does it if it has too many digits.
    #[inline]
    pub const fn from_i64(integer: i64) -> Self {
        match Self::small(integer) {
            Some(number) => number,
            None => Self::new(integer, 0),
        }
    }

    /// The number as an integer, if it is whole and an `i64` holds it.
    #[inline]
    pub fn to_i64(self) -> Option<i64> {
        match self.exponent() {
            0 => Some(self.coefficient()),
            exponent => 10_i64.checked_pow(exponent.try_into().ok()?)?.checked_mul(self.coefficient()),
        }
    }

    /// The nearest integer. A half goes up: 2.5 gives 3 and -2.5 gives -2.
    #[inline]
    pub fn round_to_i64(self) -> i64 {
        self.to_i64_by(|coefficient, one| (coefficient + one / 2).div_euclid(one))
    }

    /// The integer before the point.
    #[inline]
    pub fn trunc_to_i64(self) -> i64 {
        self.to_i64_by(|coefficient, one| coefficient / one)
    }

    /// The greatest integer that is not above the number.
    #[inline]
    pub fn floor_to_i64(self) -> i64 {
        self.to_i64_by(i64::div_euclid)
    }

    #[inline]
    fn to_i64_by(self, divide: impl Fn(i64, i64) -> i64) -> i64 {
        match self.to_i64() {
            Some(integer) => integer,
            None if !self.is_integer() => divide(self.coefficient(), self.one()),
            None if self.is_negative() => i64::MIN,
            None => i64::MAX,
        }
    }

    /// The number nearest to the value's first 26 digits. An infinity is [`Error::Overflow`] and a NaN is
    /// [`Error::Domain`].
    pub fn from_f64(value: f64) -> Result<Self> {
        Self::from_wide(value.into())
    }

    /// The nearest `f64`, from which [`Self::from_f64`] recovers the number.
    #[inline]
    pub fn to_f64(self) -> f64 {
        if self.exponent() == 0 { self.coefficient() as f64 } else { self.to_wide().to_f64() }
    }

    pub(crate) fn to_wide(self) -> Wide {
        scale(Wide::from(self.coefficient() as f64), self.exponent())
    }

    /// `self² - 1`. Near ±1 it subtracts in decimal, where the cancellation costs no precision.
    pub(crate) fn square_minus_one(self) -> Wide {
        let magnitude = self.abs().to_wide();
        let excess = if (-F::DIGITS..0).contains(&self.exponent()) {
            scale(Wide::from((self.coefficient().abs() - self.one()) as f64), self.exponent())
        } else {
            magnitude - Wide::ONE
        };
        excess * (magnitude + Wide::ONE)
    }

    pub(crate) fn from_wide(value: Wide) -> Result<Self> {
        let magnitude = libm::log10(value.to_f64().abs());
        if magnitude.is_nan() {
            Err(Error::Domain)
        } else if magnitude > f64::from(F::MAX_EXPONENT + 2) {
            Err(Error::Overflow)
        } else if magnitude < f64::from(F::MIN_EXPONENT - 1) {
            Ok(Self::ZERO)
        } else {
            let exponent = magnitude as i32 - TRUSTED_DIGITS;
            Self::fit(scale(value, -exponent).round_to_i128(), exponent, Rounding::Nearest)
        }
    }
}

/// Multiplies by `10^exponent`, in steps that an `f64` holds exactly.
fn scale(mut value: Wide, exponent: i32) -> Wide {
    const LARGEST_EXACT_POWER: i32 = 22;
    let mut remaining = exponent.abs();
    while remaining > 0 {
        let step = remaining.min(LARGEST_EXACT_POWER);
        let factor = Wide::from(power_of_ten(step) as f64);
        value = if exponent > 0 { value * factor } else { value / factor };
        remaining -= step;
    }
    value
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl<F: Format> From<$integer> for Decimal<F> {
            #[inline]
            fn from(integer: $integer) -> Self {
                Self::from_i64(integer.into())
            }
        }
    )*};
}

from_integers!(bool, u8, i8, u16, i16, u32, i32, i64);

impl<F: Format> From<usize> for Decimal<F> {
    #[inline]
    fn from(count: usize) -> Self {
        i64::try_from(count).map_or_else(|_| Self::saturate(count as i128, 0), Self::from_i64)
    }
}
