//! The kinds of token, and which of them a dialect's keywords are.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap as HashMap;
use typein_machine::{Dialect, Fact, Meaning, Token as Lexed};

use crate::edit::same_but_for_blanks;
use crate::grammar::{self, Role};
use crate::key::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Class {
    /// What stands between two statements. A line starts as if after one.
    Separator,
    Statement,
    Function,
    /// THEN, STEP, AND and the like.
    Link,
    Name,
    Number,
    /// The number of a line.
    Target,
    Text,
    Operator,
    Open,
    Close,
    Comma,
    Semicolon,
    DataWord,
    Datum,
    DataComma,
    RemarkWord,
    Remark,
    End,
}

pub const CLASSES: usize = Class::End as usize + 1;

impl Class {
    #[rustfmt::skip]
    pub const ALL: [Self; CLASSES] = {
        use Class::*;
        [
            Separator, Statement, Function, Link, Name, Number, Target, Text, Operator, Open, Close, Comma,
            Semicolon, DataWord, Datum, DataComma, RemarkWord, Remark, End,
        ]
    };

    pub fn is_number(self) -> bool {
        matches!(self, Self::Number | Self::Target | Self::Datum)
    }

    pub fn is_keyword(self) -> bool {
        matches!(self, Self::Statement | Self::Function | Self::Link | Self::DataWord | Self::RemarkWord)
    }

    pub fn is_free_text(self) -> bool {
        matches!(self, Self::Text | Self::Datum | Self::Remark)
    }

    pub fn ends_operand(self) -> bool {
        matches!(self, Self::Name | Self::Number | Self::Target | Self::Text | Self::Close)
    }

    pub fn key(self) -> Key {
        static KEYS: LazyLock<[Key; CLASSES]> =
            LazyLock::new(|| Class::ALL.map(|class| Key::word(&format!("{class:?}"))));
        KEYS[self as usize]
    }

    /// Remarks and DATA have places of their own, outside which the search need not try them.
    pub fn may_precede(self, next: Self) -> bool {
        use Class::*;
        match self {
            RemarkWord => matches!(next, Remark | End),
            Remark => next == End,
            DataWord | DataComma => matches!(next, Datum | Text | DataComma | Separator | End),
            Datum => matches!(next, DataComma | Separator | End),
            Text => !matches!(next, Remark | Datum),
            _ => !matches!(next, Remark | Datum | DataComma),
        }
    }
}

/// A token's class and text. A keyword is spelled in full.
pub type Token<'a> = (Class, &'a str);

/// One token of a line.
#[derive(Clone, Debug)]
pub struct Lexeme {
    pub class: Class,
    pub span: Range<usize>,
}

/// A dialect's keywords, by class.
pub struct Words {
    classes: HashMap<String, Class>,
    /// In the order in which the machine tries them on an abbreviation.
    keywords: Vec<&'static str>,
    separator: Option<&'static str>,
}

impl Words {
    pub fn new(dialect: &dyn Dialect) -> Self {
        let words = grammar::words(dialect);
        let classes = words.iter().map(|word| (word.text.clone(), class_of(word.role)));
        let lexicon = dialect.lexicon();
        let keywords = lexicon.keywords.iter().map(|keyword| keyword.name).collect();
        Self { classes: classes.collect(), keywords, separator: lexicon.separator }
    }

    /// Adds a spelling that the lexicon does not list, such as an abbreviation.
    pub fn adopt(&mut self, dialect: &dyn Dialect, spelling: &str) {
        if self.classes.contains_key(spelling) {
            return;
        }
        let is_first_abbreviation =
            spelling.ends_with('.') && !self.classes.keys().any(|word| word.ends_with('.'));
        self.classes.insert(spelling.to_owned(), class_of(grammar::word(dialect, spelling).role));
        // A listing that cuts one word short does so with others, though no sound line may show it.
        if is_first_abbreviation {
            for (index, keyword) in self.keywords.iter().enumerate() {
                let mut starts = (1..keyword.len()).filter_map(|length| keyword.get(..length));
                let start =
                    starts.find(|start| !self.keywords[..index].iter().any(|other| other.starts_with(start)));
                if let (Some(start), Some(Class::Statement)) = (start, self.classes.get(*keyword)) {
                    self.classes.insert(format!("{start}."), Class::Statement);
                }
            }
        }
    }

    /// In alphabetical order.
    pub fn all(&self) -> Vec<(&str, Class)> {
        let mut all = Vec::from_iter(self.classes.iter().map(|(word, &class)| (word.as_str(), class)));
        all.sort_unstable();
        all
    }

    /// The class of an operator or a punctuation mark, outside DATA.
    pub fn sign(&self, text: &str) -> Class {
        match text {
            _ if Some(text) == self.separator => Class::Separator,
            "(" => Class::Open,
            ")" => Class::Close,
            "," | ":" => Class::Comma,
            ";" => Class::Semicolon,
            _ => Class::Operator,
        }
    }

    /// A token's text, with a keyword spelled in full.
    pub fn in_full<'a>(&self, class: Class, text: &'a str) -> &'a str {
        match text.strip_suffix('.') {
            _ if !class.is_keyword() => text,
            Some(start) => {
                self.keywords.iter().find(|keyword| keyword.starts_with(start)).map_or(text, |full| full)
            }
            None if text == "?" => "PRINT",
            None => text,
        }
    }

    /// The same for a lexeme of a line, without the blanks that some dialects allow inside a token.
    pub fn spelling<'a>(&self, line: &'a str, &Lexeme { class, ref span }: &Lexeme) -> Cow<'a, str> {
        let text = self.in_full(class, &line[span.clone()]);
        match class {
            _ if class.is_free_text() => text.into(),
            _ if text.trim_ascii().contains(' ') => text.replace(' ', "").into(),
            _ => text.trim_ascii().into(),
        }
    }

    /// The class and text of each lexeme.
    pub fn tokens<'a>(&self, text: &'a str, lexemes: &[Lexeme]) -> Vec<Token<'a>> {
        let token = |&Lexeme { class, ref span }: &Lexeme| {
            let spelled = &text[span.clone()];
            let closed_up = || ["<>", "<=", ">="].into_iter().find(|sign| same_but_for_blanks(sign, spelled));
            (
                class,
                (class == Class::Operator).then(closed_up).flatten().unwrap_or(self.in_full(class, spelled)),
            )
        };
        lexemes.iter().map(token).collect()
    }

    /// The tokens of a line that start at `start` or later.
    pub fn lexemes(&self, text: &str, start: usize, facts: &[Fact]) -> Vec<Lexeme> {
        let mut lexemes: Vec<Lexeme> = Vec::with_capacity(facts.len());
        let mut in_data = false;
        for fact in facts.iter().filter(|fact| fact.span.start >= start && !fact.span.is_empty()) {
            let Meaning::Token(token) = fact.meaning else { continue };
            let spelled = &text[fact.span.clone()];
            let keyword = || {
                let listed = self.classes.get(spelled);
                let raised = || spelled.contains(char::is_lowercase).then(|| spelled.to_ascii_uppercase());
                listed.or_else(|| self.classes.get(&raised()?)).copied()
            };
            let class = match token {
                Lexed::Keyword => keyword().unwrap_or(Class::Statement),
                Lexed::Name => Class::Name,
                Lexed::Number | Lexed::LineNumber if in_data => Class::Datum,
                Lexed::Number => Class::Number,
                Lexed::LineNumber => Class::Target,
                Lexed::Text => Class::Text,
                Lexed::Remark => Class::Remark,
                Lexed::Datum => Class::Datum,
                Lexed::Operator | Lexed::Punctuation if in_data && spelled == "," => Class::DataComma,
                Lexed::Operator | Lexed::Punctuation => keyword().unwrap_or_else(|| self.sign(spelled)),
            };
            in_data = class == Class::DataWord || in_data && class != Class::Separator;
            // Some dialects store `<>` as two signs.
            let is_half = |text: &str| matches!(text, "<" | ">" | "=");
            match lexemes.last_mut() {
                Some(last) if is_half(spelled) && matches!(&text[last.span.clone()], "<" | ">") => {
                    last.span.end = fact.span.end
                }
                _ => lexemes.push(Lexeme { class, span: fact.span.clone() }),
            }
        }
        lexemes
    }
}

fn class_of(role: Role) -> Class {
    match role {
        Role::Statement => Class::Statement,
        Role::Remark => Class::RemarkWord,
        Role::Data => Class::DataWord,
        Role::Function => Class::Function,
        Role::Link => Class::Link,
    }
}
