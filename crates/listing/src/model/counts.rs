//! How often something was seen in some context, where a sighting may count as less than one.

use rustc_hash::FxHashMap as HashMap;

use crate::key::Key;

/// A context, and what a line has in it.
pub type Sighting = (Key, Key);

/// How much a more general estimate counts beside a context's own sightings.
#[derive(Clone, Copy)]
pub struct Smoothing {
    /// As this many of them,
    pub fixed: f32,
    /// this many more for each different thing among them, as Witten and Bell have it,
    pub each_kind: f32,
    /// and this many more for each that there is. That leaves room for what is new, however much has been seen.
    pub each: f32,
}

#[derive(Default)]
pub struct Counts {
    /// The sightings in each context, and how many different things they are of.
    contexts: HashMap<Key, (f32, f32)>,
    sightings: HashMap<Key, f32>,
}

/// What was seen in one context.
#[derive(Clone, Copy)]
pub struct Estimate<'a> {
    counts: &'a Counts,
    context: Key,
    /// What one sighting adds to a chance, and the share that is left to a more general estimate.
    unit: f32,
    pub escape: f32,
}

impl Counts {
    /// A negative weight takes a sighting out again.
    pub fn add(&mut self, (context, seen): Sighting, weight: f32) {
        let count = self.sightings.entry(context.and(seen)).or_default();
        let (all, kinds) = self.contexts.entry(context).or_default();
        *kinds += (*count + weight).min(1.0) - count.min(1.0);
        *all += weight;
        *count += weight;
    }

    pub fn count(&self, (context, seen): Sighting) -> f32 {
        self.sightings.get(&context.and(seen)).map_or(0.0, |count| count.max(0.0))
    }

    pub fn estimate(&self, context: Key, Smoothing { fixed, each_kind, each }: Smoothing) -> Estimate<'_> {
        let (unit, escape) = match self.contexts.get(&context) {
            Some(&(all, kinds)) if all > 0.0 => {
                let weight = fixed + each_kind * kinds + each * all;
                (1.0 / (all + weight), weight / (all + weight))
            }
            _ => (0.0, 1.0),
        };
        Estimate { counts: self, context, unit, escape }
    }
}

impl Estimate<'_> {
    /// The chance of `seen`, given a `general` estimate of it.
    pub fn chance(&self, seen: Key, general: f32) -> f32 {
        match self.unit {
            0.0 => general,
            unit => unit * self.counts.count((self.context, seen)) + self.escape * general,
        }
    }
}
