//! The 6502's turns: its instructions and its interrupts.
//!
//! Machine code spends much of its time waiting. A loop that comes back to the same registers and has changed
//! nothing can only go on doing so, and its iterations are skipped until a chip has something to do.

use typein_machine::{Io, Stop, Ticks};
use typein_mos6502::{Cpu, Trap};

use crate::board::Bus;
use crate::os::System;
use crate::rom::RESUME;

/// What an interrupt has set aside.
#[derive(Clone, Copy)]
struct Suspended {
    stack: u8,
    pc: u16,
    owed: Ticks,
    in_basic: bool,
}

/// How and when the processor's latest turn began.
#[derive(Clone, Copy, Default)]
struct Iteration {
    cpu: Cpu,
    start: Ticks,
}

#[derive(Clone, Default)]
pub struct Processor {
    /// Set in the copy that draws a picture, where only interrupts may run.
    pub is_frozen: bool,
    interrupted: Vec<Suspended>,
    /// When the latest interrupt came.
    interrupted_at: Ticks,
    iteration: Iteration,
}

impl Processor {
    /// Runs the 6502 for at least one instruction, and until something else has to happen.
    #[inline(never)]
    pub fn execute(&mut self, system: &mut System, until: Ticks, io: &mut Io) -> Option<Trap> {
        let (is_probed, pc) = (io.probe.is_armed(), system.cpu.pc);
        if is_probed && !system.board.is_rom(pc) && io.probe.halts(system.source.line_starting_at(pc)) {
            system.pause = Some(Stop::Break);
            return None;
        }
        let stall = system.board.next_dma_stall(io);
        system.board.limit =
            if is_probed || self.is_frozen { 0 } else { until.min(stall).min(system.board.due) };
        self.skip_idle_loop(system);
        let trap = Bus::lend(
            &mut system.board,
            io,
            #[inline(always)]
            |bus| run(&mut system.cpu, bus),
        );
        if system.board.now >= stall {
            system.board.stall(io);
        }
        trap
    }

    /// If the last turn changed nothing, lets as many more like it pass as end before the limit.
    fn skip_idle_loop(&mut self, system: &mut System) {
        let board = &mut system.board;
        let length = board.now - self.iteration.start;
        if !std::mem::take(&mut board.has_changed) && system.cpu == self.iteration.cpu && length > 0 {
            board.now += board.limit.saturating_sub(board.now + 1) / length * length;
        }
        self.iteration = Iteration { cpu: system.cpu, start: board.now };
    }

    /// Says whether an interrupt was taken.
    #[inline(always)]
    pub fn interrupt(&mut self, system: &mut System, io: &mut Io) -> bool {
        let (is_nmi, now) = (std::mem::take(&mut system.board.nmi), system.board.now);
        let elapsed = now - std::mem::replace(&mut self.interrupted_at, now);
        system.board.has_changed = true;
        // Time spent in Rust meets no stolen cycles, so BASIC pays for them here, all at once.
        if !is_nmi && system.quick_jiffy(io) {
            system.owed += if system.in_basic { system.board.stolen_per_jiffy() } else { 0 };
            return true;
        }
        system.owed += if system.in_basic { system.board.stolen_during(elapsed) } else { 0 };
        if system.in_basic || system.owed > 0 {
            self.suspend(system);
        }
        Bus::lend(&mut system.board, io, |bus| {
            if is_nmi {
                system.cpu.nmi(bus);
            }
            is_nmi || system.cpu.irq(bus)
        })
    }

    fn suspend(&mut self, system: &mut System) {
        let stack = system.cpu.s;
        self.interrupted.retain(|suspended| suspended.stack > stack);
        self.interrupted.push(Suspended {
            stack,
            pc: system.cpu.pc,
            owed: system.owed,
            in_basic: system.in_basic,
        });
        if system.in_basic {
            system.basic_stack = stack;
        }
        (system.cpu.pc, system.owed, system.in_basic) = (RESUME, 0, false);
    }

    /// Says whether there was one.
    pub fn resume(&mut self, system: &mut System) -> bool {
        self.interrupted.retain(|suspended| suspended.stack >= system.cpu.s);
        let Some(suspended) = self.interrupted.pop() else { return false };
        (system.cpu.pc, system.owed, system.in_basic) = (suspended.pc, suspended.owed, suspended.in_basic);
        true
    }
}

/// Steps until a trap, the board's limit, an interrupt, or the end of an iteration that has changed nothing.
#[inline(always)]
fn run(registers: &mut Cpu, bus: &mut Bus) -> Option<Trap> {
    let mut cpu = *registers;
    let trap = loop {
        bus.instruction = cpu.pc;
        let trap = cpu.step(bus);
        let board = &*bus.board;
        if trap.is_some()
            || bus.now >= board.limit
            || board.irq && !cpu.flags.interrupt
            || !board.has_changed && cpu == *registers
        {
            break trap;
        }
    };
    *registers = cpu;
    trap
}
