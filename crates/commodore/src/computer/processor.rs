//! The 6502's turns: its instructions, its interrupts and its traps.
//!
//! Machine code spends much of its time waiting. A loop that comes back to the same registers and has changed
//! nothing can only go on doing so, and its laps are skipped until a chip has something to do.

use typein_machine::{Fault, Io, Machine, Stop, Ticks};
use typein_mos6502::{Cpu, Trap};

use super::Computer;
use crate::chips::board::Bus;
use crate::os::kernal::Outcome;
use crate::os::rom::{RESUME, Routine};

/// What an interrupt has set aside.
#[derive(Clone, Copy)]
pub struct Debt {
    stack: u8,
    pc: u16,
    owed: Ticks,
    in_basic: bool,
}

/// How and when the processor's latest turn began.
#[derive(Clone, Copy, Default)]
pub struct Lap {
    cpu: Cpu,
    start: Ticks,
}

impl Computer {
    /// Runs the 6502 for at least one instruction, and until something else has to happen.
    pub(super) fn execute(&mut self, until: Ticks, io: &mut Io) {
        let (is_probed, pc) = (io.probe.is_armed(), self.cpu.pc);
        if is_probed && !self.board.is_rom(pc) && io.probe.halts(self.source.line_starting_at(pc)) {
            self.pause = Some(Stop::Break);
            return;
        }
        self.basic.is_disturbed = true;
        let theft = self.board.next_theft(io);
        self.board.limit = if is_probed || self.is_frozen { 0 } else { until.min(theft).min(self.board.due) };
        self.skip_laps();
        let (mut cpu, mut bus) = (self.cpu, Bus { board: &mut self.board, io });
        let trap = loop {
            bus.board.reader = cpu.pc;
            let trap = cpu.step(&mut bus);
            let board = &*bus.board;
            let has_lapped = cpu.pc == pc && !board.has_changed && cpu == self.cpu;
            if trap.is_some() || board.now >= board.limit || board.irq && !cpu.flags.interrupt || has_lapped {
                break trap;
            }
        };
        self.cpu = cpu;
        if self.board.now >= theft {
            self.board.suffer_theft(io);
        }
        if let Some(trap) = trap {
            self.spring(trap, io);
        }
    }

    /// If the last turn changed nothing, lets as many more like it pass as end before the limit.
    fn skip_laps(&mut self) {
        let board = &mut self.board;
        let length = board.now - self.lap.start;
        if !std::mem::take(&mut board.has_changed) && self.cpu == self.lap.cpu && length > 0 {
            board.now += board.limit.saturating_sub(board.now + 1) / length * length;
        }
        self.lap = Lap { cpu: self.cpu, start: board.now };
    }

    /// Says whether an interrupt was taken.
    #[inline]
    pub(super) fn interrupt(&mut self, io: &mut Io) -> bool {
        let (is_nmi, now) = (std::mem::take(&mut self.board.nmi), self.board.now);
        let elapsed = now - std::mem::replace(&mut self.interrupted_at, now);
        self.board.has_changed = true;
        // Time spent in Rust meets no stolen cycles, so BASIC pays for them here, all at once.
        if !is_nmi && self.quick_jiffy(io) {
            self.owed += if self.in_basic { self.board.stolen_per_jiffy() } else { 0 };
            return true;
        }
        self.owed += if self.in_basic { self.board.stolen_during(elapsed) } else { 0 };
        if self.in_basic || self.owed > 0 {
            self.set_debt_aside();
        }
        let mut bus = Bus { board: &mut self.board, io };
        if is_nmi {
            self.cpu.nmi(&mut bus);
        }
        is_nmi || self.cpu.irq(&mut bus)
    }

    fn set_debt_aside(&mut self) {
        let stack = self.cpu.s;
        self.interrupted.retain(|debt| debt.stack > stack);
        self.interrupted.push(Debt { stack, pc: self.cpu.pc, owed: self.owed, in_basic: self.in_basic });
        if self.in_basic {
            self.basic_stack = stack;
        }
        (self.cpu.pc, self.owed, self.in_basic) = (RESUME, 0, false);
    }

    fn take_debt_up(&mut self) {
        self.interrupted.retain(|debt| debt.stack >= self.cpu.s);
        match self.interrupted.pop() {
            Some(debt) => (self.cpu.pc, self.owed, self.in_basic) = (debt.pc, debt.owed, debt.in_basic),
            None => self.lacks_routine(RESUME),
        }
    }

    /// Runs the routine that a trap stands for.
    fn spring(&mut self, trap: Trap, io: &mut Io) {
        let routine = self.rom.routine(trap.address);
        let is_idle = matches!(routine, Some(Routine::Kernal(routine)) if self.finds_no_key(routine, io));
        self.board.has_changed |= !is_idle;
        let outcome = match routine {
            Some(Routine::Kernal(routine)) => self.kernal(routine, io),
            Some(Routine::Service(service)) => self.serve(service, io),
            Some(Routine::Arithmetic(routine)) => self.calculate(routine, io),
            Some(Routine::Resume) => return self.take_debt_up(),
            None => return self.jam(trap),
        };
        if outcome == Outcome::Returns {
            self.cpu.rts(self.board.memory.ram.all());
        }
    }

    fn jam(&mut self, trap @ Trap { address, opcode }: Trap) {
        if opcode == self.rom.image[usize::from(address)] && self.rom.covers(address) {
            return self.lacks_routine(address);
        }
        self.finish(Stop::Error(Fault { message: self.source.explain(trap), location: self.location() }));
    }

    fn lacks_routine(&mut self, address: u16) {
        self.lacks(&format!("the ROM routine at ${address:04X} ({address})"));
    }
}
