//! How many cycles the original takes for each piece of work. The keywords' own costs are in their table.
//!
//! The figures are fitted to the times of about 120 statements on an emulated 64 with the original ROMs.

use super::float::{Float, Numeral};
use super::keywords::token;
use super::op::{Action, Op};

/// Reading one byte of the program.
pub const CHARACTER: u32 = 27;
pub const FORMULA: u32 = 115;
pub const PARENTHESES: u32 = 120;
/// Finding the variable that NEXT names.
pub const NAMED_NEXT: u32 = 185;
pub const DISPATCH: u32 = 30;
pub const LINE_DIGIT: u32 = 140;
/// Passing over a byte without reading it.
pub const SKIP: u32 = 20;
// Passing over one entry in a search.
pub const LINE_SEARCH: u32 = 45;
pub const VARIABLE_SEARCH: u32 = 35;
pub const ARRAY_SEARCH: u32 = 40;
pub const DATA_SEARCH: u32 = 100;
pub const STRING_ITEM: u32 = 200;
pub const NEW_VARIABLE: u32 = 300;
/// Clearing one byte of a new array.
pub const CLEAR: u32 = 11;
pub const SUBSCRIPT: u32 = 1400;
/// Copying one byte of a string, or moving one of the arrays.
pub const COPY: u32 = 16;
pub const ALLOCATE: u32 = 290;
/// Looking at one descriptor, which garbage collection does once for every string that it keeps.
pub const COLLECT: u32 = 62;
pub const PRINT_CHARACTER: u32 = 70;
pub const NEXT_RANDOM: u32 = 3150;
pub const TIME: u32 = 2400;

/// What an operation takes whatever its operands are.
pub fn of(op: Op) -> u32 {
    match op {
        Op::Statement { line: Some(_), .. } => 180,
        Op::Statement { .. } => 105,
        Op::Real(_) => 330,
        Op::Integer(_) => 420,
        Op::Text(_) => 330,
        Op::Target(_) => 270,
        Op::Element(..) => 420,
        Op::TargetElement(..) => 330,
        Op::StoreReal => 330,
        Op::StoreInteger => 650,
        Op::StoreText => 130,
        Op::Add | Op::Subtract => 480,
        Op::Multiply => 1120,
        Op::Divide => 1950,
        Op::Power => 400,
        Op::Negate => 200,
        Op::Compare(_) => 850,
        Op::CompareText(_) => 940,
        Op::Literal { .. } => 200,
        Op::Join => 310,
        Op::Goto(_) => 230,
        Op::Case(_) => 30,
        Op::Act(Action::PrintText | Action::PrintNumber) => 320,
        Op::Act(Action::Item(..)) => 330,
        Op::Act(Action::Reserved(_)) => 1050,
        _ => 0,
    }
}

/// Each digit after the first multiplies by ten, and each place after the point divides.
pub fn numeral(numeral: &Numeral) -> u32 {
    let (mut cycles, mut value) = (60, Float::ZERO);
    for digit in numeral.digits().map(|digit| Float::from_integer(digit.into())) {
        let tens = value.times_ten().unwrap_or(value);
        cycles += match (tens.is_zero(), digit.is_zero()) {
            (true, _) => 560,
            (false, true) => 830,
            (false, false) => 940 + add(tens, digit),
        };
        value = tens.plus(digit).unwrap_or(tens);
    }
    cycles + numeral.scale().unsigned_abs() * if numeral.scale() < 0 { 1950 } else { 390 }
}

/// Formatting scales the number by tens until it has nine digits.
pub fn format(number: Float) -> u32 {
    match number.exponent() {
        0 => 100,
        ..=128 => 7200 + (128 - number.exponent()) as u32 * 160,
        129..=158 => 3400 + (158 - number.exponent()) as u32 * 160,
        exponent => 3400 + (exponent - 158) as u32 * 800,
    }
}

/// The multiplier is taken a byte at a time, a zero byte is skipped, and each 1 is an addition.
#[inline]
pub fn multiply(multiplier: Float) -> u32 {
    let bytes = multiplier.mantissa().to_le_bytes();
    let used = bytes[..5].iter().filter(|&&byte| byte != 0).count() as u32;
    215 * used + 35 * multiplier.mantissa().count_ones()
}

/// A polynomial is soon summed when its variable is zero, as it is for powers of two.
pub fn power(base: Float, exponent: Float) -> u32 {
    if exponent.is_zero() {
        3700
    } else if base.is_zero() {
        0
    } else if base.mantissa().is_power_of_two() && exponent.floor() == exponent {
        28300
    } else {
        48800
    }
}

/// The same for what a function takes beyond the cost in its keyword's entry.
pub fn function(function: u8, result: Float) -> u32 {
    match function {
        token::SQR if !result.mantissa().is_power_of_two() => 17800,
        token::SIN if !result.is_zero() => 19400,
        _ => 0,
    }
}

/// Each 1 in the quotient is a subtraction.
#[inline]
pub fn divide(quotient: Float) -> u32 {
    55 * quotient.mantissa().count_ones()
}

/// The smaller operand is shifted into line by bytes, and then by bits.
#[inline]
pub fn add(left: Float, right: Float) -> u32 {
    if left.is_zero() || right.is_zero() { 0 } else { align(left.exponent().abs_diff(right.exponent())) }
}

/// The same for operands whose exponents are so far apart.
#[inline]
pub fn align(distance: u32) -> u32 {
    45 * (distance % 8) + 90 * (distance / 8)
}

/// So is a number that is made whole.
#[inline]
pub fn whole(number: Float) -> u32 {
    40 * (number.exponent().wrapping_neg() & 7) as u32
}
