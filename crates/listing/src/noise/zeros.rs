//! Slashed zeros, which an engine reads as 6, 8 and 9 more often than as themselves.

/// The digits that a slashed zero is read as.
pub const RINGS: [char; 3] = ['6', '8', '9'];
/// What else it is read as, and a plain zero hardly ever.
pub const MARKS: [char; 4] = ['@', '®', 'Ø', 'ø'];

/// Whatever is counted: a zero itself, the rings, and everything else.
const OUTCOMES: usize = RINGS.len() + 2;
/// The share of each outcome before any zero is counted, and how many zeros that guess counts as.
const FIRST_GUESS: ([f32; OUTCOMES], f32) = ([0.4, 0.15, 0.15, 0.08, 0.22], 20.0);
/// How many zeros the whole page counts as, beside those that stand alone or those that do not.
const WHOLE_PAGE: f32 = 15.0;

/// How a page's zeros were seen. A count is a belief, and may be less than one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zeros([[f32; OUTCOMES]; 2]);

impl Zeros {
    pub fn add(&mut self, seen: char, is_alone: bool, belief: f32) {
        self.0[usize::from(is_alone)][outcome(seen)] += belief;
    }

    /// Counts the zeros of a number, if each of its characters was seen as one.
    pub fn add_number(&mut self, printed: &str, seen: &str, belief: f32) {
        if seen.chars().count() == printed.len() {
            let pairs = printed.chars().zip(seen.chars()).enumerate().filter(|(_, pair)| pair.0 == '0');
            pairs.for_each(|(at, (_, seen))| self.add(seen, at == 0, belief));
        }
    }

    /// How many were seen as a ring, and how many there were.
    pub fn rings(&self) -> (f32, f32) {
        let counts = self.0.iter().flat_map(|counts| &counts[1..=RINGS.len()]);
        (counts.sum(), self.0.iter().flatten().sum())
    }

    /// The chance of a zero being seen as a digit.
    pub fn chance(&self, seen: char, is_alone: bool) -> f32 {
        let (at, [a, b]) = (outcome(seen), self.0);
        let own = self.0[usize::from(is_alone)];
        let smoothed =
            |count: f32, all: f32, (general, weight): (f32, f32)| (count + weight * general) / (all + weight);
        let whole = smoothed(a[at] + b[at], self.rings().1, (FIRST_GUESS.0[at], FIRST_GUESS.1));
        smoothed(own[at], own.iter().sum(), (whole, WHOLE_PAGE))
    }
}

fn outcome(seen: char) -> usize {
    ['0'].iter().chain(&RINGS).position(|&digit| digit == seen).unwrap_or(OUTCOMES - 1)
}
