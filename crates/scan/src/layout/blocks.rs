//! Groups rows into blocks, and puts those in reading order.

use std::ops::Range;

use image::GrayImage;

use super::kind::{Kind, is_fixed_pitch};
use crate::row::Row;
use crate::statistics::{best, median, quantile, ratio};
use crate::strip::Track;

/// Rows of one kind of print, one under another: a paragraph, or a column of a listing.
pub struct Block {
    pub rows: Vec<Row>,
    /// The width of a cell, if the print has cells.
    pub pitch: Option<f32>,
    lines: usize,
    sentences: usize,
}

impl Block {
    fn push(&mut self, row: Row, kind: Kind) {
        self.lines += usize::from(kind == Kind::Line);
        self.sentences += usize::from(kind == Kind::Prose);
        self.rows.push(row);
    }

    /// How far a row is from being this block's next, in heights of a capital, if it can be.
    fn distance(&self, row: &Row, kind: Kind) -> Option<f32> {
        let (last, track) = (&self.rows.last()?.track, &row.track);
        let down = (y(track) - last.baseline_at(track.left.clamp(last.left, last.right))) / last.height;
        let is_listing = self.lines > self.sentences;
        let reach = if is_listing && kind == Kind::Line { 8.0 } else { 4.5 };
        if !(0.75..reach).contains(&down) || last.is_light != track.is_light {
            return None;
        }
        let recent = || self.rows.iter().rev().take(4);
        let across = span(recent().map(|row| row.track.left..row.track.right));
        let indent =
            recent().map(|row| (row.track.left - track.left).abs() / last.height).fold(f32::MAX, f32::min);
        let is_under = overlap(&across, &(track.left..track.right)) > 0.8 * (track.right - track.left);
        let is_alike = match kind {
            Kind::Prose => {
                !is_listing || is_fixed_pitch([row]) == Some(true) || is_fixed_pitch(recent()) == Some(false)
            }
            Kind::Line => self.sentences <= self.lines || is_fixed_pitch(recent()) == Some(true),
            _ => true,
        };
        let height = median(recent().map(|row| row.track.height))?;
        let fits = is_alike && ratio(height, track.height) < 1.3 && (indent < 6.0 || is_under && is_listing);
        fits.then_some(down + indent / 2.0)
    }

    /// Where a scrap of a row belongs among this block's, if it does: as a bare line number, or the end of a long line.
    fn place_of(&self, scrap: &Row) -> Option<usize> {
        let track = &scrap.track;
        let place = self
            .rows
            .partition_point(|row| row.track.baseline_at(track.left) < y(track) - 0.75 * track.height);
        let above = &self.rows[place.checked_sub(1)?].track;
        let is_free =
            self.rows.get(place).is_none_or(|below| y(&below.track) > y(track) + 0.75 * track.height);
        let is_next = y(track) - y(above) < 2.8 * above.height && ratio(above.height, track.height) < 1.35;
        let indent = (track.left - above.left) / above.pitch;
        let is_full = above.right > self.extent()[0].end - 2.0 * above.pitch;
        let is_placed =
            is_full && (-6.0..7.0).contains(&indent) || scrap.clear_letters() > 0 && indent.abs() < 1.5;
        (is_free && is_next && is_placed && self.sentences <= self.lines).then_some(place)
    }

    /// Reads the poorer rows again, parallel to a good one and at the block's size.
    fn straighten(&mut self, picture: &GrayImage) {
        const GOOD: f32 = 0.88;
        let good = Vec::from_iter(
            self.rows
                .iter()
                .filter(|row| row.legibility() > GOOD && row.characters.len() > 8)
                .map(Row::measured),
        );
        let Some(leading) =
            quantile(self.rows.windows(2).map(|pair| y(&pair[1].track) - y(&pair[0].track)), 0.3)
        else {
            return;
        };
        for row in self.rows.iter_mut().filter(|row| row.legibility() <= GOOD) {
            let Track { left, right, .. } = row.track;
            let drop = |model: &Track| {
                row.track.baseline_at(left.midpoint(right)) - model.baseline_at(left.midpoint(right))
            };
            let shortfall = |model: &Track| (right - model.right).max(0.0) / 8.0;
            let Some(model) = best(&good, |model| -drop(model).abs() - shortfall(model)) else { return };
            let track = Track { left, right, ..model.lowered((drop(model) / leading).round() * leading) };
            if (track.baseline_at(left) - y(&row.track)).abs() < 0.6 * track.height {
                let other = Row::glance(picture, track).refined(picture);
                if other.legibility() > row.legibility() {
                    *row = other;
                }
            }
        }
    }

    /// Counts the characters off in cells, if the print has a fixed pitch.
    fn count_cells(&mut self, picture: &GrayImage) {
        if is_fixed_pitch(&self.rows) == Some(false) {
            return;
        }
        self.straighten(picture);
        self.pitch = median(self.rows.iter().flat_map(Row::advances));
        let Some(pitch) = self.pitch else { return };
        for row in &mut self.rows {
            // A heading or a line in double width may stand among the rest.
            let own = median(row.advances())
                .filter(|&own| ratio(own, pitch) > 1.1 && is_fixed_pitch([&*row]) == Some(true));
            let pitch = own.unwrap_or(pitch);
            if Kind::of(row) == Kind::Prose && is_fixed_pitch([&*row]) == Some(false) {
                continue;
            }
            if ratio(row.track.pitch, pitch) > 1.12 {
                *row = Row::glance(picture, Track { pitch, ..row.measured() });
            }
            row.count_cells(pitch);
        }
        self.rows.retain(|row| !row.characters.is_empty());
    }

    fn extent(&self) -> [Range<f32>; 2] {
        let tracks = || self.rows.iter().map(|row| &row.track);
        [
            span(tracks().map(|track| track.left..track.right)),
            span(tracks().map(|track| y(track) - track.height..y(track))),
        ]
    }
}

pub fn blocks(picture: &GrayImage, mut rows: Vec<Row>) -> Vec<Block> {
    rows.sort_by(|a, b| y(&a.track).total_cmp(&y(&b.track)));
    let mut blocks: Vec<Block> = Vec::new();
    let (rows, scraps): (Vec<Row>, _) =
        rows.into_iter().partition(|row| row.clear_letters() >= 2 || row.characters.len() >= 12);
    for row in rows {
        let kind = Kind::of(&row);
        let fitting = blocks.iter_mut().filter_map(|block| Some((block.distance(&row, kind)?, block)));
        match best(fitting, |fit| -fit.0) {
            Some((_, block)) => block.push(row, kind),
            None => blocks
                .push_mut(Block { rows: Vec::new(), pitch: None, lines: 0, sentences: 0 })
                .push(row, kind),
        }
    }
    // Less than a word is some marks that passed for characters.
    blocks.retain(|block| block.rows.iter().map(Row::clear_letters).sum::<usize>() >= 4);
    for scrap in scraps {
        if let Some((place, block)) =
            blocks.iter_mut().find_map(|block| Some((block.place_of(&scrap)?, block)))
        {
            block.rows.insert(place, scrap);
        }
    }
    blocks.iter_mut().for_each(|block| block.count_cells(picture));
    let order = reading_order(&Vec::from_iter(blocks.iter().map(Block::extent)));
    let mut blocks = Vec::from_iter(blocks.into_iter().map(Some));
    order.into_iter().filter_map(|index| blocks[index].take()).collect()
}

/// Breuel's order ("High Performance Document Layout Analysis", 2003): a block comes before those under it, and
/// before those to its right unless something that spans both lies between.
fn reading_order(extents: &[[Range<f32>; 2]]) -> Vec<usize> {
    let precedes = |[ax, ay]: &[Range<f32>; 2], [bx, by]: &[Range<f32>; 2]| {
        let parts = |[x, y]: &[Range<f32>; 2]| {
            y.start >= by.end && y.end <= ay.start && overlap(x, ax) > 0.0 && overlap(x, bx) > 0.0
        };
        let is_stacked = overlap(ax, bx) > 0.5 * (ax.end - ax.start).min(bx.end - bx.start);
        match (overlap(ax, bx) > 0.0, overlap(ay, by) > 0.0 && !is_stacked) {
            (_, true) => ax.start < bx.start,
            (true, false) => ay.start < by.start,
            (false, false) => ax.start < bx.start && !extents.iter().any(parts),
        }
    };
    let mut waiting =
        Vec::from_iter(extents.iter().map(|b| Some(extents.iter().filter(|a| precedes(a, b)).count())));
    let next = || {
        // Blocks come from the top down, and the first with least before it breaks any circle.
        let (_, next) =
            waiting.iter().zip(0..).filter_map(|(before, index)| Some(((*before)?, index))).min()?;
        waiting[next] = None;
        for (before, extent) in waiting.iter_mut().zip(extents) {
            *before = before.map(|before| before - usize::from(precedes(&extents[next], extent)));
        }
        Some(next)
    };
    std::iter::from_fn(next).collect()
}

fn y(track: &Track) -> f32 {
    track.baseline_at(track.left)
}

fn span(ranges: impl Iterator<Item = Range<f32>>) -> Range<f32> {
    ranges.fold(f32::MAX..f32::MIN, |all, range| all.start.min(range.start)..all.end.max(range.end))
}

fn overlap(a: &Range<f32>, b: &Range<f32>) -> f32 {
    a.end.min(b.end) - a.start.max(b.start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_read_down_as_far_as_what_spans_them() {
        let (left, right, both) = (0.0..4.0, 5.0..9.0, 0.0..9.0);
        let extents = [
            [right.clone(), 0.0..3.0],
            [left.clone(), 1.0..2.0],
            [left.clone(), 4.0..5.0],
            [both, 6.0..7.0],
            [right, 8.0..9.0],
            [left, 8.5..9.0],
        ];
        assert_eq!(reading_order(&extents), [1, 2, 0, 3, 5, 4]);
    }
}
