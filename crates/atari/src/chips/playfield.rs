//! Turns the bytes of a mode line into pixels, eight at a time.
//!
//! A pixel is half a colour clock. What is painted for each playfield depends on the [`Inks`]: its colour, for
//! the picture, or the [signal](Inks::SIGNALS) that ANTIC sends to GTIA, for priorities and collisions.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on ANTIC.

use std::ops::Range;

use typein_machine::font::paint_row;

use super::Memory;
use super::antic::Antic;

/// The pixels of a whole scan line, from colour clock 0.
pub type Canvas = [u8; 512];

/// A pixel's signal has a bit for each playfield, and this one for its bit of a GTIA mode or of high resolution.
pub const LIT: u8 = 0x10;

/// The bits of CHACTL.
const BLANK_INVERSE: u8 = 0x01;
const INVERT_INVERSE: u8 = 0x02;
const UPSIDE_DOWN: u8 = 0x04;

/// Eight pixels, the leftmost in the low byte.
type Cell = u64;

pub struct Inks {
    pub background: Cell,
    pub playfields: [Cell; 4],
    /// The two kinds of pixel in modes 2, 3 and 15.
    pub paper: Cell,
    pub lit: Cell,
}

impl Inks {
    pub const SIGNALS: Self = Self {
        background: 0,
        playfields: [pairs(1, 1), pairs(2, 2 | LIT), pairs(4 | LIT, 4), pairs(8 | LIT, 8 | LIT)],
        paper: solid(4),
        lit: solid(4 | LIT),
    };
}

pub const fn solid(pixel: u8) -> Cell {
    pairs(pixel, pixel)
}

const fn pairs(left: u8, right: u8) -> Cell {
    Cell::from_le_bytes([left, right, left, right, left, right, left, right])
}

/// For eight bits that are each two pixels wide, the pixels whose bit is set.
static WIDE_MASKS: [[Cell; 2]; 256] = {
    let mut masks = [[0; _]; _];
    let mut index = 0;
    while index < 256 * 8 {
        if (index / 8) & (0x80 >> (index % 8)) != 0 {
            masks[index / 8][index / 4 % 2] |= 0xFFFF << (index % 4 * 16);
        }
        index += 1;
    }
    masks
};

/// For each four bits, the two colour clocks that they paint at two bits a pixel.
struct Pairs([u32; 16]);

impl Pairs {
    #[inline(always)]
    fn new(inks: [Cell; 4]) -> Self {
        let clocks = inks.map(|ink| u32::from(ink as u16));
        Self(std::array::from_fn(|bits| clocks[bits >> 2] | clocks[bits & 3] << 16))
    }

    #[inline(always)]
    fn cell(&self, bits: u8) -> Cell {
        Cell::from(self.0[usize::from(bits >> 4)]) | Cell::from(self.0[usize::from(bits & 0x0F)]) << 32
    }
}

#[inline(always)]
fn wide_bits(bits: u8, off: Cell, on: Cell) -> [Cell; 2] {
    WIDE_MASKS[usize::from(bits)].map(|mask| off ^ (mask & (off ^ on)))
}

pub fn is_high_resolution(antic: &Antic) -> bool {
    matches!(antic.instruction.mode(), 2 | 3 | 15)
}

/// Whether ANTIC's current scan line is all background, as most are in most games.
#[inline]
pub fn is_blank(antic: &Antic, memory: &Memory) -> bool {
    let first = antic.buffer[0];
    antic.extent.is_none()
        || antic.is_uniform
            && match antic.instruction.mode() {
                4 | 5 => Shapes::new(antic, memory).get(first & 0x7F) == 0,
                6 | 7 => Shapes::new(antic, memory).get(first & 0x3F) == 0,
                8..=14 => first == 0,
                _ => false,
            }
}

/// Paints at least these colour clocks of ANTIC's current scan line, with the background on both sides of it.
pub fn paint(antic: &Antic, memory: &Memory, inks: &Inks, clocks: &Range<usize>, canvas: &mut Canvas) {
    let background = inks.background as u8;
    let Some(extent) = antic.extent.as_ref().filter(|_| !is_blank(antic, memory)) else {
        return canvas[2 * clocks.start..2 * clocks.end].fill(background);
    };
    let shift = 2 + antic.instruction.slowness();
    let byte_at = |clock: usize| (clock.saturating_sub(extent.start) >> shift).min(extent.bytes - 1);
    let (first, last) = (byte_at(clocks.start), byte_at(clocks.end - 1));
    let pixels = &mut canvas[2 * (extent.start + (first << shift))..];
    paint_mode(antic, &antic.buffer[first..=last], memory, inks, pixels);
    // The narrowest playfield leaves 32 colour clocks on each side that can be seen or collided in.
    canvas[2 * extent.shown.start - 64..][..64].fill(background);
    canvas[2 * extent.shown.end..][..64].fill(background);
}

fn paint_mode(antic: &Antic, bytes: &[u8], memory: &Memory, inks: &Inks, pixels: &mut [u8]) {
    let &Inks { background, playfields: [first, second, third, fourth], paper, lit } = inks;
    let colours = [background, first, second, third];
    let line = Line { bytes, is_uniform: antic.is_uniform };
    let shapes = Shapes::new(antic, memory);
    match antic.instruction.mode() {
        2 | 3 => {
            let effects = text_effects(antic);
            line.paint(pixels, |name| {
                let (keep, flip) = effects[usize::from(name >> 5)];
                [paint_row(shapes.get(name & 0x7F) & keep ^ flip, paper, lit)]
            });
        }
        4 | 5 => {
            let pairs = [Pairs::new(colours), Pairs::new([background, first, second, fourth])];
            line.paint(pixels, |name| [pairs[usize::from(name >> 7)].cell(shapes.get(name & 0x7F))]);
        }
        6 | 7 => line.paint(pixels, |name| {
            wide_bits(shapes.get(name & 0x3F), background, inks.playfields[usize::from(name >> 6)])
        }),
        8 => line.paint(pixels, |bits| [6, 4, 2, 0].map(|shift| colours[usize::from(bits >> shift & 3)])),
        9 => line.paint(pixels, |bits| {
            [6, 4, 2, 0].map(|shift| {
                paint_row([0x00, 0x0F, 0xF0, 0xFF][usize::from(bits >> shift & 3)], background, first)
            })
        }),
        10 => line.paint(pixels, |bits| {
            let ink = |shift: u8| colours[usize::from(bits >> shift & 3)];
            [paint_row(0x0F, ink(6), ink(4)), paint_row(0x0F, ink(2), ink(0))]
        }),
        11 | 12 => line.paint(pixels, |bits| wide_bits(bits, background, first)),
        13 | 14 => {
            let pairs = Pairs::new(colours);
            line.paint(pixels, |bits| [pairs.cell(bits)]);
        }
        _ => line.paint(pixels, |bits| [paint_row(bits, paper, lit)]),
    }
}

/// Bytes of a mode line.
struct Line<'a> {
    bytes: &'a [u8],
    is_uniform: bool,
}

impl Line<'_> {
    /// Paints `N` cells for each byte. One byte throughout is worked out only once.
    #[inline(always)]
    fn paint<const N: usize>(&self, pixels: &mut [u8], cells: impl Fn(u8) -> [Cell; N]) {
        let (groups, _) = pixels.as_chunks_mut::<8>().0.as_chunks_mut::<N>();
        let group = |byte: u8| cells(byte).map(Cell::to_le_bytes);
        match self.is_uniform {
            true => groups[..self.bytes.len()].fill(group(self.bytes[0])),
            false => groups.iter_mut().zip(self.bytes).for_each(|(place, &byte)| *place = group(byte)),
        }
    }
}

/// One row of every character in the set.
struct Shapes<'a> {
    memory: &'a Memory,
    first: u16,
}

impl<'a> Shapes<'a> {
    #[inline]
    fn new(antic: &Antic, memory: &'a Memory) -> Self {
        let mode = antic.instruction.mode();
        let page = antic.character_base & if mode >= 6 { 0xFE } else { 0xFC };
        let row = if matches!(mode, 5 | 7) { antic.row / 2 } else { antic.row % 8 };
        let row = if antic.character_control & UPSIDE_DOWN != 0 { 7 - row } else { row };
        Self { memory, first: u16::from_be_bytes([page, row]) }
    }

    #[inline(always)]
    fn get(&self, character: u8) -> u8 {
        self.memory[self.first | u16::from(character) << 3]
    }
}

/// For each group of 32 names in modes 2 and 3, the bits of its shape to keep and then those to flip.
/// The last group of the set has its first two rows shown under the others, as descenders.
fn text_effects(antic: &Antic) -> [(u8, u8); 8] {
    let all_if = |condition: bool| if condition { 0xFF } else { 0 };
    let plain = all_if(!matches!(antic.row, 8 | 9));
    let descending = all_if(antic.instruction.mode() == 2 || antic.row >= 2);
    let shown = all_if(antic.character_control & BLANK_INVERSE == 0);
    let flip = all_if(antic.character_control & INVERT_INVERSE != 0);
    let (normal, inverse) = ((plain, 0), (plain & shown, flip));
    [normal, normal, normal, (descending, 0), inverse, inverse, inverse, (descending & shown, flip)]
}
