//! Joins the fragments of each row.
//!
//! The width of a gap does not tell whether it parts two columns: a string may hold twenty blanks, and commentary may
//! stand one blank from its line. What does tell is that lines or sentences start there, one under another.

use super::fragments::{Finder, Fragment};
use super::kind::{Kind, is_fixed_pitch, is_open};
use crate::row::Row;
use crate::statistics::{best, curve, ratio};
use crate::strip::Track;

/// In heights of a capital: how far up and down a column is looked for, and the widest gap within a row.
const COLUMN_REACH: f32 = 12.0;
const WIDEST_GAP: f32 = 45.0;

struct Piece<'a> {
    row: &'a Row,
    kind: Kind,
    text: String,
}

impl Piece<'_> {
    fn track(&self) -> &Track {
        &self.row.track
    }

    fn y(&self) -> f32 {
        self.track().baseline_at(self.track().left)
    }
}

pub fn rows(finder: &Finder, mut fragments: Vec<Fragment>) -> Vec<Row> {
    fragments.sort_by(|a, b| a.row.track.left.total_cmp(&b.row.track.left));
    let groups = groups(&Vec::from_iter(fragments.iter().map(|Fragment { row, .. }| Piece {
        row,
        kind: Kind::of(row),
        text: row.text(),
    })));
    let mut fragments = Vec::from_iter(fragments.into_iter().map(Some));
    let row = |group: Vec<usize>| {
        let mut parts = Vec::from_iter(group.into_iter().filter_map(|index| fragments[index].take()));
        let layer = parts.last()?.layer;
        let picture = &finder.survey.picture;
        let row = if parts.len() == 1 {
            parts.pop()?.row
        } else {
            Row::glance(picture, spanning(&parts)?).refined(picture)
        };
        Some(closed(finder, row, layer))
    };
    groups.into_iter().filter_map(row).collect()
}

/// The indices of each row's pieces, which are in order of their left ends.
fn groups(pieces: &[Piece]) -> Vec<Vec<usize>> {
    let mut is_used = vec![false; pieces.len()];
    let mut groups = Vec::new();
    for first in 0..pieces.len() {
        if is_used[first] {
            continue;
        }
        let (mut group, mut text, mut last) = (vec![first], pieces[first].text.clone(), first);
        while let Some(next) =
            (last + 1..pieces.len()).find(|&next| are_level(pieces[last].track(), pieces[next].track()))
        {
            let is_label = group.len() <= 2 && group.iter().all(|&index| pieces[index].kind == Kind::Label);
            if is_used[next] || !continues(&text, is_label, &pieces[last], &pieces[next], pieces) {
                break;
            }
            text.push_str(&pieces[next].text);
            group.push(next);
            (is_used[next], last) = (true, next);
        }
        groups.push(group);
    }
    groups
}

fn are_level(left: &Track, right: &Track) -> bool {
    let gap = right.left - left.right;
    let step = (right.baseline_at(right.left) - left.baseline_at(left.right)).abs();
    gap > -left.height
        && left.is_light == right.is_light
        && step < (0.4 * left.height + 0.01 * gap).min(0.65 * left.height)
}

/// Whether `next` goes on from `last`, which ends the row that reads `text` so far.
fn continues(text: &str, is_label: bool, last: &Piece, next: &Piece, pieces: &[Piece]) -> bool {
    let height = last.track().height;
    let gap = (next.track().left - last.track().right) / height;
    if ratio(height, next.track().height) > 1.35 || gap > WIDEST_GAP {
        return false;
    }
    let closes = |text: &str| {
        text.split_once('"')
            .is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with([';', ':', ',', '+', ')']))
    };
    let is_typeset_prose = next.kind == Kind::Prose && is_fixed_pitch([next.row]) == Some(false);
    if is_label && gap < 8.0 && !is_typeset_prose || is_open(text) && closes(&next.text) && !is_typeset_prose
    {
        return true;
    }

    let nearby = || pieces.iter().filter(|other| (other.y() - next.y()).abs() < COLUMN_REACH * height);
    let in_gap = |other: &&Piece| {
        (last.track().right - 0.3 * height..next.track().left + height).contains(&other.track().left)
    };
    // Not where most rows run through: that is a table in a listing, or blanks that line up by chance.
    let starts =
        nearby().filter(in_gap).filter(|other| matches!(other.kind, Kind::Line | Kind::Prose)).count();
    let middle = last.track().right.max(next.track().left - height);
    let crossing =
        nearby().filter(|other| (other.track().left..other.track().right).contains(&middle)).count();
    if starts >= 2 && (2 * starts > crossing || is_typeset_prose && last.kind != Kind::Prose) {
        return false;
    }
    if is_typeset_prose {
        return gap < 3.0 && is_fixed_pitch([last.row]) != Some(true);
    }
    // Far off, a character or two is a stray, unless it stands in a column of checksums.
    let is_aligned = |other: &&Piece| (other.track().left - next.track().left).abs() < 0.5 * height;
    let is_worded = next.row.characters.iter().filter(|character| character.certainty() > 0.85).count() >= 3;
    gap < 4.0
        || last.kind != Kind::Prose
            && (is_worded || is_open(text) || nearby().filter(is_aligned).count() >= 3)
}

/// One track through several fragments, with the print of the longest.
fn spanning(parts: &[Fragment]) -> Option<Track> {
    let longest = best(parts, |part| part.row.characters.len() as f32)?.row.measured();
    let feet = parts.iter().flat_map(|part| {
        let track = part.row.measured();
        part.row.characters.iter().map(move |character| [character.x, track.baseline_at(character.x)])
    });
    let right = parts.iter().map(|part| part.row.track.right).fold(0.0, f32::max);
    Some(Track {
        baseline: curve(&Vec::from_iter(feet), 5.0 * longest.height),
        left: parts[0].row.track.left,
        right,
        ..longest
    })
}

/// Looks further right for the quote that closes a string, as signs alone start no fragment.
fn closed(finder: &Finder, row: Row, layer: usize) -> Row {
    let (Track { height, pitch, right, .. }, picture) = (row.track.clone(), &finder.survey.picture);
    if !is_open(&row.text()) || Kind::of(&row) == Kind::Prose {
        return row;
    }
    let (far, _) = finder.grow(&finder.survey.layers[layer], &row.track, 1, 30.0 * height);
    if far < right + pitch {
        return row;
    }
    let mut longer = Row::glance(picture, Track { right: far, ..row.measured() });
    let is_quote = |character: &crate::row::Character| {
        character.x > right && character.reading == '"' && character.certainty() > 0.5
    };
    let Some(quote) = longer.characters.iter().position(is_quote) else { return row };
    let attached =
        longer.characters[quote + 1..].iter().take_while(|character| character.blanks_before == 0).count();
    longer.characters.truncate(quote + 1 + attached);
    longer.track.right = longer.characters[quote + attached].x + 0.3 * pitch;
    longer
}
