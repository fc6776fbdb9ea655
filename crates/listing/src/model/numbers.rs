//! The numbers in expressions.
//!
//! A number is priced in two steps: its size, and which number of that size it is. Each estimate starts from how
//! numbers are [spelled](super::spelling) and is refined by the ever narrower contexts of its [`Site`]: first as public
//! programs have them, then as the machine's [stock phrases](typein_machine::Habits) do, and last as this program does.

use std::borrow::Cow;

use arrayvec::ArrayVec;

use super::context::Site;
use super::counts::{Counts, Sighting, Smoothing};
use super::spelling::{self, Landmarks};
use super::symbol::word;
use crate::cost::{Bits, bits, probability};
use crate::fitted::NUMBERS;
use crate::key::Key;

/// How far public programs are believed about a number. Their rare ones were not kept, and the next may be one.
const COUNTED: f32 = 0.85;
/// How far each context is believed about sizes, and about numbers. A program's own are believed least, since
/// an engine misreads the same number in the same place in the same way.
const BY_PHRASES: [Smoothing; 2] = [
    Smoothing { fixed: 4.0, each_kind: 0.0, each: 0.3 },
    Smoothing { fixed: 5.0, each_kind: 0.0, each: 1.2 },
];
const BY_PROGRAM: [Smoothing; 2] = [
    Smoothing { fixed: 6.0, each_kind: 0.0, each: 0.7 },
    Smoothing { fixed: 8.0, each_kind: 0.0, each: 5.0 },
];
/// The share of the numbers added to a constant that are small ones like any other, and make no known address.
const OFFSETS: f32 = 0.25;

/// A number apart from its site.
#[derive(Clone, Copy, Debug)]
pub struct Numeral {
    key: Key,
    /// With that size's share of all numbers.
    size: (Key, f32),
    /// Its chance by its spelling.
    spelled: f32,
    pub value: Option<u32>,
}

impl Numeral {
    pub fn new(text: &str, landmarks: &Landmarks) -> Self {
        let size = match text.len() {
            _ if text.contains('.') => (word::FRACTION, 0.02),
            1 if text == "0" => (word::ZERO, 0.13),
            1 if text == "1" => (word::ONE, 0.13),
            ..=1 => (word::DIGIT, 0.18),
            2 => (word::TENS, 0.26),
            3 => (word::HUNDREDS, 0.18),
            _ => (word::THOUSANDS, 0.1),
        };
        let spelled = probability(landmarks.number(text)).max(f32::MIN_POSITIVE.sqrt());
        Self { key: Key::word(text), size, spelled, value: text.parse().ok() }
    }

    /// The number that it stands for at a site.
    fn at(&self, site: &Site, landmarks: &Landmarks) -> Cow<'_, Self> {
        let Some((base, offset)) = site.base.zip(self.value) else { return Cow::Borrowed(self) };
        let address = Self::new(&base.saturating_add(offset).to_string(), landmarks);
        let as_offset = OFFSETS * address.size.1 * probability(spelling::number(&offset.to_string()));
        Cow::Owned(Self { spelled: address.spelled + as_offset, ..address })
    }
}

/// What is known of numbers before any line of the program is.
pub struct Numbers {
    pub landmarks: Landmarks,
    pub phrases: Counts,
}

impl Numbers {
    /// The cost of a number at a site, by the program's `own` counts too.
    pub fn cost(&self, site: &Site, numeral: &Numeral, own: &Counts) -> Bits {
        let Numeral { key, size: (size, share), spelled, .. } = *numeral.at(site, &self.landmarks);
        let contexts =
            ArrayVec::<Key, 3>::from_iter(site.contexts.iter().map(|phrase| Key::sequence(phrase)));
        let (public, anywhere, spelled) = (&contexts[..site.public], Key::sequence(&[size]), spelled / share);

        let (mut of_size, mut of_value) = (share, NUMBERS.row(anywhere).chance(key, spelled));
        for context in public {
            of_size = NUMBERS.row(context.and(word::SIZE)).chance(size, of_size);
            of_value = NUMBERS.row(context.and(size)).chance(key, of_value);
        }
        of_value = COUNTED * of_value + (1.0 - COUNTED) * spelled;
        for (counts, contexts, [sizes, values]) in
            [(&self.phrases, public, BY_PHRASES), (own, &contexts, BY_PROGRAM)]
        {
            of_value = counts.estimate(anywhere, values).chance(key, of_value);
            for context in contexts {
                of_size = counts.estimate(context.and(word::SIZE), sizes).chance(size, of_size);
                of_value = counts.estimate(context.and(size), values).chance(key, of_value);
            }
        }
        bits(of_size * of_value)
    }

    /// The chance of an address that machine code names.
    pub fn address(&self, address: u16, own: &Counts) -> f32 {
        let numeral = Numeral::new(&address.to_string(), &self.landmarks);
        let spelled = numeral.size.1 * self.landmarks.share(address.into());
        probability(self.cost(&Site::NOWHERE, &Numeral { spelled, ..numeral }, own)) / numeral.size.1
    }

    /// Gives every context and word that is looked up for a number, and whether other programs may have it too.
    pub fn sightings(&self, site: &Site, numeral: &Numeral, mut sight: impl FnMut(&[Key], Key, bool)) {
        let Numeral { key, size: (size, _), .. } = *numeral.at(site, &self.landmarks);
        sight(&[size], key, true);
        for (at, context) in site.contexts.iter().enumerate() {
            for (last, word) in [(word::SIZE, size), (size, key)] {
                let mut context = context.clone();
                context.push(last);
                sight(&context, word, at < site.public);
            }
        }
    }

    pub fn lesson(&self, site: &Site, numeral: &Numeral, mut teach: impl FnMut(Sighting)) {
        self.sightings(site, numeral, |context, word, _| teach((Key::sequence(context), word)));
    }
}
