//! The editor's questions. The engine counts a row in bytes of UTF-8 and the page in units of UTF-16.

use std::ops;

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein_engine::editor::{self, Draft, Purpose};
use typein_machine::{self as machine, Kind, Site};
use wasm_bindgen::prelude::*;

use crate::{Program, Result, js};

/// The most findings that are sent to be shown. All are counted.
const MOST_MARKS: usize = 500;

#[derive(Serialize, Tsify)]
pub struct Review {
    marks: Vec<Mark>,
    repairs: usize,
    doubts: usize,
    problems: usize,
}

/// A finding, in the editor's text.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Mark {
    kind: MarkKind,
    line: Option<u32>,
    was: String,
    now: Option<String>,
    why: String,
    adds_line: bool,
    is_applied: bool,
    site: Option<Range>,
    choices: Vec<Choice>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum MarkKind {
    Fixed,
    Guessed,
    Suspect,
    Unresolved,
}

/// Another reading, and the edit that takes it.
#[derive(Serialize, Tsify)]
struct Choice {
    purpose: ChoicePurpose,
    reading: String,
    range: Range,
    text: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum ChoicePurpose {
    Apply,
    Alternative,
    Undo,
}

#[derive(Serialize, Tsify)]
struct Range {
    from: Position,
    to: Position,
}

/// Rows and columns count from 0.
#[derive(Serialize, Tsify)]
struct Position {
    row: usize,
    column: usize,
}

/// The tokens of one row: the columns at which each starts and ends, and its style.
#[derive(Serialize, Tsify)]
pub struct Tokens(Vec<(usize, usize, &'static str)>);

#[derive(Serialize, Tsify)]
pub struct Help {
    site: Range,
    title: String,
    text: &'static str,
}

#[wasm_bindgen]
impl Program {
    /// Takes the editor's text for a part, and gives its findings.
    pub fn check(&mut self, part: usize, text: &str) -> Result<Ts<Review>> {
        let draft = self.drafts.get_mut(part).ok_or(NO_SUCH_PART)?;
        draft.set_text(text);
        let mut marks = draft.marks();
        let repairs = marks.iter().filter(|mark| mark.is_applied).count();
        let problems = marks.iter().filter(|mark| mark.finding.kind == Kind::Unresolved).count();
        let doubts = marks.len() - repairs - problems;
        // Sure repairs are the first to be left out.
        let is_sure = |mark: &editor::Mark| mark.finding.kind == Kind::Fixed;
        let mut room = MOST_MARKS.saturating_sub(marks.iter().filter(|mark| !is_sure(mark)).count());
        marks.retain(|mark| !is_sure(mark) || room.checked_sub(1).map(|left| room = left).is_some());
        let marks = marks.into_iter().take(MOST_MARKS).map(|it| mark(draft, it)).collect();
        Ok(js(Review { marks, repairs, doubts, problems }))
    }

    /// The tokens of each of some rows, which need not have been checked yet.
    pub fn tokens(&self, part: usize, rows: Vec<String>) -> Result<Vec<Ts<Tokens>>> {
        let dialect = self.draft(part)?.part().dialect;
        let tokens = |row: &String| {
            let token = |(span, token): (ops::Range<usize>, machine::Token)| {
                (column(row, span.start), column(row, span.end), style(token))
            };
            js(Tokens(editor::tokens(dialect, row).into_iter().map(token).collect()))
        };
        Ok(rows.iter().map(tokens).collect())
    }

    pub fn help(&self, part: usize, row: usize, column: usize) -> Result<Option<Ts<Help>>> {
        let draft = self.draft(part)?;
        let at = |byte| editor::Position { row, byte };
        let help = draft.rows().get(row).and_then(|text| draft.help(at(byte(text, column))));
        Ok(help.map(|editor::Help { span, title, text }| {
            js(Help { site: range(draft, at(span.start)..at(span.end)), title, text })
        }))
    }
}

const NO_SUCH_PART: &str = "the program has no such part";

impl Program {
    fn draft(&self, part: usize) -> Result<&Draft> {
        Ok(self.drafts.get(part).ok_or(NO_SUCH_PART)?)
    }
}

fn mark(draft: &Draft, editor::Mark { finding, is_applied, site, choices }: editor::Mark) -> Mark {
    let choice = |editor::Choice { purpose, reading, edit }| Choice {
        purpose: match purpose {
            Purpose::Apply => ChoicePurpose::Apply,
            Purpose::Alternative => ChoicePurpose::Alternative,
            Purpose::Undo => ChoicePurpose::Undo,
        },
        reading,
        range: range(draft, edit.range),
        text: edit.text,
    };
    Mark {
        kind: match finding.kind {
            Kind::Fixed => MarkKind::Fixed,
            Kind::Guessed => MarkKind::Guessed,
            Kind::Suspect => MarkKind::Suspect,
            Kind::Unresolved => MarkKind::Unresolved,
        },
        line: finding.line,
        was: finding.was,
        now: finding.now,
        why: finding.why,
        adds_line: finding.site == Site::NewLine,
        is_applied,
        site: site.map(|site| range(draft, site)),
        choices: choices.into_iter().map(choice).collect(),
    }
}

fn range(draft: &Draft, range: ops::Range<editor::Position>) -> Range {
    let end = |editor::Position { row, byte }| Position { row, column: column(&draft.rows()[row], byte) };
    Range { from: end(range.start), to: end(range.end) }
}

fn style(token: machine::Token) -> &'static str {
    use machine::Token::*;
    match token {
        LineNumber => "line",
        Keyword => "keyword",
        Name => "name",
        Number | Datum => "number",
        Text => "text",
        Remark => "remark",
        Operator | Punctuation => "sign",
    }
}

fn column(row: &str, byte: usize) -> usize {
    row[..row.floor_char_boundary(byte)].encode_utf16().count()
}

fn byte(row: &str, column: usize) -> usize {
    let units = row.char_indices().flat_map(|(at, character)| std::iter::repeat_n(at, character.len_utf16()));
    units.chain([row.len()]).take(column + 1).last().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_as_javascript_does() {
        let row = "𝑖→A";
        assert_eq!([0, 4, 7, 8].map(|byte| column(row, byte)), [0, 2, 3, 4]);
        assert_eq!([0, 1, 2, 3, 4, 9].map(|column| byte(row, column)), [0, 0, 4, 7, 8, 8]);
    }
}
