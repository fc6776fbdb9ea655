//! What a person's answers say about the glyphs of a picture.
//!
//! The characters of one glyph were struck by the same type, so to name one is to name all. But a typewriter has one
//! type for `0` and `O`: a name is not trusted if the glyph stands for something else where there is no doubt.

use std::collections::BTreeMap;

use typein_machine::{Finding, Line, Place, PrintedCharacter};

use super::Doubt;
use crate::{Originals, Part, align};

/// The start of its picture, and its number there.
type Glyph = (Place, u32);

/// The name of each glyph that has been named, or `None` where answers disagree.
#[derive(Clone, Default)]
pub(super) struct Glyphs(BTreeMap<Glyph, Option<char>>);

impl Glyphs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The print of a finding says `reading`.
    pub fn learn(&mut self, originals: &Originals, finding: &Finding, reading: &str) {
        let printed = print_of(originals, finding).unwrap_or_default();
        named(&printed, reading).into_iter().for_each(|(glyph, name)| self.name(glyph, name));
    }

    /// The print of a line says `text`.
    pub fn learn_line(&mut self, originals: &Originals, line: &Line, text: &str) {
        let rows = Originals::row_starts(line).into_iter();
        let printed = Vec::from_iter(rows.flat_map(|start| glyphs_from(originals, start)));
        named(&printed, text).into_iter().for_each(|(glyph, name)| self.name(glyph, name));
    }

    /// The names that nothing outside the `doubts` speaks against.
    pub fn trusted(&self, originals: &Originals, parts: &[Part], doubts: &[Doubt]) -> Self {
        let mut trusted = self.clone();
        for (index, part) in parts.iter().enumerate() {
            let is_sure = |line: &&Line| {
                !doubts.iter().any(|it| it.part == index && it.finding.line == Some(line.number))
            };
            for line in part.listing.lines.iter().filter(is_sure) {
                for (at, character) in line.text.char_indices() {
                    let printed = glyphs_from(originals, line.text.place(at)).next();
                    if let Some((Some(glyph), _)) = printed.filter(|&(_, read)| read == character) {
                        trusted
                            .0
                            .entry(glyph)
                            .and_modify(|name| *name = name.filter(|&name| name == character));
                    }
                }
            }
        }
        trusted
    }

    /// The one reading of a doubt that the names allow, if they tell its readings apart.
    pub fn decide<'a>(&self, originals: &Originals, doubt: &'a Doubt) -> Option<&'a str> {
        let printed = print_of(originals, &doubt.finding)?;
        let is_allowed = |reading: &&String| {
            let mut names = named(&printed, reading).into_iter();
            names.all(|(glyph, name)| self.0.get(&glyph).copied().flatten().is_none_or(|known| known == name))
        };
        let mut allowed = doubt.readings.iter().filter(is_allowed);
        allowed.next().filter(|_| doubt.readings.len() > 1 && allowed.next().is_none()).map(String::as_str)
    }

    fn name(&mut self, glyph: Glyph, name: char) {
        self.0
            .entry(glyph)
            .and_modify(|known| *known = known.filter(|&known| known == name))
            .or_insert(Some(name));
    }
}

/// The glyph and the reading of each character of a row, from `place` on.
fn glyphs_from(originals: &Originals, place: Place) -> impl Iterator<Item = (Option<Glyph>, char)> {
    let picture = originals.picture_start(place);
    originals.characters(place).iter().map(move |it: &PrintedCharacter| (picture.zip(it.glyph), it.reading))
}

/// The characters that a finding `was` read from, unless it spans rows or a notation.
fn print_of(originals: &Originals, finding: &Finding) -> Option<Vec<(Option<Glyph>, char)>> {
    let printed = Vec::from_iter(glyphs_from(originals, finding.place).take(finding.was.chars().count()));
    printed.iter().map(|&(_, read)| read).eq(finding.was.chars()).then_some(printed)
}

/// What each glyph of some print is, if that says `text`.
fn named(printed: &[(Option<Glyph>, char)], text: &str) -> Vec<(Glyph, char)> {
    let (read, text) = (Vec::from_iter(printed.iter().map(|&(_, read)| read)), Vec::from_iter(text.chars()));
    let pairs = align::characters(&read, &text).into_iter();
    pairs.filter_map(|(own, other)| Some((printed[own].0?, text[other]))).collect()
}
