//! Calculator files: .8xp and its relatives for variables, .8xg groups, and the TI-83's .83p.

pub mod container;
pub mod folder;
pub mod item;
pub mod merge;
