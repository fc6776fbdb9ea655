//! The sixteen graphics modes, and how GRAPHICS lays one out below RAMTOP.
//!
//! From the top down come the text window (whether it is shown or not), the screen, and the display list.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on screen memory.

use super::error::{Code, Result};
use crate::addresses::*;
use crate::chips::Memory;
use crate::chips::antic::{JVB, LIST_WRAP, LMS, SCREEN_WRAP};

pub const TEXT_COLUMNS: u16 = 40;
pub const TEXT_ROWS: u8 = 24;
pub const WINDOW_ROWS: u8 = 4;

const WINDOW_SIZE: u16 = TEXT_COLUMNS * WINDOW_ROWS as u16;
const EIGHT_BLANK_LINES: u8 = 0x70;
const TEXT_LINE: u8 = 2;
/// In the modes that need 8K, the row that starts the second 4K.
const SECOND_HALF: u8 = 94;

/// The top bits of PRIOR in GRAPHICS 9, 10 and 11.
const SIXTEEN_SHADES: u8 = 0x40;
const NINE_COLOURS: u8 = 0x80;
const SIXTEEN_HUES: u8 = 0xC0;

/// SDMCTL for a playfield of normal width.
pub const SCREEN_ON: u8 = 34;
pub const FIRST_COLOURS: [u8; 5] = [0x28, 0xCA, 0x94, 0x46, 0x00];

#[derive(Clone, Copy)]
pub struct Mode {
    antic: u8,
    pub columns: u16,
    pub rows: u8,
    /// The bits in a pixel or character.
    pub bits: u8,
    /// How far below RAMTOP the screen starts.
    depth: u16,
    /// The top bits of PRIOR.
    gtia: u8,
}

const fn mode(antic: u8, columns: u16, rows: u8, bits: u8, depth: u16, gtia: u8) -> Mode {
    Mode { antic, columns, rows, bits, depth, gtia }
}

/// By the number that GRAPHICS takes: ANTIC's mode, columns, rows, bits, depth and GTIA's mode.
const MODES: [Mode; 16] = [
    mode(2, 40, 24, 8, 960, 0),
    mode(6, 20, 24, 8, 640, 0),
    mode(7, 20, 12, 8, 400, 0),
    mode(8, 40, 24, 2, 400, 0),
    mode(9, 80, 48, 1, 640, 0),
    mode(10, 80, 48, 2, 1120, 0),
    mode(11, 160, 96, 1, 2080, 0),
    mode(13, 160, 96, 2, 4000, 0),
    mode(15, 320, 192, 1, 7856, 0),
    mode(15, 80, 192, 4, 7856, SIXTEEN_SHADES),
    mode(15, 80, 192, 4, 7856, NINE_COLOURS),
    mode(15, 80, 192, 4, 7856, SIXTEEN_HUES),
    mode(4, 40, 24, 8, 1120, 0),
    mode(5, 40, 12, 8, 640, 0),
    mode(12, 160, 192, 1, 4000, 0),
    mode(14, 160, 192, 2, 7856, 0),
];

/// Whether the mode that the system believes in shows letters.
pub fn shows_text(memory: &Memory) -> bool {
    Mode::numbered(memory[DINDEX]).bits == 8
}

impl Mode {
    pub fn numbered(number: u8) -> Self {
        MODES[usize::from(number & 0x0F)]
    }

    pub fn row_size(self) -> u16 {
        self.columns * u16::from(self.bits) / 8
    }

    pub fn size(self) -> u16 {
        self.row_size() * u16::from(self.rows)
    }

    /// The display list for a screen at `screen`, without its closing jump.
    fn list(self, screen: u16, window: Option<u16>) -> Vec<u8> {
        let mut list = vec![EIGHT_BLANK_LINES; 3];
        let mut add_row = |antic: u8, address: Option<u16>| match address {
            Some(address) => list.extend([antic | LMS].into_iter().chain(address.to_le_bytes())),
            None => list.push(antic),
        };
        for row in 0..if window.is_some() { self.rows / 6 * 5 } else { self.rows } {
            let needs_address = row == 0 || row == SECOND_HALF && self.size() > SCREEN_WRAP;
            add_row(self.antic, needs_address.then(|| screen.wrapping_add(u16::from(row) * self.row_size())));
        }
        for row in 0..if window.is_some() { WINDOW_ROWS } else { 0 } {
            add_row(TEXT_LINE, window.filter(|_| row == 0));
        }
        list
    }
}

/// Sets the display list, the shadow registers and the screen's variables for a mode. It clears nothing.
pub fn lay_out(memory: &mut Memory, number: u8, wants_window: bool) -> Result {
    let (mode, top) = (Mode::numbered(number), u16::from_be_bytes([memory[RAMTOP], 0]));
    let (screen, window) = (top.wrapping_sub(mode.depth), top.wrapping_sub(WINDOW_SIZE));
    let has_window = wants_window && mode.antic != TEXT_LINE && mode.gtia == 0;
    let mut list = mode.list(screen, has_window.then_some(window));
    let size = list.len() as u16 + 3;
    // A list ends where the screen starts, unless it might cross a page there.
    let end = if screen & 0xFF < size || mode.size() > 2048 { screen & 0xFF00 } else { screen };
    let start = end.wrapping_sub(size);
    debug_assert_eq!(start / LIST_WRAP, end.wrapping_sub(1) / LIST_WRAP);
    if start <= memory.word(APPMHI) {
        return Err(Code::NO_SCREEN_MEMORY);
    }
    list.extend([JVB].into_iter().chain(start.to_le_bytes()));
    memory.set_all(start, list);

    for (address, word) in [(SDLSTL, start), (MEMTOP, start - 1), (SAVMSC, screen), (TXTMSC, window)] {
        memory.set_word(address, word);
    }
    let bytes = [
        (DINDEX, number & 0x0F),
        (BOTSCR, if has_window { WINDOW_ROWS } else { TEXT_ROWS }),
        (GPRIOR, memory[GPRIOR] & 0x3F | mode.gtia),
        (SDMCTL, SCREEN_ON),
        (CHBAS, CHARSET.to_be_bytes()[0]),
        (CHACT, 2),
        (CRSINH, 0),
    ];
    bytes.into_iter().for_each(|(address, byte)| memory.set(address, byte));
    memory.set_all(COLOR0, FIRST_COLOURS);
    if mode.gtia == SIXTEEN_HUES {
        // All sixteen hues take the background's luminance, so it must not be black.
        memory.set(COLOR4, 6);
    }
    Ok(())
}
