//! What a [look-alike](typein_machine::lookalike) costs before the page has shown its own rates.

use typein_machine::lookalike::{self, Likeness};

use crate::cost::{Bits, when};

/// The cost of taking a glyph for its twin.
pub const TWIN: Bits = 5.0;
const ALIKE: Bits = 8.0;
const FAINT: Bits = 10.5;
/// Typefaces are drawn to keep letters apart from letters and digits from digits, more than from each other.
const SAME_KIND: Bits = 3.0;

/// Every pair of look-alikes: what was printed, what was seen, and the cost of that.
pub fn look_alikes() -> impl Iterator<Item = (&'static str, &'static str, Bits)> {
    lookalike::pairs().map(|(printed, seen, likeness)| {
        let cost = match likeness {
            Likeness::Twin => TWIN,
            Likeness::Alike => ALIKE,
            Likeness::Faint => FAINT,
        };
        let both = |test: fn(&u8) -> bool| printed.bytes().chain(seen.bytes()).all(|byte| test(&byte));
        (printed, seen, cost + when(both(u8::is_ascii_uppercase) || both(u8::is_ascii_digit), SAME_KIND))
    })
}

/// Whether a glyph is a digit, or is often read for one.
pub fn could_be_digit(glyph: char) -> bool {
    glyph.is_ascii_digit() || "Oo@Øø®©QDlIi|!LHZzSsBGbgeé".contains(glyph)
}
