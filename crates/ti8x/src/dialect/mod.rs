//! TI-BASIC as text, for finding, detection and repair.

mod affinity;
mod facts;
mod gather;
mod outline;
mod review;
mod row;

use std::sync::{LazyLock, OnceLock};

use typein_machine::{
    Body, Dialect, DialectKind, Fact, Finding, Fit, Keyword, Kind, Lexicon, Line, Listing, Shape, Traced,
    Unit,
};

use self::facts::Facts;
use crate::basic::library;
use crate::basic::parser::{Lexeme, Parser, Sink};
use crate::basic::spelling::{self, Habits, Reader};
use crate::basic::token::{self, Token};

/// The language of the monochrome calculators, or of the colour ones, which has more words.
pub struct TiBasic {
    colour: bool,
    lexicon: OnceLock<Lexicon>,
}

pub static MONOCHROME_BASIC: TiBasic = TiBasic { colour: false, lexicon: OnceLock::new() };
pub static COLOUR_BASIC: TiBasic = TiBasic { colour: true, lexicon: OnceLock::new() };

const MONOCHROME_MENTIONS: &[&str] = &["TI-83", "TI83", "TI 83", "83+", "83 Plus", "Silver Edition", "84+SE"];
const COLOUR_MENTIONS: &[&str] =
    &["84 Plus CE", "84+CE", "84+ CE", "84 CE", "84CE", "84+CSE", "84 Plus C ", "Premium CE"];

/// How far a line is from being legal, on a calculator that has colour or not.
fn fit(line: &str, colour: bool, sink: impl Sink) -> Fit {
    let mut parser = Parser::new(Reader::new(line, Habits::UNKNOWN), line.len(), sink, colour);
    let rejected = parser.line().err().map(|rejection| rejection.at);
    let Some(at) = parser.clash.or(rejected).or_else(|| misspelled_word(line)) else { return Fit::Whole };
    let starts = line.len().saturating_sub(spelling::LONGEST)..=at;
    let is_cut_in_token = || starts.filter_map(|start| line.get(start..)).any(spelling::could_continue);
    if at == line.len() || is_cut_in_token() { Fit::Prefix } else { Fit::Dead { at } }
}

/// Where three small letters in a row start. They may be a legal product, but are far likelier a mistyped word.
fn misspelled_word(line: &str) -> Option<usize> {
    let (mut reader, mut run) = (Reader::new(line, Habits::UNKNOWN), 0..0);
    while let Some(Lexeme { span, .. }) = reader.next() {
        if span.len() == 1 && line.as_bytes()[span.start].is_ascii_lowercase() && !reader.in_string() {
            run = if run.end == span.start { run.start..span.end } else { span };
            if run.len() == 3 {
                return Some(run.start);
            }
        }
    }
    None
}

/// Whether a line parses, even if its types clash.
fn is_grammatical(line: &str) -> bool {
    Parser::new(Reader::new(line, Habits::UNKNOWN), line.len(), (), true).line().is_ok()
}

fn tokens(lines: &[Line]) -> Vec<Token> {
    spelling::read_program(&lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>())
}

impl Dialect for TiBasic {
    fn lexicon(&self) -> &Lexicon {
        static SYNTAXES: LazyLock<Vec<String>> =
            LazyLock::new(|| library::words().map(|w| w.syntax()).collect());
        self.lexicon.get_or_init(|| {
            let words =
                library::words().zip(&*SYNTAXES).filter(|(word, _)| self.colour || !word.needs_colour);
            Lexicon {
                id: if self.colour { "ti84ce" } else { "ti83" }.into(),
                kind: DialectKind::Calculator,
                name: "TI-BASIC",
                shape: Shape::Unnumbered,
                mentions: if self.colour { COLOUR_MENTIONS } else { MONOCHROME_MENTIONS },
                separator: Some(":"),
                crunched: true,
                keywords: words
                    .map(|(word, syntax)| Keyword { name: word.name.trim(), syntax, help: word.help })
                    .collect(),
                controls: Vec::new(),
                addresses: &[],
            }
        })
    }

    fn parse(&self, line: &str, facts: Option<&mut Vec<Fact>>) -> Fit {
        match facts {
            Some(facts) => fit(line, self.colour, Facts::new(facts)),
            None => fit(line, self.colour, ()),
        }
    }

    fn build(&self, lines: &[Line]) -> (Unit, Vec<Finding>) {
        let tokens: Vec<Token> = tokens(lines).into_iter().map(Token::known).collect();
        let findings = lines.iter().filter(|line| !line.text.is_ascii()).filter_map(|line| {
            let unknown =
                Reader::new(&line.text, Habits::UNKNOWN).find(|lexeme| lexeme.token == Token::UNKNOWN)?;
            let why = "the calculator has no such character, so it becomes a question mark";
            Some(Finding::at(Kind::Suspect, line, unknown.span, why))
        });
        (Body::Basic(token::encode(&tokens)).into(), findings.collect())
    }

    fn review(&self, lines: &[Line]) -> Vec<Finding> {
        review::review(&outline::outline(lines))
    }

    fn affinity(&self, lines: &[Line]) -> i32 {
        let leaning = affinity::leaning_to_colour(&outline::outline(lines));
        if self.colour { leaning.max(0) } else { -leaning.min(0) }
    }

    fn tokenize(&self, line: &str) -> Vec<u8> {
        token::encode(&spelling::read(line))
    }

    fn gather(&self, page: &[Traced], repair: bool) -> Vec<Listing> {
        gather::gather(page, repair)
    }
}
