//! The programs of the first input, and loading one of them together with the other inputs.

use typein_article::{Startup, Subject};
use typein_machine::{Finding, Kind, Model, Place};

use super::article::Article;
use super::corrections::Corrector;
use super::image::Image;
use super::{Loaded, Options, Part, survey};
use crate::models::{models, position};
use crate::source::Content;
use crate::{Error, Result, Role, Source};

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

/// The programs of an input. Nothing is repaired until it is loaded, and several may be loaded side by side.
pub struct Contents<'a> {
    sources: &'a [Source],
    options: &'a Options,
    first: &'a Source,
    shelf: Shelf<'a>,
}

/// What one input holds.
enum Shelf<'a> {
    Article(Box<Article<'a>>),
    Image(Image<'a>),
}

impl Entry {
    /// In characters.
    pub const LONGEST_TITLE: usize = 72;

    /// Its machine or, if typein lacks that, its dialect.
    pub fn machine(&self) -> &'static str {
        self.foreign.unwrap_or(self.model.spec().title)
    }

    /// The same, to stand in a sentence.
    fn the_machine(&self) -> String {
        self.foreign.map_or_else(|| format!("the {}", self.machine()), str::to_owned)
    }
}

impl<'a> Contents<'a> {
    /// The contents of the first source that is read for its program. Each source must be in its own place.
    pub fn of(sources: &'a [Source], options: &'a Options) -> Result<Self> {
        let first = sources.iter().find(|source| source.role == Role::Program);
        let first = first.ok_or_else(|| Error::new("typein", "there is no input"))?;
        let shelf = Shelf::new(first, sources, options.machine)?;
        if shelf.count() == 0 {
            return Err(Error::unrelated(&first.name, "it holds data, but no program"));
        }
        Ok(Self { sources, options, first, shelf })
    }

    pub fn entries(&self) -> Vec<Entry> {
        (0..self.shelf.count()).map(|index| self.shelf.entry(index)).collect()
    }

    /// The number of the program that the options ask for, or else of the one that starts the longest version.
    pub fn chosen(&self) -> Result<usize> {
        match self.options.program {
            Some(number) => Ok(number),
            None => {
                Ok(self.shelf.longest_version(self.options.machine).ok_or_else(|| self.no_version())? + 1)
            }
        }
    }

    /// The numbers of all the programs that the options allow.
    pub fn numbers(&self) -> Result<Vec<usize>> {
        let all = 0..self.shelf.count();
        let indices: Vec<usize> = match (&self.shelf, self.options.machine.and_then(position)) {
            _ if self.options.program.is_some() => return Ok(vec![self.chosen()?]),
            (Shelf::Article(article), Some(machine)) => {
                let own: Vec<usize> =
                    all.clone().filter(|&index| article.outline.is_for(index, machine)).collect();
                if own.is_empty() {
                    all.filter(|&index| article.outline.runs_on(index, machine)).collect()
                } else {
                    own
                }
            }
            _ => all.collect(),
        };
        if indices.is_empty() {
            Err(self.no_version())
        } else {
            Ok(indices.iter().map(|index| index + 1).collect())
        }
    }

    /// Reads a program, and enters the other inputs and the options' lines after it.
    pub fn load(&self, number: usize) -> Result<Loaded> {
        let index = number.checked_sub(1).filter(|&index| index < self.shelf.count());
        let index = index.ok_or_else(|| self.no_such_program(number))?;
        let model = self.model(index)?;
        let mut loaded = Loaded { number, ..self.shelf.load(index, model, self.options)? };
        for source in self.further() {
            Shelf::new(source, self.sources, Some(model))?.enter_into(&mut loaded, source, self.options)?;
        }
        if let Some(dialect) = loaded.foreign {
            loaded.parts.iter_mut().for_each(|part| part.disown(dialect));
        } else {
            for errata in self.sources.iter().filter(|source| source.role == Role::Errata) {
                self.correct(&mut loaded, index, errata)?;
            }
        }
        let typed = loaded.parts[0].type_lines(&self.options.lines);
        typed.map_err(|error| Error::new(&format!("--line {}", error.input), error.cause))?;
        loaded.set_up(self.shelf.startup(index, model), self.options);
        loaded.finish();
        if self.options.suggested {
            loaded.parts.iter_mut().for_each(Part::apply_suggestions);
            loaded.finish();
        }
        Ok(loaded)
    }

    fn further(&self) -> impl Iterator<Item = &'a Source> {
        self.sources.iter().filter(|source| source.role == Role::Program).skip(1)
    }

    /// The machine that was asked for, or else the one that all the inputs together suit best.
    fn model(&self, index: usize) -> Result<&'static dyn Model> {
        let entry = self.shelf.entry(index);
        if let Some(wanted) = self.options.machine {
            let (theirs, title) = (entry.the_machine(), wanted.spec().title);
            let cause = format!("program {} is the version for {theirs}, not the {title}", entry.number);
            return if self.shelf.runs_on(index, wanted) {
                Ok(wanted)
            } else {
                Err(Error::new(&self.first.name, cause))
            };
        }
        Ok(self.suits_all_better(index, entry.model).unwrap_or(entry.model))
    }

    /// The machine that suits a program together with the further inputs best, if that is not its `own`.
    fn suits_all_better(&self, index: usize, own: &dyn Model) -> Option<&'static dyn Model> {
        self.further().next()?;
        let mut totals = self.shelf.scores(index);
        for shelf in self.further().filter_map(|source| Shelf::new(source, self.sources, None).ok()) {
            for (total, score) in
                totals.iter_mut().zip(shelf.scores(shelf.longest_version(None).unwrap_or(0)))
            {
                *total = total.zip(score).map(|(total, score)| total + score);
            }
        }
        let own_total = totals[position(own)?]?;
        let readers = models().zip(totals).filter_map(|(model, total)| Some((model, total?)));
        let better = readers.filter(|&(model, total)| total > own_total && self.shelf.runs_on(index, model));
        better.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(model, _)| model)
    }

    fn correct(&self, loaded: &mut Loaded, index: usize, errata: &Source) -> Result<()> {
        let Content::Text(page, _) = &errata.content else {
            return Err(Error::new(&errata.name, "errata are text; give a program as a further input"));
        };
        let machine = position(loaded.model).unwrap_or_default();
        let (subject, (targets, rivals)) = match &self.shelf {
            Shelf::Article(article) => (article.subject(index, machine, loaded), article.targets(index)),
            Shelf::Image(_) => (
                Subject { titles: vec![loaded.title.clone(), self.first.stem().into()], machine },
                Default::default(),
            ),
        };
        let changes = typein_article::errata(page, &survey::names(), &subject);
        let corrector =
            Corrector { why: "the errata correct this", repair: !self.options.as_is, targets, rivals };
        if corrector.apply(&mut loaded.parts, &changes) == 0 {
            let why = format!(
                "{} has no corrections for “{}” on the {}",
                errata.name,
                loaded.title,
                loaded.model.spec().title
            );
            loaded.parts[0].note(Finding::general(Kind::Suspect, Place::NOWHERE, why));
        }
        Ok(())
    }

    fn no_such_program(&self, number: usize) -> Error {
        let has = match self.shelf.count() {
            1 => "only one".into(),
            count => format!("programs 1 to {count}"),
        };
        Error::new(&self.first.name, format!("there is no program {number}: it has {has}"))
    }

    fn no_version(&self) -> Error {
        self.shelf.no_version(self.first, self.options.machine)
    }
}

impl<'a> Shelf<'a> {
    fn new(source: &'a Source, all: &'a [Source], wanted: Option<&'static dyn Model>) -> Result<Self> {
        Ok(match &source.content {
            Content::Text(document, rivals) => Self::Article(
                Article::new(source, (document, rivals), all, wanted.and_then(position))?.into(),
            ),
            Content::Native(imports) => Self::Image(Image::new(source, imports, wanted)?),
        })
    }

    fn count(&self) -> usize {
        match self {
            Self::Article(article) => article.count(),
            Self::Image(image) => image.count(),
        }
    }

    fn entry(&self, index: usize) -> Entry {
        match self {
            Self::Article(article) => article.entry(index),
            Self::Image(image) => image.entry(index),
        }
    }

    fn scores(&self, index: usize) -> Vec<Option<f32>> {
        match self {
            Self::Article(article) => article.sketch(index).scores.clone(),
            Self::Image(image) => image.scores(),
        }
    }

    fn longest_version(&self, wanted: Option<&'static dyn Model>) -> Option<usize> {
        match self {
            Self::Article(article) => article.outline.longest_version(wanted.and_then(position)),
            Self::Image(_) => Some(0),
        }
    }

    fn runs_on(&self, index: usize, model: &dyn Model) -> bool {
        position(model).is_some_and(|machine| match self {
            Self::Article(article) => article.outline.runs_on(index, machine),
            Self::Image(image) => image.scores()[machine].is_some(),
        })
    }

    fn startup(&self, index: usize, model: &dyn Model) -> Startup {
        match (self, position(model)) {
            (Self::Article(article), Some(machine)) => article.outline.startup(index, machine),
            _ => Startup::default(),
        }
    }

    fn load(&self, index: usize, model: &'static dyn Model, options: &Options) -> Result<Loaded> {
        match self {
            Self::Article(article) => article.load(index, position(model).unwrap_or_default(), options),
            Self::Image(image) => image.load(index, model, !options.as_is),
        }
    }

    /// Adds a further input. A listing is typed in after the first, unless that loads or calls it by name.
    fn enter_into(&self, loaded: &mut Loaded, source: &Source, options: &Options) -> Result<()> {
        let model = loaded.model;
        let parts = match self {
            Self::Image(image) if loaded.main().calls_by_name() => image.every_part(model, !options.as_is)?,
            Self::Image(image) if image.is_medium() || image.count() == 0 => {
                loaded.files.extend(image.files(model));
                let data = image.every_part(model, false)?.into_iter().filter(|_| !image.is_medium());
                loaded.parts.extend(data);
                return Ok(());
            }
            _ => {
                let index =
                    self.longest_version(Some(model)).ok_or_else(|| self.no_version(source, Some(model)))?;
                let further = self.load(index, model, options)?;
                loaded.foreign = loaded.foreign.or(further.foreign);
                further.parts
            }
        };
        for (at, mut part) in parts.into_iter().enumerate() {
            let mut loaders = loaded.parts.iter();
            let name =
                loaders.find_map(|loader| typein_article::loaded_as(&loader.listing.lines, source.stem()));
            let main = &mut loaded.parts[0];
            let is_more = at == 0
                && !main.calls_by_name()
                && main.dialect.lexicon().name == part.dialect.lexicon().name;
            match name.filter(|_| at == 0) {
                None if is_more => main.merge(part),
                name => {
                    part.unit.name = name.unwrap_or(part.unit.name);
                    loaded.parts.push(part);
                }
            }
        }
        Ok(())
    }

    fn no_version(&self, source: &Source, wanted: Option<&'static dyn Model>) -> Error {
        let mut machines: Vec<String> = Vec::new();
        for entry in (0..self.count()).map(|index| self.entry(index)) {
            let machine = entry.the_machine();
            machines.extend((!machines.contains(&machine)).then_some(machine));
        }
        let wanted = wanted.map_or("machine", |model| model.spec().title);
        Error::unrelated(
            &source.name,
            format!("it has no version for the {wanted}, only for {}", machines.join(", ")),
        )
    }
}
