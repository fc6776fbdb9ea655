//! Our own two fonts: the large one of the home screen, and the small proportional one of the graph.
//!
//! Both are drawn for the monochrome panel, and the CE has a finer sheet of its own for small ASCII. It shows
//! the rest at twice the size, with the steps of their diagonals filled in. Small glyphs are as wide as the
//! monochrome calculator's, or twice that on the CE, because programs lay text out by that. The CE's blank
//! has one pixel more, to keep words apart.
//!
//! A glyph is named by a `char`. The four that Unicode writes as two characters have private ones.

use std::sync::LazyLock;

use typein_machine::font::{Glyph, glyphs as sheet};

/// The glyphs of the sheets, in order. The CE's stops after ASCII.
const GLYPHS: &str = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~\
    θ→►◄↑↓≤≥≠⁻ᴇʳ°²³ᵀˣ√∫∠…×·□⌸ʟᴛ𝑖𝑒𝑛𝗡𝙵ȳ\u{E000}\u{E001}\u{E002}\u{E003}₀\
    ₁₂₃₄₅₆₇₈₉αβγΔδελμπρΣστΦχΩß´¨¿¡çñáàâäéèêëíìîïóòôöúùûü";
const COUNT: usize = 185;
const ASCII_COUNT: usize = 95;

static LARGE: [Glyph<8>; COUNT] = sheet(include_str!("font-large.txt"));
static SMALL: [Glyph<5>; COUNT] = sheet(include_str!("font-small.txt"));
static SMALL_CE: [Glyph<11>; ASCII_COUNT] = sheet(include_str!("font-small-ce.txt"));

/// Each glyph that is two characters in Unicode, and the nearest single character.
const LIGATURES: [(char, &str, char); 4] =
    [('\u{E000}', "⁻¹", '¹'), ('\u{E001}', "₁₀", '⏨'), ('\u{E002}', "x̄", 'x'), ('\u{E003}', "p̂", 'p')];

/// Characters that borrow the glyph of another: the first string's from the second's.
const BORROWED: (&str, &str) = ("ÁÀÂÄÉÈÊËÍÌÎÏÓÒÔÖÚÙÛÜÇÑˋ⁄⌴⬚🡁🠿﹢𝗎𝗏𝗐", "áàâäéèêëíìîïóòôöúùûüçñ`/_□↑↓+uvw");

/// The glyphs that show a text.
pub fn glyphs(text: &str) -> Vec<char> {
    let (mut glyphs, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let ligature = LIGATURES.iter().find(|ligature| rest.starts_with(ligature.1));
        glyphs.push(ligature.map_or(first, |ligature| ligature.0));
        rest = &rest[ligature.map_or(first.len_utf8(), |ligature| ligature.1.len())..];
    }
    glyphs
}

/// The text that glyphs show.
pub fn text(glyphs: impl IntoIterator<Item = char>) -> String {
    let mut text = String::new();
    for glyph in glyphs {
        match LIGATURES.iter().find(|ligature| ligature.0 == glyph) {
            Some(ligature) => text.push_str(ligature.1),
            None => text.push(glyph),
        }
    }
    text
}

pub fn nearest_character(glyph: char) -> char {
    LIGATURES.iter().find(|ligature| ligature.0 == glyph).map_or(glyph, |ligature| ligature.2)
}

/// Where a glyph is on the sheets.
fn position(glyph: char) -> Option<usize> {
    if (' '..='~').contains(&glyph) {
        return Some(glyph as usize - usize::from(b' '));
    }
    let lender = BORROWED.0.chars().zip(BORROWED.1.chars()).find(|pair| pair.0 == glyph);
    GLYPHS.chars().position(|other| other == lender.map_or(glyph, |pair| pair.1))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    pub is_large: bool,
    /// 1 or 2.
    pub scale: usize,
}

impl Face {
    pub fn shape(self, glyph: char) -> Shape {
        /// The small and the large face, and both again at twice the size.
        static SHAPES: LazyLock<[Vec<Shape>; 4]> = LazyLock::new(|| {
            let mut small: Vec<_> = SMALL.iter().map(|glyph| Shape::of(glyph, 1)).collect();
            let large: Vec<_> = LARGE.iter().map(|glyph| Shape::of(glyph, 0)).collect();
            // A small space is nothing but the gap that follows every glyph.
            small[0].width = 1;
            let ascii = SMALL_CE.iter().map(|glyph| Shape::of(glyph, 1));
            let others = small[ASCII_COUNT..].iter().map(|shape| shape.raised().doubled());
            let (small_ce, large_ce) =
                (ascii.chain(others).collect(), large.iter().map(Shape::doubled).collect());
            [small, large, small_ce, large_ce]
        });
        let shapes = &SHAPES[2 * (self.scale - 1) + usize::from(self.is_large)];
        shapes[position(glyph).unwrap_or(usize::from(b'?' - b' '))]
    }
}

/// A glyph with the paper around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
    /// The leftmost pixel is the top bit.
    rows: [u16; 16],
}

impl Shape {
    fn of<const HEIGHT: usize>(glyph: &Glyph<HEIGHT>, top_margin: usize) -> Self {
        let mut rows = [0; 16];
        rows[top_margin..][..HEIGHT].copy_from_slice(&glyph.rows);
        Self { width: glyph.width + 1, height: top_margin + HEIGHT, rows }
    }

    fn has_ink(&self, x: usize, y: usize) -> bool {
        self.rows[y] & (0x8000 >> x) != 0
    }

    /// The column and row of every pixel, and whether it has ink.
    pub fn pixels(self) -> impl Iterator<Item = (usize, usize, bool)> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| (x, y, self.has_ink(x, y))))
    }

    pub fn ink(self) -> impl Iterator<Item = (usize, usize)> {
        self.pixels().filter(|pixel| pixel.2).map(|(x, y, _)| (x, y))
    }

    /// With its top margin moved to the bottom, where the CE's small letters have their descenders.
    fn raised(mut self) -> Self {
        self.rows[..self.height].rotate_left(1);
        self
    }

    /// Twice the size. Where two pixels touch only at a corner, the notches beside it are filled.
    fn doubled(&self) -> Self {
        let mut rows = [0; 16];
        for (x, y, has_ink) in self.pixels() {
            if has_ink {
                rows[2 * y..][..2].iter_mut().for_each(|row| *row |= 0xC000 >> (2 * x));
            }
            if x + 1 < self.width && y + 1 < self.height {
                let [right, below, across] =
                    [(1, 0), (0, 1), (1, 1)].map(|(a, b)| self.has_ink(x + a, y + b));
                if has_ink == across && right == below && has_ink != right {
                    rows[2 * y + 1..][..2].iter_mut().for_each(|row| *row |= 0xC000 >> (2 * x + 1));
                }
            }
        }
        Self { width: 2 * self.width, height: 2 * self.height, rows }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::vocabulary;

    #[test]
    fn small_glyphs_on_the_ce_take_twice_the_room_and_all_of_ascii_differs() {
        let shape = |glyph, scale| Face { is_large: false, scale }.shape(glyph);
        assert_eq!(shape(' ', 2).width, 3);
        for glyph in GLYPHS.chars().skip(1) {
            assert_eq!(
                (shape(glyph, 2).width, shape(glyph, 2).height),
                (2 * shape(glyph, 1).width, 12),
                "{glyph}"
            );
        }
        for glyph in ' '..='~' {
            assert!((' '..glyph).all(|other| shape(other, 2) != shape(glyph, 2)), "{glyph}");
        }
    }

    #[test]
    fn every_token_can_be_shown() {
        assert_eq!(GLYPHS.chars().count(), COUNT);
        for entry in vocabulary::entries().iter().filter(|entry| entry.name != "\n") {
            assert!(glyphs(entry.name).into_iter().all(|glyph| position(glyph).is_some()), "{}", entry.name);
        }
    }
}
