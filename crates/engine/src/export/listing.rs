//! A program as text that typein reads back as the same program.
//!
//! What its lines do not show is said above them as an article would say it, and only where it would be lost.

use typein_machine::{Body, Setup};

use super::expansion;
use crate::{Loaded, Options, Part};

impl Loaded {
    /// The first part or, on a calculator, every program under its name.
    pub fn clean_listing(&self) -> String {
        let called = self.parts[1..].iter().filter(|part| is_listed_too(part));
        let programs = Vec::from_iter(std::iter::once(self.main()).chain(called));
        let text = match programs.len() {
            1 => self.main().listing.text(),
            _ => {
                let named = |part: &&Part| format!("PROGRAM:{}\n{}", part.unit.name, part.listing.text());
                Vec::from_iter(programs.iter().map(named)).join("\n")
            }
        };
        let Setup { before, start, memory, .. } = &self.setup;
        let mut heading = Vec::from_iter(memory.map(|size| format!("It runs with {}.", expansion(size))));
        heading.extend(before.iter().map(|row| format!("Before loading it, type {row}")));
        let is_code = matches!(self.main().unit.body, Body::Code { .. });
        let call = |address| match self.model.spec().family {
            "atari" if is_code => format!("To start it, type X=USR({address})"),
            _ => format!("To start it, type SYS {address}"),
        };
        heading.extend(start.map(call));
        if self.foreign.is_some() || heading.is_empty() && self.shows_its_machine(&text) {
            return text;
        }
        heading.insert(0, format!("This program is for the {}.", self.model.spec().title));
        format!("{}\n\n{text}", heading.join("\n\n"))
    }

    /// The parts that the clean listing lacks.
    pub fn unlisted_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts[1..].iter().filter(|part| !is_listed_too(part))
    }

    fn shows_its_machine(&self, text: &str) -> bool {
        let again =
            Self::read("listing.txt", text.as_bytes(), &Options { as_is: true, ..Options::default() });
        again.is_ok_and(|again| again.model.spec().id == self.model.spec().id && again.foreign.is_none())
    }
}

fn is_listed_too(part: &Part) -> bool {
    part.calls_by_name() && !part.listing.lines.is_empty()
}
