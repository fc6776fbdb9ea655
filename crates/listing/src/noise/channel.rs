//! The cost of each way of misreading a character, for one document.
//!
//! A channel starts from the [look-alikes](super::glyphs), and then [learns](super::learn) the document's own
//! rates.

use std::sync::LazyLock;

use super::glyphs::look_alikes;
use crate::cost::Bits;

/// Any character for any other: about one character in 200 is wrong, and there are 80 to choose from.
pub(super) const ARBITRARY: Bits = 14.0;
/// A character that was printed and not seen.
const LOST: Bits = 11.5;
/// A character that was seen and not printed, which is rarer than one that was misread.
const STRAY: Bits = 14.5;
/// Dirt is read as the smallest marks.
const SPECKS: &str = "_.'`~|°·•¬";
const SPECK: Bits = 9.0;
/// These are as small, but a program has uses for them. Dirt seldom makes the two dots of a colon.
const SMALL_SIGNS: &str = ",-;";
const SMALL_SIGN: Bits = 11.0;
/// Fixed pitch leaves gaps around narrow glyphs, which are read as blanks.
const GAP: Bits = 6.0;
/// A capital read as its small letter.
pub(super) const LOWERED: Bits = 8.0;

/// An engine that wavers between two readings of a glyph may give both, as in `TS$` and `1I`: the cost of that
/// before a page has shown it, and the least that it comes down to.
pub(super) const ECHO: (Bits, Bits) = (7.0, 3.5);
/// Of what a misreading costs, the share that it costs as one of two readings.
pub(super) const SECOND_LOOK: f32 = 0.7;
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

#[derive(Clone, Debug)]
pub struct Channel {
    /// Sorted by what is seen.
    pub(super) rules: Vec<Rule>,
    /// By the ASCII code of what was printed.
    pub(super) faithful: [Bits; 128],
    pub(super) arbitrary: [Bits; 128],
    pub lowered: Bits,
    pub lost: Bits,
    pub stray: Bits,
    pub(super) echo: Bits,
    /// The cost of a zero coming out as itself where it is a number's first digit.
    pub zero_alone: Bits,
    /// Whether the page has shown that its zeros have a slash.
    pub is_slashed: bool,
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

    /// Whether the shapes alone leave open which digit a text is.
    pub fn is_several_digits(seen: &str) -> bool {
        const CLEAR_LEAD: Bits = 4.0;
        let digits = Self::prior().rules_at(seen).filter(|rule| rule.printed.parse::<u8>().is_ok());
        let costs = Vec::from_iter(digits.map(|rule| rule.cost));
        let least = costs.iter().copied().fold(ARBITRARY, Bits::min);
        costs.iter().filter(|&&cost| cost < least + CLEAR_LEAD).count() > 1
    }

    /// Whether the page is known to show this text for another, or another for it.
    pub fn confuses(&self, text: &str) -> bool {
        self.rules.iter().any(|rule| rule.count > 0 && (rule.printed == text || rule.seen == text))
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
