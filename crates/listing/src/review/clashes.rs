//! Names that hold a keyword, each with a new name for all its places.

use std::collections::BTreeSet;

use typein_machine::{Dialect, Fact, Finding, Kind, Line, Meaning, Token};

use crate::edit::overlap;
use crate::grammar::is_whole;
use crate::model::crunched::{Clash, clashes};
use crate::model::totals::Parsed;

pub fn doubts(dialect: &dyn Dialect, lines: &[Line], parsed: &[Parsed]) -> Vec<Finding> {
    let texts: Vec<&str> = parsed.iter().map(|line| line.0).collect();
    let clashes = clashes(dialect, &texts);
    let mut taken = BTreeSet::new();
    for &(text, facts) in parsed.iter().filter(|_| !clashes.is_empty()) {
        let places: Vec<_> = clashes.iter().flat_map(|clash| clash.places(dialect, text)).collect();
        let is_other_name = |fact: &&Fact| {
            fact.meaning == Meaning::Token(Token::Name)
                && places.iter().all(|place| !overlap(place, &fact.span))
        };
        taken.extend(facts.iter().filter(is_other_name).map(|fact| significant(&text[fact.span.clone()])));
    }
    let mut findings = Vec::new();
    for clash in &clashes {
        let name = new_name(dialect, clash, &taken);
        taken.extend(name.clone());
        for (line, span) in lines
            .iter()
            .flat_map(|line| clash.places(dialect, &line.text).into_iter().map(move |span| (line, span)))
        {
            let why = format!("this name holds the keyword {}, so the machine takes it apart", clash.keyword);
            let finding =
                Finding { confidence: super::MUST_FAIL, ..Finding::at(Kind::Suspect, line, span, why) };
            let is_small = finding.was.starts_with(char::is_lowercase);
            findings.push(match &name {
                Some(name) => finding.reading(if is_small { name.to_lowercase() } else { name.clone() }),
                None => finding,
            });
        }
    }
    findings
}

/// As much of a name as any such machine tells apart: two characters and the suffix.
fn significant(name: &str) -> String {
    let stem = name.trim_end_matches(['$', '%']);
    stem.chars().take(2).chain(name[stem.len()..].chars()).collect::<String>().to_uppercase()
}

/// The old name's first letter with one more of its letters, or else with a digit.
fn new_name(dialect: &dyn Dialect, clash: &Clash, taken: &BTreeSet<String>) -> Option<String> {
    let mut letters = clash.name.chars().take_while(char::is_ascii_alphanumeric);
    let first = letters.next()?;
    let mut names = letters.chain('1'..='9').map(|second| format!("{first}{second}{}", clash.suffix()));
    names.find(|name| !taken.contains(name) && is_whole(dialect, &format!("1 {name}={name}")))
}
