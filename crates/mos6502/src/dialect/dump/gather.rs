//! Finds the dumps on a page.
//!
//! A table of numbers is a dump only if its addresses step by the length of its rows, or its checksum holds.
//! A dump goes on across captions and page breaks for as long as its addresses do.

use std::collections::BTreeSet;

use typein_machine::{Finding, Kind, Line, Listing, Site, Traced};

use super::repair::repair;
use super::row::{Row, go_address};
use super::table::Table;
use crate::dialect::editor::listing_of;
use crate::dialect::prose::{self, Cue, Mention};
use crate::dialect::target::holds;
use crate::dialect::{lookalike, words};

/// The fewest numbers in a row that can start a dump.
const SHORTEST_ROW: usize = 4;
/// How far the addresses may jump, either way, where other text interrupts a dump.
const LONGEST_JUMP: u16 = 0x800;

pub fn gather(page: &[Traced], repairs: bool) -> Vec<Listing> {
    let mut runs: Vec<Vec<(Traced, Row)>> = Vec::new();
    let mut prose = Vec::new();
    let mut is_adjacent = false;
    for text in page.iter().filter(|text| !text.trim().is_empty()) {
        let rows = rows_in(text);
        if rows.is_empty() {
            prose.push(text);
        }
        let was_adjacent = std::mem::replace(&mut is_adjacent, !rows.is_empty());
        for (text, row) in rows {
            match runs.last_mut() {
                Some(run) if continues(run, &row, was_adjacent) => run.push((text, row)),
                _ if row.cells.len() >= SHORTEST_ROW => runs.push(vec![(text, row)]),
                _ => is_adjacent = false,
            }
        }
    }
    let mut listings: Vec<Listing> = runs.into_iter().filter_map(dump).collect();
    let mentions = if listings.is_empty() { Vec::new() } else { prose::mentions(prose.iter().copied()) };
    for listing in &mut listings {
        if repairs {
            repair(listing);
        }
        add_entry(listing, &prose, &mentions, repairs);
    }
    listings
}

/// The rows of a dump in one row of the page, which holds several if columns or lines ran together.
fn rows_in(text: &Traced) -> Vec<(Traced, Row)> {
    if !text.trim_start().chars().take(7).any(|c| c.is_ascii_digit() || c == ':') {
        return Vec::new();
    }
    let is_address = |start: &usize| {
        let rest = &text[*start..];
        let is_digit = |c: char| c.is_alphanumeric() || lookalike::digit(c, 16).is_some();
        let (digits, after) = rest.split_at(rest.find(|c| !is_digit(c)).unwrap_or(rest.len()));
        matches!(digits.chars().count(), 4 | 5) && after.trim_start().starts_with(':')
    };
    let mut starts: Vec<usize> = words(text).map(|word| word.start).filter(is_address).skip(1).collect();
    starts.insert(0, 0);
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let parts = starts.iter().zip(ends).map(|(&start, end)| text.slice(start..end).trimmed());
    parts
        .map_while(|part| Row::read(&part).filter(|row| !is_instruction(&part, row)).map(|row| (part, row)))
        .collect()
}

/// Whether a row is a line of assembly with its address and bytes in front.
fn is_instruction(text: &str, row: &Row) -> bool {
    let is_operation = |word: &str| {
        crate::Mnemonic::spelled(word).is_some()
            || (word.starts_with('.') && word.len() > 2 && word[1..].bytes().all(|b| b.is_ascii_alphabetic()))
    };
    row.cells.iter().take_while(|cell| cell.is_clean).count() < 6 && text.split_whitespace().any(is_operation)
}

fn continues(run: &[(Traced, Row)], row: &Row, is_adjacent: bool) -> bool {
    let (first, last) = (&run[0].1, &run[run.len() - 1].1);
    let is_alike = row.radix == first.radix && row.is_marked == first.is_marked;
    let step = row.start().wrapping_sub(last.start());
    let follows = (1..=last.cells.len()).contains(&step.into());
    let is_near = row.start() > first.start() && row.start().abs_diff(last.start()) <= LONGEST_JUMP;
    let is_full = row.cells.len() >= SHORTEST_ROW;
    is_alike && (follows || (is_full && (is_adjacent || (is_near && row.cells.len() == first.cells.len()))))
}

/// The listing of a run of rows, if they are a dump.
fn dump(mut run: Vec<(Traced, Row)>) -> Option<Listing> {
    // Rows that were printed side by side are put back in order.
    let on_rows: BTreeSet<u32> = run.iter().map(|(text, _)| text.place(0).row).collect();
    let steps = |run: &[(Traced, Row)]| {
        let follows = |pair: &&[(Traced, Row)]| {
            let step = usize::from(pair[1].1.start().wrapping_sub(pair[0].1.start()));
            step == pair[0].1.cells.len() || step + 1 == pair[0].1.cells.len()
        };
        run.windows(2).filter(follows).count()
    };
    if on_rows.len() < run.len() && steps(&run) * 2 < run.len() - 1 {
        run.sort_by_key(|(_, row)| row.start());
    }
    let has_letters = run.iter().any(|(text, row)| {
        row.radix == 16 && text.contains(|c: char| c.is_ascii_hexdigit() && c.is_alphabetic())
    });
    let steps_well = steps(&run) > 0 && steps(&run) * 3 >= run.len() - 1;
    let is_marked = run[0].1.is_marked;
    let listing = listing_of(run.into_iter().map(|(text, _)| text));
    let is_checked = is_marked && Table::of(&listing.lines).scheme.is_some();
    (is_checked || (steps_well && (is_marked || has_letters))).then_some(listing)
}

/// Adds a `G` line if the page starts the program inside it, and never at its first byte.
fn add_entry(listing: &mut Listing, prose: &[&Traced], mentions: &[Mention], repairs: bool) {
    let segments = Table::of(&listing.lines).segments();
    let number = listing.lines.len() as u32 + 1;
    if let Some(go) =
        prose.iter().find(|text| go_address(text).is_some_and(|address| holds(&segments, address)))
    {
        listing.lines.push(Line { number, text: go.trimmed() });
        return;
    }
    let calls =
        || mentions.iter().filter(|mention| mention.cue == Cue::Call && holds(&segments, mention.address));
    if let Some(call) = calls().next().filter(|_| calls().all(|call| call.address != segments[0].start)) {
        let text = format!("G {:04X}", call.address);
        let why = format!("a dump gives no entry, and the article says \"{}\"", call.phrase);
        let finding = Finding::general(Kind::Guessed, call.place, why).reading(&text);
        listing.findings.extend(repairs.then_some(Finding {
            line: Some(number),
            site: Site::Span(0..text.len()),
            ..finding
        }));
        listing.lines.push(Line { number, text: text.into() });
    }
}
