//! A quick and forgiving eye for code, for use before any repair.
//!
//! Damaged lines do not parse, so cutting goes by how a text starts and ends, in the words of all the
//! dialects that the page might be in.

use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use typein_machine::{Dialect, Fit};

use super::join::CONTINUATION;
use super::{outside_strings, trial};
use crate::cost::Bits;
use crate::grammar::{self, Role};
use crate::noise::skeleton;

/// How much likelier each kind of opening makes it that a statement starts here.
const KEYWORD: Bits = 9.0;
/// Two letters match by chance more often.
const SHORT_KEYWORD: Bits = 7.0;
const ASSIGNMENT: Bits = 7.0;
/// A keyword with a letter wrong, or an assignment to what looks like a number.
pub const BLURRED: Bits = 5.0;
const SIGN: Bits = 2.0;
const NONE: Bits = -3.0;
/// No statement starts with a comma or an operator.
const MIDDLE: Bits = -8.0;

/// No opening needs more characters than this to be told.
const GLANCE: usize = 32;

pub struct Vocabulary<'a> {
    dialects: &'a [&'a dyn Dialect],
    /// By skeleton.
    words: BTreeMap<String, Use>,
    /// The skeletons of the words that open a statement.
    openers: Vec<String>,
}

#[derive(Clone, Copy)]
struct Use {
    opens: bool,
    free_text: bool,
    awaits: bool,
    /// Whether it only ever stands inside a statement, as THEN does.
    links: bool,
}

impl<'a> Vocabulary<'a> {
    pub fn new(dialects: &'a [&'a dyn Dialect]) -> Self {
        let mut words = BTreeMap::new();
        for (index, &dialect) in dialects.iter().enumerate() {
            if dialects[..index].iter().any(|other| other.lexicon().keywords == dialect.lexicon().keywords) {
                continue;
            }
            for word in grammar::words(dialect).iter() {
                let unknown = Use { opens: false, free_text: false, awaits: true, links: true };
                let known =
                    words.entry(word.text.chars().map(skeleton).collect::<String>()).or_insert(unknown);
                known.opens |= word.opens_statement();
                known.free_text |= matches!(word.role, Role::Remark | Role::Data);
                known.awaits &= word.awaits;
                known.links &= word.role == Role::Link && word.awaits;
            }
        }
        let openers = words.iter().filter(|word| word.1.opens && word.0.len() > 1).map(|word| word.0.clone());
        Self { dialects, openers: openers.collect(), words }
    }

    fn lookup(&self, word: &str) -> Option<&Use> {
        self.words.get(&word.chars().take(GLANCE).map(skeleton).collect::<String>())
    }

    pub fn is_keyword(&self, word: &str) -> bool {
        self.lookup(word).is_some()
    }

    /// Whether the word, with any line number before it, is one such as REM or DATA.
    pub fn opens_free_text(&self, word: &str) -> bool {
        let word = word.trim_start_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['*', ':', '-']);
        self.lookup(word).is_some_and(|word| word.free_text)
    }

    /// The best that any dialect makes of a line's statements.
    pub fn fit(&self, body: &str) -> Fit {
        let line = trial(body);
        let mut best = Fit::Dead { at: 0 };
        for dialect in self.dialects {
            best = match (dialect.parse(&line, None), best) {
                (Fit::Whole, _) => return Fit::Whole,
                (Fit::Dead { at }, Fit::Dead { at: other }) => Fit::Dead { at: at.max(other) },
                _ => Fit::Prefix,
            };
        }
        best
    }

    /// Whether the statements are legal and say something. One dialect takes any text after a full stop for a
    /// remark, which would make a program of every numbered list. So that counts only if a blank sets it off.
    pub fn is_code(&self, body: &str) -> bool {
        let is_opener = |c: char| c.is_alphabetic() || c == '?' || c == '!';
        (body.starts_with(" .") || body.trim_start_matches([' ', ':']).starts_with(is_opener))
            && self.fit(body) == Fit::Whole
    }

    /// Whether three words in a row are no keywords, which code never has outside its strings and remarks.
    pub fn is_wordy(&self, body: &str) -> bool {
        let words = outside_strings(body)
            .flat_map(|code| code.split([' ', '(', ')']).filter(|word| !word.is_empty()).chain([""]));
        let is_plain =
            |word: &str| word.len() > 1 && word.chars().all(char::is_alphabetic) && !self.is_keyword(word);
        let mut statements = body.split(':').filter_map(|statement| statement.split_whitespace().next());
        let has_free_text = statements.any(|word| self.opens_free_text(word));
        let mut runs =
            words.take_while(|word| !(has_free_text && self.opens_free_text(word))).scan(0, |run, word| {
                *run = if is_plain(word) { *run + 1 } else { 0 };
                Some(*run)
            });
        runs.any(|run| run >= 3)
    }

    /// The evidence that a text starts with a keyword that opens a statement.
    fn by_keyword(&self, text: &str) -> Bits {
        let glyphs =
            text.chars().take(GLANCE).filter(|&c| c != ' ').map(|c| skeleton(c).try_into().unwrap_or(0));
        let shape = ArrayVec::<u8, GLANCE>::from_iter(glyphs);
        // With one letter wrong, the first or the second is right.
        let is_near =
            |word: &&String| word.len() <= shape.len() && (0..2).any(|at| word.as_bytes()[at] == shape[at]);
        let evidence =
            |word: &String| match (word.bytes().zip(&shape).filter(|(a, b)| a != *b).count(), word.len()) {
                (0, ..=2) => SHORT_KEYWORD,
                (0, _) => KEYWORD,
                (1, 4..) => BLURRED,
                _ => MIDDLE,
            };
        self.openers.iter().filter(is_near).map(evidence).fold(MIDDLE, Bits::max)
    }

    /// Whether a text starts with such a keyword in capitals, too long to match by chance.
    pub fn has_long_opener(&self, text: &str) -> bool {
        let text = text.trim_start();
        text.chars().take(3).all(char::is_uppercase) && [KEYWORD, BLURRED].contains(&self.by_keyword(text))
    }

    /// The evidence that a statement starts where this text does.
    pub fn opening(&self, text: &str) -> Bits {
        let text = text.trim_start();
        let text = &text[..text.floor_char_boundary(GLANCE)];
        let first_word = text.split(' ').next().unwrap_or_default();
        if self.lookup(first_word).is_some_and(|word| word.links) && !is_assignment(text) {
            return MIDDLE;
        }
        let otherwise = match text.chars().next() {
            Some(first) if first.is_alphabetic() && is_assignment(text) => ASSIGNMENT,
            Some(first) if skeleton(first).is_alphabetic() && is_assignment(text) => BLURRED,
            Some('?' | ':' | '!') => SIGN,
            Some(',' | ')' | '=' | '+' | '-' | '*' | '/' | '.' | '>' | '<') => MIDDLE,
            _ => NONE,
        };
        self.by_keyword(text).max(otherwise).max(if self.is_abbreviated(text) {
            SHORT_KEYWORD
        } else {
            MIDDLE
        })
    }

    /// Whether the text starts with a keyword cut short by a full stop, and a dialect allows that.
    fn is_abbreviated(&self, text: &str) -> bool {
        const LONGEST: usize = 4;
        let letters = text.bytes().take_while(u8::is_ascii_uppercase).count();
        (1..=LONGEST).contains(&letters)
            && text[letters..].starts_with('.')
            && !text[letters + 1..].starts_with(' ')
            && !matches!(self.fit(&text[..=letters]), Fit::Dead { .. })
    }

    /// Whether the text ends where no line can: after an operator, a comma or a word such as GOTO.
    pub fn runs_on(&self, text: &str) -> bool {
        let text = text.trim_end();
        let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(8))..];
        let awaits = |(at, _): (usize, char)| {
            let whole_word = !tail[..at].ends_with(char::is_alphabetic) && at > 0;
            let word = &tail[at..];
            let spelled = word.starts_with(char::is_alphabetic) && (whole_word || word.len() >= 4);
            spelled && word.len() > 1 && self.lookup(word).is_some_and(|word| word.awaits)
        };
        text.ends_with(['=', ',', '+', '-', '/', '(', '&', CONTINUATION]) || tail.char_indices().any(awaits)
    }
}

/// Whether the text starts with a name, perhaps with subscripts, and an equals sign.
fn is_assignment(text: &str) -> bool {
    let is_suffix = |c: char| !c.is_alphanumeric() && !" =(<[{,\"".contains(c);
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '@');
    let rest = rest.strip_prefix(is_suffix).unwrap_or(rest).trim_start();
    rest.starts_with('=') || rest.starts_with(['(', '<', '[', '{']) && rest.contains('=')
}
