//! The shape in a character's cell, and how far it is from another.
//!
//! Two prints of one character differ by a slight shift and by the amount of ink. A [`Template`] forgives
//! exactly those differences (it measures a tangent distance), so what remains tells 8 from B.

use crate::strip::{self, Strip};

const WIDTH: usize = 12;
const HEIGHT: usize = 18;
const SIZE: usize = WIDTH * HEIGHT;

#[derive(Clone, Debug)]
pub struct Shape([f32; SIZE]);

impl Shape {
    /// The shape in the cell of a strip that has this middle and this size, in pixels.
    pub fn of(strip: &Strip, middle: [f32; 2], size: [f32; 2]) -> Self {
        let offset = |at: usize| [(at % WIDTH) as f32 - 5.5, (at / WIDTH) as f32 - 8.5];
        let step = [size[0] / strip::PITCH, size[1] / strip::CAPITAL];
        // The edges of a cell hold the blur of its neighbours.
        let inside = |[x, y]: [f32; 2]| ((6.4 - x.abs()) / 1.8).min(1.0) * ((9.6 - y.abs()) / 1.8).min(1.0);
        let around = |shift: [f32; 2]| {
            Self(std::array::from_fn(|at| {
                let [x, y] = [0, 1].map(|axis| middle[axis] + (offset(at)[axis] + shift[axis]) * step[axis]);
                strip.blurred_at(x, y) * inside(offset(at))
            }))
        };
        // Centring on the ink absorbs the printer's jitter. Going only a little way keeps what tells a comma from
        // an apostrophe.
        let first = around([0.0; 2]);
        let ink = first.0.iter().sum::<f32>().max(1.0);
        let moment =
            |axis: usize| first.0.iter().zip(0..).map(|(ink, at)| ink * offset(at)[axis]).sum::<f32>();
        let shape = around([0.7 * moment(0) / ink, 0.4 * moment(1) / ink]);
        shape.scaled(1.0 / shape.0.iter().copied().fold(0.3, f32::max))
    }

    fn dot(&self, other: &Self) -> f32 {
        let mut sums = [0.0; 8];
        for (a, b) in self.0.as_chunks::<8>().0.iter().zip(other.0.as_chunks::<8>().0) {
            sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
        }
        sums.iter().sum()
    }

    fn plus(&self, other: &Self, weight: f32) -> Self {
        Self(std::array::from_fn(|at| self.0[at] + weight * other.0[at]))
    }

    fn scaled(&self, factor: f32) -> Self {
        Self(self.0.map(|ink| ink * factor))
    }

    /// The change from one neighbour of each pixel to the opposite one.
    fn slope(&self, step: usize) -> Self {
        let at = |index: usize| self.0.get(index).copied().unwrap_or(0.0);
        Self(std::array::from_fn(|index| at(index + step) - at(index.wrapping_sub(step))))
    }
}

/// The mean of some shapes.
#[derive(Clone, Debug)]
pub struct Template {
    pub mean: Shape,
    /// Orthogonal unit directions of change that are forgiven, each with the most that is.
    tangents: Vec<(Shape, f32)>,
    energy: f32,
}

impl Template {
    pub fn of<'a>(shapes: impl ExactSizeIterator<Item = &'a Shape>) -> Self {
        let share = 1.0 / shapes.len() as f32;
        let mean = shapes.fold(Shape([0.0; SIZE]), |sum, shape| sum.plus(shape, share));
        let (across, down) = (mean.slope(1), mean.slope(WIDTH));
        let bolder = Shape(std::array::from_fn(|at| (across.0[at].powi(2) + down.0[at].powi(2)).sqrt()));
        // Up to a step sideways or down, and a quarter more or less ink.
        let changes = [across.scaled(0.5), down.scaled(0.5), mean.scaled(0.25), bolder.scaled(0.25)];
        let mut tangents: Vec<(Shape, f32)> = Vec::new();
        for change in changes {
            let change = tangents.iter().fold(change, |rest, (unit, _)| rest.plus(unit, -rest.dot(unit)));
            let length = change.dot(&change).sqrt().max(1e-6);
            tangents.push((change.scaled(1.0 / length), length));
        }
        Self { energy: mean.dot(&mean) + 6.0, mean, tangents }
    }

    /// The squared difference that no forgiven change explains, as a share of the ink. Noise grows with the
    /// ink, but even the smallest mark has some.
    pub fn distance(&self, shape: &Shape) -> f32 {
        let difference = shape.plus(&self.mean, -1.0);
        let forgiven = self.tangents.iter().map(|(unit, most)| {
            let change = difference.dot(unit).abs();
            change.powi(2) - (change - most).max(0.0).powi(2)
        });
        (difference.dot(&difference) - forgiven.sum::<f32>()).max(0.0) / self.energy
    }
}
