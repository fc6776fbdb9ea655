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
    /// The file that it stands in, within an archive or a mail.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub member: Option<&'a str>,
    /// The page that it stands on, in a PDF or a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// Its left, top, right and bottom, as fractions of the straightened picture.
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub bounds: Option<[f64; 4]>,
    pub was: &'a str,
    pub now: Option<&'a str>,
    pub why: &'a str,
    pub alternatives: &'a [String],
    pub confidence: f64,
}

impl<'a> FindingReport<'a> {
    pub fn new(finding: &'a Finding, loaded: &'a Loaded) -> Self {
        let Finding { kind, line, place, was, now, why, alternatives, confidence, .. } = finding;
        let (row, column) = place.is_somewhere().then_some((place.row, place.column)).unzip();
        let origin = loaded.originals.origin(*place, was.chars().count()).unwrap_or_default();
        Self {
            kind: *kind,
            line: *line,
            row,
            column,
            member: origin.member,
            page: origin.page,
            bounds: origin.fractions.map(|fractions| fractions.map(rounded)),
            was,
            now: now.as_deref(),
            why,
            alternatives,
            confidence: rounded(*confidence),
        }
    }

    fn all(loaded: &'a Loaded) -> Vec<Self> {
        loaded.findings().map(|finding| Self::new(finding, loaded)).collect()
    }
}

/// To four decimals.
fn rounded(fraction: f32) -> f64 {
    (f64::from(fraction) * 1e4).round() / 1e4
}

/// What `fix` and `check` say of a program.
#[derive(Debug, Serialize)]
pub struct ListingReport<'a> {
    pub machine: &'static str,
    pub listing: String,
    /// The chance that no line is wrong.
    pub whole: f64,
    pub findings: Vec<FindingReport<'a>>,
}

impl<'a> ListingReport<'a> {
    pub fn new(loaded: &'a Loaded) -> Self {
        let findings = FindingReport::all(loaded);
        let whole = rounded(typein_listing::chance_whole(loaded.findings()));
        Self { machine: loaded.model.spec().id, listing: loaded.main().listing.text(), whole, findings }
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
            findings: FindingReport::all(loaded),
        }
    }
}

/// "1 line", "2 lines"
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
