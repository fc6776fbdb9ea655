//! DATA that is legal and cannot be what its READ statements expect.

use typein_machine::{Finding, Kind, Line};

use crate::model::reads::{Item, Reads};

/// Where only some READs take bytes, an item is judged if this many on either side of it are bytes.
const NEIGHBOURS: usize = 10;

/// The doubts about the DATA of some lines. Its items are counted only if every line `is_legal`.
pub fn doubts(lines: &[Line], reads: &Reads, is_legal: bool) -> Vec<Finding> {
    let (items, demand) = (&reads.items, reads.demand());
    let adds_up = reads.is_exact() && demand == items.len();
    let mut findings = Vec::new();
    let mut count = items.len();
    for item in (0..items.len()).filter(|&at| is_no_byte(reads, at)).map(|at| &items[at]) {
        let why = format!("{} is read as a byte, which is a whole number up to 255", item.text);
        let finding = Finding::at(Kind::Suspect, &lines[item.position], item.span.clone(), why);
        let mut readings = if adds_up { with_a_digit_less(item.text) } else { as_two_bytes(item.text) };
        count += usize::from(!adds_up && !readings.is_empty());
        let finding = Finding { confidence: super::MUST_FAIL, ..finding };
        findings.push(match readings.len() {
            1 => finding.reading(readings.remove(0)),
            _ => Finding { alternatives: readings, ..finding },
        });
    }
    let rows: Vec<&[Item]> = items.chunk_by(|a, b| a.position == b.position).collect();
    for (last, line) in trailing_commas(&rows).into_iter().map(|item| (item, &lines[item.position])) {
        let comma = line.text[..last.span.start].rfind(',').unwrap_or(last.span.start);
        let why = "the comma at the end of this DATA adds an empty item";
        let finding = Finding::at(Kind::Suspect, line, comma..comma + 1, why);
        findings.push(if adds_up { finding } else { finding.reading("") });
    }
    if let Some(row) = short_row(&rows).filter(|_| is_legal && !reads.is_irregular && count < demand) {
        let (line, span) = (&lines[row[0].position], row[0].span.start..row[row.len() - 1].span.end);
        let why = format!("the program reads {demand} items, and its DATA has only {}", items.len());
        findings
            .push(Finding { confidence: super::MUST_FAIL, ..Finding::at(Kind::Suspect, line, span, why) });
    }
    findings
}

fn is_byte(text: &str) -> bool {
    text.parse::<u8>().is_ok()
}

/// Whether an item is a number that is read as a byte, and is none.
fn is_no_byte(Reads { reads, items, sentinels, .. }: &Reads, at: usize) -> bool {
    let Item { text, position, .. } = items[at];
    let is_large = text.parse::<f32>().is_ok_and(|value| value >= 256.0);
    let has_point = text.split_once('.').is_some_and(|(left, right)| is_byte(left) && is_byte(right));
    if !is_large && !has_point || sentinels.contains(&text) || !reads.iter().any(|read| read.takes_bytes) {
        return false;
    }
    // An address or a total stands at either end of a row.
    let in_row = |other: Option<usize>| {
        other.and_then(|at| items.get(at)).is_some_and(|item| item.position == position)
    };
    let mut around =
        (at.saturating_sub(NEIGHBOURS)..items.len().min(at + NEIGHBOURS + 1)).filter(|&other| other != at);
    reads.iter().all(|read| read.takes_bytes)
        || in_row(at.checked_sub(1)) && in_row(Some(at + 1)) && around.all(|other| is_byte(items[other].text))
}

/// A byte as people write it, with no zero in front.
fn is_plain_byte(text: &str) -> bool {
    text.parse::<u8>().is_ok_and(|byte| byte.to_string() == text)
}

/// The ways in which a comma may have been lost, or typed as a point.
fn as_two_bytes(text: &str) -> Vec<String> {
    let halves: Vec<(&str, &str)> = match text.split_once('.') {
        Some(halves) => vec![halves],
        None => (1..text.len()).filter_map(|at| text.split_at_checked(at)).collect(),
    };
    let bytes = halves.into_iter().filter(|(left, right)| is_plain_byte(left) && is_plain_byte(right));
    bytes.map(|(left, right)| format!("{left},{right}")).collect()
}

/// The bytes that the item is without one of its characters: without a doubled one, if it has that.
fn with_a_digit_less(text: &str) -> Vec<String> {
    let without =
        |at: usize| Some([text.get(..at)?, text.get(at + 1..)?].concat()).filter(|text| is_plain_byte(text));
    let doubled =
        (1..text.len()).filter(|&at| text.as_bytes()[at] == text.as_bytes()[at - 1]).find_map(without);
    doubled.map_or_else(|| (0..text.len()).filter_map(without).collect(), |byte| vec![byte])
}

/// The empty items that end rows of numbers, unless the program makes a habit of empty items.
fn trailing_commas<'a>(rows: &[&'a [Item<'a>]]) -> Vec<&'a Item<'a>> {
    let has_inner = rows.iter().any(|row| row.iter().rev().skip(1).any(|item| item.text.is_empty()));
    let trailing = rows.iter().filter_map(|row| match row {
        [.., number, last] if last.text.is_empty() && number.text.parse::<f32>().is_ok() => Some(last),
        _ => None,
    });
    trailing.filter(|_| !has_inner).collect()
}

/// The row that has likeliest lost an item: one that is shorter than the two around it, or else the last.
fn short_row<'a>(rows: &[&'a [Item<'a>]]) -> Option<&'a [Item<'a>]> {
    let dip =
        rows.windows(3).find(|three| three[0].len() == three[2].len() && three[1].len() < three[0].len());
    dip.map(|three| three[1]).or(rows.last().copied())
}
