//! The programs of a file in a machine's own format: one program, a calculator's group, a disk or a tape.

use std::ops::Range;

use typein_article::Sketch;
use typein_listing::Page;
use typein_machine::{Body, Import, Model, Native, Shape};

use super::article::remark;
use super::survey::language;
use super::{Entry, Loaded, Part, corrections};
use crate::models::is_same;
use crate::{Error, Result, Source, models};

pub(super) struct Image<'a> {
    source: &'a Source,
    /// As each machine that can read the file does, the likeliest first.
    imports: &'a [(&'static dyn Model, Import)],
    pub model: &'static dyn Model,
}

impl<'a> Image<'a> {
    pub fn new(
        source: &'a Source,
        imports: &'a [(&'static dyn Model, Import)],
        wanted: Option<&'static dyn Model>,
    ) -> Result<Self> {
        let image = Self { source, imports, model: wanted.unwrap_or(imports[0].0) };
        image.import(image.model)?;
        Ok(image)
    }

    /// How many programs it holds. Variables and data do not count.
    pub fn count(&self) -> usize {
        self.programs(self.model).len()
    }

    /// Whether it is a disk or a tape, as against a single file.
    pub fn is_medium(&self) -> bool {
        !self.imports[0].1.files.is_empty()
    }

    pub fn files(&self, model: &dyn Model) -> Vec<(String, Vec<u8>)> {
        self.import(model).map(|import| import.files.clone()).unwrap_or_default()
    }

    /// How well the file suits each machine.
    pub fn scores(&self) -> Vec<Option<f32>> {
        let score = |model| self.import(model).ok().map(|import| import.affinity as f32);
        models().map(score).collect()
    }

    pub fn entry(&self, program: usize) -> Entry {
        let name = match self.programs(self.model).get(program) {
            Some((_, Native::Unit(unit))) => &unit.name,
            Some((_, Native::Listing { name, .. })) => name,
            None => "",
        };
        let title = if name.is_empty() { self.source.stem() } else { name };
        Entry { number: program + 1, title: title.to_owned(), model: self.model, foreign: None }
    }

    /// Its first program, as a listing of the page that links to it.
    pub fn sketch(&self, rows: Range<usize>) -> Option<Sketch> {
        let part = self.part(0, self.model, false).ok()?;
        let name = self.source.name.rsplit('/').next().map(str::to_uppercase);
        let name = if part.calls_by_name() { Some(part.unit.name) } else { name };
        let (language, scores) = (language(self.model, part.dialect), self.scores());
        Some(Sketch { rows, lines: part.listing.lines, name, language, scores, ..Sketch::default() })
    }

    /// One program with the rest of its disk or, on a calculator, of its group.
    pub fn load(&self, program: usize, model: &'static dyn Model, repair: bool) -> Result<Loaded> {
        let foreign = self.foreign(program, model);
        let main = self.part(program, model, repair && foreign.is_none())?;
        let mut loaded = Loaded { files: self.files(model), foreign, ..Loaded::empty(model) };
        let own = self.entry(program).title;
        loaded.title = remark(&main.listing.lines).filter(|_| self.count() == 1).map_or(own, str::to_owned);
        if main.calls_by_name() {
            loaded.parts = self.every_part(model, repair)?;
            loaded.parts.remove(self.programs(model)[program].0);
        } else {
            let others = (0..self.count()).filter(|&other| other != program).map(|other| self.entry(other));
            loaded.others = others
                .filter(|other| typein_article::loaded_as(&main.listing.lines, &other.title).is_none())
                .collect();
        }
        loaded.parts.insert(0, main);
        Ok(loaded)
    }

    pub fn part(&self, program: usize, model: &'static dyn Model, repair: bool) -> Result<Part> {
        self.import(model)?;
        let at = self.programs(model).get(program).map(|&(at, _)| at);
        self.part_at(
            at.ok_or_else(|| Error::new(&self.source.name, "it holds data, but no program"))?,
            model,
            repair,
        )
    }

    /// Its programs and its variables alike.
    pub fn every_part(&self, model: &'static dyn Model, repair: bool) -> Result<Vec<Part>> {
        (0..self.import(model)?.programs.len()).map(|at| self.part_at(at, model, repair)).collect()
    }

    fn part_at(&self, at: usize, model: &'static dyn Model, repair: bool) -> Result<Part> {
        let mut part = match &self.import(model)?.programs[at] {
            Native::Unit(unit) => Part::native(model, unit.clone()),
            Native::Listing { name, .. } => {
                let basic = model.basic();
                Part::read(model, basic, name, corrections::read_whole(&self.page(at, model), basic, repair))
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

    fn foreign(&self, program: usize, model: &'static dyn Model) -> Option<&'static str> {
        let basic = Some(model.basic()).filter(|basic| basic.lexicon().shape != Shape::Unnumbered)?;
        let &(at, Native::Listing { .. }) = self.programs(model).get(program)? else { return None };
        let found = typein_listing::find(&self.page(at, model), &[basic]);
        found.into_iter().max_by_key(|found| found.rows.len())?.foreign
    }

    /// Each program with its position among all that the file holds.
    fn programs(&self, model: &dyn Model) -> Vec<(usize, &'a Native)> {
        let all = self.import(model).into_iter().flat_map(|import| import.programs.iter().enumerate());
        all.filter(|(_, native)| !matches!(native, Native::Unit(unit) if matches!(unit.body, Body::Data(_))))
            .collect()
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
