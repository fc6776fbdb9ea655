//! Real and complex numbers, and their arithmetic.
//!
//! A number keeps 14 digits, of which the display and the comparisons use 10. A complex number stays
//! complex through a calculation even if its imaginary part becomes 0, which decides the branch of a root.

use std::cmp::Ordering;
use std::ops::{Neg, RangeInclusive};

use typein_decimal::{Decimal, Ti8x};

use super::complex::Complex;
use super::error::{Error, Result, ensure};

pub type Real = Decimal<Ti8x>;

/// The digits that are shown and compared.
pub const SHOWN_DIGITS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Real(Real),
    Complex(Complex),
}

impl Number {
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(value: i64) -> Self {
        Self::Real(Real::from_i64(value))
    }

    pub fn from_f64(value: f64) -> Result<Self> {
        Ok(Self::Real(Real::from_f64(value)?))
    }

    #[inline]
    pub fn real(self) -> Result<Real> {
        match self.settled() {
            Self::Real(real) => Ok(real),
            Self::Complex(_) => Err(Error::DataType),
        }
    }

    /// The number as it is stored: real, if its imaginary part is 0.
    #[inline]
    pub fn settled(self) -> Self {
        match self {
            Self::Complex(complex) if complex.im.is_zero() => Self::Real(complex.re),
            _ => self,
        }
    }

    pub fn complex(self) -> Complex {
        match self {
            Self::Real(re) => Complex { re, im: Real::ZERO },
            Self::Complex(complex) => complex,
        }
    }

    /// The number as an integer within `range`, or else `error`. Its last two digits may be noise.
    pub fn integer(self, range: RangeInclusive<i64>, error: Error) -> Result<i64> {
        let real = self.real()?;
        let integer = real.to_i64().or_else(|| real.round_significant(12).to_i64());
        integer.filter(|integer| range.contains(integer)).ok_or(error)
    }

    #[inline]
    pub fn plus(self, other: Self) -> Result<Self> {
        self.combine(other, Real::checked_add, Complex::plus)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Result<Self> {
        self.plus(-other)
    }

    #[inline]
    pub fn times(self, other: Self) -> Result<Self> {
        self.combine(other, Real::checked_mul, Complex::times)
    }

    #[inline]
    pub fn over(self, other: Self) -> Result<Self> {
        self.combine(other, Real::checked_div, Complex::over)
    }

    #[inline]
    fn combine(
        self,
        other: Self,
        on_reals: impl Fn(Real, Real) -> typein_decimal::Result<Real>,
        on_complex: fn(Complex, Complex) -> Result<Complex>,
    ) -> Result<Self> {
        match (self, other) {
            (Self::Real(left), Self::Real(right)) => Ok(Self::Real(on_reals(left, right)?)),
            _ => on_complex(self.complex(), other.complex()).map(Self::Complex),
        }
    }

    pub fn equals(self, other: Self) -> bool {
        let (left, right) = (self.complex(), other.complex());
        compare(left.re, right.re).is_eq() && compare(left.im, right.im).is_eq()
    }

    pub fn magnitude(self) -> Result<Real> {
        match self {
            Self::Real(real) => Ok(real.abs()),
            Self::Complex(complex) => complex.magnitude(),
        }
    }

    /// A real number to a fraction with an odd denominator is real. Other powers take the principal branch.
    pub fn power(self, exponent: Self) -> Result<Self> {
        if self.settled() == Self::ZERO {
            ensure(exponent.complex().re.is_positive(), Error::Domain)?;
            return Ok(Self::ZERO);
        }
        if let (Self::Real(base), Self::Real(exponent)) = (self, exponent) {
            if base.is_positive() || exponent.is_integer() {
                return Ok(Self::Real(base.pow(exponent)?));
            }
            if let Some((numerator, _)) = fraction(exponent).filter(|fraction| fraction.1 % 2 == 1) {
                let magnitude = base.abs().pow(exponent)?;
                return Ok(Self::Real(if numerator % 2 == 0 { magnitude } else { -magnitude }));
            }
        }
        self.complex().power(exponent.complex()).map(Self::Complex)
    }

    pub fn root(self, degree: Self) -> Result<Self> {
        if let (Self::Real(radicand), Self::Real(degree)) = (self, degree)
            && let Ok(root) = radicand.root(degree)
        {
            return Ok(Self::Real(root));
        }
        self.power(Self::ONE.over(degree).map_err(|_| Error::Domain)?)
    }
}

impl Neg for Number {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        match self {
            Self::Real(real) => Self::Real(-real),
            Self::Complex(Complex { re, im }) => Self::Complex(Complex { re: -re, im: -im }),
        }
    }
}

impl From<Real> for Number {
    fn from(real: Real) -> Self {
        Self::Real(real)
    }
}

impl From<bool> for Number {
    fn from(truth: bool) -> Self {
        Self::Real(truth.into())
    }
}

/// A real with all of its digits, as a program would spell it.
pub fn literal(real: Real) -> String {
    real.to_string().replace('E', "ᴇ").replace('-', "⁻")
}

/// Compares as `=` and `<` do: by the digits that are shown.
#[inline]
pub fn compare(left: Real, right: Real) -> Ordering {
    let shown = |real: Real| match real.to_i64() {
        Some(-9_999_999_999..=9_999_999_999) => real,
        _ => real.round_significant(SHOWN_DIGITS),
    };
    shown(left).cmp(&shown(right))
}

/// The numerator and denominator of a fraction that agrees with `value` to twelve places, if there is one
/// with a denominator of four digits at most.
pub fn fraction(value: Real) -> Option<(i64, i64)> {
    let target = value.abs().to_f64();
    let (mut previous, mut current) = ((0.0, 1.0), (1.0, 0.0));
    let mut rest = target;
    loop {
        let term = libm::floor(rest);
        (previous, current) = (current, (term * current.0 + previous.0, term * current.1 + previous.1));
        let (numerator, denominator) = current;
        if denominator > 9999.0 || numerator >= 1e10 {
            return None;
        }
        if (numerator / denominator - target).abs() <= 2e-12 * target {
            let sign = if value.is_negative() { -1 } else { 1 };
            return Some((sign * numerator as i64, denominator as i64));
        }
        rest = 1.0 / (rest - term);
    }
}
