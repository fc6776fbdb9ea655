//! Commodore BASIC.
//!
//! The program, the variables, the strings and the records of FOR and GOSUB lie in the machine's memory just as
//! the original keeps them. What differs is how the text runs: the [`parser`] compiles it once to [`op`]s, and
//! the [`vm`] runs those on a [`host`], each at the [`cost`] of the original.

pub mod cost;
pub mod crunch;
pub mod error;
pub mod float;
pub mod host;
pub mod image;
pub mod keywords;
pub mod op;
pub mod parser;
pub mod rom;
pub mod vm;
