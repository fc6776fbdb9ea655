//! A first pass over a page, which decodes no picture: its characters, and where its pictures lie.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::object::Stream;
use hayro_interpret::hayro_syntax::object::dict::keys::{HEIGHT, MASK, SMASK, WIDTH};
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, Paint, SoftMask,
};

use super::Clips;
use super::layout::Letter;

/// A stamp, a running head and a page number have no more characters than this.
pub const STAMP: usize = 200;
/// No page has more, and laying them out takes more than linear time.
const MOST_LETTERS: usize = 50_000;
/// A picture that is narrower, in pixels, holds no line of a listing.
const NARROWEST_SCAN: u32 = 160;
/// The share of the page below which its pictures are ornaments.
const SMALLEST_SCAN: f64 = 0.02;
/// The units of a glyph's coordinates in an em.
const EM: f64 = 1000.0;

pub struct Survey {
    paper: Rect,
    clips: Clips,
    pub letters: Vec<Letter>,
    /// What shows of each picture that could be a scan or a strip of one, and its pixels to a point.
    pictures: Vec<(Rect, f64)>,
    /// How many glyphs name no character, and how many curved shapes are filled.
    nameless: usize,
    shapes: usize,
}

impl Survey {
    pub fn new(paper: Rect) -> Self {
        let (letters, pictures) = Default::default();
        Self { paper, clips: Clips(vec![paper]), letters, pictures, nameless: 0, shapes: 0 }
    }

    /// Whether there is more text than a stamp's.
    pub fn has_text(&self) -> bool {
        self.letters.len() > STAMP
    }

    /// Whether the print can be seen but not extracted: its fonts name no characters, or were turned into paths.
    pub fn is_drawn_as_outlines(&self) -> bool {
        const FEWEST_SHAPES: usize = 20;
        self.nameless > self.letters.len()
            || !self.has_text()
                && self.shapes >= FEWEST_SHAPES.max(self.letters.len())
                && self.scan().is_none()
    }

    /// The part of the page that its pictures cover, and the resolution of the finest large one.
    pub fn scan(&self) -> Option<(Rect, f64)> {
        let areas = || self.pictures.iter().map(|(area, _)| area.area());
        let largest = areas().fold(0.0, f64::max);
        let large = self.pictures.iter().filter(|(area, _)| area.area() >= largest / 10.0).copied();
        let whole = large.reduce(|(area, scale), (other, finer)| (area.union(other), scale.max(finer)));
        whole.filter(|_| areas().sum::<f64>() >= SMALLEST_SCAN * self.paper.area())
    }

    fn letter(&mut self, glyph: &Glyph, transform: Affine, is_hidden: bool) {
        let text = match glyph.as_unicode() {
            Some(BfString::Char(character)) => character.into(),
            Some(BfString::String(text)) => text,
            None => String::new(),
        };
        let advance = match glyph {
            Glyph::Outline(glyph) => glyph.advance_width(),
            Glyph::Type3(glyph) => glyph.advance_width(),
        };
        let origin = transform * Point::ZERO;
        let along = transform * Point::new(EM, 0.0) - origin;
        let size = (transform * Point::new(0.0, EM) - origin).length();
        let width = along.length() * advance.map_or(0.5, |advance| f64::from(advance) / EM);
        if text.is_empty() || text.chars().any(|character| character.is_control() && character != '\t') {
            self.nameless += usize::from(!is_hidden);
        } else if size.is_normal() && width.is_finite() && self.paper.inflate(size, size).contains(origin) {
            self.letters.push(Letter { text, origin, along, width, size, is_hidden });
        }
    }
}

impl<'a> Device<'a> for Survey {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let is_clear = matches!(&props.paint, Paint::Color(colour) if colour.to_rgba().to_rgba8()[3] == 0);
        let room = MOST_LETTERS.saturating_sub(self.letters.len());
        for glyph in run.glyphs().iter().take(room) {
            let is_hidden = is_clear || matches!(mode, DrawMode::Invisible);
            self.letter(glyph, props.transform * glyph.transform(), is_hidden);
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let area = self.clips.shown(props.transform, image.width(), image.height());
        // Compressors for scans keep the sharp print in the mask of a coarse picture.
        let mask = match &image {
            Image::Raster(raster) => [SMASK, MASK]
                .into_iter()
                .find_map(|key| raster.stream().dict().get::<Stream>(key))
                .map(|mask| [WIDTH, HEIGHT].map(|key| mask.dict().get::<u32>(key).unwrap_or(0))),
            Image::Stencil(_) => None,
        };
        let [width, height] = mask.unwrap_or_default();
        let (width, height) = (width.max(image.width()), height.max(image.height()));
        let [a, b, c, d, ..] = props.transform.as_coeffs();
        let across = f64::from(width) / f64::from(image.width()) / (a * a + b * b).sqrt();
        let down = f64::from(height) / f64::from(image.height()) / (c * c + d * d).sqrt();
        if width.max(height) < NARROWEST_SCAN || !(area.area() * across * down).is_normal() {
            return;
        }
        self.pictures.push((area, across.max(down)));
        // A picture with holes hides text only if it is the whole page, as a watermark hides none.
        let is_opaque = mask.is_none() && matches!(image, Image::Raster(_));
        if is_opaque || area.area() > 0.9 * self.paper.area() {
            self.letters.iter_mut().for_each(|letter| letter.is_hidden |= area.contains(letter.origin));
        }
    }

    fn draw_path(&mut self, path: &BezPath, _: DrawProps<'a>, mode: &DrawMode) {
        const RECTANGLE: usize = 6;
        if !matches!(mode, DrawMode::Stroke(_)) && path.elements().len() > RECTANGLE {
            self.shapes += path.subpaths().count();
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(clip.path.bounding_box());
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}

    fn pop_transparency_group(&mut self) {}
}
