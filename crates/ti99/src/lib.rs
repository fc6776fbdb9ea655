//! The Texas Instruments TI-99/4A, with TI BASIC and Extended BASIC.
//!
//! Neither BASIC lets a program near the processor, so there is none here: BASIC is Rust that drives the
//! two chips directly, and charges each step the time that it took on the real machine.
//!
//! | Module | Job |
//! | --- | --- |
//! | `basic` | The language: grammar, stored form, prescan and interpreter |
//! | `chips` | The TMS9918A video processor and the TMS9919 sound generator |
//! | `os` | What the console does for BASIC: screen, keyboard, line editor, sprite motion, devices |
//! | `formats` | TIFILES and V9T9 files, and disk images |
//! | `characters`, `font`, `addresses` | The character codes as text and as patterns, and the places that programs PEEK |
//! | `computer` | All of those as a machine, and the look inside it |
//! | `dialect`, `model` | The two BASICs as text, and the two models |

mod addresses;
mod basic;
mod characters;
mod chips;
mod computer;
mod dialect;
mod font;
mod formats;
mod model;
mod os;

pub use dialect::{EXTENDED_BASIC, TI_BASIC, TiBasic};
pub use model::{TI99, TI99_EXTENDED, Ti99};
use typein_machine::Model;

pub static MODELS: &[&dyn Model] = &[&TI99, &TI99_EXTENDED];
