//! Strings of tokens.
//!
//! Programs use strings as maps and lookup tables, and cut a few tokens out of them at every step. So a short
//! string is held in the value itself and costs no allocation, and only a long one is shared.

use std::ops::Deref;
use std::sync::Arc;

use super::token::Token;

/// The most tokens that fit beside their count in three machine words.
const SHORT: usize = 11;

#[derive(Clone, Debug)]
pub enum Text {
    Short(Short),
    Long(Arc<[Token]>),
}

/// Aligned, so that it is copied a word at a time.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
pub struct Short {
    tokens: [Token; SHORT],
    length: u16,
}

impl Text {
    pub const EMPTY: Self = Self::Short(Short { tokens: [Token::UNKNOWN; SHORT], length: 0 });

    #[inline(always)]
    pub fn joined(left: &[Token], right: &[Token]) -> Self {
        let length = left.len() + right.len();
        let fill = |tokens: &mut [Token]| {
            tokens[..left.len()].copy_from_slice(left);
            tokens[left.len()..length].copy_from_slice(right);
        };
        if length > SHORT {
            let mut tokens: Arc<[Token]> = std::iter::repeat_n(Token::UNKNOWN, length).collect();
            fill(Arc::make_mut(&mut tokens));
            return Self::Long(tokens);
        }
        let mut tokens = [Token::UNKNOWN; SHORT];
        fill(&mut tokens);
        Self::Short(Short { tokens, length: length as u16 })
    }
}

impl Deref for Text {
    type Target = [Token];

    #[inline]
    fn deref(&self) -> &[Token] {
        match self {
            Self::Short(Short { tokens, length }) => &tokens[..usize::from(*length)],
            Self::Long(tokens) => tokens,
        }
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl From<&[Token]> for Text {
    #[inline(always)]
    fn from(tokens: &[Token]) -> Self {
        if tokens.len() > SHORT { Self::Long(tokens.into()) } else { Self::joined(tokens, &[]) }
    }
}

impl From<Vec<Token>> for Text {
    fn from(tokens: Vec<Token>) -> Self {
        tokens.as_slice().into()
    }
}
