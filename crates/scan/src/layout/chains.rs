//! Chains of like blobs side by side, which are the seeds of rows.

use std::ops::RangeInclusive;

use super::blobs::{Blob, Layer, SHOW_THROUGH};
use crate::statistics::{along_curve, curve, median, quantile, ratio};
use crate::strip::Track;

/// The heights of blob, in pixels of its layer, that may be characters.
const HEIGHTS: RangeInclusive<f32> = 4.0..=48.0;

pub struct Chain {
    pub layer: usize,
    /// From left to right.
    pub blobs: Vec<usize>,
    /// About how many characters it has, as they may have run together.
    pub characters: f32,
    /// Its length in the picture, discounted for what is unlike print.
    pub score: f32,
    /// That of most of its blobs.
    pub contrast: f32,
}

impl Chain {
    /// The chains of all layers, the most promising first and the faint ones last.
    pub fn all(layers: &[Layer]) -> Vec<Self> {
        let mut chains = Vec::new();
        for (index, layer) in layers.iter().enumerate() {
            let mut next = Vec::from_iter(layer.blobs.iter().map(|blob| follower(layer, blob)));
            let mut is_first = vec![true; next.len()];
            for next in &mut next {
                *next = next.filter(|&follower| std::mem::take(&mut is_first[follower]));
            }
            let firsts = (0..next.len()).filter(|&blob| is_first[blob] && is_letter(&layer.blobs[blob]));
            let blobs = |first| std::iter::successors(Some(first), |&blob| next[blob]).collect();
            chains.extend(firsts.map(|first| Self::new(index, layer, blobs(first))));
        }
        chains.sort_by(|a, b| a.is_faint().cmp(&b.is_faint()).then(b.score.total_cmp(&a.score)));
        chains
    }

    fn new(index: usize, layer: &Layer, blobs: Vec<usize>) -> Self {
        let each = || blobs.iter().map(|&blob| &layer.blobs[blob]);
        let height = median(each().map(Blob::height)).unwrap_or(1.0);
        let characters = each().map(|blob| (blob.width() / height).max(1.0)).sum();
        // Characters that stand alone say more than whole words, and those of a middling size most.
        let length = |blob: &Blob| blob.width().min(height) + 0.4 * (blob.width() - height).max(0.0);
        let score = each().map(length).sum::<f32>() * layer.scale * (height / 11.0).min(1.0);
        let contrast = median(each().map(|blob| blob.contrast)).unwrap_or(1.0);
        Self { layer: index, blobs, characters, score, contrast }
    }

    /// Whether it may be what shows through the paper.
    pub fn is_faint(&self) -> bool {
        self.contrast < SHOW_THROUGH
    }

    /// Whether it is too long to have come about by chance.
    pub fn is_sound(&self) -> bool {
        self.characters >= 3.0 && self.blobs.len() >= 2
    }

    /// Where in the picture it lies. If it is less than `level` times as long as it is high, it is taken to be level.
    pub fn track(&self, layer: &Layer, level: f32) -> Track {
        let blobs = Vec::from_iter(self.blobs.iter().map(|&blob| &layer.blobs[blob]));
        let scale = layer.scale;

        let feet =
            Vec::from_iter(blobs.iter().map(|blob| [blob.middle() * scale, blob.y.end as f32 * scale]));

        // Small letters may outnumber the tall ones. Blobs that reach into the next row tell nothing.
        let usual = median(blobs.iter().map(|blob| blob.height())).unwrap_or(1.0);
        let baseline = curve(&feet, level * usual * scale);
        let rise = |blob: &&Blob| {
            (along_curve(&baseline, blob.middle() * scale) / scale - blob.y.start as f32).min(blob.height())
        };
        let height = quantile(blobs.iter().map(rise), 0.85).unwrap_or(usual).clamp(0.8 * usual, 1.5 * usual);
        let are_single = |pair: &&[&Blob]| pair.iter().all(|blob| blob.width() < 1.3 * height);
        // The digits of a list have commas between them, which are too small for the chain.
        let are_neighbours = |pair: &&[&Blob]| {
            let (gap, y) = (pair[0].x.end..pair[1].x.start, &pair[0].y);
            let is_sign =
                |blob: usize| gap.start <= layer.blobs[blob].x.start && layer.blobs[blob].x.end <= gap.end;
            (gap.len() as f32) < 0.6 * height
                || !gap.clone().any(|x| layer.crossing(x, y.start..y.end + 1).any(is_sign))
        };
        let pairs = blobs.windows(2).filter(are_single).filter(are_neighbours);
        let advances = Vec::from_iter(pairs.map(|pair| pair[1].middle() - pair[0].middle()));
        let pitch =
            quantile(advances.iter().copied(), 0.35).filter(|_| 2 * advances.len() >= blobs.len().max(4));
        Track {
            baseline,
            left: blobs[0].x.start as f32 * scale,
            right: blobs[blobs.len() - 1].x.end as f32 * scale,
            height: height * scale,
            pitch: pitch.unwrap_or(0.8 * height).clamp(0.45 * height, 1.8 * height) * scale,
            is_light: layer.is_light,
        }
    }
}

fn is_letter(blob: &Blob) -> bool {
    HEIGHTS.contains(&blob.height()) && blob.width() < 14.0 * blob.height()
}

/// The nearest blob to the right that could be the next character.
fn follower(layer: &Layer, blob: &Blob) -> Option<usize> {
    let is_like = |&other: &usize| {
        let other = &layer.blobs[other];
        let overlap = (blob.y.end.min(other.y.end) - blob.y.start.max(other.y.start)) as f32;
        let is_level = overlap >= 0.65 * blob.height().min(other.height());
        is_letter(other)
            && other.middle() > blob.middle()
            && is_level
            && ratio(blob.height(), other.height()) < 1.6
            && ratio(blob.contrast, other.contrast) < 1.0 / SHOW_THROUGH
    };
    let reach = if is_letter(blob) { (1.3 * blob.height()) as i32 } else { 0 };
    (blob.x.end..blob.x.end + reach).find_map(|x| layer.crossing(x, blob.y.clone()).find(is_like))
}
