//! The program that is open: where it comes from, and the forms in which it leaves.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein_engine::editor::Draft;
use typein_engine::{Bundle, Contents, Loaded, Options, Source};
use typein_machine::{Body, Model};
use wasm_bindgen::prelude::*;

use crate::{Files, Result, js, model, refusal};

#[wasm_bindgen]
pub struct Program {
    /// As it was read, before any edit.
    read: Loaded,
    /// One to each part.
    pub(crate) drafts: Vec<Draft>,
    /// All the programs of its article or disk.
    entries: Vec<typein_engine::Entry>,
}

/// A program as it was read.
#[derive(Serialize, Tsify)]
pub struct Description {
    title: String,
    machine: &'static str,
    /// Which of the `entries` it is, from 1.
    number: usize,
    prose: String,
    entries: Vec<Entry>,
    parts: Vec<Part>,
}

#[derive(Serialize, Tsify)]
struct Entry {
    number: usize,
    title: String,
    /// Unless it is in a dialect that typein lacks.
    machine: Option<&'static str>,
    /// That machine or dialect, as people know it.
    target: &'static str,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Part {
    name: String,
    language: &'static str,
    is_numbered: bool,
    is_data: bool,
    text: String,
}

/// Each way of opening takes the `machine` that the user chose, if any, and never refuses it: a text that is
/// not meant for that machine is typed into it all the same.
#[wasm_bindgen]
impl Program {
    #[wasm_bindgen(js_name = fromFiles)]
    pub fn from_files(files: Files, machine: Option<String>, program: Option<usize>) -> Result<Self> {
        let machine = machine.as_deref().map(model).transpose()?;
        let options = Options { machine, program, ..Options::default() };
        Self::read(&files, &options).or_else(|cause| {
            let detected =
                machine.and_then(|_| Self::read(&files, &Options { machine: None, ..options }).ok());
            Ok(detected.ok_or(refusal(cause))?.on(machine))
        })
    }

    #[wasm_bindgen(js_name = fromGame)]
    pub fn from_game(name: &str, machine: Option<String>) -> Result<Self> {
        let machine = machine.as_deref().map(model).transpose()?;
        let found = typein_engine::game(name, machine).or_else(|| typein_engine::game(name, None));
        let (own, game) = found.ok_or_else(|| format!("there is no game called {name}"))?;
        Ok(Self::new(Loaded::game(own, game), Vec::new()).on(machine))
    }

    #[wasm_bindgen(js_name = fromBundle)]
    pub fn from_bundle(bundle: &str, machine: Option<String>) -> Result<Self> {
        let machine = machine.as_deref().map(model).transpose()?;
        let bundle: Bundle = serde_json::from_str(bundle).map_err(|_| "the link is damaged")?;
        Ok(Self::new(bundle.open().map_err(refusal)?, Vec::new()).on(machine))
    }

    pub fn describe(&self) -> Ts<Description> {
        let entry = |entry: &typein_engine::Entry| Entry {
            number: entry.number,
            title: entry.title.clone(),
            machine: entry.foreign.is_none().then_some(entry.model.spec().id),
            target: entry.machine(),
        };
        let part = |draft: &Draft| {
            let part = draft.part();
            Part {
                name: part.unit.name.clone(),
                language: part.dialect.lexicon().name,
                is_numbered: part.is_numbered(),
                is_data: matches!(part.unit.body, Body::Data(_)),
                text: draft.rows().join("\n"),
            }
        };
        js(Description {
            title: self.read.title.clone(),
            machine: self.read.model.spec().id,
            number: self.read.number,
            prose: self.read.prose.clone(),
            entries: self.entries.iter().map(entry).collect(),
            parts: self.drafts.iter().map(part).collect(),
        })
    }

    pub fn bundle(&self, with_prose: bool) -> Result<String> {
        let mut bundle = Bundle::of(&self.loaded()).map_err(refusal)?;
        if !with_prose {
            bundle.prose.clear();
        }
        serde_json::to_string(&bundle).map_err(refusal)
    }

    /// A file that the real machine loads.
    pub fn export(&self, extension: &str) -> Result<Vec<u8>> {
        self.read.model.export(&self.loaded().program(), extension).map_err(refusal)
    }
}

impl Program {
    /// As it stands in the editor.
    pub(crate) fn loaded(&self) -> Loaded {
        Loaded { parts: self.drafts.iter().map(|draft| draft.part().clone()).collect(), ..self.read.clone() }
    }

    fn new(read: Loaded, entries: Vec<typein_engine::Entry>) -> Self {
        Self { drafts: read.parts.iter().cloned().map(Draft::new).collect(), read, entries }
    }

    fn read(files: &Files, options: &Options) -> typein_engine::Result<Self> {
        let open = |(index, (name, bytes)): (u32, &(String, Vec<u8>))| {
            Source::open(index, name, bytes, options.machine)
        };
        let sources = (0..).zip(&files.0).map(open).collect::<typein_engine::Result<Vec<_>>>()?;
        let contents = Contents::of(&sources, options)?;
        Ok(Self::new(contents.load(contents.chosen()?)?, contents.entries()))
    }

    fn on(self, machine: Option<&'static dyn Model>) -> Self {
        let Some(other) = machine.filter(|other| other.spec().id != self.read.model.spec().id) else {
            return self;
        };
        let mut moved = Self::new(self.read.retyped_on(other), self.entries);
        // Rows that are no lines on this machine must still be seen.
        let texts = self.drafts.iter().filter(|draft| !matches!(draft.part().unit.body, Body::Data(_)));
        moved.drafts.iter_mut().zip(texts).for_each(|(draft, old)| draft.set_text(&old.rows().join("\n")));
        moved
    }
}
