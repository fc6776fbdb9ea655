//! Repair of a damaged listing, with its suggestions applied or not. The first byte chooses that, and the model.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_engine::Options;
use typein_fuzz::{Dice, check, finds, model, mutate, seeds};
use typein_listing::checksum::Scheme;
use typein_machine::Dialect;

const SUGGESTED: u8 = 0x80;
/// What a zero with a slash is read as.
const SLASHED_ZERO: &[u8] = b"00689@";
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
        2 => page = with_checksums(&String::from_utf8_lossy(&page), model.basic(), dice).into(),
        3 | 4 => {
            page.iter_mut().filter(|byte| **byte == b'0').for_each(|zero| *zero = dice.pick(SLASHED_ZERO))
        }
        5 => page.extend(totalled_data(dice).bytes()),
        6..10 => mutate::insert(&mut page, dice.word(DEBRIS), dice),
        10..22 => mutate::listing(&mut page, model.basic(), dice),
        _ => mutate::damage(&mut page, dice),
    }
    input.extend(page);
}

/// A listing as a magazine would print it.
fn with_checksums(listing: &str, dialect: &dyn Dialect, dice: &mut Dice) -> String {
    let scheme = dice.pick(&Scheme::ALL);
    let row = |line: &str| match (scheme, scheme.code(dialect, line)) {
        (Scheme::ComputeRem, code) => format!("{line:24} :rem {code}\n"),
        (Scheme::ComputeAtari | Scheme::Compute1986 | Scheme::Typo2, code) => format!("{code} {line}\n"),
        (_, code) => format!("{line:24}   {code}\n"),
    };
    listing.lines().map(row).collect()
}

/// Rows of DATA that end in their totals, and the lines that check the total of all.
fn totalled_data(dice: &mut Dice) -> String {
    let (mut rows, mut all) = (String::new(), 0);
    for number in [220, 230, 240] {
        let items = [(); 4].map(|()| dice.below(256));
        let total: usize = items.iter().sum();
        rows += &format!("{number} DATA {},{total}\n", items.map(|item| item.to_string()).join(","));
        all += 2 * total;
    }
    format!("\n200 READ A:S=S+A\n210 IF S<>{all} THEN 200\n{rows}")
}
