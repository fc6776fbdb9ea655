//! The keypad: its keys, their `getKey` codes, and the one key that waits to be read.
//!
//! A character stands for the key that it is printed on or above, so `Y` and `1` are the same key to
//! `getKey`. The arrows and DEL repeat while they are held.
//!
//! Reference: the TI-Basic Developer wiki, on `getKey`.

use typein_machine::{Clock, Key, Keys, NamedKey, Ticks};

pub const ON: Key = Key::Named("ON");
pub const SECOND: Key = Key::Named("2ND");
pub const ALPHA: Key = Key::Named("ALPHA");
pub const MODE: Key = Key::Named("MODE");
pub const DELETE: Key = Key::Named("DEL");
pub const BACKSPACE: Key = Key::Named("BACKSPACE");
pub const CLEAR: Key = Key::Named("CLEAR");
pub const PROGRAMS: Key = Key::Named("PRGM");
pub const GRAPH: Key = Key::Named("GRAPH");

pub const NAMED_KEYS: &[NamedKey] = &[
    NamedKey::new("ENTER", "Enter", "confirms, and continues after Pause (105)"),
    NamedKey::new("LEFT", "Left", "left (24)"),
    NamedKey::new("UP", "Up", "up (25)"),
    NamedKey::new("RIGHT", "Right", "right (26)"),
    NamedKey::new("DOWN", "Down", "down (34)"),
    NamedKey::new("2ND", "Tab", "the usual fire key in games (21)"),
    NamedKey::new("ALPHA", "Shift+Tab", "the usual second key in games (31)"),
    NamedKey::new("CLEAR", "Esc", "clears the entry; quits most games (45)"),
    NamedKey::new("DEL", "Delete", "deletes at the cursor (23)"),
    NamedKey::new("BACKSPACE", "Backspace", "deletes before the cursor; DEL to a program"),
    NamedKey::new("MODE", "Home", "after 2ND, quits (22)"),
    NamedKey::new("ON", "End", "breaks the program").interrupting(),
    NamedKey::new("Y=", "F1", "the first key under the screen (11)"),
    NamedKey::new("WINDOW", "F2", "the second (12)"),
    NamedKey::new("ZOOM", "F3", "the third (13)"),
    NamedKey::new("TRACE", "F4", "the fourth (14)"),
    NamedKey::new("GRAPH", "F5", "the fifth; shows the graph at the prompt (15)"),
    NamedKey::new("PRGM", "F6", "lists the programs at the prompt (43)"),
    NamedKey::new("STAT", "F7", "STAT (33)"),
    NamedKey::new("VARS", "F8", "VARS (44)"),
    NamedKey::new("XT", "Insert", "types X (32)"),
    NamedKey::new("MATH", "", "MATH, the key of A (41)"),
    NamedKey::new("APPS", "", "APPS, the key of B (42)"),
    NamedKey::new("INVERSE", "", "x⁻¹, the key of D (51)"),
    NamedKey::new("SIN", "", "SIN, the key of E (52)"),
    NamedKey::new("COS", "", "COS, the key of F (53)"),
    NamedKey::new("TAN", "", "TAN, the key of G (54)"),
    NamedKey::new("SQUARE", "", "x², the key of I (61)"),
    NamedKey::new("LOG", "", "LOG, the key of N (71)"),
    NamedKey::new("LN", "", "LN, the key of S (81)"),
    NamedKey::new("STO", "", "STO→, the key of X (91)"),
    NamedKey::new("NEG", "", "(-), the key of ? and ~ (104)"),
];

pub const LAYOUT: &[&str] = &[
    "{Y=} {WINDOW} {ZOOM} {TRACE} {GRAPH}",
    "{2ND} {MODE} {DEL} {LEFT} {UP} {RIGHT}",
    "{ALPHA} {XT} {STAT} {DOWN}",
    "{MATH} {APPS} {PRGM} {VARS} {CLEAR}",
    "{INVERSE} {SIN} {COS} {TAN} ^",
    "{SQUARE} , ( ) /",
    "{LOG} 7 8 9 *",
    "{LN} 4 5 6 -",
    "{STO} 1 2 3 +",
    "{ON} 0 . {NEG} {ENTER}",
];

/// A key, and what it types: by itself, after 2ND, and after ALPHA.
pub struct Cap {
    pub code: u8,
    name: &'static str,
    pub plain: &'static str,
    pub second: &'static str,
    pub alpha: &'static str,
}

const fn cap(code: u8, name: &'static str, [plain, second, alpha]: [&'static str; 3]) -> Cap {
    Cap { code, name, plain, second, alpha }
}

const SILENT: [&str; 3] = [""; 3];

#[rustfmt::skip]
const CAPS: &[Cap] = &[
    cap(11, "Y=", SILENT), cap(12, "WINDOW", SILENT), cap(13, "ZOOM", SILENT), cap(14, "TRACE", SILENT),
    cap(15, "GRAPH", SILENT), cap(21, "2ND", SILENT), cap(22, "MODE", SILENT), cap(23, "DEL", SILENT),
    cap(23, "BACKSPACE", SILENT), cap(24, "LEFT", SILENT), cap(25, "UP", SILENT), cap(26, "RIGHT", SILENT),
    cap(31, "ALPHA", SILENT), cap(33, "STAT", SILENT), cap(34, "DOWN", SILENT), cap(44, "VARS", SILENT),
    cap(45, "CLEAR", SILENT), cap(105, "ENTER", SILENT),
    cap(41, "MATH", ["", "", "A"]), cap(42, "APPS", ["", "", "B"]), cap(43, "PRGM", ["", "", "C"]),
    cap(51, "INVERSE", ["⁻¹", "", "D"]), cap(52, "SIN", ["sin(", "sin⁻¹(", "E"]),
    cap(53, "COS", ["cos(", "cos⁻¹(", "F"]), cap(54, "TAN", ["tan(", "tan⁻¹(", "G"]),
    cap(55, "", ["^", "π", "H"]),
    cap(61, "SQUARE", ["²", "√(", "I"]), cap(62, "", [",", "ᴇ", "J"]), cap(63, "", ["(", "{", "K"]),
    cap(64, "", [")", "}", "L"]), cap(65, "", ["/", "𝑒", "M"]),
    cap(71, "LOG", ["log(", "₁₀^(", "N"]), cap(72, "", ["7", "𝗎", "O"]), cap(73, "", ["8", "𝗏", "P"]),
    cap(74, "", ["9", "𝗐", "Q"]), cap(75, "", ["*", "[", "R"]),
    cap(81, "LN", ["ln(", "𝑒^(", "S"]), cap(82, "", ["4", "L₄", "T"]), cap(83, "", ["5", "L₅", "U"]),
    cap(84, "", ["6", "L₆", "V"]), cap(85, "", ["-", "]", "W"]),
    cap(91, "STO", ["→", "", "X"]), cap(92, "", ["1", "L₁", "Y"]), cap(93, "", ["2", "L₂", "Z"]),
    cap(94, "", ["3", "L₃", "θ"]), cap(95, "", ["+", "", "\""]),
    cap(102, "", ["0", "", " "]), cap(103, "", [".", "𝑖", ":"]), cap(104, "NEG", ["⁻", "Ans", "?"]),
    cap(32, "XT", ["X", "", ""]),
];

/// The key of the calculator that a key of the host or a script stands for.
pub fn cap_of(key: Key) -> Option<&'static Cap> {
    let character = match key {
        Key::Named(name) => return CAPS.iter().find(|cap| cap.name == name),
        Key::Char('~') => '⁻',
        Key::Char(character) | Key::Shift(character) => character.to_ascii_uppercase(),
        Key::Control(_) | Key::Alternate(_) => return None,
    };
    CAPS.iter().find(|cap| [cap.plain, cap.second, cap.alpha].iter().any(|text| text.chars().eq([character])))
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Keypad {
    waiting: Option<Key>,
    /// The held key, and when it is next repeated.
    repeating: Option<(Key, Ticks)>,
}

impl Keypad {
    /// The calculator's own look at the keys, some times each frame. Says whether ON was pressed.
    pub fn scan(&mut self, keys: &mut Keys, now: Ticks, clock: Clock) -> bool {
        if self.repeating.is_none() && keys.is_still() {
            return false;
        }
        if keys.strike_if(now, |key| key == ON).is_some() {
            return true;
        }
        // While one key waits, more strokes of it are dropped and other keys wait their turn.
        if let Some(key) = keys.strike_if(now, |key| self.waiting.is_none_or(|waiting| waiting == key)) {
            self.waiting = Some(key);
            let repeats = [Key::LEFT, Key::UP, Key::RIGHT, Key::DOWN, DELETE, BACKSPACE].contains(&key);
            self.repeating = repeats.then_some((key, now + clock.per_second * 2 / 5));
        }
        self.repeating = self.repeating.filter(|&(key, _)| keys.held(now).any(|held| held == key));
        if let Some((key, due)) = self.repeating.as_mut().filter(|repeating| repeating.1 <= now) {
            self.waiting.get_or_insert(*key);
            *due = now + clock.per_second / 12;
        }
        false
    }

    /// The key that was pressed since the last read, or else a script's next one.
    pub fn read(&mut self, keys: &mut Keys, now: Ticks) -> Option<Key> {
        let is_free = self.waiting.is_none();
        keys.take_if(now, |_| is_free).or(self.waiting.take())
    }
}
