//! Faces made of dots: those of matrix printers, and of screens.

use std::collections::BTreeSet;

use super::library::{Bitmaps, Library, Outlines};
use super::strokes::Skeleton;
use super::{BASELINE, CAPITAL, graphics};
use crate::chance::Chance;
use crate::plane::Plane;

/// Columns and rows. Row 0 is the top of a capital.
pub type Pattern = BTreeSet<(i32, i32)>;

#[derive(Clone, Copy)]
enum Design<'a> {
    /// Skeletons on this many columns, of which a head strikes every `stride`th.
    Skeletons {
        columns: usize,
        stride: usize,
    },
    /// The same, with every dot doubled across, as a television needs.
    Bold,
    Bitmaps(&'a Bitmaps),
    /// An outline font on a grid, as in near letter quality.
    Sampled(&'a Outlines),
}

pub struct Dots<'a> {
    design: Design<'a>,
    /// The cell that graphics and reverse video fill, and the row of it in which capitals start.
    columns: i32,
    rows: i32,
    top: i32,
    capital_rows: i32,
    /// Rows below the baseline that the head can reach.
    descent: i32,
    /// The distance from dot to dot, across and down.
    step: [f32; 2],
    /// The radii of a pin's dot. A screen's pixels are square, and have none.
    pin: Option<[f32; 2]>,
    /// How hard each pin strikes, and how far a dot strays.
    force: [f32; 9],
    stray: f32,
}

impl<'a> Dots<'a> {
    /// With `is_commodore`, most often the cell of six by seven that Commodore's printers have.
    pub fn printer(library: &'a Library, is_commodore: bool, pitch: f32, chance: &mut Chance) -> Self {
        let skeletons = |columns, stride| Design::Skeletons { columns, stride };
        let kind =
            if is_commodore { *chance.pick(&[0, 0, 0, 0, 0, 0, 2, 7, 8, 9]) } else { chance.below(13) };
        let (design, columns, rows, capital_rows) = match kind {
            0 | 1 => return Self::five_by_seven(pitch).struck(chance),
            2 => (skeletons(5, 1), *chance.pick(&[6, 6, 7]), chance.count(8, 9) as i32, 7),
            3..7 => (skeletons(9, 2), *chance.pick(&[12, 12, 12, 11, 13]), 9, 7),
            7 => (skeletons(*chance.pick(&[6, 7, 7]), 1), 8, 8, 7),
            8 => (Design::Bold, 8, 8, chance.count(6, 7) as i32),
            9 => return Self::screen(library, pitch, chance).struck(chance),
            10 => (skeletons(*chance.pick(&[7, 9]), 1), 11, 11, 9),
            _ => return Self::sampled(chance.pick(&library.fixed), pitch, chance).struck(chance),
        };
        Self::new(design, [columns, rows, capital_rows], pitch).struck(chance)
    }

    pub fn screen(library: &'a Library, pitch: f32, chance: &mut Chance) -> Self {
        let (design, cell) = match chance.below(10) {
            0..4 => (Design::Bold, [8, 8, *chance.pick(&[6, 7, 7])]),
            4 | 5 => {
                let columns = *chance.pick(&[5, 5, 6, 7]);
                let cell = if columns == 5 { chance.count(6, 8) as i32 } else { 8 };
                (Design::Skeletons { columns, stride: 1 }, [cell, 8, 7])
            }
            kind => {
                return Self::bitmaps(
                    chance.pick(if kind < 8 { &library.machines } else { &library.consoles }),
                    pitch,
                );
            }
        };
        Self::new(design, cell, pitch)
    }

    /// Five dots by seven, in a cell of six by seven.
    pub fn five_by_seven(pitch: f32) -> Self {
        Self::new(Design::Skeletons { columns: 5, stride: 1 }, [6, 7, 7], pitch)
    }

    pub fn bitmaps(font: &'a Bitmaps, pitch: f32) -> Self {
        Self::new(
            Design::Bitmaps(font),
            [font.columns, (font.capital_rows * 8 / 7).max(8), font.capital_rows],
            pitch,
        )
    }

    pub fn sampled(font: &'a Outlines, pitch: f32, chance: &mut Chance) -> Self {
        let capital_rows = chance.count(8, 15) as i32;
        Self::new(
            Design::Sampled(font),
            [chance.count(9, 14) as i32, capital_rows * 9 / 7, capital_rows],
            pitch,
        )
    }

    /// Eight by eight, for the graphics that a typeset listing borrows.
    pub fn symbols(pitch: f32, is_bold: bool) -> Self {
        Self::new(
            if is_bold { Design::Bold } else { Design::Skeletons { columns: 7, stride: 1 } },
            [8, 8, 7],
            pitch,
        )
    }

    fn new(design: Design<'a>, [columns, rows, capital_rows]: [i32; 3], pitch: f32) -> Self {
        let top = i32::from(capital_rows == 6);
        let (descent, step) =
            (rows - top - capital_rows, [pitch / columns as f32, CAPITAL / capital_rows as f32]);
        Self {
            design,
            columns,
            rows,
            top,
            capital_rows,
            descent,
            step,
            pin: None,
            force: [1.0; 9],
            stray: 0.0,
        }
    }

    /// As a print head makes it.
    pub fn struck(mut self, chance: &mut Chance) -> Self {
        let radius = self.step[1] * chance.between(0.27, 0.72);
        let wide = (radius * chance.between(0.8, 1.15))
            .min(self.step[0] * self.stride() as f32 * chance.between(0.7, 1.05));
        self.pin = Some([wide, radius]);
        if chance.odds(0.25) {
            self.force[chance.below(9)] = chance.between(0.35, 0.9);
        }
        self.stray = chance.between(0.0, 0.07) * self.step[1];
        self
    }

    fn stride(&self) -> i32 {
        if let Design::Skeletons { stride, .. } = self.design { stride as i32 } else { 1 }
    }

    /// The thinnest that a stroke is.
    pub fn weight(&self) -> f32 {
        self.pin.map_or(self.step[0].min(self.step[1]), |[wide, high]| 2.0 * wide.min(high))
    }

    /// The height of the cell.
    pub fn leading(&self) -> f32 {
        self.rows as f32 * self.step[1]
    }

    /// Draws a character into the cell that starts at `left`.
    pub fn draw(&self, shape: char, is_reversed: bool, left: f32, plane: &mut Plane, chance: &mut Chance) {
        let stride = self.stride();
        let is_bold = matches!(self.design, Design::Bold | Design::Bitmaps(_)) && self.columns >= 8;
        let graphic =
            graphics::pattern(shape, self.columns / stride, self.rows, is_bold && chance.odds(0.85));
        let mut dots = match graphic {
            Some(dots) => dots.into_iter().map(|(x, y)| (x * stride, y - self.top)).collect(),
            None => self.letter(shape, chance),
        };
        if is_reversed {
            let is_paper = |&(x, y): &(i32, i32)| !(x..x + stride).any(|x| dots.contains(&(x, y)));
            let row = |y| (0..self.columns).step_by(stride as usize).map(move |x| (x, y));
            dots = (-self.top..self.rows - self.top).flat_map(row).filter(is_paper).collect();
        }
        // Letters keep to the left of their cell, and it is their middle that counts as the character's.
        let inset = match self.design {
            Design::Skeletons { columns, .. } if self.columns != 8 => {
                (self.columns - columns as i32) as f32 / 2.0
            }
            _ => 0.0,
        };
        let [across, down] = self.step;
        for (x, y) in dots {
            let corner = [left + (x as f32 + inset) * across, BASELINE - CAPITAL + y as f32 * down];
            match self.pin {
                Some(radii) => {
                    let centre =
                        [0, 1].map(|axis| corner[axis] + self.step[axis] / 2.0 + chance.spread(self.stray));
                    plane.dot(centre, radii, self.force[y.rem_euclid(9) as usize]);
                }
                None => plane.rectangle(corner, [corner[0] + across, corner[1] + down]),
            }
        }
    }

    fn letter(&self, shape: char, chance: &mut Chance) -> Pattern {
        let drawn = match self.design {
            Design::Bitmaps(font) => font.glyphs.get(&shape).cloned(),
            Design::Sampled(font) => font.sampled(shape, self.columns, self.capital_rows),
            _ => None,
        };
        drawn.unwrap_or_else(|| {
            let (columns, is_bold) = match self.design {
                Design::Skeletons { columns, .. } => (columns, false),
                Design::Bold if "MWmw#*♥♠♣♦●".contains(shape) => (7 - chance.below(2), true),
                Design::Bold => (5, true),
                _ if self.columns >= 8 => (self.columns as usize - 3, true),
                _ => (self.columns as usize - 1, false),
            };
            let columns = if self.columns == 8 && "♥♠♣♦●○".contains(shape) { 6 } else { columns };
            let is_bold = is_bold || columns > 5 && self.stride() == 1 && "♥♠♣♦●".contains(shape);
            let Some(skeleton) = Skeleton::of(shape, columns == 5, chance) else { return Pattern::new() };
            let lowest = 6.0 + (self.descent * 7 / self.capital_rows) as f32;
            let dots =
                skeleton.raised(lowest).dotted(columns, self.capital_rows as usize, self.stride() as usize);
            let left = if self.columns == 8 { (9 - columns as i32 - i32::from(is_bold)) / 2 } else { 0 };
            dots.into_iter().flat_map(|(x, y)| [(left + x, y), (left + x + i32::from(is_bold), y)]).collect()
        })
    }
}
