//! The operators: their tokens, how tightly they bind, and what they do to each type.

use typein_decimal::Angle;

use super::error::{Error, Result, ensure};
use super::matrix::Matrix;
use super::number::{Number, Real, compare};
use super::text::Text;
use super::token::Token;
use super::value::Value;
use crate::os::memory::LARGEST_VARIABLE;
use crate::os::modes::Modes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Or,
    Xor,
    And,
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Permutations,
    Combinations,
    Power,
    Root,
}

/// Negation binds tighter than every binary operator but powers and roots.
pub const NEGATION_LEVEL: u8 = 7;

impl Binary {
    pub fn of(token: Token) -> Option<Self> {
        Some(match token {
            Token::OR => Self::Or,
            Token::XOR => Self::Xor,
            Token::AND => Self::And,
            Token::EQUAL => Self::Equal,
            Token::UNEQUAL => Self::Unequal,
            Token::LESS => Self::Less,
            Token::GREATER => Self::Greater,
            Token::AT_MOST => Self::AtMost,
            Token::AT_LEAST => Self::AtLeast,
            Token::PLUS | Token::MIXED_NUMBER => Self::Add,
            Token::MINUS => Self::Subtract,
            Token::TIMES => Self::Multiply,
            Token::DIVIDE | Token::FRACTION_BAR => Self::Divide,
            Token::PERMUTATIONS => Self::Permutations,
            Token::COMBINATIONS => Self::Combinations,
            Token::POWER => Self::Power,
            Token::ROOT => Self::Root,
            _ => return None,
        })
    }

    /// Higher levels bind tighter. Every level groups from the left, powers too.
    pub fn level(self) -> u8 {
        match self {
            Self::Or | Self::Xor => 1,
            Self::And => 2,
            Self::Equal | Self::Unequal | Self::Less | Self::Greater | Self::AtMost | Self::AtLeast => 3,
            Self::Add | Self::Subtract => 4,
            Self::Multiply | Self::Divide => 5,
            Self::Permutations | Self::Combinations => 6,
            Self::Power | Self::Root => NEGATION_LEVEL + 1,
        }
    }

    /// Microseconds for one pair of numbers.
    pub fn cost(self) -> u32 {
        match self {
            Self::Multiply => 300,
            Self::Divide => 700,
            Self::Permutations | Self::Combinations | Self::Power | Self::Root => 4000,
            _ => 150,
        }
    }

    /// The result for two reals, unless that is an error or could be complex.
    #[inline(always)]
    pub fn on_reals(self, left: Real, right: Real) -> Option<Real> {
        let truth = match self {
            Self::Add => return left.checked_add(right).ok(),
            Self::Subtract => return left.checked_sub(right).ok(),
            Self::Multiply => return left.checked_mul(right).ok(),
            Self::Divide => return left.checked_div(right).ok(),
            Self::Equal => compare(left, right).is_eq(),
            Self::Unequal => compare(left, right).is_ne(),
            Self::Less => compare(left, right).is_lt(),
            Self::Greater => compare(left, right).is_gt(),
            Self::AtMost => compare(left, right).is_le(),
            Self::AtLeast => compare(left, right).is_ge(),
            Self::Or => !left.is_zero() || !right.is_zero(),
            Self::Xor => left.is_zero() != right.is_zero(),
            Self::And => !left.is_zero() && !right.is_zero(),
            Self::Permutations | Self::Combinations | Self::Power | Self::Root => return None,
        };
        Some(truth.into())
    }

    pub fn on_numbers(self, left: Number, right: Number, modes: &Modes) -> Result<Number> {
        match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.minus(right),
            Self::Multiply => left.times(right),
            Self::Divide => left.over(right),
            Self::Equal => Ok(left.equals(right).into()),
            Self::Unequal => Ok((!left.equals(right)).into()),
            Self::Permutations | Self::Combinations => selections(left, right, self == Self::Permutations),
            Self::Power => modes.admit(left.power(right)?, &[left, right]),
            Self::Root => modes.admit(right.root(left)?, &[left, right]),
            // Order and logic are for reals alone.
            _ => self.on_reals(left.real()?, right.real()?).map(Number::Real).ok_or(Error::DataType),
        }
    }

    pub fn on_values(self, left: &Value, right: &Value, modes: &Modes) -> Result<Value> {
        let on_numbers = |left, right| self.on_numbers(left, right, modes);
        match (left, right) {
            (Value::Text(left), Value::Text(right)) => self.on_texts(left, right),
            (Value::Matrix(left), Value::Matrix(right)) => self.on_matrices(left, right, modes),
            (Value::Matrix(matrix), Value::Number(_)) if self == Self::Power => {
                matrix.power(right.natural(0..=255)? as u8).map(Value::from)
            }
            (Value::Matrix(_), &Value::Number(factor)) if self == Self::Multiply => {
                left.map_cells(|cell| cell.times(factor))
            }
            (&Value::Number(factor), Value::Matrix(_)) if self == Self::Multiply => {
                right.map_cells(|cell| cell.times(factor))
            }
            _ => left.zip(right, on_numbers),
        }
    }

    fn on_texts(self, left: &[Token], right: &[Token]) -> Result<Value> {
        match self {
            Self::Equal | Self::Unequal => Ok(Value::whole((left == right) == (self == Self::Equal))),
            Self::Add => join(left, right).map(Value::Text),
            _ => Err(Error::DataType),
        }
    }

    fn on_matrices(self, left: &Matrix, right: &Matrix, modes: &Modes) -> Result<Value> {
        let each = |operator: Self| {
            left.zip(right, |left, right| operator.on_numbers(left.into(), right.into(), modes)?.real())
        };
        match self {
            Self::Add | Self::Subtract => each(self).map(Value::from),
            Self::Multiply => left.times(right).map(Value::from),
            Self::Equal | Self::Unequal => {
                let same = !each(Self::Equal)?.cells.contains(&Real::ZERO);
                Ok(Value::whole(same == (self == Self::Equal)))
            }
            _ => Err(Error::DataType),
        }
    }
}

/// `+` on strings.
#[inline(always)]
pub fn join(left: &[Token], right: &[Token]) -> Result<Text> {
    ensure(!left.is_empty() && !right.is_empty(), Error::InvalidDim)?;
    ensure(left.len() + right.len() <= LARGEST_VARIABLE, Error::Memory)?;
    Ok(Text::joined(left, right))
}

/// The ways to take `taken` things out of `total`.
fn selections(total: Number, taken: Number, ordered: bool) -> Result<Number> {
    let whole = |number: Number| number.integer(0..=999_999_999_999, Error::Domain);
    let (total, taken) = (whole(total)?, whole(taken)?);
    if taken > total {
        return Ok(Number::ZERO);
    }
    let mut ways = 1.0;
    for step in 0..if ordered { taken } else { taken.min(total - taken) } {
        ways = ways * (total - step) as f64 / if ordered { 1.0 } else { (step + 1) as f64 };
        ensure(ways < 1e100, Error::Overflow)?;
    }
    Number::from_f64(libm::round(ways))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Square,
    Cube,
    Inverse,
    Transpose,
    Factorial,
    Percent,
    /// The value is an angle in this unit, whatever the mode.
    In(Angle),
}

impl Unary {
    /// The operator that a token is when it follows a value.
    pub fn after(token: Token) -> Option<Self> {
        Some(match token {
            Token::SQUARE => Self::Square,
            Token::CUBE => Self::Cube,
            Token::INVERSE => Self::Inverse,
            Token::TRANSPOSE => Self::Transpose,
            Token::FACTORIAL => Self::Factorial,
            Token::PERCENT => Self::Percent,
            Token::DEGREES => Self::In(Angle::Degrees),
            Token::RADIANS => Self::In(Angle::Radians),
            _ => return None,
        })
    }

    pub fn apply(self, value: &Value, modes: &Modes) -> Result<Value> {
        const HALF_TURN: Real = Real::from_i64(180);
        match (self, value) {
            (Self::Negate, _) => value.map_cells(|number| Ok(-number)),
            (Self::Square, Value::Matrix(matrix)) => matrix.power(2).map(Value::from),
            (Self::Cube, Value::Matrix(matrix)) => matrix.power(3).map(Value::from),
            (Self::Inverse, Value::Matrix(matrix)) => matrix.inverse().map(Value::from),
            (Self::Transpose, _) => value.matrix()?.transposed().map(Value::from),
            (Self::Square, _) => value.map(|number| number.times(number)),
            (Self::Cube, _) => value.map(|number| number.times(number)?.times(number)),
            (Self::Inverse, _) => value.map(|number| Number::ONE.over(number)),
            (Self::Factorial, _) => value.map(factorial),
            (Self::Percent, _) => value.map(|number| number.over(Number::whole(100))),
            (Self::In(unit), _) if unit == modes.angle => value.map_real(Ok),
            (Self::In(Angle::Degrees), _) => {
                value.map_real(|x| x.checked_div(HALF_TURN)?.checked_mul(Real::PI))
            }
            (Self::In(Angle::Radians), _) => {
                value.map_real(|x| x.checked_div(Real::PI)?.checked_mul(HALF_TURN))
            }
        }
    }
}

/// Defined for the multiples of a half from ⁻.5 on.
fn factorial(number: Number) -> Result<Number> {
    let halves = number.times(Number::whole(2))?.integer(-1..=i64::MAX, Error::Domain)?;
    ensure(halves < 140, Error::Overflow)?;
    let start = if halves % 2 == 0 { 1.0 } else { libm::sqrt(std::f64::consts::PI) };
    Number::from_f64((1..=halves).rev().step_by(2).fold(start, |product, half| product * half as f64 / 2.0))
}
