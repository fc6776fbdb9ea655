//! The kinds of token, and which kinds follow which in any BASIC.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use typein_machine::{Dialect, Fact, Meaning, Token as Lexed};

use super::syntax;
use crate::edit::same_but_for_blanks;
use crate::grammar::{self, Role};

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

/// The parser has the last word on order, so nearly anything may follow anything.
const UNUSUAL: f32 = 0.003;

/// How often each class follows each other, before the program says otherwise.
pub static FOLLOWS: LazyLock<[[f32; CLASSES]; CLASSES]> =
    LazyLock::new(|| Class::ALL.map(|last| Class::ALL.map(|next| last.followed_by(next))));

impl Class {
    #[rustfmt::skip]
    const ALL: [Self; CLASSES] = {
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

    pub fn name(self) -> &'static str {
        static NAMES: LazyLock<[String; CLASSES]> =
            LazyLock::new(|| Class::ALL.map(|class| format!("{class:?}")));
        &NAMES[self as usize]
    }

    /// Remarks and DATA have places of their own, outside which the search need not try them.
    fn followed_by(self, next: Self) -> f32 {
        use Class::*;
        let is_possible = match self {
            RemarkWord => matches!(next, Remark | End),
            Remark => next == End,
            DataWord | DataComma => matches!(next, Datum | Text | DataComma | Separator | End),
            Datum => matches!(next, DataComma | Separator | End),
            Text => !matches!(next, Remark | Datum),
            _ => !matches!(next, Remark | Datum | DataComma),
        };
        if is_possible { syntax::follows(self, next).max(UNUSUAL) } else { 0.0 }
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
    classes: BTreeMap<String, Class>,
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

    pub fn iter(&self) -> impl Iterator<Item = (&str, Class)> {
        self.classes.iter().map(|(word, &class)| (word.as_str(), class))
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

    /// The class and text of each lexeme, with keywords spelled in full and no blank inside a sign.
    pub fn tokens<'a>(&self, text: &'a str, lexemes: &[Lexeme]) -> Vec<Token<'a>> {
        let in_full = |word: &'a str| match word.strip_suffix('.') {
            Some(start) => {
                self.keywords.iter().find(|keyword| keyword.starts_with(start)).map_or(word, |full| full)
            }
            None if word == "?" => "PRINT",
            None => word,
        };
        let token = |lexeme: &Lexeme| {
            let spelled = &text[lexeme.span.clone()];
            let closed_up = || ["<>", "<=", ">="].into_iter().find(|sign| same_but_for_blanks(sign, spelled));
            match lexeme.class {
                Class::Operator if spelled.contains(' ') => (lexeme.class, closed_up().unwrap_or(spelled)),
                class => (class, if class.is_keyword() { in_full(spelled) } else { spelled }),
            }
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
                listed.or_else(|| self.classes.get(&spelled.to_ascii_uppercase())).copied()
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
