//! The variables in RAM and in the archive. Equations and pictures are the [graph](super::graph)'s.
//!
//! Reference: the TI-Basic Developer wiki, on variables and `Archive`.

use std::collections::BTreeMap;

use super::variable_table::VariableTable;
use super::window::Window;
use crate::basic::code::Code;
use crate::basic::error::{Error, Result, ensure};
use crate::basic::number::{Number, Real};
use crate::basic::token;
use crate::basic::value::Value;
use crate::basic::variable::Variable;
use crate::formats::container::REAL_SIZE;

/// The most lists, matrices, strings and statistics there can be. All of them fit on a disk: a list
/// takes at most 18 KB, and only ten matrices and ten strings can be larger.
const MOST_VARIABLES: usize = 600;

/// The most bytes in one variable, which leaves room for its header in a file.
pub const LARGEST_VARIABLE: usize = 65_505;

/// Refuses a value that is too large to be kept in a variable.
#[inline]
pub fn require_storable(value: &Value) -> Result<()> {
    let fits = match value {
        Value::Matrix(matrix) => REAL_SIZE * matrix.cells.len() <= LARGEST_VARIABLE,
        Value::Text(text) => {
            2 * text.len() <= LARGEST_VARIABLE || token::encode(text).len() <= LARGEST_VARIABLE
        }
        _ => true,
    };
    ensure(fits, Error::Memory)
}

#[derive(Clone, Debug)]
pub struct Memory {
    pub ans: Value,
    /// The finance variables, at their places among the system variables.
    pub finance: Window,
    /// The formulas that are attached to lists.
    pub formulas: BTreeMap<Variable, Code>,
    numbers: [Option<Number>; Variable::NUMBERS],
    others: VariableTable,
    archive: BTreeMap<Variable, Value>,
}

impl Default for Memory {
    /// L₁ to L₆ exist from the start, and are empty.
    fn default() -> Self {
        let mut others = VariableTable::default();
        Variable::numbered_lists().for_each(|list| others.insert(list, Vec::new().into()));
        Self {
            ans: Number::ZERO.into(),
            finance: Window::default(),
            formulas: BTreeMap::new(),
            numbers: [None; Variable::NUMBERS],
            others,
            archive: BTreeMap::new(),
        }
    }
}

impl Memory {
    #[inline]
    pub fn number(&self, index: u8) -> Option<Number> {
        self.numbers[usize::from(index)]
    }

    #[inline]
    pub fn real(&self, index: u8) -> Option<Real> {
        if let Some(Number::Real(real)) = self.numbers[usize::from(index)] { Some(real) } else { None }
    }

    #[inline]
    pub fn set_number(&mut self, index: u8, number: Number) {
        self.numbers[usize::from(index)] = Some(number);
    }

    /// Using a number that does not exist creates it as 0.
    pub fn number_or_zero(&mut self, variable: Variable) -> Result<Number> {
        let Variable::Number(index) = variable else { return Err(Error::DataType) };
        self.require_in_ram(variable)?;
        Ok(*self.numbers[usize::from(index)].get_or_insert(Number::ZERO))
    }

    #[inline]
    pub fn require_in_ram(&self, variable: Variable) -> Result<()> {
        ensure(self.archive.is_empty() || !self.archive.contains_key(&variable), Error::Archived)
    }

    /// Any variable but a number.
    #[inline]
    pub fn get(&self, variable: Variable) -> Result<&Value> {
        self.require_in_ram(variable)?;
        if variable == Variable::Ans {
            Ok(&self.ans)
        } else {
            self.others.get(variable).ok_or(Error::Undefined)
        }
    }

    #[inline]
    pub fn get_mut(&mut self, variable: Variable) -> Result<&mut Value> {
        self.require_in_ram(variable)?;
        self.others.get_mut(variable).ok_or(Error::Undefined)
    }

    #[inline]
    pub fn set(&mut self, variable: Variable, value: Value) -> Result<()> {
        self.require_in_ram(variable)?;
        if let Variable::Number(index) = variable {
            self.set_number(index, value.number()?);
            return Ok(());
        }
        require_storable(&value)?;
        if let Some(stored) = self.others.get_mut(variable) {
            *stored = value;
            return Ok(());
        }
        ensure(self.others.count() + self.archive.len() < MOST_VARIABLES, Error::Memory)?;
        self.others.insert(variable, value);
        Ok(())
    }

    /// Takes the formula off a list, if it has one.
    #[inline]
    pub fn detach(&mut self, list: Variable) {
        if !self.formulas.is_empty() {
            self.formulas.remove(&list);
        }
    }

    pub fn delete(&mut self, variable: Variable) {
        self.take(variable);
        self.archive.remove(&variable);
        self.detach(variable);
    }

    fn take(&mut self, variable: Variable) -> Option<Value> {
        match variable {
            Variable::Number(index) => self.numbers[usize::from(index)].take().map(Value::Number),
            _ => self.others.remove(variable),
        }
    }

    pub fn archive(&mut self, variable: Variable) -> Result<()> {
        if !self.archive.contains_key(&variable) {
            let value = self.take(variable).ok_or(Error::Undefined)?;
            self.archive.insert(variable, value);
        }
        Ok(())
    }

    /// Brings a variable into RAM, and says whether it exists.
    pub fn unarchive(&mut self, variable: Variable) -> Result<bool> {
        let value = self.archive.remove(&variable).or_else(|| self.take(variable));
        value.map_or(Ok(false), |value| self.set(variable, value).map(|()| true))
    }

    pub fn forget_statistics(&mut self) {
        (0..=u8::MAX).for_each(|index| _ = self.others.remove(Variable::Statistic(index)));
    }

    /// Every variable, with whether it is archived.
    pub fn variables(&self) -> impl Iterator<Item = (Variable, Value, bool)> {
        let numbers = (0..).zip(self.numbers).filter_map(|(index, number)| Some((index, number?)));
        let numbers = numbers.map(|(index, number)| (Variable::Number(index), number.into(), false));
        let others = self.others.sorted().into_iter().map(|(variable, value)| (variable, value, false));
        numbers
            .chain(others)
            .chain(self.archive.iter().map(|(&variable, value)| (variable, value.clone(), true)))
    }
}
