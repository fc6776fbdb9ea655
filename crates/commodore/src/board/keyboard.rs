//! The three keyboards: where each key lies in the matrix, and which code it gives.
//!
//! A position is eight times the row that the machine selects, plus the bit that it then reads.

use typein_machine::{Key, NamedKey};

use super::Context;
use crate::{Kind, petscii};

pub const STOP: Key = Key::Named("STOP");
pub const RESET: Key = Key::Named("RESET");
pub const RESTORE: Key = Key::Named("RESTORE");

// The shift keys, as the operating system notes them. They stand for themselves in a matrix.
const SHIFT: u8 = 1;
const COMMODORE: u8 = 2;
const CONTROL: u8 = 4;

const C64_MATRIX: &[u8] =
    b"\x14\r\x1D\x88\x85\x86\x87\x113WA4ZSE\x015RD6CFTX7YG8BHUV9IJ0MKON+PL-.:@,\\*;\x13\x01=^/1_\x042 \x02Q\x03";
const VIC20_MATRIX: &[u8] =
    b"13579+\\\x14_WRYIP*\r\x04ADGJL;\x1D\x03\x01XVN,/\x11 ZCBM.\x01\x85\x02SFHK:=\x86QETUO@^\x8724680-\x13\x88";
const PET_MATRIX: &[u8] =
    b"!#%&(_\x13\x1D\"$'\\)\x00\x11\x14QETUO^79WRYIP\x008/ADGJL\x0046SFHK:\x005*ZCBM;\r13XVN,?\x002+\x01@]\x00>\x010-\x12[ <\x03\x00.=";

/// Each named key with its code. The PET has only those before RESET.
const NAMED: [(NamedKey, u8); 25] = [
    (NamedKey::new("ENTER", "Enter", "RETURN"), petscii::RETURN),
    (NamedKey::new("UP", "Up", "cursor up"), petscii::UP),
    (NamedKey::new("DOWN", "Down", "cursor down"), petscii::DOWN),
    (NamedKey::new("LEFT", "Left", "cursor left"), petscii::LEFT),
    (NamedKey::new("RIGHT", "Right", "cursor right"), petscii::RIGHT),
    (NamedKey::new("HOME", "Home", "cursor to the top left"), petscii::HOME),
    (NamedKey::new("CLEAR", "Shift+Home", "CLR: clears the screen"), petscii::CLEAR),
    (NamedKey::new("DEL", "Backspace", "deletes to the left"), petscii::DELETE),
    (NamedKey::new("INST", "Insert", "opens a space"), petscii::INSERT),
    (NamedKey::new("RVS", "Tab", "reverse video on"), petscii::REVERSE_ON),
    (NamedKey::new("OFF", "Shift+Tab", "reverse video off"), petscii::REVERSE_OFF),
    (NamedKey::new("SHIFT", "", "SHIFT alone"), SHIFT),
    (NamedKey::new("STOP", "Esc", "RUN/STOP: breaks into the program").interrupting(), petscii::STOP),
    (
        NamedKey::new("RESET", "Shift+Esc", "RUN/STOP with RESTORE: resets screen and sound").interrupting(),
        petscii::STOP,
    ),
    (NamedKey::new("RESTORE", "End", "RESTORE alone").interrupting(), 0),
    (NamedKey::new("CBM", "", "the Commodore key alone"), COMMODORE),
    (NamedKey::new("CTRL", "", "CTRL alone"), CONTROL),
    (NamedKey::new("F1", "F1", "f1"), 133),
    (NamedKey::new("F2", "F2", "f2"), 137),
    (NamedKey::new("F3", "F3", "f3"), 134),
    (NamedKey::new("F4", "F4", "f4"), 138),
    (NamedKey::new("F5", "F5", "f5"), 135),
    (NamedKey::new("F6", "F6", "f6"), 139),
    (NamedKey::new("F7", "F7", "f7"), 136),
    (NamedKey::new("F8", "F8", "f8"), 140),
];

pub static KEYS: [NamedKey; NAMED.len()] = {
    let (mut keys, mut index) = ([NAMED[0].0; NAMED.len()], 0);
    while index < NAMED.len() {
        keys[index] = NAMED[index].0;
        index += 1;
    }
    keys
};
pub const PET_KEYS: usize = 13;

/// What the fingers do for a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// `None` for a shift key alone.
    pub position: Option<u8>,
    pub shifts: u8,
}

pub fn matrix(kind: Kind) -> &'static [u8] {
    match kind {
        Kind::C64 => C64_MATRIX,
        Kind::Vic20 => VIC20_MATRIX,
        Kind::Pet => PET_MATRIX,
    }
}

/// The number by which the zero page tells which key is down. The PET counts backwards.
pub fn number(kind: Kind, position: Option<u8>) -> u8 {
    match kind {
        Kind::Pet => position.map_or(255, |position| 80 - position),
        _ => position.unwrap_or(64),
    }
}

/// The code for the key with this number.
pub fn decode(kind: Kind, number: u8, shifts: u8) -> Option<u8> {
    code_at(kind, if kind == Kind::Pet { 80u8.checked_sub(number)? } else { number }, shifts)
}

fn code_at(kind: Kind, position: u8, shifts: u8) -> Option<u8> {
    let plain = *matrix(kind)
        .get(usize::from(position))
        .filter(|&&key| !matches!(key, 0 | SHIFT | COMMODORE | CONTROL))?;
    let shifted = match plain {
        _ if kind == Kind::Pet => plain | petscii::SHIFT,
        133..=136 => plain + 4,
        0..0x20 => plain | petscii::SHIFT,
        b'1'..=b'9' | b',' | b'.' | b'/' => plain ^ 0x10,
        b':' => b'[',
        b';' => b']',
        _ => petscii::with_shift(plain).unwrap_or(plain),
    };
    match shifts {
        0 => Some(plain),
        SHIFT => Some(shifted),
        CONTROL.. => petscii::with_control(plain),
        _ => petscii::with_commodore(plain).or(Some(shifted)),
    }
}

pub fn press(kind: Kind, key: Key) -> Option<Press> {
    let ascii = |character: char| petscii::from_sign(character.to_ascii_uppercase());
    let (code, shifts) = match key {
        Key::Char('π') => (222, 0),
        Key::Char(character) => (ascii(character)?, 0),
        Key::Shift(character) => (ascii(character)?, SHIFT),
        Key::Alternate(character) => (ascii(character)?, if kind == Kind::Pet { SHIFT } else { COMMODORE }),
        Key::Control(character) if kind != Kind::Pet => (ascii(character)?, CONTROL),
        Key::Control(_) => return None,
        Key::Named(name) => match NAMED.iter().find(|named| named.0.name == name)?.1 {
            0 => return None,
            shifts @ (SHIFT | COMMODORE | CONTROL) => return Some(Press { position: None, shifts }),
            code => (code, 0),
        },
    };
    [0, SHIFT, COMMODORE, CONTROL].into_iter().find_map(|needed| {
        let position = (0..matrix(kind).len() as u8).find(|&at| code_at(kind, at, needed) == Some(code))?;
        Some(Press { position: Some(position), shifts: needed | shifts })
    })
}

/// The code that a key types.
pub fn code(kind: Kind, key: Key) -> Option<u8> {
    press(kind, key).and_then(|press| code_at(kind, press.position?, press.shifts))
}

/// The switches that a key closes, as one bit for each position.
pub fn switches(kind: Kind, key: Key) -> u128 {
    let Some(Press { position, shifts }) = press(kind, key) else { return 0 };
    let held = [SHIFT, COMMODORE, CONTROL].into_iter().filter(|shift| shifts & shift != 0);
    let positions = held.filter_map(|shift| matrix(kind).iter().position(|&other| other == shift));
    positions.chain(position.map(usize::from)).fold(0, |set, position| set | 1 << position)
}

/// The bits that closed switches pull low, when the given rows are selected.
pub fn columns(closed: u128, rows: u16) -> u8 {
    let selected = closed.to_le_bytes().into_iter().enumerate().filter(|(row, _)| rows >> row & 1 != 0);
    selected.fold(0, |columns, (_, bits)| columns | bits)
}

/// The rows that closed switches pull low, when it is columns that are driven low.
pub fn rows(closed: u128, columns: u8) -> u8 {
    (0..8).fold(0, |rows, row| rows | u8::from((closed >> (8 * row)) as u8 & columns != 0) << row)
}

impl Context<'_> {
    /// A program reads the matrix: the switches closed by every key of which `shows` lets it see something.
    pub(super) fn closed_switches(&mut self, kind: Kind, shows: impl Fn(u128) -> bool) -> u128 {
        let seen = self.io.keys.level(self.now, self.reader.into(), |key| shows(switches(kind, key)));
        seen.fold(0, |closed, key| closed | switches(kind, key))
    }
}
