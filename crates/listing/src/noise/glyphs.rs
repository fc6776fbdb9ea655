//! What a misreading costs before the page has shown its own rates: partly by the
//! [shapes](typein_machine::lookalike), and partly by [how often engines make it](crate::fitted::misreadings).

use std::collections::BTreeMap;

use typein_machine::lookalike::{self, Likeness};

use crate::cost::{Bits, bits, probability, when};
use crate::fitted;

/// The cost of taking a glyph for its twin. No misreading is cheaper on a page that has not shown it.
pub const TWIN: Bits = 5.0;
const ALIKE: Bits = 8.0;
const FAINT: Bits = 10.5;
/// Typefaces are drawn to keep letters apart from letters and digits from digits, more than from each other.
const SAME_KIND: Bits = 3.0;
/// How far the counts are believed. They are of three engines, and the page may come from another.
const COUNTED: f32 = 0.4;
/// A misreading that is dearer than this is as good as arbitrary.
const DEAREST: Bits = 12.0;

/// Every pair of look-alikes: what was printed, what was seen, and the cost of that.
pub fn look_alikes() -> impl Iterator<Item = (&'static str, &'static str, Bits)> {
    let by_shape = lookalike::pairs().map(|(printed, seen, likeness)| {
        let cost = match likeness {
            Likeness::Twin => TWIN,
            Likeness::Alike => ALIKE,
            Likeness::Faint => FAINT,
        };
        let both = |test: fn(&u8) -> bool| printed.bytes().chain(seen.bytes()).all(|byte| test(&byte));
        let cost = cost + when(both(u8::is_ascii_uppercase) || both(u8::is_ascii_digit), SAME_KIND);
        ((printed, seen), probability(cost))
    });
    let mut rates: BTreeMap<_, f32> = by_shape.collect();
    for (printed, seen, counted) in fitted::misreadings() {
        match rates.get_mut(&(printed, seen)) {
            Some(rate) => *rate += COUNTED * (counted - *rate),
            None if bits(COUNTED * counted) < DEAREST => _ = rates.insert((printed, seen), COUNTED * counted),
            None => {}
        }
    }
    rates.into_iter().map(|((printed, seen), rate)| (printed, seen, bits(rate).max(TWIN)))
}

/// Whether a glyph is a digit, or is ever read for one.
pub fn resembles_digit(glyph: char) -> bool {
    could_be_digit(glyph) || ('0'..='9').any(|digit| lookalike::likeness(digit, glyph).is_some())
}

/// Whether a glyph is a digit, or is often read for one.
pub fn could_be_digit(glyph: char) -> bool {
    glyph.is_ascii_digit() || "Oo@Øø®©θ∅QDlIi|!LHZzSsBGbgeé".contains(glyph)
}
