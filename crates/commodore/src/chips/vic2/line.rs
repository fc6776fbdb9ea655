//! One scan line of the VIC-II: its pixels and its collisions, both from the same masks.

use typein_machine::Frame;

use super::*;
use crate::chips::Cell;

/// One row of a sprite. Its leftmost pixel is the top bit of each mask.
#[derive(Clone, Copy, Default)]
struct Strip {
    /// In the picture.
    x: i32,
    high: u64,
    low: u64,
}

impl Strip {
    fn opaque(self) -> u64 {
        self.high | self.low
    }

    fn touches(self, other: Self) -> bool {
        let (left, right) = if self.x < other.x { (self, other) } else { (other, self) };
        left.opaque().unbounded_shl(self.x.abs_diff(other.x)) & right.opaque() != 0
    }
}

impl Vic2 {
    /// The three bits that choose among the eight modes, of which three show only black.
    fn mode(&self) -> u8 {
        self.registers[CONTROL_Y] & (BITMAP | EXTENDED_COLOUR) | self.registers[CONTROL_X] & MULTICOLOUR
    }

    #[inline(always)]
    fn cell(&self, memory: &impl VideoMemory, mode: u8, column: u16) -> Cell {
        let background = |index: u8| self.registers[BACKGROUNDS + usize::from(index)];
        // Extended colour takes two address lines for itself.
        let graphics =
            |address| memory.fetch(if mode & EXTENDED_COLOUR != 0 { address & !0x600 } else { address });
        let Some(line) = self.row_line else { return Cell::plain(graphics(0x3FFF), background(0), 0) };

        let index = (self.row_start + column) & 0x3FF;
        let (code, colour) = (memory.fetch(self.row_screen | index), memory.colour(index));
        let pointer = u16::from(self.registers[POINTERS]) << 10;
        let bits = graphics(
            line | if mode & BITMAP != 0 {
                pointer & 0x2000 | index << 3
            } else {
                pointer & 0x3800 | u16::from(code) << 3
            },
        );
        match mode {
            0 => Cell::plain(bits, background(0), colour),
            MULTICOLOUR if colour < 8 => Cell::plain(bits, background(0), colour),
            MULTICOLOUR => Cell::multicolour(bits, [background(0), background(1), background(2), colour & 7]),
            BITMAP => Cell::plain(bits, code & 15, code >> 4),
            EXTENDED_COLOUR => Cell::plain(bits, background(code >> 6), colour),
            _ if mode == BITMAP | MULTICOLOUR => {
                Cell::multicolour(bits, [background(0), code >> 4, code & 15, colour])
            }
            _ if mode & MULTICOLOUR != 0 && (mode & BITMAP != 0 || colour >= 8) => {
                Cell::multicolour(bits, [0; 4])
            }
            _ => Cell::plain(bits, 0, 0),
        }
    }

    fn graphics_start(&self) -> usize {
        LEFT + usize::from(self.registers[CONTROL_X] & SCROLL)
    }

    /// The pixels in front that lie in the 48 from `x`.
    fn front_at(&self, memory: &impl VideoMemory, x: i32) -> u64 {
        if self.in_vertical_border {
            return 0;
        }
        let (x, mode) = (x - self.graphics_start() as i32, self.mode());
        let front = |column: i32| {
            if (0..40).contains(&column) { self.cell(memory, mode, column as u16).front } else { 0 }
        };
        (0..7).fold(0, |mask, offset| mask << 8 | u64::from(front((x >> 3) + offset))) << (8 + (x & 7))
    }

    #[inline]
    fn strip(&self, memory: &impl VideoMemory, sprite: usize) -> Strip {
        const POINTERS_IN_SCREEN: u16 = 0x3F8;
        let has = |register: usize| self.registers[register] >> sprite & 1 != 0;
        let block = memory.fetch(self.screen() | POINTERS_IN_SCREEN | sprite as u16);
        let row = u16::from(block) << 6 | u16::from(self.sprite_offsets[sprite]);
        let bits = (0..3).fold(0, |bits, byte| bits << 8 | u64::from(memory.fetch(row + byte)));
        let (high, low) = if has(SPRITES_MULTICOLOUR) {
            ((bits >> 1 & 0x55_5555) * 3, (bits & 0x55_5555) * 3)
        } else {
            (bits, 0)
        };
        let place = |bits: u64| if has(SPRITES_WIDE) { doubled(bits) << 16 } else { bits << 40 };

        // The highest values of x are to the left of zero.
        let x = i32::from(self.registers[2 * sprite]) | i32::from(has(SPRITE_X_HIGH)) << 8;
        let wrap = if x >= 448 { (self.raster.cycles_per_line as i32 * 8).min(512) } else { 0 };
        Strip { x: x - wrap + LEFT as i32 - 24, high: place(high), low: place(low) }
    }

    pub(super) fn collide(&mut self, memory: &impl VideoMemory) {
        let mut strips = [Strip::default(); 8];
        let (mut visible, mut with_sprites, mut with_picture) = (0, 0, 0);
        for sprite in sprites(self.showing) {
            let (strip, bit) = (self.strip(memory, sprite), 1 << sprite);
            if strip.opaque() == 0 {
                continue;
            }
            for other in sprites(visible).filter(|&other| strips[other].touches(strip)) {
                with_sprites |= bit | 1 << other;
            }
            if self.registers[PICTURE_HITS] & bit == 0 && self.front_at(memory, strip.x) & strip.opaque() != 0
            {
                with_picture |= bit;
            }
            strips[sprite] = strip;
            visible |= bit;
        }
        for (register, flag, hits) in
            [(SPRITE_HITS, HIT_SPRITE, with_sprites), (PICTURE_HITS, HIT_PICTURE, with_picture)]
        {
            // Only the first collision since the register was read interrupts.
            self.registers[FLAGS] |= if hits != 0 && self.registers[register] == 0 { flag } else { 0 };
            self.registers[register] |= hits;
        }
    }

    pub(super) fn draw(&mut self, memory: &impl VideoMemory, frame: &mut Frame) {
        let lines = self.raster.lines;
        let y = usize::from(
            if self.line < FIRST_DRAWN_LINE { self.line + lines } else { self.line } - FIRST_DRAWN_LINE,
        );
        if y >= HEIGHT {
            return;
        }
        self.paint(memory, frame.row_mut(y));
        if y + 1 == HEIGHT.min(lines.into()) {
            // An NTSC frame has fewer lines than the picture.
            frame.pixels[(y + 1) * WIDTH..].fill(self.registers[BORDER]);
            self.finished_frame = true;
        }
    }

    fn paint(&self, memory: &impl VideoMemory, pixels: &mut [u8]) {
        let border = self.registers[BORDER];
        if self.in_vertical_border {
            return pixels.fill(border);
        }
        pixels[LEFT..LEFT + 8].fill(self.registers[BACKGROUNDS]);
        let cells = pixels[self.graphics_start()..][..320].as_chunks_mut().0;
        let mut paint_in = |mode| {
            cells
                .iter_mut()
                .zip(0..)
                .for_each(|(pixels, column)| *pixels = self.cell(memory, mode, column).pixels());
        };
        match self.mode() {
            // The usual mode gets a loop of its own.
            0 => paint_in(0),
            mode => paint_in(mode),
        }
        if self.showing != 0 {
            self.paint_sprites(memory, pixels);
        }
        let (left, right) = if self.registers[CONTROL_X] & FULL_SIZE != 0 { (0, 320) } else { (7, 311) };
        pixels[..LEFT + left].fill(border);
        pixels[LEFT + right..].fill(border);
    }

    /// A sprite hides those with higher numbers, even where the picture hides the sprite itself.
    fn paint_sprites(&self, memory: &impl VideoMemory, pixels: &mut [u8]) {
        let mut taken = [false; WIDTH];
        for sprite in sprites(self.showing) {
            let strip = self.strip(memory, sprite);
            let hidden = if self.registers[SPRITES_BEHIND] >> sprite & 1 != 0 {
                self.front_at(memory, strip.x)
            } else {
                0
            };
            let colours = [0, SPRITE_SHARED_COLOURS, SPRITE_COLOURS + sprite, SPRITE_SHARED_COLOURS + 1];
            let mut left = strip.opaque();
            while left != 0 {
                let bit = left.trailing_zeros();
                left &= left - 1;
                let x = (strip.x + 63 - bit as i32) as usize;
                if x < WIDTH && !std::mem::replace(&mut taken[x], true) && hidden >> bit & 1 == 0 {
                    pixels[x] = self.registers
                        [colours[((strip.high >> bit & 1) << 1 | strip.low >> bit & 1) as usize]];
                }
            }
        }
    }
}

/// Each of 24 bits twice.
fn doubled(mut bits: u64) -> u64 {
    for (shift, mask) in [
        (16, 0x0000_FFFF_0000_FFFF),
        (8, 0x00FF_00FF_00FF_00FF),
        (4, 0x0F0F_0F0F_0F0F_0F0F),
        (2, 0x3333_3333_3333_3333),
        (1, 0x5555_5555_5555_5555),
    ] {
        bits = (bits | bits << shift) & mask;
    }
    bits * 3
}
