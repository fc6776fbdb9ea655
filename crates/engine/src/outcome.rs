//! What there is to say about a run that is over, beyond how it stopped.

use typein_machine::{Disk, Finding, Kind, Line, Location, Meaning, Stop, Token};

use crate::{Loaded, Run};

/// A run that ends sooner than this, in seconds, was over before anybody could take part.
const MOMENT: f64 = 3.0;
/// How many findings are put forward as its cause.
const LIKELIEST: usize = 3;

/// A program that ended at once, and had reason not to.
#[derive(Clone, Debug)]
pub struct EarlyEnd<'a> {
    pub location: Option<Location>,
    /// The doubts that may explain it, the likeliest first.
    pub findings: Vec<&'a Finding>,
    seconds: f64,
}

impl<'a> EarlyEnd<'a> {
    /// A short program that prints its answer and ends has not ended early: there must be a doubt about the
    /// listing, or else nothing printed.
    pub fn of(loaded: &'a Loaded, run: &Run, stop: &Stop) -> Option<Self> {
        let (seconds, location) = (run.seconds(), run.machine.location());
        if *stop != Stop::End || seconds >= MOMENT {
            return None;
        }
        let last_line = location.as_ref().map(|location| location.line);
        let bears = |finding: &&Finding| match finding.kind {
            Kind::Suspect | Kind::Unresolved => true,
            Kind::Guessed => finding.line == last_line,
            Kind::Fixed => false,
        };
        let mut findings: Vec<_> = loaded.findings().filter(bears).collect();
        findings.sort_by_key(|finding| (!finding.is_suggestion(), finding.line != last_line));
        findings.truncate(LIKELIEST);
        let is_blank = || run.machine.screen().iter().all(|row| row.trim().is_empty());
        (!findings.is_empty() || is_blank()).then_some(Self { location, findings, seconds })
    }

    /// "the program ended after 0.4 s, at line 12"
    pub fn message(&self) -> String {
        let place = self.location.as_ref().map(|location| format!(", at {location}"));
        format!("the program ended after {:.1} s{}", self.seconds, place.unwrap_or_default())
    }
}

/// The first DATA line that is in doubt, if the line at which a run failed reads DATA or uses a value from there.
pub fn doubted_data(loaded: &Loaded, at: &Location) -> Option<u32> {
    let part = loaded.parts.iter().find(|part| at.is_in(&part.unit.name))?;
    let meanings = |line: &Line| Vec::from_iter(part.facts(line).into_iter().map(|fact| fact.meaning));
    let failed = meanings(part.line(at.line)?);
    let is_used =
        |set: &Meaning| matches!(set, Meaning::Set(name) if failed.contains(&Meaning::Read(name.clone())));
    let feeds = |line: &Line| {
        let own = meanings(line);
        own.iter().any(|it| matches!(it, Meaning::ReadsData(_)))
            && (line.number == at.line || own.iter().any(is_used))
    };
    let doubts = part.listing.findings.iter().filter(|finding| finding.kind != Kind::Fixed);
    let mut doubted = doubts.filter_map(|finding| part.line(finding.line?));
    let data = doubted.find(|line| meanings(line).contains(&Meaning::Token(Token::Datum)))?;
    part.listing.lines.iter().any(feeds).then_some(data.number)
}

/// A program that a run has written, with its file's name: one that is on the disk `now` and was not so `before`.
pub fn written_program(loaded: &Loaded, before: &Disk, now: &Disk) -> Option<(String, Loaded)> {
    let mut written = now.files().filter(|&(name, bytes)| before.read(name) != Some(bytes));
    written.find_map(|(name, bytes)| Some((name.to_owned(), loaded.written(name, bytes)?)))
}
