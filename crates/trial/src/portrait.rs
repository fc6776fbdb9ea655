//! Choosing the picture that shows a program best.

use std::collections::BTreeSet;

use typein_machine::Frame;

/// How much there is to see: detail counts, but less than colour, or a page of instructions would always win.
pub fn appeal(picture: &Frame) -> usize {
    let runs = || picture.pixels.chunk_by(u8::eq);
    runs().count().isqrt().isqrt() * (1 + BTreeSet::from_iter(runs().map(|run| run[0])).len())
}
