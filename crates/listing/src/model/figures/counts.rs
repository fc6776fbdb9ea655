//! How often something was seen in some context, where a sighting may count as less than one.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rustc_hash::FxBuildHasher;

/// Stands for a context or a thing seen in it. Only its equality is ever asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(parts: impl Hash) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(parts))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0.rotate_left(1) ^ other.0)
    }
}

/// How much a more general estimate counts beside a context's own sightings: as this many of them, and as this
/// many more for each that there is. The second part leaves room for what is new, however much has been seen.
#[derive(Clone, Copy)]
pub struct Doubt(pub f32, pub f32);

#[derive(Default)]
pub struct Counts(HashMap<(Key, Option<Key>), f32, FxBuildHasher>);

impl Counts {
    /// A negative weight takes a sighting out again.
    pub fn add(&mut self, context: Key, seen: Key, weight: f32) {
        for seen in [None, Some(seen)] {
            *self.0.entry((context, seen)).or_default() += weight;
        }
    }

    /// The chance of `seen` in a context, given a `general` estimate of it.
    pub fn chance(&self, context: Key, seen: Key, general: f32, Doubt(fixed, each): Doubt) -> f32 {
        let count = |seen| self.0.get(&(context, seen)).map(|count| count.max(0.0));
        let Some(all) = count(None) else { return general };
        let weight = fixed + each * all;
        (count(Some(seen)).unwrap_or(0.0) + weight * general) / (all + weight)
    }
}
