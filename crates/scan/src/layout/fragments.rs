//! Grows chains into fragments of rows, and keeps those that the net can read.
//!
//! A fragment ends at a wide gap, a rule or a drawing, so that none of these can swallow a row. What is read claims
//! its place on the page, and so the chains of other scales there are passed over. The surest evidence goes first:
//!
//! 1. chains that read clearly;
//! 2. the places where those lead one to expect more, in the next row and further along their own. This finds
//!    rows that touch, and signs, which make no chain;
//! 3. chains that read poorly, and single blobs beside print of their size.
//!
//! A listing may be far fainter than the prose beside it, and so is what shows through the paper. That is told in two
//! ways: a row takes in no blob that is much fainter than itself, and faint print must read better than its mirror image.

use super::blobs::{Blob, Layer, SHOW_THROUGH};
use super::chains::Chain;
use super::claims::Claims;
use super::flatten::Survey;
use super::joins::WIDEST_GAP;
use crate::row::{Character, Row};
use crate::statistics::{best, ratio};
use crate::strip::{Strip, Track};

/// The least [legibility](Row::legibility) of a fragment, of one of a few characters, of a faint one and of a clear one.
const LEGIBLE: f32 = 0.55;
const LEGIBLE_ALONE: f32 = 0.65;
const LEGIBLE_FAINT: f32 = 0.75;
const CLEAR: f32 = 0.88;
/// Print with this share of the page's strongest contrast is at full strength.
const FULL: f32 = 0.75;
/// Faint print starts from a chain of this many characters, and reads this much better than its mirror image.
const FAINT_SEED: f32 = 5.0;
const UNMIRRORED: f32 = 0.05;
/// A picture of something else is given up after this many chains that are not print.
const MOST_FAILURES: usize = 300;
const MOST_FRAGMENTS: usize = 3000;
/// How far along a row more of it is looked for, in heights of a capital, unless a string of blanks may follow.
const REACH: f32 = 30.0;
/// The page is flat by now, so a chain must be this many capitals long to tell a slope of its own.
const LEVEL: f32 = 14.0;

struct Fragment<'a> {
    row: Row,
    ink: Ink<'a>,
}

/// Where some print was found: the blobs of a layer that are not much fainter than it.
#[derive(Clone, Copy)]
struct Ink<'a> {
    layer: &'a Layer,
    contrast: f32,
}

impl<'a> Ink<'a> {
    /// The blobs between a track's baseline and the tops of its capitals, at `x`.
    fn band(self, track: &Track, x: f32) -> impl Iterator<Item = usize> + use<'a> {
        let Self { layer, contrast } = self;
        let [top, bottom] =
            [0.9, 0.0].map(|up| ((track.baseline_at(x) - up * track.height) / layer.scale).round() as i32);
        let least = SHOW_THROUGH * (contrast / FULL).min(1.0);
        let blobs = layer.crossing((x / layer.scale).floor() as i32, top..bottom);
        blobs.filter(move |&blob| layer.blobs[blob].contrast > least)
    }
}

struct Finder<'a> {
    survey: &'a Survey,
    claims: Claims,
    /// For each layer, the blobs that have been part of a chain's fragment, read or not.
    tried: Vec<Vec<bool>>,
    found: Vec<Fragment<'a>>,
    /// How many of those have been looked beside.
    explored: usize,
    /// Legible, but they wait for a better reading of their place.
    poor: Vec<Fragment<'a>>,
}

pub fn fragments(survey: &Survey) -> Vec<Row> {
    let tried = survey.layers.iter().map(|layer| vec![false; layer.blobs.len()]).collect();
    let claims = Claims::new(&survey.picture);
    let mut finder = Finder { survey, claims, tried, found: Vec::new(), explored: 0, poor: Vec::new() };
    for are_sound in [true, false] {
        finder.read_chains(are_sound);
        finder.explore();
        finder.keep_poor();
    }
    finder.explore();
    finder.keep_poor();
    finder.found.into_iter().map(|fragment| fragment.row).collect()
}

impl<'a> Finder<'a> {
    /// Reads the sound chains, or the others.
    fn read_chains(&mut self, are_sound: bool) {
        let (mut failures, survey) = (0, self.survey);
        for chain in survey.chains.iter().filter(|chain| chain.is_sound() == are_sound) {
            if failures > MOST_FAILURES || self.found.len() + self.poor.len() > MOST_FRAGMENTS {
                break;
            }
            let layer = &survey.layers[chain.layer];
            let track = chain.track(layer, LEVEL);
            let tried = chain.blobs.iter().filter(|&&blob| self.tried[chain.layer][blob]).count();
            if 3 * tried >= chain.blobs.len() || self.claims.share(&track) > 0.3 {
                continue;
            }
            let model = self
                .neighbour(&track)
                .filter(|model| SHOW_THROUGH * model.ink.contrast < FULL * chain.contrast);
            let seed = match model.filter(|_| chain.characters < 6.0).map(|model| &model.row.track) {
                Some(model) => Track { height: model.height, pitch: model.pitch, ..track },
                None if are_sound && (!chain.is_faint() || chain.characters >= FAINT_SEED) => track,
                None => continue,
            };
            let ink = Ink { layer, contrast: chain.contrast };
            let track = self.grown(chain, ink, seed);
            match self.read(ink, track) {
                Some(row) => self.offer(Fragment { row, ink }),
                None => failures += 1,
            }
        }
    }

    /// Looks beside the new fragments, and beside those that this finds.
    fn explore(&mut self) {
        while let Some(Fragment { row, ink }) =
            self.found.get(self.explored).filter(|_| self.explored < MOST_FRAGMENTS)
        {
            self.explored += 1;
            if row.characters.len() < 3 {
                continue;
            }
            let (track, ink) = (row.measured(), *ink);
            let reach = track.height * if row.text().ends_with('"') { WIDEST_GAP } else { REACH };
            let finest = Ink { layer: self.finest(&track).unwrap_or(ink.layer), ..ink };
            self.sweep(finest, &track, track.right, reach);
            self.sweep(ink, &track, track.left, -reach / 3.0);
            for by in self.leading(&track).into_iter().flat_map(|leading| [leading, -leading]) {
                let start = track.left - 4.0 * track.pitch;
                self.sweep(ink, &track.lowered(by), start, track.right - start);
            }
        }
    }

    /// Reads each stretch of ink along a track's line, from `start` for a `length` that may be negative, until it
    /// meets what is already read.
    fn sweep(&mut self, ink: Ink<'a>, track: &Track, start: f32, length: f32) {
        let layer = ink.layer;
        let (mut from, step) = (start + length.signum() * 0.5 * track.pitch, length.signum() * layer.scale);
        for _ in 0..12 {
            let places = std::iter::successors(Some(from), |x| Some(x + step));
            let is_open = |&x: &f32| (x - start).abs() < length.abs() && !self.is_claimed(track, x);
            let crossings =
                places.take_while(is_open).flat_map(|x| ink.band(track, x).map(move |blob| (x, blob)));
            let mut crossings = crossings.map(|(x, blob)| (x, is_drawing(&layer.blobs[blob], layer, track)));
            // The search may start in a frame or a screen's border.
            let first = crossings.find(|&(x, is_drawing)| !is_drawing || length < 0.0 || x > track.left);
            let Some((x, false)) = first else { return };
            let seed = Track { left: x, right: x + layer.scale, ..track.clone() };
            let [left, right] = [-1, 1].map(|direction| self.grow(ink, &seed, direction, is_drawing).0);
            // What lies beyond may be other print, which would spoil the reading of this.
            let right = right.min(start + length.abs() + track.height);
            from = if length > 0.0 { right + track.pitch } else { left - track.pitch };
            if let Some(row) = self.read(ink, Track { left, right, ..seed }) {
                self.offer(Fragment { row, ink });
            }
        }
    }

    /// The layer that shows most of print of this size. Small signs are lost in the coarser ones.
    fn finest(&self, track: &Track) -> Option<&'a Layer> {
        self.survey
            .layers
            .iter()
            .find(|layer| layer.is_light == track.is_light && track.height <= 30.0 * layer.scale)
    }

    /// The distance to the nearest row of the same print above or below.
    fn leading(&self, track: &Track) -> Option<f32> {
        let is_under = |other: &&Track| other.left < track.right && track.left < other.right;
        let distance = |other: &Track| {
            let x = track.left.max(other.left);
            (other.baseline_at(x) - track.baseline_at(x)).abs()
        };
        let near = |distance: &f32| (1.05..2.8).contains(&(distance / track.height));
        self.alike(track)
            .map(|found| &found.row.track)
            .filter(is_under)
            .map(distance)
            .filter(near)
            .reduce(f32::min)
    }

    /// The nearest fragment whose print could be that of this track.
    fn neighbour(&self, track: &Track) -> Option<&Fragment<'a>> {
        let distance = |other: &&Fragment| {
            let other = &other.row.track;
            let across = (other.left - track.right).max(track.left - other.right).max(0.0);
            let down =
                other.baseline_at(track.left.clamp(other.left, other.right)) - track.baseline_at(track.left);
            (across / 4.0 + down.abs()) / other.height
        };
        best(self.alike(track), |other| -distance(other)).filter(|other| distance(other) < 4.5)
    }

    /// The fragments of a word or more that have this track's polarity and about its height.
    fn alike(&self, track: &Track) -> impl Iterator<Item = &Fragment<'a>> + use<'_, 'a> {
        let Track { is_light, height, .. } = *track;
        self.found.iter().filter(move |Fragment { row, .. }| {
            row.characters.len() >= 5
                && row.track.is_light == is_light
                && ratio(height, row.track.height) < 1.35
        })
    }

    /// The track of a chain and of the ink that goes on from it.
    fn grown(&mut self, chain: &Chain, ink: Ink, seed: Track) -> Track {
        let [(left, mut blobs), (right, more)] =
            [-1, 1].map(|direction| self.grow(ink, &seed, direction, is_obstacle));
        blobs.extend(chain.blobs.iter().chain(&more));
        blobs.iter().for_each(|&blob| self.tried[chain.layer][blob] = true);
        let is_longer = blobs.len() > chain.blobs.len().max(5);
        Track {
            left,
            right,
            ..if is_longer { Chain { blobs, ..*chain }.track(ink.layer, LEVEL) } else { seed }
        }
    }

    /// Follows a track to the left or the right, as far as a gap or what it `stops` at. Gives where the ink ends,
    /// and from left to right the blobs on the way that are as tall as letters.
    fn grow(
        &self,
        ink: Ink,
        track: &Track,
        direction: i8,
        stops: fn(&Blob, &Layer, &Track) -> bool,
    ) -> (f32, Vec<usize>) {
        let layer = ink.layer;
        // A blank of a wide font is wider than the gap between two columns of prose.
        let (gap, step) = ((1.3 * track.height).max(1.9 * track.pitch), f32::from(direction) * layer.scale);
        let mut end = if direction > 0 { track.right } else { track.left } - step / 2.0;
        let (mut line, mut x, mut letters) = (track.clone(), end, Vec::new());
        'columns: while (x - end).abs() <= gap && !self.is_claimed(&line, x + step) {
            x += step;
            let mut blobs = Vec::from_iter(ink.band(&line, x));
            blobs.dedup();
            if blobs.iter().filter(|&&index| is_hatch(&layer.blobs[index], layer, track)).count() >= 3 {
                break;
            }
            for index in blobs {
                let blob = &layer.blobs[index];
                if stops(blob, layer, track) || SHOW_THROUGH * blob.contrast.min(1.0) > ink.contrast {
                    break 'columns;
                }
                end = x;
                let drop = blob.y.end as f32 * layer.scale - line.baseline_at(x);
                let is_letter = ratio(blob.height() * layer.scale, track.height) < 1.45
                    && drop.abs() < 0.4 * track.height;
                if is_letter && !letters.contains(&index) {
                    letters.push(index);
                    line.baseline = vec![[x, line.baseline_at(x) + 0.25 * drop]];
                }
            }
        }
        letters.sort_by_key(|&index| layer.blobs[index].x.start + layer.blobs[index].x.end);
        (end + step / 2.0, letters)
    }

    fn read(&self, ink: Ink, track: Track) -> Option<Row> {
        let picture = &self.survey.picture;
        let strip = Strip::cut(picture, &track);
        // Ink above and below means the wrong polarity: these are the letters inside reverse video, or the gaps.
        if strip.ground() > 0.62 {
            return None;
        }
        let mut row = Some(Row::of(track, strip)).filter(|row| row.legibility() > 0.25)?.refined(picture);
        // Letters that touch the row above seem taller than they are, by more than the net can tell.
        if row.legibility() < CLEAR && row.characters.len() >= 12 {
            let lower = Row::glance(picture, Track { height: 0.75 * row.track.height, ..row.track.clone() });
            row = if lower.legibility() > row.legibility() + 0.05 { lower.refined(picture) } else { row };
        }
        let is_clear = |character: &Character| {
            character.certainty() > 0.6 && (character.is_mark() || !character.is_symbol())
        };
        let least = if row.characters.len() < 4 { LEGIBLE_ALONE } else { LEGIBLE };
        let is_legible = row.legibility() >= least && row.characters.iter().any(is_clear);
        (is_legible && (ink.contrast >= SHOW_THROUGH || !may_show_through(&row))).then_some(row)
    }

    fn offer(&mut self, fragment: Fragment<'a>) {
        if fragment.row.legibility() >= CLEAR { self.keep(fragment) } else { self.poor.push(fragment) }
    }

    fn keep_poor(&mut self) {
        let mut poor = std::mem::take(&mut self.poor);
        // Of two readings of one place that are about as good, the longer says more.
        let worth =
            |Fragment { row, .. }: &Fragment| row.legibility() + 0.01 * row.characters.len().min(10) as f32;
        poor.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        poor.into_iter().for_each(|fragment| self.keep(fragment));
    }

    fn keep(&mut self, fragment: Fragment<'a>) {
        if self.claims.share(&fragment.row.track) < 0.3 {
            self.claims.add(&fragment.row.track);
            self.found.push(fragment);
        }
    }

    fn is_claimed(&self, track: &Track, x: f32) -> bool {
        self.claims.holds(x, track.baseline_at(x) - track.height / 2.0)
    }
}

/// Whether faint print is blurred or mirrored. A few characters may look the same both ways.
fn may_show_through(row: &Row) -> bool {
    let mirror = || Row::of(row.track.clone(), Strip(row.strip.0.iter().rev().copied().collect()));
    row.legibility() < LEGIBLE_FAINT
        || row.characters.len() >= 4 && mirror().legibility() + UNMIRRORED > row.legibility()
}

/// A drawing, a frame or a leader line. Characters may touch those of the next rows, so some height is allowed.
fn is_obstacle(blob: &Blob, layer: &Layer, track: &Track) -> bool {
    let [width, height] = [blob.width(), blob.height()].map(|length| length * layer.scale / track.height);
    is_drawing(blob, layer, track) || width > 4.0 && !(0.35..3.6).contains(&height)
}

/// One of the lines that fill an area of a drawing, or of a screen's border.
fn is_hatch(blob: &Blob, layer: &Layer, track: &Track) -> bool {
    blob.width() * layer.scale > 2.0 * track.height && blob.height() * layer.scale < 0.25 * track.height
}

/// Where a row is expected, only what is large stops it.
fn is_drawing(blob: &Blob, layer: &Layer, track: &Track) -> bool {
    blob.height() * layer.scale > 7.0 * track.height
}
