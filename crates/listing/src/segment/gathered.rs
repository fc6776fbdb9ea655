//! Listings without line numbers, which their dialects find themselves.

use std::collections::BTreeMap;
use std::ops::Range;

use typein_machine::{Dialect, DialectKind, Line, Listing, Place, Traced};

use super::block::{Block, Text};
use super::foreign::CALCULATORS;
use crate::cut::{Gap, outside_strings};
use crate::grammar;

/// Finds the row of a page that holds a place.
struct RowIndex(Vec<(Place, usize)>);

impl RowIndex {
    fn new(rows: &[Traced], range: Range<usize>) -> Self {
        let filled = range.filter(|&at| !rows[at].is_empty());
        let mut starts: Vec<_> = filled.map(|at| (rows[at].place(0), at)).collect();
        starts.sort_unstable();
        Self(starts)
    }

    /// The rows that a listing's lines start or end on, sorted.
    fn rows(&self, listing: &Listing) -> Vec<usize> {
        let ends = listing
            .lines
            .iter()
            .flat_map(|line| [line.place(), line.text.place(line.text.len().saturating_sub(1))]);
        let row = |place: Place| Some(self.0[..self.0.partition_point(|start| start.0 <= place)].last()?.1);
        let mut rows: Vec<_> = ends.filter(|place| place.is_somewhere()).filter_map(row).collect();
        rows.sort_unstable();
        rows.dedup();
        rows
    }
}

/// The listings among some rows. The dialects that find the same one share a block.
pub fn blocks(
    rows: &[Traced],
    within: Range<usize>,
    dialects: &[&'static dyn Dialect],
    repair: bool,
) -> Vec<Block> {
    let (mut blocks, mut index) = (Vec::<Block>::new(), None);
    let mut owners: BTreeMap<usize, usize> = BTreeMap::new();
    for &dialect in dialects {
        for listing in dialect.gather(&rows[within.clone()], repair) {
            let heads = index.get_or_insert_with(|| RowIndex::new(rows, within.clone())).rows(&listing);
            let span =
                heads.first().zip(heads.last()).map_or(within.clone(), |(&first, &last)| first..last + 1);
            if listing.lines.is_empty() || is_table(&rows[span.clone()], heads.len()) {
                continue;
            }
            let new = Block {
                rows: span,
                lines: listing.lines.clone(),
                kind: dialect.lexicon().kind,
                name: listing.name.clone(),
                gap: Gap::Text,
                annotated: Vec::new(),
                heads,
                text: Text::Gathered(vec![(dialect, listing)]),
            };
            let mut overlapping: Vec<usize> =
                new.heads.iter().filter_map(|row| owners.get(row).copied()).collect();
            overlapping.dedup();
            match overlapping.into_iter().find(|&other| blocks[other].is_same_text(&new)) {
                Some(same) => share(&mut blocks[same], new),
                None => {
                    owners.extend(new.heads.iter().map(|&row| (row, blocks.len())));
                    blocks.push(new);
                }
            }
        }
    }
    blocks
}

/// Adds another dialect's reading to a block.
fn share(block: &mut Block, other: Block) {
    let (Text::Gathered(readings), Text::Gathered(more)) = (&mut block.text, other.text) else { return };
    if readings.iter().all(|(dialect, _)| dialect.lexicon().id != more[0].0.lexicon().id) {
        block.rows = block.rows.start.min(other.rows.start)..block.rows.end.max(other.rows.end);
        readings.extend(more);
    }
}

/// Whether a listing's rows are only the headings of a table whose cells came out one to a row.
fn is_table(span: &[Traced], own_rows: usize) -> bool {
    let is_cell = |row: &&Traced| row.trim().parse::<u32>().is_ok();
    span.iter().filter(is_cell).count() > 2 * own_rows
}

/// A program for a calculator that typein lacks, which no dialect of ours would gather whole.
pub fn foreign(rows: &[Traced], within: Range<usize>, nearest: &'static dyn Dialect) -> Option<Block> {
    const MOST_BLANKS: usize = 3;
    let code = |row: usize| {
        let text = rows[row].trim().trim_start_matches(':').trim_start();
        let blanks = outside_strings(text).flat_map(|code| code.matches(' ')).count();
        let is_heading = blanks > 0
            && text.chars().all(|c| c.is_alphabetic() || c == ' ')
            && !grammar::is_whole(nearest, text);
        let is_numbered = blanks > 0 && text.starts_with(|c: char| c.is_ascii_digit());
        Some(text).filter(|text| {
            blanks <= MOST_BLANKS
                && !is_heading
                && !is_numbered
                && !text.is_empty()
                && !text.ends_with([':', '.'])
        })
    };
    let candidates: Vec<(usize, &str)> = within.clone().filter_map(|row| Some((row, code(row)?))).collect();
    let stores = candidates
        .iter()
        .any(|(_, text)| text.contains('→') || text.contains("->") || text.starts_with("Disp"));
    let (dialect, mut span) = CALCULATORS.iter().find_map(|dialect| {
        let marked: Vec<usize> =
            candidates.iter().filter(|(_, text)| dialect.marks(text)).map(|(row, _)| *row).collect();
        (marked.len() + usize::from(stores) > 1).then(|| (dialect, marked[0]..marked[marked.len() - 1] + 1))
    })?;
    span.start -= (within.start..span.start).rev().take_while(|&row| code(row).is_some()).count();
    span.end += (span.end..within.end).take_while(|&row| code(row).is_some()).count();
    let heads: Vec<usize> = span.clone().filter(|&row| !rows[row].trim().is_empty()).collect();
    let lines =
        heads.iter().zip(1..).map(|(&row, number)| Line { number, text: rows[row].trimmed() }).collect();
    let (kind, gap, text) = (DialectKind::Calculator, Gap::Text, Text::Foreign(dialect, nearest));
    Some(Block { rows: span, lines, kind, name: None, gap, annotated: Vec::new(), heads, text })
}
