//! Key scripts: read, and then typed at a machine's prompt. The first byte chooses the model.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_engine::{Loaded, Run, Start};
use typein_fuzz::{Dice, finds, model, mutate};
use typein_machine::{Disk, Script, Setup};

const SECONDS: f64 = 0.5;

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, edit)
});

fn run(input: &[u8]) {
    let [choice, script @ ..] = input else { return };
    let model = model(*choice, |_| true);
    let Ok(keys) = Script::parse(&String::from_utf8_lossy(script), model.spec().keys) else { return };
    assert!(keys.keys().count() <= script.len());
    let start = Start { setup: Setup { prompt: true, ..Setup::default() }, keys, ..Start::default() };
    let mut run = Run::start(&Loaded::empty(model), &start, Disk::default()).expect("an empty machine boots");
    run.run_until(SECONDS);
    run.machine.screen();
}

fn edit(input: &mut Vec<u8>, dice: &mut Dice) {
    let model = model(input.first().copied().unwrap_or_default(), |_| true);
    mutate::insert(input, &mutate::key(model, dice), dice);
}
