//! A draft's findings in its text, each with the edits that would give it another reading.

use std::ops::Range;

use typein_machine::{Finding, Kind, Place, Site, split_number};

use super::{Draft, Position, within};

pub struct Mark {
    pub finding: Finding,
    /// Whether the text holds the finding's `now`.
    pub is_applied: bool,
    /// What to mark, within one row. `None` for a finding about the whole program.
    pub site: Option<Range<Position>>,
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub purpose: Purpose,
    pub reading: String,
    pub edit: Edit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    /// Applies a suggestion, or a repair that was undone.
    Apply,
    Alternative,
    /// Goes back to what the input has.
    Undo,
}

/// Text to put in the place of a range.
pub struct Edit {
    pub range: Range<Position>,
    pub text: String,
}

impl Draft {
    /// In the order of the text.
    pub fn marks(&self) -> Vec<Mark> {
        let findings = (0..self.part.listing.findings.len()).map(|index| self.mark(index));
        let strays = self.strays.iter().map(|(row, why)| Mark {
            finding: Finding::general(Kind::Unresolved, Place::NOWHERE, why),
            is_applied: false,
            site: Some(self.whole(*row)),
            choices: Vec::new(),
        });
        let mut marks: Vec<Mark> = findings.chain(strays).collect();
        marks.sort_by_key(|mark| mark.site.as_ref().map(|site| site.start));
        marks
    }

    fn mark(&self, index: usize) -> Mark {
        let finding = &self.part.listing.findings[index];
        let (readings, standing) = (self.part.readings(index), self.part.reading(index).unwrap_or_default());
        let choice = |reading: &String| {
            let purpose = if *reading == readings[0] {
                Purpose::Undo
            } else if Some(reading) == finding.now.as_ref() {
                Purpose::Apply
            } else {
                Purpose::Alternative
            };
            let edit = match &finding.site {
                Site::Span(span) => self.exchange(finding.line?, span.clone(), reading)?,
                _ if reading.is_empty() => self.remove_line(self.find_row(standing)?),
                _ => self.add_line(reading, self.find_row(standing)),
            };
            Some(Choice { purpose, reading: reading.clone(), edit })
        };
        let mut choices = Vec::from_iter(readings.iter().filter(|it| *it != standing).filter_map(choice));
        choices.sort_by_key(|choice| choice.purpose);
        let site = self.site(finding, standing);
        Mark { finding: finding.clone(), is_applied: self.part.is_applied(finding), site, choices }
    }

    fn site(&self, finding: &Finding, standing: &str) -> Option<Range<Position>> {
        if let Some(added) = self.find_row(standing).filter(|_| finding.site == Site::NewLine) {
            return Some(self.whole(added));
        }
        let row = self.row_of(finding.line?)?;
        let span = match &finding.site {
            Site::Span(span) if self.is_spelled_alike(finding.line?) => Some(span.clone()),
            _ if finding.was.is_empty() => None,
            _ => self.rows[row].find(&finding.was).map(|start| start..start + finding.was.len()),
        };
        let span = span.filter(|span| self.rows[row].get(span.clone()).is_some());
        Some(span.map_or_else(|| self.whole(row), |span| within(row, span)))
    }

    fn exchange(&self, line: u32, span: Range<usize>, reading: &str) -> Option<Edit> {
        let (row, listed) = (self.row_of(line)?, &self.part.line(line)?.text);
        Some(if self.is_spelled_alike(line) {
            Edit { range: within(row, span), text: reading.into() }
        } else {
            Edit {
                range: self.whole(row),
                text: [&listed[..span.start], reading, &listed[span.end..]].concat(),
            }
        })
    }

    /// Types a line where it belongs, or over the row that it `replaces`.
    fn add_line(&self, line: &str, replaces: Option<usize>) -> Edit {
        let number = split_number(line).0.filter(|_| self.part.is_numbered());
        if let Some(row) = replaces.or(number.and_then(|number| self.row_of(number))) {
            return Edit { range: self.whole(row), text: line.into() };
        }
        match number.and_then(|number| self.homes.range(..number).next_back()) {
            Some((_, &above)) => {
                let end = self.whole(above).end;
                Edit { range: end..end, text: format!("\n{line}") }
            }
            None => Edit { range: within(0, 0..0), text: format!("{line}\n") },
        }
    }

    /// Takes a line out, and puts back the one whose number it took.
    fn remove_line(&self, row: usize) -> Edit {
        let number = self.line_at(row).filter(|_| self.part.is_numbered());
        let displaced = number.and_then(|number| self.read.line(number));
        if let Some(line) = displaced.filter(|line| *line.text != self.rows[row]) {
            return Edit { range: self.whole(row), text: line.text.to_string() };
        }
        let range = match row.checked_sub(1) {
            Some(above) => self.whole(above).end..self.whole(row).end,
            None if self.rows.len() > 1 => self.whole(0).start..self.whole(1).start,
            None => self.whole(0),
        };
        Edit { range, text: String::new() }
    }

    /// Whether a line's row is just as it is listed, so that its spans hold for both.
    fn is_spelled_alike(&self, line: u32) -> bool {
        self.row_of(line).zip(self.part.line(line)).is_some_and(|(row, line)| self.rows[row] == *line.text)
    }

    fn find_row(&self, text: &str) -> Option<usize> {
        if text.is_empty() { None } else { self.rows.iter().position(|row| row == text) }
    }

    fn whole(&self, row: usize) -> Range<Position> {
        within(row, 0..self.rows[row].len())
    }
}
