//! Direct mode, and the life of a program: typing lines in, RUN, END, CONT, CLR and NEW.

use typein_machine::{Io, Stop};

use super::code::Entry;
use super::{Frame, Reader, Task, Vm};
use crate::Kind;
use crate::basic::error::{Error, Result};
use crate::basic::host::Host;
use crate::basic::image::{self, HEADER, Lines};
use crate::basic::parser::HIGHEST_LINE;
use crate::basic::rom::{BREAK_WORD, READY_WORD};
use crate::basic::{cost, crunch};
use crate::map::{
    CRUNCH_VECTOR, DIRECT_MODE, ERROR_VECTOR, INPUT_BUFFER, LONGEST_INPUT, PROMPT_VECTOR, SHOWS_PROGRESS,
    STACK,
};
use crate::memory::SystemRam;
use crate::petscii::{RETURN, RUN};

const EMPTY_STACK: u8 = 0xFA;
const JMP: u8 = 0x4C;
/// Where machine code finds the routines that turn a number into an integer and back.
const CONVERSION_VECTORS: u16 = 3;

impl<H: Host> Vm<H> {
    /// Sets BASIC up as after switching on.
    pub fn cold_start(&mut self, io: &mut Io) {
        let (kind, rom, (ram, map)) = (self.kind(), self.rom, self.host.ram_and_map());
        let (start, end) = (ram.word(map.ram_start), ram.word(map.ram_end));
        ram.set_bytes(map.chrget, rom.chrget);
        ram.set_bytes(map.seed, [0x80, 0x4F, 0xC7, 0x52, if kind == Kind::Pet { 0xFF } else { 0x58 }]);
        ram[map.usr_jump] = JMP;
        ram.set_word(map.usr_jump + 1, rom.illegal_quantity);
        if kind != Kind::Pet {
            ram.set_word(CONVERSION_VECTORS, rom.conversions[0]);
            ram.set_word(CONVERSION_VECTORS + 2, rom.conversions[1]);
        }
        ram[start] = 0;
        ram.set_word(map.text_start, start.wrapping_add(1));
        ram.set_word(map.memory_top, end);
        self.reset_vectors();
        self.new_program(io);
        let free = end.wrapping_sub(start).wrapping_sub(1);
        self.frame = Frame { task: Task::Ready(Stop::End), ..Frame::default() };
        self.queue(match kind {
            Kind::C64 => {
                format!("\r    **** COMMODORE 64 BASIC V2 ****\r\r 64K RAM SYSTEM  {free} BASIC BYTES FREE\r")
            }
            Kind::Vic20 => format!("**** CBM BASIC V2 ****\r{free} BYTES FREE\r"),
            Kind::Pet => format!("*** COMMODORE BASIC 4.0 ***\r\r {free} BYTES FREE\r"),
        });
        self.set(self.map().line + 1, DIRECT_MODE);
        self.return_to_basic();
    }

    pub(super) fn reset_vectors(&mut self) {
        if self.kind() != Kind::Pet {
            for (vector, target) in (ERROR_VECTOR..).step_by(2).zip(self.rom.vectors) {
                self.set_word(vector, target);
            }
        }
    }

    /// Drops what was under way, but keeps the program and its variables.
    pub fn warm_start(&mut self, io: &mut Io) {
        self.host.release_channels(io);
        self.set(self.map().channel, 0);
        self.reset_stack();
        self.frame = Frame { task: Task::Ready(Stop::End), ..Frame::default() };
        self.return_to_basic();
    }

    /// After a warm start, says what would have ended the run.
    pub fn complain(&mut self, message: &str) {
        self.reset_vectors();
        self.set(self.map().line + 1, DIRECT_MODE);
        self.queue(format!("\r?{}", message.to_uppercase()));
    }

    fn return_to_basic(&mut self) {
        (self.cpu_mut().flags.interrupt, self.cpu_mut().flags.decimal) = (false, false);
        self.needs_revalidation = true;
        self.host.take_control();
    }

    pub(super) fn reset_stack(&mut self) {
        let (ram, map) = self.host.ram_and_map();
        (ram[map.temporary_top], ram[map.statement + 1]) = (map.temporaries as u8, 0);
        ram[STACK + 1 + u16::from(EMPTY_STACK)] = 0;
        self.cpu_mut().s = EMPTY_STACK;
        self.calls.clear();
        self.outer_frames.clear();
    }

    pub(super) fn restore(&mut self) {
        self.set_word(self.map().data, self.word(self.map().text_start).wrapping_sub(1));
    }

    pub(super) fn clear(&mut self, io: &mut Io) {
        self.host.forget_files(io);
        let (ram, map) = self.host.ram_and_map();
        ram.set_word(map.strings, ram.word(map.memory_top));
        ram.set_word(map.arrays, ram.word(map.variables));
        ram.set_word(map.arrays_end, ram.word(map.variables));
        if ram.bytes(map.text_start) != [self.cached_bounds[0], self.cached_bounds[1]] {
            self.invalidate_code();
        }
        self.flush_variable_cache();
        self.restore();
        self.reset_stack();
    }

    pub(super) fn new_program(&mut self, io: &mut Io) {
        let (ram, map) = self.host.ram_and_map();
        let start = ram.word(map.text_start);
        ram.set_word(start, 0);
        ram.set_word(map.variables, start.wrapping_add(2));
        self.invalidate_code();
        self.clear(io);
    }

    /// Puts a program in the place of the present one, as LOAD does in direct mode.
    pub fn install(&mut self, text: &[u8], io: &mut Io) -> Result<()> {
        let (ram, map) = self.host.ram_and_map();
        let start = ram.word(map.text_start);
        let end = u16::try_from(usize::from(start) + text.len()).map_err(|_| Error::OUT_OF_MEMORY)?;
        ram.store(start, text);
        ram.set_word(map.variables, end);
        ram.set_word(map.end_address, end);
        self.relink();
        self.clear(io);
        Ok(())
    }

    /// Mends the links by following the zeros that end the lines, and gives the address of the closing zeros.
    pub(super) fn relink(&mut self) -> u16 {
        let mut at = self.word(self.map().text_start);
        while let Some(line) = (Lines { rest: self.ram().from(at) }).next() {
            let Some(next) = at.checked_add((HEADER + line.tokens.len() + 1) as u16) else { break };
            self.set_word(at, next);
            at = next;
        }
        self.invalidate_code();
        at
    }

    pub(super) fn start_program(&mut self, from_start: bool, io: &mut Io) {
        self.set(self.map().messages, 0);
        self.clear(io);
        if from_start {
            self.go_to(self.word(self.map().text_start).wrapping_sub(1));
        }
    }

    /// Ends the run, noting where CONT may go on.
    pub(super) fn end(&mut self, at: Option<u16>, says_break: bool) {
        if let Some(at) = at.filter(|_| !self.is_direct()) {
            let (ram, map) = self.host.ram_and_map();
            ram.set_word(map.statement, at);
            ram.set_word(map.cont_line, ram.word(map.line));
        }
        if says_break {
            self.queue([self.rom_word(BREAK_WORD), self.line_suffix()].concat());
        }
        self.frame.task = Task::Ready(Stop::End);
    }

    pub(super) fn resume_program(&mut self) -> Result<()> {
        let at =
            Some(self.word(self.map().statement)).filter(|at| at >> 8 != 0).ok_or(Error::CANNOT_CONTINUE)?;
        self.set_word(self.map().line, self.word(self.map().cont_line));
        self.go_to(at);
        Ok(())
    }

    /// Takes one step of what is not an operation.
    pub(super) fn work(&mut self, io: &mut Io) -> Result<()> {
        self.charge(cost::DISPATCH);
        match self.frame.task {
            Task::Run => {}
            Task::ReadLine { length, reader } => self.read_line(length, reader, io)?,
            Task::Typed => self.take_typed_line()?,
            Task::Crunched => self.store_or_run(io)?,
            Task::List { at, last } => self.list_line(at, last),
            Task::Ready(ref stop) => self.get_ready(stop.clone()),
            Task::Prompt => match self.basic_hook(PROMPT_VECTOR) {
                Some(hook) => self.host.run_machine_code(hook, &[]),
                None => self.frame.task = Task::ReadLine { length: 0, reader: Reader::Prompt },
            },
            Task::Return => self.leave_frame(),
        }
        Ok(())
    }

    /// A program that leaves RETURN in the keyboard buffer means to type to itself, so it has not ended yet.
    fn get_ready(&mut self, stop: Stop) {
        if let (Stop::End, Some(line)) = (&stop, self.follow_up.take()) {
            return self.type_command(&line);
        }
        let keys = self.ram().slice(self.map().key_buffer, self.byte(self.map().key_count).into());
        let types_on = stop == Stop::End && keys.iter().any(|&key| key == RETURN || key == RUN);
        if !self.host.stays_on() && !types_on {
            return self.host.finish(stop);
        }
        self.queue(self.rom_word(READY_WORD));
        self.set(self.map().messages, SHOWS_PROGRESS);
        self.frame.task = Task::Prompt;
    }

    /// Acts as if a line had been typed at the prompt, but shows nothing.
    pub fn type_command(&mut self, line: &[u8]) {
        self.ram_mut().store(INPUT_BUFFER, &[&line[..line.len().min(LONGEST_INPUT.into())], &[0]].concat());
        self.frame = Frame { task: Task::Typed, ..Frame::default() };
    }

    /// Reads the line number, if there is one, and has the rest tokenized.
    fn take_typed_line(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.frame.answered) {
            self.set(self.map().line + 1, DIRECT_MODE);
            self.set_text_pointer(self.skip_blanks(INPUT_BUFFER));
            self.typed_number = self
                .byte(self.word(self.map().text))
                .is_ascii_digit()
                .then(|| self.read_line_number())
                .transpose()?;
            if let Some(hook) = self.basic_hook(CRUNCH_VECTOR) {
                self.call_machine_code(hook);
                return Ok(());
            }
            self.crunch_buffer();
        }
        self.frame.task = Task::Crunched;
        Ok(())
    }

    /// Reads the digits at the text pointer, and leaves their value where machine code finds it.
    pub(super) fn read_line_number(&mut self) -> Result<u16> {
        let (mut at, mut number) = (self.skip_blanks(self.word(self.map().text)), 0);
        while let digit @ b'0'..=b'9' = self.byte(at) {
            number = Some(number * 10 + u32::from(digit - b'0'))
                .filter(|&number| number <= HIGHEST_LINE)
                .ok_or(Error::SYNTAX)?;
            at = self.skip_blanks(at.wrapping_add(1));
        }
        self.set_text_pointer(at);
        self.set_word(self.map().line_number, number as u16);
        Ok(number as u16)
    }

    /// Tokenizes from the text pointer to the start of the input buffer. Two more zeros make it end like a program.
    pub(super) fn crunch_buffer(&mut self) {
        let keywords = self.rom.keywords..self.rom.messages;
        if keywords.into_iter().any(|at| self.host.peek(at) != self.host.rom_image()[usize::from(at)]) {
            self.host.lacks("typing with renamed keywords");
        }
        let mut codes = self.zero_ended(self.word(self.map().text));
        codes.truncate(LONGEST_INPUT.into());
        let tokens = crunch::typed(self.kind(), &codes);
        self.cpu_mut().y = (tokens.len() + HEADER + 1) as u8;
        self.ram_mut().store(INPUT_BUFFER, &[&tokens[..], &[0; 3]].concat());
        self.set_text_pointer(INPUT_BUFFER - 1);
    }

    fn store_or_run(&mut self, io: &mut Io) -> Result<()> {
        self.drop_code();
        self.frame.task = Task::Prompt;
        let tokens = self.zero_ended(INPUT_BUFFER);
        match self.typed_number.take() {
            Some(number) => self.store_line(number, &tokens, io)?,
            None if tokens.is_empty() => {}
            None => {
                self.frame.task = Task::Run;
                self.enter(Entry::Statement, INPUT_BUFFER);
                self.offer_statement(INPUT_BUFFER - 1);
            }
        }
        Ok(())
    }

    /// Whatever follows the program, up to the variables, moves with it.
    fn store_line(&mut self, number: u16, tokens: &[u8], io: &mut Io) -> Result<()> {
        let (at, exists, _) = self.find_line(number, self.word(self.map().text_start));
        let (after, end) = (if exists { self.word(at) } else { at }, self.word(self.map().variables));
        let line = image::file(at, [image::StoredLine { number, tokens }]);
        let line = if tokens.is_empty() { &[][..] } else { &line[2..line.len() - 2] };
        let text = [line, self.ram().slice(after, end.saturating_sub(after).into())].concat();
        if usize::from(at) + text.len() >= self.word(self.map().memory_top).into() {
            return Err(Error::OUT_OF_MEMORY);
        }
        self.ram_mut().store(at, &text);
        self.set_word(self.map().variables, at + text.len() as u16);
        self.charge(text.len() as u32 * cost::COPY);
        self.relink();
        self.clear(io);
        Ok(())
    }
}
