//! The `typein` command, run as a person runs it, with every machine.
#![cfg(all(feature = "atari", feature = "commodore", feature = "ti99", feature = "ti8x"))]

mod articles;
mod desk;
mod examples;
#[cfg(feature = "fetch")]
mod fetch;
mod headless;
mod inputs;
mod losses;
mod manual;
#[cfg(unix)]
mod safety;
#[cfg(feature = "reader")]
mod scans;
#[cfg(unix)]
mod terminal;
mod trials;
#[cfg(all(target_os = "linux", feature = "window"))]
mod window;
