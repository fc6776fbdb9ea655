//! Turns a program that was found into its listing.

use std::collections::{BTreeMap, BTreeSet};

use typein_machine::{Dialect, Finding, Fit, Kind, Line, Listing, Site, Traced};

use crate::cut::{Draft, Gap, cut};
use crate::edit::{self, Edit};
use crate::find::{gathered, group};
use crate::model::Prose;
use crate::{Found, Page, Rival, case, grammar, mend, renumbered};

/// No machine has room for this many lines, so a longer text is not worth repairing.
const LONGEST_PROGRAM: usize = 20_000;

/// The listing of a program: cut into lines, repaired if asked, respelled and sorted.
///
/// Its findings are the changes made and the doubts met on the way. Those of [`review`](crate::review) are
/// not among them. A foreign program is never repaired.
pub fn read(page: &Page, found: &Found, dialect: &'static dyn Dialect, repair: bool) -> Listing {
    let end = found.rows.end.min(page.rows.len());
    let found = Found { rows: found.rows.start.min(end)..end, ..found.clone() };
    let repair = repair && found.foreign.is_none();
    if grammar::is_numbered(dialect) {
        numbered(page, &found, dialect, repair)
    } else {
        unnumbered(page, &found, dialect, repair)
    }
}

fn numbered(page: &Page, found: &Found, dialect: &dyn Dialect, repair: bool) -> Listing {
    let rows = &page.rows[found.rows.clone()];
    let cut = cut(rows, &[dialect]);
    let stray = |(above, row): &(usize, Traced)| Finding {
        line: cut.drafts.get(*above).map(|draft| draft.number),
        ..left_out(Kind::Suspect, row)
    };
    let mut findings: Vec<_> = cut.strays.iter().map(stray).collect();
    findings.extend(unnumbered_above(&page.rows[..found.rows.start], dialect));
    let mut drafts = group::without_junk(cut.drafts, rows, true);
    findings.extend(delete(&mut drafts));
    if case::is_lower(&drafts) && !grammar::is_whole(dialect, "1 print") {
        drafts.iter_mut().for_each(case::raise);
    }
    let read: Vec<Option<(Line, Vec<Finding>)>> =
        if repair && drafts.len() <= LONGEST_PROGRAM && mend::is_needed(dialect, &drafts, &page.rivals) {
            mend::mend(dialect, &drafts, &sorted(&page.rivals), prose(page, found, &drafts))
                .into_iter()
                .map(Some)
                .collect()
        } else {
            drafts.iter().map(|draft| Some((Line::numbered(draft.text.clone())?, Vec::new()))).collect()
        };

    let mut lines: BTreeMap<u32, (Line, Vec<Finding>)> = BTreeMap::new();
    for (draft, read) in drafts.iter().zip(read) {
        let Some((mut line, mut own)) = read else {
            findings.push(left_out(Kind::Unresolved, &draft.text));
            continue;
        };
        respell(dialect, &mut line, &mut own);
        own.extend(doubts(draft, &line, lines.get(&line.number).map(|earlier| &earlier.0)));
        lines.insert(line.number, (line, own));
    }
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
fn unnumbered(page: &Page, found: &Found, dialect: &dyn Dialect, repair: bool) -> Listing {
    let gathered = gathered::listing(page, &found.rows, dialect, repair).filter(|_| found.foreign.is_none());
    let mut listing = gathered.unwrap_or_else(|| {
        let rows = page.rows[found.rows.clone()].iter().map(Traced::trimmed).filter(|row| !row.is_empty());
        Listing {
            lines: rows.zip(1..).map(|(text, number)| Line { number, text }).collect(),
            ..Listing::default()
        }
    });
    let is_left_to_us = |line: &Line| !grammar::is_whole(dialect, &line.text);
    if !repair || listing.lines.len() > LONGEST_PROGRAM || !listing.lines.iter().any(is_left_to_us) {
        return listing;
    }
    let draft = |line: &Line| Draft { text: line.text.clone(), number: line.number, ..Draft::default() };
    let drafts: Vec<_> = listing.lines.iter().map(draft).collect();
    for (line, (mended, findings)) in
        listing.lines.iter_mut().zip(mend::mend(dialect, &drafts, &sorted(&page.rivals), Prose::default()))
    {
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
fn prose(page: &Page, found: &Found, drafts: &[Draft]) -> Prose {
    const NEARBY_ROWS: usize = 200;
    let own: BTreeSet<usize> =
        drafts.iter().flat_map(|draft| draft.rows.clone()).map(|row| found.rows.start + row).collect();
    let nearby =
        found.rows.start.saturating_sub(NEARBY_ROWS)..page.rows.len().min(found.rows.end + NEARBY_ROWS);
    Prose::new(nearby.filter(|row| !own.contains(row)).map(|row| page.rows[row].as_str()))
}

fn sorted(rivals: &[Rival]) -> Vec<Rival> {
    let mut rivals = rivals.to_vec();
    rivals.sort_by_key(|rival| rival.place);
    rivals
}

fn left_out(kind: Kind, text: &Traced) -> Finding {
    let why = "this looks like part of the listing, but it has no line number and was left out";
    Finding { was: text.to_string(), ..Finding::general(kind, text.place(0), why) }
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

/// What cutting could not be sure of about a line.
fn doubts(draft: &Draft, line: &Line, replaced: Option<&Line>) -> Vec<Finding> {
    let doubt = |why: String| Finding {
        site: Site::Elsewhere,
        ..Finding::at(Kind::Suspect, line, 0..line.text.len(), why)
    };
    // After prose, giving a line again is how an article changes it.
    let replaced = replaced.filter(|earlier| earlier.text.as_str() != line.text.as_str());
    let replaced = replaced.filter(|earlier| draft.gap != Gap::Text && is_near(earlier, line));
    let replacement = replaced.map(|earlier| {
        doubt(format!("this replaces another line {}, which was {}", line.number, earlier.body()))
    });
    let why =
        "the line numbers here were scanned apart from their statements, and the two do not count the same";
    replacement.into_iter().chain(draft.mismatched.then(|| doubt(why.to_owned()))).collect()
}

/// Whether two lines stand within a printed page of each other.
fn is_near(a: &Line, b: &Line) -> bool {
    const PAGE_ROWS: u32 = 60;
    a.place().row.abs_diff(b.place().row) <= PAGE_ROWS
}

/// Puts a line into the dialect's own notation, and moves its findings along.
fn respell(dialect: &dyn Dialect, line: &mut Line, findings: &mut [Finding]) {
    let respelled = dialect.respell(&line.text);
    if respelled == line.text.as_str() {
        return;
    }
    let edits = differences(&line.text, &respelled);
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
