//! The character sets at 57344 and 52224, drawn for typein, in the order of screen codes.
//!
//! Upright strokes are two pixels wide, so that a television shows them without false colours.

pub static FONT: [[u8; 8]; 128] = typein_machine::font::bytes(include_str!("font.txt"));

/// The XL's international set, in which accented letters take the place of most graphics.
pub fn international() -> [[u8; 8]; 128] {
    static ACCENTED: [[u8; 8]; 29] = typein_machine::font::bytes(include_str!("font_accents.txt"));
    let mut font = FONT;
    for (code, glyph) in (64..=90).chain([96, 123]).zip(ACCENTED) {
        font[code] = glyph;
    }
    font
}
