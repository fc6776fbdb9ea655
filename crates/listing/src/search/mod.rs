//! The likeliest legal readings of one damaged line.
//!
//! The search has three layers. A [`Graph`] holds what each seen character may have been. A [`Lattice`] holds
//! the tokens that can be spelled along it. [`best_first`] walks the lattice, cheapest reading first, and
//! asks the dialect's parser at every step whether the line can still be legal. There is no limit to the
//! number of edits, only to the work.

mod best_first;
mod graph;
mod lattice;
mod literals;
mod trie;

pub use best_first::{Path, best_first};
pub use graph::{Graph, Seen, Slip};
pub use lattice::{Arc, Breadth, Lattice, Setting};
pub use literals::numerals;
pub use trie::Trie;
