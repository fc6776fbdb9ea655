//! How print turns into the wrong text: what looks like what, and how often this document is misread.

mod channel;
mod glyphs;
mod learn;
mod source;
mod zeros;

pub use channel::{Channel, Rule};
pub use glyphs::{TWIN, could_be_digit, resembles_digit};
pub use learn::Tally;
pub use source::chance_scanned;
pub use typein_machine::lookalike::skeleton;
pub use zeros::{RINGS, Zeros};
