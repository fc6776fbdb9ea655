//! Whether a text was scanned or typed, as far as its damage tells.
//!
//! A typist leaves a slip or two however long the listing is. An OCR engine damages some share of all its lines, and
//! any share is possible. So the damage of a typed listing has a Poisson distribution, and a scan's a geometric one.

use libm::{expf, lgammaf, logf, powf};

use super::Tally;

/// The chance that a damaged text is a scan, before its damage is counted.
const PRIOR: f32 = 0.45;
/// A typist's slips, for the logarithm of the number of lines. A longer listing has been run and mended more often.
const SLIPS: f32 = 0.35;
/// On a typical scan, one line in this many is damaged so that grammar shows it.
const LINES_A_MISREADING: f32 = 3.0;
/// The same slip again says less than a new one: they count as their number to this power.
const REPEATS: f32 = 0.7;
/// Two keys out of turn show as a lost letter and an extra one.
const HALF_A_SWAP: f32 = 0.5;

/// The chance that so many lines with these misreadings, and `more` signs of a scan, came from an OCR engine.
pub fn chance_scanned(lines: usize, tally: &Tally, more: f32) -> f32 {
    let weight = |(printed, seen, count): (&str, &str, u32)| {
        let is_letter = |text: &str| text.starts_with(char::is_alphabetic);
        let is_half = printed.is_empty() && is_letter(seen) || seen.is_empty() && is_letter(printed);
        powf(count as f32, REPEATS) * if is_half { HALF_A_SWAP } else { 1.0 }
    };
    let damage = more + tally.misreadings().map(weight).sum::<f32>();
    let (typed, scanned) = (SLIPS * logf(1.0 + lines as f32), lines as f32 / LINES_A_MISREADING);
    let if_typed = damage * logf(typed) - typed - lgammaf(damage + 1.0);
    let if_scanned = damage * logf(scanned / (1.0 + scanned)) - logf(1.0 + scanned);
    PRIOR / (PRIOR + (1.0 - PRIOR) * expf(if_typed - if_scanned))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance(lines: usize, slips: &[(&str, &str)]) -> f32 {
        let mut tally = Tally::default();
        slips.iter().for_each(|(printed, seen)| tally.misread(printed, seen));
        chance_scanned(lines, &tally, 0.0)
    }

    #[test]
    fn two_slips_are_two_slips_and_many_are_a_scan() {
        let slips = [("O", "0"), ("I", "1"), ("$", "S"), ("0", "O"), (",", "."), ("B", "8"), ("5", "S")];
        for lines in [8, 20, 100, 1000] {
            assert!(chance(lines, &slips[..2]) < 0.5 && chance(lines, &[slips[0]; 2]) < 0.5, "{lines}");
        }
        assert!(chance(20, &slips) > 0.95 && chance(250, &slips) > 0.5);
    }
}
