//! Errors, warnings, breakpoints and tracing, and the ways in which a run ends.

use std::collections::BTreeSet;

use typein_machine::{Fault, Io, Location, Stop};

use super::flow::Frame;
use super::prompt::Prompt;
use super::{Halt, Interpreter, State, Step};
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::op::Address;
use crate::os::screen::TEXT_WIDTH;
use crate::os::speaker::HONK;

/// After a longer message, the line number goes on a row of its own.
const LONGEST_BEFORE_LINE: usize = TEXT_WIDTH - " IN 32767".len();
const ERROR_SEVERITY: i32 = 9;

#[derive(Clone, Debug, Default)]
pub struct Handlers {
    pub on_error: Option<u16>,
    pub on_warning: Option<Word>,
    pub on_break: Option<Word>,
    pub is_tracing: bool,
    /// The code, file, severity and line that CALL ERR gives.
    pub last_error: [i32; 4],
    /// Where CON goes on.
    pub resumes: Option<Address>,
    /// The lines that BREAK has named. Each halts the program once.
    pub breakpoints: BTreeSet<u16>,
    break_key: bool,
}

impl Handlers {
    /// Tracing and breakpoints outlast a RUN.
    pub fn restart(&mut self) {
        let breakpoints = std::mem::take(&mut self.breakpoints);
        *self = Self { is_tracing: self.is_tracing, breakpoints, ..Self::default() };
    }

    pub fn take_break_key(&mut self) -> bool {
        std::mem::take(&mut self.break_key)
    }

    fn ignores_breaks(&self) -> bool {
        self.on_break == Some(Word::Next)
    }
}

impl Interpreter {
    #[inline]
    pub(super) fn begin_statement(&mut self, line: u16, begins_line: bool, io: &mut Io) -> Step {
        (self.statement, self.line) = (self.next - 1, line);
        let Handlers { is_tracing, break_key, ref breakpoints, .. } = self.handlers;
        let is_watched = is_tracing || break_key || !breakpoints.is_empty() || io.probe.is_armed();
        if is_watched { self.watch_statement(begins_line && line != 0, io) } else { Ok(()) }
    }

    #[cold]
    fn watch_statement(&mut self, begins_line: bool, io: &mut Io) -> Step {
        if io.probe.is_armed() && io.probe.halts(begins_line.then_some(self.line.into())) {
            return Err(Halt::Pause(Stop::Break.into()));
        }
        let is_breakpoint = begins_line && self.handlers.breakpoints.remove(&self.line);
        if self.handlers.take_break_key() || is_breakpoint && !self.handlers.ignores_breaks() {
            return Err(Halt::Break(self.statement));
        }
        if begins_line && self.handlers.is_tracing {
            let mark = format!("<{}>", self.line);
            if self.screen.column + mark.len() > TEXT_WIDTH {
                self.screen.scroll();
            }
            self.screen.write(mark.as_bytes());
            io.output.push_str(&mark);
        }
        Ok(())
    }

    pub(super) fn request_break(&mut self) {
        self.handlers.break_key = self.state == State::Prompt || !self.handlers.ignores_breaks();
    }

    pub(super) fn change_breakpoints(&mut self, count: u8, set: bool, io: &mut Io) -> Step {
        if count == 0 {
            self.handlers.breakpoints.clear();
        }
        for line in self.listed_lines(count).collect::<Vec<_>>() {
            if !self.source.lines.contains_key(&line) {
                self.warn(Error::LineNotFound, io)?;
            } else if set {
                self.handlers.breakpoints.insert(line);
            } else {
                self.handlers.breakpoints.remove(&line);
            }
        }
        Ok(())
    }

    /// Shows a warning, unless ON WARNING has said otherwise.
    pub(super) fn warn(&mut self, error: Error, io: &mut Io) -> Step {
        if self.handlers.on_warning == Some(Word::Next) {
            return Ok(());
        }
        self.begin_message(io);
        self.say_line(self.basic.pick("* WARNING:", "* WARNING"), io);
        self.show_message("  ", error, io);
        if self.handlers.on_warning == Some(Word::Stop) { Err(Halt::Warning(error)) } else { Ok(()) }
    }

    pub(super) fn halt(&mut self, halt: Halt, io: &mut Io) {
        let stop = match halt {
            Halt::Again | Halt::Pause(_) => return,
            Halt::Error(error) if self.catch(error) => return,
            Halt::Error(error) => {
                self.restore_screen();
                self.begin_message(io);
                self.show_message("* ", error, io);
                Stop::Error(self.fault(self.message(error)))
            }
            Halt::Warning(error) => Stop::Error(self.fault(self.message(error))),
            Halt::Unsupported(lack) => Stop::Unsupported(self.fault(lack.into())),
            Halt::Break(resumes) => return self.take_break(resumes, io),
            Halt::End if self.line == 0 => Stop::End,
            Halt::End => match self.close_all(io) {
                Ok(()) => Stop::End,
                Err(halt) => return self.halt(halt, io),
            },
        };
        self.finish(stop, io);
    }

    /// Ends the run, once the last sound has been heard.
    pub(super) fn finish(&mut self, stop: Stop, io: &mut Io) {
        self.clear_operands();
        if self.line != 0 {
            // A program that came to its end has closed its files already.
            self.save_files(&mut io.disk);
            self.channels.clear();
        }
        if self.prompt.is_some() {
            return self.return_to_prompt(&stop, io);
        }
        if stop == Stop::End {
            self.time = self.speaker.quiet_from(self.time);
        }
        self.state = State::Stopped(stop);
    }

    fn take_break(&mut self, resumes: Address, io: &mut Io) {
        if self.line == 0 {
            if let Some(prompt) = &mut self.prompt {
                *prompt = Prompt::default();
            }
            return self.finish(Stop::End, io);
        }
        self.restore_screen();
        self.begin_message(io);
        self.say_line(&format!("* BREAKPOINT {} {}", self.basic.pick("AT", "IN"), self.line), io);
        if self.prompt.is_some() {
            self.handlers.resumes = Some(resumes);
            self.line = 0;
        }
        self.finish(Stop::End, io);
    }

    /// Hands an error to the line that ON ERROR named, if it did.
    fn catch(&mut self, error: Error) -> bool {
        let Some(handler) = self.handlers.on_error.take().filter(|_| self.line != 0) else { return false };
        let file = if matches!(error, Error::Device(..)) { self.transfer.file.into() } else { -1 };
        self.handlers.last_error = [error.code().into(), file, ERROR_SEVERITY, self.line.into()];
        self.clear_operands();
        while self.frames.pop_if(|frame| matches!(frame, Frame::Function { .. })).is_some() {}
        self.push_frame(Frame::Error { statement: self.statement }).and_then(|()| self.go_to(handler)).is_ok()
    }

    pub fn location(&self) -> Option<Location> {
        (self.line != 0).then(|| Location { unit: self.unit.clone(), line: self.line.into() })
    }

    fn fault(&self, message: String) -> Fault {
        Fault { message, location: self.location() }
    }

    /// " IN 120", where the machine says so.
    fn where_of(&self, error: Error) -> String {
        let is_nowhere = self.line == 0 || error == Error::StrayFor && !self.basic.is_extended();
        if is_nowhere { String::new() } else { format!(" IN {}", self.line) }
    }

    fn message(&self, error: Error) -> String {
        error.message(self.basic) + &self.where_of(error)
    }

    fn begin_message(&mut self, io: &mut Io) {
        self.speaker.signal(HONK, self.time, io);
        if self.screen.column > 0 {
            io.output.push('\n');
        }
        self.scroll();
    }

    fn show_message(&mut self, lead: &str, error: Error, io: &mut Io) {
        let (head, place) = (format!("{lead}{}", error.message(self.basic)), self.where_of(error));
        io.output.push_str(&format!("{head}{place}\n"));
        self.screen.write(head.as_bytes());
        if head.len() > LONGEST_BEFORE_LINE && !place.is_empty() {
            self.screen.scroll();
            self.screen.write(self.basic.pick(b"  ", b" "));
        }
        self.screen.write(place.as_bytes());
        self.scroll();
        self.show_callers(io);
    }

    /// Names the open subprograms, the innermost first, and the line that called the outermost.
    fn show_callers(&mut self, io: &mut Io) {
        let mut rows = Vec::new();
        let mut outermost = None;
        for frame in self.frames.iter().rev().filter(|_| self.line != 0) {
            if let &Frame::Sub { index, back } = frame {
                let lead = if rows.is_empty() { "IN" } else { "CALLED FROM" };
                rows.push(format!("  {lead}  {}", self.code.subprograms[usize::from(index)].name));
                outermost = self.code.line_at(back - 1);
            }
        }
        rows.extend(outermost.map(|line| format!("  CALLED FROM  {line}")));
        rows.iter().for_each(|row| self.say_line(row, io));
    }

    /// Prints a row of the machine's own.
    pub(super) fn say_line(&mut self, text: &str, io: &mut Io) {
        self.screen.write(text.as_bytes());
        self.scroll();
        io.output.push_str(text);
        io.output.push('\n');
    }
}
