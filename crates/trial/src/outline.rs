//! What a listing says about its own input, from the facts of its lines.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{BitOr, BitOrAssign, Range};

use typein_machine::{Body, Fact, Fit, Line, Location, Meaning, Name, NameKind, Shape, Token};

use crate::Text;

/// The keywords of statements that are never run.
const INERT: [&str; 6] = ["REM", "DATA", "IMAGE", "!", "'", "."];
/// The keywords of statements that fail if a file or a device is not there.
const OPENERS: [&str; 6] = ["OPEN", "LOAD", "DLOAD", "DOPEN", "RecallPic", "RecallGDB"];
const ASSIGNMENTS: [&str; 3] = ["=", "→", "->"];
const RELATIONS: [char; 6] = ['=', '<', '>', '≠', '≤', '≥'];
/// The lengths of the words that a player might be expected to type.
const WORD: Range<usize> = 2..13;

/// A set of variables. Beyond 128 of them some share a place, which errs towards a dependence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variables(u128);

impl Variables {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Variables {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Variables {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

/// A line of one of the units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub part: usize,
    pub line: u32,
}

pub struct Outline {
    parts: Vec<Part>,
    /// The words in its DATA and short strings, which an adventure may want to hear.
    pub vocabulary: Vec<String>,
}

struct Part {
    name: String,
    lines: BTreeMap<u32, LineOutline>,
}

#[derive(Default)]
pub struct LineOutline {
    pub can_run: bool,
    /// Whether it is bound to fail if all of it runs: it is not legal, or names a line that is not there.
    pub is_broken: bool,
    pub opens_file: bool,
    /// The variables that it reads, itself or through the functions that it calls.
    pub reads: Variables,
    /// What each of its questions asks for. A question is any statement that sets variables from outside.
    pub questions: Vec<Vec<Blank>>,
    /// The variables that are given a key's code.
    pub keyed: Variables,
    pub tests: Vec<Test>,
    assignments: Vec<Assignment>,
}

/// A variable that a question fills in.
#[derive(Clone, Copy)]
pub struct Blank {
    pub variable: Variables,
    pub kind: BlankKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlankKind {
    Number,
    Text,
    /// A whole list, as a calculator can ask for.
    List,
}

/// A comparison, or several in one condition.
pub struct Test {
    pub variables: Variables,
    pub names: Vec<String>,
    pub literals: Vec<Literal>,
    /// Whether it asks which is larger, and not only whether two things are equal.
    pub is_ordering: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Number(f64),
    Text(String),
}

struct Assignment {
    reads: Variables,
    sets: Variables,
    /// Whether the old values are sure to be gone.
    replaces: bool,
}

impl Outline {
    pub fn new(texts: &[Text]) -> Self {
        let mut reader = Reader::default();
        // A function may be defined below its callers.
        for text in texts {
            let definitions = text.lines.iter().filter(|line| line.text.to_ascii_uppercase().contains("DEF"));
            definitions.for_each(|line| _ = reader.line(text, line));
        }
        let part = |text: &Text| Part {
            name: text.unit.name.clone(),
            lines: text.lines.iter().map(|line| (line.number, reader.line(text, line))).collect(),
        };
        Self { parts: texts.iter().map(part).collect(), vocabulary: Vec::from_iter(reader.words) }
    }

    pub fn position(&self, location: &Location) -> Option<Position> {
        let part = self.parts.iter().position(|part| location.is_in(&part.name))?;
        Some(Position { part, line: location.line })
    }

    pub fn line(&self, at: Position) -> Option<&LineOutline> {
        self.parts.get(at.part)?.lines.get(&at.line)
    }

    /// Whether no line of the first unit that can run lies between these two.
    pub fn are_adjacent(&self, first: u32, second: u32) -> bool {
        self.parts[0].lines.range(first..second).skip(1).all(|(_, line)| !line.can_run)
    }

    pub fn lines(&self, part: usize) -> impl Iterator<Item = (u32, &LineOutline)> {
        self.parts.get(part).into_iter().flat_map(|part| &part.lines).map(|(&number, line)| (number, line))
    }
}

impl LineOutline {
    /// The variables that depend on those of `tainted` once this line has run.
    pub fn propagate(&self, tainted: Variables) -> Variables {
        self.assignments.iter().fold(tainted, |tainted, &Assignment { reads, sets, replaces }| match () {
            () if tainted.meets(reads) => tainted | sets,
            () if replaces => tainted.without(sets),
            () => tainted,
        })
    }

    pub fn asked(&self) -> Variables {
        self.questions.iter().flatten().fold(Variables::default(), |all, blank| all | blank.variable)
    }
}

#[derive(Default)]
struct Reader {
    places: BTreeMap<Name, usize>,
    /// What the body of each function reads.
    functions: BTreeMap<Name, Variables>,
    words: BTreeSet<String>,
}

/// The facts of one statement.
struct Statement<'a> {
    text: &'a str,
    facts: Vec<&'a Fact>,
}

impl Reader {
    fn line(&mut self, source: &Text, line: &Line) -> LineOutline {
        let (mut facts, lexicon) = (Vec::new(), source.dialect.lexicon());
        let is_legal = source.dialect.parse(&line.text, Some(&mut facts)) == Fit::Whole;
        let exists = |target: &u32| source.lines.binary_search_by_key(target, |line| line.number).is_ok();
        let jumps_nowhere = facts.iter().any(|f| matches!(&f.meaning, Meaning::Jump(_, to) if !exists(to)));
        let mut outline = LineOutline { is_broken: !is_legal || jumps_nowhere, ..LineOutline::default() };
        let mut is_conditional = false;
        for statement in Statement::split(&line.text, &facts, lexicon.separator) {
            outline.can_run |= match &source.unit.body {
                Body::Basic(_) => !statement.is_inert(),
                Body::Code { lines, .. } => {
                    let is_mnemonic =
                        |word| lexicon.keywords.iter().any(|k| k.name.eq_ignore_ascii_case(word));
                    !lines.is_empty() && statement.tokens(Token::Keyword).any(is_mnemonic)
                }
                Body::Data(_) => false,
            };
            self.statement(&statement, is_conditional, lexicon.shape == Shape::Unnumbered, &mut outline);
            is_conditional |= statement.has(|meaning| *meaning == Meaning::Condition);
        }
        outline
    }

    fn statement(
        &mut self,
        statement: &Statement,
        is_conditional: bool,
        is_calculator: bool,
        line: &mut LineOutline,
    ) {
        let (mut reads, mut blanks, mut is_partial) = (Variables::default(), Vec::new(), false);
        for fact in &statement.facts {
            match &fact.meaning {
                Meaning::Read(name) => {
                    reads |= self.variable(name) | self.functions.get(name).copied().unwrap_or_default();
                }
                Meaning::Receives(name, _) => line.keyed |= self.variable(name),
                Meaning::Set(name) | Meaning::Declare(name) => {
                    is_partial |= name.kind != NameKind::Scalar;
                    let kind = match name.kind {
                        _ if name.key.ends_with('$') || name.key.starts_with("Str") => BlankKind::Text,
                        NameKind::Array if is_calculator => BlankKind::List,
                        _ => BlankKind::Number,
                    };
                    blanks.push(Blank { variable: self.variable(name), kind });
                }
                _ => {}
            }
        }
        line.reads |= reads;
        let is_assignment = statement.signs().any(|sign| ASSIGNMENTS.contains(&sign));
        for fact in statement.facts.iter().filter(|_| is_assignment) {
            if let Meaning::Declare(function) = &fact.meaning {
                self.functions.insert(function.clone(), reads);
            }
        }
        let opens = |word: &str| OPENERS.iter().any(|opener| opener.eq_ignore_ascii_case(word));
        line.opens_file |= statement.tokens(Token::Keyword).any(opens);
        let is_computed = is_assignment
            || statement
                .has(|m| matches!(m, Meaning::ReadsData(_) | Meaning::LoopStart(_) | Meaning::Declare(_)));
        match blanks.is_empty() {
            true => {}
            false if is_computed => {
                let sets = blanks.iter().fold(Variables::default(), |all, blank| all | blank.variable);
                line.assignments.push(Assignment { reads, sets, replaces: !is_conditional && !is_partial });
            }
            // A calculator asks for one value at a time.
            false if is_calculator => line.questions.extend(blanks.iter().map(|&blank| vec![blank])),
            false => line.questions.push(blanks),
        }
        line.tests.extend(self.test(statement, is_assignment && !is_calculator));

        let strings = statement.tokens(Token::Datum).chain(statement.tokens(Token::Text)).map(unquoted);
        let is_word =
            |text: &&str| WORD.contains(&text.len()) && text.bytes().all(|b| b.is_ascii_alphabetic());
        self.words.extend(strings.filter(is_word).map(str::to_owned));
    }

    /// A statement's condition or, if it computes with comparisons, all of it.
    fn test(&mut self, statement: &Statement, assigns_by_equals: bool) -> Option<Test> {
        let condition = statement.facts.iter().find(|fact| fact.meaning == Meaning::Condition);
        let tested = condition.map(|condition| statement.within(&condition.span));
        let (tested, own_signs) = tested.as_ref().map_or((statement, assigns_by_equals.into()), |t| (t, 0));
        let relations = tested.signs().filter(|sign| sign.contains(RELATIONS) && *sign != "->");
        let relations: String = relations.skip(own_signs).collect();
        if relations.is_empty() {
            return None;
        }
        let numbers = tested.tokens(Token::Number).filter_map(|text| text.parse().ok()).map(Literal::Number);
        let texts = tested.tokens(Token::Text).map(|text| Literal::Text(unquoted(text).to_owned()));
        let read =
            |fact: &&Fact| if let Meaning::Read(name) = &fact.meaning { Some(name.clone()) } else { None };
        let names: Vec<Name> = tested.facts.iter().filter_map(read).collect();
        Some(Test {
            variables: names.iter().fold(Variables::default(), |all, name| all | self.variable(name)),
            names: names.into_iter().map(|name| name.key).collect(),
            literals: numbers.chain(texts).collect(),
            is_ordering: relations.replace("<>", "").contains(['<', '>', '≤', '≥']),
        })
    }

    fn variable(&mut self, name: &Name) -> Variables {
        let next = self.places.len();
        Variables(1 << (*self.places.entry(name.clone()).or_insert(next) % u128::BITS as usize))
    }
}

impl<'a> Statement<'a> {
    fn split(text: &'a str, facts: &'a [Fact], separator: Option<&str>) -> Vec<Self> {
        let ends_one = |fact: &&Fact| {
            let (Meaning::Token(token), Some(word)) = (&fact.meaning, text.get(fact.span.clone())) else {
                return false;
            };
            let is_branch = ["THEN", "ELSE"].iter().any(|branch| branch.eq_ignore_ascii_case(word.trim()));
            *token == Token::Keyword && is_branch || *token != Token::Datum && Some(word.trim()) == separator
        };
        let ends = Vec::from_iter(facts.iter().filter(ends_one).map(|fact| fact.span.end));
        let mut statements = Vec::from_iter((0..=ends.len()).map(|_| Self { text, facts: Vec::new() }));
        for fact in facts {
            statements[ends.partition_point(|&end| end <= fact.span.start)].facts.push(fact);
        }
        statements
    }

    fn within(&self, span: &Range<usize>) -> Self {
        let facts = self.facts.iter().copied().filter(|fact| span.contains(&fact.span.start));
        Self { text: self.text, facts: facts.collect() }
    }

    fn has(&self, is_wanted: impl Fn(&Meaning) -> bool) -> bool {
        self.facts.iter().any(|fact| is_wanted(&fact.meaning))
    }

    fn all_tokens(&self) -> impl Iterator<Item = (Token, &'a str)> {
        self.facts.iter().filter_map(|fact| match fact.meaning {
            Meaning::Token(token) => Some((token, self.text.get(fact.span.clone())?.trim())),
            _ => None,
        })
    }

    fn tokens(&self, wanted: Token) -> impl Iterator<Item = &'a str> {
        self.all_tokens().filter(move |&(token, _)| token == wanted).map(|(_, text)| text)
    }

    fn signs(&self) -> impl Iterator<Item = &'a str> {
        let is_sign = |token| matches!(token, Token::Operator | Token::Punctuation | Token::Keyword);
        self.all_tokens().filter(move |&(token, _)| is_sign(token)).map(|(_, text)| text)
    }

    /// Whether it is empty, a remark or DATA.
    fn is_inert(&self) -> bool {
        let is_code = |&(token, _): &(Token, &str)| !matches!(token, Token::LineNumber | Token::Punctuation);
        let mut tokens = self.all_tokens().filter(is_code);
        match (tokens.next(), tokens.next()) {
            (None | Some((Token::Remark, _)), _) | (_, Some((Token::Remark | Token::Datum, _))) => true,
            (Some((_, first)), _) => INERT.iter().any(|word| word.eq_ignore_ascii_case(first)),
        }
    }
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(['"', '“', '”'])
}
