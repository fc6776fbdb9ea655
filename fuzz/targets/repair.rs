//! Repair of a damaged listing, with its suggestions applied or not. The first byte chooses that, and the model.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_engine::Options;
use typein_fuzz::{Dice, check, finds, model, mutate, seeds};

const SUGGESTED: u8 = 0x80;
/// What stands in scans beside the listing, and characters of more than one byte.
const DEBRIS: &str =
    "\n|\n\n|   |\"|:rem 123|{3 DOWN}|{|}|[|é|ß|İ|“|—|→|£|↑|\u{301}|😀|\t|4294967295|REM |DATA ";

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, edit)
});

fn run(input: &[u8]) {
    let [choice, page @ ..] = input else { return };
    let (machine, suggested) = (Some(model(*choice, |_| true)), choice & SUGGESTED != 0);
    check::load("page.txt", page, &Options { machine, suggested, ..Options::default() });
}

fn edit(input: &mut Vec<u8>, dice: &mut Dice) {
    input.resize(input.len().max(1), 0);
    let mut page = input.split_off(1);
    let model = model(input[0], |_| true);
    match dice.below(40) {
        0 => page = seeds::listing(model, dice).into(),
        1 => input[0] = dice.below(256) as u8,
        2..10 => mutate::insert(&mut page, dice.word(DEBRIS), dice),
        10..22 => mutate::listing(&mut page, model.basic(), dice),
        _ => mutate::damage(&mut page, dice),
    }
    input.extend(page);
}
