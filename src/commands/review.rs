//! `typein fix --review`: a person goes through what typein was unsure of.
//!
//! Each guess, suspect and unresolved line is shown in its row of the input, with the line as every reading
//! would make it. Answers are lines of standard input, so they can be scripted. When they run out, the rest is
//! left as it is.

use std::collections::BTreeSet;
use std::io::BufRead;

use anyhow::Result;
use typein_engine::{Loaded, Part, Source};
use typein_machine::{Finding, Kind, Place, Site};

use crate::diagnostics::Diagnostics;
use crate::streams::{eprint, one_line};

/// What tells a finding from the others, however the listing is edited around it.
type Identity = (usize, Place, String, String);

pub fn walk(sources: &[Source], loaded: &mut Loaded) -> Result<()> {
    let mut seen = BTreeSet::new();
    loop {
        let open = open_findings(loaded, &seen);
        let Some(&(part, index)) = open.first() else { return Ok(()) };
        let finding = loaded.parts[part].listing.findings[index].clone();
        let line = finding.line.and_then(|number| loaded.parts[part].line(number));
        eprint(&format!("[{} of {}] ", seen.len() + 1, seen.len() + open.len()))?;
        eprint(&Diagnostics::new(sources, loaded, &std::io::stderr()).finding(&finding, line))?;
        seen.insert(identity(part, &finding));
        if !ask(&mut loaded.parts[part], index)? {
            return Ok(());
        }
    }
}

/// The part and the index of each doubt that has not been shown yet.
fn open_findings(loaded: &Loaded, seen: &BTreeSet<Identity>) -> Vec<(usize, usize)> {
    let parts = loaded.parts.iter().enumerate();
    let all =
        parts.flat_map(|(at, part)| part.listing.findings.iter().enumerate().map(move |(i, f)| (at, i, f)));
    let open = all.filter(|&(part, _, finding)| {
        finding.kind != Kind::Fixed && !seen.contains(&identity(part, finding))
    });
    open.map(|(part, index, _)| (part, index)).collect()
}

fn identity(part: usize, finding: &Finding) -> Identity {
    (part, finding.place, finding.was.clone(), finding.why.clone())
}

/// Offers the readings of one finding until an answer can be taken. Says whether to go on.
fn ask(part: &mut Part, index: usize) -> Result<bool> {
    let readings = part.readings(index);
    for (number, reading) in (1..).zip(&readings) {
        let current = if part.reading(index) == Some(reading) { '*' } else { ' ' };
        eprint(&format!("  {current}{number}  {:.160}\n", one_line(&preview(part, index, reading))))?;
    }
    let line = part.listing.findings[index].line.filter(|&number| part.line(number).is_some());
    let choose = if readings.is_empty() { "" } else { "a number chooses, " };
    let retype = if line.is_some() { "e retypes the line, " } else { "" };
    loop {
        let Some(said) = answer(&format!("Enter keeps it, {choose}{retype}q finishes: "))? else {
            return Ok(false);
        };
        let reading = said.parse::<usize>().ok().and_then(|number| readings.get(number.checked_sub(1)?));
        let outcome = match (said.as_str(), reading, line) {
            ("", ..) => Ok(()),
            ("q", ..) => return Ok(false),
            (_, Some(reading), _) => part.choose(index, reading),
            ("e", _, Some(line)) => match answer("The whole line: ")? {
                Some(text) if !text.is_empty() => part.retype_line(line, &text),
                _ => continue,
            },
            _ => continue,
        };
        match outcome {
            Ok(()) => return eprint("\n").map(|()| true),
            Err(error) => eprint(&format!("{}\n", one_line(&error.to_string())))?,
        }
    }
}

/// The line as it would be with this reading.
fn preview(part: &Part, index: usize, reading: &str) -> String {
    let finding = &part.listing.findings[index];
    match (&finding.site, finding.line.and_then(|number| part.line(number))) {
        (Site::Span(span), Some(line)) => {
            format!("{}{reading}{}", &line.text[..span.start], &line.text[span.end..])
        }
        _ if reading.is_empty() => "(add nothing)".into(),
        _ => format!("add {reading}"),
    }
}

/// The next line of standard input, or `None` at its end.
fn answer(prompt: &str) -> Result<Option<String>> {
    eprint(prompt)?;
    let line = std::io::stdin().lock().lines().next().transpose()?;
    if line.is_none() {
        eprint("\n")?;
    }
    Ok(line.map(|line| line.trim().to_owned()))
}
