//! How values are written: ten digits, no zero before the point, `⁻` and `ᴇ`, and the modes that bend that.
//!
//! Reference: the TI-Basic Developer wiki, on the display modes.

use typein_decimal::{Angle, Digits};

use super::modes::{Modes, Notation, Numbers};
use crate::basic::complex::Complex;
use crate::basic::error::{Error, Result};
use crate::basic::matrix::Matrix;
use crate::basic::number::{Number, Real, SHOWN_DIGITS, fraction};
use crate::basic::token;
use crate::basic::value::{Conversion, Value};

/// The modes, and a conversion that overrides them.
#[derive(Clone, Copy)]
pub struct Format {
    modes: Modes,
    conversion: Option<Conversion>,
}

impl Format {
    pub fn new(modes: Modes) -> Self {
        Self { modes, conversion: modes.fractions.then_some(Conversion::Fraction) }
    }

    /// As `Disp` shows a value: a row, or one for each row of a matrix.
    pub fn rows(self, value: &Value) -> Result<Vec<String>> {
        match value {
            Value::Converted(value, conversion) => Self { conversion: Some(*conversion), ..self }.rows(value),
            Value::Matrix(matrix) => self.matrix(matrix),
            Value::List(_) => Ok(vec![format!("{{{}}}", self.join(value.list()?.iter().copied(), " ")?)]),
            _ => Ok(vec![self.line(value)?]),
        }
    }

    /// As a value would be typed, and as `Output(` shows it.
    pub fn line(self, value: &Value) -> Result<String> {
        Ok(match value {
            Value::Converted(value, conversion) => {
                Self { conversion: Some(*conversion), ..self }.line(value)?
            }
            Value::Number(number) => self.number(*number)?,
            Value::Text(text) => token::show(text),
            Value::List(list) => format!("{{{}}}", self.join(list.iter().copied(), ",")?),
            Value::Matrix(matrix) => {
                let row =
                    |row: &[Real]| Ok(format!("[{}]", self.join(row.iter().map(|&cell| cell.into()), ",")?));
                format!("[{}]", matrix.cells.chunks(matrix.columns).map(row).collect::<Result<String>>()?)
            }
            _ => return Err(Error::DataType),
        })
    }

    fn join(self, numbers: impl Iterator<Item = Number>, separator: &str) -> Result<String> {
        Ok(numbers.map(|number| self.number(number)).collect::<Result<Vec<_>>>()?.join(separator))
    }

    fn matrix(self, matrix: &Matrix) -> Result<Vec<String>> {
        let cells = matrix.cells.iter().map(|&cell| self.number(cell.into())).collect::<Result<Vec<_>>>()?;
        let width =
            |column| cells.iter().skip(column).step_by(matrix.columns).map(|c| c.chars().count()).max();
        let widths: Vec<usize> = (0..matrix.columns).filter_map(width).collect();
        let row = |(index, cells): (usize, &[String])| {
            let padded: Vec<_> =
                cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
            let opener = if index == 0 { '[' } else { ' ' };
            let closer = if index + 1 == matrix.rows { ']' } else { ' ' };
            format!("{opener}[{}]{closer}", padded.join(" "))
        };
        Ok(cells.chunks(matrix.columns).enumerate().map(row).collect())
    }

    fn number(self, number: Number) -> Result<String> {
        let is_polar = match self.conversion {
            Some(Conversion::Sexagesimal) => return self.sexagesimal(number.real()?),
            Some(Conversion::Polar) => true,
            Some(Conversion::Rectangular) => false,
            _ => self.modes.numbers == Numbers::Polar,
        };
        match number.settled() {
            Number::Real(real) => Ok(self.real(real)),
            Number::Complex(complex) if is_polar => self.polar(complex, self.modes.angle),
            Number::Complex(Complex { re, im }) if re.is_zero() => Ok(self.imaginary(im)),
            Number::Complex(Complex { re, im }) => {
                let sign = if im.is_negative() { '-' } else { '+' };
                Ok(format!("{}{sign}{}", self.real(re), self.imaginary(im.abs())))
            }
        }
    }

    fn imaginary(self, part: Real) -> String {
        match self.real(part).as_str() {
            "1" => "𝑖".to_owned(),
            "⁻1" => "⁻𝑖".to_owned(),
            other => format!("{other}𝑖"),
        }
    }

    fn polar(self, complex: Complex, unit: Angle) -> Result<String> {
        Ok(format!("{}𝑒^({}𝑖)", self.real(complex.magnitude()?), self.real(complex.angle(unit)?)))
    }

    fn sexagesimal(self, angle: Real) -> Result<String> {
        let thousandths = angle.abs().checked_mul(3_600_000.into())?.round_to_i64();
        let (degrees, minutes) = (thousandths / 3_600_000, thousandths / 60_000 % 60);
        let seconds = Self::new(Modes::default()).real(Real::new(thousandths % 60_000, -3));
        Ok(format!("{}{degrees}°{minutes}'{seconds}\"", sign(angle.is_negative())))
    }

    pub fn real(self, real: Real) -> String {
        if self.conversion == Some(Conversion::Fraction)
            && let Some((numerator, denominator @ 2..)) = fraction(real)
        {
            return format!("{}{}/{denominator}", sign(numerator < 0), numerator.abs());
        }
        let digits = real.digits();
        let exponent = digits.round_significant(SHOWN_DIGITS).exponent();
        if self.modes.notation == Notation::Normal && (-3..SHOWN_DIGITS as i32).contains(&exponent) {
            return self.mantissa(self.rounded(digits, 0), 0);
        }
        let group = if self.modes.notation == Notation::Engineering { 3 } else { 1 };
        let power_of = |digits: Digits| digits.exponent() - digits.exponent().rem_euclid(group);
        let rounded = self.rounded(digits, power_of(digits));
        let power = power_of(rounded);
        format!("{}ᴇ{}{}", self.mantissa(rounded, power), sign(power < 0), power.abs())
    }

    /// How many places there are room and mode for, when the digits are written as multiples of 10^power.
    fn places(self, digits: Digits, power: i32) -> i32 {
        let room = SHOWN_DIGITS as i32 - (digits.exponent() - power + 1).max(0);
        self.modes.fixed.map_or(room, |fixed| room.min(fixed.into()))
    }

    fn rounded(self, digits: Digits, power: i32) -> Digits {
        digits.round_places(self.places(digits, power) - power)
    }

    fn mantissa(self, digits: Digits, power: i32) -> String {
        let whole: String = (power..=digits.exponent()).rev().map(|place| digits.digit(place)).collect();
        let places = (power - self.places(digits, power)..power).rev();
        let fraction: String = places.map(|place| digits.digit(place)).collect();
        let fraction = if self.modes.fixed.is_some() { &fraction } else { fraction.trim_end_matches('0') };
        let point = if fraction.is_empty() { "" } else { "." };
        format!("{}{whole}{point}{fraction}", sign(digits.is_negative()))
    }

    /// With as many digits as fit in `width` characters, as in a table.
    pub fn squeezed(self, real: Real, width: usize) -> String {
        let each = (1..=SHOWN_DIGITS).rev().map(|count| self.real(real.round_significant(count)));
        let scientific = Self::new(Modes { notation: Notation::Scientific, ..Modes::default() });
        let mut each = each.chain((1..=2).rev().map(|count| scientific.real(real.round_significant(count))));
        each.find(|text| text.chars().count() <= width).unwrap_or_else(|| "…".to_owned())
    }
}

fn sign(is_negative: bool) -> &'static str {
    if is_negative { "⁻" } else { "" }
}
