//! Words and contexts as hashes, so that counting and looking up allocate nothing.

use std::hash::{Hash, Hasher};

/// Stands for a word, or for a sequence of them. Only its equality is ever asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key(u64);

const PRIME: u64 = 0x100_0000_01B3;

impl Key {
    const EMPTY: Self = Self(0xCBF2_9CE4_8422_2325);

    pub const fn word(text: &str) -> Self {
        Self::EMPTY.fed(text.as_bytes())
    }

    pub fn of(value: impl Hash) -> Self {
        let mut key = Self::EMPTY;
        value.hash(&mut key);
        key
    }

    pub fn sequence(words: &[Self]) -> Self {
        words.iter().fold(Self::EMPTY, |key, &word| key.and(word))
    }

    /// This sequence with one more word.
    pub fn and(self, word: Self) -> Self {
        Self((self.0.rotate_left(23) ^ word.0).wrapping_mul(PRIME))
    }

    /// FNV-1a, which has 64 bits on every host.
    const fn fed(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            (self.0, bytes) = ((self.0 ^ *byte as u64).wrapping_mul(PRIME), rest);
        }
        self
    }
}

impl Hasher for Key {
    fn write(&mut self, bytes: &[u8]) {
        *self = self.fed(bytes);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
