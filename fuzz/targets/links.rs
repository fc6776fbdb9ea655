//! Share links, once the browser has inflated them: the JSON of a bundle, which is opened, shared again and started.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use serde_json::{Value, json};
use typein_engine::{Bundle, Loaded, Run, Start};
use typein_fuzz::{Dice, finds, model, mutate, seeds};
use typein_machine::Disk;

const SECONDS: f64 = 0.02;

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, edit)
});

fn run(input: &[u8]) {
    let Some(loaded) = serde_json::from_slice(input).ok().and_then(open) else { return };
    let again = Bundle::of(&loaded).ok().and_then(open).expect("what a link holds can be shared");
    assert!(
        again.parts.iter().map(|part| &part.unit.body).eq(loaded.parts.iter().map(|part| &part.unit.body))
    );
    if let Ok(mut run) = Run::start(&loaded, &Start::default(), Disk::default()) {
        run.run_until(SECONDS);
        run.saved_disk();
    }
}

fn open(bundle: Bundle) -> Option<Loaded> {
    bundle.open().ok()
}

fn edit(input: &mut Vec<u8>, dice: &mut Dice) {
    let model = model(dice.below(256) as u8, |_| true);
    let bundle = serde_json::from_slice(input).ok().filter(Value::is_object);
    let mut bundle = bundle.unwrap_or_else(|| json!({ "machine": model.spec().id }));
    let listing = |dice: &mut Dice| match model.games().is_empty() {
        true => seeds::excerpt(seeds::ARTICLE, dice),
        false => seeds::listing(model, dice),
    };
    let (field, value) = match dice.below(12) {
        0 => ("machine", json!(model.spec().id)),
        1 => ("before", json!([listing(dice).lines().next()])),
        2 => (dice.word("start|memory"), json!(number(dice))),
        3 => ("pal", json!(dice.one_in(2))),
        4 => ("files", json!([[dice.word("A|../A|D:A.B|"), base64(dice)]])),
        5 | 6 => return mutate::binary(input, dice),
        _ => {
            let content = match dice.word("basic|assembly|dump|tokenized|data|code") {
                "code" => {
                    json!({ "code": { "segments": [[number(dice), base64(dice)]], "entry": number(dice) } })
                }
                kind @ ("tokenized" | "data") => json!({ kind: base64(dice) }),
                "assembly" => json!({ "assembly": seeds::excerpt(seeds::ASSEMBLY, dice) }),
                kind => json!({ kind: listing(dice) }),
            };
            let kept = bundle["parts"].as_array().into_iter().flatten().take(dice.below(3)).cloned();
            ("parts", kept.chain([json!({ "name": dice.word("A|B|"), "content": content })]).collect())
        }
    };
    bundle[field] = value;
    *input = bundle.to_string().into_bytes();
}

/// Mostly near a power of two, where memory ends.
fn number(dice: &mut Dice) -> usize {
    (1usize << dice.below(17)).saturating_sub(dice.below(4))
}

/// Some of a file that a machine wrote.
fn base64(dice: &mut Dice) -> String {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let file = &seeds::FILES[dice.below(seeds::FILES.len())].1;
    let bytes = file.iter().copied().skip(dice.pick(&[0, 0, 2, 8, 72, 128])).take(dice.below(600));
    BASE64_STANDARD.encode(Vec::from_iter(bytes))
}
