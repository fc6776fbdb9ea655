//! What is fitted to data: the weight of each kind of evidence, and counts from public programs and made-up pages.
//!
//! `cargo xtask fit` writes the files beside this one. A cost is a vector of [`Features`] times the weights.

mod features;
mod table;

use std::sync::LazyLock;

pub use features::{Fault, Feature, Features};
pub use table::{Row, Table};

/// Which keywords, signs and classes of token follow which.
pub static SYNTAX: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("syntax.tsv")));
/// Which numbers stand where.
pub static NUMBERS: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("numbers.tsv")));

/// What was printed, what OCR engines made of it, and how often on a typical page.
pub fn misreadings() -> impl Iterator<Item = (&'static str, &'static str, f32)> {
    rows(include_str!("misreadings.tsv")).filter_map(|(printed, rest)| {
        let (seen, rate) = rest.split_once('\t')?;
        Some((printed, seen, rate.parse().ok()?))
    })
}

/// The first column and the rest of each row. The rows without a tab are comments.
fn rows(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.lines().filter_map(|row| row.split_once('\t'))
}
