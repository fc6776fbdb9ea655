//! 6502 assembly as a [`Dialect`].
//!
//! ```text
//! page ── blocks ── programs ── gather ── repair ──▶ listing ── layout ──▶ code
//!  cut, split, grade  drafts     origin     mend              columns    review
//! ```
//!
//! A listing keeps the author's text, columns and all, one statement to a line.

mod blocks;
mod columns;
mod cut;
mod far_branch;
mod gather;
mod grade;
mod layout;
mod mend;
mod programs;
mod reading;
mod repair;
mod review;
mod split;
mod tokens;
mod vocabulary;

use typein_machine::{
    Body, Dialect, DialectKind, Fact, Finding, Fit, Keyword, Kind, Lexicon, Line, Listing, Traced, Unit,
};

use super::Target;
use crate::assembler::Problem;
use crate::opcodes::Mnemonic;
use layout::Layout;
use vocabulary::Vocabulary;

/// Assembly source for one machine.
pub struct AssemblyDialect {
    target: &'static Target,
    lexicon: Lexicon,
}

impl AssemblyDialect {
    pub fn new(target: &'static Target) -> Self {
        let keyword =
            |found: &Mnemonic| Keyword { name: found.name(), syntax: found.name(), help: found.help() };
        let keywords = Mnemonic::documented().iter().map(keyword).collect();
        AssemblyDialect { target, lexicon: target.lexicon(DialectKind::Assembly, "6502 assembly", keywords) }
    }
}

impl Dialect for AssemblyDialect {
    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// An unknown operation passes here, since it may be a macro; `build` knows.
    fn parse(&self, line: &str, facts: Option<&mut Vec<Fact>>) -> Fit {
        let reading = Vocabulary::of(std::iter::empty(), self.target).read(line);
        if let Some(facts) = facts {
            facts.extend(tokens::tokens(line, &reading));
        }
        match reading.problem() {
            None | Some(Problem::UnknownOperation(_)) => Fit::Whole,
            Some(Problem::Expected(_)) if line[reading.end()..].trim().is_empty() => Fit::Prefix,
            Some(_) => Fit::Dead { at: reading.statements.last().map_or(0, |last| last.span.start) },
        }
    }

    fn build(&self, lines: &[Line]) -> (Unit, Vec<Finding>) {
        let layout = Layout::of(lines, self.target);
        let mut findings = Vec::new();
        let mut starts = Vec::new();
        for (line, row) in lines.iter().zip(&layout.rows) {
            starts.extend(row.placed.first().map(|placed| (placed.address, line.number)));
            if let Some(problem) = row.problems.first().filter(|_| self.parse(&line.text, None) == Fit::Whole)
            {
                let start = line.text.len() - line.text[row.reading.source..].trim_start().len();
                findings.push(Finding::at(
                    Kind::Unresolved,
                    line,
                    start..line.text.len(),
                    problem.to_string(),
                ));
            }
        }
        let entry = layout.entry(self.target);
        (Body::Code { segments: layout.assembly.segments, entry, lines: starts }.into(), findings)
    }

    fn review(&self, lines: &[Line]) -> Vec<Finding> {
        review::review(lines, &Layout::of(lines, self.target), self.target)
    }

    fn affinity(&self, lines: &[Line]) -> i32 {
        let layout = Layout::of(lines, self.target);
        let undefined =
            layout.assembly.errors.iter().filter(|error| matches!(error.problem, Problem::Undefined(_)));
        self.target.affinity(layout.code(), &layout.assembly.segments) - undefined.count() as i32
    }

    fn gather(&self, page: &[Traced], repair: bool) -> Vec<Listing> {
        gather::gather(page, self.target, repair)
    }
}
