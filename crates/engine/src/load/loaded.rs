//! A program that is ready to boot.

use typein_machine::{Body, Disk, Finding, Game, Line, Location, Model, Native, Program, Setup};

use super::part::{Part, ProgramNames};
use crate::Originals;

/// One program, as a table of contents lists it.
#[derive(Clone)]
pub struct Entry {
    /// From 1, in reading order.
    pub number: usize,
    pub title: String,
    pub model: &'static dyn Model,
    /// The name of its dialect, if it is one that typein lacks.
    pub foreign: Option<&'static str>,
}

impl Entry {
    /// In characters.
    pub const LONGEST_TITLE: usize = 72;

    /// Its machine or, if typein lacks that, its dialect.
    pub fn machine(&self) -> &'static str {
        self.foreign.unwrap_or(self.model.spec().title)
    }

    /// A title with its middle left out if it is too long, as its end may be what tells it from another.
    pub(super) fn shortened(title: &str) -> String {
        const END: usize = 20;
        let all: Vec<char> = title.chars().collect();
        if all.len() <= Self::LONGEST_TITLE {
            return title.to_owned();
        }
        all[..Self::LONGEST_TITLE - END - 1].iter().chain(&['…']).chain(&all[all.len() - END..]).collect()
    }
}

/// A program that is ready to boot, with all that is known about it.
#[derive(Clone)]
pub struct Loaded {
    pub model: &'static dyn Model,
    /// The first part runs.
    pub parts: Vec<Part>,
    /// The other files of the disk or tape that the program came on.
    pub files: Vec<(String, Vec<u8>)>,
    /// What the article asks for at start-up.
    pub setup: Setup,
    /// The article's own text, where the instructions are.
    pub prose: String,
    /// The name of the dialect, if it is one that typein lacks.
    pub foreign: Option<&'static str>,
    pub title: String,
    /// Which of its input's programs this is, from 1.
    pub number: usize,
    /// The other versions that its article has, or the other programs of its disk.
    pub others: Vec<Entry>,
    /// The pages and files that its text was read from.
    pub originals: Originals,
}

impl Loaded {
    /// A built-in game.
    pub fn game(model: &'static dyn Model, game: &Game) -> Self {
        let parts = game.parts.iter().map(|(name, text)| Part::typed(model, name, text)).collect();
        let mut loaded =
            Self { parts, prose: game.instructions.into(), title: game.name.into(), ..Self::empty(model) };
        loaded.finish();
        loaded
    }

    /// No program at all, for the machine's prompt.
    pub fn empty(model: &'static dyn Model) -> Self {
        let (parts, files, setup, prose, title, others, originals) = Default::default();
        Self { model, parts, files, setup, prose, foreign: None, title, number: 1, originals, others }
    }

    /// The part that runs.
    ///
    /// # Panics
    ///
    /// If the program is [empty](Self::empty).
    pub fn main(&self) -> &Part {
        &self.parts[0]
    }

    pub fn program(&self) -> Program {
        Program { units: self.parts.iter().map(|part| part.unit.clone()).collect() }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.parts.iter().flat_map(|part| &part.listing.findings)
    }

    /// The line that a running machine is at.
    pub fn line(&self, location: &Location) -> Option<&Line> {
        self.parts.iter().find(|part| location.is_in(&part.unit.name))?.listing.line(location.line)
    }

    /// Takes back the doubts about missing subprograms that are on `disk`.
    pub fn resolve_calls(&mut self, disk: &Disk) {
        if self.parts.iter().any(Part::calls_by_name) {
            let imports = disk.files().filter_map(|(name, bytes)| self.model.import(name, bytes)?.ok());
            let names = imports.flat_map(|import| import.programs).filter_map(|program| match program {
                Native::Unit(unit) if matches!(unit.body, Body::Data(_)) => None,
                Native::Unit(unit) => Some(unit.name),
                Native::Listing { name, .. } => Some(name),
            });
            self.provide(&names.collect());
        }
    }

    /// Takes back the doubts about missing subprograms of these names.
    pub fn provide(&mut self, names: &ProgramNames) {
        self.parts.iter_mut().for_each(|part| part.provide(names));
    }

    /// The same program with every suggestion applied.
    pub fn with_suggestions(&self) -> Self {
        let mut suggested = self.clone();
        suggested.parts.iter_mut().for_each(Part::apply_suggestions);
        suggested.finish();
        suggested
    }

    /// Builds and reviews what was edited, each part knowing the others' names.
    pub(super) fn finish(&mut self) {
        let programs = self.parts.iter().filter(|part| !matches!(part.unit.body, Body::Data(_)));
        let names: ProgramNames = programs.map(|part| &part.unit.name).collect();
        for part in &mut self.parts {
            part.provide(&names);
            part.finish();
        }
    }
}
