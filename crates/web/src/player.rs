//! A [`Session`] for the page, which has buttons and panes of its own in place of the session's panel.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use typein_engine::{Command, HostKey, Session, Settings, Start, State, Stroke};
use typein_machine::{Disk, Frame, Location, Script, Setup, Stick, View};
use wasm_bindgen::prelude::*;

use crate::{Files, Program, Result, js, refusal, rgba};

#[wasm_bindgen]
pub struct Player {
    session: Session,
    /// The frame that the page has.
    shown: Option<Frame>,
    breakpoints: BTreeSet<(usize, u32)>,
}

/// The circumstances of a run, which mean what the command line's options do.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Circumstances {
    seed: String,
    date: u64,
    keys: String,
    seconds: Option<f64>,
    speed: f64,
    pal: bool,
    sample_rate: u32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    state: RunState,
    message: String,
    seconds: f64,
    is_fast: bool,
    is_rewinding: bool,
    /// The program file that the run left on the disk.
    written: Option<String>,
    place: Option<Place>,
    excerpt: Option<Excerpt>,
    /// What the error means, where its message leaves that open.
    diagnosis: Option<String>,
}

/// What a program that is not whole lacks, and the built-in game to offer in its place.
#[derive(Serialize, Tsify)]
struct Excerpt {
    message: String,
    game: Option<&'static str>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum RunState {
    Running,
    Paused,
    Ended,
    Failed,
}

#[derive(Serialize, Tsify)]
struct Place {
    part: usize,
    line: u32,
    row: Option<usize>,
}

/// One look inside the machine.
#[derive(Serialize, Tsify)]
pub struct Table {
    title: &'static str,
    columns: Vec<&'static str>,
    rows: Vec<Vec<String>>,
    warnings: Vec<String>,
    /// How many rows were left out.
    more: usize,
}

/// A key of the keyboard that stands for one of the machine's special keys.
#[derive(Serialize, Tsify)]
pub struct KeyHelp {
    key: &'static str,
    help: String,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    Pause,
    Fast,
    Step,
    Swap,
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(program: &Program, circumstances: &Ts<Circumstances>, files: Files) -> Result<Self> {
        let Circumstances { seed, date, keys, seconds, speed, pal, sample_rate } =
            circumstances.to_rust().map_err(refusal)?;
        let loaded = program.loaded();
        let seed = seed.parse().map_err(|_| "the seed must be a whole number")?;
        let keys = Script::parse(&keys, loaded.model.spec().keys).map_err(refusal)?;
        let pal = pal || loaded.setup.pal;
        let start =
            Start { setup: Setup { seed, date, pal, ..loaded.setup.clone() }, keys, ..Start::default() };
        // The editor has taken the suggestions already, where the program needs them.
        let (sample_rate, rescue) = (Some(sample_rate), false);
        let settings = Settings { start, speed, seconds, sample_rate, rescue, ..Settings::default() };
        let mut disk = Disk::default();
        files.0.iter().for_each(|(name, bytes)| disk.lend(name, bytes));
        let session = Session::new(loaded, settings, disk).map_err(refusal)?.without_panel();
        Ok(Self { session, shown: None, breakpoints: BTreeSet::new() })
    }

    pub fn advance(&mut self, elapsed: f64) {
        self.session.advance(elapsed);
        // The page does these things with its own buttons.
        self.session.take_requests();
    }

    /// The picture, if it has changed.
    pub fn picture(&mut self) -> Option<Vec<u8>> {
        let frame = Some(self.session.frame()).filter(|&frame| self.shown.as_ref() != Some(frame))?;
        Some(rgba(self.shown.insert(frame.clone()), self.session.spec()))
    }

    pub fn sound(&mut self) -> Vec<i16> {
        self.session.take_sound()
    }

    pub fn output(&mut self) -> String {
        self.session.take_output()
    }

    /// How the run stands. Its line is looked for in the text that `program` has now.
    pub fn status(&self, program: &Program) -> Ts<Status> {
        let session = &self.session;
        let (state, fault) = match session.state() {
            State::Running => (RunState::Running, None),
            State::Paused => (RunState::Paused, None),
            State::Over(stop) if stop.fault().is_some() => (RunState::Failed, stop.fault()),
            State::Over(_) => (RunState::Ended, None),
        };
        let location =
            fault.and_then(|fault| fault.location.clone()).or_else(|| session.machine().location());
        js(Status {
            state,
            message: fault.map_or_else(|| session.guide().status, |fault| fault.message.clone()),
            seconds: session.run().seconds(),
            is_fast: session.is_fast_forwarding(),
            is_rewinding: session.is_rewinding(),
            written: session.written_program().map(String::from),
            place: location.and_then(|location| place(program, &location)),
            excerpt: session.excerpt().map(|own| {
                // Its article's other listings say more.
                let excerpt = program.excerpt.as_ref().unwrap_or(own);
                Excerpt { message: excerpt.message(), game: excerpt.game.map(|game| game.name) }
            }),
            diagnosis: fault.and_then(|_| session.machine().diagnosis()),
        })
    }

    #[wasm_bindgen(js_name = screenText)]
    pub fn screen_text(&self) -> String {
        self.session.screen_text()
    }

    /// The variables and whatever else the machine can show of its insides.
    pub fn views(&self) -> Vec<Ts<Table>> {
        const MOST_ROWS: usize = 300;
        const FIRST: [View; 2] = [View::Variables, View::Stack];
        let is_running = *self.session.state() == State::Running;
        let all = FIRST.into_iter().chain(View::ALL.into_iter().filter(|view| !FIRST.contains(view)));
        let table = |view: View| {
            let typein_machine::Table { columns, mut rows, warnings } = self.session.machine().view(view)?;
            let more = rows.split_off(rows.len().min(MOST_ROWS)).len();
            (!rows.is_empty())
                .then(|| js(Table { title: view.title(), columns: columns.to_vec(), rows, warnings, more }))
        };
        all.filter(|&view| !is_running || view == View::Variables).filter_map(table).collect()
    }

    #[wasm_bindgen(js_name = keyHelp)]
    pub fn key_help(&self) -> Vec<Ts<KeyHelp>> {
        let keys = self.session.machine_keys().into_iter();
        keys.map(|(key, help)| js(KeyHelp { key, help })).collect()
    }

    /// The names of the files that were written or deleted since the last call.
    #[wasm_bindgen(js_name = diskChanges)]
    pub fn disk_changes(&mut self) -> Vec<String> {
        self.session.disk().take_changes().into_iter().collect()
    }

    #[wasm_bindgen(js_name = diskFile)]
    pub fn disk_file(&mut self, name: &str) -> Option<Vec<u8>> {
        self.session.disk().read(name).map(Vec::from)
    }

    /// Whether the program has written to a drive. A calculator has none: it keeps its variables.
    #[wasm_bindgen(js_name = hasWritten)]
    pub fn has_written(&self) -> bool {
        !self.session.run().io.disk.clone().take_changes().is_empty()
    }

    pub fn command(&mut self, button: &Ts<Button>) -> Result<()> {
        self.session.command(match button.to_rust().map_err(refusal)? {
            Button::Pause => Command::Pause,
            Button::Fast => Command::FastForward,
            Button::Step => Command::Step,
            Button::Swap => Command::SwapJoysticks,
        });
        Ok(())
    }

    /// Replaces the breakpoints of one part with those at these rows of its text.
    #[wasm_bindgen(js_name = setBreakpoints)]
    pub fn set_breakpoints(&mut self, program: &Program, part: usize, rows: Vec<usize>) {
        let lines = rows.into_iter().filter_map(|row| Some((part, program.drafts.get(part)?.line_at(row)?)));
        let wanted = self.breakpoints.iter().copied().filter(|old| old.0 != part).chain(lines).collect();
        for &(part, line) in self.breakpoints.symmetric_difference(&wanted) {
            self.session.toggle_breakpoint(part, line);
        }
        self.breakpoints = wanted;
    }

    /// A key of the keyboard, by the name that the browser gives it.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, id: u32, name: &str, shift: bool, control: bool, alt: bool) {
        // Once a program stands still, the session takes letters for commands that the page does not have.
        let is_heard = |key: &HostKey| *self.session.state() == State::Running || *key == HostKey::PageUp;
        if let Some(key) = HostKey::named(name).filter(is_heard) {
            self.session.key_down(id, Stroke { key, shift, control, alt });
        }
    }

    /// A key of the keypad on the screen, as a key script spells it.
    pub fn press(&mut self, id: u32, cap: &str) -> Result<()> {
        let script = Script::parse(cap, self.session.spec().keys).map_err(refusal)?;
        script.keys().for_each(|key| self.session.press(id, key));
        Ok(())
    }

    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, id: u32) {
        self.session.key_up(id);
    }

    #[wasm_bindgen(js_name = releaseAll)]
    pub fn release_all(&mut self) {
        self.session.release_all();
    }

    pub fn paste(&mut self, text: &str) {
        self.session.paste(text);
    }

    #[wasm_bindgen(js_name = setGamepad)]
    pub fn set_gamepad(&mut self, player: usize, switches: u8) {
        self.session.set_gamepad(player, Stick(switches));
    }

    #[wasm_bindgen(js_name = setMouse)]
    pub fn set_mouse(&mut self, x: f64, y: f64, is_down: bool) {
        self.session.move_mouse(x, y);
        self.session.set_mouse_button(0, is_down);
    }
}

fn place(program: &Program, location: &Location) -> Option<Place> {
    let part = program.drafts.iter().position(|draft| location.is_in(&draft.part().unit.name))?;
    Some(Place { part, line: location.line, row: program.drafts[part].row_of(location.line) })
}
