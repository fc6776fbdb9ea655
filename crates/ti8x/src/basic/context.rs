//! Evaluates expressions: a stack machine over the calculator's state.
//!
//! Formulas, equations and `expr(` evaluate other code in the middle of an expression. That nests on the
//! host's stack, to a small depth, beyond which it is ERR:MEMORY as on the calculator.

use typein_machine::{Io, Ticks};

use super::code::{Code, Op};
use super::error::{Error, Lack, Result, ensure};
use super::library::sequences::Terms;
use super::matrix::Matrix;
use super::number::{Number, Real};
use super::operator::{self, Binary};
use super::stack::Stack;
use super::value::Value;
use super::variable::Variable;
use super::word::{Role, Word};
use crate::os::Os;

const DEEPEST: u8 = 40;

/// Microseconds to look at one element of an argument, and to start on a formula.
const ELEMENT_COST: u64 = 30;
const FORMULA_COST: u64 = 300;

/// The functions that must not be used inside themselves.
#[derive(Clone, Copy)]
pub enum Exclusive {
    Expr,
    Seq,
    Sum,
    Integral,
    Solve,
}

pub struct Context<'a> {
    pub os: &'a mut Os,
    pub io: &'a mut Io,
    /// When the running statement began.
    pub began: Ticks,
    /// The terms so far, while sequences are worked out.
    pub terms: Option<Terms>,
    depth: u8,
    /// A bit for each [`Exclusive`] that is running.
    running: u8,
    spare_stacks: Vec<Stack>,
}

impl<'a> Context<'a> {
    pub fn new(os: &'a mut Os, io: &'a mut Io) -> Self {
        Self { began: os.time, os, io, terms: None, depth: 0, running: 0, spare_stacks: Vec::new() }
    }

    /// Runs code, which leaves its values on `stack`. Here are the cases that programs spend their time in.
    #[inline]
    pub fn run(&mut self, code: &Code, stack: &mut Stack) -> Result<()> {
        self.os.time += code.cost();
        for op in code.iter() {
            let height = stack.len();
            match (op, &mut stack[..]) {
                (&Op::Number(Number::Real(real)), _) => stack.push(|| real.into()),
                (&Op::Load(Variable::Number(index)), _) if let Some(real) = self.os.memory.real(index) => {
                    stack.push(|| real.into());
                }
                (&Op::Load(variable @ Variable::Text(_)), _) => {
                    let text = self.os.memory.get(variable)?.text()?;
                    stack.push(|| Value::Text(text.clone()));
                }
                (
                    Op::Binary(operator),
                    [.., Value::Number(Number::Real(left)), Value::Number(Number::Real(right))],
                ) if let Some(result) = operator.on_reals(*left, *right) => {
                    *left = result;
                    stack.truncate(height - 1);
                }
                (Op::Binary(Binary::Add), [.., Value::Text(left), Value::Text(right)]) => {
                    *left = operator::join(left, right)?;
                    self.os.time += u64::from(Binary::Add.cost()) * stack[height - 2].size();
                    stack.truncate(height - 1);
                }
                (&Op::Element(list @ Variable::List(_), 1), [.., Value::Number(Number::Real(index))])
                    if let Some(element) = self.real_element(list, *index) =>
                {
                    *index = element;
                }
                (&Op::Store(variable @ Variable::Number(index)), [.., Value::Number(Number::Real(real))]) => {
                    self.os.memory.require_in_ram(variable)?;
                    self.os.memory.set_number(index, (*real).into());
                }
                (&Op::Store(variable), [.., value]) => self.store(variable, value)?,
                (&Op::StoreElement(variable, count), _) => {
                    let first = height - usize::from(count);
                    self.store_element(variable, &stack[first..], &stack[first - 1])?;
                    stack.truncate(first);
                }
                (&Op::Call(word, count), _) => self.call(word, height - usize::from(count), stack)?,
                _ => self.run_other(op, stack)?,
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn run_other(&mut self, op: &Op, stack: &mut Stack) -> Result<()> {
        let first = stack.len() - op.operands();
        let result = match (op, &stack[first..]) {
            (&Op::Number(number), _) => number.into(),
            (&Op::Load(variable), _) => self.load(variable)?,
            (Op::Text(text), _) => Value::Text(text.clone()),
            (&Op::Name(variable), _) => Value::Name(variable),
            (&Op::Label(name), _) => Value::Label(name),
            (Op::Formula(code), _) => Value::Formula(code.clone()),
            (&Op::Element(variable, _), subscripts) => self.element(variable, subscripts)?,
            (Op::List(_), elements) => Value::collect(elements.iter().map(Value::number))?,
            (&Op::Matrix { rows, columns }, cells) => {
                let cells = cells.iter().map(Value::real).collect::<Result<_>>()?;
                Matrix { rows: rows.into(), columns: columns.into(), cells }.into()
            }
            (Op::Unary(operator), [value]) => {
                self.os.time += ELEMENT_COST * value.size();
                operator.apply(value, &self.os.modes)?
            }
            (Op::Binary(operator), &[Value::Number(left), Value::Number(right)]) => {
                operator.on_numbers(left, right, &self.os.modes)?.into()
            }
            (Op::Binary(operator), [left, right]) => {
                let result = operator.on_values(left, right, &self.os.modes)?;
                self.os.time += u64::from(operator.cost()) * result.size();
                result
            }
            (&Op::Convert(conversion), [value]) => Value::Converted(value.clone().into(), conversion),
            (&Op::Resize(variable), [size]) => return self.resize(variable, size),
            (Op::Seed, [seed]) => return seed.real().map(|seed| self.os.random.seed(seed)),
            (Op::ByAns(codes), _) => {
                let is_subscripted = matches!(self.os.memory.ans, Value::List(_) | Value::Matrix(_));
                return self.run(&codes[usize::from(!is_subscripted)], stack);
            }
            (&Op::Fail(error), _) => return Err(error),
            _ => return Err(Error::Syntax),
        };
        stack.replace(first, || result);
        Ok(())
    }

    /// Replaces the arguments from `first` on with the function's result.
    #[inline]
    fn call(&mut self, word: &Word, first: usize, stack: &mut Stack) -> Result<()> {
        let Role::Function(function) = word.role else { return Err(Error::Syntax) };
        let looked_at: u64 = stack[first..].iter().map(Value::size).sum();
        let size = match function(self, &stack[first..]) {
            Ok(Value::Number(Number::Real(real))) => stack.replace(first, || real.into()).size(),
            Ok(result) => stack.replace(first, || result).size(),
            Err(error) => return Err(error),
        };
        self.spend(u64::from(word.cost) * size + ELEMENT_COST * looked_at)
    }

    /// Lets time pass inside a statement. One statement cannot be interrupted, so its length is limited.
    pub fn spend(&mut self, time: Ticks) -> Result<()> {
        self.os.time += time;
        let hour = 3600 * self.os.hardware.clock.per_second;
        ensure(self.os.time - self.began < hour, Error::Lacking(Lack::Patience))
    }

    /// The value of a formula or equation.
    pub fn evaluate(&mut self, code: &Code) -> Result<Value> {
        ensure(self.depth < DEEPEST, Error::Memory)?;
        self.spend(FORMULA_COST)?;
        let mut stack = self.spare_stacks.pop().unwrap_or_default();
        self.depth += 1;
        let outcome = self.run(code, &mut stack);
        self.depth -= 1;
        let value = stack.pop();
        stack.truncate(0);
        self.spare_stacks.push(stack);
        outcome.and(value.ok_or(Error::Syntax))
    }

    /// The value of a formula with a variable set for the moment.
    pub fn evaluate_at(&mut self, code: &Code, variable: Variable, at: impl Into<Number>) -> Result<Value> {
        let Variable::Number(index) = variable else { return Err(Error::Syntax) };
        let before = self.os.memory.number(index).unwrap_or(Number::ZERO);
        self.os.memory.set_number(index, at.into());
        let value = self.evaluate(code);
        self.os.memory.set_number(index, before);
        value
    }

    /// The same for a real function, in binary floats.
    pub fn sample(&mut self, code: &Code, variable: Variable, at: f64) -> Result<f64> {
        self.evaluate_at(code, variable, Real::from_f64(at)?)?.float()
    }

    /// Does the work of a function that is ERR:ILLEGAL NEST inside itself.
    pub fn alone<T>(&mut self, function: Exclusive, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let bit = 1 << function as u8;
        ensure(self.running & bit == 0, Error::IllegalNest)?;
        self.running |= bit;
        let outcome = work(self);
        self.running &= !bit;
        outcome
    }

    /// The value of an argument that may have been passed by name.
    pub fn resolve(&mut self, argument: &Value) -> Result<Value> {
        if let Value::Name(variable) = argument { self.load(*variable) } else { Ok(argument.clone()) }
    }
}
