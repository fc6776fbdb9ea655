//! What a program is likely to say.
//!
//! [`Language`] prices tokens and their order, starting from how BASIC is generally [spelled](spelling) and
//! learning from the program's other lines. [`syntax`] prices the same order by other programs, and [`Siblings`] by
//! this one's longer repeats. [`Usage`] knows which names the lines set and read, and finds the [`Trouble`] in a line
//! that is legal but makes no sense. Once the tokens are settled, [`figures`] says which number each number is.

mod class;
mod counts;
pub mod crunched;
pub mod figures;
mod flow;
mod language;
mod loops;
mod prose;
pub mod reads;
pub mod siblings;
pub mod spelling;
pub mod syntax;
pub mod totals;
mod trouble;
mod usage;

pub use class::{Class, Lexeme, Token, Words};
pub use counts::Key;
pub use flow::Flow;
pub use language::{Language, NgramCounts, Symbol};
pub use loops::Loops;
pub use prose::Prose;
pub use siblings::Siblings;
pub use trouble::{Fault, Trouble, troubles};
pub use usage::Usage;
