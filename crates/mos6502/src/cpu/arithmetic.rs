//! The adder and the shifter.
//!
//! Decimal mode is the NMOS chip's, for digits above 9 too. SBC sets every flag as it would in binary.
//! ADC takes Z from the binary sum, and N and V from the sum with only its low digit corrected.

use super::Cpu;
use super::flags::NEGATIVE;

const LOW_DIGIT: u8 = 0x0F;
const HIGH_DIGIT: u8 = 0xF0;

impl Cpu {
    /// Sets N and Z from a byte, as a load does, and returns the byte.
    #[inline(always)]
    pub fn set_nz(&mut self, byte: u8) -> u8 {
        self.flags.zero = byte == 0;
        self.flags.negative = byte & NEGATIVE != 0;
        byte
    }

    #[inline(always)]
    pub(super) fn add(&mut self, byte: u8) {
        if self.flags.decimal { *self = self.with_decimal_sum(byte) } else { self.add_binary(byte) }
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, byte: u8) {
        if self.flags.decimal { *self = self.with_decimal_difference(byte) } else { self.add_binary(!byte) }
    }

    /// Sets the flags as CMP does and returns the difference.
    #[inline(always)]
    pub(super) fn compare(&mut self, register: u8, byte: u8) -> u8 {
        self.flags.carry = register >= byte;
        self.set_nz(register.wrapping_sub(byte))
    }

    #[inline(always)]
    pub(super) fn shift_left(&mut self, byte: u8, incoming: bool) -> u8 {
        self.flags.carry = byte & NEGATIVE != 0;
        self.set_nz(byte << 1 | u8::from(incoming))
    }

    #[inline(always)]
    pub(super) fn shift_right(&mut self, byte: u8, incoming: bool) -> u8 {
        self.flags.carry = byte & 1 != 0;
        self.set_nz(byte >> 1 | u8::from(incoming) << 7)
    }

    /// ARR: a rotation whose carry, overflow and decimal correction come from adding the byte to itself.
    #[inline(always)]
    pub(super) fn rotate_through_adder(&mut self, byte: u8) {
        self.a = self.shift_right(byte, self.flags.carry);
        self.flags.overflow = (byte ^ byte << 1) & NEGATIVE != 0;
        self.flags.carry = byte & NEGATIVE != 0;
        if self.flags.decimal {
            if byte & LOW_DIGIT >= 5 {
                self.a = (self.a & HIGH_DIGIT) | (self.a.wrapping_add(0x06) & LOW_DIGIT);
            }
            self.flags.carry = byte >> 4 >= 5;
            if self.flags.carry {
                self.a = self.a.wrapping_add(0x60);
            }
        }
    }

    #[inline(always)]
    fn add_binary(&mut self, byte: u8) {
        let sum = u16::from(self.a) + u16::from(byte) + u16::from(self.flags.carry);
        self.flags.carry = sum > 0xFF;
        self.flags.overflow = overflows(self.a, byte, sum as u8);
        self.a = self.set_nz(sum as u8);
    }

    #[cold]
    #[inline(never)]
    fn with_decimal_sum(mut self, byte: u8) -> Self {
        let carry = u8::from(self.flags.carry);
        let mut low = (self.a & LOW_DIGIT) + (byte & LOW_DIGIT) + carry;
        if low > 9 {
            low = 0x10 | ((low + 6) & LOW_DIGIT);
        }
        let sum = u16::from(self.a & HIGH_DIGIT) + u16::from(byte & HIGH_DIGIT) + u16::from(low);
        self.flags.zero = self.a.wrapping_add(byte).wrapping_add(carry) == 0;
        self.flags.negative = sum as u8 & NEGATIVE != 0;
        self.flags.overflow = overflows(self.a, byte, sum as u8);
        self.flags.carry = sum >= 0xA0;
        self.a = if self.flags.carry { sum + 0x60 } else { sum } as u8;
        self
    }

    #[cold]
    #[inline(never)]
    fn with_decimal_difference(mut self, byte: u8) -> Self {
        let borrow = i16::from(!self.flags.carry);
        let mut low = i16::from(self.a & LOW_DIGIT) - i16::from(byte & LOW_DIGIT) - borrow;
        if low < 0 {
            low = ((low - 6) & 0x0F) - 0x10;
        }
        let difference = i16::from(self.a & HIGH_DIGIT) - i16::from(byte & HIGH_DIGIT) + low;
        self.add_binary(!byte);
        self.a = if difference < 0 { difference - 0x60 } else { difference } as u8;
        self
    }
}

/// Whether two bytes of one sign gave a sum of the other.
#[inline(always)]
fn overflows(left: u8, right: u8, sum: u8) -> bool {
    (left ^ sum) & (right ^ sum) & NEGATIVE != 0
}
