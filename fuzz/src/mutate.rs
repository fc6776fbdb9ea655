//! The edits that mutators are made of.

use typein_machine::{Dialect, Fit, Model};

use crate::{Dice, grow};

/// Runs `edit` as libFuzzer's mutator. Every so often, libFuzzer's own byte edits take its place.
pub fn with(
    buffer: &mut [u8],
    size: usize,
    limit: usize,
    seed: u32,
    edit: impl FnOnce(&mut Vec<u8>, &mut Dice),
) -> usize {
    let mut dice = Dice::new(seed);
    if size > 1 && dice.one_in(4) {
        return libfuzzer_sys::fuzzer_mutate(buffer, size, limit);
    }
    let mut input = buffer[..size].to_vec();
    edit(&mut input, &mut dice);
    input.truncate(limit);
    buffer[..input.len()].copy_from_slice(&input);
    input.len()
}

/// One of libFuzzer's own edits.
pub fn bytes(bytes: &mut Vec<u8>) {
    const GROWTH: usize = 16;
    let size = bytes.len();
    bytes.resize(size + GROWTH, 0);
    let size = libfuzzer_sys::fuzzer_mutate(bytes, size, size + GROWTH);
    bytes.truncate(size);
}

/// An edit of a binary file. Lengths, links and offsets survive only one that moves nothing.
pub fn binary(file: &mut Vec<u8>, dice: &mut Dice) {
    if file.is_empty() || dice.one_in(2) {
        return bytes(file);
    }
    let at = dice.below(file.len());
    file[at] = dice.below(256) as u8;
}

/// Puts `piece` anywhere, now and then many times over, which finds what recurses or counts in a byte.
pub fn insert(bytes: &mut Vec<u8>, piece: &str, dice: &mut Dice) {
    let at = dice.below(bytes.len() + 1);
    let times = if dice.one_in(16) { dice.below(300) } else { 1 };
    bytes.splice(at..at, piece.repeat(times).into_bytes());
}

/// Adds, drops, copies or rewrites a row, and mostly leaves it legal.
pub fn listing(listing: &mut Vec<u8>, dialect: &dyn Dialect, dice: &mut Dice) {
    if dice.one_in(16) {
        return insert(listing, &grow::word(dialect, dice), dice);
    }
    let mut rows = Vec::from_iter(String::from_utf8_lossy(listing).lines().map(String::from));
    let at = dice.below(rows.len() + 1);
    match (dice.below(10), rows.get_mut(at)) {
        (0, Some(_)) => drop(rows.remove(at)),
        (1, Some(row)) => *row = grow::line(dialect, dice),
        (2 | 3, Some(row)) => {
            let kept = row.floor_char_boundary(dice.below(row.len() + 4));
            *row = grow::finish(dialect, row[..kept].into(), dice);
        }
        (4..7, Some(row)) => replace_number(row, &grow::number(dialect, dice), dice),
        _ => rows.insert(at, grow::line(dialect, dice)),
    }
    if dice.one_in(4) {
        rows.retain(|row| grow::fit(dialect, row) == Fit::Whole);
    }
    *listing = rows.join("\n").into_bytes();
}

fn replace_number(row: &mut String, number: &str, dice: &mut Dice) {
    let is_digit = |at: usize| row.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let starts = Vec::from_iter((1..row.len()).filter(|&at| is_digit(at) && !is_digit(at - 1)));
    if !starts.is_empty() {
        let start = dice.pick(&starts);
        let length = (start..).take_while(|&at| is_digit(at)).count();
        row.replace_range(start..start + length, number);
    }
}

/// A step of a key script.
pub fn key(model: &dyn Model, dice: &mut Dice) -> String {
    let name = dice.pick(model.spec().keys).name;
    let character = char::from(b' ' + dice.below(95) as u8);
    let seconds = dice.word("0|.01|.05|.05|.2|1|1e300");
    match dice.below(10) {
        0..4 => format!("{{{name}}}"),
        4 => format!("{{HOLD {name} {seconds}}}"),
        5 => format!("{{{}-{character}}}", dice.word("SHIFT|CTRL|ALT")),
        6 => format!("{{{} {seconds}}}", dice.word("WAIT|JOY UP FIRE|JOY2 LEFT RIGHT|HOLD A")),
        7 => format!("{}{{ENTER}}", dice.word("1|A,B|1E999|\"|RUN|LIST|CONT|NEW|NUM|RES|EDIT 10|10")),
        _ => character.into(),
    }
}

/// What scanning does to a page.
pub fn damage(page: &mut Vec<u8>, dice: &mut Dice) {
    const CONFUSIONS: &str = "0O|O0|1l|1I|I1|5S|S5|$S|8B|B8|:;|;:|,.|\"'|(C|)>|=-|\n | \n|0@|*•|\"”";
    let mut text = String::from_utf8_lossy(page).into_owned();
    let (printed, seen) = dice.word(CONFUSIONS).split_at(1);
    let from = text.floor_char_boundary(dice.below(text.len() + 1));
    let times = dice.pick(&[1, 1, 2, 50]);
    let rest = text.split_off(from).replacen(printed, seen, times);
    *page = (text + &rest).into_bytes();
}
