//! Both calculators, on random programs and keys.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_fuzz::machine::{self, Target};
use typein_fuzz::{finds, mutate};

const TARGET: Target = Target {
    family: "ti8x",
    seconds: 2.0,
    prelude: "{1,2,4}→L₁:{3,5,9}→L₂:[[1,2][3,4]]→[A]:\"X+1\"→Str1:\"X²\"→Y₁:3→A\n",
};

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, |input| machine::run(&TARGET, input)) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, |input, dice| machine::mutate(&TARGET, input, dice))
});
