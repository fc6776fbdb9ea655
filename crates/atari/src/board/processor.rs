//! The bus as the 6502 sees it, where every access takes a slot.
//!
//! This is the emulator's inner loop. The count of slots is kept apart from the hardware, so that it can stay in
//! a register of the host, and is handed over only when a chip is touched.
//!
//! Machine code spends much of its time waiting for the next frame. A loop that comes back to the same registers
//! without writing or touching a chip can only go on doing so, and its laps are skipped up to the next interrupt.

use typein_machine::Ticks;
use typein_mos6502::{Cpu, Trap};

use super::Bus;
use super::bus::is_watched;
use crate::chips::Memory;

struct Slots<'a> {
    bus: Bus<'a>,
    /// Below zero while a lap that began in the scan line before is being finished.
    used: i32,
    /// The beam's limit or less. A chip that is touched may lower it.
    limit: i32,
    /// Nothing has been written, and no chip read.
    is_undisturbed: bool,
}

impl Bus<'_> {
    /// Runs 6502 code up to a trap, to `until` or to something that the processor has to hear of, or for just one
    /// instruction.
    pub fn run(self, registers: &mut Cpu, until: Ticks, just_one: bool) -> Option<Trap> {
        let (mut cpu, mut slots) = (*registers, Slots::new(self));
        // A lap is counted from where this stretch of a scan line began, which `registers` holds.
        let (mut first_slot, mut first_pc) = (slots.used, cpu.pc);
        if just_one {
            slots.limit = 0;
        }
        let trap = loop {
            slots.bus.hardware.instruction = cpu.pc;
            let trap = cpu.step(&mut slots);
            if trap.is_some() {
                break trap;
            }
            if !slots.is_at_limit() {
                if cpu.pc != first_pc
                    || !std::mem::take(&mut slots.is_undisturbed)
                    || !is_same(cpu, registers)
                {
                    continue;
                }
                let lap = (slots.used - first_slot).cast_unsigned();
                slots.used = slots.with_chips(|bus| bus.skip_laps(lap, until));
                slots.take_limit();
                if !slots.is_at_limit() {
                    continue;
                }
            }
            if just_one || !slots.with_chips(|bus| bus.goes_on(until)) {
                break None;
            }
            slots.take_limit();
            (*registers, first_slot, first_pc, slots.is_undisturbed) = (cpu, slots.used, cpu.pc, true);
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

/// Takes a copy, so that the running processor's address is never taken.
#[inline(never)]
fn is_same(now: Cpu, then: &Cpu) -> bool {
    now == *then
}

impl<'a> Slots<'a> {
    fn new(bus: Bus<'a>) -> Self {
        let beam = &bus.hardware.beam;
        Self { used: beam.used.cast_signed(), limit: beam.limit.cast_signed(), bus, is_undisturbed: true }
    }

    #[inline(always)]
    fn take_limit(&mut self) {
        self.limit = self.bus.hardware.beam.limit.cast_signed();
    }

    #[inline(always)]
    fn is_at_limit(&self) -> bool {
        self.used >= self.limit
    }

    #[inline(always)]
    fn with_chips<T>(&mut self, access: impl FnOnce(&mut Bus) -> T) -> T {
        std::hint::cold_path();
        (self.bus.hardware.beam.used, self.is_undisturbed) = (self.used.cast_unsigned(), false);
        let result = access(&mut Bus { hardware: self.bus.hardware, io: self.bus.io });
        let beam = &self.bus.hardware.beam;
        (self.used, self.limit) = (beam.used.cast_signed(), self.limit.min(beam.limit.cast_signed()));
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
