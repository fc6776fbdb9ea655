//! TI BASIC and Extended BASIC: one grammar and one runtime, with [`Basic`] as the switch.
//!
//! ```text
//! text ── lexer ──┬─ tokens: the stored form, and LIST
//!                 └─ parser ──┬─ nothing or facts, for detection and repair
//!                             └─ compiler (the prescan) ── operations ── run
//! ```

pub mod code;
pub mod compiler;
pub mod error;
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

use typein_machine::Ticks;

use crate::chips::FRAME;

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

/// How long something takes in TI BASIC and in Extended BASIC, in thousandths of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost(pub u32, pub u32);

impl Cost {
    pub const fn ticks(self, basic: Basic) -> Ticks {
        basic.pick(self.0, self.1) as Ticks * FRAME / 1000
    }

    pub const fn times(self, count: usize) -> Self {
        Self(self.0 * count as u32, self.1 * count as u32)
    }

    pub const fn half(self) -> Self {
        Self(self.0 / 2, self.1 / 2)
    }
}
