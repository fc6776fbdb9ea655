//! The interpreter: a stack machine that does one [operation](Op) each time the processor reaches its trap.
//!
//! The program, its variables and its loops are in the machine's memory, in their true [layout](tables). Kept
//! here is only what lives within one statement. Output waits in a queue and goes to its device a byte at a
//! step; USR and CIO are real calls that return to the trap.

mod blocks;
mod channels;
mod clock;
mod commands;
mod data;
mod editing;
mod evaluate;
mod files;
mod flow;
mod statements;
pub mod tables;
mod variables;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use typein_machine::{Fault, Location, Stop, Ticks};

use super::Language;
use super::compile::{close_channels, compile};
use super::keywords::Statement;
use super::line::{DIRECT, STATEMENTS, StoredLine};
use super::op::Op;
use super::pace::Pace;
use crate::addresses::{ERRSAV, STMCUR, STOPLN, TRAPLN};
use crate::atascii::EOL;
use crate::os::cio::Channel;
use crate::os::error::{Code, Result};
use crate::os::number::Number;
use crate::os::{Flow, System, rom};

/// What BASIC does between programs. Each part is entered at its own operation.
const PROMPT: [Op; 3] = [Op::Ready, Op::ReadCommand, Op::Accept];

#[derive(Clone, Copy, Debug)]
enum Value {
    Number(Number),
    Text(Text),
}

/// Characters somewhere in memory.
#[derive(Clone, Copy, Debug)]
struct Text {
    address: u16,
    length: u16,
}

#[derive(Clone, Default)]
pub struct State {
    ops: Arc<[Op]>,
    /// The next of `ops`.
    at: usize,
    stack: Vec<Value>,
    /// The offsets in the running line of this statement and of the next.
    statement: u8,
    following: u8,
    /// What is left of ON's number.
    choice: u16,
    channel: Channel,
    /// The statement named a channel other than 0, so INPUT shows no prompt.
    is_quiet: bool,
    outbox: VecDeque<u8>,
    /// How many characters this statement has printed.
    printed: usize,
    /// A device was called, and its status has to be checked.
    awaits_status: bool,
    /// The part of INPUT's line that no variable has taken yet.
    unread: Option<Text>,
    /// Commands come from the file that ENTER opened.
    is_entering: bool,
    /// LOAD has overwritten the old program, but not finished the new one.
    is_loading: bool,
    /// The message of the error that is being reported.
    error: Option<String>,
    /// The last numbered line that ran, and the file that it was loaded from.
    line: Option<u16>,
    file: Option<String>,
    /// WEND has gone back to its WHILE. This is the line, and the offset in it, at which a false condition goes on.
    after_loop: Option<(u16, u8)>,
    /// EXEC has gone to its PROC.
    is_called: bool,
    /// When PAUSE is over.
    wake: Ticks,
    options: Options,
    cache: Cache,
}

/// What Turbo-BASIC XL's `*F`, `*B`, `*L` and TRACE have changed.
#[derive(Clone, Copy, Default)]
struct Options {
    skips_empty_loops: bool,
    traps_break: bool,
    lists_flat: bool,
    traces: bool,
}

/// Compiled statements by their address, each with the bytes that it was compiled from. One is used only while
/// memory still holds those, so a program may change itself in any way.
#[derive(Default)]
struct Cache(BTreeMap<u16, Compiled>);

#[derive(Default)]
struct Compiled {
    bytes: Box<[u8]>,
    ops: Arc<[Op]>,
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl State {
    pub fn location(&self) -> Option<Location> {
        self.line.map(|line| Location { unit: self.file.clone(), line: line.into() })
    }
}

/// Why an operation did not simply finish.
enum Exit {
    Error(Code),
    Stop(Stop),
}

impl From<Code> for Exit {
    fn from(code: Code) -> Self {
        Self::Error(code)
    }
}

type Step = std::result::Result<(), Exit>;

pub struct Interpreter<'a, 'b> {
    pub system: &'a mut System<'b>,
    pub state: &'a mut State,
}

impl Interpreter<'_, '_> {
    pub fn step(&mut self) -> Flow {
        self.park();
        match self.advance() {
            Ok(()) => Ok(()),
            Err(Exit::Error(code)) => self.fail(code),
            Err(Exit::Stop(stop)) => Err(stop),
        }
    }

    fn language(&self) -> Language {
        self.system.os.language
    }

    fn pace(&self) -> &'static Pace {
        Pace::of(self.language())
    }

    /// Puts the processor at the interpreter's trap.
    fn park(&mut self) {
        self.system.cpu.pc = if self.language().is_turbo() { rom::TURBO_LOOP } else { rom::BASIC_LOOP };
    }

    fn advance(&mut self) -> Step {
        if std::mem::take(&mut self.state.awaits_status) {
            self.check_status()?;
        }
        if let Some(byte) = self.state.outbox.pop_front() {
            self.send(byte);
            return Ok(());
        }
        let Some(&op) = self.state.ops.get(self.state.at) else { return self.begin_statement() };
        self.state.at += 1;
        match op {
            Op::Do(Statement::Bye | Statement::Dos) => Err(Exit::Stop(self.system.leave_for_dos())),
            Op::Ready | Op::ReadCommand if self.is_over() => Err(Exit::Stop(Stop::End)),
            Op::Report => match self.state.error.take() {
                Some(message) if !self.system.os.stays_on => Err(Exit::Stop(error(message))),
                _ => Ok(()),
            },
            _ => Ok(self.execute(op)?),
        }
    }

    fn execute(&mut self, op: Op) -> Result {
        match op {
            Op::Number(number) => self.push_constant(Value::Number(number)),
            Op::Literal { offset, length } => {
                let address = self.system.word(STMCUR).wrapping_add(offset.into());
                self.push_constant(Value::Text(Text { address, length: length.into() }));
            }
            Op::Load(place) => self.load(place)?,
            Op::Store(place) => self.store(place)?,
            Op::Dimension(place) => self.dimension(place)?,
            Op::Operator(symbol) => self.operate(symbol)?,
            Op::Call(function) => self.call(function)?,
            Op::Usr(count) => self.call_machine_code(count)?,
            Op::Fetch(outcome) => self.fetch(outcome),
            Op::Do(statement) => self.perform(statement)?,
            Op::Choose(skipped) => self.choose(skipped),
            Op::For(variable) => self.start_loop(variable)?,
            Op::Next(variable) => self.step_loop(variable)?,
            Op::Read(variable) => self.read(variable)?,
            Op::Branch => self.branch()?,
            Op::Go(statement, name) => self.go_by_name(statement, name)?,
            Op::Label(name) => self.push_label(name)?,
            Op::Switch(statement, is_on) => self.switch(statement, is_on),
            Op::Wait => self.wait()?,
            Op::Channel { may_be_editor } => self.select_channel(may_be_editor)?,
            Op::Use(channel) => self.state.channel = channel,
            Op::Print => self.print()?,
            Op::Tab => self.tab(),
            Op::NewLine => self.write(&[EOL]),
            Op::Prompt => self.prompt(),
            Op::Quiet => self.state.is_quiet = true,
            Op::ReadLine => self.read_line(),
            Op::ReadKey => self.read_key(),
            Op::ReadNumber => self.read_number(),
            Op::Input(variable) => self.input(variable)?,
            Op::Open(mode) => self.open(mode)?,
            Op::OpenDevice(letter, mode) => self.open_device(letter, mode, 0),
            Op::Command(command) => self.command(command, 0, 0),
            Op::FileCommand(command) => self.file_command(command)?,
            Op::AllFiles => self.push_all_files(),
            Op::Echo => self.echo(),
            Op::Binary(step) => self.load_binary(step)?,
            Op::Close(channel) => self.close(channel),
            Op::ListTarget => self.choose_list_target(),
            Op::ReadHeader => self.read_header(),
            Op::ReadTables => self.read_tables()?,
            Op::Loaded => self.finish_loading(),
            Op::WriteHeader => self.write_header(),
            Op::WriteTables => self.write_tables(),
            Op::Ready => self.say_ready(),
            Op::ReadCommand => self.read_command(),
            Op::Accept => self.accept()?,
            Op::Report => {}
            Op::Fail(code) => return Err(code),
        }
        Ok(())
    }

    /// Moves on to the next statement, in this line or the next.
    fn begin_statement(&mut self) -> Step {
        self.system.check_break()?;
        let line = self.current_line()?;
        let (number, length) = (line.number(), line.bytes().len());
        if usize::from(self.state.following) >= length {
            self.system.spend(self.pace().next_line);
            if number >= DIRECT {
                self.go_to_prompt(Op::Ready);
                return Ok(());
            }
            self.enter_line(self.system.word(STMCUR).wrapping_add(length as u16));
            if self.current_line()?.number() >= DIRECT {
                self.system.set_word(STOPLN, number);
                self.begin(close_channels().chain([Op::Do(Statement::End)]).collect());
            }
            return Ok(());
        }
        if number < DIRECT {
            self.state.line = Some(number);
            let (probe, is_first) = (&mut self.system.bus.io.probe, self.state.following == STATEMENTS);
            if probe.is_armed() && probe.halts(is_first.then_some(number.into())) {
                return Err(Exit::Stop(Stop::Break));
            }
        }
        self.system.spend(self.pace().dispatch);
        let ops = self.compiled()?;
        self.begin(ops);
        if self.state.options.traces {
            self.trace();
        }
        Ok(())
    }

    /// Takes the next statement of the running line, and gives its operations.
    fn compiled(&mut self) -> Result<Arc<[Op]>> {
        let (language, hardware) = (self.language(), &mut *self.system.bus.hardware);
        let start = hardware.memory.word(STMCUR);
        let line = StoredLine::first(hardware.memory.tail(start)).ok_or(Code::GARBAGE)?;
        let statement = line.statement(self.state.following).ok_or(Code::GARBAGE)?;
        (self.state.statement, self.state.following) = (statement.offset, statement.next);
        hardware.statement = start + u16::from(statement.offset);

        let bytes = &line.bytes()[statement.offset.into()..statement.next.into()];
        let entry = self.state.cache.0.entry(hardware.statement).or_default();
        if *entry.bytes != *bytes {
            *entry = Compiled { bytes: bytes.into(), ops: compile(language, statement).into() };
        }
        Ok(entry.ops.clone())
    }

    fn begin(&mut self, ops: Arc<[Op]>) {
        let state = &mut *self.state;
        (state.ops, state.at) = (ops, 0);
        (state.channel, state.is_quiet, state.printed, state.unread) = (Channel::EDITOR, false, 0, None);
        state.stack.clear();
    }

    /// Leaves the program for the prompt, starting with `first`.
    fn go_to_prompt(&mut self, first: Op) {
        self.begin(PROMPT.into_iter().skip_while(|&op| op != first).collect());
    }

    fn current_line(&self) -> Result<StoredLine<'_>> {
        StoredLine::first(self.system.bus.hardware.memory.tail(self.system.word(STMCUR))).ok_or(Code::GARBAGE)
    }

    /// The number of the running line, unless it is a direct command. It is noted for CONT and for TRAP's routine.
    fn note_stop(&mut self) -> Option<u16> {
        let number = self.system.word(self.system.word(STMCUR));
        (number < DIRECT).then(|| {
            self.system.set_word(STOPLN, number);
            number
        })
    }

    /// Sends an error to the line that TRAP named, or else reports it.
    fn fail(&mut self, code: Code) -> Flow {
        self.state.outbox.clear();
        (self.state.after_loop, self.state.is_called) = (None, false);
        if let Some(message) = self.state.error.take() {
            // The editor itself has failed, so there is no prompt to go back to.
            return Err(error(message));
        }
        if std::mem::take(&mut self.state.is_loading) {
            self.erase_program();
        }
        if code == Code::BREAK && !(self.state.options.traps_break && self.system.word(TRAPLN) < DIRECT) {
            self.state.is_entering = false;
            self.stop();
            return Ok(());
        }
        self.system.set(ERRSAV, code.0);
        let (line, trap) = (self.note_stop(), self.system.word(TRAPLN));
        self.system.set_word(TRAPLN, DIRECT);
        if trap < DIRECT {
            return self.go_to(trap).or_else(|code| self.fail(code));
        }
        let keyword =
            if self.language().is_turbo() { format!(" {} ", code.keyword()) } else { String::new() };
        let place = line.map(|line| format!(" AT LINE {line}")).unwrap_or_default();
        let message = format!("ERROR-   {}{keyword}{place}", code.0);
        self.begin([Op::Report, Op::ReadCommand, Op::Accept].into());
        self.announce(&message);
        self.state.is_entering = false;
        self.state.error =
            Some(code.meaning().map_or(message.clone(), |meaning| format!("{message} ({meaning})")));
        Ok(())
    }
}

fn error(message: String) -> Stop {
    Stop::Error(Fault { message, location: None })
}
