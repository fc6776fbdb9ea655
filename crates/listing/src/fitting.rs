//! What `cargo xtask fit` sees of repair: the things to count in a sound program, and the evidence behind each
//! decision on a damaged one.

use typein_machine::{Dialect, Finding, Line};

pub use crate::confidence::evidence as program_evidence;
use crate::cut::cut;
pub use crate::fitted::{Feature, Features};
use crate::grammar::examine;
pub use crate::mend::is_worth_reporting;
use crate::model::figures::{Constants, numbers};
use crate::model::{Loops, Words, syntax};
use crate::{Page, mend};

/// The tables of counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    Syntax,
    Numbers,
}

/// Gives each context of a sound program with the word that it has there, and the table which that belongs in. A
/// keyword or sign that is not `common` goes by its class. No name, string or remark is given.
pub fn count(
    dialect: &dyn Dialect,
    lines: &[Line],
    is_common: impl Fn(&str) -> bool,
    mut sight: impl FnMut(Counted, &[&str], &str),
) {
    let words = Words::new(dialect);
    let parse = |line: &Line| {
        let facts = examine(dialect, &line.text).1;
        (words.lexemes(&line.text, 1, &facts), facts)
    };
    let parsed: Vec<_> = lines.iter().map(parse).collect();
    let tokens: Vec<_> =
        lines.iter().zip(&parsed).map(|(line, parsed)| words.tokens(&line.text, &parsed.0)).collect();
    let loops = Loops::new(parsed.iter().map(|(lexemes, facts)| (&lexemes[..], &facts[..])));
    let mut constants = Constants::default();
    tokens.iter().for_each(|tokens| constants.note(tokens));
    for (position, ((lexemes, facts), tokens)) in parsed.iter().zip(&tokens).enumerate() {
        let shapes = syntax::shapes(tokens, &loops.counters(position, lexemes, facts).tokens, &is_common);
        syntax::sightings(tokens, &shapes, |context, word| sight(Counted::Syntax, context, word));
        for (site, text) in numbers::sites(tokens, lexemes, facts, &constants) {
            numbers::sightings(&site, text, |context, word| sight(Counted::Numbers, context, word));
        }
    }
}

/// One line after repair.
pub struct Decisions {
    pub line: Line,
    /// The readings that the search finds for it, each as a whole line.
    pub readings: Vec<(String, Features)>,
    /// Its findings, and those that were too unlikely to report.
    pub findings: Vec<(Finding, Features)>,
}

/// Repairs a page that holds one program with line numbers.
pub fn observe(page: &Page, dialect: &dyn Dialect) -> Vec<Decisions> {
    mend::observe(dialect, &cut(&page.rows, &[dialect]).drafts, &page.alternatives)
}
