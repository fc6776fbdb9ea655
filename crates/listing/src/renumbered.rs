//! Runs of lines that were given new numbers while the jumps to them kept the old.
//!
//! A transcriber, and above all a language model, tends to go on counting in tens where the page leaps to
//! 1000. That leaves jumps to lines that are missing, and as many stretches of code that nothing reaches. If
//! the two pair up in order, and moving each stretch to its jump settles every jump there is, the old numbers
//! are restored.

use std::collections::BTreeSet;

use typein_machine::{Dialect, Finding, Kind, Line, Site};

use crate::grammar::{self, examine};
use crate::model::Flow;

/// No transcription is longer, and a longer listing should not pay for being looked at.
const LONGEST: usize = 5000;

/// Lines from `first` on that have to move by `shift` for a jump to `target` to reach them.
struct Run {
    first: usize,
    target: u32,
    shift: i64,
}

/// Restores the numbers of sorted lines, if the evidence is complete, and moves their findings along.
pub fn restore(dialect: &dyn Dialect, lines: &mut [(Line, Vec<Finding>)]) {
    if lines.len() > LONGEST {
        return;
    }
    let numbers: Vec<u32> = lines.iter().map(|line| line.0.number).collect();
    let flows: Vec<Flow> = lines.iter().map(|line| Flow::of(&examine(dialect, &line.0.text).1)).collect();
    let targets: BTreeSet<u32> = flows.iter().flat_map(|flow| &flow.targets).copied().collect();
    let Some(runs) = pair(&numbers, &unreached(&numbers, &flows, &targets), &targets) else { return };

    let run_of = |at: usize| runs.iter().rfind(|run| run.first <= at);
    let moved =
        |at: usize| u32::try_from(i64::from(numbers[at]) + run_of(at).map_or(0, |run| run.shift)).ok();
    let Some(restored) = (0..numbers.len()).map(moved).collect::<Option<Vec<u32>>>() else { return };
    let fits = restored.is_sorted_by(|a, b| a < b) && restored.last() <= Some(&grammar::highest(dialect));
    if fits && targets.iter().all(|target| restored.binary_search(target).is_ok()) {
        for (at, (line, findings)) in lines.iter_mut().enumerate() {
            if let Some(run) = run_of(at).filter(|run| run.shift != 0) {
                let (target, entry) = (run.target, numbers[run.first]);
                renumber(
                    line,
                    findings,
                    restored[at],
                    format!(
                        "a jump goes to the missing line {target}, and nothing reaches the lines from {entry}"
                    ),
                );
            }
        }
    }
}

/// Where each stretch of code starts that neither the line before nor any jump leads to.
fn unreached(numbers: &[u32], flows: &[Flow], targets: &BTreeSet<u32>) -> Vec<usize> {
    let after_exits = (1..flows.len()).filter(|&at| flows[at - 1].leaves);
    let entry = |start: usize| {
        let first_act = (start..flows.len()).find(|&at| flows[at].acts)?;
        let first = (start..first_act).rfind(|&at| flows[at].has_data).map_or(start, |data| data + 1);
        numbers[first..=first_act].iter().all(|number| !targets.contains(number)).then_some(first)
    };
    after_exits.filter_map(entry).collect()
}

/// Gives each missing target the next unreached stretch, unless it lies in the stretch before.
fn pair(numbers: &[u32], entries: &[usize], targets: &BTreeSet<u32>) -> Option<Vec<Run>> {
    let missing: Vec<u32> =
        targets.iter().copied().filter(|target| numbers.binary_search(target).is_err()).collect();
    let mut entries = entries.iter().copied().peekable();
    let mut runs: Vec<Run> = Vec::new();
    for &target in &missing {
        let end = entries.peek().copied().unwrap_or(numbers.len());
        let holds = |run: &Run| {
            numbers[run.first..end].iter().any(|&number| i64::from(number) + run.shift == i64::from(target))
        };
        if !runs.last().is_some_and(holds) {
            let first = entries.next()?;
            runs.push(Run { first, target, shift: i64::from(target) - i64::from(numbers[first]) });
        }
    }
    // One jump and one stretch may well be two unrelated faults.
    (missing.len() > 1 && entries.next().is_none()).then_some(runs)
}

fn renumber(line: &mut Line, findings: &mut Vec<Finding>, number: u32, why: String) {
    let label = 0..line.text.len() - line.text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let now = number.to_string();
    let mut change =
        Finding { line: Some(number), ..Finding::at(Kind::Guessed, line, label.clone(), why) }.reading(&*now);
    if let Some(earlier) = findings.iter().position(|finding| finding.site == Site::Span(label.clone())) {
        change.was = findings.remove(earlier).was;
    }
    for finding in findings.iter_mut() {
        finding.line = Some(number);
        if let Site::Span(span) = &mut finding.site {
            *span = (span.start + now.len()).saturating_sub(label.end)
                ..(span.end + now.len()).saturating_sub(label.end);
        }
    }
    findings.insert(0, change);
    line.text.replace(label, &now);
    line.number = number;
}
