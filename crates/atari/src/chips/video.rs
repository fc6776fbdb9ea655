//! Puts a stretch of a scan line together: playfield, players and missiles, collisions.
//!
//! The playfield is painted straight in its colours. Only where an object lies, or in a GTIA mode, is it painted
//! again as signals. Collisions come from those signals whether or not anyone wants the picture.

use std::ops::Range;

use super::Memory;
use super::antic::Antic;
use super::gtia::{BACKGROUND, FIFTH_PLAYER, Gtia, Mode, PLAYFIELD};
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
    /// A bit for each object at each colour clock.
    objects: [u8; 256],
}

impl Default for Video {
    fn default() -> Self {
        Self { drawn: ACTIVE.start, colours: [0; _], signals: [0; _], objects: [0; _] }
    }
}

impl Video {
    /// Draws on up to the colour clock `end`, into `row` if there is one.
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
        let seen = 2 * span.start.max(PICTURE.start)..2 * span.end.min(PICTURE.end);
        let row =
            row.filter(|_| !seen.is_empty()).map(|row| &mut row[seen.start - 2 * LEFT_CLOCK..][..seen.len()]);
        let (is_normal, has_objects) = (gtia.mode() == Mode::Normal, gtia.has_objects());
        if has_objects || row.is_some() && !is_normal {
            playfield::paint(antic, memory, &Inks::SIGNALS, &mut self.signals);
        }
        match row {
            Some(row) if is_normal && !has_objects && antic.extent.is_none() => {
                return row.fill(gtia.colours[BACKGROUND]);
            }
            Some(_) if is_normal => playfield::paint(antic, memory, &gtia.inks(), &mut self.colours),
            Some(_) => self.paint_gtia_mode(gtia),
            None => {}
        }
        if has_objects {
            self.add_objects(&span, playfield::is_high_resolution(antic), gtia, row.is_some());
        }
        if let Some(row) = row {
            row.copy_from_slice(&self.colours[seen]);
        }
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

    fn add_objects(&mut self, span: &Range<usize>, is_high_resolution: bool, gtia: &mut Gtia, is_seen: bool) {
        self.objects.fill(0);
        gtia.cover(span, |object, clock| self.objects[clock] |= 1 << object);
        let (mut playfield_hits, mut player_hits) = (gtia.playfield_hits, gtia.player_hits);
        let is_fine = is_high_resolution && gtia.mode() == Mode::Normal;
        gtia.cover(span, |object, clock| {
            let (objects, under) = (self.objects[clock], self.under(clock, gtia.mode()));
            let lit = [0, 1].map(|half| is_fine && self.signals[2 * clock + half] & LIT != 0);
            if !is_fine || lit != [false; 2] {
                playfield_hits[object] |= under >> PLAYFIELD;
            }
            player_hits[object] |= objects;
            if is_seen {
                let colour = self.mix(clock, objects, under, gtia);
                let bright = colour & 0xF0 | gtia.colours[PLAYFIELD + 1] & 0x0F;
                self.colours[2 * clock..][..2]
                    .copy_from_slice(&lit.map(|lit| if lit { bright } else { colour }));
            }
        });
        (gtia.playfield_hits, gtia.player_hits) = (playfield_hits, player_hits);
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
