//! Sequence alignment, by Needleman and Wunsch's method with free gaps.

/// The most pairs that are weighed. Longer sequences are left unaligned.
const MOST_PAIRS: usize = 25_000_000;

#[derive(Clone, Copy)]
enum Step {
    Both,
    First,
    Second,
}

/// The rising pairs of positions whose gains add up to the most. A pair with no gain is never made.
pub(crate) fn align<A, B>(first: &[A], second: &[B], gain: impl Fn(&A, &B) -> f32) -> Vec<(usize, usize)> {
    if first.len().saturating_mul(second.len()) > MOST_PAIRS {
        return Vec::new();
    }
    let mut steps = Vec::with_capacity(first.len() * second.len());
    let mut best = vec![0.0_f32; second.len() + 1];
    for one in first {
        let mut diagonal = 0.0;
        for (at, other) in second.iter().enumerate() {
            let (paired, above, left) = (diagonal + gain(one, other), best[at + 1], best[at]);
            steps.push(match above.max(left) {
                unpaired if paired > unpaired => Step::Both,
                _ if above >= left => Step::First,
                _ => Step::Second,
            });
            (diagonal, best[at + 1]) = (above, paired.max(above).max(left));
        }
    }
    let (mut pairs, mut one, mut other) = (Vec::new(), first.len(), second.len());
    while one > 0 && other > 0 {
        match steps[(one - 1) * second.len() + other - 1] {
            Step::First => one -= 1,
            Step::Second => other -= 1,
            Step::Both => {
                (one, other) = (one - 1, other - 1);
                pairs.push((one, other));
            }
        }
    }
    pairs.reverse();
    pairs
}

/// Pairs the characters of two readings of one text: the equal ones, and those that stand in each other's place.
pub(crate) fn characters(first: &[char], second: &[char]) -> Vec<(usize, usize)> {
    align(first, second, |one, other| if one == other { 1.0 } else { 0.25 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_character_is_skipped_and_a_misread_one_is_paired() {
        let [first, second] = ["A=18:B", "A13:B"].map(|text| Vec::from_iter(text.chars()));
        assert_eq!(characters(&first, &second), [(0, 0), (2, 1), (3, 2), (4, 3), (5, 4)]);
        assert_eq!(align(&first, &second, |_, _| 0.0), []);
    }
}
