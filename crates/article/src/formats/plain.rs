//! Plain text, as it comes from a file, a mail or a forum.

use std::ops::Range;

use typein_machine::{Place, Traced};

use super::{edited, typographic};
use crate::Document;

/// The rows without quoting marks, BBCode, a terminal's colours and invisible characters. Each is still one run
/// of its input row, or only has characters taken out.
pub(super) fn read(start: Place, text: &str) -> Vec<Traced> {
    let mut rows = Document::raw_rows(start, text);
    let quoted = quoted_rows(&rows);
    for (row, quoted) in rows.iter_mut().zip(quoted) {
        let start = if quoted { quote_marks(row) } else { 0 };
        let mut edits: Vec<(Range<usize>, &str)> = Vec::from_iter(quoted.then_some((0..start, "")));
        edits.extend(bbcode(row).filter(|tag| tag.start >= start).map(|tag| (tag, "")));
        edits.extend(colour_codes(row).filter(|code| code.start >= start).map(|code| (code, "")));
        if !row.is_ascii() {
            edits.extend(
                row.char_indices().filter_map(|(at, c)| Some((at..at + c.len_utf8(), typographic(c)?))),
            );
        }
        if !edits.is_empty() {
            edits.sort_by_key(|edit| edit.0.start);
            edits.dedup_by(|later, earlier| later.0.start < earlier.0.end);
            *row = edited(row, edits);
        }
    }
    rows
}

/// Which rows are quoted. A wrapped line may go on with `>` too, but then neither of its neighbours does.
fn quoted_rows(rows: &[Traced]) -> Vec<bool> {
    let marked: Vec<bool> = rows.iter().map(|row| quote_marks(row) > 0).collect();
    let is_quoted = |index: usize| {
        let above = index.checked_sub(1);
        above.is_none_or(|above| marked[above] || rows[above].trim().is_empty() || rows[above].ends_with(':'))
            || marked.get(index + 1) == Some(&true)
    };
    (0..rows.len()).map(|index| marked[index] && is_quoted(index)).collect()
}

/// The length of the `> > ` that a row starts with. Before a line number it may also be a machine's prompt.
fn quote_marks(row: &str) -> usize {
    if !row.trim_start().starts_with('>') {
        return 0;
    }
    let marks = pattern!(r"^( {0,3}(?:> ?)*>(?: |$))|^(\s*>+)\d+ +[A-Za-z?]").captures(row);
    marks.and_then(|marks| marks.get(1).or(marks.get(2))).map_or(0, |marks| marks.end())
}

/// The tags that a forum puts around a listing or a quotation.
fn bbcode(row: &str) -> impl Iterator<Item = Range<usize>> {
    let tags =
        || pattern!(r"(?i)\[(code|quote|pre)([= ][^\]]{0,200})?\]|\[/(code|quote|pre)\]").find_iter(row);
    let is_tagged = row.trim_start().starts_with('[') || row.contains("[/") || row.contains("[code");
    is_tagged.then(tags).into_iter().flatten().map(|tag| tag.range())
}

/// The codes that colour a terminal's text. One inside a string is the program's own.
fn colour_codes(row: &str) -> impl Iterator<Item = Range<usize>> {
    let codes = row.contains('\x1b').then(|| pattern!(r"\x1b\[[0-9;]*m").find_iter(row));
    let (mut scanned, mut quotes) = (0, 0);
    codes.into_iter().flatten().map(|code| code.range()).filter(move |code| {
        quotes += row[std::mem::replace(&mut scanned, code.end)..code.start].matches('"').count();
        quotes % 2 == 0 || code.end == row.len()
    })
}
