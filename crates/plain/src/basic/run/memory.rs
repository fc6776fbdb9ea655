//! Variables and arrays.

use std::ops::{Index, IndexMut};

use crate::basic::Type;
use crate::basic::code::{Cells, Code, Operand, Register};
use crate::basic::error::Error;
use crate::basic::parser::Bounds;
use crate::basic::value::Value;

/// The bytes that all arrays together may take.
const ARRAY_SPACE: usize = 65_536;
/// The highest subscript of an array that is used without DIM.
const USUAL_BOUND: usize = 10;

#[derive(Clone, Debug)]
pub struct Array {
    kind: Type,
    /// How many subscripts each dimension has. There are no dimensions until the array is made.
    pub extents: Vec<u32>,
    pub cells: Cells,
}

impl Array {
    fn size(&self) -> usize {
        (self.cells.singles.len() + self.cells.values.len()) * self.kind.size()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Memory {
    registers: Cells,
    pub arrays: Vec<Array>,
    /// The lowest subscript.
    pub base: u32,
    /// What is added to a fraction before it is cut off, where a whole number is due.
    rounding: f32,
}

/// The registers that hold integers and singles.
impl Index<Register> for Memory {
    type Output = f32;

    #[inline(always)]
    fn index(&self, register: Register) -> &f32 {
        &self.registers.singles[register as usize]
    }
}

impl IndexMut<Register> for Memory {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut f32 {
        &mut self.registers.singles[register as usize]
    }
}

impl Memory {
    /// Makes the registers and arrays that the code has and this memory lacks.
    pub fn grow(&mut self, code: &Code) {
        self.rounding = if code.conventions.is_early { 0.0 } else { 0.5 };
        self.registers.singles.extend(&code.registers.singles[self.registers.singles.len()..]);
        self.registers.values.extend_from_slice(&code.registers.values[self.registers.values.len()..]);
        self.arrays.resize(
            code.arrays.len(),
            Array { kind: Type::Single, extents: Vec::new(), cells: Cells::default() },
        );
        code.arrays.iter().for_each(|((_, kind), &array)| self.arrays[array as usize].kind = *kind);
    }

    pub fn array_bytes(&self) -> usize {
        self.arrays.iter().map(Array::size).sum()
    }

    #[inline(always)]
    pub fn whole(&self, number: f32) -> i32 {
        (number + self.rounding.copysign(number)) as i32
    }

    /// The value of a variable, an element or a constant.
    pub fn load(&self, operand: Operand) -> Option<Value> {
        match operand {
            Operand::Register(kind, register) => self.registers.get(kind, register as usize),
            Operand::Element { kind, array, offset } => {
                self.arrays[array as usize].cells.get(kind, self[offset] as usize)
            }
            Operand::Omitted | Operand::Array(_) => None,
        }
    }

    /// A value as a variable of this type holds it.
    pub fn convert(&self, value: Value, kind: Type) -> Result<Value, Error> {
        Ok(match kind {
            _ if value.is_text() != (kind == Type::Text) => return Err(Error::TYPE_MISMATCH),
            Type::Integer => Value::Single(Bounds::INTEGER.check(self.whole(value.single()))? as f32),
            Type::Single => Value::Single(value.single()),
            Type::Double => Value::Double(value.double()),
            Type::Text => value,
        })
    }

    pub fn store(&mut self, place: Operand, value: Value) -> Result<(), Error> {
        let value = self.convert(value, place.kind())?;
        let stored = match place {
            Operand::Register(_, register) => self.registers.set(register as usize, value),
            Operand::Element { array, offset, .. } => {
                let offset = self[offset] as usize;
                self.arrays[array as usize].cells.set(offset, value)
            }
            Operand::Omitted | Operand::Array(_) => None,
        };
        stored.ok_or(Error::BAD_SUBSCRIPT)
    }

    pub fn swap(&mut self, one: Operand, other: Operand) -> Result<(), Error> {
        let values = self.load(one).zip(self.load(other)).filter(|_| one.kind() == other.kind());
        let (first, second) = values.ok_or(Error::TYPE_MISMATCH)?;
        self.store(one, second).and(self.store(other, first))
    }

    #[inline(always)]
    pub fn element(&mut self, array: u32, offset: Register) -> Result<&mut f32, Error> {
        let offset = self[offset] as u32;
        self.arrays[array as usize].cells.singles.get_mut(offset as usize).ok_or(Error::BAD_SUBSCRIPT)
    }

    /// Where an element lies in its array.
    #[inline(always)]
    pub fn offset(&mut self, array: u32, subscripts: &[Register]) -> Result<u32, Error> {
        if self.arrays[array as usize].extents.len() != subscripts.len() {
            self.dimension_by_use(array, subscripts.len())?;
        }
        let mut offset = 0;
        for (&extent, &register) in self.arrays[array as usize].extents.iter().zip(subscripts) {
            let subscript = self.whole(self[register]);
            let index = subscript.cast_unsigned().wrapping_sub(self.base);
            if index >= extent {
                return Err(Bounds(0, i16::MAX as u16)
                    .check(subscript)
                    .err()
                    .unwrap_or(Error::BAD_SUBSCRIPT));
            }
            offset = offset * extent + index;
        }
        Ok(offset)
    }

    #[cold]
    fn dimension_by_use(&mut self, array: u32, dimensions: usize) -> Result<(), Error> {
        if !self.arrays[array as usize].extents.is_empty() {
            return Err(Error::BAD_SUBSCRIPT);
        }
        self.dimension(Operand::Array(array), std::iter::repeat_n(USUAL_BOUND, dimensions))
    }

    /// DIM, which does nothing to a simple variable.
    pub fn dimension(&mut self, name: Operand, bounds: impl Iterator<Item = usize>) -> Result<(), Error> {
        let Operand::Array(array) = name else { return Ok(()) };
        let extents: Vec<u32> = bounds.map(|bound| bound as u32 + 1 - self.base).collect();
        let count = extents.iter().fold(1usize, |count, &extent| count.saturating_mul(extent as usize));
        let (free, array) =
            (ARRAY_SPACE.saturating_sub(self.array_bytes()), &mut self.arrays[array as usize]);
        match count {
            _ if !array.extents.is_empty() => return Err(Error::DUPLICATE_DEFINITION),
            0 => return Err(Error::BAD_SUBSCRIPT),
            _ if count > free / array.kind.size() => return Err(Error::OUT_OF_MEMORY),
            _ => array.cells.add(Value::initial(array.kind), count),
        };
        array.extents = extents;
        Ok(())
    }

    pub fn erase(&mut self, name: Operand) -> Result<(), Error> {
        match name {
            Operand::Array(array) if !self.arrays[array as usize].extents.is_empty() => {
                let array = &mut self.arrays[array as usize];
                (array.extents, array.cells) = Default::default();
                Ok(())
            }
            _ => Err(Error::ILLEGAL_CALL),
        }
    }

    pub fn set_base(&mut self, base: usize) -> Result<(), Error> {
        if base as u32 != self.base && self.array_bytes() > 0 {
            return Err(Error::DUPLICATE_DEFINITION);
        }
        self.base = base as u32;
        Ok(())
    }
}
