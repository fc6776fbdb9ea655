//! How often each word was seen in each context, in programs other than the one at hand.

use rustc_hash::FxHashMap as HashMap;

use crate::model::Key;

/// A more general estimate counts as this many sightings for each different word of a context, and as this share
/// of all its sightings: one program says the same thing many times, and the next says something else.
const EACH_WORD: f32 = 4.0;
const ANOTHER_AUTHOR: f32 = 0.05;

#[derive(Default)]
pub struct Table {
    /// For each context, the share that is left to a more general estimate.
    escapes: HashMap<Key, f32>,
    shares: HashMap<(Key, Key), f32>,
}

impl Table {
    /// Each row has a context, its sightings, and then words with theirs. Rare words are only in the total.
    pub fn new(file: &str) -> Self {
        let mut table = Self::default();
        for (context, rest) in super::rows(file) {
            let mut fields = rest.split(['\t', ' ']);
            let total: f32 = fields.next().and_then(|total| total.parse().ok()).unwrap_or(0.0);
            let words: Vec<(&str, f32)> =
                std::iter::from_fn(|| Some((fields.next()?, fields.next()?.parse().ok()?))).collect();
            let all = total * (1.0 + ANOTHER_AUTHOR) + EACH_WORD * words.len() as f32;
            let (context, kept) = (Key::of_words(&[context]), words.iter().map(|word| word.1).sum::<f32>());
            table.escapes.insert(context, 1.0 - kept / all);
            table
                .shares
                .extend(words.iter().map(|&(word, count)| ((context, Key::of_words(&[word])), count / all)));
        }
        table
    }

    pub fn has(&self, context: &[&str], word: &str) -> bool {
        self.shares.contains_key(&(Key::of_words(context), Key::of_words(&[word])))
    }

    /// The chance of a word in a context, given a `general` estimate of it.
    pub fn chance(&self, context: &[&str], word: &str, general: f32) -> f32 {
        let context = Key::of_words(context);
        let Some(escape) = self.escapes.get(&context) else { return general };
        self.shares.get(&(context, Key::of_words(&[word]))).unwrap_or(&0.0) + escape * general
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_was_not_seen_gets_the_rest() {
        let table = super::Table::new("A comment\nafter IF\t100\tname 80 ( 10\n");
        let chances = ["name", "(", "1", "NOT"].map(|word| table.chance(&["after", "IF"], word, 0.25));
        assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-6);
        assert!(chances[0] > chances[1] && chances[1] > chances[2] && chances[2] == chances[3]);
        assert_eq!(table.chance(&["after", "ON"], "name", 0.25), 0.25);
    }
}
