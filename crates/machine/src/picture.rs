//! Characters named by their looks, which is all that a picture of a listing tells.
//!
//! A reversed `Q` moves the cursor down on a Commodore, and is an inverse `Q` on an Atari. So the reader gives
//! one `char` for what it saw, and each dialect finds the code that looks so.

/// The signs with which a book marks the lines that differ from machine to machine.
pub const MARGIN_MARKS: &str = "●▲★■✡☆□○♦◆▼△";
/// Those of them that the reader knows.
pub const READ_MARKS: &str = MARGIN_MARKS.split_at(MARGIN_MARKS.len() - "◆▼△".len()).0;

/// Unicode has no reverse video, so a reversed character lies this far up, in the private planes.
const REVERSED: u32 = 0xF_0000;

/// Each character, then those that another machine draws in its place.
const ALIKE: [&str; 12] = ["🮇▕", "🮂▔", "▏▎", "▁▂", "│|", "►▶", "◄◀", "🭺─", "🭷─", "▍▌", "▃▄", "🭻▂"];
/// Pairs in which each is the other reversed.
const COMPLEMENTS: [[char; 2]; 2] = [['◣', '◥'], ['◢', '◤']];

/// A shape, in ink on paper or reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub shape: char,
    pub reversed: bool,
}

impl Look {
    pub fn of(character: char) -> Self {
        match u32::from(character).checked_sub(REVERSED).and_then(char::from_u32) {
            Some(shape) => Self { shape, reversed: true },
            None => Self { shape: character, reversed: false },
        }
    }

    /// This look, and then the others that pass for it in print.
    pub fn resemblances(self) -> impl Iterator<Item = Self> {
        let complement = COMPLEMENTS.iter().find_map(|pair| {
            let side = pair.iter().position(|&shape| shape == self.shape)?;
            Some(Self { shape: pair[1 - side], reversed: !self.reversed })
        });
        let alike = ALIKE.iter().filter_map(move |group| group.strip_prefix(self.shape)).flat_map(str::chars);
        [self].into_iter().chain(complement).chain(alike.map(move |shape| Self { shape, ..self }))
    }
}

/// The character that stands for `shape` in reverse video.
pub fn reversed(shape: char) -> char {
    char::from_u32(u32::from(shape) + REVERSED).unwrap_or(shape)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reversed_character_gives_its_shape_back() {
        for shape in [' ', 'Q', '♥', '🮌'] {
            assert_eq!(Look::of(reversed(shape)), Look { shape, reversed: true });
            assert_eq!(Look::of(shape), Look { shape, reversed: false });
        }
    }

    #[test]
    fn a_triangle_passes_for_its_complement_reversed() {
        assert!(Look::of('◣').resemblances().eq([Look::of('◣'), Look::of(reversed('◥'))]));
    }
}
