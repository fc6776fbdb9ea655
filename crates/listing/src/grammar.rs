//! What a dialect's words are for, found out by trying them on its parser.
//!
//! A lexicon only lists keywords. Cutting and searching also want to know which of them open a statement,
//! which give a value and which turn the rest of a line into free text. Asking the parser keeps that
//! knowledge in one place, and makes it hold for any dialect.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use typein_machine::{Dialect, Fact, Fit, Jump, Meaning, Shape, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Statement,
    /// Opens a remark.
    Remark,
    /// Opens a list of unquoted items.
    Data,
    /// Can stand where a value does.
    Function,
    /// Anything else, such as THEN, STEP and AND.
    Link,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub role: Role,
    /// Whether something has to follow it.
    pub awaits: bool,
}

impl Word {
    pub fn opens_statement(&self) -> bool {
        matches!(self.role, Role::Statement | Role::Remark | Role::Data)
    }
}

/// Something that is worked out once for each dialect.
pub struct PerDialect<T: ?Sized>(Mutex<BTreeMap<String, Arc<T>>>);

impl<T: ?Sized> PerDialect<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn get(&self, dialect: &dyn Dialect, make: impl FnOnce() -> Arc<T>) -> Arc<T> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(dialect.lexicon().id.clone()).or_insert_with(make).clone()
    }
}

/// Signs that some dialects take for keywords without listing them.
const SIGNS: [&str; 3] = ["?", "!", "'"];

/// The dialect's keywords, each with its role. Phrases are taken apart into words.
pub fn words(dialect: &dyn Dialect) -> Arc<[Word]> {
    static KNOWN: PerDialect<[Word]> = PerDialect::new();
    KNOWN.get(dialect, || try_words(dialect))
}

fn try_words(dialect: &dyn Dialect) -> Arc<[Word]> {
    let names = dialect.lexicon().keywords.iter().flat_map(|keyword| keyword.name.split_whitespace());
    let mut names: Vec<&str> = names.collect();
    names.extend(SIGNS.into_iter().filter(|sign| word(dialect, sign).opens_statement()));
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(|name| word(dialect, name)).collect()
}

pub fn word(dialect: &dyn Dialect, text: &str) -> Word {
    let number = if is_numbered(dialect) { "1 " } else { "" };
    let (_, followed) = examine(dialect, &format!("{number}{text} 1"));
    let has = |token| followed.iter().any(|fact| fact.meaning == Meaning::Token(token));
    let accepted_after = |start: &str| {
        let (fit, facts) = examine(dialect, &format!("{number}{start}{text} "));
        let is_name = |fact: &Fact| {
            fact.span.start == number.len() + start.len() && fact.meaning == Meaning::Token(Token::Name)
        };
        !matches!(fit, Fit::Dead { .. }) && !facts.iter().any(is_name)
    };
    let role = match () {
        () if has(Token::Remark) => Role::Remark,
        () if has(Token::Datum) => Role::Data,
        () if accepted_after("") => Role::Statement,
        () if accepted_after("A=") || accepted_after("A$=") => Role::Function,
        () => Role::Link,
    };
    let jumps =
        followed.iter().any(|fact| matches!(fact.meaning, Meaning::Jump(Jump::Goto | Jump::Gosub, _)));
    let awaits = jumps || !is_whole(dialect, &format!("{number}{text}"));
    Word { text: text.to_owned(), role, awaits }
}

/// Whether a keyword must be set off from what follows it.
pub fn needs_blanks(dialect: &dyn Dialect) -> bool {
    is_numbered(dialect) && !is_whole(dialect, "1 GOTO1")
}

pub fn is_numbered(dialect: &dyn Dialect) -> bool {
    dialect.lexicon().shape != Shape::Unnumbered
}

/// The highest line number that the dialect takes.
pub fn highest(dialect: &dyn Dialect) -> u32 {
    match dialect.lexicon().shape {
        Shape::Numbered { highest } => highest,
        Shape::Unnumbered => 0,
    }
}

pub fn is_whole(dialect: &dyn Dialect, line: &str) -> bool {
    dialect.parse(line, None) == Fit::Whole
}

/// Parses a line for its facts, keeping only those whose spans are good for slicing it.
pub fn examine(dialect: &dyn Dialect, line: &str) -> (Fit, Vec<Fact>) {
    let mut facts = Vec::with_capacity(32);
    let fit = dialect.parse(line, Some(&mut facts));
    facts.retain(|fact| line.get(fact.span.clone()).is_some());
    (fit, facts)
}
