//! The stack of values, the operators and the functions.

use std::cmp::Ordering;

use typein_decimal::Angle;

use super::{Interpreter, Text, Value};
use crate::addresses::*;
use crate::atascii::INVERSE;
use crate::basic::compile::is_unary;
use crate::basic::keywords::{Function, Symbol};
use crate::basic::op::Outcome;
use crate::os::Arithmetic;
use crate::os::error::{Code, Result};
use crate::os::number::{self, Number};

const CHARACTER_COST: u32 = 60;

/// Where CHR$ puts its result. Two calls in one comparison share it, as on the machine.
const CHARACTER_BUFFER: u16 = LBUFF + 0x40;
const KEY_BUFFER: u16 = CHARACTER_BUFFER + 1;

impl Interpreter<'_, '_> {
    pub(super) fn push_constant(&mut self, value: Value) {
        self.system.spend(self.pace().constant);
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
        self.round_to_word(number)
    }

    fn round_to_word(&mut self, number: Number) -> Result<u16> {
        self.system.round_to_word(&self.pace().math, number)
    }

    pub(super) fn calculate(&mut self, left: Number, operation: Arithmetic, right: Number) -> Result<Number> {
        self.system.calculate(&self.pace().math, left, operation, right)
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
        self.system.spend(self.pace().operator);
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
                self.system.spend(self.pace().compare + CHARACTER_COST * same as u32);
                holds(symbol, order).into()
            }
        };
        self.push(result);
        Ok(())
    }

    fn combine(&mut self, left: Number, symbol: Symbol, right: Number) -> Result<Number> {
        match symbol {
            Symbol::Plus => self.calculate(left, Arithmetic::Add, right),
            Symbol::Minus => self.calculate(left, Arithmetic::Subtract, right),
            Symbol::Times => self.calculate(left, Arithmetic::Multiply, right),
            Symbol::Divide => self.calculate(left, Arithmetic::Divide, right),
            Symbol::And => Ok((!left.is_zero() && !right.is_zero()).into()),
            Symbol::Or => Ok((!left.is_zero() || !right.is_zero()).into()),
            Symbol::Power => {
                self.system.spend(self.power_cost(left, right));
                Ok(left.pow(right)?)
            }
            Symbol::Div => Ok(self.calculate(left, Arithmetic::Divide, right)?.trunc()),
            Symbol::Mod => {
                let quotient = self.combine(left, Symbol::Div, right)?;
                let whole = self.calculate(quotient, Arithmetic::Multiply, right)?;
                self.calculate(left, Arithmetic::Subtract, whole)
            }
            Symbol::BitAnd => Ok((self.round_to_word(left)? & self.round_to_word(right)?).into()),
            Symbol::BitOr => Ok((self.round_to_word(left)? | self.round_to_word(right)?).into()),
            Symbol::Exor => Ok((self.round_to_word(left)? ^ self.round_to_word(right)?).into()),
            relation => {
                self.system.spend(self.pace().compare);
                Ok(holds(relation, left.cmp(&right)).into())
            }
        }
    }

    /// Powers go through logarithms, but Turbo-BASIC XL finds a whole one by squaring.
    fn power_cost(&self, base: Number, exponent: Number) -> u32 {
        const SQUARING_COST: u32 = 2500;
        match exponent.to_i64() {
            _ if base.is_zero() || exponent.is_zero() => 0,
            Some(whole @ 1..100) if self.language().is_turbo() => SQUARING_COST * (whole.ilog2() + 1),
            _ => self.pace().function(Function::Clog) + self.pace().function(Function::Exp),
        }
    }

    pub(super) fn call(&mut self, function: Function) -> Result {
        self.system.spend(self.pace().operator + self.pace().function(function));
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
            _ if function.is_turbo() => self.turbo_function(function)?,
            _ => Value::Number(self.of_number(function)?),
        };
        self.state.stack.push(result);
        Ok(())
    }

    fn turbo_function(&mut self, function: Function) -> Result<Value> {
        Ok(Value::Number(match function {
            Function::Hex => {
                return self.pop_word().map(|word| self.buffered(LBUFF, number::hex(word).as_bytes()));
            }
            Function::Clock => return Ok(self.buffered(LBUFF, self.time_of_day().as_bytes())),
            Function::Inkey => {
                return self.system.poll_key().map(|key| self.buffered(KEY_BUFFER, key.as_slice()));
            }
            Function::Dpeek => {
                let address = self.pop_word()?;
                u16::from_le_bytes([address, address.wrapping_add(1)].map(|at| self.system.bus.load(at)))
                    .into()
            }
            Function::Instr => self.position(0xFF)?.into(),
            Function::Uinstr => self.position(!(INVERSE | (b'a' - b'A')))?.into(),
            Function::Dec => self.pop_text().map(|text| number::parse_hex(self.characters(text)))?.into(),
            Function::Frac => self.pop_number()?.fract(),
            Function::Trunc => self.pop_number()?.trunc(),
            Function::Time => self.frames().into(),
            Function::Err => self.system.byte(ERRSAV).into(),
            Function::Erl => self.system.word(STOPLN).into(),
            Function::Rand => self.pop_number()?.checked_mul(self.random()?)?.floor(),
            _ => self.random()?,
        }))
    }

    /// INSTR, which compares only the bits of `mask`.
    fn position(&mut self, mask: u8) -> Result<usize> {
        let (skipped, part, whole) = (usize::from(self.pop_word()?), self.pop_text()?, self.pop_text()?);
        let (part, rest) = (self.characters(part), self.characters(whole).get(skipped..).unwrap_or_default());
        let is_same = |window: &[u8]| window.iter().zip(part).all(|(left, right)| (left ^ right) & mask == 0);
        let found = if part.is_empty() { None } else { rest.windows(part.len()).position(is_same) };
        self.system.spend(CHARACTER_COST * found.unwrap_or(rest.len()) as u32);
        Ok(found.map_or(0, |at| skipped + at + 1))
    }

    fn random(&self) -> Result<Number> {
        Ok(Number::from(self.system.bus.random_word()).checked_div(Number::from(65536))?)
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
            Function::Rnd => self.random()?,
            _ => self.system.word(MEMTOP).wrapping_sub(self.system.word(BASTOP)).into(),
        })
    }

    /// USR. The code finds the count on top of the stack, and then each argument with its high byte first.
    pub(super) fn call_machine_code(&mut self, count: u8) -> Result {
        self.system.spend(self.pace().operator + self.pace().function(Function::Usr));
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
        self.system.spend(self.pace().function(Function::Peek));
        let channel = self.state.channel;
        self.push(match outcome {
            Outcome::Number => return self.push(self.system.number(LBUFF)),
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
