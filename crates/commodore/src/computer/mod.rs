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
use typein_mos6502::{Cpu, SourceMap};

use crate::Kind;
use crate::basic::image;
use crate::basic::run::Interpreter;
use crate::chips::board::{Board, keyboard};
use crate::os::rom::Rom;
use crate::os::{Devices, Map};
use processor::{Debt, Lap};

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
    /// The lines of machine code that was booted.
    pub source: SourceMap,
    lap: Lap,
    /// When the latest interrupt came.
    interrupted_at: Ticks,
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

    #[inline(always)]
    pub fn bytes<const N: usize>(&self, address: u16) -> [u8; N] {
        self.board.memory.ram.bytes(address)
    }

    /// Writes RAM, unseen by the chips and by the watch on compiled text.
    #[inline(always)]
    pub fn set(&mut self, address: u16, byte: u8) {
        self.board.memory.ram[address] = byte;
    }

    #[inline(always)]
    pub fn set_word(&mut self, address: u16, word: u16) {
        self.board.memory.ram.set_word(address, word);
    }

    #[inline(always)]
    pub fn set_bytes<const N: usize>(&mut self, address: u16, bytes: [u8; N]) {
        self.board.memory.ram.set_bytes(address, bytes);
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
                Some(Stop::Error(fault) | Stop::Unsupported(fault)) if self.stays_on && !self.is_frozen => {
                    self.recover(&fault.message.clone(), io);
                }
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

    fn key_codes(&self, key: Key) -> Vec<u8> {
        let unshifted = keyboard::press(self.kind(), key).filter(|press| press.shifts == 0);
        let number = unshifted.map(|press| keyboard::number(self.kind(), press.position));
        keyboard::code(self.kind(), key).into_iter().chain(number).collect()
    }

    fn idle_cost(&self) -> u64 {
        1500
    }

    fn save(&self, disk: &mut Disk) {
        self.devices.flush(disk);
    }

    fn program(&self) -> Option<Vec<u8>> {
        let (start, end) = (self.word(self.map().text_start), self.word(self.map().variables));
        let text = self.board.memory.ram.slice(start, end.checked_sub(start)?.into());
        Some([&start.to_le_bytes(), text].concat()).filter(|file| image::lines(file).next().is_some())
    }
}
