//! Where the programs of a page are, and which dialects could read them.
//!
//! The page is [cut](crate::cut) once for all numbered dialects, its lines are [grouped](group) into
//! programs, and each program is [ranked](rank). Unnumbered dialects [gather](gathered) their own.

mod foreign;
pub mod gathered;
pub mod group;
mod rank;

use std::ops::Range;

use typein_machine::Dialect;

use crate::cut::cut;
use crate::{Page, grammar};

/// One program on a page.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// From its first row to its last, as indices into the page. Prose may lie between them.
    pub rows: Range<usize>,
    /// The dialects that could read it, as indices into those given to [`find`], with scores, best first.
    pub ranking: Vec<(usize, f32)>,
    /// The name of its dialect, if that is one that typein lacks.
    pub foreign: Option<&'static str>,
}

/// A program with the rows that its lines start on, which tell whether two finds are the same text.
struct Claim {
    found: Found,
    /// Sorted.
    rows: Vec<usize>,
    /// How many of its lines the best dialect takes as they are.
    legal: usize,
}

/// Every program on the page, in reading order.
pub fn find(page: &Page, dialects: &[&'static dyn Dialect]) -> Vec<Found> {
    let (mut claims, gathered) = claims(page, dialects);
    for claim in gathered {
        match claims.iter().position(|other| other.shares_most_of(&claim) || claim.shares_most_of(other)) {
            Some(at) => claims[at].settle(claim, dialects),
            None => claims.push(claim),
        }
    }
    let mut all: Vec<Found> = claims.into_iter().map(|claim| claim.found).collect();
    if let Some(found) = foreign::calculator(page, dialects) {
        all.retain(|other| other.rows.end <= found.rows.start || found.rows.end <= other.rows.start);
        all.push(found);
    }
    for found in &mut all {
        found.ranking.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    }
    all.sort_by_key(|found| found.rows.start);
    all
}

/// The claims of the numbered dialects and of the others.
///
/// The likelier kind is asked first. If it takes every row as it stands, the other could not win and is spared.
fn claims(page: &Page, dialects: &[&'static dyn Dialect]) -> (Vec<Claim>, Vec<Claim>) {
    let filled = || page.rows.iter().map(|row| row.trim_start()).filter(|row| !row.is_empty());
    let takes_all = |claims: &[Claim]| {
        let count = filled().count();
        claims.iter().any(|claim| claim.found.foreign.is_none() && claim.rows.len().min(claim.legal) >= count)
    };
    if filled().all(|row| row.starts_with(|c: char| c.is_ascii_digit())) {
        let numbered = numbered(page, dialects);
        let gathered = if takes_all(&numbered) { Vec::new() } else { gathered::claims(page, dialects) };
        (numbered, gathered)
    } else {
        let gathered = gathered::claims(page, dialects);
        (if takes_all(&gathered) { Vec::new() } else { numbered(page, dialects) }, gathered)
    }
}

fn numbered(page: &Page, dialects: &[&'static dyn Dialect]) -> Vec<Claim> {
    let numbered: Vec<&dyn Dialect> =
        dialects.iter().copied().filter(|&dialect| grammar::is_numbered(dialect)).collect();
    if numbered.is_empty() {
        return Vec::new();
    }
    let drafts = group::without_junk(cut(&page.rows, &numbered).drafts, &page.rows, false);
    let claim = |program: &[crate::cut::Draft]| {
        let rows = program.iter().map(|draft| draft.rows.start).min()?
            ..program.iter().map(|draft| draft.rows.end).max()?;
        let (ranking, legal) = rank::numbered(page, &rows, program, dialects);
        let foreign = foreign::basic(program, &numbered, &page.rows[rank::neighbourhood(page, &rows)]);
        let claim = Claim {
            found: Found { rows, ranking, foreign },
            rows: program.iter().map(|draft| draft.rows.start).collect(),
            legal,
        };
        group::is_program(program, legal, &page.rows).then_some(claim)
    };
    group::programs(&drafts, &page.rows, dialects).into_iter().filter_map(claim).collect()
}

impl Claim {
    fn shares_most_of(&self, other: &Self) -> bool {
        let apart =
            self.found.rows.end <= other.found.rows.start || other.found.rows.end <= self.found.rows.start;
        !apart
            && 2 * other.rows.iter().filter(|row| self.rows.binary_search(row).is_ok()).count()
                > other.rows.len()
    }

    /// Makes one claim of two on the same text. Dialects of one kind share it; else the more legal reading
    /// wins.
    fn settle(&mut self, other: Self, dialects: &[&'static dyn Dialect]) {
        let is_numbered = self.found.ranking.iter().any(|&(index, _)| grammar::is_numbered(dialects[index]));
        let is_new =
            other.found.ranking.iter().all(|new| self.found.ranking.iter().all(|old| old.0 != new.0));
        if !is_numbered && is_new {
            let (ours, theirs) = (&self.found.rows, &other.found.rows);
            self.found.rows = ours.start.min(theirs.start)..ours.end.max(theirs.end);
            self.found.ranking.extend(other.found.ranking);
        } else if is_numbered && (other.legal > self.legal || self.found.foreign.is_some() && other.legal > 0)
        {
            *self = other;
        }
    }
}
