//! The reports that `--json` prints, and the wording that the others share.

use serde::Serialize;
use typein_machine::{Finding, Kind, Stop};

use crate::{Loaded, Run};

#[derive(Debug, Serialize)]
pub struct FindingReport<'a> {
    pub kind: Kind,
    pub line: Option<u32>,
    pub row: Option<u32>,
    pub column: Option<u32>,
    pub was: &'a str,
    pub now: Option<&'a str>,
    pub why: &'a str,
    pub alternatives: &'a [String],
}

impl<'a> From<&'a Finding> for FindingReport<'a> {
    fn from(finding: &'a Finding) -> Self {
        let Finding { kind, line, place, was, now, why, alternatives, .. } = finding;
        let (row, column) = place.is_somewhere().then_some((place.row, place.column)).unzip();
        Self { kind: *kind, line: *line, row, column, was, now: now.as_deref(), why, alternatives }
    }
}

/// What `fix` and `check` say of a program.
#[derive(Debug, Serialize)]
pub struct ListingReport<'a> {
    pub machine: &'static str,
    pub listing: String,
    pub findings: Vec<FindingReport<'a>>,
}

impl<'a> ListingReport<'a> {
    pub fn new(loaded: &'a Loaded) -> Self {
        let findings = loaded.findings().map(Into::into).collect();
        Self { machine: loaded.model.spec().id, listing: loaded.main().listing.text(), findings }
    }
}

/// How a run went.
#[derive(Debug, Serialize)]
pub struct RunReport<'a> {
    pub machine: &'static str,
    pub stop: &'static str,
    pub error: Option<ErrorReport<'a>>,
    pub seconds: f64,
    pub screen: Vec<String>,
    pub output: &'a str,
    pub memory: Vec<u8>,
    pub findings: Vec<FindingReport<'a>>,
}

#[derive(Debug, Serialize)]
pub struct ErrorReport<'a> {
    pub message: &'a str,
    pub line: Option<u32>,
}

impl<'a> RunReport<'a> {
    pub fn new(loaded: &'a Loaded, run: &'a Run, stop: &'a Stop) -> Self {
        Self {
            machine: loaded.model.spec().id,
            stop: match stop {
                Stop::Budget | Stop::Frame | Stop::Break => "time",
                Stop::Input => "input",
                Stop::End => "end",
                Stop::Error(_) => "error",
                Stop::Unsupported(_) => "unsupported",
            },
            error: stop.fault().map(|fault| ErrorReport {
                message: &fault.message,
                line: fault.location.as_ref().map(|location| location.line),
            }),
            seconds: run.seconds(),
            screen: run.machine.screen(),
            output: run.io.output.as_str(),
            memory: Vec::new(),
            findings: loaded.findings().map(Into::into).collect(),
        }
    }
}

/// "1 line", "2 lines"
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
