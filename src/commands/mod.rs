//! One module to a command: its options, and what it does.

pub mod check;
pub mod completions;
pub mod convert;
pub mod explain;
pub mod fix;
mod gallery;
pub mod man;
pub mod play;
pub mod prompt;
mod review;
pub mod run;

use typein_engine::Loaded;
use typein_machine::Kind;

use crate::Status;

/// The status of a command that only reads a program.
fn status(loaded: &Loaded) -> Status {
    if loaded.findings().any(|finding| finding.kind == Kind::Unresolved) {
        Status::Faulty
    } else {
        Status::Fine
    }
}
