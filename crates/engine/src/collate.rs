//! Collation: inputs that are readings of one printed listing are compared row by row, before they are entered.
//!
//! Pictures have odds for each character, and [vote](witness) on those. An OCR engine's text has none, so each input is
//! first repaired by itself. Where two rows then disagree, the one that needed less repair stands in both.
//!
//! A clean text is a version of the program and no reading of it, so it is never changed.

use std::collections::BTreeMap;

use typein_machine::{Kind, Place, Traced, split_number};

use crate::source::Content;
use crate::source::witness::{self, Testimony};
use crate::{Contents, Options, Role, Source};

/// A text is an OCR engine's if this many of the rows that are compared need repair.
const FEWEST_DAMAGED: usize = 2;
/// The least likeness of two readings of a row, and the fewest lines by which a listing is known.
const LIKE_ROW: f32 = 0.3;
const FEWEST_LINES: usize = 3;
/// Rows of which one is this many times as long may not have been wrapped alike.
const SAME_LENGTH: f32 = 1.25;
/// What a row of text weighs beside a picture's, as our reader errs far less often than other engines.
const SECOND_HAND: u32 = 8;

/// An input with line numbers.
struct Reading {
    source: usize,
    is_picture: bool,
    /// Those that are not blank, each with its index in the document.
    rows: Vec<(usize, Traced)>,
    testimony: Vec<Testimony>,
    numbered_rows: usize,
}

/// What repair makes of each row, by its input and its number. An input is repaired when it is first compared.
#[derive(Default)]
struct Repairs(BTreeMap<u32, BTreeMap<u32, Repair>>);

#[derive(Default)]
struct Repair {
    /// The number of the line that starts in the row.
    line: Option<u32>,
    findings: Vec<Kind>,
}

/// Lets the inputs that show the same listing vote on each other's characters.
pub fn cross_check(sources: &mut [Source]) {
    if sources.len() < 2 {
        return;
    }
    witness::let_scans_vote(sources);
    let (scans, texts): (Vec<usize>, _) = (0..sources.len()).partition(|&at| sources[at].has_pictures());
    let mut readings = Vec::from_iter(texts.into_iter().filter_map(|at| Reading::of(at, sources)));
    if readings.is_empty() {
        return;
    }
    for &scan in &scans {
        readings.iter().for_each(|text| sources[scan].hear_text(&text.testimony));
    }
    readings.extend(scans.into_iter().filter_map(|at| Reading::of(at, sources)));
    readings.sort_by_key(|reading| reading.source);

    // Each takes the best from the one before, and is entered over it.
    let mut repairs = Repairs::default();
    for later in 1..readings.len() {
        let (before, rest) = readings.split_at_mut(later);
        before.iter_mut().rev().any(|earlier| collate([earlier, &mut rest[0]], &mut repairs, sources));
    }
}

/// Gives two inputs the best of each row that both have, if they are readings of one listing.
fn collate(mut both: [&mut Reading; 2], repairs: &mut Repairs, sources: &mut [Source]) -> bool {
    let Some(like) = like_rows(both[0], both[1]) else { return false };
    both.iter().for_each(|reading| repairs.make(&sources[reading.source]));
    let repaired = |side: usize| like.iter().map(|pair| repairs.of(&both[side].rows[pair[side]].1)).collect();
    let repaired: [Vec<&Repair>; 2] = [0, 1].map(repaired);
    let is_misread = |side: usize| {
        both[side].is_picture
            || repaired[side].iter().filter(|row| row.is_damaged()).count() >= FEWEST_DAMAGED
    };
    if !have_same_lines(&repaired) || !(0..2).all(is_misread) {
        return false;
    }
    let ends = both.each_ref().map(|reading| reading.rows.len());
    let pairs = with_rows_between(&like, ends);
    for (at, &pair) in pairs.iter().enumerate() {
        let rows = [0, 1].map(|side| &both[side].rows[pair[side]].1);
        let is_pictured =
            |row: &Traced| sources.get(row.place(0).input as usize).is_some_and(Source::has_pictures);
        let weight = |row: &Traced| repairs.weight(row) + if is_pictured(row) { 0 } else { SECOND_HAND };
        let [better, worse] = if weight(rows[0]) < weight(rows[1]) { rows } else { [rows[1], rows[0]] };
        let are_like = like.binary_search(&pair).is_ok();
        let is_wrapped_alike =
            *pairs.get(at + 1).unwrap_or(&ends) == pair.map(|row| row + 1) || are_as_long(rows);
        if !is_wrapped_alike || !are_like && !repairs.of(worse).is_damaged() {
            continue;
        }
        let best = better.clone();
        for (reading, row) in both.iter_mut().zip(pair) {
            reading.rows[row].1.clone_from(&best);
            if let Content::Text(document, _) = &mut sources[reading.source].content {
                document.rows[reading.rows[row].0].clone_from(&best);
            }
        }
    }
    true
}

/// The rows that are alike, if most are. A list of changes has rows like those of its program too, but few of them.
fn like_rows(earlier: &Reading, later: &Reading) -> Option<Vec<[usize; 2]>> {
    if earlier.is_picture && later.is_picture {
        return None;
    }
    let pairs = witness::like_rows(&earlier.testimony, &later.testimony, LIKE_ROW);
    let is_most = 2 * pairs.len() > earlier.numbered_rows.max(later.numbered_rows);
    is_most.then(|| pairs.into_iter().map(Into::into).collect())
}

/// Two pages of DATA are alike too, but their line numbers differ.
fn have_same_lines([earlier, later]: &[Vec<&Repair>; 2]) -> bool {
    let numbers = || earlier.iter().zip(later).filter_map(|(one, other)| one.line.zip(other.line));
    let agreeing = numbers().filter(|(one, other)| one == other).count();
    agreeing >= FEWEST_LINES && 3 * agreeing > numbers().count()
}

/// Also pairs the rows that are wrecked beyond likeness, where both inputs have as many between two pairs.
fn with_rows_between(pairs: &[[usize; 2]], ends: [usize; 2]) -> Vec<[usize; 2]> {
    let (mut all, mut next) = (Vec::new(), [0, 0]);
    for &pair in pairs.iter().chain([&ends]) {
        if pair[0] - next[0] == pair[1] - next[1] {
            all.extend((0..pair[0] - next[0]).map(|by| next.map(|row| row + by)));
        }
        all.extend((pair != ends).then_some(pair));
        next = pair.map(|row| row + 1);
    }
    all
}

fn are_as_long(rows: [&Traced; 2]) -> bool {
    let [one, other] = rows.map(|row| row.split_whitespace().map(str::len).sum::<usize>() as f32);
    one.max(other) <= SAME_LENGTH * one.min(other)
}

impl Reading {
    fn of(source: usize, sources: &[Source]) -> Option<Self> {
        let own = &sources[source];
        let Content::Text(document, _) = &own.content else { return None };
        let numbered_rows = document.rows.iter().filter(|row| split_number(row).0.is_some()).count();
        // Emphasis is tied to the characters of its row.
        (own.role == Role::Program && numbered_rows > 0 && !document.has_emphasis()).then(|| {
            let rows = Vec::from_iter(
                document.rows.iter().cloned().enumerate().filter(|row| !row.1.trim().is_empty()),
            );
            let testimony = rows.iter().map(|(_, row)| Testimony::of_text(row)).collect();
            Self { source, is_picture: own.has_pictures(), rows, testimony, numbered_rows }
        })
    }
}

impl Repair {
    fn is_damaged(&self) -> bool {
        self.findings.iter().any(|&kind| kind != Kind::Suspect)
    }
}

impl Repairs {
    fn make(&mut self, source: &Source) {
        self.0.entry(source.index).or_insert_with(|| {
            let (mut rows, options) = (BTreeMap::<u32, Repair>::new(), Options::default());
            let Ok(contents) = Contents::of(std::slice::from_ref(source), &options) else { return rows };
            let programs = contents.numbers().into_iter().flatten().flat_map(|it| contents.load_alone(it));
            for part in programs.flat_map(|loaded| loaded.parts).filter(|part| part.is_numbered()) {
                for line in &part.listing.lines {
                    rows.entry(line.place().row).or_default().line = Some(line.number);
                }
                for finding in &part.listing.findings {
                    rows.entry(finding.place.row).or_default().findings.push(finding.kind);
                }
            }
            rows
        });
    }

    fn of(&self, row: &Traced) -> &Repair {
        const NONE: &Repair = &Repair { line: None, findings: Vec::new() };
        let Place { input, row, .. } = row.place(0);
        self.0.get(&input).and_then(|rows| rows.get(&row)).unwrap_or(NONE)
    }

    /// How grave a row's findings are.
    fn weight(&self, row: &Traced) -> u32 {
        let weight = |kind: &Kind| match kind {
            Kind::Suspect => 1,
            Kind::Fixed => 2,
            Kind::Guessed => 4,
            Kind::Unresolved => 8,
        };
        self.of(row).findings.iter().map(weight).sum()
    }
}
