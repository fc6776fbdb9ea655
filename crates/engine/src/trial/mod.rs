//! What the engine does with [trial plays](typein_trial).
//!
//! | Module | Job |
//! | --- | --- |
//! | `blame` | A failure as a finding |
//! | `readings` | Choosing between close readings by playing them |
//! | `rescue` | Taking the suggestions for a program that stalls without them |

mod blame;
mod readings;
mod rescue;

use serde::Serialize;
use typein_machine::{Disk, Fault, Io, Machine, Result, Setup, Spec};
use typein_trial::{Subject, Text, Trial, Verdict};

use crate::{ErrorReport, Loaded, Run, Start};
pub use blame::failure_finding;
pub use rescue::{RESCUED, rescued};

impl Loaded {
    /// Judges the repaired program as a whole: chooses between its close readings by playing them, and doubts the
    /// data that it reads and never creates.
    pub(crate) fn settle(&mut self) {
        readings::settle(self);
        self.doubt_uncreated();
    }
}

/// A trial starts as a headless run does, so that one can replay it.
impl Subject for Loaded {
    fn spec(&self) -> &'static Spec {
        self.model.spec()
    }

    fn texts(&self) -> Vec<Text<'_>> {
        let parts = self.parts.iter();
        parts
            .map(|part| Text { unit: &part.unit, dialect: part.dialect, lines: &part.listing.lines })
            .collect()
    }

    fn boot(&self, seed: u64) -> Result<(Box<dyn Machine>, Io)> {
        let start = Start { setup: Setup { seed, ..self.setup.clone() }, ..Start::default() };
        Run::start(self, &start, Disk::default()).map(|run| (run.machine, run.io))
    }

    fn unsupported(&self) -> Option<Fault> {
        self.foreign.map(crate::run::foreign_dialect)
    }
}

/// What `check --play` adds to a program's report.
#[derive(Debug, Serialize)]
pub struct TrialReport<'a> {
    pub verdict: &'static str,
    pub error: Option<ErrorReport<'a>>,
    /// Why it stalls, or what the error means.
    pub why: Option<&'a str>,
    pub keys: &'a str,
    pub seed: u64,
    pub lines_run: usize,
    pub lines: usize,
}

impl<'a> TrialReport<'a> {
    pub fn new(trial: &'a Trial) -> Self {
        let Trial { verdict, keys, seed, lines_run, lines, diagnosis, .. } = trial;
        let error = verdict.fault().map(|Fault { message, location }| ErrorReport {
            message,
            line: location.as_ref().map(|location| location.line),
        });
        let why =
            if let Verdict::Stalls(stall) = verdict { Some(stall.describe()) } else { diagnosis.as_deref() };
        Self { verdict: verdict.name(), error, why, keys, seed: *seed, lines_run: *lines_run, lines: *lines }
    }

    /// "fails: ERR:DOMAIN (it went off the edge of the screen)"
    pub fn outcome(&self) -> String {
        match (&self.error, self.why) {
            (Some(error), Some(why)) => format!("{}: {} ({why})", self.verdict, error.message),
            (Some(ErrorReport { message: why, .. }), None) => format!("{}: {why}", self.verdict),
            (None, Some(why)) => format!("{}: {why}", self.verdict),
            (None, None) => self.verdict.to_owned(),
        }
    }

    /// "190 of 215 lines ran"
    pub fn coverage(&self) -> String {
        format!("{} of {} ran", self.lines_run, crate::counted(self.lines, "line"))
    }
}
