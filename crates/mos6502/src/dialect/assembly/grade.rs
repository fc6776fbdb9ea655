//! How surely a line of a page is assembly.
//!
//! Much prose is legal source: "The BIT instruction" is a label, a mnemonic and an operand, and any words may
//! follow as a comment. So parsing is not enough. A line is graded by what only code has.

use std::collections::BTreeSet;

use super::layout::bytes_alone;
use super::mend::{Mended, may_mend_to_sign, mend};
use super::reading::Reading;
use super::vocabulary::Vocabulary;
use crate::assembler::statement::{Action, Statement};
use crate::dialect::lookalike::UNLIKE;
use crate::dialect::words;
use crate::opcodes::Mnemonic::{self, *};

/// The most words in a comment that only one space sets off.
const LONGEST_BARE_COMMENT: usize = 9;
/// The most words in a line that is kept although nothing can be made of it.
const LONGEST_UNREADABLE: usize = 8;
/// The same for a line that has only a trace of a statement.
const LONGEST_WRECK: usize = 4;
/// Words that begin a line of BASIC or a caption, unless an instruction refers to them.
const NOT_LABELS: [&str; 6] = ["REM", "DATA", "PRINT", "LET", "THE", "FOR"];
/// How the lines of a BASIC listing start, with or without a space after the word.
const BASIC: [&str; 19] = [
    "REM", "DATA", "PRINT", "?", "FOR", "NEXT", "IF", "GOTO", "GOSUB", "RETURN", "POKE", "READ", "INPUT",
    "GET", "DIM", "OPEN", "CLOSE", "ON", "GRAPHICS",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Prose,
    /// Code if it stands between lines of code.
    Weak,
    /// Code if it stands beside a line of code.
    Likely,
    /// Code wherever it stands.
    Sure,
}

/// What the page as a whole says about its lines.
pub struct Grader<'a> {
    pub vocabulary: &'a Vocabulary,
    /// The labels of the page, and the machine's symbols.
    pub defined: BTreeSet<String>,
    /// The symbols that the page's instructions use.
    pub used: BTreeSet<String>,
}

/// Whether a mnemonic is also a word or a common abbreviation.
pub fn is_word(mnemonic: Mnemonic) -> bool {
    matches!(mnemonic, And | Bit | Dec | Inc | Sec | Tax) || !mnemonic.is_documented()
}

impl Grader<'_> {
    pub fn grade(&self, text: &str, reading: &Reading) -> Grade {
        if reading.does_something() {
            return self.grade_sound(text, reading);
        }
        if self.is_basic(text, reading) {
            return Grade::Prose;
        }
        let unread = self.grade_unread(text, reading);
        let code = text.split(';').next().unwrap_or_default();
        if reading.statements.is_empty() || is_sentence(code) || words(code).count() > LONGEST_UNREADABLE + 4
        {
            return unread;
        }
        let mended = mend(text, self.vocabulary).into_iter().next();
        unread.max(mended.map_or(Grade::Prose, |best| self.grade_mended(&best)))
    }

    /// Whether a line could be what is left of a statement: short, and neither a heading nor BASIC.
    pub fn may_be_wreck(&self, text: &str, reading: &Reading) -> bool {
        let source = text[reading.source..].split(';').next().unwrap_or_default();
        if words(source).nth(LONGEST_WRECK).is_some() {
            return false;
        }
        let is_mnemonic = |word: &str| Mnemonic::spelled(word).is_some_and(|found| !is_word(found));
        let has_sign = source
            .contains(|c: char| !c.is_ascii_alphanumeric() && !c.is_whitespace() && !".:!-".contains(c));
        let is_shouted = !source.contains(char::is_lowercase);
        let has_operand =
            matches!(Vec::from_iter(source.split_whitespace())[..], [_, last] if self.defined.contains(last));
        let has_trace = source.split(|c: char| !c.is_ascii_alphabetic()).any(is_mnemonic)
            || (is_shouted && (has_sign || has_operand));
        let is_other = is_title_case(source)
            || ends_sentence(source)
            || has_year(source)
            || self.is_basic(text, reading);
        let is_caption = source.split_whitespace().next().is_some_and(|first| NOT_LABELS.contains(&first));
        has_trace && !is_other && !is_caption
    }

    /// A damaged line is less sure than a sound one, and far less if only a letter's change made a mnemonic.
    fn grade_mended(&self, Mended { text, cost }: &Mended) -> Grade {
        let reading = self.vocabulary.read(text);
        let code = &text[reading.source..reading.end()];
        let has_sign =
            reading.statements.iter().any(|statement| text[statement.span.clone()].contains(['#', '$']));
        match self.grade_sound(text, &reading) {
            _ if is_title_case(code) && !has_sign => Grade::Prose,
            grade if *cost >= UNLIKE && !has_sign && reading.bare_comment(text).is_some() => {
                grade.min(Grade::Weak)
            }
            grade if has_sign => grade,
            grade => grade.min(Grade::Likely),
        }
    }

    fn is_basic(&self, text: &str, reading: &Reading) -> bool {
        let source = text[reading.source..].trim_start().to_ascii_uppercase();
        let is_label = reading.labels().any(|label| self.used.contains(label));
        !reading.numbers.is_empty() && !is_label && BASIC.iter().any(|keyword| source.starts_with(keyword))
    }

    /// The grade of a line that has no sound statement.
    fn grade_unread(&self, text: &str, reading: &Reading) -> Grade {
        let source = text[reading.source..].trim();
        let is_numbered = !reading.numbers.is_empty();
        let is_shouted = !source.contains(char::is_lowercase);
        match &reading.statements[..] {
            [] if source.starts_with(';') || bytes_alone(text, reading).is_some() => Grade::Likely,
            [] if source.starts_with('*') && (is_numbered || is_shouted) => Grade::Likely,
            [] if source.starts_with('*') || source.is_empty() => Grade::Weak,
            [Statement { label: Some(label), action: Action::Nothing, .. }] => {
                if self.used.contains(label) {
                    Grade::Likely
                } else {
                    Grade::Weak
                }
            }
            _ if is_sentence(source) || words(source).count() > LONGEST_UNREADABLE => Grade::Prose,
            _ if starts_as_code(source) => Grade::Likely,
            _ if is_shouted && source.contains(['#', '$']) => Grade::Weak,
            _ if is_shouted && is_numbered && words(source).count() <= 3 && !has_year(source) => Grade::Weak,
            _ => Grade::Prose,
        }
    }

    fn grade_sound(&self, text: &str, reading: &Reading) -> Grade {
        if reading.labels().any(|label| NOT_LABELS.contains(&label.as_str()) && !self.used.contains(label)) {
            return Grade::Prose;
        }
        let grades = reading.statements.iter().map(|statement| self.grade_statement(text, statement));
        let grade = grades.max().unwrap_or(Grade::Prose);
        let Some(comment) = reading.bare_comment(text) else { return grade };
        if reading.mnemonics().next().is_none() && self.is_basic(text, reading) {
            return Grade::Prose;
        }
        let count = words(comment).count();
        if comment.starts_with("  ") || comment.starts_with('\t') || reading.numbers.len() > 1 {
            grade
        } else if count > LONGEST_BARE_COMMENT
            || (ends_sentence(comment) && comment.contains(char::is_lowercase))
        {
            Grade::Prose
        } else if count <= 3 || !reading.numbers.is_empty() || !comment.contains(char::is_lowercase) {
            grade.min(Grade::Likely)
        } else {
            grade.min(Grade::Weak)
        }
    }

    fn grade_statement(&self, text: &str, statement: &Statement) -> Grade {
        let written = &text[statement.span.clone()];
        if is_title_case(written.split_whitespace().next().unwrap_or_default()) {
            return Grade::Prose;
        }
        let is_known = statement.action.symbols().iter().all(|name| self.defined.contains(name));
        let has_sign = written.contains(['#', '$']);
        let label_is_used = statement.label.as_ref().is_none_or(|label| self.used.contains(label));
        let code = &text[..statement.span.end];
        let mixes_case = code.contains(char::is_lowercase) && code.contains(char::is_uppercase);
        match &statement.action {
            Action::Instruction(..) if has_sign => Grade::Sure,
            Action::Instruction(..) if mixes_case && !(is_known && label_is_used) && !code.contains(':') => {
                Grade::Weak
            }
            Action::Instruction(mnemonic, _) if is_word(*mnemonic) && !is_known => Grade::Weak,
            Action::Instruction(mnemonic, _) if is_word(*mnemonic) || !(is_known || label_is_used) => {
                Grade::Likely
            }
            Action::Instruction(..) => Grade::Sure,
            Action::Call { name, operand } if self.vocabulary.accepts(name, operand) => Grade::Sure,
            Action::Call { .. } if written.contains(char::is_lowercase) => Grade::Prose,
            Action::Call { .. } | Action::Nothing if !written.starts_with('.') => Grade::Weak,
            Action::Equate(_) if !is_known || is_circular(statement) => Grade::Weak,
            _ if written.starts_with(['.', '!', '*']) || has_sign => Grade::Sure,
            Action::If(_) | Action::Else => Grade::Weak,
            Action::Equate(_) if label_is_used => Grade::Sure,
            _ if mixes_case => Grade::Weak,
            _ => Grade::Likely,
        }
    }
}

/// Whether a line could be graded [`Grade::Sure`], which is far quicker to tell than its grade. A damaged line
/// needs a `#` or a `$` for that.
pub fn may_be_sure(text: &str, reading: Option<&Reading>) -> bool {
    reading.is_some_and(Reading::does_something) || may_mend_to_sign(text)
}

/// Whether a line is as short as a statement, and is no caption.
pub fn is_stub(text: &str) -> bool {
    let code = text.split(';').next().unwrap_or_default();
    let is_caption = is_title_case(code) || (code.contains(char::is_lowercase) && ends_sentence(code));
    words(code).count() <= 2 && !is_caption
}

/// Whether an equate is BASIC's `X=X+1`.
fn is_circular(statement: &Statement) -> bool {
    statement.label.as_ref().is_some_and(|label| statement.action.symbols().contains(label))
}

/// Whether a line that does not parse opens with a mnemonic and the start of an operand.
fn starts_as_code(source: &str) -> bool {
    let first: Vec<&str> = source.split_whitespace().take(3).collect();
    first.windows(2).any(|pair| {
        Mnemonic::named(pair[0]).is_some_and(|mnemonic| !is_word(mnemonic))
            && pair[1].starts_with(['#', '$', '('])
    })
}

fn is_title_case(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|three| three[0].is_ascii_uppercase() && three[1..].iter().all(u8::is_ascii_lowercase))
}

fn ends_sentence(text: &str) -> bool {
    text.trim_end().ends_with(['.', ':', '?', '!', ','])
}

fn is_sentence(text: &str) -> bool {
    text.contains(char::is_lowercase) && ends_sentence(text) && words(text).count() > 2
}

/// Whether a text holds a year, as the foot of a magazine's page does.
fn has_year(text: &str) -> bool {
    text.split_whitespace().any(|word| matches!(word.parse(), Ok(1970..=2030)))
}
