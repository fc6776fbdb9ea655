//! What Turbo-BASIC XL draws straight into screen memory, in the colour that COLOR chose: ellipses, fills and
//! text. They are clipped at the edges, and leave the cursor alone.
//!
//! Reference: the behaviour of Turbo-BASIC XL 1.5.

use super::System;
use super::screen::{Point, Screen};
use crate::addresses::{CHBAS, COLOR};
use crate::atascii::{self, INVERSE};

const ELLIPSE_POINT_COST: u32 = 940;
const FILL_POINT_COST: u32 = 270;
const CHARACTER_COST: u32 = 5000;

const GLYPH_SIZE: u16 = 8;

type Position = (i32, i32);

impl System<'_> {
    pub fn draw_ellipse(&mut self, (x, y): Position, radii: (u8, u8)) {
        let colour = self.byte(COLOR);
        self.on(Screen::main, |screen| {
            for (across, down) in quadrant(radii) {
                for position in [
                    (x + across, y + down),
                    (x - across, y + down),
                    (x + across, y - down),
                    (x - across, y - down),
                ] {
                    screen.spent += ELLIPSE_POINT_COST;
                    screen.set_clipped(position, colour);
                }
            }
        });
    }

    /// Fills the background that is joined to a point. To paint in the background's colour erases the figure there.
    pub fn flood_fill(&mut self, start: Position) {
        let colour = self.byte(COLOR);
        self.on(Screen::main, |screen| {
            let (background, mut pending) = (screen.background(), vec![start]);
            let erases = colour & (0xFF >> (8 - screen.mode.bits)) == background;
            // A screen that was aimed at ROM takes no colour, so the points are counted off.
            let mut room = u32::from(screen.mode.columns) * u32::from(screen.mode.rows);
            while room > 0
                && let Some((x, y)) = pending.pop()
            {
                if let Some(point) =
                    screen.clip((x, y)).filter(|&point| (screen.get(point) != background) == erases)
                {
                    screen.set(point, colour);
                    (screen.spent, room) = (screen.spent + FILL_POINT_COST, room - 1);
                    pending.extend([(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)]);
                }
            }
        });
    }

    /// Draws characters of the current font, a point to each of their pixels, on the background.
    pub fn draw_text(&mut self, (x, y): Position, text: &[u8]) {
        let (colour, font) = (self.byte(COLOR), u16::from_be_bytes([self.byte(CHBAS), 0]));
        self.on(Screen::main, |screen| {
            let lefts = (x..i32::from(screen.mode.columns)).step_by(GLYPH_SIZE.into());
            for (&code, left) in text.iter().zip(lefts) {
                let address = font.wrapping_add(GLYPH_SIZE * u16::from(atascii::to_screen(code & !INVERSE)));
                let glyph: [u8; GLYPH_SIZE as usize] = screen.memory.array(address);
                screen.spent += CHARACTER_COST;
                for (bits, row) in glyph.into_iter().zip(y..) {
                    for (mask, column) in (0..u8::BITS).map(|bit| 0x80 >> bit).zip(left..) {
                        let is_ink = (bits & mask != 0) != (code >= INVERSE);
                        screen.set_clipped((column, row), if is_ink { colour } else { screen.background() });
                    }
                }
            }
        });
    }
}

impl Screen<'_> {
    fn clip(&self, (x, y): Position) -> Option<Point> {
        Some((x.try_into().ok()?, y.try_into().ok()?)).filter(|&point| self.holds(point))
    }

    fn set_clipped(&mut self, position: Position, value: u8) {
        if let Some(point) = self.clip(position) {
            self.set(point, value);
        }
    }
}

/// A quarter of an ellipse, from its side to its top, in steps along one axis at a time. A radius of 0 counts as 1.
fn quadrant(radii: (u8, u8)) -> impl Iterator<Item = Position> {
    let (a, b) = (i64::from(radii.0.max(1)), i64::from(radii.1.max(1)));
    let is_outside = move |x: i64, y: i64| b * b * x * (x - 1) + a * a * y * (y + 1) > b * b * a * (a - 1);
    let step =
        move |&(x, y): &(i64, i64)| (x > 0).then(|| if is_outside(x, y) { (x - 1, y) } else { (x, y + 1) });
    std::iter::successors(Some((a, 0)), step).map(|(x, y)| (x as i32, y as i32))
}
