//! Atari BASIC as text: what finding, detection and repair see of it.

mod habits;
pub mod notation;
mod review;
mod survey;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use typein_machine::{
    Address, Body, Dialect, DialectKind, Fact, Finding, Fit, Habits, Kind, Lexicon, Line, Meaning, Shape,
    Token, Unit,
};

use crate::basic::image::Image;
use crate::basic::keywords;
use crate::basic::line::{HIGHEST_NUMBER, STATEMENTS};
use crate::basic::syntax::{self, Facts, Names, Refusal, Tokenizer};
use crate::{addresses, atascii};

/// What prose calls the machine.
pub const MENTIONS: &[&str] = &["Atari", "800XL", "130XE", "400/800", "XL/XE", "ANTIC", "GTIA"];

/// The bytes between the lowest LOMEM and the text screen.
const ROOM: usize = 37_900;

/// Words and abbreviations that no other of typein's BASICs has.
const OWN_WORDS: &[&str] = &[
    "GRAPHICS", "GR.", "SETCOLOR", "SE.", "POSITION", "POS.", "DRAWTO", "DR.", "PLOT", "PL.", "LOCATE",
    "SOUND", "SO.", "COLOR", "TRAP", "XIO", "POP", "PUT", "ADR", "STICK", "STRIG", "PADDLE", "PTRIG", "CLOG",
    "LPRINT",
];

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon {
    id: "atari".into(),
    kind: DialectKind::Basic,
    name: "Atari BASIC",
    shape: Shape::Numbered { highest: HIGHEST_NUMBER.into() },
    mentions: MENTIONS,
    separator: Some(":"),
    crunched: false,
    keywords: keywords::all(),
    controls: notation::NAMES.iter().map(|name| name.0).chain(["INV", "/INV"]).collect(),
    addresses: addresses::MAP,
});

pub struct Basic;

impl Dialect for Basic {
    fn lexicon(&self) -> &Lexicon {
        &LEXICON
    }

    fn parse(&self, line: &str, facts: Option<&mut Vec<Fact>>) -> Fit {
        match facts {
            Some(facts) => syntax::parse(line, &mut Facts(facts)),
            None => syntax::parse(line, &mut ()),
        }
    }

    fn build(&self, lines: &[Line]) -> (Unit, Vec<Finding>) {
        let (mut image, mut findings) = tokenize_all(lines);
        if let (Some(last), true) = (lines.last(), image.lines.len() > ROOM) {
            let why = format!("the program takes {} bytes, and the machine has {ROOM}", image.lines.len());
            findings.push(Finding::at(Kind::Unresolved, last, 0..0, why));
            // What is kept is still too big to load, so the run fails as it would on the machine.
            image.lines.truncate(ROOM + ROOM / 4);
        }
        (Body::Basic(image.write().unwrap_or_default()).into(), findings)
    }

    fn review(&self, lines: &[Line]) -> Vec<Finding> {
        review::review(lines)
    }

    fn affinity(&self, lines: &[Line]) -> i32 {
        let mut signs = BTreeSet::new();
        let mut strings = Vec::new();
        let mut facts = Vec::new();
        for line in lines {
            facts.clear();
            self.parse(&line.text, Some(&mut facts));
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

    fn habits(&self) -> Habits {
        habits::HABITS
    }

    fn respell<'a>(&self, line: &'a str) -> Cow<'a, str> {
        notation::respell(line)
    }

    fn typed(&self, line: &str) -> Vec<u8> {
        notation::decode(line)
    }

    fn tokenize(&self, line: &str) -> Vec<u8> {
        let stored = Tokenizer::line(0, line, &mut Names::default());
        stored.unwrap_or_else(|_| Tokenizer::refused_line(0, line, None)).split_off(STATEMENTS.into())
    }
}

/// Types the lines in, one after another.
pub fn tokenize_all(lines: &[Line]) -> (Image, Vec<Finding>) {
    let (mut names, mut stored, mut findings) = (Names::default(), BTreeMap::new(), Vec::new());
    for line in lines {
        let Ok(number @ ..=HIGHEST_NUMBER) = u16::try_from(line.number) else { continue };
        if line.body().is_empty() {
            stored.remove(&number);
            continue;
        }
        let tokens = Tokenizer::line(number, &line.text, &mut names).unwrap_or_else(|refusal| {
            if refusal == Refusal::TooManyVariables {
                let why = format!("a program can have only {} variables", Names::MOST);
                findings.push(Finding::at(Kind::Unresolved, line, 0..line.text.len(), why));
            }
            Tokenizer::refused_line(number, &line.text, None)
        });
        stored.insert(number, tokens);
    }
    (Image { names, lines: stored.into_values().flatten().collect() }, findings)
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
