//! What the console does for BASIC: the services of its ROM, and the work of its frame interrupt.
//!
//! Nothing here runs by itself. Whatever changes with time is told the time when it is touched, and catches up.

pub mod devices;
pub mod editor;
pub mod keyboard;
pub mod screen;
pub mod speaker;
pub mod sprites;
