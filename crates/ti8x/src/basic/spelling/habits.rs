//! What a whole program tells about spellings that are ambiguous in one line.
//!
//! `2E-3` is a number in a program that never sets E. `PV` is a product in one that sets P and V, but never
//! stores to `PV`. `n` is the size of a sample in one that does statistics, and otherwise the variable 𝑛.
//! `"2L1"` holds a list where the string is stored to a variable that `expr(` is given.

use crate::basic::token::{Token, prefix};
use crate::basic::word::Role;

/// The finance variables whose names are also products or quotients of letters.
const FINANCE: [Token; 5] = [Token(0x632D), Token(0x632E), Token(0x632F), Token(0x6330), Token(0x6331)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Habits {
    /// A bit for each letter that is given a value.
    letters: u32,
    /// A bit for each of [`FINANCE`] that is.
    finance: u8,
    /// A bit for each string variable that `expr(` is given.
    evaluated: u16,
    pub does_statistics: bool,
}

impl Habits {
    /// For a line on its own.
    pub const UNKNOWN: Self =
        Self { letters: 1 << (b'E' - b'A'), finance: 0, evaluated: 0, does_statistics: false };

    pub fn of(tokens: &[Token]) -> Self {
        let mut habits = Self::default();
        let (mut previous, mut asks) = (Token::NEWLINE, false);
        for &token in tokens {
            if asks && previous == Token::COMMA || Self::sets_next(previous) {
                habits.letters |= token.letter().map_or(0, |letter| 1 << letter);
                habits.finance |= Self::finance_bit(token);
            }
            asks = matches!(token, Token::INPUT | Token::PROMPT) || asks && token != Token::NEWLINE;
            habits.does_statistics |= token.word().is_some_and(|word| matches!(word.role, Role::Analysis(_)));
            if previous == Token::EXPR {
                habits.evaluated |= Self::string_bit(token);
            }
            previous = token;
        }
        habits
    }

    /// Whether the variable after this token is given a value.
    pub fn sets_next(token: Token) -> bool {
        matches!(token, Token::STORE | Token::INPUT | Token::PROMPT | Token::FOR | Token::DELVAR)
    }

    pub fn sets(self, letter: u8) -> bool {
        self.letters >> (letter - b'A') & 1 == 1
    }

    /// Whether `text` is better read letter by letter than as `token`.
    pub fn prefers_letters(self, text: &str, token: Token) -> bool {
        let is_unset = Self::finance_bit(token) & !self.finance != 0;
        is_unset
            && !text.starts_with('|')
            && (text.contains('/') || text.bytes().all(|letter| self.sets(letter)))
    }

    /// Whether this is a string variable that holds a formula.
    pub fn evaluates(self, token: Token) -> bool {
        self.evaluated & Self::string_bit(token) != 0
    }

    fn string_bit(token: Token) -> u16 {
        let (family, index) = token.split();
        if family == prefix::STRING { 1u16.checked_shl(index.into()).unwrap_or(0) } else { 0 }
    }

    fn finance_bit(token: Token) -> u8 {
        FINANCE.iter().position(|&other| other == token).map_or(0, |index| 1 << index)
    }
}
