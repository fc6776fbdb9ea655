//! Addresses that an article gives in its sentences: "type SYS 49152", "starting at hex 033C".

use std::ops::Range;

use typein_machine::{Place, Traced};

use super::runs;

/// How many words may stand between a cue and its address.
const REACH: usize = 5;
/// Where a program may lie: above the stack, and below the chips and the ROM.
const PROGRAM_AREA: Range<u16> = 0x0200..0xD000;

/// Words that start machine code.
const CALLS: [&str; 2] = ["SYS", "USR"];
/// The stems of words that say where code begins.
const BEGINS: [&str; 5] = ["START", "BEGIN", "ORIGIN", "ASSEMBL", "ORG"];
/// The stems of words that say where something is put, which may be code.
const PLACES: [&str; 6] = ["LOAD", "LOCATE", "RESID", "LIVE", "SIT", "RUN"];
/// The words that may stand right before an address.
const LEADS: [&str; 13] = [
    "AT",
    "TO",
    "IS",
    "OF",
    "FROM",
    "IN",
    "INTO",
    "ADDRESS",
    "LOCATION",
    "HEX",
    "HEXADECIMAL",
    "DECIMAL",
    "PAGE",
];

/// What a sentence says of an address, the surest sign of an origin first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    Begins,
    Call,
    Placed,
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub cue: Cue,
    pub address: u16,
    /// The words that say it.
    pub phrase: String,
    pub place: Place,
}

/// The addresses that these rows mention, in reading order. A sentence may go on in the next row.
pub fn mentions<'a>(rows: impl Iterator<Item = &'a Traced>) -> Vec<Mention> {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '$';
    let mut found = Vec::new();
    let mut sentence: Vec<&str> = Vec::new();
    for row in rows {
        for span in runs(row, in_word) {
            let (word, after) = (&row[span.clone()], &row[span.end..]);
            let glued = word.get(..3).filter(|call| call.eq_ignore_ascii_case("SYS") && word.len() > 3);
            sentence.extend(glued);
            let word = &word[glued.map_or(0, str::len)..];
            if may_be_address(word)
                && let Some((cue, at)) = cue(&sentence)
                && let Some(address) = address(word, sentence[sentence.len() - 1], after)
            {
                let phrase = format!("{} {word}", sentence[at..].join(" "));
                found.push(Mention { cue, address, phrase, place: row.place(span.start) });
            }
            sentence.push(word);
            if after == "." || after.starts_with(". ") {
                sentence.clear();
            }
        }
    }
    found
}

/// The cue that the end of a sentence gives for a number that follows, and the index of its word.
fn cue(sentence: &[&str]) -> Option<(Cue, usize)> {
    let last = sentence.len().checked_sub(1)?;
    let is_one_of = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(sentence[last]));
    if is_one_of(&CALLS) {
        return Some((Cue::Call, last));
    }
    if !is_one_of(&LEADS) && !is_one_of(&["ORIGIN"]) {
        return None;
    }
    let nearest = |stems: &[&str]| {
        let has_stem =
            |word: &str| stems.iter().any(|s| word.get(..s.len()).is_some_and(|w| w.eq_ignore_ascii_case(s)));
        (last.saturating_sub(REACH)..=last).rev().find(|&at| has_stem(sentence[at]))
    };
    let in_page = is_one_of(&["PAGE"]).then_some(last.saturating_sub(1));
    match in_page {
        Some(at) => ["IN", "INTO"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(sentence[at]))
            .then_some((Cue::Placed, at)),
        None => {
            nearest(&BEGINS).map(|at| (Cue::Begins, at)).or_else(|| Some((Cue::Placed, nearest(&PLACES)?)))
        }
    }
}

/// Rules out nearly every word, before its sentence is looked at.
fn may_be_address(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit() || byte == b'$') || word.eq_ignore_ascii_case("six")
}

/// The address that a word spells, given the word before it and the text after it.
fn address(word: &str, before: &str, after: &str) -> Option<u16> {
    let says_hex = |text: &str| text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("hex"));
    if before.eq_ignore_ascii_case("page") {
        return (word == "6" || word.eq_ignore_ascii_case("six")).then_some(0x0600);
    }
    let looks_hex = word.len() == 4 && (word.starts_with('0') || word.contains(char::is_alphabetic));
    let value = match word.strip_prefix('$').or(word.strip_prefix("0x")) {
        Some(digits) => u16::from_str_radix(digits, 16),
        None if !word.contains(|c: char| c.is_ascii_digit()) => return None,
        None if looks_hex || says_hex(before) || says_hex(after.trim_start()) => {
            u16::from_str_radix(word, 16)
        }
        // "It started in 1983" gives no address.
        None if before.eq_ignore_ascii_case("in") => return None,
        None => word.parse(),
    };
    value.ok().filter(|address| PROGRAM_AREA.contains(address))
}
