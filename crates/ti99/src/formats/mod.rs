//! The machine's files as they are kept today: single files with a header, images of whole disks, and tapes.

pub mod disk;
pub mod file;
pub mod merge;
pub mod saved;
pub mod tape;
