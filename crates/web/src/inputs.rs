//! The files that a program is read from. The page has its pictures and PDFs read first, by the reader.

use typein_engine::Source;
use typein_machine::{Model, ReadPage};
use wasm_bindgen::prelude::*;

use crate::{Result, refusal};

#[wasm_bindgen]
#[derive(Default)]
pub struct Inputs(Vec<(String, Input)>);

enum Input {
    File(Vec<u8>),
    Pages(Vec<ReadPage>),
}

/// Whether a file that starts like this is for the reader.
#[wasm_bindgen(js_name = isScan)]
pub fn is_scan(start: &[u8]) -> bool {
    typein_engine::is_scan(start)
}

/// What the reader knows a listing by.
#[wasm_bindgen]
pub fn keywords() -> Vec<String> {
    typein_engine::keywords().into_iter().map(String::from).collect()
}

#[wasm_bindgen]
impl Inputs {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, Input::File(bytes)));
    }

    /// Each page is the reader's JSON.
    #[wasm_bindgen(js_name = addPages)]
    pub fn add_pages(&mut self, name: String, pages: Vec<String>) -> Result<()> {
        let pages = pages.iter().map(|page| serde_json::from_str(page).map_err(refusal));
        self.0.push((name, Input::Pages(pages.collect::<Result<_>>()?)));
        Ok(())
    }
}

impl Inputs {
    pub(crate) fn sources(&self, machine: Option<&'static dyn Model>) -> typein_engine::Result<Vec<Source>> {
        let open = |(index, (name, input)): (u32, &(String, Input))| match input {
            Input::File(bytes) => Source::open(index, name, bytes, machine),
            Input::Pages(pages) => Ok(Source::from_pages(index, name, pages.clone())),
        };
        let mut sources = (0..).zip(&self.0).map(open).collect::<typein_engine::Result<Vec<_>>>()?;
        typein_engine::cross_check(&mut sources);
        Ok(sources)
    }
}
