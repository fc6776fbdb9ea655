//! What people usually wrote for the Atari.

use typein_machine::Habits;

pub const HABITS: Habits = Habits {
    phrases: &[include_str!("phrases.txt")],
    opcodes: Some(typein_mos6502::operation),
    marked: Some(|text| format!("{{INV}}{text}{{/INV}}")),
};
