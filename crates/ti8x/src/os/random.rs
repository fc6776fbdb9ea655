//! The calculator's random numbers: L'Ecuyer's two combined congruential generators.
//!
//! Reference: the TI-Basic Developer wiki, on `rand`.

use crate::basic::number::Real;

const MODULI: [u64; 2] = [2_147_483_563, 2_147_483_399];
const MULTIPLIERS: [u64; 2] = [40_014, 40_692];

/// What seed 0 stands for, which is how a calculator leaves the factory.
const FACTORY: [u64; 2] = [12_345, 67_890];

#[derive(Clone, Copy, Debug)]
pub struct Random([u64; 2]);

impl Random {
    pub fn new(seed: u64) -> Self {
        let state = [seed % MODULI[0] * MULTIPLIERS[0] % MODULI[0], seed % MODULI[1]];
        Self(if state.contains(&0) { FACTORY } else { state })
    }

    /// `→rand`, which ignores the sign and the fraction.
    pub fn seed(&mut self, seed: Real) {
        *self = Self::new(seed.trunc_to_i64().unsigned_abs());
    }

    /// A number between 0 and 1.
    pub fn draw(&mut self) -> Real {
        const RANGE: u64 = MODULI[0] - 1;
        const ALMOST_ONE: Real = Real::new(99_999_999_999_889, -14);
        self.0 = [0, 1].map(|index| self.0[index] * MULTIPLIERS[index] % MODULI[index]);
        let [first, second] = self.0;
        let mixed = if first > second { first - second } else { first + RANGE - second };
        let fraction = Real::from_i64(mixed as i64).checked_div(Real::from_i64(RANGE as i64));
        fraction.ok().filter(|_| mixed < RANGE).unwrap_or(ALMOST_ONE)
    }
}
