//! The Atari 800XL with Atari BASIC and Turbo-BASIC XL, and no ROMs.
//!
//! | Module | |
//! | --- | --- |
//! | `chips` | memory, ANTIC, GTIA, POKEY and the PIA |
//! | `board` | the bus that joins them to the processor, scan line by scan line |
//! | `os` | the operating system: interrupts, CIO and its devices, floating point |
//! | `basic` | the parser, the tokens, the compiler and the interpreter |
//! | `computer` | the loop that runs them all, how a run starts, and the look inside |
//! | `model`, `addresses`, `font` | what front ends know of the machine, its memory map and its characters |
//! | `formats` | saved programs, listings, binary files, disks and tapes |
//! | `atascii`, `notation` | the character codes, and how a listing writes them |
//! | `dialect` | BASIC as text, for finding and repairing it |

mod addresses;
mod atascii;
mod basic;
mod board;
mod chips;
mod computer;
mod dialect;
mod font;
mod formats;
mod model;
mod notation;
mod os;

pub use basic::Language::{self, Basic, TurboBasic};
pub use model::Atari800Xl::{self, Atari, AtariTurbo};
pub use model::{MODELS, TARGET};
