//! How print turns into the wrong text: what looks like what, and how often this document is misread.

mod channel;
mod glyphs;

pub use channel::{Channel, RINGS, Tally};
pub use glyphs::{TWIN, could_be_digit};
pub use typein_machine::lookalike::skeleton;
