//! The time that each construct takes, in microseconds.
//!
//! The pace is about that of BASIC on a home computer of 1982, so that a delay loop of 1,000 passes takes a second
//! and a quarter. A statement pays for all its constructs as it begins.

use super::keywords::Word;
use super::parser::{Action, Construct};

/// For each character that reaches the screen.
pub const CHARACTER: u32 = 500;

pub fn of(construct: &Construct) -> u32 {
    match *construct {
        Construct::Statement => 250,
        Construct::Number(_) | Construct::Text(_) | Construct::Whole(_) | Construct::Negate => 300,
        Construct::Load(_, subscripts) | Construct::Place(_, subscripts) => {
            450 + 900 * subscripts.min(9) as u32
        }
        Construct::Operator(Word::Times) => 1300,
        Construct::Operator(Word::Divide | Word::Backslash | Word::Mod) => 2000,
        Construct::Operator(Word::Power) => 12_000,
        Construct::Operator(_) | Construct::Compare(_) => 600,
        Construct::Function(Word::Sin | Word::Cos | Word::Log | Word::Exp | Word::Atn | Word::Sqr, _) => {
            10_000
        }
        Construct::Function(Word::Tan, _) => 20_000,
        Construct::Function(Word::Rnd | Word::Str | Word::Val, _) => 2500,
        Construct::Function(..) | Construct::Apply(..) => 900,
        Construct::For => 1500,
        Construct::Next(_) | Construct::Wend => 1000,
        Construct::Gosub(_) | Construct::Select { .. } => 700,
        Construct::Command(Action::Statement(Word::Cls), _) => 40_000,
        Construct::Command(..) => 500,
        Construct::Assign | Construct::Then | Construct::Return => 250,
        _ => 0,
    }
}
