//! Reads the text of one line as tokens, without allocating.

use super::habits::Habits;
use super::index::{CODE, LONGEST, STRING, Spelling};
use crate::basic::operator::Unary;
use crate::basic::parser::Lexeme;
use crate::basic::token::{Quoting, Token, prefix};
use crate::basic::variable::{Name, Variable};
use crate::basic::vocabulary;

#[derive(Clone, Debug)]
pub struct Reader<'a> {
    text: &'a str,
    at: usize,
    state: State,
}

/// All that the text so far decides about what follows.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    habits: Habits,
    previous: Token,
    quoting: Quoting,
    /// The open string is code, as an equation is.
    is_formula: bool,
    /// The whole text is the inside of a string, which nothing closes.
    is_verbatim: bool,
    /// How many more characters could belong to the name of a label, list or program.
    name_room: usize,
    in_call: bool,
    in_menu: bool,
}

/// A token, and how many bytes spell it.
type Match = (Token, usize);

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, habits: Habits) -> Self {
        Self { text, at: 0, state: State::new(habits) }
    }

    pub(super) fn verbatim(text: &'a str) -> Self {
        Self { text, at: 0, state: State { is_verbatim: true, ..State::new(Habits::UNKNOWN) } }
    }

    /// Whether the text so far has left a string open.
    pub fn in_string(&self) -> bool {
        self.state.quoting.inside
    }
}

impl Iterator for Reader<'_> {
    type Item = Lexeme;

    fn next(&mut self) -> Option<Lexeme> {
        let Lexeme { token, span } = self.state.read(&self.text[self.at..])?;
        let span = self.at + span.start..self.at + span.end;
        self.at = span.end;
        self.state.pass(token, &self.text[self.at..]);
        Some(Lexeme { token, span })
    }
}

impl State {
    pub fn new(habits: Habits) -> Self {
        Self {
            habits,
            previous: Token::NEWLINE,
            quoting: Quoting::default(),
            is_formula: false,
            is_verbatim: false,
            name_room: 0,
            in_call: false,
            in_menu: false,
        }
    }

    pub fn in_text(&self) -> bool {
        self.is_verbatim || self.quoting.inside && !self.is_formula
    }

    /// The first token of `text`.
    pub fn read(&self, text: &str) -> Option<Lexeme> {
        let rest = if self.in_text() { text } else { text.trim_start() };
        let first = rest.chars().next().filter(|_| self.quoting.inside || !rest.starts_with("//"))?;
        let found =
            by_code(rest).or_else(|| if self.in_text() { self.in_string(rest) } else { self.in_code(rest) });
        let (token, length) = found.unwrap_or((Token::UNKNOWN, first.len_utf8()));
        let start = text.len() - rest.len();
        Some(Lexeme { token, span: start..start + length })
    }

    /// Moves past `token`, which is followed by the text `rest`.
    pub fn pass(&mut self, token: Token, rest: &str) {
        let was_inside = self.quoting.inside;
        self.quoting.pass(token);
        if self.quoting.inside && !was_inside {
            self.is_formula = self.previous == Token::EXPR || is_stored_as_formula(rest, self.habits);
        }
        self.name_room = match token {
            _ if self.in_text() => 0,
            Token::PROGRAM => Name::PROGRAM,
            Token::LIST => Name::LIST,
            Token::LBL | Token::GOTO => Name::LABEL,
            Token::COMMA if self.in_menu && is_lone_label(rest) => Name::LABEL,
            _ if token.is_alphanumeric() => self.name_room.saturating_sub(1),
            _ => 0,
        };
        self.in_call = token == Token::PROGRAM || self.in_call && self.name_room > 0;
        self.in_menu = token == Token::MENU || self.in_menu && (token != Token::COLON || self.quoting.inside);
        self.previous = token;
    }

    fn in_string(&self, rest: &str) -> Option<Match> {
        if let Some(length) = ascii_arrow(rest).filter(|_| !self.is_verbatim) {
            return Some((Token::STORE, length));
        }
        // "point(s)" holds no `int(`.
        let in_word = self.previous.name().ends_with(|c: char| c.is_ascii_alphabetic());
        let fits = |spelling: &&Spelling| {
            let text = &*spelling.text;
            let is_function = text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.ends_with('(');
            rest.starts_with(text) && !(in_word && is_function)
        };
        let found = || STRING.candidates(rest).find(fits);
        by_name(rest).or_else(|| found().map(|spelling| (spelling.token, spelling.text.len())))
    }

    fn in_code(&self, rest: &str) -> Option<Match> {
        let found = spellings(rest).find(|&(token, length)| self.allows(token, rest.split_at(length)));
        if let Some(character) = self.in_name(rest, found) {
            return Some(character);
        }
        let (token, length) = found?;
        let is_after_matrix = self.previous.split().0 == prefix::MATRIX;
        Some(match &rest[..length] {
            "^" if is_after_matrix && rest.starts_with("^-1") => (Token::INVERSE, 3),
            "^" if is_after_matrix && rest.starts_with("^T") => (Token::TRANSPOSE, 2),
            "E" if self.is_exponent(&rest[1..]) => (Token::EXPONENT, 1),
            "n" if self.habits.does_statistics => (Token::SAMPLE_SIZE, 1),
            _ if token == Token::MINUS && !ends_value(self.previous, self.quoting) => (Token::NEGATE, length),
            _ => (token, length),
        })
    }

    /// Whether a spelling, which has `after` behind it, means its token here.
    fn allows(&self, token: Token, (spelled, after): (&str, &str)) -> bool {
        if !spelled.bytes().all(|byte| byte.is_ascii_uppercase() || matches!(byte, b'-' | b'/')) {
            return true;
        }
        if token.word().is_some_and(|word| word.is_statement()) {
            // G-T is a command only as a whole statement.
            let is_last = after.trim_start().chars().next().is_none_or(|next| next == ':');
            return is_last && matches!(self.previous, Token::NEWLINE | Token::COLON);
        }
        Habits::sets_next(self.previous) || !self.habits.prefers_letters(spelled, token)
    }

    /// The next character of a name, where `Lbl L1` has no list in it.
    fn in_name(&self, rest: &str, found: Option<Match>) -> Option<Match> {
        let first = rest.as_bytes()[0];
        let belongs = match found {
            _ if self.name_room == 0 => false,
            Some((Token::THETA, _)) => false,
            _ if self.in_call => first.is_ascii_alphanumeric(),
            Some((_, length)) if rest[..length].contains(|c: char| c.is_lowercase()) => false,
            _ => first.is_ascii_uppercase() || first.is_ascii_digit(),
        };
        belongs.then(|| (Token::ascii(first.to_ascii_uppercase()), 1))
    }

    /// Whether an `E` with this text after it is `ᴇ`.
    fn is_exponent(&self, after: &str) -> bool {
        let digits = after.strip_prefix(['-', '⁻', '~', '‾', '\u{AD}']);
        let follows_digits = self.previous.digit().is_some() || self.previous == Token::POINT;
        let has_digits = digits.unwrap_or(after).starts_with(|c: char| c.is_ascii_digit());
        match (follows_digits, after.starts_with('-')) {
            (true, false) => has_digits,
            (false, true) => false,
            _ => has_digits && !self.habits.sets(b'E') && !Habits::sets_next(self.previous),
        }
    }
}

/// Every token that `text` starts with in code, longest first. Blanks may stand before a word's `(`.
fn spellings(text: &str) -> impl Iterator<Item = Match> {
    CODE.candidates(text).filter_map(move |spelling| {
        let rest = match spelling.text.strip_suffix('(') {
            _ if spelling.text.len() == 1 => &text[1..],
            Some(word) if word.len() > 1 => text.strip_prefix(word)?.trim_start().strip_prefix('(')?,
            _ => text.strip_prefix(&*spelling.text)?,
        };
        Some((spelling.token, text.len() - rest.len()))
    })
}

fn ends_value(token: Token, quoting: Quoting) -> bool {
    let closers = [Token::CLOSE, Token::CLOSE_BRACE, Token::CLOSE_BRACKET, Token::POINT, Token::APOSTROPHE];
    token.is_alphanumeric()
        || closers.contains(&token)
        || token == Token::QUOTE && !quoting.inside
        || Unary::after(token).is_some()
        || Variable::of(token).is_some()
        || token.word().is_some_and(|word| !word.is_statement() && !word.opens())
}

fn in_braces(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('{')?;
    Some(&rest[..rest.bytes().take(LONGEST).position(|byte| byte == b'}')?])
}

/// `{$BB6D}`
fn by_code(text: &str) -> Option<Match> {
    let digits = in_braces(text)?.strip_prefix('$').filter(|digits| matches!(digits.len(), 2 | 4))?;
    let token = Token(u16::from_str_radix(digits, 16).ok()?);
    let is_token = token.split().0 == 0 || prefix::ALL.contains(&token.split().0);
    (is_token && token != Token::NEWLINE).then_some((token, digits.len() + 3))
}

/// `{End}`
fn by_name(text: &str) -> Option<Match> {
    let name = in_braces(text).filter(|name| name.len() > 1 && name.is_ascii())?;
    let entry = vocabulary::entries().iter().find(|entry| entry.name == name)?;
    Some((entry.token, name.len() + 2))
}

/// The variable after the arrow that starts `text`, and the length of that arrow.
fn stored_to(text: &str) -> Option<(Token, usize)> {
    let (_, length) = spellings(text).next().filter(|found| found.0 == Token::STORE)?;
    Some((spellings(text[length..].trim_start()).next()?.0, length))
}

/// In a string `->` is just two characters, unless a variable follows that can hold the string.
fn ascii_arrow(text: &str) -> Option<usize> {
    let (target, length) = Some(text).filter(|text| text.starts_with("->")).and_then(stored_to)?;
    matches!(target.split().0, prefix::STRING | prefix::EQUATION | prefix::LIST).then_some(length)
}

/// Whether the string that `rest` starts inside is stored to an equation, attached to a list or kept for `expr(`.
fn is_stored_as_formula(rest: &str, habits: Habits) -> bool {
    let is_end = |&(at, character): &(usize, char)| {
        matches!(character, '"' | '”' | '→' | '\u{F0E0}')
            || character == '-' && ascii_arrow(&rest[at..]).is_some()
    };
    let after = rest.char_indices().find(is_end).map_or("", |(at, _)| &rest[at..]);
    let target = stored_to(after.strip_prefix(['"', '”']).unwrap_or(after).trim_start());
    target.is_some_and(|(token, _)| {
        token == Token::LIST
            || matches!(token.split().0, prefix::EQUATION | prefix::LIST)
            || habits.evaluates(token)
    })
}

fn is_lone_label(rest: &str) -> bool {
    let rest = rest.trim_start();
    let length = rest.bytes().take(3).take_while(|b| b.is_ascii_uppercase() || b.is_ascii_digit()).count();
    length <= Name::LABEL && rest[length..].trim_start().chars().next().is_none_or(|c| ",):".contains(c))
}
