//! The keyboard scan and its units, and the joysticks.
//!
//! | Unit | Reads |
//! | --- | --- |
//! | 0 | As the last of 3, 4 and 5 did |
//! | 1, 2 | The left or the right half as codes 0 to 19, with that joystick's button as 18 |
//! | 3 | As a TI-99/4: capitals only, and no CTRL |
//! | 4 | As Pascal does: CTRL gives 1 to 31, and FCTN 129 and up |
//! | 5 | As BASIC does: FCTN gives 1 to 15, and CTRL 128 and up |
//!
//! ALPHA LOCK starts down, as programs expect. With it up, a plain letter key gives a small letter.
//!
//! Reference: Texas Instruments, *TI-99/4A User's Reference Guide*, on CALL KEY and CALL JOYST.

use typein_machine::{Key, Keys, NamedKey, Stick, Ticks};

use crate::characters::CONTROL;
use crate::chips::FRAME;

/// The codes of unit 5.
pub mod code {
    pub const DELETE: u8 = 3;
    pub const INSERT: u8 = 4;
    pub const REDO: u8 = 6;
    pub const ERASE: u8 = 7;
    pub const LEFT: u8 = 8;
    pub const RIGHT: u8 = 9;
    pub const DOWN: u8 = 10;
    pub const UP: u8 = 11;
    pub const ENTER: u8 = 13;
}

const CLEAR: NamedKey = NamedKey::new("CLEAR", "Esc", "FCTN-4: breaks into the program").interrupting();
const QUIT: NamedKey = NamedKey::new("QUIT", "Shift+F4", "FCTN-=: resets the computer").interrupting();
const ALPHA_LOCK: NamedKey = NamedKey::new("ALPHA", "Tab", "ALPHA LOCK: capitals or small letters");
/// The machine has no such key, but everyone reaches for it.
pub const BACKSPACE: NamedKey = NamedKey::new("BACKSPACE", "Backspace", "deletes to the left");

pub static KEYS: &[NamedKey] = &[
    NamedKey::new("ENTER", "Enter", "ends a line"),
    NamedKey::new("UP", "Up", "FCTN-E"),
    NamedKey::new("DOWN", "Down", "FCTN-X"),
    NamedKey::new("LEFT", "Left", "FCTN-S"),
    NamedKey::new("RIGHT", "Right", "FCTN-D"),
    CLEAR,
    QUIT,
    BACKSPACE,
    NamedKey::new("DEL", "Delete", "FCTN-1: deletes a character"),
    NamedKey::new("INS", "Insert", "FCTN-2: starts inserting"),
    NamedKey::new("ERASE", "F3", "FCTN-3: erases the line"),
    NamedKey::new("BEGIN", "F5", "FCTN-5"),
    NamedKey::new("PROCD", "F6", "FCTN-6"),
    NamedKey::new("AID", "F7", "FCTN-7"),
    NamedKey::new("REDO", "F8", "FCTN-8: brings back the last line"),
    NamedKey::new("BACK", "Home", "FCTN-9"),
    ALPHA_LOCK,
];

/// The keys whose codes are 1 to 15, and what is pressed with FCTN to give them.
const FUNCTIONS: [(&str, char); 15] = [
    ("AID", '7'),
    ("CLEAR", '4'),
    ("DEL", '1'),
    ("INS", '2'),
    ("QUIT", '='),
    ("REDO", '8'),
    ("ERASE", '3'),
    ("LEFT", 'S'),
    ("RIGHT", 'D'),
    ("DOWN", 'X'),
    ("UP", 'E'),
    ("PROCD", '6'),
    ("ENTER", '\n'),
    ("BEGIN", '5'),
    ("BACK", '9'),
];
/// Keys, and what they give with FCTN.
const FUNCTION_SYMBOLS: (&str, &[u8]) = (
    "WRTUIOPAFGZCV,./0;BHJKLMNQY",
    b"~[]_?'\"|{}\\`\x7F\xB8\xB9\xBA\xBC\xBD\xBE\xBF\xC0\xC1\xC2\xC3\xC4\xC5\xC6",
);
/// Keys other than letters, and what they give with CTRL.
const CONTROL_SYMBOLS: (&str, &[u8]) =
    (",.;=8901234567/", b"\x80\x9B\x9C\x9D\x9E\x9F\xB0\xB1\xB2\xB3\xB4\xB5\xB6\xB7\xBB");
/// The keys of each half, in the order of their codes.
const HALVES: [&str; 2] = ["XASDWER2345TFVCZBGQ1", "MHJKUIO7890PL.,N/;Y6"];
const FIRE: u8 = 18;
const REPEAT_DELAY: Ticks = 45 * FRAME;
const REPEAT_INTERVAL: Ticks = 4 * FRAME;

/// A key that acts without being read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    Clear,
    Quit,
}

#[derive(Clone, Debug)]
pub struct Keyboard {
    /// 3, 4 or 5.
    mode: u8,
    alpha_lock: bool,
    /// What the whole keyboard, and each half, gave last.
    previous: [Option<u8>; 3],
    /// When a key that stays down is typed again.
    repeats: Ticks,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { mode: 5, alpha_lock: true, previous: [None; 3], repeats: 0 }
    }
}

impl Keyboard {
    /// The code of the key that is down, and whether it is a new one.
    pub fn scan(&mut self, unit: u8, keys: &mut Keys, now: Ticks) -> Option<(u8, bool)> {
        if unit >= 3 {
            self.mode = unit;
        }
        self.watch_alpha_lock(keys, now);
        let half = matches!(unit, 1 | 2).then(|| usize::from(unit - 1));
        let mode = self.mode;
        let code = |key| half.map_or_else(|| whole_code(key, mode), |half| half_code(key, half));
        let is_firing = half.is_some_and(|half| keys.scan_joystick(now, half).has(Stick::FIRE));
        let struck = self.struck(keys, now, |key| code(key).is_some()).and_then(code);
        let held = keys.held(now).filter_map(|key| code(self.locked(key))).last();
        let found = struck.or(is_firing.then_some(FIRE)).or(held);
        let previous = std::mem::replace(&mut self.previous[half.map_or(0, |half| half + 1)], found);
        found.map(|code| (code, struck.is_some() || found != previous))
    }

    /// The next key for the line editor, which repeats one that is held.
    pub fn typed(&mut self, keys: &mut Keys, now: Ticks) -> Option<(Key, u8)> {
        self.watch_alpha_lock(keys, now);
        let (key, pause) = match self.struck(keys, now, |_| true) {
            Some(key) => (key, REPEAT_DELAY),
            None if now >= self.repeats => (self.locked(keys.held(now).last()?), REPEAT_INTERVAL),
            None => return None,
        };
        self.repeats = now + pause;
        Some((key, whole_code(key, if self.mode == 3 { 3 } else { 5 })?))
    }

    pub fn reset_mode(&mut self) {
        self.mode = Self::default().mode;
    }

    /// The script's next key, or else one that went down since the last scan.
    fn struck(&self, keys: &mut Keys, now: Ticks, sees: impl Fn(Key) -> bool) -> Option<Key> {
        let by_hand = |key| sees(key) && interrupt(key).is_none();
        keys.take_if(now, &sees).or_else(|| keys.strike_if(now, by_hand)).map(|key| self.locked(key))
    }

    fn watch_alpha_lock(&mut self, keys: &mut Keys, now: Ticks) {
        let is_lock = |key| key == ALPHA_LOCK.key();
        self.alpha_lock ^= keys.take_if(now, is_lock).or_else(|| keys.strike_if(now, is_lock)).is_some();
    }

    fn locked(&self, key: Key) -> Key {
        match key {
            Key::Char(letter) if !self.alpha_lock => Key::Char(letter.to_ascii_lowercase()),
            _ => key,
        }
    }
}

/// The break or reset key, if one was struck.
pub fn interrupted(keys: &mut Keys, now: Ticks) -> Option<Interrupt> {
    if keys.is_still() {
        None
    } else {
        keys.strike_if(now, |key| interrupt(key).is_some()).and_then(interrupt)
    }
}

/// A joystick as right and up, each -4, 0 or 4.
pub fn joystick(keys: &mut Keys, now: Ticks, player: usize) -> (i32, i32) {
    let stick = keys.joystick(now, player);
    let axis = |plus, minus| 4 * (i32::from(stick.has(plus)) - i32::from(stick.has(minus)));
    (axis(Stick::RIGHT, Stick::LEFT), axis(Stick::UP, Stick::DOWN))
}

/// What a key gives on the whole keyboard, and on its half.
pub fn codes(key: Key) -> impl Iterator<Item = u8> {
    [whole_code(key, 5), half_code(key, 0), half_code(key, 1)].into_iter().flatten()
}

fn interrupt(key: Key) -> Option<Interrupt> {
    match key {
        _ if key == CLEAR.key() || key == Key::Alternate('4') => Some(Interrupt::Clear),
        _ if key == QUIT.key() || key == Key::Alternate('=') => Some(Interrupt::Quit),
        _ => None,
    }
}

/// The index in [`FUNCTIONS`].
fn function(key: Key) -> Option<usize> {
    let key = if key == BACKSPACE.key() { Key::LEFT } else { key };
    FUNCTIONS.iter().position(|&(name, shifted)| key == Key::Named(name) || key == Key::Alternate(shifted))
}

fn whole_code(key: Key, mode: u8) -> Option<u8> {
    let look_up = |(keys, codes): (&str, &[u8]), key: char| keys.find(key).map(|index| codes[index]);
    let code = match key {
        Key::Char(character) | Key::Shift(character) => u8::try_from(character).ok()?,
        Key::Control(letter @ 'A'..='Z') => CONTROL + (letter as u8 - b'@'),
        Key::Control(symbol) => look_up(CONTROL_SYMBOLS, symbol)?,
        Key::Alternate(symbol) if function(key).is_none() => look_up(FUNCTION_SYMBOLS, symbol)?,
        Key::Alternate(_) | Key::Named(_) => function(key)? as u8 + 1,
    };
    match (mode, code) {
        (3, CONTROL..) => None,
        (3, _) => Some(code.to_ascii_uppercase()),
        (4, 1..16 | CONTROL..160) if key != Key::ENTER => Some(code ^ CONTROL),
        _ => Some(code),
    }
}

/// The halves take no notice of the shift keys.
fn half_code(key: Key, half: usize) -> Option<u8> {
    let character = match key {
        Key::Char(c) | Key::Shift(c) | Key::Control(c) | Key::Alternate(c) => c.to_ascii_uppercase(),
        Key::Named(_) => FUNCTIONS[function(key)?].1,
    };
    HALVES[half].find(character).map(|code| code as u8)
}
