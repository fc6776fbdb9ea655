//! Operators and built-in functions.
//!
//! A result that is too big is a warning, and the largest number takes its place. True is -1.

use std::cmp::Ordering;

use typein_decimal::{Angle, Error as MathError};
use typein_machine::Io;

use super::{Interpreter, Step};
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::op::Relation;
use crate::basic::subprograms::Bounds;
use crate::basic::{Cost, LONGEST_STRING, Number, Type, numerals};

const PI: Number = Number::new(314_159_265_359, -11);
/// The largest angle that SIN, COS and TAN take.
const LARGEST_ANGLE: Number = Number::new(15_707_963_266_375, -3);
const CHARACTER_COPIED: Cost = Cost(8, 8);
const FRACTIONAL_POWER: Cost = Cost(19000, 10600);

impl Interpreter {
    #[inline]
    pub(super) fn pop_within(&mut self, Bounds(low, high): Bounds) -> Step<i32> {
        let whole = i32::try_from(self.pop_number().round_to_i64()).ok();
        whole.filter(|whole| (low..=high).contains(whole)).ok_or(Error::BadValue.into())
    }

    #[cold]
    pub(super) fn overflow(&mut self, is_negative: bool, io: &mut Io) -> Step {
        self.numbers.push(if is_negative { -Number::MAX } else { Number::MAX });
        self.warn(Error::Overflow, io)
    }

    #[inline]
    pub(super) fn operator(&mut self, operator: Word, io: &mut Io) -> Step {
        match operator {
            Word::Ampersand => return self.join(io),
            Word::And | Word::Or | Word::Xor => return self.logic(operator),
            _ => {}
        }
        let (right, left) = (self.pop_number(), self.pop_number());
        let result = match operator {
            Word::Plus => left.checked_add(right),
            Word::Minus => left.checked_sub(right),
            Word::Times => left.checked_mul(right),
            Word::Divide => left.checked_div(right),
            _ => {
                if !right.is_integer() {
                    self.spend(FRACTIONAL_POWER);
                }
                left.pow(right)
            }
        };
        match result {
            Ok(number) => self.numbers.push(number),
            Err(MathError::Domain) => return Err(Error::BadValue.into()),
            Err(_) => self.overflow(overflows_downwards(operator, left, right), io)?,
        }
        Ok(())
    }

    pub(super) fn negate(&mut self) {
        let number = self.pop_number();
        self.numbers.push(-number);
    }

    fn logic(&mut self, operator: Word) -> Step {
        let (right, left) = (self.pop_within(Bounds::SIGNED)?, self.pop_within(Bounds::SIGNED)?);
        self.numbers.push(Number::from(match operator {
            Word::And => left & right,
            Word::Or => left | right,
            _ => left ^ right,
        }));
        Ok(())
    }

    fn join(&mut self, io: &mut Io) -> Step {
        let (right, mut left) = (self.pop_text(), self.pop_text());
        left.extend(right);
        self.push_text(left, io)
    }

    /// TI BASIC cuts a long string short without a word.
    fn push_text(&mut self, mut text: Vec<u8>, io: &mut Io) -> Step {
        let is_cut = text.len() > LONGEST_STRING;
        text.truncate(LONGEST_STRING);
        self.spend(CHARACTER_COPIED.times(text.len()));
        self.texts.push(text);
        if is_cut && self.basic.is_extended() { self.warn(Error::Truncated, io) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn compare(&mut self, kind: Type, relation: Relation) {
        // The right side comes off the stack first.
        let reversed = match kind {
            Type::Number => self.pop_number().cmp(&self.pop_number()),
            Type::Text => self.pop_text().cmp(&self.pop_text()),
        };
        let holds = match reversed.reverse() {
            Ordering::Less => relation.less,
            Ordering::Equal => relation.equal,
            Ordering::Greater => relation.greater,
        };
        self.numbers.push(if holds { -Number::ONE } else { Number::ZERO });
    }

    pub(super) fn function(&mut self, function: Word, io: &mut Io) -> Step {
        let number = match function {
            Word::Chr | Word::Str | Word::Seg | Word::Rpt => {
                let text = self.string_function(function);
                return self.push_text(text, io);
            }
            Word::Rnd => self.random.number(self.basic),
            Word::Pi => PI,
            Word::Abs => self.pop_number().abs(),
            Word::Int => self.pop_number().floor(),
            Word::Sgn => self.pop_number().signum(),
            Word::Max => self.pop_number().max(self.pop_number()),
            Word::Min => self.pop_number().min(self.pop_number()),
            Word::Not => (!self.pop_within(Bounds::SIGNED)?).into(),
            Word::Len => self.pop_text().len().into(),
            Word::Asc => (*self.pop_text().first().ok_or(Error::BadArgument)?).into(),
            Word::Pos => self.position().into(),
            Word::Eof | Word::Rec => self.file_status(function)?.into(),
            Word::Val => {
                let text = self.pop_text();
                return self.push_numeral(&text, Error::BadArgument, io);
            }
            _ => return self.transcendental(function, io),
        };
        self.numbers.push(number);
        Ok(())
    }

    pub(super) fn push_numeral(&mut self, text: &[u8], otherwise: Error, io: &mut Io) -> Step {
        match numerals::read(text).ok_or(otherwise)? {
            Ok(number) => self.numbers.push(number),
            Err(largest) => self.overflow(largest.is_negative(), io)?,
        }
        Ok(())
    }

    fn transcendental(&mut self, function: Word, io: &mut Io) -> Step {
        let x = self.pop_number();
        let result = match function {
            Word::Sin | Word::Cos | Word::Tan if x.abs() > LARGEST_ANGLE => Err(MathError::Domain),
            Word::Sin => x.sin(Angle::Radians),
            Word::Cos => x.cos(Angle::Radians),
            Word::Tan => x.tan(Angle::Radians),
            Word::Atn => x.atan(Angle::Radians),
            Word::Exp => x.exp(),
            Word::Log => x.ln().map_err(|_| MathError::Domain),
            _ => x.sqrt(),
        };
        match result {
            Ok(number) => self.numbers.push(number),
            Err(MathError::Domain) => return Err(Error::BadArgument.into()),
            Err(_) => self.overflow(false, io)?,
        }
        Ok(())
    }

    fn string_function(&mut self, function: Word) -> Vec<u8> {
        match function {
            Word::Chr => vec![self.pop_whole() as u8],
            Word::Str => numerals::write(self.pop_number()).into_bytes(),
            Word::Rpt => self.pop_text().repeat((self.pop_whole() as usize).min(LONGEST_STRING + 1)),
            _ => {
                let [start, length] = self.pop_wholes().map(|whole| whole as usize);
                self.pop_text().into_iter().skip(start - 1).take(length).collect()
            }
        }
    }

    fn position(&mut self) -> usize {
        let (start, part, text) = (self.pop_whole() as usize, self.pop_text(), self.pop_text());
        (start..=text.len()).find(|at| text[at - 1..].starts_with(&part)).unwrap_or(0)
    }

    pub(super) fn randomize(&mut self, seeded: bool) {
        if seeded {
            let seed = self.pop_number();
            self.random.seed(seed);
        } else {
            self.random.stir(self.chance.draw());
        }
        self.note_randomize();
    }
}

fn overflows_downwards(operator: Word, left: Number, right: Number) -> bool {
    match operator {
        Word::Times | Word::Divide => left.is_negative() != right.is_negative(),
        Word::Power => left.is_negative() && right.to_i64().is_some_and(|power| power % 2 != 0),
        _ => left.is_negative(),
    }
}
