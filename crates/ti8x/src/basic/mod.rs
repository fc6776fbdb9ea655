//! TI-BASIC.
//!
//! ```text
//! text ─spelling→ tokens ─parser→ code ─flow→ statements ─context→ expressions ─library→ the OS
//! ```
//!
//! A program is compiled once, a statement at a time. Blocks are not matched by the compiler, because the
//! calculator does not match them either: `End` closes whatever is on top of a run-time stack.

pub mod code;
pub mod compile;
pub mod complex;
pub mod context;
pub mod error;
pub mod flow;
pub mod library;
pub mod matrix;
pub mod number;
pub mod operator;
pub mod parser;
pub mod spelling;
pub mod stack;
pub mod store;
pub mod symbols;
pub mod text;
pub mod token;
pub mod value;
pub mod variable;
pub mod vocabulary;
pub mod word;
