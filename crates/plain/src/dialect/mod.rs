//! Plain BASIC as text: what finding, detection and repair know of it.

mod habits;
mod signs;

use std::borrow::Cow;
use std::sync::LazyLock;

use typein_machine::{
    Body, Dialect, DialectKind, Fact, Finding, Fit, Habits, Keyword, Kind, Lexicon, Line, Shape, Unit,
};

use crate::basic::HIGHEST_LINE;
use crate::basic::error::Error;
use crate::basic::keywords::KEYWORDS;
use crate::basic::parser::Context;
use crate::basic::source::Source;
use crate::characters;

pub static PLAIN_BASIC: PlainBasic = PlainBasic { lexicon: LazyLock::new(lexicon) };

/// The statements that hold a word which is not reserved.
const PHRASES: [Keyword; 3] = [
    Keyword {
        name: "PRINT AT",
        syntax: "PRINT AT row, column; item; ...",
        help: "Prints at a place, counting from 0.",
    },
    Keyword { name: "OPTION BASE", syntax: "OPTION BASE 0 or 1", help: "Sets the lowest subscript." },
    Keyword {
        name: "DEF SEG",
        syntax: "DEF SEG [= segment]",
        help: "Chooses where PEEK and POKE count from.",
    },
];

pub struct PlainBasic {
    lexicon: LazyLock<Lexicon>,
}

fn lexicon() -> Lexicon {
    Lexicon {
        id: "plain".into(),
        kind: DialectKind::Basic,
        name: "plain BASIC",
        shape: Shape::Numbered { highest: HIGHEST_LINE.into() },
        mentions: &["IBM", "IBM PC", "PCjr", "GW-BASIC", "BASICA", "MBASIC", "BASIC-80", "CP/M", "Altair"],
        separator: Some(":"),
        crunched: false,
        keywords: [KEYWORDS, &PHRASES].concat(),
        controls: vec!["SPACE", "SPACES"],
        addresses: &[],
    }
}

impl Dialect for PlainBasic {
    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// A line by itself is legal if it is with either spacing.
    fn parse(&self, line: &str, facts: Option<&mut Vec<Fact>>) -> Fit {
        let (context, fit) = Context::default().suited_to(line);
        facts.map_or(fit, |facts| context.parse(line, facts))
    }

    fn build(&self, lines: &[Line]) -> (Unit, Vec<Finding>) {
        let (mut source, mut findings) = (Source::default(), Vec::new());
        for line in lines {
            let mut refuse = |why: &str| findings.push(Finding::at(Kind::Unresolved, line, 0..0, why));
            match source.enter(&characters::respell(&line.text)) {
                Ok(()) => {}
                Err(Error::OUT_OF_MEMORY) => {
                    refuse("the program is too long for the machine from here on");
                    break;
                }
                Err(_) => refuse("line numbers run from 0 to 65529, so this line is left out"),
            }
        }
        (Body::Basic(source.to_bytes()).into(), findings)
    }

    fn affinity(&self, lines: &[Line]) -> i32 {
        signs::affinity(lines)
    }

    fn habits(&self) -> Habits {
        habits::HABITS
    }

    fn respell<'a>(&self, line: &'a str) -> Cow<'a, str> {
        characters::respell(line)
    }

    fn typed(&self, line: &str) -> Vec<u8> {
        characters::codes(line)
    }
}
