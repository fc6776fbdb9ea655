//! Puts a stretch of a scan line together: playfield, players and missiles, collisions.
//!
//! The playfield is painted straight in its colours. Only where an object lies, or in a GTIA mode, is it painted
//! again as signals. Collisions come from those signals whether or not anyone wants the picture.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on GTIA.

use std::ops::Range;

use super::Memory;
use super::antic::Antic;
use super::gtia::{BACKGROUND, FIFTH_PLAYER, Gtia, Mode, Object, PLAYFIELD};
use super::playfield::{self, Canvas, Inks, LIT};
use super::priority;

pub const WIDTH: usize = 336;
pub const HEIGHT: usize = 240;
/// The colour clock of the picture's left edge.
pub const LEFT_CLOCK: usize = 44;

const PICTURE: Range<usize> = LEFT_CLOCK..LEFT_CLOCK + WIDTH / 2;
/// The colour clocks outside the horizontal blank, where objects collide.
pub const ACTIVE: Range<usize> = 34..222;

/// The colour register that each value shows in GRAPHICS 10.
const REGISTERS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 8, 8, 4, 5, 6, 7];

/// Room to work in. Nothing but `drawn` outlives a call.
#[derive(Clone)]
pub struct Video {
    /// The colour clock that this scan line is drawn up to.
    pub drawn: usize,
    colours: Canvas,
    signals: Canvas,
    /// A bit for each object at each colour clock. It is clear between calls.
    coverage: [u8; 256],
    objects: [Object; 8],
}

impl Default for Video {
    fn default() -> Self {
        Self {
            drawn: ACTIVE.start,
            colours: [0; _],
            signals: [0; _],
            coverage: [0; _],
            objects: Default::default(),
        }
    }
}

impl Video {
    /// Draws on up to the colour clock `end`, into `row` if there is one.
    #[inline(always)]
    pub fn draw(
        &mut self,
        end: usize,
        antic: &Antic,
        gtia: &mut Gtia,
        memory: &Memory,
        row: Option<&mut [u8]>,
    ) {
        let span = self.drawn..end.min(ACTIVE.end);
        if span.is_empty() {
            return;
        }
        self.drawn = span.end;
        let seen = span.start.max(PICTURE.start)..span.end.min(PICTURE.end);
        let mut row = row
            .filter(|_| !seen.is_empty())
            .map(|row| &mut row[2 * (seen.start - LEFT_CLOCK)..2 * (seen.end - LEFT_CLOCK)]);
        match &mut row {
            Some(row) if gtia.mode() == Mode::Normal && playfield::is_blank(antic, memory) => {
                row.fill(gtia.colours[BACKGROUND]);
            }
            Some(row) => self.draw_playfield(&seen, antic, gtia, memory, row),
            None => {}
        }
        if gtia.has_objects() {
            self.draw_objects(&span, antic, gtia, memory, row.unwrap_or_default());
        }
    }

    fn draw_playfield(
        &mut self,
        seen: &Range<usize>,
        antic: &Antic,
        gtia: &Gtia,
        memory: &Memory,
        row: &mut [u8],
    ) {
        if gtia.mode() == Mode::Normal {
            playfield::paint(antic, memory, &gtia.inks(), seen, &mut self.colours);
        } else {
            playfield::paint(antic, memory, &Inks::SIGNALS, &ACTIVE, &mut self.signals);
            self.paint_gtia_mode(gtia);
        }
        row.copy_from_slice(&self.colours[2 * seen.start..2 * seen.end]);
    }

    /// In GRAPHICS 9 to 11, four pixels make one value. GRAPHICS 10 comes out a colour clock late.
    fn paint_gtia_mode(&mut self, gtia: &Gtia) {
        let (mode, background) = (gtia.mode(), gtia.colours[BACKGROUND]);
        let colours: [u8; 16] = std::array::from_fn(|value| match mode {
            Mode::Registers => gtia.colours[usize::from(REGISTERS[value])],
            _ => tinted(mode, background, value as u8),
        });
        let first = 2 * PICTURE.start - 4;
        let (signals, _) = self.signals[first..2 * PICTURE.end].as_chunks();
        let (pixels, _) = self.colours[first + 2 * usize::from(mode == Mode::Registers)..].as_chunks_mut();
        for (pixels, &signals) in pixels.iter_mut().zip(signals) {
            *pixels = [colours[usize::from(value_of(signals))]; 4];
        }
    }

    /// Draws over the playfield in `row`, which holds what is seen of `span`, or is empty.
    fn draw_objects(
        &mut self,
        span: &Range<usize>,
        antic: &Antic,
        gtia: &mut Gtia,
        memory: &Memory,
        row: &mut [u8],
    ) {
        let count = gtia.list_objects(span, &mut self.objects);
        let reach = self.objects[..count].iter().map(|object| object.clocks.clone());
        let Some(reach) = reach.reduce(|all, one| all.start.min(one.start)..all.end.max(one.end)) else {
            return;
        };
        // A GTIA mode's pixel depends on the clocks beside it.
        playfield::paint(antic, memory, &Inks::SIGNALS, &(reach.start - 2..reach.end + 1), &mut self.signals);
        for object in &self.objects[..count] {
            object.covered().for_each(|clock| self.coverage[clock] |= 1 << object.index);
        }
        let is_fine = playfield::is_high_resolution(antic) && gtia.mode() == Mode::Normal;
        let (pixels, first) = (row.as_chunks_mut::<2>().0, span.start.max(PICTURE.start));
        for object in &self.objects[..count] {
            let (mut playfield_hits, mut player_hits) = (0, 0);
            for clock in object.covered() {
                let (objects, under) = (self.coverage[clock], self.under(clock, gtia.mode()));
                let lit = [0, 1].map(|half| is_fine && self.signals[2 * clock + half] & LIT != 0);
                if !is_fine || lit != [false; 2] {
                    playfield_hits |= under >> PLAYFIELD;
                }
                player_hits |= objects;
                if let Some(pixels) = pixels.get_mut(clock.wrapping_sub(first)) {
                    let colour = self.mix(clock, objects, under, gtia);
                    let bright = colour & 0xF0 | gtia.colours[PLAYFIELD + 1] & 0x0F;
                    *pixels = lit.map(|lit| if lit { bright } else { colour });
                }
            }
            gtia.playfield_hits[object.index] |= playfield_hits;
            gtia.player_hits[object.index] |= player_hits;
        }
        self.coverage[reach].fill(0);
    }

    /// The colour register that the playfield selects at `clock`, as its bit. The background has none.
    #[inline]
    fn under(&self, clock: usize, mode: Mode) -> u8 {
        match mode {
            Mode::Normal => self.signals[2 * clock] << PLAYFIELD,
            Mode::Registers => (1_u16 << REGISTERS[usize::from(self.value_at(clock - 1))]) as u8,
            Mode::Shades | Mode::Hues => 0,
        }
    }

    fn value_at(&self, clock: usize) -> u8 {
        value_of(self.signals.as_chunks().0[clock / 2])
    }

    #[inline]
    fn mix(&self, clock: usize, objects: u8, under: u8, gtia: &Gtia) -> u8 {
        let (players, missiles) = (objects & 0x0F, objects >> 4);
        let missiles = if gtia.prior & FIFTH_PLAYER != 0 && missiles != 0 { 0x80 } else { missiles };
        let mut shown = priority::shown(gtia.prior, under | players | missiles);
        let (mut colour, shows_players) = (0, shown & 0x0F != 0);
        while shown != 0 {
            colour |= gtia.colours[shown.trailing_zeros() as usize];
            shown &= shown - 1;
        }
        match gtia.mode() {
            mode @ (Mode::Shades | Mode::Hues) if !shows_players => {
                tinted(mode, colour, self.value_at(clock))
            }
            _ => colour,
        }
    }
}

/// The four bits of a GTIA mode's pixel.
#[inline]
fn value_of(signals: [u8; 4]) -> u8 {
    // The product gathers one bit of each byte, the first byte's highest.
    ((u32::from_le_bytes(signals) >> LIT.trailing_zeros() & 0x0101_0101).wrapping_mul(0x0804_0201) >> 24)
        as u8
        & 0x0F
}

fn tinted(mode: Mode, colour: u8, value: u8) -> u8 {
    match (mode, value) {
        (Mode::Hues, 0) => colour & 0xF0,
        (Mode::Hues, _) => colour | value << 4,
        _ => colour | value,
    }
}
