//! Seeded chance, in the forms that making up a page needs.

pub struct Chance(fastrand::Rng);

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub fn odds(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.usize(..limit)
    }

    /// From `low` to `high`, both included.
    pub fn count(&mut self, low: usize, high: usize) -> usize {
        self.0.usize(low..=high)
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    /// Even in the logarithm.
    pub fn scale(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    /// Nearly normal about 0, and never beyond three times the deviation.
    pub fn spread(&mut self, deviation: f32) -> f32 {
        (self.0.f32() + self.0.f32() + self.0.f32() - 1.5) * 2.0 * deviation
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn letter(&mut self, letters: &str) -> char {
        self.0.choice(letters.chars().collect::<Vec<_>>()).unwrap_or(' ')
    }

    pub fn word<'a>(&mut self, words: &'a str) -> &'a str {
        self.0.choice(words.split_whitespace().collect::<Vec<_>>()).unwrap_or_default()
    }
}
