//! Reads the text off the screen, by following the display list as ANTIC does.

use typein_machine::{Area, Frame, Letter};

use crate::atascii;
use crate::board::Hardware;
use crate::chips::LEFT_CLOCK;
use crate::chips::antic::{self, SCREEN_WRAP, VISIBLE_LINES};
use crate::chips::display_list::{Entry, walk};
use crate::font::FONT;

/// A row for each mode line of characters.
pub fn screen(hardware: &Hardware) -> Vec<String> {
    let row = |entry: Entry| cells(hardware, &entry).map(|(_, glyph)| character(glyph)).collect();
    text_lines(hardware).map(row).collect()
}

/// The cells whose pixels are just a character of the built-in font, in two colours.
pub fn letters(hardware: &Hardware, picture: &Frame) -> Vec<Letter> {
    let mut letters = Vec::new();
    for entry in text_lines(hardware) {
        let (y, width) = ((entry.first_line - VISIBLE_LINES.start).into(), 8 << entry.instruction.slowness());
        for (clock, glyph) in cells(hardware, &entry) {
            let area = Area { x: 2 * (clock - LEFT_CLOCK), y, width, height: entry.height.into() };
            letters.extend(recognise(picture, area, glyph));
        }
    }
    letters
}

fn text_lines(hardware: &Hardware) -> impl Iterator<Item = Entry> {
    let is_text =
        |entry: &Entry| entry.instruction.shows_characters() && VISIBLE_LINES.contains(&entry.first_line);
    walk(&hardware.antic, &hardware.memory).into_iter().filter(is_text)
}

/// The colour clock and the glyph of each character that starts in view.
fn cells(hardware: &Hardware, entry: &Entry) -> impl Iterator<Item = (usize, u8)> {
    let (width, is_large) = (4 << entry.instruction.slowness(), entry.instruction.slowness() > 0);
    // The large modes show half the set: the second half when the base is two pages up.
    let (mask, half) = if is_large { (0x3F, (hardware.antic.character_base & 2) << 5) } else { (0x7F, 0) };
    (0..entry.extent.bytes).filter_map(move |index| {
        let name = hardware.memory[antic::wrapping(entry.target, index as u16, SCREEN_WRAP)];
        let clock = entry.extent.start + index * width;
        entry.extent.shown.contains(&clock).then_some((clock, name & mask | half))
    })
}

fn character(glyph: u8) -> char {
    atascii::to_char(atascii::from_screen(glyph))
}

fn recognise(picture: &Frame, area: Area, glyph: u8) -> Option<Letter> {
    picture.letter(area, character(glyph), |x, y| {
        let row = FONT[usize::from(glyph)].get(y / (area.height / 8).max(1)).copied().unwrap_or(0);
        row & 0x80 >> (x * 8 / area.width) != 0
    })
}
