//! Every command and function. Each topic declares its [words](super::word) in a table, above their code.

mod calculus;
mod clock;
mod control;
mod distributions;
pub mod drawing;
mod finance;
mod fitting;
pub mod home;
mod inference;
mod lists;
mod maths;
mod matrices;
mod memory;
pub mod plotting;
pub mod pointing;
mod probability;
mod regression;
mod sample;
pub mod sequences;
mod settings;
mod special;
mod stat_plots;
mod statistics;
mod strings;
mod table;
mod zoom;

use super::word::Word;

static TOPICS: &[&[Word]] = &[
    control::WORDS,
    home::WORDS,
    maths::WORDS,
    lists::WORDS,
    matrices::WORDS,
    strings::WORDS,
    probability::WORDS,
    distributions::WORDS,
    calculus::WORDS,
    finance::WORDS,
    clock::WORDS,
    statistics::WORDS,
    regression::WORDS,
    inference::WORDS,
    drawing::WORDS,
    plotting::WORDS,
    pointing::WORDS,
    stat_plots::WORDS,
    table::WORDS,
    zoom::WORDS,
    settings::WORDS,
    memory::WORDS,
];

pub fn words() -> impl Iterator<Item = &'static Word> {
    TOPICS.iter().copied().flatten()
}
