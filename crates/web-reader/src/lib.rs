//! The reader of pictures and PDFs, which the web page fetches only when it is given one.
//!
//! It is a module apart from the engine, and is built for speed where that is built for size. A page crosses to the
//! engine as the JSON of a `ReadPage`, without its pixels. A refusal crosses as a thrown string.

use typein_scan::FileError;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Book(typein_scan::Book);

/// A page that has been read, or else why it has not.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Page {
    pub json: Option<String>,
    pub failure: Option<String>,
    /// Whether the failure is only that there is nothing to read on it.
    #[wasm_bindgen(js_name = isBlank)]
    pub is_blank: bool,
    /// The page made upright, one byte to a pixel. There are none if it was text already.
    pub greys: Vec<u8>,
    pub width: u32,
}

#[wasm_bindgen]
impl Book {
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>) -> Result<Self, String> {
        typein_scan::Book::open(file).map(Self).map_err(|error| error.to_string())
    }

    #[wasm_bindgen(js_name = pageCount)]
    pub fn page_count(&self) -> u32 {
        self.0.page_count()
    }

    /// Reads page `number`, from 1.
    pub fn read(&self, number: u32, keywords: Vec<String>) -> Page {
        match self.0.read(number, &Vec::from_iter(keywords.iter().map(String::as_str))) {
            Ok(mut page) => {
                let picture = page.sheet.as_mut().map(|sheet| &mut sheet.picture);
                let (greys, width) =
                    picture.map(|it| (std::mem::take(&mut it.pixels), it.width)).unwrap_or_default();
                let json = serde_json::to_string(&page).expect("every key is a string");
                Page { json: Some(json), greys, width, ..Page::default() }
            }
            Err(error) => {
                let is_blank = matches!(error, FileError::Reading(_));
                Page { failure: Some(error.to_string()), is_blank, ..Page::default() }
            }
        }
    }
}
