//! What BASIC prints: PRINT, LIST and its messages. All of it is queued, and goes out a character at a time.

use typein_machine::{Fault, Io, Stop};

use super::{Task, Vm};
use crate::Kind;
use crate::basic::cost;
use crate::basic::error::{Error, Result};
use crate::basic::float::Float;
use crate::basic::host::{Call, Host};
use crate::basic::image::{HEADER, StoredLine};
use crate::basic::keywords::token;
use crate::basic::parser::statement_length;
use crate::basic::rom::{ERROR_POINTERS, ERROR_WORD, IN_WORD};
use crate::map::{ERROR_VECTOR, LIST_VECTOR};
use crate::memory::SystemRam;
use crate::petscii::{self, QUOTE, RETURN, RIGHT};

const LINE_FEED: u8 = 10;

/// Words that start a statement in the larger Commodore BASICs: 3.5, 7, Simons' and the Super Expander.
const FOREIGN_WORDS: [&str; 26] = [
    "BOX", "CHAR", "CIRCLE", "COLOR", "COLOUR", "DRAW", "ENVELOPE", "FAST", "GETKEY", "GRAPHIC", "HIRES",
    "LOCATE", "LOOP", "MOVSPR", "PAINT", "PAUSE", "PLAY", "PLOT", "SCNCLR", "SLEEP", "SOUND", "SPRITE",
    "TEMPO", "TRAP", "VOL", "WINDOW",
];

impl<H: Host> Vm<H> {
    pub(super) fn print_next(&mut self, io: &mut Io) -> Result<()> {
        if !self.frame.answered {
            self.cpu_mut().a = self.frame.output[0];
        }
        if self.call_kernal(Call::WriteCharacter, io) {
            self.charge(cost::PRINT_CHARACTER);
            self.frame.output.pop_front();
        }
        Ok(())
    }

    pub fn queue(&mut self, codes: impl AsRef<[u8]>) {
        self.frame.output.extend(codes.as_ref());
    }

    pub(super) fn print_number(&mut self, number: Float) -> Result<()> {
        self.format(number).map(|digits| self.queue(digits))
    }

    pub(super) fn print_text(&mut self) {
        let text = self.pop_text();
        self.frame.output.extend(self.host.ram().slice(text.address, text.length.into()));
    }

    /// On the screen the cursor moves, and what is there stays.
    pub(super) fn print_spaces(&mut self, count: u8) {
        let space = if self.byte(self.map().channel) == 0 { RIGHT } else { b' ' };
        self.frame.output.extend(std::iter::repeat_n(space, count.into()));
    }

    pub(super) fn print_new_line(&mut self) {
        self.queue([RETURN]);
        if self.byte(self.map().channel) >= 0x80 {
            self.queue([LINE_FEED]);
        }
    }

    /// The bytes that the processor would read from an address up to a zero.
    pub(super) fn zero_ended(&self, start: u16) -> Vec<u8> {
        (start..=u16::MAX).map(|at| self.host.peek(at)).take_while(|&byte| byte != 0).take(255).collect()
    }

    /// The same up to and with a byte whose top bit is set.
    fn marked_word(&self, start: u16) -> Vec<u8> {
        let bytes = (start..=u16::MAX).map(|at| self.host.peek(at)).take(255);
        let length = bytes.clone().position(|byte| byte >= 0x80).map_or(0, |last| last + 1);
        bytes.take(length).map(|byte| byte & 0x7F).collect()
    }

    /// One of the words that follow the error messages in the ROM.
    pub(super) fn rom_word(&self, offset: u16) -> Vec<u8> {
        self.zero_ended(self.rom.messages + offset)
    }

    pub(super) fn line_label(&self, number: u16) -> String {
        format!("{}{number}", if self.kind() == Kind::Pet { " " } else { "" })
    }

    /// " IN 10", or nothing in direct mode.
    pub(super) fn line_suffix(&self) -> Vec<u8> {
        let line = self.line_label(self.word(self.map().line));
        if self.is_direct() { Vec::new() } else { [self.rom_word(IN_WORD), line.into_bytes()].concat() }
    }

    pub(super) fn raise(&mut self, error: Error, io: &mut Io) {
        self.host.take_control();
        self.frame = Default::default();
        match self.basic_hook(ERROR_VECTOR) {
            Some(hook) => {
                self.cpu_mut().x = error.0;
                self.set_text_pointer(self.word(self.map().statement).wrapping_add(1));
                self.host.run_machine_code(hook, &[]);
            }
            None => self.show_error(error, io),
        }
    }

    pub(super) fn show_error(&mut self, error: Error, io: &mut Io) {
        if error == Error::SYNTAX && !self.host.stays_on() {
            if let Some(extension) = self.unseen_extension() {
                return self.host.lacks(extension);
            }
            if let Some(word) = self.foreign_word() {
                return self.host.lacks(&format!("{word}, which is of another dialect of Commodore BASIC"));
            }
        }
        let pointer = (self.rom.messages + ERROR_POINTERS - 2) + 2 * u16::from(error.0);
        let name = self.marked_word(u16::from_le_bytes([pointer, pointer + 1].map(|at| self.host.peek(at))));
        let codes = [b"?".to_vec(), name, self.rom_word(ERROR_WORD), self.line_suffix()].concat();
        let shown = codes.iter().filter(|&&code| !petscii::is_control(code));
        let message = shown.map(|&code| petscii::appearance(petscii::to_screen(code), false)).collect();
        let fault = Fault { message, location: self.host.line_location() };

        self.host.release_channels(io);
        self.set(self.map().channel, 0);
        self.reset_stack();
        self.print_new_line();
        self.queue(codes);
        self.frame.task = Task::Ready(Stop::Error(fault));
    }

    /// The keyword of another BASIC that the failed statement starts with, if it is no assignment.
    fn foreign_word(&self) -> Option<String> {
        let (ram, start) = (self.ram(), self.word(self.map().statement));
        let rest = ram.from(start.saturating_add(if ram[start] == 0 { 1 + HEADER as u16 } else { 1 }));
        let tokens = rest[..statement_length(rest)].rsplit(|&byte| byte == token::THEN).next()?.trim_ascii();
        if let Some(byte @ token::CONCAT..=0xFE) = tokens.first().filter(|_| self.kind() != Kind::Pet) {
            return Some(format!("the keyword with token {byte}"));
        }
        let mut text = String::new();
        let write = |codes: &[u8], text: &mut String| text.extend(codes.iter().copied().map(char::from));
        StoredLine { number: 0, tokens }.spell(self.kind(), &mut text, write);
        let is_command = |word: &&str| text.strip_prefix(word).is_some_and(|rest| !rest.contains('='));
        FOREIGN_WORDS.into_iter().find(is_command).filter(|_| !self.is_direct()).map(String::from)
    }

    pub(super) fn begin_list(&mut self, first: u16, last: u16) {
        if self.basic_hook(LIST_VECTOR).is_some() {
            return self.host.lacks("LIST through a changed vector at $0306");
        }
        self.frame.task = Task::List { at: self.find_line(first, self.word(self.map().text_start)).0, last };
    }

    /// Lists the line at an address.
    pub(super) fn list_line(&mut self, at: u16, last: u16) {
        let (next, number) = (self.word(at), self.word(at.wrapping_add(2)));
        if self.byte(self.map().stop_row) == self.map().stop_pressed {
            return self.end(None, true);
        }
        if next >> 8 == 0 || number > last {
            self.frame.task = Task::Ready(Stop::End);
            return;
        }
        self.print_new_line();
        self.queue(self.line_label(number) + " ");
        let mut quoted = false;
        for byte in self.zero_ended(at.wrapping_add(HEADER as u16)) {
            quoted ^= byte == QUOTE;
            self.queue(if quoted || !(token::END..token::PI).contains(&byte) {
                vec![byte]
            } else {
                self.keyword(byte)
            });
        }
        self.frame.task = Task::List { at: next, last };
    }

    /// A keyword as the ROM, or a program's copy of it, spells it.
    fn keyword(&self, token: u8) -> Vec<u8> {
        let bytes = self.rom.keywords..self.rom.messages;
        let mut starts = std::iter::once(bytes.start)
            .chain(bytes.filter(|&at| self.host.peek(at) >= 0x80).map(|at| at + 1));
        let start = starts.nth(usize::from(token - token::END)).filter(|&start| self.host.peek(start) != 0);
        start.map_or(vec![token], |start| self.marked_word(start))
    }
}
