//! Proofreading: the places that a person should look at, least certain first, and what their answers settle.
//!
//! A doubt is a finding that is not `fixed`, or a character of a number, DATA or a string that the reader of a
//! picture was unsure of. No grammar can judge those.

mod glyphs;
mod sheet;
mod strip;

use std::collections::BTreeSet;

use typein_machine::{Finding, Fit, Kind, Line, Meaning, Place, Site, Token};

use self::glyphs::Glyphs;
use crate::{Error, Originals, Part, Result, Spot};
pub use sheet::html;
pub use strip::{PALETTE, strip};

/// A character is a doubt if another reading has this chance.
const WORTH_A_LOOK: f32 = 0.1;

/// What tells a doubt from the others, however the listing is edited around it.
type Identity = (usize, Place, String, String);

#[derive(Clone, Debug)]
pub struct Doubt {
    /// The index of its part.
    pub part: usize,
    pub finding: Finding,
    /// The chance that the listing is right here as it stands.
    pub certainty: f32,
    /// All that could stand here, with what the input has first. There are none if nothing can be exchanged.
    pub readings: Vec<String>,
    /// The index of the one that does.
    pub current: Option<usize>,
    /// Where it is in a picture.
    pub spot: Option<Spot>,
}

#[derive(Clone, Copy, Debug)]
pub enum Answer<'a> {
    /// It is right as it stands.
    Keep,
    /// This stands at the doubt's site. It need not be among its readings.
    Reading(&'a str),
    /// This is the whole line.
    Line(&'a str),
}

/// Remembers what has been answered.
pub struct Proofreader {
    originals: Originals,
    answered: BTreeSet<Identity>,
    glyphs: Glyphs,
}

impl Proofreader {
    pub fn new(originals: Originals) -> Self {
        Self { originals, answered: BTreeSet::new(), glyphs: Glyphs::default() }
    }

    /// The doubts that are still open, least certain first.
    pub fn doubts(&self, parts: &[Part]) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            let found = part.listing.findings.iter().enumerate().filter(|(_, it)| it.kind != Kind::Fixed);
            doubts.extend(found.map(|(index, finding)| {
                self.doubt(at, part, finding.clone(), part.readings(index), part.reading(index))
            }));
            for finding in part.listing.lines.iter().flat_map(|line| self.unsure_characters(part, line)) {
                let readings = [&finding.was].into_iter().chain(&finding.now).chain(&finding.alternatives);
                let (readings, was) = (readings.cloned().collect(), finding.was.clone());
                doubts.push(self.doubt(at, part, finding, readings, Some(&was)));
            }
        }
        doubts.retain(|doubt| !self.answered.contains(&doubt.identity()));
        doubts.sort_by(|a, b| a.certainty.total_cmp(&b.certainty));
        doubts
    }

    /// Takes the answer to one of the [`doubts`](Self::doubts). In a picture it names glyphs, which settles the
    /// doubts about their twins. Gives the number of those.
    pub fn answer(&mut self, parts: &mut [Part], doubt: &Doubt, answer: Answer) -> Result<usize> {
        let gone = || Error::new("the answer", "its line is no longer there");
        let part = parts.get_mut(doubt.part).ok_or_else(gone)?;
        match answer {
            Answer::Line(text) => {
                let line = doubt.line(part).ok_or_else(gone)?.clone();
                part.retype_line(line.number, text)?;
                self.glyphs.learn_line(&self.originals, &line, text);
            }
            Answer::Reading(reading) => {
                choose(part, doubt, reading)?;
                self.glyphs.learn(&self.originals, &doubt.finding, reading);
            }
            Answer::Keep => {
                let current = doubt.current.map(|current| &doubt.readings[current]);
                current.into_iter().for_each(|it| self.glyphs.learn(&self.originals, &doubt.finding, it));
            }
        }
        self.answered.insert(doubt.identity());
        Ok(self.settle_twins(parts))
    }

    fn settle_twins(&mut self, parts: &mut [Part]) -> usize {
        let mut settled = 0;
        while !self.glyphs.is_empty() {
            let doubts = self.doubts(parts);
            let names = self.glyphs.trusted(&self.originals, parts, &doubts);
            let decided =
                doubts.iter().find_map(|doubt| Some((doubt, names.decide(&self.originals, doubt)?)));
            let Some((doubt, reading)) = decided else { break };
            if choose(&mut parts[doubt.part], doubt, reading).is_err() {
                break;
            }
            self.answered.insert(doubt.identity());
            settled += 1;
        }
        settled
    }

    fn doubt(
        &self,
        at: usize,
        part: &Part,
        finding: Finding,
        readings: Vec<String>,
        now: Option<&str>,
    ) -> Doubt {
        let certainty = if part.is_applied(&finding) { finding.confidence } else { 1.0 - finding.confidence };
        let current = readings.iter().position(|reading| Some(reading.as_str()) == now);
        let spot = self.originals.spot(finding.place, finding.was.chars().count());
        Doubt { part: at, finding, certainty, readings, current, spot }
    }

    /// A suspect for each character of a literal that has a likely other reading, and no finding yet.
    fn unsure_characters(&self, part: &Part, line: &Line) -> Vec<Finding> {
        if self.originals.characters(line.place()).is_empty() {
            return Vec::new();
        }
        let mut facts = Vec::new();
        part.dialect.parse(&line.text, Some(&mut facts));
        facts.retain(|fact| {
            matches!(fact.meaning, Meaning::Token(Token::Number | Token::Datum | Token::Text))
        });
        let is_found = |at: usize| {
            let own = part.listing.findings.iter().filter(|finding| finding.line == Some(line.number));
            own.into_iter().any(|finding| matches!(&finding.site, Site::Span(span) if span.contains(&at)))
        };
        let suspect = |at: usize| {
            let printed = self.originals.characters(line.text.place(at)).first()?;
            let (before, after) = (line.text.get(..at)?, line.text.get(at..)?.strip_prefix(printed.reading)?);
            let is_legal =
                |other: char| part.dialect.parse(&format!("{before}{other}{after}"), None) == Fit::Whole;
            let others = printed.alternatives.iter().filter(|it| it.1 >= WORTH_A_LOOK && it.0.is_ascii());
            let (others, chances): (Vec<char>, Vec<f32>) =
                others.copied().filter(|it| is_legal(it.0)).unzip();
            let (likeliest, others) = others.split_first().filter(|_| !is_found(at))?;
            let span = at..line.text.len() - after.len();
            let finding =
                Finding::at(Kind::Suspect, line, span, "the print is unclear here").reading(*likeliest);
            Some(Finding {
                confidence: chances.iter().sum(),
                ..others.iter().copied().fold(finding, Finding::or)
            })
        };
        facts.into_iter().flat_map(|fact| fact.span).filter_map(suspect).collect()
    }
}

impl Doubt {
    /// Its line in its part.
    pub fn line<'a>(&self, part: &'a Part) -> Option<&'a Line> {
        part.line(self.finding.line?)
    }

    /// The line as it would be with this reading.
    pub fn preview(&self, part: &Part, reading: &str) -> String {
        let around = |line: &Line| match &self.finding.site {
            Site::Span(span) => {
                Some([line.text.get(..span.start)?, reading, line.text.get(span.end..)?].concat())
            }
            _ => None,
        };
        self.line(part).and_then(around).unwrap_or_else(|| match reading {
            "" => "(add nothing)".into(),
            line => format!("add {line}"),
        })
    }

    fn identity(&self) -> Identity {
        (self.part, self.finding.place, self.finding.was.clone(), self.finding.why.clone())
    }
}

/// Puts a reading at a doubt's site. A doubt about a character becomes a finding of the part by that.
fn choose(part: &mut Part, doubt: &Doubt, reading: &str) -> Result<()> {
    if doubt.current.is_some_and(|current| doubt.readings[current] == reading) {
        return Ok(());
    }
    let mut edited = part.clone();
    let findings = &mut edited.listing.findings;
    let index = findings.iter().position(|finding| *finding == doubt.finding).unwrap_or(findings.len());
    findings.extend((index == findings.len()).then(|| doubt.finding.clone()));
    edited.choose(index, reading)?;
    *part = edited;
    Ok(())
}
