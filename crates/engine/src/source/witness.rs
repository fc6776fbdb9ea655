//! A second witness to a picture: the text layer of its PDF, or another scan or text of the same listing.
//!
//! The rows of the two are aligned, and then the characters of each pair of rows. What the witness read multiplies
//! the odds of that reading. The factor is bounded, so a witness settles doubts and overturns no sure reading: two
//! versions of one program may differ in a digit.

use std::sync::Arc;

use typein_machine::{Place, PrintedCharacter, PrintedRow, split_number};

use super::{Content, Role, Source};
use crate::align::{self, align};

/// By how much a sure witness multiplies the odds. Another engine misreads a listing far more often than ours.
const TEXT_LAYER: f32 = 4.0;
const SECOND_SCAN: f32 = 20.0;
/// The chance of a reading that the reader did not list, and of print that it took for a blank.
const UNLISTED: f32 = 0.002;
const FADED: f32 = 0.04;
/// Readings that are less likely are dropped.
const NEGLIGIBLE: f32 = 0.01;
/// The share of their pairs of characters that two readings of one row have in common.
const SAME_ROW: f32 = 0.5;

/// Lets the scans among the inputs that show the same listing vote on each other's characters.
pub(crate) fn let_scans_vote(sources: &mut [Source]) {
    if sources.iter().filter(|source| source.is_scan()).count() < 2 {
        return;
    }
    let all: Vec<Vec<Testimony>> = sources.iter().map(Source::testimony).collect();
    for (index, source) in sources.iter_mut().enumerate() {
        for witness in (0..all.len()).filter(|&other| other != index).map(|other| &all[other]) {
            source.hear(&all[index], witness, SECOND_SCAN);
        }
    }
}

pub(super) fn hear_text_layer(rows: &mut [PrintedRow], layer: &str) {
    let witness = Vec::from_iter(layer.lines().map(Testimony::of_text));
    for (own, other) in like_rows(&Vec::from_iter(rows.iter().map(Testimony::of)), &witness, SAME_ROW) {
        vote(&mut rows[own], &witness[other], TEXT_LAYER);
    }
}

impl Source {
    /// Lets a text of the same listing vote on the characters of its pictures.
    pub(crate) fn hear_text(&mut self, witness: &[Testimony]) {
        self.hear(&self.testimony(), witness, TEXT_LAYER);
    }

    fn testimony(&self) -> Vec<Testimony> {
        let scans = self.original.scans().filter(|_| self.role == Role::Program);
        scans.flat_map(|(_, scan)| &scan.rows).map(Testimony::of).collect()
    }

    /// Lets a witness vote if it shows the same listing as this source's pictures, which read as `own`.
    fn hear(&mut self, own: &[Testimony], witness: &[Testimony], trust: f32) {
        if let Some(pairs) = same_listing(own, witness) {
            let sections = &mut Arc::make_mut(&mut self.original).sections;
            let scans = sections.iter_mut().filter_map(|section| section.scan.as_mut());
            let mut rows = Vec::from_iter(scans.flat_map(|scan| &mut scan.rows));
            pairs.into_iter().for_each(|(own, other)| vote(rows[own], &witness[other], trust));
            self.reread_rows();
        }
    }

    /// Brings the text up to date with what its pictures are now read as.
    fn reread_rows(&mut self) {
        let Content::Text(document, rivals) = &mut self.content else { return };
        for (row, scan) in self.original.scans() {
            let rows = scan.traced(Place { input: self.index, row, column: 1 });
            let start =
                document.rows.iter().position(|shown| shown.place(0).row == row).unwrap_or(usize::MAX);
            document.rows.iter_mut().skip(start).zip(&rows).for_each(|(old, new)| old.clone_from(new));
            self.rows[row as usize - 1..][..rows.len()].clone_from_slice(&rows);
        }
        *rivals = self.original.rivals(self.index);
    }
}

/// One witness's reading of one row.
pub(crate) struct Testimony {
    text: Vec<char>,
    /// Of each character, with their chances.
    readings: Vec<Vec<(char, f32)>>,
    number: Option<u32>,
    /// A Bloom filter of its pairs of characters, blanks apart.
    bigrams: [u128; 4],
}

impl Testimony {
    fn of(row: &PrintedRow) -> Self {
        Self::new(&row.text(), row.characters.iter().map(distribution).collect())
    }

    /// An engine puts in and leaves out blanks as it likes, so they say nothing.
    pub fn of_text(row: &str) -> Self {
        Self::new(row, row.chars().map(|it| Vec::from_iter((it != ' ').then_some((it, 1.0)))).collect())
    }

    fn new(row: &str, readings: Vec<Vec<(char, f32)>>) -> Self {
        let mut bigrams = [0; 4];
        let printed = || row.chars().filter(|&character| character != ' ').map(u32::from);
        for (first, second) in printed().zip(printed().skip(1)) {
            let bit = (first << 8 ^ second).wrapping_mul(0x9e37_79b1) >> 23;
            bigrams[bit as usize / 128] |= 1 << (bit % 128);
        }
        Self { text: row.chars().collect(), readings, number: split_number(row).0, bigrams }
    }

    /// Dice's coefficient.
    fn likeness(&self, other: &Self) -> f32 {
        let pairs = || self.bigrams.iter().zip(&other.bigrams);
        let common: u32 = pairs().map(|(own, other)| (own & other).count_ones()).sum();
        let all: u32 = pairs().map(|(own, other)| own.count_ones() + other.count_ones()).sum();
        2.0 * common as f32 / all.max(1) as f32
    }
}

/// Pairs rows that have more than this likeness.
pub(crate) fn like_rows(own: &[Testimony], other: &[Testimony], least: f32) -> Vec<(usize, usize)> {
    align(own, other, |own, other| (own.likeness(other) - least).max(0.0))
}

/// The rows that two readings have in common, if they are of one listing. Two pages of DATA are alike too, but their
/// line numbers differ.
fn same_listing(own: &[Testimony], other: &[Testimony]) -> Option<Vec<(usize, usize)>> {
    const FEWEST_ROWS: usize = 3;
    let (mut agreeing, mut differing) = (0, 0);
    let pairs = like_rows(own, other, SAME_ROW);
    for (own, other) in pairs.iter().map(|pair| (&own[pair.0], &other[pair.1])) {
        let is_same = own.number == other.number && (own.number.is_some() || own.text == other.text);
        agreeing += usize::from(is_same);
        differing += usize::from(own.number != other.number);
    }
    (agreeing >= FEWEST_ROWS && agreeing > 2 * differing).then_some(pairs)
}

fn vote(row: &mut PrintedRow, witness: &Testimony, trust: f32) {
    for (own, other) in align::characters(&Vec::from_iter(row.text().chars()), &witness.text) {
        let character = &mut row.characters[own];
        let mut readings = distribution(character);
        for &(heard, chance) in &witness.readings[other] {
            let factor = 1.0 + (trust - 1.0) * chance;
            match readings.iter_mut().find(|(reading, _)| *reading == heard) {
                Some((_, odds)) => *odds *= factor,
                None if character.reading == ' ' => readings.push((heard, FADED * chance * factor)),
                None => readings.push((heard, UNLISTED * chance * factor)),
            }
        }
        readings.sort_by(|a, b| b.1.total_cmp(&a.1));
        let total: f32 = readings.iter().map(|(_, odds)| odds).sum();
        let others = readings[1..].iter().map(|&(reading, odds)| (reading, odds / total));
        character.alternatives = others.filter(|&(_, chance)| chance >= NEGLIGIBLE).collect();
        character.reading = readings[0].0;
    }
}

fn distribution(character: &PrintedCharacter) -> Vec<(char, f32)> {
    let others: f32 = character.alternatives.iter().map(|(_, chance)| chance).sum();
    [&[(character.reading, 1.0 - others)], &character.alternatives[..]].concat()
}
