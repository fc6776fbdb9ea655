//! The TI-83 Plus and TI-84 Plus (`ti83`) and the TI-84 Plus CE (`ti84ce`), with no ROM and no Z80.
//!
//! A TI-BASIC program cannot see the processor or the memory, so this is the language, the screens and the
//! keypad, at the calculator's pace:
//!
//! | Module | Holds |
//! | --- | --- |
//! | `basic` | tokens and their spellings, the parser, the interpreter, and every command |
//! | `os` | variables, modes, the home screen, the graph, dialogs and the display |
//! | `chips` | the two panels, the keypad and the clock |
//! | `font` | the large and the small font, drawn in the text files beside it |
//! | `computer` | those wired into a machine, and its home-screen prompt |
//! | `formats` | calculator files, and memory as a folder of them |
//! | `dialect` | programs as people post them: finding, checking and reviewing |
//! | `model` | the two models, and their games |
//!
//! `basic` and `os` import each other, as they are one program on the calculator too: its memory holds compiled
//! equations, and each word of the language is declared in one row with the function that works on that memory.
//!
//! ```
//! use typein_machine::testing::Desk;
//!
//! let mut desk = Desk::new(&typein_ti8x::TI83, "Prompt A\nDisp A/6>Frac");
//! desk.press("4{ENTER}").run(1.0);
//! assert_eq!(desk.screen(), ["A=?4", "             2/3"]);
//! ```

mod basic;
mod chips;
mod computer;
mod dialect;
mod font;
mod formats;
mod model;
mod os;

use typein_machine::Model;

pub use dialect::{COLOUR_BASIC, MONOCHROME_BASIC, TiBasic};
pub use model::{Calculators, TI83, TI84CE};

pub static MODELS: &[&dyn Model] = &[&TI83, &TI84CE];
