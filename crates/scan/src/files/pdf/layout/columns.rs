//! Cuts a page at its gutters, recursively, as XY-cut does.
//!
//! A gutter is a clear strip down the left of where a column starts. It need not run the whole height: the longest
//! one cuts the page into what is above it, its two sides, and what is below it. The line numbers and checksums
//! beside a listing are too narrow to be columns.

use std::ops::Range;

use super::{GUTTER, Span, spell};

/// In ems.
const NARROWEST_COLUMN: f64 = 10.0;
const FEWEST_ROWS: usize = 4;
/// No page is cut more deeply, or has its gutters looked for in more places.
const DEEPEST: usize = 12;
const MOST_EDGES: usize = 200;

/// The blocks that spans make. Those are sorted by row and then from the left, and stay so in each block.
pub(super) fn in_reading_order(spans: Vec<Span>) -> Vec<Vec<Span>> {
    let mut blocks = Vec::new();
    cut(spans, DEEPEST, &mut blocks);
    blocks
}

fn cut(mut spans: Vec<Span>, depth: usize, blocks: &mut Vec<Vec<Span>>) {
    let Some((edge, stretch)) = longest_gutter(&spans).filter(|_| depth > 0) else {
        return blocks.push(spans);
    };
    let below = spans.split_off(stretch.end);
    let (left, right) = spans.split_off(stretch.start).into_iter().partition(|span| span.left() < edge);
    for part in [spans, left, right, below] {
        cut(part, depth - 1, blocks);
    }
}

/// Where the column to its right starts, and the spans beside it. Of equally long ones it is the leftmost.
fn longest_gutter(spans: &[Span]) -> Option<(f64, Range<usize>)> {
    let mut edges: Vec<f64> = spans.iter().map(|span| span.left().floor()).collect();
    edges.sort_by(f64::total_cmp);
    edges.dedup();
    let gutters = edges.into_iter().take(MOST_EDGES).flat_map(|edge| {
        let stretches = clear_stretches(spans, edge).into_iter();
        stretches.filter(move |it| are_columns(&spans[it.clone()], edge)).map(move |stretch| (edge, stretch))
    });
    gutters.min_by_key(|(_, stretch)| std::cmp::Reverse(stretch.len()))
}

/// The runs of whole rows that leave a gutter to the left of `edge`.
fn clear_stretches(spans: &[Span], edge: f64) -> Vec<Range<usize>> {
    let crosses = |span: &Span| span.left() < edge && span.right() > edge + 1.0 - GUTTER * span.first().size;
    let (mut stretches, mut clear) = (Vec::new(), 0..0);
    for row in spans.chunk_by(|a, b| a.row == b.row) {
        let end = clear.end + row.len();
        if row.iter().any(crosses) {
            stretches.push(std::mem::replace(&mut clear, end..end));
        }
        clear.end = end;
    }
    stretches.push(clear);
    stretches
}

/// Whether there is a column on either side. A listing's last column may be as short as one line.
fn are_columns(spans: &[Span], edge: f64) -> bool {
    let (mut left, mut wide, mut numbered) = (0, 0, 0);
    let mut left_is_wide = false;
    for row in spans.chunk_by(|a, b| a.row == b.row) {
        let (before, after) = row.split_at(row.partition_point(|span| span.left() < edge));
        left += usize::from(!before.is_empty());
        left_is_wide |= is_wide(before);
        // Line numbers that are set flush right start a little way in.
        if after.first().is_some_and(|first| first.left() < edge + 2.0 * first.first().size) {
            wide += usize::from(is_wide(&after[..1]));
            numbered += usize::from(starts_a_line(after));
        }
    }
    left >= FEWEST_ROWS && left_is_wide && (wide >= FEWEST_ROWS || numbered > 0)
}

fn is_wide(row: &[Span]) -> bool {
    let width = |(first, last): (&Span, &Span)| (last.right() - first.left()) / first.first().size;
    row.first().zip(row.last()).map_or(0.0, width) >= NARROWEST_COLUMN
}

/// Whether a row starts with a line number and a statement.
fn starts_a_line(row: &[Span]) -> bool {
    const ENOUGH: usize = 8;
    let text = spell(row.iter().flat_map(|span| &span.letters).take(ENOUGH));
    let (number, body) = typein_machine::split_number(&text);
    let is_word =
        text[body..].starts_with(|c: char| c.is_ascii_uppercase() || c == '?') && text.len() > body + 2;
    number.is_some() && text[..body].ends_with(' ') && is_word
}
