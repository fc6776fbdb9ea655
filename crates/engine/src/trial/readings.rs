//! Between close readings of a line, one that plays beats one that fails or stalls.
//!
//! Repair weighs a reading by the text alone. Where it had to guess, the program is played briefly. If that goes
//! wrong, the other readings are played too, those nearest to the trouble first.

use typein_machine::{Finding, Kind, Site};
use typein_trial::{Effort, Trial, Verdict};

use super::blame::suspects;
use crate::Loaded;

/// How many other readings are played for one program.
const MOST_TRIALS: usize = 8;
/// The chance that a reading is right when it plays and its rival does not.
const CONFIDENCE: f32 = 0.9;

pub fn settle(loaded: &mut Loaded) {
    let play = |loaded: &Loaded| Trial::of(loaded, Effort::GLANCE).ok();
    let Some(mut trial) = loaded.findings().any(is_close).then(|| play(loaded)).flatten() else { return };
    let mut trials = 0..MOST_TRIALS;
    while let Verdict::Fails(_) | Verdict::Stalls(_) = trial.verdict {
        let mut rivals = rivals(loaded, &trial).into_iter().zip(&mut trials);
        let better = rivals.find_map(|((part, index, reading), _)| {
            let mut rival = loaded.clone();
            rival.parts[part].prefer(index, &reading, &evidence(&trial), CONFIDENCE).ok()?;
            let outcome = play(&rival).filter(|outcome| is_better(outcome, &trial))?;
            Some((rival, outcome))
        });
        let Some(better) = better else { return };
        (*loaded, trial) = better;
    }
}

/// Whether repair left other readings open. A suggestion is no reading: it is what the author should have written.
fn is_close(finding: &Finding) -> bool {
    let is_open = finding.kind == Kind::Guessed || finding.kind == Kind::Suspect && finding.now.is_none();
    is_open && matches!(finding.site, Site::Span(_)) && !finding.alternatives.is_empty()
}

/// The other readings that could bear on a trial's trouble, each with its part and the index of its finding.
fn rivals(loaded: &Loaded, trial: &Trial) -> Vec<(usize, usize, String)> {
    let mut lines =
        Vec::from_iter(suspects(loaded, trial).into_iter().map(|(part, line)| (part, line.number)));
    let part = lines.first().map_or(0, |&(part, _)| part);
    lines.extend(trial.trail.iter().map(|&line| (part, line)));
    let findings = loaded.parts[part].listing.findings.iter().enumerate();
    let mut ranked = Vec::new();
    for (index, finding) in findings.filter(|(_, finding)| is_close(finding)) {
        let distance = lines.iter().position(|&(_, line)| Some(line) == finding.line).unwrap_or(lines.len());
        ranked.extend(finding.alternatives.iter().map(|reading| (distance, (part, index, reading.clone()))));
    }
    ranked.sort_by_key(|&(distance, _)| distance);
    ranked.into_iter().map(|(_, rival)| rival).collect()
}

/// A reading must not get round the trouble by cutting off the lines that led to it.
fn is_better(new: &Trial, old: &Trial) -> bool {
    let is_further = new.verdict != old.verdict && new.lines_run > old.lines_run + old.lines_run / 4;
    match new.verdict {
        Verdict::Plays | Verdict::Finishes => new.lines_run >= old.lines_run,
        Verdict::Fails(_) => is_further,
        Verdict::Stalls(_) | Verdict::Unsupported(_) => false,
    }
}

fn evidence(trial: &Trial) -> String {
    match &trial.verdict {
        Verdict::Stalls(stall) => stall.describe().to_owned(),
        verdict => format!("it stops with {}", verdict.fault().map_or("an error", |fault| &fault.message)),
    }
}
