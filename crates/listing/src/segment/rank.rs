//! Which dialect some blocks are in: by their grammar first, then by their addresses and calls.

use std::collections::{BTreeMap, BTreeSet};

use typein_machine::{Dialect, Fit, Line};

use super::block::{Block, Text};
use super::foreign::{self, Foreign, statements};
use super::numbered::DAMAGED_LISTING;
use crate::case::is_legal;
use crate::cost::when;
use crate::cut::{Credit, Draft, outside_strings};
use crate::noise::skeleton;
use crate::{grammar, mend};

/// Scores are in signs of [`Dialect::affinity`]. A line that one dialect takes and another refuses is worth
/// several.
const LEGAL_LINE: f32 = 5.0;
/// The share of that for a line that is legal only in capitals.
const IN_CAPITALS: f32 = 0.9;
/// The share for a damaged line that the parser nearly gets through.
const NEARLY: f32 = 0.5;
/// Each different keyword that stands in the code. Keywords survive damage that grammar does not.
const KEYWORD: f32 = 2.5;
const SHORTEST_TELLING_KEYWORD: usize = 4;
/// Most BASIC in print is Microsoft's, so that is what a listing with no signs at all is taken for.
const MICROSOFT: f32 = 0.25;
const MICROSOFT_LINE: &str = "1 A$=MID$(B$,1):NEXT";

/// A listing with fewer legal lines than this in a hundred is damaged, and grammar alone says little about
/// it.
const SOUND_PERCENT: usize = 80;
/// Dialects within this much of the best then each repair a few of its lines, and pay for every bit that
/// takes.
const CLOSE_RACE: f32 = 6.0;
const TRIED_LINES: usize = 12;
const REPAIR_BIT: f32 = 0.25;

/// A typist makes this many slips in a listing that is otherwise sound.
const SLIPS: usize = 2;

/// How many lines of a long program are looked at.
const SAMPLE: usize = 600;

/// What the code alone says about some blocks.
#[derive(Clone, Default)]
pub struct Ranking {
    /// The dialects that could read them, best first. Where the evidence is even, the earlier wins.
    pub scores: Vec<(&'static dyn Dialect, f32)>,
    /// The dialects that typein lacks and that would explain why they do not parse, each with its evidence.
    pub foreign: Vec<(&'static Foreign, usize)>,
    /// The most lines that a dialect takes as they are.
    pub legal: usize,
    /// Whether they are enough to be a program.
    pub is_program: bool,
}

/// Ranks the dialects for blocks of one kind, taken as one listing.
pub fn rank(blocks: &[Block], dialects: &[&'static dyn Dialect]) -> Ranking {
    let mut ranking = match blocks.first().map(|block| &block.text) {
        Some(Text::Cut { .. }) => numbered(blocks, dialects),
        Some(Text::Gathered(readings)) => gathered(blocks, readings.iter().map(|reading| reading.0)),
        Some(&Text::Foreign(dialect, nearest)) => {
            Ranking { scores: vec![(nearest, 0.0)], foreign: vec![(dialect, 0)], legal: 0, is_program: true }
        }
        None => Ranking::default(),
    };
    ranking.scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranking
}

fn gathered(blocks: &[Block], dialects: impl Iterator<Item = &'static dyn Dialect>) -> Ranking {
    let mut ranking = Ranking { is_program: true, ..Ranking::default() };
    for dialect in dialects {
        let lines = blocks.iter().filter_map(|block| block.gathered_by(dialect)).flat_map(|read| &read.lines);
        let (score, legal) = score(dialect, &lines.take(SAMPLE).cloned().collect::<Vec<_>>());
        ranking.scores.push((dialect, score));
        ranking.legal = ranking.legal.max(legal);
    }
    ranking
}

/// Where only a line or two are illegal, puts a letter for the digit that makes them so. A slip such as `F0R` would
/// otherwise hide what its line says about the machine.
fn overlook_slips(lines: &mut [Line], dialects: &[&'static dyn Dialect]) {
    const LONGEST: usize = 255;
    let is_legal = |text: &str| dialects.iter().any(|&dialect| grammar::is_whole(dialect, text));
    let illegal: Vec<&mut Line> =
        lines.iter_mut().filter(|line| !is_legal(&line.text)).take(SLIPS + 1).collect();
    let is_sound = illegal.len() <= SLIPS;
    for line in illegal.into_iter().filter(|line| is_sound && line.text.len() <= LONGEST) {
        let (text, body) = (line.text.as_str(), line.text.len() - line.body().len());
        let digits = text.char_indices().filter(|&(at, glyph)| at > body && glyph.is_ascii_digit());
        let mut mended = digits.map(|(at, digit)| {
            let is_small = text[..at].ends_with(char::is_lowercase);
            let letter = if is_small { skeleton(digit).to_ascii_lowercase() } else { skeleton(digit) };
            format!("{}{letter}{}", &text[..at], &text[at + 1..])
        });
        if let Some(text) = mended.find(|text| is_legal(text)) {
            line.text = text.into();
        }
    }
}

fn numbered(blocks: &[Block], dialects: &[&'static dyn Dialect]) -> Ranking {
    let drafts: Vec<&Draft> = blocks.iter().flat_map(Block::drafts).collect();
    let stride = drafts.len().div_ceil(SAMPLE).max(1);
    let mut lines: Vec<Line> =
        blocks.iter().flat_map(|block| &block.lines).step_by(stride).cloned().collect();
    let dialects: Vec<_> =
        dialects.iter().copied().filter(|&dialect| grammar::is_numbered(dialect)).collect();
    overlook_slips(&mut lines, &dialects);
    let (mut scores, legal): (Vec<f32>, Vec<usize>) =
        dialects.iter().map(|&dialect| score(dialect, &lines)).unzip();
    let (taken, legal) = (legal.clone(), legal.into_iter().max().unwrap_or(0));
    if !is_program(blocks, &drafts, legal) {
        return Ranking { scores: dialects.into_iter().zip(scores).collect(), ..Ranking::default() };
    }

    let code =
        lines.iter().filter(|_| legal < lines.len()).flat_map(|line| outside_strings(statements(&line.text)));
    let code: String = code.flat_map(str::chars).map(skeleton).collect();
    for (score, &dialect) in scores.iter_mut().zip(&dialects) {
        *score += keywords_in(&code, dialect) + when(grammar::is_whole(dialect, MICROSOFT_LINE), MICROSOFT);
    }
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    let close: Vec<usize> = (0..scores.len()).filter(|&at| scores[at] + CLOSE_RACE > best).collect();
    let leaders: Vec<_> = close.iter().map(|&at| dialects[at]).collect();
    let foreign = if legal < lines.len() { foreign::basics(&lines, &leaders) } else { Vec::new() };
    if 100 * legal < SOUND_PERCENT * lines.len() {
        try_repairs(&mut scores, &close, &drafts, &dialects);
    }
    if legal < lines.len() {
        // Microsoft's BASICs stumble at different points of a damaged line, which is no sign of any of them.
        let signs = |at: usize| {
            LEGAL_LINE * taken[at] as f32
                + dialects[at].affinity(&lines) as f32
                + keywords_in(&code, dialects[at])
        };
        let kin = close.iter().filter(|&&at| grammar::is_whole(dialects[at], MICROSOFT_LINE));
        let kin = Vec::from_iter(kin.map(|&at| (at, signs(at))));
        level(&mut scores, &kin);
        // Nor is a slip or two a sign of another BASIC.
        if let Some(&(first, own)) = kin.first().filter(|_| legal > 0 && lines.len() - legal <= SLIPS) {
            for at in (0..scores.len()).filter(|&at| kin.iter().all(|it| it.0 != at) && signs(at) <= own) {
                scores[at] = scores[at].min(scores[first] - MICROSOFT);
            }
        }
    }
    Ranking {
        scores: dialects.into_iter().zip(scores).collect(),
        foreign,
        legal: legal * stride,
        is_program: true,
    }
}

/// Keeps each of some dialects from passing an earlier one that has as many signs.
fn level(scores: &mut [f32], signs: &[(usize, f32)]) {
    for (position, &(at, own)) in signs.iter().enumerate() {
        for &(earlier, _) in signs[..position].iter().filter(|earlier| earlier.1 >= own) {
            scores[at] = scores[at].min(scores[earlier]);
        }
    }
}

fn is_program(blocks: &[Block], drafts: &[&Draft], legal: usize) -> bool {
    let is_text = |body: &str| {
        !body.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) || drafts.len() > 1
    };
    let has_word = |draft: &&Draft| {
        is_text(draft.body())
            && draft.body().split(|c: char| !c.is_ascii_alphabetic()).any(|word| word.len() >= 3)
    };
    let plausible = drafts.iter().filter(|draft| draft.credit >= Credit::Plausible).count();
    legal > 0 && plausible > 0 && drafts.iter().any(has_word)
        || plausible >= DAMAGED_LISTING
        || blocks.iter().any(|block| matches!(block.text, Text::Cut { fills: true, .. }))
}

/// Settles a `close` race between different languages by how much repair each needs for a few lines.
fn try_repairs(scores: &mut [f32], close: &[usize], drafts: &[&Draft], dialects: &[&'static dyn Dialect]) {
    let language = |index: usize| {
        dialects.iter().position(|other| other.lexicon().keywords == dialects[index].lexicon().keywords)
    };
    let languages: BTreeSet<usize> = close.iter().filter_map(|&index| language(index)).collect();
    if languages.len() < 2 {
        return;
    }
    let sample: Vec<Draft> =
        drafts.iter().step_by(drafts.len().div_ceil(TRIED_LINES)).copied().cloned().collect();
    let efforts: BTreeMap<usize, f32> =
        languages.into_iter().map(|index| (index, mend::effort(dialects[index], &sample))).collect();
    let worst = efforts.values().copied().fold(0.0, f32::max);
    for (index, score) in scores.iter_mut().enumerate() {
        let effort = language(index).and_then(|index| efforts.get(&index));
        *score += effort.map_or(0.0, |effort| REPAIR_BIT * (worst - effort));
    }
}

/// A dialect's score for some lines, and how many of them it takes as they are.
fn score(dialect: &dyn Dialect, lines: &[Line]) -> (f32, usize) {
    let credit = |line: &Line| match dialect.parse(&line.text, None) {
        Fit::Whole => 1.0,
        _ if line.text.contains(char::is_lowercase) && is_legal(dialect, &line.text) => IN_CAPITALS,
        Fit::Prefix => NEARLY,
        Fit::Dead { at } => NEARLY * at as f32 / line.text.len().max(1) as f32,
    };
    let credits: Vec<f32> = lines.iter().map(credit).collect();
    let score = LEGAL_LINE * credits.iter().sum::<f32>() + dialect.affinity(lines) as f32;
    (score, credits.iter().filter(|&&credit| credit >= IN_CAPITALS).count())
}

fn keywords_in(code: &str, dialect: &dyn Dialect) -> f32 {
    if code.is_empty() {
        return 0.0;
    }
    let words = dialect.lexicon().keywords.iter().flat_map(|keyword| keyword.name.split(' '));
    let mut words: Vec<String> = words
        .filter(|word| word.len() >= SHORTEST_TELLING_KEYWORD)
        .map(|word| word.chars().map(skeleton).collect())
        .collect();
    words.sort_unstable();
    words.dedup();
    KEYWORD * words.iter().filter(|word| code.contains(*word)).count() as f32
}
