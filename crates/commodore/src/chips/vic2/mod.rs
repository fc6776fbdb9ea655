//! The 6567 and 6569 VIC-II: the 64's picture.
//!
//! The chip works a scan line at a time, with the registers as they are when the line's display begins. A
//! change in the middle of a line shows from the next. Its counters follow the real ones, so scrolling,
//! delayed rows, reused sprites and open top and bottom borders all work.
//!
//! A line is due only if it is drawn or has a sprite on it, since only those read memory. The rest are counted
//! off together when a register is touched.
//!
//! Reference: Christian Bauer, *The MOS 6567/6569 video controller (VIC-II) and its application in the Commodore 64*.

mod counters;
mod line;
mod sprite;

use std::ops::Range;

use typein_machine::Ticks;

use super::{NEVER, Raster, TextScreen, VideoMemory};

pub const WIDTH: usize = 384;
pub const HEIGHT: usize = 272;
/// Where the text screen starts in the picture.
pub const LEFT: usize = 32;
pub const TOP: usize = 35;

pub const NTSC: Raster = Raster { cycles_per_line: 65, lines: 263 };
pub const PAL: Raster = Raster { cycles_per_line: 63, lines: 312 };

const FIRST_DRAWN_LINE: u16 = 16;
/// The lines in which a row of characters may begin.
const FETCH_LINES: Range<u16> = 48..248;
/// The cycle of a line at which its display begins.
const DISPLAY_CYCLE: Ticks = 14;
const CYCLES_PER_ROW_FETCH: Ticks = 43;
const SPRITE_BYTES: u8 = 63;

const SPRITE_X_HIGH: usize = 0x10;
const CONTROL_Y: usize = 0x11;
const RASTER: usize = 0x12;
const SPRITES_ON: usize = 0x15;
const CONTROL_X: usize = 0x16;
const SPRITES_TALL: usize = 0x17;
const POINTERS: usize = 0x18;
const FLAGS: usize = 0x19;
const MASK: usize = 0x1A;
const SPRITES_BEHIND: usize = 0x1B;
const SPRITES_MULTICOLOUR: usize = 0x1C;
const SPRITES_WIDE: usize = 0x1D;
const SPRITE_HITS: usize = 0x1E;
const PICTURE_HITS: usize = 0x1F;
const BORDER: usize = 0x20;
const BACKGROUNDS: usize = 0x21;
const SPRITE_SHARED_COLOURS: usize = 0x25;
const SPRITE_COLOURS: usize = 0x27;
const UNUSED: usize = 0x2F;

// The two control registers.
const SCROLL: u8 = 0x07;
const FULL_SIZE: u8 = 0x08;
const DISPLAY_ON: u8 = 0x10;
const MULTICOLOUR: u8 = 0x10;
const BITMAP: u8 = 0x20;
const EXTENDED_COLOUR: u8 = 0x40;

// The interrupt flags.
const AT_RASTER: u8 = 1;
const HIT_PICTURE: u8 = 2;
const HIT_SPRITE: u8 = 4;

#[derive(Clone, Debug)]
pub struct Vic2 {
    registers: [u8; 64],
    pub raster: Raster,
    /// The next line to work, and when.
    line: u16,
    line_at: Ticks,
    /// When the raster next reaches the line that the registers ask for.
    compare_at: Ticks,
    /// Whether the display was on when this frame's first row could begin.
    shows_rows: bool,
    in_vertical_border: bool,
    /// The line within the row of characters. `None` is the idle state between rows.
    row_line: Option<u16>,
    /// The number of characters before the row, and the screen that it was fetched from.
    row_start: u16,
    row_screen: u16,
    /// One bit for each sprite that is being shown, and for each whose present row is to be shown again.
    showing: u8,
    repeating: u8,
    sprite_offsets: [u8; 8],
    /// When a line next follows the y of a sprite that is on.
    sprite_starts_at: Ticks,
    /// The cycles that the latest line took from the processor.
    pub stolen: Ticks,
    pub finished_frame: bool,
    pub due: Ticks,
}

impl Vic2 {
    pub fn new(pal: bool) -> Self {
        let raster = if pal { PAL } else { NTSC };
        Self {
            registers: [0; 64],
            raster,
            line: 0,
            line_at: DISPLAY_CYCLE,
            compare_at: raster.per_frame(),
            shows_rows: false,
            in_vertical_border: true,
            row_line: None,
            row_start: 0,
            row_screen: 0,
            showing: 0,
            repeating: 0,
            sprite_offsets: [0; 8],
            sprite_starts_at: NEVER,
            stolen: 0,
            finished_frame: false,
            due: NEVER,
        }
    }

    #[inline(always)]
    pub fn interrupts(&self) -> bool {
        self.registers[FLAGS] & self.registers[MASK] != 0
    }

    fn screen(&self) -> u16 {
        u16::from(self.registers[POINTERS] >> 4) << 10
    }

    pub fn text_screen(&self) -> TextScreen {
        TextScreen {
            address: self.screen(),
            columns: 40,
            rows: 25,
            left: LEFT as i32 + i32::from(self.registers[CONTROL_X] & SCROLL),
            top: TOP as i32 + i32::from(self.registers[CONTROL_Y] & SCROLL) - 3,
            lower_case: self.registers[POINTERS] & 0x0E == 6,
        }
    }

    /// The cycles that the chip takes from the processor in a whole frame.
    pub fn stolen_per_frame(&self) -> Ticks {
        let rows = if self.registers[CONTROL_Y] & DISPLAY_ON != 0 { 25 * CYCLES_PER_ROW_FETCH } else { 0 };
        rows + 21 * sprite_cycles(self.registers[SPRITES_ON])
    }

    /// Reads one of the two registers that hold the raster's line, which changes nothing.
    #[inline(always)]
    pub fn read_raster(&self, register: u16, now: Ticks) -> Option<u8> {
        match usize::from(register & 63) {
            CONTROL_Y => Some(self.registers[CONTROL_Y] & 0x7F | (self.raster_line(now) >> 8 << 7) as u8),
            RASTER => Some(self.raster_line(now) as u8),
            _ => None,
        }
    }

    /// Counts from the line that was worked last, if that is recent.
    #[inline(always)]
    fn raster_line(&self, now: Ticks) -> u16 {
        let cycles_per_line = self.raster.cycles_per_line;
        match (now + DISPLAY_CYCLE).checked_sub(self.line_at) {
            None if self.line > 0 => self.line - 1,
            Some(cycles) if cycles < cycles_per_line => self.line,
            _ => self.raster.line_at(now),
        }
    }

    pub fn read(&mut self, register: u16, now: Ticks) -> u8 {
        if let Some(byte) = self.read_raster(register, now) {
            return byte;
        }
        self.compare(now);
        let register = usize::from(register & 63);
        let byte = self.registers[register];
        match register {
            CONTROL_X => byte | 0xC0,
            POINTERS => byte | 1,
            FLAGS => byte | 0x70 | u8::from(self.interrupts()) << 7,
            SPRITE_HITS | PICTURE_HITS => std::mem::take(&mut self.registers[register]),
            UNUSED.. => 0xFF,
            MASK | BORDER.. => byte | 0xF0,
            _ => byte,
        }
    }

    /// The chip must have caught up.
    pub fn write(&mut self, register: u16, byte: u8, now: Ticks) {
        let (register, wanted) = (usize::from(register & 63), self.wanted_line());
        match register {
            FLAGS => self.registers[FLAGS] &= !byte,
            SPRITE_HITS | PICTURE_HITS => {}
            MASK | BORDER.. => self.registers[register] = byte & 15,
            _ => self.registers[register] = byte,
        }
        if register == SPRITES_ON || register < SPRITE_X_HIGH && register % 2 == 1 {
            self.schedule_sprites();
        }
        if self.wanted_line() != wanted {
            self.registers[FLAGS] |=
                if self.wanted_line() == self.raster.line_at(now) { AT_RASTER } else { 0 };
            self.schedule_compare(now);
        }
    }

    fn wanted_line(&self) -> u16 {
        u16::from(self.registers[CONTROL_Y] >> 7) << 8 | u16::from(self.registers[RASTER])
    }

    fn schedule_compare(&mut self, now: Ticks) {
        let line = self.wanted_line();
        self.compare_at = if line < self.raster.lines { self.raster.next_start(line, now) } else { NEVER };
    }

    #[inline(always)]
    fn compare(&mut self, now: Ticks) {
        if now >= self.compare_at {
            self.registers[FLAGS] |= AT_RASTER;
            self.schedule_compare(now);
        }
    }
}

/// The numbers of the sprites in a set, from the lowest.
#[inline]
fn sprites(mut set: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let sprite = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        sprite
    })
}

#[inline]
fn sprite_cycles(set: u8) -> Ticks {
    if set == 0 { 0 } else { 3 + 2 * sprites(set).count() as Ticks }
}
