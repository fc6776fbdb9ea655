//! The player's own keys.
//!
//! While a program runs, the player keeps only keys that no machine has: F9 to F12, the paging keys and three
//! with Ctrl. While it stands still the letters are free, and one of them does each thing.

use super::{HostKey, Stroke};
use crate::{Command, Page};

/// The keys that always work, as the help lists them.
pub const ALWAYS: &[(&str, &str)] = &[
    ("F9", "these pages"),
    ("F10", "pause, go on"),
    ("PgDn", "fast-forward: tap or hold"),
    ("PgUp", "rewind: hold"),
    ("F11", "full screen"),
    ("F12", "screenshot"),
    ("Shift+F12", "start or end a GIF"),
    ("Ctrl+V", "paste"),
    ("Ctrl+Q", "quit"),
];

/// The keys that work while the program stands still.
pub const AT_REST: &[(char, Command, &str)] = &[
    ('R', Command::Restart, "restart"),
    ('A', Command::ApplySuggestions, "apply suggestions"),
    ('L', Command::Show(Page::Listing), "look inside"),
    ('S', Command::Step, "step"),
    ('+', Command::Faster, "double the speed"),
    ('-', Command::Slower, "halve the speed"),
    ('J', Command::SwapJoysticks, "swap the joysticks"),
    ('X', Command::Reset, "the machine's reset key"),
    ('C', Command::Copy, "copy the screen's text"),
    ('P', Command::Screenshot, "screenshot"),
    ('G', Command::Record, "start or end a GIF"),
    ('Z', Command::Zoom, "zoom (terminal)"),
    ('M', Command::Mouse, "mouse paddle (terminal)"),
    ('Q', Command::Quit, "quit"),
];

pub fn always(stroke: Stroke) -> Option<Command> {
    let control = stroke.control && !stroke.alt;
    Some(match stroke.key.upper() {
        HostKey::F(9) => Command::Show(Page::Keys),
        HostKey::F(10) | HostKey::Pause => Command::Pause,
        HostKey::F(11) => Command::FullScreen,
        HostKey::F(12) if stroke.shift => Command::Record,
        HostKey::F(12) => Command::Screenshot,
        HostKey::PageDown => Command::FastForward,
        HostKey::PageUp => Command::Rewind,
        HostKey::Char('C') if control => Command::Copy,
        HostKey::Char('V') if control => Command::Paste,
        HostKey::Char('Q') if control => Command::Quit,
        _ => return None,
    })
}

pub fn at_rest(stroke: Stroke) -> Option<Command> {
    let binding = AT_REST.iter().find(|binding| HostKey::Char(binding.0) == stroke.key.upper());
    binding.map(|binding| binding.1)
}
