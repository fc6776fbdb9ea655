//! READ, INPUT and GET, which all take items from text in memory.

use typein_machine::{Io, Stop};

use super::{Reader, Task, Vm};
use crate::Kind;
use crate::basic::cost;
use crate::basic::error::{Error, Result};
use crate::basic::host::{Call, Host};
use crate::basic::image::HEADER;
use crate::basic::keywords::token;
use crate::basic::op::{Source, Type};
use crate::basic::parser::statement_length;
use crate::map::{DIRECT_MODE, INPUT_BUFFER, LONGEST_INPUT};
use crate::memory::SystemRam;
use crate::petscii::{QUOTE, RETURN};

const READ_TIMED_OUT: u8 = 2;

impl<H: Host> Vm<H> {
    fn is_on_screen(&self) -> bool {
        self.byte(self.map().channel) == 0
    }

    pub(super) fn ask_for_line(&mut self, prompt: &str) {
        if self.is_on_screen() {
            self.queue(prompt);
        }
        self.frame.task = Task::ReadLine { length: 0, reader: Reader::Input };
    }

    /// Takes one more character of a line.
    pub(super) fn read_line(&mut self, length: u8, reader: Reader, io: &mut Io) -> Result<()> {
        let call = if reader == Reader::Prompt { Call::ReadCommand } else { Call::ReadCharacter };
        if !self.call_kernal(call, io) {
            return Ok(());
        }
        let (code, place) = (self.cpu().a, INPUT_BUFFER + u16::from(length));
        let (ram, map) = self.host.ram_and_map();
        if code != RETURN {
            ram[place] = code;
            self.frame.task = Task::ReadLine { length: length + 1, reader };
            return if length == LONGEST_INPUT { Err(Error::STRING_TOO_LONG) } else { Ok(()) };
        }
        // Each item follows a comma, even the first.
        (ram[place], ram[INPUT_BUFFER - 1]) = (0, b',');
        ram.set_word(map.input, INPUT_BUFFER - 1);
        [self.cpu_mut().x, self.cpu_mut().y] = (INPUT_BUFFER - 1).to_le_bytes();
        if self.is_on_screen() {
            self.print_new_line();
        }
        self.frame.task = match reader {
            Reader::Prompt => Task::Typed,
            Reader::Input => Task::Run,
            Reader::MachineCode => Task::Return,
        };
        Ok(())
    }

    /// An empty answer leaves the variables as they are. On the PET it ends the program.
    pub(super) fn skip_if_empty(&mut self, at: u16, io: &mut Io) {
        let is_empty = self.byte(INPUT_BUFFER) == 0;
        if self.is_on_screen() {
            match (is_empty, self.kind()) {
                (false, _) => {}
                (true, Kind::Pet) => self.frame.task = Task::Ready(Stop::End),
                (true, _) => self.go_to(at),
            }
        } else if self.byte(self.map().status) & READ_TIMED_OUT != 0 {
            self.host.release_channels(io);
            self.set(self.map().channel, 0);
            self.go_to(at);
        } else if is_empty && self.byte(self.map().status) == 0 {
            self.ask_for_line("");
            self.repeat_step();
        }
    }

    pub(super) fn warn_of_leftovers(&mut self) {
        if self.byte(self.word(self.map().input)) != 0 && self.is_on_screen() {
            self.queue("?EXTRA IGNORED\r");
        }
    }

    pub(super) fn read_item(&mut self, source: Source, of: Type, io: &mut Io) -> Result<()> {
        let pointer = if source == Source::Data { self.map().data } else { self.map().input };
        let is_spent = matches!(self.byte(self.word(pointer)), 0 | b':');
        let before = match source {
            Source::Key => return self.read_key(of, io),
            Source::Data if is_spent => self.next_data()?,
            Source::Line if is_spent => {
                self.ask_for_line("?? ");
                self.repeat_step();
                return Ok(());
            }
            _ => self.word(pointer),
        };
        let end = self.push_item(before.wrapping_add(1), of)?;
        if matches!(self.byte(end), 0 | b':' | b',') {
            self.set_word(pointer, end);
            return Ok(());
        }
        if of == Type::Text {
            self.pop_text();
        }
        match source {
            Source::Data => {
                self.set_word(self.map().line, self.word(self.map().data_line));
                Err(Error::SYNTAX)
            }
            _ if !self.is_on_screen() => Err(Error::FILE_DATA),
            _ => {
                self.queue("?REDO FROM START\r");
                self.go_to(self.word(self.map().statement));
                Ok(())
            }
        }
    }

    pub(super) fn skip_blanks(&self, at: u16) -> u16 {
        at.wrapping_add(self.ram().from(at).iter().take_while(|&&byte| byte == b' ').count() as u16)
    }

    /// Pushes the item at an address, and gives the address of what follows it.
    fn push_item(&mut self, at: u16, of: Type) -> Result<u16> {
        let start = self.skip_blanks(at);
        if of != Type::Text {
            let (number, length) = self.parse_number(start, usize::MAX)?;
            self.push(number);
            return Ok(self.skip_blanks(start.wrapping_add(length)));
        }
        let is_quoted = self.byte(start) == QUOTE;
        let start = start.wrapping_add(is_quoted.into());
        let ends =
            |byte: u8| byte == 0 || if is_quoted { byte == QUOTE } else { matches!(byte, b',' | b':') };
        let length = self.ram().slice(start, 255).iter().take_while(|&&byte| !ends(byte)).count() as u8;
        self.charge(cost::CHARACTER * u32::from(length) + cost::STRING_ITEM);
        self.push_literal(start, length)?;
        let end = start.wrapping_add(length.into());
        Ok(self.skip_blanks(end.wrapping_add((is_quoted && self.byte(end) == QUOTE).into())))
    }

    /// The address of the next DATA token that starts a statement.
    fn next_data(&mut self) -> Result<u16> {
        let mut at = self.word(self.map().data);
        loop {
            let [end, _, link, low, high] = self.bytes(at);
            if end == 0 && link == 0 || at > 0xFF00 {
                return Err(Error::OUT_OF_DATA);
            }
            if end == 0 {
                self.set_bytes(self.map().data_line, [low, high]);
                at += HEADER as u16;
            }
            let start = self.skip_blanks(at + 1).max(at + 1);
            if self.byte(start) == token::DATA {
                return Ok(start);
            }
            let length = statement_length(self.ram().from(start));
            self.charge(cost::DATA_SEARCH + cost::SKIP * length as u32);
            at = start.saturating_add(length as u16);
        }
    }

    /// A number's GET takes a digit, and reports any other key as a syntax error with no line.
    fn read_key(&mut self, of: Type, io: &mut Io) -> Result<()> {
        if !self.ask(Call::GetCharacter, io)? {
            return Ok(());
        }
        let key = self.cpu().a;
        self.set_bytes(INPUT_BUFFER, [key, 0]);
        if of == Type::Text {
            return self.push_literal(INPUT_BUFFER, (key != 0).into());
        }
        let end = self.push_item(INPUT_BUFFER, of)?;
        match self.byte(end) {
            0 => {}
            b':' | b',' if self.is_on_screen() => self.queue("?EXTRA IGNORED\r"),
            b':' | b',' => {}
            _ => {
                self.set(self.map().line + 1, DIRECT_MODE);
                return Err(Error::SYNTAX);
            }
        }
        Ok(())
    }
}
