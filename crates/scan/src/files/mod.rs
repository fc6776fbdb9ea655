//! Picture files and PDFs, as books that are read a page at a time.
//!
//! Only the file itself is kept between pages, and each picture is turned to grey as it is decoded.

mod grey;
mod pdf;
mod picture;
mod tiff;

use image::{GrayImage, ImageFormat};
use typein_machine::ReadPage;

use self::pdf::Pdf;
use self::tiff::Tiff;

/// An A4 page at 600 dots an inch has 35 million.
const MOST_PIXELS: u64 = 64_000_000;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it is neither a PDF nor a PNG, JPEG, GIF, WebP, BMP or TIFF picture")]
    Unknown,
    #[error("the {format} cannot be read: {cause}")]
    Unreadable { format: &'static str, cause: String },
    #[error("the PDF needs a password; save a copy without one")]
    Locked,
    #[error("the picture is over the limit of {} million pixels", MOST_PIXELS / 1_000_000)]
    TooLarge,
    #[error("there is no page {0}")]
    NoSuchPage(u32),
    #[error(transparent)]
    Reading(#[from] crate::Error),
}

type Result<T> = std::result::Result<T, FileError>;

/// A PDF or a picture file. Its pages may be read in any order, and side by side.
pub struct Book(Binding);

enum Binding {
    Picture(Vec<u8>, ImageFormat),
    Tiff(Tiff),
    Pdf(Box<Pdf>),
}

/// What a page holds before it is read. The texts are those of a [`ReadPage`].
#[derive(Default)]
struct Page {
    text_above: String,
    picture: Option<GrayImage>,
    text_layer: String,
    text_below: String,
}

impl Book {
    pub fn open(file: Vec<u8>) -> Result<Self> {
        Ok(Self(match image::guess_format(&file) {
            _ if Tiff::is_one(&file) => Binding::Tiff(Tiff::open(file)?),
            Ok(format) if format.reading_enabled() => Binding::Picture(file, format),
            _ if Pdf::is_one(&file) => Binding::Pdf(Pdf::open(file)?.into()),
            _ => return Err(FileError::Unknown),
        }))
    }

    pub fn page_count(&self) -> u32 {
        match &self.0 {
            Binding::Picture(..) => 1,
            Binding::Tiff(tiff) => tiff.page_count() as u32,
            Binding::Pdf(pdf) => pdf.page_count() as u32,
        }
    }

    /// Reads page `number`, from 1. The `keywords` are those of the languages that a listing may be in.
    pub fn read(&self, number: u32, keywords: &[&str]) -> Result<ReadPage> {
        let Page { text_above, picture, text_layer, text_below } = self.page(number)?;
        let has_text = [&text_above, &text_layer, &text_below].iter().any(|text| !text.is_empty());
        let sheet = match picture.map(|picture| crate::read(picture, keywords)) {
            // Beside text, a picture with nothing to read is an illustration.
            Some(Err(_)) if has_text => None,
            sheet => sheet.transpose()?,
        };
        Ok(ReadPage { number, text_above, sheet, text_layer, text_below })
    }

    fn page(&self, number: u32) -> Result<Page> {
        if !(1..=self.page_count()).contains(&number) {
            return Err(FileError::NoSuchPage(number));
        }
        let index = number as usize - 1;
        let picture = match &self.0 {
            Binding::Picture(file, format) => picture::decode(file, *format)?,
            Binding::Tiff(tiff) => tiff.picture(index)?,
            Binding::Pdf(pdf) => return pdf.page(index),
        };
        Ok(Page { picture: Some(picture), ..Page::default() })
    }
}

impl FileError {
    fn unreadable(format: &'static str, cause: impl ToString) -> Self {
        Self::Unreadable { format, cause: cause.to_string() }
    }
}

/// Refuses a picture by the size that it declares, before any memory is spent on it.
fn check_size(width: u32, height: u32) -> Result<()> {
    if u64::from(width) * u64::from(height) > MOST_PIXELS { Err(FileError::TooLarge) } else { Ok(()) }
}

#[cfg(test)]
mod tests;
