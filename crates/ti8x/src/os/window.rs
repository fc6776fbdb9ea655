//! The system variables, numbered as their tokens are, and the map from a graph's coordinates to pixels.
//!
//! Reference: the TI-Basic Developer wiki, on the system variables.

use std::ops::{Index, IndexMut, RangeInclusive};

use typein_machine::Area;

use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::Real;

pub const X_SCALE: u8 = 0x02;
pub const Y_SCALE: u8 = 0x03;
pub const X_MIN: u8 = 0x0A;
pub const X_MAX: u8 = 0x0B;
pub const Y_MIN: u8 = 0x0C;
pub const Y_MAX: u8 = 0x0D;
pub const T_MIN: u8 = 0x0E;
pub const T_MAX: u8 = 0x0F;
pub const THETA_MIN: u8 = 0x10;
pub const THETA_MAX: u8 = 0x11;
pub const TABLE_START: u8 = 0x1A;
pub const PLOT_START: u8 = 0x1B;
pub const N_MAX: u8 = 0x1D;
pub const N_MIN: u8 = 0x1F;
pub const TABLE_STEP: u8 = 0x21;
pub const T_STEP: u8 = 0x22;
pub const THETA_STEP: u8 = 0x23;
const DELTA_X: u8 = 0x26;
const DELTA_Y: u8 = 0x27;
pub const X_FACTOR: u8 = 0x28;
pub const Y_FACTOR: u8 = 0x29;
pub const TABLE_INPUT: u8 = 0x2A;
pub const PERIODS: u8 = 0x2B;
pub const INTEREST: u8 = 0x2C;
pub const PRESENT_VALUE: u8 = 0x2D;
pub const PAYMENT: u8 = 0x2E;
pub const FUTURE_VALUE: u8 = 0x2F;
pub const PAYMENTS_PER_YEAR: u8 = 0x30;
pub const COMPOUNDINGS_PER_YEAR: u8 = 0x31;
pub const PLOT_STEP: u8 = 0x34;
pub const X_RESOLUTION: u8 = 0x36;
pub const COUNT: u8 = 0x39;

pub const FINANCE: RangeInclusive<u8> = PERIODS..=COMPOUNDINGS_PER_YEAR;

/// `u(𝑛Min)`, `v(𝑛Min)` and `w(𝑛Min)`.
pub const FIRST_TERMS: [u8; 3] = [0x04, 0x05, 0x32];

/// `U𝑛-₁` and `V𝑛-₁`, which only a program from a TI-82 holds and no later calculator can use.
pub const TI82_TERMS: [u8; 2] = [0x06, 0x07];

const TURN: Real = Real::new(62_831_853_071_796, -13);
const TURN_STEP: Real = Real::new(13_089_969_389_957, -14);

/// Each variable that shapes the graph, where `ZoomSto` keeps it, and its standard value.
pub const ZOOMED: [(u8, u8, Real); 17] = [
    (X_MIN, 0x12, Real::from_i64(-10)),
    (X_MAX, 0x13, Real::from_i64(10)),
    (X_SCALE, 0x00, Real::ONE),
    (Y_MIN, 0x14, Real::from_i64(-10)),
    (Y_MAX, 0x15, Real::from_i64(10)),
    (Y_SCALE, 0x01, Real::ONE),
    (X_RESOLUTION, 0x37, Real::ONE),
    (T_MIN, 0x18, Real::ZERO),
    (T_MAX, 0x19, TURN),
    (T_STEP, 0x24, TURN_STEP),
    (THETA_MIN, 0x16, Real::ZERO),
    (THETA_MAX, 0x17, TURN),
    (THETA_STEP, 0x25, TURN_STEP),
    (N_MIN, 0x20, Real::ONE),
    (N_MAX, 0x1E, Real::from_i64(10)),
    (PLOT_START, 0x1C, Real::ONE),
    (PLOT_STEP, 0x35, Real::ONE),
];

pub fn holds_list(index: u8) -> bool {
    FIRST_TERMS.contains(&index) || index == TABLE_INPUT
}

pub fn shapes_graph(index: u8) -> bool {
    ZOOMED.iter().any(|zoomed| zoomed.0 == index)
}

pub fn admits(index: u8, value: Real) -> bool {
    match index {
        X_RESOLUTION => matches!(value.to_i64(), Some(1..=8)),
        N_MIN | N_MAX => matches!(value.to_i64(), Some(0..)),
        PLOT_START | PLOT_STEP => matches!(value.to_i64(), Some(1..)),
        _ => true,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    X,
    Y,
}

/// The axis of ΔX or ΔY, which are not stored but follow from its ends.
pub fn axis_of_step(index: u8) -> Option<Axis> {
    match index {
        DELTA_X => Some(Axis::X),
        DELTA_Y => Some(Axis::Y),
        _ => None,
    }
}

impl Axis {
    pub fn min(self) -> u8 {
        if self == Self::X { X_MIN } else { Y_MIN }
    }

    pub fn max(self) -> u8 {
        self.min() + 1
    }

    pub fn scale(self) -> u8 {
        if self == Self::X { X_SCALE } else { Y_SCALE }
    }

    /// The steps from the first pixel to the last.
    pub fn steps(self, area: Area) -> Real {
        (if self == Self::X { area.width } else { area.height } - 1).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window([Real; COUNT as usize]);

impl Default for Window {
    fn default() -> Self {
        let mut window = Self([Real::ZERO; COUNT as usize]);
        for (index, kept, standard) in ZOOMED {
            (window[index], window[kept]) = (standard, standard);
        }
        for index in [TABLE_STEP, PAYMENTS_PER_YEAR, COMPOUNDINGS_PER_YEAR] {
            window[index] = Real::ONE;
        }
        (window[X_FACTOR], window[Y_FACTOR]) = (4.into(), 4.into());
        window
    }
}

impl Window {
    /// ΔX or ΔY.
    pub fn step(&self, axis: Axis, area: Area) -> Result<Real> {
        Ok(self[axis.max()].checked_sub(self[axis.min()])?.checked_div(axis.steps(area))?)
    }

    pub fn viewport(&self, area: Area) -> Result<Viewport> {
        let steps = [self.step(Axis::X, area)?.to_f64(), self.step(Axis::Y, area)?.to_f64()];
        ensure(steps.iter().all(|&step| step > 0.0), Error::WindowRange)?;
        Ok(Viewport { corner: [self[X_MIN].to_f64(), self[Y_MAX].to_f64()], steps })
    }
}

impl Index<u8> for Window {
    type Output = Real;

    fn index(&self, index: u8) -> &Real {
        &self.0[usize::from(index)]
    }
}

impl IndexMut<u8> for Window {
    fn index_mut(&mut self, index: u8) -> &mut Real {
        &mut self.0[usize::from(index)]
    }
}

/// X and Y, or a column and a row.
pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    /// The coordinates of the top left pixel.
    corner: Point,
    pub steps: Point,
}

impl Viewport {
    /// The nearest pixel, which may lie far outside the graph.
    pub fn pixel(&self, [x, y]: Point) -> Point {
        let nearest = |steps: f64| libm::floor(steps + 0.5 + 1e-9);
        [nearest((x - self.corner[0]) / self.steps[0]), nearest((self.corner[1] - y) / self.steps[1])]
    }

    pub fn point(&self, [column, row]: Point) -> Point {
        // What is 0 but for rounding must be 0, or 1/X would have no gap there.
        let along = |start: f64, offset: f64| {
            if (start + offset).abs() < 1e-12 * start.abs() { 0.0 } else { start + offset }
        };
        [along(self.corner[0], column * self.steps[0]), along(self.corner[1], -row * self.steps[1])]
    }
}
