//! PETSCII, the screen codes that stand for it in video memory, and what both look like in Unicode.
//!
//! Codes 96 to 127 and 224 to 255 repeat 192 to 223 and 160 to 190. Each machine has two character sets:
//! capitals with graphics, and small letters with capitals.

use typein_machine::picture::Look;

pub const STOP: u8 = 3;
pub const LOCK_CASE: u8 = 8;
pub const UNLOCK_CASE: u8 = 9;
pub const RETURN: u8 = 13;
pub const LOWER_CASE: u8 = 14;
pub const DOWN: u8 = 17;
pub const REVERSE_ON: u8 = 18;
pub const HOME: u8 = 19;
pub const DELETE: u8 = 20;
pub const RIGHT: u8 = 29;
pub const QUOTE: u8 = b'"';
pub const RUN: u8 = 131;
pub const SHIFT_RETURN: u8 = 141;
pub const UPPER_CASE: u8 = 142;
pub const UP: u8 = 145;
pub const REVERSE_OFF: u8 = 146;
pub const CLEAR: u8 = 147;
pub const INSERT: u8 = 148;
pub const LEFT: u8 = 157;
pub const SHIFT_SPACE: u8 = 160;
pub const PI: u8 = 255;
/// The bit that SHIFT adds to a letter.
pub const SHIFT: u8 = 0x80;
/// The bit that reverse video adds to a screen code.
pub const REVERSED: u8 = 0x80;

/// The code that selects each colour.
pub const COLOURS: [u8; 16] = [144, 5, 28, 159, 156, 30, 31, 158, 129, 149, 150, 151, 152, 153, 154, 155];

/// The key that gives each of the codes 161 to 191 with the Commodore key. A blank marks those that take SHIFT.
const COMMODORE_KEYS: &[u8; 31] = b"KIT@G+M\\ NQDZSPAERWHJLYUO FCXVB";
/// The graphics that SHIFT gives on keys other than letters.
const SHIFTED_SIGNS: [(u8, u8); 7] =
    [(b' ', 160), (b'\\', 169), (b'@', 186), (b'*', 192), (b'+', 219), (b'-', 221), (b'^', 222)];

/// The screen codes 64 to 127 of the set with graphics.
const GRAPHICS: &str = "─♠🭲🭸🭷🭶🭺🭱🭴╮╰╯🭼╲╱🭽🭾●🭻♥🭰╭╳○♣🭵♦┼🮌│π◥\u{A0}▌▄▔▁▏▒▕🮏◤🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃🭿▖▝┘▘▚";
/// What the other set has in their place, apart from the capitals.
const TEXT_GRAPHICS: [(u8, char); 4] = [(94, '🮖'), (95, '🮘'), (105, '🮙'), (122, '✓')];

pub const fn is_control(code: u8) -> bool {
    code & 0x7F < 0x20
}

/// The code that a key gives with SHIFT, if that is a graphic or a capital.
pub fn with_shift(key: u8) -> Option<u8> {
    let sign = SHIFTED_SIGNS.iter().find(|sign| sign.0 == key).map(|sign| sign.1);
    if key.is_ascii_uppercase() { Some(key | SHIFT) } else { sign }
}

/// The code that a key gives with the Commodore key.
pub fn with_commodore(key: u8) -> Option<u8> {
    match key {
        b'1'..=b'8' => Some(COLOURS[usize::from(key - b'1') + 8]),
        b'-' => Some(220),
        b'*' => Some(223),
        b' ' => None,
        _ => COMMODORE_KEYS.iter().position(|&other| other == key).map(|index| 161 + index as u8),
    }
}

/// The code that a key gives with CTRL.
pub fn with_control(key: u8) -> Option<u8> {
    match key {
        b'1'..=b'8' => Some(COLOURS[usize::from(key - b'1')]),
        b'9' => Some(REVERSE_ON),
        b'0' => Some(REVERSE_OFF),
        b'@'..=b'_' => Some(key & 0x1F),
        _ => None,
    }
}

/// A control code gets the reversed character that shows it in quotes.
pub const fn to_screen(code: u8) -> u8 {
    match code {
        0x00..=0x1F => code + 0x80,
        0x20..=0x3F => code,
        0x40..=0x5F | 0xA0..=0xBF => code - 0x40,
        0x60..=0x7F => code - 0x20,
        0x80..=0x9F => code + 0x40,
        0xC0..=0xFE => code - 0x80,
        PI => 0x5E,
    }
}

/// The printable code that shows as `screen`, with reverse video ignored.
pub const fn from_screen(screen: u8) -> u8 {
    match screen & 0x7F {
        screen @ (0x00..=0x1F | 0x60..) => screen + 0x40,
        screen @ 0x20..=0x3F => screen,
        screen => screen + 0x80,
    }
}

/// What a screen code looks like, with reverse video ignored.
pub fn appearance(screen: u8, lower_case: bool) -> char {
    match screen & 0x7F {
        letter @ 1..=26 if lower_case => (b'a' + letter - 1).into(),
        28 => '£',
        30 => '↑',
        31 => '←',
        96 => ' ',
        screen @ 0..=63 => from_screen(screen).into(),
        letter @ 65..=90 if lower_case => letter.into(),
        screen => {
            let special = TEXT_GRAPHICS.iter().find(|other| lower_case && other.0 == screen);
            special.map(|other| other.1).or(GRAPHICS.chars().nth(usize::from(screen - 64))).unwrap_or(' ')
        }
    }
}

/// The code of a character that is not a letter. One in reverse video is the control code that lists so, if any does.
pub fn from_sign(character: char) -> Option<u8> {
    let code = |Look { shape, reversed }| {
        let shape = if reversed { shape.to_ascii_uppercase() } else { shape };
        let code = from_shape(shape)?;
        let control =
            (0..=u8::MAX).find(|&control| reversed && to_screen(control) == to_screen(code) | REVERSED);
        Some(control.unwrap_or(code))
    };
    Look::of(character).resemblances().find_map(code)
}

/// Characters that PETSCII lacks are read as petcat reads them.
fn from_shape(character: char) -> Option<u8> {
    Some(match character {
        ' '..='_' => character as u8,
        '\t' => b' ',
        '£' => b'\\',
        '↑' => b'^',
        '←' => b'_',
        'π' | '~' => PI,
        '`' | '━' => 192,
        '|' | '┃' => 221,
        '•' => 209,
        '✓' => 186,
        _ => from_screen(64 + GRAPHICS.chars().position(|graphic| graphic == character)? as u8),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_graphic_is_read_back_from_its_appearance() {
        for screen in (64..128).filter(|&screen| screen != 96) {
            assert_eq!(from_sign(appearance(screen, false)).map(to_screen), Some(screen));
        }
    }

    #[test]
    fn reversed_characters_are_the_control_codes_that_list_so() {
        let codes = ['Q', 'q', '♥', ']', '│', 'π', '7']
            .map(|shape| from_sign(typein_machine::picture::reversed(shape)));
        assert_eq!(codes, [DOWN, DOWN, CLEAR, RIGHT, LEFT, 158, b'7'].map(Some));
        assert_eq!(from_sign('◣'), Some(159));
    }

    #[test]
    fn keys_give_their_graphics() {
        assert_eq!([b'A', b'Q', b'+', b'B'].map(with_commodore), [176, 171, 166, 191].map(Some));
        assert_eq!(with_shift(b'S').map(|code| appearance(to_screen(code), false)), Some('♥'));
    }
}
