//! From a page to a program: finding, cutting, detection and repair.
//!
//! [`segment`] finds the [`Block`]s of code on a [`Page`], [`rank`] says which dialects could read some of them,
//! [`repair`] turns those into a listing, and [`review`] lists what is doubtful about any finished listing. All
//! that this crate knows of a machine comes through [`typein_machine::Dialect`].
//!
//! Repair looks for the program that most cheaply explains the page, with every cost in bits:
//!
//! | Module | Its part |
//! | --- | --- |
//! | `cut`, `numbering` | which text is which line |
//! | `noise` | the cost of printed text being seen as it was |
//! | `model` | the cost of a program saying what a reading says |
//! | `fitted` | the counts and weights behind those costs, which [`fitting`] helps to make |
//! | `search` | the cheapest legal readings of one line |
//! | `mend` | rounds of searching and learning, and the reasons given for each change |

mod case;
pub mod checksum;
mod confidence;
mod cost;
mod cut;
mod edit;
mod fitted;
pub mod fitting;
mod grammar;
mod key;
mod mend;
mod model;
mod noise;
mod numbering;
mod page;
mod read;
mod renumbered;
mod repeats;
mod review;
mod search;
mod segment;

pub use confidence::{chance_whole, risk};
pub use cut::Gap;
pub use page::{Alternative, Page};
pub use read::{read, repair};
pub use review::review;
pub use segment::{Block, Layout, Ranking, foreign, rank, segment};
