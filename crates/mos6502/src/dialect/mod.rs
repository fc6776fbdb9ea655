//! Machine code as magazines print it: assembly source, and dumps of bytes.

mod assembly;
mod dump;
mod editor;
mod lookalike;
mod prose;
mod target;

use std::ops::Range;

pub use assembly::AssemblyDialect;
pub use dump::DumpDialect;
pub use target::Target;

/// Where each run of characters that `belongs` accepts stands in `text`.
fn runs(text: &str, belongs: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = skip(text, end, |c| !belongs(c));
        end = skip(text, start, &belongs);
        (start < end).then_some(start..end)
    })
}

/// Where the characters that `passes` accepts end, from byte `at` on. ASCII needs no decoding.
#[inline(always)]
fn skip(text: &str, mut at: usize, passes: impl Fn(char) -> bool) -> usize {
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            ..0x80 if passes(byte.into()) => at += 1,
            0x80.. if let Some(c) = text[at..].chars().next().filter(|&c| passes(c)) => at += c.len_utf8(),
            _ => break,
        }
    }
    at
}

/// Where each word stands in `text`.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    runs(text, |c| !c.is_whitespace())
}
