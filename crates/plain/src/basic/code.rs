//! A compiled program: three-address code on registers.
//!
//! Every variable, constant and intermediate result has a register of its own, so `A=B*2+C` is two operations.
//! Integers and singles lie in a bank of `f32`, and have operations of their own. Doubles and strings lie in a bank
//! of [`Value`]s, and go through [`Op::Call`] with everything else that is not worth an operation.

use std::collections::BTreeMap;

use super::Type;
use super::conventions::Conventions;
use super::error::Error;
use super::parser::{Action, Bounds, Relation};
use super::value::Value;

/// An index into [`Code::ops`].
pub type Address = u32;
/// An index into one bank of the [`Cells`].
pub type Register = u32;

/// The line of a statement that is typed at the prompt, as ERL gives it.
pub const DIRECT: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Statement {
        line: u16,
        begins_line: bool,
        cost: u32,
    },

    Move {
        to: Register,
        from: Register,
    },
    Add {
        to: Register,
        left: Register,
        right: Register,
    },
    Subtract {
        to: Register,
        left: Register,
        right: Register,
    },
    Multiply {
        to: Register,
        left: Register,
        right: Register,
    },
    Divide {
        to: Register,
        left: Register,
        right: Register,
    },
    And {
        to: Register,
        left: Register,
        right: Register,
    },
    Or {
        to: Register,
        left: Register,
        right: Register,
    },
    Compare {
        to: Register,
        left: Register,
        right: Register,
        relation: Relation,
    },
    Floor {
        to: Register,
        from: Register,
    },
    Whole {
        to: Register,
        from: Register,
        bounds: Bounds,
    },

    /// Works out an element's offset from one of [`Code::subscripts`].
    Index {
        to: Register,
        array: u32,
        subscripts: u32,
    },
    Load {
        to: Register,
        array: u32,
        offset: Register,
    },
    Store {
        from: Register,
        array: u32,
        offset: Register,
    },

    Jump(Address),
    JumpUnless {
        left: Register,
        right: Register,
        relation: Relation,
        target: Address,
    },
    /// Takes one of the `count` jumps that follow, or none.
    Select {
        index: Register,
        count: u32,
        is_call: bool,
    },
    Gosub(Address),
    Return,
    /// Begins one of [`Code::loops`].
    For(u32),
    Next(Option<Register>),
    /// Gives a function one of [`Code::definitions`], and skips its body.
    Define {
        function: u32,
        definition: u32,
        end: Address,
    },

    /// Does one of [`Code::calls`].
    Call(u32),
    Fail(Error),
    /// The end of the program, or of a direct statement.
    Finish,
}

impl Op {
    /// The register that it writes.
    pub fn result_mut(&mut self) -> Option<&mut Register> {
        match self {
            Self::Add { to, .. }
            | Self::Subtract { to, .. }
            | Self::Multiply { to, .. }
            | Self::Divide { to, .. }
            | Self::And { to, .. }
            | Self::Or { to, .. }
            | Self::Compare { to, .. }
            | Self::Floor { to, .. }
            | Self::Whole { to, .. }
            | Self::Load { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The address at which it may go on.
    pub fn target_mut(&mut self) -> Option<&mut Address> {
        match self {
            Self::Jump(target)
            | Self::Gosub(target)
            | Self::JumpUnless { target, .. }
            | Self::Define { end: target, .. } => Some(target),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Omitted,
    Register(Type, Register),
    /// The element whose offset is in a register.
    Element {
        kind: Type,
        array: u32,
        offset: Register,
    },
    Array(u32),
}

impl Operand {
    pub fn kind(self) -> Type {
        match self {
            Self::Register(kind, _) | Self::Element { kind, .. } => kind,
            Self::Omitted | Self::Array(_) => Type::Single,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Call {
    pub action: Action,
    pub operands: Box<[Operand]>,
    pub result: Operand,
}

#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub variable: Register,
    pub is_integer: bool,
    pub first: Register,
    pub last: Register,
    pub step: Register,
    /// The NEXT to go to if there is no pass to make.
    pub next: Option<Address>,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub function: u32,
    pub parameters: Vec<Operand>,
    pub body: Address,
}

#[derive(Clone, Debug)]
pub struct Datum {
    pub line: u16,
    pub is_quoted: bool,
    pub text: Value,
}

/// The registers, or the elements of an array.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    pub singles: Vec<f32>,
    pub values: Vec<Value>,
}

impl Cells {
    /// Adds `count` cells that hold `value`, and gives the index of the first.
    pub fn add(&mut self, value: Value, count: usize) -> u32 {
        fn grow<T: Clone>(bank: &mut Vec<T>, value: T, count: usize) -> u32 {
            bank.extend(std::iter::repeat_n(value, count));
            (bank.len() - count) as u32
        }
        match value {
            Value::Single(single) => grow(&mut self.singles, single, count),
            value => grow(&mut self.values, value, count),
        }
    }

    pub fn get(&self, kind: Type, index: usize) -> Option<Value> {
        if kind.fits_single() {
            self.singles.get(index).map(|&it| Value::Single(it))
        } else {
            self.values.get(index).cloned()
        }
    }

    pub fn set(&mut self, index: usize, value: Value) -> Option<()> {
        match value {
            Value::Single(single) => *self.singles.get_mut(index)? = single,
            value => *self.values.get_mut(index)? = value,
        }
        Some(())
    }
}

/// The characters of a name that count, in capitals, and its type.
pub type Symbol = (String, Type);

/// The index of a symbol, which is the next one if it is new.
pub fn intern(symbols: &mut BTreeMap<Symbol, u32>, symbol: Symbol) -> u32 {
    let next = symbols.len() as u32;
    *symbols.entry(symbol).or_insert(next)
}

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub ops: Vec<Op>,
    pub calls: Vec<Call>,
    pub subscripts: Vec<Box<[Register]>>,
    pub loops: Vec<Loop>,
    pub definitions: Vec<Definition>,
    pub data: Vec<Datum>,
    /// Where each line starts.
    pub lines: BTreeMap<u16, Address>,
    /// The registers as a run finds them.
    pub registers: Cells,

    pub variables: BTreeMap<Symbol, Register>,
    pub arrays: BTreeMap<Symbol, u32>,
    pub functions: BTreeMap<Symbol, u32>,
    /// With the default types as the last line left them.
    pub conventions: Conventions,
}

impl Code {
    /// The line of the statement that starts at `address`.
    pub fn line_at(&self, address: Address) -> u16 {
        if let Some(&Op::Statement { line, .. }) = self.ops.get(address as usize) { line } else { DIRECT }
    }

    /// The same for the statement that holds `address`.
    pub fn line_around(&self, address: Address) -> u16 {
        let start = self.ops[..=address as usize].iter().rposition(|op| matches!(op, Op::Statement { .. }));
        start.map_or(DIRECT, |start| self.line_at(start as Address))
    }

    /// The register of a variable, which is a new one if the variable is.
    pub fn variable(&mut self, symbol: Symbol) -> Register {
        let initial = Value::initial(symbol.1);
        *self.variables.entry(symbol).or_insert_with(|| self.registers.add(initial, 1))
    }

    pub fn symbol(&self, name: &str) -> Symbol {
        let (stem, kind) = self.conventions.context.types.split(name);
        let significant = if self.conventions.has_short_names { 2 } else { 40 };
        (stem[..stem.len().min(significant)].to_ascii_uppercase(), kind)
    }
}
