//! Plain BASIC: the Microsoft BASIC that books printed for no machine in particular.
//!
//! The language follows the *GW-BASIC User's Guide and Reference*, with what the books add to it. The machine
//! under it is a text screen, a keyboard, a beeper and a disk. It has no processor and no memory image.
//!
//! | Module | Job |
//! | --- | --- |
//! | `basic` | The language: numbers, grammar, compiler and virtual machine |
//! | `os` | What the machine does for BASIC: screen, keyboard, line editor, beeper, calendar, files |
//! | `formats` | GW-BASIC's tokenized and ASCII program files |
//! | `characters`, `font` | Code page 437 as text and as patterns |
//! | `computer` | All of those as a machine, and the look inside it |
//! | `dialect`, `model` | The language as text, and the model |

mod basic;
mod characters;
mod computer;
mod dialect;
mod font;
mod formats;
mod model;
mod os;

pub use dialect::{PLAIN_BASIC, PlainBasic};
pub use model::{PLAIN, Plain};
use typein_machine::Model;

pub static MODELS: &[&dyn Model] = &[&PLAIN];
