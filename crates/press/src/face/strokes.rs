//! Skeletons of characters, from which matrix fonts, screen fonts and plain typewriter faces are all made.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::dots::Pattern;
use crate::chance::Chance;

/// Strokes of points, with x from 0 to 8, and y from 0 at the top of a capital to 6 on the baseline.
#[derive(Clone)]
pub struct Skeleton(pub Vec<Vec<[f32; 2]>>);

static VARIANTS: LazyLock<BTreeMap<char, Vec<Skeleton>>> = LazyLock::new(|| {
    let point = |digits: &str| [0, 1].map(|at| f32::from(digits.as_bytes()[at] - b'0'));
    let stroke = |points: &str| points.split_whitespace().map(point).collect();
    let skeleton = |strokes: &str| Skeleton(strokes.split(',').map(stroke).collect());
    let rows = include_str!("strokes.txt").lines().skip_while(|row| !row.is_empty());
    let entry = |row: &str| {
        let (name, variants) = row.split_once(' ')?;
        Some((name.parse().ok()?, variants.split('|').map(skeleton).collect()))
    };
    rows.filter_map(entry).collect()
});

impl Skeleton {
    /// One variant of a character. With `is_coarse`, one that fits five dots across.
    pub fn of(character: char, is_coarse: bool, chance: &mut Chance) -> Option<Self> {
        let fits =
            |skeleton: &&Self| !is_coarse || skeleton.0.iter().flatten().all(|point| point[0] % 2.0 == 0.0);
        let variants: Vec<&Self> = VARIANTS.get(&character)?.iter().filter(fits).collect();
        Some((*chance.pick(&variants)).clone())
    }

    /// Lifts it until it reaches no lower than `lowest`, as a print head with too few pins must.
    pub fn raised(mut self, lowest: f32) -> Self {
        let by = self.0.iter().flatten().map(|point| point[1] - lowest).fold(0.0, f32::max);
        self.0.iter_mut().flatten().for_each(|point| point[1] = (point[1] - by).max(0.0));
        self
    }

    /// Cuts each corner by up to `radius`.
    pub fn rounded(self, radius: f32) -> Self {
        let towards = |from: [f32; 2], to: [f32; 2]| {
            let share = (radius / (to[0] - from[0]).hypot(to[1] - from[1]).max(0.01)).min(0.3);
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
        };
        let round = |stroke: Vec<[f32; 2]>| {
            let corners = stroke.windows(3).flat_map(|three| {
                let turn: f32 =
                    [0, 1].iter().map(|&a| (three[1][a] - three[0][a]) * (three[2][a] - three[1][a])).sum();
                if turn > 0.0 {
                    [towards(three[1], three[0]), towards(three[1], three[2])]
                } else {
                    [three[1]; 2]
                }
            });
            [stroke[0]].into_iter().chain(corners).chain(stroke.last().copied()).collect()
        };
        Self(self.0.into_iter().map(round).collect())
    }

    /// As dots, in a capital of this many columns and rows. A head can strike only every `stride`th column of a row.
    pub fn dotted(&self, columns: usize, rows: usize, stride: usize) -> Pattern {
        let scaled = |[x, y]: [f32; 2]| [x * (columns - 1) as f32 / 8.0, y * (rows - 1) as f32 / 6.0];
        let middle = (columns - 1) as f32 / 2.0;
        let mut dots = Pattern::new();
        for stroke in &self.0 {
            for at in 0..stroke.len() {
                let [from, to] = [at.saturating_sub(1), at].map(|at| scaled(stroke[at]));
                let steps =
                    ((to[0] - from[0]).abs() / stride as f32).max((to[1] - from[1]).abs()).round().max(1.0);
                for step in 0..=steps as usize {
                    let [x, y] =
                        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / steps);
                    // Halves go away from the middle, so that what is symmetric stays so.
                    let (x, y) = ((x + 0.01 * (x - middle)).round() as i32, (y - 0.01).round() as i32);
                    if stride == 1 || !dots.contains(&(x - 1, y)) && !dots.contains(&(x + 1, y)) {
                        dots.insert((x, y));
                    }
                }
            }
        }
        dots
    }
}
