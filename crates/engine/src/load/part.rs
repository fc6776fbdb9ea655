//! One unit of a program with its text, kept in step as lines are typed.
//!
//! A part's findings are of two sorts. Those that say how its text came to be (repairs, errata, suggestions that
//! were taken) are kept, and move with their lines. Those that follow from the text as it stands are made anew
//! after every edit.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use typein_machine::{
    Body, Dialect, DialectKind, Finding, Kind, Line, Listing, Meaning, Model, Name, NameKind, Place, Shape,
    Site, Traced, Unit,
};

use crate::{Error, Result};

#[derive(Clone)]
pub struct Part {
    pub dialect: &'static dyn Dialect,
    pub listing: Listing,
    pub unit: Unit,
    /// Whether the unit's name is its own, and not made from its input's.
    pub(crate) is_named: bool,
    pub(super) kept: Vec<Finding>,
    /// The lines that suggested ones took the place of, to put back.
    pub(super) displaced: Vec<Line>,
    /// What building the unit revealed.
    built: Vec<Finding>,
    /// For a dialect whose programs call each other, the names that are there to be called.
    callable: Vec<ProgramNames>,
    /// Whether the text is fit to be judged. A foreign dialect's is not, and neither is a disassembly.
    judged: bool,
    progress: Progress,
}

/// The names of some programs, in capitals. Thousands of parts may share one set.
#[derive(Clone, Default)]
pub struct ProgramNames(Arc<BTreeSet<String>>);

impl<T: AsRef<str>> FromIterator<T> for ProgramNames {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Self {
        Self(Arc::new(names.into_iter().map(|name| name.as_ref().to_uppercase()).collect()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Edited,
    Built,
    Reviewed,
}

impl Part {
    /// A listing as it was read, with its repairs.
    pub(crate) fn read(dialect: &'static dyn Dialect, name: &str, mut listing: Listing) -> Self {
        let unit = Unit { name: name.to_owned(), body: Body::Basic(Vec::new()) };
        let kept = std::mem::take(&mut listing.findings);
        let (displaced, built, callable) = Default::default();
        Self {
            dialect,
            listing,
            unit,
            is_named: true,
            kept,
            displaced,
            built,
            callable,
            judged: true,
            progress: Progress::Edited,
        }
    }

    /// A unit of a native file, which keeps its exact bytes until it is edited.
    pub(super) fn native(model: &dyn Model, unit: Unit) -> Self {
        let is_code = matches!(unit.body, Body::Code { .. });
        let dialect = model.dialect(DialectKind::Assembly).filter(|_| is_code).unwrap_or(model.basic());
        let listing = Listing { lines: model.list(&unit), ..Listing::default() };
        let judged = matches!(unit.body, Body::Basic(_));
        Self { unit, judged, progress: Progress::Built, ..Self::read(dialect, "", listing) }
    }

    /// A clean listing in the machine's BASIC.
    pub(super) fn typed(model: &dyn Model, name: &str, text: &str) -> Self {
        let mut part = Self::read(model.basic(), name, Listing::default());
        let rows = text.lines().filter(|row| !row.trim().is_empty());
        part.enter(rows.filter_map(|row| part.typed_line(row).ok()).collect());
        part
    }

    /// Takes an editor's whole text. The lines that are as they were keep their findings and their places.
    pub(crate) fn retype_lines(&mut self, typed: Vec<Line>) {
        let mut old: BTreeMap<String, Vec<Line>> = BTreeMap::new();
        for line in self.listing.lines.iter().rev() {
            old.entry(line.text.to_string()).or_default().push(line.clone());
        }
        let mut lines: Vec<Line> = typed
            .into_iter()
            .map(|line| old.get_mut(line.text.as_str()).and_then(Vec::pop).unwrap_or(line))
            .collect();
        if self.is_numbered() {
            let by_number: BTreeMap<u32, Line> = lines.into_iter().map(|line| (line.number, line)).collect();
            lines = by_number.into_values().filter(|line| !line.body().is_empty()).collect();
        }
        if lines != self.listing.lines {
            let unchanged = |number| self.listing.line(number).is_some_and(|line| lines.contains(line));
            self.kept.retain(|finding| finding.line.is_none_or(unchanged));
            self.set_lines(lines);
            self.finish();
        }
    }

    /// Replaces one line with what a person typed for it, or deletes it for an empty text.
    pub fn retype_line(&mut self, number: u32, text: &str) -> Result<()> {
        let line = (!text.trim().is_empty()).then(|| self.typed_line(text)).transpose()?;
        let position =
            self.position(number).ok_or_else(|| Error::new(text, format!("there is no line {number}")))?;
        self.forget(|line| line == number);
        let mut lines = self.listing.lines.clone();
        if self.is_numbered() {
            lines.remove(position);
            self.set_lines(lines);
            self.enter(Vec::from_iter(line));
        } else {
            lines.splice(position..=position, line);
            self.set_lines(lines);
        }
        self.finish();
        Ok(())
    }

    pub fn line(&self, number: u32) -> Option<&Line> {
        Some(&self.listing.lines[self.position(number)?])
    }

    pub fn is_numbered(&self) -> bool {
        matches!(self.dialect.lexicon().shape, Shape::Numbered { .. })
    }

    /// Whether this is a calculator's program, which calls others by their names.
    pub fn calls_by_name(&self) -> bool {
        self.dialect.lexicon().kind == DialectKind::Calculator
    }

    /// Types more lines. A number alone deletes its line. Without line numbers, they go first.
    pub(super) fn type_lines(&mut self, lines: &[String]) -> Result<()> {
        let rows = lines.iter().flat_map(|text| text.lines());
        let lines = rows.map(|row| self.typed_line(row)).collect::<Result<Vec<_>>>()?;
        if !lines.is_empty() {
            self.enter(lines);
        }
        Ok(())
    }

    /// One line as a person types it. Without line numbers, 0 marks it as new.
    pub(crate) fn typed_line(&self, text: &str) -> Result<Line> {
        let refuse = |cause: String| Error::new(&format!("`{text:.60}`"), cause);
        let lexicon = self.dialect.lexicon();
        let respelled = Traced::from(self.dialect.respell(text.trim_start()).into_owned());
        match (lexicon.shape, Line::numbered(respelled.clone())) {
            (Shape::Unnumbered, _) => Ok(Line { number: 0, text: respelled }),
            (Shape::Numbered { highest }, Some(line)) if line.number <= highest => Ok(line),
            (Shape::Numbered { highest }, Some(_)) => {
                Err(refuse(format!("the lines of {} go up to {highest}", lexicon.name)))
            }
            (Shape::Numbered { .. }, None) => {
                Err(refuse(format!("a line of {} starts with its number", lexicon.name)))
            }
        }
    }

    pub(super) fn enter(&mut self, mut typed: Vec<Line>) {
        if self.is_numbered() {
            let numbers: BTreeSet<u32> = typed.iter().map(|line| line.number).collect();
            self.forget(|line| numbers.contains(&line));
            let mut lines = std::mem::take(&mut self.listing.lines);
            lines.retain(|line| !numbers.contains(&line.number));
            let latest: BTreeMap<u32, Line> = typed.into_iter().map(|line| (line.number, line)).collect();
            lines.extend(latest.into_values().filter(|line| !line.body().is_empty()));
            self.set_lines(lines);
        } else {
            typed.append(&mut self.listing.lines);
            self.set_lines(typed);
        }
    }

    /// Goes on with another listing in the same dialect.
    pub(super) fn merge(&mut self, mut other: Self) {
        if self.is_numbered() {
            self.enter(other.listing.lines);
        } else {
            let shift = self.listing.lines.len() as u32;
            other.kept.iter_mut().for_each(|finding| finding.line = finding.line.map(|line| line + shift));
            let mut lines = std::mem::take(&mut self.listing.lines);
            lines.extend(other.listing.lines.into_iter().map(|line| Line { number: 0, ..line }));
            self.set_lines(lines);
        }
        self.kept.append(&mut other.kept);
    }

    /// Puts the lines in order. Where lines count by position, the findings follow theirs.
    pub(super) fn set_lines(&mut self, mut lines: Vec<Line>) {
        if self.is_numbered() {
            lines.sort_by_key(|line| line.number);
        } else {
            let moved: BTreeMap<u32, u32> = lines
                .iter_mut()
                .zip(1..)
                .map(|(line, at)| (std::mem::replace(&mut line.number, at), at))
                .collect();
            self.kept
                .iter_mut()
                .for_each(|finding| finding.line = finding.line.and_then(|n| moved.get(&n).copied()));
        }
        self.listing.lines = lines;
        self.progress = Progress::Edited;
    }

    pub(super) fn position(&self, number: u32) -> Option<usize> {
        let lines = &self.listing.lines;
        let sorted = lines.binary_search_by_key(&number, |line| line.number).ok();
        sorted.or_else(|| lines.iter().position(|line| line.number == number))
    }

    pub(super) fn touch(&mut self) {
        self.progress = Progress::Edited;
    }

    /// Adds a finding that no later review would make again.
    pub(crate) fn note(&mut self, finding: Finding) {
        self.kept.push(finding);
        self.progress = self.progress.min(Progress::Built);
    }

    /// Says that the text is in a dialect that typein lacks, and makes no other claim about it.
    pub(super) fn mark_foreign(&mut self, dialect: &str) {
        let place = self.listing.lines.first().map_or(Place::NOWHERE, Line::place);
        self.judged = false;
        self.kept.clear();
        self.note(Finding::general(
            Kind::Unresolved,
            place,
            format!("this is {dialect}, a dialect that typein lacks"),
        ));
    }

    pub(super) fn provide(&mut self, names: &ProgramNames) {
        if self.calls_by_name() && !names.0.is_empty() {
            self.callable.push(names.clone());
            if self.progress == Progress::Reviewed && !self.listing.findings.is_empty() {
                self.progress = Progress::Built;
                self.finish();
            }
        }
    }

    /// For a part that came from none of the inputs.
    pub(super) fn forget_places(&mut self) {
        self.listing.lines.iter_mut().for_each(|line| line.text = line.text.as_str().into());
        self.kept
            .iter_mut()
            .chain(&mut self.listing.findings)
            .for_each(|finding| finding.place = Place::NOWHERE);
    }

    pub(super) fn build(&mut self) {
        if self.progress == Progress::Edited {
            let (unit, findings) = self.dialect.build(&self.listing.lines);
            (self.unit.body, self.built, self.progress) = (unit.body, findings, Progress::Built);
        }
    }

    /// Brings the unit and the findings up to date.
    pub(crate) fn finish(&mut self) {
        self.build();
        if self.progress == Progress::Reviewed {
            return;
        }
        let mut findings = self.kept.clone();
        if self.judged {
            let known: BTreeSet<_> =
                self.kept.iter().map(|kept| (kept.line, kept.place, &kept.why)).collect();
            let reviewed = typein_listing::review(self.dialect, &self.listing.lines);
            let fresh = self.built.iter().cloned().chain(reviewed).chain(self.missing_programs());
            findings.extend(fresh.filter(|fresh| !known.contains(&(fresh.line, fresh.place, &fresh.why))));
        }
        findings.sort_by_key(|finding| (finding.line, finding.place));
        (self.listing.findings, self.progress) = (findings, Progress::Reviewed);
    }

    /// Drops the kept findings that point into lines whose text is going.
    fn forget(&mut self, is_going: impl Fn(u32) -> bool) {
        self.kept.retain(|finding| finding.site == Site::NewLine || !finding.line.is_some_and(&is_going));
    }

    /// The first call of each program that nothing provides.
    fn missing_programs(&self) -> Vec<Finding> {
        let (mut findings, mut seen) = (Vec::new(), BTreeSet::new());
        for line in self.listing.lines.iter().filter(|_| self.calls_by_name()) {
            let mut facts = Vec::new();
            self.dialect.parse(&line.text, Some(&mut facts));
            for fact in facts {
                let Meaning::Read(Name { kind: NameKind::Subprogram, key }) = fact.meaning else { continue };
                let name = key.to_uppercase();
                if self.callable.iter().all(|names| !names.0.contains(&name)) && seen.insert(name) {
                    let why = format!("no input holds the program {key}, which is called here");
                    findings.push(Finding::at(Kind::Suspect, line, fact.span, why));
                }
            }
        }
        findings
    }
}
