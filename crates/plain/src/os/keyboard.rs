//! The keyboard, with the IBM PC's codes. Caps Lock starts on, as the books' programs expect.
//!
//! Reference: Microsoft, *GW-BASIC User's Guide* and *Reference*, on INKEY$ and the key codes.

use std::collections::VecDeque;

use typein_machine::{Key, Keys, NamedKey, Ticks};

use super::SECOND;
use crate::characters;

/// What a key gives a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Character(u8),
    /// The scan code of a key that has no character.
    Extended(u8),
}

pub mod scan {
    pub const F1: u8 = 59;
    pub const HOME: u8 = 71;
    pub const UP: u8 = 72;
    pub const LEFT: u8 = 75;
    pub const RIGHT: u8 = 77;
    pub const END: u8 = 79;
    pub const DOWN: u8 = 80;
    pub const INSERT: u8 = 82;
    pub const DELETE: u8 = 83;
}

pub const BACKSPACE: u8 = 8;
pub const ENTER: u8 = 13;
pub const ESCAPE: u8 = 27;

const BREAK: NamedKey = NamedKey::new("BREAK", "F7", "Ctrl-Break: breaks into the program").interrupting();
const CAPS_LOCK: NamedKey = NamedKey::new("CAPS", "F8", "Caps Lock: capitals or small letters");

/// Each key with its scan code, and its character if it has one.
const NAMED: [(NamedKey, u8, Option<u8>); 24] = [
    (NamedKey::new("ENTER", "Enter", "ends a line"), 28, Some(ENTER)),
    (NamedKey::new("UP", "Up", "at the prompt, goes up to a listed line"), scan::UP, None),
    (NamedKey::new("DOWN", "Down", "cursor down"), scan::DOWN, None),
    (NamedKey::new("LEFT", "Left", "cursor left"), scan::LEFT, None),
    (NamedKey::new("RIGHT", "Right", "cursor right"), scan::RIGHT, None),
    (NamedKey::new("BACKSPACE", "Backspace", "deletes to the left"), 14, Some(BACKSPACE)),
    (NamedKey::new("DEL", "Delete", "deletes a character"), scan::DELETE, None),
    (NamedKey::new("INS", "Insert", "inserts or types over"), scan::INSERT, None),
    (NamedKey::new("HOME", "Home", "to the start of the line"), scan::HOME, None),
    (NamedKey::new("END", "End", "to the end of the line"), scan::END, None),
    (NamedKey::new("ESC", "Esc", "erases the line"), 1, Some(ESCAPE)),
    (NamedKey::new("TAB", "Tab", "Tab"), 15, Some(b'\t')),
    (NamedKey::new("PGUP", "Shift+Up", "Page Up"), 73, None),
    (NamedKey::new("PGDN", "Shift+Down", "Page Down"), 81, None),
    (NamedKey::new("F1", "F1", "types LIST"), scan::F1, None),
    (NamedKey::new("F2", "F2", "types RUN"), scan::F1 + 1, None),
    (NamedKey::new("F3", "F3", "types LOAD\""), scan::F1 + 2, None),
    (NamedKey::new("F4", "F4", "types SAVE\""), scan::F1 + 3, None),
    (NamedKey::new("F5", "F5", "types CONT"), scan::F1 + 4, None),
    (NamedKey::new("F6", "F6", "types FILES"), scan::F1 + 5, None),
    (NamedKey::new("F7", "Shift+F1", "types TRON"), scan::F1 + 6, None),
    (NamedKey::new("F8", "Shift+F2", "types TROFF"), scan::F1 + 7, None),
    (NamedKey::new("F9", "Shift+F3", "types KEY"), scan::F1 + 8, None),
    (NamedKey::new("F10", "Shift+F4", "types CLS"), scan::F1 + 9, None),
];

pub static KEYS: [NamedKey; NAMED.len() + 2] = {
    let (mut keys, mut at) = ([BREAK; NAMED.len() + 2], 0);
    while at < NAMED.len() {
        keys[at] = NAMED[at].0;
        at += 1;
    }
    keys[at + 1] = CAPS_LOCK;
    keys
};

/// The rows of characters, each after the scan code of its first.
const CHARACTER_ROWS: [(u8, &str); 5] =
    [(2, "1234567890-="), (16, "QWERTYUIOP[]"), (30, "ASDFGHJKL;'`"), (43, "\\ZXCVBNM,./"), (57, " ")];
const SOFT_KEYS: [&str; 10] =
    ["LIST ", "RUN\r", "LOAD\"", "SAVE\"", "CONT\r", "FILES\r", "TRON\r", "TROFF\r", "KEY ", "CLS\r"];
const REPEAT_DELAY: Ticks = SECOND * 3 / 4;
const REPEAT_INTERVAL: Ticks = SECOND / 15;

#[derive(Clone, Debug)]
pub struct Keyboard {
    pub caps_lock: bool,
    /// What each function key types. One with no text gives its own code.
    pub soft_keys: [Vec<u8>; 10],
    /// What has been typed for the program, and is still to be read.
    pub pending: VecDeque<u8>,
    /// When a key that stays down is typed again.
    repeats: Ticks,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { caps_lock: true, soft_keys: SOFT_KEYS.map(Vec::from), pending: VecDeque::new(), repeats: 0 }
    }
}

impl Keyboard {
    pub fn read(&mut self, keys: &mut Keys, now: Ticks) -> Option<Stroke> {
        if let Some(code) = self.pending.pop_front() {
            return Some(Stroke::Character(code));
        }
        let is_read = |key| key != BREAK.key();
        let (key, pause) = match keys.take(now).or_else(|| keys.strike_if(now, is_read)) {
            Some(key) => (key, REPEAT_DELAY),
            None if now < self.repeats => return None,
            None => (keys.held(now).last().filter(|&key| key != CAPS_LOCK.key())?, REPEAT_INTERVAL),
        };
        self.repeats = now + pause;
        self.caps_lock ^= key == CAPS_LOCK.key();
        let stroke = self.stroke(key)?;
        if let Stroke::Extended(code) = stroke
            && let Some(text) = self.soft_keys.get(usize::from(code.wrapping_sub(scan::F1)))
        {
            self.pending.extend(text);
        }
        Some(self.pending.pop_front().map_or(stroke, Stroke::Character))
    }

    pub fn stroke(&self, key: Key) -> Option<Stroke> {
        let character = match key {
            Key::Char(letter) if !self.caps_lock => letter.to_ascii_lowercase(),
            Key::Char(character) | Key::Shift(character) => character,
            Key::Control(character) => {
                return characters::code(character).map(|code| Stroke::Character(code & 31));
            }
            Key::Alternate(_) => return scan_code(key).map(Stroke::Extended),
            Key::Named(_) => {
                return named(key).map(|(_, code, it)| it.map_or(Stroke::Extended(code), Stroke::Character));
            }
        };
        characters::code(character).map(Stroke::Character)
    }

    /// Forgets what a person has typed ahead. A script's keys are never lost.
    pub fn flush(&mut self, keys: &mut Keys, now: Ticks) {
        self.pending.clear();
        while keys.strike_if(now, |key| key != BREAK.key()).is_some() {}
    }
}

fn named(key: Key) -> Option<(NamedKey, u8, Option<u8>)> {
    NAMED.into_iter().find(|named| named.0.key() == key)
}

/// The number of a key's place on the keyboard.
pub fn scan_code(key: Key) -> Option<u8> {
    let (Key::Char(character) | Key::Shift(character) | Key::Control(character) | Key::Alternate(character)) =
        key
    else {
        return named(key).map(|named| named.1);
    };
    CHARACTER_ROWS
        .iter()
        .find_map(|(first, row)| Some(first + row.find(character.to_ascii_uppercase())? as u8))
}

pub fn is_broken(keys: &mut Keys, now: Ticks) -> bool {
    keys.strike_if(now, |key| key == BREAK.key()).is_some()
}
