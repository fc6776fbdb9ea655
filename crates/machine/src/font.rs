//! Fonts are drawn as text, and turned into bits by the compiler.
//!
//! A sheet holds bands of glyphs side by side, with blanks between them. `#` is ink and `.` is paper. A row
//! that starts with anything else is a caption.
//!
//! ```text
//! T   L
//! ### #.
//! .#. #.
//! .#. ##
//! ```

/// Up to 16 pixels wide, with the leftmost in the top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph<const HEIGHT: usize> {
    pub width: usize,
    pub rows: [u16; HEIGHT],
}

impl<const HEIGHT: usize> Glyph<HEIGHT> {
    pub const fn has_ink(&self, x: usize, y: usize) -> bool {
        self.rows[y] & (0x8000 >> x) != 0
    }
}

/// The glyphs of a sheet.
///
/// # Panics
///
/// Unless it holds exactly `COUNT` glyphs of `HEIGHT` rows. In a constant that is a compile error.
pub const fn glyphs<const COUNT: usize, const HEIGHT: usize>(sheet: &str) -> [Glyph<HEIGHT>; COUNT] {
    let sheet = sheet.as_bytes();
    let mut glyphs = [Glyph { width: 0, rows: [0; HEIGHT] }; COUNT];
    let (mut at, mut band_start, mut y) = (0, 0, 0);
    while at < sheet.len() {
        let mut index = band_start;
        at = skip_blanks(sheet, at);
        while is_pixel(sheet, at) {
            let mut x = 0;
            while is_pixel(sheet, at + x) {
                if sheet[at + x] == b'#' {
                    glyphs[index].rows[y] |= 0x8000 >> x;
                }
                x += 1;
            }
            assert!(y == 0 || glyphs[index].width == x, "the rows of a glyph differ in width");
            glyphs[index].width = x;
            index += 1;
            at = skip_blanks(sheet, at + x);
        }
        if index > band_start {
            y = (y + 1) % HEIGHT;
            band_start = if y == 0 { index } else { band_start };
        }
        while at < sheet.len() && sheet[at] != b'\n' {
            at += 1;
        }
        at += 1;
    }
    assert!(band_start == COUNT, "the sheet has too few glyphs");
    glyphs
}

/// The glyphs of a sheet as a character generator holds them: a byte to a row.
pub const fn bytes<const COUNT: usize, const HEIGHT: usize>(sheet: &str) -> [[u8; HEIGHT]; COUNT] {
    let glyphs = glyphs::<COUNT, HEIGHT>(sheet);
    let mut bytes = [[0; HEIGHT]; COUNT];
    let mut at = 0;
    while at < COUNT * HEIGHT {
        bytes[at / HEIGHT][at % HEIGHT] = (glyphs[at / HEIGHT].rows[at % HEIGHT] >> 8) as u8;
        at += 1;
    }
    bytes
}

/// Paints a row of eight pixels at once. `paper`, `ink` and the result hold a pixel in each byte, the leftmost in
/// the low one.
#[inline(always)]
pub fn paint_row(bits: u8, paper: u64, ink: u64) -> u64 {
    static MASKS: [u64; 256] = {
        let (mut masks, mut at) = ([0; 256], 0);
        while at < 256 * 8 {
            if (at / 8) & (0x80 >> (at % 8)) != 0 {
                masks[at / 8] |= 0xFF << (at % 8 * 8);
            }
            at += 1;
        }
        masks
    };
    paper ^ (MASKS[usize::from(bits)] & (paper ^ ink))
}

const fn is_pixel(sheet: &[u8], at: usize) -> bool {
    at < sheet.len() && matches!(sheet[at], b'#' | b'.')
}

const fn skip_blanks(sheet: &[u8], mut at: usize) -> usize {
    while at < sheet.len() && sheet[at] == b' ' {
        at += 1;
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHEET: &str = "
        T   L
        ### #.
        .#. ##
        I
        #
        #
    ";

    #[test]
    fn a_sheet_is_read_band_by_band() {
        let font = glyphs::<3, 2>(SHEET);
        assert_eq!(font.map(|glyph| (glyph.width, glyph.has_ink(1, 1))), [(3, true), (2, true), (1, false)]);
        assert_eq!(bytes::<3, 2>(SHEET), [[0xE0, 0x40], [0x80, 0xC0], [0x80, 0x80]]);
    }
}
