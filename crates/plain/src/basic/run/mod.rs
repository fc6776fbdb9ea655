//! The virtual machine, which runs [`Code`] at the pace of a home computer.
//!
//! A statement pays for its time as it begins, and a run can stop only there, or at a call that waits. Such a call
//! lets some time pass and is tried again.
//!
//! | File | Job |
//! | --- | --- |
//! | `dispatch` | The inner loop, and the way from a call to its code |
//! | `memory`, `functions` | Variables and arrays, and the functions of values |
//! | `flow`, `traps` | Loops, subroutines and DEF functions; errors, events and the end of a run |
//! | `print`, `input`, `files` | Data in and out |
//! | `devices` | The screen, the keys, the beeper and the few addresses |
//! | `programs`, `prompt` | Loading, chaining and editing programs |

mod devices;
mod dispatch;
mod files;
mod flow;
mod functions;
mod input;
mod memory;
mod print;
mod programs;
mod prompt;
mod traps;

use std::collections::VecDeque;
use std::sync::Arc;

use typein_machine::{Io, Location, Setup, Stop, Ticks};

use self::files::{Files, Target};
pub use self::flow::Frame;
use self::memory::Memory;
use self::traps::Traps;
use super::code::{Address, Code, DIRECT};
use super::error::Error;
use super::random::Random;
use super::source::Source;
use super::using::Format;
use super::value::Value;
use crate::os::calendar::Calendar;
use crate::os::editor::Editor;
use crate::os::keyboard::Keyboard;
use crate::os::music::Player;
use crate::os::screen::Screen;
use crate::os::speaker::Speaker;
use crate::os::{FRAME, SECOND};

/// How often the break key and the events are looked for.
const POLL: Ticks = SECOND / 10;

#[derive(Clone, Debug, PartialEq)]
enum State {
    Running,
    Prompt,
    Stopped(Stop),
}

/// Why an operation did not simply finish.
#[derive(Clone, Debug)]
enum Halt {
    /// It is done, but has changed something that the inner loop takes as given.
    Yield,
    /// It has let time pass, and wants to be tried again.
    Again,
    /// It wants to be tried again once the host has heard that the keys are spent.
    Starved,
    /// The probe wants a halt before this statement.
    Probed,
    Error(Error),
    Unsupported(Box<str>),
    /// STOP.
    Break,
    End,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

type Step<T = ()> = Result<T, Halt>;

/// The values of a call's operands. The parser has checked their number, their types and their bounds.
#[derive(Clone, Debug, Default)]
struct Arguments(Vec<Option<Value>>);

impl Arguments {
    fn get(&self, index: usize) -> Option<&Value> {
        self.0.get(index)?.as_ref()
    }

    fn value(&self, index: usize) -> &Value {
        const ZERO: &Value = &Value::Single(0.0);
        self.get(index).unwrap_or(ZERO)
    }

    fn single(&self, index: usize) -> f32 {
        self.value(index).single()
    }

    fn text(&self, index: usize) -> &[u8] {
        self.value(index).bytes()
    }

    /// A whole number that may be omitted. A negative one is 0.
    fn optional(&self, index: usize) -> Option<usize> {
        self.get(index).map(|value| value.single() as usize)
    }

    fn whole(&self, index: usize) -> usize {
        self.single(index) as usize
    }

    /// Sixteen bits, with or without a sign.
    fn word(&self, index: usize) -> u16 {
        self.single(index) as i32 as u16
    }

    fn line(&self, index: usize) -> Option<u16> {
        self.get(index).map(|_| self.word(index))
    }
}

#[derive(Clone, Debug)]
pub struct Interpreter {
    pub source: Arc<Source>,
    pub code: Arc<Code>,
    /// Whether the source has been edited since it was compiled.
    is_stale: bool,
    /// The name of the program, once it is not the one that was booted.
    unit: Option<String>,
    seed: u64,
    has_prompt: bool,

    state: State,
    time: Ticks,
    /// Nothing runs before this time, which is when a tune ends.
    wakes: Ticks,
    next_poll: Ticks,
    /// The address of the next operation, and of the statement that is running.
    next: Address,
    statement: Address,
    /// Where CONT goes on.
    continuation: Option<Address>,
    is_tracing: bool,
    /// The next number that AUTO offers, and its step.
    auto: Option<(u16, u16)>,

    pub memory: Memory,
    pub frames: Vec<Frame>,
    /// For each DEF function, the index of its definition.
    definitions: Vec<Option<u32>>,
    /// The index of the next item of DATA.
    datum: usize,
    random: Random,
    traps: Traps,
    arguments: Arguments,

    files: Files,
    /// Where the statement at hand prints or reads, and in what format.
    target: Target,
    format: Option<Format>,
    /// What a person has answered, for the rest of an INPUT.
    answers: VecDeque<Value>,
    /// The keys that INPUT$ has so far, and when `INKEY$(n)` gives up.
    collected: Vec<u8>,
    deadline: Option<Ticks>,
    editor: Option<Editor>,
    /// The segment that DEF SEG has chosen, if not BASIC's own.
    segment: Option<u16>,
    shows_keys: bool,

    pub screen: Screen,
    pub keyboard: Keyboard,
    pub speaker: Speaker,
    player: Player,
    calendar: Calendar,
}

impl Interpreter {
    /// Switches on, with no program.
    pub fn new(setup: &Setup) -> Self {
        Self {
            source: Arc::default(),
            code: Arc::default(),
            is_stale: true,
            unit: None,
            seed: setup.seed,
            has_prompt: false,
            state: State::Stopped(Stop::End),
            time: 0,
            wakes: 0,
            next_poll: 0,
            next: 0,
            statement: 0,
            continuation: None,
            is_tracing: false,
            auto: None,
            memory: Memory::default(),
            frames: Vec::new(),
            definitions: Vec::new(),
            datum: 0,
            random: Random::new(setup.seed),
            traps: Traps::default(),
            arguments: Arguments::default(),
            files: Files::default(),
            target: Target::Console,
            format: None,
            answers: VecDeque::new(),
            collected: Vec::new(),
            deadline: None,
            editor: None,
            segment: None,
            shows_keys: false,
            screen: Screen::default(),
            keyboard: Keyboard::default(),
            speaker: Speaker::default(),
            player: Player::default(),
            calendar: Calendar::new(setup.date),
        }
    }

    /// Loads a program, and either runs it or offers the prompt. Time starts here.
    pub fn boot(&mut self, source: Source, at_prompt: bool) {
        (self.time, self.wakes, self.next_poll, self.speaker) = Default::default();
        self.has_prompt = at_prompt;
        self.screen.clear();
        self.adopt(source);
        self.state = State::Running;
        if at_prompt {
            self.greet();
        }
    }

    pub fn time(&self) -> Ticks {
        self.time
    }

    /// The last line of the program that has begun.
    pub fn location(&self) -> Option<Location> {
        let line = self.code.line_at(self.statement);
        (line != DIRECT && self.state != State::Prompt)
            .then(|| Location { unit: self.unit.clone(), line: line.into() })
    }

    /// Runs until its time reaches `until`, unless something stops it.
    pub fn run(&mut self, until: Ticks, io: &mut Io) -> Option<Stop> {
        loop {
            let step = match &self.state {
                State::Stopped(stop) if self.time >= self.wakes => return Some(stop.clone()),
                _ if self.time >= until => return None,
                State::Running | State::Prompt if self.time >= self.next_poll => {
                    self.next_poll = (self.time + 1).next_multiple_of(POLL);
                    self.poll(io);
                    continue;
                }
                _ if self.time < self.wakes => {
                    self.time = self.wakes.min(self.next_frame());
                    continue;
                }
                State::Running if self.is_tracing || io.probe.is_armed() => self.execute::<true>(until, io),
                State::Running => self.execute::<false>(until, io),
                State::Prompt | State::Stopped(_) => self.converse(io),
            };
            let Err(halt) = step else { continue };
            if self.state == State::Running && matches!(halt, Halt::Again | Halt::Starved | Halt::Probed) {
                self.next -= 1;
            }
            match halt {
                Halt::Yield | Halt::Again => {}
                Halt::Starved => return Some(Stop::Input),
                Halt::Probed => return Some(Stop::Break),
                Halt::Error(error) => self.raise(error, io),
                Halt::Unsupported(what) => self.refuse(&what, io),
                Halt::Break => self.break_off(self.next, io),
                Halt::End => self.end(io),
            }
        }
    }

    fn next_frame(&self) -> Ticks {
        (self.time + 1).next_multiple_of(FRAME)
    }

    /// Lets the rest of the frame pass while a key is awaited.
    fn await_key(&mut self, io: &mut Io) -> Halt {
        if io.keys.is_spent(self.time) {
            return Halt::Starved;
        }
        self.time = self.next_frame();
        Halt::Again
    }

    fn sleep_until(&mut self, time: Ticks) -> Step {
        self.wakes = time;
        Err(Halt::Yield)
    }
}

fn unsupported<T>(what: impl Into<Box<str>>) -> Step<T> {
    Err(Halt::Unsupported(what.into()))
}
