//! The prompt, and the commands that work on the whole program: LIST, ENTER, LOAD, SAVE and NEW.
//!
//! A run is over when BASIC would next wait at its prompt. It goes on while lines come from elsewhere: from
//! ENTER's file, or from the screen when a program has made the editor read by itself.

use typein_machine::split_number;

use super::{Interpreter, Value, tables};
use crate::addresses::*;
use crate::atascii::{self, EOL, ESCAPE};
use crate::basic::image::{self, BUFFER_SIZE, HEADER_SIZE, RUN_COMMAND, VALUE_SIZE};
use crate::basic::line::{DIRECT, HIGHEST_NUMBER, StoredLine};
use crate::basic::lister::Lister;
use crate::basic::op::Op;
use crate::basic::syntax::{Names, Refusal, Tokenizer};
use crate::notation;
use crate::os::cio::{self, Channel};
use crate::os::error::{Code, Result};

/// The cost of checking one character of a line.
const SYNTAX_COST: u32 = 1500;
const TAB_WIDTH: u8 = 10;

impl Interpreter<'_, '_> {
    /// Starts BASIC at its prompt. After RESET the program is kept.
    pub fn start(&mut self) {
        *self.state =
            super::State { line: self.state.line, file: self.state.file.take(), ..Default::default() };
        if self.system.byte(WARMST) == 0 {
            self.erase_program();
        }
        self.system.set(PTABW, TAB_WIDTH);
        self.system.set_word(APPMHI, self.system.word(BASTOP));
        self.return_to_prompt();
    }

    pub fn return_to_prompt(&mut self) {
        self.park();
        self.go_to_prompt(Op::Ready);
    }

    /// Puts a saved program in memory, as LOAD would.
    pub fn install(&mut self, file: &[u8]) -> Result {
        let start = self.place_tables(file)?;
        self.system.memory().set_all(start, file[HEADER_SIZE.into()..].iter().copied());
        self.finish_loading();
        self.state.file = None;
        Ok(())
    }

    /// Stores a line that has a number, and starts one that has none.
    pub fn type_line(&mut self, text: &str) -> Result {
        self.go_to_prompt(Op::ReadCommand);
        let (label, body) = split_number(text);
        let number = match label {
            None => DIRECT,
            Some(number) => {
                u16::try_from(number).ok().filter(|&n| n <= HIGHEST_NUMBER).ok_or(Code::BAD_VALUE)?
            }
        };
        if text[body..].is_empty() {
            return if label.is_some() { self.replace_line(number, &[]).map(drop) } else { Ok(()) };
        }
        let mut names = tables::names(self.system.memory());
        let known = names.0.len();
        match Tokenizer::line(self.language(), number, text, &mut names) {
            Ok(line) => {
                self.add_variables(&names, known)?;
                let address = self.replace_line(number, &line)?;
                if label.is_none() {
                    self.enter_line(address);
                }
            }
            Err(Refusal::TooManyVariables) => return Err(Code::TOO_MANY_VARIABLES),
            Err(Refusal::Syntax(at)) => {
                let line = Tokenizer::refused_line(number, text, Some(at));
                self.replace_line(number, &line)?;
                let lister = Lister { language: self.language(), names: &names };
                let texts = lister.atascii(StoredLine::first(&line).into_iter(), false);
                texts.iter().for_each(|text| self.list_line(text));
            }
        }
        Ok(())
    }

    pub(super) fn is_over(&self) -> bool {
        !self.system.os.stays_on && !self.state.is_entering && self.system.byte(ICAX1) & cio::MODIFIED == 0
    }

    pub(super) fn say_ready(&mut self) {
        if !self.state.is_entering {
            self.state.channel = Channel::EDITOR;
            self.announce("READY");
        }
    }

    pub(super) fn read_command(&mut self) {
        self.state.channel = if self.state.is_entering { Channel::SPARE } else { Channel::EDITOR };
        // An error here belongs to no line of the program.
        let (direct, _) = tables::find_line(self.system.memory(), DIRECT);
        self.system.set_word(STMCUR, direct);
        self.read_line();
    }

    pub(super) fn accept(&mut self) -> Result {
        let typed = self.line_read();
        self.system.spend(SYNTAX_COST * u32::from(typed.length));
        self.type_line(&notation::encode(self.characters(typed)))
    }

    /// NEW.
    pub(super) fn erase_program(&mut self) {
        let start = self.system.word(MEMLO);
        let names = start.wrapping_add(BUFFER_SIZE);
        let lines = names.wrapping_add(1);
        for (pointer, address) in
            [(LOMEM, start), (VNTP, names), (VNTD, names), (VVTP, lines), (STMTAB, lines), (STMCUR, lines)]
        {
            self.system.set_word(pointer, address);
        }
        self.system.memory().set_all(names, [0].into_iter().chain(RUN_COMMAND));
        self.set_top(STARP, lines.wrapping_add(RUN_COMMAND.len() as u16));
        self.system.set_word(TRAPLN, DIRECT);
        self.system.set(RADFLG, 0);
        self.restore(0);
    }

    fn add_variables(&mut self, names: &Names, known: usize) -> Result {
        let memory = self.system.memory();
        let new = names.0.iter().enumerate().skip(known);
        let values: Vec<u8> = new.flat_map(|(index, name)| image::empty_value(index, name)).collect();
        tables::splice(memory, VNTD, memory.word(VNTD), 0, &names.table(known))?;
        tables::splice(memory, STMTAB, memory.word(VVTP).wrapping_add(known as u16 * VALUE_SIZE), 0, &values)
    }

    /// Puts a line, or nothing, in the place of the one with this number, and gives its address.
    fn replace_line(&mut self, number: u16, line: &[u8]) -> Result<u16> {
        let address = self.search(number);
        let memory = self.system.memory();
        let old = StoredLine::first(memory.tail(address)).filter(|old| old.number() == number);
        let old = old.map_or(0, |old| old.bytes().len() as u16);
        tables::splice(memory, STARP, address, old, line)?;
        Ok(address)
    }

    /// Brings LIST's file to the top of the stack, or else skips the three operations that open it.
    pub(super) fn choose_list_target(&mut self) {
        match self.state.stack.first() {
            Some(Value::Text(_)) => self.state.stack.rotate_left(1),
            _ => self.state.at += 3,
        }
    }

    pub(super) fn list(&mut self) -> Result {
        let last = if self.state.stack.is_empty() { None } else { Some(self.pop_word()?) };
        let first = if self.state.stack.is_empty() { last.unwrap_or(0) } else { self.pop_word()? };
        let (memory, wanted) = (&self.system.bus.hardware.memory, first..=last.unwrap_or(HIGHEST_NUMBER));
        let (language, names) = (self.language(), &tables::names(memory));
        let lines =
            tables::lines(memory).map(|(_, line)| line).filter(|line| wanted.contains(&line.number()));
        let texts =
            Lister { language, names }.atascii(lines, language.is_turbo() && !self.state.options.lists_flat);
        self.list_lines(&texts);
        Ok(())
    }

    pub(super) fn list_lines(&mut self, texts: &[Vec<u8>]) {
        if self.state.channel == Channel::EDITOR {
            // There is no file to close.
            self.state.at = self.state.ops.len();
            self.write(&[EOL]);
        }
        texts.iter().for_each(|text| self.list_line(text));
    }

    /// On the screen, control codes are shown and not obeyed.
    fn list_line(&mut self, text: &[u8]) {
        for &code in text {
            let is_escaped =
                self.state.channel == Channel::EDITOR && atascii::is_control(code) && code != EOL;
            if is_escaped {
                self.write(&[ESCAPE]);
            }
            self.write(&[code]);
        }
        self.write(&[EOL]);
    }

    pub(super) fn read_header(&mut self) {
        self.command(cio::GET_BYTES, LBUFF, HEADER_SIZE);
    }

    pub(super) fn read_tables(&mut self) -> Result {
        let header = self.system.memory().slice(LBUFF, HEADER_SIZE).to_vec();
        let start = self.place_tables(&header)?;
        self.state.is_loading = true;
        self.command(cio::GET_BYTES, start, self.system.word(STARP).wrapping_sub(start));
        Ok(())
    }

    /// Sets the pointers from a file's header, and gives the address at which the rest belongs.
    fn place_tables(&mut self, header: &[u8]) -> Result<u16> {
        let offsets = image::pointers(header).filter(|offsets| offsets[0] == 0).ok_or(Code::NOT_A_PROGRAM)?;
        let base = self.system.word(MEMLO);
        let end = base.checked_add(offsets[6]).filter(|&end| end < self.system.word(MEMTOP));
        self.set_top(STARP, end.ok_or(Code::PROGRAM_TOO_LONG)?);
        self.system
            .memory()
            .set_all(LOMEM, offsets.into_iter().flat_map(|offset| base.wrapping_add(offset).to_le_bytes()));
        Ok(self.system.word(VNTP))
    }

    pub(super) fn finish_loading(&mut self) {
        self.state.is_loading = false;
        self.state.file = self.system.os.files.name(Channel::SPARE).map(str::to_owned);
        self.system.set_word(TRAPLN, DIRECT);
        self.clear();
    }

    pub(super) fn write_header(&mut self) {
        let base = self.system.word(LOMEM);
        let offsets: Vec<u16> =
            (LOMEM..=STARP).step_by(2).map(|at| self.system.word(at).wrapping_sub(base)).collect();
        self.system.memory().set_all(LBUFF, offsets.into_iter().flat_map(u16::to_le_bytes));
        self.command(cio::PUT_BYTES, LBUFF, HEADER_SIZE);
    }

    pub(super) fn write_tables(&mut self) {
        let start = self.system.word(VNTP);
        self.command(cio::PUT_BYTES, start, self.system.word(STARP).wrapping_sub(start));
    }
}
