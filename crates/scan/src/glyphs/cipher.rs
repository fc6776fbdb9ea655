//! Names the glyphs of a page's font, as one solves a substitution cipher.
//!
//! The net's readings of a glyph's cells outvote its slips, but not its habits: where a printer's zero has no
//! slash, it may take every O for one. So each glyph in turn takes the name that best serves three things: its
//! looks, the [`Sense`] of the whole page, and the rule that like glyphs share a name and unlike ones do not.
//! All are logarithms of odds.

use std::collections::BTreeSet;
use std::ops::Range;

use super::font::{Cell, Font, Glyph};
use super::sense::{Register, Sense};
use crate::net::NET;
use crate::statistics::best;

/// The cells of one glyph are not independent witnesses, so n of them count as n to these powers.
const LOOKS_POWER: f32 = 0.5;
const KIN_POWER: f32 = 0.6;
const SENSE_POWER: f32 = 0.9;
/// The distance, in units of noise, at which two glyphs are as likely one character as two. For a blemished
/// glyph, which is far from everything, it stretches to take in the nearest.
const AKIN: Range<f32> = 3.0..6.0;
/// Names are tried if they look no more than this much less likely than the best.
const CANDIDATE: f32 = 7.0;

/// A row of the page: how each of its cells is spaced, and what kind of text it is.
pub struct Line {
    pub cells: Range<usize>,
    pub blanks: Vec<usize>,
    pub register: Register,
}

/// The classes that a glyph may be, each with how much less likely it is than the first.
pub type Names = Vec<(usize, f32)>;

pub fn decipher(lines: &[Line], cells: &[Cell], font: &Font, sense: &Sense) -> Vec<Names> {
    let looks = Vec::from_iter(font.glyphs.iter().map(|glyph| looks(glyph, cells)));
    let mut readings = vec![' '; cells.len()];
    for (glyph, names) in font.glyphs.iter().zip(&looks) {
        glyph.cells.iter().for_each(|&cell| readings[cell] = NET.classes[names[0].0]);
    }
    let text = lines.iter().map(|line| spell(line, &readings)).collect();
    let mut cipher = Cipher { lines, font, sense, names: looks.clone(), readings, text };
    // Kinship would hold the parts of a misnamed character to each other, so the first round goes without.
    for heeds_kin in [false, true, true] {
        for (glyph, looks) in looks.iter().enumerate().filter(|(_, looks)| looks.len() > 1) {
            cipher.rename(glyph, looks, heeds_kin);
        }
    }
    cipher.names
}

struct Cipher<'a> {
    lines: &'a [Line],
    font: &'a Font,
    sense: &'a Sense,
    names: Vec<Names>,
    /// Each cell and each line as those names spell it.
    readings: Vec<char>,
    text: Vec<String>,
}

impl Cipher<'_> {
    /// Gives one glyph the best name, as the others stand.
    fn rename(&mut self, index: usize, looks: &Names, heeds_kin: bool) {
        let cells = &self.font.glyphs[index].cells;
        let line_of = |&cell: &usize| self.lines.partition_point(|line| line.cells.end <= cell);
        let (lines, count) = (BTreeSet::from_iter(cells.iter().map(line_of)), cells.len() as f32);
        let kinship = if heeds_kin { self.kinship(index, looks) } else { vec![0.0; looks.len()] };
        let mut sense_as = |class: usize| {
            cells.iter().for_each(|&cell| self.readings[cell] = NET.classes[class]);
            lines.iter().for_each(|&line| self.text[line] = spell(&self.lines[line], &self.readings));
            let rows = lines.iter().map(|&line| self.sense.row(&self.text[line], self.lines[line].register));
            (rows.sum::<f32>() + Sense::order(&self.text)) * libm::powf(count, SENSE_POWER - 1.0)
        };
        let weight = libm::powf(count, LOOKS_POWER);
        let score = |(&(class, margin), kinship): (&(usize, f32), f32)| {
            (class, sense_as(class) + kinship - weight * margin)
        };
        let names = ranked(looks.iter().zip(kinship).map(score).collect());
        sense_as(names[0].0);
        self.names[index] = names;
    }

    /// For each of a glyph's possible names: how much it speaks for it that a bearer of the name looks alike, or
    /// against it that none does. A glyph of one cell may be a blemish, and is no model for others.
    fn kinship(&self, index: usize, looks: &Names) -> Vec<f32> {
        let glyph = &self.font.glyphs[index];
        let bearers = |&(class, _): &(usize, f32)| {
            let others = self.font.glyphs.iter().zip(&self.names).enumerate();
            let bearers = others.filter(|(other, (bearer, names))| {
                *other != index && bearer.cells.len() > 1 && names[0].0 == class
            });
            let bearers =
                bearers.map(|(_, (bearer, _))| (self.font.between(glyph, bearer), bearer.cells.len()));
            bearers.reduce(|a, b| (a.0.min(b.0), a.1 + b.1))
        };
        let bearers = Vec::from_iter(looks.iter().map(bearers));
        let nearest = bearers.iter().flatten().map(|bearer| bearer.0).fold(AKIN.end, f32::min);
        let akin = (1.3 * nearest).clamp(AKIN.start, AKIN.end);
        let odds = |(distance, count): (f32, usize)| {
            let witnesses = libm::powf(count.min(glyph.cells.len()) as f32, KIN_POWER);
            2.5 * libm::logf(akin / distance.max(0.1)).clamp(-1.0, 1.0) * witnesses
        };
        bearers.into_iter().map(|bearers| bearers.map_or(0.0, odds)).collect()
    }
}

/// The names that the net would give a glyph: halfway between the mean of its cells' odds and that of their chances.
fn looks(glyph: &Glyph, cells: &[Cell]) -> Names {
    let sample = Vec::from_iter(
        glyph.cells.iter().step_by(glyph.cells.len().div_ceil(24)).map(|&cell| &cells[cell].odds),
    );
    let mean = |class: usize, of: fn(f32) -> f32| {
        sample.iter().map(|odds| of(odds[class])).sum::<f32>() / sample.len() as f32
    };
    let odds = |class: usize| (class, libm::logf(mean(class, libm::expf)).midpoint(mean(class, |odds| odds)));
    let possible = (0..NET.classes.len()).filter(|&class| sample.iter().any(|odds| odds[class] > -CANDIDATE));
    let mut names = ranked(possible.map(odds).collect());
    names.retain(|name| name.1 < CANDIDATE);
    names.truncate(6);
    names
}

/// Turns scores into margins behind the best.
fn ranked(mut scores: Vec<(usize, f32)>) -> Names {
    let most = best(&scores, |score| score.1).map_or(0.0, |score| score.1);
    scores.iter_mut().for_each(|score| score.1 = most - score.1);
    scores.sort_by(|a, b| a.1.total_cmp(&b.1));
    scores
}

fn spell(line: &Line, readings: &[char]) -> String {
    let cells = line.blanks.iter().zip(&readings[line.cells.clone()]);
    cells.flat_map(|(&blanks, &reading)| std::iter::repeat_n(' ', blanks).chain([reading])).collect()
}
