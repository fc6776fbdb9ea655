//! INPUT, READ, and single keys.

use typein_machine::{Io, Ticks};

use super::files::Target;
use super::{Halt, Interpreter, Step};
use crate::basic::code::{Call, Code, Op, Operand};
use crate::basic::error::Error;
use crate::basic::number::numeral;
use crate::basic::parser::Action;
use crate::basic::value::Value;
use crate::basic::{Type, cost};
use crate::os::SECOND;
use crate::os::editor::Editor;
use crate::os::keyboard::Stroke;

impl Interpreter {
    fn read_key(&mut self, io: &mut Io) -> Option<Stroke> {
        self.trap_key(io);
        self.keyboard.read(&mut io.keys, self.time)
    }

    /// INKEY$, which waits for up to so many hundredths of a second.
    pub(super) fn key_within(&mut self, hundredths: usize, io: &mut Io) -> Step<Value> {
        let deadline =
            self.deadline.take().unwrap_or(self.time + hundredths.min(32767) as Ticks * SECOND / 100);
        Ok(match self.read_key(io) {
            Some(Stroke::Character(code)) => [code][..].into(),
            Some(Stroke::Extended(code)) => [0, code][..].into(),
            None if self.time >= deadline => Value::initial(Type::Text),
            None => {
                (self.deadline, self.time) = (Some(deadline), deadline.min(self.next_frame()));
                return Err(Halt::Again);
            }
        })
    }

    /// INPUT$ from the keyboard.
    pub(super) fn collect_keys(&mut self, count: usize, io: &mut Io) -> Step<Value> {
        while self.collected.len() < count {
            let Some(stroke) = self.read_key(io) else { return Err(self.await_key(io)) };
            self.collected.push(if let Stroke::Character(code) = stroke { code } else { 0 });
        }
        Ok(std::mem::take(&mut self.collected).into())
    }

    /// Gives the editor a key, and the caller the line once it is whole. At first it shows `prompt`.
    pub(super) fn read_line(&mut self, prompt: &[u8], io: &mut Io) -> Step<Vec<u8>> {
        if self.editor.is_none() {
            self.show(prompt, io);
            self.open_editor(Editor::default());
            return Err(Halt::Again);
        }
        let Some(stroke) = self.read_key(io) else { return Err(self.await_key(io)) };
        self.time += Ticks::from(cost::CHARACTER);
        let line = self.editor.as_mut().and_then(|editor| editor.press(stroke, &mut self.screen));
        line.inspect(|_| self.close_editor()).ok_or(Halt::Again)
    }

    pub(super) fn open_editor(&mut self, editor: Editor) {
        (self.editor, self.screen.shows_cursor) = (Some(editor), true);
    }

    pub(super) fn close_editor(&mut self) {
        self.screen.shows_cursor &= self.editor.take().is_none();
    }

    pub(super) fn ask(
        &mut self,
        code: &Code,
        prompt: &[u8],
        has_mark: bool,
        stays_on_row: bool,
        io: &mut Io,
    ) -> Step {
        let line = self.read_line(&[prompt, if has_mark { b"? " } else { b"" }].concat(), io)?;
        let rest = code.ops[self.next as usize..]
            .iter()
            .take_while(|op| !matches!(op, Op::Statement { .. } | Op::Finish));
        let calls = rest
            .filter_map(|op| if let Op::Call(call) = op { Some(&code.calls[*call as usize]) } else { None });
        let receivers: Vec<_> =
            calls.filter(|call| matches!(call.action, Action::Receive | Action::ReceiveLine)).collect();
        let answers = match receivers[..] {
            [Call { action: Action::ReceiveLine, .. }] => Some(vec![line.into()]),
            // The statement is wrong, and is about to say so.
            [] => Some(Vec::new()),
            _ => {
                self.answers_in(&line, &Vec::from_iter(receivers.iter().map(|call| call.operands[0].kind())))
            }
        };
        if !stays_on_row || answers.is_none() {
            self.show(b"\r", io);
        }
        self.answers = answers.ok_or_else(|| self.ask_again(io))?.into();
        Ok(())
    }

    fn ask_again(&mut self, io: &mut Io) -> Halt {
        self.show_line("?Redo from start", io);
        Halt::Again
    }

    pub(super) fn ask_seed(&mut self, io: &mut Io) -> Step<Value> {
        let line = self.read_line(b"Random number seed (-32768 to 32767)? ", io)?;
        self.show(b"\r", io);
        self.answers_in(&line, &[Type::Integer])
            .and_then(|mut seed| seed.pop())
            .ok_or_else(|| self.ask_again(io))
    }

    /// The values in a typed line, if it has just one of each type.
    fn answers_in(&self, line: &[u8], kinds: &[Type]) -> Option<Vec<Value>> {
        let mut rest = Some(line);
        let answer = |&kind: &Type| {
            let (item, is_quoted) = take_item(&mut rest)?;
            self.memory.convert(item_as(item, is_quoted, kind).ok()?, kind).ok()
        };
        let answers = kinds.iter().map(answer).collect::<Option<_>>()?;
        rest.is_none().then_some(answers)
    }

    pub(super) fn receive(&mut self, call: &Call) -> Step {
        let place = call.operands[0];
        let value = match self.target {
            Target::Console => self.answers.pop_front().ok_or(Error::BAD_FILE_MODE)?,
            Target::File(number) => {
                let (file, is_number) = (self.files.reader(number)?, place.kind() != Type::Text);
                let item = if call.action == Action::ReceiveLine {
                    file.read_line()
                } else {
                    file.read_item(is_number)
                };
                let item = item.ok_or(Error::INPUT_PAST_END)?;
                if is_number { numeral::read(&item)?.0 } else { item.into() }
            }
        };
        Ok(self.memory.store(place, value)?)
    }

    pub(super) fn read(&mut self, place: Operand) -> Step {
        let datum = self.code.data.get(self.datum).ok_or(Error::OUT_OF_DATA)?;
        let value = item_as(datum.text.bytes(), datum.is_quoted, place.kind());
        if value == Err(Error::SYNTAX) && !self.traps.is_handled() {
            self.statement = self.address_of(datum.line)?;
        }
        self.memory.store(place, value?)?;
        self.datum += 1;
        Ok(())
    }

    pub(super) fn restore(&mut self, line: Option<u16>) -> Step {
        line.map(|line| self.address_of(line)).transpose()?;
        self.datum = self.code.data.partition_point(|datum| Some(datum.line) < line);
        Ok(())
    }
}

/// The next item of a typed line, and whether it is in quotes. After the last, nothing is left, not even an empty one.
fn take_item<'a>(rest: &mut Option<&'a [u8]>) -> Option<(&'a [u8], bool)> {
    let quoted = (*rest)?.trim_ascii_start().strip_prefix(b"\"");
    *rest = quoted.or(*rest);
    let mut take_until = |separator: u8| {
        let mut parts = rest.unwrap_or_default().splitn(2, |&byte| byte == separator);
        let part = parts.next().unwrap_or_default();
        *rest = parts.next();
        part
    };
    if quoted.is_none() {
        return Some((take_until(b',').trim_ascii(), false));
    }
    let item = take_until(b'"');
    take_until(b',').trim_ascii().is_empty().then_some((item, true))
}

fn item_as(item: &[u8], is_quoted: bool, kind: Type) -> Result<Value, Error> {
    if kind == Type::Text {
        return Ok(item.into());
    }
    let (number, is_whole) = numeral::read(item)?;
    if is_whole && !is_quoted { Ok(number) } else { Err(Error::SYNTAX) }
}
