//! What befalls print on its way to a file: the ribbon, the magazine's press, the years and the scanner.

use std::f32::consts::TAU;

use image::GrayImage;
use image::codecs::jpeg::JpegEncoder;

use crate::chance::Chance;
use crate::plane::Plane;

/// Lets ink of strokes `weight` pixels thick spread or starve, and gives it ragged edges.
pub fn print(ink: &Plane, weight: f32, chance: &mut Chance) -> Plane {
    let spread = weight * chance.between(0.1, 0.42);
    let mut ink = ink.blurred(spread * chance.between(0.85, 1.2), spread * chance.between(0.85, 1.2));
    if chance.odds(0.5) {
        let (ribbon, wear) =
            (Plane::noise(ink.width, ink.height, chance.scale(4.0, 40.0), chance), chance.between(0.0, 0.16));
        ink.combine(&ribbon, |ink, ribbon| ink * (1.0 + wear * ribbon));
    }
    let grain = Plane::noise(ink.width, ink.height, chance.between(2.0, 4.0), chance);
    let (roughness, threshold) = (chance.between(0.0, 0.13), chance.between(0.17, 0.55));
    let hardness = chance.scale(1.2, 8.0).max(0.5 / threshold);
    ink.combine(&grain, |ink, grain| {
        ((ink + roughness * grain * (4.0 * ink).min(1.0) - threshold) * hardness + 0.5).clamp(0.0, 1.0)
    });
    ink
}

/// Prints a halftone screen behind the ink.
pub fn tint(ink: &mut Plane, chance: &mut Chance) {
    let (period, level) = (chance.between(3.0, 7.0), chance.between(0.4, 0.9));
    let wave = |at: usize| (TAU * at as f32 / period).cos();
    let across = Vec::from_iter((0..ink.width).map(wave));
    for (y, row) in ink.values.chunks_mut(ink.width).enumerate() {
        let down = wave(y);
        let dot = |across: &f32| (3.0 * (across * down - level)).clamp(0.0, 0.8);
        row.iter_mut().zip(&across).for_each(|(ink, across)| *ink = ink.max(dot(across)));
    }
}

/// Scans ink at `scale`, which is at most 1. `blur` is the lens's, in pixels of the result.
pub fn scan(ink: &Plane, scale: f32, blur: f32, chance: &mut Chance) -> Plane {
    let blur = blur.hypot(0.35 * (1.0 - scale)) / scale;
    let [width, height] =
        [ink.width, ink.height].map(|length| ((length as f32 * scale).round() as usize).max(2));
    ink.blurred(blur * chance.between(0.8, 1.25), blur * chance.between(0.8, 1.25)).resized(width, height)
}

/// Turns ink into light: grey paper, unevenly lit, with noise, and sometimes saved as a poor JPEG.
pub fn expose(ink: &Plane, noise: f32, chance: &mut Chance) -> GrayImage {
    let (paper, depth) = (chance.between(150.0, 270.0), chance.between(0.5, 1.05));
    let mut light = Plane::noise(ink.width, ink.height, ink.width.max(ink.height) as f32 * 0.6, chance);
    let (shade, bend) = (0.06 * chance.between(0.0, 1.0).powi(3), chance.between(-0.6, 0.6));
    light.combine(ink, |light, ink| {
        paper * (1.0 + shade * light) * (1.0 - depth * (ink + bend * ink * (1.0 - ink)))
    });
    let grain = Plane::noise(ink.width, ink.height, chance.between(1.0, 2.0), chance);
    light.combine(&grain, |light, grain| light + noise * paper * depth * grain);
    let pixels = light.values.iter().map(|&light| light as u8).collect();
    let picture =
        GrayImage::from_raw(ink.width as u32, ink.height as u32, pixels).expect("the size is the plane's");
    if chance.odds(0.88) {
        return picture;
    }
    let mut file = Vec::new();
    let saved = JpegEncoder::new_with_quality(&mut file, chance.count(30, 80) as u8).encode_image(&picture);
    saved.and_then(|()| image::load_from_memory(&file)).expect("a JPEG reads back").into_luma8()
}
