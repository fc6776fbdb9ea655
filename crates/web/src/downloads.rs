//! The files in which a program leaves the page.

use serde::Serialize;
use tsify::{Ts, Tsify};
use typein_engine::Bundle;
use typein_machine::Medium;
use wasm_bindgen::prelude::*;

use crate::{Program, Result, js, refusal};

/// One of the machine's own formats.
#[derive(Serialize, Tsify)]
pub struct Format {
    extension: &'static str,
    name: &'static str,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Export {
    pub bytes: Vec<u8>,
    /// What a person needs to know to load it.
    pub notes: Vec<String>,
}

#[wasm_bindgen]
impl Program {
    /// Those that can hold the program as it stands.
    pub fn formats(&self) -> Vec<Ts<Format>> {
        let format =
            |extension| js(Format { extension, name: name(extension, self.read.model.medium(extension)) });
        self.loaded().formats().into_iter().map(format).collect()
    }

    pub fn export(&self, extension: &str) -> Result<Export> {
        let exported = self.loaded().export(extension, None).map_err(refusal)?;
        Ok(Export { bytes: exported.bytes, notes: exported.notes })
    }

    /// As `typein fix` would print it.
    pub fn listing(&self) -> String {
        self.loaded().clean_listing()
    }

    /// What a share link carries.
    pub fn bundle(&self, with_prose: bool) -> Result<String> {
        let mut bundle = Bundle::of(&self.loaded()).map_err(refusal)?;
        if !with_prose {
            bundle.prose.clear();
        }
        serde_json::to_string(&bundle).map_err(refusal)
    }
}

fn name(extension: &str, medium: Medium) -> &'static str {
    match (medium, extension) {
        (Medium::Tape, "wav") => "Tape sound, for the real machine",
        (Medium::Tape, _) => "Tape image",
        (Medium::Disk, "xfd") => "Disk image with no header",
        (Medium::Disk, _) => "Disk image",
        (Medium::Group, _) => "Group of programs",
        (Medium::File, "lst") => "Listing to ENTER",
        (Medium::File, "xex") => "Machine code program",
        (Medium::File, "83p") => "Program for the first TI-83",
        (Medium::File, _) => "Program file",
    }
}
