//! The marks that books set in a listing's margin. They belong to no face, and are as big as the book likes.

use std::f32::consts::TAU;

use super::{BASELINE, BEARING, CAPITAL, Sort};
use crate::chance::Chance;

pub fn mark(character: char, chance: &mut Chance) -> Sort {
    let radius =
        CAPITAL * chance.between(0.38, 0.62) * if "★☆✡".contains(character) { 1.15 } else { 1.0 };
    let mut sort = Sort::blank(2.0 * radius + chance.between(1.0, 7.0));
    let centre = [BEARING + sort.advance / 2.0, BASELINE - CAPITAL / 2.0 + chance.spread(1.5)];
    // The corners of a regular figure, of which every other one is drawn in by `waist`.
    let figure = |corners: usize, turn: f32, radius: f32, waist: f32| -> Vec<[f32; 2]> {
        let corner = |index: usize| {
            let (sin, cos) = (TAU * (turn + index as f32 / corners as f32)).sin_cos();
            [sin, -cos].map(|part| part * radius * if index % 2 == 1 { waist } else { 1.0 })
        };
        (0..=corners).map(corner).collect()
    };
    let figures = match character {
        '▲' => vec![vec![
            [0.0, -0.85 * radius],
            [radius, 0.8 * radius],
            [-radius, 0.8 * radius],
            [0.0, -0.85 * radius],
        ]],
        '■' | '□' => vec![figure(4, 0.125, 1.2 * radius, 1.0)],
        '♦' => vec![figure(4, 0.0, radius, 1.0)],
        '★' | '☆' => vec![figure(10, 0.0, radius, 0.42)],
        '✡' if chance.odds(0.5) => vec![figure(12, 0.0, radius, 0.58)],
        '✡' => vec![figure(3, 0.0, radius, 1.0), figure(3, 0.5, radius, 1.0)],
        _ => vec![figure(20, 0.0, radius, 1.0)],
    };
    let weight = chance.between(1.6, 3.2);
    for corners in figures {
        if "□☆✡○".contains(character) {
            let place = |corner: [f32; 2]| [centre[0] + corner[0], centre[1] + corner[1]];
            corners.windows(2).for_each(|side| sort.picture.line(place(side[0]), place(side[1]), weight));
        } else {
            sort.picture.paint(centre, [1.2 * radius; 2], |x, y| {
                let crosses = |side: &&[[f32; 2]]| {
                    let ([x0, y0], [x1, y1]) = (side[0], side[1]);
                    (y0 > y) != (y1 > y) && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
                };
                (corners.windows(2).filter(crosses).count() % 2) as f32
            });
        }
    }
    sort
}
