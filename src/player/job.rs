//! The program that is to be run, and where it came from.

use std::path::PathBuf;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use typein_engine::{Contents, Excerpt, Identity, Loaded, Source};
use typein_machine::Model;

use super::saves::{self, Place};
use crate::diagnostics::Diagnostics;
use crate::folder::host_name;
use crate::inputs::{self, Inputs};

pub struct Job {
    origin: Origin,
    sources: Vec<Source>,
    pub loaded: Loaded,
    /// Whether to start at the machine's prompt.
    pub prompt: bool,
    /// Whether to start with the menu of games over it.
    pub menu: bool,
}

enum Origin {
    Inputs(Box<Inputs>),
    Game(&'static str),
    Nothing,
}

impl Job {
    pub fn read(inputs: Inputs) -> Result<Self> {
        let (sources, loaded) = inputs.load()?;
        Ok(Self { sources, ..Self::new(Origin::Inputs(inputs.into()), loaded) })
    }

    pub fn game(name: &str, machine: Option<&dyn Model>) -> Result<Self> {
        let (model, game) = typein_engine::game(name, machine).with_context(|| {
            let games = match machine {
                Some(model) => model.games().iter().map(|game| game.name).collect(),
                None => Vec::from_iter(typein_engine::games().iter().map(|(_, game)| game.name)),
            };
            let owner = machine.map_or("typein".into(), |model| format!("the {}", model.spec().title));
            let others = if games.is_empty() { "none".into() } else { games.join(", ") };
            format!("{owner} has no game called {name}; it has {others}")
        })?;
        Ok(Self::new(Origin::Game(game.name), Loaded::game(model, game)))
    }

    pub fn menu() -> Result<Self> {
        let (_, first) = *typein_engine::games().first().context("this build has no games")?;
        Ok(Self { menu: true, ..Self::game(first.name, None)? })
    }

    pub fn empty(model: &'static dyn Model) -> Self {
        Self::new(Origin::Nothing, Loaded::empty(model))
    }

    /// What to call the program: in a window's title, and in the names of screenshots.
    pub fn name(&self) -> &str {
        match (&self.origin, self.sources.first()) {
            (Origin::Game(name), _) => name,
            (_, Some(source)) => source.stem(),
            (_, None) => self.loaded.model.spec().id,
        }
    }

    /// The input files, which are never written to.
    pub fn files(&self) -> Vec<PathBuf> {
        self.inputs().map(Inputs::files).unwrap_or_default()
    }

    pub fn reads_standard_input(&self) -> bool {
        self.files().iter().any(|path| inputs::is_standard_input(path))
    }

    pub fn can_be_read_again(&self) -> bool {
        let files = self.files();
        !files.is_empty() && files.iter().all(|path| path.is_file())
    }

    pub fn read_again(&mut self) -> Result<()> {
        if let Some(inputs) = self.inputs() {
            (self.sources, self.loaded) = inputs.load()?;
        }
        Ok(())
    }

    /// Goes on as if `--suggested` had been given.
    pub fn apply_suggestions(&mut self) -> Result<()> {
        if let Origin::Inputs(inputs) = &mut self.origin {
            inputs.suggested = true;
            self.loaded = Loaded::from_sources(&self.sources, &inputs.options())?;
        }
        Ok(())
    }

    /// Whether typein may take suggestions that nobody asked for.
    pub fn may_be_rescued(&self) -> bool {
        self.inputs().is_some_and(|inputs| !inputs.as_is)
    }

    /// What `loaded` lacks, and the other listings of its article.
    pub fn excerpt(&self, loaded: &Loaded) -> Option<Excerpt> {
        let options = Excerpt::of(loaded).and(self.inputs())?.options();
        Excerpt::in_contents(&Contents::of(&self.sources, &options).ok()?, loaded)
    }

    /// For messages on standard error about `loaded`, which is this program or one that it led to.
    pub fn diagnostics<'a>(&'a self, loaded: &'a Loaded) -> Diagnostics<'a> {
        Diagnostics::new(&self.sources, loaded, &std::io::stderr())
    }

    /// The folder in the person's data directory that is this program's disk, and the label that it is to have.
    pub fn own_disk(&self) -> Result<(PathBuf, Option<Vec<u8>>)> {
        let home = etcetera::choose_base_strategy().context("there is no data directory: give --disk")?;
        let family = home.data_dir().join("typein").join(self.loaded.model.spec().family);
        let (inputs, source) = match (&self.origin, self.sources.first()) {
            (Origin::Inputs(inputs), Some(source)) => (inputs, source),
            (Origin::Game(name), _) => return Ok((family.join(host_name(name)), None)),
            _ => return Ok((family.join("prompt"), None)),
        };
        let address = match inputs.files()[0].canonicalize() {
            Ok(file) if file.is_file() => file.to_string_lossy().into_owned(),
            Err(_) if source.name.contains("://") => source.name.clone(),
            // What comes through a pipe has nothing to be known by but its text.
            _ => self.loaded.main().listing.text(),
        };
        let neighbours = || {
            let options = typein_engine::Options { program: None, ..inputs.options() };
            let Ok(contents) = Contents::of(&self.sources, &options) else {
                return Vec::new();
            };
            let others =
                contents.numbers().into_iter().flatten().filter(|&number| number != self.loaded.number);
            others.filter_map(|number| contents.load(number).ok()).map(|other| Identity::of(&other)).collect()
        };
        let place = Place::new(source.stem(), &address, self.loaded.number);
        let (path, label) = saves::find(&family, place, Identity::of(&self.loaded), neighbours);
        Ok((path, Some(label)))
    }

    fn new(origin: Origin, loaded: Loaded) -> Self {
        Self { origin, sources: Vec::new(), loaded, prompt: false, menu: false }
    }

    fn inputs(&self) -> Option<&Inputs> {
        if let Origin::Inputs(inputs) = &self.origin { Some(inputs) } else { None }
    }
}
