//! What each instruction does, grouped by how it uses the bus.
//!
//! Everything here is inlined into one copy for each opcode, where the mnemonic and the mode are constants
//! and every `match` disappears.

use super::flags::{NEGATIVE, OVERFLOW};
use super::{Bus, Cpu};
use crate::opcodes::Mnemonic::{self, *};
use crate::opcodes::{Access, Mode, Opcode};

/// The bits of A that ANE and LXA see as set. It varies between chips; this is the usual value.
const FLOATING_BITS: u8 = 0xEE;

impl Cpu {
    /// Runs the rest of an instruction whose opcode has been fetched. Says whether it was a jam.
    #[inline(always)]
    pub(super) fn execute(&mut self, bus: &mut impl Bus, Opcode { mnemonic, mode }: Opcode) -> bool {
        match mnemonic.access() {
            Access::Read if matches!(mode, Mode::Immediate) => {
                let byte = self.fetch(bus);
                self.consume(mnemonic, byte);
            }
            Access::Read => {
                let address = self.operand_address(bus, mode, Access::Read);
                self.consume(mnemonic, bus.read(address));
            }
            Access::Write => self.store(bus, mnemonic, mode),
            Access::Modify if matches!(mode, Mode::Accumulator) => {
                bus.idle(self.pc);
                self.a = self.modify(mnemonic, self.a);
            }
            Access::Modify => {
                let address = self.operand_address(bus, mode, Access::Modify);
                let old = bus.read(address);
                bus.write(address, old);
                bus.write(address, self.modify(mnemonic, old));
            }
            Access::Register => {
                bus.idle(self.pc);
                self.change_register(mnemonic);
            }
            Access::Stack => self.use_stack(bus, mnemonic),
            Access::Flow => self.change_flow(bus, mnemonic, mode),
        }
        matches!(mnemonic, Jam)
    }

    /// The instructions that read a byte.
    #[inline(always)]
    fn consume(&mut self, mnemonic: Mnemonic, byte: u8) {
        match mnemonic {
            Lda => self.a = self.set_nz(byte),
            Ldx => self.x = self.set_nz(byte),
            Ldy => self.y = self.set_nz(byte),
            And => self.a = self.set_nz(self.a & byte),
            Ora => self.a = self.set_nz(self.a | byte),
            Eor => self.a = self.set_nz(self.a ^ byte),
            Adc => self.add(byte),
            Sbc => self.subtract(byte),
            Cmp => _ = self.compare(self.a, byte),
            Cpx => _ = self.compare(self.x, byte),
            Cpy => _ = self.compare(self.y, byte),
            Bit => {
                self.flags.zero = self.a & byte == 0;
                self.flags.negative = byte & NEGATIVE != 0;
                self.flags.overflow = byte & OVERFLOW != 0;
            }
            Alr => self.a = self.shift_right(self.a & byte, false),
            Anc => {
                self.a = self.set_nz(self.a & byte);
                self.flags.carry = self.flags.negative;
            }
            Ane => self.a = self.set_nz((self.a | FLOATING_BITS) & self.x & byte),
            Arr => self.rotate_through_adder(self.a & byte),
            Las => {
                self.s &= byte;
                self.load_a_and_x(self.s);
            }
            Lax => self.load_a_and_x(byte),
            Lxa => self.load_a_and_x((self.a | FLOATING_BITS) & byte),
            Sbx => self.x = self.compare(self.a & self.x, byte),
            _ => {}
        }
    }

    /// The instructions that write a byte.
    #[inline(always)]
    fn store(&mut self, bus: &mut impl Bus, mnemonic: Mnemonic, mode: Mode) {
        let byte = match mnemonic {
            Sta => self.a,
            Stx | Shx => self.x,
            Sty | Shy => self.y,
            _ => self.a & self.x,
        };
        if matches!(mnemonic, Tas) {
            self.s = byte;
        }
        if matches!(mnemonic, Sha | Shx | Shy | Tas) {
            self.store_masked(bus, mode, byte);
        } else {
            let address = self.operand_address(bus, mode, Access::Write);
            bus.write(address, byte);
        }
    }

    /// The instructions that change a byte. The undocumented ones go on to use the result.
    #[inline(always)]
    fn modify(&mut self, mnemonic: Mnemonic, byte: u8) -> u8 {
        let result = match mnemonic {
            Asl | Slo => self.shift_left(byte, false),
            Rol | Rla => self.shift_left(byte, self.flags.carry),
            Lsr | Sre => self.shift_right(byte, false),
            Ror | Rra => self.shift_right(byte, self.flags.carry),
            Inc | Isc => self.set_nz(byte.wrapping_add(1)),
            _ => self.set_nz(byte.wrapping_sub(1)),
        };
        let then = match mnemonic {
            Slo => Ora,
            Rla => And,
            Sre => Eor,
            Rra => Adc,
            Isc => Sbc,
            Dcp => Cmp,
            _ => Nop,
        };
        self.consume(then, result);
        result
    }

    /// The two-cycle instructions that leave memory alone.
    #[inline(always)]
    fn change_register(&mut self, mnemonic: Mnemonic) {
        match mnemonic {
            Inx => self.x = self.set_nz(self.x.wrapping_add(1)),
            Iny => self.y = self.set_nz(self.y.wrapping_add(1)),
            Dex => self.x = self.set_nz(self.x.wrapping_sub(1)),
            Dey => self.y = self.set_nz(self.y.wrapping_sub(1)),
            Tax => self.x = self.set_nz(self.a),
            Tay => self.y = self.set_nz(self.a),
            Txa => self.a = self.set_nz(self.x),
            Tya => self.a = self.set_nz(self.y),
            Tsx => self.x = self.set_nz(self.s),
            Txs => self.s = self.x,
            Clc => self.flags.carry = false,
            Sec => self.flags.carry = true,
            Cld => self.flags.decimal = false,
            Sed => self.flags.decimal = true,
            Clv => self.flags.overflow = false,
            Cli => self.set_interrupt_late(false),
            Sei => self.set_interrupt_late(true),
            _ => {}
        }
    }

    #[inline(always)]
    fn load_a_and_x(&mut self, byte: u8) {
        self.a = self.set_nz(byte);
        self.x = byte;
    }
}
