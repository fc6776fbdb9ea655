//! One machine, switched on: the loop that shares time among the chips, the 6502 and the routines in Rust.
//!
//! A routine in Rust acts at once and then *owes* the cycles that the original would have taken. The debt is
//! paid by letting the clock run. An interrupt sets it aside, and returns through a trap that takes it up again.

mod boot;
mod views;

use std::sync::Arc;

use typein_machine::{
    Clock, Disk, Fault, Frame, Io, Letter, Location, Machine, Result, Stop, Table, Ticks, View,
};
use typein_mos6502::{Cpu, FAULT_OPCODE, Trap};

use crate::Kind;
use crate::basic::run::Interpreter;
use crate::chips::board::{Board, Bus};
use crate::os::kernal::Outcome;
use crate::os::rom::{RESUME, Rom, Routine};
use crate::os::{Devices, Map};

#[derive(Clone)]
pub struct Computer {
    pub cpu: Cpu,
    pub board: Board,
    pub rom: &'static Rom,
    pub devices: Devices,
    pub basic: Interpreter,
    /// Whether the interpreter has control, and not the 6502.
    pub in_basic: bool,
    /// The stack pointer as it was when the interpreter last gave control away.
    pub basic_stack: u8,
    pub owed: Ticks,
    interrupted: Vec<Debt>,
    /// Whether the screen editor is in the middle of a line.
    pub is_editing: bool,
    /// Whether the prompt comes back when a program ends.
    pub stays_on: bool,
    /// Set in the copy that draws a picture, where only interrupts may run.
    is_frozen: bool,
    /// Why `run` is to return. A final stop stays.
    pub pause: Option<Stop>,
    /// The names of the unit that was booted, and of the latest that LOAD has put in its place.
    pub first_part: String,
    pub loaded_part: Option<String>,
    /// For machine code that was booted, the address at which each line of its source starts, in rising order.
    pub source_lines: Arc<[(u16, u32)]>,
}

/// What an interrupt has set aside.
#[derive(Clone, Copy)]
struct Debt {
    stack: u8,
    pc: u16,
    owed: Ticks,
    in_basic: bool,
}

impl Computer {
    #[inline(always)]
    pub fn kind(&self) -> Kind {
        self.board.kind
    }

    #[inline(always)]
    pub fn map(&self) -> &Map {
        &self.board.map
    }

    /// A byte of RAM, whatever is switched in above it.
    #[inline(always)]
    pub fn byte(&self, address: u16) -> u8 {
        self.board.memory.ram[address]
    }

    #[inline(always)]
    pub fn word(&self, address: u16) -> u16 {
        self.board.memory.ram.word(address)
    }

    pub fn finish(&mut self, stop: Stop) {
        if !self.pause.as_ref().is_some_and(Stop::is_final) {
            self.pause = Some(stop);
        }
    }

    /// Stops the run for want of something.
    pub fn lacks(&mut self, what: &str) {
        self.finish(Stop::Unsupported(Fault {
            message: format!("typein lacks {what}"),
            location: self.location(),
        }));
    }

    /// Does the next thing, which begins before `until`.
    #[inline(always)]
    fn advance(&mut self, until: Ticks, io: &mut Io) {
        if (self.board.nmi || self.board.irq && !self.cpu.flags.interrupt) && self.interrupt(io) {
            return;
        }
        let room = until.min(self.board.due) - self.board.now;
        if self.owed >= room {
            self.owed -= room;
            self.board.now += room;
            return;
        }
        let room = room - self.owed;
        self.board.now += std::mem::take(&mut self.owed);
        if self.is_frozen && (self.in_basic || !self.cpu.flags.interrupt) {
            self.owed = Ticks::MAX / 2;
        } else if self.in_basic {
            self.interpret(room, io);
        } else {
            self.execute(until, io);
        }
    }

    /// Says whether an interrupt was taken.
    #[inline]
    fn interrupt(&mut self, io: &mut Io) -> bool {
        let is_nmi = std::mem::take(&mut self.board.nmi);
        if !is_nmi && self.quick_jiffy(io) {
            // Time spent in Rust meets no stolen cycles, so it pays for them here, a jiffy's worth at once.
            self.owed += if self.in_basic { self.board.stolen_per_jiffy() } else { 0 };
            return true;
        }
        if self.in_basic || self.owed > 0 {
            let stack = self.cpu.s;
            self.interrupted.retain(|debt| debt.stack > stack);
            self.interrupted.push(Debt { stack, pc: self.cpu.pc, owed: self.owed, in_basic: self.in_basic });
            self.basic_stack = if self.in_basic { stack } else { self.basic_stack };
            (self.cpu.pc, self.owed, self.in_basic) = (RESUME, 0, false);
        }
        let mut bus = Bus { board: &mut self.board, io };
        if is_nmi {
            self.cpu.nmi(&mut bus);
        }
        is_nmi || self.cpu.irq(&mut bus)
    }

    fn resume(&mut self) {
        self.interrupted.retain(|debt| debt.stack >= self.cpu.s);
        match self.interrupted.pop() {
            Some(debt) => (self.cpu.pc, self.owed, self.in_basic) = (debt.pc, debt.owed, debt.in_basic),
            None => self.lacks(&format!("the ROM routine at ${RESUME:04X} ({RESUME})")),
        }
    }

    /// Runs the 6502 for at least one instruction, and until something else has to happen.
    fn execute(&mut self, until: Ticks, io: &mut Io) {
        let is_probed = io.probe.is_armed();
        if is_probed && !self.board.is_rom(self.cpu.pc) {
            let line = self.source_lines.binary_search_by_key(&self.cpu.pc, |line| line.0).ok();
            if io.probe.halts(line.map(|index| self.source_lines[index].1)) {
                self.pause = Some(Stop::Break);
                return;
            }
        }
        self.basic.is_disturbed = true;
        let theft = self.board.next_theft(io);
        self.board.limit = if is_probed || self.is_frozen { 0 } else { until.min(theft).min(self.board.due) };
        let (mut cpu, mut bus) = (self.cpu, Bus { board: &mut self.board, io });
        let trap = loop {
            bus.board.reader = cpu.pc;
            let trap = cpu.step(&mut bus);
            if trap.is_some() || bus.board.now >= bus.board.limit || bus.board.irq && !cpu.flags.interrupt {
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

    fn spring(&mut self, Trap { address, opcode }: Trap, io: &mut Io) {
        let outcome = match self.rom.routine(address) {
            Some(Routine::Kernal(routine)) => self.kernal(routine, io),
            Some(Routine::Service(service)) => self.serve(service, io),
            Some(Routine::Arithmetic(routine)) => self.calculate(routine, io),
            Some(Routine::Resume) => return self.resume(),
            None if opcode == self.rom.image[usize::from(address)] && self.rom.covers(address) => {
                return self.lacks(&format!("the ROM routine at ${address:04X} ({address})"));
            }
            None => {
                let is_marked =
                    opcode == FAULT_OPCODE && self.source_lines.iter().any(|line| line.0 == address);
                let cause = if is_marked {
                    "a line that did not assemble"
                } else {
                    "an opcode that jams the processor"
                };
                let message = format!("{cause}, at ${address:04X}");
                return self.finish(Stop::Error(Fault { message, location: self.location() }));
            }
        };
        if outcome == Outcome::Returns {
            self.cpu.rts(self.board.memory.ram.all());
        }
    }

    /// A copy that has drawn one more frame with the program frozen.
    fn developed(&self) -> (Self, Frame) {
        let spec = self.kind().spec();
        let (mut copy, mut io) = (Self { is_frozen: true, pause: None, ..self.clone() }, self.board.nobody());
        io.frame = Some(Frame::new(spec.width, spec.height));
        copy.board.finished_frame = false;
        // The first frame to end may have begun before the drawing did.
        for _ in 0..2 {
            let until = copy.board.now + 2 * self.board.clock.per_frame;
            while !matches!(copy.run(until, &mut io), Stop::Frame | Stop::Budget) {
                (copy.pause, copy.in_basic) = (None, true);
            }
        }
        (copy, io.frame.unwrap_or_else(|| Frame::new(spec.width, spec.height)))
    }
}

impl Machine for Computer {
    fn run(&mut self, until: Ticks, io: &mut Io) -> Stop {
        self.basic.attention |= io.probe.is_armed();
        self.board.resume(io);
        let stop = loop {
            if self.board.now >= self.board.due {
                self.board.catch_up(io);
            }
            match &self.pause {
                None => {}
                Some(stop) if stop.is_final() => break stop.clone(),
                Some(_) => break self.pause.take().unwrap_or(Stop::Budget),
            }
            if std::mem::take(&mut self.board.finished_frame) {
                break Stop::Frame;
            }
            if self.board.now >= until {
                break Stop::Budget;
            }
            self.advance(until, io);
        };
        self.board.play(io);
        stop
    }

    fn now(&self) -> Ticks {
        self.board.now
    }

    fn clock(&self) -> Clock {
        self.board.clock
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn picture(&self) -> Frame {
        self.developed().1
    }

    fn screen(&self) -> Vec<String> {
        self.screen_rows()
    }

    fn letters(&self) -> Vec<Letter> {
        let (copy, frame) = self.developed();
        copy.letters_in(&frame)
    }

    fn location(&self) -> Option<Location> {
        self.code_location().or_else(|| self.basic_location())
    }

    fn view(&self, what: View) -> Option<Table> {
        self.table(what)
    }

    fn peek(&self, address: u16) -> Option<u8> {
        Some(self.board.peek(address))
    }

    fn poke(&mut self, address: u16, byte: u8) -> Result<()> {
        self.board.write(address, byte, &mut self.board.nobody());
        self.basic.is_disturbed = true;
        Ok(())
    }

    fn save(&self, disk: &mut Disk) {
        self.devices.flush(disk);
    }
}
