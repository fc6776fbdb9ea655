//! The chips, one to a file. The [`board`](crate::board) wires them together.
//!
//! None is stepped by the cycle. Each is told the time when it is touched and catches up then, and each says
//! when it is next *due*: the earliest time at which it would act by itself.

pub mod cia;
pub mod sid;
pub mod via;
pub mod vic1;
pub mod vic2;

use typein_machine::Ticks;
use typein_machine::font::paint_row;

/// The time at which an idle chip is due.
pub const NEVER: Ticks = Ticks::MAX;

/// Eight pins, each of which is an input or an output.
#[derive(Clone, Copy, Debug, Default)]
pub struct Port {
    pub latch: u8,
    /// A set bit makes an output.
    pub direction: u8,
}

impl Port {
    /// An input floats high.
    pub fn pins(self) -> u8 {
        self.latch | !self.direction
    }
}

/// The scan of a television picture.
#[derive(Clone, Copy, Debug)]
pub struct Raster {
    pub cycles_per_line: Ticks,
    pub lines: u16,
}

impl Raster {
    pub const fn per_frame(self) -> Ticks {
        self.cycles_per_line * self.lines as Ticks
    }

    pub fn line_at(self, now: Ticks) -> u16 {
        (now % self.per_frame() / self.cycles_per_line) as u16
    }

    /// The first time after `now` at which `line` begins.
    pub fn next_start(self, line: u16, now: Ticks) -> Ticks {
        let start = now - now % self.per_frame() + Ticks::from(line) * self.cycles_per_line;
        if start > now { start } else { start + self.per_frame() }
    }
}

/// Where the video chip finds characters, and where they stand in the picture.
#[derive(Clone, Copy, Debug)]
pub struct TextScreen {
    pub address: u16,
    pub columns: usize,
    pub rows: usize,
    pub left: i32,
    pub top: i32,
    pub lower_case: bool,
}

/// What a video chip sees on its fourteen address lines, and on the four data lines of the colour RAM.
pub trait VideoMemory {
    /// The 4K that hold an address. No board decodes more finely.
    fn block(&self, address: u16) -> &[u8; 0x1000];

    fn colours(&self) -> &[u8; 0x400];

    #[inline(always)]
    fn fetch(&self, address: u16) -> u8 {
        self.block(address)[usize::from(address & 0xFFF)]
    }

    #[inline(always)]
    fn colour(&self, address: u16) -> u8 {
        self.colours()[usize::from(address & 0x3FF)]
    }
}

/// Eight pixels of a character or a bitmap.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// Set where the pixel has one of the last two colours. These are the ones that sprites collide with.
    pub front: u8,
    /// Set where it has the second or the fourth.
    odd: u8,
    colours: [u8; 4],
}

impl Cell {
    #[inline(always)]
    pub fn plain(bits: u8, paper: u8, ink: u8) -> Self {
        Self { front: bits, odd: 0, colours: [paper, paper, ink, ink] }
    }

    /// Each pair of bits picks the colour of two pixels.
    #[inline(always)]
    pub fn multicolour(bits: u8, colours: [u8; 4]) -> Self {
        Self { front: (bits >> 1 & 0x55) * 3, odd: (bits & 0x55) * 3, colours }
    }

    #[inline(always)]
    pub fn pixels(self) -> [u8; 8] {
        let [a, b, c, d] = self.colours.map(|colour| u64::from_le_bytes([colour; 8]));
        paint_row(self.front, paint_row(self.odd, a, b), paint_row(self.odd, c, d)).to_le_bytes()
    }
}

/// Replaces the low or the high byte of a register.
fn set_byte(word: &mut u16, is_high: bool, byte: u8) {
    let mut bytes = word.to_le_bytes();
    bytes[usize::from(is_high)] = byte;
    *word = u16::from_le_bytes(bytes);
}

/// A write to an interrupt mask sets the given bits if its top bit is set, and clears them otherwise.
fn change_mask(mask: &mut u8, byte: u8) {
    *mask = if byte & 0x80 != 0 { *mask | byte & 0x7F } else { *mask & !byte };
}
