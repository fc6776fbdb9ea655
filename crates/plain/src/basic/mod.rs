//! The language.
//!
//! ```text
//! Source ─ parser ─┬─ conventions    how this listing is to be read, decided once
//!                  └─ compiler ─ Code ─ run
//! ```

pub mod code;
pub mod compiler;
pub mod conventions;
mod cost;
pub mod error;
pub mod keywords;
pub mod lexer;
pub mod number;
pub mod parser;
mod random;
pub mod run;
pub mod source;
mod using;
pub mod value;

pub const HIGHEST_LINE: u16 = 65529;
pub const LONGEST_TEXT: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Integer,
    Single,
    Double,
    Text,
}

impl Type {
    pub const fn from_suffix(suffix: u8) -> Option<Self> {
        match suffix {
            b'%' => Some(Self::Integer),
            b'!' => Some(Self::Single),
            b'#' => Some(Self::Double),
            b'$' => Some(Self::Text),
            _ => None,
        }
    }

    /// A single holds every integer exactly, so the two share their registers and their arithmetic.
    pub const fn fits_single(self) -> bool {
        matches!(self, Self::Integer | Self::Single)
    }

    /// The bytes that an element of an array takes.
    pub const fn size(self) -> usize {
        match self {
            Self::Integer => 2,
            Self::Text => 3,
            Self::Single => 4,
            Self::Double => 8,
        }
    }
}

/// The type of a name with no suffix, by its first letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefaultTypes([Type; 26]);

impl Default for DefaultTypes {
    fn default() -> Self {
        Self([Type::Single; 26])
    }
}

impl DefaultTypes {
    /// `letters` has a bit for each letter, with A in the lowest.
    pub fn declare(&mut self, letters: u32, kind: Type) {
        (0..26).filter(|letter| letters >> letter & 1 == 1).for_each(|letter| self.0[letter] = kind);
    }

    /// A name without its suffix, and its type.
    pub fn split<'a>(&self, name: &'a str) -> (&'a str, Type) {
        let bytes = name.as_bytes();
        match Type::from_suffix(bytes[bytes.len() - 1]) {
            Some(kind) => (&name[..name.len() - 1], kind),
            None => (name, self.0[usize::from(bytes[0].to_ascii_uppercase() - b'A')]),
        }
    }
}
