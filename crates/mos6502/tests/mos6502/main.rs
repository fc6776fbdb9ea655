//! The crate's tests, in one binary.

mod assembler;
mod cpu;
mod disassembler;
mod dumps;
mod pages;
mod properties;
mod reader;

use proptest::test_runner::{Config, RngSeed};

/// Settings that make a property test the same on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(6502), failure_persistence: None, ..Config::default() }
}
