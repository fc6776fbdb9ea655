//! The shortest edit script between two texts.

use std::collections::BTreeMap;
use std::ops::Range;

/// A stretch where two texts differ: which characters of the first, and which of the second.
pub type Difference = (Range<usize>, Range<usize>);

/// The longest stretches that differ, in order, by Levenshtein's distance.
pub fn differences(a: &[char], b: &[char]) -> Vec<Difference> {
    let mut distances = vec![vec![0; b.len() + 1]; a.len() + 1];
    let diagonal = |distances: &[Vec<usize>], i: usize, j: usize| {
        distances[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1])
    };
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            distances[i][j] = match i.min(j) {
                0 => i.max(j),
                _ => diagonal(&distances, i, j).min(distances[i - 1][j].min(distances[i][j - 1]) + 1),
            };
        }
    }
    let (mut i, mut j, mut found) = (a.len(), b.len(), Vec::<Difference>::new());
    while i > 0 || j > 0 {
        let end = (i, j);
        (i, j) = match distances[i][j] {
            here if i > 0 && j > 0 && here == diagonal(&distances, i, j) => (i - 1, j - 1),
            here if i > 0 && here == distances[i - 1][j] + 1 => (i - 1, j),
            _ => (i, j - 1),
        };
        match found.last_mut() {
            _ if a[i..end.0] == b[j..end.1] => {}
            Some(next) if (next.0.start, next.1.start) == end => (next.0.start, next.1.start) = (i, j),
            _ => found.push((i..end.0, j..end.1)),
        }
    }
    found.reverse();
    found
}

/// How many characters differ between two texts.
pub fn distance(a: &str, b: &str) -> usize {
    let [a, b] = [a, b].map(|text| Vec::from_iter(text.chars()));
    differences(&a, &b).iter().map(|(ours, theirs)| ours.len().max(theirs.len())).sum()
}

/// What was printed and what was seen, with a rate.
pub type Confusions = BTreeMap<(String, String), f32>;

/// The rate at which a page has each character for another, or one for two, or two for one. Blanks do not count.
pub fn confusions(printed: &str, seen: &str) -> Confusions {
    /// The texts are aligned this many characters at a time, of which the first half is kept.
    const WINDOW: usize = 300;
    let [whole, seen] = [printed, seen].map(|text| String::from_iter(text.split_whitespace()));
    let [printed, seen] = [&whole, &seen].map(|text| Vec::from_iter(text.chars()));
    let (mut printed, mut seen, mut rates) = (&printed[..], &seen[..], BTreeMap::new());
    while !printed.is_empty() && !seen.is_empty() {
        let found = differences(&printed[..printed.len().min(WINDOW)], &seen[..seen.len().min(WINDOW)]);
        let mut done = (0, 0);
        for (ours, theirs) in found.into_iter().take_while(|difference| difference.0.start < WINDOW / 2) {
            done = (ours.end, theirs.end);
            let (ours, theirs) = (&printed[ours], &seen[theirs]);
            let mut add = |ours: &[char], theirs: &[char]| {
                let (ours, theirs) = (String::from_iter(ours), String::from_iter(theirs));
                let share = 1.0 / whole.matches(&ours).count() as f32;
                *rates.entry((ours, theirs)).or_default() += share;
            };
            match (ours.len(), theirs.len()) {
                (1, 1) | (2, 2) | (3, 3) => {
                    ours.chunks(1).zip(theirs.chunks(1)).for_each(|pair| add(pair.0, pair.1))
                }
                (1, 2) | (2, 1) => add(ours, theirs),
                _ => {}
            }
        }
        let same = (WINDOW / 2).saturating_sub(done.0);
        printed = printed.get(done.0 + same..).unwrap_or_default();
        seen = seen.get(done.1 + same..).unwrap_or_default();
    }
    rates
}

#[cfg(test)]
mod tests {
    #[test]
    fn neighbouring_edits_make_one_difference() {
        let [a, b] = ["PRINT M;ABX", "PR1NT rn;AB"].map(|text| Vec::from_iter(text.chars()));
        assert_eq!(super::differences(&a, &b), [(2..3, 2..3), (6..7, 6..8), (10..11, 11..11)]);
    }
}
