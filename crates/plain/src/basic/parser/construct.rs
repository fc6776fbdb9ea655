//! What the parser tells the compiler.

use std::cmp::Ordering;

use crate::basic::Type;
use crate::basic::error::Error;
use crate::basic::keywords::Word;

/// A line in postfix order: operands come before what uses them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Construct<'a> {
    Statement,
    /// The statement is wrong from here on.
    Mistake(Error),

    Number(&'a str),
    /// What stands between the quotes.
    Text(&'a str),
    /// A line number or a flag.
    Constant(u16),
    Omitted,
    /// The value of a variable, after so many subscripts.
    Load(&'a str, usize),
    /// The variable itself.
    Place(&'a str, usize),
    Array(&'a str),

    /// The last operand is made a whole number within these bounds.
    Whole(Bounds),
    Negate,
    Operator(Word),
    Compare(Relation),
    /// A built-in function, after so many arguments.
    Function(Word, usize),
    /// The same for one that DEF made.
    Apply(&'a str, usize),

    /// After a place and a value.
    Assign,
    Command(Action, usize),
    /// After the condition.
    Then,
    Else,
    Goto(u16),
    Gosub(u16),
    /// ON, after its number. A `Goto` follows for each line, and then `EndSelect`.
    Select {
        is_call: bool,
    },
    EndSelect,
    Return,
    /// After the variable, the first value, the last and the step.
    For,
    Next(Option<&'a str>),
    /// After the condition.
    While,
    Wend,
    /// DEF FN. Its parameters, its expression and `EndDefine` follow.
    Define(&'a str),
    Parameter(&'a str),
    EndDefine,
    /// DEFINT and its kin, with a bit for each letter.
    Types(Type, u32),
    /// An item of DATA, with its quotes if it has any.
    Datum(&'a str),
}

/// Something that is done with a list of operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// The statement that starts with this word, in its usual form.
    Statement(Word),
    /// A built-in function, or an operator that has no operation of its own.
    Function(Word),
    Compare(Relation),
    /// Gives its operand, in the type of the result.
    Copy,
    /// Calls the DEF function with this index.
    Apply(u32),
    /// Returns from one.
    Leave,
    /// Something that the machine lacks.
    Lacking(&'static str),

    /// Starts printing or reading: on a file, or without one on the console.
    Select,
    SelectPrinter,
    PrintItem,
    NextZone,
    NewLine,
    /// `PRINT AT row,column`, or `PRINT @ cell`.
    PrintAt,
    /// Asks for a line, for all the `Receive`s of its statement.
    Ask {
        has_question_mark: bool,
        stays_on_row: bool,
    },
    Receive,
    ReceiveLine,

    OnError,
    ResumeNext,
    OnEvent(Event),
    Trap(Event, Switch),
    ShowKeys(bool),
    ListKeys,
    /// DEF SEG.
    Segment,
}

/// What can interrupt a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key,
    Timer,
    Play,
    /// One of a light pen, a joystick or a serial port. The machine has none, so it never happens.
    Absent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Switch {
    On,
    #[default]
    Off,
    /// The event is remembered until it is switched on.
    Stop,
}

/// The orderings in which a comparison holds, a bit to each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relation(pub u8);

impl Relation {
    pub const LESS: Self = Self(1);
    pub const EQUAL: Self = Self(2);
    pub const GREATER: Self = Self(4);
    pub const UNEQUAL: Self = Self(Self::LESS.0 | Self::GREATER.0);

    pub fn includes(self, ordering: Ordering) -> bool {
        self.0 >> (ordering as i8 + 1) & 1 == 1
    }

    #[inline]
    pub fn holds(self, left: f32, right: f32) -> bool {
        self.0 >> (u8::from(left >= right) + u8::from(left > right)) & 1 == 1
    }
}

/// The lowest and the highest whole number that an argument may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds(pub i16, pub u16);

impl Bounds {
    pub const INTEGER: Self = Self(i16::MIN, i16::MAX as u16);
    /// Sixteen bits, with or without a sign.
    pub const WORD: Self = Self(i16::MIN, u16::MAX);

    #[inline]
    pub fn check(self, whole: i32) -> Result<i32, Error> {
        match whole {
            _ if (self.0.into()..=self.1.into()).contains(&whole) => Ok(whole),
            _ if i16::try_from(whole).is_ok() => Err(Error::ILLEGAL_CALL),
            _ => Err(Error::OVERFLOW),
        }
    }
}
