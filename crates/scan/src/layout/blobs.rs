//! Blobs of ink: the connected components of a picture, at several scales and in both polarities.
//!
//! No one scale suits a page. A matrix printer's dots join up only in a small copy, and a screen's rows part only in
//! a large one. Nor does one polarity: a black page may hold a white box.

use std::ops::Range;

use image::GrayImage;

use crate::raster::halved;
use crate::statistics::quantile;

/// The threshold is set for squares of this size, from each one's eight neighbours and itself.
const TILE: usize = 8;
/// Print has at least this contrast, and this many times that of the bare paper's grain.
const FAINTEST: f32 = 0.1;
const ABOVE_GRAIN: f32 = 1.5;
/// What shows through the paper has less than this share of the contrast of the print on it.
pub const SHOW_THROUGH: f32 = 0.3;

#[derive(Clone, Debug)]
pub struct Blob {
    pub x: Range<i32>,
    pub y: Range<i32>,
    /// As a share of that of the page's strongest print.
    pub contrast: f32,
}

impl Blob {
    pub fn width(&self) -> f32 {
        self.x.len() as f32
    }

    pub fn height(&self) -> f32 {
        self.y.len() as f32
    }

    pub fn middle(&self) -> f32 {
        (self.x.start + self.x.end) as f32 / 2.0
    }
}

/// The blobs of one scale and polarity.
pub struct Layer {
    /// Pixels of the picture to one of the layer.
    pub scale: f32,
    pub is_light: bool,
    pub blobs: Vec<Blob>,
    pub width: usize,
    /// For each pixel, 0 or its blob's index plus 1.
    labels: Vec<u32>,
}

impl Layer {
    /// The layers that have up to `most` pixels, from the finest.
    pub fn all(picture: &GrayImage, most: usize) -> Vec<Self> {
        let mut layers = Vec::new();
        let (mut smaller, mut scale) = (None, 1.0);
        loop {
            let level: &GrayImage = smaller.as_ref().unwrap_or(picture);
            if level.len() <= most {
                let tiles = tiles(level);
                layers.extend([false, true].map(|is_light| Self::new(level, &tiles, scale, is_light)));
            }
            if level.width().min(level.height()) < 24 || level.len() < 20_000 {
                return layers;
            }
            (smaller, scale) = (Some(halved(level)), 2.0 * scale);
        }
    }

    fn new(level: &GrayImage, tiles: &[Tile], scale: f32, is_light: bool) -> Self {
        let (width, flip) = (level.width() as usize, if is_light { 255 } else { 0 });
        let threshold = |&Tile { low, high, .. }: &Tile| {
            let [ink, paper] = if is_light { [!high, !low] } else { [low, high] };
            (f32::from(ink) + 0.56 * f32::from(paper - ink)) as u8
        };
        let thresholds =
            Vec::from_iter(tiles.iter().map(|tile| if tile.contrast > 0.0 { threshold(tile) } else { 0 }));
        let columns = width.div_ceil(TILE);
        let mut forest = Forest::default();
        let mut above = 0..0;
        for (y, row) in level.chunks(width).enumerate() {
            let first = forest.runs.len();
            let tiles = row.chunks(TILE).zip(&thresholds[y / TILE * columns..]).enumerate();
            for (tile, (pixels, &threshold)) in tiles.filter(|tile| *tile.1.1 > 0) {
                let inked = pixels.iter().zip(tile * TILE..).filter(|(pixel, _)| *pixel ^ flip < threshold);
                inked.for_each(|(_, x)| forest.ink(x as i32, y as i32));
            }
            let here = first..forest.runs.len();
            forest.connect(above, here.clone());
            above = here;
        }
        let (mut blobs, labels) = forest.label(width, level.len());
        for (x, y) in &forest.runs {
            let (x, y) = (x.start as usize, *y as usize);
            let blob = &mut blobs[labels[y * width + x] as usize - 1];
            blob.contrast = blob.contrast.max(tiles[y / TILE * columns + x / TILE].contrast);
        }
        Self { scale, is_light, blobs, width, labels }
    }

    /// The blobs that a piece of a column passes through, from the top. One may come more than once.
    pub fn crossing(&self, x: i32, y: Range<i32>) -> impl Iterator<Item = usize> {
        let rows = if (0..self.width as i32).contains(&x) { y.start.max(0)..y.end } else { 0..0 };
        let labels = rows.map_while(move |y| self.labels.get(y as usize * self.width + x as usize));
        labels.filter_map(|label| Some(label.checked_sub(1)? as usize))
    }
}

/// The darkest and the lightest in and around a square of the picture.
struct Tile {
    low: u8,
    high: u8,
    /// As a [`Blob`]'s, or 0 if it is too little for print.
    contrast: f32,
}

fn tiles(level: &GrayImage) -> Vec<Tile> {
    let (width, columns) = (level.width() as usize, level.width().div_ceil(TILE as u32) as usize);
    let widest = |a: [u8; 2], b: [u8; 2]| [a[0].min(b[0]), a[1].max(b[1])];
    let mut own = Vec::new();
    for band in level.chunks(width * TILE) {
        let (mut low, mut high) = (vec![255; width], vec![0; width]);
        for row in band.chunks(width) {
            low.iter_mut().zip(row).for_each(|(low, &pixel)| *low = pixel.min(*low));
            high.iter_mut().zip(row).for_each(|(high, &pixel)| *high = pixel.max(*high));
        }
        let tile =
            |(low, high): (&[u8], &[u8])| low.iter().zip(high).map(|(&a, &b)| [a, b]).fold([255, 0], widest);
        own.extend(low.chunks(TILE).zip(high.chunks(TILE)).map(tile));
    }
    let around = |at: usize| {
        let near = |at: usize, limit: usize| at.saturating_sub(1)..limit.min(at + 2);
        let rows = near(at / columns, own.len() / columns);
        rows.flat_map(|y| &own[y * columns..][near(at % columns, columns)]).copied().fold([255, 0], widest)
    };
    let ranges = Vec::from_iter((0..own.len()).map(around));
    // As a share of the light, so that a shadow changes little.
    let contrast = |[low, high]: [u8; 2]| f32::from(high - low) / (f32::from(high) + 60.0);
    let strongest =
        quantile(ranges.iter().copied().map(contrast).filter(|&contrast| contrast > FAINTEST), 0.95);
    let strongest = strongest.unwrap_or(1.0);
    let grain = quantile(ranges.iter().copied().map(contrast), 0.2).unwrap_or(0.0);
    let least = (ABOVE_GRAIN * grain).min(SHOW_THROUGH * strongest).max(FAINTEST);
    let tile = |range @ [low, high]: [u8; 2]| {
        let contrast = if contrast(range) > least { contrast(range) / strongest } else { 0.0 };
        Tile { low, high, contrast }
    };
    ranges.into_iter().map(tile).collect()
}

/// Runs of ink, in a union-find forest.
#[derive(Default)]
struct Forest {
    runs: Vec<(Range<i32>, i32)>,
    parents: Vec<u32>,
}

impl Forest {
    fn ink(&mut self, x: i32, y: i32) {
        match self.runs.last_mut() {
            Some((run, row)) if run.end == x && *row == y => run.end += 1,
            _ => {
                self.parents.push(self.runs.len() as u32);
                self.runs.push((x..x + 1, y));
            }
        }
    }

    /// Unites the runs of two rows that touch, if only by a corner.
    fn connect(&mut self, mut above: Range<usize>, mut below: Range<usize>) {
        while !above.is_empty() && !below.is_empty() {
            let (upper, lower) = (self.runs[above.start].0.clone(), self.runs[below.start].0.clone());
            if upper.start <= lower.end && lower.start <= upper.end {
                let (a, b) = (self.root(above.start), self.root(below.start));
                self.parents[a.max(b)] = a.min(b) as u32;
            }
            *if upper.end < lower.end { &mut above.start } else { &mut below.start } += 1;
        }
    }

    fn root(&mut self, mut run: usize) -> usize {
        while self.parents[run] as usize != run {
            self.parents[run] = self.parents[self.parents[run] as usize];
            run = self.parents[run] as usize;
        }
        run
    }

    fn label(&mut self, width: usize, pixels: usize) -> (Vec<Blob>, Vec<u32>) {
        let (mut blobs, mut labels) = (Vec::<Blob>::new(), vec![0; pixels]);
        let start = |(x, y): &(Range<i32>, i32)| *y as usize * width + x.start as usize;
        for run in 0..self.runs.len() {
            let root = self.root(run);
            let (x, y) = self.runs[run].clone();
            // A root is the first run of its blob.
            let label = if root == run {
                blobs.push(Blob { x: x.clone(), y: y..y, contrast: 0.0 });
                blobs.len() as u32
            } else {
                labels[start(&self.runs[root])]
            };
            labels[start(&self.runs[run])..][..x.len()].fill(label);
            let blob = &mut blobs[label as usize - 1];
            (blob.x, blob.y.end) = (blob.x.start.min(x.start)..blob.x.end.max(x.end), y + 1);
        }
        (blobs, labels)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_is_one_blob_of_ink_and_holds_one_of_paper() {
        let is_ring = |x: u32, y: u32| (3..=5).contains(&x.abs_diff(10).max(y.abs_diff(8)));
        let layers = Layer::all(
            &GrayImage::from_fn(20, 16, |x, y| [if is_ring(x, y) { 30 } else { 200 }].into()),
            999,
        );
        let spans =
            |layer: &Layer| Vec::from_iter(layer.blobs.iter().map(|blob| (blob.x.clone(), blob.y.clone())));
        assert_eq!(spans(&layers[0]), [(5..16, 3..14)]);
        assert_eq!(spans(&layers[1]), [(0..20, 0..16), (8..13, 6..11)]);
    }
}
