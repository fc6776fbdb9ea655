//! A page as headings, paragraphs and blocks of code, and a paragraph as sentences.
//!
//! Paragraphs may be one row each or wrapped, with or without blank rows between them. Code is told by its
//! looks alone, which is enough for the few lines that prose quotes. Finding whole listings takes a parser.

use std::ops::Range;

use typein_machine::{Traced, split_number};

use crate::words::{has_lower_case, is_command, is_heading};
use crate::{Caption, Document};

/// The most bytes of a paragraph that are read.
const LONGEST: usize = 8192;
/// A longer row, in bytes, was not wrapped, and so is a whole paragraph.
const LONGEST_WRAPPED: usize = 100;
#[derive(Clone, Debug)]
pub(crate) struct Passage {
    pub kind: Kind,
    pub rows: Range<usize>,
    /// The rows joined. Empty for code.
    pub text: Traced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Heading,
    Paragraph,
    Code,
}

impl Document {
    pub(crate) fn passages(&self, rows: Range<usize>) -> Vec<Passage> {
        let mut passages: Vec<Passage> = Vec::new();
        let mut number = 0;
        for index in rows {
            let row = &self.rows[index];
            if row.trim().is_empty() {
                continue;
            }
            let row = row.slice(0..row.floor_char_boundary(LONGEST));
            let last = passages.last_mut();
            let kind = self.kind(index, &row, last.as_deref());
            let rising = line_number(&row).is_none_or(|next| std::mem::replace(&mut number, next) < next);
            match last.filter(|last| last.kind == kind && goes_on(last, index, &row, rising)) {
                Some(last) => last.extend(index, &row),
                None if kind == Kind::Code => {
                    passages.push(Passage { kind, rows: index..index + 1, text: "".into() })
                }
                None => passages.push(Passage { kind, rows: index..index + 1, text: row.trimmed() }),
            }
        }
        passages
    }

    fn kind(&self, index: usize, row: &str, last: Option<&Passage>) -> Kind {
        let above = last.filter(|last| last.rows.end == index);
        let mid_sentence =
            above.is_some_and(|above| above.kind == Kind::Paragraph && !is_closed(&above.text));
        if self.headings.binary_search(&index).is_ok() {
            Kind::Heading
        } else if line_number(row).is_some() || is_dump(row) {
            Kind::Code
        } else if !mid_sentence && Caption::labelled(row, index).is_some() {
            Kind::Heading
        } else if above.is_some_and(|above| above.kind == Kind::Code) && is_wrap(row, &self.rows[index - 1]) {
            Kind::Code
        } else if !mid_sentence && is_heading(row) {
            Kind::Heading
        } else {
            Kind::Paragraph
        }
    }
}

impl Passage {
    fn extend(&mut self, index: usize, row: &Traced) {
        self.rows.end = index + 1;
        if self.kind == Kind::Code {
            return;
        }
        let row = row.trimmed();
        match self.text.strip_suffix(['-', '¬']).map(str::len) {
            Some(stem) if row.starts_with(char::is_lowercase) => self.text = self.text.slice(0..stem),
            _ => self.text.push_str(" "),
        }
        self.text.push(&row);
    }

    /// A full stop inside quotes, a number or a file's name ends no sentence.
    pub fn sentences(&self) -> Vec<Traced> {
        let (mut sentences, mut start, mut quoted) = (Vec::new(), 0, false);
        let balanced = self.text.matches('"').count().is_multiple_of(2);
        for (at, character) in self.text.char_indices() {
            quoted ^= balanced && character == '"';
            if character != ' ' || quoted {
                continue;
            }
            let (before, after) = (self.text[start..at].trim_end_matches(['"', '”', ')']), &self.text[at..]);
            let abbreviated = [" p.", " pp.", "No.", "Vol."].iter().any(|short| before.ends_with(short));
            // After code, a question mark is short for PRINT.
            let is_asked =
                before.strip_suffix(['!', '?']).is_some_and(|words| words.ends_with(char::is_lowercase));
            if (before.ends_with('.') || is_asked)
                && !abbreviated
                && !after.trim_start().starts_with(char::is_lowercase)
            {
                sentences.push(self.text.slice(start..at).trimmed());
                start = at;
            }
        }
        sentences.push(self.text.slice(start..self.text.len()).trimmed());
        sentences
    }
}

/// Whether a row of the same kind belongs to the passage above it.
fn goes_on(last: &Passage, index: usize, row: &str, rising: bool) -> bool {
    let adjacent = last.rows.end == index;
    match last.kind {
        Kind::Heading => false,
        Kind::Code => adjacent || rising,
        Kind::Paragraph if last.text.len() > LONGEST => false,
        // A command that is set off on a row of its own still ends the sentence that brings it in.
        Kind::Paragraph if is_command(row) => !last.text.ends_with('.'),
        Kind::Paragraph => {
            let opens = row.starts_with([' ', '\t'])
                || is_bullet(row)
                || last.rows.len() == 1 && last.text.len() > LONGEST_WRAPPED;
            let after_command =
                last.text.rsplit(' ').next().is_some_and(|word| !has_lower_case(word) && word.len() > 2)
                    && last.text.contains("POKE");
            let starts_sentence = !row.trim_start().starts_with(char::is_lowercase);
            adjacent && !(opens && is_closed(&last.text)) && !(after_command && starts_sentence)
        }
    }
}

fn is_closed(text: &str) -> bool {
    text.trim_end().trim_end_matches(['"', '”', ')']).ends_with(['.', '!', '?', ':']) || text.ends_with(')')
}

pub(crate) fn is_bullet(row: &str) -> bool {
    ["•", "■", "●", "* ", "- ", "Item:"].iter().any(|bullet| row.trim_start().starts_with(bullet))
}

/// The number of the line of BASIC that this row looks like, after its checksum if it has one.
pub(crate) fn line_number(row: &str) -> Option<u32> {
    const BARE_STATEMENTS: [&str; 14] = [
        "PRINT", "REM", "RETURN", "NEXT", "END", "STOP", "CALL", "GET", "READ", "INPUT", "DATA", "RESTORE",
        "CLR", "RAND",
    ];
    // Ahoy! put a bullet before each line.
    let row = row.trim().trim_start_matches(['•', '·']);
    let has_checksum = matches!(row.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b' ', ..]);
    let row = if has_checksum { &row[3..] } else { row };
    let (number, body) = split_number(row);
    let body = &row[body..];
    let first = body.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_bare = BARE_STATEMENTS.iter().any(|word| first.eq_ignore_ascii_case(word));
    let has_signs = body.contains(|c: char| c.is_ascii_digit() || "=\"($?:".contains(c));
    let is_code = if has_lower_case(first) {
        !first.starts_with(char::is_uppercase) && (is_bare || has_signs) && !has_english(body)
    } else {
        first == "REM" || (is_bare || has_signs) && !has_english(body)
    };
    number.filter(|_| body.starts_with(|c: char| c.is_ascii_alphabetic() || c == '?') && is_code)
}

/// Whether a row is an address and its bytes, in decimal or hexadecimal, as MLX and monitors print them.
pub(crate) fn is_dump(row: &str) -> bool {
    row.contains(':')
        && pattern!(r"^\s*(\d{3,5} ?: ?\d{3}(, ?\d{3}){6}|[\dA-F]{4} ?:( ?[\dA-F]{2}){8,9})\s*$")
            .is_match(row)
}

/// Whether a row that follows code is the rest of its line.
fn is_wrap(row: &str, above: &str) -> bool {
    let in_string = above.matches('"').count() % 2 == 1 && row.contains('"');
    let has_signs = row.contains(|c: char| c.is_ascii_digit() || "=\"()$:;,".contains(c));
    let code = unquoted(row).replace(":rem", "").replace(": rem", "");
    in_string || !has_lower_case(&code) && (has_signs || row.starts_with(' '))
}

fn has_english(code: &str) -> bool {
    const COMMON: [&str; 12] =
        ["the", "should", "is", "of", "in", "are", "with", "that", "must", "be", "from", "version"];
    let code = unquoted(code);
    let statements = code.split("REM").next().and_then(|code| code.split("rem ").next()).unwrap_or_default();
    statements.split([' ', ',', '.']).any(|word| COMMON.contains(&word))
}

fn unquoted(text: &str) -> String {
    text.split('"').step_by(2).collect::<Vec<_>>().join(" ")
}

/// The length of the code that `text` starts with: up to its first word of English, or the sentence's end.
pub(crate) fn code_length(text: &str) -> usize {
    let (mut end, mut quoted) = (text.len(), false);
    for (at, character) in text.char_indices() {
        quoted ^= matches!(character, '"' | '“' | '”');
        if character.is_lowercase() && !quoted && !text[..at].ends_with(':') {
            end = text[..at].rfind(' ').unwrap_or(0);
            break;
        } else if [":rem", ": rem"].iter().any(|checksum| text[at..].starts_with(checksum)) && !quoted {
            end = at;
            break;
        }
    }
    let code = text[..end].trim_end();
    let unopened =
        code.trim_end_matches('.').ends_with(')') && code.matches(')').count() > code.matches('(').count();
    code.trim_end_matches(|c| matches!(c, '.' | ',' | ' ') || (unopened && c == ')')).len()
}
