//! Repairs a dump: letters that stand for digits, addresses out of step, and rows that fail their checksum.
//!
//! One wrong reading in 256 passes a checksum, so the checksum only checks. Readings are ranked first: by how
//! alike the digits look, and by the misreadings that other rows of the same dump have proved.

use std::collections::BTreeMap;

use typein_machine::lookalike::{Likeness, likeness};
use typein_machine::{Kind, Listing};

use super::checksum::Scheme;
use super::row::{Cell, Row};
use super::table::Table;
use crate::dialect::editor::Edit;

/// The costs of taking a digit for one that is like it, and for one that is faintly so.
const CLOSE: u32 = 3;
const DISTANT: u32 = 5;
const MOST_ALTERNATIVES: usize = 4;

/// How often the dump is known to have printed one digit for another.
type Learned = BTreeMap<(char, char), u32>;

/// One digit read as another.
#[derive(Clone, Copy)]
struct Change {
    /// Which number of the row, and the value that it gets.
    cell: usize,
    value: u8,
    /// Where the digit stands in the line.
    at: usize,
    digits: (char, char),
    cost: u32,
}

pub fn repair(listing: &mut Listing) {
    mend_letters(listing);
    mend_addresses(listing);
    let table = Table::of(&listing.lines);
    let Some(scheme) = table.scheme else { return };
    let whole =
        table.rows.iter().enumerate().filter(|(index, _)| !table.is_ragged(*index)).map(|(_, row)| row);
    let failing: Vec<&(usize, Row)> = whole
        .filter(|(_, row)| row.numbers().is_none_or(|numbers| !scheme.holds(row.start(), &numbers)))
        .collect();
    let mut learned = Learned::new();
    for (index, row) in &failing {
        if let [only] = &readings(&listing.lines[*index].text, row, scheme, &Learned::new())[..]
            && let [change] = only[..]
        {
            *learned.entry(change.digits).or_default() += 1;
        }
    }
    for (index, row) in failing {
        let text = &listing.lines[*index].text;
        if let Some(edit) =
            solve_blank(text, row, scheme).or_else(|| mend_digits(text, row, scheme, &learned))
        {
            edit.apply(listing, *index);
        }
    }
}

/// Writes a number as its cell is printed.
fn spell(text: &str, row: &Row, cell: &Cell, value: u16, is_address: bool) -> String {
    let width = match (row.radix, is_address) {
        (16, true) => 4,
        (16, false) => 2,
        _ => text[cell.span.clone()].chars().count().min(if is_address { 5 } else { 3 }),
    };
    let has_capitals =
        text.contains(|c| ('A'..='F').contains(&c)) || !text.contains(|c| ('a'..='f').contains(&c));
    match row.radix {
        16 if has_capitals => format!("{value:0width$X}"),
        16 => format!("{value:0width$x}"),
        _ => format!("{value:0width$}"),
    }
}

fn edit(kind: Kind, cell: &Cell, now: String, why: &str) -> Edit {
    Edit { kind, span: cell.span.clone(), now, why: why.to_owned(), alternatives: Vec::new() }
}

fn mend_letters(listing: &mut Listing) {
    for (index, row) in Table::of(&listing.lines).rows {
        let cells = row.cells.iter().rev().map(|cell| (cell, false)).chain([(&row.address, true)]);
        for (cell, is_address) in cells.filter(|(cell, _)| !cell.is_clean) {
            if let Some(value) = cell.value {
                let now = spell(&listing.lines[index].text, &row, cell, value, is_address);
                edit(Kind::Fixed, cell, now, "a letter stands for the digit that it looks like")
                    .apply(listing, index);
            }
        }
    }
}

/// Gives a row the address that its neighbours leave for it, or that its checksum bears out.
fn mend_addresses(listing: &mut Listing) {
    let table = Table::of(&listing.lines);
    let stride = table.stride as u16;
    let mut starts: Vec<u16> = table.rows.iter().map(|(_, row)| row.start()).collect();
    for (at, (index, row)) in table.rows.iter().enumerate() {
        let holds = |start| {
            table.scheme.zip(row.numbers()).is_some_and(|(scheme, numbers)| scheme.holds(start, &numbers))
        };
        let after_last = at.checked_sub(1).map(|last| starts[last].wrapping_add(stride));
        let before_next = starts.get(at + 1).map(|next| next.wrapping_sub(stride));
        let Some(wanted) = after_last.or(before_next).filter(|&wanted| wanted != row.start()) else {
            continue;
        };
        let is_enclosed = after_last == before_next;
        if is_enclosed || (holds(wanted) && !holds(row.start())) {
            let now = spell(&listing.lines[*index].text, row, &row.address, wanted, true);
            edit(Kind::Fixed, &row.address, now, "the rows around it leave this address")
                .apply(listing, *index);
            starts[at] = wanted;
        }
    }
}

/// Works out the one number of a row that cannot be read.
fn solve_blank(text: &str, row: &Row, scheme: Scheme) -> Option<Edit> {
    let blanks: Vec<usize> = (0..row.cells.len()).filter(|&at| row.cells[at].value.is_none()).collect();
    let [blank] = blanks[..] else { return None };
    let mut numbers: Vec<u8> = row.cells.iter().map(|cell| cell.value.unwrap_or_default() as u8).collect();
    let cell = &row.cells[blank];
    let mut values = (0..=u8::MAX).filter(|&value| {
        numbers[blank] = value;
        scheme.holds(row.start(), &numbers)
    });
    let why =
        format!("this is no byte; the {} checksum needs this one, if the others are right", scheme.name());
    let spelled = |value: u8| spell(text, row, cell, value.into(), false);
    let first = edit(Kind::Guessed, cell, spelled(values.next()?), &why);
    Some(Edit { alternatives: values.map(spelled).collect(), ..first })
}

fn mend_digits(text: &str, row: &Row, scheme: Scheme, learned: &Learned) -> Option<Edit> {
    let found = readings(text, row, scheme, learned);
    let is_sure = matches!(&found[..], [only] if matches!(only[..], [change] if change.cost <= CLOSE));
    let write = |changes: &Vec<Change>| {
        let mut text = text.to_owned();
        for change in changes {
            let cell = &row.cells[change.cell];
            let spelled = spell(&text, row, cell, change.value.into(), false);
            let offset = change.at - cell.span.start;
            text.replace_range(change.at..=change.at, &spelled[offset..=offset]);
        }
        text
    };
    let texts: Vec<String> = found.iter().take(1 + MOST_ALTERNATIVES).map(write).collect();
    let why = format!("the row fails its {} checksum, and passes with digits that look alike", scheme.name());
    Edit::to_first_of(if is_sure { Kind::Fixed } else { Kind::Guessed }, text, &texts, why)
}

/// The sets of changes that make a row pass, the likeliest first: one change, or failing that two close ones.
fn readings(text: &str, row: &Row, scheme: Scheme, learned: &Learned) -> Vec<Vec<Change>> {
    let Some(numbers) = row.numbers() else { return Vec::new() };
    let passes = |changes: &Vec<Change>| {
        let mut numbers = numbers.clone();
        changes.iter().for_each(|change| numbers[change.cell] = change.value);
        scheme.holds(row.start(), &numbers)
    };
    let all = changes(text, row, learned);
    let mut found: Vec<Vec<Change>> = all.iter().map(|&only| vec![only]).filter(passes).collect();
    if found.is_empty() {
        let close = || all.iter().filter(|change| change.cost <= CLOSE);
        let pairs = close().flat_map(|&first| {
            close().filter(move |second| second.cell > first.cell).map(move |&second| vec![first, second])
        });
        found.extend(pairs.filter(passes));
    }
    found.sort_by_key(|changes| changes.iter().map(|change| change.cost).sum::<u32>());
    found
}

/// Every way to read one digit of a row as another that it looks like.
fn changes(text: &str, row: &Row, learned: &Learned) -> Vec<Change> {
    let mut changes = Vec::new();
    for (cell, Cell { span, .. }) in row.cells.iter().enumerate().filter(|(_, cell)| cell.span.len() <= 3) {
        let printed = text[span.clone()].to_ascii_uppercase();
        for (offset, from) in printed.char_indices() {
            for (cost, to) in confusions(from) {
                let mut digits = printed.clone();
                digits.replace_range(offset..offset + from.len_utf8(), &to.to_string());
                let proofs = learned.get(&(from, to)).copied().unwrap_or_default();
                let cost = cost.saturating_sub(proofs).max(1);
                let value = u8::from_str_radix(&digits, row.radix).ok();
                changes.extend(value.map(|value| Change {
                    cell,
                    value,
                    at: span.start + offset,
                    digits: (from, to),
                    cost,
                }));
            }
        }
    }
    changes
}

/// The digits that a printed one may stand for, each with its cost.
fn confusions(printed: char) -> impl Iterator<Item = (u32, char)> {
    ('0'..='9').chain('A'..='F').filter_map(move |meant| {
        let closest = likeness(meant, printed).into_iter().chain(likeness(printed, meant)).min()?;
        Some((if closest == Likeness::Faint { DISTANT } else { CLOSE }, meant))
    })
}
