//! A float with bits to spare, in which results are worked out before they are rounded once.

/// `mantissa` × 2^`exponent`.
#[derive(Clone, Copy, Debug)]
pub struct Unpacked {
    pub is_negative: bool,
    pub mantissa: u128,
    pub exponent: i32,
}

impl Unpacked {
    /// Leaves room to multiply by ten.
    const WORKING_BITS: u32 = 124;

    pub const fn whole(mantissa: u128) -> Self {
        Self { is_negative: false, mantissa, exponent: 0 }
    }

    /// The same number in exactly `bits` bits, to the nearest and on a tie to the even.
    pub fn rounded(self, bits: u32) -> Self {
        let excess = (u128::BITS - self.mantissa.leading_zeros()) as i32 - bits as i32;
        let exponent = self.exponent + excess;
        if excess <= 0 {
            return Self { mantissa: self.mantissa << -excess, exponent, ..self };
        }
        let (kept, lost) = (self.mantissa >> excess, self.mantissa & ((1 << excess) - 1));
        let mantissa = kept + u128::from(lost + (kept & 1) > 1 << (excess - 1));
        let carry = (mantissa >> bits) as i32;
        Self { mantissa: mantissa >> carry, exponent: exponent + carry, ..self }
    }

    /// Multiplied by 10^`power`.
    pub fn scaled(self, power: i32) -> Self {
        (0..power.abs()).fold(self, |number, _| {
            let number = number.rounded(Self::WORKING_BITS);
            Self { mantissa: if power > 0 { number.mantissa * 10 } else { number.mantissa / 10 }, ..number }
        })
    }

    /// The magnitude without its fraction, for a number below 2^64.
    pub fn truncated(self) -> u64 {
        let shifted = match u32::try_from(self.exponent) {
            Ok(left) => self.mantissa.unbounded_shl(left),
            Err(_) => self.mantissa.unbounded_shr(self.exponent.unsigned_abs()),
        };
        shifted as u64
    }

    /// The nearest whole magnitude, with halves rounded up.
    pub fn nearest(self) -> u64 {
        Self { exponent: self.exponent + 1, ..self }.truncated().div_ceil(2)
    }
}
