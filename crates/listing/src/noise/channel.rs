//! The cost of each way of misreading a character, for one document.
//!
//! A channel starts from the [look-alikes](super::glyphs). Once some lines are repaired, a [`Tally`] of what
//! was printed and what was seen gives this document's own rates: a page that shows `*` for `$` fifty times
//! makes that nearly free, and one that never mistakes an `S` makes it dear.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::glyphs::{TWIN, look_alikes};
use super::zeros::{MARKS, RINGS, Zeros};
use crate::cost::{Bits, bits, probability, when};

/// Any character for any other: about one character in 200 is wrong, and there are 80 to choose from.
const ARBITRARY: Bits = 14.0;
/// A character that was printed and not seen.
const LOST: Bits = 11.5;
/// A character that was seen and not printed.
const STRAY: Bits = 13.0;
/// Dirt is read as the smallest marks.
const SPECKS: &str = "_.'`~|°·•¬";
const SPECK: Bits = 9.0;
/// These are as small, but a program has uses for them.
const SMALL_SIGNS: &str = ",-:;";
const SMALL_SIGN: Bits = 11.0;
/// Fixed pitch leaves gaps around narrow glyphs, which are read as blanks.
const GAP: Bits = 6.0;
/// A capital read as its small letter.
const LOWERED: Bits = 8.0;

/// An engine that wavers between two readings of a glyph may give both, as in `TS$` and `1I`: the cost of that
/// before a page has shown it, and the least that it comes down to.
const ECHO: (Bits, Bits) = (7.0, 3.5);
/// Of what a misreading costs, the share that it costs as one of two readings.
const SECOND_LOOK: f32 = 0.7;
/// One echo in so many characters takes a bit off.
const ECHO_SPAN: f32 = 6000.0;
/// A letter that stands alone has no word around it to keep an engine from taking it for a digit. That makes
/// it this much cheaper than its shape has it, or this much for the two that many typefaces draw as digits.
/// It holds for an engine that goes by words, which shows itself by its echoes.
const ALONE: (Bits, Bits) = (1.5, 2.0);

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

/// A page has slashed zeros if this many of its zeros, and this share of them, are read as rings or marks. Marks
/// alone have to be twice as many.
const SLASHED_SIGHTINGS: (f32, f32) = (2.0, 0.08);
/// An engine wavers most over a slashed zero. The cost of its being read twice, besides that of each reading,
/// and of its being missed.
const DOUBLE_ZERO: Bits = 6.0;
const LOST_ZERO: Bits = 8.0;
/// No look-alike of such a zero costs more.
const ANY_ZERO: Bits = 8.5;
/// Only a reading this common takes part in a double one.
const COMMON_ZERO: Bits = 6.0;

/// One way in which `printed` comes out as `seen`.
#[derive(Clone, Debug)]
pub struct Rule {
    pub seen: String,
    pub printed: String,
    pub cost: Bits,
    /// Its cost where no letters stand around what was seen.
    pub alone: Bits,
    /// How often this document does it.
    pub count: u32,
    /// Whether the shapes alone suggest it.
    pub alike: bool,
}

impl Rule {
    /// The digit that was printed, if the rule turns one digit into another.
    fn digits(&self) -> Option<usize> {
        match (self.printed.as_bytes(), self.seen.as_bytes()) {
            (&[printed @ b'0'..=b'9'], &[b'0'..=b'9']) => Some(usize::from(printed - b'0')),
            _ => None,
        }
    }

    /// The other digit with a ring that the rule has a zero read as.
    fn ring(&self) -> Option<char> {
        self.seen.chars().next().filter(|seen| self.digits() == Some(0) && RINGS.contains(seen))
    }

    /// Whether each side is a letter, a digit or something else.
    fn family(&self) -> [Option<(bool, bool)>; 2] {
        [&self.printed, &self.seen]
            .map(|text| text.chars().next().map(|c| (c.is_alphabetic(), c.is_numeric())))
    }
}

#[derive(Clone, Debug)]
pub struct Channel {
    /// Sorted by what is seen.
    rules: Vec<Rule>,
    /// By the ASCII code of what was printed.
    faithful: [Bits; 128],
    arbitrary: [Bits; 128],
    pub lowered: Bits,
    pub lost: Bits,
    pub stray: Bits,
    echo: Bits,
    /// The cost of a zero coming out as itself where it is a number's first digit.
    pub zero_alone: Bits,
    /// Whether the page has shown that its zeros have a slash.
    pub is_slashed: bool,
}

/// What was printed in the lines read so far, and how it was misread.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    printed: String,
    misread: BTreeMap<(String, String), u32>,
    /// How often each digit was printed where another digit would have been noticed.
    checked_digits: [f32; 10],
    lowered: u32,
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

    pub fn echoed(&mut self) {
        self.echoes += 1;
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
}

static PRIOR: LazyLock<Channel> = LazyLock::new(|| {
    let rule = |printed: &str, seen: String, cost| Rule {
        seen,
        printed: printed.into(),
        cost,
        alone: cost,
        count: 0,
        alike: true,
    };
    let mut rules: Vec<_> =
        look_alikes().map(|(printed, seen, cost)| rule(printed, seen.into(), cost)).collect();
    rules.extend(SPECKS.chars().map(|speck| rule("", speck.into(), SPECK)));
    rules.extend(SMALL_SIGNS.chars().map(|sign| rule("", sign.into(), SMALL_SIGN)));
    rules.push(rule("", " ".into(), GAP));
    rules.sort_by(|a, b| a.seen.cmp(&b.seen));
    let (faithful, arbitrary) = ([0.0; 128], [ARBITRARY; 128]);
    Channel {
        rules,
        faithful,
        arbitrary,
        lowered: LOWERED,
        lost: LOST,
        stray: STRAY,
        echo: ECHO.0,
        zero_alone: 0.0,
        is_slashed: false,
    }
});

impl Channel {
    /// The channel of a page that nothing is known about.
    pub fn prior() -> &'static Self {
        &PRIOR
    }

    /// The prior, for telling where lines start. A page that shows a letter for one digit does so for many,
    /// so a label of several such letters is not as unlikely as the prior has it.
    pub fn for_labels() -> Self {
        let mut channel = Self::prior().clone();
        let letters =
            channel.rules.iter_mut().filter(|rule| !rule.seen.starts_with(|c: char| c.is_ascii_digit()));
        letters.filter(|rule| !rule.printed.is_empty()).for_each(|rule| rule.cost /= 2.0);
        channel
    }

    /// The same for a printer whose zero has a slash. Wrong digits are legal wherever right ones are, so this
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

    pub fn learn(tally: &Tally) -> Self {
        let size = tally.printed.len() as f32;
        let mut printed = [0.0f32; 128];
        tally.printed.bytes().filter(u8::is_ascii).for_each(|byte| printed[usize::from(byte)] += 1.0);
        let chances = |text: &str| match text.as_bytes() {
            [] => size,
            &[byte] => printed[usize::from(byte)],
            _ => tally.printed.matches(text).count() as f32,
        };
        let chances = |rule: &Rule| match rule.digits() {
            Some(digit) => tally.checked_digits[digit].max(rule.count as f32),
            None => chances(&rule.printed),
        };
        let badness =
            (tally.misread.len() as f32 / (size * FAIR_PRINT + PRIOR_WEIGHT)).clamp(1.0, WORST_PRINT);
        let rate = |count: f32, chances: f32, prior: f32| {
            let prior = prior.min(1.0 / PRIOR_WEIGHT);
            let learned =
                ((count - FIRST_SIGHTING).max(0.0) + PRIOR_WEIGHT * prior) / (chances + PRIOR_WEIGHT);
            bits(learned.clamp(prior / RAREST, 1.0))
        };

        let mut channel = Self::prior().clone();
        let (mut wrong, mut kinds) = ([0.0f32; 128], [0.0f32; 128]);
        for ((seen, printed), &count) in &tally.misread {
            channel.note(printed, seen, count);
            if let &[byte] = printed.as_bytes() {
                wrong[usize::from(byte)] += count as f32;
                kinds[usize::from(byte)] += 1.0;
            }
        }
        for code in 0..128 {
            let weight = printed[code] + PRIOR_WEIGHT;
            let fragility =
                ((PRIOR_WEIGHT + FRAGILITY * kinds[code]) / weight).clamp(1.0 / RAREST, MOST_FRAGILE);
            channel.arbitrary[code] += bits(fragility * badness);
            channel.faithful[code] = bits((1.0 - wrong[code] / weight).max(1.0 / PRIOR_WEIGHT));
        }
        // Most letters are too rare to have a record of their own, but all letters together have one.
        let mut families: BTreeMap<_, (f32, f32)> = BTreeMap::new();
        for rule in &channel.rules {
            let (seen, expected) = families.entry(rule.family()).or_insert((1.0, 1.0));
            *seen += (rule.count as f32).min(LOUDEST);
            *expected += (chances(rule) * probability(rule.cost)).min(LOUDEST);
        }
        for rule in &mut channel.rules {
            let (seen, expected) = families[&rule.family()];
            let [printed, misread] = rule.family();
            let is_mixed = printed.is_some() && printed != misread;
            let sway =
                (seen / expected).clamp(if is_mixed { MIXED_SWAY } else { FAMILY_SWAY.0 }, FAMILY_SWAY.1);
            let learned = rate(rule.count as f32, chances(rule), sway * probability(rule.cost));
            let by_shape = rule.cost;
            rule.cost = learned.min(by_shape + if by_shape <= TWIN { TWIN_RISE } else { RISE });
            rule.alone = match (&*rule.printed, printed) {
                ("I" | "O", _) => rule.cost.min(by_shape - when(tally.echoes > 0, ALONE.1)),
                (_, Some((true, _))) if by_shape > TWIN => {
                    rule.cost.min(by_shape - when(tally.echoes > 0, ALONE.0))
                }
                _ => rule.cost,
            };
        }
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

    /// A slashed zero is misread too often for the general prior to have a say, and in all three ways.
    pub fn learn_zeros(&mut self, zeros: &Zeros) {
        let costs = |seen| [false, true].map(|is_alone| bits(zeros.chance(seen, is_alone)));
        for rule in &mut self.rules {
            if let Some(ring) = rule.ring() {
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

    /// The cost of a glyph being a second reading of its neighbour, if it could be.
    pub fn echo(&self, glyph: char, neighbour: char) -> Option<Bits> {
        let likeness = match glyph {
            _ if !glyph.is_ascii_alphanumeric() || glyph.is_ascii_digit() && neighbour.is_ascii_digit() => {
                return None;
            }
            _ if glyph == neighbour => 2.0 * ECHO.0,
            _ if glyph.eq_ignore_ascii_case(&neighbour) => 0.0,
            _ => self.rule(neighbour.encode_utf8(&mut [0; 4]), glyph.encode_utf8(&mut [0; 4]))?.alone,
        };
        Some(self.echo + likeness * SECOND_LOOK).filter(|&cost| cost < self.stray)
    }

    pub fn lost_zero(&self) -> Bits {
        if self.is_slashed { LOST_ZERO } else { self.lost }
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

    /// The rules whose `seen` starts the text.
    pub fn rules_at<'a>(&'a self, text: &str) -> impl Iterator<Item = &'a Rule> {
        let first = text.as_bytes().first();
        let from = self.rules.partition_point(|rule| rule.seen.as_bytes().first() < first);
        let near = self.rules[from..].iter().take_while(move |rule| rule.seen.as_bytes().first() == first);
        near.filter(move |rule| rule.seen.len() == 1 || text.starts_with(&rule.seen))
    }

    pub fn rule(&self, printed: &str, seen: &str) -> Option<&Rule> {
        self.rules_at(seen)
            .find(|rule| rule.seen.len() == seen.len() && rule.printed.bytes().eq(printed.bytes()))
    }

    /// Whether the page is known to show something else for this text.
    pub fn misreads(&self, printed: &str) -> bool {
        self.rules.iter().any(|rule| rule.count > 0 && rule.printed == printed)
    }

    /// The cost of a character coming out as itself.
    pub fn faithful(&self, printed: char) -> Bits {
        self.faithful.get(printed as usize).copied().unwrap_or(0.0)
    }

    /// The cost of a character coming out as one particular other that it does not resemble.
    pub fn arbitrary(&self, printed: char) -> Bits {
        self.arbitrary.get(printed as usize).copied().unwrap_or(ARBITRARY)
    }

    /// The cost of one character coming out as another, or as itself.
    pub fn swap(&self, printed: char, seen: char) -> Bits {
        if printed == seen {
            return self.faithful(printed);
        }
        let rule = self.rule(printed.encode_utf8(&mut [0; 4]), seen.encode_utf8(&mut [0; 4]));
        rule.map_or(self.arbitrary(printed), |rule| rule.cost)
    }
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
