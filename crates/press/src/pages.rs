//! Whole pages to measure the reader on: a listing as a magazine prints it, scanned or photographed.

use image::{GrayImage, imageops};

use crate::chance::Chance;
use crate::compositor::Compositor;
use crate::face::{CAPITAL, Face, Library, Process};
use crate::plane::Plane;
use crate::text::{Genre, Writer};
use crate::wear;

const MARGIN: f32 = 3.0 * CAPITAL;

/// A listing, wrapped as a printer wraps it.
pub fn wrapped(listing: &str, columns: usize) -> Vec<Vec<char>> {
    let lines = listing.lines().map(|line| Vec::from_iter(line.trim_end().chars()));
    lines.flat_map(|line| Vec::from_iter(line.chunks(columns).map(<[char]>::to_vec))).collect()
}

/// The ink of a column of rows, `leading` apart, with a margin around it.
pub fn column(
    rows: &[Vec<char>],
    face: &mut Face,
    process: Process,
    leading: f32,
    chance: &mut Chance,
) -> Plane {
    let mut width = |row: &Vec<char>| row.iter().map(|&character| face.sort(character).advance).sum::<f32>();
    let width = rows.iter().map(&mut width).fold(0.0, f32::max) + 2.0 * MARGIN;
    let mut ink = Plane::new(width as usize, (rows.len() as f32 * leading + 2.0 * MARGIN) as usize);
    let mut compositor = Compositor::new(process, chance);
    for (index, row) in rows.iter().enumerate() {
        compositor.set(&mut ink, face, row, [MARGIN, MARGIN + CAPITAL + index as f32 * leading], chance);
    }
    ink
}

/// Two columns side by side, which share a margin.
pub fn beside(left: &Plane, right: &Plane) -> Plane {
    let start = left.width - MARGIN as usize;
    let mut ink = Plane::new(start + right.width, left.height.max(right.height));
    ink.stamp(left, [0.0, 0.0], 1.0);
    ink.stamp(right, [start as f32, 0.0], 1.0);
    ink
}

/// A worn listing in the face of this number, beside a column of prose.
pub fn magazine(rows: &[Vec<char>], face: usize, library: &Library, chance: &mut Chance) -> Plane {
    let mut face = Face::numbered(face, library, chance);
    let leading = CAPITAL * chance.between(1.5, 1.9);
    let listing =
        wear::print(&column(rows, &mut face, Process::Matrix, leading, chance), face.weight, chance);
    let prose = Vec::from_iter(
        rows.iter().skip(rows.len() / 3).map(|_| Writer::row(Genre::Prose, 24, &library.words, chance)),
    );
    let mut face = Face::new(Process::Typeset, library, chance);
    beside(&listing, &column(&prose, &mut face, Process::Typeset, 1.75 * CAPITAL, chance))
}

/// On a flat bed, a little askew, with capitals 12 to 25 pixels high.
pub fn scan(ink: &Plane, chance: &mut Chance) -> GrayImage {
    let ink = projected(ink, chance.spread(0.012), [0.0; 2]);
    wear::expose(&wear::scan(&ink, chance.between(0.43, 0.9), 0.6, chance), 0.025, chance)
}

/// From the hand: turned, in perspective, out of focus, with a shadow across it, and often on its side.
pub fn photograph(ink: &Plane, chance: &mut Chance) -> GrayImage {
    let ink = projected(
        ink,
        chance.between(-0.12, 0.12),
        [chance.between(-0.12, 0.12), chance.between(-0.18, 0.18)],
    );
    let mut picture = wear::expose(&wear::scan(&ink, chance.between(0.65, 1.0), 1.0, chance), 0.035, chance);
    let (edge, depth) = (chance.between(0.3, 1.2) * picture.width() as f32, chance.between(0.25, 0.55));
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let shadow = ((x as f32 + 0.5 * y as f32 - edge) / 200.0).clamp(0.0, 1.0);
        pixel[0] = (f32::from(pixel[0]) * (1.0 - depth * shadow)) as u8;
    }
    (0..chance.below(4)).fold(picture, |picture, _| imageops::rotate90(&picture))
}

/// Turned by `angle`, and nearer at one side and at one end by the shares `tilt`.
pub fn projected(ink: &Plane, angle: f32, tilt: [f32; 2]) -> Plane {
    let half = [ink.width as f32 / 2.0, ink.height as f32 / 2.0];
    let (sin, cos) = angle.sin_cos();
    let growth = 1.0 / (1.0 - tilt[0].abs() - tilt[1].abs());
    let outer = [0, 1].map(|axis| growth * (half[axis] + sin.abs() * half[1 - axis]));
    Plane::from_fn(2 * outer[0] as usize, 2 * outer[1] as usize, |x, y| {
        let (x, y) = (x as f32 - outer[0], y as f32 - outer[1]);
        let (x, y) = (cos * x + sin * y, cos * y - sin * x);
        let depth = 1.0 + (tilt[0] * x + tilt[1] * y) / half[0].max(half[1]);
        ink.sample(half[0] + x / depth, half[1] + y / depth)
    })
}
