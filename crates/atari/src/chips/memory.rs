//! The address space as the processor and ANTIC see it.
//!
//! One flat array holds whatever is switched in, so a read is one index. Switching a ROM in parks the RAM that
//! it covers.
//!
//! Reference: Avery Lee, *Altirra Hardware Reference Manual*, on the memory system.

use std::ops::{Index, RangeInclusive};

/// All 64K, of which a ROM image fills the upper part.
pub type Image = [u8; 0x10000];

pub const BASIC_ROM: RangeInclusive<u16> = 0xA000..=0xBFFF;
const SYSTEM_ROM: RangeInclusive<u16> = 0xC000..=0xFFFF;

#[derive(Clone)]
pub struct Memory {
    /// Not boxed, so that the processor's loop reaches it and the chips through one pointer.
    visible: Image,
    rom: &'static Image,
    /// The RAM under each ROM that is switched in. It is empty while all of that is zero.
    under_basic: Option<Vec<u8>>,
    under_system: Option<Vec<u8>>,
}

impl Memory {
    pub fn new(rom: &'static Image) -> Self {
        Self { visible: *rom, rom, under_basic: Some(Vec::new()), under_system: Some(Vec::new()) }
    }

    pub fn switch(&mut self, basic: bool, system: bool) {
        for (area, parked, wanted) in
            [(BASIC_ROM, &mut self.under_basic, basic), (SYSTEM_ROM, &mut self.under_system, system)]
        {
            let area = usize::from(*area.start())..=usize::from(*area.end());
            let visible = &mut self.visible[area.clone()];
            match (parked.take(), wanted) {
                (None, true) => {
                    *parked = Some(visible.to_vec());
                    visible.copy_from_slice(&self.rom[area]);
                }
                (Some(mut ram), false) => {
                    ram.resize(visible.len(), 0);
                    visible.copy_from_slice(&ram);
                }
                (unchanged, _) => *parked = unchanged,
            }
        }
    }

    #[inline]
    pub fn is_rom(&self, address: u16) -> bool {
        address >= *BASIC_ROM.start()
            && if BASIC_ROM.contains(&address) { &self.under_basic } else { &self.under_system }.is_some()
    }

    #[inline]
    pub const fn is_chip(address: u16) -> bool {
        matches!(address, 0xD000..=0xD7FF)
    }

    /// Writes a byte, if there is RAM to take it.
    #[inline]
    pub fn set(&mut self, address: u16, byte: u8) {
        if !self.is_rom(address) {
            self.visible[usize::from(address)] = byte;
        }
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.array(address))
    }

    pub fn set_word(&mut self, address: u16, word: u16) {
        self.set_all(address, word.to_le_bytes());
    }

    pub fn array<const N: usize>(&self, address: u16) -> [u8; N] {
        std::array::from_fn(|offset| self[address.wrapping_add(offset as u16)])
    }

    pub fn set_all(&mut self, address: u16, bytes: impl IntoIterator<Item = u8>) {
        for (offset, byte) in bytes.into_iter().enumerate() {
            self.set(address.wrapping_add(offset as u16), byte);
        }
    }

    pub fn fill(&mut self, address: u16, length: u16, byte: u8) {
        self.set_all(address, std::iter::repeat_n(byte, length.into()));
    }

    /// Copies a block, which may overlap its new place.
    pub fn copy(&mut self, from: u16, to: u16, length: u16) {
        self.set_all(to, self.slice(from, length).to_vec());
    }

    /// Everything from `address` up.
    pub fn tail(&self, address: u16) -> &[u8] {
        &self.visible[address.into()..]
    }

    /// `length` bytes, or as many as there are below the top.
    pub fn slice(&self, address: u16, length: u16) -> &[u8] {
        let tail = self.tail(address);
        &tail[..tail.len().min(length.into())]
    }

    /// Pages zero and one, which are always RAM.
    pub fn low(&mut self) -> &mut [u8] {
        &mut self.visible[..0x200]
    }
}

impl Index<u16> for Memory {
    type Output = u8;

    #[inline]
    fn index(&self, address: u16) -> &u8 {
        &self.visible[usize::from(address)]
    }
}
