//! Programs repeat themselves: a run of tokens that another line has is likely to go on as it does there.

use super::Token;
use super::counts::{Counts, Key, Smoothing};
use crate::fitted::{Feature, Features};

/// How many tokens make a run.
const LENGTH: usize = 5;
/// How far other programs count beside this one's lines, as to which shape comes next.
const BY_SIBLINGS: Smoothing = Smoothing(4.0, 0.4);

/// A context, and what a line has in it.
pub type Sighting = (Key, Key);

#[derive(Default)]
pub struct Siblings(Counts);

impl Siblings {
    /// Counts what a line has in, or with a `weight` of -1 out again.
    pub fn count(&mut self, sightings: &[Sighting], weight: f32) {
        sightings.iter().for_each(|&(context, seen)| self.0.add(context, seen, weight));
    }

    /// The chance of a shape in its context, given a `general` estimate.
    pub fn chance(&self, (context, seen): Sighting, general: f32) -> f32 {
        self.0.chance(context, seen, general, BY_SIBLINGS)
    }

    /// Adds how far the runs of a reading agree with the other lines, and gives them.
    pub fn compare(&self, tokens: &[Token], features: &mut Features) -> Vec<Sighting> {
        let words: Vec<&str> = tokens.iter().map(|token| token.1).chain([""]).collect();
        let runs = words.windows(LENGTH).map(|run| (Key::of(&run[..LENGTH - 1]), Key::of(run[LENGTH - 1])));
        let runs: Vec<Sighting> = runs.collect();
        for &(start, last) in runs.iter().filter(|run| self.0.count(run.0, None) > 0.0) {
            let is_same = self.0.count(start, Some(last)) > 0.0;
            features.add(if is_same { Feature::SameRun } else { Feature::OtherRun }, true);
        }
        runs
    }
}
