//! The machine's own prompt: lines with a number are stored, and others are commands or direct statements.
//!
//! Changing the program forgets the variables, and with them the chance to CON.

use std::collections::VecDeque;
use std::sync::Arc;

use typein_machine::{Io, Stop, Ticks, split_number};

use super::{Halt, Interpreter, State, Step};
use crate::basic::code::Code;
use crate::basic::error::Error;
use crate::basic::lexer::{Kind, Lexer};
use crate::basic::program::Source;
use crate::basic::{HIGHEST_LINE, LONGEST_NAME, LONGEST_STRING, compiler, tokens};
use crate::characters;
use crate::os::editor::Editor;
use crate::os::keyboard::code;
use crate::os::screen::{BOTTOM_ROW, TEXT_WIDTH, text_cell};

#[derive(Clone, Debug, Default)]
pub struct Prompt {
    /// What the next line starts out as.
    pub offered: Vec<u8>,
    /// The next line number and the step, while NUM is on.
    pub numbering: Option<(u16, u16)>,
    /// The rows that LIST has still to show.
    pub listing: VecDeque<Vec<u8>>,
    /// The line that REDO brings back.
    previous: Vec<u8>,
    /// Whether UP and DOWN go on to a neighbouring line.
    is_editing: bool,
}

impl Interpreter {
    pub(super) fn prompt(&mut self) -> &mut Prompt {
        self.prompt.get_or_insert_default()
    }

    /// Starts BASIC afresh on a cleared screen, with whatever program is in memory.
    pub(super) fn greet(&mut self) {
        self.prompt = Some(Prompt::default());
        self.handlers = Default::default();
        self.forget_variables();
        self.restore_screen();
        self.screen.clear();
        self.screen.write(self.basic.pick("TI BASIC READY", "* READY *").as_bytes());
        self.screen.scroll();
        self.screen.scroll();
        self.state = State::Prompt;
    }

    pub fn program(&self) -> Option<Vec<u8>> {
        (!self.source.lines.is_empty()).then(|| self.source.to_image())
    }

    /// The reset key, or BYE.
    pub(super) fn quit(&mut self, io: &mut Io) {
        if self.prompt.is_none() {
            return self.finish(Stop::End, io);
        }
        // As on the real machine, what was written to files that are still open is lost.
        self.channels.clear();
        self.memory.clear();
        self.source = Arc::default();
        self.greet();
    }

    pub(super) fn return_to_prompt(&mut self, stop: &Stop, io: &mut Io) {
        let was_program = std::mem::take(&mut self.line) != 0;
        if was_program {
            self.handlers.restart();
            self.frames.clear();
        }
        self.restore_screen();
        self.keyboard.reset_mode();
        if self.screen.column > 0 {
            self.say_line("", io);
        }
        match stop {
            Stop::Unsupported(fault) => self.say_line(&format!("* TYPEIN LACKS THIS: {}", fault.message), io),
            Stop::End if was_program => {
                self.scroll();
                self.say_line(self.basic.pick("** DONE **", "* READY *"), io);
            }
            _ => {}
        }
        self.scroll();
        self.state = State::Prompt;
    }

    pub(super) fn forget_variables(&mut self) {
        self.adopt(Code { size: self.source.size(), ..Code::default() });
    }

    /// One step at the prompt: a row of LIST, or a key.
    pub(super) fn converse(&mut self, io: &mut Io) -> Step {
        if self.handlers.take_break_key() {
            return Err(Halt::Break(self.statement));
        }
        if let Some(row) = self.prompt().listing.pop_front() {
            self.screen.write(&row);
            row.iter().for_each(|&code| io.output.push(characters::shown(code)));
            self.say_line("", io);
            return Ok(());
        }
        if self.transfer.editor.is_none() {
            self.offer_line();
        }
        let (typed, ending) = self.edit(io)?;
        if ending == code::REDO {
            self.prompt().offered = self.prompt().previous.clone();
            return Ok(());
        }
        self.scroll();
        let line = characters::spell(&typed);
        self.prompt().previous = typed;
        self.take_line(&line, ending, io)
    }

    fn offer_line(&mut self) {
        let mut text = std::mem::take(&mut self.prompt().offered);
        if let Some((number, _)) = self.prompt().numbering {
            text = self.listed(number).unwrap_or_else(|| format!("{number} ").into_bytes());
        }
        let after_number = text.iter().take_while(|code| code.is_ascii_digit()).count();
        self.screen.column = 0;
        self.screen.set(text_cell(BOTTOM_ROW * TEXT_WIDTH) - 1, b'>');
        let mut editor = Editor::at_foot(&mut self.screen, LONGEST_STRING, text);
        editor.move_to(after_number + usize::from(after_number > 0), &mut self.screen);
        editor.allows_redo = true;
        self.transfer.editor = Some(editor);
    }

    /// A line of the program as the screen shows it.
    pub(super) fn listed(&self, number: u16) -> Option<Vec<u8>> {
        let line = self.source.lines.get(&number)?;
        Some(characters::codes(&format!("{number} {}", tokens::list(line))))
    }

    pub(super) fn offer_for_editing(&mut self, number: u16) -> Step {
        self.prompt().offered = self.listed(number).ok_or(Error::LineNotFound)?;
        self.prompt().is_editing = true;
        Ok(())
    }

    fn take_line(&mut self, line: &str, ending: u8, io: &mut Io) -> Step {
        let (was_editing, numbering) =
            (std::mem::take(&mut self.prompt().is_editing), self.prompt().numbering.take());
        let (Some(number), start) = split_number(line) else { return self.command(line.trim(), io) };
        let number = u16::try_from(number).ok().filter(|number| (1..=HIGHEST_LINE).contains(number));
        let (number, statements) = (number.ok_or(Error::BadLineNumber)?, line[start..].trim_end());
        if statements.is_empty() && ending != code::ENTER {
            return self.offer_for_editing(number);
        }
        if statements.is_empty() && numbering.is_some() {
            return Ok(());
        }
        self.store_line(number, statements)?;
        if let Some((_, step)) = numbering {
            self.prompt().numbering = Some((number + step, step)).filter(|&(next, _)| next <= HIGHEST_LINE);
        }
        let neighbour = match ending {
            code::UP => self.source.lines.range(..number).next_back(),
            code::DOWN => self.source.lines.range(number + 1..).next(),
            _ => None,
        };
        match neighbour {
            Some((&number, _)) if was_editing => self.offer_for_editing(number),
            _ => Ok(()),
        }
    }

    /// The editor refuses only what it cannot turn into tokens.
    fn store_line(&mut self, number: u16, statements: &str) -> Step {
        Lexer::new(statements, 0, self.basic).try_for_each(|lexeme| match lexeme.kind {
            Kind::OpenText => Err(Error::UnmatchedQuotes),
            Kind::Stray => Err(Error::BadCharacter),
            Kind::Name if lexeme.text.len() > LONGEST_NAME => Err(Error::NameTooLong),
            _ => Ok(()),
        })?;
        let line = tokens::crunch(statements, self.basic);
        if line.len() > tokens::LONGEST_LINE {
            return Err(Error::LineTooLong.into());
        }
        let mut source = Source::clone(&self.source);
        if line.is_empty() {
            source.lines.remove(&number);
        } else {
            source.lines.insert(number, line);
        }
        self.replace_program(source)
    }

    pub(super) fn replace_program(&mut self, source: Source) -> Step {
        Code { size: source.size(), ..Code::default() }.free(self.basic).ok_or(Error::MemoryFull)?;
        self.source = source.into();
        self.forget_variables();
        Ok(())
    }

    /// Runs statements that have no line number.
    pub(super) fn direct(&mut self, statements: &str) -> Step {
        // A statement that is refused leaves no trace.
        let mut code = Code::clone(&self.code);
        self.next = compiler::compile_direct(&mut code, statements, self.basic)?;
        self.variables.grow(&code.symbols);
        self.code = code.into();
        self.state = State::Running;
        Ok(())
    }

    /// Runs a direct statement to its end before anything is loaded, and says how it stopped.
    pub fn type_first(&mut self, statement: &str, limit: Ticks, io: &mut Io) -> Option<Stop> {
        self.state = State::Stopped(Stop::End);
        if let Err(halt) = self.command(statement.trim(), io) {
            self.halt(halt, io);
        }
        if self.prompt.take().is_some() && self.state == State::Prompt {
            self.state = State::Stopped(Stop::End);
        }
        self.run(self.time + limit, io)
    }
}
