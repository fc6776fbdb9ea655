//! Branches, jumps, calls and the stack, cycle by cycle.

use super::addressing::{in_page_of, read_pointer};
use super::{Bus, Cpu, Flags, IRQ_VECTOR, Poll};
use crate::opcodes::Mnemonic::{self, *};
use crate::opcodes::{Access, Mode};

impl Cpu {
    #[inline(always)]
    pub(super) fn change_flow(&mut self, bus: &mut impl Bus, mnemonic: Mnemonic, mode: Mode) {
        match mnemonic {
            Jmp => self.pc = self.operand_address(bus, mode, Access::Flow),
            Jsr => {
                let low = self.fetch(bus);
                bus.idle(self.stack_top());
                self.push_pc(bus);
                self.pc = u16::from_le_bytes([low, bus.fetch(self.pc)]);
            }
            Rts => {
                bus.idle(self.pc);
                bus.idle(self.stack_top());
                self.pull_pc(bus);
                bus.idle(self.pc);
                self.pc = self.pc.wrapping_add(1);
            }
            Rti => {
                bus.idle(self.pc);
                bus.idle(self.stack_top());
                self.flags = Flags::from_byte(self.pull_cycle(bus));
                self.pull_pc(bus);
            }
            Brk => {
                self.fetch(bus);
                self.enter_handler(bus, IRQ_VECTOR, self.flags.to_byte() | Flags::BREAK);
            }
            Jam => self.pc = self.pc.wrapping_sub(1),
            _ => self.branch(bus, self.branch_is_taken(mnemonic)),
        }
    }

    #[inline(always)]
    pub(super) fn use_stack(&mut self, bus: &mut impl Bus, mnemonic: Mnemonic) {
        bus.idle(self.pc);
        match mnemonic {
            Pha => self.push_cycle(bus, self.a),
            Php => self.push_cycle(bus, self.flags.to_byte() | Flags::BREAK),
            Pla => {
                bus.idle(self.stack_top());
                let byte = self.pull_cycle(bus);
                self.a = self.set_nz(byte);
            }
            _ => {
                bus.idle(self.stack_top());
                let flags = Flags::from_byte(self.pull_cycle(bus));
                self.set_interrupt_late(flags.interrupt);
                self.flags = flags;
            }
        }
    }

    /// The last five cycles of BRK, IRQ and NMI. The decimal flag stays as it was.
    #[inline(always)]
    pub(super) fn enter_handler(&mut self, bus: &mut impl Bus, vector: u16, status: u8) {
        self.push_pc(bus);
        self.push_cycle(bus, status);
        self.flags.interrupt = true;
        self.poll = Poll::Usual;
        self.pc = read_pointer(bus, vector);
    }

    #[inline(always)]
    fn branch_is_taken(&self, mnemonic: Mnemonic) -> bool {
        match mnemonic {
            Bcc => !self.flags.carry,
            Bcs => self.flags.carry,
            Bne => !self.flags.zero,
            Beq => self.flags.zero,
            Bpl => !self.flags.negative,
            Bmi => self.flags.negative,
            Bvc => !self.flags.overflow,
            _ => self.flags.overflow,
        }
    }

    #[inline(always)]
    fn branch(&mut self, bus: &mut impl Bus, taken: bool) {
        let offset = self.fetch(bus).cast_signed();
        if !taken {
            return;
        }
        bus.idle(self.pc);
        let target = self.pc.wrapping_add_signed(offset.into());
        let uncarried = in_page_of(self.pc, target);
        if uncarried != target {
            bus.idle(uncarried);
        }
        self.pc = target;
    }

    #[inline(always)]
    fn push_cycle(&mut self, bus: &mut impl Bus, byte: u8) {
        bus.write(self.stack_top(), byte);
        self.s = self.s.wrapping_sub(1);
    }

    #[inline(always)]
    fn pull_cycle(&mut self, bus: &mut impl Bus) -> u8 {
        self.s = self.s.wrapping_add(1);
        bus.read(self.stack_top())
    }

    #[inline(always)]
    fn push_pc(&mut self, bus: &mut impl Bus) {
        let [low, high] = self.pc.to_le_bytes();
        self.push_cycle(bus, high);
        self.push_cycle(bus, low);
    }

    #[inline(always)]
    fn pull_pc(&mut self, bus: &mut impl Bus) {
        self.pc = u16::from_le_bytes([self.pull_cycle(bus), self.pull_cycle(bus)]);
    }
}
