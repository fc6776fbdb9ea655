//! What stops a program: the calculator's own errors, and what typein lacks.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    Archived,
    Argument,
    BadGuess,
    Bound,
    Break,
    DataType,
    Date,
    DimMismatch,
    DivideByZero,
    Domain,
    IllegalNest,
    Increment,
    Invalid,
    InvalidDim,
    Label,
    Memory,
    Mode,
    NoSignChange,
    Nonreal,
    /// A DOMAIN error for a pixel or a cell that the screen does not have.
    OffScreen,
    Overflow,
    SingularMatrix,
    Stat,
    StatPlot,
    Syntax,
    ToleranceNotMet,
    Undefined,
    Variable,
    WindowRange,
    Zoom,
    Lacking(Lack),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    Assembly,
    Library,
    QuickPlot,
    Image,
    Patience,
}

impl Error {
    /// The top line of the error screen of a calculator that has colour or not.
    pub fn message(self, colour: bool) -> String {
        match self {
            Self::Lacking(lack) => format!("the program needs {}", lack.description()),
            _ => format!("{}{}", if colour { "ERROR: " } else { "ERR:" }, self.name()),
        }
    }

    /// Whether the error screen offers to go to the place of the error.
    pub fn has_place(self) -> bool {
        !matches!(self, Self::Archived | Self::Label | Self::Memory | Self::WindowRange)
    }

    /// What the name leaves open.
    pub fn diagnosis(self) -> Option<&'static str> {
        match self {
            Self::OffScreen => Some("it went off the edge of the screen"),
            Self::Undefined => Some("it used a variable or a program that does not exist"),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Archived => "ARCHIVED",
            Self::Argument => "ARGUMENT",
            Self::BadGuess => "BAD GUESS",
            Self::Bound => "BOUND",
            Self::Break => "BREAK",
            Self::DataType => "DATA TYPE",
            Self::Date => "DATE",
            Self::DimMismatch => "DIM MISMATCH",
            Self::DivideByZero => "DIVIDE BY 0",
            Self::Domain | Self::OffScreen => "DOMAIN",
            Self::IllegalNest => "ILLEGAL NEST",
            Self::Increment => "INCREMENT",
            Self::Invalid => "INVALID",
            Self::InvalidDim => "INVALID DIM",
            Self::Label => "LABEL",
            Self::Memory => "MEMORY",
            Self::Mode => "MODE",
            Self::NoSignChange => "NO SIGN CHNG",
            Self::Nonreal => "NONREAL ANS",
            Self::Overflow => "OVERFLOW",
            Self::SingularMatrix => "SINGULAR MAT",
            Self::Stat => "STAT",
            Self::StatPlot => "STAT PLOT",
            Self::Syntax => "SYNTAX",
            Self::ToleranceNotMet => "TOL NOT MET",
            Self::Undefined => "UNDEFINED",
            Self::Variable => "VARIABLE",
            Self::WindowRange => "WINDOW RANGE",
            Self::Zoom => "ZOOM",
            Self::Lacking(_) => "UNSUPPORTED",
        }
    }
}

impl Lack {
    fn description(self) -> &'static str {
        match self {
            Self::Assembly => "Z80 assembly",
            Self::Library => "a Z80 library such as xLIB, Celtic or Doors CS",
            Self::QuickPlot => "the editor of QuickPlot&Fit-EQ",
            Self::Image => "a background image (Image1 to Image0)",
            Self::Patience => "more than an hour for one statement",
        }
    }
}

impl From<typein_decimal::Error> for Error {
    fn from(error: typein_decimal::Error) -> Self {
        match error {
            typein_decimal::Error::Overflow => Self::Overflow,
            typein_decimal::Error::DivideByZero => Self::DivideByZero,
            typein_decimal::Error::Domain => Self::Domain,
        }
    }
}

/// Fails with `error` unless the condition holds.
pub fn ensure(condition: bool, error: Error) -> Result<()> {
    if condition { Ok(()) } else { Err(error) }
}

/// A function's value, or `None` after an error that only leaves a gap in its graph.
pub fn defined<T>(result: Result<T>) -> Result<Option<T>> {
    use Error::*;
    match result {
        Err(DataType | DivideByZero | Domain | Increment | Nonreal | Overflow | SingularMatrix) => Ok(None),
        other => other.map(Some),
    }
}
