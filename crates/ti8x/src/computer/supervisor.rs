//! Decides what happens next: a scan of the keypad, a key for a dialog, or more of the program.

use std::sync::Arc;

use typein_machine::{Fault, Key, Location, Setup, Stop, Ticks};

use super::prompt::Prompt;
use crate::basic::context::Context;
use crate::basic::error::{Error, Result};
use crate::basic::flow::{Flow, Pause, Program};
use crate::basic::library::{home, pointing};
use crate::basic::spelling;
use crate::basic::variable::{Name, Variable};
use crate::os::ActiveScreen;
use crate::os::dialog::{Dialog, Reply};
use crate::os::editor::Outcome;
use crate::os::page::Align;

/// Microseconds to act on a key.
const KEY_COST: Ticks = 5000;

#[derive(Clone, Debug)]
pub struct Supervisor {
    pub flow: Flow,
    /// The program that was booted.
    first: Option<Name>,
    /// The home screen, if ends and errors come back to it.
    prompt: Option<Prompt>,
    next_scan: Ticks,
    /// The error that stopped the run.
    pub failure: Option<Error>,
}

/// What a step of the calculator came to.
enum Event {
    Nothing,
    Stopped(Stop),
    Finished,
}

impl Supervisor {
    pub fn new(programs: Vec<Arc<Program>>, first: Option<Name>, setup: &Setup) -> Self {
        let mut flow = Flow::new(programs);
        if let Some(program) = first.and_then(|name| flow.program(name)).filter(|_| !setup.prompt) {
            flow.enter(program);
        }
        if !setup.before.is_empty() {
            let lines: Vec<&str> = setup.before.iter().map(String::as_str).collect();
            flow.enter(Program::new(Name::default(), spelling::read_program(&lines)));
        }
        Self { flow, first, prompt: setup.prompt.then(Prompt::default), next_scan: 0, failure: None }
    }

    pub fn location(&self) -> Option<Location> {
        let call = self.flow.calls.last().filter(|call| call.program.name != Name::default())?;
        let name = call.program.name;
        Some(Location { unit: (Some(name) != self.first).then(|| name.to_string()), line: call.line })
    }

    /// The programs that were typed in at the prompt.
    pub fn written(&self) -> &[Arc<Program>] {
        self.prompt.as_ref().map_or(&[], Prompt::written)
    }

    /// Does all that begins before `horizon`. After a stop, [`Context::began`] is when it came.
    pub fn advance(&mut self, cx: &mut Context<'_>, horizon: Ticks) -> Option<Stop> {
        while cx.os.time.min(self.next_scan) < horizon {
            cx.began = cx.os.time.min(self.next_scan);
            let event = if self.next_scan <= cx.os.time {
                self.scan(cx)
            } else if cx.os.dialog.is_some() {
                self.attend(cx)
            } else {
                self.flow.run(cx, horizon.min(self.next_scan)).map(|pause| match pause {
                    Pause::Yield => Event::Nothing,
                    Pause::Breakpoint => Event::Stopped(Stop::Break),
                    Pause::Finished => Event::Finished,
                })
            };
            match (event, &mut self.prompt) {
                (Ok(Event::Nothing), _) => {}
                (Ok(Event::Stopped(stop)), _) => return Some(stop),
                (Ok(Event::Finished), Some(prompt)) => prompt.resume(cx, &mut self.flow),
                (Err(error), Some(prompt)) => prompt.complain(cx, &mut self.flow, error),
                (Ok(Event::Finished) | Err(Error::Break), None) => return Some(Stop::End),
                (Err(error), None) => return Some(self.fail(cx, error)),
            }
        }
        None
    }

    fn scan(&mut self, cx: &mut Context<'_>) -> Result<Event> {
        let clock = cx.os.hardware.clock;
        let is_broken = cx.os.keypad.scan(&mut cx.io.keys, self.next_scan, clock);
        self.next_scan += clock.per_frame;
        if is_broken && !self.flow.calls.is_empty() {
            cx.os.time = cx.began;
            return Err(Error::Break);
        }
        Ok(Event::Nothing)
    }

    /// Gives the open dialog its next key, or waits for one.
    fn attend(&mut self, cx: &mut Context<'_>) -> Result<Event> {
        let Some(mut dialog) = cx.os.dialog.take() else { return Ok(Event::Nothing) };
        let (now, deadline) = (cx.os.time, dialog.deadline());
        if deadline.is_some_and(|deadline| deadline <= now) {
            return Ok(Event::Nothing);
        }
        let key = if dialog.takes_keys() { cx.os.keypad.read(&mut cx.io.keys, now) } else { None };
        let Some(key) = key else {
            cx.os.dialog = Some(dialog);
            if deadline.is_none() && cx.io.keys.is_spent(now) {
                return Ok(Event::Stopped(Stop::Input));
            }
            cx.os.time = deadline.map_or(self.next_scan, |deadline| deadline.min(self.next_scan));
            return Ok(Event::Nothing);
        };
        cx.os.time += KEY_COST;
        self.press(cx, &mut dialog, key).map(|event| {
            event.unwrap_or_else(|| {
                cx.os.dialog = Some(dialog);
                Event::Nothing
            })
        })
    }

    /// `None` if the dialog stays open.
    fn press(&mut self, cx: &mut Context<'_>, dialog: &mut Dialog, key: Key) -> Result<Option<Event>> {
        if matches!(dialog, Dialog::Entry(..)) {
            cx.os.show_home();
        }
        let Some(reply) = dialog.press(key, cx.os) else { return Ok(None) };
        if let Some(prompt) = self.prompt.as_mut().filter(|_| self.flow.calls.is_empty()) {
            return prompt
                .reply(cx, &mut self.flow, dialog, reply)
                .map(|closes| closes.then_some(Event::Nothing));
        }
        match (reply, dialog) {
            (Reply::Edited(Outcome::Entered(text)), Dialog::Entry(editor, variables)) => {
                // Only a string can be nothing at all.
                if text.is_empty() && !matches!(variables[..], [Variable::Text(_), ..]) {
                    return Ok(None);
                }
                editor.close(&mut cx.os.home);
                cx.io.output.push('\n');
                home::answer(cx, editor, variables)?;
            }
            (Reply::Edited(Outcome::Quit), _) => return Ok(Some(Event::Finished)),
            (Reply::Edited(_), _) => return Ok(None),
            (Reply::Chosen(label), _) => self.flow.jump(label, cx.os.hardware.colour)?,
            (Reply::Pointed, Dialog::Pointer(pointer)) => pointing::finish(cx, pointer)?,
            (Reply::Pointed | Reply::Continue, _) => {}
        }
        Ok(Some(Event::Nothing))
    }

    /// Shows the calculator's error screen, or names what typein lacks.
    fn fail(&mut self, cx: &mut Context<'_>, error: Error) -> Stop {
        self.failure = Some(error);
        let (message, location) = (error.message(cx.os.hardware.colour), self.location());
        if matches!(error, Error::Lacking(_)) {
            return Stop::Unsupported(Fault { message, location });
        }
        let mut page = cx.os.blank_page();
        page.print(&message, Align::Left);
        page.print("1:Quit", Align::Left);
        if error.has_place() {
            page.print("2:Goto", Align::Left);
        }
        page.invert(1, 2);
        cx.os.showing = ActiveScreen::Other(page);
        home::transcribe(cx, &message);
        Stop::Error(Fault { message, location })
    }
}
