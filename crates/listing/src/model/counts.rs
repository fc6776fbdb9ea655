//! How often something was seen in some context, where a sighting may count as less than one.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use rustc_hash::FxBuildHasher;

/// Stands for a context or a thing seen in it. Only its equality is ever asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    const EMPTY: Self = Self(0xCBF2_9CE4_8422_2325);

    pub fn of(parts: impl Hash) -> Self {
        let mut key = Self::EMPTY;
        parts.hash(&mut key);
        key
    }

    /// The same for some words as for the one text that has them with blanks between.
    pub fn of_words(words: &[&str]) -> Self {
        let mut key = Self::EMPTY;
        for word in words {
            key.write(word.as_bytes());
            key.write(b" ");
        }
        key
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0.rotate_left(1) ^ other.0)
    }
}

/// FNV-1a, which has 64 bits on every host.
impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        self.0 =
            bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// How much a more general estimate counts beside a context's own sightings: as this many of them, and as this
/// many more for each that there is. The second part leaves room for what is new, however much has been seen.
#[derive(Clone, Copy)]
pub struct Smoothing(pub f32, pub f32);

#[derive(Default)]
pub struct Counts(HashMap<(Key, Option<Key>), f32, FxBuildHasher>);

impl Counts {
    /// A negative weight takes a sighting out again.
    pub fn add(&mut self, context: Key, seen: Key, weight: f32) {
        for seen in [None, Some(seen)] {
            *self.0.entry((context, seen)).or_default() += weight;
        }
    }

    /// The sightings of one thing in a context, or of all things there.
    pub fn count(&self, context: Key, seen: Option<Key>) -> f32 {
        self.0.get(&(context, seen)).map_or(0.0, |count| count.max(0.0))
    }

    /// The chance of `seen` in a context, given a `general` estimate of it.
    pub fn chance(&self, context: Key, seen: Key, general: f32, Smoothing(fixed, each): Smoothing) -> f32 {
        let all = self.count(context, None);
        let weight = fixed + each * all;
        if all == 0.0 {
            general
        } else {
            (self.count(context, Some(seen)) + weight * general) / (all + weight)
        }
    }
}
