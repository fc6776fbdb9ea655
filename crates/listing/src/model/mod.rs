//! What a program is likely to say.
//!
//! [`Language`] gives the chance of each token in its [`Context`], starting from other programs and learning from this
//! one's other lines. [`Usage`] knows which names the lines set and read, and finds the [`Trouble`] in a line that is
//! legal but makes no sense. Once the tokens are settled, [`figures`] says which number each number is.

mod class;
pub mod context;
pub mod counts;
pub mod crunched;
pub mod figures;
mod flow;
pub mod jumps;
mod language;
mod loops;
pub mod numbers;
mod prose;
pub mod reads;
pub mod spelling;
pub mod stock;
pub mod symbol;
pub mod syntax;
pub mod totals;
mod trouble;
mod usage;

pub use class::{Class, Lexeme, Token, Words};
pub use context::Context;
pub use flow::Flow;
pub use language::Language;
pub use loops::Loops;
pub use prose::Prose;
pub use symbol::Symbol;
pub use trouble::{Trouble, troubles};
pub use usage::Usage;
