//! The machines and the built-in games.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein_engine::{Loaded, Run, Start};
use typein_machine::{Disk, Spec};
use wasm_bindgen::prelude::*;

use crate::{Result, js, refusal, rgba};

#[derive(Serialize, Tsify)]
pub struct Catalogue {
    machines: Vec<Machine>,
    games: Vec<Game>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Machine {
    id: &'static str,
    title: &'static str,
    family: &'static str,
    width: usize,
    height: usize,
    pixel_aspect: f64,
    joysticks: usize,
    /// Rows of keys, each as a key script spells it.
    keypad: Vec<Vec<&'static str>>,
    /// The keyboard's keys that it has a use for, beyond characters: "F1", "Shift+Tab".
    host_keys: Vec<&'static str>,
}

#[derive(Serialize, Tsify)]
struct Game {
    name: &'static str,
    summary: &'static str,
    machine: &'static str,
}

#[wasm_bindgen]
pub fn catalogue() -> Ts<Catalogue> {
    let games = typein_engine::games().into_iter();
    let games =
        games.map(|(model, game)| Game { name: game.name, summary: game.summary, machine: model.spec().id });
    let machines = typein_engine::models().map(|model| machine(model.spec()));
    js(Catalogue { machines: machines.collect(), games: games.collect() })
}

/// The picture of a game that has been left alone for a few seconds.
#[wasm_bindgen]
pub fn preview(name: &str) -> Result<Vec<u8>> {
    const SECONDS: f64 = 12.0;
    let (model, game) = typein_engine::game(name, None).ok_or("there is no such game")?;
    let mut run =
        Run::start(&Loaded::game(model, game), &Start::default(), Disk::default()).map_err(refusal)?;
    run.run_until(SECONDS);
    Ok(rgba(&run.machine.picture(), model.spec()))
}

fn machine(spec: &Spec) -> Machine {
    let &Spec { id, title, family, width, height, pixel_aspect, joysticks, .. } = spec;
    Machine {
        id,
        title,
        family,
        width,
        height,
        pixel_aspect,
        joysticks,
        keypad: spec.keypad.iter().map(|row| row.split_whitespace().collect()).collect(),
        host_keys: spec.keys.iter().map(|key| key.host).filter(|host| !host.is_empty()).collect(),
    }
}
