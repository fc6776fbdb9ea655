//! What people usually wrote for the Atari.

use typein_machine::Habits;

use crate::basic::Language;

const PHRASES: &str = include_str!("phrases.txt");

pub fn of(language: Language) -> Habits {
    Habits {
        phrases: if language.is_turbo() { &[PHRASES, include_str!("turbo.txt")] } else { &[PHRASES] },
        opcodes: Some(typein_mos6502::operation),
        marked: Some(|text| format!("{{INV}}{text}{{/INV}}")),
    }
}
