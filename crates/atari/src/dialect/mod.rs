//! The two BASICs as text: what finding, detection and repair see of them.

mod affinity;
mod habits;
mod review;
mod survey;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use typein_machine::{
    Body, Dialect, DialectKind, Fact, Finding, Fit, Habits, Kind, Lexicon, Line, Shape, Unit,
};

use crate::addresses;
use crate::basic::Language;
use crate::basic::image::Image;
use crate::basic::keywords;
use crate::basic::line::{HIGHEST_NUMBER, STATEMENTS};
use crate::basic::syntax::{self, Facts, Names, Refusal, Tokenizer};
use crate::notation;

/// What prose calls the machine.
pub const MENTIONS: &[&str] =
    &["Atari", "800XL", "130XE", "400/800", "XL/XE", "ANTIC", "GTIA", "AtariAge", "MAC/65"];

const TURBO_MENTIONS: &[&str] =
    &["Turbo-BASIC", "Turbo-Basic", "Turbo BASIC", "Turbo Basic", "TurboBASIC", "TurboBasic", "TBXL"];

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon {
    id: "atari".into(),
    kind: DialectKind::Basic,
    name: "Atari BASIC",
    shape: Shape::Numbered { highest: HIGHEST_NUMBER.into() },
    mentions: MENTIONS,
    separator: Some(":"),
    crunched: false,
    keywords: keywords::all(Language::Basic),
    controls: notation::NAMES.iter().map(|name| name.0).chain(["INV", "/INV"]).collect(),
    addresses: addresses::MAP,
});

static TURBO_LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    static ALL_MENTIONS: LazyLock<Vec<&str>> = LazyLock::new(|| [MENTIONS, TURBO_MENTIONS].concat());
    Lexicon {
        id: "atari-turbo".into(),
        name: "Turbo-BASIC XL",
        mentions: &ALL_MENTIONS,
        keywords: keywords::all(Language::TurboBasic),
        ..LEXICON.clone()
    }
});

impl Dialect for Language {
    fn lexicon(&self) -> &Lexicon {
        if self.is_turbo() { &TURBO_LEXICON } else { &LEXICON }
    }

    fn parse(&self, line: &str, facts: Option<&mut Vec<Fact>>) -> Fit {
        match facts {
            Some(facts) => syntax::parse(*self, line, &mut Facts(facts)),
            None => syntax::parse(*self, line, &mut ()),
        }
    }

    fn build(&self, lines: &[Line]) -> (Unit, Vec<Finding>) {
        let (mut image, mut findings) = tokenize_all(*self, lines);
        // The bytes between the lowest LOMEM and the text screen.
        let room: usize = if self.is_turbo() { 34_000 } else { 37_900 };
        if let (Some(last), true) = (lines.last(), image.lines.len() > room) {
            let why = format!("the program takes {} bytes, and the machine has {room}", image.lines.len());
            findings.push(Finding::at(Kind::Unresolved, last, 0..0, why));
            // What is kept is still too big to load, so the run fails as it would on the machine.
            image.lines.truncate(room + room / 4);
        }
        (Body::Basic(image.write().unwrap_or_default()).into(), findings)
    }

    fn review(&self, lines: &[Line]) -> Vec<Finding> {
        review::review(*self, lines)
    }

    fn affinity(&self, lines: &[Line]) -> i32 {
        affinity::affinity(*self, lines)
    }

    fn habits(&self) -> Habits {
        habits::of(*self)
    }

    fn respell<'a>(&self, line: &'a str) -> Cow<'a, str> {
        notation::respell(line)
    }

    fn typed(&self, line: &str) -> Vec<u8> {
        notation::decode(line)
    }

    fn tokenize(&self, line: &str) -> Vec<u8> {
        let stored = Tokenizer::line(*self, 0, line, &mut Names::default());
        stored.unwrap_or_else(|_| Tokenizer::refused_line(0, line, None)).split_off(STATEMENTS.into())
    }
}

/// Types the lines in, one after another.
pub fn tokenize_all(language: Language, lines: &[Line]) -> (Image, Vec<Finding>) {
    let (mut names, mut stored, mut findings) = (Names::default(), BTreeMap::new(), Vec::new());
    for line in lines {
        let Ok(number @ ..=HIGHEST_NUMBER) = u16::try_from(line.number) else { continue };
        if line.body().is_empty() {
            stored.remove(&number);
            continue;
        }
        let tokens = Tokenizer::line(language, number, &line.text, &mut names).unwrap_or_else(|refusal| {
            if refusal == Refusal::TooManyVariables {
                let why = format!("a program can have only {} variables", language.most_variables());
                findings.push(Finding::at(Kind::Unresolved, line, 0..line.text.len(), why));
            }
            Tokenizer::refused_line(number, &line.text, None)
        });
        stored.insert(number, tokens);
    }
    (Image { names, lines: stored.into_values().flatten().collect() }, findings)
}
