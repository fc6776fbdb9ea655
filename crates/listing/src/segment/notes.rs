//! Notes in the margin, which stand in a line's row and are no part of it.
//!
//! An arrow makes a note of any words after it. A wide gap does so only between a legal line in capitals and words
//! in small letters. After a damaged line or after DATA, other rows must show that the page has that habit.

use typein_machine::{Dialect, Traced, split_number};

use crate::grammar;

/// What may set a note off, after a blank.
const ARROWS: [&str; 6] = ["<--", "<==", "<- ", "<—", "<–", "← "];
/// No printed row is longer, in bytes.
const LONGEST_ROW: usize = 400;

enum Note {
    Sure(usize),
    /// A note if its neighbours have notes.
    Possible(usize),
}

/// Each row that has a note, with the length of its code.
pub fn find(rows: &[Traced], dialects: &[&dyn Dialect]) -> Vec<(usize, usize)> {
    let notes: Vec<_> =
        rows.iter().enumerate().filter_map(|(at, row)| Some((at, note(row, dialects)?))).collect();
    let is_habit = notes.iter().filter(|(_, note)| matches!(note, Note::Sure(_))).count() > 1;
    let taken = notes.into_iter().filter_map(|(at, note)| match note {
        Note::Sure(length) => Some((at, length)),
        Note::Possible(length) => is_habit.then_some((at, length)),
    });
    taken.collect()
}

fn note(row: &str, dialects: &[&dyn Dialect]) -> Option<Note> {
    let (number, body) = split_number(row);
    number.filter(|_| row.len() <= LONGEST_ROW)?;
    let mut quoted = false;
    for (at, character) in row.char_indices().skip_while(|&(at, _)| at < body) {
        quoted ^= matches!(character, '"' | '“' | '”');
        let (code, rest) = row.split_at(at);
        if quoted {
            continue;
        } else if rest.starts_with(['!', '\''])
            || rest.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("REM"))
        {
            break;
        } else if !character.is_whitespace() || code.ends_with(char::is_whitespace) {
            continue;
        }
        let words = rest.trim_start();
        let is_legal = |text: &str| dialects.iter().any(|&dialect| grammar::is_whole(dialect, text.trim()));
        if ARROWS.iter().any(|arrow| words.starts_with(arrow)) && words.contains(char::is_alphabetic) {
            // `IF A <- B THEN` is code, however odd.
            if words.starts_with("<--") || words.starts_with("<==") || is_legal(code) && !is_legal(row) {
                return Some(Note::Sure(at));
            }
        } else if (rest.len() - words.len() > 1 || character == '\t') && is_remark(code, words) {
            let takes_anything = is_legal(&format!("{code} )("));
            return Some(if is_legal(code) && !takes_anything { Note::Sure(at) } else { Note::Possible(at) });
        }
    }
    None
}

/// Whether words in small letters follow code in capitals.
fn is_remark(code: &str, words: &str) -> bool {
    let is_small = |word: &&str| {
        let letters = word.trim_matches(|c: char| c.is_ascii_punctuation());
        letters.len() > 1 && letters.chars().skip(1).all(char::is_lowercase) && letters != "rem"
    };
    let code: String = code.split('"').step_by(2).collect();
    let small = words.split_whitespace().filter(is_small).count();
    code.contains(char::is_uppercase)
        && !code.contains(char::is_lowercase)
        && words.starts_with(|c: char| c.is_alphabetic() || c == '(')
        && small > 1
        && 2 * small > words.split_whitespace().count()
}
