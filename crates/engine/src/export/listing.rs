//! A program as text that typein reads back as the same program.
//!
//! What its lines do not show is said above them as an article would say it, and only where it would be lost.

use typein_machine::{Body, Setup};

use super::expansion;
use crate::{Loaded, Options, Part};

impl Loaded {
    /// The first part or, on a calculator, every program under its name.
    pub fn clean_listing(&self) -> String {
        let called = Vec::from_iter(self.parts[1..].iter().filter(|part| is_listed_too(part)));
        let named = |part: &Part| format!("PROGRAM:{}\n{}", part.unit.name, part.listing.text());
        let text = match called[..] {
            [] => self.main().listing.text(),
            _ => Vec::from_iter(std::iter::once(self.main()).chain(called).map(named)).join("\n"),
        };
        let (before, setup) = (&self.setup.before[..], self.setup_sentences());
        if self.foreign.is_some() || setup.is_empty() && self.reads_back(&text, before) {
            return text;
        }
        let machine = format!("This program is for the {}.", self.model.spec().title);
        let under = |typed: &[String], text: &str| {
            let orders = typed.iter().map(|row| format!("Before loading it, type {row}\n\n"));
            format!("{machine}\n\n{setup}{}{text}", String::from_iter(orders))
        };
        let article = under(before, &text);
        if self.reads_back(&article, before) {
            return article;
        }
        // Prose is searched only for POKEs, and a few rows of code may be overlooked beneath it.
        let other = match self.main().unit.body {
            Body::Code { .. } => {
                Some(format!("; {machine}\n{text}")).filter(|_| setup.is_empty() && before.is_empty())
            }
            _ => self.with_first_lines().map(|text| {
                if setup.is_empty() && self.reads_back(&text, &[]) { text } else { under(&[], &text) }
            }),
        };
        other.filter(|other| self.reads_back(other, &[])).unwrap_or(article)
    }

    /// The parts that the clean listing lacks.
    pub fn unlisted_parts(&self) -> impl Iterator<Item = &Part> {
        self.parts[1..].iter().filter(|part| !is_listed_too(part))
    }

    /// A paragraph for the memory that it needs, and one for where it starts.
    fn setup_sentences(&self) -> String {
        let Setup { start, memory, .. } = self.setup;
        let call = |address| match self.model.spec().family {
            "atari" => format!("To start it, type X=USR({address})\n\n"),
            _ => format!("To start it, type SYS {address}\n\n"),
        };
        let memory = memory.map(|size| format!("It runs with {}.\n\n", expansion(size)));
        memory.into_iter().chain(start.map(call)).collect()
    }

    /// A program of one part, with what is typed before loading as its first lines.
    fn with_first_lines(&self) -> Option<String> {
        let program = self.setup.as_first_lines(self.model, &self.program()).ok()?;
        let [main] = &program.units[..] else { return None };
        (!self.setup.before.is_empty())
            .then(|| self.model.list(main).iter().map(|line| format!("{}\n", line.text)).collect())
    }

    fn reads_back(&self, text: &str, before: &[String]) -> bool {
        let again =
            Self::read("listing.txt", text.as_bytes(), &Options { as_is: true, ..Options::default() });
        again.is_ok_and(|again| {
            again.model.spec().id == self.model.spec().id
                && again.foreign.is_none()
                && again.setup.before == before
        })
    }
}

fn is_listed_too(part: &Part) -> bool {
    part.calls_by_name() && !part.listing.lines.is_empty()
}
