//! One row of the page, and what kind of thing it is.

use std::ops::Range;

use typein_machine::Traced;

use super::vocabulary::Vocabulary;
use crate::edit::{self, Edit};

/// Rows longer than this are not worth tracing character by character.
const LONGEST_TRACED: usize = 4096;
/// This many of one mark in a row make a rule.
const RULE_LENGTH: usize = 12;
const LONGEST_PAGE_NUMBER: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    /// A page number or a rule.
    Furniture,
    Prose,
    /// Code, for all that can be told from the row alone.
    Other,
}

/// Why a line's number rests on counting statements alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// The numbers stand in a column of their own, and are not as many as the statements.
    Mismatched,
    /// The page lacks the numbers from this line up to that one.
    BackFrom(u32),
}

#[derive(Clone, Debug)]
pub struct Row {
    /// The rows given that it was made from.
    pub source: Range<usize>,
    /// Without blanks at either end.
    pub text: Traced,
    pub indent: usize,
    pub kind: Kind,
    pub checksum: Option<String>,
    pub count: Option<Count>,
}

impl Row {
    pub fn new(source: Range<usize>, text: &Traced) -> Self {
        let text = straightened(text);
        let blank = |c: char| c.is_ascii_whitespace();
        let end = text.trim_end_matches(blank).len();
        let indent = end - text[..end].trim_start_matches(blank).len();
        let kind = if end == 0 { Kind::Blank } else { Kind::Other };
        let text = if end - indent == text.len() { text } else { text.slice(indent..end) };
        Self { source, text, indent, kind, checksum: None, count: None }
    }

    /// The column at which it ends.
    pub fn length(&self) -> usize {
        self.indent + self.text.chars().count()
    }

    pub fn is_bare_number(&self) -> bool {
        !self.text.is_empty() && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }
}

/// The text with a typewriter's quotes, dashes and blanks in place of a word processor's.
fn straightened(text: &Traced) -> Traced {
    if text.bytes().all(|byte| byte.is_ascii() && byte != b'\t') {
        return text.clone();
    }
    let mut edits = Vec::new();
    let (mut quoted, mut nested) = (false, false);
    for (at, glyph) in text.char_indices() {
        let plain = match glyph {
            '“' if quoted && text.len() < LONGEST_TRACED && is_quotation(&text[at..]) => {
                nested = true;
                continue;
            }
            '”' if std::mem::take(&mut nested) => continue,
            '"' | '“' | '”' | '„' | '‟' => "\"",
            '‘' | '’' => "'",
            '‐' | '‑' | '‒' | '–' | '—' | '−' => "-",
            '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' => " ",
            '\t' if !quoted => " ",
            '\u{200b}' | '\u{feff}' => "",
            _ => continue,
        };
        quoted ^= plain == "\"";
        if glyph != '"' {
            edits.push(Edit::new(at..at + glyph.len_utf8(), plain));
        }
    }
    if text.len() < LONGEST_TRACED {
        return edit::apply(text, &edits);
    }
    let untraced = edit::apply(&Traced::from(text.as_str()), &edits);
    Traced::new(untraced.as_str(), text.place(0))
}

/// Whether the text starts with a pair of curly quotes that closes before the string around them does.
fn is_quotation(text: &str) -> bool {
    text.split_once('"').is_some_and(|(inside, _)| inside.contains('”'))
}

/// The pieces of a text that are not between quotes.
pub fn outside_strings(text: &str) -> impl Iterator<Item = &str> {
    text.split('"').step_by(2)
}

/// Marks the rows that are prose or furniture.
pub fn classify(rows: &mut [Row], vocabulary: &Vocabulary) {
    for row in rows.iter_mut().filter(|row| row.kind == Kind::Other) {
        if is_rule(&row.text) || is_page_label(&row.text) {
            row.kind = Kind::Furniture;
        } else if is_prose(&row.text, vocabulary) && !is_annotated_line(&row.text, vocabulary) {
            row.kind = Kind::Prose;
        }
    }
    let filled: Vec<usize> = (0..rows.len()).filter(|&at| rows[at].kind != Kind::Blank).collect();
    for pair in filled.windows(2) {
        let (row, next) = (&rows[pair[0]], &rows[pair[1]]);
        if next.kind == Kind::Furniture && row.is_bare_number() && row.text.len() <= LONGEST_PAGE_NUMBER {
            rows[pair[0]].kind = Kind::Furniture;
        }
    }
}

/// A legal line with a remark long enough to read as a sentence.
fn is_annotated_line(text: &str, vocabulary: &Vocabulary) -> bool {
    let body = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let has_remark = body.starts_with(" .") || body.contains(":.") || body.contains('!');
    body.len() < text.len() && has_remark && vocabulary.is_code(body)
}

/// A ruled row, perhaps with a label in the rule. A shorter one may be the wrapped end of a remark.
fn is_rule(text: &str) -> bool {
    let ruled =
        |mark: char| text.chars().take_while(|&c| c == mark).count() >= RULE_LENGTH && text.ends_with(mark);
    let too_long_for_a_wrap = text.len() > 4 * RULE_LENGTH;
    !text.contains('"')
        && ['-', '=', '_'].into_iter().any(ruled)
        && (too_long_for_a_wrap || is_page_label(text))
}

/// "Page 12", "- 12 -" and the like.
fn is_page_label(text: &str) -> bool {
    let label = text.trim_matches(['-', '=', '_', '[', ']', ' ']);
    let number = ["Page", "PAGE", "page", "p."].into_iter().find_map(|word| label.strip_prefix(word));
    let number = number.or((text.starts_with("- ") && text.ends_with(" -")).then_some(label));
    number.is_some_and(|number| !text.contains('=') && number.trim().parse::<u16>().is_ok())
}

/// Whether a row reads as a sentence: mostly ordinary words in small letters, outside strings and remarks.
pub fn is_prose(text: &str, vocabulary: &Vocabulary) -> bool {
    const ENOUGH: usize = 60;
    let (mut words, mut ordinary) = (0, 0);
    for word in outside_strings(text).flat_map(str::split_whitespace).take(ENOUGH) {
        if words < 3 && vocabulary.opens_free_text(word) || word.to_ascii_lowercase().contains(":rem") {
            break;
        }
        let letters = word.trim_matches(|c: char| ".,;:!?()'".contains(c));
        let small = letters.chars().skip(1).all(|c| c.is_lowercase() || "'-".contains(c));
        let is_word = letters.len() >= 2 && letters.starts_with(char::is_alphabetic) && small;
        if is_word && !vocabulary.is_keyword(letters) {
            ordinary += 1;
        }
        // Code is dense with signs, so a word with one counts double against prose.
        words += usize::from(word.contains(char::is_alphabetic)) + usize::from(word.contains(['=', '$']));
    }
    ordinary >= 2 && 2 * ordinary > words || ordinary >= 5 && 3 * ordinary > words
}
