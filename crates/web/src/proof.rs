//! Proofreading a program that was read from pictures.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein_engine::proof::{self, Answer};
use typein_engine::{Part, Spot};
use typein_machine::{Bounds, Site};
use wasm_bindgen::prelude::*;

use crate::{Program, Result, js, refusal};

#[derive(Serialize, Tsify)]
pub struct Proof {
    /// Each printed row of the listing.
    rows: Vec<Print>,
    /// Least certain first.
    doubts: Vec<Doubt>,
}

/// Some characters in a picture.
#[derive(Serialize, Tsify)]
struct Print {
    /// The position of its file among the inputs.
    input: u32,
    page: u32,
    area: Area,
    /// The whole row that they stand in.
    row: Area,
}

/// In the pixels of a page's picture.
#[derive(Serialize, Tsify)]
struct Area {
    left: u32,
    top: u32,
    width: u32,
    height: u32,
}

#[derive(Serialize, Tsify)]
struct Doubt {
    print: Print,
    why: String,
    part: usize,
    /// Its row in the editor.
    row: Option<usize>,
    /// The line before the doubtful place, at it, and after it.
    line: (String, String, String),
    /// What else could stand there.
    others: Vec<String>,
}

#[wasm_bindgen]
impl Program {
    /// For the text that was last checked.
    pub fn proof(&mut self) -> Ts<Proof> {
        let parts = self.loaded().parts;
        let lines = parts.iter().flat_map(|part| &part.listing.lines);
        let rows = lines.flat_map(|line| self.read.originals.spots(line)).map(print).collect();
        self.doubts = self.proofreader.doubts(&parts);
        self.doubts.retain(|doubt| doubt.spot.is_some());
        let doubts = self.doubts.iter().filter_map(|doubt| self.doubt(doubt, &parts[doubt.part])).collect();
        js(Proof { rows, doubts })
    }

    /// Settles a doubt of the last [`proof`](Self::proof), with another reading or as it stands. That may settle
    /// others. Gives each part's new text.
    pub fn settle(&mut self, doubt: usize, reading: Option<String>) -> Result<Vec<String>> {
        let (mut parts, doubts) = (self.loaded().parts, std::mem::take(&mut self.doubts));
        let doubt = doubts.get(doubt).ok_or("that doubt has been settled")?;
        let answer = reading.as_deref().map_or(Answer::Keep, Answer::Reading);
        self.proofreader.answer(&mut parts, doubt, answer).map_err(refusal)?;
        self.drafts.iter_mut().zip(parts).for_each(|(draft, part)| draft.rebase(part));
        Ok(self.drafts.iter().map(|draft| draft.rows().join("\n")).collect())
    }
}

impl Program {
    fn doubt(&self, doubt: &proof::Doubt, part: &Part) -> Option<Doubt> {
        let text = doubt.line(part).map_or("", |line| line.text.as_str());
        let span = match &doubt.finding.site {
            Site::Span(span) if text.get(span.clone()).is_some() => span.clone(),
            _ => 0..0,
        };
        let others = doubt.readings.iter().enumerate().filter(|&(index, _)| Some(index) != doubt.current);
        Some(Doubt {
            print: print(doubt.spot?),
            why: doubt.finding.why.clone(),
            part: doubt.part,
            row: doubt.finding.line.and_then(|line| self.drafts[doubt.part].row_of(line)),
            line: (text[..span.start].into(), text[span.clone()].into(), text[span.end..].into()),
            others: others.map(|(_, reading)| reading.clone()).collect(),
        })
    }
}

fn print(Spot { input, page, bounds, row, .. }: Spot) -> Print {
    let area = |it: Bounds| Area { left: it.left, top: it.top, width: it.width(), height: it.height() };
    Print { input, page, area: area(bounds), row: area(row) }
}
