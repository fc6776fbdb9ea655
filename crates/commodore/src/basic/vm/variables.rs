//! The tables of variables and arrays, which follow the program in memory.
//!
//! A variable takes seven bytes: its name and its value. An array has its name, its whole size, its rank, the
//! length of each dimension (the last first, high byte first) and then its elements. Integers are big-endian.
//! Reading a variable does not create it.

use super::Vm;
use crate::basic::cost;
use crate::basic::error::{Error, Result};
use crate::basic::float::{Float, Packed};
use crate::basic::host::Host;
use crate::basic::op::{Type, Variable};
use crate::memory::SystemRam;

const VARIABLE_SIZE: u16 = 7;
const NAME_SIZE: u16 = 2;
const ARRAY_HEADER: u16 = 5;
const USUAL_LENGTH: u16 = 11;

/// An array in memory.
#[derive(Clone, Copy)]
pub struct Array {
    pub variable: Variable,
    header: u16,
    size: u16,
    rank: u8,
}

impl Array {
    fn first_element(self) -> u16 {
        self.header.wrapping_add(ARRAY_HEADER + 2 * u16::from(self.rank))
    }

    /// The address of each element. The first subscript changes fastest.
    pub fn elements(self) -> impl Iterator<Item = u16> {
        (self.first_element()..self.header.saturating_add(self.size))
            .step_by(element_size(self.variable).into())
    }
}

#[inline]
fn element_size(array: Variable) -> u16 {
    match array.of() {
        Type::Real => 5,
        Type::Integer => 2,
        Type::Text => 3,
    }
}

impl<H: Host> Vm<H> {
    /// This reads in the same two pieces as `set_packed` writes. A host stalls on a read that spans recent writes.
    #[inline(always)]
    pub(super) fn packed(&self, address: u16) -> Packed {
        let mantissa = u32::from_be_bytes(self.bytes(address.wrapping_add(1)));
        Packed(u64::from(self.byte(address)) << 32 | u64::from(mantissa))
    }

    #[inline(always)]
    pub(super) fn set_packed(&mut self, address: u16, number: Packed) {
        self.set(address, number.exponent() as u8);
        self.set_bytes(address.wrapping_add(1), (number.0 as u32).to_be_bytes());
    }

    #[inline(always)]
    pub fn real(&self, address: u16) -> Float {
        Float::packed(self.packed(address).0)
    }

    #[inline(always)]
    pub(super) fn set_real(&mut self, address: u16, number: Float) {
        self.set_packed(address, number.pack());
    }

    #[inline]
    pub fn integer(&self, address: u16) -> Float {
        Float::from_integer(i16::from_be_bytes(self.bytes(address)).into())
    }

    /// Each variable with the address of its value.
    pub fn variables(&self) -> impl Iterator<Item = (Variable, u16)> {
        let entries =
            (self.word(self.map().variables)..self.word(self.map().arrays)).step_by(VARIABLE_SIZE.into());
        entries.map(|entry| (Variable::stored(self.bytes(entry)), entry.wrapping_add(NAME_SIZE)))
    }

    /// The address of a variable's value.
    #[inline(always)]
    pub(super) fn find(&mut self, variable: Variable) -> Option<u16> {
        match self.variable_cache[usize::from(variable.slot) % Variable::SLOTS] {
            (0, _) => self.search(variable),
            (address, cycles) => {
                self.charge(cycles.into());
                Some(address)
            }
        }
    }

    #[cold]
    fn search(&mut self, variable: Variable) -> Option<u16> {
        let (start, end) = (self.word(self.map().variables), self.word(self.map().arrays));
        let entry =
            (start..end).step_by(VARIABLE_SIZE.into()).find(|&entry| self.bytes(entry) == variable.name);
        let cycles =
            u32::from(entry.unwrap_or(end).saturating_sub(start) / VARIABLE_SIZE) * cost::VARIABLE_SEARCH;
        self.charge(cycles);
        let address = entry?.wrapping_add(NAME_SIZE);
        self.variable_cache[usize::from(variable.slot) % Variable::SLOTS] =
            (address, cycles.min(u16::MAX.into()) as u16);
        Some(address)
    }

    #[inline(always)]
    pub(super) fn find_or_create(&mut self, variable: Variable) -> Result<u16> {
        self.find(variable).map_or_else(|| self.create(variable), Ok)
    }

    /// The arrays move up to make room.
    #[cold]
    fn create(&mut self, variable: Variable) -> Result<u16> {
        let (entry, end) = (self.word(self.map().arrays), self.extend(VARIABLE_SIZE.into())?);
        let ((ram, map), moved) = (self.host.ram_and_map(), end.saturating_sub(entry));
        ram.copy(entry, entry.wrapping_add(VARIABLE_SIZE), moved.into());
        ram.set_bytes(entry, [variable.name[0], variable.name[1], 0, 0, 0, 0, 0]);
        ram.set_word(map.arrays, entry.wrapping_add(VARIABLE_SIZE));
        self.cached_bounds = ram.bytes(map.text_start);
        self.charge(u32::from(moved) * cost::COPY + cost::NEW_VARIABLE);
        Ok(entry.wrapping_add(NAME_SIZE))
    }

    pub(super) fn flush_variable_cache(&mut self) {
        self.variable_cache.fill((0, 0));
        self.cached_bounds = self.bytes(self.map().text_start);
    }

    /// Takes bytes at the end of the arrays, and gives their address.
    fn extend(&mut self, size: u32) -> Result<u16> {
        let start = self.word(self.map().arrays_end);
        let end = u16::try_from(u32::from(start).saturating_add(size)).map_err(|_| Error::OUT_OF_MEMORY)?;
        if end >= self.word(self.map().strings) {
            self.collect_garbage();
        }
        if end >= self.word(self.map().strings) {
            return Err(Error::OUT_OF_MEMORY);
        }
        self.set_word(self.map().arrays_end, end);
        Ok(start)
    }

    pub fn arrays(&self) -> impl Iterator<Item = Array> {
        let (mut next, end) = (self.word(self.map().arrays), self.word(self.map().arrays_end));
        std::iter::from_fn(move || {
            let [first, second, low, high, rank] = self.bytes(next);
            let (header, size) = (next, u16::from_le_bytes([low, high]));
            next = next.saturating_add(size);
            (header < end && size != 0).then(|| Array {
                variable: Variable::stored([first, second]),
                header,
                size,
                rank,
            })
        })
    }

    /// The lengths of an array's dimensions, the last first.
    #[inline]
    pub fn lengths(&self, array: Array) -> impl Iterator<Item = u16> {
        let table = self.ram().slice(array.header.wrapping_add(ARRAY_HEADER), 2 * usize::from(array.rank));
        table.as_chunks().0.iter().map(|&bytes| u16::from_be_bytes(bytes))
    }

    #[inline]
    fn find_array(&mut self, variable: Variable) -> Option<Array> {
        let (mut header, end) = (self.word(self.map().arrays), self.word(self.map().arrays_end));
        while header < end {
            let [first, second, low, high, rank] = self.bytes(header);
            let size = u16::from_le_bytes([low, high]);
            if [first, second] == variable.name {
                return Some(Array { variable, header, size, rank });
            }
            header = header.saturating_add(size.max(1));
            self.charge(cost::ARRAY_SEARCH);
        }
        None
    }

    #[inline]
    fn pop_subscript(&mut self) -> Result<u16> {
        self.charge(cost::SUBSCRIPT);
        let subscript = self.pop();
        if subscript.is_negative() {
            Err(Error::ILLEGAL_QUANTITY)
        } else {
            Ok(subscript.to_integer()? as u16)
        }
    }

    /// The address of the element whose subscripts are on the stack.
    #[inline]
    pub(super) fn element(&mut self, variable: Variable, rank: u8) -> Result<u16> {
        let array = match self.find_array(variable) {
            Some(array) => array,
            None => self.create_array(variable, &vec![USUAL_LENGTH; rank.into()])?,
        };
        let mut index: u16 = 0;
        for dimension in 0..u16::from(rank) {
            let subscript = self.pop_subscript()?;
            let length =
                u16::from_be_bytes(self.bytes(array.header.wrapping_add(ARRAY_HEADER + 2 * dimension)));
            if subscript >= length || rank != array.rank {
                return Err(Error::BAD_SUBSCRIPT);
            }
            index = index.wrapping_mul(length).wrapping_add(subscript);
        }
        Ok(array.first_element().wrapping_add(index.wrapping_mul(element_size(variable))))
    }

    pub(super) fn dimension(&mut self, variable: Variable, rank: u8) -> Result<()> {
        let lengths: Result<Vec<u16>> = (0..rank).map(|_| Ok(self.pop_subscript()? + 1)).collect();
        let lengths = lengths?;
        if self.find_array(variable).is_some() {
            return Err(Error::REDIMENSIONED_ARRAY);
        }
        self.create_array(variable, &lengths).map(drop)
    }

    #[cold]
    fn create_array(&mut self, variable: Variable, lengths: &[u16]) -> Result<Array> {
        let elements = lengths.iter().fold(1u32, |count, &length| count.saturating_mul(length.into()));
        let size = elements
            .saturating_mul(element_size(variable).into())
            .saturating_add(u32::from(ARRAY_HEADER) + 2 * lengths.len() as u32);
        let header = self.extend(size)?;
        let (size, rank, ram) = (size as u16, lengths.len() as u8, self.host.ram_mut());
        ram.slice_mut(header, size.into()).fill(0);
        let lengths = lengths.iter().flat_map(|length| length.to_be_bytes());
        ram.store(
            header,
            &Vec::from_iter(
                [variable.name, size.to_le_bytes()].concat().into_iter().chain([rank]).chain(lengths),
            ),
        );
        self.charge(u32::from(size) * cost::CLEAR);
        Ok(Array { variable, header, size, rank })
    }
}
