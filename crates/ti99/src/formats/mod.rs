//! The machine's files as they are kept today: single files with a header, and images of whole disks.

pub mod disk;
pub mod file;
pub mod merge;
pub mod saved;
