//! The keyboard: which code POKEY gives for each key, and what each code types.
//!
//! A code is the key's place in the matrix, plus 64 with SHIFT and 128 with CTRL. BREAK, RESET and the three
//! console keys are wired apart from it.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on POKEY.

use typein_machine::{Key, NamedKey};

use crate::atascii::{self, *};

pub const SHIFT: u8 = 0x40;
pub const CONTROL: u8 = 0x80;
/// What location 764 holds while no key waits there.
pub const NO_KEY: u8 = 0xFF;
pub const HELP: u8 = 17;
/// CTRL-1 holds the output, and lets it go on.
pub const HOLD_OUTPUT: u8 = CONTROL | 31;

pub const BREAK: Key = Key::Named("BREAK");
pub const RESET: Key = Key::Named("RESET");
/// In the order of their bits in CONSOL.
pub const CONSOLE: [Key; 3] = [Key::Named("START"), Key::Named("SELECT"), Key::Named("OPTION")];

/// What a key may do instead of typing a character.
pub const NOTHING: u8 = 0x80;
pub const TOGGLE_INVERSE: u8 = 0x81;
pub const TOGGLE_CAPITALS: u8 = 0x82;
pub const LOCK_CAPITALS: u8 = 0x83;
pub const LOCK_GRAPHICS: u8 = 0x84;
pub const END_OF_FILE: u8 = 0x85;

/// What each code types. The ROM holds this table, and programs may put their own in its place.
pub const MEANINGS: [u8; 192] = {
    // A tilde is a place with no character.
    const PLAIN: &[u8; 64] = b"lj;~~k+*o~pu~i-=v~c~~bxz4~36~521, .n~m/~r~ey~twq9~07~8<>fhd~~gsa";
    const SHIFTED: &[u8; 64] = b"LJ:~~K\\^O~PU~I_|V~C~~BXZ$~#&~%\"![ ]N~M?~R~EY~TWQ(~)'~@~~FHD~~GSA";
    const SPECIAL: [(usize, [u8; 3]); 18] = [
        (2, [b';', b':', 123]),
        (6, [b'+', b'\\', LEFT]),
        (7, [b'*', b'^', RIGHT]),
        (12, [EOL; 3]),
        (14, [b'-', b'_', UP]),
        (15, [b'=', b'|', DOWN]),
        (26, [b'3', b'#', END_OF_FILE]),
        (28, [ESCAPE; 3]),
        (30, [b'2', b'"', BELL]),
        (32, [b',', b'[', 0]),
        (33, [b' '; 3]),
        (34, [b'.', b']', 96]),
        (39, [TOGGLE_INVERSE; 3]),
        (44, [TAB, SET_TAB, CLEAR_TAB]),
        (52, [BACKSPACE, DELETE_LINE, DELETE]),
        (54, [b'<', CLEAR, CLEAR]),
        (55, [b'>', INSERT_LINE, INSERT]),
        (60, [TOGGLE_CAPITALS, LOCK_CAPITALS, LOCK_GRAPHICS]),
    ];
    let mut table = [NOTHING; _];
    let mut key = 0;
    while key < 64 {
        if PLAIN[key] != b'~' {
            (table[key], table[64 + key]) = (PLAIN[key], SHIFTED[key]);
        }
        if PLAIN[key].is_ascii_lowercase() {
            table[128 + key] = PLAIN[key] & 0x1F;
        }
        key += 1;
    }
    let mut index = 0;
    while index < SPECIAL.len() {
        let key = SPECIAL[index].0;
        [table[key], table[64 + key], table[128 + key]] = SPECIAL[index].1;
        index += 1;
    }
    table
};

/// Each key that is not a character, with its code if it is in the matrix.
const NAMED: [(NamedKey, Option<u8>); 22] = [
    (NamedKey::new("ENTER", "Enter", "RETURN"), Some(12)),
    (NamedKey::new("UP", "Up", "cursor up (CTRL and -)"), Some(CONTROL | 14)),
    (NamedKey::new("DOWN", "Down", "cursor down (CTRL and =)"), Some(CONTROL | 15)),
    (NamedKey::new("LEFT", "Left", "cursor left (CTRL and +)"), Some(CONTROL | 6)),
    (NamedKey::new("RIGHT", "Right", "cursor right (CTRL and *)"), Some(CONTROL | 7)),
    (NamedKey::new("BACKSPACE", "Backspace", "rub out the last character"), Some(52)),
    (NamedKey::new("DELETE", "Delete", "delete a character"), Some(CONTROL | 52)),
    (NamedKey::new("INSERT", "Insert", "insert a character"), Some(CONTROL | 55)),
    (NamedKey::new("DELLINE", "Shift+Delete", "delete a line"), Some(SHIFT | 52)),
    (NamedKey::new("INSLINE", "Shift+Insert", "insert a line"), Some(SHIFT | 55)),
    (NamedKey::new("CLEAR", "Home", "clear the screen"), Some(SHIFT | 54)),
    (NamedKey::new("TAB", "Tab", "move to the next tab stop"), Some(44)),
    (NamedKey::new("SETTAB", "Shift+Tab", "set a tab stop"), Some(SHIFT | 44)),
    (NamedKey::new("ESC", "Esc", "show the next control key instead of obeying it"), Some(28)),
    (NamedKey::new("OPTION", "F2", "the OPTION key"), None),
    (NamedKey::new("SELECT", "F3", "the SELECT key"), None),
    (NamedKey::new("START", "F4", "the START key"), None),
    (NamedKey::new("BREAK", "F7", "stop the program").interrupting(), None),
    (NamedKey::new("RESET", "F5", "return to GRAPHICS 0, keeping the program").interrupting(), None),
    (NamedKey::new("HELP", "F6", "the HELP key"), Some(HELP)),
    (NamedKey::new("CAPS", "F8", "switch between capitals and lower case"), Some(60)),
    (NamedKey::new("INVERSE", "End", "switch inverse video on or off"), Some(39)),
];

pub static KEYS: [NamedKey; NAMED.len()] = {
    let mut keys = [NAMED[0].0; _];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = NAMED[index].0;
        index += 1;
    }
    keys
};

pub const KEYPAD: &[&str] = &[
    "{HELP} {START} {SELECT} {OPTION} {RESET} {BREAK}",
    "{ESC} 1 2 3 4 5 6 7 8 9 0 < > {BACKSPACE}",
    "{TAB} Q W E R T Y U I O P - = {ENTER}",
    "A S D F G H J K L ; + * {CAPS}",
    "Z X C V B N M , . / {INVERSE} {CLEAR}",
    "! \" # $ % & ' @ ( ) : ? ^",
    "{SPACE} {LEFT} {UP} {DOWN} {RIGHT}",
];

/// The code of a key of the matrix. The machine starts in capitals, so a letter of either case is its plain key.
pub fn code(key: Key) -> Option<u8> {
    let typing = |character: char| {
        let wanted = atascii::from_char(character.to_ascii_lowercase()).filter(|code| *code < NOTHING)?;
        MEANINGS.iter().position(|&meaning| meaning == wanted).map(|code| code as u8)
    };
    match key {
        Key::Char(character) => typing(character),
        Key::Shift(character) => typing(character).map(|code| code | SHIFT),
        Key::Control(character) => typing(character).map(|code| code | CONTROL),
        Key::Alternate(_) => None,
        Key::Named(name) => NAMED.iter().find(|named| named.0.name == name)?.1,
    }
}

/// What a program reads for a key: its code and its character or, for a console key, CONSOL.
pub fn numbers(key: Key) -> Vec<u8> {
    const NONE_DOWN: u8 = 0b111;
    let console = CONSOLE.iter().position(|&console| console == key).map(|bit| NONE_DOWN ^ 1 << bit);
    let character = code(key).and_then(|code| MEANINGS.get(usize::from(code))).map(u8::to_ascii_uppercase);
    [code(key), character, console].into_iter().flatten().collect()
}

pub fn is_console(key: Key) -> bool {
    CONSOLE.contains(&key)
}

pub fn is_help(key: Key) -> bool {
    code(key) == Some(HELP)
}

/// Whether the key never shows in location 764.
pub fn is_apart(key: Key) -> bool {
    is_console(key) || is_help(key)
}
