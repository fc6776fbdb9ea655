//! Which number a program is likely to have in each place.
//!
//! A wrong digit is legal wherever a right one is, so grammar is no help. What is left is what a reader knows:
//! which numbers usually stand in [such a place](super::numbers), where a [jump](super::jumps) would want to go, and what
//! the [DATA](data) around an item is.
//!
//! Each figure is weighed twice. The first look gives it a belief in each of its guesses, and the second counts
//! the beliefs of all the others. There is no third: figures would then hear their own echo, and two sightings
//! of `2046` would talk each other out of being 2040.

pub mod data;

use crate::cost::{Bits, probability};

/// Stands in for an infinite cost, so that costs can be subtracted.
const IMPOSSIBLE: Bits = 1e9;

/// One thing that a figure may have been in print.
#[derive(Clone, Debug)]
pub struct Guess {
    pub text: String,
    /// What it costs whatever the other figures are: its misreadings, and any trouble in its line.
    pub own: Bits,
    /// How much more it costs than the best guess, all told.
    pub extra: Bits,
    pub belief: f32,
}

/// A number of the program, as all that it may have been.
#[derive(Clone, Debug)]
pub struct NumberCandidates {
    /// Never empty, and the best first.
    guesses: Vec<Guess>,
}

impl NumberCandidates {
    /// The text that it has so far and its own cost, and the same for any others.
    pub fn new(first: (String, Bits), others: impl Iterator<Item = (String, Bits)>) -> Self {
        let guess = |(text, own)| Guess { text, own, extra: 0.0, belief: 0.0 };
        Self { guesses: [first].into_iter().chain(others).map(guess).collect() }
    }

    pub fn guesses(&self) -> &[Guess] {
        &self.guesses
    }

    pub fn best(&self) -> &str {
        &self.guesses[0].text
    }

    pub fn is_open(&self) -> bool {
        self.guesses.len() > 1
    }

    /// Keeps so many guesses, of those that are at most so much dearer than the best.
    pub fn shorten(&mut self, (most, within): (usize, Bits)) {
        let close = self.guesses.partition_point(|guess| guess.extra <= within);
        self.guesses.truncate(close.clamp(1, most));
    }

    /// Makes a guess the best if it trails by less than `within`. Those that it passes are then as good as it.
    pub fn prefer(&mut self, text: &str, within: Bits) {
        if let Some(at) = self.guesses.iter().position(|guess| guess.text == text && guess.extra < within) {
            let lead = self.guesses[at].extra;
            self.guesses[..=at].rotate_right(1);
            self.guesses.iter_mut().for_each(|guess| guess.extra = (guess.extra - lead).max(0.0));
        }
    }

    /// Adds to the own cost of each guess.
    pub fn charge(&mut self, mut cost: impl FnMut(&str) -> Bits) {
        self.guesses.iter_mut().for_each(|guess| guess.own += cost(&guess.text));
    }

    /// Ranks the guesses by their own costs and what a model asks for each, which it gets with its index.
    pub fn weigh(&mut self, mut model: impl FnMut(usize, &str) -> Bits) {
        if let [only] = &mut self.guesses[..] {
            only.belief = 1.0;
            return;
        }
        for (index, guess) in self.guesses.iter_mut().enumerate() {
            guess.extra = (guess.own + model(index, &guess.text)).min(IMPOSSIBLE);
        }
        self.guesses.sort_by(|a, b| a.extra.total_cmp(&b.extra));
        let least = self.guesses[0].extra;
        self.guesses.iter_mut().for_each(|guess| guess.extra -= least);
        let total: f32 = self.guesses.iter().map(|guess| probability(guess.extra)).sum();
        self.guesses.iter_mut().for_each(|guess| guess.belief = probability(guess.extra) / total);
    }
}
