//! Tokens: what programs and strings are made of.
//!
//! A token is one byte, or two if the first is one of eleven prefixes. `sin(` is one token, and so counts
//! as one in the length of a string.

use super::vocabulary;
use super::word::Word;

/// The bytes of a token, with the prefix (if any) in the upper half.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Token(pub u16);

/// The first bytes of two-byte tokens.
pub mod prefix {
    pub const MATRIX: u8 = 0x5C;
    pub const LIST: u8 = 0x5D;
    pub const EQUATION: u8 = 0x5E;
    pub const PICTURE: u8 = 0x60;
    pub const DATABASE: u8 = 0x61;
    pub const STATISTIC: u8 = 0x62;
    pub const SYSTEM: u8 = 0x63;
    pub const FORMAT: u8 = 0x7E;
    pub const STRING: u8 = 0xAA;
    pub const TI83: u8 = 0xBB;
    pub const TI84: u8 = 0xEF;

    pub const ALL: [u8; 11] =
        [MATRIX, LIST, EQUATION, PICTURE, DATABASE, STATISTIC, SYSTEM, FORMAT, STRING, TI83, TI84];
}

impl Token {
    /// Stands for a character that the calculator does not have.
    pub const UNKNOWN: Self = Self(0x00);
    pub const TO_DMS: Self = Self(0x01);
    pub const TO_DECIMAL: Self = Self(0x02);
    pub const TO_FRACTION: Self = Self(0x03);
    pub const STORE: Self = Self(0x04);
    pub const OPEN_BRACKET: Self = Self(0x06);
    pub const CLOSE_BRACKET: Self = Self(0x07);
    pub const OPEN_BRACE: Self = Self(0x08);
    pub const CLOSE_BRACE: Self = Self(0x09);
    pub const RADIANS: Self = Self(0x0A);
    pub const DEGREES: Self = Self(0x0B);
    pub const INVERSE: Self = Self(0x0C);
    pub const SQUARE: Self = Self(0x0D);
    pub const TRANSPOSE: Self = Self(0x0E);
    pub const CUBE: Self = Self(0x0F);
    pub const OPEN: Self = Self(0x10);
    pub const CLOSE: Self = Self(0x11);
    pub const SPACE: Self = Self(0x29);
    pub const QUOTE: Self = Self(0x2A);
    pub const COMMA: Self = Self(0x2B);
    pub const FACTORIAL: Self = Self(0x2D);
    pub const POINT: Self = Self(0x3A);
    pub const EXPONENT: Self = Self(0x3B);
    pub const OR: Self = Self(0x3C);
    pub const XOR: Self = Self(0x3D);
    pub const COLON: Self = Self(0x3E);
    pub const NEWLINE: Self = Self(0x3F);
    pub const AND: Self = Self(0x40);
    pub const THETA: Self = Self(0x5B);
    pub const PROGRAM: Self = Self(0x5F);
    pub const EQUAL: Self = Self(0x6A);
    pub const LESS: Self = Self(0x6B);
    pub const GREATER: Self = Self(0x6C);
    pub const AT_MOST: Self = Self(0x6D);
    pub const AT_LEAST: Self = Self(0x6E);
    pub const UNEQUAL: Self = Self(0x6F);
    pub const PLUS: Self = Self(0x70);
    pub const MINUS: Self = Self(0x71);
    pub const ANS: Self = Self(0x72);
    pub const TIMES: Self = Self(0x82);
    pub const DIVIDE: Self = Self(0x83);
    pub const PERMUTATIONS: Self = Self(0x94);
    pub const COMBINATIONS: Self = Self(0x95);
    pub const RAND: Self = Self(0xAB);
    pub const APOSTROPHE: Self = Self(0xAE);
    pub const QUESTION: Self = Self(0xAF);
    pub const NEGATE: Self = Self(0xB0);
    pub const DIM: Self = Self(0xB5);
    pub const LBL: Self = Self(0xD6);
    pub const GOTO: Self = Self(0xD7);
    pub const FOR: Self = Self(0xD3);
    pub const INPUT: Self = Self(0xDC);
    pub const PROMPT: Self = Self(0xDD);
    pub const MENU: Self = Self(0xE6);
    pub const LIST: Self = Self(0xEB);
    pub const POWER: Self = Self(0xF0);
    pub const ROOT: Self = Self(0xF1);
    pub const SAMPLE_SIZE: Self = Self(0x6202);
    pub const TERM_NUMBER: Self = Self(0x6221);
    pub const EXPR: Self = Self(0xBB2A);
    pub const TO_RECTANGULAR: Self = Self(0xBB2F);
    pub const TO_POLAR: Self = Self(0xBB30);
    pub const DELVAR: Self = Self(0xBB54);
    pub const PERCENT: Self = Self(0xBBDA);
    pub const FRACTION_BAR: Self = Self(0xEF2E);
    pub const MIXED_NUMBER: Self = Self(0xEF2F);
    pub const TO_MIXED: Self = Self(0xEF30);
    pub const TO_OTHER_FORM: Self = Self(0xEF31);

    pub const fn pair(prefix: u8, byte: u8) -> Self {
        Self(u16::from_be_bytes([prefix, byte]))
    }

    /// An ASCII digit or capital, whose token is its ASCII code.
    pub const fn ascii(character: u8) -> Self {
        Self(character as u16)
    }

    /// The prefix, which is 0 for a one-byte token, and the last byte.
    pub const fn split(self) -> (u8, u8) {
        ((self.0 >> 8) as u8, self.0 as u8)
    }

    pub const fn digit(self) -> Option<u8> {
        match self.split() {
            (0, byte @ b'0'..=b'9') => Some(byte - b'0'),
            _ => None,
        }
    }

    /// The place of A to Z or θ in that alphabet.
    pub const fn letter(self) -> Option<u8> {
        match self.split() {
            (0, byte @ b'A'..=b'[') => Some(byte - b'A'),
            _ => None,
        }
    }

    /// Whether it may stand in the name of a label, list or program.
    pub const fn is_alphanumeric(self) -> bool {
        self.digit().is_some() || self.letter().is_some()
    }

    /// Itself, or a question mark in place of a character that the calculator does not have.
    pub fn known(self) -> Self {
        if self == Self::UNKNOWN { Self::QUESTION } else { self }
    }

    /// How the calculator shows it: `?` if it has no such token.
    pub fn name(self) -> &'static str {
        vocabulary::entry(self).map_or("?", |entry| entry.name)
    }

    /// The command or function that it is.
    pub fn word(self) -> Option<&'static Word> {
        vocabulary::entry(self)?.word
    }
}

/// The tokens in a run of bytes. A prefix at the very end stands alone.
pub fn decode(bytes: &[u8]) -> Vec<Token> {
    let mut bytes = bytes.iter().copied();
    let mut tokens = Vec::with_capacity(bytes.len());
    while let Some(first) = bytes.next() {
        let second = if prefix::ALL.contains(&first) { bytes.next() } else { None };
        tokens.push(second.map_or(Token(first.into()), |second| Token::pair(first, second)));
    }
    tokens
}

pub fn encode(tokens: &[Token]) -> Vec<u8> {
    let bytes = |token: &Token| token.0.to_be_bytes().into_iter().skip(usize::from(token.split().0 == 0));
    tokens.iter().flat_map(bytes).collect()
}

/// The tokens as the calculator shows them.
pub fn show(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.name()).collect()
}

/// Follows a line token by token, to tell what is inside a string.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quoting {
    pub inside: bool,
    /// After the minutes of an angle, where a quote marks seconds: `30°15'20"`.
    after_minutes: bool,
}

impl Quoting {
    pub fn pass(&mut self, token: Token) {
        self.inside = match token {
            Token::QUOTE => !self.inside && !self.after_minutes,
            Token::STORE | Token::NEWLINE => false,
            _ => self.inside,
        };
        let in_number = token.digit().is_some() || token == Token::POINT;
        self.after_minutes = !self.inside && (token == Token::APOSTROPHE || self.after_minutes && in_number);
    }
}
