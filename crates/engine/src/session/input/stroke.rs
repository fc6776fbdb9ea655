//! The host's keys, and what they are on a machine. A key means what is printed on it.

use std::fmt;

use typein_machine::{Key, Spec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKey {
    /// The character that the key gives, with shift and the keyboard's layout taken into account.
    Char(char),
    Enter,
    Up,
    Down,
    Left,
    Right,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    Esc,
    Tab,
    PageUp,
    PageDown,
    Pause,
    F(u8),
}

impl HostKey {
    pub(crate) fn is_arrow(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }

    /// The key that browsers call `name`: "a", "ArrowUp", "Escape", "F9".
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Enter" => Self::Enter,
            "ArrowUp" => Self::Up,
            "ArrowDown" => Self::Down,
            "ArrowLeft" => Self::Left,
            "ArrowRight" => Self::Right,
            "Backspace" => Self::Backspace,
            "Delete" => Self::Delete,
            "Insert" => Self::Insert,
            "Home" => Self::Home,
            "End" => Self::End,
            "Escape" => Self::Esc,
            "Tab" => Self::Tab,
            "PageUp" => Self::PageUp,
            "PageDown" => Self::PageDown,
            "Pause" => Self::Pause,
            "Space" => Self::Char(' '),
            _ => match name.parse() {
                Ok(character) => Self::Char(character),
                Err(_) => Self::F(name.strip_prefix('F')?.parse().ok()?),
            },
        })
    }

    /// A number for the key, for a front end that has none of its own.
    pub fn id(self) -> u32 {
        self.upper()
            .to_string()
            .chars()
            .fold(0, |id, character| id.wrapping_mul(131).wrapping_add(character.into()))
    }

    /// The same key whatever the case of its letter.
    pub fn upper(self) -> Self {
        if let Self::Char(character) = self { Self::Char(character.to_ascii_uppercase()) } else { self }
    }
}

/// As [`NamedKey::host`](typein_machine::NamedKey::host) spells it.
impl fmt::Display for HostKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(character) => write!(formatter, "{character}"),
            Self::F(number) => write!(formatter, "F{number}"),
            other => write!(formatter, "{other:?}"),
        }
    }
}

/// A key with the shift keys that were down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: HostKey,
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
}

impl From<HostKey> for Stroke {
    fn from(key: HostKey) -> Self {
        Self { key, shift: false, control: false, alt: false }
    }
}

impl Stroke {
    /// The machine's key, if it has such a one.
    pub fn on(self, spec: &Spec) -> Option<Key> {
        let HostKey::Char(character) = self.key.upper() else {
            let called = |host: String| spec.keys.iter().find(|key| key.host == host);
            let shifted = called(format!("Shift+{}", self.key)).filter(|_| self.shift);
            return shifted.or_else(|| called(self.key.to_string())).map(|named| named.key());
        };
        Some(match self {
            // Windows reports AltGr as both, along with the character that it chose.
            Self { control: true, alt: true, .. } => Key::Char(character),
            Self { control: true, .. } => Key::Control(character),
            Self { alt: true, .. } => Key::Alternate(character),
            Self { shift: true, .. } if character.is_ascii_alphabetic() => Key::Shift(character),
            _ => Key::Char(character),
        })
    }

    /// Whether it is part of a text: a character or the end of a line.
    pub(crate) fn is_text(self) -> bool {
        matches!(self.key, HostKey::Char(_) | HostKey::Enter) && !self.control && !self.alt
    }
}
