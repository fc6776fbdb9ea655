//! The parts of a page that have been read.

use image::GrayImage;

use crate::strip::Track;

/// The page is claimed in squares of this size.
const GRAIN: usize = 2;

pub struct Claims {
    width: usize,
    squares: Vec<bool>,
}

impl Claims {
    pub fn new(picture: &GrayImage) -> Self {
        let [width, height] =
            [picture.width(), picture.height()].map(|length| (length as usize).div_ceil(GRAIN));
        Self { width, squares: vec![false; width * height] }
    }

    pub fn holds(&self, x: f32, y: f32) -> bool {
        self.square(x, y).is_some_and(|square| self.squares[square])
    }

    /// The share of a track that is claimed.
    pub fn share(&self, track: &Track) -> f32 {
        let places = (1..16).map(|step| track.left + (track.right - track.left) * step as f32 / 16.0);
        let is_held = |&x: &f32| {
            [0.2, 0.5, 0.8].iter().any(|up| self.holds(x, track.baseline_at(x) - up * track.height))
        };
        places.filter(is_held).count() as f32 / 15.0
    }

    pub fn add(&mut self, track: &Track) {
        for x in (track.left as u32..=track.right as u32).step_by(GRAIN) {
            let baseline = track.baseline_at(x as f32);
            for y in (baseline - 0.9 * track.height) as u32..(baseline - 0.05 * track.height) as u32 {
                if let Some(square) = self.square(x as f32, y as f32) {
                    self.squares[square] = true;
                }
            }
        }
    }

    fn square(&self, x: f32, y: f32) -> Option<usize> {
        let (x, y) = (x as usize / GRAIN, y as usize / GRAIN);
        Some(y * self.width + x).filter(|&square| x < self.width && square < self.squares.len())
    }
}
