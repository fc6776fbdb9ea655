//! The likeliest legal readings of one damaged line.
//!
//! The search has three layers. A [`Graph`] holds what each seen character may have been. A [`Lattice`] holds
//! the tokens that can be spelled along it. A [beam search](beam) walks the lattice, and asks the dialect's parser
//! at every step whether the line can still be legal. There is no limit to the number of edits.

mod beam;
mod graph;
mod lattice;
mod literals;
mod trie;

pub use beam::{Detour, Found, Step, search};
pub use graph::{Graph, Seen, Slip};
pub use lattice::Setting;
pub use literals::numerals;
pub use trie::Trie;
