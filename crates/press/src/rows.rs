//! Training rows: a made-up row among its neighbours, worn, scanned, and cut out as the reader would cut it.

use std::io::{self, Write};

use typein_scan::strip::{self, Strip, Track};

use crate::alphabet;
use crate::chance::Chance;
use crate::compositor::{Compositor, Label};
use crate::face::{CAPITAL, Face, Library, Process};
use crate::plane::Plane;
use crate::text::{Genre, Writer};
use crate::wear;

/// The width of a training strip, and the most characters that it is labelled with.
const WIDTH: usize = 240;
const MOST: usize = 48;
/// The canvas's height, and how far down the row's baseline is.
const HEIGHT: usize = 64;
const LINE: f32 = 46.0;

/// Writes the classes as one row of text, and then rows without end, as `train.py` reads them.
pub fn stream(library: &Library, seed: u64, out: &mut impl Write) -> io::Result<()> {
    let (classes, chance) = (alphabet::classes(), &mut Chance::new(seed));
    writeln!(out, "{}", String::from_iter(&classes))?;
    loop {
        let (Strip(mut columns), labels, [top, bottom]) = row(library, chance);
        columns.resize(WIDTH, [0; strip::HEIGHT]);
        let mut numbers = vec![top, bottom];
        for label in labels.iter().filter(|label| (0.0..WIDTH as f32).contains(&label.middle)) {
            let class = classes
                .binary_search(&alphabet::plain(label.character))
                .expect("all that is set has a class");
            numbers.extend([class as f32, label.middle, f32::from(label.ends_word)]);
        }
        numbers.resize(2 + 3 * MOST, -1.0);
        out.write_all(columns.as_flattened())?;
        numbers.iter().try_for_each(|number| out.write_all(&number.to_le_bytes()))?;
    }
}

fn subject(chance: &mut Chance) -> (Process, Genre) {
    use {Genre::*, Process::*};
    let listing = *chance.pick(&[Basic, Basic, Basic, Basic, Basic, Basic, Noise, Noise, Noise, Dump, Prose]);
    match chance.below(100) {
        0..28 => (Matrix, listing),
        28..35 => (CommodoreMatrix, listing),
        35..47 => (CommodoreMatrix, Commodore),
        47..56 => (Screen, listing),
        56..59 => (Screen, Commodore),
        59..62 => (*chance.pick(&[Matrix, Typewriter]), Commodore),
        62..67 => (*chance.pick(&[Screen, Screen, Matrix, Typewriter]), Atari),
        67..71 => (*chance.pick(&[Screen, Typewriter, Typewriter, Typeset]), Calculator),
        71..87 => (Typewriter, listing),
        87..91 => (Typeset, listing),
        _ => (Typeset, Prose),
    }
}

/// A strip, its characters, and where in it the capitals' tops and the baseline are.
fn row(library: &Library, chance: &mut Chance) -> (Strip, Vec<Label>, [f32; 2]) {
    let (process, genre) = subject(chance);
    let mut face = Face::new(process, library, chance);
    // The reader first has only a guess at the pitch, and then the true one.
    let usual =
        if genre == Genre::Prose && process == Process::Typeset { 0.85 * face.pitch } else { face.pitch };
    let pitch = usual * if chance.odds(0.15) { chance.scale(0.6, 1.5) } else { 1.0 + chance.spread(0.05) };
    let width = pitch * WIDTH as f32 / strip::PITCH;
    let mut ink = Plane::new(width as usize + 2, HEIGHT);

    let text = Writer::row(genre, MOST, &library.words, chance);
    let length = if chance.odds(0.25) { chance.count(1, 17) } else { MOST };
    let is_junk = chance.odds(0.02);
    let text = if is_junk { &[] } else { &text[..length] };
    let start = pitch * if chance.odds(0.6) { chance.between(0.7, 1.3) } else { chance.between(-1.0, 0.5) };
    let mut compositor = Compositor::new(process, chance);
    let marks = if genre == Genre::Basic && chance.odds(0.1) { chance.count(1, 4) } else { 0 };
    let marks = Vec::from_iter((0..marks).map(|_| chance.letter(typein_machine::picture::READ_MARKS)));
    let mut labels = compositor.mark(&mut ink, &marks, [start, LINE], chance);
    labels.extend(compositor.set(&mut ink, &mut face, text, [compositor.x, LINE], chance));
    let end = compositor.x;

    let leading = if process == Process::Screen && chance.odds(0.8) { 1.0 } else { chance.scale(1.05, 1.9) }
        * face.leading;
    for side in [-1.0, 1.0] {
        if chance.odds(0.8) && leading < 1.7 * CAPITAL && !is_junk {
            let other: Vec<char> = (0..MOST.min(length + 8)).map(|_| *chance.pick(text)).collect();
            compositor.set(&mut ink, &mut face, &other, [start, LINE + side * leading], chance);
        }
    }
    clutter(&mut ink, start, end, is_junk, chance);

    let deviation = if chance.odds(0.15) { 0.08 } else { 0.02 };
    let ink = ink.sheared(chance.spread(deviation), LINE - CAPITAL / 2.0);
    let mut ink = if process == Process::Screen && chance.odds(0.5) {
        ink
    } else {
        wear::print(&ink, face.weight, chance)
    };
    if process == Process::Screen && chance.odds(0.3) {
        let (depth, period) = (chance.between(0.1, 0.5), *chance.pick(&[4, 4, 2]));
        ink = Plane::from_fn(ink.width, ink.height, |x, y| {
            ink[(x, y)] * if y % period < period / 2 { 1.0 - depth } else { 1.0 }
        });
    }
    if process != Process::Screen && chance.odds(0.05) {
        wear::tint(&mut ink, chance);
    }
    // Print is kept no smaller than a person can read it: five pixels to a character.
    let least = (7.0 / CAPITAL).max(5.0 / face.pitch);
    let scale = if chance.odds(0.5) { chance.scale(least, 0.6) } else { chance.between(0.55, 1.0) };
    let blur = chance.between(0.0, 1.0).powi(2) * (2.4 * scale * face.pitch / CAPITAL).min(2.0);
    let mut scanned = wear::scan(&ink, scale, blur, chance);
    if chance.odds(0.2) {
        let strength = chance.between(0.05, 0.22);
        let behind =
            |x: usize, y: usize| scanned[(scanned.width - 1 - x, (y + scanned.height / 3) % scanned.height)];
        let behind = Plane::from_fn(scanned.width, scanned.height, behind).blurred(2.0 * scale, 2.0 * scale);
        scanned.combine(&behind, |ink, behind| ink + (1.0 - ink) * strength * behind);
    }
    if scale > 0.55 && blur < 0.8 && chance.odds(0.15) {
        scanned.values.iter_mut().for_each(|ink| *ink = f32::from(*ink > 0.4));
    }
    let picture = wear::expose(&scanned, chance.between(0.0, 1.0).powi(2) * 0.08, chance);

    let [across, down] = [scanned.width as f32 / ink.width as f32, scanned.height as f32 / ink.height as f32];
    let doubt = if chance.odds(0.2) { 0.12 } else { 0.04 };
    let height = CAPITAL * (1.0 + chance.spread(doubt));
    let baseline = LINE + CAPITAL * chance.spread(0.7 * doubt);
    let (left, pitch) = (pitch * across, pitch * across);
    let right =
        (width * across - pitch).min((end * across).max(left + pitch) + pitch * chance.between(0.0, 4.0));
    let right = if is_junk { width * across - pitch } else { right };
    let track = Track {
        baseline: vec![[0.0, baseline * down]],
        left,
        right,
        height: height * down,
        pitch,
        is_light: false,
    };
    labels.iter_mut().for_each(|label| label.middle = track.along(label.middle * across));
    let in_strip = |y: f32| strip::BASELINE + (y - baseline) * strip::CAPITAL / height;
    (Strip::cut(&picture, &track), labels, [in_strip(LINE - CAPITAL), in_strip(LINE)])
}

/// Adds what is not text: specks, rules, borders and pieces of drawings. The text lies from `start` to `end`.
fn clutter(ink: &mut Plane, start: f32, end: f32, is_junk: bool, chance: &mut Chance) {
    let (width, height) = (ink.width as f32, ink.height as f32);
    for _ in 0..if chance.odds(0.2) { chance.count(1, 10) } else { 0 } {
        let centre = [chance.between(0.0, width), chance.between(0.0, height)];
        ink.dot(centre, [chance.scale(0.6, 1.7), chance.scale(0.6, 1.7)], chance.between(0.4, 1.0));
    }
    if chance.odds(0.06) {
        let y = if chance.odds(0.7) {
            LINE + chance.between(3.0, 10.0)
        } else {
            LINE - CAPITAL - chance.between(4.0, 10.0)
        };
        let (from, thickness) = (chance.between(-0.5, 0.7) * width, chance.scale(1.5, 12.0));
        let top = if y > LINE { y } else { y - thickness };
        ink.rectangle([from, top], [from + chance.between(0.1, 1.5) * width, top + thickness]);
    }
    for (edge, side) in [(start, -1.0), (end, 1.0)] {
        if chance.odds(0.08) {
            let near = edge + side * chance.scale(1.0, 25.0);
            let far = near + side * chance.scale(2.0, 80.0);
            ink.rectangle([near.min(far), 0.0], [near.max(far), height]);
        }
    }
    let free = if is_junk { 0.0 } else { end + 15.0 };
    for _ in 0..if is_junk { chance.count(3, 25) } else { 2 * usize::from(free < width && chance.odds(0.15)) }
    {
        let (mut at, mut heading) =
            ([chance.between(free, width), chance.between(0.0, height)], chance.between(0.0, 6.3));
        let (weight, curl) = (chance.scale(1.5, 9.0), chance.spread(0.4));
        for _ in 0..chance.count(5, 14) {
            let next = [(at[0] + 9.0 * heading.cos()).max(free), at[1] + 9.0 * heading.sin()];
            ink.line(at, next, weight);
            (at, heading) = (next, heading + curl + chance.spread(0.3));
        }
    }
}
