//! The settings of the MODE screen, as a calculator has them after a reset.
//!
//! Reference: the TI-Basic Developer wiki, on the mode commands.

use typein_decimal::Angle;

use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::Number;

#[derive(Clone, Copy, Debug)]
pub struct Modes {
    pub angle: Angle,
    pub notation: Notation,
    /// The places after the point, or `None` for Float.
    pub fixed: Option<u8>,
    pub numbers: Numbers,
    pub split: Split,
    /// Whether results are shown as fractions without being asked.
    pub fractions: bool,
    /// Whether a regression shows how well it fits.
    pub diagnostics: bool,
    /// Whether payments fall at the start of each period.
    pub payments_first: bool,
    /// Whether the table's rows, and its values, wait to be asked for.
    pub asks_inputs: bool,
    pub asks_outputs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Normal,
    Scientific,
    Engineering,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Real,
    Rectangular,
    Polar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    Full,
    Horizontal,
    GraphAndTable,
}

impl Default for Modes {
    fn default() -> Self {
        Self {
            angle: Angle::Radians,
            notation: Notation::Normal,
            fixed: None,
            numbers: Numbers::Real,
            split: Split::Full,
            fractions: false,
            diagnostics: false,
            payments_first: false,
            asks_inputs: false,
            asks_outputs: false,
        }
    }
}

impl Modes {
    /// In the mode Real, real operands must not give a complex result.
    pub fn admit(&self, result: Number, operands: &[Number]) -> Result<Number> {
        let is_complex = |number: &Number| matches!(number, Number::Complex(_));
        let is_allowed = self.numbers != Numbers::Real || operands.iter().any(is_complex);
        ensure(is_allowed || !is_complex(&result), Error::Nonreal).map(|()| result)
    }

    /// What the status bar of the CE says.
    pub fn summary(&self) -> String {
        let notation = ["NORMAL", "SCI", "ENG"][self.notation as usize];
        let places = self.fixed.map_or("FLOAT".to_owned(), |places| format!("FIX{places}"));
        let answers = if self.fractions { "FRAC" } else { "AUTO" };
        let numbers = ["REAL", "a+b𝑖", "r𝑒^θ𝑖"][self.numbers as usize];
        let angle = if self.angle == Angle::Radians { "RADIAN" } else { "DEGREE" };
        [notation, &places, answers, numbers, angle, "CL"].join("   ")
    }
}
