//! The bus as the 6502 sees it, where every access takes a slot.
//!
//! This is the emulator's inner loop. The count of slots is kept apart from the hardware, so that it can stay in
//! a register of the host, and is handed over only when a chip is touched.
//!
//! Machine code spends much of its time waiting for the next frame. A loop that comes back to the same registers
//! without writing or touching a chip can only go on doing so, and its laps are skipped up to the next interrupt.

use typein_machine::Ticks;
use typein_mos6502::{Cpu, Trap};

use super::bus::is_watched;
use super::{Bus, Memory};

struct Slots<'a> {
    bus: Bus<'a>,
    /// Below zero while a lap that began in the scan line before is being finished.
    used: i32,
    /// Nothing has been written, and no chip read.
    is_undisturbed: bool,
}

impl Bus<'_> {
    /// Runs 6502 code up to the beam's limit or a trap, or for just one instruction. An idle loop goes on beyond
    /// the limit, but not beyond `until`.
    pub fn run(self, registers: &mut Cpu, until: Ticks, just_one: bool) -> Option<Trap> {
        let (mut cpu, mut slots) = (*registers, Slots::new(self));
        let (first_slot, first_pc) = (slots.used, cpu.pc);
        let trap = loop {
            slots.bus.hardware.instruction = cpu.pc;
            let trap = cpu.step(&mut slots);
            if trap.is_some() || just_one || slots.is_at_limit() {
                break trap;
            }
            if cpu.pc == first_pc && std::mem::take(&mut slots.is_undisturbed) && cpu == *registers {
                let lap = (slots.used - first_slot).cast_unsigned();
                slots.used = slots.with_chips(|bus| bus.skip_laps(lap, until));
                if slots.is_at_limit() {
                    break None;
                }
            }
        };
        (*registers, slots.bus.hardware.beam.used) = (cpu, slots.used.cast_unsigned());
        trap
    }

    /// Sends the processor into its NMI routine, or else into its IRQ routine unless that is masked.
    pub fn interrupt(self, cpu: &mut Cpu, is_nmi: bool) {
        let mut slots = Slots::new(self);
        if is_nmi {
            cpu.nmi(&mut slots);
        } else {
            cpu.irq(&mut slots);
        }
        slots.bus.hardware.beam.used = slots.used.cast_unsigned();
    }

    /// Moves the beam and its limit on to the next thing that the processor has to hear of. Gives the slot at
    /// which the last lap before that begins.
    #[inline(never)]
    fn skip_laps(&mut self, lap: u32, until: Ticks) -> i32 {
        // The end of the frame comes long before these cycles have passed.
        let passed = u32::MAX - self.pass(u32::MAX, until);
        let beam = &mut self.hardware.beam;
        beam.limit = beam.used;
        beam.used.cast_signed() - (passed % lap).cast_signed()
    }
}

impl<'a> Slots<'a> {
    fn new(bus: Bus<'a>) -> Self {
        Self { used: bus.hardware.beam.used.cast_signed(), bus, is_undisturbed: true }
    }

    #[inline(always)]
    fn is_at_limit(&self) -> bool {
        self.used >= self.bus.hardware.beam.limit.cast_signed()
    }

    #[inline(always)]
    fn with_chips<T>(&mut self, access: impl FnOnce(&mut Bus) -> T) -> T {
        (self.bus.hardware.beam.used, self.is_undisturbed) = (self.used.cast_unsigned(), false);
        let result = access(&mut Bus { hardware: self.bus.hardware, io: self.bus.io });
        self.used = self.bus.hardware.beam.used.cast_signed();
        result
    }
}

impl typein_mos6502::Bus for Slots<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.used += 1;
        match is_watched(address) {
            true => self.with_chips(|bus| bus.load_watched(address)),
            false => self.bus.hardware.memory[address],
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, byte: u8) {
        (self.used, self.is_undisturbed) = (self.used + 1, false);
        match Memory::is_chip(address) {
            true => self.with_chips(|bus| bus.write_chip(address, byte)),
            false => self.bus.hardware.memory.set(address, byte),
        }
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        self.used += 1;
        self.bus.hardware.memory[address]
    }

    #[inline(always)]
    fn idle(&mut self, _: u16) {
        self.used += 1;
    }
}
