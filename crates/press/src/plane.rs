//! A picture in floating point, and what paper and lenses do to one.

use std::ops::{Index, IndexMut};

use crate::chance::Chance;

#[derive(Clone)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, values: vec![0.0; width * height] }
    }

    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        (0..height).for_each(|y| values.extend((0..width).map(|x| value(x, y))));
        Self { width, height, values }
    }

    /// Noise of deviation about 1, which changes over about `grain` pixels.
    pub fn noise(width: usize, height: usize, grain: f32, chance: &mut Chance) -> Self {
        let coarse = |length: usize| (length as f32 / grain) as usize + 2;
        Self::from_fn(coarse(width), coarse(height), |_, _| chance.between(-2.0, 2.0)).resized(width, height)
    }

    /// Inks the pixels within `reach` of a point, each as far as `cover` says for its offset from there.
    pub fn paint(&mut self, [x, y]: [f32; 2], reach: [f32; 2], cover: impl Fn(f32, f32) -> f32) {
        let span = |at: f32, reach: f32, limit: usize| {
            (at - reach - 1.0) as usize..limit.min((at + reach + 2.0) as usize)
        };
        for row in span(y, reach[1], self.height) {
            for column in span(x, reach[0], self.width) {
                let ink = cover(column as f32 + 0.5 - x, row as f32 + 0.5 - y).min(1.0);
                self[(column, row)] = self[(column, row)].max(ink);
            }
        }
    }

    /// An upright ellipse with these radii.
    pub fn dot(&mut self, centre: [f32; 2], [wide, high]: [f32; 2], ink: f32) {
        let distance = |x: f32, y: f32| ((x / wide).powi(2) + (y / high).powi(2)).sqrt();
        self.paint(centre, [wide, high], |x, y| {
            ink * ((1.0 - distance(x, y)) * wide.min(high) + 0.5).min(1.0)
        });
    }

    /// Rectangles that meet leave no seam.
    pub fn rectangle(&mut self, [left, top]: [f32; 2], [right, bottom]: [f32; 2]) {
        let overlap =
            |at: usize, from: f32, to: f32| (to.min(at as f32 + 1.0) - from.max(at as f32)).max(0.0);
        for y in top as usize..self.height.min(bottom as usize + 1) {
            for x in left as usize..self.width.min(right as usize + 1) {
                self[(x, y)] = (self[(x, y)] + overlap(x, left, right) * overlap(y, top, bottom)).min(1.0);
            }
        }
    }

    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], weight: f32) {
        let half = [(to[0] - from[0]) / 2.0, (to[1] - from[1]) / 2.0];
        let length = (half[0] * half[0] + half[1] * half[1]).max(1e-6);
        self.paint(
            [from[0] + half[0], from[1] + half[1]],
            half.map(|half| half.abs() + weight / 2.0),
            |x, y| {
                let along = ((x * half[0] + y * half[1]) / length).clamp(-1.0, 1.0);
                weight / 2.0 + 0.5 - ((x - along * half[0]).powi(2) + (y - along * half[1]).powi(2)).sqrt()
            },
        );
    }

    /// Adds a smaller plane with its corner at a point. Only across is it placed finer than a pixel.
    pub fn stamp(&mut self, stamp: &Self, [x, y]: [f32; 2], ink: f32) {
        let (left, top, share) = (x.floor() as isize, y.round() as isize, x - x.floor());
        for (row, values) in stamp.values.chunks(stamp.width).enumerate() {
            let Some(y) = row.checked_add_signed(top).filter(|&y| y < self.height) else { continue };
            for (column, pair) in values.windows(2).enumerate() {
                if let Some(x) = (column + 1).checked_add_signed(left).filter(|&x| x < self.width) {
                    self[(x, y)] =
                        (self[(x, y)] + ink * (pair[0] * share + pair[1] * (1.0 - share))).min(1.0);
                }
            }
        }
    }

    /// A Gaussian blur, with deviations across and down.
    pub fn blurred(&self, across: f32, down: f32) -> Self {
        let taps = |deviation: f32| {
            let reach = (2.5 * deviation).round() as isize;
            let weight = move |tap: isize| (-0.5 * (tap as f32 / deviation.max(0.01)).powi(2)).exp();
            let total: f32 = (-reach..=reach).map(weight).sum();
            Vec::from_iter((-reach..=reach).map(|tap| (tap, weight(tap) / total)))
        };
        let (across, down) = (taps(across), taps(down));
        let (mut blurred, reach) = (Self::new(self.width, self.height), across.len() / 2);
        let mut padded = vec![0.0; self.width + 2 * reach];
        for (y, row) in blurred.values.chunks_mut(self.width).enumerate() {
            padded.fill(0.0);
            for &(tap, weight) in &down {
                add(
                    &mut padded[reach..],
                    self.row(y.saturating_add_signed(tap).min(self.height - 1)),
                    weight,
                );
            }
            across.iter().zip(0..).for_each(|(tap, start)| add(row, &padded[start..], tap.1));
        }
        blurred
    }

    /// Linear interpolation. To shrink a plane, blur it first.
    pub fn resized(&self, width: usize, height: usize) -> Self {
        let source = |at: usize, from: usize, to: usize| {
            let at = ((at as f32 + 0.5) * from as f32 / to as f32 - 0.5).clamp(0.0, from as f32 - 1.0);
            (at as usize, (at as usize + 1).min(from - 1), at.fract())
        };
        let columns = Vec::from_iter((0..width).map(|x| source(x, self.width, width)));
        let (mut values, mut row) = (Vec::with_capacity(width * height), vec![0.0; self.width]);
        for (above, below, share) in (0..height).map(|y| source(y, self.height, height)) {
            row.fill(0.0);
            add(&mut row, self.row(above), 1.0 - share);
            add(&mut row, self.row(below), share);
            values.extend(
                columns.iter().map(|&(left, right, share)| row[left] + (row[right] - row[left]) * share),
            );
        }
        Self { width, height, values }
    }

    /// Moves each row sideways by `slant` times its distance above `pivot`.
    pub fn sheared(&self, slant: f32, pivot: f32) -> Self {
        let mut sheared = Self::new(self.width, self.height);
        for (y, row) in sheared.values.chunks_mut(self.width).enumerate() {
            let shift = slant * (pivot - y as f32);
            let share = shift - shift.floor();
            for (by, weight) in [(shift.floor(), 1.0 - share), (shift.floor() + 1.0, share)] {
                let [to, from] = [by, -by].map(|start| (start as usize).min(self.width));
                add(&mut row[to..], &self.row(y)[from..], weight);
            }
        }
        sheared
    }

    /// The value between pixels. Beyond the edges it is 0.
    pub fn sample(&self, x: f32, y: f32) -> f32 {
        if x < 0.0 || y < 0.0 || x as usize + 1 >= self.width || y as usize + 1 >= self.height {
            return 0.0;
        }
        let across =
            |y: usize| self[(x as usize, y)] * (1.0 - x.fract()) + self[(x as usize + 1, y)] * x.fract();
        across(y as usize) * (1.0 - y.fract()) + across(y as usize + 1) * y.fract()
    }

    pub fn combine(&mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) {
        self.values.iter_mut().zip(&other.values).for_each(|(value, &other)| *value = combine(*value, other));
    }

    fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }
}

fn add(sums: &mut [f32], values: &[f32], weight: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight);
}

impl Index<(usize, usize)> for Plane {
    type Output = f32;

    fn index(&self, (x, y): (usize, usize)) -> &f32 {
        &self.values[y * self.width + x]
    }
}

impl IndexMut<(usize, usize)> for Plane {
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut f32 {
        &mut self.values[y * self.width + x]
    }
}
