//! From inputs to a program that a machine can boot, in one pass.
//!
//! ```text
//! Sources → Document → Blocks → Version → Listings → Loaded
//!           bind       segment  outline   repair     build
//! ```
//!
//! [`Contents`] goes as far as the outline, and lists the programs without repairing any. Loading one reads its
//! parts, then does what a person would do at the keyboard, in this order: the article's changes for the machine,
//! the further inputs, the errata, the extra lines, the suggestions.

mod bundle;
mod contents;
mod corrections;
mod image;
mod loaded;
mod options;
mod part;
mod plan;
mod readings;
mod startup;

pub use bundle::Bundle;
pub use contents::Contents;
pub use loaded::{Entry, Loaded};
pub use options::Options;
pub use part::{Part, ProgramNames};
