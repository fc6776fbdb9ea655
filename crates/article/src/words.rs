//! The words of a row, and what its looks alone say about it.

use std::ops::Range;

/// The most bytes and words in a heading.
const LONGEST_HEADING: usize = 70;
const MOST_HEADING_WORDS: usize = 10;

/// A direct command, typed with no line number.
pub(crate) fn is_command(row: &str) -> bool {
    let row = row.trim();
    ["POKE", "SYS", "NEW", "LOAD"].iter().any(|command| row.starts_with(command))
        && !has_lower_case(row)
        && (row == "NEW" || row.contains(|c: char| c.is_ascii_digit() || c == '"'))
}

/// A short row in capitals or title case, with no full stop.
pub(crate) fn is_heading(row: &str) -> bool {
    let row = row.trim();
    let words = || row.split_whitespace().map(|word| word.trim_start_matches(['"', '“', '(']));
    let is_minor = |word: &str| word.len() <= 4 || word.starts_with("version");
    row.len() <= LONGEST_HEADING
        && words().count() <= MOST_HEADING_WORDS
        && row.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit() || matches!(c, '"' | '“'))
        && row.chars().filter(|c| c.is_alphabetic()).count() >= 2
        && !row.ends_with(['.', ',', ';', ':'])
        && !row.contains(['=', '$', '{', '<', '>', ';', '*'])
        && row != "REM"
        && !row.split(',').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit() || c == '"'))
        && words().all(|word| !word.starts_with(char::is_lowercase) || is_minor(word))
        && words()
            .next_back()
            .is_some_and(|word| !word.starts_with(char::is_lowercase) || word.starts_with("version"))
        && !is_command(row)
}

pub(crate) fn has_lower_case(text: &str) -> bool {
    text.contains(char::is_lowercase)
}

/// Each run of letters and digits, with its bytes.
pub(crate) fn words(text: &str) -> Vec<(Range<usize>, &str)> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (at, character) in text.char_indices().filter(|(_, character)| character.is_alphanumeric()) {
        match words.last_mut() {
            Some(word) if word.end == at => word.end += character.len_utf8(),
            _ => words.push(at..at + character.len_utf8()),
        }
    }
    words.into_iter().map(|span| (span.clone(), &text[span])).collect()
}

/// Text as it is compared: its letters and digits, in lower case.
pub(crate) fn key(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether `word` is in a list with blanks between its words, in any case.
pub(crate) fn is_one_of(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}
