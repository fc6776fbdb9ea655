//! Writes out what was read, with each character's box and its other readings.

use image::GrayImage;
use typein_machine::{Bounds, Greymap, PrintedCharacter, PrintedRow, Sheet};

use crate::layout::Block;
use crate::net::NET;
use crate::row::{Character, Row};
use crate::statistics::{median, quantile};

/// Less likely readings are not worth passing on.
const LEAST_PROBABILITY: f32 = 0.002;
const MOST_ALTERNATIVES: usize = 5;

pub fn sheet(picture: GrayImage, blocks: &[Block]) -> Sheet {
    let mut rows = Vec::new();
    for block in blocks {
        rows.extend((!rows.is_empty()).then(PrintedRow::default));
        rows.extend(
            block.rows.iter().zip(indents(block)).map(|(row, indent)| printed(row, indent, &picture)),
        );
    }
    Sheet {
        picture: Greymap { width: picture.width(), height: picture.height(), pixels: picture.into_raw() },
        rows,
    }
}

/// The cells before each row of a block, as they count towards the width at which its lines wrap. Marks hang outside.
fn indents(block: &Block) -> Vec<usize> {
    let Some(pitch) = block.pitch else { return vec![0; block.rows.len()] };
    let marks = |row: &Row| row.characters.iter().take_while(|character| character.is_mark()).count();
    let start = |row: &Row| {
        let x = row.characters.get(marks(row)).map_or(row.track.right, |first| first.x);
        [x, row.track.baseline_at(x)]
    };
    let starts = Vec::from_iter(block.rows.iter().map(start));
    // The margin need not be quite upright.
    let pairs = starts.iter().zip(starts.iter().skip(3)).filter(|(a, b)| (b[0] - a[0]).abs() < 0.45 * pitch);
    let lean = median(pairs.map(|(a, b)| (b[0] - a[0]) / (b[1] - a[1]))).unwrap_or(0.0);
    let upright = |[x, y]: &[f32; 2]| x - lean * y;
    let margin = quantile(starts.iter().map(upright), 0.1).unwrap_or(0.0);
    let indent =
        |(start, row)| (((upright(start) - margin) / pitch).round() as usize).saturating_sub(marks(row));
    starts.iter().zip(&block.rows).map(indent).collect()
}

fn printed(row: &Row, indent: usize, picture: &GrayImage) -> PrintedRow {
    let track = &row.track;
    let bounds = |x: f32| {
        let (across, down) = (
            |x: f32| (x.round() as u32).min(picture.width()),
            |y: f32| (y.round() as u32).min(picture.height()),
        );
        let baseline = track.baseline_at(x);
        Bounds {
            left: across(x - track.pitch / 2.0),
            top: down(baseline - 1.15 * track.height),
            right: across(x + track.pitch / 2.0),
            bottom: down(baseline + 0.3 * track.height),
        }
    };
    let mut characters = Vec::new();
    for (index, character) in row.characters.iter().enumerate() {
        let blank = |cells: usize| {
            let bounds = bounds(character.x - cells as f32 * track.pitch);
            PrintedCharacter {
                bounds,
                reading: ' ',
                alternatives: Vec::from_iter(character.faded.filter(|_| cells == 1)),
                glyph: None,
            }
        };
        characters.extend((1..=if index == 0 { indent } else { character.blanks_before }).rev().map(blank));
        let Character { x, reading, glyph, .. } = *character;
        characters.push(PrintedCharacter {
            bounds: bounds(x),
            reading,
            alternatives: alternatives(character),
            glyph,
        });
    }
    let bounds =
        characters.iter().map(|character| character.bounds).reduce(Bounds::union).unwrap_or_default();
    PrintedRow { bounds, characters }
}

/// A character that may not be there has a blank among its readings.
fn alternatives(character: &Character) -> Vec<(char, f32)> {
    let absent = character.absence();
    let classes = NET
        .classes
        .iter()
        .zip(&character.odds)
        .filter(|&(&class, &odds)| class != character.reading && odds > -9.0);
    let others =
        classes.map(|(&class, &odds)| (class, (1.0 - absent) * libm::expf(odds))).chain([(' ', absent)]);
    let mut others = Vec::from_iter(others.filter(|other| other.1 >= LEAST_PROBABILITY));
    others.sort_by(|a, b| b.1.total_cmp(&a.1));
    others.truncate(MOST_ALTERNATIVES);
    others
}
