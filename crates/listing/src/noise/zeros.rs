//! Slashed zeros, which an engine reads as 6, 8 and 9 more often than as themselves.

use super::channel::{Channel, Rule, SECOND_LOOK};
use crate::cost::{Bits, bits};

/// The digits that a slashed zero is read as.
pub const RINGS: [char; 3] = ['6', '8', '9'];
/// What else it is read as, and a plain zero hardly ever.
pub const MARKS: [char; 4] = ['@', '®', 'Ø', 'ø'];

/// An engine wavers most over a slashed zero. The cost of its being read twice, besides that of each reading,
/// and of its being missed.
const DOUBLE_ZERO: Bits = 6.0;
const LOST_ZERO: Bits = 8.0;
/// No look-alike of such a zero costs more.
const ANY_ZERO: Bits = 8.5;
/// Only a reading this common takes part in a double one.
const COMMON_ZERO: Bits = 6.0;

/// Whatever is counted: a zero itself, the rings, and everything else.
const OUTCOMES: usize = RINGS.len() + 2;
/// The share of each outcome before any zero is counted, and how many zeros that guess counts as.
const FIRST_GUESS: ([f32; OUTCOMES], f32) = ([0.4, 0.15, 0.15, 0.08, 0.22], 20.0);
/// How many zeros the whole page counts as, beside those that stand alone or those that do not.
const WHOLE_PAGE: f32 = 15.0;

/// How a page's zeros were seen. A count is a belief, and may be less than one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zeros([[f32; OUTCOMES]; 2]);

impl Zeros {
    pub fn add(&mut self, seen: char, is_alone: bool, belief: f32) {
        self.0[usize::from(is_alone)][outcome(seen)] += belief;
    }

    /// Counts the zeros of a number, if each of its characters was seen as one.
    pub fn add_number(&mut self, printed: &str, seen: &str, belief: f32) {
        if seen.chars().count() == printed.len() {
            let pairs = printed.chars().zip(seen.chars()).enumerate().filter(|(_, pair)| pair.0 == '0');
            pairs.for_each(|(at, (_, seen))| self.add(seen, at == 0, belief));
        }
    }

    /// The chance of a zero being seen as a digit.
    pub fn chance(&self, seen: char, is_alone: bool) -> f32 {
        let (at, [a, b]) = (outcome(seen), self.0);
        let own = self.0[usize::from(is_alone)];
        let smoothed =
            |count: f32, all: f32, (general, weight): (f32, f32)| (count + weight * general) / (all + weight);
        let whole = smoothed(a[at] + b[at], a.iter().chain(&b).sum(), (FIRST_GUESS.0[at], FIRST_GUESS.1));
        smoothed(own[at], own.iter().sum(), (whole, WHOLE_PAGE))
    }
}

impl Channel {
    /// The channel for a printer whose zero has a slash. Wrong digits are legal wherever right ones are, so this
    /// cannot be learned from grammar: it is tried, and kept if the line numbers bear it out.
    pub fn slashed(mut self) -> Self {
        const SLASHED: Bits = 2.5;
        let is_sign = |glyph| RINGS.contains(&glyph) || MARKS.contains(&glyph);
        let rings =
            self.rules.iter_mut().filter(|rule| rule.printed == "0" && rule.seen.starts_with(is_sign));
        rings.for_each(|rule| rule.cost = SLASHED);
        self.double_zeros();
        self
    }

    /// A slashed zero is misread too often for the general prior to have a say, and in all three ways.
    pub fn learn_zeros(&mut self, zeros: &Zeros) {
        let costs = |seen| [false, true].map(|is_alone| bits(zeros.chance(seen, is_alone)));
        for rule in &mut self.rules {
            let ring = rule.seen.parse().ok().filter(|seen| rule.printed == "0" && RINGS.contains(seen));
            if let Some(ring) = ring {
                [rule.cost, rule.alone] = costs(ring);
            } else if rule.printed == "0" {
                (rule.cost, rule.alone) = (rule.cost.min(ANY_ZERO), rule.alone.min(ANY_ZERO));
            }
        }
        [self.faithful[usize::from(b'0')], self.zero_alone] = costs('0');
        self.double_zeros();
    }

    /// Makes a rule of each way for one slashed zero to be read twice, as in `@6`.
    fn double_zeros(&mut self) {
        let is_double =
            |rule: &Rule| rule.printed == "0" && rule.seen.chars().count() == 2 && rule.seen != "()";
        self.rules.retain(|rule| !is_double(rule));
        let misread = self.rules.iter().filter(|rule| rule.printed == "0" && rule.cost <= COMMON_ZERO);
        let mut readings: Vec<_> = misread.map(|rule| (rule.seen.clone(), rule.cost)).collect();
        readings.push(("0".to_owned(), self.faithful('0')));
        for (first, second) in
            readings.iter().flat_map(|first| readings.iter().map(move |second| (first, second)))
        {
            let cost = DOUBLE_ZERO + (first.1 + second.1) * SECOND_LOOK;
            let seen = [&*first.0, &second.0].concat();
            self.rules.push(Rule { seen, printed: "0".to_owned(), cost, alone: cost, count: 0, alike: true });
        }
        self.rules.sort_by(|a, b| a.seen.cmp(&b.seen));
        self.is_slashed = true;
    }

    /// The cost of a zero not being seen at all.
    pub fn lost_zero(&self) -> Bits {
        if self.is_slashed { LOST_ZERO } else { self.lost }
    }
}

fn outcome(seen: char) -> usize {
    ['0'].iter().chain(&RINGS).position(|&digit| digit == seen).unwrap_or(OUTCOMES - 1)
}
