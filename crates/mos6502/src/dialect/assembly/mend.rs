//! The readings of a line that the grammar rejects.
//!
//! Each word offers what it may be a misreading of: a mnemonic, a directive, a number, an operand. One or
//! two words are exchanged, and the grammar decides: in `LSA #1` only LDA has that addressing mode.

use std::ops::Range;

use super::vocabulary::Vocabulary;
use crate::assembler::cursor::continues_name;
use crate::assembler::statement::Action;
use crate::dialect::lookalike::{self, ALIKE, UNLIKE};
use crate::dialect::{runs, words};
use crate::opcodes::Mnemonic;

/// Damage is looked for in this many words: the columns, a label, a mnemonic and an operand.
const MOST_WORDS: usize = 9;
/// The commonest mnemonics, commonest first, which win among equally near readings.
const COMMON: [&str; 20] = [
    "LDA", "STA", "JSR", "BNE", "BEQ", "LDX", "LDY", "CMP", "JMP", "RTS", "INC", "ADC", "BCC", "AND", "INX",
    "INY", "STX", "CLC", "DEX", "DEY",
];
const DIRECTIVES: [&str; 12] =
    [".BYTE", ".BYT", ".WORD", ".WOR", ".DBYTE", ".TEXT", ".ASC", ".OPT", ".END", ".DS", "ORG", "EQU"];

/// A sound line that the printed one may be a misreading of.
pub struct Mended {
    pub text: String,
    pub cost: u32,
}

struct Exchange {
    span: Range<usize>,
    now: String,
    cost: u32,
}

/// The sound readings of a line, the likeliest first.
pub fn mend(text: &str, vocabulary: &Vocabulary) -> Vec<Mended> {
    let code = text.split(';').next().unwrap_or_default();
    let exchanges: Vec<Exchange> = (words(code).take(MOST_WORDS))
        .flat_map(|span| {
            let readings = word_readings(&text[span.clone()]);
            readings.into_iter().map(move |(now, cost)| Exchange { span: span.clone(), now, cost })
        })
        .collect();
    let attempt = |chosen: &[&Exchange]| {
        let mut text = text.to_owned();
        chosen.iter().rev().for_each(|exchange| text.replace_range(exchange.span.clone(), &exchange.now));
        let reading = vocabulary.read(&text);
        // A reading that pushes part of the operand into a comment explains nothing.
        let drops_operand = reading.bare_comment(&text).is_some_and(|rest| {
            let starts_value =
                rest.trim_start().starts_with(|c: char| c.is_ascii_digit() || "#$(".contains(c));
            starts_value
                || (words(rest).count() == 1 && !rest.starts_with("  ") && !rest.contains(char::is_lowercase))
        });
        let rank =
            reading.mnemonics().next().and_then(|found| COMMON.iter().position(|&name| name == found.name()));
        let is_sound =
            reading.does_something() && !reading.actions().any(|a| matches!(a, Action::Call { .. }));
        let cost: u32 = chosen.iter().map(|exchange| exchange.cost).sum();
        (is_sound && !drops_operand).then(|| (rank.unwrap_or(COMMON.len()), Mended { text, cost }))
    };
    let mut found: Vec<(usize, Mended)> = exchanges.iter().filter_map(|only| attempt(&[only])).collect();
    if found.is_empty() {
        for first in &exchanges {
            let later = exchanges.iter().filter(|second| second.span.start > first.span.start);
            let affordable = later.filter(|second| first.cost.min(second.cost) < UNLIKE);
            found.extend(affordable.filter_map(|second| attempt(&[first, second])));
        }
    }
    found.sort_by_key(|(rank, mended)| (mended.cost, *rank));
    found.into_iter().map(|(_, mended)| mended).collect()
}

/// Whether a line has a `#` or a `$`, or something that [`operand_reading`] could take for one.
pub fn may_mend_to_sign(text: &str) -> bool {
    let is_hex_number = |word: &str| word.contains(['S', 's']) && word.contains(|c: char| c.is_ascii_digit());
    let has = |wanted: fn(u8) -> bool| text.bytes().fold(false, |found, byte| found | wanted(byte));
    has(|byte| matches!(byte, b'#' | b'$' | b'*'))
        || text.contains('§')
        || has(|byte| byte.is_ascii_digit()) && text.split_whitespace().any(is_hex_number)
}

/// What a word may be a misreading of, and at what cost.
fn word_readings(word: &str) -> Vec<(String, u32)> {
    let in_case =
        |name: &str| if word.contains(char::is_uppercase) { name.to_owned() } else { name.to_lowercase() };
    let mnemonics = if word.chars().count() == 3 { Mnemonic::documented() } else { &[] };
    let operations = mnemonics.iter().map(|mnemonic| mnemonic.name()).chain(DIRECTIVES);
    let mut readings: Vec<(String, u32)> = Vec::new();
    let is_address = word.strip_prefix('$').is_some_and(|digits| u16::from_str_radix(digits, 16).is_ok());
    if word.contains(char::is_alphabetic) && !is_address && Mnemonic::spelled(word).is_none() {
        let near = |name| {
            let cost = lookalike::cost(word, name, UNLIKE).filter(|&cost| cost > 0)?;
            Some((in_case(name), cost))
        };
        readings.extend(
            operations
                .filter(|name| !name.starts_with('.') || !word.starts_with(char::is_alphabetic))
                .filter_map(near),
        );
    }
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    if has_digit && matches!(word.len(), 2 | 4 | 6) {
        readings.extend(lookalike::digits(word, 16).map(|digits| (digits, ALIKE)));
    }
    if !word.trim_end_matches(['.', ',']).bytes().all(|byte| byte.is_ascii_alphabetic()) {
        readings.push((operand_reading(word), ALIKE));
    }
    readings.retain(|(reading, _)| reading != word);
    readings.dedup();
    readings
}

/// An operand with its brackets, its `$`, its comma and the digits of its numbers put right.
pub fn operand_reading(word: &str) -> String {
    let mut text = word.replace('{', "(").replace('}', ")").replace('§', "$");
    if let Some(at) = text.find('*').filter(|&at| matches!(&text[..at], "" | "#" | "(" | "#<" | "#>"))
        && text[at + 1..].starts_with(char::is_alphanumeric)
    {
        text.replace_range(at..=at, "$");
    }
    for (printed, meant) in
        [(".X", ",X"), (".Y", ",Y"), (".x", ",x"), (".y", ",y"), (",V", ",Y"), (",K", ",X")]
    {
        if let Some(at) = text.rfind(printed).filter(|&at| matches!(&text[at + 2..], "" | ")")) {
            text.replace_range(at..at + 2, meant);
        }
    }
    let tokens: Vec<Range<usize>> = runs(&text, |c| continues_name(c) || c == '$' || c == 'Ø').collect();
    for span in tokens.into_iter().rev() {
        if let Some(number) = number_reading(&text[span.clone()], text[..span.start].ends_with('#')) {
            text.replace_range(span, &number);
        }
    }
    text
}

/// The number that a token is, or is a misreading of. A token with no digit at all is a name, unless a `#`
/// precedes it.
fn number_reading(token: &str, is_immediate: bool) -> Option<String> {
    let hex = |digits: &str| lookalike::digits(digits, 16).map(|digits| format!("${digits}"));
    if let Some(digits) = token.strip_prefix('$') {
        return hex(digits);
    }
    let has_digit = token.contains(|c: char| c.is_ascii_digit());
    let after_sign = token.strip_prefix(['S', 's']).filter(|digits| matches!(digits.len(), 2 | 4));
    let is_decimal =
        (has_digit || token.chars().all(|c| "OIl".contains(c))) && !token.contains(['A', 'D', 'T']);
    let decimal = lookalike::digits(token, 10).filter(|_| is_decimal);
    after_sign.and_then(hex).or(decimal).filter(|_| has_digit || is_immediate)
}
