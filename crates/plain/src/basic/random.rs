//! RND: a linear congruential generator of 24 bits, which gives GW-BASIC's sequences.

use typein_machine::Chance;

use super::number::single_to_bytes;

const MODULUS: u32 = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub struct Random(u32);

impl Random {
    /// Seed 0 starts where GW-BASIC always does. Most of the books' games have no RANDOMIZE, and would be the same
    /// game each time, so any other seed starts elsewhere.
    pub fn new(seed: u64) -> Self {
        Self(if seed == 0 { 0x4F_C752 } else { Chance::new(seed).below(MODULUS.into()) as u32 })
    }

    pub fn last(self) -> f32 {
        self.0 as f32 / MODULUS as f32
    }

    pub fn draw(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(214_013).wrapping_add(2_531_011) % MODULUS;
        self.last()
    }

    /// RND of a negative number starts from its mantissa.
    pub fn restart(&mut self, negative: f32) {
        self.0 = u32::from_le_bytes(single_to_bytes(negative)) % MODULUS;
    }

    /// RANDOMIZE replaces all but the lowest byte.
    pub fn randomize(&mut self, seed: u16) {
        self.0 = u32::from(seed) << 8 | self.0 & 0xFF;
        self.draw();
    }

    /// The 16 bits that RANDOMIZE takes from a number that is not an integer.
    pub fn fold(single: f32) -> u16 {
        let bits = u32::from_le_bytes(single_to_bytes(single));
        (bits >> 16 ^ bits) as u16
    }
}
