//! Paints a part of a page in grey, for reading: its pictures and, if asked, its filled outlines.
//!
//! A scan keeps its own pixels, so nothing is interpolated. Strokes, patterns and blend modes are left out.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::kurbo::{self, Affine, BezPath, PathEl, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageData, ImageDrawProps, LumaData,
    Paint, SoftMask,
};
use image::GrayImage;

use super::Clips;
use crate::files::grey::{self, WHITE};
use crate::files::{FileError, MOST_PIXELS, Result, check_size};

pub struct Canvas {
    picture: GrayImage,
    /// From the page's points to the picture's pixels.
    to_pixels: Affine,
    clips: Clips,
    has_outlines: bool,
    failure: Option<FileError>,
}

/// One channel of a picture on the page.
struct Plane {
    data: LumaData,
    /// From the canvas's pixels to the plane's.
    from_canvas: Affine,
}

impl Canvas {
    /// For the pictures in `area`, at `scale` pixels to a point or as near to that as the size limit allows.
    pub fn new(area: Rect, scale: f64) -> Self {
        const LONGEST_SIDE: f64 = 30_000.0;
        let scale = scale.min((MOST_PIXELS as f64 / area.area()).sqrt());
        let scale = scale.min(LONGEST_SIDE / area.size().max_side());
        let [width, height] =
            [area.width(), area.height()].map(|side| ((side * scale).round() as u32).max(1));
        Self {
            picture: GrayImage::from_pixel(width, height, [WHITE].into()),
            to_pixels: Affine::scale(scale) * Affine::translate(-area.origin().to_vec2()),
            clips: Clips(vec![Rect::new(0.0, 0.0, width.into(), height.into())]),
            has_outlines: false,
            failure: None,
        }
    }

    pub fn with_outlines(area: Rect, scale: f64) -> Self {
        Self { has_outlines: true, ..Self::new(area, scale) }
    }

    /// A picture that could not be decoded counts only if it leaves the canvas blank.
    pub fn finish(self) -> Result<GrayImage> {
        let failure = self.failure.filter(|_| self.picture.iter().all(|&pixel| pixel == WHITE));
        failure.map_or(Ok(self.picture), Err)
    }

    fn image(&mut self, image: &Image, transform: Affine) -> Result<()> {
        let area = self.clips.shown(transform, image.width(), image.height());
        if area.is_zero_area() {
            return Ok(());
        }
        check_size(image.width(), image.height())?;
        let plane = |data: LumaData| {
            let across = f64::from(data.width) / f64::from(image.width());
            let down = f64::from(data.height) / f64::from(image.height());
            Plane { data, from_canvas: Affine::scale_non_uniform(across, down) * transform.inverse() }
        };
        let mut outcome = Err(FileError::unreadable("PDF", "a picture in it is damaged"));
        match image {
            Image::Stencil(stencil) => stencil.with_stencil(
                |mask, paint| {
                    let (mask, (ink, _)) = (plane(mask), shade(paint));
                    self.cover(area, |at| Some((ink, mask.sample(at)?)));
                    outcome = Ok(());
                },
                None,
            ),
            Image::Raster(raster) => raster.with_rgba(
                |colours, mask| {
                    let (greys, mask) = (plane(in_grey(colours)), mask.map(plane));
                    let opacity = |at| mask.as_ref().map_or(Some(u8::MAX), |mask| mask.sample(at));
                    self.cover(area, |at| greys.sample(at).zip(opacity(at)));
                    outcome = Ok(());
                },
                None,
            ),
        }
        outcome
    }

    /// Lays over each pixel of `area` the grey and the opacity that `source` has at its centre.
    fn cover(&mut self, area: Rect, source: impl Fn(Point) -> Option<(u8, u8)>) {
        let area = area.round();
        for y in area.y0 as u32..self.picture.height().min(area.y1 as u32) {
            for x in area.x0 as u32..self.picture.width().min(area.x1 as u32) {
                if let Some((grey, opacity)) = source(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)) {
                    let pixel = &mut self.picture[(x, y)][0];
                    *pixel = grey::blend(grey, *pixel, opacity);
                }
            }
        }
    }

    /// Fills a path that is given in pixels, a scan line at a time.
    fn fill(&mut self, path: &BezPath, rule: FillRule, paint: &Paint) {
        let (clip, ink) = (self.clips.current(), shade(paint));
        let crossings = crossings(path, clip);
        for row in crossings.chunk_by(|a, b| a.y == b.y) {
            let mut winding = 0;
            for [from, to] in row.array_windows() {
                winding += from.direction;
                if if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 } {
                    let run = Rect::new(from.x, from.y.into(), to.x, f64::from(from.y) + 1.0);
                    self.cover(run.intersect(clip), |_| Some(ink));
                }
            }
        }
    }
}

impl<'a> Device<'a> for Canvas {
    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        if let Err(failure) = self.image(&image, self.to_pixels * props.transform) {
            self.failure = Some(failure);
        }
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        if let (true, DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _)) = (self.has_outlines, mode) {
            self.fill(&(self.to_pixels * props.transform * path), *rule, &props.paint);
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if !self.has_outlines || matches!(mode, DrawMode::Invisible) {
            return;
        }
        for glyph in run.glyphs() {
            match &**glyph {
                Glyph::Outline(shape) => {
                    self.draw_path(&(glyph.transform() * shape.outline()), props.clone(), mode)
                }
                Glyph::Type3(drawing) => {
                    drawing.interpret(self, props.transform, glyph.transform(), &props.paint)
                }
            }
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.to_pixels.transform_rect_bbox(clip.path.bounding_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}

    fn pop_transparency_group(&mut self) {}
}

impl Plane {
    fn sample(&self, at: Point) -> Option<u8> {
        let (Point { x, y }, LumaData { data, width, .. }) = (self.from_canvas * at, &self.data);
        let is_inside = (0.0..f64::from(*width)).contains(&x) && y >= 0.0;
        data.get((y as usize).checked_mul(*width as usize)?.checked_add(x as usize)?)
            .copied()
            .filter(|_| is_inside)
    }
}

/// Where an edge passes the middle of a row of pixels, going up or down.
struct Crossing {
    y: u32,
    x: f64,
    direction: i32,
}

/// The crossings of a path's edges in the rows of `clip`, row by row and from the left.
fn crossings(path: &BezPath, clip: Rect) -> Vec<Crossing> {
    const TOLERANCE: f64 = 0.2;
    /// A path that reaches farther, in pixels, is no print, and would be cut into countless edges.
    const FARTHEST: f64 = 1e5;
    let mut crossings = Vec::new();
    let mut edge = |from: Point, to: Point| {
        let row = |y: f64| y.max(clip.y0).min(clip.y1).round() as u32;
        for y in row(from.y.min(to.y))..row(from.y.max(to.y)) {
            let x = from.x + (to.x - from.x) * (f64::from(y) + 0.5 - from.y) / (to.y - from.y);
            crossings.push(Crossing { y, x, direction: if to.y > from.y { 1 } else { -1 } });
        }
    };
    let (mut start, mut pen) = (Point::ZERO, Point::ZERO);
    if path.is_finite() && path.control_box().size().max_side() < FARTHEST {
        kurbo::flatten(path, TOLERANCE, |element| {
            let to = if let PathEl::LineTo(to) = element { to } else { start };
            edge(std::mem::replace(&mut pen, to), to);
            if let PathEl::MoveTo(point) = element {
                (start, pen) = (point, point);
            }
        });
    }
    edge(pen, start);
    crossings.sort_by(|a, b| a.y.cmp(&b.y).then(a.x.total_cmp(&b.x)));
    crossings
}

fn in_grey(colours: ImageData) -> LumaData {
    match colours {
        ImageData::Luma(greys) => greys,
        ImageData::Rgb(rgb) => LumaData {
            data: grey::flatten(rgb.data, 3),
            width: rgb.width,
            height: rgb.height,
            interpolate: rgb.interpolate,
            scale_factors: rgb.scale_factors,
        },
    }
}

/// The grey and the opacity of a paint.
fn shade(paint: &Paint) -> (u8, u8) {
    let Paint::Color(colour) = paint else { return (WHITE, 0) };
    let [red, green, blue, opacity] = colour.to_rgba().to_rgba8();
    (grey::luma(red, green, blue), opacity)
}
