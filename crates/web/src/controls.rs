//! The keys that a touch screen offers for a program.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::program::unbundle;
use crate::{Result, js, refusal};

#[derive(Serialize, Tsify)]
pub struct Controls {
    /// Each as a key script spells it.
    keys: Vec<String>,
    joystick: bool,
}

/// Finds them by a trial play.
#[wasm_bindgen]
pub fn controls(bundle: &str) -> Result<Ts<Controls>> {
    let found = typein_engine::Controls::of(&unbundle(bundle)?).map_err(refusal)?;
    Ok(js(Controls { keys: found.keys.iter().map(ToString::to_string).collect(), joystick: found.joystick }))
}
