//! What breaks into a run: errors, events, the break key and the end.

use std::collections::BTreeMap;

use typein_machine::{Fault, Io, Key, Stop, Ticks};

use super::{Arguments, Frame, Halt, Interpreter, State, Step};
use crate::basic::code::{Address, DIRECT, Op};
use crate::basic::error::Error;
use crate::basic::number::LARGEST;
use crate::basic::parser::{Event, Switch};
use crate::os::SECOND;
use crate::os::keyboard::{self, scan};

/// Keys are trapped by their own numbers, up to 20.
const TIMER: u8 = 21;
const PLAY: u8 = 22;
const ARROWS: [u8; 4] = [scan::UP, scan::LEFT, scan::RIGHT, scan::DOWN];
/// How long the last tune may go on after the program has ended.
const CODA: Ticks = 30 * SECOND;

#[derive(Clone, Debug, Default)]
pub struct Traps {
    /// Where ON ERROR leads.
    handler: Option<Address>,
    /// While an error is being handled, the statement that failed.
    failed: Option<Address>,
    /// The last error and its line, for ERR and ERL.
    pub last: Option<(Error, u16)>,
    events: BTreeMap<u8, Trap>,
    /// The period of ON TIMER, and when it is next due.
    timer: Option<(Ticks, Ticks)>,
    /// The number of notes that ON PLAY waits to fall below, and whether the tune was as long at the last poll.
    notes: (usize, bool),
    /// The shift keys and scan codes of keys 15 to 20.
    pub own_keys: BTreeMap<u8, [u8; 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Trap {
    subroutine: Option<Address>,
    switch: Switch,
    is_pending: bool,
    is_running: bool,
}

impl Traps {
    /// Whether ON ERROR is in force.
    pub fn is_handled(&self) -> bool {
        self.handler.is_some()
    }

    pub fn release(&mut self, index: u8) {
        self.events.entry(index).or_default().is_running = false;
    }

    fn is_armed(&self, index: u8) -> bool {
        self.events.get(&index).is_some_and(|trap| trap.switch != Switch::Off && trap.subroutine.is_some())
    }

    fn trigger(&mut self, index: u8) {
        let is_armed = self.is_armed(index);
        self.events.entry(index).or_default().is_pending |= is_armed;
    }

    /// The trap that takes this key, if one does.
    fn of_key(&self, key: Key) -> Option<u8> {
        const CONTROL: u8 = 4;
        const ALT: u8 = 8;
        let code = keyboard::scan_code(key)?;
        let shifts = CONTROL * u8::from(matches!(key, Key::Control(_)))
            + ALT * u8::from(matches!(key, Key::Alternate(_)));
        let fixed = (scan::F1..scan::F1 + 10).chain(ARROWS).zip(1..).map(|(code, index)| (index, [0, code]));
        let mut all = fixed.chain(self.own_keys.iter().map(|(&index, &key)| (index, key)));
        all.find(|&(index, key)| key[0] & (CONTROL | ALT) == shifts && key[1] == code && self.is_armed(index))
            .map(|it| it.0)
    }
}

fn index_of(event: Event, number: usize) -> Option<u8> {
    match event {
        Event::Key => Some(number as u8),
        Event::Timer => Some(TIMER),
        Event::Play => Some(PLAY),
        Event::Absent => None,
    }
}

/// Errors.
impl Interpreter {
    pub(super) fn on_error(&mut self, line: u16) -> Step {
        self.traps.handler = (line != 0).then(|| self.address_of(line)).transpose()?;
        // A handler that gives up hands the error back.
        if let (0, Some(statement), Some((error, _))) = (line, self.traps.failed, self.traps.last) {
            self.statement = statement;
            return Err(error.into());
        }
        Ok(())
    }

    /// An overflow or a division by zero. Unless a handler wants it, it is only reported, and gives the largest
    /// number with this sign.
    #[cold]
    pub(super) fn excess(&mut self, error: Error, sign: f32, io: &mut Io) -> Step<f32> {
        if self.traps.is_handled() {
            return Err(error.into());
        }
        self.show_line(error.message(), io);
        Ok(if sign < 0.0 { -LARGEST } else { LARGEST })
    }

    pub(super) fn raise(&mut self, error: Error, io: &mut Io) {
        self.abandon_statement();
        self.traps.last = Some((error, self.code.line_at(self.statement)));
        match self.traps.handler.filter(|_| self.traps.failed.is_none() && self.state == State::Running) {
            Some(handler) => (self.traps.failed, self.next) = (Some(self.statement), handler),
            None => {
                (self.traps.failed, self.continuation) = (None, None);
                let fault = self.report(error.message(), io);
                self.stop(Stop::Error(fault));
            }
        }
    }

    pub(super) fn resume(&mut self, line: u16) -> Step {
        let failed = self.take_failed()?;
        self.next = if line == 0 { failed } else { self.address_of(line)? };
        Ok(())
    }

    /// Goes on after the statement that failed. If that was a condition, it counts as false.
    pub(super) fn resume_next(&mut self) -> Step {
        let start = self.take_failed()? + 1;
        let after = self.code.ops[start as usize..].iter().zip(start..).find_map(|(op, address)| match *op {
            Op::Statement { .. } | Op::Finish => Some(address),
            Op::JumpUnless { target, .. } => Some(target),
            _ => None,
        });
        self.next = after.expect("code ends in Finish");
        Ok(())
    }

    fn take_failed(&mut self) -> Result<Address, Error> {
        if self.traps.failed.is_none() {
            self.traps.handler = None;
        }
        self.traps.failed.take().ok_or(Error::RESUME_WITHOUT_ERROR)
    }

    fn abandon_statement(&mut self) {
        while self.frames.pop_if(|frame| matches!(frame, Frame::Function { .. })).is_some() {}
        self.collected.clear();
        self.deadline = None;
        self.close_editor();
    }
}

/// Events.
impl Interpreter {
    pub(super) fn on_event(&mut self, event: Event, arguments: &Arguments) -> Step {
        let line = arguments.word(1);
        let subroutine = (line != 0).then(|| self.address_of(line)).transpose()?;
        match (event, arguments.single(0)) {
            (Event::Timer, seconds @ 0.0..=86400.0) => {
                let period = (f64::from(seconds) * SECOND as f64) as Ticks;
                self.traps.timer = Some((period, self.time + period));
            }
            (Event::Timer, _) => return Err(Error::ILLEGAL_CALL.into()),
            (Event::Play, _) => self.traps.notes.0 = arguments.whole(0),
            (Event::Key | Event::Absent, _) => {}
        }
        if let Some(index) = index_of(event, arguments.whole(0)) {
            self.traps.events.entry(index).or_default().subroutine = subroutine;
        }
        Ok(())
    }

    pub(super) fn switch_trap(&mut self, event: Event, number: usize, switch: Switch) {
        if let Some(index) = index_of(event, number) {
            let trap = self.traps.events.entry(index).or_default();
            (trap.switch, trap.is_pending) = (switch, trap.is_pending && switch != Switch::Off);
        }
    }

    pub(super) fn poll(&mut self, io: &mut Io) {
        self.speaker.catch_up(self.time, io);
        let is_between_statements =
            matches!(self.code.ops.get(self.next as usize), Some(Op::Statement { .. }));
        if keyboard::is_broken(&mut io.keys, self.time) {
            self.speaker.silence(self.time, io);
            self.wakes = 0;
            self.break_off(if is_between_statements { self.next } else { self.statement }, io);
        } else if !self.traps.events.is_empty() && self.state == State::Running {
            self.notice_events(io);
            if is_between_statements && self.traps.failed.is_none() {
                self.serve_event(io);
            }
        }
    }

    /// Takes a key away from the program if a trap wants it.
    pub(super) fn trap_key(&mut self, io: &mut Io) {
        if self.state == State::Running && (1..TIMER).any(|index| self.traps.is_armed(index)) {
            let is_trapped = |key| self.traps.of_key(key).is_some();
            let key =
                io.keys.take_if(self.time, is_trapped).or_else(|| io.keys.strike_if(self.time, is_trapped));
            key.and_then(|key| self.traps.of_key(key))
                .into_iter()
                .for_each(|index| self.traps.trigger(index));
        }
    }

    fn notice_events(&mut self, io: &mut Io) {
        self.trap_key(io);
        if let Some((period, _)) = self.traps.timer.filter(|&(_, due)| due <= self.time) {
            self.traps.timer = Some((period, self.time - self.time % super::POLL + period));
            self.traps.trigger(TIMER);
        }
        let is_long = self.speaker.notes_left(self.time) >= self.traps.notes.0;
        if std::mem::replace(&mut self.traps.notes.1, is_long) && !is_long {
            self.traps.trigger(PLAY);
        }
    }

    fn serve_event(&mut self, io: &mut Io) {
        let is_due = |trap: &Trap| trap.is_pending && trap.switch == Switch::On && !trap.is_running;
        if let Some((&index, trap)) = self.traps.events.iter_mut().find(|(_, trap)| is_due(trap))
            && let Some(subroutine) = trap.subroutine
        {
            (trap.is_pending, trap.is_running) = (false, true);
            let back = std::mem::replace(&mut self.next, subroutine);
            self.push(Frame::Gosub { back, trap: Some(index) }).unwrap_or_else(|error| self.raise(error, io));
        }
    }
}

/// The end of a run.
impl Interpreter {
    /// The run has gone past its last line.
    pub(super) fn finish(&mut self) -> Halt {
        if self.code.line_at(self.statement) == DIRECT {
            return Halt::End;
        }
        self.continuation = None;
        if self.traps.failed.is_some() { Error::NO_RESUME.into() } else { Halt::End }
    }

    pub(super) fn end(&mut self, io: &mut Io) {
        if self.location().is_some() && self.files.close_all(&mut io.disk).is_err() {
            self.traps.handler = None;
            return self.raise(Error::DISK_FULL, io);
        }
        if !self.has_prompt {
            self.wakes = self.speaker.down_to(0).min(self.time + CODA);
        }
        self.stop(Stop::End);
    }

    pub(super) fn break_off(&mut self, continuation: Address, io: &mut Io) {
        self.abandon_statement();
        self.auto = None;
        if self.location().is_some() {
            self.continuation = Some(continuation);
        }
        self.report("Break", io);
        self.stop(Stop::End);
    }

    pub(super) fn refuse(&mut self, what: &str, io: &mut Io) {
        self.abandon_statement();
        let message = format!("plain BASIC lacks {what}");
        let fault = Fault { message, location: self.location() };
        if self.has_prompt {
            self.report(&fault.message, io);
        }
        self.stop(Stop::Unsupported(fault));
    }

    /// Prints a message on a row of its own, with the line that it is about.
    fn report(&mut self, message: &str, io: &mut Io) -> Fault {
        let location = self.location();
        let message =
            location.as_ref().map_or_else(|| message.to_owned(), |at| format!("{message} in {}", at.line));
        if self.screen.column > 0 {
            self.show(b"\r", io);
        }
        self.show_line(&message, io);
        Fault { message, location }
    }

    fn stop(&mut self, stop: Stop) {
        if self.has_prompt { self.offer_prompt() } else { self.state = State::Stopped(stop) }
    }
}
