//! Every BASIC as text: parsing, respelling, tokenizing, reviewing and listing. The first byte chooses the model.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_fuzz::{Dice, check, finds, lines, model, mutate, seeds};
use typein_machine::{Fit, Line};

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, edit)
});

fn run(input: &[u8]) {
    let [choice, text @ ..] = input else { return };
    let model = model(*choice, |_| true);
    let basic = model.basic();
    let lines = lines(basic, &String::from_utf8_lossy(text));
    let mut is_legal = true;
    for Line { text, .. } in &lines {
        is_legal &= check::parse(basic, text) == Fit::Whole;
        let respelled = basic.respell(text);
        assert_eq!(basic.respell(&respelled), respelled, "respelling {text:?} twice");
        basic.typed(text);
        basic.tokenize(text);
    }
    basic.affinity(&lines);
    basic.review(&lines);

    let (unit, findings) = basic.build(&lines);
    let listed = model.list(&unit);
    // Typing drops the blanks at both ends of a line's statements.
    let has_margin =
        |line: &Line| line.text.ends_with(' ') || line.text.starts_with(&format!("{}  ", line.number));
    if is_legal && findings.is_empty() && !listed.iter().any(has_margin) {
        assert_eq!(basic.build(&listed).0, unit, "listed as {listed:?}");
    }
}

fn edit(input: &mut Vec<u8>, dice: &mut Dice) {
    input.resize(input.len().max(1), 0);
    let mut text = input.split_off(1);
    let model = model(input[0], |_| true);
    match dice.below(100) {
        0 => text = seeds::listing(model, dice).into(),
        1..5 => input[0] = dice.below(256) as u8,
        _ => mutate::listing(&mut text, model.basic(), dice),
    }
    input.extend(text);
}
