//! The engine as the web page's workers call it: a [`Program`] in the editor, and a [`Player`] that runs one.
//!
//! Nothing is decided here that a window or a terminal would decide too. Whatever derives `Tsify` crosses as a
//! plain object, and the build writes its TypeScript type. A refusal crosses as a thrown string, worded for the user.

mod catalogue;
mod controls;
mod downloads;
mod editing;
mod inputs;
mod player;
mod program;
mod proof;

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein_machine::{Frame, Merge, Model, Spec};
use wasm_bindgen::prelude::*;

pub use catalogue::{catalogue, preview};
pub use controls::controls;
pub use inputs::{Inputs, is_scan, keywords};
pub use player::Player;
pub use program::Program;

type Result<T> = std::result::Result<T, String>;

/// The files of a disk.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }
}

/// One file with the changes of two runs, if they can both be kept. See [`Merge`].
#[wasm_bindgen]
pub fn merge(machine: &str, base: Option<Vec<u8>>, ours: &[u8], theirs: &[u8]) -> Result<Option<Vec<u8>>> {
    Ok(model(machine)?.merge(Merge { base: base.as_deref(), ours, theirs }))
}

fn js<T: Tsify + Serialize>(value: T) -> Ts<T> {
    value.into_ts().expect("every number fits JavaScript's")
}

fn refusal(error: impl ToString) -> String {
    error.to_string()
}

fn model(id: &str) -> Result<&'static dyn Model> {
    typein_engine::model(id).ok_or_else(|| format!("there is no machine {id}"))
}

/// A frame as a canvas takes it.
fn rgba(frame: &Frame, spec: &Spec) -> Vec<u8> {
    let mut colours = [[0, 0, 0, u8::MAX]; 256];
    colours.iter_mut().zip(spec.palette).for_each(|(colour, rgb)| colour[..3].copy_from_slice(rgb));
    frame.pixels.iter().map(|&index| colours[usize::from(index)]).collect::<Vec<_>>().into_flattened()
}
