//! The engine through its public interface, with every machine.
#![cfg(all(feature = "atari", feature = "commodore", feature = "ti99", feature = "ti8x"))]

mod assistance;
#[cfg(all(feature = "containers", feature = "encodings"))]
mod containers;
mod controls;
mod editing;
mod exports;
mod inspecting;
mod pages;
mod person;
mod proofreading;
mod properties;
mod prose;
mod time;
mod trials;
