//! The Commodore PET 4032, VIC-20 and 64, with a BASIC, an operating system and a font of typein's own.
//!
//! The three are one [`Model`](typein_machine::Model) with three `Kind`s, since they differ in little but chips
//! and addresses.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `dialect`, `petscii` | BASIC as it is printed |
//! | `basic` | tokens, the parser, floats and the interpreter |
//! | `os` | the generated ROM, the screen editor, the keyboard, tape, disk and printer |
//! | `chips` | the hardware, and how each machine wires it |
//! | `computer` | the loop that runs all of those |
//! | `model`, `addresses`, `font` | what front ends know of each machine, its memory map and its characters |
//! | `formats` | programs, disks and tapes as files |

mod addresses;
mod basic;
mod chips;
mod computer;
mod dialect;
mod font;
mod formats;
mod model;
mod os;
mod petscii;

pub use dialect::{C64_BASIC, PET_BASIC, VIC20_BASIC};
use model::Kind;
pub use model::{C64, Commodore, MODELS, PET, VIC20};
