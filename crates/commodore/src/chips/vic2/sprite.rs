//! One row of a sprite, as masks.
//!
//! Reference: Bauer's article, section 3.8.

use typein_machine::font::paint_row;

/// The leftmost pixel is the top bit of each mask. The two give each pixel's pair of bits.
#[derive(Clone, Copy, Default)]
pub struct SpriteRow {
    /// In the picture.
    pub x: i32,
    high: u64,
    low: u64,
}

impl SpriteRow {
    /// From the row's 24 bits.
    #[inline(always)]
    pub fn new(x: i32, bits: u64, is_multicolour: bool, is_wide: bool) -> Self {
        let place = |bits: u64| if is_wide { doubled(bits) << 16 } else { bits << 40 };
        if is_multicolour {
            Self { x, high: place((bits >> 1 & 0x55_5555) * 3), low: place((bits & 0x55_5555) * 3) }
        } else {
            Self { x, high: place(bits), low: 0 }
        }
    }

    #[inline(always)]
    pub fn opaque(self) -> u64 {
        self.high | self.low
    }

    /// The opaque pixels, as a mask that starts at `x`.
    #[inline(always)]
    pub fn opaque_from(self, x: i32) -> u64 {
        let distance = self.x.abs_diff(x);
        if self.x < x { self.opaque().unbounded_shl(distance) } else { self.opaque().unbounded_shr(distance) }
    }

    /// Paints the pixels of `shown` in the colours for the pairs 01, 10 and 11. It goes by eights, and leaves out
    /// those that cross the edge of the picture, where there is only border.
    #[inline(always)]
    pub fn paint(mut self, mut shown: u64, colours: [u8; 3], pixels: &mut [u8]) {
        let [first, own, second] = colours.map(|colour| u64::from_le_bytes([colour; 8]));
        let top = |mask: u64| (mask >> 56) as u8;
        while shown != 0 {
            if let Some(eight) = pixels.get_mut(self.x as usize..).and_then(<[u8]>::first_chunk_mut) {
                let ink = paint_row(top(self.high), first, paint_row(top(self.low), own, second));
                *eight = paint_row(top(shown), u64::from_le_bytes(*eight), ink).to_le_bytes();
            }
            (self, shown) = (Self { x: self.x + 8, high: self.high << 8, low: self.low << 8 }, shown << 8);
        }
    }
}

/// Each of 24 bits twice.
#[inline(always)]
fn doubled(bits: u64) -> u64 {
    static BYTES: [u16; 256] = {
        let (mut bytes, mut byte) = ([0; 256], 1);
        while byte < 256 {
            bytes[byte] = bytes[byte / 2] << 2 | ((byte as u16 & 1) * 3);
            byte += 1;
        }
        bytes
    };
    let byte = |shift: u32| u64::from(BYTES[usize::from((bits >> shift) as u8)]) << (2 * shift);
    byte(16) | byte(8) | byte(0)
}
