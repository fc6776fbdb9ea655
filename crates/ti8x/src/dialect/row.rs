//! What one row of a page is: code, prose, or something that stands around code.

use typein_machine::{Fit, Traced};

use super::{fit, is_grammatical};
use crate::basic::spelling::{Habits, Reader, Typed, recase};
use crate::basic::token::Token;
use crate::basic::variable::Name;
use crate::basic::word::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Blank,
    /// A whole row after `//` or `#`.
    Comment,
    /// `PROGRAM:NAME`
    Header(Name),
    /// A legal line.
    Whole,
    /// Not legal, but meant as a line.
    Damaged,
    /// With the braces or semicolons of another language.
    Foreign,
    /// A few words, which could be a title or a mistyped line.
    Unclear,
    Prose,
}

/// How much a row says that its listing is TI-BASIC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    #[default]
    None,
    /// A function, or a command that is also an English word.
    Weak,
    /// A store, or a command that no other language has.
    Strong,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// Without gutter, colon and indentation.
    pub text: Traced,
    pub class: Class,
    pub evidence: Evidence,
    pub has_colon: bool,
    /// The text with its keywords in the right case, if that is all that it lacks.
    pub recased: Option<String>,
}

impl Row {
    pub fn prose() -> Self {
        Self {
            text: Traced::default(),
            class: Class::Prose,
            evidence: Evidence::None,
            has_colon: false,
            recased: None,
        }
    }

    /// Reads a row from byte `start` on.
    pub fn read(row: &Traced, start: usize) -> Self {
        let has_colon = row[start..].trim_start().starts_with(':');
        let text = row[start..].trim_start_matches(|c: char| c == ':' || c.is_whitespace());
        let (class, counts) = match around_code(text) {
            Some(class) => (class, TokenCounts::default()),
            None => {
                let counts = TokenCounts::of(text);
                (counts.class(text, has_colon), counts)
            }
        };
        if class == Class::Prose {
            return Self::prose();
        }
        // Blanks at the end of an open string are part of it.
        let start = row.len() - text.len();
        let text = row.slice(start..start + if counts.ends_in_string { text } else { text.trim_end() }.len());
        let evidence = if class == Class::Whole { counts.evidence } else { counts.lead };
        Self { text, class, evidence, has_colon, recased: None }.with_case_mended()
    }

    fn with_case_mended(self) -> Self {
        if !matches!(self.class, Class::Damaged | Class::Unclear)
            && !self.text.bytes().all(|b| b.is_ascii_uppercase() || b == b' ')
        {
            return self;
        }
        let recased = recase(&self.text, Typed::Listing);
        if recased == self.text.as_str() || fit(&recased, true, ()) != Fit::Whole {
            return self;
        }
        let counts = TokenCounts::of(&recased);
        if counts.loose_letters > 0 || self.class == Class::Whole && counts.lead == Evidence::None {
            return self;
        }
        Self { class: Class::Damaged, evidence: counts.evidence, recased: Some(recased), ..self }
    }

    pub fn is_code(&self) -> bool {
        matches!(self.class, Class::Whole | Class::Damaged | Class::Foreign)
    }
}

/// Whether a header may call a program so.
pub fn is_name(name: &str) -> bool {
    !name.is_empty() && name.chars().count() <= 12 && name.chars().all(char::is_alphanumeric)
}

/// The class of a row that is plainly no line of a program.
fn around_code(text: &str) -> Option<Class> {
    let after_word =
        text.get(..7).filter(|word| word.eq_ignore_ascii_case("PROGRAM")).map(|_| text[7..].trim_start());
    let name = after_word.and_then(|rest| rest.strip_prefix(':')).map(str::trim);
    if let Some(name) = name.filter(|name| is_name(name)) {
        return Some(Class::Header(Name::of_program(name)));
    }
    match text.trim_end() {
        "" => Some(Class::Blank),
        text if text.starts_with("//") || text.starts_with("# ") => Some(Class::Comment),
        text if text.starts_with("```") || text.starts_with("~~~") => Some(Class::Prose),
        _ => None,
    }
}

/// What a row has outside its strings.
#[derive(Clone, Copy, Debug, Default)]
struct TokenCounts {
    /// The letters that follow another and belong to no keyword, and the small ones among them.
    joined_letters: usize,
    loose_letters: usize,
    /// The blanks between two letters or digits.
    gaps: usize,
    has_signs: bool,
    has_string: bool,
    ends_in_string: bool,
    last: Token,
    evidence: Evidence,
    /// The evidence of the first token alone.
    lead: Evidence,
}

impl TokenCounts {
    fn of(text: &str) -> Self {
        let (mut counts, mut reader) = (Self::default(), Reader::new(text, Habits::UNKNOWN));
        let mut previous: Option<(usize, u8)> = None;
        while let Some(lexeme) = reader.next().filter(|_| !counts.is_sentence()) {
            counts.has_string |= reader.in_string();
            counts.ends_in_string = reader.in_string();
            let single = Some(text.as_bytes()[lexeme.span.start])
                .filter(|b| lexeme.span.len() == 1 && b.is_ascii_alphanumeric());
            let single = single.filter(|_| !reader.in_string());
            if let Some(((end, before), byte)) = previous.zip(single) {
                counts.gaps += usize::from(end < lexeme.span.start);
                let is_joined = end == lexeme.span.start && before.is_ascii_alphabetic();
                counts.joined_letters += usize::from(is_joined && byte.is_ascii_alphabetic());
                counts.loose_letters += usize::from(is_joined && byte.is_ascii_lowercase());
            }
            previous = single.map(|byte| (lexeme.span.end, byte));
            if !reader.in_string() {
                let evidence = evidence_of(lexeme.token);
                if lexeme.span.start == 0 && lexeme.token.word().is_some_and(Word::is_statement) {
                    counts.lead = evidence;
                }
                counts.evidence = counts.evidence.max(evidence);
                counts.has_signs |= lexeme.token.letter().is_none();
                counts.last = lexeme.token;
            }
        }
        counts
    }

    fn is_sentence(&self) -> bool {
        self.loose_letters >= 6 && self.gaps >= 2 || self.gaps >= 8
    }

    fn class(&self, text: &str, has_colon: bool) -> Class {
        const SEMICOLON: Token = Token(0xBBD6);
        if self.is_sentence() {
            return Class::Prose;
        }
        // `"A"+1` is a line that fails. `PRINT "A"` has the same clash of types, but is a word.
        let is_whole = match self.joined_letters {
            0 => is_grammatical(text),
            _ => self.loose_letters < 2 && fit(text, true, ()) == Fit::Whole,
        };
        let is_sure = has_colon || is_whole && self.evidence > Evidence::None;
        let is_bare_words = !self.has_signs && !self.has_string && text.trim_end().len() > 3;
        if is_numbered(text) && !is_sure {
            Class::Prose
        } else if is_whole && (has_colon || !is_bare_words) {
            Class::Whole
        } else if matches!(self.last, Token::OPEN_BRACE | SEMICOLON) || text.starts_with('}') {
            Class::Foreign
        } else if has_colon || self.lead == Evidence::Strong {
            Class::Damaged
        } else if self.last == Token::COLON || self.gaps > 3 {
            Class::Prose
        } else if self.is_like_code(text) {
            Class::Damaged
        } else {
            Class::Unclear
        }
    }

    fn is_like_code(&self, text: &str) -> bool {
        let is_call = text.contains('(') && self.gaps == 0;
        let is_command = self.lead == Evidence::Weak && self.loose_letters < 2;
        self.has_string || self.evidence == Evidence::Strong || is_call || is_command
    }
}

/// Whether a row starts as the lines of other BASICs do.
fn is_numbered(text: &str) -> bool {
    text.split_once(' ').is_some_and(|(number, rest)| {
        number.parse::<u32>().is_ok()
            && rest.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '?')
    })
}

fn evidence_of(token: Token) -> Evidence {
    let is_english = |name: &str| {
        let is_plain = |case: fn(&u8) -> bool| name.as_bytes()[1..].iter().all(case);
        (is_plain(u8::is_ascii_lowercase) || is_plain(u8::is_ascii_uppercase))
            && !matches!(name, "Disp" | "Lbl" | "prgm")
    };
    match token.word() {
        Some(word) if word.is_statement() && !is_english(word.name.trim()) => Evidence::Strong,
        Some(word) if word.is_statement() || word.name.chars().count() > 1 => Evidence::Weak,
        _ if token == Token::STORE => Evidence::Strong,
        _ => Evidence::None,
    }
}
