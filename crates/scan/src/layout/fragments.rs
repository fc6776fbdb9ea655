//! Grows chains into fragments of rows, and keeps those that the net can read.
//!
//! A fragment ends at a wide gap, a rule or a drawing, so that none of these can swallow a row. What is read claims
//! its place on the page, and so the chains of other scales there are passed over.

use super::blobs::{Blob, Layer};
use super::chains::Chain;
use super::flatten::Survey;
use crate::row::Row;
use crate::statistics::{best, ratio};
use crate::strip::Track;

/// The least [legibility](Row::legibility) of a fragment, and of one of a character or two.
const LEGIBLE: f32 = 0.55;
const LEGIBLE_ALONE: f32 = 0.7;
/// A picture of something else is given up after this many chains that are not print.
const MOST_FAILURES: usize = 400;
const MOST_FRAGMENTS: usize = 3000;
/// The page is claimed in squares of this size.
const GRAIN: usize = 2;

pub struct Fragment {
    pub row: Row,
    /// The layer that it was found in.
    pub layer: usize,
}

pub struct Finder<'a> {
    pub survey: &'a Survey,
    claimed: Vec<bool>,
    /// For each layer, the blobs that have been part of a fragment, read or not.
    tried: Vec<Vec<bool>>,
}

impl<'a> Finder<'a> {
    pub fn new(survey: &'a Survey) -> Self {
        let squares =
            [survey.picture.width(), survey.picture.height()].map(|length| (length as usize).div_ceil(GRAIN));
        let tried = survey.layers.iter().map(|layer| vec![false; layer.blobs.len()]).collect();
        Self { survey, claimed: vec![false; squares[0] * squares[1]], tried }
    }

    /// Sound chains go first. A blob or two is print only next to print of its size.
    pub fn fragments(&mut self) -> Vec<Fragment> {
        let (mut fragments, survey) = (Vec::<Fragment>::new(), self.survey);
        for is_sound in [true, false] {
            let mut failures = 0;
            for chain in survey.chains.iter().filter(|chain| chain.is_sound() == is_sound) {
                if failures > MOST_FAILURES || fragments.len() > MOST_FRAGMENTS {
                    break;
                }
                let layer = &survey.layers[chain.layer];
                if !self.is_free(chain, layer) {
                    continue;
                }
                let track = chain.track(layer);
                let model = neighbour(&fragments, &track);
                let track = match model {
                    Some(model) if chain.characters < 6.0 => {
                        Track { height: model.height, pitch: model.pitch, ..track }
                    }
                    _ if is_sound => track,
                    _ => continue,
                };
                match self.read(chain, track) {
                    Some(row) => fragments.push(Fragment { row, layer: chain.layer }),
                    None => failures += 1,
                }
            }
        }
        fragments
    }

    fn is_free(&self, chain: &Chain, layer: &Layer) -> bool {
        let is_taken = |&&index: &&usize| {
            let blob = &layer.blobs[index];
            let down = |share: f32| (blob.y.start as f32 + share * blob.height()) * layer.scale;
            self.tried[chain.layer][index]
                || [0.2, 0.5, 0.8]
                    .iter()
                    .any(|&share| self.is_claimed(blob.middle() * layer.scale, down(share)))
        };
        3 * chain.blobs.iter().filter(is_taken).count() < chain.blobs.len()
    }

    fn read(&mut self, chain: &Chain, seed: Track) -> Option<Row> {
        let (layer, picture) = (&self.survey.layers[chain.layer], &self.survey.picture);
        // A blank of a wide font is wider than the gap between two columns of prose.
        let gap = (1.3 * seed.height).max(1.55 * seed.pitch);
        let (left, mut blobs) = self.grow(layer, &seed, -1, gap);
        let (right, more) = self.grow(layer, &seed, 1, gap);
        blobs.reverse();
        blobs.extend(chain.blobs.iter().chain(&more));
        blobs.iter().for_each(|&blob| self.tried[chain.layer][blob] = true);
        let is_longer = blobs.len() > chain.blobs.len().max(5);
        let track = if is_longer { Chain { blobs, ..*chain }.track(layer) } else { seed };

        let row = Row::glance(picture, Track { left, right, ..track });
        // Ink above and below means the wrong polarity: these are the letters inside reverse video, or the gaps.
        if row.strip.ground() > 0.62 || row.legibility() < 0.25 {
            return None;
        }
        let row = row.refined(picture);
        let is_plain =
            row.characters.iter().any(|character| character.certainty() > 0.7 && !character.is_symbol());
        let is_marks =
            row.characters.iter().all(|character| character.is_mark() && character.certainty() > 0.7);
        let least = if row.characters.len() < 4 && !is_marks { LEGIBLE_ALONE } else { LEGIBLE };
        (row.legibility() >= least && (is_plain || is_marks)).then(|| self.claim(&row.track)).map(|()| row)
    }

    /// Follows a track to the left or the right, over gaps of up to `gap`. Gives where the ink ends, and the blobs
    /// on the way that are as tall as letters.
    pub fn grow(&self, layer: &Layer, track: &Track, direction: i32, gap: f32) -> (f32, Vec<usize>) {
        let (scale, height) = (layer.scale, track.height / layer.scale);
        let mut end =
            if direction > 0 { (track.right / scale).ceil() as i32 - 1 } else { (track.left / scale) as i32 };
        let mut baseline = track.baseline_at(end as f32 * scale) / scale;
        let (mut x, mut letters) = (end, Vec::new());
        'columns: while (x - end).abs() as f32 <= gap / scale {
            x += direction;
            if self.is_claimed(x as f32 * scale, (baseline - height / 2.0) * scale) {
                break;
            }
            let band = (baseline - 0.9 * height).round() as i32..baseline.round() as i32;
            for index in layer.crossing(x, band) {
                let blob = &layer.blobs[index];
                if is_obstacle(blob, height) {
                    break 'columns;
                }
                end = x;
                let drop = blob.y.end as f32 - baseline;
                if ratio(blob.height(), height) < 1.45
                    && drop.abs() < 0.4 * height
                    && !letters.contains(&index)
                {
                    letters.push(index);
                    baseline += 0.25 * drop;
                }
            }
        }
        letters.sort_by_key(|&index| direction * layer.blobs[index].x.start);
        ((end + direction.max(0)) as f32 * scale, letters)
    }

    fn square(&self, x: f32, y: f32) -> usize {
        y as usize / GRAIN * (self.survey.picture.width() as usize).div_ceil(GRAIN) + x as usize / GRAIN
    }

    fn is_claimed(&self, x: f32, y: f32) -> bool {
        x < self.survey.picture.width() as f32 && self.claimed.get(self.square(x, y)) == Some(&true)
    }

    fn claim(&mut self, track: &Track) {
        for x in (track.left as u32..self.survey.picture.width().min(track.right as u32 + 1)).step_by(GRAIN) {
            let baseline = track.baseline_at(x as f32);
            for y in (baseline - 0.95 * track.height) as u32..baseline as u32 {
                let square = self.square(x as f32, y as f32);
                self.claimed.get_mut(square).into_iter().for_each(|claimed| *claimed = true);
            }
        }
    }
}

/// A drawing, a frame or a leader line. Characters may touch those of the next rows, so some height is allowed.
fn is_obstacle(blob: &Blob, height: f32) -> bool {
    blob.height() > 3.6 * height || blob.width() > 4.0 * height && blob.height() < 0.35 * height
}

/// The nearest fragment of a few words whose print could be that of this track.
fn neighbour<'a>(fragments: &'a [Fragment], track: &Track) -> Option<&'a Track> {
    let distance = |other: &&Track| {
        let across = (other.left - track.right).max(track.left - other.right).max(0.0);
        let down = (other.baseline_at(track.left.clamp(other.left, other.right))
            - track.baseline_at(track.left))
        .abs();
        (across / 4.0 + down) / other.height
    };
    let worded = fragments
        .iter()
        .filter(|fragment| fragment.row.characters.len() >= 5)
        .map(|fragment| &fragment.row.track);
    let alike = worded.filter(|other| {
        other.is_light == track.is_light && (0.7..1.35).contains(&(track.height / other.height))
    });
    best(alike, |other| -distance(other)).filter(|other| distance(other) < 4.5)
}
