//! What the machine does for BASIC. Nothing here knows the language.

pub mod calendar;
pub mod editor;
pub mod files;
pub mod keyboard;
pub mod music;
pub mod screen;
pub mod speaker;

use typein_machine::{Clock, Ticks};

/// A tick is about a microsecond.
pub const CLOCK: Clock = Clock { per_second: 60 * FRAME, per_frame: FRAME };
pub const FRAME: Ticks = 16_667;
pub const SECOND: Ticks = CLOCK.per_second;
