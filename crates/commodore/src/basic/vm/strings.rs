//! Strings, which grow down from the top of memory.
//!
//! A string is known by its descriptor: a length and an address. A literal stays where it is in the program.
//! The results within a formula have three temporary descriptors in the zero page, and the newest gives its
//! bytes back when it is used. All other garbage waits for a collection.

use std::cmp::{Ordering, Reverse};

use super::Vm;
use crate::Kind;
use crate::basic::cost;
use crate::basic::error::{Error, Result};
use crate::basic::host::Host;
use crate::basic::op::Type;
use crate::map::INPUT_BUFFER;
use crate::memory::SystemRam;

/// Stands for the descriptor of a variable that does not exist.
pub(super) const EMPTY: u16 = 0;
const DESCRIPTOR_SIZE: u8 = 3;
const TEMPORARIES: u16 = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Text {
    pub length: u8,
    pub address: u16,
}

impl<H: Host> Vm<H> {
    #[inline]
    pub fn text(&self, descriptor: u16) -> Text {
        let [length, low, high] = self.bytes(descriptor);
        if descriptor == EMPTY {
            Text::default()
        } else {
            Text { length, address: u16::from_le_bytes([low, high]) }
        }
    }

    #[inline]
    pub fn characters(&self, text: Text) -> &[u8] {
        self.ram().slice(text.address, text.length.into())
    }

    #[inline]
    fn describe(&mut self, descriptor: u16, Text { length, address }: Text) {
        self.set_bytes(descriptor, [length, address as u8, (address >> 8) as u8]);
    }

    /// BASIC 4 keeps two more bytes with each string, which make its collections quick.
    fn footprint(&self, length: u8) -> u16 {
        u16::from(length) + if self.kind() == Kind::Pet && length > 0 { 2 } else { 0 }
    }

    /// This may move every other string.
    pub(super) fn allocate(&mut self, length: u8) -> Result<Text> {
        self.charge(cost::ALLOCATE + cost::COPY * u32::from(length));
        let room = |vm: &Self| {
            let bottom = vm.word(vm.map().strings).checked_sub(vm.footprint(length));
            bottom.filter(|&bottom| bottom >= vm.word(vm.map().arrays_end))
        };
        if room(self).is_none() {
            self.collect_garbage();
        }
        let address = room(self).ok_or(Error::OUT_OF_MEMORY)?;
        self.set_word(self.map().strings, address);
        Ok(Text { length, address })
    }

    #[inline]
    pub(super) fn push_text(&mut self, text: Text) -> Result<()> {
        let (top, first) = (self.byte(self.map().temporary_top), self.map().temporaries);
        if u16::from(top) >= first + TEMPORARIES * u16::from(DESCRIPTOR_SIZE) {
            return Err(Error::FORMULA_TOO_COMPLEX);
        }
        self.describe(top.into(), text);
        self.set(self.map().temporary_top, top + DESCRIPTOR_SIZE);
        self.addresses.push(top.into());
        Ok(())
    }

    pub(super) fn push_new_text(&mut self, characters: &[u8]) -> Result<()> {
        let text = self.allocate(characters.len().try_into().map_err(|_| Error::STRING_TOO_LONG)?)?;
        self.ram_mut().store(text.address, characters);
        self.push_text(text)
    }

    /// What stands in the input buffer will be overwritten, so it is copied.
    #[inline]
    pub(super) fn push_literal(&mut self, address: u16, length: u8) -> Result<()> {
        if address >> 8 != INPUT_BUFFER >> 8 {
            return self.push_text(Text { length, address });
        }
        let text = self.allocate(length)?;
        self.ram_mut().copy(address, text.address, length.into());
        self.push_text(text)
    }

    /// Frees the newest temporary descriptor, if this is it.
    #[inline]
    fn pop_temporary(&mut self, descriptor: u16) -> bool {
        let newest = self.byte(self.map().temporary_top).wrapping_sub(DESCRIPTOR_SIZE);
        let is_newest = descriptor == u16::from(newest) && descriptor >= self.map().temporaries;
        if is_newest {
            self.set(self.map().temporary_top, newest);
        }
        is_newest
    }

    /// Uses a string up. Its characters stay until the next allocation.
    #[inline]
    pub(super) fn release(&mut self, descriptor: u16) -> Text {
        let text = self.text(descriptor);
        if self.pop_temporary(descriptor) && text.address == self.word(self.map().strings) {
            let bottom = text.address.wrapping_add(self.footprint(text.length));
            self.set_word(self.map().strings, bottom);
        }
        text
    }

    #[inline]
    pub(super) fn pop_text(&mut self) -> Text {
        let descriptor = self.addresses.pop();
        self.release(descriptor)
    }

    /// Two variables may share a literal, but never a string in the heap.
    pub(super) fn store_text(&mut self) -> Result<()> {
        let (source, target) = (self.addresses.pop(), self.addresses.pop());
        let mut text = self.text(source);
        if !self.pop_temporary(source) && text.address >= self.word(self.map().strings) {
            text = self.allocate(text.length)?;
            let from = self.text(source).address;
            self.ram_mut().copy(from, text.address, text.length.into());
        }
        self.describe(target, text);
        Ok(())
    }

    pub(super) fn join(&mut self) -> Result<()> {
        let (right, left) = (self.addresses.pop(), self.addresses.pop());
        let length =
            self.text(left).length.checked_add(self.text(right).length).ok_or(Error::STRING_TOO_LONG)?;
        let joined = self.allocate(length)?;
        let (right, left) = (self.release(right), self.release(left));
        let ram = self.host.ram_mut();
        ram.copy(left.address, joined.address, left.length.into());
        ram.copy(right.address, joined.address.wrapping_add(left.length.into()), right.length.into());
        self.push_text(joined)
    }

    /// Replaces the string on the stack by a part of it. `cut` gives the start and the most to take.
    pub(super) fn substring(&mut self, cut: impl FnOnce(u8) -> (u8, u8)) -> Result<()> {
        let descriptor = self.addresses.pop();
        let whole = self.text(descriptor).length;
        let (start, most) = cut(whole);
        let part = self.allocate(most.min(whole.saturating_sub(start)))?;
        let from = self.release(descriptor).address.wrapping_add(start.into());
        self.ram_mut().copy(from, part.address, part.length.into());
        self.push_text(part)
    }

    pub(super) fn compare_texts(&mut self) -> Ordering {
        let (right, left) = (self.pop_text(), self.pop_text());
        self.charge(cost::COPY * u32::from(left.length.min(right.length)));
        self.characters(left).cmp(self.characters(right))
    }

    /// Packs the strings that are in use against the top of memory. The original finds each by looking at every
    /// descriptor, and the pause that this makes is kept.
    pub(super) fn collect_garbage(&mut self) {
        let map = self.map();
        let temporaries =
            (map.temporaries..self.byte(map.temporary_top).into()).step_by(DESCRIPTOR_SIZE.into());
        let variables =
            self.variables().filter(|(variable, _)| variable.of() == Type::Text).map(|(_, address)| address);
        let elements = self
            .arrays()
            .filter(|array| array.variable.of() == Type::Text)
            .flat_map(|array| array.elements());
        let mut descriptors = Vec::from_iter(temporaries.chain(variables).chain(elements));
        let looks =
            if self.kind() == Kind::Pet { 2 } else { descriptors.len() + self.variables().count() / 3 + 2 };

        let (heap, mut bottom) =
            (self.word(map.arrays_end)..self.word(map.memory_top), self.word(map.memory_top));
        descriptors.retain(|&descriptor| {
            self.text(descriptor).length > 0 && heap.contains(&self.text(descriptor).address)
        });
        descriptors.sort_by_key(|&descriptor| Reverse(self.text(descriptor).address));
        *self.host.owed() += (descriptors.len() as u64 + 1) * looks as u64 * u64::from(cost::COLLECT);
        for descriptor in descriptors {
            let text = self.text(descriptor);
            bottom = bottom.saturating_sub(self.footprint(text.length));
            self.ram_mut().copy(text.address, bottom, text.length.into());
            self.describe(descriptor, Text { address: bottom, ..text });
            self.charge(cost::COPY * u32::from(text.length));
        }
        self.set_word(self.map().strings, bottom);
    }
}
