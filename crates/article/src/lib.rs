//! An article as a careful reader sees it: everything on the page except the code itself.
//!
//! - A [`Document`] is the text of a file, whether plain, Markdown, a forum post or HTML, with its [`Link`]s.
//! - An [`Outline`] groups the blocks of code that were found on it into programs, and those into [`Version`]s
//!   with their [`Patch`]es. It knows the machine and the prose of each, and what that asks for at [`Startup`].
//! - [`errata`] picks one program's [`Change`]s from a page of corrections.
//!
//! Machines are known by their positions in the list that [`Names`] was made from. There is no I/O.

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($($source:literal),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new(concat!($($source),+)).expect("the pattern is well formed")
        });
        &*PATTERN
    }};
}

mod action;
mod caption;
mod chain;
mod changes;
mod conversion;
mod document;
mod emphasis;
mod errata;
mod formats;
mod label;
mod links;
mod names;
mod outline;
mod patch;
mod prose;
mod rewording;
mod startup;
mod words;

pub use action::{Action, Position};
pub use chain::{loaded_as, lost_shift};
pub use changes::Change;
pub use document::{Document, NotText};
pub use emphasis::Notation;
pub use errata::{Subject, errata};
#[cfg(feature = "containers")]
pub use formats::container::{Damaged, Unpacked};
pub use formats::file::File;
pub use formats::signature::{Container, Format, read_bounded};
pub use label::{Caption, Label};
pub use links::Link;
pub use names::{Audience, Names};
pub use outline::{Code, Input, Origin, Outline, Saved, Version};
pub use patch::Patch;
pub use startup::{Quoted, Startup};
