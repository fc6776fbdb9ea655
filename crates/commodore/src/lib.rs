//! The Commodore PET 4032, VIC-20 and 64, with a BASIC, an operating system and a font of typein's own.
//!
//! The three are one [`Model`](typein_machine::Model) with three `Kind`s, since they differ in little but chips
//! and addresses.
//!
//! Each module imports only those below it.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `model`, `installer` | the `Model`s, and programs that install themselves |
//! | `computer` | the loop that shares time among the chips, the 6502, the KERNAL and BASIC |
//! | `spec` | what front ends know of each machine |
//! | `os` | the KERNAL: the screen editor, the keyboard, tape, disk and printer. It is BASIC's `Host`. |
//! | `formats` | programs, disks and tapes as files |
//! | `dialect` | BASIC as it is printed |
//! | `rom` | the generated ROMs and their entry points |
//! | `basic` | tokens, the parser, floats and the `Vm` |
//! | `board` | how each machine wires its chips |
//! | `chips` | picture, sound, timers and ports |
//! | `memory`, `map`, `addresses` | the RAM, and what lies where in it |
//! | `font`, `petscii`, `kind` | the characters, and the three machines by name |

mod addresses;
mod basic;
mod board;
mod chips;
mod computer;
mod dialect;
mod font;
mod formats;
mod installer;
mod kind;
mod map;
mod memory;
mod model;
mod os;
mod petscii;
mod rom;
mod spec;

pub use dialect::{C64_BASIC, PET_BASIC, VIC20_BASIC};
use kind::Kind;
pub use model::{C64, Commodore, MODELS, PET, VIC20};
