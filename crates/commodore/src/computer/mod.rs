//! One machine, switched on: the loop that shares time among the chips, the 6502 and the routines in Rust.
//!
//! A routine in Rust acts at once and then *owes* the cycles that the original would have taken. The debt is
//! paid by letting the clock run. An interrupt sets it aside, and returns through a trap that takes it up again.

pub mod boot;
mod processor;
mod views;

use typein_machine::{
    Clock, Disk, Fault, Frame, Io, Key, Letter, Location, Machine, Result, Stop, Table, Ticks, View,
};
use typein_mos6502::Trap;

use crate::basic::image;
use crate::basic::vm::Vm;
use crate::board::keyboard;
use crate::memory::SystemRam;
use crate::os::{Outcome, System};
use crate::rom::{RESUME, Routine};
use processor::Processor;

#[derive(Clone)]
pub struct Computer {
    /// BASIC, which owns the system that it runs on.
    vm: Vm<System>,
    processor: Processor,
}

impl Computer {
    pub fn into_system(self) -> System {
        self.vm.host
    }

    /// Does the next thing, which begins before `until`.
    #[inline(always)]
    fn advance(&mut self, until: Ticks, io: &mut Io) {
        let (system, processor) = (&mut self.vm.host, &mut self.processor);
        if (system.board.nmi || system.board.irq && !system.cpu.flags.interrupt)
            && processor.interrupt(system, io)
        {
            return;
        }
        let room = until.min(system.board.due) - system.board.now;
        if system.owed >= room {
            let paid = system.owed.min(until.min(system.board.next_signal(io)) - system.board.now);
            system.owed -= paid;
            system.board.now += paid;
            return;
        }
        let room = room - system.owed;
        system.board.now += std::mem::take(&mut system.owed);
        if processor.is_frozen && (system.in_basic || !system.cpu.flags.interrupt) {
            system.owed = Ticks::MAX / 2;
        } else if system.in_basic {
            self.vm.interpret(room, io);
        } else {
            self.vm.needs_revalidation = true;
            if let Some(trap) = processor.execute(system, until, io) {
                self.handle_trap(trap, io);
            }
        }
    }

    /// Runs the routine that a trap stands for.
    fn handle_trap(&mut self, trap: Trap, io: &mut Io) {
        self.vm.host.at_prompt = self.vm.awaits_command();
        let system = &mut self.vm.host;
        let routine = system.rom.routine(trap.address);
        let is_idle = matches!(routine, Some(Routine::Kernal(routine)) if system.finds_no_key(routine, io));
        system.board.has_changed |= !is_idle;
        match routine {
            Some(Routine::Kernal(routine)) => {
                let outcome = system.kernal(routine, io);
                self.leave_kernal(outcome, io);
            }
            Some(Routine::Service(service)) => self.vm.serve(service, io),
            Some(Routine::Arithmetic(routine)) => self.vm.calculate(routine, io),
            Some(Routine::Resume) if self.processor.resume(system) => {}
            Some(Routine::Resume) => lacks_routine(system, RESUME),
            None => jam(system, trap),
        }
    }

    fn leave_kernal(&mut self, outcome: Outcome, io: &mut Io) {
        let system = &mut self.vm.host;
        match outcome {
            Outcome::Returns => system.cpu.rts(system.board.memory.ram.all()),
            Outcome::Waits | Outcome::Jumps => {}
            Outcome::ColdStart => self.vm.cold_start(io),
            Outcome::WarmStart => self.vm.warm_start(io),
        }
    }

    /// At the prompt, what would end the run is only said, after a reset that spares the program.
    fn recover(&mut self, message: &str, io: &mut Io) {
        self.vm.host.pause = None;
        let outcome = self.vm.host.warm_start(io);
        self.leave_kernal(outcome, io);
        self.vm.complain(message);
    }

    /// A copy that has drawn one more frame with the program frozen.
    fn render_frame(&self) -> (Self, Frame) {
        let (spec, mut copy, mut io) =
            (self.vm.host.kind().spec(), self.clone(), self.vm.host.board.null_io());
        io.frame = Some(Frame::new(spec.width, spec.height));
        (copy.processor.is_frozen, copy.vm.host.pause, copy.vm.host.board.finished_frame) =
            (true, None, false);
        // The first frame to end may have begun before the drawing did.
        for _ in 0..2 {
            let until = copy.now() + 2 * self.clock().per_frame;
            while !matches!(copy.run(until, &mut io), Stop::Frame | Stop::Budget) {
                (copy.vm.host.pause, copy.vm.host.in_basic) = (None, true);
            }
        }
        (copy, io.frame.unwrap_or_else(|| Frame::new(spec.width, spec.height)))
    }
}

fn jam(system: &mut System, trap @ Trap { address, opcode }: Trap) {
    if opcode == system.rom.image[usize::from(address)] && system.rom.covers(address) {
        return lacks_routine(system, address);
    }
    system.finish(Stop::Error(Fault { message: system.source.explain(trap), location: system.location() }));
}

fn lacks_routine(system: &mut System, address: u16) {
    system.lacks(&format!("the ROM routine at ${address:04X} ({address})"));
}

impl Machine for Computer {
    fn run(&mut self, until: Ticks, io: &mut Io) -> Stop {
        self.vm.host.checks_statement |= io.probe.is_armed();
        self.vm.host.board.resume(io);
        let stop = loop {
            let system = &mut self.vm.host;
            if system.board.now >= system.board.due {
                system.board.catch_up(io);
            }
            match &system.pause {
                None => {}
                Some(Stop::Error(fault) | Stop::Unsupported(fault))
                    if system.stays_on && !self.processor.is_frozen =>
                {
                    let message = fault.message.clone();
                    self.recover(&message, io);
                }
                Some(stop) if stop.is_final() => break stop.clone(),
                Some(_) => break system.pause.take().unwrap_or(Stop::Budget),
            }
            if std::mem::take(&mut self.vm.host.board.finished_frame) {
                break Stop::Frame;
            }
            if self.now() >= until {
                break Stop::Budget;
            }
            self.advance(until, io);
        };
        self.vm.host.board.play(io);
        stop
    }

    fn now(&self) -> Ticks {
        self.vm.host.board.now
    }

    fn clock(&self) -> Clock {
        self.vm.host.board.clock
    }

    fn fork(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn picture(&self) -> Frame {
        self.render_frame().1
    }

    fn screen(&self) -> Vec<String> {
        self.screen_rows()
    }

    fn letters(&self) -> Vec<Letter> {
        let (copy, frame) = self.render_frame();
        copy.letters_in(&frame)
    }

    fn location(&self) -> Option<Location> {
        self.vm.host.location()
    }

    fn view(&self, what: View) -> Option<Table> {
        self.table(what)
    }

    fn peek(&self, address: u16) -> Option<u8> {
        Some(self.vm.host.board.peek(address))
    }

    fn poke(&mut self, address: u16, byte: u8) -> Result<()> {
        let board = &mut self.vm.host.board;
        board.write(address, byte, &mut board.null_io());
        self.vm.needs_revalidation = true;
        Ok(())
    }

    fn key_codes(&self, key: Key) -> Vec<u8> {
        let kind = self.vm.host.kind();
        let unshifted = keyboard::press(kind, key).filter(|press| press.shifts == 0);
        let number = unshifted.map(|press| keyboard::number(kind, press.position));
        keyboard::code(kind, key).into_iter().chain(number).collect()
    }

    fn idle_cost(&self) -> u64 {
        1500
    }

    fn save(&self, disk: &mut Disk) {
        self.vm.host.devices.flush(disk);
    }

    fn program(&self) -> Option<Vec<u8>> {
        let (start, end) = (self.vm.word(self.vm.map().text_start), self.vm.word(self.vm.map().variables));
        let text = self.vm.host.board.memory.ram.slice(start, end.checked_sub(start)?.into());
        Some([&start.to_le_bytes(), text].concat()).filter(|file| image::lines(file).next().is_some())
    }
}
