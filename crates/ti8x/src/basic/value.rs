//! What an expression gives, and what a command is passed.
//!
//! Lists and matrices are shared until they are written, so loading one copies nothing.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::code::Code;
use super::error::{Error, Result, ensure};
use super::matrix::Matrix;
use super::number::{Number, Real};
use super::text::Text;
use super::variable::{Name, Variable};

/// The most elements in a list.
pub const LONGEST_LIST: usize = 999;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Number),
    List(Arc<Vec<Number>>),
    Matrix(Arc<Matrix>),
    Text(Text),
    // The rest are only ever arguments.
    Name(Variable),
    Label(Name),
    Formula(Code),
    /// A value with a request for how to show it, such as `►Frac`.
    Converted(Arc<Value>, Conversion),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Fraction,
    Decimal,
    Sexagesimal,
    Rectangular,
    Polar,
}

impl Value {
    /// A list of 1 to 999 numbers. No more than that are ever computed.
    pub fn collect<N: Into<Number>>(numbers: impl IntoIterator<Item = Result<N>>) -> Result<Self> {
        let numbers = numbers.into_iter().take(LONGEST_LIST + 1);
        let mut list = Vec::with_capacity(numbers.size_hint().0);
        for number in numbers {
            list.push(number?.into());
        }
        ensure((1..=LONGEST_LIST).contains(&list.len()), Error::InvalidDim)?;
        Ok(list.into())
    }

    pub fn whole(integer: impl Into<Real>) -> Self {
        integer.into().into()
    }

    pub fn wholes(integers: impl IntoIterator<Item = impl Into<Real>>) -> Result<Self> {
        Self::collect(integers.into_iter().map(|integer| Ok(integer.into())))
    }

    pub fn from_f64(value: f64) -> Result<Self> {
        Number::from_f64(value).map(Self::Number)
    }

    #[inline]
    pub fn number(&self) -> Result<Number> {
        if let Self::Number(number) = self { Ok(*number) } else { Err(Error::DataType) }
    }

    #[inline]
    pub fn real(&self) -> Result<Real> {
        self.number()?.real()
    }

    pub fn float(&self) -> Result<f64> {
        self.real().map(Real::to_f64)
    }

    /// Whether a condition holds.
    #[inline]
    pub fn truth(&self) -> Result<bool> {
        if let Self::Number(Number::Real(real)) = self { Ok(!real.is_zero()) } else { Err(Error::DataType) }
    }

    /// A whole number within `range`, or else ERR:DOMAIN.
    #[inline]
    pub fn integer(&self, range: RangeInclusive<i64>) -> Result<i64> {
        self.whole_within(range, Error::Domain)
    }

    #[inline(always)]
    fn whole_within(&self, range: RangeInclusive<i64>, error: Error) -> Result<i64> {
        match self {
            Self::Number(Number::Real(real)) if let Some(whole) = real.to_i64() => {
                ensure(range.contains(&whole), error).map(|()| whole)
            }
            _ => self.number()?.integer(range, error),
        }
    }

    /// The same for a count.
    #[inline(always)]
    pub fn natural(&self, range: RangeInclusive<usize>) -> Result<usize> {
        Ok(self.integer(*range.start() as i64..=*range.end() as i64)? as usize)
    }

    /// The same for a place on the screen.
    #[inline(always)]
    pub fn coordinate(&self, range: RangeInclusive<usize>) -> Result<usize> {
        let is_whole = || self.real().is_ok_and(|real| real.to_i64().is_some());
        self.natural(range).map_err(|error| if is_whole() { Error::OffScreen } else { error })
    }

    /// A size or a subscript from 1 to `most`, or else ERR:INVALID DIM.
    #[inline]
    pub fn dimension(&self, most: usize) -> Result<usize> {
        Ok(self.whole_within(1..=most as i64, Error::InvalidDim)? as usize)
    }

    /// The elements of a list. An empty one can be stored and measured, but not used.
    #[inline]
    pub fn list(&self) -> Result<&[Number]> {
        match self {
            Self::List(list) if list.is_empty() => Err(Error::InvalidDim),
            Self::List(list) => Ok(list),
            _ => Err(Error::DataType),
        }
    }

    pub fn reals(&self) -> Result<Vec<Real>> {
        self.list()?.iter().map(|number| number.real()).collect()
    }

    pub fn floats(&self) -> Result<Vec<f64>> {
        self.list()?.iter().map(|number| Ok(number.real()?.to_f64())).collect()
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    pub fn matrix(&self) -> Result<&Matrix> {
        if let Self::Matrix(matrix) = self { Ok(matrix) } else { Err(Error::DataType) }
    }

    #[inline]
    pub fn text(&self) -> Result<&Text> {
        if let Self::Text(text) = self { Ok(text) } else { Err(Error::DataType) }
    }

    pub fn name(&self) -> Result<Variable> {
        if let Self::Name(variable) = self { Ok(*variable) } else { Err(Error::Syntax) }
    }

    pub fn list_name(&self) -> Result<Variable> {
        self.name()?.as_list().ok_or(Error::DataType)
    }

    pub fn formula(&self) -> Result<&Code> {
        if let Self::Formula(code) = self { Ok(code) } else { Err(Error::Syntax) }
    }

    /// Without any request for how to show it.
    pub fn plain(self) -> Self {
        if let Self::Converted(value, _) = self { Arc::unwrap_or_clone(value) } else { self }
    }

    /// Whether it owns nothing on the heap.
    #[inline]
    pub fn is_self_contained(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Text(Text::Short(..)))
    }

    /// How much there is to work through, in numbers.
    #[inline(always)]
    pub fn size(&self) -> u64 {
        match self {
            Self::List(list) => list.len() as u64,
            Self::Matrix(matrix) => matrix.cells.len() as u64,
            Self::Text(text) => 1 + text.len() as u64 / 64,
            _ => 1,
        }
    }

    /// Applies a function to a number, or to each element of a list.
    #[inline]
    pub fn map(&self, function: impl Fn(Number) -> Result<Number>) -> Result<Self> {
        match self {
            Self::Number(number) => function(*number).map(Self::Number),
            _ => Self::collect(self.list()?.iter().map(|&number| function(number))),
        }
    }

    /// The same for a function that takes only reals.
    #[inline]
    pub fn map_real(&self, function: impl Fn(Real) -> typein_decimal::Result<Real>) -> Result<Self> {
        self.map(|number| Ok(function(number.real()?)?.into()))
    }

    /// The same for a function that also works on the cells of a matrix.
    #[inline]
    pub fn map_cells(&self, function: impl Fn(Number) -> Result<Number>) -> Result<Self> {
        match self {
            Self::Matrix(matrix) => matrix.map(|cell| function(cell.into())?.real()).map(Self::from),
            _ => self.map(function),
        }
    }

    /// Applies a function to two numbers, pairing up the elements of lists.
    #[inline]
    pub fn zip(&self, other: &Self, function: impl Fn(Number, Number) -> Result<Number>) -> Result<Self> {
        match (self, other) {
            (_, &Self::Number(right)) => self.map(|left| function(left, right)),
            (&Self::Number(left), _) => other.map(|right| function(left, right)),
            _ => {
                let (left, right) = (self.list()?, other.list()?);
                ensure(left.len() == right.len(), Error::DimMismatch)?;
                Self::collect(left.iter().zip(right).map(|(&left, &right)| function(left, right)))
            }
        }
    }

    /// Applies a function to any number of reals, in binary floats, pairing up the elements of lists.
    pub fn spread(arguments: &[Self], function: impl Fn(&[f64]) -> Result<f64>) -> Result<Self> {
        let at = |index: usize| {
            let float = |value: &Self| match value {
                Self::List(list) => Ok(list[index].real()?.to_f64()),
                _ => value.float(),
            };
            Number::from_f64(function(&arguments.iter().map(float).collect::<Result<Vec<_>>>()?)?)
        };
        let mut lengths = arguments.iter().filter(|value| value.is_list()).map(Self::size);
        let Some(length) = lengths.next() else { return at(0).map(Self::Number) };
        ensure(lengths.all(|other| other == length), Error::DimMismatch)?;
        Self::collect((0..length as usize).map(at))
    }
}

impl From<Number> for Value {
    #[inline]
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl From<Real> for Value {
    #[inline]
    fn from(real: Real) -> Self {
        Self::Number(Number::Real(real))
    }
}

impl From<Vec<Number>> for Value {
    fn from(list: Vec<Number>) -> Self {
        Self::List(Arc::new(list))
    }
}

impl From<Matrix> for Value {
    fn from(matrix: Matrix) -> Self {
        Self::Matrix(Arc::new(matrix))
    }
}

/// The argument at `index`, read by `read`, or `default` if it was left out.
pub fn optional<T>(
    arguments: &[Value],
    index: usize,
    default: T,
    read: impl FnOnce(&Value) -> Result<T>,
) -> Result<T> {
    arguments.get(index).map_or(Ok(default), read)
}
