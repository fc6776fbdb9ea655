//! What the fuzz targets share. `docs/fuzzing.md` says how to run them.
//!
//! Random bytes are almost never a program, so most targets bring their own mutator. It works on plain text,
//! which keeps every input, and so every find, readable.
//!
//! | Module | Holds |
//! | --- | --- |
//! | [`seeds`] | where mutation starts: the games and examples, and the files that they export to |
//! | [`grow`] | random legal lines of any dialect |
//! | [`mutate`] | the edits that mutators are made of |
//! | [`machine`] | the four machine targets, which differ only in their family |
//! | [`check`] | what must hold besides the absence of panics |
//! | [`finds`] | going on after a panic |

pub mod check;
pub mod finds;
pub mod grow;
pub mod machine;
pub mod mutate;
pub mod seeds;

use typein_machine::{Chance, Dialect, Line, Model, Shape, Traced};

/// Random choices.
pub struct Dice(Chance);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(Chance::new(seed.into()))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.below(limit as u64) as usize
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// One of `choices`, which have bars between them.
    pub fn word<'a>(&mut self, choices: &'a str) -> &'a str {
        self.pick(&Vec::from_iter(choices.split('|')))
    }
}

/// The model that a byte of the input stands for, among those that are `wanted`.
pub fn model(choice: u8, wanted: impl Fn(&dyn Model) -> bool) -> &'static dyn Model {
    let models = Vec::from_iter(typein_engine::models().filter(|&model| wanted(model)));
    models[usize::from(choice) % models.len()]
}

/// The lines that typing `text` would leave in the machine.
pub fn lines(dialect: &dyn Dialect, text: &str) -> Vec<Line> {
    let rows = Traced::rows(text, 0).into_iter();
    if dialect.lexicon().shape == Shape::Unnumbered {
        return rows.zip(1..).map(|(text, number)| Line { number, text }).collect();
    }
    let mut lines = Vec::from_iter(rows.rev().filter_map(Line::numbered));
    lines.sort_by_key(|line| line.number);
    lines.dedup_by_key(|line| line.number);
    lines
}
