//! Turns a page upright and level, and undoes a camera's perspective.
//!
//! The rows point to one vanishing point, and the stems of their letters to another. The page's edges are not
//! needed, so they may be out of the picture.

use image::{GrayImage, imageops};

use super::blobs::Layer;
use super::chains::Chain;
use crate::raster::{halved, warped};
use crate::row::Row;
use crate::statistics::{best, median, slope};
use crate::strip::{self, Strip, Track};

/// Layers with more pixels than the first are made only for fine print, and with more than the second never.
const LAYER_PIXELS: [usize; 2] = [4_200_000, 17_000_000];
/// A page is taken to be the right way up if it reads this well.
const UPRIGHT: f32 = 0.75;

/// A picture with its blobs and their chains.
pub struct Survey {
    pub picture: GrayImage,
    pub layers: Vec<Layer>,
    pub chains: Vec<Chain>,
}

impl Survey {
    fn new(picture: GrayImage) -> Self {
        let with = |picture: GrayImage, most: usize| {
            let layers = Layer::all(&picture, most);
            Self { chains: Chain::all(&layers), layers, picture }
        };
        let survey = with(picture, LAYER_PIXELS[0]);
        let finest = survey.layers.first().map_or(1.0, |layer| layer.scale);
        let is_fine = finest > 1.0 && survey.print_height().is_none_or(|height| height < 8.0 * finest);
        if is_fine { with(survey.into_picture(), LAYER_PIXELS[1]) } else { survey }
    }

    fn into_picture(self) -> GrayImage {
        self.picture
    }

    /// The tracks of the best chains.
    fn tracks(&self) -> impl Iterator<Item = Track> {
        let sound = self.chains.iter().filter(|chain| chain.is_sound() && !chain.is_faint());
        sound.take(80).map(|chain| chain.track(&self.layers[chain.layer], 5.0))
    }

    /// The height of most of the print.
    pub fn print_height(&self) -> Option<f32> {
        median(self.tracks().map(|track| track.height))
    }

    /// How well the best chains read, as they are or upside down.
    fn legibility(&self, is_turned: bool) -> f32 {
        let read = |track: Track| {
            let (picture, track) = excerpt(&self.picture, &track, is_turned);
            let row = Row::glance(&picture, track);
            row.legibility() * (1.0 - row.characters.iter().filter(|c| c.is_symbol()).count() as f32 / 20.0)
        };
        let mut scores = Vec::from_iter(self.tracks().take(18).step_by(3).map(read));
        scores.sort_by(|a, b| b.total_cmp(a));
        scores.truncate(scores.len().div_ceil(2));
        scores.iter().sum::<f32>() / scores.len().max(1) as f32
    }
}

pub fn flatten(picture: GrayImage) -> Survey {
    let survey = upright(picture);
    let Some(height) = survey.print_height() else { return survey };
    let projection = Projection::of(&survey);
    // Large print costs time for nothing, and small print should be resampled without loss.
    let halvings = (0..4).find(|&halvings| height < f32::from(56u16 << halvings)).unwrap_or(4);
    if projection.is_none() && halvings == 0 {
        return survey;
    }
    let mut picture = (0..halvings).fold(survey.into_picture(), |picture, _| halved(&picture));
    if let Some(projection) = projection {
        picture = projection.undo(&picture, (20.0 / height).clamp(1.0, 2.0));
    }
    Survey::new(picture)
}

/// Tries the quarter turns until one reads well.
fn upright(picture: GrayImage) -> Survey {
    let judged = |survey: Survey| {
        let as_it_is = survey.legibility(false);
        let turned = if as_it_is < 0.9 { survey.legibility(true) } else { 0.0 };
        (as_it_is.max(turned), turned > as_it_is + 0.03, survey)
    };
    let mut verdict = judged(Survey::new(picture));
    if verdict.0 < UPRIGHT {
        let sideways = judged(Survey::new(imageops::rotate90(&verdict.2.picture)));
        verdict = if sideways.0 > verdict.0 + 0.03 { sideways } else { verdict };
    }
    let (_, is_turned, survey) = verdict;
    if !is_turned {
        return survey;
    }
    let mut picture = survey.into_picture();
    picture.reverse();
    Survey::new(picture)
}

/// A small level picture of the middle of a track, and the track in it.
fn excerpt(picture: &GrayImage, track: &Track, is_turned: bool) -> (GrayImage, Track) {
    const CAPITAL: f32 = 2.0 * strip::CAPITAL;
    let (middle, slope) = (track.left.midpoint(track.right), slope(&track.baseline));
    let centre = [middle, track.baseline_at(middle) - track.height / 2.0];
    let scale = track.height / CAPITAL;
    let (pitch, length) = (track.pitch / scale, (track.right - track.left).min(20.0 * track.pitch) / scale);
    let size = [length + 2.0 * pitch, 2.2 * CAPITAL];
    let cos = if is_turned { -scale } else { scale } / (1.0 + slope * slope).sqrt();
    let excerpt = warped(picture, size.map(|length| length as u32), |x, y| {
        let (x, y) = (x - size[0] / 2.0, y - size[1] / 2.0);
        [centre[0] + cos * (x - slope * y), centre[1] + cos * (y + slope * x)]
    });
    let baseline = vec![[0.0, (size[1] + CAPITAL) / 2.0]];
    (
        excerpt,
        Track {
            baseline,
            left: pitch,
            right: pitch + length,
            height: CAPITAL,
            pitch,
            is_light: track.is_light,
        },
    )
}

/// How far the stems in a strip go right for each pixel down: the shear that lines most ink up in columns.
fn slant(Strip(columns): &Strip) -> f32 {
    const MARGIN: usize = 4;
    let rows =
        Vec::from_iter((5..19).map(|y| Vec::from_iter(columns.iter().map(|column| f32::from(column[y])))));
    let sharpness = |&slant: &f32| {
        let mut sums = vec![0.0; columns.len() - 2 * MARGIN];
        for (row, y) in rows.iter().zip(0u8..) {
            // Every shear is read between pixels alike, so that none looks sharper for that.
            let start = MARGIN as f32 + slant * (f32::from(y) - 6.5) + 0.25;
            let (share, pairs) =
                (start.fract(), row[start as usize..].iter().zip(&row[start as usize + 1..]));
            sums.iter_mut().zip(pairs).for_each(|(sum, (left, right))| *sum += left + (right - left) * share);
        }
        sums.iter().map(|sum: &f32| sum * sum).sum()
    };
    best((-16..=16).map(|step| step as f32 / 40.0), sharpness).unwrap_or(0.0)
}

/// How a flat page lies in a picture. From the picture's centre, and in units of its half diagonal, the row through
/// `(0, y)` has the slope `rows[0] + rows[1] * y`, and the stem through `(x, 0)` has `stems[0] + stems[1] * x`.
struct Projection {
    rows: [f32; 2],
    stems: [f32; 2],
}

impl Projection {
    /// `None` if the page is flat and level enough as it is.
    fn of(survey: &Survey) -> Option<Self> {
        let (centre, radius) = frame(&survey.picture);
        let (mut rows, mut stems) = (Vec::new(), Vec::new());
        for track in survey.tracks().filter(|track| track.right - track.left > 6.0 * track.height) {
            let (middle, slope) = (track.left.midpoint(track.right), slope(&track.baseline));
            let (x, y) = ((middle - centre[0]) / radius, (track.baseline_at(middle) - centre[1]) / radius);
            rows.push([y - slope * x, slope]);
            if stems.len() < 30 {
                let (picture, level) = excerpt(&survey.picture, &track, false);
                let slant = slant(&Strip::cut(&picture, &Track { pitch: 2.0 * strip::PITCH, ..level }));
                let lean = (slant - slope) / (1.0 + slant * slope);
                stems.push([x - lean * y, lean]);
            }
        }
        let rows = trend(rows, 0.02)?;
        let [lean, fan] = trend(stems, 0.09)?;
        // Stems are a rough guide, so they count only if they are clearly not square to the rows.
        let stems = [if (lean + rows[0]).abs() > 0.07 || fan != 0.0 { lean } else { -rows[0] }, fan];
        (rows[0].abs() > 0.012 || rows[1] != 0.0 || stems != [-rows[0], 0.0]).then_some(Self { rows, stems })
    }

    /// The flat page, `zoom` times as large at its centre.
    fn undo(&self, picture: &GrayImage, zoom: f32) -> GrayImage {
        let (centre, radius) = frame(picture);
        let ([a, b], [d, e]) = (self.rows, self.stems);
        let flat = |[x, y]: [f32; 2]| {
            let [u, v] = [x - d * y, y - a * x].map(|along| along / (1.0 - a * d));
            [u, v].map(|along| (along / (1.0 + b * u + e * v).max(0.6)).clamp(-1.3, 1.3))
        };
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
        let corners = corners.map(|sign| flat([0, 1].map(|axis| sign[axis] * centre[axis] / radius)));
        let extreme =
            |pick: fn(f32, f32) -> f32| [0, 1].map(|axis| corners.iter().map(|c| c[axis]).fold(0.0, pick));
        let (least, most) = (extreme(f32::min), extreme(f32::max));
        let unit = radius * zoom.min((LAYER_PIXELS[1] as f32 / picture.len() as f32).sqrt().max(1.0));
        warped(picture, [0, 1].map(|axis| ((most[axis] - least[axis]) * unit) as u32 + 1), |x, y| {
            let (u, v) = (least[0] + x / unit, least[1] + y / unit);
            let depth = radius / (1.0 - b * u - e * v).max(0.2);
            [centre[0] + (u + d * v) * depth, centre[1] + (v + a * u) * depth]
        })
    }
}

/// A picture's centre, and its half diagonal.
fn frame(picture: &GrayImage) -> ([f32; 2], f32) {
    let centre = [picture.width() as f32 / 2.0, picture.height() as f32 / 2.0];
    (centre, (centre[0] * centre[0] + centre[1] * centre[1]).sqrt())
}

/// The intercept and the slope of a line through points. A slope that changes them by less than `least` in all, or by
/// less than they scatter, is taken for 0.
fn trend(mut points: Vec<[f32; 2]>, least: f32) -> Option<[f32; 2]> {
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let line = |slope: f32| Some([median(points.iter().map(|point| point[1] - slope * point[0]))?, slope]);
    let [intercept, slope] = line(slope(&points))?;
    let scatter = median(points.iter().map(|point| (point[1] - intercept - slope * point[0]).abs()))?;
    let change = slope.abs() * (points[points.len() - 1][0] - points[0][0]);
    let is_clear = points.len() >= 8 && change > least.max(4.0 * scatter) && slope.abs() < 0.6;
    line(if is_clear { slope } else { 0.0 })
}
