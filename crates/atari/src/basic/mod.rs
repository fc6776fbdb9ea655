//! Atari BASIC, as revision C behaves, and Turbo-BASIC XL 1.5, which extends it.
//!
//! A line goes through the same stages as on the machine. It is [checked and tokenized](syntax) when it is typed,
//! and only the [tokens](line) are kept. When a statement first runs, those are [compiled](compile) to
//! [operations](op), which the [interpreter](run) carries out on the tables in the machine's memory.

pub mod block;
pub mod compile;
pub mod image;
pub mod keywords;
pub mod line;
pub mod lister;
pub mod op;
pub mod pace;
pub mod run;
pub mod syntax;

/// The two BASICs. Turbo-BASIC XL keeps every token of the cartridge, and so runs its saved programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Basic,
    TurboBasic,
}

impl Language {
    pub const fn is_turbo(self) -> bool {
        matches!(self, Self::TurboBasic)
    }

    /// How many names a program may have.
    pub const fn most_variables(self) -> usize {
        if self.is_turbo() { 256 } else { 128 }
    }
}
