//! One printed line: the columns of numbers at its left, and the statements after them.
//!
//! ```text
//! 100 LOOP LDA #0                   a line number
//! ., 033C  A9 00     LDA #$00       a monitor's prompt, address and bytes
//! 0600 A900  0110 LOOP LDA #0       an assembler's address, bytes and line number
//! LOOP 033C LDA #0                  a label in front of the address
//! ```
//!
//! Which number is which depends on the whole listing, and is left to `columns`.

use std::borrow::Cow;
use std::ops::Range;

use crate::assembler::Problem;
use crate::assembler::cursor::Cursor;
use crate::assembler::directive::Directive;
use crate::assembler::statement::{Action, IsCall, Statement, is_operation, parse_statements};
use crate::opcodes::Mnemonic;

/// The most numbers before a statement: a line number, an address and a row of bytes.
const MOST_NUMBERS: usize = 18;
/// What monitors and assemblers print before an address.
const PROMPTS: [&str; 9] = [".C:", ".,", ".A ", ". A ", "A ", ".", ",", ">", "="];

#[derive(Clone, Debug)]
pub struct Reading {
    /// The digits of each number.
    pub numbers: Vec<Range<usize>>,
    /// A label that stands before the numbers.
    pub early_label: Option<String>,
    /// Where the statements start.
    pub source: usize,
    pub statements: Vec<Statement>,
}

impl Reading {
    pub fn of(text: &str, is_call: IsCall) -> Reading {
        let text = &*without_parameters(text);
        let (early_label, mut numbers) = leading_numbers(text);
        let read = |numbers: &[Number]| {
            let source = numbers.last().map_or(0, |number| number.end);
            Reading {
                numbers: numbers.iter().map(|number| number.digits.clone()).collect(),
                early_label: early_label.clone().filter(|_| !numbers.is_empty()),
                source,
                statements: parse_statements(Cursor::starting_at(text, source), is_call),
            }
        };
        // In `100 DB 5` and `FACE = 1`, a word that could be a number is needed by the statement.
        let longest = read(&numbers);
        while !longest.does_something() && numbers.pop().is_some() {
            let shorter = read(&numbers);
            if shorter.does_something() {
                return shorter;
            }
        }
        longest
    }

    /// Takes the last number for a label if `is_label` knows it, as in `100 B2 LDA #0`.
    pub fn claim_label(&mut self, text: &str, is_label: impl Fn(&str) -> bool, is_call: IsCall) {
        let has_label = self.statements.first().is_some_and(|statement| statement.label.is_some());
        let names_label =
            |last: &mut Range<usize>| !has_label && is_label(&text[last.clone()].to_ascii_uppercase());
        if let Some(last) = self.numbers.pop_if(names_label) {
            self.source = last.start;
            self.statements =
                parse_statements(Cursor::starting_at(&without_parameters(text), last.start), is_call);
        }
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.statements.last()?.problem()
    }

    /// Whether the line is sound and more than a label or a comment.
    pub fn does_something(&self) -> bool {
        self.problem().is_none() && self.statements.iter().any(|statement| !statement.span.is_empty())
    }

    pub fn actions(&self) -> impl DoubleEndedIterator<Item = &Action> {
        self.statements.iter().map(|statement| &statement.action)
    }

    pub fn mnemonics(&self) -> impl DoubleEndedIterator<Item = Mnemonic> {
        self.actions().filter_map(|action| match action {
            Action::Instruction(mnemonic, _) => Some(*mnemonic),
            _ => None,
        })
    }

    pub fn labels(&self) -> impl Iterator<Item = &String> {
        self.early_label.iter().chain(self.statements.iter().filter_map(|statement| statement.label.as_ref()))
    }

    /// The symbols that the line uses.
    pub fn symbols(&self) -> impl Iterator<Item = String> {
        self.actions().flat_map(Action::symbols)
    }

    /// Where the last statement ends, and any comment starts.
    pub fn end(&self) -> usize {
        self.statements.last().map_or(self.source, |statement| statement.span.end)
    }

    /// The comment after the statements, with the space before it, unless a semicolon marks it.
    pub fn bare_comment<'a>(&self, text: &'a str) -> Option<&'a str> {
        let after = Cursor::starting_at(text, self.end());
        (!after.at_line_end()).then(|| after.rest())
    }
}

/// Whether a line opens with two words that are neither numbers nor operations, as nearly all prose does. Its
/// [`Reading`] would be one faulty statement.
pub fn opens_as_prose(text: &str, is_call: IsCall) -> bool {
    const LONGEST_WORD: usize = 24;
    let is_plain = |word: &str| {
        let mut buffer = [0; LONGEST_WORD];
        let Some(name) = buffer.get_mut(..word.len()) else { return false };
        name.iter_mut().zip(word.bytes()).for_each(|(upper, byte)| *upper = byte.to_ascii_uppercase());
        name[0].is_ascii_alphabetic()
            && !name.iter().all(u8::is_ascii_hexdigit)
            && str::from_utf8(name).is_ok_and(|name| !is_operation(name, is_call))
    };
    let mut cursor = Cursor::new(text);
    cursor.written_name().is_some_and(is_plain)
        && cursor.skip_spaces()
        && cursor.written_name().is_some_and(is_plain)
}

struct Number {
    digits: Range<usize>,
    /// The end of any mark that follows the digits.
    end: usize,
}

fn leading_numbers(text: &str) -> (Option<String>, Vec<Number>) {
    let mut cursor = Cursor::new(text);
    let mut numbers: Vec<Number> = Vec::new();
    let mut after_label = cursor;
    let early_label = after_label.written_name().filter(|_| starts_with_address(after_label));
    let early_label = early_label.map(str::to_ascii_uppercase).filter(|name| {
        let is_other = name == "A"
            || Directive::named(name).is_some()
            || name.starts_with('.')
            || number(&mut Cursor::new(text)).is_some();
        !is_other && Mnemonic::named(name).is_none()
    });
    if early_label.is_some() {
        cursor = after_label;
    }
    while let Some(next) = number(&mut cursor).filter(|_| numbers.len() < MOST_NUMBERS) {
        numbers.push(next);
    }
    (early_label, numbers)
}

/// Whether an assembler's column of addresses comes next, with something after it.
fn starts_with_address(mut cursor: Cursor) -> bool {
    !cursor.eat("$")
        && number(&mut cursor).is_some_and(|found| found.digits.len() == 4)
        && !cursor.at_line_end()
}

fn number(cursor: &mut Cursor) -> Option<Number> {
    let mut ahead = *cursor;
    ahead.skip_spaces();
    let prompted = match ahead.peek()? {
        '.' | ',' | '>' | '=' | 'A' | 'a' => PROMPTS.iter().any(|prompt| ahead.eat(prompt)),
        first if first.is_ascii_hexdigit() || first == '$' => false,
        _ => return None,
    };
    ahead.eat("$");
    ahead.skip_spaces();
    let start = ahead.at;
    let digits = ahead.take_while(|c| c.is_ascii_alphanumeric());
    let is_decimal = digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_hex = matches!(digits.len(), 2 | 4 | 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    if matches!(ahead.peek(), Some(':' | '-' | ',')) {
        ahead.take();
    } else if !(ahead.at_gap() || (is_decimal && matches!(ahead.peek(), Some('.' | '*')))) {
        return None;
    }
    let fits = !digits.is_empty() && (is_decimal || is_hex) && (!prompted || digits.len() == 4);
    fits.then(|| {
        *cursor = ahead;
        Number { digits: start..start + digits.len(), end: ahead.at }
    })
}

/// The line with a macro's parameters, `%2` and `%$2`, turned into numbers of the same length.
fn without_parameters(text: &str) -> Cow<'_, str> {
    let mut plain = Cow::from(text);
    for (at, _) in text.match_indices('%').filter(|&(at, _)| is_parameter(&text[at + 1..])) {
        let replacement = if text[at + 1..].starts_with('$') { "$0" } else { "$" };
        plain.to_mut().replace_range(at..at + replacement.len(), replacement);
    }
    plain
}

fn is_parameter(after_sign: &str) -> bool {
    after_sign.strip_prefix('$').unwrap_or(after_sign).chars().take_while(char::is_ascii_digit).count() == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_opens_as_prose_has_no_sound_statement() {
        let words =
            ["The", "loop:", "A", "face", "0600", "lda", "End", "BLK", ".by", "=", "#1", ":", "x.y", ";"];
        let is_call = |name: &str| name == "BLK";
        let mut skipped = 0;
        for index in 0..words.len().pow(3) {
            let line = [0, 1, 2].map(|place| words[index / words.len().pow(place) % words.len()]).join(" ");
            if opens_as_prose(&line, &is_call) {
                let reading = Reading::of(&line, &is_call);
                assert!(reading.problem().is_some() && reading.mnemonics().next().is_none(), "{line}");
                skipped += 1;
            }
        }
        assert_eq!(skipped, 2 * 3 * words.len());
    }
}
