//! Reads the listing in a page image.
//!
//! | Step | Module |
//! | --- | --- |
//! | Take each page of a picture file or a PDF, in grey | `files` |
//! | Turn the page upright and flat, and find its rows and blocks | `layout` |
//! | Bring each row to one size, and read it with a small net | `strip`, `net`, `row` |
//! | Sort the characters into the page's own glyphs, and name each glyph as a whole | `glyphs` |
//! | Hand over each character with its box and its other readings | `sheet` |
//!
//! Nothing is carried from one page to the next. The crate does no I/O, and gives the same text on every processor.

mod files;
mod glyphs;
mod layout;
mod net;
mod raster;
mod row;
mod sheet;
mod statistics;
pub mod strip;

use image::GrayImage;
use typein_machine::Sheet;

use crate::layout::Layout;
pub use files::{Book, FileError};

/// Capitals must be this many pixels high to be told apart.
const LEAST_HEIGHT: f32 = 6.0;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("no print was found in the picture")]
    NoText,
    #[error("the picture is too small to read: its letters need to be at least {LEAST_HEIGHT} pixels high")]
    TooSmall,
}

/// Reads a page. The keywords of the languages that it may be in help to name its glyphs.
pub fn read(picture: GrayImage, keywords: &[&str]) -> Result<Sheet, Error> {
    if (picture.width().min(picture.height()) as f32) < LEAST_HEIGHT {
        return Err(Error::TooSmall);
    }
    let Layout { picture, mut blocks, print_height } = Layout::of(picture);
    glyphs::adapt(&mut blocks, keywords);
    let rows = blocks.iter().flat_map(|block| &block.rows);
    match statistics::median(rows.map(|row| row.track.height)) {
        Some(height) if height > LEAST_HEIGHT - 0.5 => Ok(sheet::sheet(picture, &blocks)),
        None if print_height.is_none_or(|height| height > LEAST_HEIGHT) => Err(Error::NoText),
        _ => Err(Error::TooSmall),
    }
}
