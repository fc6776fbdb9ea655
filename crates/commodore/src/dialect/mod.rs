//! Commodore BASIC as text: one [`Dialect`] for each machine.

mod brackets;
mod case;
mod check;
mod habits;
pub mod notation;
mod review;
pub mod signs;
pub mod survey;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use typein_machine::{
    Body, Dialect, DialectKind, Fact, Finding, Fit, Habits, Lexicon, Line, Shape, Unit, split_number,
};

use crate::basic::crunch::{Capitals, crunch};
use crate::basic::image::{self, StoredLine};
use crate::basic::keywords;
use crate::basic::parser::HIGHEST_LINE;
use crate::{Kind, addresses};
use brackets::Brackets;
use case::Style;

pub static C64_BASIC: Basic = Basic::new(Kind::C64);
pub static VIC20_BASIC: Basic = Basic::new(Kind::Vic20);
pub static PET_BASIC: Basic = Basic::new(Kind::Pet);

/// The most tokens in a line that the machine can still link, list and skip.
const LONGEST_LINE: usize = 250;

pub struct Basic {
    kind: Kind,
    lexicon: OnceLock<Lexicon>,
}

impl Basic {
    const fn new(kind: Kind) -> Self {
        Self { kind, lexicon: OnceLock::new() }
    }

    fn tokens(&self, line: &str, brackets: Brackets, capitals: Capitals) -> Vec<u8> {
        let (mut strokes, mut tokens) = (Vec::new(), Vec::new());
        notation::read_in(brackets, line[split_number(line).1..].trim_end_matches(' '), |stroke| {
            strokes.push(stroke)
        });
        crunch(self.kind, &strokes, capitals, |byte, _| tokens.push(byte));
        tokens
    }

    /// Types the lines in: a later one replaces an earlier, and a bare number deletes.
    fn with_program<T>(&self, lines: &[Line], then: impl FnOnce(&[StoredLine]) -> T) -> T {
        let style = Style::of(lines.iter().map(|line| line.text.as_str()));
        let brackets = Brackets::of(lines.iter().map(|line| line.text.as_str()));
        let typed = lines.iter().filter(|line| line.number <= HIGHEST_LINE);
        let program: BTreeMap<u16, Vec<u8>> = typed
            .map(|line| (line.number as u16, self.tokens(&line.text, brackets, style.capitals(&line.text))))
            .collect();
        let kept = program.iter().filter(|(_, tokens)| !tokens.is_empty());
        then(&Vec::from_iter(kept.map(|(&number, tokens)| StoredLine { number, tokens })))
    }
}

impl Dialect for Basic {
    fn lexicon(&self) -> &Lexicon {
        self.lexicon.get_or_init(|| {
            let name = match self.kind {
                Kind::C64 => "Commodore 64 BASIC",
                Kind::Vic20 => "VIC-20 BASIC",
                Kind::Pet => "PET BASIC 4",
            };
            let words = keywords::of(self.kind).iter().map(|entry| entry.keyword);
            Lexicon {
                id: self.kind.id().into(),
                kind: DialectKind::Basic,
                name,
                shape: Shape::Numbered { highest: HIGHEST_LINE },
                mentions: mentions(self.kind),
                separator: Some(":"),
                crunched: true,
                keywords: words.filter(|keyword| keyword.name.len() > 1).collect(),
                controls: notation::names(),
                addresses: addresses::of(self.kind),
            }
        })
    }

    fn parse(&self, line: &str, facts: Option<&mut Vec<Fact>>) -> Fit {
        check::parse(self.kind, line, facts)
    }

    fn build(&self, lines: &[Line]) -> (Unit, Vec<Finding>) {
        self.with_program(lines, |program| {
            let too_long = program.iter().filter(|line| line.tokens.len() > LONGEST_LINE);
            let findings = too_long.filter_map(|stored| {
                let line = lines.iter().rfind(|line| line.number == stored.number.into())?;
                let why = "this line runs here, but is too long for the real machine to load";
                Some(Finding::at(typein_machine::Kind::Suspect, line, 0..0, why))
            });
            let file = image::file(signs::start(self.kind, program), program.iter().copied());
            (Body::Basic(file).into(), findings.collect())
        })
    }

    fn review(&self, lines: &[Line]) -> Vec<Finding> {
        self.with_program(lines, |program| review::review(self.kind, lines, program))
    }

    fn affinity(&self, lines: &[Line]) -> i32 {
        self.with_program(lines, |program| signs::affinity(self.kind, program))
    }

    fn habits(&self) -> Habits {
        habits::of(self.kind)
    }

    fn respell<'a>(&self, line: &'a str) -> Cow<'a, str> {
        notation::respell(Brackets::of([line]), line)
    }

    fn respell_listing(&self, lines: &[&str]) -> Vec<String> {
        let brackets = Brackets::of(lines.iter().copied());
        lines.iter().map(|line| notation::respell(brackets, line).into_owned()).collect()
    }

    fn typed(&self, line: &str) -> Vec<u8> {
        let (capitals, mut codes, mut quoted) = (capitals(line), Vec::new(), false);
        notation::read(line, |stroke| {
            quoted ^= stroke.code == b'"';
            codes.push(if quoted { capitals.code(stroke) } else { stroke.code });
        });
        codes
    }

    fn tokenize(&self, line: &str) -> Vec<u8> {
        self.tokens(line, Brackets::of([line]), capitals(line))
    }
}

/// What the capitals of a line mean when it stands alone.
fn capitals(line: &str) -> Capitals {
    if line.contains(char::is_lowercase) { Style::of([line]).capitals(line) } else { Capitals::Plain }
}

/// What prose calls a machine.
pub fn mentions(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::C64 => &["Commodore 64", "C64", "C-64", "CBM 64", "the 64", "64 version", "Commodore"],
        Kind::Vic20 => &["VIC-20", "VIC 20", "VIC20", "VC-20", "VC 20", "VIC", "Commodore"],
        Kind::Pet => &["PET", "PET/CBM", "4032", "4016", "Commodore"],
    }
}
