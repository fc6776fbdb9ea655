//! From inputs to a program that a machine can boot.
//!
//! ```text
//! Source ─┬─ text ──── survey ── article ─┬─ contents ── Loaded
//!         └─ native ── image ─────────────┘
//! ```
//!
//! [`Contents`] lists an input's programs without repairing any. Loading one reads its parts, then does what a
//! person would do at the keyboard, in this order: the article's changes for the machine, the further inputs,
//! the errata, the extra lines, the suggestions.

mod article;
mod bundle;
mod contents;
mod corrections;
mod image;
mod part;
mod readings;
mod startup;
mod survey;

use typein_machine::{Body, Disk, Finding, Game, Kind, Line, Location, Model, Native, Program, Setup};

use crate::source::Content;
use crate::{Result, Source};
pub use bundle::Bundle;
pub use contents::{Contents, Entry};
pub use part::Part;
pub(crate) use survey::links_to_follow;

/// A written file with a fault in one of every so many lines is data that only starts like a program.
const LINES_TO_A_FAULT: usize = 4;

/// How inputs are read. The default is to detect the machine and repair the longest version.
#[derive(Clone, Default)]
pub struct Options {
    /// Detected when `None`.
    pub machine: Option<&'static dyn Model>,
    /// Which of the first input's programs, from 1.
    pub program: Option<usize>,
    /// Make no repairs.
    pub as_is: bool,
    /// Also apply the suggestions of suspect findings.
    pub suggested: bool,
    /// More lines to type.
    pub lines: Vec<String>,
    /// The statements to type before loading, in place of those that the prose asks for.
    pub before: Vec<String>,
    /// Where to start machine code, whatever the prose says.
    pub start: Option<u16>,
    /// Kilobytes of expansion memory, whatever the prose says.
    pub memory: Option<u32>,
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
}

impl Loaded {
    /// The program in one file: an article, a listing, or a file in a machine's own format.
    pub fn read(name: &str, bytes: &[u8], options: &Options) -> Result<Self> {
        Self::from_sources(&[Source::open(0, name, bytes, options.machine)?], options)
    }

    /// Enters the inputs in order, as a person would.
    pub fn from_sources(sources: &[Source], options: &Options) -> Result<Self> {
        let contents = Contents::of(sources, options)?;
        contents.load(contents.chosen()?)
    }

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
        let (parts, files, setup, prose, title, others) = Default::default();
        Self { model, parts, files, setup, prose, foreign: None, title, number: 1, others }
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
    pub fn discount(&mut self, disk: &Disk) {
        if self.parts.iter().any(Part::calls_by_name) {
            let imports = disk.files().filter_map(|(name, bytes)| self.model.import(name, bytes)?.ok());
            let names = imports.flat_map(|import| import.programs).filter_map(|program| match program {
                Native::Unit(unit) if matches!(unit.body, Body::Data(_)) => None,
                Native::Unit(unit) => Some(unit.name),
                Native::Listing { name, .. } => Some(name),
            });
            self.provide(&names.collect::<Vec<_>>());
        }
    }

    /// Takes back the doubts about missing subprograms of these names.
    pub fn provide(&mut self, names: &[String]) {
        self.parts.iter_mut().for_each(|part| part.provide(names));
    }

    /// The program in a file that this one wrote, if it is one. Many listings only make a file to be run.
    pub fn written(&self, name: &str, bytes: &[u8]) -> Option<Self> {
        let source = Source::open(0, name, bytes, Some(self.model)).ok();
        let source = source.filter(|source| matches!(source.content, Content::Native(_)))?;
        let options = Options { machine: Some(self.model), as_is: true, ..Options::default() };
        let mut written = Self::from_sources(&[source], &options).ok()?;
        written.parts.iter_mut().for_each(Part::forget_places);
        let unread = written.findings().filter(|finding| finding.kind == Kind::Unresolved).count();
        let is_program = LINES_TO_A_FAULT * unread < written.main().listing.lines.len();
        let is_copy = self.parts.iter().any(|part| part.unit.body == written.main().unit.body);
        let setup = Setup { start: None, ..self.setup.clone() };
        (is_program && !is_copy).then(|| Self { setup, prose: self.prose.clone(), ..written })
    }

    /// Builds and reviews what was edited, each part knowing the others' names.
    fn finish(&mut self) {
        let programs = self.parts.iter().filter(|part| !matches!(part.unit.body, Body::Data(_)));
        let names: Vec<String> = programs.map(|part| part.unit.name.clone()).collect();
        for part in &mut self.parts {
            part.provide(&names);
            part.finish();
        }
    }
}
