//! The programs of a file in a machine's own format: one program, a calculator's group, a disk or a tape.

use typein_article::Saved;
use typein_listing::{Page, foreign};
use typein_machine::{Body, DialectKind, Finding, Import, Kind, Line, Model, Native, Place};

use super::part::Part;
use crate::models::is_same;
use crate::{Error, Result, Role, Source, models};

pub(super) struct Image<'a> {
    source: &'a Source,
    /// As each machine that can read the file does, the likeliest first.
    imports: &'a [(&'static dyn Model, Import)],
    model: &'static dyn Model,
    /// The positions of the programs among all that the file holds.
    programs: Vec<usize>,
}

impl<'a> Image<'a> {
    pub fn new(
        source: &'a Source,
        imports: &'a [(&'static dyn Model, Import)],
        wanted: Option<&'static dyn Model>,
    ) -> Result<Self> {
        let mut image = Self { source, imports, model: wanted.unwrap_or(imports[0].0), programs: Vec::new() };
        let all = image.import(image.model)?.programs.iter().enumerate();
        image.programs = all.filter(|(_, native)| !is_data(native)).map(|(at, _)| at).collect();
        Ok(image)
    }

    /// How many programs it has to offer. Variables and data do not count, and a link stands for the first alone.
    pub fn count(&self) -> usize {
        if self.is_input() { self.programs.len() } else { self.programs.len().min(1) }
    }

    /// Whether it was given, as against being linked to.
    pub fn is_input(&self) -> bool {
        self.source.role == Role::Program
    }

    /// Whether it is a disk or a tape, as against a single file.
    pub fn is_medium(&self) -> bool {
        !self.imports[0].1.files.is_empty()
    }

    pub fn files(&self, model: &dyn Model) -> Result<Vec<(String, Vec<u8>)>> {
        Ok(self.import(model)?.files.clone())
    }

    /// The data that goes into memory with its programs, or that is all that it holds.
    pub fn variables(&self, model: &'static dyn Model) -> Result<Vec<Part>> {
        let is_wanted =
            model.dialect(DialectKind::Calculator).is_some() || self.programs.is_empty() && !self.is_medium();
        let all = self.import(model)?.programs.iter().enumerate();
        all.filter(|(_, native)| is_wanted && is_data(native))
            .map(|(at, _)| self.part_at(at, model, false))
            .collect()
    }

    /// One program as the outline sees it, standing after a `row` of the document.
    pub fn saved(&self, program: usize, row: usize) -> Result<Saved> {
        let (at, basic) = (self.programs[program], self.model.basic());
        let (name, dialect, lines, foreign) = match &self.import(self.model)?.programs[at] {
            Native::Unit(unit) => {
                let Part { dialect, listing, .. } = Part::native(self.model, unit.clone());
                (&unit.name, dialect, listing.lines, None)
            }
            Native::Listing { name, text } => {
                let mut lines: Vec<Line> = text.lines().filter_map(Line::numbered).collect();
                lines.sort_by_key(|line| line.number);
                let ours: Vec<_> = self.imports.iter().map(|(model, _)| model.basic()).collect();
                let foreign = foreign::basics(&lines, &ours).into_iter().rev().max_by_key(|guess| guess.1);
                (name, basic, lines, foreign.map(|guess| guess.0.name))
            }
        };
        // A disk may hold programs for several models, so each also counts as it would as a file of its own.
        let score = |model: &dyn Model| {
            let import = self.import(model).ok()?;
            let file = import.files.iter().find(|file| file.0 == *name);
            let alone = file.and_then(|(name, bytes)| model.import(name, bytes)?.ok());
            Some(import.affinity as f32 + alone.map_or(0.0, |alone| alone.affinity as f32))
        };
        let scores = models().map(score).collect();
        // A loader asks for a linked file by the name that it has on the site.
        let file = self.source.name.rsplit('/').next().map(str::to_uppercase);
        let is_filed = !self.is_input() && dialect.lexicon().kind != DialectKind::Calculator;
        let name = if is_filed { file } else { Some(name.clone()).filter(|name| !name.is_empty()) };
        Ok(Saved { row, name, dialect, lines, scores, foreign })
    }

    pub fn program(&self, program: usize, model: &'static dyn Model, repair: bool) -> Result<Part> {
        self.part_at(self.programs[program], model, repair)
    }

    /// What follows a program on its tape, for as long as each loads the next.
    pub fn chain(&self, program: usize, model: &'static dyn Model) -> Result<Vec<Part>> {
        let import = self.import(model)?;
        let loaders = (self.programs[program]..).take_while(|at| import.chained.contains(at));
        loaders
            .map(|at| at + 1)
            .filter(|&next| next < import.programs.len())
            .map(|next| self.part_at(next, model, false))
            .collect()
    }

    /// A finding for each file that could not be read.
    pub fn damage(&self) -> impl Iterator<Item = Finding> {
        self.imports[0].1.damage.iter().map(|why| Finding::general(Kind::Suspect, Place::NOWHERE, why))
    }

    fn part_at(&self, at: usize, model: &'static dyn Model, repair: bool) -> Result<Part> {
        let native = self.import(model)?.programs.get(at);
        let mut part = match native
            .ok_or_else(|| Error::new(&self.source.name, "this machine finds no such program in it"))?
        {
            Native::Unit(unit) => Part::native(model, unit.clone()),
            Native::Listing { name, .. } => {
                let basic = model.basic();
                Part::read(basic, name, typein_listing::read(&self.page(at, model), basic, repair))
            }
        };
        if part.unit.name.is_empty() {
            part.unit.name = self.source.stem().to_uppercase();
        }
        Ok(part)
    }

    /// The rows of a listing. The source holds those of all its listings, one after the other.
    fn page(&self, at: usize, model: &dyn Model) -> Page {
        let programs = self.import(model).map(|import| import.programs.as_slice()).unwrap_or_default();
        let length = |program: &Native| match program {
            Native::Listing { text, .. } => text.lines().count(),
            Native::Unit(_) => 0,
        };
        let rows =
            self.source.rows.iter().skip(programs[..at].iter().map(length).sum()).take(length(&programs[at]));
        Page { rows: rows.cloned().collect(), ..Page::default() }
    }

    fn import(&self, model: &dyn Model) -> Result<&'a Import> {
        let own = self.imports.iter().find(|(reader, _)| is_same(*reader, model));
        own.map(|(_, import)| import).ok_or_else(|| {
            let (theirs, wanted) = (self.imports[0].0.spec().title, model.spec().title);
            Error::unrelated(
                &self.source.name,
                format!("it is a file for the {theirs}, which the {wanted} cannot read"),
            )
        })
    }
}

fn is_data(native: &Native) -> bool {
    matches!(native, Native::Unit(unit) if matches!(unit.body, Body::Data(_)))
}
