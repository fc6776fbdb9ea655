//! The explorer's own chance, which is the same in every trial.

use typein_machine::Chance;

pub struct Dice(Chance);

impl Dice {
    pub fn new() -> Self {
        Self(Chance::new(0))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.below(limit as u64) as usize
    }

    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        least.saturating_add_unsigned(self.0.below(most.abs_diff(least).saturating_add(1)))
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// One of a few items that are known to be there.
    pub fn among<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.below(N)]
    }

    /// One of the items, each as likely as its weight.
    pub fn weighted<T>(&mut self, items: impl IntoIterator<Item = (T, usize)>) -> Option<T> {
        let mut total = 0;
        items.into_iter().fold(None, |chosen, (item, weight)| {
            total += weight;
            if self.below(total) < weight { Some(item) } else { chosen }
        })
    }
}
