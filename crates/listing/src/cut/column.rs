//! Line numbers that were read as a column of their own.
//!
//! An OCR engine may take the white channel after the numbers for the gap between two columns. It then gives
//! all the numbers first and all the statements after them. They are paired up again here, by counting. Where the
//! column of a listing's first lines is lost, their numbers are counted back from those that follow.

use typein_machine::{Traced, split_number};

use super::row::{Count, Kind, Row};
use super::vocabulary::{BLURRED, Vocabulary};
use crate::cost::{Bits, when};

/// Fewer numbers than this may stand together for other reasons.
const SHORTEST: usize = 3;
/// A statement is likelier to start a row than to start inside one.
const ROW_START: Bits = 4.0;
/// And less likely to start in what may be a remark or a string.
const IN_TEXT: Bits = 4.0;
/// Numbers are counted back for this many lines or more, from as many that are evenly spaced. One statement in so many
/// may be none.
const FEWEST_COUNTED: usize = 5;
const SPARE: usize = 8;
/// No statement takes more rows than this, blank ones included.
const ROWS_A_LINE: usize = 6;
const LONGEST_NUMBER: usize = 5;
const LONGEST_ROW: usize = 1000;

/// A number of the column, with any wrapped end of its line that was swept up with it.
struct Entry {
    number: Traced,
    value: u32,
    tail: Option<Traced>,
}

/// A place where a statement may start.
struct Start {
    row: usize,
    at: usize,
    evidence: Bits,
}

pub fn restore(rows: Vec<Row>, vocabulary: &Vocabulary) -> Vec<Row> {
    let mut restored = Vec::with_capacity(rows.len());
    let mut at = 0;
    while at < rows.len() {
        let (entries, used) = column(&rows[at..]);
        let paired = is_regular(&entries).then(|| pair(&entries, &rows[at..], used, vocabulary)).flatten();
        let (paired, used) = paired.unwrap_or_else(|| (rows[at..at + used.max(1)].to_vec(), used.max(1)));
        restored.extend(paired);
        at += used;
    }
    count_back(&mut restored, vocabulary);
    restored
}

/// Numbers the statements above a listing, if its steps are even and as many of them lead back to a round number.
fn count_back(rows: &mut Vec<Row>, vocabulary: &Vocabulary) -> Option<()> {
    let number = |row: &Row| {
        let (number, body) = split_number(&row.text);
        number.filter(|_| row.text[..body].ends_with(' ') && vocabulary.opening(&row.text[body..]) >= BLURRED)
    };
    let first = rows.iter().position(|row| number(row).is_some())?;
    let numbers = Vec::from_iter(rows[first..].iter().filter_map(number).take(FEWEST_COUNTED));
    let (next, step) =
        (numbers[0], numbers.get(FEWEST_COUNTED - 1)?.checked_sub(numbers[FEWEST_COUNTED - 2])?);
    let is_code = |row: &&Row| matches!(row.kind, Kind::Blank | Kind::Other);
    let top = first - rows[..first].iter().rev().take_while(is_code).count();
    let statements = starts(&rows[top..first], vocabulary);
    let is_even = step > 0 && numbers.windows(2).all(|pair| pair[0] + step == pair[1]);
    let fits = |&start: &u32| {
        let lines = next.saturating_sub(start) as usize / step as usize;
        lines >= FEWEST_COUNTED
            && (next - start).is_multiple_of(step)
            && (lines..=lines + lines / SPARE).contains(&statements.len())
    };
    let start = [step, 100, 1000].into_iter().filter(|_| is_even).find(fits)?;
    let top = top + statements[0].row;
    let entry = |value: u32| Entry {
        number: Traced::new(value.to_string(), rows[top].text.place(0)),
        value,
        tail: None,
    };
    let (mut paired, _) = pair(
        &Vec::from_iter((start..next).step_by(step as usize).map(entry)),
        &rows[top..first],
        0,
        vocabulary,
    )?;
    paired.iter_mut().for_each(|row| row.count = None);
    paired.first_mut()?.count = Some(Count::BackFrom(next));
    rows.splice(top..first, paired);
    Some(())
}

/// The rising numbers that these rows start with, and how many rows they take.
fn column(rows: &[Row]) -> (Vec<Entry>, usize) {
    let mut entries: Vec<Entry> = Vec::new();
    let mut used = 0;
    for (index, row) in rows.iter().enumerate() {
        if row.kind == Kind::Blank && used > 0 {
            continue;
        }
        let more = entries_of(row, entries.last().map(|entry| entry.value));
        if more.is_empty() {
            break;
        }
        entries.extend(more);
        used = index + 1;
    }
    (entries, used)
}

/// The entries of a row that is mostly rising numbers, and none of any other row.
fn entries_of(row: &Row, mut last: Option<u32>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    if row.kind != Kind::Other || row.text.len() > LONGEST_ROW {
        return entries;
    }
    let (mut at, mut others) = (0, 0);
    for word in row.text.split(' ') {
        let text = || row.text.slice(at..at + word.len());
        match (value(word).filter(|&value| Some(value) > last), entries.last_mut()) {
            (Some(value), _) => {
                entries.push(Entry { number: text(), value, tail: None });
                last = Some(value);
            }
            (None, Some(entry)) => {
                entry.tail.get_or_insert_default().push(&text());
                others += word.len();
            }
            (None, None) => return entries,
        }
        at += word.len() + 1;
    }
    if others >= entries.len() { Vec::new() } else { entries }
}

/// A number, perhaps with letters for its ones and zeros.
fn value(word: &str) -> Option<u32> {
    let digits =
        word.len() <= LONGEST_NUMBER && (word.len() > 2 || word.starts_with(|c: char| c.is_ascii_digit()));
    digits.then(|| word.replace(['O', 'o'], "0").replace(['l', 'I'], "1").parse().ok()).flatten()
}

/// Whether most of the numbers are one step apart.
fn is_regular(entries: &[Entry]) -> bool {
    let steps: Vec<u32> = entries.windows(2).map(|pair| pair[1].value - pair[0].value).collect();
    let repeated = steps.windows(2).filter(|pair| pair[0] == pair[1]).count();
    entries.len() >= SHORTEST && 2 * repeated >= steps.len() - 1
}

/// The rows after the column with its numbers put back, and how many rows that replaces.
fn pair(entries: &[Entry], rows: &[Row], used: usize, vocabulary: &Vocabulary) -> Option<(Vec<Row>, usize)> {
    let last = entries.last()?.value;
    let resumes = |row: &Row| split_number(&row.text).0.is_some_and(|number| number > last);
    let block = rows[used..].iter().take(ROWS_A_LINE * entries.len());
    let block = &rows[used..]
        [..block.take_while(|row| matches!(row.kind, Kind::Blank | Kind::Other) && !resumes(row)).count()];

    let mut starts = starts(block, vocabulary);
    if 4 * starts.len() < 3 * entries.len() {
        return None;
    }
    let count = (starts.len() != entries.len()).then_some(Count::Mismatched);
    starts.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
    starts.truncate(entries.len());
    starts.sort_by_key(|start| (start.row, start.at));

    let last_filled = block.iter().rfind(|row| row.kind != Kind::Blank)?;
    let source = rows[0].source.start..last_filled.source.end;
    let mut paired = Vec::new();
    let mut pending = starts.iter().zip(entries).peekable();
    let mut tail: Option<&Traced> = None;
    for (index, row) in block.iter().enumerate() {
        let mut text = Traced::default();
        let mut done = 0;
        let mut finish = |text: &Traced| {
            if !text.is_empty() {
                paired.push(Row { count, ..Row::new(source.clone(), text) });
            }
        };
        while let Some((start, entry)) = pending.next_if(|(start, _)| start.row == index) {
            text.push(&row.text.slice(done..start.at));
            finish(&text);
            std::mem::replace(&mut tail, entry.tail.as_ref()).into_iter().for_each(&mut finish);
            (text, done) = (entry.number.clone(), start.at);
            text.push_str(" ");
        }
        text.push(&row.text.slice(done..row.text.len()));
        finish(&text);
    }
    Some((paired, used + block.len()))
}

fn starts(block: &[Row], vocabulary: &Vocabulary) -> Vec<Start> {
    let mut starts = Vec::new();
    for (row, text) in block.iter().map(|row| row.text.as_str()).enumerate() {
        if text.len() > LONGEST_ROW {
            continue;
        }
        for at in [0].into_iter().chain(text.match_indices(' ').map(|(at, _)| at + 1)) {
            let before = text[..at].trim_end();
            let inside =
                before.matches('"').count() % 2 == 1 || before.ends_with(':') || vocabulary.runs_on(before);
            let after_remark = before.rsplit(' ').next().is_some_and(|word| vocabulary.opens_free_text(word));
            let in_remark = before.split(' ').any(|word| vocabulary.opens_free_text(word));
            let ends_string = at > 0 && text[at..].matches('"').count() == 1 && text.ends_with('"');
            let opening = vocabulary.opening(&text[at..]);
            if opening >= BLURRED && !inside && !after_remark && !text[at..].starts_with(' ') {
                starts.push(Start {
                    row,
                    at,
                    evidence: opening + when(at == 0, ROW_START)
                        - when(in_remark, IN_TEXT)
                        - when(ends_string, 2.0 * IN_TEXT),
                });
            }
        }
    }
    starts
}
