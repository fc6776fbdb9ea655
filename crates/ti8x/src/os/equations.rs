//! What is graphed, and how: equations, stat plots and formats. A graph database is a copy of this.
//!
//! Reference: the TI-Basic Developer wiki, on the graphing commands.

use std::collections::BTreeMap;

use super::window::Window;
use crate::basic::code::Code;
use crate::basic::text::Text;
use crate::basic::variable::Variable;
use crate::chips::hardware::{BLACK, BLUE, Colour};

/// Equations are numbered as their tokens are. The parametric ones come in pairs.
pub const FIRST_FUNCTION: u8 = 0x10;
const FIRST_PARAMETRIC: u8 = 0x20;
const FIRST_POLAR: u8 = 0x40;
pub const FIRST_SEQUENCE: u8 = 0x80;

/// The variable that an equation is a function of.
pub fn parameter(index: u8) -> Variable {
    match index {
        FIRST_SEQUENCE.. => Variable::TERM_NUMBER,
        FIRST_POLAR.. => Variable::THETA,
        FIRST_PARAMETRIC.. => Variable::T,
        _ => Variable::X,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Function,
    Parametric,
    Polar,
    Sequence,
}

impl Mode {
    /// The first equation of each curve.
    pub fn curves(self) -> impl Iterator<Item = u8> {
        let (first, count, stride) = match self {
            Self::Function => (FIRST_FUNCTION, 10, 1),
            Self::Parametric => (FIRST_PARAMETRIC, 6, 2),
            Self::Polar => (FIRST_POLAR, 6, 1),
            Self::Sequence => (FIRST_SEQUENCE, 3, 1),
        };
        (0..count).map(move |curve| first + curve * stride)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub is_thick: bool,
    pub is_dotted: bool,
    /// Above the curve if negative, below it if positive.
    pub shading: i8,
    /// A ball runs along the curve and leaves nothing.
    pub is_hidden: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Equation {
    pub source: Text,
    pub code: Code,
    pub is_selected: bool,
    pub style: Style,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlotKind {
    Scatter,
    Line,
    Histogram,
    Box,
    ModifiedBox,
    Normal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plot {
    pub is_on: bool,
    pub kind: PlotKind,
    pub data: Variable,
    /// The Y list, or the frequencies.
    pub second: Option<Variable>,
    /// Whether a normal probability plot has its data up the Y axis.
    pub is_upright: bool,
    pub mark: i64,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grid {
    Dots(Colour),
    Lines(Colour),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SequenceAxes {
    #[default]
    Time,
    Web,
    /// One sequence against another.
    Phase(usize, usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub window: Window,
    pub mode: Mode,
    pub equations: BTreeMap<u8, Equation>,
    /// The style that an equation starts with.
    pub style: Style,
    pub plots: [Option<Plot>; 3],
    pub axes: Option<Colour>,
    pub grid: Option<Grid>,
    pub has_labels: bool,
    pub sequence_axes: SequenceAxes,
    /// The equations give the term that lies so far beyond 𝑛: 1 in the mode SEQ(𝑛+1).
    pub sequence_lead: u8,
    pub background: Option<Colour>,
}

impl Settings {
    pub fn new(colour: bool) -> Self {
        Self {
            window: Window::default(),
            mode: Mode::default(),
            equations: BTreeMap::new(),
            style: Style { is_thick: colour, ..Style::default() },
            plots: [None; 3],
            axes: Some(BLACK),
            grid: None,
            has_labels: false,
            sequence_axes: SequenceAxes::default(),
            sequence_lead: 0,
            background: None,
        }
    }

    pub fn equation(&mut self, index: u8) -> &mut Equation {
        let pair_shift = u8::from(parameter(index) == Variable::T);
        let (style, colour) = (self.style, BLUE + ((index % 0x10) >> pair_shift));
        let empty =
            || Equation { source: Text::EMPTY, code: Code::default(), is_selected: false, style, colour };
        self.equations.entry(index).or_insert_with(empty)
    }

    /// The code of an equation, unless it is empty.
    pub fn code(&self, index: u8) -> Option<Code> {
        self.equations.get(&index).filter(|found| !found.source.is_empty()).map(|found| found.code.clone())
    }

    /// The first equation of each curve that is to be drawn.
    pub fn selected(&self) -> Vec<(u8, Equation)> {
        let each = self.mode.curves().filter_map(|index| Some((index, self.equations.get(&index)?)));
        each.filter(|(_, found)| found.is_selected && !found.source.is_empty())
            .map(|(index, found)| (index, found.clone()))
            .collect()
    }
}
