//! Microsoft's binary floating point.
//!
//! A single has the 24 bits of an `f32`, so the host's arithmetic serves, and only its range is checked. A double
//! has 56 bits, three more than an `f64`. Those three keep `9.95#` from printing as 9.949999999999999, so doubles
//! are worked in integers.

mod double;
pub mod numeral;
mod unpacked;

pub use double::Double;

/// The largest single, just under 2^127.
pub const LARGEST: f32 = f32::MAX / 2.0;

/// `base` to the power `exponent`, which is not a number if it has no real value. Whole powers are made by
/// multiplying, so that small ones are exact.
pub fn power(base: f32, exponent: f32) -> f32 {
    if exponent.fract() != 0.0 || !(0.0..32768.0).contains(&exponent) {
        return libm::pow(base.into(), exponent.into()) as f32;
    }
    let (mut result, mut square, mut bits) = (1.0, base, exponent as u32);
    while bits != 0 {
        if bits & 1 == 1 {
            result *= square;
        }
        square *= square;
        bits >>= 1;
    }
    result
}

/// The four bytes in which a single is stored, which are the upper half of a double's.
pub fn single_to_bytes(single: f32) -> [u8; 4] {
    let [_, _, _, _, upper @ ..] = Double::from(single).to_bytes();
    upper
}

pub fn single_from_bytes([a, b, c, d]: [u8; 4]) -> f32 {
    Double::from_bytes([0, 0, 0, 0, a, b, c, d]).to_single()
}
