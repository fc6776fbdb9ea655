//! Turns the blocks of a program into its listing.

use std::collections::{BTreeMap, BTreeSet};

use typein_machine::{Dialect, Finding, Fit, Kind, Line, Listing, Site, Traced};

use crate::cut::{Count, Draft};
use crate::edit::{self, Edit};
use crate::model::Prose;
use crate::segment::{self, Block, Layout, Text, about_row};
use crate::{Alternative, Page, case, grammar, mend, renumbered, repeats};

/// No machine has room for this many lines, so a longer text is not worth repairing.
const LONGEST_PROGRAM: usize = 20_000;

/// The listing that some blocks make in a dialect: repaired if asked, respelled and sorted.
///
/// Its findings are the changes made and the doubts met on the way. Those of [`review`](crate::review) are
/// not among them.
pub fn repair(page: &Page, blocks: &[Block], dialect: &'static dyn Dialect, repair: bool) -> Listing {
    if grammar::is_numbered(dialect) {
        numbered(page, blocks, dialect, repair)
    } else {
        unnumbered(page, blocks, dialect, repair)
    }
}

/// The same, for a page that is known to be one listing in this dialect.
pub fn read(page: &Page, dialect: &'static dyn Dialect, repair: bool) -> Listing {
    let all = 0..page.rows.len();
    let blocks = match grammar::is_numbered(dialect) {
        true => segment::whole(&page.rows, dialect),
        false => {
            segment::segment(&page.rows, Layout { inputs: &[all], ..Layout::default() }, &[dialect], repair)
        }
    };
    self::repair(page, &blocks, dialect, repair)
}

fn numbered(page: &Page, blocks: &[Block], dialect: &dyn Dialect, repair: bool) -> Listing {
    let mut drafts: Vec<Draft> = blocks.iter().flat_map(Block::drafts).cloned().collect();
    let mut findings = Vec::new();
    for block in blocks {
        if let Text::Cut { left_out, .. } = &block.text {
            findings.extend_from_slice(left_out);
        }
    }
    findings
        .extend(blocks.first().and_then(|first| unnumbered_above(&page.rows[..first.rows.start], dialect)));
    drafts.iter_mut().for_each(|draft| respace(dialect, draft));
    findings.extend(delete(&mut drafts));
    if case::is_lower(&drafts) && !grammar::is_whole(dialect, "1 print") {
        drafts.iter_mut().for_each(case::raise);
    }
    let read: Vec<Option<(Line, Vec<Finding>)>> =
        if repair && drafts.len() <= LONGEST_PROGRAM && mend::is_needed(dialect, &drafts, &page.alternatives)
        {
            mend::mend(dialect, &drafts, &sorted(&page.alternatives), prose(page, &drafts))
                .into_iter()
                .map(Some)
                .collect()
        } else {
            drafts.iter().map(|draft| Some((Line::numbered(draft.text.clone())?, Vec::new()))).collect()
        };

    let texts: Vec<&str> = read.iter().flatten().map(|(line, _)| line.text.as_str()).collect();
    let mut spellings = dialect.respell_listing(&texts).into_iter();
    let mut lines: Vec<(Line, Vec<Finding>)> = Vec::new();
    for (draft, read) in drafts.iter().zip(read) {
        let Some((mut line, mut own)) = read else {
            findings.push(left_out(Kind::Unresolved, &draft.text));
            continue;
        };
        respell(&mut line, &spellings.next().unwrap_or_default(), &mut own);
        own.extend(miscount(draft, &line));
        lines.push((line, own));
    }
    findings.extend(repeats::findings(&lines.iter().map(|(line, _)| line).collect::<Vec<_>>()));
    let lines: BTreeMap<u32, _> = lines.into_iter().map(|read| (read.0.number, read)).collect();
    let mut lines: Vec<_> = lines.into_values().collect();
    if repair {
        renumbered::restore(dialect, &mut lines);
    }
    let (lines, own): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
    findings.extend(own.into_iter().flatten());
    findings.sort_by_key(|finding| finding.place);
    Listing { name: None, lines, findings }
}

/// The dialect reads its own lines, and those that still do not parse are searched like any others.
fn unnumbered(page: &Page, blocks: &[Block], dialect: &dyn Dialect, repair: bool) -> Listing {
    let mut listing =
        Listing { name: blocks.first().and_then(|first| first.name.clone()), ..Listing::default() };
    for block in blocks {
        let (shift, read) = (listing.lines.len() as u32, block.gathered_by(dialect));
        let lines = read.map_or(&block.lines, |read| &read.lines).iter();
        listing.lines.extend(lines.map(|line| Line { number: line.number + shift, ..line.clone() }));
        let findings = read.into_iter().flat_map(|read| &read.findings);
        listing
            .findings
            .extend(findings.map(|own| Finding { line: own.line.map(|line| line + shift), ..own.clone() }));
    }
    let is_left_to_us = |line: &Line| !grammar::is_whole(dialect, &line.text);
    if !repair || listing.lines.len() > LONGEST_PROGRAM || !listing.lines.iter().any(is_left_to_us) {
        return listing;
    }
    let draft = |line: &Line| Draft { text: line.text.clone(), number: line.number, ..Draft::default() };
    let drafts: Vec<_> = listing.lines.iter().map(draft).collect();
    for (line, (mended, findings)) in listing.lines.iter_mut().zip(mend::mend(
        dialect,
        &drafts,
        &sorted(&page.alternatives),
        Prose::default(),
    )) {
        let is_claimed = || {
            listing
                .findings
                .iter()
                .any(|finding| finding.line == Some(line.number) && finding.site != Site::Elsewhere)
        };
        // Letters side by side multiply, so a misread keyword such as `Lb1` may well be legal.
        let is_keyword = |word: &str| {
            word.len() > 2 && dialect.lexicon().keywords.iter().any(|keyword| keyword.name.trim() == word)
        };
        let mut changes = findings.iter().filter(|finding| finding.kind.is_applied()).peekable();
        let mends_keywords = changes.peek().is_some()
            && changes.all(|change| change.now.as_deref().is_some_and(|now| is_keyword(now.trim())));
        if (is_left_to_us(line) || mends_keywords) && !is_claimed() {
            *line = mended;
            listing.findings.extend(findings);
        }
    }
    listing
}

/// What the rows around and between a program's lines say.
fn prose(page: &Page, drafts: &[Draft]) -> Prose {
    const NEARBY_ROWS: usize = 200;
    let own: BTreeSet<usize> = drafts.iter().flat_map(|draft| draft.rows.clone()).collect();
    let (first, last) = (own.first().unwrap_or(&0), own.last().unwrap_or(&0));
    let nearby = first.saturating_sub(NEARBY_ROWS)..page.rows.len().min(last + 1 + NEARBY_ROWS);
    Prose::new(nearby.filter(|row| !own.contains(row)).map(|row| page.rows[row].as_str()))
}

fn sorted(rivals: &[Alternative]) -> Vec<Alternative> {
    let mut rivals = rivals.to_vec();
    rivals.sort_by_key(|rival| rival.place);
    rivals
}

fn left_out(kind: Kind, text: &Traced) -> Finding {
    about_row(kind, text, "this looks like part of the listing, but it has no line number and was left out")
}

/// Puts in or takes out the blank at a wrap where this dialect stumbles. Rows are joined before the dialect is
/// known, and another may not have minded.
fn respace(dialect: &dyn Dialect, draft: &mut Draft) {
    let reach = |text: &str| match dialect.parse(text, None) {
        Fit::Dead { at } => at,
        Fit::Whole | Fit::Prefix => usize::MAX,
    };
    for seam in 0..draft.seams.len() {
        let at = draft.seams[seam];
        let edit = if draft.text[at..].starts_with(' ') {
            Edit::new(at..at + 1, "")
        } else {
            Edit::new(at..at, " ")
        };
        if reach(&edit.applied_to(&draft.text)) > reach(&draft.text).saturating_add(2) && at > draft.label {
            draft.edit(&[edit]);
        }
    }
}

/// Takes out the lines whose number is later typed alone, and says so.
fn delete(drafts: &mut Vec<Draft>) -> Vec<Finding> {
    let deletions = || drafts.iter().filter(|draft| draft.body().is_empty());
    let last_rows: BTreeMap<u32, usize> = deletions().map(|draft| (draft.number, draft.rows.start)).collect();
    let finding = |draft: &Draft| {
        let why = format!("a number alone deletes line {}", draft.number);
        Finding { was: draft.text.to_string(), ..Finding::general(Kind::Suspect, draft.text.place(0), why) }
    };
    let findings = deletions().map(finding).collect();
    drafts.retain(|draft| last_rows.get(&draft.number).is_none_or(|&row| row < draft.rows.start));
    findings
}

/// Says so if the rows right above a program are statements whose numbers the page has lost.
fn unnumbered_above(rows: &[Traced], dialect: &dyn Dialect) -> Option<Finding> {
    const LOOKED_AT: usize = 8;
    let above = rows.iter().rev().take(3 * LOOKED_AT).map(Traced::trimmed).filter(|row| !row.is_empty());
    let above = above
        .take(LOOKED_AT)
        .take_while(|row| !row.starts_with(|c: char| c.is_ascii_digit()) && !row.ends_with(['.', ':']));
    let is_code = |row: &Traced| {
        row.starts_with(char::is_uppercase)
            && row.contains(['=', '"'])
            && row.len() < 200
            && !matches!(dialect.parse(&format!("1 {row}"), None), Fit::Dead { at: ..=5 })
            && !row.contains(char::is_lowercase)
    };
    let code: Vec<_> = above.filter(is_code).collect();
    (2 * code.len() >= LOOKED_AT).then(|| left_out(Kind::Unresolved, &code[0]))
}

fn miscount(draft: &Draft, line: &Line) -> Option<Finding> {
    let why = match draft.count? {
        Count::Mismatched => {
            "the line numbers here were scanned apart from their statements, and the two do not count the same".into()
        }
        Count::BackFrom(next) => format!("the page lacks the numbers from here to line {next}, so they were counted back from it"),
    };
    Some(Finding { site: Site::Elsewhere, ..Finding::at(Kind::Suspect, line, 0..line.text.len(), why) })
}

/// Puts a line into the dialect's own notation, and moves its findings along.
fn respell(line: &mut Line, respelled: &str, findings: &mut [Finding]) {
    if respelled == line.text.as_str() {
        return;
    }
    let edits = differences(&line.text, respelled);
    let text = edit::apply(&line.text, &edits);
    for finding in findings {
        let Site::Span(span) = &finding.site else { continue };
        let held = &line.text[span.clone()];
        let before = edits.iter().filter(|edit| edit.span.end <= span.start);
        let start = span.start.saturating_add_signed(before.map(Edit::growth).sum());
        let nearest = text.match_indices(held).map(|found| found.0).min_by_key(|at| at.abs_diff(start));
        finding.site = nearest.map_or(Site::Elsewhere, |at| Site::Span(at..at + held.len()));
    }
    line.text = text;
}

/// The edits between two spellings of a line, string by string.
fn differences(old: &str, new: &str) -> Vec<Edit> {
    if old.matches('"').count() != new.matches('"').count() {
        return vec![Edit::between(old, new)];
    }
    let mut start = 0;
    let pieces = old.split('"').zip(new.split('"')).map(|(old, new)| {
        let Edit { span, text } = Edit::between(old, new);
        let edit = Edit::new(start + span.start..start + span.end, text);
        start += old.len() + 1;
        edit
    });
    pieces.filter(|edit| !edit.span.is_empty() || !edit.text.is_empty()).collect()
}
