//! How often each word was seen in each context, in programs other than the one at hand.

use rustc_hash::FxHashMap as HashMap;

use crate::key::Key;

/// A more general estimate counts as this many sightings for each different word of a context, and as this share
/// of all its sightings: one program says the same thing many times, and the next says something else.
const EACH_WORD: f32 = 4.0;
const ANOTHER_AUTHOR: f32 = 0.05;

/// For a context, the share that is left to a more general estimate. For a context and a word, that word's share.
pub struct Table(HashMap<Key, f32>);

/// What a table has for one context.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    context: Key,
    escape: Option<f32>,
}

/// Keeps a context apart from the shorter one whose word it ends in.
const ESCAPE: Key = Key::word("\t");

impl Table {
    /// Each row has a context, its sightings, and then words with theirs. Rare words are only in the total.
    pub fn new(file: &str) -> Self {
        let mut shares = HashMap::with_capacity_and_hasher(file.len() / 12, <_>::default());
        let (mut context, mut words) = (Vec::new(), Vec::new());
        for (name, rest) in super::rows(file) {
            let mut fields = rest.split(['\t', ' ']);
            let count = |field: Option<&str>| Some(field?.parse::<u32>().ok()? as f32);
            let total = count(fields.next()).unwrap_or(0.0);
            context.splice(.., name.split(' ').map(Key::word));
            words.splice(.., std::iter::from_fn(|| Some((Key::word(fields.next()?), count(fields.next())?))));
            let all = total * (1.0 + ANOTHER_AUTHOR) + EACH_WORD * words.len() as f32;
            let (context, kept) = (Key::sequence(&context), words.iter().map(|word| word.1).sum::<f32>());
            shares.insert(context.and(ESCAPE), 1.0 - kept / all);
            shares.extend(words.iter().map(|&(word, count)| (context.and(word), count / all)));
        }
        Self(shares)
    }

    pub fn row(&self, context: Key) -> Row<'_> {
        Row { table: self, context, escape: self.0.get(&context.and(ESCAPE)).copied() }
    }

    /// A word's share of a context, if it was seen there.
    pub fn share(&self, context: Key, word: Key) -> Option<f32> {
        self.0.get(&context.and(word)).copied()
    }
}

impl Row<'_> {
    pub fn share(&self, word: Key) -> Option<f32> {
        self.escape.and_then(|_| self.table.share(self.context, word))
    }

    pub fn escape(&self) -> f32 {
        self.escape.unwrap_or(1.0)
    }

    /// The chance of a word, given a `general` estimate of it.
    pub fn chance(&self, word: Key, general: f32) -> f32 {
        self.share(word).unwrap_or(0.0) + self.escape() * general
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_not_seen_gets_the_rest() {
        let table = Table::new("A comment\nafter IF\t100\tname 80 ( 10\n");
        let after = |word| table.row(Key::sequence(&["after", word].map(Key::word)));
        let chances = ["name", "(", "1", "NOT"].map(|word| after("IF").chance(Key::word(word), 0.25));
        assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-6);
        assert!(chances[0] > chances[1] && chances[1] > chances[2] && chances[2] == chances[3]);
        assert_eq!(after("ON").chance(Key::word("name"), 0.25), 0.25);
    }
}
