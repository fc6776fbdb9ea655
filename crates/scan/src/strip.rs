//! The row normaliser: one row of print at the size, polarity and contrast that the net was trained on.
//!
//! The maker of training rows calls this too, so the net sees in use just what it saw in training.

use image::GrayImage;

use crate::raster::bilinear;
use crate::statistics::along_curve;

/// A strip's height in pixels, and that of a capital in it. The capitals are centred.
pub const HEIGHT: usize = 24;
pub const CAPITAL: f32 = 14.0;
pub const BASELINE: f32 = (HEIGHT as f32 + CAPITAL) / 2.0;
/// The usual distance from one character to the next in a strip.
pub const PITCH: f32 = 12.0;
/// The net takes this many columns at a step, so a strip's width is a multiple of it.
pub const STEP: usize = 4;

/// Where a row of print lies in a picture. A pixel's centre is half a unit from its corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// Points on the baseline, from left to right. It goes on straight beyond them.
    pub baseline: Vec<[f32; 2]>,
    pub left: f32,
    pub right: f32,
    /// The height of a capital.
    pub height: f32,
    /// The usual distance from one character to the next.
    pub pitch: f32,
    /// Whether the print is lighter than its ground.
    pub is_light: bool,
}

impl Track {
    pub fn baseline_at(&self, x: f32) -> f32 {
        along_curve(&self.baseline, x)
    }

    /// The same track, `by` pixels lower.
    pub fn lowered(&self, by: f32) -> Self {
        Self { baseline: self.baseline.iter().map(|&[x, y]| [x, y + by]).collect(), ..*self }
    }

    /// The picture's `x` for a distance along the strip, which starts one pitch before the print.
    pub fn x_of(&self, along: f32) -> f32 {
        self.left + (along / PITCH - 1.0) * self.pitch
    }

    /// The inverse of [`x_of`](Self::x_of).
    pub fn along(&self, x: f32) -> f32 {
        ((x - self.left) / self.pitch + 1.0) * PITCH
    }
}

/// Columns of pixels from left to right, each from the top down. Paper is 0 and full ink is 255.
#[derive(Clone, Debug)]
pub struct Strip(pub Vec<[u8; HEIGHT]>);

impl Strip {
    pub fn cut(picture: &GrayImage, track: &Track) -> Self {
        let columns = resample(picture, track);
        let (lightest, darkest): (Vec<f32>, Vec<f32>) = columns.iter().map(extremes).unzip();
        // Light changes along a row, but slowly. Paper shows near every character, and ink in most places.
        let paper = envelope(&lightest, 2 * PITCH as usize, f32::max);
        let ink = envelope(&darkest, 4 * PITCH as usize, f32::min);
        let contrast = paper.iter().zip(&ink).map(|(paper, ink)| paper - ink).fold(1.0, f32::max);
        let level = |((column, paper), ink): ((&[f32; HEIGHT], &f32), &f32)| {
            let gain = 255.0 / (paper - ink).max(0.5 * contrast);
            column.map(|light| ((paper - light) * gain) as u8)
        };
        Self(columns.iter().zip(&paper).zip(&ink).map(level).collect())
    }

    /// The ink at a point, from 0 to 1, through a tent three pixels wide.
    pub fn blurred_at(&self, x: f32, y: f32) -> f32 {
        let weights = |at: f32| {
            let off = at - (at as i32) as f32 - 0.5;
            [0.5 * (0.5 - off) * (0.5 - off), 0.75 - off * off, 0.5 * (0.5 + off) * (0.5 + off)]
        };
        let (x, y) = (x.clamp(1.0, self.0.len() as f32 - 1.01), y.clamp(1.0, HEIGHT as f32 - 1.01));
        let (across, down) = (weights(x), weights(y));
        let column = |column: &[u8; HEIGHT]| -> f32 {
            column[y as usize - 1..].iter().zip(down).map(|(&ink, weight)| f32::from(ink) * weight).sum()
        };
        self.0[x as usize - 1..].iter().zip(across).map(|(ink, weight)| column(ink) * weight).sum::<f32>()
            / 255.0
    }

    /// How many columns between two distances along the strip are bare.
    pub fn gap(&self, from: f32, to: f32) -> usize {
        let is_bare = |column: &&[u8; HEIGHT]| column[5..19].iter().all(|&ink| ink < 100);
        self.0.iter().take(to as usize).skip(from as usize).filter(is_bare).count()
    }

    /// The share of ink just above the capitals or just below them, whichever is less.
    pub fn ground(&self) -> f32 {
        let share =
            |y: usize| self.0.iter().map(|column| f32::from(column[y])).sum::<f32>() / self.0.len() as f32;
        share(0).min(share(HEIGHT - 1)) / 255.0
    }
}

/// The mean light in each pixel of the strip, with the print dark. It is NaN beyond the picture.
fn resample(picture: &GrayImage, track: &Track) -> Vec<[f32; HEIGHT]> {
    let width = (track.along(track.right) + PITCH) as usize;
    let (across, down) = (track.pitch / PITCH, track.height / CAPITAL);
    // Enough samples to each pixel that none of the picture's is passed over.
    let [wide, high] = [across, down].map(|scale| (0.8 * scale).ceil() as usize);
    let column = |index: usize| {
        let mut sums = [0.0; HEIGHT];
        for part in 0..wide {
            let x = track.x_of(index as f32 + (part as f32 + 0.5) / wide as f32);
            let top = track.baseline_at(x) - BASELINE * down;
            for sample in 0..HEIGHT * high {
                sums[sample / high] += bilinear(picture, x, top + (sample as f32 + 0.5) * down / high as f32);
            }
        }
        sums.map(|sum| sum / (wide * high) as f32)
            .map(|light| if track.is_light { 255.0 - light } else { light })
    };
    (0..width.next_multiple_of(STEP)).map(column).collect()
}

/// The lightest and the darkest of a column near the capitals, by pairs of pixels to lessen the noise.
fn extremes(column: &[f32; HEIGHT]) -> (f32, f32) {
    let pairs =
        |margin: usize| column[margin..HEIGHT - margin].windows(2).map(|pair| pair[0].midpoint(pair[1]));
    (pairs(2).fold(0.0, f32::max), pairs(5).fold(255.0, f32::min))
}

/// The extreme within `reach` of each value, smoothed.
fn envelope(values: &[f32], reach: usize, extreme: fn(f32, f32) -> f32) -> Vec<f32> {
    fn around(values: &[f32], at: usize, reach: usize) -> impl ExactSizeIterator<Item = f32> {
        values[at.saturating_sub(reach)..values.len().min(at + reach + 1)].iter().copied()
    }
    let reach = reach / STEP;
    let steps: Vec<f32> =
        values.chunks(STEP).filter_map(|step| step.iter().copied().reduce(extreme)).collect();
    let peaks: Vec<f32> =
        (0..steps.len()).filter_map(|at| around(&steps, at, reach).reduce(extreme)).collect();
    let mean = |at| around(&peaks, at, reach / 2).sum::<f32>() / around(&peaks, at, reach / 2).len() as f32;
    (0..peaks.len()).flat_map(|at| [mean(at); STEP]).collect()
}
