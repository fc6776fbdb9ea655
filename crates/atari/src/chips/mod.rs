//! The 800XL's chips: ANTIC, GTIA, POKEY and the PIA, and its memory. None of them knows the
//! [board](crate::board) that joins them.

pub mod antic;
pub mod beam;
pub mod display_list;
pub mod dma;
pub mod gtia;
pub mod keyboard;
mod memory;
pub mod palette;
pub mod pia;
mod playfield;
pub mod pokey;
mod priority;
mod speaker;
pub mod video;

pub use beam::Standard;
pub use memory::{BASIC_ROM, Image, Memory};
pub use video::{HEIGHT, LEFT_CLOCK, WIDTH};
