//! The signs that a listing was written for the Atari, and for which of its BASICs.

use std::collections::BTreeSet;

use typein_machine::{Address, Dialect, Fit, Line, Meaning, Token};

use crate::basic::Language::{self, Basic, TurboBasic};
use crate::basic::keywords::{Function, Statement, Symbol};
use crate::{addresses, atascii};

/// Words and abbreviations that no other of typein's BASICs has.
const OWN_WORDS: &[&str] = &[
    "GRAPHICS", "GR.", "SETCOLOR", "SE.", "POSITION", "POS.", "DRAWTO", "DR.", "PLOT", "PL.", "LOCATE",
    "SOUND", "SO.", "COLOR", "TRAP", "XIO", "POP", "PUT", "ADR", "STICK", "STRIG", "PADDLE", "PTRIG", "CLOG",
    "LPRINT",
];

/// The words of Turbo-BASIC XL that the BASICs of other machines lack.
const TELLING_WORDS: &[&str] = &[
    "DPOKE", "DPEEK", "-MOVE", "FILLTO", "FCOLOR", "DSOUND", "GO#", "UINSTR", "EXOR", "%PUT", "%GET",
    "ENDIF", "RAND", "TRUNC", "EXEC", "%0", "%1", "%2", "%3",
];

pub fn affinity(language: Language, lines: &[Line]) -> i32 {
    if !language.is_turbo() {
        return of_machine(language, lines);
    }
    // It takes code in either case.
    let raised = |line: &Line| Line { number: line.number, text: line.text.to_ascii_uppercase().into() };
    let lines: Vec<Line> = lines.iter().map(raised).collect();
    let atari = of_machine(language, &lines);
    atari + of_turbo(&lines, atari)
}

/// Turbo-BASIC XL takes every line of Atari BASIC, and by chance some that are damaged or from other machines. So a
/// listing has to show that it needs it, or else loses more than those lines gained.
fn of_turbo(lines: &[Line], atari: i32) -> i32 {
    const TELLING_WORD: i32 = 3;
    const UNPROVEN: i32 = -40;
    const UNPROVEN_LINE: i32 = -5;
    let (mut words, mut own, mut refused, mut facts) = (BTreeSet::new(), 0, 0, Vec::new());
    for line in lines.iter().filter(|line| Basic.parse(&line.text, None) != Fit::Whole) {
        facts.clear();
        if TurboBasic.parse(&line.text, Some(&mut facts)) != Fit::Whole {
            refused += 1;
            continue;
        }
        own += 1;
        let keywords = facts.iter().filter(|fact| fact.meaning == Meaning::Token(Token::Keyword));
        words.extend(keywords.filter_map(|fact| added_word(&line.text[fact.span.clone()])));
    }
    let telling = words.iter().filter(|word| TELLING_WORDS.contains(word)).count() as i32;
    match (words.len() as i32, refused) {
        _ if telling > 0 => TELLING_WORD * telling,
        (words @ 1.., _) if atari >= 2 => words,
        // CLS or WHILE alone is likelier to be another machine's, if one takes the listing.
        (1.., 0) => -TELLING_WORD,
        (0, 0) if own >= 2 && atari >= 1 => 0,
        _ => UNPROVEN + UNPROVEN_LINE * own,
    }
}

/// The word of Turbo-BASIC XL's own that a keyword is, or abbreviates.
fn added_word(keyword: &str) -> Option<&'static str> {
    let statements = Statement::named(TurboBasic).map(|statement| (statement.name(), statement.is_turbo()));
    let functions = Function::ALL.iter().map(|function| (function.name(), function.is_turbo()));
    let symbols = Symbol::ALL.iter().map(|symbol| (symbol.text(), symbol.is_turbo()));
    let is_meant =
        |name: &str| keyword.strip_suffix('.').map_or(name == keyword, |start| name.starts_with(start));
    let (name, is_turbo) = statements.chain(functions).chain(symbols).find(|word| is_meant(word.0))?;
    is_turbo.then_some(name)
}

fn of_machine(language: Language, lines: &[Line]) -> i32 {
    let mut signs = BTreeSet::new();
    let mut strings = Vec::new();
    let mut facts = Vec::new();
    for line in lines {
        facts.clear();
        language.parse(&line.text, Some(&mut facts));
        // Elsewhere DIM A$(9) makes an array, and A$ without a subscript is another variable.
        for fact in &facts {
            let is_bare = !line.text[fact.span.end..].trim_start().starts_with('(');
            match &fact.meaning {
                Meaning::Declare(name) if name.key.ends_with('$') => strings.push(name.clone()),
                Meaning::Set(name) if is_bare && strings.contains(name) => _ = signs.insert(("A$=", 1)),
                _ => {}
            }
        }
        signs.extend(facts.iter().filter_map(|fact| sign(&line.text[fact.span.clone()], &fact.meaning)));
    }
    signs.iter().map(|sign| sign.1).sum()
}

/// What one fact says for or against the Atari, under a name by which repeats count once.
fn sign<'a>(text: &'a str, meaning: &Meaning) -> Option<(&'a str, i32)> {
    match meaning {
        Meaning::Token(Token::Keyword) => OWN_WORDS.contains(&text).then_some((text, 1)),
        Meaning::Token(Token::Text) => text_sign(text),
        Meaning::Declare(name) if name.key.ends_with('$') => Some(("DIM $", 1)),
        // These are arrays here, and functions in the other BASICs.
        Meaning::Read(_) if ["LEFT$", "RIGHT$", "MID$", "SEG$", "TAB", "SPC", "TAN"].contains(&text) => {
            Some((text, -1))
        }
        Meaning::Address => match text.parse().ok()? {
            // The Commodore 64 has its video chip at GTIA's address, and its sound chip at ANTIC's.
            0xD000..=0xD01F | 0xD400..=0xD40F => None,
            0xD020..=0xD0FF | 0xD410..=0xD4FF | 0xD800..=0xDFFF => Some((text, -1)),
            address => Address::find(addresses::MAP, address).map(|known| (known.name, 1)),
        },
        _ => None,
    }
}

fn text_sign(literal: &str) -> Option<(&str, i32)> {
    let is_private =
        |character| !matches!(character, '\0'..'\u{E000}') && atascii::from_char(character).is_some();
    match literal.as_bytes() {
        [b'"', b'D' | b'K' | b'E' | b'S' | b'C' | b'P', b':', ..] | [b'"', b'D', b'1', b':', ..] => {
            Some((&literal[..2], 1))
        }
        _ if literal.contains(is_private)
            || ["{INV}", "{BELL}", "{^"].iter().any(|own| literal.contains(own)) =>
        {
            Some(("ATASCII", 1))
        }
        _ if ["{CLR}", "{HOME}", "{RVS}"].iter().any(|other| literal.contains(other)) => {
            Some(("PETSCII", -1))
        }
        _ => None,
    }
}
