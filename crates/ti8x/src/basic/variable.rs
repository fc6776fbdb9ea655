//! The names of variables. All of them are global, and the name decides the type.

use std::fmt;

use super::token::{Token, prefix};
use super::vocabulary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    /// A to Z, θ and 𝑛, counted from 0.
    Number(u8),
    List(Name),
    // The others hold the second byte of their token.
    Matrix(u8),
    Text(u8),
    Equation(u8),
    Picture(u8),
    Database(u8),
    Image(u8),
    Statistic(u8),
    /// A window, table or finance variable.
    System(u8),
    Ans,
}

impl Variable {
    /// How many [`Number`](Self::Number) variables there are.
    pub const NUMBERS: usize = 28;
    pub const THETA: Self = Self::Number(26);
    pub const TERM_NUMBER: Self = Self::Number(27);
    pub const R: Self = Self::letter(b'R');
    pub const T: Self = Self::letter(b'T');
    pub const X: Self = Self::letter(b'X');
    pub const Y: Self = Self::letter(b'Y');
    pub const REGRESSION: Self = Self::Statistic(0x01);

    const fn letter(letter: u8) -> Self {
        Self::Number(letter - b'A')
    }

    /// L₁ to L₆.
    pub fn numbered_lists() -> impl Iterator<Item = Self> {
        (0..Name::NUMBERED).map(|index| Self::List(Name::numbered(index)))
    }

    /// The variable that a token names by itself.
    pub fn of(token: Token) -> Option<Self> {
        if let Some(letter) = token.letter() {
            return Some(Self::Number(letter));
        }
        let variable = match token.split() {
            _ if token == Token::ANS => Self::Ans,
            _ if token == Token::TERM_NUMBER => Self::TERM_NUMBER,
            (prefix::LIST, index @ 0..Name::NUMBERED) => Self::List(Name::numbered(index)),
            (prefix::MATRIX, byte) => Self::Matrix(byte),
            (prefix::STRING, byte) => Self::Text(byte),
            (prefix::EQUATION, byte) => Self::Equation(byte),
            (prefix::PICTURE, byte) => Self::Picture(byte),
            (prefix::DATABASE, byte) => Self::Database(byte),
            (prefix::STATISTIC, byte) => Self::Statistic(byte),
            (prefix::SYSTEM, byte) => Self::System(byte),
            (prefix::TI84, byte @ 0x50..=0x59) => Self::Image(byte),
            _ => return None,
        };
        vocabulary::entry(token).map(|_| variable)
    }

    /// Its token, unless it is a list with a name of its own.
    pub fn token(self) -> Option<Token> {
        Some(match self {
            Self::TERM_NUMBER => Token::TERM_NUMBER,
            Self::Number(letter) => Token::ascii(b'A' + letter),
            Self::List(name) => Token::pair(prefix::LIST, name.number()?),
            Self::Matrix(byte) => Token::pair(prefix::MATRIX, byte),
            Self::Text(byte) => Token::pair(prefix::STRING, byte),
            Self::Equation(byte) => Token::pair(prefix::EQUATION, byte),
            Self::Picture(byte) => Token::pair(prefix::PICTURE, byte),
            Self::Database(byte) => Token::pair(prefix::DATABASE, byte),
            Self::Image(byte) => Token::pair(prefix::TI84, byte),
            Self::Statistic(byte) => Token::pair(prefix::STATISTIC, byte),
            Self::System(byte) => Token::pair(prefix::SYSTEM, byte),
            Self::Ans => Token::ANS,
        })
    }

    /// The list that is meant where a list is wanted, since the `ʟ` may be left out there.
    pub fn as_list(self) -> Option<Self> {
        match self {
            Self::List(_) => Some(self),
            Self::Number(letter) if self != Self::TERM_NUMBER => {
                Some(Self::List(Name::new(&[b'A' + letter])))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.token(), self) {
            (None, Self::List(name)) => write!(formatter, "ʟ{name}"),
            (token, _) => formatter.write_str(token.map_or("?", Token::name)),
        }
    }
}

/// The name of a list, label or program: tokens for capitals, digits and θ, padded with zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(pub [u8; Self::PROGRAM]);

impl Name {
    /// The greatest length of each kind of name.
    pub const LABEL: usize = 2;
    pub const LIST: usize = 5;
    pub const PROGRAM: usize = 8;

    /// How many lists have a number for a name.
    pub const NUMBERED: u8 = 6;

    /// The name that starts with these bytes, up to the first zero.
    pub fn new(bytes: &[u8]) -> Self {
        let mut name = Self::default();
        let bytes = bytes.iter().take_while(|&&byte| byte != 0);
        name.0.iter_mut().zip(bytes).for_each(|(place, &byte)| *place = byte);
        name
    }

    /// The name of one of L₁ to L₆, counted from 0.
    pub const fn numbered(index: u8) -> Self {
        Self([index + 1, 0, 0, 0, 0, 0, 0, 0])
    }

    #[inline]
    pub fn number(self) -> Option<u8> {
        self.0[0].checked_sub(1).filter(|&index| index < Self::NUMBERED)
    }

    /// The nearest legal name for a program that is called `text` elsewhere.
    pub fn of_program(text: &str) -> Self {
        let byte = |character: char| match character {
            'θ' | 'Θ' => Some(Token::THETA.split().1),
            _ => character.is_ascii_alphanumeric().then(|| character.to_ascii_uppercase() as u8),
        };
        let bytes: Vec<u8> = text.chars().filter_map(byte).skip_while(u8::is_ascii_digit).collect();
        Self::new(if bytes.is_empty() { b"PROGRAM" } else { &bytes })
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.split(|&byte| byte == 0).next().unwrap_or_default()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tokens = self.bytes().iter().map(|&byte| Token::ascii(byte));
        tokens.filter(|token| token.is_alphanumeric()).try_for_each(|token| formatter.write_str(token.name()))
    }
}
