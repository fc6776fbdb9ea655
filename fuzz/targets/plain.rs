//! Plain BASIC, on random programs and keys.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_fuzz::machine::{self, Target};
use typein_fuzz::{finds, mutate};

const TARGET: Target = Target { family: "plain", seconds: 4.0, prelude: "1 A$=\"HELLO\"\n2 A=3\n" };

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, |input| machine::run(&TARGET, input)) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, |input, dice| machine::mutate(&TARGET, input, dice))
});
