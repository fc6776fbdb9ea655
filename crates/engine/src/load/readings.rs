//! Swapping one reading of a finding for another: taking an alternative, applying a suggestion, undoing a repair.
//!
//! The finding stays, so that the choice can be seen and made again. A repair that is undone becomes a suspect,
//! with the repair as its suggestion. A suggestion that is applied is still a suspect.

use std::ops::Range;

use typein_machine::{Finding, Kind, Line, Site, split_number};

use super::part::Part;
use crate::{Error, Result};

impl Part {
    /// All that could stand at the site of finding `index`, with what the input has first. For a line that could
    /// be added, that is the empty text. There are none if nothing can be exchanged.
    pub fn readings(&self, index: usize) -> Vec<String> {
        let Some(finding) = self.listing.findings.get(index) else { return Vec::new() };
        let mut readings = match finding.site {
            Site::Span(_) if self.reading(index).is_some() => vec![finding.was.clone()],
            Site::NewLine => vec![String::new()],
            _ => return Vec::new(),
        };
        for reading in finding.now.iter().chain(&finding.alternatives) {
            if !readings.contains(reading) {
                readings.push(reading.clone());
            }
        }
        if readings.len() > 1 { readings } else { Vec::new() }
    }

    /// What stands at the site of finding `index` now.
    pub fn reading(&self, index: usize) -> Option<&str> {
        self.standing(self.listing.findings.get(index)?)
    }

    /// Whether a finding's `now` is what the listing holds.
    pub fn is_applied(&self, finding: &Finding) -> bool {
        finding.kind.is_applied() || finding.now.is_some() && self.standing(finding) == finding.now.as_deref()
    }

    /// Puts `reading` at the site of finding `index`, then builds and reviews the part again. The findings are
    /// sorted anew, so indices do not last.
    pub fn choose(&mut self, index: usize, reading: &str) -> Result<()> {
        let finding =
            self.listing.findings.get(index).ok_or_else(|| refusal(reading, "there is no such finding"))?;
        let known = self.kept.iter().position(|kept| kept == finding);
        let mut edited = self.clone();
        edited.kept.extend(known.is_none().then(|| finding.clone()));
        edited.swap(known.unwrap_or(edited.kept.len() - 1), reading)?;
        edited.finish();
        *self = edited;
        Ok(())
    }

    /// [Chooses](Self::choose) a reading as typein's own guess, because of the `trouble` with the one that stands.
    pub(crate) fn prefer(
        &mut self,
        index: usize,
        reading: &str,
        trouble: &str,
        confidence: f32,
    ) -> Result<()> {
        let finding = self.listing.findings[index].clone();
        let rejected = self.reading(index).unwrap_or_default().to_owned();
        let why = format!("this reading plays, while with `{rejected}` {trouble}");
        self.kept.retain(|kept| *kept != finding);
        self.kept.push(Finding { kind: Kind::Guessed, now: Some(rejected), why, confidence, ..finding });
        self.swap(self.kept.len() - 1, reading).map(|()| self.finish())
    }

    /// Adds a doubt that no review of the text could raise.
    pub fn add_finding(&mut self, finding: Finding) {
        self.note(finding);
        self.finish();
    }

    /// Takes back the repair that changed `printed` in a line, as the prose has another change for it.
    pub(super) fn without_repair_of(&mut self, number: u32, printed: &str) -> &mut Self {
        let is_it =
            |kept: &Finding| kept.line == Some(number) && kept.kind.is_applied() && kept.was == printed;
        if let Some(index) = self.kept.iter().position(is_it)
            && self.swap(index, printed).is_ok()
        {
            self.kept.remove(index);
        }
        self
    }

    /// Makes a change that a new finding accounts for, whose span still holds what it `was`.
    pub(super) fn edit(&mut self, finding: Finding, now: &str) -> Result<()> {
        self.kept.push(finding);
        self.swap(self.kept.len() - 1, now).inspect_err(|_| _ = self.kept.pop())
    }

    /// Applies every suggestion. Of two that overlap, the later is left as it is.
    pub(super) fn apply_suggestions(&mut self) {
        self.finish();
        let is_open = |finding: &&Finding| finding.is_suggestion() && !self.is_applied(finding);
        let mut open: Vec<Finding> = self.listing.findings.iter().filter(is_open).cloned().collect();
        // Lines without numbers each go first, so the last must be typed first.
        let spans = open.iter().filter(|finding| finding.site != Site::NewLine).count();
        open.sort_by_key(|finding| finding.site == Site::NewLine);
        if !self.is_numbered() {
            open[spans..].reverse();
        }
        self.kept.retain(|kept| !open.contains(kept));
        let first = self.kept.len();
        self.kept.append(&mut open);
        for index in first..self.kept.len() {
            let now = self.kept[index].now.clone().unwrap_or_default();
            // A suggestion that no longer fits stays a doubt, as it was.
            let _ = self.swap(index, &now);
        }
    }

    fn standing(&self, finding: &Finding) -> Option<&str> {
        match &finding.site {
            Site::Span(span) => self.line(finding.line?)?.text.get(span.clone()),
            Site::NewLine => Some(self.added(finding).map_or("", |at| &self.listing.lines[at].text)),
            Site::Elsewhere => None,
        }
    }

    /// Where the line is that a finding suggests, if it was typed.
    fn added(&self, finding: &Finding) -> Option<usize> {
        let is_new = |line: &Line| self.is_numbered() || !line.place().is_somewhere();
        self.listing
            .lines
            .iter()
            .position(|line| Some(line.text.as_str()) == finding.now.as_deref() && is_new(line))
    }

    /// Changes the reading of a kept finding. No kept finding is dropped or moved.
    fn swap(&mut self, index: usize, reading: &str) -> Result<()> {
        let undone = match self.kept[index].site.clone() {
            Site::Span(span) => {
                self.swap_span(index, span, reading)?;
                reading == self.kept[index].was
            }
            Site::NewLine => {
                self.swap_line(index, reading)?;
                reading.is_empty()
            }
            Site::Elsewhere => return Err(refusal(reading, "this finding has nothing to exchange")),
        };
        let finding = &mut self.kept[index];
        if undone && finding.kind.is_applied() {
            finding.kind = Kind::Suspect;
        } else if !undone && finding.now.as_deref() != Some(reading) {
            finding.alternatives.retain(|alternative| alternative != reading);
            finding.alternatives.splice(..0, finding.now.replace(reading.to_owned()));
        }
        Ok(())
    }

    fn swap_span(&mut self, index: usize, span: Range<usize>, reading: &str) -> Result<()> {
        let position = self.kept[index].line.and_then(|number| self.position(number));
        let position = position.filter(|&at| self.listing.lines[at].text.get(span.clone()).is_some());
        let position = position.ok_or_else(|| refusal(reading, "the line has changed since"))?;
        let Line { number: old, mut text } = self.listing.lines[position].clone();
        text.replace(span.clone(), reading);
        let number = if self.is_numbered() { split_number(&text).0 } else { Some(old) };
        let number = number.ok_or_else(|| refusal(reading, "the line would have no number"))?;
        if number != old && self.position(number).is_some() {
            return Err(refusal(reading, format!("there is a line {number} already")));
        }
        for (other, finding) in
            self.kept.iter_mut().enumerate().filter(|(_, finding)| finding.line == Some(old))
        {
            finding.line = Some(number);
            finding.site = match &finding.site {
                Site::Span(_) if other == index => Site::Span(span.start..span.start + reading.len()),
                Site::Span(own) => moved(own, &span, reading.len()),
                site => site.clone(),
            };
        }
        self.listing.lines[position] = Line { number, text };
        if number != old {
            self.listing.lines.sort_by_key(|line| line.number);
        }
        self.touch();
        Ok(())
    }

    fn swap_line(&mut self, index: usize, reading: &str) -> Result<()> {
        let line = (!reading.is_empty()).then(|| self.typed_line(reading)).transpose()?;
        let mut lines = self.listing.lines.clone();
        if let Some(added) = self.added(&self.kept[index]) {
            let number = lines.remove(added).number;
            lines.extend(self.displaced.extract_if(.., |displaced| displaced.number == number));
        }
        if let Some(line) =
            line.filter(|_| lines.iter().all(|line| line.text.as_str() != reading) || !self.is_numbered())
        {
            if self.is_numbered() {
                self.displaced.extend(lines.extract_if(.., |old| old.number == line.number));
                let on_it = self
                    .kept
                    .iter_mut()
                    .filter(|kept| kept.line == Some(line.number) && kept.site != Site::NewLine);
                on_it.for_each(|kept| kept.site = Site::Elsewhere);
            }
            lines.insert(0, Line { text: reading.into(), ..line });
        }
        self.set_lines(lines);
        Ok(())
    }
}

/// Where a span of a line is after `changed` has become `length` bytes long.
fn moved(span: &Range<usize>, changed: &Range<usize>, length: usize) -> Site {
    let shifted = |offset: usize| offset - changed.len() + length;
    if span.end <= changed.start {
        Site::Span(span.clone())
    } else if span.start >= changed.end {
        Site::Span(shifted(span.start)..shifted(span.end))
    } else if span.start <= changed.start && span.end >= changed.end && span != changed {
        Site::Span(span.start..shifted(span.end))
    } else {
        Site::Elsewhere
    }
}

fn refusal(reading: &str, cause: impl ToString) -> Error {
    Error::new(&format!("`{reading:.60}`"), cause)
}
