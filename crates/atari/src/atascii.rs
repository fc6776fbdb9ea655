//! ATASCII, the Atari's character set, and the different order in which screen memory holds it.
//!
//! Codes 0 to 31 are graphics, typed with CTRL. The top bit makes any character inverse video. Sixteen codes
//! also act on the screen editor.

use typein_machine::picture::Look;

pub const ESCAPE: u8 = 27;
pub const UP: u8 = 28;
pub const DOWN: u8 = 29;
pub const LEFT: u8 = 30;
pub const RIGHT: u8 = 31;
pub const CLEAR: u8 = 125;
pub const BACKSPACE: u8 = 126;
pub const TAB: u8 = 127;
pub const EOL: u8 = 155;
pub const DELETE_LINE: u8 = 156;
pub const INSERT_LINE: u8 = 157;
pub const CLEAR_TAB: u8 = 158;
pub const SET_TAB: u8 = 159;
pub const BELL: u8 = 253;
pub const DELETE: u8 = 254;
pub const INSERT: u8 = 255;

/// The bit that shows a character in inverse video.
pub const INVERSE: u8 = 0x80;

const GRAPHICS: [char; 32] = [
    '♥', '├', '▕', '┘', '┤', '┐', '╱', '╲', '◢', '▗', '◣', '▝', '▘', '▔', '▂', '▖', //
    '♣', '┌', '─', '┼', '●', '▄', '▎', '┬', '┴', '▌', '└', '␛', '↑', '↓', '←', '→',
];

/// Fonts and converters for the Atari put code `n` at this code point plus `n`.
const PRIVATE_USE: u32 = 0xE000;

/// Whether the screen editor acts on this code instead of showing it.
pub const fn is_control(code: u8) -> bool {
    matches!(code & !INVERSE, ESCAPE..=RIGHT | CLEAR..=TAB)
}

/// The Unicode character that looks most like `code`. Inverse video is lost.
pub fn to_char(code: u8) -> char {
    match code & !INVERSE {
        code @ 0..32 => GRAPHICS[usize::from(code)],
        96 => '♦',
        123 => '♠',
        CLEAR => '↰',
        BACKSPACE => '◀',
        TAB => '▶',
        code => code.into(),
    }
}

/// The code of a character. ASCII keeps its codes, as in a listing that was copied byte for byte.
pub fn from_char(character: char) -> Option<u8> {
    if character.is_ascii() {
        return Some(character as u8);
    }
    let private = u32::from(character).checked_sub(PRIVATE_USE).and_then(|code| code.try_into().ok());
    let code = |Look { shape, reversed }| {
        Some((0..INVERSE).find(|&code| to_char(code) == shape)? | if reversed { INVERSE } else { 0 })
    };
    private.or_else(|| Look::of(character).resemblances().find_map(code))
}

/// The byte that shows `code` in screen memory.
pub const fn to_screen(code: u8) -> u8 {
    match code & !INVERSE {
        0..32 => code + 64,
        32..96 => code - 32,
        _ => code,
    }
}

/// The character that a byte of screen memory shows.
pub const fn from_screen(byte: u8) -> u8 {
    match byte & !INVERSE {
        0..64 => byte + 32,
        64..96 => byte - 64,
        _ => byte,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_of_a_character_gives_its_code() {
        let reversed = typein_machine::picture::reversed;
        let codes = [reversed('A'), reversed('♥'), reversed(' '), '🮇', '◥', '►'].map(from_char);
        assert_eq!(codes, [193, 128, 160, 2, 138, TAB].map(Some));
    }

    #[test]
    fn the_conversions_undo_each_other() {
        for code in 0..=255 {
            assert_eq!(from_screen(to_screen(code)), code);
            assert_eq!(from_char(to_char(code)), Some(code & !INVERSE));
        }
        assert_eq!(b" Aa\0".map(to_screen), [0, 33, 97, 64]);
    }
}
