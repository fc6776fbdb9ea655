//! A value of any type, as everything but the arithmetic of singles handles it.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Type;
use super::number::Double;

/// Types are checked as a line is compiled, so asking a value for another type than its own is no error. It gives
/// zero, or an empty string.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// An integer too.
    Single(f32),
    Double(Double),
    Text(Arc<[u8]>),
}

impl Value {
    pub fn initial(kind: Type) -> Self {
        match kind {
            Type::Integer | Type::Single => Self::Single(0.0),
            Type::Double => Self::Double(Double::ZERO),
            Type::Text => Self::Text(Arc::default()),
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text(_))
    }

    pub fn single(&self) -> f32 {
        match self {
            Self::Single(single) => *single,
            Self::Double(double) => double.to_single(),
            Self::Text(_) => 0.0,
        }
    }

    pub fn double(&self) -> Double {
        if let Self::Double(double) = self { *double } else { self.single().into() }
    }

    pub fn bytes(&self) -> &[u8] {
        if let Self::Text(text) = self { text } else { &[] }
    }

    pub fn negated(&self) -> Self {
        if let Self::Double(double) = self { Self::Double(-*double) } else { Self::Single(-self.single()) }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        if self.is_text() { self.bytes().cmp(other.bytes()) } else { self.double().cmp(&other.double()) }
    }
}

impl From<&[u8]> for Value {
    fn from(text: &[u8]) -> Self {
        Self::Text(text.into())
    }
}

impl From<Vec<u8>> for Value {
    fn from(text: Vec<u8>) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(ascii: String) -> Self {
        ascii.as_bytes().into()
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Single(count as f32)
    }
}

/// True is -1.
impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Single(if truth { -1.0 } else { 0.0 })
    }
}
