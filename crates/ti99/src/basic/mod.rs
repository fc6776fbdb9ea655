//! TI BASIC and Extended BASIC: one grammar and one runtime, with [`Basic`] as the switch.
//!
//! ```text
//! text ── lexer ──┬─ tokens: the stored form, and LIST
//!                 └─ parser ──┬─ nothing or facts, for detection and repair
//!                             └─ compiler (the prescan) ── operations ── run
//! ```

pub mod code;
pub mod compiler;
mod cost;
pub mod error;
pub mod items;
pub mod keywords;
pub mod lexer;
pub mod numerals;
pub mod op;
pub mod parser;
pub mod program;
pub mod random;
pub mod run;
pub mod subprograms;
pub mod symbols;
pub mod tokens;
pub mod using;

pub use cost::Cost;

/// Seven radix-100 digits.
pub type Number = typein_decimal::Decimal<typein_decimal::Ti99>;

pub const HIGHEST_LINE: u16 = 32767;
pub const LONGEST_STRING: usize = 255;
pub const LONGEST_NAME: usize = 15;
/// The most subscripts that an array has in either BASIC.
pub const MOST_DIMENSIONS: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basic {
    /// TI BASIC, built into the console.
    Console,
    /// The Extended BASIC cartridge, with the 32K memory expansion.
    Extended,
}

impl Basic {
    pub const fn is_extended(self) -> bool {
        matches!(self, Self::Extended)
    }

    /// This BASIC's half of a pair.
    pub const fn pick<T: Copy>(self, console: T, extended: T) -> T {
        if self.is_extended() { extended } else { console }
    }
}

/// Every expression's type is known from its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Text,
}

impl Type {
    pub fn of(name: &str) -> Self {
        if name.ends_with('$') { Self::Text } else { Self::Number }
    }
}
