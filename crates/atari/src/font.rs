//! The character set at 57344, drawn for typein, in the order of screen codes.
//!
//! Upright strokes are two pixels wide, so that a television shows them without false colours.

pub static FONT: [[u8; 8]; 128] = typein_machine::font::bytes(include_str!("font.txt"));
