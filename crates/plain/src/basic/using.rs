//! PRINT USING.

use super::error::Error;
use super::number::numeral::Decimal;
use super::value::Value;

const MOST_DIGITS: usize = 24;

/// A format, and how far the items printed so far have got through it.
#[derive(Clone, Debug)]
pub struct Format {
    text: Vec<u8>,
    at: usize,
}

#[derive(Clone, Copy, Debug)]
enum Field {
    /// `!` or `\  \` with its width, or `&`.
    Text(Option<usize>),
    Number(NumberField),
}

#[derive(Clone, Copy, Debug, Default)]
struct NumberField {
    leading_plus: bool,
    /// The `+` or `-` at the end.
    trailing_sign: Option<u8>,
    has_stars: bool,
    has_dollar: bool,
    has_commas: bool,
    is_scientific: bool,
    /// The positions before the point, but for a leading plus.
    before: usize,
    after: Option<usize>,
}

impl Format {
    pub fn new(text: &[u8]) -> Self {
        Self { text: text.to_vec(), at: 0 }
    }

    /// Writes a value in the next field with the text on both sides of it. After the last field comes the first.
    pub fn write(&mut self, value: &Value, out: &mut Vec<u8>) -> Result<(), Error> {
        if self.at == self.text.len() {
            self.at = 0;
        }
        self.copy_literal(out);
        let (field, length) = Field::scan(&self.text[self.at..]).ok_or(Error::ILLEGAL_CALL)?;
        self.at += length;
        match (field, value) {
            (Field::Text(width), Value::Text(text)) => {
                let padded = text.iter().chain(std::iter::repeat(&b' '));
                out.extend(padded.take(width.unwrap_or(text.len())));
            }
            (Field::Number(field), Value::Single(_) | Value::Double(_)) => {
                out.extend(field.write(value)?.bytes())
            }
            _ => return Err(Error::TYPE_MISMATCH),
        }
        self.copy_literal(out);
        Ok(())
    }

    fn copy_literal(&mut self, out: &mut Vec<u8>) {
        while self.at < self.text.len() && Field::scan(&self.text[self.at..]).is_none() {
            self.at += usize::from(self.text[self.at] == b'_' && self.at + 1 < self.text.len());
            out.push(self.text[self.at]);
            self.at += 1;
        }
    }
}

impl Field {
    /// The field at the start of `text`, and its length.
    fn scan(text: &[u8]) -> Option<(Self, usize)> {
        match text.first()? {
            b'!' => Some((Self::Text(Some(1)), 1)),
            b'&' => Some((Self::Text(None), 1)),
            b'\\' => {
                let width = 2 + text[1..].iter().take_while(|&&byte| byte == b' ').count();
                (text.get(width - 1) == Some(&b'\\')).then_some((Self::Text(Some(width)), width))
            }
            _ => NumberField::scan(text).map(|(field, length)| (Self::Number(field), length)),
        }
    }
}

impl NumberField {
    fn scan(text: &[u8]) -> Option<(Self, usize)> {
        let mut rest = text;
        let mut eat = |part: &str| rest.strip_prefix(part.as_bytes()).map(|after| rest = after).is_some();
        let mut field = Self { leading_plus: eat("+"), has_stars: eat("**"), ..Self::default() };
        field.has_dollar = eat(if field.has_stars { "$" } else { "$$" });
        field.before = if field.has_stars {
            2 + usize::from(field.has_dollar)
        } else {
            2 * usize::from(field.has_dollar)
        };
        loop {
            if field.before > 0 && eat(",") {
                field.has_commas = true;
            } else if !eat("#") {
                break;
            }
            field.before += 1;
        }
        if eat(".") {
            field.after = Some(std::iter::repeat_with(|| eat("#")).take_while(|&found| found).count());
        }
        field.is_scientific = eat("^^^^");
        if !field.leading_plus {
            field.trailing_sign =
                ["+", "-"].into_iter().find(|sign| eat(sign)).map(|sign| sign.as_bytes()[0]);
        }
        (field.before + field.after.unwrap_or(0) > 0).then_some((field, text.len() - rest.len()))
    }

    fn write(self, number: &Value) -> Result<String, Error> {
        if self.before + self.after.unwrap_or(0) > MOST_DIGITS {
            return Err(Error::ILLEGAL_CALL);
        }
        let mut decimal = Decimal::of(number);
        let after = self.after.unwrap_or(0) as i32;
        let (leading, trailing) = match (decimal.is_negative, self.trailing_sign) {
            (true, Some(_)) => ("", "-"),
            (false, Some(sign)) => ("", if sign == b'+' { "+" } else { " " }),
            (true, None) => ("-", ""),
            (false, None) => (if self.leading_plus { "+" } else { "" }, ""),
        };
        let mut head = format!("{leading}{}", if self.has_dollar { "$" } else { "" });
        let room = self.before + usize::from(self.leading_plus);

        let (point, exponent) = if self.is_scientific {
            let keeps_place_for_sign = !self.leading_plus && self.trailing_sign.is_none();
            let point = self.before.saturating_sub(keeps_place_for_sign.into()) as i32;
            decimal.round((point + after).max(1));
            let power = if decimal.is_zero() { 0 } else { decimal.point - point };
            (point, decimal.exponent(power))
        } else {
            decimal.round(decimal.point + after);
            (decimal.point, String::new())
        };
        let whole = if decimal.is_zero() { String::new() } else { decimal.digits(0..point) };
        let wants_zero = if self.after.is_some() { head.len() < room } else { !self.is_scientific };
        if whole.is_empty() && wants_zero {
            head.push('0');
        }
        for (at, digit) in whole.char_indices() {
            head.extend((self.has_commas && at > 0 && (whole.len() - at) % 3 == 0).then_some(','));
            head.push(digit);
        }
        let fill = match room.checked_sub(head.len()) {
            Some(spare) => if self.has_stars { "*" } else { " " }.repeat(spare),
            None => "%".to_owned(),
        };
        let fraction = self.after.map(|_| format!(".{}", decimal.digits(point..point + after)));
        Ok(format!("{fill}{head}{}{exponent}{trailing}", fraction.unwrap_or_default()))
    }
}
