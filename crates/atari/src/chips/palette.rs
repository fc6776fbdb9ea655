//! The 256 colours, worked out as a television would: sixteen luminances, and grey or one of fifteen phases of
//! the colour carrier.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on GTIA.

use typein_machine::Rgb;

const SATURATION: f64 = 0.2;
/// The direction of hue 1, gold, in the plane of U and V: 163°.
const GOLD: (f64, f64) = (-0.9563, 0.2924);
/// Each hue lies 25.5° clockwise from the one before. These are the cosine and the sine.
const STEP: (f64, f64) = (0.9026, 0.4305);

pub static PALETTE: [Rgb; 256] = {
    let mut palette = [[0; 3]; _];
    let (mut direction, mut index) = (GOLD, 0);
    while index < palette.len() {
        let saturation = if index < 16 { 0.0 } else { SATURATION };
        let (y, u, v) = ((index % 16) as f64 / 15.0, saturation * direction.0, saturation * direction.1);
        palette[index] = [level(y + 1.14 * v), level(y - 0.395 * u - 0.581 * v), level(y + 2.032 * u)];
        index += 1;
        if index > 16 && index % 16 == 0 {
            direction =
                (direction.0 * STEP.0 + direction.1 * STEP.1, direction.1 * STEP.0 - direction.0 * STEP.1);
        }
    }
    palette
};

const fn level(signal: f64) -> u8 {
    (signal * 255.0 + 0.5) as u8
}
