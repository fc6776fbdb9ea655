//! One page of a PDF or a picture file, after it has been read.

use serde::{Deserialize, Serialize};

use crate::Sheet;

/// A scan has only a `sheet`, and a page that was set by a computer only `text_above`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadPage {
    /// In its file, from 1.
    pub number: u32,
    /// The text that a PDF shows above its picture, in reading order.
    pub text_above: String,
    pub sheet: Option<Sheet>,
    /// What another OCR engine made of the same picture, which a PDF may hide behind it.
    pub text_layer: String,
    pub text_below: String,
}
