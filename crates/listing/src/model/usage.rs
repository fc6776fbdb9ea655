//! What the lines of a program do with each name.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap as HashMap;
use typein_machine::{Fact, Meaning, Name};

#[derive(Clone, Debug, Default)]
pub struct Uses {
    /// How often it is set, dimensioned or defined.
    pub sets: i32,
    pub reads: i32,
    /// How many of the sets put a value of known bounds into it, and the widest such bounds.
    pub receipts: i32,
    pub bounds: Option<RangeInclusive<f64>>,
    /// The positions of the lines that start and end a loop over it.
    pub loop_starts: BTreeSet<usize>,
    pub loop_ends: BTreeSet<usize>,
}

#[derive(Debug, Default)]
pub struct Usage {
    names: HashMap<Name, Uses>,
    unused: Uses,
}

impl Usage {
    pub fn of(&self, name: &Name) -> &Uses {
        self.names.get(name).unwrap_or(&self.unused)
    }

    /// Takes in the facts of the line at a position.
    pub fn add(&mut self, position: usize, facts: &[Fact]) {
        self.count(position, facts, 1);
    }

    pub fn remove(&mut self, position: usize, facts: &[Fact]) {
        self.count(position, facts, -1);
    }

    fn count(&mut self, position: usize, facts: &[Fact], change: i32) {
        let mark = |lines: &mut BTreeSet<usize>| {
            if change > 0 { lines.insert(position) } else { lines.remove(&position) }
        };
        for fact in facts {
            let Some(name) = name_in(&fact.meaning) else { continue };
            let uses = self.names.entry(name.clone()).or_default();
            match &fact.meaning {
                Meaning::Set(_) | Meaning::Declare(_) => uses.sets += change,
                Meaning::Read(_) => uses.reads += change,
                Meaning::Receives(_, bounds) => {
                    uses.receipts += change;
                    let known = uses.bounds.take().unwrap_or_else(|| bounds.clone());
                    uses.bounds = Some(known.start().min(*bounds.start())..=known.end().max(*bounds.end()));
                }
                Meaning::LoopStart(_) => _ = mark(&mut uses.loop_starts),
                Meaning::LoopEnd(_) => _ = mark(&mut uses.loop_ends),
                _ => {}
            }
        }
    }
}

fn name_in(meaning: &Meaning) -> Option<&Name> {
    match meaning {
        Meaning::Set(name)
        | Meaning::Read(name)
        | Meaning::Declare(name)
        | Meaning::Receives(name, _)
        | Meaning::LoopStart(name) => Some(name),
        Meaning::LoopEnd(name) => name.as_ref(),
        _ => None,
    }
}
