//! Finds the print on a page: blobs, chains, fragments, rows and blocks, each made of those before it.

mod blobs;
mod blocks;
mod chains;
mod claims;
mod flatten;
mod fragments;
mod joins;
mod kind;

use image::GrayImage;

pub use self::blocks::Block;

/// A page as the net first reads it.
pub struct Layout {
    /// Upright and level.
    pub picture: GrayImage,
    /// In reading order.
    pub blocks: Vec<Block>,
    /// The height of most of what looks like print, read or not.
    pub print_height: Option<f32>,
}

impl Layout {
    pub fn of(picture: GrayImage) -> Self {
        let survey = flatten::flatten(picture);
        let rows = joins::rows(&survey.picture, fragments::fragments(&survey));
        let blocks = blocks::blocks(&survey.picture, rows);
        Self { print_height: survey.print_height(), picture: survey.picture, blocks }
    }
}
