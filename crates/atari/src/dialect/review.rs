//! Doubts about a listing that come from knowing what its addresses mean.
//!
//! A fragment of a longer program often leaves the machine in a state that shows nothing. The findings here
//! suggest the line that puts that right.

use std::collections::BTreeSet;
use std::ops::Range;

use typein_machine::{Address, Finding, Kind, Line, Meaning, Token};

use super::survey::{Effect, Survey};
use crate::addresses::*;
use crate::atascii;
use crate::basic::Language;
use crate::basic::keywords::Statement;
use crate::basic::line::HIGHEST_NUMBER;
use crate::os::SCREEN_ON;
use crate::os::number::{self, Number};

/// The places where a zero does harm, each with the value that the machine starts with.
const USUAL: [(u16, u8); 6] =
    [(RMARGN, 39), (RAMTOP, 160), (SDMCTL, SCREEN_ON), (CHBAS, 224), (DMACTL, SCREEN_ON), (CHBASE, 224)];

pub fn review(language: Language, lines: &[Line]) -> Vec<Finding> {
    let survey = Survey::new(language, lines);
    let mut findings = unset_variables(&survey);
    findings.extend(screen_left_off(&survey));
    findings.extend(foreign_characters(&survey));
    findings
}

/// A variable that is poked into such a place but never set is given the value that leaves the place as it was.
fn unset_variables(survey: &Survey) -> Vec<Finding> {
    let (mut findings, mut seen) = (Vec::new(), BTreeSet::new());
    let lowest = survey.lines.first().map_or(0, |line| line.number);
    let mut free_numbers = (10..lowest).step_by(10).chain((0..lowest.min(10)).rev());
    for &(index, effect) in &survey.effects {
        let Effect::Poke(address, Some(value)) = effect else { continue };
        let (Some((variable, factor)), Some(&(_, usual))) =
            (value.unset, USUAL.iter().find(|usual| usual.0 == address))
        else {
            continue;
        };
        let wanted =
            Number::from(usual).checked_sub(value.constant).and_then(|rest| rest.checked_div(factor));
        let Some(wanted) = wanted.ok().filter(|wanted| wanted.is_positive() && seen.insert(variable)) else {
            continue;
        };
        let (name, wanted) = (&survey.names[usize::from(variable)], number::format(wanted));
        let why = format!(
            "{name} is never set, but goes into {}; {name}={wanted} gives that its usual {usual}",
            place(address)
        );
        let span = survey.span(index, |meaning| matches!(meaning, Meaning::Read(read) if read.key == *name));
        let finding = Finding::at(Kind::Suspect, &survey.lines[index], span, why);
        findings.push(match free_numbers.next() {
            Some(number) => finding
                .adding(format!("{number} {}{name}={wanted}", if needs_let(name) { "LET " } else { "" })),
            None => finding.reading(wanted),
        });
    }
    findings
}

fn screen_left_off(survey: &Survey) -> Option<Finding> {
    let is_off = |effect: Effect| matches!(effect, Effect::Poke(SDMCTL, Some(value)) if value.unset.is_none() && value.constant.is_zero());
    let last_off = survey.effects.iter().rposition(|&(_, effect)| is_off(effect))?;
    let index = survey.effects[last_off].0;
    let later = survey.reachable_from(index);
    let is_later = |&(order, &(line, _)): &(usize, &(usize, Effect))| {
        later.contains(&line) || line == index && order > last_off
    };
    let switches_on =
        |effect: Effect| matches!(effect, Effect::MayShowScreen | Effect::Poke(SDMCTL, _)) && !is_off(effect);
    if survey.effects.iter().enumerate().filter(is_later).any(|(_, &(_, effect))| switches_on(effect)) {
        return None;
    }
    let line = &survey.lines[index];
    let why = format!("POKE {SDMCTL},0 switches the screen off, and nothing switches it on again");
    let finding = Finding::at(Kind::Suspect, line, address_span(survey, index, SDMCTL), why);
    // A program that runs off its end has its picture ready there, and must be kept from returning to text.
    let number = (survey.lines.last()?.number / 10 + 1) * 10;
    let reaches_end = later.contains(&survey.lines.len()) && number <= HIGHEST_NUMBER.into();
    Some(if reaches_end {
        finding.adding(format!("{number} POKE {SDMCTL},{SCREEN_ON}:GOTO {number}"))
    } else {
        finding
    })
}

fn foreign_characters<'a>(survey: &'a Survey) -> impl Iterator<Item = Finding> + 'a {
    survey.lines.iter().zip(&survey.facts).filter(|(line, _)| !line.text.is_ascii()).filter_map(
        |(line, facts)| {
            let mut shown = facts
                .iter()
                .filter(|fact| matches!(fact.meaning, Meaning::Token(Token::Text | Token::Datum)));
            let (at, character) = shown.find_map(|fact| {
                let mut characters = line.text[fact.span.clone()].char_indices();
                characters
                    .find(|&(_, c)| atascii::from_char(c).is_none())
                    .map(|(at, c)| (fact.span.start + at, c))
            })?;
            let why = format!("the Atari has no {character}, and shows a question mark for it");
            Some(Finding::at(Kind::Suspect, line, at..at + character.len_utf8(), why))
        },
    )
}

fn address_span(survey: &Survey, index: usize, address: u16) -> Range<usize> {
    let text = &survey.lines[index].text;
    let mut addresses = survey.facts[index].iter().filter(|fact| fact.meaning == Meaning::Address);
    let written = addresses.rfind(|fact| text[fact.span.clone()].parse() == Ok(address));
    written.map_or(0..text.len(), |fact| fact.span.clone())
}

/// Whether a name starts like a statement, and would be taken for it.
fn needs_let(name: &str) -> bool {
    Statement::named(Language::TurboBasic).any(|statement| name.starts_with(statement.name()))
}

fn place(address: u16) -> String {
    Address::find(MAP, address).map_or(address.to_string(), |known| format!("{address}, {}", known.meaning))
}
