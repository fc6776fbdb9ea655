//! One row of print, read by the net.

use image::GrayImage;
use typein_machine::picture::Look;

use typein_machine::picture::MARGIN_MARKS;

use crate::net::{Features, NET, Recognition};
use crate::statistics::{best, curve, median, ratio};
use crate::strip::{self, PITCH, Strip, Track};

/// The least [presence](Character::presence) of a character: anywhere, and where the pitch says that one may stand.
const PRESENT: f32 = 0.4;
const PRESENT_IN_CELL: f32 = 0.25;
/// A blank cell with this much may hold a character that has faded.
const TRACE: f32 = 0.04;

pub struct Row {
    pub track: Track,
    pub strip: Strip,
    pub characters: Vec<Character>,
    /// Whether its characters have been counted off in cells.
    pub is_fixed: bool,
    features: Features,
}

pub struct Character {
    /// Its middle, in the picture.
    pub x: f32,
    pub blanks_before: usize,
    /// What the blank just before it may have held, with its chance.
    pub faded: Option<(char, f32)>,
    /// About 1 for a character that is surely there.
    pub presence: f32,
    pub reading: char,
    pub probability: f32,
    /// The logarithm of the probability of each of the net's classes.
    pub odds: Vec<f32>,
    pub glyph: Option<u32>,
    errors: [f32; 2],
}

impl Character {
    /// Takes new odds, and with them the likeliest reading.
    pub fn weigh(&mut self, odds: Vec<f32>) {
        let class = best(0..odds.len(), |&class| odds[class]).unwrap_or(0);
        (self.reading, self.probability, self.odds) = (NET.classes[class], libm::expf(odds[class]), odds);
    }

    pub fn certainty(&self) -> f32 {
        self.presence.min(1.0) * self.probability
    }

    /// The chance that it is only a speck.
    pub fn absence(&self) -> f32 {
        (0.75 - self.presence).clamp(0.0, 0.45)
    }

    pub fn is_mark(&self) -> bool {
        is_mark(self.reading)
    }

    /// Whether it is a graphic or reversed, and so belongs in a string.
    pub fn is_symbol(&self) -> bool {
        is_symbol(self.reading)
    }
}

pub fn is_mark(character: char) -> bool {
    MARGIN_MARKS.contains(character)
}

pub fn is_symbol(character: char) -> bool {
    Look::of(character).reversed || character >= '─' && character != '►'
}

impl Row {
    /// Reads along a track as it is.
    pub fn glance(picture: &GrayImage, track: Track) -> Self {
        let strip = Strip::cut(picture, &track);
        Self::of(track, strip)
    }

    pub fn of(track: Track, strip: Strip) -> Self {
        let mut features = NET.features(&strip);
        // No character stands on bare paper, however well one would fit there.
        for (at, heat) in features.heat.iter_mut().enumerate() {
            let near = strip.0[at.saturating_sub(3)..].iter().take(7).flat_map(|column| &column[3..22]);
            *heat *= ((f32::from(near.copied().max().unwrap_or(0)) - 40.0) / 50.0).clamp(0.0, 1.0);
        }
        let mut row = Self { track, strip, characters: Vec::new(), is_fixed: false, features };
        let middles = Vec::from_iter(peaks(&row.features.heat).filter(|&middle| row.holds(middle)));
        row.characters = row.recognise(&middles);
        row
    }

    /// Reads again if the characters show that the track was off in height, place or pitch.
    pub fn refined(self, picture: &GrayImage) -> Self {
        let track = self.measured();
        let (old, unit) = (&self.track, self.track.height / strip::CAPITAL);
        let strays = |character: &Character| {
            (track.baseline_at(character.x) - old.baseline_at(character.x)).abs() > 1.3 * unit
        };
        let is_off = ratio(track.height, old.height) > 1.1 || ratio(track.pitch, old.pitch) > 1.15;
        if is_off || self.characters.iter().any(strays) { Self::glance(picture, track) } else { self }
    }

    /// The track as the characters show it.
    pub fn measured(&self) -> Track {
        let (track, unit) = (&self.track, self.track.height / strip::CAPITAL);
        let sure =
            || self.characters.iter().filter(|character| character.certainty() > 0.5 && !character.is_mark());
        let Some(error) = median(sure().map(|character| character.errors[1] - character.errors[0])) else {
            return track.clone();
        };
        let foot = |character: &Character| {
            [character.x, track.baseline_at(character.x) + character.errors[1] * unit]
        };
        let height = track.height + error * unit;
        let pitch = median(self.advances()).filter(|_| self.advances().count() >= 3).unwrap_or(track.pitch);
        let baseline = curve(&Vec::from_iter(sure().map(foot)), 8.0 * height);
        Track { baseline, height, pitch: pitch.clamp(0.3 * height, 2.5 * height), ..*track }
    }

    /// The distances between neighbours within words.
    pub fn advances(&self) -> impl Iterator<Item = f32> {
        let within_word = |pair: &&[Character]| pair[1].blanks_before == 0 && !pair[0].is_mark();
        self.characters.windows(2).filter(within_word).map(|pair| pair[1].x - pair[0].x)
    }

    /// Counts the characters off in cells of about this pitch. That tells how many blanks a gap holds, and how many
    /// characters a rule or a run of reversed ones. Marks in the margin keep to no cells.
    pub fn count_cells(&mut self, pitch: f32) {
        // Perspective and a page's curl change the pitch a little from row to row.
        const PRIOR: f32 = 8.0;
        let near = Vec::from_iter(self.advances().filter(|&advance| ratio(advance, pitch) < 1.25));
        let pitch = (near.iter().sum::<f32>() + PRIOR * pitch) / (near.len() as f32 + PRIOR);
        let cell = pitch / self.track.pitch * PITCH;

        let marks = self.characters.iter().take_while(|character| character.is_mark()).count();
        self.characters.truncate(marks);
        let start = self.characters.last().map_or(0.0, |mark| self.track.along(mark.x) + 0.8 * cell) as usize;
        let heat = &self.features.heat;
        let cells = cells(heat, start, cell);
        let printed =
            cells.iter().copied().enumerate().filter(|&(_, at)| presence(heat, at) > PRESENT_IN_CELL);
        let (columns, middles): (Vec<usize>, Vec<f32>) = printed
            .map(|(column, at)| (column, centroid(heat, at)))
            .filter(|cell| self.holds(cell.1))
            .unzip();
        let mut characters = self.recognise(&middles);
        for (character, pair) in characters.iter_mut().skip(1).zip(columns.windows(2)) {
            character.blanks_before = pair[1] - pair[0] - 1;
            let before = cells[pair[1] - 1];
            if character.blanks_before == 1 && presence(heat, before) > TRACE {
                let trace = self.recognise(&[centroid(heat, before)]).pop();
                character.faded = trace.map(|trace| (trace.reading, trace.certainty()));
            }
        }
        self.characters.append(&mut characters);
        self.is_fixed = true;
    }

    /// How many letters and digits it surely has.
    pub fn clear_letters(&self) -> usize {
        self.characters
            .iter()
            .filter(|character| character.reading.is_alphanumeric() && character.certainty() > 0.6)
            .count()
    }

    pub fn text(&self) -> String {
        let spelled = |character: &Character| {
            std::iter::repeat_n(' ', character.blanks_before).chain([character.reading])
        };
        self.characters.iter().flat_map(spelled).collect()
    }

    /// From 0 for a drawing to 1 for clear print.
    pub fn legibility(&self) -> f32 {
        // Print fills its track, but for the blanks.
        let least = 0.5 * (self.track.right - self.track.left) / self.track.pitch.max(self.track.height);
        // Symbols are hard to tell apart, but stand in quotes. Elsewhere they are what a drawing reads as.
        let is_quoted = self.characters.iter().any(|character| character.reading == '"');
        let certainty = |character: &Character| match character.is_symbol() && !character.is_mark() {
            true if is_quoted => character.presence.min(0.85),
            true => 0.6 * character.certainty(),
            false => character.certainty(),
        };
        self.characters.iter().map(certainty).sum::<f32>() / least.max(self.characters.len() as f32).max(1.0)
    }

    /// Whether a distance along the strip lies on the track, and not in the margins of the strip.
    fn holds(&self, along: f32) -> bool {
        let slack = 0.6 * self.track.pitch;
        (self.track.left - slack..self.track.right + slack).contains(&self.track.x_of(along))
    }

    fn recognise(&self, middles: &[f32]) -> Vec<Character> {
        // Tight setting leaves gaps between words that are wide only beside those between its letters.
        let usual =
            median(middles.windows(2).map(|pair| self.strip.gap(pair[0], pair[1]) as f32)).unwrap_or(0.0);
        let widening = |from, to| (self.strip.gap(from, to) as f32 - 1.5 * usual - 1.0).clamp(0.0, 3.0);
        let mut before: Option<(f32, f32)> = None;
        let character = |(&middle, Recognition { odds, ends_word, errors }): (&f32, Recognition)| {
            let blanks_before = match before.replace((middle, ends_word)) {
                Some((last, ends_word))
                    if ends_word + 1.6 * widening(last, middle) > 0.0 || middle - last > 2.6 * PITCH =>
                {
                    ((middle - last) / PITCH - 1.0).max(1.0) as usize
                }
                _ => 0,
            };
            let (x, presence) = (self.track.x_of(middle), presence(&self.features.heat, middle as usize));
            let mut character = Character {
                x,
                blanks_before,
                faded: None,
                presence,
                reading: ' ',
                probability: 0.0,
                odds: vec![],
                glyph: None,
                errors,
            };
            character.weigh(odds);
            character
        };
        middles.iter().zip(NET.recognise(&self.features, middles)).map(character).collect()
    }
}

/// The heat around a column, matched with the bell that one character gives.
fn presence(heat: &[f32], at: usize) -> f32 {
    const BELL: [f32; 5] = [0.14, 0.35, 0.47, 0.35, 0.14];
    (at..).zip(BELL).filter_map(|(at, weight)| Some(heat.get(at.checked_sub(2)?)? * weight)).sum()
}

/// The distance along the strip of the heat's centre near a column.
fn centroid(heat: &[f32], at: usize) -> f32 {
    let near =
        || (at.saturating_sub(2)..heat.len().min(at + 3)).map(|at| (at as f32 + 0.5, heat[at] * heat[at]));
    near().map(|(at, weight)| at * weight).sum::<f32>() / near().map(|near| near.1).sum::<f32>().max(1e-9)
}

fn peaks(heat: &[f32]) -> impl Iterator<Item = f32> {
    let is_peak = move |&at: &usize| {
        let here = presence(heat, at);
        here > PRESENT && (1..=2).all(|by| here > presence(heat, at - by) && here >= presence(heat, at + by))
    };
    (4..heat.len()).filter(is_peak).map(|at| centroid(heat, at))
}

/// The middle column of each cell from `start` on: the path that gathers most heat with least change of pitch.
fn cells(heat: &[f32], start: usize, pitch: f32) -> Vec<usize> {
    const STIFFNESS: f32 = 3.0;
    let steps = ((0.65 * pitch) as usize).max(2)..=(1.35 * pitch) as usize + 1;
    let start = start.max(2);
    let mut paths: Vec<(f32, Option<usize>)> = vec![(0.0, None); heat.len()];
    for at in start..heat.len() {
        let from = |step: usize| match at.checked_sub(step).filter(|&last| last >= start) {
            Some(last) => (paths[last].0 - STIFFNESS * (step as f32 / pitch - 1.0).powi(2), Some(last)),
            None => (0.0, None),
        };
        let (gain, last) = best(steps.clone().map(from), |path| path.0).unwrap_or((0.0, None));
        paths[at] = (gain + (presence(heat, at) - PRESENT_IN_CELL).max(0.0), last);
    }
    let end = best(start.max(heat.len().saturating_sub(*steps.end()))..heat.len(), |&at| paths[at].0);
    let mut cells = Vec::from_iter(std::iter::successors(end, |&at| paths[at].1));
    cells.reverse();
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_keep_count_through_a_gap_and_a_smear() {
        let mut heat = vec![0.0; 140];
        [10, 22, 70, 130].into_iter().for_each(|at| heat[at - 1..=at + 1].copy_from_slice(&[0.7, 1.0, 0.7]));
        heat[76..124].fill(0.25);
        assert_eq!(cells(&heat, 0, 12.0), Vec::from_iter((10..140).step_by(12)));
    }
}
