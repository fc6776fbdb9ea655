//! How a command or function is declared: token, name, parameters, cost, behaviour and help, in one row.
//!
//! The parameters are written as the help shows them, and the parser reads the same text:
//!
//! | Written | Meaning |
//! | --- | --- |
//! | `[,step]` | may be left out |
//! | `…` | the parameter before it may be repeated |
//! | `@formula` | passed unevaluated, as a [`Value::Formula`] |
//! | `&list` | a variable here is passed as its [`Value::Name`] |

use super::context::Context;
use super::error::{Lack, Result};
use super::number::Number;
use super::token::Token;
use super::value::Value;
use crate::os::report::Report;

#[derive(Debug)]
pub struct Word {
    pub token: Token,
    pub name: &'static str,
    pub parameters: &'static str,
    /// Microseconds on a TI-84 Plus. A function takes this long for each element of its result.
    pub cost: u32,
    pub role: Role,
    pub help: &'static str,
    /// Whether only the colour calculators have it.
    pub needs_colour: bool,
}

pub type Handler<T> = fn(&mut Context<'_>, &[Value]) -> Result<T>;

#[derive(Clone, Copy, Debug)]
pub enum Role {
    Constant(Number),
    Function(Handler<Value>),
    Command(Handler<()>),
    /// A command whose results are shown if it is the last of its program.
    Analysis(Handler<Report>),
    Control(Control),
    Lacking(Lack),
}

/// The words that decide which statement runs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    If,
    Then,
    Else,
    While,
    Repeat,
    For,
    End,
    Label,
    Goto,
    Menu,
    Increment,
    Decrement,
    Call,
    Return,
    Stop,
    /// `DelVar`, which leads a statement rather than being one.
    Delete,
}

const fn word(code: u16, name: Str, parameters: Str, cost: u32, role: Role, help: Str) -> Word {
    Word { token: Token(code), name, parameters, cost, role, help, needs_colour: false }
}

type Str = &'static str;

pub const fn constant(code: u16, name: Str, value: Number, help: Str) -> Word {
    word(code, name, "", 150, Role::Constant(value), help)
}

pub const fn function(code: u16, name: Str, takes: Str, cost: u32, run: Handler<Value>, help: Str) -> Word {
    word(code, name, takes, cost, Role::Function(run), help)
}

pub const fn command(code: u16, name: Str, takes: Str, cost: u32, run: Handler<()>, help: Str) -> Word {
    word(code, name, takes, cost, Role::Command(run), help)
}

/// A command that changes a setting and takes no arguments.
pub const fn setting(code: u16, name: Str, run: Handler<()>, help: Str) -> Word {
    command(code, name, "", 500, run, help)
}

pub const fn analysis(code: u16, name: Str, takes: Str, run: Handler<Report>, help: Str) -> Word {
    word(code, name, takes, 300_000, Role::Analysis(run), help)
}

pub const fn control(code: u16, name: Str, takes: Str, cost: u32, control: Control, help: Str) -> Word {
    word(code, name, takes, cost, Role::Control(control), help)
}

/// A word that stops the run as unsupported.
pub const fn lacking(code: u16, name: Str, lack: Lack, help: Str) -> Word {
    word(code, name, "", 0, Role::Lacking(lack), help)
}

impl Word {
    pub const fn in_colour(self) -> Self {
        Self { needs_colour: true, ..self }
    }

    /// How it steers the program, if it does.
    pub fn control(&self) -> Option<Control> {
        if let Role::Control(control) = self.role { Some(control) } else { None }
    }

    /// Whether its name ends in an opening parenthesis.
    pub fn opens(&self) -> bool {
        self.name.ends_with('(')
    }

    /// Whether it starts a statement, rather than standing in an expression.
    pub fn is_statement(&self) -> bool {
        !matches!(self.role, Role::Constant(_) | Role::Function(_))
    }

    /// How it is written: `round(value[,places])`.
    pub fn syntax(&self) -> String {
        let closer = if self.opens() { ")" } else { "" };
        format!("{}{}{closer}", self.name, self.parameters.replace(['@', '&'], "")).trim_end().to_owned()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Passing {
    #[default]
    Value,
    Formula,
    Name,
}

/// The most parameters that a word names.
const MOST_NAMED: usize = 12;

/// What a list of parameters says to the parser.
#[derive(Clone, Copy, Debug, Default)]
pub struct Signature {
    pub fewest: u8,
    pub most: u8,
    named: u8,
    passing: [Passing; MOST_NAMED],
}

impl Signature {
    pub fn of(parameters: &str) -> Self {
        fn names(text: &str) -> impl Iterator<Item = &str> {
            text.split([',', '[', ']', '…']).filter(|name| !name.is_empty())
        }
        let mut passing = [Passing::Value; MOST_NAMED];
        for (passing, name) in passing.iter_mut().zip(names(parameters)) {
            *passing = match name.as_bytes()[0] {
                b'@' => Passing::Formula,
                b'&' => Passing::Name,
                _ => Passing::Value,
            };
        }
        let named = names(parameters).count() as u8;
        let fewest = names(parameters.split('[').next().unwrap_or_default()).count() as u8;
        Self { fewest, most: if parameters.contains('…') { u8::MAX } else { named }, named, passing }
    }

    pub fn passing(&self, index: u8) -> Passing {
        self.passing[usize::from(index.min(self.named.saturating_sub(1)))]
    }
}
