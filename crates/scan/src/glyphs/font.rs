//! Learns the page's own font: sorts its cells into glyphs by shape.
//!
//! One printer struck every cell, so prints of one character differ only by noise, and the page itself says how
//! much noise that is. A character may end up as several glyphs, which is harmless. Two characters in one
//! glyph are not, so the limits err towards keeping glyphs apart.

use super::shape::{Shape, Template};
use crate::statistics::{best, median};

/// In units of the page's noise: how far a cell may be from its glyph, and how near two glyphs must be to merge.
const REACH: f32 = 2.3;
const SAME: f32 = 0.7;
/// A cell is compared only with glyphs whose class the net gives it at least these odds of being.
const PLAUSIBLE: f32 = -10.0;

/// One struck character.
pub struct Cell {
    pub shape: Shape,
    /// The net's odds of each class, and the likeliest.
    pub odds: Vec<f32>,
    pub class: usize,
}

pub struct Glyph {
    template: Template,
    /// The indices of its cells.
    pub cells: Vec<usize>,
    /// The class that the net most often takes them for.
    class: usize,
}

pub struct Font {
    pub glyphs: Vec<Glyph>,
    /// The usual distance between two prints of one character.
    noise: f32,
}

impl Font {
    pub fn learn(cells: &[Cell]) -> Self {
        let mut font = Self { glyphs: Vec::new(), noise: noise(cells) };
        for _ in 0..3 {
            font.sort(cells);
            font.merge(cells);
        }
        font
    }

    /// How far a cell is from each glyph that it could be, in units of noise.
    pub fn distances(&self, cell: &Cell) -> impl Iterator<Item = (usize, f32)> {
        let plausible =
            self.glyphs.iter().enumerate().filter(|(_, glyph)| cell.odds[glyph.class] > PLAUSIBLE);
        plausible.map(|(index, glyph)| (index, glyph.template.distance(&cell.shape) / self.noise))
    }

    /// How far two glyphs are apart, beyond what the noise in their templates accounts for.
    pub fn between(&self, a: &Glyph, b: &Glyph) -> f32 {
        let distance = a.template.distance(&b.template.mean).midpoint(b.template.distance(&a.template.mean));
        (distance / self.noise - 0.5 / a.cells.len() as f32 - 0.5 / b.cells.len() as f32).max(0.0)
    }

    /// Gives every cell to its nearest glyph, or to a new one. A glyph of one cell must be earned again.
    fn sort(&mut self, cells: &[Cell]) {
        self.glyphs.retain(|glyph| glyph.cells.len() > 1);
        self.glyphs.iter_mut().for_each(|glyph| glyph.cells.clear());
        for (index, cell) in cells.iter().enumerate() {
            match best(self.distances(cell), |(_, distance)| -distance) {
                Some((nearest, distance)) if distance < REACH => self.glyphs[nearest].cells.push(index),
                _ => self.glyphs.push(Glyph::of(vec![index], cells)),
            }
        }
        let sorted = std::mem::take(&mut self.glyphs).into_iter().filter(|glyph| !glyph.cells.is_empty());
        self.glyphs = sorted.map(|glyph| Glyph::of(glyph.cells, cells)).collect();
    }

    /// Lets each glyph, the commonest first, take in the rarer ones that it cannot be told from.
    fn merge(&mut self, cells: &[Cell]) {
        self.glyphs.sort_by_key(|glyph| std::cmp::Reverse(glyph.cells.len()));
        for glyph in std::mem::take(&mut self.glyphs) {
            let plausible = |(_, kept): &(usize, &Glyph)| cells[glyph.cells[0]].odds[kept.class] > PLAUSIBLE;
            let distances = self.glyphs.iter().enumerate().filter(plausible);
            match best(distances.map(|(index, kept)| (index, self.between(kept, &glyph))), |near| -near.1) {
                Some((nearest, distance)) if distance < SAME => {
                    let kept = &mut self.glyphs[nearest];
                    *kept = Glyph::of([&kept.cells[..], &glyph.cells].concat(), cells);
                }
                _ => self.glyphs.push(glyph),
            }
        }
    }
}

impl Glyph {
    fn of(members: Vec<usize>, cells: &[Cell]) -> Self {
        let mut classes = Vec::from_iter(members.iter().map(|&cell| cells[cell].class));
        classes.sort_unstable();
        let class = best(classes.chunk_by(usize::eq), |run| run.len() as f32).map_or(0, |run| run[0]);
        Self { template: Template::of(members.iter().map(|&cell| &cells[cell].shape)), cells: members, class }
    }
}

/// Most cells have twins, so the distance to a near one is noise. Samples are enough to tell.
fn noise(cells: &[Cell]) -> f32 {
    /// A perfect picture, such as a screenshot, still has the noise of our own resampling.
    const LEAST: f32 = 0.005;
    let nearest = |(index, cell): (usize, &Cell)| {
        let template = Template::of(std::iter::once(&cell.shape));
        let twins =
            cells[index + 1..].iter().chain(&cells[..index]).filter(|other| other.class == cell.class);
        twins.take(8).map(|twin| template.distance(&twin.shape)).reduce(f32::min)
    };
    let sample = cells.iter().enumerate().step_by(cells.len().div_ceil(150).max(1));
    median(sample.filter_map(nearest)).unwrap_or(0.0).max(LEAST)
}
