//! A document's own rates of misreading.
//!
//! Once some lines are repaired, a [`Tally`] of what was printed and what was seen gives them: a page that shows
//! `*` for `$` fifty times makes that nearly free, and one that never mistakes an `S` makes it dear.

use std::collections::BTreeMap;

use typein_machine::lookalike::{Likeness, likeness, skeleton};

use super::channel::{ARBITRARY, Channel, ECHO, LOWERED, Rule};
use super::glyphs::TWIN;
use super::zeros::{MARKS, RINGS, Zeros};
use crate::cost::{Bits, bits, probability, when};

/// The prior counts as much as this many printed characters.
const PRIOR_WEIGHT: f32 = 16.0;
/// However well a document is read, no misreading gets more than this many times rarer than its prior.
const RAREST: f32 = 12.0;
/// With the record of its family, a rule's cost rises by at most this much, or this if the glyphs are twins.
const RISE: Bits = 4.0;
const TWIN_RISE: Bits = 2.0;
/// Within one family no single rule counts for more than this many sightings.
const LOUDEST: f32 = 2.0;
/// How far the record of its family can move a rule's prior, down and up.
const FAMILY_SWAY: (f32, f32) = (0.15, 12.0);
/// A family that mixes kinds, such as letters for signs, is too varied for a clean record to say as much.
const MIXED_SWAY: f32 = 0.6;
/// One sighting is no habit, and must not vouch for itself.
const FIRST_SIGHTING: f32 = 0.8;
/// Each different misreading of a glyph shows it to be fragile, and counts as this many towards a new one.
const FRAGILITY: f32 = 40.0;
/// The most that fragility can multiply the chance of a misreading by.
const MOST_FRAGILE: f32 = 8.0;
/// Different misreadings for each character of a page, above which the print itself is bad.
const FAIR_PRINT: f32 = 0.012;
/// The most that bad print can multiply the chance of a misreading by.
const WORST_PRINT: f32 = 5.0;

/// A sign that a page has misread in this many ways may also come apart into two of these strokes. That is this
/// share of the ways that it has not shown yet.
const CRUMBLING: f32 = 3.0;
const STROKES: &str = "-=.:";
const COMES_APART: f32 = 0.3;

/// A typist misses a key or hits one too many, far more often than one that merely looks like the right one.
const MISSED_KEY: Bits = 7.5;
const EXTRA_KEY: Bits = 9.0;
const UNLIKE_A_TYPIST: Bits = 3.0;

/// One echo in so many characters takes a bit off.
const ECHO_SPAN: f32 = 6000.0;
/// A letter that stands alone has no word around it to keep an engine from taking it for a digit. If it is the twin of
/// one, and the page shows either for the other, that costs no more than this.
const TWIN_ALONE: Bits = 3.5;
/// The same is this much cheaper than its shape has it for an engine that goes by words, which shows itself by its echoes.
const ALONE: Bits = 1.5;
/// What a misreading costs more than one of the same shapes.
const BY_ANALOGY: Bits = 2.0;
/// Each other way in which a glyph has been misread makes its look-alikes this much likelier.
const WORN: f32 = 1.0;

/// A page has slashed zeros if this many of its zeros, and this share of them, are read as rings or marks. Marks
/// alone have to be twice as many.
const SLASHED_SIGHTINGS: (f32, f32) = (2.0, 0.08);

/// What was printed in the lines read so far, and how it was misread.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    printed: String,
    misread: BTreeMap<(String, String), u32>,
    /// How often each digit was printed where another digit would have been noticed.
    checked_digits: [f32; 10],
    /// How many capitals were seen as their small letters.
    pub lowered: u32,
    echoes: u32,
    /// Of the line numbers.
    pub zeros: Zeros,
}

impl Tally {
    pub fn printed(&mut self, text: &str) {
        self.printed.push_str(text);
        self.printed.push('\n');
    }

    /// Counts a line number, the only kind of number in which a wrong digit shows.
    pub fn checked(&mut self, number: &str) {
        number
            .chars()
            .filter_map(|c| c.to_digit(10))
            .for_each(|digit| self.checked_digits[digit as usize] += 1.0);
    }

    pub fn misread(&mut self, printed: &str, seen: &str) {
        if printed.eq_ignore_ascii_case(seen) {
            self.lowered += 1;
        } else {
            *self.misread.entry((seen.to_owned(), printed.to_owned())).or_default() += 1;
        }
    }

    /// Notes a misreading that may have been another. However often that happens, it is no habit.
    pub fn may_be_misread(&mut self, printed: &str, seen: &str) {
        if !printed.eq_ignore_ascii_case(seen) {
            self.misread.entry((seen.to_owned(), printed.to_owned())).or_insert(1);
        }
    }

    pub fn echoed(&mut self) {
        self.echoes += 1;
    }

    /// What was printed, what was seen, and how often.
    pub fn misreadings(&self) -> impl Iterator<Item = (&str, &str, u32)> {
        self.misread.iter().map(|((seen, printed), &count)| (printed.as_str(), seen.as_str(), count))
    }

    /// How often a zero was read as one of these.
    fn zeros_read_as(&self, glyphs: &[char]) -> f32 {
        let counts = glyphs.iter().filter_map(|glyph| self.misread.get(&(glyph.to_string(), "0".into())));
        counts.sum::<u32>() as f32
    }

    fn shows_slashed_zeros(&self) -> bool {
        let (least, share) = SLASHED_SIGHTINGS;
        let (rings, marks) = (self.zeros_read_as(&RINGS), self.zeros_read_as(&MARKS));
        rings + marks >= least
            && rings + marks >= share * self.checked_digits[0]
            && (rings > 0.0 || marks >= 2.0 * least)
    }

    /// How often a rule could have applied.
    fn chances(&self, rule: &Rule, printed: &[f32; 128]) -> f32 {
        match (rule.printed.as_bytes(), rule.seen.as_bytes()) {
            // Another digit shows only in a line's number or a jump.
            (&[digit @ b'0'..=b'9'], [b'0'..=b'9']) => {
                self.checked_digits[usize::from(digit - b'0')].max(rule.count as f32)
            }
            ([], _) => self.printed.len() as f32,
            (&[byte], _) => printed[usize::from(byte)],
            _ => self.printed.matches(&rule.printed).count() as f32,
        }
    }
}

impl Rule {
    /// Whether each side is a letter, a digit or something else.
    fn family(&self) -> [Option<(bool, bool)>; 2] {
        [&self.printed, &self.seen]
            .map(|text| text.chars().next().map(|c| (c.is_alphabetic(), c.is_numeric())))
    }
}

impl Channel {
    /// The channel of a person at a keyboard, who has made these slips.
    pub fn of_typist(tally: &Tally) -> Self {
        let mut channel = Self { lost: MISSED_KEY, stray: EXTRA_KEY, ..Self::prior().clone() };
        for rule in &mut channel.rules {
            rule.cost = match rule
                .printed
                .parse()
                .ok()
                .zip(rule.seen.parse().ok())
                .and_then(|(printed, seen)| likeness(printed, seen))
            {
                _ if rule.printed.is_empty() => rule.cost.min(EXTRA_KEY),
                Some(Likeness::Twin) => TWIN,
                _ => rule.cost + UNLIKE_A_TYPIST,
            };
            rule.alone = rule.cost;
        }
        tally.misreadings().for_each(|(printed, seen, count)| channel.note(printed, seen, count));
        channel
    }

    pub fn learn(tally: &Tally) -> Self {
        let size = tally.printed.len() as f32;
        let mut printed = [0.0f32; 128];
        tally.printed.bytes().filter(u8::is_ascii).for_each(|byte| printed[usize::from(byte)] += 1.0);
        let badness =
            (tally.misread.len() as f32 / (size * FAIR_PRINT + PRIOR_WEIGHT)).clamp(1.0, WORST_PRINT);

        let mut channel = Self::prior().clone();
        let kinds = channel.learn_glyphs(tally, &printed, badness);
        channel.learn_rules(tally, &printed, &kinds);
        channel.crumble(&kinds, &printed);
        let letters = printed[usize::from(b'A')..=usize::from(b'Z')].iter().sum();
        channel.lowered = rate(tally.lowered as f32, letters, probability(LOWERED)).min(LOWERED);
        channel.echo =
            (ECHO.0 + bits(1.0 + tally.echoes as f32 * ECHO_SPAN / (size + PRIOR_WEIGHT))).max(ECHO.1);
        channel.zero_alone = channel.faithful('0');
        channel.lost += bits(badness);
        channel.stray += bits(badness);
        if tally.shows_slashed_zeros() {
            channel.learn_zeros(&tally.zeros);
        }
        channel
    }

    /// How often each printed character is read as itself, and as something unlike it. Gives in how many ways each
    /// is misread.
    fn learn_glyphs(&mut self, tally: &Tally, printed: &[f32; 128], badness: f32) -> [f32; 128] {
        let (mut wrong, mut kinds) = ([0.0f32; 128], [0.0f32; 128]);
        for ((seen, printed), &count) in &tally.misread {
            self.note(printed, seen, count);
            if let &[byte] = printed.as_bytes() {
                wrong[usize::from(byte)] += count as f32;
                kinds[usize::from(byte)] += 1.0;
            }
        }
        for code in 0..128 {
            let weight = printed[code] + PRIOR_WEIGHT;
            let fragility =
                ((PRIOR_WEIGHT + FRAGILITY * kinds[code]) / weight).clamp(1.0 / RAREST, MOST_FRAGILE);
            self.arbitrary[code] += bits(fragility * badness);
            self.faithful[code] = bits((1.0 - wrong[code] / weight).max(1.0 / PRIOR_WEIGHT));
        }
        kinds
    }

    /// Lets the signs that this page can hardly read come apart. The more ways a glyph has been misread in, the
    /// likelier its next misreading is a new one, as in a Chinese restaurant process.
    fn crumble(&mut self, kinds: &[f32; 128], printed: &[f32; 128]) {
        let pairs = || {
            STROKES.chars().flat_map(|first| STROKES.chars().map(move |second| format!("{first}{second}")))
        };
        for sign in
            (b'!'..=b'^').filter(|sign| sign.is_ascii_punctuation() && !STROKES.as_bytes().contains(sign))
        {
            let (kinds, chances, sign) =
                (kinds[usize::from(sign)], printed[usize::from(sign)], char::from(sign).to_string());
            let cost = bits(kinds / (chances + kinds) * COMES_APART / STROKES.len().pow(2) as f32);
            let new = pairs()
                .filter(|seen| kinds >= CRUMBLING && cost < ARBITRARY && self.rule(&sign, seen).is_none());
            let rule = |seen| Rule { seen, printed: sign.clone(), cost, alone: cost, count: 0, alike: false };
            for rule in Vec::from_iter(new.map(rule)) {
                self.rules.insert(self.rules.partition_point(|other| other.seen < rule.seen), rule);
            }
        }
    }

    fn learn_rules(&mut self, tally: &Tally, printed: &[f32; 128], kinds: &[f32; 128]) {
        let chances = |rule: &Rule| tally.chances(rule, printed);
        // Most letters are too rare to have a record of their own, but all letters together have one.
        let mut families: BTreeMap<_, (f32, f32)> = BTreeMap::new();
        for rule in &self.rules {
            let (seen, expected) = families.entry(rule.family()).or_insert((1.0, 1.0));
            *seen += (rule.count as f32).min(LOUDEST);
            *expected += (chances(rule) * probability(rule.cost)).min(LOUDEST);
        }
        for rule in &mut self.rules {
            let (seen, expected) = families[&rule.family()];
            let [printed, misread] = rule.family();
            let is_mixed = printed.is_some() && printed != misread;
            let sway =
                (seen / expected).clamp(if is_mixed { MIXED_SWAY } else { FAMILY_SWAY.0 }, FAMILY_SWAY.1);
            let others = if let &[byte] = rule.printed.as_bytes() {
                kinds[usize::from(byte)] - when(rule.count > 0, 1.0)
            } else {
                0.0
            };
            let learned =
                rate(rule.count as f32, chances(rule), sway * (1.0 + WORN * others) * probability(rule.cost));
            let by_shape = rule.cost;
            rule.cost = learned.min(by_shape + if by_shape <= TWIN { TWIN_RISE } else { RISE });
            let is_confused = || {
                let mut all = tally.misreadings();
                all.any(|(printed, seen, _)| {
                    is_same_shape(printed, seen) && is_same_shape(printed, &rule.printed)
                })
            };
            rule.alone = match printed {
                Some((true, _)) if is_same_shape(&rule.printed, &rule.seen) && is_confused() => {
                    rule.cost.min(TWIN_ALONE)
                }
                Some((true, _)) => rule.cost.min(by_shape - when(tally.echoes > 0, ALONE)),
                _ => rule.cost,
            };
        }
        // Where `1)` runs together, so does `I)`.
        for at in (0..self.rules.len()).filter(|&at| self.rules[at].printed.len() > 1).collect::<Vec<_>>() {
            let Rule { printed, seen, .. } = &self.rules[at];
            let alike = self
                .rules_at(seen)
                .filter(|other| other.seen == *seen && is_same_shape(&other.printed, printed));
            self.rules[at].cost =
                alike.map(|other| other.cost + BY_ANALOGY).fold(self.rules[at].cost, Bits::min);
        }
    }

    /// Shares out anew which digits each letter stands for, given how often each pair is believed to occur.
    pub fn learn_digits(&mut self, beliefs: &BTreeMap<(char, char), f32>) {
        /// The shapes count as this many sightings.
        const BY_SHAPE: f32 = 1.0;
        let digit = |rule: &Rule| rule.printed.parse::<char>().ok().filter(char::is_ascii_digit);
        for rules in self.rules.chunk_by_mut(|a, b| a.seen == b.seen) {
            let Ok(seen) = rules[0].seen.parse::<char>() else { continue };
            let belief = |digit| beliefs.get(&(digit, seen)).copied().unwrap_or(0.0);
            let chance: f32 =
                rules.iter().filter_map(|rule| digit(rule).map(|_| probability(rule.cost))).sum();
            let sightings: f32 = rules.iter().filter_map(digit).map(belief).sum();
            for rule in rules {
                let Some(count) = digit(rule).map(belief) else { continue };
                rule.cost =
                    bits((count * chance + BY_SHAPE * probability(rule.cost)) / (sightings + BY_SHAPE));
            }
        }
    }

    /// Records a misreading, which becomes a rule of its own if it happens twice.
    fn note(&mut self, printed: &str, seen: &str, count: u32) {
        let at = self.rules.partition_point(|rule| *rule.seen < *seen);
        match self.rules[at..]
            .iter_mut()
            .take_while(|rule| rule.seen == seen)
            .find(|rule| rule.printed == printed)
        {
            Some(rule) => rule.count = count,
            None if count > 1 && !seen.is_empty() => {
                let rule = Rule {
                    seen: seen.into(),
                    printed: printed.into(),
                    cost: ARBITRARY,
                    alone: ARBITRARY,
                    count,
                    alike: false,
                };
                self.rules.insert(at, rule);
            }
            None => {}
        }
    }
}

fn is_same_shape(a: &str, b: &str) -> bool {
    let shape = |glyph| skeleton(if glyph == 'l' { 'I' } else { glyph });
    a.chars().map(shape).eq(b.chars().map(shape))
}

/// The cost of something that happened `count` times in so many `chances`, and had a `prior` chance.
fn rate(count: f32, chances: f32, prior: f32) -> Bits {
    let prior = prior.min(1.0 / PRIOR_WEIGHT);
    let learned = ((count - FIRST_SIGHTING).max(0.0) + PRIOR_WEIGHT * prior) / (chances + PRIOR_WEIGHT);
    bits(learned.clamp(prior / RAREST, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_habit_gets_cheap_and_a_single_sighting_does_not() {
        let mut tally = Tally::default();
        for _ in 0..40 {
            tally.printed("A$=B$+Q");
            tally.misread("$", "¤");
        }
        tally.misread("Q", "W");
        let channel = Channel::learn(&tally);
        assert!(channel.swap('$', '¤') < 2.0);
        assert!(channel.swap('Q', 'W') > 12.0);
        assert!(channel.swap('B', '8') > Channel::prior().swap('B', '8'));
    }
}
