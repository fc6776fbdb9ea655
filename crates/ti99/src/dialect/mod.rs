//! TI BASIC and Extended BASIC as text: what finding, detection and repair know of them.

mod habits;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use typein_machine::{
    Body, Dialect, DialectKind, Fact, Finding, Fit, Habits, Keyword, Kind, Lexicon, Line, Meaning, NameKind,
    Shape, Token, Unit, split_number,
};

use crate::addresses;
use crate::basic::compiler;
use crate::basic::error::Error;
use crate::basic::keywords::{WORDS, Word};
use crate::basic::lexer::{Kind as Lexed, Lexeme};
use crate::basic::parser::{self, Sink};
use crate::basic::program::Source;
use crate::basic::subprograms::Subprogram;
use crate::basic::{Basic, HIGHEST_LINE, tokens};
use crate::characters;

pub static TI_BASIC: TiBasic =
    TiBasic { basic: Basic::Console, lexicon: LazyLock::new(|| lexicon(Basic::Console)) };
pub static EXTENDED_BASIC: TiBasic =
    TiBasic { basic: Basic::Extended, lexicon: LazyLock::new(|| lexicon(Basic::Extended)) };

/// One of the machine's two BASICs.
pub struct TiBasic {
    basic: Basic,
    lexicon: LazyLock<Lexicon>,
}

fn lexicon(basic: Basic) -> Lexicon {
    let words = WORDS.iter().filter(|entry| entry.word.is_in(basic) && !entry.word.is_symbol());
    let subprograms = Subprogram::all(basic).map(|subprogram| subprogram.keyword);
    let keywords: Vec<Keyword> = words.map(|entry| entry.keyword).chain(subprograms).collect();
    Lexicon {
        id: basic.pick("ti99", "ti99xb").into(),
        kind: DialectKind::Basic,
        name: basic.pick("TI BASIC", "TI Extended BASIC"),
        shape: Shape::Numbered { highest: HIGHEST_LINE.into() },
        mentions: match basic {
            Basic::Console => {
                &["TI", "TI-99/4A", "TI-99", "99/4A", "TI BASIC", "console BASIC", "Texas Instruments"]
            }
            Basic::Extended => &["TI", "TI-99/4A", "TI-99", "99/4A", "Extended BASIC", "Texas Instruments"],
        },
        separator: basic.pick(None, Some(Word::Separator.name())),
        crunched: false,
        keywords,
        controls: vec!["SPACE", "SPACES"],
        addresses: basic.pick(&[], addresses::ADDRESSES),
    }
}

impl TiBasic {
    /// What would keep the program from starting, although each of its lines is legal.
    fn prescan(&self, source: &Source, lines: &[Line]) -> Option<Finding> {
        let (error, number) = compiler::compile(source, self.basic).refusal?;
        let cause = match error {
            Error::NameConflict => "a name is used as two different things, or an array is dimensioned late",
            Error::LateBase => "OPTION BASE comes once, before any array",
            Error::StrayFor | Error::StrayNext => "every FOR needs exactly one NEXT",
            Error::MemoryFull => "the program and its arrays do not fit",
            Error::MissingSubend | Error::OutsideSubprogram => "every SUB needs exactly one SUBEND",
            Error::AfterSubprogram => "only another SUB may follow a SUBEND",
            _ => return None,
        };
        let line = lines.iter().rfind(|line| line.number == u32::from(number))?;
        let why =
            format!("{cause}, so the machine stops with {} before it starts", error.message(self.basic));
        Some(Finding::at(Kind::Unresolved, line, line.text.len() - line.body().len()..line.text.len(), why))
    }
}

impl Dialect for TiBasic {
    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    fn parse(&self, line: &str, facts: Option<&mut Vec<Fact>>) -> Fit {
        match facts {
            Some(facts) => parser::parse(line, self.basic, facts),
            None => parser::parse(line, self.basic, &mut ()),
        }
    }

    fn build(&self, lines: &[Line]) -> (Unit, Vec<Finding>) {
        let (mut source, mut findings, mut size) = (Source::default(), Vec::new(), 0);
        for line in lines {
            let mut refuse = |why: &str| findings.push(Finding::at(Kind::Unresolved, line, 0..0, why));
            let Some(number @ 1..=HIGHEST_LINE) = u16::try_from(line.number).ok() else {
                refuse("line numbers run from 1 to 32767, so this line is left out");
                continue;
            };
            let mut tokens = tokens::crunch(line.body(), self.basic);
            if tokens.len() > tokens::LONGEST_LINE {
                refuse("the line is too long for the machine to store");
                tokens = tokens::crunch_start(line.body(), self.basic);
            }
            size += Source::line_size(tokens.len());
            if size > Source::LARGEST {
                refuse("the program is too long for the machine from here on");
                break;
            }
            if tokens.is_empty() {
                source.lines.remove(&number);
            } else {
                source.lines.insert(number, tokens);
            }
        }
        findings.extend(self.prescan(&source, lines));
        (Body::Basic(source.to_image()).into(), findings)
    }

    fn review(&self, lines: &[Line]) -> Vec<Finding> {
        let links = |line: &Line| {
            let mut facts = Vec::new();
            self.parse(&line.text, Some(&mut facts));
            let is_link = |fact: &&Fact| {
                fact.meaning == Meaning::Token(Token::Keyword)
                    && line.text[fact.span.clone()].eq_ignore_ascii_case("LINK")
            };
            let why =
                "CALL LINK needs TMS9900 machine code, which typein lacks, so the run stops if it gets here";
            facts.iter().find(is_link).map(|link| Finding::at(Kind::Suspect, line, link.span.clone(), why))
        };
        lines
            .iter()
            .filter(|line| line.text.to_ascii_uppercase().contains("LINK"))
            .filter_map(links)
            .collect()
    }

    /// The machine's subprograms speak for both BASICs. Against one speak arguments that it refuses, such as
    /// the characters above 143 in Extended BASIC, and a word of the other that it takes for an unset name.
    fn affinity(&self, lines: &[Line]) -> i32 {
        let (mut signs, mut refused) = (BTreeSet::new(), BTreeSet::new());
        let (mut read, mut set) = (BTreeSet::new(), BTreeSet::new());
        for Line { text, .. } in lines {
            let mut facts = Vec::new();
            self.parse(text, Some(&mut facts));
            for Fact { span, meaning } in facts {
                let part = &text[span];
                match meaning {
                    Meaning::Token(Token::Keyword) if is_telling(part) => {
                        signs.insert(part.to_ascii_uppercase())
                    }
                    Meaning::Argument(range)
                        if part.parse().is_ok_and(|n: f64| !range.contains(&n.round())) =>
                    {
                        refused.insert(part)
                    }
                    Meaning::Read(name) if name.kind != NameKind::Subprogram => read.insert(name.key),
                    Meaning::Set(name) => set.insert(name.key),
                    _ => false,
                };
            }
        }
        let foreign = read.difference(&set).filter(|name| Word::find(name, Basic::Extended).is_some());
        signs.len() as i32 - refused.len() as i32 - foreign.count() as i32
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

    fn tokenize(&self, line: &str) -> Vec<u8> {
        tokens::crunch(&line[split_number(line).1..], self.basic)
    }
}

/// Whether a keyword belongs to this machine alone.
fn is_telling(keyword: &str) -> bool {
    let word = Word::find(keyword, Basic::Extended);
    Subprogram::find(keyword, Basic::Extended).is_some()
        || matches!(
            word,
            Some(Word::Seg | Word::Rpt | Word::Display | Word::Accept | Word::Linput | Word::Subend)
        )
}

/// Collects facts.
impl Sink for Vec<Fact> {
    fn token(&mut self, lexeme: Lexeme) {
        let token = match lexeme.kind {
            Lexed::Word(word) if !word.is_symbol() || word == Word::Tail => Token::Keyword,
            Lexed::Word(word) if (Word::Ampersand..=Word::Power).contains(&word) => Token::Operator,
            Lexed::Word(_) | Lexed::Stray | Lexed::End => Token::Punctuation,
            Lexed::BuiltIn => Token::Keyword,
            Lexed::Name | Lexed::Subprogram => Token::Name,
            Lexed::Number => Token::Number,
            Lexed::LineNumber => Token::LineNumber,
            Lexed::Text | Lexed::OpenText => Token::Text,
            Lexed::Unquoted => Token::Datum,
            Lexed::Remark => Token::Remark,
        };
        self.fact(lexeme.span(), || Meaning::Token(token));
    }

    fn fact(&mut self, span: Range<usize>, meaning: impl FnOnce() -> Meaning) {
        self.push(Fact { span, meaning: meaning() });
    }
}
