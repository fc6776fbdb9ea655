//! The floating-point package at $D800, and what its arithmetic costs.
//!
//! Its routines work on the registers FR0 and FR1 in page zero, and set the carry when they fail.
//!
//! Reference: Ian Chadwick, *Mapping the Atari*, on the floating-point package.

use super::System;
use super::error::{Code, Result};
use super::number::{self, Number, SIZE};
use super::rom::{self, Routine};
use crate::addresses::{CIX, FLPTR, FR0, FR1, INBUFF, LBUFF};
use crate::atascii::INVERSE;
use crate::basic::keywords::Function;

const COPY_COST: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// What arithmetic costs. A pair is a fixed cost and one that grows with the digits.
pub struct MathCosts {
    pub add: u32,
    pub subtract: u32,
    pub multiply: [u32; 2],
    pub divide: [u32; 2],
    pub to_word: [u32; 2],
}

impl MathCosts {
    /// These are fitted to the published times of the Rugg/Feldman benchmarks.
    pub const ROM: Self =
        Self { add: 500, subtract: 650, multiply: [2600, 130], divide: [4200, 180], to_word: [350, 330] };
}

/// The original multiplies by adding and divides by subtracting, so its time grows with the digits.
fn digit_sum(number: Number) -> u32 {
    number.to_bytes()[1..].iter().map(|pair| u32::from((pair >> 4) + (pair & 0x0F))).sum()
}

impl System<'_> {
    pub fn calculate(
        &mut self,
        costs: &MathCosts,
        left: Number,
        operation: Arithmetic,
        right: Number,
    ) -> Result<Number> {
        let (result, cost) = match operation {
            Arithmetic::Add => (left.checked_add(right)?, costs.add),
            Arithmetic::Subtract => (left.checked_sub(right)?, costs.subtract),
            Arithmetic::Multiply if left.is_zero() || right.is_zero() => (Number::ZERO, 150),
            Arithmetic::Multiply => {
                (left.checked_mul(right)?, costs.multiply[0] + costs.multiply[1] * digit_sum(left))
            }
            Arithmetic::Divide => {
                let quotient = left.checked_div(right)?;
                (quotient, costs.divide[0] + costs.divide[1] * digit_sum(quotient))
            }
        };
        self.spend(cost);
        Ok(result)
    }

    /// A number as an address, a line or any other word.
    pub fn round_to_word(&mut self, costs: &MathCosts, number: Number) -> Result<u16> {
        let word = number::to_word(number).ok_or(Code::BAD_VALUE)?;
        self.spend(costs.to_word[0] + costs.to_word[1] * word.checked_ilog(100).unwrap_or(0));
        Ok(word)
    }

    pub fn number(&self, address: u16) -> Number {
        Number::from_bytes(self.bus.hardware.memory.array(address))
    }

    pub fn set_number(&mut self, address: u16, number: Number) {
        self.memory().set_all(address, number.to_bytes());
    }

    pub(super) fn floating_point(&mut self, routine: Routine) {
        self.spend(COPY_COST);
        self.cpu.flags.carry = self.convert_or_compute(routine).is_err();
        self.cpu.pc = rom::RETURN;
    }

    fn convert_or_compute(&mut self, routine: Routine) -> Result {
        let (pointer, register) = (self.word(FLPTR), self.cpu.x.into());
        match routine {
            Routine::ClearNumber => self.memory().fill(register, SIZE, 0),
            Routine::LoadFirst => self.memory().copy(pointer, FR0, SIZE),
            Routine::LoadSecond => self.memory().copy(pointer, FR1, SIZE),
            Routine::StoreFirst => self.memory().copy(FR0, pointer, SIZE),
            Routine::CopyFirst => self.memory().copy(FR0, FR1, SIZE),
            Routine::ToText => self.write_text(),
            Routine::ToWord => {
                let word = self.round_to_word(&MathCosts::ROM, self.number(FR0))?;
                self.set_word(FR0, word);
            }
            _ => {
                let result = self.compute(routine, self.number(FR0), self.number(FR1))?;
                self.set_number(FR0, result);
            }
        }
        Ok(())
    }

    fn compute(&mut self, routine: Routine, first: Number, second: Number) -> Result<Number> {
        let (result, like) = match routine {
            Routine::Add => return self.calculate(&MathCosts::ROM, first, Arithmetic::Add, second),
            Routine::Subtract => return self.calculate(&MathCosts::ROM, first, Arithmetic::Subtract, second),
            Routine::Multiply => return self.calculate(&MathCosts::ROM, first, Arithmetic::Multiply, second),
            Routine::Divide => return self.calculate(&MathCosts::ROM, first, Arithmetic::Divide, second),
            Routine::Polynomial => return self.polynomial(first),
            Routine::FromText => (self.read_text()?, Function::Val),
            Routine::FromWord => (self.word(FR0).into(), Function::Peek),
            Routine::PowerOfE => (first.exp()?, Function::Exp),
            Routine::PowerOfTen => (first.exp10()?, Function::Exp),
            Routine::NaturalLog => (first.ln()?, Function::Log),
            _ => (first.log10()?, Function::Clog),
        };
        self.spend(like.entry().cost);
        Ok(result)
    }

    /// A gives the number of coefficients, and X and Y their address. The highest power's comes first.
    fn polynomial(&mut self, x: Number) -> Result<Number> {
        let table = u16::from_le_bytes([self.cpu.x, self.cpu.y]);
        (0..u16::from(self.cpu.a)).try_fold(Number::ZERO, |sum, index| {
            let product = self.calculate(&MathCosts::ROM, sum, Arithmetic::Multiply, x)?;
            self.calculate(
                &MathCosts::ROM,
                product,
                Arithmetic::Add,
                self.number(table.wrapping_add(index * SIZE)),
            )
        })
    }

    fn read_text(&mut self) -> Result<Number> {
        let offset = self.byte(CIX);
        let text = self.bus.hardware.memory.slice(self.word(INBUFF).wrapping_add(offset.into()), 255);
        let (number, length) = number::parse(text).ok_or(Code::NOT_A_NUMBER)?;
        self.set(CIX, offset.wrapping_add(length as u8));
        Ok(number)
    }

    /// The last character is marked by its top bit.
    fn write_text(&mut self) {
        self.spend(Function::Str.entry().cost);
        let mut text = number::format(self.number(FR0)).into_bytes();
        if let Some(last) = text.last_mut() {
            *last |= INVERSE;
        }
        self.memory().set_all(LBUFF, text);
        self.set_word(INBUFF, LBUFF);
    }
}
