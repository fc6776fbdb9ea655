//! The machine without BASIC: the processor, the board, the devices and the little that the KERNAL keeps in Rust.

use typein_machine::{Fault, Location, Stop, Ticks};
use typein_mos6502::{Cpu, SourceMap};

use super::devices::Devices;
use crate::Kind;
use crate::board::Board;
use crate::map::Map;
use crate::memory::{Ram, SystemRam};
use crate::rom::Rom;

#[derive(Clone)]
pub struct System {
    pub cpu: Cpu,
    pub board: Board,
    pub rom: &'static Rom,
    pub devices: Devices,
    /// The cycles that routines in Rust have taken, and the clock has yet to run.
    pub owed: Ticks,
    /// Whether BASIC has control, and not the 6502.
    pub in_basic: bool,
    /// The stack pointer as it was when BASIC last gave control away.
    pub basic_stack: u8,
    /// BASIC's next statement has to look for RUN/STOP, hooks, changed text and breakpoints.
    pub checks_statement: bool,
    /// Whether the line that is being read is a command for BASIC.
    pub at_prompt: bool,
    /// Whether the screen editor is in the middle of a line.
    pub(super) is_editing: bool,
    /// Whether the prompt comes back when a program ends.
    pub stays_on: bool,
    /// Why the run is to return. A final stop stays.
    pub pause: Option<Stop>,
    /// The names of the unit that was booted, and of the latest that LOAD has put in its place.
    first_part: String,
    pub(super) loaded_part: Option<String>,
    /// The lines of machine code that was booted.
    pub source: SourceMap,
}

impl System {
    pub fn new(board: Board, devices: Devices, first_part: String) -> Self {
        Self {
            cpu: Cpu::default(),
            rom: Rom::of(board.kind),
            board,
            devices,
            owed: 0,
            in_basic: true,
            basic_stack: 0,
            checks_statement: true,
            at_prompt: false,
            is_editing: false,
            stays_on: false,
            pause: None,
            first_part,
            loaded_part: None,
            source: SourceMap::default(),
        }
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        self.board.kind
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

    pub fn location(&self) -> Option<Location> {
        self.code_location().or_else(|| self.basic_location())
    }

    /// The line of assembly that is running, or that called the ROM.
    fn code_location(&self) -> Option<Location> {
        let caller = self.word(self.cpu.stacked(1));
        let line = self.source.line_holding(self.cpu.pc).or_else(|| self.source.line_holding(caller));
        line.filter(|_| !self.in_basic).map(Location::from)
    }

    pub(super) fn basic_location(&self) -> Option<Location> {
        let unit = self.loaded_part.clone().filter(|part| *part != self.first_part);
        (!self.is_direct()).then(|| Location { unit, line: self.word(self.map().line).into() })
    }
}

impl SystemRam for System {
    #[inline(always)]
    fn map(&self) -> &Map {
        &self.board.map
    }

    #[inline(always)]
    fn ram(&self) -> &Ram {
        &self.board.memory.ram
    }

    #[inline(always)]
    fn ram_and_map(&mut self) -> (&mut Ram, &Map) {
        (&mut self.board.memory.ram, &self.board.map)
    }
}
