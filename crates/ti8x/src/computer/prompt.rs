//! The home screen as a prompt.
//!
//! An entry runs as a program of one line. PRGM lists the programs, GRAPH shows the graph, and UP brings
//! back the last entry. `PROGRAM:NAME` opens that program a line at a time: ENTER keeps the line, UP goes
//! back one, an emptied line is dropped, and an empty line at the end or 2ND MODE finishes.

use std::sync::Arc;

use typein_machine::Key;

use crate::basic::context::Context;
use crate::basic::error::{Error, Result};
use crate::basic::flow::{Flow, Program};
use crate::basic::library::{home, plotting};
use crate::basic::spelling::{self, Typed};
use crate::basic::variable::Name;
use crate::chips::keypad::{CLEAR, GRAPH, PROGRAMS};
use crate::os::ActiveScreen;
use crate::os::dialog::{Dialog, Menu, Reply};
use crate::os::editor::{Editor, Outcome};
use crate::os::page::Align;

#[derive(Clone, Debug, Default)]
pub struct Prompt {
    last_entry: String,
    draft: Option<Draft>,
    written: Vec<Arc<Program>>,
    /// The line that the last error was in, which `2:Goto` opens.
    blamed: Option<(Name, usize)>,
}

/// A program that is being typed in.
#[derive(Clone, Debug)]
struct Draft {
    name: Name,
    lines: Vec<String>,
    /// The line that is being edited, which may be the one after the last.
    index: usize,
}

impl Prompt {
    pub fn written(&self) -> &[Arc<Program>] {
        &self.written
    }

    /// Comes back after an entry has run. A graph stays up until a key is pressed.
    pub fn resume(&mut self, cx: &mut Context<'_>, flow: &mut Flow) {
        if !flow.calls.is_empty() && !flow.showed_result && matches!(cx.os.showing, ActiveScreen::Home) {
            home::print(cx, "Done", Align::Right);
        }
        flow.reset();
        self.open(cx, "");
    }

    pub fn complain(&mut self, cx: &mut Context<'_>, flow: &mut Flow, error: Error) {
        let title = error.message(cx.os.hardware.colour);
        home::transcribe(cx, &title);
        let call = flow.calls.last().filter(|call| call.program.name != Name::default() && error.has_place());
        self.blamed = call.map(|call| (call.program.name, call.line as usize - 1));
        let goto = self.blamed.map(|(name, _)| ("Goto".to_owned(), name));
        let items = [("Quit".to_owned(), Name::default())].into_iter().chain(goto).collect();
        flow.reset();
        cx.os.dialog = Some(Dialog::Menu(Menu { title, items, selected: 0 }));
    }

    /// Acts on how a dialog of the prompt's own ended, and says whether that dialog is done with.
    pub fn reply(
        &mut self,
        cx: &mut Context<'_>,
        flow: &mut Flow,
        dialog: &mut Dialog,
        reply: Reply,
    ) -> Result<bool> {
        match (reply, dialog) {
            (Reply::Edited(outcome), Dialog::Entry(editor, _)) if self.draft.is_some() => {
                return Ok(self.edit(cx, flow, editor, outcome));
            }
            (Reply::Edited(Outcome::Entered(text)), Dialog::Entry(editor, _)) => {
                editor.close(&mut cx.os.home);
                self.enter(cx, flow, text);
            }
            (Reply::Edited(Outcome::Unused(key)), Dialog::Entry(editor, _)) => {
                return self.shortcut(cx, flow, editor, key);
            }
            (Reply::Chosen(name), _) => match self.blamed.take() {
                _ if name == Name::default() => self.open(cx, ""),
                Some((_, line)) => self.begin_draft(cx, flow, name, line),
                None => self.open(cx, &format!("prgm{name}")),
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn open(&self, cx: &mut Context<'_>, text: &str) {
        let line = self.draft.as_ref().map(|draft| draft.lines.get(draft.index).map_or("", String::as_str));
        // The small letters in a line that is there already are meant.
        let typed = if line.is_some_and(|line| !line.is_empty()) { Typed::Listing } else { Typed::Code };
        let mut editor = Editor::open(&mut cx.os.home, if line.is_some() { ":" } else { "" }, typed);
        editor.replace(line.unwrap_or(text), &mut cx.os.home);
        cx.os.dialog = Some(Dialog::Entry(editor, Vec::new()));
    }

    /// ENTER alone runs the last entry again.
    fn enter(&mut self, cx: &mut Context<'_>, flow: &mut Flow, text: String) {
        if !text.is_empty() {
            self.last_entry = text;
        }
        match self.last_entry.strip_prefix("PROGRAM:").map(Name::of_program) {
            Some(name) => self.begin_draft(cx, flow, name, 0),
            None => flow.enter(Program::new(Name::default(), spelling::read(&self.last_entry))),
        }
    }

    fn shortcut(&mut self, cx: &mut Context<'_>, flow: &Flow, editor: &mut Editor, key: Key) -> Result<bool> {
        match key {
            Key::UP | Key::ENTER => editor.replace(&self.last_entry, &mut cx.os.home),
            GRAPH => plotting::display(cx, &[])?,
            CLEAR => {
                cx.os.home.clear();
                self.open(cx, "");
            }
            PROGRAMS if !flow.programs.is_empty() => {
                editor.replace("", &mut cx.os.home);
                let items =
                    flow.programs.iter().map(|program| (program.name.to_string(), program.name)).collect();
                cx.os.dialog = Some(Dialog::Menu(Menu { title: "EXEC".to_owned(), items, selected: 0 }));
            }
            _ => {}
        }
        Ok(cx.os.dialog.is_some())
    }

    fn begin_draft(&mut self, cx: &mut Context<'_>, flow: &Flow, name: Name, index: usize) {
        let lines = flow.program(name).map(|program| spelling::write(&program.tokens)).unwrap_or_default();
        self.draft = Some(Draft { name, index: index.min(lines.len()), lines });
        self.last_entry = format!("prgm{name}");
        cx.os.show_home();
        self.open(cx, "");
    }

    fn edit(&mut self, cx: &mut Context<'_>, flow: &mut Flow, editor: &Editor, outcome: Outcome) -> bool {
        let Some(draft) = &mut self.draft else { return false };
        let (goes_back, text) = (outcome == Outcome::Unused(Key::UP), editor.text());
        if matches!(outcome, Outcome::Unused(_)) && !goes_back {
            return false;
        }
        let is_done =
            outcome == Outcome::Quit || !goes_back && text.is_empty() && draft.index == draft.lines.len();
        let (old, is_kept) = (draft.index..draft.lines.len().min(draft.index + 1), !text.is_empty());
        draft.lines.splice(old, is_kept.then_some(text));
        draft.index =
            if goes_back { draft.index.saturating_sub(1) } else { draft.index + usize::from(is_kept) };

        let lines: Vec<&str> = draft.lines.iter().map(String::as_str).collect();
        let program = Program::new(draft.name, spelling::read_program(&lines));
        for programs in [&mut flow.programs, &mut self.written] {
            programs.retain(|other| other.name != program.name);
            programs.push(program.clone());
        }
        if is_done {
            self.draft = None;
        }
        editor.close(&mut cx.os.home);
        self.open(cx, "");
        true
    }
}
