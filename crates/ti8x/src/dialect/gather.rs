//! Finds the listings on a page, where nothing but their words marks them.
//!
//! 1. Line-number gutters are taken off, whether they stand before the rows or in a column of their own.
//! 2. Each [row](super::row) is classed by itself.
//! 3. Prose and `PROGRAM:` headers cut the page into stretches, and titles are trimmed off those.
//! 4. A stretch is a listing if enough of it could only be TI-BASIC. Among prose that takes more.

use typein_machine::{Finding, Fit, Kind, Line, Listing, Traced};

use super::fit;
use super::row::{Class, Evidence, Row, is_name};
use crate::basic::variable::Name;
use crate::chips::hardware::{COLOUR, MONOCHROME};

pub fn gather(page: &[Traced], repair: bool) -> Vec<Listing> {
    let mut rows = rows(page);
    let is_bare = rows.iter().all(|row| row.class != Class::Prose);
    settle_unclear_rows(&mut rows, is_bare);
    settle_headers(&mut rows, is_bare);
    let stretches = rows.split(|row| row.class == Class::Prose);
    let stretches =
        stretches.flat_map(|rows| rows.chunk_by(|_, next| !matches!(next.class, Class::Header(_))));
    let candidates = stretches.map(|stretch| {
        let (name, rows) = match stretch[0].class {
            Class::Header(name) => (Some(name.to_string()), &stretch[1..]),
            _ => (None, stretch),
        };
        let stands_alone = is_bare || name.is_some();
        let rows = trimmed(rows, stands_alone);
        (name, rows, is_listing(rows, stands_alone))
    });
    // Once a page has a listing, lines behind colons are more of it, however common their words.
    let mut has_listing = false;
    let listings = candidates.filter_map(|(name, rows, is_listing)| {
        let is_line = |row: &Row| row.class == Class::Blank || row.has_colon && row.class == Class::Whole;
        let is_step =
            has_listing && rows.iter().all(is_line) && rows.iter().any(|row| row.evidence > Evidence::None);
        has_listing |= is_listing;
        (is_listing || is_step).then(|| Listing { name, ..listing(rows, repair) })
    });
    listings.collect()
}

/// `prgmNAME` is the name of the listing below it, and no call, where it opens one and is set off from it: by
/// lacking the colon that the lines have or, among prose, by a blank row.
fn settle_headers(rows: &mut [Row], is_bare: bool) {
    let mut is_opening = true;
    for at in 0..rows.len() {
        let name = rows[at]
            .text
            .strip_prefix("prgm")
            .filter(|name| is_opening && is_name(name) && !rows[at].has_colon);
        let below = name.and_then(|_| rows[at + 1..].iter().position(|row| row.class != Class::Blank));
        let is_set_off = |blanks: usize| {
            let next = &rows[at + 1 + blanks];
            next.is_code() && (next.has_colon || blanks > 0 && !is_bare)
        };
        if let Some(name) = name.filter(|_| below.is_some_and(is_set_off)) {
            rows[at].class = Class::Header(Name::of_program(name));
        }
        is_opening = match rows[at].class {
            Class::Prose => true,
            Class::Blank => is_opening || rows[at.saturating_sub(1)].has_colon,
            _ => false,
        };
    }
}

/// The number that starts a row, and where the row goes on after it and its dot, bar or blank.
fn gutter(row: &str) -> Option<(u32, usize)> {
    let text = row.trim_start();
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after = rest.trim_start().strip_prefix(['.', '|', ')', '│']).unwrap_or(rest);
    let is_set_off = after.is_empty() || after.starts_with([' ', '\t', ':']);
    Some((text[..text.len() - rest.len()].parse().ok().filter(|_| is_set_off)?, row.len() - after.len()))
}

fn rows(page: &[Traced]) -> Vec<Row> {
    let follows = |a: &Traced, b: &Traced| {
        gutter(a).zip(gutter(b)).is_some_and(|(a, b)| b.0.checked_sub(a.0) == Some(1))
    };
    let mut rows = Vec::with_capacity(page.len());
    for run in page.chunk_by(follows) {
        let behind_gutter = || run.iter().map(|row| Row::read(row, gutter(row).map_or(0, |gutter| gutter.1)));
        let guttered: Vec<Row> = if run.len() > 1 { behind_gutter().collect() } else { Vec::new() };
        let count = |is_such: fn(&Row) -> bool| guttered.iter().filter(|row| is_such(row)).count();
        let blank = count(|row| row.class == Class::Blank);
        if blank == run.len() && blank > 2 {
            rows.push(Row::prose());
        } else if 2 * count(|row| row.class == Class::Whole && row.evidence > Evidence::None)
            > run.len() - blank
        {
            rows.extend(guttered);
        } else {
            rows.extend(run.iter().map(|row| Row::read(row, 0)));
        }
    }
    rows
}

/// A few words are a damaged line if code surrounds them, and otherwise prose.
fn settle_unclear_rows(rows: &mut [Row], is_bare: bool) {
    // On a page with no prose, blank rows set nothing apart.
    let counts = |row: &&Row| !is_bare || !matches!(row.class, Class::Blank | Class::Comment);
    for index in 0..rows.len() {
        if rows[index].class != Class::Unclear {
            continue;
        }
        let (above, below) = (&rows[..index], &rows[index + 1..]);
        let follows_code = above.iter().rev().find(counts).is_some_and(Row::is_code);
        let precedes_code = match below.iter().find(counts) {
            Some(next) => next.is_code() || is_bare && next.class == Class::Unclear,
            None => is_bare && above.last().is_some_and(Row::is_code),
        };
        rows[index].class = if follows_code && precedes_code { Class::Damaged } else { Class::Prose };
    }
}

/// Without the rows at both ends that are not part of the program.
fn trimmed(rows: &[Row], stands_alone: bool) -> &[Row] {
    let has_colons = has_colons(rows);
    let is_sure = |row: &Row| {
        row.is_code() && (row.has_colon || row.evidence > Evidence::None || stands_alone && !has_colons)
    };
    let (Some(mut first), Some(mut last)) = (rows.iter().position(is_sure), rows.iter().rposition(is_sure))
    else {
        return &[];
    };
    let is_attached = |row: &&Row| row.is_code() && (!has_colons || is_full_width(&rows[last]));
    first -= rows[..first].iter().rev().take_while(|row| row.is_code() && !has_colons).count();
    last += rows[last + 1..].iter().take_while(is_attached).count();
    &rows[first..=last]
}

/// Whether the rows are posted as the calculator's editor shows them, each line behind a colon.
fn has_colons(rows: &[Row]) -> bool {
    let telling = rows.iter().filter(|row| row.evidence > Evidence::None);
    2 * telling.clone().filter(|row| row.has_colon).count() > telling.count()
}

fn is_listing(rows: &[Row], stands_alone: bool) -> bool {
    let code: Vec<&Row> = rows.iter().filter(|row| row.is_code()).collect();
    let count = |is_such: fn(&Row) -> bool| code.iter().filter(|row| is_such(row)).count();
    let legal = count(|row| row.class == Class::Whole || row.recased.is_some());
    let strong = count(|row| row.evidence == Evidence::Strong);
    let telling = count(|row| row.evidence > Evidence::None);
    if code.is_empty() || 4 * count(|row| row.class == Class::Foreign) > code.len() {
        false
    } else if !stands_alone {
        let is_more_than_a_mention = telling > 1 || code[0].has_colon || code[0].text.contains('"');
        strong > 0 && 2 * legal > code.len() && is_more_than_a_mention
    } else if strong > 0 {
        4 * (legal + strong) >= code.len()
    } else if telling > 0 {
        // Words that other languages share count only if every row has them as the calculator does.
        code.iter()
            .all(|row| row.class == Class::Whole || row.evidence > Evidence::None && row.recased.is_none())
    } else {
        is_arithmetic(&code)
    }
}

/// Bare sums and strings are a program too, but columns of figures are not.
fn is_arithmetic(code: &[&Row]) -> bool {
    let is_compact =
        |row: &&Row| row.class == Class::Whole && (!row.text.contains(' ') || row.text.contains('"'));
    let has_operator = |row: &&Row| row.text.contains(|c: char| !c.is_alphanumeric() && !":.".contains(c));
    code.iter().all(is_compact) && code.iter().any(has_operator)
}

/// Whether a row with its colon fills a whole number of rows of a calculator's screen.
fn is_full_width(row: &Row) -> bool {
    [MONOCHROME.columns, COLOUR.columns]
        .iter()
        .any(|columns| (row.text.chars().count() + 1).is_multiple_of(*columns))
}

fn listing(rows: &[Row], repair: bool) -> Listing {
    let has_colons = has_colons(rows);
    let is_double_spaced = rows.len() > 4
        && rows.windows(2).all(|pair| pair[0].class == Class::Blank || pair[1].class == Class::Blank);
    let mut lines: Vec<Row> = Vec::new();
    let mut listing = Listing::default();
    for row in rows.iter().filter(|row| row.class != Class::Comment) {
        let is_spacing = row.class == Class::Blank && !row.has_colon && (has_colons || is_double_spaced);
        let may_have_colon =
            repair && has_colons && !row.has_colon && !lines.last().is_some_and(is_full_width);
        if let Some((line, mark)) = may_have_colon.then(|| behind_misread_colon(row)).flatten() {
            let why = "the other lines start with a colon, and this looks like one";
            listing.findings.push(Finding {
                line: Some(lines.len() as u32 + 1),
                was: mark.into(),
                now: Some(":".into()),
                ..Finding::general(
                    if mark.is_ascii_digit() { Kind::Guessed } else { Kind::Fixed },
                    row.text.place(0),
                    why,
                )
            });
            lines.push(line);
            continue;
        }
        match lines.last_mut() {
            _ if is_spacing => {}
            Some(last) if has_colons && !row.has_colon && is_wrapped(last, row) => {
                last.text.push(&row.text);
                *last = Row { has_colon: true, ..Row::read(&last.text, 0) };
            }
            _ => lines.push(row.clone()),
        }
    }
    for (Row { text, recased, .. }, number) in lines.into_iter().zip(1..) {
        let mut line = Line { number, text };
        if let Some(recased) = recased.filter(|_| repair) {
            let (whole, why) = (0..line.text.len(), "a keyword is one token, which is spelled in this case");
            listing.findings.push(Finding::at(Kind::Fixed, &line, whole.clone(), why).reading(&recased));
            line.text.replace(whole, &recased);
        }
        listing.lines.push(line);
    }
    listing
}

/// The line that a row holds if its first character is a colon as a scanner saw it, and that character.
fn behind_misread_colon(row: &Row) -> Option<(Row, char)> {
    /// Two dots come out as any mark or stem.
    const COLONS: &str = ";.,!|'`‘’°>*iltIL17";
    let mark = row.text.chars().next().filter(|&mark| COLONS.contains(mark))?;
    let line = Row { has_colon: true, ..Row::read(&row.text, mark.len_utf8()) };
    let is_better = match row.class {
        Class::Whole => {
            line.class == Class::Whole && (mark.is_ascii_digit() || line.evidence > Evidence::None)
        }
        _ => line.class == Class::Whole || line.evidence > row.evidence,
    };
    (is_better && line.evidence >= row.evidence && row.evidence.max(line.evidence) > Evidence::None)
        .then_some((line, mark))
}

/// Whether a row without a colon is the rest of the line before it.
fn is_wrapped(line: &Row, rest: &Row) -> bool {
    let is_better = line.class != Class::Whole || rest.class != Class::Whole;
    is_full_width(line) || is_better && fit(&format!("{}{}", line.text, rest.text), true, ()) == Fit::Whole
}
