//! READ, and what is typed at INPUT, LINPUT and ACCEPT.
//!
//! An answer is checked whole before any variable is set. A wrong one is a warning, and is asked for again.

use typein_machine::{Io, Key, Stop};

use super::{Halt, Interpreter, Step};
use crate::basic::error::Error;
use crate::basic::items::{self, Item};
use crate::basic::op::Op;
use crate::basic::{Cost, LONGEST_STRING, Type, numerals};
use crate::os::editor::{Editor, Outcome};
use crate::os::screen::{TEXT_WIDTH, text_cell};
use crate::os::speaker::{BEEP, HONK};

/// TI BASIC takes four rows.
const LONGEST_CONSOLE_ANSWER: usize = 4 * TEXT_WIDTH;
const KEYSTROKE: Cost = Cost(1000, 1000);
const DATUM: Cost = Cost(1080, 1000);

impl Interpreter {
    pub(super) fn read(&mut self, kind: Type, io: &mut Io) -> Step {
        let item = self.code.data.get(self.datum).and_then(|datum| datum.item.clone()).ok_or(Error::Data)?;
        self.datum += 1;
        self.spend(DATUM);
        self.store_item(item, kind, Error::DataType, io)
    }

    pub(super) fn restore(&mut self, line: Option<u16>) -> Step {
        if line.is_some_and(|line| self.code.lines.range(line..).next().is_none()) {
            return Err(Error::Data.into());
        }
        self.datum = self.code.data.partition_point(|datum| Some(datum.line) < line);
        Ok(())
    }

    /// Moves an item to the last place. It is the `wrong` error for a number to be anything but one.
    pub(super) fn store_item(&mut self, item: Item, kind: Type, wrong: Error, io: &mut Io) -> Step {
        match kind {
            Type::Text => return self.give_text(item.text),
            Type::Number if item.is_quoted => return Err(wrong.into()),
            Type::Number => self.push_numeral(&item.text, wrong, io)?,
        }
        self.assign(kind, 1)
    }

    pub(super) fn await_key(&mut self, io: &mut Io) -> Step<(Key, u8)> {
        match self.keyboard.typed(&mut io.keys, self.time) {
            Some(typed) => Ok(typed),
            None if io.keys.is_spent(self.time) => Err(Halt::Pause(Stop::Input.into())),
            None => Err(self.wait()),
        }
    }

    /// Gives the editor a key, and the line and the key that ended it once one has.
    pub(super) fn edit(&mut self, io: &mut Io) -> Step<(Vec<u8>, u8)> {
        let (key, code) = self.await_key(io)?;
        self.spend(KEYSTROKE);
        match self.transfer.editor.as_mut().map(|editor| editor.press(key, code, &mut self.screen)) {
            Some(Outcome::Ended(code)) => {
                return Ok((self.transfer.editor.take().map(|editor| editor.text).unwrap_or_default(), code));
            }
            Some(Outcome::Refused) => self.speaker.signal(HONK, self.time, io),
            _ => {}
        }
        Err(Halt::Again)
    }

    /// Shows the prompt, and waits for a line.
    fn answer(&mut self, io: &mut Io) -> Step<Vec<u8>> {
        if self.transfer.editor.is_none() {
            let prompt = match &self.transfer.prompt {
                _ if self.transfer.is_retry && !self.basic.is_extended() => b"TRY AGAIN: ".to_vec(),
                Some(prompt) => prompt.clone(),
                None => b"? ".to_vec(),
            };
            self.print_item(&prompt, io)?;
            self.speaker.signal(BEEP, self.time, io);
            let capacity = self.basic.pick(LONGEST_CONSOLE_ANSWER, LONGEST_STRING);
            self.transfer.editor = Some(Editor::at_foot(&mut self.screen, capacity, Vec::new()));
        }
        let (line, _) = self.edit(io)?;
        self.say_line("", io);
        Ok(line)
    }

    fn refuse_answer(&mut self, error: Error, io: &mut Io) -> Step {
        self.transfer.is_retry = true;
        self.warn(error, io)?;
        if self.basic.is_extended() && self.transfer.at.is_none() {
            self.scroll();
        }
        Err(Halt::Again)
    }

    pub(super) fn ask(&mut self, io: &mut Io) -> Step {
        if self.transfer.file != 0 {
            return self.begin_reading(io);
        }
        let line = self.answer(io)?;
        let wanted = self.code.rest_of_statement(self.next).filter_map(|op| match op {
            Op::Receive(kind) => Some(kind),
            _ => None,
        });
        match split_answer(&line, wanted) {
            Ok(answers) => self.transfer.answers = answers.into(),
            Err(error) => self.refuse_answer(error, io)?,
        }
        Ok(())
    }

    pub(super) fn receive(&mut self, kind: Type, io: &mut Io) -> Step {
        match self.transfer.answers.pop_front() {
            Some(item) => self.store_item(item, kind, Error::Input, io),
            None => self.read_item(kind, io),
        }
    }

    pub(super) fn linput(&mut self, io: &mut Io) -> Step {
        let line = if self.transfer.file == 0 { self.answer(io)? } else { self.read_line(io)? };
        self.give_text(line)
    }

    pub(super) fn accept(&mut self, kind: Type, io: &mut Io) -> Step {
        if self.transfer.editor.is_none() {
            let mut editor = self.accepting_editor();
            editor.allowed = self.transfer.allowed.clone();
            self.transfer.editor = Some(editor);
        }
        let (line, _) = self.edit(io)?;
        if self.transfer.at.is_none() {
            self.say_line("", io);
        }
        let item = Item { text: items::trim_end(&line).to_vec(), is_quoted: false };
        match check(&item, kind) {
            Ok(()) => self.store_item(item, kind, Error::Input, io),
            Err(Error::Input) if !item.text.is_empty() => self.refuse_answer(Error::Mismatch, io),
            Err(error) => self.refuse_answer(error, io),
        }
    }

    /// A negative SIZE offers what is in the field as the answer.
    fn accepting_editor(&mut self) -> Editor {
        if self.transfer.at.is_none() && self.transfer.size.is_none() {
            return Editor::at_foot(&mut self.screen, LONGEST_STRING, Vec::new());
        }
        let field = self.field();
        let places = field.start..field.start + field.width;
        if self.transfer.size.is_none_or(|size| size > 0) {
            self.blank(places.clone());
        }
        let shown: Vec<u8> = places.map(|place| self.screen.get(text_cell(place))).collect();
        Editor::new(&mut self.screen, field.start, field.width, items::trim_end(&shown).to_vec())
    }
}

fn check(item: &Item, kind: Type) -> Result<(), Error> {
    match numerals::read(&item.text) {
        _ if kind == Type::Text => Ok(()),
        Some(Ok(_)) if !item.is_quoted => Ok(()),
        Some(Err(_)) => Err(Error::Overflow),
        _ => Err(Error::Input),
    }
}

/// The items of a typed line, if they are just those that are wanted.
fn split_answer(line: &[u8], wanted: impl Iterator<Item = Type>) -> Result<Vec<Item>, Error> {
    let (mut answers, mut rest) = (Vec::new(), Some(line));
    for kind in wanted {
        let (item, more) = rest.and_then(items::split_first).ok_or(Error::Input)?;
        check(&item, kind)?;
        answers.push(item);
        rest = more;
    }
    if rest.is_none() { Ok(answers) } else { Err(Error::Input) }
}
