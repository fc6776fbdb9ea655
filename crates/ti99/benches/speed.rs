//! The Rugg/Feldman benchmarks in both BASICs, unseen.

use typein_machine::testing::{Desk, bench, rugg_feldman};

const PASSES: u32 = 2_000_000;

fn main() {
    for &model in typein_ti99::MODELS {
        for number in 1..=8 {
            let name = format!("{} Rugg/Feldman {number}", model.spec().id);
            // The first would be over too soon to time.
            let passes = if number == 1 { 10 * PASSES } else { PASSES };
            bench(&name, Desk::new(model, &rugg_feldman(number, passes)), 1e7);
        }
    }
}
