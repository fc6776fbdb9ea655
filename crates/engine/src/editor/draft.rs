//! One part of a program as it stands in an editor.
//!
//! Each text is compared with the part as it was first read. A row that is the same keeps its findings, and so
//! does one that differs only by their readings. Any other row counts as typed by the person. A row that
//! cannot be a line stays in the text, and out of the program.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use typein_machine::{Finding, Fit, Line, Site};

use crate::Part;

pub struct Draft {
    pub(super) read: Part,
    pub(super) part: Part,
    pub(super) rows: Vec<String>,
    /// The row of each line, by its number.
    pub(super) homes: BTreeMap<u32, usize>,
    /// The rows that are not in the program, and why.
    pub(super) strays: Vec<(usize, String)>,
}

/// The bytes of a line that a finding is about, and what else could stand there.
struct Fork<'a> {
    finding: &'a Finding,
    span: Range<usize>,
    others: Vec<String>,
}

impl Draft {
    pub fn new(part: Part) -> Self {
        let lines = &part.listing.lines;
        let mut rows: Vec<String> = lines.iter().map(|line| line.text.to_string()).collect();
        rows.resize(rows.len().max(1), String::new());
        let homes = lines.iter().map(|line| line.number).zip(0..).collect();
        Self { read: part.clone(), part, rows, homes, strays: Vec::new() }
    }

    /// The program that the text is, built and reviewed.
    pub fn part(&self) -> &Part {
        &self.part
    }

    pub fn rows(&self) -> &[String] {
        &self.rows
    }

    pub fn row_of(&self, line: u32) -> Option<usize> {
        self.homes.get(&line).copied()
    }

    pub fn line_at(&self, row: usize) -> Option<u32> {
        self.homes.iter().find(|&(_, &home)| home == row).map(|(&line, _)| line)
    }

    /// Takes the editor's whole text.
    pub fn set_text(&mut self, text: &str) {
        let rows: Vec<String> = text.split('\n').map(str::to_owned).collect();
        *self = Self::new(self.read.clone());
        if rows != self.rows {
            self.rows = rows;
            self.follow_choices();
            let lines = self.enter_rows();
            self.part.retype_lines(lines);
        }
    }

    /// Goes on from its own [`part`](Self::part), changed by other means than the text. The rows that are not in
    /// the program stay.
    pub fn rebase(&mut self, part: Part) {
        if part.listing.lines == self.part.listing.lines {
            return;
        }
        let old = std::mem::replace(self, Self::new(part));
        let mut rows = self.rows.clone();
        for (row, text) in old.rows.iter().enumerate() {
            if old.strays.iter().any(|stray| stray.0 == row) {
                rows.insert(row.min(rows.len()), text.clone());
            }
        }
        self.set_text(&rows.join("\n"));
    }

    /// Takes the readings that the text has taken, so that their findings stay.
    fn follow_choices(&mut self) {
        let (read, rows) = (&self.read, BTreeSet::from_iter(self.rows.iter().map(String::as_str)));
        let known = BTreeSet::from_iter(read.listing.lines.iter().map(|line| line.text.as_str()));
        let new_rows = Vec::from_iter(rows.difference(&known).copied());

        let mut choices = Vec::new();
        for line in read.listing.lines.iter().filter(|line| !rows.contains(line.text.as_str())) {
            let forks = forks(read, line.number);
            choices.extend(
                new_rows.iter().find_map(|row| explain(&line.text, 0, row, &forks)).unwrap_or_default(),
            );
        }
        for finding in read.listing.findings.iter().filter(|finding| finding.site == Site::NewLine) {
            let added =
                finding.now.iter().chain(&finding.alternatives).find(|line| rows.contains(line.as_str()));
            choices.extend(added.map(|line| (finding, line.clone())));
        }

        for (finding, reading) in choices {
            let is_it =
                |it: &Finding| (it.place, &it.was, &it.why) == (finding.place, &finding.was, &finding.why);
            if let Some(index) = self.part.listing.findings.iter().position(is_it) {
                // A reading that the part refuses is entered all the same, as a row that the person typed.
                let _ = self.part.choose(index, &reading);
            }
        }
    }

    /// Makes a line of each row that can be one, and notes where each line is and why the rest are not.
    fn enter_rows(&mut self) -> Vec<Line> {
        let part = &self.part;
        let known: BTreeMap<&str, &Line> =
            part.listing.lines.iter().map(|line| (&*line.text, line)).collect();
        let blanks_count = !part.is_numbered() && part.dialect.parse("", None) == Fit::Whole;
        let end = self.rows.iter().rposition(|row| !row.trim().is_empty()).map_or(0, |last| last + 1);
        let rows =
            self.rows[..end].iter().enumerate().filter(|(_, row)| blanks_count || !row.trim().is_empty());

        let mut lines = Vec::new();
        self.homes.clear();
        for (row, text) in rows {
            match known.get(text.as_str()).map_or_else(|| part.typed_line(text), |&line| Ok(line.clone())) {
                Ok(line) => {
                    let number = if part.is_numbered() { line.number } else { lines.len() as u32 + 1 };
                    let why = || format!("a later row is line {number} too, and takes the place of this one");
                    self.strays.extend(self.homes.insert(number, row).map(|earlier| (earlier, why())));
                    lines.push(Line { number: if part.is_numbered() { number } else { 0 }, ..line });
                }
                Err(refusal) => self.strays.push((row, refusal.cause)),
            }
        }
        lines
    }
}

/// The places of a line that have other readings, from left to right.
fn forks(part: &Part, line: u32) -> Vec<Fork<'_>> {
    let findings = part.listing.findings.iter().enumerate().filter(|(_, finding)| finding.line == Some(line));
    let mut forks = Vec::new();
    for (index, finding) in findings {
        if let (Site::Span(span), Some(standing)) = (&finding.site, part.reading(index)) {
            let others = part.readings(index).into_iter().filter(|reading| reading != standing).collect();
            forks.push(Fork { finding, span: span.clone(), others });
        }
    }
    forks.sort_by_key(|fork| fork.span.start);
    forks
}

/// The readings that turn `line`, from byte `from` on, into `row`, if any do.
fn explain<'a>(line: &str, from: usize, row: &str, forks: &[Fork<'a>]) -> Option<Vec<(&'a Finding, String)>> {
    if line[from..] == *row {
        return Some(Vec::new());
    }
    forks.iter().enumerate().find_map(|(at, fork)| {
        let rest = row.strip_prefix(line.get(from..fork.span.start)?)?;
        fork.others.iter().find_map(|reading| {
            let mut choices = explain(line, fork.span.end, rest.strip_prefix(reading)?, &forks[at + 1..])?;
            choices.push((fork.finding, reading.clone()));
            Some(choices)
        })
    })
}
