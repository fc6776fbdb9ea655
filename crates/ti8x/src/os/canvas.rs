//! The pixels of a graph or picture, and the shapes that are drawn on them. Whatever falls outside is cut.
//!
//! Reference: the TI-Basic Developer wiki, on the drawing commands.

use std::collections::BTreeMap;

use super::window::Point;
use crate::chips::hardware::{Colour, PAPER};
use crate::font::{Face, Shape};

#[derive(Clone, Debug, Default)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    /// Row after row.
    pub pixels: Vec<Colour>,
    /// The characters that were written, by row and column. They may have been drawn over since.
    written: BTreeMap<(usize, usize), (char, Face, Colour)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// [`PAPER`] erases.
    pub colour: Colour,
    /// Two pixels wide.
    pub is_thick: bool,
}

impl Pen {
    pub const fn thin(colour: Colour) -> Self {
        Self { colour, is_thick: false }
    }
}

/// A character that can be read on a canvas.
#[derive(Clone, Copy, Debug)]
pub struct DrawnCharacter {
    pub glyph: char,
    pub x: usize,
    pub y: usize,
    pub shape: Shape,
    pub colour: Colour,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![PAPER; width * height], written: BTreeMap::new() }
    }

    pub fn get(&self, x: usize, y: usize) -> Colour {
        if x < self.width && y < self.height { self.pixels[y * self.width + x] } else { PAPER }
    }

    pub fn set(&mut self, x: usize, y: usize, colour: Colour) {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x] = colour;
        }
    }

    pub fn pixel_mut(&mut self, [x, y]: Point) -> Option<&mut Colour> {
        let is_inside = (0.0..self.width as f64).contains(&x) && (0.0..self.height as f64).contains(&y);
        is_inside.then(|| &mut self.pixels[y as usize * self.width + x as usize])
    }

    pub fn dot(&mut self, [x, y]: Point, pen: Pen) {
        let offsets = [[0.0, 0.0], [1.0, 0.0], [0.0, -1.0], [1.0, -1.0]];
        for [right, down] in &offsets[..if pen.is_thick { 4 } else { 1 }] {
            if let Some(pixel) = self.pixel_mut([x + right, y + down]) {
                *pixel = pen.colour;
            }
        }
    }

    /// Draws a line between two pixels, and gives how many of its pixels were near enough to draw.
    pub fn line(&mut self, from: Point, to: Point, pen: Pen) -> u64 {
        self.pixels_of_line(from, to).map(|pixel| self.dot(pixel, pen)).count() as u64
    }

    /// The pixels of a line, one for each step along its longer side, as far as that side is in view.
    pub fn pixels_of_line(&self, from: Point, to: Point) -> impl Iterator<Item = Point> + use<> {
        let long = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let (from, to) = if from[long] <= to[long] { (from, to) } else { (to, from) };
        let slope = (to[1 - long] - from[1 - long]) / (to[long] - from[long]).max(1.0);
        let last = [self.width, self.height][long] as f64;
        (from[long].max(-1.0) as i64..=to[long].min(last) as i64).map(move |step| {
            let along = step as f64;
            let across = libm::floor(from[1 - long] + slope * (along - from[long]) + 0.5);
            if long == 0 { [along, across] } else { [across, along] }
        })
    }

    /// Writes characters on clear paper, as many as fit whole.
    pub fn write(&mut self, mut x: usize, y: usize, glyphs: &[char], face: Face, colour: Colour) {
        // A blank that is partly written over would still look intact, and hide the new character.
        if let Some((&place, &(' ', old_face, _))) = self.written.range((y, 0)..(y, x)).next_back()
            && place.1 + old_face.shape(' ').width > x
        {
            self.written.remove(&place);
        }
        for &glyph in glyphs {
            let shape = face.shape(glyph);
            if x + shape.width > self.width + face.scale {
                break;
            }
            for (right, down, has_ink) in shape.pixels() {
                self.set(x + right, y + down, if has_ink { colour } else { PAPER });
            }
            self.written.insert((y, x), (glyph, face, colour));
            x += shape.width;
        }
    }

    /// The characters that are still intact, in reading order.
    pub fn writings(&self) -> impl Iterator<Item = DrawnCharacter> {
        let all = self.written.iter();
        let all = all.map(|(&(y, x), &(glyph, face, colour))| DrawnCharacter {
            glyph,
            x,
            y,
            shape: face.shape(glyph),
            colour,
        });
        all.filter(|writing| {
            let mut pixels = writing.shape.pixels().filter(|pixel| writing.y + pixel.1 < self.height);
            pixels.all(|(right, down, has_ink)| {
                (self.get(writing.x + right, writing.y + down) == writing.colour) == has_ink
            })
        })
    }

    /// Lays the pixels that are on in a picture over these.
    pub fn overlay(&mut self, picture: &Self) {
        for (index, &colour) in picture.pixels.iter().enumerate().filter(|(_, colour)| **colour != PAPER) {
            self.set(index % picture.width, index / picture.width, colour);
        }
    }
}
