//! The operating system, which Commodore calls the KERNAL.
//!
//! Its routines are Rust, entered by traps at their usual addresses in a ROM that [`rom`] generates. They take
//! and give their arguments in the processor's registers, and keep their state where the original does.

mod channels;
mod devices;
mod drive;
mod editor;
mod entries;
pub mod kernal;
mod keys;
pub mod map;
mod programs;
pub mod rom;
mod startup;
mod tape;
mod typing;

pub use devices::{DISK, Devices, SCREEN, TAPE};
pub use drive::COMMAND_CHANNEL;
pub use map::Map;
