//! The article's own words. An author explains the program's names, quotes its messages and gives its
//! addresses, all in a typeface that an engine reads far better than the listing's.

use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub struct Prose {
    /// In capitals.
    words: BTreeSet<String>,
    /// Those of them that ever start with a small letter.
    common: BTreeSet<String>,
    /// The words that stand in capitals amid small letters, as names do.
    names: BTreeSet<String>,
    numbers: BTreeSet<String>,
}

impl Prose {
    pub fn new<'a>(rows: impl Iterator<Item = &'a str>) -> Self {
        let mut prose = Self::default();
        let rows = rows.filter(|row| 2 * row.bytes().filter(u8::is_ascii_lowercase).count() > row.len());
        for word in rows.flat_map(|row| row.split(|c: char| !c.is_alphanumeric() && c != '$')) {
            if word.bytes().all(|byte| byte.is_ascii_digit()) {
                prose.numbers.extend((word.len() > 1).then(|| word.to_owned()));
            } else {
                prose
                    .names
                    .extend((word.len() > 1 && !word.contains(char::is_lowercase)).then(|| word.to_owned()));
                prose.common.extend(word.starts_with(char::is_lowercase).then(|| word.to_uppercase()));
                prose.words.insert(word.to_uppercase());
            }
        }
        prose
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.words.contains(&word.to_uppercase())
    }

    /// Whether it has the word, and only ever with a capital.
    pub fn has_proper_name(&self, word: &str) -> bool {
        self.has_word(word) && !self.common.contains(&word.to_uppercase())
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn numbers(&self) -> impl Iterator<Item = &str> {
        self.numbers.iter().map(String::as_str)
    }
}
