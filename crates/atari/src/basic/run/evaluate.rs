//! The stack of values, the operators and the functions.

use std::cmp::Ordering;

use typein_decimal::Angle;

use super::{Interpreter, Text, Value};
use crate::addresses::*;
use crate::basic::compile::is_unary;
use crate::basic::keywords::{Function, Symbol};
use crate::basic::op::Outcome;
use crate::os::Arithmetic;
use crate::os::error::{Code, Result};
use crate::os::number::{self, Number};

const CONSTANT_COST: u32 = 480;
const OPERATOR_COST: u32 = 550;
pub(super) const COMPARE_COST: u32 = 650;
const CHARACTER_COST: u32 = 60;

/// Where CHR$ puts its result. Two calls in one comparison share it, as on the machine.
const CHARACTER_BUFFER: u16 = LBUFF + 0x40;

impl Interpreter<'_, '_> {
    pub(super) fn push_constant(&mut self, value: Value) {
        self.system.spend(CONSTANT_COST);
        self.state.stack.push(value);
    }

    pub(super) fn push(&mut self, number: impl Into<Number>) {
        self.state.stack.push(Value::Number(number.into()));
    }

    pub(super) fn pop(&mut self) -> Result<Value> {
        self.state.stack.pop().ok_or(Code::GARBAGE)
    }

    pub(super) fn pop_number(&mut self) -> Result<Number> {
        if let Value::Number(number) = self.pop()? { Ok(number) } else { Err(Code::GARBAGE) }
    }

    pub(super) fn pop_text(&mut self) -> Result<Text> {
        if let Value::Text(text) = self.pop()? { Ok(text) } else { Err(Code::GARBAGE) }
    }

    pub(super) fn pop_word(&mut self) -> Result<u16> {
        let number = self.pop_number()?;
        self.system.round_to_word(number)
    }

    pub(super) fn pop_up_to(&mut self, greatest: u16, otherwise: Code) -> Result<u16> {
        Some(self.pop_word()?).filter(|&word| word <= greatest).ok_or(otherwise)
    }

    pub(super) fn pop_byte(&mut self) -> Result<u8> {
        self.pop_word()?.try_into().map_err(|_| Code::BAD_VALUE)
    }

    /// A word, of which only the low byte counts.
    pub(super) fn pop_low_byte(&mut self) -> Result<u8> {
        Ok(self.pop_word()? as u8)
    }

    pub(super) fn characters(&self, text: Text) -> &[u8] {
        self.system.bus.hardware.memory.slice(text.address, text.length)
    }

    pub(super) fn operate(&mut self, symbol: Symbol) -> Result {
        self.system.spend(OPERATOR_COST);
        let result = match (self.pop()?, symbol) {
            (Value::Number(operand), Symbol::Not) => operand.is_zero().into(),
            (Value::Number(operand), Symbol::Negative) => -operand,
            (Value::Number(operand), _) if is_unary(symbol) => operand,
            (Value::Number(right), _) => {
                let left = self.pop_number()?;
                self.combine(left, symbol, right)?
            }
            (Value::Text(right), _) => {
                let left = self.pop_text()?;
                let (left, right) = (self.characters(left), self.characters(right));
                let (order, same) =
                    (left.cmp(right), left.iter().zip(right).take_while(|(a, b)| a == b).count());
                self.system.spend(COMPARE_COST + CHARACTER_COST * same as u32);
                holds(symbol, order).into()
            }
        };
        self.push(result);
        Ok(())
    }

    fn combine(&mut self, left: Number, symbol: Symbol, right: Number) -> Result<Number> {
        match symbol {
            Symbol::Plus => self.system.calculate(left, Arithmetic::Add, right),
            Symbol::Minus => self.system.calculate(left, Arithmetic::Subtract, right),
            Symbol::Times => self.system.calculate(left, Arithmetic::Multiply, right),
            Symbol::Divide => self.system.calculate(left, Arithmetic::Divide, right),
            Symbol::And => Ok((!left.is_zero() && !right.is_zero()).into()),
            Symbol::Or => Ok((!left.is_zero() || !right.is_zero()).into()),
            Symbol::Power => {
                if !left.is_zero() && !right.is_zero() {
                    self.system.spend(Function::Clog.entry().cost + Function::Exp.entry().cost);
                }
                Ok(left.pow(right)?)
            }
            relation => {
                self.system.spend(COMPARE_COST);
                Ok(holds(relation, left.cmp(&right)).into())
            }
        }
    }

    pub(super) fn call(&mut self, function: Function) -> Result {
        self.system.spend(OPERATOR_COST + function.entry().cost);
        let result = match function {
            Function::Str => {
                let text = number::format(self.pop_number()?);
                self.buffered(LBUFF, text.as_bytes())
            }
            Function::Chr => {
                let code = self.pop_low_byte()?;
                self.buffered(CHARACTER_BUFFER, &[code])
            }
            Function::Asc | Function::Val | Function::Len | Function::Adr => {
                Value::Number(self.of_text(function)?)
            }
            Function::Peek => self.pop_word().map(|address| self.peek(address))?,
            Function::Paddle => self.pop_word().map(|index| self.peek(PADDL0.wrapping_add(index)))?,
            Function::Stick => self.pop_word().map(|index| self.peek(STICK0.wrapping_add(index)))?,
            Function::Ptrig => self.pop_word().map(|index| self.peek(PTRIG0.wrapping_add(index)))?,
            Function::Strig => self.pop_word().map(|index| self.peek(STRIG0.wrapping_add(index)))?,
            _ => Value::Number(self.of_number(function)?),
        };
        self.state.stack.push(result);
        Ok(())
    }

    pub(super) fn buffered(&mut self, address: u16, text: &[u8]) -> Value {
        self.system.memory().set_all(address, text.iter().copied());
        Value::Text(Text { address, length: text.len() as u16 })
    }

    fn peek(&mut self, address: u16) -> Value {
        Value::Number(self.system.bus.load(address).into())
    }

    fn of_text(&mut self, function: Function) -> Result<Number> {
        let text = self.pop_text()?;
        Ok(match function {
            Function::Asc => self.system.bus.load(text.address).into(),
            Function::Len => text.length.into(),
            Function::Adr => text.address.into(),
            _ => number::parse(self.characters(text)).ok_or(Code::NOT_A_NUMBER)?.0,
        })
    }

    fn of_number(&mut self, function: Function) -> Result<Number> {
        let x = self.pop_number()?;
        let angle = if self.system.byte(RADFLG) == 0 { Angle::Radians } else { Angle::Degrees };
        Ok(match function {
            Function::Atn => x.atan(angle)?,
            Function::Cos => x.cos(angle)?,
            Function::Sin => x.sin(angle)?,
            Function::Exp => x.exp()?,
            Function::Log => x.ln()?,
            Function::Clog => x.log10()?,
            Function::Sqr => x.sqrt()?,
            Function::Sgn => x.signum(),
            Function::Abs => x.abs(),
            Function::Int => x.floor(),
            Function::Rnd => Number::from(self.system.bus.random_word()).checked_div(Number::from(65536))?,
            _ => self.system.word(MEMTOP).wrapping_sub(self.system.word(BASTOP)).into(),
        })
    }

    /// USR. The code finds the count on top of the stack, and then each argument with its high byte first.
    pub(super) fn call_machine_code(&mut self, count: u8) -> Result {
        self.system.spend(OPERATOR_COST + Function::Usr.entry().cost);
        let last_first: Vec<u16> = (0..count).map(|_| self.pop_word()).collect::<Result<_>>()?;
        let address = self.pop_word()?;
        self.system.set_word(FR0, address);
        self.system.call(address);
        for byte in last_first.into_iter().flat_map(u16::to_le_bytes).chain([count]) {
            self.system.push(byte);
        }
        Ok(())
    }

    pub(super) fn fetch(&mut self, outcome: Outcome) {
        self.system.spend(Function::Peek.entry().cost);
        let channel = self.state.channel;
        self.push(match outcome {
            Outcome::Word => self.system.word(FR0),
            Outcome::Byte => self.system.cpu.a.into(),
            Outcome::Status => self.system.byte(channel.at(ICSTA)).into(),
            Outcome::Sector => self.system.word(channel.at(ICAX3)),
            Outcome::ByteInSector => self.system.byte(channel.at(ICAX5)).into(),
        });
    }
}

fn holds(relation: Symbol, order: Ordering) -> bool {
    match relation {
        Symbol::AtMost | Symbol::TextAtMost => order.is_le(),
        Symbol::Unequal | Symbol::TextUnequal => order.is_ne(),
        Symbol::AtLeast | Symbol::TextAtLeast => order.is_ge(),
        Symbol::Less | Symbol::TextLess => order.is_lt(),
        Symbol::Greater | Symbol::TextGreater => order.is_gt(),
        _ => order.is_eq(),
    }
}
