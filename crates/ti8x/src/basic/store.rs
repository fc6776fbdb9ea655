//! Reading and writing variables, each kind by its own rules.

use std::sync::Arc;

use super::compile;
use super::context::Context;
use super::error::{Error, Result, ensure};
use super::library::sequences;
use super::matrix::Matrix;
use super::number::{Number, Real};
use super::text::Text;
use super::value::{LONGEST_LIST, Value};
use super::variable::Variable;
use crate::os::equations::{self, FIRST_SEQUENCE};
use crate::os::memory::require_storable;
use crate::os::window;

impl Context<'_> {
    pub fn load(&mut self, variable: Variable) -> Result<Value> {
        match variable {
            Variable::Number(_) => self.os.memory.number_or_zero(variable).map(Value::Number),
            Variable::Equation(_) | Variable::REGRESSION => self.equation(variable, None),
            Variable::System(index) if window::TI82_TERMS.contains(&index) => Err(Error::Invalid),
            Variable::System(index) if !window::holds_list(index) => Ok(self.os.system(index).into()),
            Variable::Picture(_) | Variable::Database(_) | Variable::Image(_) => Err(Error::DataType),
            _ => self.stored(variable).cloned(),
        }
    }

    /// A variable that lies in memory as a value. A list with a formula attached is brought up to date.
    #[inline]
    fn stored(&mut self, variable: Variable) -> Result<&Value> {
        if !self.os.memory.formulas.is_empty() {
            self.follow_formula(variable)?;
        }
        self.os.memory.get(variable)
    }

    #[cold]
    fn follow_formula(&mut self, variable: Variable) -> Result<()> {
        let Some(formula) = self.os.memory.formulas.get(&variable).cloned() else { return Ok(()) };
        let list = self.evaluate(&formula)?;
        list.list()?;
        self.os.memory.set(variable, list)
    }

    /// An element of a list, if it is simply there and real.
    #[inline]
    pub fn real_element(&self, list: Variable, subscript: Real) -> Option<Real> {
        let memory = &self.os.memory;
        let Ok(Value::List(list)) = memory.get(list) else { return None };
        let index = usize::try_from(subscript.to_i64()?)
            .ok()?
            .checked_sub(1)
            .filter(|_| memory.formulas.is_empty())?;
        if let &Number::Real(real) = list.get(index)? { Some(real) } else { None }
    }

    /// An element of a list or matrix, or an equation's value at a point.
    #[inline]
    pub fn element(&mut self, variable: Variable, subscripts: &[Value]) -> Result<Value> {
        match variable {
            Variable::Equation(index @ FIRST_SEQUENCE..) => return sequences::terms(self, index, subscripts),
            Variable::Equation(_) | Variable::REGRESSION => {
                return self.equation(variable, subscripts.first());
            }
            _ => {}
        }
        match (self.stored(variable)?, subscripts) {
            (Value::List(list), [index]) => Ok(list[index.dimension(list.len())? - 1].into()),
            (Value::Matrix(matrix), [row, column]) => Ok(matrix.cells[cell(matrix, row, column)?].into()),
            _ => Err(Error::Argument),
        }
    }

    fn equation(&mut self, variable: Variable, at: Option<&Value>) -> Result<Value> {
        let (code, parameter) = match variable {
            Variable::Equation(index) => {
                (self.os.graph.settings.code(index).ok_or(Error::Invalid)?, equations::parameter(index))
            }
            _ => (compile::formula(self.os.memory.get(variable)?.text()?)?, Variable::X),
        };
        match at {
            None => self.evaluate(&code),
            Some(&Value::Number(at)) => self.evaluate_at(&code, parameter, at),
            Some(points) => Value::collect(
                points.list()?.iter().map(|&at| self.evaluate_at(&code, parameter, at)?.number()),
            ),
        }
    }

    #[inline]
    pub fn store(&mut self, variable: Variable, value: &Value) -> Result<()> {
        let os = &mut *self.os;
        match (variable, value) {
            (Variable::Number(index), Value::Number(number)) => {
                os.memory.require_in_ram(variable)?;
                os.memory.set_number(index, number.settled());
            }
            (_, Value::Converted(value, _)) => self.store(variable, value)?,
            (Variable::Number(_) | Variable::List(_), Value::List(_)) => {
                let list = variable.as_list().ok_or(Error::DataType)?;
                value.list()?;
                os.memory.detach(list);
                os.memory.set(list, value.clone())?;
            }
            (Variable::List(_), Value::Text(text)) if text.is_empty() => os.memory.detach(variable),
            (Variable::List(_), Value::Text(text)) => {
                os.memory.formulas.insert(variable, compile::formula(text)?);
            }
            (Variable::Text(_), Value::Text(text))
                if let Ok(Value::Text(stored)) = os.memory.get_mut(variable) =>
            {
                require_storable(value)?;
                stored.clone_from(text);
            }
            (Variable::Matrix(_), Value::Matrix(_)) | (Variable::Text(_), Value::Text(_)) => {
                os.memory.set(variable, value.clone())?;
            }
            (Variable::Equation(index), Value::Text(text)) => {
                require_storable(value)?;
                os.graph.define(index, text.clone());
            }
            (Variable::System(index), Value::Number(_) | Value::List(_)) if window::holds_list(index) => {
                let list = value.number().map_or_else(|_| value.clone(), |number| vec![number].into());
                os.memory.set(variable, list)?;
                os.graph.invalidate();
            }
            (Variable::System(index), _) => os.set_system(index, value.real()?)?,
            _ => return Err(Error::DataType),
        }
        Ok(())
    }

    /// A list grows by one if the subscript is just past its end.
    #[inline]
    pub fn store_element(&mut self, variable: Variable, subscripts: &[Value], value: &Value) -> Result<()> {
        let (memory, number) = (&mut self.os.memory, value.number()?);
        memory.detach(variable);
        let stored = match memory.get_mut(variable) {
            Err(Error::Undefined) if matches!(subscripts, [first] if first.dimension(1).is_ok()) => {
                return memory.set(variable, vec![number].into());
            }
            stored => stored?,
        };
        match (stored, subscripts) {
            (Value::List(list), [index]) => {
                let index = index.dimension(LONGEST_LIST.min(list.len() + 1))? - 1;
                let list = Arc::make_mut(list);
                match list.get_mut(index) {
                    Some(element) => *element = number,
                    None => list.push(number),
                }
            }
            (Value::Matrix(matrix), [row, column]) => {
                let index = cell(matrix, row, column)?;
                Arc::make_mut(matrix).cells[index] = number.real()?;
            }
            _ => return Err(Error::DataType),
        }
        Ok(())
    }

    /// `→dim(`, which also creates the list or matrix.
    pub fn resize(&mut self, variable: Variable, size: &Value) -> Result<()> {
        let variable = variable.as_list().unwrap_or(variable);
        let memory = &mut self.os.memory;
        let resized = match (variable, memory.get(variable).ok()) {
            (Variable::List(_), old) => {
                let length = size.number()?.integer(0..=LONGEST_LIST as i64, Error::InvalidDim)?;
                let mut list = old.and_then(|old| old.list().ok()).unwrap_or_default().to_vec();
                list.resize(length as usize, Number::ZERO);
                list.into()
            }
            (Variable::Matrix(_), old) => {
                let size = size.list()?;
                ensure(size.len() == 2, Error::InvalidDim)?;
                let side = |index: usize| Value::from(size[index]).dimension(Matrix::LARGEST);
                let empty = Matrix { rows: 0, columns: 0, cells: Vec::new() };
                old.map_or(Ok(&empty), Value::matrix)?.resized(side(0)?, side(1)?)?.into()
            }
            _ => return Err(Error::DataType),
        };
        memory.set(variable, resized)
    }

    pub fn delete(&mut self, variable: Variable) -> Result<()> {
        let graph = &mut self.os.graph;
        match variable {
            Variable::Equation(index) => graph.define(index, Text::EMPTY),
            Variable::Picture(index) => drop(graph.pictures.remove(&index)),
            Variable::Database(index) => drop(graph.databases.remove(&index)),
            Variable::System(_) | Variable::Statistic(_) | Variable::Ans => return Err(Error::Syntax),
            _ => self.os.memory.delete(variable),
        }
        Ok(())
    }
}

fn cell(matrix: &Matrix, row: &Value, column: &Value) -> Result<usize> {
    Ok((row.dimension(matrix.rows)? - 1) * matrix.columns + column.dimension(matrix.columns)? - 1)
}
