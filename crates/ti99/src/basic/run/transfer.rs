//! What the clauses of a PRINT, DISPLAY, INPUT, ACCEPT or OPEN have said so far.

use std::collections::VecDeque;

use typein_machine::Io;

use super::print::Window;
use super::{Interpreter, Step};
use crate::basic::error::Error;
use crate::basic::items::Item;
use crate::basic::keywords::Word;
use crate::basic::op::Clause;
use crate::chips::tms9918::ROWS;
use crate::os::devices::{Attributes, Mode};
use crate::os::editor::Editor;
use crate::os::screen::TEXT_WIDTH;
use crate::os::speaker::BEEP;

#[derive(Clone, Debug, Default)]
pub struct Transfer {
    /// File 0 is the screen and the keyboard.
    pub file: u8,
    /// Whether REC has picked a record.
    pub has_record: bool,
    pub prompt: Option<Vec<u8>>,
    /// The place in the screen's text that AT gave.
    pub at: Option<usize>,
    pub size: Option<i32>,
    /// The characters that VALIDATE lets through.
    pub allowed: Option<Vec<u8>>,
    /// The format of USING, and how much of it has been printed.
    pub format: Option<(Vec<u8>, usize)>,
    pub attributes: Attributes,
    pub window: Option<Window>,
    pub editor: Option<Editor>,
    /// Whether an answer has been refused.
    pub is_retry: bool,
    pub has_asked_for_tape: bool,
    pub answers: VecDeque<Item>,
}

impl Interpreter {
    pub(super) fn clause(&mut self, clause: Clause, io: &mut Io) -> Step {
        match clause {
            Clause::File => self.transfer.file = self.pop_whole() as u8,
            Clause::Record => self.seek(io)?,
            Clause::Prompt => self.transfer.prompt = Some(self.pop_text()),
            Clause::At => {
                let [row, column] = self.pop_wholes();
                self.transfer.at = Some(wrap(row, ROWS) * TEXT_WIDTH + wrap(column, TEXT_WIDTH));
            }
            Clause::Size => self.transfer.size = Some(self.pop_whole()).filter(|&size| size != 0),
            Clause::Beep => self.speaker.signal(BEEP, self.time, io),
            Clause::Erase => self.screen.clear(),
            Clause::Validate(class) => {
                let more = match class {
                    Some(Word::Digit) => b"0123456789".to_vec(),
                    Some(Word::Numeric) => b"0123456789.+-E".to_vec(),
                    Some(_) => (b'A'..=b'Z').chain([b' ']).collect(),
                    None => self.pop_text(),
                };
                self.transfer.allowed.get_or_insert_default().extend(more);
            }
            Clause::Using(line) => {
                let format = match line {
                    Some(line) => self.code.images.get(&line).cloned(),
                    None => Some(self.pop_text()),
                };
                self.transfer.format =
                    Some((format.filter(|format| !format.is_empty()).ok_or(Error::Image)?, 0));
            }
            Clause::Attribute(word, has_number) => {
                let number = has_number.then(|| self.pop_whole());
                self.attribute(word, number);
            }
        }
        Ok(())
    }

    fn attribute(&mut self, word: Word, number: Option<i32>) {
        let attributes = &mut self.transfer.attributes;
        match word {
            Word::Fixed | Word::Variable => {
                attributes.is_fixed = Some(word == Word::Fixed);
                attributes.length = number.filter(|&length| length > 0).map(|length| length as u8);
            }
            Word::Relative => attributes.is_relative = true,
            Word::Internal => attributes.is_internal = true,
            Word::Input => attributes.mode = Mode::Input,
            Word::Output => attributes.mode = Mode::Output,
            Word::Append => attributes.mode = Mode::Append,
            _ => {}
        }
    }
}

/// The index of a position that counts from 1 and starts over after `count`. Any below 1 is the first.
pub fn wrap(position: i32, count: usize) -> usize {
    (position.max(1) as usize - 1) % count
}
