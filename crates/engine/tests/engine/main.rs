//! The engine through its public interface, with every machine.
#![cfg(all(feature = "atari", feature = "commodore", feature = "ti99", feature = "ti8x"))]

mod assistance;
mod controls;
mod editing;
mod exports;
mod inspecting;
mod pages;
mod person;
mod properties;
mod prose;
mod time;
mod trials;
