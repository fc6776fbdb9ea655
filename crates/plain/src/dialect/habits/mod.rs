//! What people usually wrote in plain BASIC.

use typein_machine::Habits;

pub const HABITS: Habits = Habits { phrases: &[include_str!("phrases.txt")], opcodes: None, marked: None };
