//! A first look at a page: where its listings and patches are, and what each might be. Nothing is repaired yet.
//!
//! Every machine's dialects are tried whichever machine is asked for, so that a program has one number.

use std::ops::Range;

use typein_article::{Computer, Document, Language, Link, Names, Sketch};
use typein_listing::{Found, Page};
use typein_machine::{Dialect, Fit, Line, Meaning, Model, Shape, Spec};

use super::part::calls;
use crate::models::{model_at, models};

/// A page with more finds than this is a book or a magazine, which is full of tables.
const CROWD: usize = 12;
/// The most lines that a scrap of a table is mistaken for.
const SCRAP: usize = 3;

/// The dialects that are tried, each with its machine's position in the list of models.
pub(super) struct Readers {
    machines: Vec<usize>,
    dialects: Vec<&'static dyn Dialect>,
}

/// A listing, which may be printed in several stretches.
pub(super) struct Printed {
    pub stretches: Vec<Found>,
    pub sketch: Sketch,
}

pub(super) fn names() -> Names {
    let computer = |model: &dyn Model| {
        let mentions = model.basic().lexicon().mentions;
        let Spec { title, family, .. } = *model.spec();
        // Captions also go by the maker: "TI Version".
        let maker = title.split([' ', '-']).next().unwrap_or(title);
        Computer { names: [mentions, &[title, maker]].concat(), family }
    };
    Names::new(models().map(computer).collect())
}

/// The links to listings that a page does not print itself.
pub(crate) fn links_to_follow(document: &Document) -> Vec<Link> {
    /// A listing this close to its link is the same listing.
    const NEAR: usize = 6;
    let mut links = document.listing_links();
    if !links.is_empty() {
        let page = Page { rows: document.rows.clone(), ..Page::default() };
        let found = typein_listing::find(&page, &Readers::new(None).dialects);
        let is_printed = |link: &Link| {
            found.iter().any(|f| (f.rows.start.saturating_sub(NEAR)..f.rows.end).contains(&link.row))
        };
        links.retain(|link| found.is_empty() || document.presents(link) && !is_printed(link));
    }
    links.into_iter().cloned().collect()
}

impl Readers {
    /// Those of one machine, or of all.
    pub fn new(only: Option<usize>) -> Self {
        let asked = models().enumerate().filter(|(machine, _)| only.is_none_or(|only| only == *machine));
        let pairs = asked
            .flat_map(|(machine, model)| model.dialects().iter().map(move |&dialect| (machine, dialect)));
        let (machines, dialects) = pairs.unzip();
        Self { machines, dialects }
    }

    /// The listings of a page, in reading order.
    pub fn survey(&self, document: &Document, page: &Page) -> Vec<Printed> {
        let found = typein_listing::find(page, &self.dialects).into_iter();
        let mut found: Vec<Found> =
            found.flat_map(|found| self.split_at_captions(document, page, found)).collect();
        found.extend(self.overlooked(document, page, &found));
        found.sort_by_key(|found| found.rows.start);
        let is_crowded = found.len() > CROWD;
        let mut listings: Vec<Printed> = Vec::new();
        for found in found {
            let Some(sketch) = self.sketch(page, &found) else { continue };
            match listings.iter_mut().rfind(|earlier| earlier.sketch.language != Language::MachineCode) {
                Some(last) if self.goes_on(document, last, &found, &sketch) => {
                    last.sketch.rows.end = sketch.rows.end;
                    last.sketch.lines.extend(sketch.lines);
                    let scores = last.sketch.scores.iter_mut().zip(sketch.scores);
                    scores.for_each(|(sum, score)| *sum = sum.map(|sum| sum + score.unwrap_or(0.0)));
                    last.stretches.push(found);
                }
                _ if is_crowded && self.is_scrap(document, &found, &sketch) => {}
                _ => listings.push(Printed { stretches: vec![found], sketch }),
            }
        }
        listings
    }

    /// The dialect in which a machine would read what was found.
    pub fn dialect(&self, found: &Found, machine: usize) -> Option<&'static dyn Dialect> {
        let own = found.ranking.iter().find(|(reader, _)| self.machines[*reader] == machine);
        own.map(|&(reader, _)| self.dialects[reader])
    }

    /// Line numbers that rise across a caption hide that another listing has begun.
    fn split_at_captions(&self, document: &Document, page: &Page, found: Found) -> Vec<Found> {
        let cuts = document.new_captions(found.rows.start + 1..found.rows.end);
        if cuts.is_empty() {
            return vec![found];
        }
        let bounds: Vec<usize> = [found.rows.start].into_iter().chain(cuts).chain([found.rows.end]).collect();
        bounds.windows(2).flat_map(|bounds| self.find_within(page, bounds[0]..bounds[1])).collect()
    }

    /// The listings under captions that seemed to have none. Each version of an article has its own habits of
    /// print, such as checksums in the margin, and the longer ones can drown those of a short one.
    fn overlooked(&self, document: &Document, page: &Page, found: &[Found]) -> Vec<Found> {
        let mut bounds = document.new_captions(0..page.rows.len());
        bounds.push(page.rows.len());
        let is_bare = |rows: &Range<usize>| {
            found.iter().all(|found| found.rows.end <= rows.start || rows.end <= found.rows.start)
        };
        let sections = bounds.windows(2).map(|bounds| bounds[0]..bounds[1]);
        sections.filter(is_bare).flat_map(|rows| self.find_within(page, rows)).collect()
    }

    /// Whether a find is a few rows of a table or a sentence: no line is legal BASIC, and no label calls it a program.
    fn is_scrap(&self, document: &Document, found: &Found, sketch: &Sketch) -> bool {
        let is_legal = |line: &Line| {
            found
                .ranking
                .iter()
                .any(|&(reader, _)| self.dialects[reader].parse(&line.text, None) == Fit::Whole)
        };
        sketch.lines.len() <= SCRAP
            && sketch.foreign.is_none()
            && sketch.language != Language::Calculator
            && (sketch.language == Language::MachineCode || !sketch.lines.iter().any(is_legal))
            && document.caption_above(0..found.rows.start).is_none_or(|caption| caption.label.is_none())
    }

    fn find_within(&self, page: &Page, rows: Range<usize>) -> Vec<Found> {
        let part = Page { rows: page.rows[rows.clone()].to_vec(), ..Page::default() };
        let mut found = typein_listing::find(&part, &self.dialects);
        found
            .iter_mut()
            .for_each(|found| found.rows = found.rows.start + rows.start..found.rows.end + rows.start);
        found
    }

    fn sketch(&self, page: &Page, found: &Found) -> Option<Sketch> {
        let best = found.ranking.first().map(|&(best, _)| best).or(found.foreign.and(Some(0)))?;
        let (dialect, model) = (self.dialects[best], model_at(self.machines[best]));
        let language = language(model, dialect);
        let listing =
            Some(typein_listing::read(page, found, dialect, false)).filter(|read| !read.lines.is_empty())?;
        let mut scores = vec![None; models().count()];
        for &(reader, score) in found.ranking.iter().rev() {
            scores[self.machines[reader]] = Some(score);
        }
        let called = (language == Language::Calculator).then(|| calls(dialect, &listing.lines));
        let calls = called.into_iter().flatten().map(|(.., name)| name).collect();
        let (rows, foreign) = (found.rows.clone(), found.foreign);
        Some(Sketch {
            rows,
            lines: listing.lines,
            name: listing.name,
            calls,
            language,
            scores,
            foreign,
            patch: None,
        })
    }

    /// Whether a stretch is more of the listing before it: it has other line numbers, and one needs the other.
    fn goes_on(&self, document: &Document, last: &Printed, found: &Found, next: &Sketch) -> bool {
        let (first, gap) = (&last.sketch, last.sketch.rows.end..next.rows.start.max(last.sketch.rows.end));
        let span = |lines: &[Line]| lines.first().zip(lines.last()).map(|(a, b)| a.number..=b.number);
        let (Some(earlier), Some(later)) = (span(&first.lines), span(&next.lines)) else { return false };
        let apart = earlier.end() < later.start() || later.end() < earlier.start();
        if !apart || [first.language, next.language] != [Language::Basic; 2] || first.foreign != next.foreign
        {
            return false;
        }
        let dialect = self.dialects[found.ranking.first().map_or(0, |&(best, _)| best)];
        document.caption_above(gap).is_some_and(|caption| caption.is_continued())
            || needs(dialect, &first.lines, &next.lines)
            || needs(dialect, &next.lines, &first.lines)
    }
}

pub(super) fn language(model: &dyn Model, dialect: &dyn Dialect) -> Language {
    match dialect.lexicon().shape {
        Shape::Numbered { .. } => Language::Basic,
        Shape::Unnumbered if dialect.lexicon().name == model.basic().lexicon().name => Language::Calculator,
        Shape::Unnumbered => Language::MachineCode,
    }
}

/// Whether `lines` jump into `others`, or read DATA that only those have.
fn needs(dialect: &dyn Dialect, lines: &[Line], others: &[Line]) -> bool {
    let has_data = |line: &Line| line.text.to_uppercase().contains("DATA");
    let is_data =
        !lines.iter().any(has_data) && others.iter().filter(|line| has_data(line)).count() * 2 > others.len();
    lines.iter().any(|line| {
        let mut facts = Vec::new();
        dialect.parse(&line.text, Some(&mut facts));
        facts.iter().any(|fact| match fact.meaning {
            Meaning::Jump(_, target) => others.binary_search_by_key(&target, |line| line.number).is_ok(),
            Meaning::ReadsData(_) => is_data,
            _ => false,
        })
    })
}
