//! The prompt, and the commands that edit a program.

use std::sync::Arc;

use typein_machine::{Io, Stop, Ticks, split_number};

use super::{Arguments, Halt, Interpreter, State, Step};
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::{HIGHEST_LINE, compiler};
use crate::characters;
use crate::os::editor::Editor;

impl Interpreter {
    pub(super) fn greet(&mut self) {
        self.announce("typein plain BASIC");
        self.announce(&format!("{} Bytes free", self.free_bytes()));
        self.offer_prompt();
    }

    /// Prints a row that is the machine's own, and no part of what a program printed.
    fn announce(&mut self, text: &str) {
        if self.screen.column > 0 {
            self.screen.new_line();
        }
        text.bytes().for_each(|code| self.screen.put(code));
        self.screen.new_line();
    }

    pub(super) fn offer_prompt(&mut self) {
        self.state = State::Prompt;
        self.announce("Ok");
    }

    /// Runs a direct statement before any program is loaded, for up to `patience`.
    pub fn type_first(&mut self, line: &str, patience: Ticks, io: &mut Io) -> Option<Stop> {
        self.run_direct(line);
        self.run(self.time + patience, io)
    }

    fn run_direct(&mut self, line: &str) {
        if self.is_stale {
            self.recompile();
        }
        self.next = compiler::compile_direct(Arc::make_mut(&mut self.code), line);
        self.grow();
        (self.statement, self.state) = (self.next, State::Running);
    }

    /// Offers `text` for editing.
    fn begin_line(&mut self, text: &str) {
        let mut editor = Editor::roaming();
        editor.replace(0..0, &characters::typeset(text), &mut self.screen);
        self.open_editor(editor);
    }

    pub(super) fn converse(&mut self, io: &mut Io) -> Step {
        if self.editor.is_none() {
            self.begin_line(&self.auto.map(|(number, _)| format!("{number} ")).unwrap_or_default());
        }
        let line = self.read_line(b"", io)?.into_iter().map(characters::look).collect::<String>();
        self.screen.new_line();
        match split_number(&line) {
            (Some(_), body) if body == line.len() && self.auto.is_some() => self.auto = None,
            (Some(number), body) => {
                if body == line.len()
                    && u16::try_from(number).ok().and_then(|it| self.source.line(it)).is_none()
                {
                    return Err(Error::UNDEFINED_LINE.into());
                }
                Arc::make_mut(&mut self.source).enter(&line)?;
                self.is_stale = true;
                let next = |(_, step): (u16, u16)| Some(((number as u16).checked_add(step)?, step));
                self.auto = self.auto.and_then(next).filter(|&(number, _)| number <= HIGHEST_LINE);
            }
            (None, _) if line.trim().is_empty() => {}
            (None, _) => self.run_direct(&line),
        }
        Ok(())
    }

    pub(super) fn prompt_command(&mut self, word: Word, arguments: &Arguments, io: &mut Io) -> Step {
        let range = arguments.word(0)..=arguments.line(1).unwrap_or(u16::MAX);
        let or_ten = |index| arguments.line(index).unwrap_or(10);
        match word {
            Word::Cont => {
                self.next = self.continuation.take().ok_or(Error::CANNOT_CONTINUE)?;
                return Ok(());
            }
            Word::List | Word::Llist => {
                if word == Word::List {
                    self.select_target(None)?
                } else {
                    self.select_printer(io)
                }
                for (_, line) in Arc::clone(&self.source).lines().filter(|(number, _)| range.contains(number))
                {
                    self.write(&characters::typeset(line), io)?;
                    self.new_line(io)?;
                }
            }
            Word::Delete => {
                let is_bounded = arguments.0.iter().any(Option::is_some) && !range.is_empty();
                if !(is_bounded && Arc::make_mut(&mut self.source).delete(range)) {
                    return Err(Error::ILLEGAL_CALL.into());
                }
                self.recompile();
                return Err(self.leave_program());
            }
            Word::Renum => {
                self.adopt(self.source.renumbered(or_ten(0), arguments.word(1), or_ten(2))?);
                return Err(self.leave_program());
            }
            Word::Auto => self.auto = Some((or_ten(0), or_ten(1).max(1))),
            _ => {
                let line = self.source.line(arguments.word(0)).ok_or(Error::UNDEFINED_LINE)?.to_owned();
                if self.has_prompt {
                    self.state = State::Prompt;
                    self.begin_line(&line);
                    return Err(Halt::Yield);
                }
            }
        }
        Err(Halt::End)
    }
}
