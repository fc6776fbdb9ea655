//! Numbers as memory holds them, on which the usual NEXT needs no unpacking.

use std::cmp::Ordering;

/// The five bytes of memory, read as one big-endian number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed(pub u64);

/// It stands where the mantissa's top bit would.
const SIGN: u64 = 1 << 31;

impl Packed {
    #[inline(always)]
    pub fn exponent(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The rounded sum with a step, and how that compares with a limit. It is given only where no number is
    /// negative, the step is smaller by a binary place or more, and the exponent stays.
    #[inline(always)]
    pub fn count_up(self, step: Self, limit: Self) -> Option<(Self, Ordering)> {
        let distance = self.exponent().wrapping_sub(step.exponent());
        if (self.0 | step.0 | limit.0) & SIGN != 0 || step.exponent() == 0 || !(1..=32).contains(&distance) {
            return None;
        }
        let halves = (u64::from(step.0 as u32) | SIGN) >> (distance - 1);
        let sum = self.0 + halves.div_ceil(2);
        ((sum ^ self.0) < SIGN).then(|| (Self(sum), sum.cmp(&limit.0)))
    }
}

#[cfg(test)]
mod tests {
    use typein_machine::Chance;

    use super::*;
    use crate::basic::float::Float;

    #[test]
    fn counting_up_agrees_with_adding_and_comparing() {
        let (mut chance, mut counted) = (Chance::new(1), 0);
        let mut number = || {
            // Runs of ones make carries, and runs of zeros make ties.
            let bits = chance.below(1 << 32) >> chance.below(33) << chance.below(33);
            let mantissa = if chance.below(2) == 0 { bits } else { !bits & !SIGN } & 0xFFFF_FFFF;
            Packed(
                [0, 1, 255, 128 + chance.below(40), 128 + chance.below(4)][chance.below(5) as usize] << 32
                    | mantissa,
            )
        };
        for _ in 0..200_000 {
            let (old, step, other) = (number(), number(), number());
            let sum = Float::packed(old.0).plus(Float::packed(step.0)).and_then(Float::rounded);
            for limit in [other, sum.map_or(old, Float::pack)] {
                if let Some(quick) = old.count_up(step, limit) {
                    assert_eq!(
                        Ok(quick),
                        sum.map(|sum| (sum.pack(), sum.compare(Float::packed(limit.0)))),
                        "{old:X?} {step:X?}"
                    );
                    counted += 1;
                }
            }
        }
        assert!(counted > 10_000, "{counted}");
    }
}
