//! The interpreter: a stack machine on the tables in its host's memory.
//!
//! It never recurses and never blocks. What it has yet to do is a [`Frame`]: characters to print,
//! then a [`Task`], then the next operation. It can therefore stop between any two steps, for an interrupt, for
//! machine code, or for the front end.

mod actions;
pub mod arithmetic;
mod code;
mod commands;
mod execute;
mod files;
mod flow;
mod functions;
mod hooks;
mod input;
mod output;
pub mod services;
mod strings;
pub mod variables;

use std::collections::VecDeque;

use typein_machine::Stop;
use typein_mos6502::Cpu;

use crate::Kind;
use crate::basic::float::Float;
use crate::basic::host::Host;
use crate::basic::op::Variable;
use crate::basic::rom::Layout;
use crate::map::Map;
use crate::memory::{Ram, SystemRam};
use code::Code;

pub use flow::Record;

#[derive(Clone)]
pub struct Vm<H> {
    pub host: H,
    rom: &'static Layout,
    code: Code,
    frame: Frame,
    /// The frames of statements that wait for machine code which has called BASIC again.
    outer_frames: Vec<Frame>,
    numbers: Stack<Float>,
    addresses: Stack<u16>,
    /// For each defined function that is running, where to go on and the address of its parameter.
    calls: Vec<(usize, u16)>,
    /// Where each variable was found and what finding it costs, while the table's bounds are `cached_bounds`.
    variable_cache: Box<[(u16, u16); Variable::SLOTS]>,
    cached_bounds: [u8; 6],
    /// What ON has left to count.
    selector: u8,
    parameters: files::Parameters,
    /// The number of the line that was typed, while the rest is tokenized.
    typed_number: Option<u16>,
    /// Machine code or a POKE may have changed what the interpreter relies on.
    pub needs_revalidation: bool,
    /// A direct statement to type when the program has ended.
    pub follow_up: Option<Vec<u8>>,
}

#[derive(Clone, Default)]
struct Frame {
    output: VecDeque<u8>,
    task: Task,
    /// The index of the next operation.
    next: usize,
    /// The address of the latest jump, in case it has to be compiled.
    wanted: u16,
    /// The machine code that the next step called has returned, so that step can finish.
    answered: bool,
}

/// What takes several steps and is not an operation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Task {
    #[default]
    Run,
    /// Reads into the input buffer.
    ReadLine {
        length: u8,
        reader: Reader,
    },
    Typed,
    Crunched,
    List {
        at: u16,
        last: u16,
    },
    /// The program is over, for this reason.
    Ready(Stop),
    Prompt,
    /// Returns to the machine code that started this frame.
    Return,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reader {
    Prompt,
    Input,
    MachineCode,
}

impl<H: Host> Vm<H> {
    pub fn new(host: H) -> Self {
        Self {
            rom: host.rom(),
            host,
            code: Code::default(),
            frame: Frame::default(),
            outer_frames: Vec::new(),
            numbers: Stack { items: [Float::ZERO; 256], top: 0 },
            addresses: Stack { items: [0; 256], top: 0 },
            calls: Vec::new(),
            variable_cache: Box::new([(0, 0); Variable::SLOTS]),
            cached_bounds: [0; 6],
            selector: 0,
            parameters: files::Parameters::default(),
            typed_number: None,
            needs_revalidation: true,
            follow_up: None,
        }
    }

    #[inline(always)]
    fn kind(&self) -> Kind {
        self.host.kind()
    }

    #[inline(always)]
    fn cpu(&self) -> &Cpu {
        self.host.cpu()
    }

    #[inline(always)]
    fn cpu_mut(&mut self) -> &mut Cpu {
        self.host.cpu_and_ram().0
    }

    pub fn awaits_command(&self) -> bool {
        matches!(self.frame.task, Task::ReadLine { reader: Reader::Prompt, .. })
    }
}

impl<H: Host> SystemRam for Vm<H> {
    #[inline(always)]
    fn map(&self) -> &Map {
        self.host.map()
    }

    #[inline(always)]
    fn ram(&self) -> &Ram {
        self.host.ram()
    }

    #[inline(always)]
    fn ram_and_map(&mut self) -> (&mut Ram, &Map) {
        self.host.ram_and_map()
    }
}

/// A ring, so that it needs no checks and an error need not empty it. The processor's stack fills up first.
#[derive(Clone)]
struct Stack<T> {
    items: [T; 256],
    top: u8,
}

impl<T: Copy> Stack<T> {
    #[inline(always)]
    fn push(&mut self, item: T) {
        self.top = self.top.wrapping_add(1);
        self.items[usize::from(self.top)] = item;
    }

    #[inline(always)]
    fn pop(&mut self) -> T {
        self.top = self.top.wrapping_sub(1);
        self.items[usize::from(self.top.wrapping_add(1))]
    }

    #[inline(always)]
    fn last(&mut self) -> &mut T {
        &mut self.items[usize::from(self.top)]
    }
}
