//! A trial's failure as a finding on the line to blame.
//!
//! An error shows where a bad value is used, which may be far from where it was misread. So the lines are followed
//! back from the error through the variables that they read, and the first that is in doubt takes the blame.

use std::collections::BTreeSet;

use typein_machine::{Finding, Kind, Line, Meaning, Name, Place, Token};
use typein_trial::{Trial, Verdict};

use crate::{Loaded, Part};

/// The chance that something is wrong with a line on which a trial has failed.
const CONFIDENCE: f32 = 0.95;
/// How many characters of a key script a finding quotes.
const LONGEST_SCRIPT: usize = 60;

/// The finding for a trial that fails, with the index of its part.
pub fn failure_finding(loaded: &Loaded, trial: &Trial) -> Option<(usize, Finding)> {
    let Verdict::Fails(fault) = &trial.verdict else { return None };
    let meaning = trial.diagnosis.as_ref().map(|why| format!(" ({why})")).unwrap_or_default();
    let seed = if trial.seed == 0 { String::new() } else { format!(" and --seed {}", trial.seed) };
    let keys = match trial.keys.chars().count() {
        0 => "no keys".to_owned(),
        1..=LONGEST_SCRIPT => format!("the keys `{}`", trial.keys),
        _ => "the keys that --json gives".to_owned(),
    };
    let why = format!("a trial play with {keys}{seed} stops with {}{meaning}", fault.message);
    let suspects = suspects(loaded, trial);
    let is_in_doubt = |(index, line): &&(usize, &Line)| {
        let mut findings = loaded.parts[*index].listing.findings.iter();
        findings.any(|finding| finding.line == Some(line.number) && finding.kind != Kind::Fixed)
    };
    let (index, finding) = match suspects.iter().find(is_in_doubt).or(suspects.first()) {
        Some(&(index, line)) if Some(line.number) == fault.location.as_ref().map(|at| at.line) => {
            (index, Finding::at(Kind::Suspect, line, 0..line.text.len(), why))
        }
        Some(&(index, line)) => {
            let why = format!("{why}, on a value that comes from this line");
            (index, Finding::at(Kind::Suspect, line, 0..line.text.len(), why))
        }
        None => (0, Finding::general(Kind::Suspect, Place::NOWHERE, why)),
    };
    Some((index, Finding { confidence: CONFIDENCE, ..finding }))
}

/// The line of a fault, and then those that its values came from (a dynamic slice), each with its part.
pub(super) fn suspects<'a>(loaded: &'a Loaded, trial: &Trial) -> Vec<(usize, &'a Line)> {
    let Some(at) = trial.verdict.fault().and_then(|fault| fault.location.as_ref()) else { return Vec::new() };
    let Some((index, part)) = loaded.parts.iter().enumerate().find(|(_, part)| at.is_in(&part.unit.name))
    else {
        return Vec::new();
    };
    let (mut slice, mut wanted, mut reads_data) = (Vec::<&Line>::new(), BTreeSet::<Name>::new(), false);
    for line in [at.line].iter().chain(&trial.trail).filter_map(|&number| part.line(number)) {
        let facts = meanings(part, line);
        let feeds = facts.iter().any(|fact| matches!(fact, Meaning::Set(name) if wanted.contains(name)));
        if slice.is_empty() || feeds && !slice.contains(&line) {
            slice.push(line);
            reads_data |= facts.iter().any(|fact| matches!(fact, Meaning::ReadsData(_)));
            wanted.extend(facts.into_iter().filter_map(|fact| match fact {
                Meaning::Read(name) => Some(name),
                _ => None,
            }));
        }
    }
    let holds_data =
        |line: &&Line| reads_data && meanings(part, line).contains(&Meaning::Token(Token::Datum));
    slice.into_iter().chain(part.listing.lines.iter().filter(holds_data)).map(|line| (index, line)).collect()
}

fn meanings(part: &Part, line: &Line) -> Vec<Meaning> {
    part.facts(line).into_iter().map(|fact| fact.meaning).collect()
}
