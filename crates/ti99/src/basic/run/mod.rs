//! The interpreter: a stack machine that runs compiled operations at the pace of the real machine.
//!
//! An operation happens at an instant, and its cost passes after it. All state is in plain fields, so a run can
//! stop between any two operations. One that has to wait lets some time pass and is tried again.
//!
//! | File | Operations |
//! | --- | --- |
//! | `expressions`, `variables` | Values |
//! | `flow`, `procedures` | Jumps, loops, subroutines and SUB |
//! | `print`, `input`, `files`, `transfer` | Data in and out, and the clauses that say where |
//! | `calls`, `sprites`, `memory` | The built-in subprograms |
//! | `report` | Errors, warnings, breakpoints and the end of a run |
//! | `prompt`, `commands` | The machine's own prompt |

mod calls;
mod commands;
mod expressions;
mod files;
mod flow;
mod input;
mod memory;
mod print;
mod procedures;
mod prompt;
mod report;
mod sprites;
mod transfer;
mod variables;

use std::collections::BTreeMap;
use std::sync::Arc;

use typein_machine::{Chance, Io, Stop, Ticks};

use self::calls::Speech;
use self::files::Channel;
pub use self::flow::Frame;
use self::procedures::Passed;
use self::prompt::Prompt;
use self::report::Handlers;
use self::transfer::Transfer;
use self::variables::Variables;
use super::code::Code;
use super::error::Error;
use super::op::{Address, Op};
use super::program::Source;
use super::random::Random;
use super::{Basic, Cost, Number, Type, compiler};
use crate::chips::FRAME;
use crate::os::keyboard::{self, Interrupt, Keyboard};
use crate::os::screen::{CYAN, LIGHT_GREEN, Screen};
use crate::os::speaker::Speaker;
use crate::os::sprites::Sprites;

/// The work of the frame interrupt is done for this many frames at once.
const INTERRUPT_FRAMES: usize = 4;
/// What each moving sprite takes of a frame.
const MOVING_SPRITE: Cost = Cost(0, 19);

#[derive(Clone, Debug, PartialEq)]
enum State {
    /// The prescan is over, and the program starts at this line or its first.
    Starting(Option<u16>),
    Running,
    Prompt,
    Stopped(Stop),
}

/// Why an operation did not simply finish.
#[derive(Clone, Debug)]
enum Halt {
    /// It has let time pass, and wants to be tried again.
    Again,
    /// It wants to be tried again after the host has heard of this.
    Pause(Box<Stop>),
    Error(Error),
    /// A warning, already shown, that ends the run.
    Warning(Error),
    Unsupported(Box<str>),
    /// A breakpoint, and where CON goes on.
    Break(Address),
    End,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

type Step<T = ()> = Result<T, Halt>;

#[derive(Clone, Debug)]
pub struct Interpreter {
    basic: Basic,
    source: Arc<Source>,
    pub code: Arc<Code>,
    /// The name of the program, once it is not the one that was booted.
    unit: Option<String>,
    /// The programs that follow on the tape.
    tape: Vec<String>,

    state: State,
    /// When the next operation happens.
    time: Ticks,
    next_interrupt: Ticks,
    /// The address of the next operation, and of the statement that is running.
    next: Address,
    statement: Address,
    /// The line that is running, or 0 in a direct statement.
    line: u16,

    numbers: Vec<Number>,
    texts: Vec<Vec<u8>>,
    wholes: Vec<i32>,
    places: Vec<u32>,
    passed: Vec<Passed>,
    pub frames: Vec<Frame>,
    pub variables: Variables,
    /// The index of the next item of DATA.
    datum: usize,
    random: Random,
    chance: Chance,
    handlers: Handlers,
    transfer: Transfer,
    channels: BTreeMap<u8, Channel>,
    /// The bytes that CALL LOAD has written.
    memory: BTreeMap<u16, u8>,
    speech: Speech,
    prompt: Option<Prompt>,

    pub screen: Screen,
    sprites: Sprites,
    speaker: Speaker,
    keyboard: Keyboard,
}

impl Interpreter {
    /// Switches on, with no program.
    pub fn new(basic: Basic, seed: u64) -> Self {
        let mut interpreter = Self {
            basic,
            source: Arc::default(),
            code: Arc::default(),
            unit: None,
            tape: Vec::new(),
            state: State::Stopped(Stop::End),
            time: 0,
            next_interrupt: 0,
            next: 0,
            statement: 0,
            line: 0,
            numbers: Vec::new(),
            texts: Vec::new(),
            wholes: Vec::new(),
            places: Vec::new(),
            passed: Vec::new(),
            frames: Vec::new(),
            variables: Variables::default(),
            datum: 0,
            random: Random::default(),
            chance: Chance::new(seed),
            handlers: Handlers::default(),
            transfer: Transfer::default(),
            channels: BTreeMap::new(),
            memory: BTreeMap::new(),
            speech: Speech::default(),
            prompt: None,
            screen: Screen::default(),
            sprites: Sprites::default(),
            speaker: Speaker::default(),
            keyboard: Keyboard::default(),
        };
        interpreter.restore_screen();
        interpreter.screen.clear();
        interpreter
    }

    /// Loads a program, and either runs it or offers the prompt. Time starts here.
    pub fn boot(&mut self, source: Source, tape: Vec<String>, at_prompt: bool) {
        (self.source, self.tape) = (source.into(), tape);
        (self.time, self.next_interrupt, self.sprites, self.speaker) = Default::default();
        self.screen.clear();
        if at_prompt {
            self.greet();
        } else {
            self.start(None);
        }
    }

    pub fn time(&self) -> Ticks {
        self.time
    }

    pub fn stop(&self) -> Option<&Stop> {
        if let State::Stopped(stop) = &self.state { Some(stop) } else { None }
    }

    /// Does all that happens before `until`, unless something stops it.
    pub fn run(&mut self, until: Ticks, io: &mut Io) -> Option<Stop> {
        while self.time < until {
            if self.time >= self.next_interrupt && self.stop().is_none() {
                self.serve_interrupt(io);
                continue;
            }
            let step = match &self.state {
                State::Running => self.operations(until.min(self.next_interrupt), io),
                &State::Starting(line) => self.enter(line),
                State::Prompt => self.converse(io),
                State::Stopped(stop) => return Some(stop.clone()),
            };
            match step {
                Err(Halt::Pause(stop)) => return Some(*stop),
                Err(halt) => self.halt(halt, io),
                Ok(()) => {}
            }
        }
        None
    }

    /// Brings the sprites and the sound up to `now`, which is no later than the next operation.
    pub fn catch_up(&mut self, now: Ticks, io: &mut Io) {
        self.sprites.catch_up(&mut self.screen.chip, now);
        self.speaker.catch_up(now, io);
    }

    /// The frame interrupt looks for the break and reset keys, and slows BASIC down by the sprites it moves.
    fn serve_interrupt(&mut self, io: &mut Io) {
        self.next_interrupt = self.time + INTERRUPT_FRAMES as Ticks * FRAME;
        self.spend(MOVING_SPRITE.times(INTERRUPT_FRAMES * self.sprites.in_motion()));
        match keyboard::interrupted(&mut io.keys, self.time) {
            Some(Interrupt::Clear) => self.request_break(),
            Some(Interrupt::Quit) if self.allows_quit() => self.quit(io),
            _ => {}
        }
    }

    /// RUN: forgets the variables, and prescans the program.
    fn start(&mut self, line: Option<u16>) {
        self.adopt(compiler::compile(&self.source, self.basic));
        self.time += self.code.prescan;
        self.random = Random::default();
        self.state = State::Starting(line);
    }

    /// Takes up other code, and forgets all that referred to the old.
    fn adopt(&mut self, code: Code) {
        self.variables = Variables::default();
        self.variables.grow(&code.symbols);
        self.code = code.into();
        (self.next, self.statement, self.line, self.datum) = (0, 0, 0, 0);
        self.frames.clear();
        self.clear_operands();
        self.handlers.restart();
    }

    fn enter(&mut self, line: Option<u16>) -> Step {
        self.state = State::Running;
        if let Some((error, line)) = self.code.refusal {
            self.line = line;
            return Err(error.into());
        }
        if !self.basic.is_extended() {
            self.screen.set_backdrop(LIGHT_GREEN);
        }
        line.map_or(Ok(()), |line| self.go_to(line))
    }

    /// What the screen is like outside a program. Characters from 128 keep their patterns.
    fn restore_screen(&mut self) {
        self.screen.restore_characters(b'~');
        self.screen.set_backdrop(CYAN);
        self.screen.cursor = None;
        self.restore_sprites();
    }

    fn clear_operands(&mut self) {
        self.numbers.clear();
        self.texts.clear();
        self.wholes.clear();
        self.places.clear();
        self.passed.clear();
        self.transfer = Transfer::default();
    }

    fn operations(&mut self, until: Ticks, io: &mut Io) -> Step {
        while self.time < until {
            let address = self.next;
            let instruction = *self.code.instructions.get(address as usize).ok_or(Halt::End)?;
            self.next += 1;
            if let Err(halt) = self.execute(instruction.op, io) {
                if matches!(halt, Halt::Again | Halt::Pause(_)) && self.state == State::Running {
                    self.next = address;
                }
                return Err(halt);
            }
            self.time += Ticks::from(instruction.cost);
        }
        Ok(())
    }

    #[inline]
    fn execute(&mut self, op: Op, io: &mut Io) -> Step {
        match op {
            Op::Statement { line, begins_line } => self.begin_statement(line, begins_line, io)?,
            Op::Fail(error) => return Err(error.into()),

            Op::Number(number) => self.numbers.push(number),
            Op::Overflow => self.overflow(false, io)?,
            Op::Text(index) => self.texts.push(self.code.texts[index as usize].clone()),
            Op::Load(variable) => self.load(variable)?,
            Op::Place(variable) => self.place(variable)?,
            Op::Assign(kind, count) => self.assign(kind, count)?,
            Op::Whole(bounds) => self.pop_within(bounds).map(|whole| self.wholes.push(whole))?,
            Op::Negate => self.negate(),
            Op::Operator(word) => self.operator(word, io)?,
            Op::Compare(kind, relation) => self.compare(kind, relation),
            Op::Function(word) => self.function(word, io)?,
            Op::Apply(body) => self.apply(body)?,
            Op::Enter(parameter) => parameter.map_or(Ok(()), |parameter| self.set(parameter))?,
            Op::Leave => self.leave(),

            Op::Jump(address) | Op::Skip(address) => self.next = address,
            Op::JumpUnless(address) if self.pop_number().is_zero() => self.next = address,
            Op::JumpUnless(_) | Op::Line(_) => {}
            Op::Goto(line) => self.go_to(line)?,
            Op::Gosub(line) => self.gosub(line)?,
            Op::Select { lines, subroutine } => self.select(lines, subroutine)?,
            Op::Return(resume) => self.resume(resume)?,
            Op::For { variable, next } => self.begin_loop(variable, next)?,
            Op::Next(variable) => self.repeat_loop(variable, io)?,
            Op::End => return Err(Halt::End),
            Op::Run(line) => self.rerun(line, io)?,
            Op::Chain => self.chain(io)?,

            Op::Breakpoints { lines, set } => self.change_breakpoints(lines, set, io)?,
            Op::Break => return Err(Halt::Break(self.next)),
            Op::Trace(is_on) => self.handlers.is_tracing = is_on,
            Op::OnError(line) => self.handlers.on_error = line,
            Op::OnWarning(action) => self.handlers.on_warning = Some(action),
            Op::OnBreak(action) => self.handlers.on_break = Some(action),
            Op::Randomize { seeded } => self.randomize(seeded),

            Op::Read(kind) => self.read(kind, io)?,
            Op::Restore(line) => self.restore(line)?,
            Op::Transfer => self.transfer = Transfer::default(),
            Op::Clause(clause) => self.clause(clause, io)?,
            Op::BeginPrint => self.begin_print()?,
            Op::Print(kind) => self.print(kind, io)?,
            Op::Tab => self.tab(io)?,
            Op::NextZone => self.next_zone(io)?,
            Op::NextRecord => self.next_record(io)?,
            Op::EndPrint { pending } => self.end_print(pending, io)?,
            Op::Ask => self.ask(io)?,
            Op::Receive(kind) => self.receive(kind, io)?,
            Op::EndInput { pending } => self.end_input(pending),
            Op::Accept(kind) => self.accept(kind, io)?,
            Op::Linput => self.linput(io)?,
            Op::Open => self.open(io)?,
            Op::Close { delete } => self.close(delete, io)?,
            Op::Rewind => self.rewind(io)?,
            Op::Delete => self.delete(io)?,

            Op::Call(call, count) => self.call(call, count.into(), io)?,
            Op::Pass(passing) => self.pass(passing),
            Op::CallSub(index) => self.call_sub(index)?,
            Op::ExitSub => self.exit_sub()?,
        }
        Ok(())
    }

    fn spend(&mut self, cost: Cost) {
        self.time += cost.ticks(self.basic);
    }

    /// Lets the rest of the frame pass, and has the operation tried again unless the break key was struck.
    fn wait(&mut self) -> Halt {
        self.time += FRAME - self.time % FRAME;
        if self.handlers.take_break_key() { Halt::Break(self.statement) } else { Halt::Again }
    }

    #[inline]
    fn pop_number(&mut self) -> Number {
        self.numbers.pop().unwrap_or_default()
    }

    fn pop_text(&mut self) -> Vec<u8> {
        self.texts.pop().unwrap_or_default()
    }

    fn pop_whole(&mut self) -> i32 {
        self.wholes.pop().unwrap_or_default()
    }

    /// The last `N` whole numbers, in the order in which they were written.
    fn pop_wholes<const N: usize>(&mut self) -> [i32; N] {
        let mut wholes = [0; N];
        wholes.iter_mut().rev().for_each(|whole| *whole = self.pop_whole());
        wholes
    }

    /// Stores results in the last places, in the order in which those were written.
    fn give(&mut self, results: &[i32]) -> Step {
        results.iter().rev().try_for_each(|&result| {
            self.numbers.push(result.into());
            self.assign(Type::Number, 1)
        })
    }

    fn give_text(&mut self, text: Vec<u8>) -> Step {
        self.texts.push(text);
        self.assign(Type::Text, 1)
    }
}
