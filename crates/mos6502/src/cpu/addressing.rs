//! The cycles between an opcode and its operand.
//!
//! The 6502 adds an index to the low byte of an address first, reads there, and spends another cycle if
//! the high byte then needs a carry. A write cannot be taken back, so it always spends that cycle.

use super::{Bus, Cpu};
use crate::opcodes::{Access, Mode};

impl Cpu {
    #[inline(always)]
    pub(super) fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        bus.fetch(self.advance())
    }

    #[inline(always)]
    pub(super) fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.fetch(bus), self.fetch(bus)])
    }

    /// Steps over a byte of the program and returns its address.
    #[inline(always)]
    fn advance(&mut self) -> u16 {
        let address = self.pc;
        self.pc = address.wrapping_add(1);
        address
    }

    /// The address of the operand, which is not yet read.
    #[inline(always)]
    pub(super) fn operand_address(&mut self, bus: &mut impl Bus, mode: Mode, access: Access) -> u16 {
        match mode {
            Mode::Implied | Mode::Accumulator => self.pc,
            Mode::Immediate | Mode::Relative => self.advance(),
            Mode::ZeroPage => self.fetch(bus).into(),
            Mode::ZeroPageX | Mode::ZeroPageY => self.zero_page_indexed(bus, self.index(mode)).into(),
            Mode::Absolute => self.fetch_word(bus),
            Mode::Indirect => {
                let pointer = self.fetch_word(bus);
                read_pointer(bus, pointer)
            }
            Mode::IndirectX => {
                let pointer = self.zero_page_indexed(bus, self.x);
                read_pointer(bus, pointer.into())
            }
            Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY => {
                let base = self.base_address(bus, mode);
                let address = base.wrapping_add(self.index(mode).into());
                let uncarried = in_page_of(base, address);
                if access != Access::Read || uncarried != address {
                    bus.read(uncarried);
                }
                address
            }
        }
    }

    /// SHA, SHX, SHY and TAS: the byte meets the carried high byte of the address on an internal bus, and
    /// replaces it when the index crosses a page.
    #[inline(always)]
    pub(super) fn store_masked(&mut self, bus: &mut impl Bus, mode: Mode, byte: u8) {
        let base = self.base_address(bus, mode);
        let address = base.wrapping_add(self.index(mode).into());
        bus.read(in_page_of(base, address));
        let [_, base_page] = base.to_le_bytes();
        let [low, page] = address.to_le_bytes();
        let byte = byte & base_page.wrapping_add(1);
        bus.write(u16::from_le_bytes([low, if page == base_page { page } else { byte }]), byte);
    }

    #[inline(always)]
    fn index(&self, mode: Mode) -> u8 {
        if matches!(mode, Mode::ZeroPageX | Mode::AbsoluteX) { self.x } else { self.y }
    }

    #[inline(always)]
    fn base_address(&mut self, bus: &mut impl Bus, mode: Mode) -> u16 {
        if matches!(mode, Mode::IndirectY) {
            let pointer = self.fetch(bus);
            read_pointer(bus, pointer.into())
        } else {
            self.fetch_word(bus)
        }
    }

    #[inline(always)]
    fn zero_page_indexed(&mut self, bus: &mut impl Bus, index: u8) -> u8 {
        let base = self.fetch(bus);
        bus.idle(base.into());
        base.wrapping_add(index)
    }
}

/// Reads a pointer. Its second byte never lies in the next page: `JMP ($10FF)` reads $10FF and $1000.
#[inline(always)]
pub(super) fn read_pointer(bus: &mut impl Bus, at: u16) -> u16 {
    u16::from_le_bytes([bus.read(at), bus.read(in_page_of(at, at.wrapping_add(1)))])
}

/// The low byte of `address` in the page of `page`.
#[inline(always)]
pub(super) fn in_page_of(page: u16, address: u16) -> u16 {
    (page & 0xFF00) | (address & 0x00FF)
}
