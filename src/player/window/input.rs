//! The window's keys, passed on to the session.

use std::hash::{DefaultHasher, Hash, Hasher};

use typein_engine::{HostKey, Session, Stroke};
use winit::event::KeyEvent;
use winit::keyboard::{Key, ModifiersState, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::player::layout;

pub fn pass_key(event: &KeyEvent, modifiers: ModifiersState, session: &mut Session) {
    let mut hasher = DefaultHasher::new();
    event.physical_key.hash(&mut hasher);
    let id = hasher.finish() as u32;
    let Some(stroke) = stroke(event, modifiers) else { return };
    if event.state.is_pressed() {
        session.key_down(id, stroke);
    } else {
        session.key_up(id);
    }
}

fn stroke(event: &KeyEvent, modifiers: ModifiersState) -> Option<Stroke> {
    // On a Mac, Command does what Ctrl does elsewhere, and Option changes the character.
    let is_mac = cfg!(target_os = "macos");
    let control = modifiers.control_key() || is_mac && modifiers.super_key();
    let key =
        if is_mac && modifiers.alt_key() { event.key_without_modifiers() } else { event.logical_key.clone() };
    let key = match key {
        Key::Character(text) => HostKey::named(&text),
        // Winit's keys have the names that browsers give them.
        Key::Named(name) => HostKey::named(&format!("{name:?}")),
        Key::Dead(accent) => accent.map(HostKey::Char),
        Key::Unidentified(_) => None,
    };
    let key = match (key?, event.physical_key) {
        // Both together are how Windows reports AltGr.
        (HostKey::Char(own), PhysicalKey::Code(code)) if control != modifiers.alt_key() => {
            let us =
                format!("{code:?}").strip_prefix("Key").and_then(|letter| letter.to_lowercase().parse().ok());
            HostKey::Char(layout::shortcut(own, us))
        }
        (key, _) => key,
    };
    Some(Stroke { key, shift: modifiers.shift_key(), control, alt: modifiers.alt_key() })
}
