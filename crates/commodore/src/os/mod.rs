//! The operating system, which Commodore calls the KERNAL.
//!
//! Its routines are Rust, entered by traps at their usual addresses in a ROM that [`rom`](crate::rom) generates. They take
//! and give their arguments in the processor's registers, and keep their state where the original does.
//!
//! Reference: the chapters on the KERNAL in the *Commodore 64 Programmer's Reference Guide* and the *VIC-20
//! Programmer's Reference Guide*.

mod channels;
mod devices;
mod drive;
mod editor;
mod host;
mod kernal;
mod keys;
mod programs;
mod startup;
mod system;
mod tape;
mod typing;

pub use devices::Devices;
pub use kernal::Outcome;
pub use system::System;
