//! Picture files, which are decoded and read. The seeds are the samples of the `scan` crate's tests.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_engine::Options;
use typein_fuzz::{Dice, check, finds, mutate};

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/scan/src/files/samples");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
    files.filter(|file| typein_engine::is_scan(file)).collect()
});

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, edit)
});

fn run(input: &[u8]) {
    check::load("picture", input, &Options { as_is: true, ..Options::default() });
}

fn edit(input: &mut Vec<u8>, dice: &mut Dice) {
    if !typein_engine::is_scan(input) || dice.one_in(200) {
        input.clone_from(&SAMPLES[dice.below(SAMPLES.len())]);
    }
    mutate::binary(input, dice);
}
