//! The machine as a whole: the loop that runs the processor, takes its interrupts and serves its traps.

pub mod boot;
mod views;

use typein_machine::{
    Clock, Disk, Fault, Frame, Io, Key, Keys, Letter, Location, Machine, Result, Stop, Table, Ticks, View,
};
use typein_mos6502::{Cpu, SourceMap, Trap};

use crate::addresses::{LOMEM, WARMSV};
use crate::basic::image::Image;
use crate::basic::run::{Interpreter, State};
use crate::board::{Bus, Hardware};
use crate::chips::{HEIGHT, WIDTH, keyboard};
use crate::os::rom::{self, Routine};
use crate::os::{Flow, Os, System, unsupported};

#[derive(Clone)]
pub struct Computer {
    pub cpu: Cpu,
    pub hardware: Box<Hardware>,
    pub os: Os,
    pub basic: State,
    pub source: SourceMap,
    /// For each value of the stack pointer, the cycles that have to pass before the next trap at that depth.
    /// An interrupt runs deeper, and so has a count of its own.
    pending_cycles: [u32; 256],
    /// The processor as the outermost interrupt last found it.
    interrupted: Cpu,
    verdict: Option<Stop>,
}

impl Computer {
    pub fn new(hardware: Box<Hardware>, os: Os) -> Self {
        let (cpu, basic, source) = Default::default();
        Self { cpu, hardware, os, basic, source, pending_cycles: [0; _], interrupted: cpu, verdict: None }
    }

    /// Works on the system or on BASIC from outside, at no cost in time.
    pub fn operate<T>(&mut self, io: &mut Io, work: impl FnOnce(&mut Interpreter) -> T) -> T {
        (self.verdict, self.pending_cycles) = (None, [0; _]);
        let bus = Bus { hardware: &mut self.hardware, io };
        let mut system = System { cpu: &mut self.cpu, bus, os: &mut self.os, spent: 0 };
        work(&mut Interpreter { system: &mut system, state: &mut self.basic })
    }

    /// A copy that has drawn a frame with its program frozen, after a vertical blank has brought the chips up
    /// to date. Interrupts go on.
    pub fn frozen(&self) -> (Self, Frame) {
        let (mut copy, mut io) = (self.clone(), self.idle_io());
        let memory = &mut copy.hardware.memory;
        match self.is_in_interrupt() {
            true => memory.set_word(self.return_slot(), rom::FROZEN),
            false => copy.cpu.pc = rom::FROZEN,
        }
        (copy.verdict, copy.hardware.signals.frame) = (None, false);
        io.frame = Some(Frame::new(WIDTH, HEIGHT));
        let (until, mut frames) = (self.now() + 3 * self.clock().per_frame, 0);
        while frames < 2 {
            match copy.advance(until, &mut io) {
                Stop::Frame => frames += 1,
                Stop::Budget => break,
                _ => copy.cpu.pc = rom::FROZEN,
            }
        }
        (copy, io.frame.unwrap_or_else(|| Frame::new(WIDTH, HEIGHT)))
    }

    /// A null `Io`: no keys and no disk.
    pub fn idle_io(&self) -> Io {
        Io::new(Keys::new(self.clock()), Disk::default())
    }

    /// Where the program is, whether or not an interrupt is being served.
    pub fn program_counter(&self) -> u16 {
        if self.is_in_interrupt() { self.interrupted.pc } else { self.cpu.pc }
    }

    fn is_in_interrupt(&self) -> bool {
        self.cpu.s < self.interrupted.s
            && self.hardware.memory.word(self.return_slot()) == self.interrupted.pc
    }

    /// Where the outermost interrupt pushed the address that it returns to.
    fn return_slot(&self) -> u16 {
        self.interrupted.stacked(0) - 1
    }

    fn advance(&mut self, until: Ticks, io: &mut Io) -> Stop {
        let is_probed = io.probe.is_armed();
        loop {
            if self.hardware.beam.used >= self.hardware.beam.limit {
                Bus { hardware: &mut self.hardware, io }.service_events();
                self.take_interrupts(io);
                if std::mem::take(&mut self.hardware.signals.frame) && io.frame.is_some() {
                    return Stop::Frame;
                }
                if self.now() >= until {
                    return Stop::Budget;
                }
                continue;
            }
            if is_probed && self.is_halted_by_probe(io) {
                return Stop::Break;
            }
            let bus = Bus { hardware: &mut self.hardware, io };
            if let Some(trap) = bus.run(&mut self.cpu, until, is_probed)
                && let Err(stop) = self.serve(trap, until, io)
            {
                return stop;
            }
        }
    }

    fn take_interrupts(&mut self, io: &mut Io) {
        let (signals, wants_irq) = (&mut self.hardware.signals, self.hardware.pokey.wants_irq());
        let (reset, nmi) = (std::mem::take(&mut signals.reset), std::mem::take(&mut signals.nmi));
        if reset {
            self.hardware.memory.switch(self.os.has_cartridge(), true);
            (self.cpu.pc, self.pending_cycles) = (WARMSV, [0; _]);
        } else if nmi || wants_irq {
            if !self.is_in_interrupt() {
                self.interrupted = self.cpu;
            }
            Bus { hardware: &mut self.hardware, io }.interrupt(&mut self.cpu, nmi);
            if wants_irq {
                // The line stays low until it is served, so it is looked at after every instruction.
                self.hardware.beam.limit = self.hardware.beam.limit.min(self.hardware.beam.used + 1);
            }
        }
    }

    /// Asks the probe about the program's own machine code. BASIC asks about its statements.
    fn is_halted_by_probe(&self, io: &mut Io) -> bool {
        let pc = self.cpu.pc;
        !self.hardware.memory.is_rom(pc)
            && !self.is_in_interrupt()
            && io.probe.halts(self.source.line_starting_at(pc))
    }

    /// Lets the time that is owed pass or, if there is none, runs the trap's routine.
    fn serve(&mut self, trap: Trap, until: Ticks, io: &mut Io) -> Flow {
        let Some(routine) = rom::routine_at(trap.address) else { return Err(self.jam(trap)) };
        // Reaching a trap costs nothing, so it does not matter how often a wait is cut short.
        self.hardware.beam.used -= 1;
        let (depth, mut bus) = (usize::from(self.cpu.s), Bus { hardware: &mut self.hardware, io });
        if self.pending_cycles[depth] > 0 {
            self.pending_cycles[depth] = bus.pass(self.pending_cycles[depth], until);
            return Ok(());
        }
        self.cpu.pc = trap.address + rom::TRAP_SIZE;
        let mut system = System { cpu: &mut self.cpu, bus, os: &mut self.os, spent: 0 };
        let mut basic = Interpreter { system: &mut system, state: &mut self.basic };
        match routine {
            Routine::BasicStep => basic.step()?,
            Routine::BasicStart => basic.start(),
            _ => system.run(routine)?,
        }
        self.pending_cycles[depth] = system.spent;
        self.hardware.beam.used += 1;
        Ok(())
    }

    fn jam(&self, trap @ Trap { address, opcode }: Trap) -> Stop {
        if self.hardware.memory.is_rom(address) || rom::is_empty(address, opcode) {
            return unsupported(format!("the ROM routine at ${address:04X} ({address})"));
        }
        Stop::Error(Fault { message: self.source.explain(trap), location: None })
    }
}

impl Machine for Computer {
    fn run(&mut self, until: Ticks, io: &mut Io) -> Stop {
        if let Some(verdict) = &self.verdict {
            return verdict.clone();
        }
        if self.now() >= until {
            return Stop::Budget;
        }
        let mut stop = self.advance(until, io);
        while let Some(fault) = stop.fault().filter(|_| self.os.stays_on) {
            self.operate(io, |basic| {
                basic.system.recover(&fault.message);
                basic.start();
            });
            stop = self.advance(until, io);
        }
        Bus { hardware: &mut self.hardware, io }.flush_sound();
        if let Stop::Error(fault) | Stop::Unsupported(fault) = &mut stop {
            fault.location = self.location();
        }
        self.verdict = stop.is_final().then(|| stop.clone());
        stop
    }

    fn now(&self) -> Ticks {
        self.hardware.beam.line_start
    }

    fn clock(&self) -> Clock {
        self.hardware.beam.standard.clock()
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn picture(&self) -> Frame {
        self.frozen().1
    }

    fn screen(&self) -> Vec<String> {
        views::screen(&self.frozen().0.hardware)
    }

    fn letters(&self) -> Vec<Letter> {
        let (still, picture) = self.frozen();
        views::letters(&still.hardware, &picture)
    }

    fn location(&self) -> Option<Location> {
        self.basic.location().or_else(|| self.source.line_holding(self.program_counter()).map(Location::from))
    }

    fn view(&self, what: View) -> Option<Table> {
        views::view(self, what)
    }

    fn peek(&self, address: u16) -> Option<u8> {
        Some(self.hardware.peek(address))
    }

    fn poke(&mut self, address: u16, byte: u8) -> Result<()> {
        let io = &mut self.idle_io();
        Bus { hardware: &mut self.hardware, io }.store(address, byte);
        Ok(())
    }

    fn key_codes(&self, key: Key) -> Vec<u8> {
        keyboard::numbers(key)
    }

    fn idle_cost(&self) -> u64 {
        20_000
    }

    fn save(&self, disk: &mut Disk) {
        self.os.files.save(disk);
    }

    /// As SAVE would write it.
    fn program(&self) -> Option<Vec<u8>> {
        let memory = &self.hardware.memory;
        let pointers: [u16; 7] = std::array::from_fn(|index| memory.word(LOMEM + 2 * index as u16));
        let header = pointers.map(|pointer| pointer.wrapping_sub(pointers[0]).to_le_bytes());
        let tables = (pointers[1]..pointers[6]).map(|address| memory[address]);
        let file = Vec::from_iter(header.into_iter().flatten().chain(tables));
        Image::read(&file).ok()?.lines().next().map(|_| file.clone())
    }
}
