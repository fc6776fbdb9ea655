//! What is doubtful about a finished listing, as far as [facts](Fact) can tell in any dialect.

use std::collections::{BTreeMap, BTreeSet};

use typein_machine::{Dialect, Fact, Finding, Fit, Kind, Line, Meaning, Name, NameKind, Site};

use crate::edit::overlap;
use crate::grammar::{self, examine};
use crate::model::{Fault, totals};
use crate::noise::Channel;

/// An unset name is offered a reading that is at most this dear a look-alike.
const ALIKE: f32 = 8.0;
/// The part of a refused line that a finding quotes.
const LONGEST_QUOTE: usize = 80;

/// The doubts that follow from the dialect's facts, and the dialect's own, in the order of their lines.
pub fn review(dialect: &dyn Dialect, lines: &[Line]) -> Vec<Finding> {
    let mut findings = dialect.review(lines);
    let mut own: BTreeMap<Option<u32>, Vec<&Finding>> = BTreeMap::new();
    findings.iter().for_each(|finding| own.entry(finding.line).or_default().push(finding));
    let is_new =
        |new: &Finding| !own.get(&new.line).is_some_and(|own| own.iter().any(|old| says_the_same(old, new)));

    let mut general = Vec::new();
    let mut names = Names::default();
    let numbers: BTreeSet<u32> = lines.iter().map(|line| line.number).collect();
    let examined: Vec<_> = lines.iter().map(|line| examine(dialect, &line.text)).collect();
    general.extend(wrong_totals(lines, &examined));
    for (line, (fit, facts)) in lines.iter().zip(examined) {
        general.extend(refusal(dialect, line, fit));
        general.extend(facts.iter().filter_map(|fact| impossibility(line, fact, &numbers)));
        names.note(line, fit, facts);
    }
    // A calculator's variables outlive its programs, so only its dialect can tell which should have been set.
    if grammar::is_numbered(dialect) {
        general.extend(names.never_set().filter(|new| findings.iter().all(|old| old.was != new.was)));
    }
    general.retain(is_new);
    findings.extend(general);
    findings.sort_by_key(|finding| finding.line);
    findings
}

fn says_the_same(old: &Finding, new: &Finding) -> bool {
    let same_text = match (&old.site, &new.site) {
        (Site::Span(old), Site::Span(new)) => overlap(old, new),
        _ => old.was == new.was,
    };
    if new.kind == Kind::Unresolved { old.kind == Kind::Unresolved } else { same_text }
}

fn refusal(dialect: &dyn Dialect, line: &Line, fit: Fit) -> Option<Finding> {
    let (text, name) = (&line.text, dialect.lexicon().name);
    let (start, why) = match fit {
        Fit::Whole => return None,
        Fit::Dead { at } if at < text.len() => {
            (text.floor_char_boundary(at), format!("from here on the line is not {name}"))
        }
        Fit::Dead { .. } | Fit::Prefix => (0, "the line ends before its statement does".to_owned()),
    };
    Some(Finding::at(Kind::Unresolved, line, start..text.floor_char_boundary(start + LONGEST_QUOTE), why))
}

/// A jump or an argument that must fail if the line is reached.
fn impossibility(line: &Line, fact: &Fact, numbers: &BTreeSet<u32>) -> Option<Finding> {
    let text = line.text[fact.span.clone()].trim();
    let fault = match &fact.meaning {
        Meaning::Jump(_, target) if !numbers.contains(target) => Fault::MissingLine,
        Meaning::Argument(range) => Fault::of_argument(text, range)?,
        _ => return None,
    };
    Some(Finding::at(Kind::Suspect, line, fact.span.clone(), fault.describe(text)))
}

/// The sums that the program checks its DATA with, where they do not come out.
fn wrong_totals(lines: &[Line], examined: &[(Fit, Vec<Fact>)]) -> Vec<Finding> {
    let parsed: Vec<_> =
        lines.iter().zip(examined).map(|(line, (_, facts))| (line.text.as_str(), &facts[..])).collect();
    let rows = totals::totalled_rows(&parsed).into_iter().filter_map(|position| {
        let (line, last) = (&lines[position], examined[position].1.last()?);
        let (sum, _) = totals::row_total(&line.text).filter(|(sum, total)| sum != total)?;
        let why = format!("the other rows end in their total, and this one adds up to {sum}");
        Some(Finding::at(Kind::Suspect, line, last.span.clone(), why))
    });
    let whole = totals::expected(&parsed).filter(|expected| expected.sum != expected.total).map(|expected| {
        let why =
            format!("the DATA adds up to {}, so one of its items is wrong, or this total", expected.sum);
        Finding::at(Kind::Suspect, &lines[expected.position], expected.span, why)
    });
    rows.chain(whole).collect()
}

#[derive(Default)]
struct Names<'a> {
    /// Each with one of its spellings.
    set: BTreeMap<Name, &'a str>,
    first_reads: BTreeMap<Name, (&'a Line, std::ops::Range<usize>)>,
    /// The parts of lines that the parser did not get to, where anything may be set.
    unread: String,
}

impl<'a> Names<'a> {
    fn note(&mut self, line: &'a Line, fit: Fit, facts: Vec<Fact>) {
        if fit != Fit::Whole {
            self.unread.push_str(&line.text.to_ascii_uppercase());
        }
        for Fact { span, meaning } in facts {
            match meaning {
                Meaning::Set(name) | Meaning::Declare(name) => {
                    _ = self.set.entry(name).or_insert(&line.text[span])
                }
                Meaning::Read(name) if fit == Fit::Whole => {
                    _ = self.first_reads.entry(name).or_insert((line, span))
                }
                _ => {}
            }
        }
    }

    fn never_set(&self) -> impl Iterator<Item = Finding> {
        let is_variable =
            |name: &Name| matches!(name.kind, NameKind::Scalar | NameKind::Array | NameKind::Function);
        let unset = self
            .first_reads
            .iter()
            .filter(move |(name, _)| is_variable(name) && !self.set.contains_key(name));
        unset.filter(|(name, _)| !self.unread.contains(&name.key)).map(|(name, (line, span))| {
            let spelled = &line.text[span.clone()];
            let finding = Finding::at(Kind::Suspect, line, span.clone(), Fault::NeverSet.describe(spelled));
            match self.look_alike(name, spelled) {
                Some(other) => Finding { why: format!("{}, and looks like {other}", finding.why), ..finding }
                    .reading(other),
                None => finding,
            }
        })
    }

    /// The number, or the name that is set, which an unset name may be a misreading of.
    fn look_alike(&self, name: &Name, spelled: &str) -> Option<String> {
        match spelled {
            "O" | "o" if name.kind == NameKind::Scalar => return Some("0".to_owned()),
            "I" | "l" if name.kind == NameKind::Scalar => return Some("1".to_owned()),
            _ => {}
        }
        let cost = |other: &str| {
            other.chars().zip(spelled.chars()).map(|(a, b)| Channel::prior().swap(a, b)).sum::<f32>()
        };
        let same_kind = self.set.iter().filter(|(other, _)| {
            other.kind == name.kind && other.key.ends_with('$') == name.key.ends_with('$')
        });
        let others =
            same_kind.map(|other| *other.1).filter(|other| other.len() == spelled.len() && other.len() > 1);
        others
            .filter(|other| cost(other) <= ALIKE)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .map(str::to_owned)
    }
}
