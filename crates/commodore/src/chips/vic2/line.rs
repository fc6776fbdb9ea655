//! One scan line of the VIC-II: its pixels and its collisions, both from the same masks.
//!
//! Reference: Bauer's article, sections 3.7.3 and 3.8.2.

use typein_machine::Frame;

use super::sprite::SpriteRow;
use super::*;
use crate::chips::Cell;

/// The 40 cells of a line, with their memory looked up once.
struct Graphics<'a, M> {
    chip: &'a Vic2,
    memory: &'a M,
    codes: &'a [u8; 0x400],
    glyphs: &'a [u8; 0x800],
}

/// The aligned stretch of memory that holds an address.
#[inline(always)]
fn stretch<const N: usize>(memory: &impl VideoMemory, address: u16) -> &[u8; N] {
    &memory.block(address).as_chunks().0[usize::from(address & 0xFFF) / N]
}

impl<'a, M: VideoMemory> Graphics<'a, M> {
    #[inline(always)]
    fn new(chip: &'a Vic2, memory: &'a M) -> Self {
        let glyphs = stretch(memory, u16::from(chip.registers[POINTERS]) << 10);
        Self { chip, memory, codes: stretch(memory, chip.row_screen), glyphs }
    }

    /// A cell in a row's `line`, or in the idle state.
    #[inline(always)]
    fn cell(&self, mode: u8, line: Option<u16>, column: u16) -> Cell {
        let registers = &self.chip.registers;
        let background = |index: u8| registers[BACKGROUNDS + usize::from(index)];
        // Extended colour takes two address lines for itself.
        let lines: u16 = if mode & EXTENDED_COLOUR != 0 { !0x600 } else { !0 };
        let Some(line) = line else {
            return Cell::plain(self.memory.fetch(0x3FFF & lines), background(0), 0);
        };

        let index = (self.chip.row_start + column) & 0x3FF;
        let (code, colour) = (self.codes[usize::from(index)], self.memory.colour(index));
        let bits = if mode & BITMAP != 0 {
            self.memory.fetch((u16::from(registers[POINTERS] & 8) << 10 | index << 3 | line) & lines)
        } else {
            self.glyphs[usize::from((u16::from(code) << 3 | line & 7) & lines)]
        };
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

    /// Calls `visit` with each of some columns and its cell. The usual modes get loops of their own.
    #[inline(always)]
    fn for_each(&self, columns: Range<u16>, mut visit: impl FnMut(u16, Cell)) {
        macro_rules! visit_in {
            ($mode:expr, $line:expr) => {
                for column in columns {
                    visit(column, self.cell($mode, $line, column));
                }
            };
        }
        match (self.chip.mode(), self.chip.row_line) {
            (0, Some(line)) => visit_in!(0, Some(line)),
            (MULTICOLOUR, Some(line)) => visit_in!(MULTICOLOUR, Some(line)),
            (BITMAP, Some(line)) => visit_in!(BITMAP, Some(line)),
            (mode, line) => visit_in!(mode, line),
        }
    }

    /// Those of a sprite's pixels at which the picture is in front.
    #[inline(always)]
    fn front_under(&self, row: SpriteRow) -> u64 {
        let (x, opaque) = (row.x - self.chip.graphics_start() as i32, row.opaque());
        let column = |pixel: u32| (x + pixel as i32) >> 3;
        let (first, last) = (column(opaque.leading_zeros()), column(64 - opaque.trailing_zeros() + 7));
        let mut front = 0;
        self.for_each(
            first.max(0) as u16..last.clamp(0, 40) as u16,
            #[inline(always)]
            |column, cell| front |= u64::from(cell.front) << (48 - 8 * (i32::from(column) - (x >> 3))),
        );
        front << (8 + (x & 7)) & opaque
    }
}

impl Vic2 {
    /// The three bits that choose among the eight modes, of which three show only black.
    #[inline(always)]
    fn mode(&self) -> u8 {
        self.registers[CONTROL_Y] & (BITMAP | EXTENDED_COLOUR) | self.registers[CONTROL_X] & MULTICOLOUR
    }

    #[inline(always)]
    fn graphics_start(&self) -> usize {
        LEFT + usize::from(self.registers[CONTROL_X] & SCROLL)
    }

    #[inline(always)]
    fn sprite_row(&self, memory: &impl VideoMemory, sprite: usize) -> SpriteRow {
        const POINTERS_IN_SCREEN: u16 = 0x3F8;
        let has = |register: usize| self.registers[register] >> sprite & 1 != 0;
        let block = memory.fetch(self.screen() | POINTERS_IN_SCREEN | sprite as u16);
        let row = &stretch::<64>(memory, u16::from(block) << 6)[self.sprite_offsets[sprite].into()..][..3];
        let bits = row.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte));

        // The highest values of x are to the left of zero.
        let x = i32::from(self.registers[2 * sprite]) | i32::from(has(SPRITE_X_HIGH)) << 8;
        let wrap = if x >= 448 { (self.raster.cycles_per_line as i32 * 8).min(512) } else { 0 };
        SpriteRow::new(x - wrap + LEFT as i32 - 24, bits, has(SPRITES_MULTICOLOUR), has(SPRITES_WIDE))
    }

    /// Looks only for the collisions that the registers do not hold yet.
    #[inline(always)]
    pub(super) fn collide(&mut self, memory: &impl VideoMemory) {
        let showing = self.showing;
        let are_several = showing & showing.wrapping_sub(1) != 0;
        let among = if are_several && showing & !self.registers[SPRITE_HITS] != 0 { showing } else { 0 };
        let on_picture = if self.in_vertical_border { 0 } else { showing & !self.registers[PICTURE_HITS] };
        if among | on_picture != 0 {
            self.find_collisions(memory, among, on_picture);
        }
    }

    #[inline(never)]
    fn find_collisions(&mut self, memory: &impl VideoMemory, among: u8, on_picture: u8) {
        let (graphics, mut rows) = (Graphics::new(self, memory), [SpriteRow::default(); 8]);
        let (mut visible, mut with_sprites, mut with_picture) = (0, 0, 0);
        for sprite in sprites(among | on_picture) {
            let (row, bit) = (self.sprite_row(memory, sprite), 1 << sprite);
            if row.opaque() == 0 {
                continue;
            }
            for other in sprites(visible & among) {
                if rows[other].opaque_from(row.x) & row.opaque() != 0 {
                    with_sprites |= bit | 1 << other;
                }
            }
            if on_picture & bit != 0 && graphics.front_under(row) != 0 {
                with_picture |= bit;
            }
            rows[sprite] = row;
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

    #[inline(never)]
    pub(super) fn draw(&mut self, memory: &impl VideoMemory, frame: &mut Frame) {
        let lines = self.raster.lines;
        let y = usize::from(
            if self.line < FIRST_DRAWN_LINE { self.line + lines } else { self.line } - FIRST_DRAWN_LINE,
        );
        if y >= HEIGHT {
            return;
        }
        if let Some(pixels) = frame.row_mut(y).first_chunk_mut() {
            self.paint(memory, pixels);
        }
        if y + 1 == HEIGHT.min(lines.into()) {
            // An NTSC frame has fewer lines than the picture.
            frame.pixels[(y + 1) * WIDTH..].fill(self.registers[BORDER]);
            self.finished_frame = true;
        }
    }

    #[inline(always)]
    fn paint(&self, memory: &impl VideoMemory, pixels: &mut [u8; WIDTH]) {
        let border = self.registers[BORDER];
        if self.in_vertical_border {
            return pixels.fill(border);
        }
        pixels[LEFT..LEFT + 8].fill(self.registers[BACKGROUNDS]);
        let graphics = Graphics::new(self, memory);
        let cells = pixels[self.graphics_start()..][..320].as_chunks_mut().0;
        graphics.for_each(
            0..40,
            #[inline(always)]
            |column, cell| cells[usize::from(column)] = cell.pixels(),
        );
        if self.showing != 0 {
            self.paint_sprites(&graphics, pixels);
        }
        pixels[..LEFT].fill(border);
        pixels[LEFT + 320..].fill(border);
        if self.registers[CONTROL_X] & FULL_SIZE == 0 {
            pixels[LEFT..LEFT + 7].fill(border);
            pixels[LEFT + 311..LEFT + 320].fill(border);
        }
    }

    /// A sprite hides those with higher numbers, even where the picture hides the sprite itself.
    #[inline(always)]
    fn paint_sprites(&self, graphics: &Graphics<impl VideoMemory>, pixels: &mut [u8]) {
        let mut rows = [SpriteRow::default(); 8];
        for sprite in sprites(self.showing) {
            let (row, bit) = (self.sprite_row(graphics.memory, sprite), 1 << sprite);
            rows[sprite] = row;
            let mut shown = sprites(self.showing & (bit - 1))
                .fold(row.opaque(), |shown, other| shown & !rows[other].opaque_from(row.x));
            if shown != 0 && self.registers[SPRITES_BEHIND] & bit != 0 {
                shown &= !graphics.front_under(row);
            }
            let colours = [SPRITE_SHARED_COLOURS, SPRITE_COLOURS + sprite, SPRITE_SHARED_COLOURS + 1];
            row.paint(shown, colours.map(|register| self.registers[register]), pixels);
        }
    }
}
