//! What is known of the programs of a page. Each step of the outline fills in more of it.

use std::ops::Range;

use typein_listing::Block;
use typein_machine::{Dialect, DialectKind, Finding, Line, Traced};

use crate::{Audience, Caption, Document, Label, Names, Patch};

/// A listing with fewer lines and no caption is an example in the prose.
const SNIPPET: usize = 8;
/// Scores that differ by less than this are even.
pub const EVEN: f32 = 0.25;
/// A family that scores this much less than another cannot have been meant.
pub const RULED_OUT: f32 = 2.5;
/// A lead of less than this is worth about one line that only one dialect takes.
pub const SLIGHT: f32 = 6.0;
/// A page with no more programs than this is one article, unless it shows otherwise.
pub const FEW: usize = 6;

/// The programs of some inputs, and what they are to each other. Each is known by its position in reading order.
pub struct Outline {
    pub(super) document: Document,
    pub(super) names: Names,
    pub(super) inputs: Vec<Input>,
    pub(super) programs: Vec<Program>,
    pub(super) stories: Vec<Story>,
    /// The inputs that are more than a further page of the one before.
    pub(super) fresh_inputs: Vec<usize>,
}

/// One input, with all that it links to.
#[derive(Clone, Debug)]
pub struct Input {
    /// Its rows of the document.
    pub rows: Range<usize>,
    /// Its file's name, without folders or extension.
    pub stem: String,
    /// Whether it is a file in a machine's own format, and so has no prose.
    pub is_native: bool,
    /// Whether it is a disk or a tape.
    pub is_medium: bool,
}

/// A program in a machine's own file.
#[derive(Clone)]
pub struct Saved {
    /// The row of the document that it comes after.
    pub row: usize,
    pub name: Option<String>,
    pub dialect: &'static dyn Dialect,
    pub lines: Vec<Line>,
    /// How well it suits each machine. `None` if the machine cannot read it.
    pub scores: Vec<Option<f32>>,
    pub foreign: Option<&'static str>,
}

/// Where the text of a program is.
pub enum Origin {
    Printed(Vec<Block>),
    /// At this position among the [`Saved`] programs.
    Saved(usize),
    /// It is no listing, but changes to one.
    Patch(Patch),
}

pub(super) struct Program {
    pub origin: Origin,
    pub rows: Range<usize>,
    /// The rows between it and the program before.
    pub gap: Range<usize>,
    /// The inputs that it starts and ends in.
    pub input: usize,
    pub last_input: usize,
    /// Not yet repaired, and in order of their numbers.
    pub lines: Vec<Line>,
    /// The dialects that could read it, best first.
    pub dialects: Vec<&'static dyn Dialect>,
    /// How well it suits each machine. `None` if the machine cannot read it.
    pub scores: Vec<Option<f32>>,
    /// The dialect that typein lacks, if its code seems to be in one.
    pub foreign: Option<&'static str>,
    /// Whether that is more than a guess: the prose names the dialect too, or its words are unmistakable.
    pub is_said_foreign: bool,
    /// The name by which the code or the prose knows it.
    pub name: Option<String>,
    /// About the lines that the article shows beside it, and that were not typed.
    pub doubts: Vec<Finding>,
    pub caption: Option<Caption>,
    /// The machines that the page says it is for.
    pub audience: Audience,
    pub story: usize,
    /// The programs of its version, with the one that starts it first.
    pub version: Vec<usize>,
    /// For a patch, the program that it changes.
    pub base: Option<usize>,
    pub machine: usize,
    /// What tells it from others of its title.
    pub qualifier: Option<String>,
}

/// One article of a book or a magazine.
pub(super) struct Story {
    pub programs: Range<usize>,
    /// Its own title and then, if it has one, that of its column.
    pub titles: Vec<String>,
    /// The rows of its prose.
    pub prose: Vec<Range<usize>>,
    pub sentences: Vec<Sentence>,
}

/// A sentence, and what it is about.
pub(super) struct Sentence {
    pub text: Traced,
    /// The machines that it names or, failing that, that its paragraph or its heading last named.
    pub audience: Audience,
    /// Likewise the listings.
    pub labels: Vec<Label>,
}

impl Program {
    pub fn new(origin: Origin, rows: Range<usize>, inputs: &[Input]) -> Self {
        let last = rows.end.saturating_sub(1);
        let (input, last_input) = (input_at(inputs, rows.start.min(last)), input_at(inputs, last));
        let (gap, lines, dialects, scores, foreign, name, doubts, caption, audience) = Default::default();
        let (is_said_foreign, story, version, base, machine, qualifier) = Default::default();
        Self {
            origin,
            rows,
            gap,
            input,
            last_input,
            lines,
            dialects,
            scores,
            foreign,
            is_said_foreign,
            name,
            doubts,
            caption,
            audience,
            story,
            version,
            base,
            machine,
            qualifier,
        }
    }

    pub fn kind(&self) -> DialectKind {
        self.dialects.first().map_or(DialectKind::Basic, |best| best.lexicon().kind)
    }

    pub fn blocks(&self) -> &[Block] {
        if let Origin::Printed(blocks) = &self.origin { blocks } else { &[] }
    }

    pub fn patch(&self) -> Option<&Patch> {
        if let Origin::Patch(patch) = &self.origin { Some(patch) } else { None }
    }

    pub fn label(&self) -> Option<Label> {
        self.caption.as_ref()?.label
    }

    pub fn is_snippet(&self) -> bool {
        self.lines.len() < SNIPPET && self.caption.is_none() && matches!(self.origin, Origin::Printed(_))
    }

    /// The bytes of its text. Lines would make too much of assembly.
    pub fn size(&self) -> usize {
        self.lines.iter().map(|line| line.text.len()).sum()
    }

    /// The dialect that typein lacks, if its caption gives it to one.
    pub fn captioned_foreign(&self) -> Option<&'static str> {
        self.audience.foreign.filter(|_| self.audience.machines.is_empty())
    }

    /// The dialect that typein lacks, if its code or its caption shows it to be in one.
    pub fn foreign(&self) -> Option<&'static str> {
        self.foreign.or(self.captioned_foreign())
    }

    /// How far a machine's score falls short of the best.
    pub fn shortfall(&self, machine: usize) -> Option<f32> {
        let best = self.scores.iter().flatten().copied().fold(f32::NEG_INFINITY, f32::max);
        Some(best - (*self.scores.get(machine)?)?)
    }

    /// Whether a machine or one of its family comes within `margin` of the best.
    pub fn suits_family(&self, names: &Names, machine: usize, margin: f32) -> bool {
        let mut family = (0..names.count()).filter(|&other| names.are_kin(machine, other));
        family.any(|other| self.shortfall(other).is_some_and(|shortfall| shortfall < margin))
    }

    /// How many of its lines have the number of one of the other's.
    pub fn shared_numbers(&self, other: &Self) -> usize {
        let has = |line: &&Line| other.lines.binary_search_by_key(&line.number, |line| line.number).is_ok();
        self.lines.iter().filter(has).count()
    }
}

/// The input that holds a row.
pub(super) fn input_at(inputs: &[Input], row: usize) -> usize {
    inputs.partition_point(|input| input.rows.start <= row).saturating_sub(1)
}

impl Outline {
    /// How many programs there are.
    pub fn count(&self) -> usize {
        self.programs.len()
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn origin(&self, program: usize) -> &Origin {
        &self.programs[program].origin
    }

    /// Its lines before any repair.
    pub fn lines(&self, program: usize) -> &[Line] {
        &self.programs[program].lines
    }

    /// The findings about lines that the article shows beside a program, and that are no part of it.
    pub fn doubts(&self, program: usize) -> &[Finding] {
        &self.programs[program].doubts
    }

    /// The inputs that a program stands in.
    pub fn inputs(&self, program: usize) -> Range<usize> {
        self.programs[program].input..self.programs[program].last_input + 1
    }

    /// The name under which a program goes on the disk, if the code or the prose gives it one.
    pub fn name(&self, program: usize) -> Option<&str> {
        self.programs[program].name.as_deref()
    }

    /// The machine that a program is taken for when none is asked for.
    pub fn machine(&self, program: usize) -> usize {
        self.programs[program].machine
    }

    /// The dialect of a program, if it is one that no machine has. Asking for a machine overrules a mere guess.
    pub fn foreign(&self, program: usize, wanted: Option<usize>) -> Option<&'static str> {
        let this = &self.programs[program];
        this.foreign()
            .filter(|_| wanted.is_none() || this.is_said_foreign || this.captioned_foreign().is_some())
    }

    /// The dialect in which a machine reads a program.
    pub fn dialect(&self, program: usize, machine: usize) -> &'static dyn Dialect {
        let mut ranked = self.programs[program].dialects.iter().copied();
        ranked
            .find(|&dialect| self.names.reads(machine, dialect))
            .unwrap_or(self.names.model(machine).basic())
    }

    /// The programs of the same article, this one included.
    pub fn siblings(&self, program: usize) -> Range<usize> {
        self.story_of(program).programs.clone()
    }

    pub(super) fn story_of(&self, program: usize) -> &Story {
        &self.stories[self.programs[program].story]
    }

    /// Whether a program is an input in a machine's own format, or in one.
    pub(super) fn is_native(&self, program: usize) -> bool {
        self.inputs[self.programs[program].input].is_native
    }

    /// The programs that start in an input.
    pub(super) fn starting_in(&self, input: usize) -> Range<usize> {
        let first = |input: usize| self.programs.partition_point(|program| program.input < input);
        first(input)..first(input + 1)
    }

    /// Whether the page is a book or a magazine, where a heading may be any section's.
    pub(super) fn is_crowded(&self) -> bool {
        self.stories.len() > FEW * self.inputs.len()
    }
}
