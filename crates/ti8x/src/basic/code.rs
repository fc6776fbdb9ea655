//! Compiled programs: statements, each with postfix operations that leave its arguments on a stack.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use super::error::Error;
use super::number::Number;
use super::operator::{Binary, Unary};
use super::text::Text;
use super::value::Conversion;
use super::variable::{Name, Variable};
use super::word::{Control, Word};

#[derive(Clone, Debug)]
pub enum Op {
    Number(Number),
    Text(Text),
    Name(Variable),
    Label(Name),
    Formula(Code),
    Load(Variable),
    /// Takes so many subscripts, or the argument of an equation.
    Element(Variable, u8),
    List(usize),
    Matrix {
        rows: u8,
        columns: u8,
    },
    Unary(Unary),
    Binary(Binary),
    Call(&'static Word, u8),
    Convert(Conversion),
    // Stores leave the value on the stack. Subscripts lie above it.
    Store(Variable),
    StoreElement(Variable, u8),
    Resize(Variable),
    Seed,
    /// `Ans(2)` is an element if `Ans` is a list or matrix, and a product otherwise. The two bind
    /// differently, so the whole statement is compiled for each case, the first one first.
    ByAns(Box<[Code; 2]>),
    Fail(Error),
}

impl Op {
    /// Microseconds, not counting what depends on the operands.
    fn cost(&self) -> u32 {
        match self {
            Self::Number(_) | Self::Text(_) | Self::Name(_) | Self::Label(_) | Self::Formula(_) => 150,
            Self::Load(_) | Self::Unary(_) => 250,
            Self::Element(..) | Self::Store(_) | Self::List(_) | Self::Matrix { .. } => 500,
            Self::StoreElement(..) | Self::Resize(_) | Self::Seed => 900,
            Self::Binary(operator) => operator.cost(),
            Self::Call(..) | Self::Convert(_) | Self::ByAns(_) | Self::Fail(_) => 0,
        }
    }

    /// How many values it takes off the stack, and then puts one on.
    pub fn operands(&self) -> usize {
        match *self {
            Self::Element(_, count) | Self::Call(_, count) => count.into(),
            Self::StoreElement(_, count) => 1 + usize::from(count),
            Self::List(count) => count,
            Self::Matrix { rows, columns } => usize::from(rows) * usize::from(columns),
            Self::Unary(_) | Self::Convert(_) | Self::Store(_) | Self::Resize(_) | Self::Seed => 1,
            Self::Binary(_) => 2,
            _ => 0,
        }
    }
}

/// A run of operations, and the time that they take.
#[derive(Clone, Debug, Default)]
pub struct Code(Arc<(Box<[Op]>, u64)>);

impl Code {
    pub fn cost(&self) -> u64 {
        self.0.1
    }

    /// Visits every operation, those of formulas included.
    pub fn visit(&self, visitor: &mut impl FnMut(&Op)) {
        for op in self.iter() {
            match op {
                Op::Formula(code) => code.visit(visitor),
                Op::ByAns(codes) => codes[0].visit(visitor),
                _ => visitor(op),
            }
        }
    }
}

impl From<Vec<Op>> for Code {
    fn from(ops: Vec<Op>) -> Self {
        let cost = ops.iter().map(|op| u64::from(op.cost())).sum();
        Self(Arc::new((ops.into(), cost)))
    }
}

impl Deref for Code {
    type Target = [Op];

    fn deref(&self) -> &[Op] {
        &self.0.0
    }
}

impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Clone, Debug)]
pub struct Statement {
    /// The command, or `None` for an expression or an empty statement.
    pub word: Option<&'static Word>,
    pub code: Code,
    /// `DelVar` needs no colon after it, so any number of them may lead a statement.
    pub deletes: Box<[Variable]>,
    pub line: u32,
    pub begins_line: bool,
    /// The statement that a jump from here goes to: the label of a `Goto`, or the `Else` or `End` that is
    /// found by skipping ahead. It is past the last statement if there is none.
    pub target: usize,
}

impl Statement {
    pub fn control(&self) -> Option<Control> {
        self.word?.control()
    }

    /// What a search for a label or an `End` sees: only the first token.
    pub fn leading_control(&self) -> Option<Control> {
        self.control().filter(|_| self.deletes.is_empty())
    }

    /// The label or program that it names.
    pub fn label(&self) -> Option<Name> {
        if let [Op::Label(name)] = self.code[..] { Some(name) } else { None }
    }

    pub fn is_empty(&self) -> bool {
        self.word.is_none() && self.code.is_empty() && self.deletes.is_empty()
    }
}

/// A compiled program.
#[derive(Clone, Debug, Default)]
pub struct Routine {
    pub statements: Vec<Statement>,
    /// Where each label first stands.
    pub labels: BTreeMap<Name, usize>,
}

impl Routine {
    /// The `Then` that belongs to the `If` at `index`, if it has one.
    pub fn then_after(&self, index: usize) -> Option<usize> {
        let mut following = self.statements.iter().enumerate().skip(index + 1).take(3);
        let (index, statement) = following.find(|(_, statement)| !statement.is_empty())?;
        (statement.leading_control() == Some(Control::Then)).then_some(index)
    }
}
