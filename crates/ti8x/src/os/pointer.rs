//! The cursor with which a person picks points on the graph: anywhere, or along the curves and plots.
//!
//! Reference: the TI-Basic Developer wiki, on `Input` and `Trace`.

use std::sync::Arc;

use typein_machine::{Area, Key};

use super::dialog::direction;
use super::window::{Point, Viewport};
use crate::basic::variable::Variable;

/// What the points are wanted for. All but the first take two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// `Input` and `Trace`.
    Coordinates,
    ZoomBox,
    /// `Manual-Fit`, which stores to this equation.
    Line(Variable),
    /// `Select(`, which stores to these lists.
    Stretch([Variable; 2]),
}

/// Where the cursor is.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub point: Point,
    /// Which curve and which of its points, if it runs along curves.
    pub curve: usize,
    pub index: usize,
}

#[derive(Clone, Debug)]
pub struct Pointer {
    pub purpose: Purpose,
    pub spot: Spot,
    /// The first of two points, once it has been picked.
    pub anchor: Option<Spot>,
    track: Track,
}

#[derive(Clone, Debug)]
enum Track {
    /// The cursor is at this pixel.
    Free(Point),
    /// The points of each curve. There is a curve, and none is empty.
    Curves(Arc<[Vec<Point>]>),
}

impl Pointer {
    /// Starts in the middle of the graph.
    pub fn free(purpose: Purpose, viewport: Viewport, area: Area) -> Self {
        let pixel = [(area.width / 2) as f64, (area.height / 2) as f64];
        let spot = Spot { point: viewport.point(pixel), curve: 0, index: 0 };
        Self { purpose, spot, anchor: None, track: Track::Free(pixel) }
    }

    /// Starts in the middle of the first curve that has points, if there is any.
    pub fn along(purpose: Purpose, mut curves: Vec<Vec<Point>>) -> Option<Self> {
        curves.retain(|points| !points.is_empty());
        let index = curves.first()?.len() / 2;
        let spot = Spot { point: curves[0][index], curve: 0, index };
        Some(Self { purpose, spot, anchor: None, track: Track::Curves(curves.into()) })
    }

    /// Says whether the key picked the last point that is wanted.
    pub fn press(&mut self, key: Key, viewport: Viewport, area: Area) -> bool {
        if key == Key::ENTER {
            let is_last = self.purpose == Purpose::Coordinates || self.anchor.is_some();
            self.anchor.get_or_insert(self.spot);
            return is_last;
        }
        let ((right, down), spot) = (direction(key), &mut self.spot);
        match &mut self.track {
            Track::Free([x, y]) => {
                *x = (*x + right as f64).clamp(0.0, area.width as f64 - 1.0);
                *y = (*y + down as f64).clamp(0.0, area.height as f64 - 1.0);
                spot.point = viewport.point([*x, *y]);
            }
            Track::Curves(curves) => {
                if self.anchor.is_none() {
                    spot.curve = (spot.curve + curves.len()).saturating_add_signed(down) % curves.len();
                }
                let points = &curves[spot.curve];
                spot.index = spot.index.saturating_add_signed(right).min(points.len() - 1);
                spot.point = points[spot.index];
            }
        }
        false
    }

    /// The corners of the box or line that follows the cursor from the first point.
    pub fn band(&self) -> Vec<Point> {
        let Some(Spot { point: from, .. }) = self.anchor else { return Vec::new() };
        let to = self.spot.point;
        match self.purpose {
            Purpose::ZoomBox => vec![from, [to[0], from[1]], to, [from[0], to[1]], from],
            Purpose::Line(_) => vec![from, to],
            Purpose::Coordinates | Purpose::Stretch(_) => vec![from, from],
        }
    }
}
