//! What is doubtful about a finished listing, as far as [facts](Fact) can tell in any dialect.

mod clashes;
mod data;

use std::collections::{BTreeMap, BTreeSet};

use typein_machine::{Dialect, Fact, Finding, Fit, Kind, Line, Meaning, Name, NameKind, Site};

use crate::edit::{Edit, overlap};
use crate::fitted::Fault;
use crate::grammar::{self, examine};
use crate::model::reads::Reads;
use crate::model::totals::{self, Parsed};
use crate::model::{Trouble, Words};
use crate::noise::Channel;

/// An unset name is offered a reading that is at most this dear a look-alike.
const ALIKE: f32 = 8.0;
/// The chance that something is wrong: in a statement that must fail if it runs, in a jump that may never be taken,
/// and in a name that is never set. Many programs count on that being 0, so it depends on what the name looks like.
const MUST_FAIL: f32 = 0.9;
const MISSING_LINE: f32 = 0.7;
const NEVER_SET: (f32, f32) = (0.25, 0.7);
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
    let parsed: Vec<Parsed> =
        lines.iter().zip(&examined).map(|(line, (_, facts))| (&*line.text, &facts[..])).collect();
    general.extend(wrong_totals(lines, &parsed));
    let clashes = clashes::doubts(dialect, lines, &parsed);
    if examined.iter().flat_map(|line| &line.1).any(|fact| matches!(fact.meaning, Meaning::ReadsData(_))) {
        let is_legal = examined.iter().all(|line| line.0 == Fit::Whole);
        general.extend(data::doubts(lines, &Reads::of(&Words::new(dialect), &parsed), is_legal));
    }
    for (line, (fit, facts)) in lines.iter().zip(examined) {
        general.extend(refusal(dialect, line, fit));
        general.extend(facts.iter().filter_map(|fact| impossibility(line, fact, &numbers)));
        names.note(line, fit, facts);
    }
    // A calculator's variables outlive its programs, so only its dialect can tell which should have been set.
    if grammar::is_numbered(dialect) {
        general.extend(names.never_set().filter(|new| findings.iter().all(|old| old.was != new.was)));
    }
    general.retain(|new| {
        is_new(new) && !clashes.iter().any(|old| old.line == new.line && says_the_same(old, new))
    });
    findings.extend(clashes);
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
    let trouble = match &fact.meaning {
        Meaning::Jump(_, target) if !numbers.contains(target) => Fault::MissingLine.at(fact.span.clone()),
        Meaning::Argument(range) => Trouble::of_argument(&line.text, &fact.span, range)?,
        _ => return None,
    };
    let confidence = if trouble.fault == Fault::MissingLine { MISSING_LINE } else { MUST_FAIL };
    Some(Finding {
        confidence,
        ..Finding::at(Kind::Suspect, line, fact.span.clone(), trouble.describe(text))
    })
}

/// The sums that the program checks its DATA with, where they do not come out.
fn wrong_totals(lines: &[Line], parsed: &[Parsed]) -> Vec<Finding> {
    let rows = totals::totalled_rows(parsed).into_iter().filter_map(|position| {
        let (line, last) = (&lines[position], parsed[position].1.last()?);
        let (sum, _) = totals::row_total(&line.text).filter(|(sum, total)| sum != total)?;
        let why = format!("the other rows end in their total, and this one adds up to {sum}");
        Some(Finding::at(Kind::Suspect, line, last.span.clone(), why))
    });
    let whole = totals::expected(parsed).filter(|expected| expected.sum != expected.total).map(|expected| {
        let why =
            format!("the DATA adds up to {}, so one of its items is wrong, or this total", expected.sum);
        Finding::at(Kind::Suspect, &lines[expected.position], expected.span, why)
    });
    rows.chain(whole).map(|finding| Finding { confidence: MUST_FAIL, ..finding }).collect()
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
            let finding = Finding::at(
                Kind::Suspect,
                line,
                span.clone(),
                Fault::NeverSet.at(span.clone()).describe(spelled),
            );
            match self.look_alike(name, spelled) {
                Some(other) => {
                    let why = format!("{}, and looks like {other}", finding.why);
                    Finding { why, confidence: NEVER_SET.1, ..finding }.reading(other)
                }
                None => Finding { confidence: NEVER_SET.0, ..finding },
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
        let rules = name
            .key
            .char_indices()
            .flat_map(|(at, _)| Channel::prior().rules_at(&name.key[at..]).map(move |rule| (at, rule)));
        let others = rules
            .filter(|(_, rule)| rule.cost <= ALIKE && rule.printed.len() == rule.seen.len())
            .filter_map(|(at, rule)| {
                let key = Edit::new(at..at + rule.seen.len(), &*rule.printed).applied_to(&name.key);
                let is_same_type = key.ends_with('$') == name.key.ends_with('$');
                let other = self.set.get(&Name::new(name.kind, key))?;
                (is_same_type && other.len() == spelled.len() && other.len() > 1)
                    .then_some((*other, rule.cost))
            });
        others.min_by(|a, b| a.1.total_cmp(&b.1)).map(|other| other.0.to_owned())
    }
}
