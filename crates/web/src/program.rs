//! The program that is open, and where it comes from.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein_engine::editor::Draft;
use typein_engine::proof::{Doubt, Proofreader};
use typein_engine::{Bundle, Contents, Excerpt, Loaded, Options, RESCUED, rescued};
use typein_machine::{Body, Model};
use wasm_bindgen::prelude::*;

use crate::{Inputs, Result, js, model, refusal};

#[wasm_bindgen]
pub struct Program {
    /// As it was read, before any edit.
    pub(crate) read: Loaded,
    /// One to each part.
    pub(crate) drafts: Vec<Draft>,
    /// All the programs of its article or disk.
    entries: Vec<Entry>,
    pub(crate) excerpt: Option<Excerpt>,
    pub(crate) proofreader: Proofreader,
    /// Those that the page shows.
    pub(crate) doubts: Vec<Doubt>,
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
    /// What to say, if it runs only with its suggestions. The parts' texts then hold those.
    rescue: Option<&'static str>,
}

#[derive(Clone, Serialize, Tsify)]
struct Entry {
    number: usize,
    title: String,
    /// Unless it is in a dialect that typein lacks.
    machine: Option<&'static str>,
    /// That machine or dialect, as people know it.
    target: &'static str,
    /// How it starts, where another has the same title and target.
    opening: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Part {
    name: String,
    language: &'static str,
    is_numbered: bool,
    is_data: bool,
    text: String,
    /// The text without the suggestions, if they were taken.
    printed: Option<String>,
}

/// Each way of opening takes the `machine` that the user chose, if any, and never refuses it: a text that is
/// not meant for that machine is typed into it all the same.
#[wasm_bindgen]
impl Program {
    #[wasm_bindgen(js_name = fromInputs)]
    pub fn from_inputs(inputs: Inputs, machine: Option<String>, program: Option<usize>) -> Result<Self> {
        let machine = machine.as_deref().map(model).transpose()?;
        let options = Options { machine, program, ..Options::default() };
        Self::read(&inputs, &options).or_else(|cause| {
            let detected =
                machine.and_then(|_| Self::read(&inputs, &Options { machine: None, ..options }).ok());
            Ok(detected.ok_or(refusal(cause))?.on(machine))
        })
    }

    #[wasm_bindgen(js_name = fromGame)]
    pub fn from_game(name: &str, machine: Option<String>) -> Result<Self> {
        let machine = machine.as_deref().map(model).transpose()?;
        let found = typein_engine::game(name, machine).or_else(|| typein_engine::game(name, None));
        let (own, game) = found.ok_or_else(|| format!("there is no game called {name}"))?;
        Ok(Self::new(Loaded::game(own, game)).on(machine))
    }

    #[wasm_bindgen(js_name = fromBundle)]
    pub fn from_bundle(bundle: &str, machine: Option<String>) -> Result<Self> {
        let machine = machine.as_deref().map(model).transpose()?;
        Ok(Self::new(unbundle(bundle)?).on(machine))
    }

    pub fn describe(&self) -> Ts<Description> {
        let suggested = rescued(&self.read);
        let part = |(index, draft): (usize, &Draft)| {
            let (part, printed) = (draft.part(), draft.rows().join("\n"));
            let suggested =
                suggested.as_ref().map(|it| Draft::new(it.parts[index].clone()).rows().join("\n"));
            Part {
                name: part.unit.name.clone(),
                language: part.dialect.lexicon().name,
                is_numbered: part.is_numbered(),
                is_data: matches!(part.unit.body, Body::Data(_)),
                printed: suggested.is_some().then(|| printed.clone()),
                text: suggested.unwrap_or(printed),
            }
        };
        js(Description {
            title: self.read.title.clone(),
            machine: self.read.model.spec().id,
            number: self.read.number,
            prose: self.read.prose.clone(),
            entries: self.entries.clone(),
            parts: self.drafts.iter().enumerate().map(part).collect(),
            rescue: suggested.is_some().then_some(RESCUED),
        })
    }
}

impl Program {
    /// As it stands in the editor.
    pub(crate) fn loaded(&self) -> Loaded {
        Loaded { parts: self.drafts.iter().map(|draft| draft.part().clone()).collect(), ..self.read.clone() }
    }

    fn new(read: Loaded) -> Self {
        let drafts = read.parts.iter().cloned().map(Draft::new).collect();
        let proofreader = Proofreader::new(read.originals.clone());
        Self { read, drafts, entries: Vec::new(), excerpt: None, proofreader, doubts: Vec::new() }
    }

    fn read(inputs: &Inputs, options: &Options) -> typein_engine::Result<Self> {
        let sources = inputs.sources(options.machine)?;
        let contents = Contents::of(&sources, options)?;
        let loaded = contents.load(contents.chosen()?)?;
        let excerpt = Excerpt::in_contents(&contents, &loaded);
        Ok(Self { entries: entries(&contents), excerpt, ..Self::new(loaded) })
    }

    fn on(self, machine: Option<&'static dyn Model>) -> Self {
        let Some(other) = machine.filter(|other| other.spec().id != self.read.model.spec().id) else {
            return self;
        };
        let mut moved = Self { entries: self.entries, ..Self::new(self.read.retyped_on(other)) };
        // Rows that are no lines on this machine must still be seen.
        let texts = self.drafts.iter().filter(|draft| !matches!(draft.part().unit.body, Body::Data(_)));
        moved.drafts.iter_mut().zip(texts).for_each(|(draft, old)| draft.set_text(&old.rows().join("\n")));
        moved
    }
}

pub(crate) fn unbundle(bundle: &str) -> Result<Loaded> {
    let bundle: Bundle = serde_json::from_str(bundle).map_err(|_| "the link is damaged")?;
    bundle.open().map_err(refusal)
}

fn entries(contents: &Contents) -> Vec<Entry> {
    /// An opening costs a repair, which a book's worth of programs would have to wait for.
    const MOST_OPENED: usize = 24;
    let all = contents.entries();
    let opening = |number: usize| {
        let loaded = contents.load_alone(number).ok()?;
        let lines = Vec::from_iter(loaded.main().listing.lines.iter().take(3).map(|line| line.text.as_str()));
        Some(format!("{:.40}", lines.join(" ")))
    };
    let entry = |entry: &typein_engine::Entry| {
        let alike = all.iter().filter(|it| it.title == entry.title && it.machine() == entry.machine());
        Entry {
            number: entry.number,
            title: entry.title.clone(),
            machine: entry.foreign.is_none().then_some(entry.model.spec().id),
            target: entry.machine(),
            opening: (all.len() <= MOST_OPENED && alike.count() > 1).then(|| opening(entry.number)).flatten(),
        }
    };
    all.iter().map(entry).collect()
}
