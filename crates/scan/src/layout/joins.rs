//! Joins the fragments of each row.
//!
//! The width of a gap does not tell whether it parts two columns: a string may hold twenty blanks, and commentary may
//! stand one blank from its line. What does tell is that lines or sentences start there, one under another.

use image::GrayImage;

use super::kind::{Kind, is_fixed_pitch, is_open};
use crate::row::Row;
use crate::statistics::{best, curve, ratio};
use crate::strip::Track;

/// In heights of a capital: how far up and down a column is looked for, and the widest gap within a row.
const COLUMN_REACH: f32 = 12.0;
pub const WIDEST_GAP: f32 = 45.0;

struct Piece<'a> {
    row: &'a Row,
    kind: Kind,
    text: String,
}

impl Piece<'_> {
    fn track(&self) -> &Track {
        &self.row.track
    }

    fn is_worded(&self) -> bool {
        self.row.clear_letters() >= 3
    }

    fn is_speck(&self) -> bool {
        self.text.len() <= 2 && self.text.chars().all(|c| ".,'`-_".contains(c))
    }

    fn y(&self) -> f32 {
        self.track().baseline_at(self.track().left)
    }
}

pub fn rows(picture: &GrayImage, mut fragments: Vec<Row>) -> Vec<Row> {
    fragments.sort_by(|a, b| a.track.left.total_cmp(&b.track.left));
    let piece = |row| Piece { row, kind: Kind::of(row), text: row.text() };
    let groups = groups(&Vec::from_iter(fragments.iter().map(piece)));
    let mut fragments = Vec::from_iter(fragments.into_iter().map(Some));
    let row = |group: Vec<usize>| {
        let mut parts = Vec::from_iter(group.into_iter().filter_map(|index| fragments[index].take()));
        if parts.len() == 1 { parts.pop() } else { Some(Row::glance(picture, spanning(&parts)?)) }
    };
    groups.into_iter().filter_map(row).collect()
}

/// The indices of each row's pieces, which are in order of their left ends.
fn groups(pieces: &[Piece]) -> Vec<Vec<usize>> {
    let mut is_used = vec![false; pieces.len()];
    let mut groups = Vec::new();
    for first in 0..pieces.len() {
        // A speck in the margin starts no row.
        if is_used[first] || pieces[first].is_speck() {
            continue;
        }
        let (mut group, mut text) = (vec![first], pieces[first].text.clone());
        for next in first + 1..pieces.len() {
            let last = &pieces[group[group.len() - 1]];
            if !are_level(last.track(), pieces[next].track()) {
                continue;
            }
            let is_label = group.len() <= 2 && group.iter().all(|&index| pieces[index].kind == Kind::Label);
            if pieces[next].track().right < last.track().right + 0.3 * last.track().pitch {
                // The same print, read twice.
                is_used[next] = true;
            } else if !is_used[next] && continues(&text, is_label, last, &pieces[next], pieces) {
                text.push_str(&pieces[next].text);
                group.push(next);
                is_used[next] = true;
            } else if pieces[next].is_worded() {
                break;
            }
        }
        groups.push(group);
    }
    groups
}

fn are_level(left: &Track, right: &Track) -> bool {
    let gap = right.left - left.right;
    let step =
        (right.baseline_at(right.left) - left.baseline_at(left.right.min(right.left))).abs() / left.height;
    left.is_light == right.is_light
        && step < if gap < 0.0 { 0.7 } else { (0.4 + 0.01 * gap / left.height).min(0.65) }
}

/// Whether `next` goes on from `last`, which ends the row that reads `text` so far.
fn continues(text: &str, is_label: bool, last: &Piece, next: &Piece, pieces: &[Piece]) -> bool {
    let height = last.track().height;
    let gap = (next.track().left - last.track().right) / height;
    // Of faint print the pitch is the surer measure, and of a few characters the height.
    let (pitches, heights) =
        (ratio(last.track().pitch, next.track().pitch), ratio(height, next.track().height));
    let is_alike = heights < 1.35 || pitches < 1.12 && gap < 2.0;
    if !is_alike || !(-1.0..=WIDEST_GAP).contains(&gap) {
        return is_alike && gap < 0.0;
    }
    let closes = |text: &str| {
        text.split_once('"')
            .is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with([';', ':', ',', '+', ')']))
    };
    let is_fixed = |piece: &Piece| is_fixed_pitch([piece.row]);
    // A word is too short to show its pitch, but may stand in a string.
    let is_quoted = is_open(text) && last.kind != Kind::Prose;
    let is_typeset_prose = next.kind == Kind::Prose && !is_fixed(next).unwrap_or(is_quoted);
    if !is_typeset_prose && (is_label && gap < 8.0 && !next.is_speck() || is_open(text) && closes(&next.text))
    {
        return true;
    }

    let nearby = || pieces.iter().filter(|other| (other.y() - next.y()).abs() < COLUMN_REACH * height);
    let gutter = last.track().right - 0.3 * height..next.track().left + height;
    let starts = nearby().filter(|other| gutter.contains(&other.track().left));
    let starts = starts.filter(|other| matches!(other.kind, Kind::Line | Kind::Prose)).count();
    // It is no gutter if most rows run through it: that is a table in a listing, or blanks that line up by chance.
    let edge = last.track().right.max(next.track().left - height);
    let crossing = nearby().filter(|other| (other.track().left..other.track().right).contains(&edge)).count();
    if starts >= 2 && (2 * starts > crossing || is_typeset_prose && last.kind != Kind::Prose) {
        return false;
    }
    if is_typeset_prose || last.kind == Kind::Prose && is_fixed(last) != Some(true) {
        return gap < 3.0 && is_fixed(last) != Some(true) && next.is_worded();
    }
    // In a string or a remark anything may stand. Elsewhere, dashes are a leader line, and a character or two far off
    // is a stray, unless it stands in a column of checksums.
    if is_open(text) || text.contains("REM") && last.kind != Kind::Prose {
        return !next.is_speck() || gap < 3.0;
    }
    let is_aligned = |other: &&Piece| (other.track().left - next.track().left).abs() < 0.5 * height;
    let is_checksum =
        || next.text.contains(char::is_alphanumeric) && nearby().filter(is_aligned).count() >= 3;
    next.is_worded() || is_checksum() || gap < 4.0 && !next.text.chars().all(|c| ".,'`-_─ ".contains(c))
}

/// One track through several fragments, with the print of the longest.
fn spanning(parts: &[Row]) -> Option<Track> {
    let longest = best(parts, |part| part.characters.len() as f32)?.measured();
    let feet = parts.iter().flat_map(|part| {
        let track = part.measured();
        let sure = part.characters.iter().filter(|character| character.certainty() > 0.5);
        sure.map(move |character| [character.x, track.baseline_at(character.x)])
    });
    let mut feet = Vec::from_iter(feet);
    feet.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let baseline = Some(curve(&feet, 8.0 * longest.height)).filter(|knots| !knots.is_empty())?;
    let right = parts.iter().map(|part| part.track.right).fold(0.0, f32::max);
    Some(Track { baseline, left: parts[0].track.left, right, ..longest })
}
