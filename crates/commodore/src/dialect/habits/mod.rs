//! What people usually wrote for these machines.

use typein_machine::Habits;

use crate::Kind;

const ALL: &str = include_str!("all.txt");

pub fn of(kind: Kind) -> Habits {
    let phrases: &[&str] = match kind {
        Kind::C64 => &[ALL, include_str!("c64.txt")],
        Kind::Vic20 => &[ALL, include_str!("vic20.txt")],
        Kind::Pet => &[ALL, include_str!("pet.txt")],
    };
    Habits { phrases, opcodes: Some(typein_mos6502::operation), marked: Some(shifted) }
}

/// Magazines underlined the keys to be typed with SHIFT.
fn shifted(text: &str) -> String {
    let key = |key: char| if key == ' ' { "{SHIFT-SPACE}".to_owned() } else { format!("{{SHIFT-{key}}}") };
    text.chars().map(key).collect()
}
