//! The floating-point routines as machine code calls them: on the accumulator and the argument in the zero page.

use typein_machine::Io;

use super::Vm;
use super::functions::calculate;
use crate::basic::cost;
use crate::basic::error::Result;
use crate::basic::float::Float;
use crate::basic::host::Host;
use crate::basic::keywords::{self, token};
use crate::basic::op::Op;
use crate::memory::SystemRam;

/// A number in memory is pointed at by A and Y, or for `Store` by X and Y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Load,
    LoadArgument,
    Store,
    /// Into the place that lies so many bytes before the accumulator.
    StoreTemporary(u8),
    FromArgument,
    ToArgument,
    /// Applies the operator with this token to a number in memory and the accumulator.
    WithMemory(u8),
    WithArgument(u8),
    Function(u8),
    Random,
    AddHalf,
    TimesTen,
    OverTen,
    Negate,
    Round,
    Sign,
    Compare,
    /// From A and Y, high byte first.
    FromInteger,
    FromByte,
    FromSignedByte,
    /// From the mantissa's first two bytes, with the exponent in X.
    FromMantissa,
    ToInteger,
    ToIntegerInRegisters,
    ToByte,
    ToAddress,
    ToLong,
}

impl<H: Host> Vm<H> {
    pub(super) fn accumulator(&self) -> Float {
        Float::from_accumulator(self.bytes(self.map().accumulator), self.byte(self.map().rounding))
    }

    pub(super) fn set_accumulator(&mut self, number: Float) {
        let ((bytes, rounding), (ram, map)) = (number.to_accumulator(), self.host.ram_and_map());
        ram.set_bytes(map.accumulator, bytes);
        ram[map.rounding] = rounding;
    }

    /// Leaves a whole number in the accumulator's mantissa.
    pub(super) fn set_whole(&mut self, number: i32) {
        self.set_bytes(self.map().accumulator + 1, number.to_be_bytes());
    }

    pub fn calculate(&mut self, routine: Arithmetic, io: &mut Io) {
        self.charge(cost::of(Op::StoreReal));
        match self.try_calculate(routine, io) {
            Ok(None) => {}
            Ok(Some(result)) => {
                self.set_accumulator(result);
                self.host.answer(result.exponent() as u8);
                self.set(self.map().value_type, 0);
            }
            Err(error) => return self.raise(error, io),
        }
        self.host.return_to_machine_code();
    }

    /// Gives the accumulator's new value, if it gets one.
    fn try_calculate(&mut self, routine: Arithmetic, io: &mut Io) -> Result<Option<Float>> {
        let (a, x, y, number) = (self.cpu().a, self.cpu().x, self.cpu().y, self.accumulator());
        let stored = |vm: &Self| {
            let start = u16::from_le_bytes([a, y]);
            Float::from_bytes([0, 1, 2, 3, 4].map(|offset| vm.host.peek(start.wrapping_add(offset))))
        };
        let argument = Float::from_accumulator(self.bytes(self.map().argument), 0);
        Ok(Some(match routine {
            Arithmetic::Load => stored(self),
            Arithmetic::FromArgument => argument,
            Arithmetic::LoadArgument | Arithmetic::ToArgument => {
                let copy = if routine == Arithmetic::ToArgument { number.rounded()? } else { stored(self) };
                self.set_bytes(self.map().argument, copy.to_accumulator().0);
                if routine == Arithmetic::ToArgument { copy } else { number }
            }
            Arithmetic::Store => {
                let places = u16::from_le_bytes([x, y])..=u16::MAX;
                places
                    .zip(number.rounded()?.to_bytes())
                    .for_each(|(address, byte)| self.host.write(address, byte, io));
                number.rounded()?
            }
            Arithmetic::StoreTemporary(before) => {
                let place = self.map().accumulator - u16::from(before);
                self.set_bytes(place, number.rounded()?.to_bytes());
                number.rounded()?
            }
            Arithmetic::WithMemory(operator) => self.operate(operator, stored(self), number)?,
            Arithmetic::WithArgument(operator) => self.operate(operator, argument, number)?,
            Arithmetic::Function(function) => {
                let result = calculate(function, number)?;
                self.charge(
                    keywords::entry(function).map_or(0, |entry| entry.cost.into())
                        + cost::function(function, result),
                );
                result
            }
            Arithmetic::Random => self.random(number, io)?,
            Arithmetic::AddHalf => Float::HALF.plus(number)?,
            Arithmetic::TimesTen => number.times_ten()?,
            Arithmetic::OverTen => number.abs().over_ten()?,
            Arithmetic::Negate => number.negated(),
            Arithmetic::Round => number.rounded()?,
            Arithmetic::FromInteger => Float::from_integer(i16::from_be_bytes([a, y]).into()),
            Arithmetic::FromByte => Float::from_integer(y.into()),
            Arithmetic::FromSignedByte => Float::from_integer((a as i8).into()),
            Arithmetic::FromMantissa => {
                let is_negative = !self.cpu().flags.carry;
                let bits = u16::from_be_bytes(self.bytes(self.map().accumulator + 1));
                let [high, low] = if is_negative { bits.wrapping_neg() } else { bits }.to_be_bytes();
                Float::from_accumulator([x, high, low, 0, 0, u8::from(is_negative) << 7], 0)
            }
            Arithmetic::Sign | Arithmetic::Compare => {
                let other = if routine == Arithmetic::Sign { Float::ZERO } else { stored(self) };
                self.host.answer(number.compare(other) as u8);
                return Ok(None);
            }
            _ => return self.convert(routine, number).map(|()| None),
        }))
    }

    fn operate(&mut self, operator: u8, left: Float, right: Float) -> Result<Float> {
        let (op, cycles, result) = match operator {
            token::PLUS => (Op::Add, cost::add(left, right), left.plus(right)),
            token::MINUS => (Op::Subtract, cost::add(left, right), left.minus(right)),
            token::TIMES => (Op::Multiply, cost::multiply(right), left.times(right)),
            token::DIVIDE => (Op::Divide, 0, left.over(right)),
            _ => (Op::Power, cost::power(left, right), left.power(right)),
        };
        self.charge(cost::of(op) + cycles);
        result
    }

    fn convert(&mut self, routine: Arithmetic, number: Float) -> Result<()> {
        let whole = number.floor_to_integer() as i32;
        let [_, _, high, low] = whole.to_be_bytes();
        match routine {
            Arithmetic::ToByte => self.cpu_mut().x = number.to_byte()?,
            Arithmetic::ToAddress => {
                self.set_word(self.map().line_number, number.to_address()?);
                (self.cpu_mut().a, self.cpu_mut().y) = (high, low);
            }
            Arithmetic::ToInteger | Arithmetic::ToIntegerInRegisters => {
                [self.cpu_mut().a, self.cpu_mut().y] = number.to_integer()?.to_be_bytes()
            }
            _ => {}
        }
        self.set_whole(whole);
        Ok(())
    }
}
