//! Typefaces, made up at random. Variety of shapes is what lets the net read a printer that it never saw.

mod dots;
mod graphics;
mod library;
mod marks;
mod strokes;

use std::collections::BTreeMap;

use typein_machine::picture::Look;

use self::dots::Dots;
pub use self::library::Library;
use self::library::Outlines;
pub use self::marks::mark;
use self::strokes::Skeleton;
use crate::chance::Chance;
use crate::plane::Plane;

/// The height of a capital in pixels, at which everything is printed before it is scanned.
pub const CAPITAL: f32 = 28.0;
/// A sort's picture has its baseline this far down, and this much room on each side.
pub const BASELINE: f32 = 36.0;
pub const BEARING: f32 = 6.0;
const HEIGHT: usize = 50;

/// One piece of type.
pub struct Sort {
    pub picture: Plane,
    pub advance: f32,
}

impl Sort {
    fn blank(advance: f32) -> Self {
        Self { picture: Plane::new((advance + 2.0 * BEARING) as usize + 1, HEIGHT), advance }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Process {
    Matrix,
    CommodoreMatrix,
    Screen,
    /// A daisy wheel or a typewriter.
    Typewriter,
    Typeset,
}

enum Shapes<'a> {
    Dots(Dots<'a>),
    /// Skeletons drawn with a round pen, this share of the pitch wide.
    Pen {
        width: f32,
        rounding: f32,
    },
    /// Stretched across by `stretch`. A slashed zero is made of a letter O.
    Outlines {
        font: &'a Outlines,
        stretch: f32,
        slash: Option<f32>,
        is_fixed: bool,
    },
}

pub struct Face<'a> {
    shapes: Shapes<'a>,
    /// The width of a cell, or of a digit.
    pub pitch: f32,
    /// About how thick the thinner strokes are.
    pub weight: f32,
    /// The least distance from one row to the next.
    pub leading: f32,
    seed: u64,
    sorts: BTreeMap<char, Sort>,
}

impl<'a> Face<'a> {
    pub fn new(process: Process, library: &'a Library, chance: &mut Chance) -> Self {
        let mut pitch = CAPITAL * chance.scale(0.62, 1.15);
        let shapes = match process {
            Process::Matrix | Process::CommodoreMatrix => {
                pitch *= if chance.odds(0.3) { chance.between(0.62, 0.85) } else { 1.0 };
                Shapes::Dots(Dots::printer(library, process == Process::CommodoreMatrix, pitch, chance))
            }
            Process::Screen => {
                pitch = CAPITAL * chance.scale(0.65, 1.5);
                Shapes::Dots(Dots::screen(library, pitch, chance))
            }
            Process::Typewriter if chance.odds(0.25) => {
                Shapes::Pen { width: chance.between(0.55, 0.72), rounding: chance.between(0.0, 1.2) }
            }
            Process::Typewriter | Process::Typeset => {
                let is_fixed = process == Process::Typewriter;
                let font = chance.pick(if is_fixed { &library.fixed } else { &library.proportional });
                let stretch = chance.scale(0.85, 1.12);
                pitch = CAPITAL * stretch * font.advance('0').unwrap_or(0.8);
                let slash =
                    chance.odds(if is_fixed { 0.35 } else { 0.12 }).then(|| chance.between(0.3, 0.62));
                Shapes::Outlines { font, stretch, slash, is_fixed }
            }
        };
        Self::of(shapes, pitch, chance)
    }

    /// One of a series of faces: an outline font as it is, the same through a print head, and a console's font.
    pub fn numbered(index: usize, library: &'a Library, chance: &mut Chance) -> Self {
        let font = &library.fixed[index / 3 % library.fixed.len()];
        let pitch = CAPITAL * font.advance('0').unwrap_or(0.8);
        let shapes = match index % 3 {
            0 => Shapes::Outlines {
                font,
                stretch: 1.0,
                slash: index.is_multiple_of(2).then_some(0.5),
                is_fixed: true,
            },
            1 => Shapes::Dots(Dots::sampled(font, pitch, chance).struck(chance)),
            _ => Shapes::Dots(Dots::bitmaps(chance.pick(&library.consoles), pitch).struck(chance)),
        };
        Self::of(shapes, pitch, chance)
    }

    /// A Commodore printer's face or a screen's, which need no font file.
    #[cfg(test)]
    pub fn built_in(process: Process, chance: &mut Chance) -> Self {
        let (pitch, is_screen) = (CAPITAL * 8.0 / 7.0, process == Process::Screen);
        let dots = if is_screen {
            Dots::symbols(pitch, true)
        } else {
            Dots::five_by_seven(0.75 * pitch).struck(chance)
        };
        Self::of(Shapes::Dots(dots), if is_screen { pitch } else { 0.75 * pitch }, chance)
    }

    fn of(shapes: Shapes<'a>, pitch: f32, chance: &mut Chance) -> Self {
        let (weight, leading) = match &shapes {
            Shapes::Dots(dots) => (dots.weight(), dots.leading().max(8.0 / 7.0 * CAPITAL)),
            Shapes::Pen { .. } => (chance.between(2.2, 4.8), 1.4 * CAPITAL),
            Shapes::Outlines { .. } => (chance.between(2.2, 3.6), 1.4 * CAPITAL),
        };
        Self { shapes, pitch, weight, leading, seed: chance.seed(), sorts: BTreeMap::new() }
    }

    pub fn sort(&mut self, character: char) -> &Sort {
        if !self.sorts.contains_key(&character) {
            self.sorts.insert(character, self.cast(character));
        }
        &self.sorts[&character]
    }

    fn cast(&self, character: char) -> Sort {
        let Look { shape, reversed } = Look::of(character);
        // A character has one variant in a face, reversed or not.
        let chance = &mut Chance::new(self.seed ^ u64::from(shape).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let mut sort = Sort::blank(self.pitch);
        let is_symbol = u32::from(shape) >= 0x2500 && shape != '►';
        match self.shapes {
            Shapes::Dots(ref dots) => {
                let shape = if shape.is_ascii() { shape } else { crate::alphabet::plain(shape) };
                dots.draw(shape, reversed, BEARING, &mut sort.picture, chance);
                return sort;
            }
            _ if is_symbol => {
                Dots::symbols(self.pitch, self.seed.is_multiple_of(3)).draw(
                    shape,
                    reversed,
                    BEARING,
                    &mut sort.picture,
                    chance,
                );
                return sort;
            }
            Shapes::Outlines { is_fixed: true, .. } if shape == '=' && chance.odds(0.35) => {
                let (half, weight) = (self.pitch * chance.between(0.28, 0.4), chance.between(1.8, 3.2));
                let (middle, apart) = (
                    BASELINE - CAPITAL * chance.between(0.42, 0.55),
                    weight / 2.0 + chance.between(0.4, 2.0),
                );
                for y in [middle - apart, middle + apart] {
                    let [from, to] = [-half, half].map(|x| [BEARING + self.pitch / 2.0 + x, y]);
                    sort.picture.line(from, to, weight);
                }
            }
            Shapes::Outlines { is_fixed: true, .. } if chance.odds(0.06) => {
                self.write(shape, 0.62, 0.8, &mut sort.picture, chance);
            }
            Shapes::Outlines { font, stretch, slash, is_fixed } if font.advance(shape).is_some() => {
                let slash = slash.filter(|_| shape == '0');
                let drawn = if slash.is_some() { 'O' } else { shape };
                let natural = CAPITAL * font.advance(drawn).unwrap_or(1.0);
                sort = Sort::blank(if is_fixed || slash.is_some() { self.pitch } else { natural * stretch });
                // No two foundries agree on how wide a letter is, or on the size and the place of a sign.
                let is_sign = drawn.is_ascii_punctuation();
                let largest = if drawn == '*' && is_fixed { 1.55 } else { 1.2 };
                let size = if is_sign && chance.odds(0.6) { chance.scale(0.72, largest) } else { 1.0 };
                let narrowing = size
                    * if slash.is_some() { chance.between(0.8, 1.05) } else { 1.0 + chance.spread(0.05) };
                let middle = if ",._".contains(drawn) {
                    0.0
                } else if "\"'^`".contains(drawn) {
                    0.85
                } else {
                    0.45
                };
                let lift =
                    CAPITAL * (middle * (1.0 - size) + if is_sign { chance.spread(0.035) } else { 0.0 });
                // A printer's asterisk stands on the middle of the row, and a typesetter's above it.
                let lift = if drawn == '*' && chance.odds(0.5) { lift - 0.15 * CAPITAL * size } else { lift };
                let origin = [BEARING + sort.advance * (1.0 - narrowing) / 2.0, BASELINE - lift];
                let scale = [CAPITAL * narrowing * sort.advance / natural, CAPITAL * size];
                font.draw(drawn, origin, scale, &mut sort.picture);
                if let Some(reach) = slash {
                    let end = |sign: f32| {
                        [
                            BEARING + sort.advance * (0.5 + sign * 0.7 * reach),
                            BASELINE - CAPITAL * (0.5 + sign * reach),
                        ]
                    };
                    let (from, to) = (end(-1.0), end(1.0));
                    sort.picture.line(from, to, chance.between(1.8, 3.2));
                }
            }
            Shapes::Pen { width, rounding } => self.write(shape, width, rounding, &mut sort.picture, chance),
            Shapes::Outlines { .. } => self.write(shape, 0.65, 0.8, &mut sort.picture, chance),
        }
        if reversed {
            let mut cell = Sort::blank(sort.advance).picture;
            cell.rectangle([BEARING, BASELINE - CAPITAL - 3.0], [BEARING + sort.advance, BASELINE + 5.0]);
            sort.picture.combine(&cell, |ink, cell| cell * (1.0 - ink));
        }
        sort
    }

    fn write(&self, shape: char, width: f32, rounding: f32, picture: &mut Plane, chance: &mut Chance) {
        let Some(skeleton) = Skeleton::of(crate::alphabet::plain(shape), false, chance) else { return };
        let waist = chance.spread(0.15);
        let place = |[x, y]: [f32; 2]| {
            let y = y + waist * (1.0 - (y / 3.0 - 1.0).abs()).max(0.0);
            let down = self.weight / 2.0 + y / 6.0 * (CAPITAL - self.weight);
            [BEARING + self.pitch * (0.5 + (x / 8.0 - 0.5) * width), BASELINE - CAPITAL + down]
        };
        for stroke in skeleton.rounded(rounding).0 {
            let is_dot = stroke.iter().all(|&point| point == stroke[0]);
            let weight = if is_dot { self.weight + 2.0 } else { self.weight };
            stroke.windows(2).for_each(|pair| picture.line(place(pair[0]), place(pair[1]), weight));
        }
    }
}
