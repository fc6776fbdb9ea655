//! The functions and operators that work on values alone, RND, and the statements that overwrite a string.

use typein_machine::Io;

use super::{Arguments, Interpreter, Step};
use crate::basic::code::Operand;
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::number::{self, Double, numeral};
use crate::basic::random::Random;
use crate::basic::value::Value;
use crate::basic::{LONGEST_TEXT, Type};

impl Interpreter {
    pub(super) fn function(&mut self, word: Word, arguments: &Arguments, io: &mut Io) -> Step<Value> {
        let (first, text) = (arguments.value(0), arguments.text(0));
        let integer = |index| arguments.word(index).cast_signed();
        let real = |function: fn(f64) -> f64| function(first.single().into()) as f32;
        let single = match word {
            Word::Plus if first.is_text() => return Ok(concatenate(text, arguments.text(1))?),
            Word::Plus | Word::Minus | Word::Times | Word::Divide => {
                return self.double_arithmetic(word, first.double(), arguments.value(1).double(), io);
            }
            Word::Power => match (first.single(), arguments.single(1)) {
                (0.0, exponent) if exponent < 0.0 => self.excess(Error::DIVISION_BY_ZERO, 1.0, io)?,
                (base, exponent) => number::power(base, exponent),
            },
            Word::Backslash | Word::Mod if integer(1) == 0 => {
                self.excess(Error::DIVISION_BY_ZERO, first.single(), io)?
            }
            Word::Backslash => (i32::from(integer(0)) / i32::from(integer(1))) as f32,
            Word::Mod => integer(0).wrapping_rem(integer(1)).into(),
            Word::Not => (!integer(0)).into(),
            Word::Xor => (integer(0) ^ integer(1)).into(),
            Word::Eqv => (!(integer(0) ^ integer(1))).into(),
            Word::Imp => (!integer(0) | integer(1)).into(),

            Word::Abs if let Value::Single(single) = first => single.abs(),
            Word::Abs => return Ok(Value::Double(first.double().abs())),
            Word::Int => return Ok(Value::Double(first.double().floor())),
            Word::Fix => return Ok(Value::Double(first.double().trunc())),
            Word::Cint | Word::Csng | Word::Cdbl => return Ok(first.clone()),
            Word::Sgn => f32::from(i8::from(first.single() > 0.0) - i8::from(first.single() < 0.0)),
            Word::Sqr => first.single().sqrt(),
            Word::Log if first.single() == 0.0 => f32::NAN,
            Word::Log => real(libm::log),
            Word::Exp => real(libm::exp),
            Word::Sin => real(libm::sin),
            Word::Cos => real(libm::cos),
            Word::Tan => real(libm::tan),
            Word::Atn => real(libm::atan),
            Word::Rnd => self.random_number(arguments.get(0).map_or(1.0, Value::single)),
            _ => {
                return match string_function(word, arguments) {
                    Some(value) => Ok(value?),
                    None => self.device_function(word, arguments, io),
                };
            }
        };
        if single.is_nan() {
            Err(Error::ILLEGAL_CALL.into())
        } else {
            self.within_range(single, io).map(Value::Single)
        }
    }

    fn double_arithmetic(&mut self, operator: Word, left: Double, right: Double, io: &mut Io) -> Step<Value> {
        let (result, is_negative) = match operator {
            Word::Plus => (left.checked_add(right), left.is_negative()),
            Word::Minus => (left.checked_add(-right), left.is_negative()),
            Word::Times => (left.checked_mul(right), left.is_negative() != right.is_negative()),
            _ => (left.checked_div(right), left.is_negative() != right.is_negative()),
        };
        if result.is_none() {
            self.excess(
                if right == Double::ZERO { Error::DIVISION_BY_ZERO } else { Error::OVERFLOW },
                0.0,
                io,
            )?;
        }
        Ok(Value::Double(result.unwrap_or(if is_negative { -Double::LARGEST } else { Double::LARGEST })))
    }

    fn random_number(&mut self, argument: f32) -> f32 {
        let conventions = &self.code.conventions;
        match argument {
            0.0 if !conventions.zero_draws => return self.random.last(),
            2.0.. if conventions.throws_dice => return (self.random.draw() * argument.floor()).floor() + 1.0,
            ..0.0 => self.random.restart(argument),
            _ => {}
        }
        self.random.draw()
    }

    pub(super) fn randomize(&mut self, seed: Option<Operand>, io: &mut Io) -> Step {
        let (kind, seed) = match seed.and_then(|seed| Some((seed.kind(), self.memory.load(seed)?))) {
            Some(given) => given,
            None => (Type::Integer, self.ask_seed(io)?),
        };
        let seed = seed.single();
        self.random.randomize(if kind == Type::Integer { seed as i32 as u16 } else { Random::fold(seed) });
        Ok(())
    }

    /// MID$ on the left, LSET and RSET. None of them changes the length of the string.
    pub(super) fn overwrite(&mut self, word: Word, place: Operand, arguments: &Arguments) -> Step {
        let mut text = arguments.text(0).to_vec();
        let (start, new) = if word == Word::Mid {
            let start = Some(arguments.whole(1) - 1)
                .filter(|&start| start < text.len())
                .ok_or(Error::ILLEGAL_CALL)?;
            (start, first(arguments.text(3), arguments.optional(2).unwrap_or(LONGEST_TEXT)))
        } else {
            text.fill(b' ');
            let new = arguments.text(1);
            (if word == Word::Rset { text.len().saturating_sub(new.len()) } else { 0 }, new)
        };
        text[start..].iter_mut().zip(new).for_each(|(old, new)| *old = *new);
        self.write_through(place, &text)?;
        Ok(self.memory.store(place, text.into())?)
    }
}

fn concatenate(left: &[u8], right: &[u8]) -> Result<Value, Error> {
    if left.len() + right.len() > LONGEST_TEXT {
        return Err(Error::STRING_TOO_LONG);
    }
    Ok(Value::Text(left.iter().chain(right).copied().collect()))
}

fn first(text: &[u8], count: usize) -> &[u8] {
    &text[..count.min(text.len())]
}

/// The result of `word`, if it is a function of strings.
fn string_function(word: Word, arguments: &Arguments) -> Option<Result<Value, Error>> {
    let (value, text) = (arguments.value(0), arguments.text(0));
    let result: Option<Value> = match word {
        Word::Len => Some(text.len().into()),
        Word::Asc => text.first().map(|&code| usize::from(code).into()),
        Word::Chr => Some([arguments.whole(0) as u8][..].into()),
        Word::Left => Some(first(text, arguments.whole(1)).into()),
        Word::Right => Some(text[text.len().saturating_sub(arguments.whole(1))..].into()),
        Word::Mid => {
            let rest = text.get(arguments.whole(1) - 1..).unwrap_or_default();
            Some(first(rest, arguments.optional(2).unwrap_or(LONGEST_TEXT)).into())
        }
        Word::Instr => {
            let (start, at) = if value.is_text() { (0, 0) } else { (arguments.whole(0) - 1, 1) };
            let (text, wanted) = (arguments.text(at), arguments.text(at + 1));
            Some((start..text.len()).find(|&at| text[at..].starts_with(wanted)).map_or(0, |at| at + 1).into())
        }
        Word::Space => Some(vec![b' '; arguments.whole(0)].into()),
        Word::String => {
            let code = match arguments.value(1) {
                Value::Text(text) => text.first().copied(),
                number => u8::try_from(number.single().round() as i32).ok(),
            };
            code.map(|code| vec![code; arguments.whole(0)].into())
        }
        Word::Str => Some(numeral::write(value).into()),
        Word::Val => return Some(numeral::read(text).map(|(number, _)| number)),
        Word::Hex => Some(format!("{:X}", arguments.word(0)).into()),
        Word::Oct => Some(format!("{:o}", arguments.word(0)).into()),
        Word::Mki => Some(arguments.word(0).to_le_bytes()[..].into()),
        Word::Mks => Some(number::single_to_bytes(value.single())[..].into()),
        Word::Mkd => Some(value.double().to_bytes()[..].into()),
        Word::Cvi => text.first_chunk().map(|&bytes| Value::Single(i16::from_le_bytes(bytes).into())),
        Word::Cvs => text.first_chunk().map(|&bytes| Value::Single(number::single_from_bytes(bytes))),
        Word::Cvd => text.first_chunk().map(|&bytes| Value::Double(Double::from_bytes(bytes))),
        _ => return None,
    };
    Some(result.ok_or(Error::ILLEGAL_CALL))
}
