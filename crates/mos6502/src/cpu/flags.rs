//! The status register, kept as one `bool` a flag and packed only when it is pushed.

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x02;
const INTERRUPT: u8 = 0x04;
const DECIMAL: u8 = 0x08;
const ALWAYS_SET: u8 = 0x20;
pub(super) const OVERFLOW: u8 = 0x40;
pub(super) const NEGATIVE: u8 = 0x80;

/// The six flags that the chip stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub carry: bool,
    pub zero: bool,
    /// Set when IRQs are masked.
    pub interrupt: bool,
    pub decimal: bool,
    pub overflow: bool,
    pub negative: bool,
}

impl Flags {
    /// The bit that BRK and PHP set in the byte they push, and that interrupts leave clear.
    pub const BREAK: u8 = 0x10;

    /// The byte that an interrupt pushes.
    #[inline(always)]
    pub fn to_byte(self) -> u8 {
        let bit = |set: bool, mask: u8| if set { mask } else { 0 };
        ALWAYS_SET
            | bit(self.carry, CARRY)
            | bit(self.zero, ZERO)
            | bit(self.interrupt, INTERRUPT)
            | bit(self.decimal, DECIMAL)
            | bit(self.overflow, OVERFLOW)
            | bit(self.negative, NEGATIVE)
    }

    /// The flags that PLP takes from a byte.
    #[inline(always)]
    pub fn from_byte(byte: u8) -> Flags {
        Flags {
            carry: byte & CARRY != 0,
            zero: byte & ZERO != 0,
            interrupt: byte & INTERRUPT != 0,
            decimal: byte & DECIMAL != 0,
            overflow: byte & OVERFLOW != 0,
            negative: byte & NEGATIVE != 0,
        }
    }
}
