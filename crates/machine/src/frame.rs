//! Pictures, as indices into the model's palette.

pub type Rgb = [u8; 3];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub width: usize,
    pub height: usize,
    /// Row after row.
    pub pixels: Vec<u8>,
}

impl Frame {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![0; width * height] }
    }

    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        self.row(y)[x]
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [u8] {
        &mut self.pixels[y * self.width..][..self.width]
    }

    /// The letter in `area`, if its pixels are just a glyph in two colours. `has_ink` is asked about each pixel,
    /// counted from the area's corner.
    pub fn letter(
        &self,
        area: Area,
        character: char,
        has_ink: impl Fn(usize, usize) -> bool,
    ) -> Option<Letter> {
        if area.x + area.width > self.width || area.y + area.height > self.height {
            return None;
        }
        let (mut ink, mut paper) = (None, None);
        for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
            let pixel = self.pixel(area.x + x, area.y + y);
            let colour = if has_ink(x, y) { &mut ink } else { &mut paper };
            if *colour.get_or_insert(pixel) != pixel {
                return None;
            }
        }
        let paper = paper.filter(|&paper| ink != Some(paper))?;
        Some(Letter { character, area, ink: ink.unwrap_or(paper), paper })
    }
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// A character that can be read in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter {
    pub character: char,
    pub area: Area,
    pub ink: u8,
    pub paper: u8,
}
