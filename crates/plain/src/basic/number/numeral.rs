//! Numbers as text: constants, what VAL and INPUT read, and what PRINT writes.

use super::Double;
use super::unpacked::Unpacked;
use crate::basic::Type;
use crate::basic::error::Error;
use crate::basic::value::Value;

const SINGLE_DIGITS: u32 = 7;
const DOUBLE_DIGITS: u32 = 16;

/// An unsigned constant, scanned but not yet worked out.
#[derive(Clone, Copy, Debug)]
pub struct Numeral {
    /// How many bytes it takes.
    pub length: usize,
    /// The type that a suffix, a `D`, or the lack of a point asks for.
    pub declared: Option<Type>,
    digits: u128,
    power_of_ten: i32,
    /// Whether it is hexadecimal or octal, and so a pattern of 16 bits.
    is_pattern: bool,
}

impl Numeral {
    /// Digits beyond these change nothing.
    const MOST_DIGITS: u128 = 10u128.pow(30);
    const ZERO: Self = Self { length: 0, declared: None, digits: 0, power_of_ten: 0, is_pattern: false };

    /// The constant at the start of `text`, which has no length if there is none.
    pub fn scan(text: &[u8]) -> Self {
        let mut numeral = Self::ZERO;
        let upper = |at: usize| text.get(at).map_or(0, u8::to_ascii_uppercase);
        if upper(0) == b'&' {
            numeral.length = if matches!(upper(1), b'H' | b'O') { 2 } else { 1 };
            numeral.take_digits(text, if upper(1) == b'H' { 16 } else { 8 }, 0);
            return Self { declared: Some(Type::Integer), is_pattern: true, ..numeral };
        }
        numeral.take_digits(text, 10, 0);
        let whole_length = numeral.length;
        if upper(numeral.length) == b'.' {
            numeral.length += 1;
            numeral.take_digits(text, 10, -1);
        }
        if numeral.length == 0 {
            return numeral;
        }
        let (letter, sign) = (upper(numeral.length), upper(numeral.length + 1));
        let first_digit = numeral.length + 1 + usize::from(matches!(sign, b'+' | b'-'));
        if matches!(letter, b'E' | b'D') && upper(first_digit).is_ascii_digit() {
            let mut exponent = Self { length: first_digit, ..Self::ZERO };
            exponent.take_digits(text, 10, 0);
            numeral.power_of_ten += exponent.digits.min(999) as i32 * if sign == b'-' { -1 } else { 1 };
            numeral.length = exponent.length;
            numeral.declared = (letter == b'D').then_some(Type::Double);
        } else if numeral.length == whole_length && numeral.digits <= i16::MAX as u128 {
            numeral.declared = Some(Type::Integer);
        }
        if let Some(kind @ (Type::Integer | Type::Single | Type::Double)) =
            Type::from_suffix(upper(numeral.length))
        {
            numeral.length += 1;
            numeral.declared = if kind == Type::Integer { numeral.declared } else { Some(kind) };
        }
        numeral
    }

    /// Takes a run of digits, each of which moves the power of ten by `shift`.
    fn take_digits(&mut self, text: &[u8], radix: u32, shift: i32) {
        for digit in text[self.length..].iter().map_while(|&byte| char::from(byte).to_digit(radix)) {
            self.length += 1;
            self.power_of_ten += shift;
            if self.digits < Self::MOST_DIGITS {
                self.digits = self.digits * u128::from(radix) + u128::from(digit);
            } else {
                self.power_of_ten += 1;
            }
        }
    }

    /// More than seven digits make a double, but for zeros at the end of a fraction.
    pub fn kind(&self) -> Type {
        let mut digits = self.digits;
        for _ in self.power_of_ten..0 {
            digits /= if digits.is_multiple_of(10) { 10 } else { 1 };
        }
        self.declared.unwrap_or(if digits < 10u128.pow(SINGLE_DIGITS) { Type::Single } else { Type::Double })
    }

    pub fn value(&self) -> Result<Value, Error> {
        if self.is_pattern {
            let bits = u16::try_from(self.digits).map_err(|_| Error::OVERFLOW)?;
            return Ok(Value::Single(bits.cast_signed().into()));
        }
        let exact = Unpacked::whole(self.digits).scaled(self.power_of_ten.clamp(-99, 99));
        let double = Double::pack(exact).ok_or(Error::OVERFLOW)?;
        Ok(if self.kind() == Type::Double {
            Value::Double(double)
        } else {
            Value::Single(double.to_single())
        })
    }
}

/// The number at the start of `text`, which may have a sign and blanks anywhere, and whether that is all of it.
pub fn read(text: &[u8]) -> Result<(Value, bool), Error> {
    let text: Vec<u8> = text.iter().copied().filter(|byte| !b" \t\n".contains(byte)).collect();
    let unsigned = &text[usize::from(matches!(text.first(), Some(b'+' | b'-')))..];
    let numeral = Numeral::scan(unsigned);
    let value = numeral.value()?;
    Ok((if text.starts_with(b"-") { value.negated() } else { value }, numeral.length == unsigned.len()))
}

/// A number in decimal: 0.`digits` × 10^`point`, with no zeros at the end of the digits.
#[derive(Clone, Debug)]
pub struct Decimal {
    pub is_negative: bool,
    digits: Vec<u8>,
    pub point: i32,
    pub is_double: bool,
}

impl Decimal {
    pub fn of(number: &Value) -> Self {
        let is_double = matches!(number, Value::Double(_));
        let (count, bits) =
            if is_double { (DOUBLE_DIGITS, Double::BITS) } else { (SINGLE_DIGITS, f32::MANTISSA_DIGITS) };
        let double = number.double();
        let mut decimal = Self { is_negative: double.is_negative(), digits: Vec::new(), point: 0, is_double };
        if double != Double::ZERO {
            // The number is scaled in its own precision, which is why a third prints as .3333334.
            let unpacked = double.unpack();
            let at_least = ((unpacked.exponent + Double::BITS as i32 - 1) * 30103).div_euclid(100_000) + 1;
            let power = count as i32 - at_least;
            let scaled = unpacked.scaled(power);
            let excess = i32::from(scaled.truncated() >= 10u64.pow(count));
            decimal.digits = scaled.scaled(-excess).rounded(bits).nearest().to_string().into_bytes();
            decimal.point = decimal.digits.len() as i32 - power + excess;
            decimal.trim();
        }
        decimal
    }

    pub fn is_zero(&self) -> bool {
        self.digits.is_empty()
    }

    /// Keeps the first `count` digits, rounding halves up.
    pub fn round(&mut self, count: i32) {
        let kept = count.max(0) as usize;
        let rounds_up = count >= 0 && self.digits.get(kept).is_some_and(|&digit| digit >= b'5');
        self.digits.truncate(kept);
        if rounds_up {
            while self.digits.pop_if(|digit| *digit == b'9').is_some() {}
            match self.digits.last_mut() {
                Some(digit) => *digit += 1,
                None => (self.digits, self.point) = (vec![b'1'], self.point + 1),
            }
        }
        self.trim();
    }

    fn trim(&mut self) {
        while self.digits.pop_if(|digit| *digit == b'0').is_some() {}
    }

    /// The digits at these positions, counted from the first significant one, with zeros on both sides.
    pub fn digits(&self, positions: std::ops::Range<i32>) -> String {
        let digit =
            |at| usize::try_from(at).ok().and_then(|at| self.digits.get(at)).map_or('0', |&d| d.into());
        positions.map(digit).collect()
    }

    /// "E+05", or "D+05" in a double.
    pub fn exponent(&self, power: i32) -> String {
        format!("{}{power:+03}", if self.is_double { 'D' } else { 'E' })
    }
}

/// A number as STR$ gives it: after a blank or a minus sign.
pub fn write(number: &Value) -> String {
    let sign = |is_negative| if is_negative { '-' } else { ' ' };
    if let Value::Single(single) = *number
        && single.abs() < 1e7
        && single == single as i32 as f32
    {
        return format!("{}{}", sign(single < 0.0), single.abs() as u32);
    }
    let decimal = Decimal::of(number);
    let (length, point) = (decimal.digits.len() as i32, decimal.point);
    let room = if decimal.is_double { DOUBLE_DIGITS } else { SINGLE_DIGITS } as i32;
    let with_point_at = |at: i32| {
        format!(
            "{}{}{}",
            decimal.digits(0..at),
            if at < length { "." } else { "" },
            decimal.digits(at..length)
        )
    };
    let magnitude = match () {
        () if decimal.is_zero() => "0".to_owned(),
        () if point > room || length - point > room => with_point_at(1) + &decimal.exponent(point - 1),
        () => with_point_at(point),
    };
    format!("{}{magnitude}", sign(decimal.is_negative))
}
