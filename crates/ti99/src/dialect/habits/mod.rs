//! What people usually wrote for the TI-99/4A.

use typein_machine::Habits;

pub const HABITS: Habits = Habits { phrases: &[include_str!("phrases.txt")], opcodes: None, marked: None };
