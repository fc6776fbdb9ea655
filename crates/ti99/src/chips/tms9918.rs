//! The TMS9918A video display processor: 256×192 pixels in 15 colours, and 32 sprites.
//!
//! The picture is made from tables in the chip's own memory. Both BASICs lay them out in the same way and
//! have no means of moving them, so their addresses are constants here.
//!
//! | Table | Holds |
//! | --- | --- |
//! | names | A pattern number for each of the 32×24 cells |
//! | patterns | Eight bytes for each pattern number, which sprites share |
//! | colours | Ink and paper for each eight patterns; colour 0 lets the backdrop through |
//! | sprites | Row less one, column, pattern number and colour; row $D0 ends the table |
//!
//! Only the first four sprites on a scan line are shown, and only those can collide. Register 1 blanks the
//! picture, sizes the sprites, and chooses among the graphics, text and multicolour modes.
//!
//! Reference: Texas Instruments, *TMS9918A/TMS9928A/TMS9929A Video Display Processors Data Manual*.

use typein_machine::{Area, Frame, Rgb};

pub const WIDTH: usize = 256;
pub const HEIGHT: usize = 192;
pub const COLUMNS: usize = 32;
pub const ROWS: usize = 24;
pub const CELLS: usize = COLUMNS * ROWS;

pub const PALETTE: [Rgb; 16] = [
    [0, 0, 0],
    [0, 0, 0],
    [33, 200, 66],
    [94, 220, 120],
    [84, 85, 237],
    [125, 118, 252],
    [212, 82, 77],
    [66, 235, 245],
    [252, 85, 84],
    [255, 121, 120],
    [212, 193, 84],
    [230, 206, 128],
    [33, 176, 59],
    [201, 91, 186],
    [204, 204, 204],
    [255, 255, 255],
];

const SPRITE_TABLE: usize = 0x300;
const COLOUR_TABLE: usize = 0x800;
const MEMORY: usize = COLOUR_TABLE + 32;

/// The bits of register 1.
pub const USUAL_MODE: u8 = 0xE0;
const DISPLAY_ON: u8 = 0x40;
const TEXT_MODE: u8 = 0x10;
const MULTICOLOUR_MODE: u8 = 0x08;
pub const LARGE_SPRITES: u8 = 0x02;
pub const MAGNIFIED: u8 = 0x01;

pub const LAST_SPRITE: u8 = 0xD0;
const SPRITES_ON_A_LINE: usize = 4;
const EARLY_CLOCK: u8 = 0x80;
const TEXT_COLUMNS: usize = 40;
const TEXT_MARGIN: usize = 8;

#[derive(Clone, Debug)]
pub struct Tms9918 {
    memory: [u8; MEMORY],
    /// Register 1.
    pub mode: u8,
    /// Register 7: the ink of text mode, and the backdrop.
    pub colours: u8,
}

/// What one sprite shows on one scan line.
#[derive(Clone, Copy)]
struct SpriteRow {
    left: i32,
    /// The leftmost pixel is the top bit.
    pixels: u32,
    colour: u8,
}

impl SpriteRow {
    fn columns(self) -> impl Iterator<Item = usize> {
        let lit = (0..32).filter(move |x| self.pixels << x & 1 << 31 != 0);
        lit.filter_map(move |x| usize::try_from(self.left + x).ok()).filter(|&x| x < WIDTH)
    }

    fn touches(self, other: Self) -> bool {
        let (first, second) = if self.left <= other.left { (self, other) } else { (other, self) };
        let shared = first.pixels.checked_shl((second.left - first.left) as u32).unwrap_or(0) & second.pixels;
        shared != 0 && Self { pixels: shared, ..second }.columns().next().is_some()
    }
}

impl Default for Tms9918 {
    fn default() -> Self {
        Self { memory: [0; MEMORY], mode: USUAL_MODE, colours: 0 }
    }
}

impl Tms9918 {
    pub fn names(&self) -> &[u8] {
        &self.memory[..CELLS]
    }

    pub fn names_mut(&mut self) -> &mut [u8] {
        &mut self.memory[..CELLS]
    }

    pub fn pattern(&self, name: u8) -> [u8; 8] {
        self.memory.as_chunks().0[usize::from(name)]
    }

    pub fn set_pattern(&mut self, name: u8, pattern: [u8; 8]) {
        self.memory.as_chunks_mut().0[usize::from(name)] = pattern;
    }

    pub fn set_colours(&mut self, name: u8, ink: u8, paper: u8) {
        self.memory[COLOUR_TABLE + usize::from(name / 8)] = ink << 4 | paper;
    }

    /// The ink and the paper of a pattern as they appear.
    pub fn colours_of(&self, name: u8) -> (u8, u8) {
        self.split(self.memory[COLOUR_TABLE + usize::from(name / 8)])
    }

    pub fn sprite(&self, index: usize) -> [u8; 4] {
        self.memory[SPRITE_TABLE..].as_chunks().0[index]
    }

    pub fn sprite_mut(&mut self, index: usize) -> &mut [u8; 4] {
        &mut self.memory[SPRITE_TABLE..].as_chunks_mut().0[index]
    }

    /// Whether the screen shows patterns in 32 columns, as it does unless a program pokes register 1.
    pub fn is_in_graphics_mode(&self) -> bool {
        self.mode & (DISPLAY_ON | TEXT_MODE | MULTICOLOUR_MODE) == DISPLAY_ON
    }

    pub fn draw(&self, frame: &mut Frame) {
        for y in 0..HEIGHT {
            let line = frame.row_mut(y);
            line.fill(self.colours & 15);
            match self.mode & (DISPLAY_ON | TEXT_MODE | MULTICOLOUR_MODE) {
                DISPLAY_ON => self.draw_graphics(y, line),
                mode if mode & DISPLAY_ON == 0 => {}
                mode if mode & TEXT_MODE != 0 => self.draw_text(y, line),
                _ => self.draw_multicolour(y, line),
            }
            for strip in self.strips(y).into_iter().rev().flatten().filter(|strip| strip.colour != 0) {
                strip.columns().for_each(|x| line[x] = strip.colour);
            }
        }
    }

    /// Whether any two sprites have a pixel in common on the screen, transparent ones included.
    pub fn has_collision(&self) -> bool {
        let size = self.sprite_size() as i32;
        let corners: Vec<_> = self.sprites().map(corner).filter(|&(top, _)| top < HEIGHT as i32).collect();
        let touch_on = |y: i32| {
            let strips = self.strips(y as usize);
            let strips = || strips.iter().flatten();
            strips()
                .enumerate()
                .any(|(index, first)| strips().skip(index + 1).any(|&other| first.touches(other)))
        };
        corners.iter().enumerate().any(|(index, &(top, left))| {
            let mut near = corners[..index].iter().filter(|other| (other.1 - left).abs() < size);
            near.any(|other| {
                (top.max(other.0).max(0)..(top.min(other.0) + size).min(HEIGHT as i32)).any(touch_on)
            })
        })
    }

    /// The parts of the screen that visible sprites may cover.
    pub fn sprite_areas(&self) -> impl Iterator<Item = Area> {
        let clip = |start: i32| {
            (start.max(0) as usize, self.sprite_size().saturating_add_signed(start.min(0) as isize))
        };
        self.sprites().filter(|sprite| sprite[3] & 15 != 0).map(corner).map(move |(top, left)| {
            let ((y, height), (x, width)) = (clip(top), clip(left));
            Area { x, y, width, height }
        })
    }

    fn split(&self, colours: u8) -> (u8, u8) {
        let opaque = |colour: u8| if colour == 0 { self.colours & 15 } else { colour };
        (opaque(colours >> 4), opaque(colours & 15))
    }

    fn draw_graphics(&self, y: usize, line: &mut [u8]) {
        for (cell, &name) in line.chunks_exact_mut(8).zip(&self.memory[y / 8 * COLUMNS..]) {
            paint(cell, self.pattern(name)[y % 8], self.colours_of(name));
        }
    }

    fn draw_text(&self, y: usize, line: &mut [u8]) {
        let cells = line[TEXT_MARGIN..].chunks_exact_mut(6).take(TEXT_COLUMNS);
        for (cell, &name) in cells.zip(&self.memory[y / 8 * TEXT_COLUMNS..]) {
            paint(cell, self.pattern(name)[y % 8], self.split(self.colours));
        }
    }

    /// Each byte of a pattern is the colours of two blocks of 4×4 pixels.
    fn draw_multicolour(&self, y: usize, line: &mut [u8]) {
        for (cell, &name) in line.chunks_exact_mut(8).zip(&self.memory[y / 8 * COLUMNS..]) {
            paint(cell, 0xF0, self.split(self.pattern(name)[y / 4 % 8]));
        }
    }

    fn sprites(&self) -> impl Iterator<Item = [u8; 4]> {
        let count = if self.mode & (DISPLAY_ON | TEXT_MODE) == DISPLAY_ON { 32 } else { 0 };
        (0..count).map(|index| self.sprite(index)).take_while(|sprite| sprite[0] != LAST_SPRITE)
    }

    fn sprite_size(&self) -> usize {
        8 << (self.mode & (LARGE_SPRITES | MAGNIFIED)).count_ones()
    }

    fn strips(&self, y: usize) -> [Option<SpriteRow>; SPRITES_ON_A_LINE] {
        let mut on_line = self.sprites().filter_map(|sprite| {
            let (top, left) = corner(sprite);
            let row = usize::try_from(y as i32 - top).ok().filter(|&row| row < self.sprite_size())?;
            Some(SpriteRow { left, pixels: self.sprite_row(sprite[2], row), colour: sprite[3] & 15 })
        });
        std::array::from_fn(|_| on_line.next())
    }

    /// A large sprite is four patterns: down the left half, then down the right.
    fn sprite_row(&self, name: u8, row: usize) -> u32 {
        let row = row >> (self.mode & MAGNIFIED);
        let halves = match self.mode & LARGE_SPRITES {
            0 => [self.pattern(name)[row], 0],
            _ => [0, 16].map(|half| self.memory[usize::from(name & !3) * 8 + half + row]),
        };
        let pixels = u32::from(u16::from_be_bytes(halves));
        match self.mode & MAGNIFIED {
            0 => pixels << 16,
            _ => (0..16).map(|bit| (pixels >> bit & 1) * (3 << (2 * bit))).sum(),
        }
    }
}

/// A sprite's top row and left column. The last 32 rows lie above the screen.
fn corner([y, x, _, colour]: [u8; 4]) -> (i32, i32) {
    let top = i32::from(y) + 1;
    (if top > 0xE0 { top - 256 } else { top }, i32::from(x) - if colour & EARLY_CLOCK != 0 { 32 } else { 0 })
}

fn paint(cell: &mut [u8], bits: u8, (ink, paper): (u8, u8)) {
    for (x, pixel) in cell.iter_mut().enumerate() {
        *pixel = if bits & 0x80 >> x != 0 { ink } else { paper };
    }
}
