//! Line numbers as one shortest path.
//!
//! Each [`Label`] is a piece of text that may be a line number. A path takes or passes each label in turn,
//! and pays for passing a likely one, for reading a label as other digits than it shows, and for the step
//! from the number before: nothing much for the usual step, more for an odd one, most for going back.

use crate::cost::{Bits, NEVER, bits, probability, when};
use crate::noise::{Channel, RINGS, TWIN};

/// Authors number on these grids: a spacing, and a first guess at how many steps land on it. The last two
/// stop one short of each point, where many put a remark.
const GRIDS: [(u32, f32); 9] = [
    (1, 0.09),
    (2, 0.03),
    (5, 0.1),
    (10, 0.61),
    (50, 0.02),
    (100, 0.09),
    (1000, 0.04),
    (10, 0.01),
    (100, 0.01),
];
const FIRST_SHORT_GRID: usize = 7;
/// How much likelier a short grid is for any other line, and for a remark.
const SHORT_GRID: [f32; 2] = [0.2, 5.0];
/// The first guess counts as much as this many steps.
const PRIOR_WEIGHT: f32 = 6.0;
/// How often a step is simply the same as the last.
const SAME_STEP: f32 = 0.3;
/// How often a step on a grid goes to the very next point.
const NEXT_POINT: f32 = 0.8;
const CLOSING: f32 = 0.004;
/// Going back within a listing, which takes a line typed again.
const BACKWARDS: Bits = 13.0;
/// Going anywhere at all after prose.
const FRESH_START: Bits = 2.0;
/// A number that the program jumps to probably exists.
const JUMPED_TO: Bits = 4.0;
/// A habitual misreading that the label above has too.
const AGAIN: Bits = 0.3;
/// A page is taken to have slashed zeros if that explains its numbers this much better. It is not tried unless
/// one label in so many ends as such a zero is read.
const SLASHED_PRINT: Bits = 4.0;
const RINGED_SHARE: usize = 12;
/// A label may be misread past all likeness: if it is mostly no digits, or a number far above both its neighbours.
const WRECKED: Bits = 14.0;
const WRECKED_INTO_DIGITS: Bits = 20.0;
/// On dirty paper, the blank after a number is read as a mark or a letter.
const DIRTY_BLANK: Bits = 7.0;
const LONGEST_NUMBER: usize = 5;
/// How many readings of a label are kept, and how much dearer than its best they may be.
const READINGS: usize = 40;
const FAR_FETCHED: Bits = 18.0;
/// How many paths are kept.
const BEAM: usize = 14;
/// Paths this much dearer than the best never catch up.
const HOPELESS: Bits = 24.0;

#[derive(Clone, Copy, Debug)]
pub struct Label<'a> {
    pub seen: &'a str,
    /// The cost of passing it. [`NEVER`] if it is known to be a line number.
    pub worth: Bits,
    /// Whether prose stands before it.
    pub fresh: bool,
    is_remark: bool,
    /// Whether a blank follows it.
    is_set_off: bool,
}

impl<'a> Label<'a> {
    pub fn new(seen: &'a str, body: &str, worth: Bits, fresh: bool) -> Self {
        let is_remark = ["REM", "rem", "!"].iter().any(|word| body.trim_start().starts_with(word));
        Self { seen, worth, fresh, is_remark, is_set_off: body.starts_with(' ') }
    }
}

/// How one listing steps from number to number, and how its digits are misread.
pub struct Numbering<'a> {
    channel: &'a Channel,
    highest: u32,
    weights: [f32; GRIDS.len()],
    /// Sorted.
    targets: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Path {
    cost: Bits,
    last: Option<u32>,
    step: u32,
    /// The last label taken, as an index into the trail.
    trail: Option<usize>,
}

struct Taken {
    label: usize,
    number: u32,
    before: Option<usize>,
}

impl<'a> Numbering<'a> {
    pub fn new(channel: &'a Channel, highest: u32) -> Self {
        Self { channel, highest, weights: GRIDS.map(|grid| grid.1), targets: Vec::new() }
    }

    /// Takes the listing's habits from an earlier reading of its numbers and of its jumps.
    pub fn informed(mut self, numbers: &[u32], mut targets: Vec<u32>) -> Self {
        let mut counts = self.weights.map(|weight| weight * PRIOR_WEIGHT);
        for pair in numbers.windows(2).filter(|pair| pair[0] < pair[1]) {
            let shares = self.shares(pair[0], pair[1]);
            let total: f32 = shares.iter().sum();
            counts.iter_mut().zip(shares).for_each(|(count, share)| *count += share / total);
        }
        let total: f32 = counts.iter().sum();
        self.weights = counts.map(|count| count / total);
        targets.sort_unstable();
        Self { targets, ..self }
    }

    /// The number of each label on the cheapest path, or none where it is passed, and the path's cost.
    pub fn solve(&self, labels: &[Label]) -> (Vec<Option<u32>>, Bits) {
        let mut trail: Vec<Taken> = Vec::new();
        let mut paths = vec![Path { cost: 0.0, last: None, step: 10, trail: None }];
        let mut total = 0.0;
        for (index, label) in labels.iter().enumerate() {
            let neighbours =
                [index.wrapping_sub(1), index + 1].map(|at| labels.get(at).map_or("", |label| label.seen));
            let mut next = self.extend(&paths, label, neighbours);
            let best = next.first().map_or(0.0, |(path, _)| path.cost);
            total += best;
            next.retain(|(path, _)| path.cost <= best + HOPELESS);
            paths.clear();
            for (mut path, taken) in next.into_iter().take(BEAM) {
                if let Some(number) = path.last.filter(|_| taken) {
                    trail.push(Taken { label: index, number, before: path.trail });
                    path.trail = Some(trail.len() - 1);
                }
                paths.push(Path { cost: path.cost - best, ..path });
            }
        }
        let mut numbers = vec![None; labels.len()];
        let mut at = paths.first().and_then(|path| path.trail);
        while let Some(taken) = at.map(|at| &trail[at]) {
            numbers[taken.label] = Some(taken.number);
            at = taken.before;
        }
        (numbers, total)
    }

    /// Every way past one more label, cheapest first, each with whether it takes the label.
    fn extend(&self, paths: &[Path], label: &Label, [above, below]: [&str; 2]) -> Vec<(Path, bool)> {
        let [before, own, after] = [above, label.seen, below].map(|seen| seen.parse::<u32>().ok());
        // A round number halfway between its neighbours is hardly any other, unless that is the one that was due.
        let is_even = before
            .zip(after)
            .is_some_and(|(before, after)| before < after && own == Some(before.midpoint(after)));
        let readings = match own.filter(|own| is_even && own % 5 == 0 && !self.channel.is_slashed) {
            Some(own) => vec![(own, self.misreading(own, label.seen))],
            None => self.readings(label),
        };
        let shared = label.seen.chars().zip(above.chars()).take_while(|pair| pair.0 == pair.1).count();
        let digits = |seen: &str| String::from_iter(seen.matches(char::is_numeric)).parse::<u32>().ok();
        let wrecked = match digits(label.seen) {
            _ if 2 * label.seen.matches(char::is_numeric).count() <= label.seen.len() => WRECKED,
            number
                if digits(above) < digits(below) && digits(below) < number && below.len() == above.len() =>
            {
                WRECKED_INTO_DIGITS
            }
            _ => NEVER,
        };
        let mut next = Vec::new();
        let mut best = NEVER;
        for path in paths {
            next.push((Path { cost: path.cost + label.worth.min(HOPELESS * 10.0), ..*path }, false));
            // However badly a label is misread, it may be the number that was due.
            let due = path
                .last
                .filter(|_| !label.fresh && path.cost < FAR_FETCHED / 2.0)
                .map(|last| last + path.step);
            let due = due
                .filter(|&due| due <= self.highest)
                .map(|due| (due, self.misreading(due, label.seen).min(wrecked)));
            for (number, misreading) in readings.iter().copied().chain(due) {
                let misreading = misreading
                    - path.last.map_or(0.0, |last| self.repeated(label.seen, shared, last, number));
                if path.cost + misreading > best + HOPELESS {
                    continue;
                }
                let arrival = self.arrival(path.last, path.step, number, label);
                let cost = path.cost + misreading + arrival;
                best = best.min(cost);
                let step = path.last.filter(|&last| last < number).map_or(path.step, |last| number - last);
                next.push((Path { cost, last: Some(number), step, trail: path.trail }, true));
            }
        }
        next.sort_unstable_by(|a, b| a.0.last.cmp(&b.0.last).then(a.0.cost.total_cmp(&b.0.cost)));
        next.dedup_by_key(|(path, _)| path.last);
        next.sort_by(|a, b| a.0.cost.total_cmp(&b.0.cost));
        next
    }

    /// What is taken off for leading digits that are misread just as in the label above, which has the first
    /// `shared` characters of this one. An engine that errs in one place errs again wherever it sees the
    /// same.
    fn repeated(&self, seen: &str, shared: usize, last: u32, number: u32) -> Bits {
        let length = number.checked_ilog10().unwrap_or(0) + 1;
        if shared == 0 || length as usize != seen.chars().count() || seen.parse() == Ok(number) {
            return 0.0;
        }
        let leading =
            (1..length).rev().map(|place| 10u32.pow(place)).take_while(|unit| number / unit == last / unit);
        let digits = leading.filter_map(|unit| char::from_digit(number / unit % 10, 10));
        let misread = digits.zip(seen.chars()).take(shared).filter(|pair| pair.0 != pair.1);
        let costs = misread.map(|(digit, glyph)| self.channel.swap(digit, glyph));
        costs.filter(|&cost| cost < TWIN).map(|cost| (cost - AGAIN).max(0.0)).sum()
    }

    /// The other numbers that a label could have between its neighbours, with how much more each costs.
    pub fn rivals(
        &self,
        label: &Label,
        before: Option<u32>,
        number: u32,
        after: Option<u32>,
    ) -> Vec<(u32, Bits)> {
        let between = |n: u32| {
            self.arrival(before, 0, n, label)
                + after
                    .map_or(0.0, |after| self.arrival(Some(n), 0, after, &Label::new("", "", NEVER, false)))
        };
        let chosen = self.misreading(number, label.seen).min(WRECKED) + between(number);
        let others = self.readings(label).into_iter().filter(|reading| reading.0 != number);
        let mut rivals: Vec<_> = others.map(|(n, cost)| (n, cost + between(n) - chosen)).collect();
        rivals.sort_by(|a, b| a.1.total_cmp(&b.1));
        rivals
    }

    /// The cost of `number` coming next.
    fn arrival(&self, last: Option<u32>, step: u32, number: u32, label: &Label) -> Bits {
        let onwards = last.filter(|&last| last < number).map_or(0.0, |last| {
            let shares = self.shares(last, number);
            let (full, short) = shares.split_at(FIRST_SHORT_GRID);
            let on_grid = full.iter().sum::<f32>()
                + short.iter().sum::<f32>() * SHORT_GRID[usize::from(label.is_remark)];
            (1.0 - SAME_STEP) * on_grid + when(number - last == step, SAME_STEP) + closing(number)
        });
        let leap = if label.fresh || last.is_none() { FRESH_START } else { BACKWARDS };
        let on_grid = GRIDS[..FIRST_SHORT_GRID].iter().filter(|grid| number.is_multiple_of(grid.0));
        // Low numbers are likelier, in the proportion that gives every length of number the same share.
        let anywhere: f32 = on_grid.map(|&(grid, weight)| weight / (number / grid + 1) as f32 / 6.0).sum();
        bits(onwards + probability(leap) * anywhere)
            - when(self.targets.binary_search(&number).is_ok(), JUMPED_TO)
    }

    /// For each grid, the chance of stepping from one number to a higher one on it.
    fn shares(&self, from: u32, to: u32) -> [f32; GRIDS.len()] {
        std::array::from_fn(|index| {
            let (grid, short) = (GRIDS[index].0, u32::from(index >= FIRST_SHORT_GRID));
            match ((to + short) / grid - (from + short) / grid) as f32 {
                _ if !(to + short).is_multiple_of(grid) => 0.0,
                ..=1.0 => self.weights[index] * NEXT_POINT,
                points => self.weights[index] * (1.0 - NEXT_POINT) / (points * (points - 1.0)),
            }
        })
    }

    /// The numbers that a label resembles, cheapest first.
    fn readings(&self, &Label { seen, is_set_off, .. }: &Label) -> Vec<(u32, Bits)> {
        let seen = &seen[..seen.char_indices().nth(2 * LONGEST_NUMBER).map_or(seen.len(), |end| end.0)];
        // For each byte of the label, the readings of all before it.
        let mut partial: Vec<Vec<(u64, Bits)>> = vec![Vec::new(); seen.len() + 1];
        partial[0].push((0, 0.0));
        for (at, glyph) in seen.char_indices() {
            let starts = self.shortlist(std::mem::take(&mut partial[at]));
            let is_last = at > 0 && at + glyph.len_utf8() == seen.len();
            let blank = (is_last && !is_set_off && !glyph.is_ascii_digit()).then_some((
                glyph.len_utf8(),
                "",
                DIRTY_BLANK,
            ));
            for (length, digits, more) in self.digits_at(seen, at, glyph).into_iter().chain(blank) {
                let append =
                    |number: u64| digits.bytes().fold(number, |n, digit| n * 10 + u64::from(digit - b'0'));
                partial[at + length]
                    .extend(starts.iter().map(|&(number, cost)| (append(number), cost + more)));
            }
        }
        let partial = self.shortlist(partial.pop().unwrap_or_default());
        // A number that is too high is still a line, which the dialect will refuse.
        let too_high = |number: u64| when(number > u64::from(self.highest), BACKWARDS);
        partial.into_iter().map(|(number, cost)| (number as u32, cost + too_high(number))).collect()
    }

    /// What the glyph at an offset may start: how many bytes that takes, the digits printed there, and the cost.
    fn digits_at<'s>(&'s self, seen: &'s str, at: usize, glyph: char) -> Vec<(usize, &'s str, Bits)> {
        let (channel, length) = (self.channel, glyph.len_utf8());
        let rules = channel
            .rules_at(&seen[at..])
            .filter(|rule| rule.printed.bytes().all(|byte| byte.is_ascii_digit()));
        let mut options: Vec<_> = rules.map(|rule| (rule.seen.len(), &*rule.printed, rule.cost)).collect();
        if glyph.is_ascii_digit() {
            options.push((1, &seen[at..=at], channel.faithful(glyph)));
        } else if options.is_empty() {
            options.extend([(length, "0", channel.arbitrary('0')), (length, "", channel.stray)]);
        }
        options
    }

    /// The cheapest of some readings, each also with a zero after it that was not seen.
    fn shortlist(&self, mut readings: Vec<(u64, Bits)>) -> Vec<(u64, Bits)> {
        if self.channel.is_slashed {
            let lost = |&(number, cost): &(u64, Bits)| (number * 10, cost + self.channel.lost_zero());
            readings.extend(readings.iter().map(lost).collect::<Vec<_>>());
        }
        readings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        readings.dedup_by_key(|reading| reading.0);
        readings.retain(|reading| reading.0 <= u64::from(u32::MAX / 2));
        readings.sort_by(|a, b| a.1.total_cmp(&b.1));
        let best = readings.first().map_or(0.0, |best| best.1);
        readings.truncate(readings.partition_point(|reading| reading.1 <= best + FAR_FETCHED).min(READINGS));
        readings
    }

    /// The cost of a number coming out as `seen`, with any digits wrong, lost or gained.
    fn misreading(&self, number: u32, seen: &str) -> Bits {
        let channel = self.channel;
        let mut row: Vec<Bits> = (0..=seen.chars().count()).map(|n| n as f32 * channel.stray).collect();
        for digit in number.to_string().chars() {
            let mut diagonal = row[0];
            row[0] += channel.lost;
            for (at, glyph) in (1..).zip(seen.chars()) {
                let swapped = diagonal + channel.swap(digit, glyph);
                diagonal = row[at];
                row[at] = swapped.min(row[at] + channel.lost).min(row[at - 1] + channel.stray);
            }
        }
        row.pop().unwrap_or(NEVER)
    }
}

/// The numbers that `solve` gives the labels, under a channel or under its slashed form if that fits better.
pub fn either_print(
    channel: &Channel,
    labels: &[Label],
    solve: impl Fn(&Channel) -> (Vec<Option<u32>>, Bits),
) -> Vec<Option<u32>> {
    let plain = solve(channel);
    let ringed = labels.iter().filter(|label| label.seen.ends_with(RINGS)).count();
    let slashed = (ringed * RINGED_SHARE >= labels.len()).then(|| solve(&channel.clone().slashed()));
    slashed.filter(|slashed| slashed.1 + SLASHED_PRINT < plain.1).unwrap_or(plain).0
}

/// The chance of a leap to a number such as 999, at which programs and their parts end.
fn closing(number: u32) -> f32 {
    match number % 1000 {
        999 => CLOSING,
        990 | 998 => CLOSING / 4.0,
        _ => when(number == 99, CLOSING),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solved(channel: &Channel, labels: &str) -> Vec<u32> {
        let labels: Vec<_> = labels.split(' ').map(|seen| Label::new(seen, "", NEVER, false)).collect();
        Numbering::new(channel, 63999).solve(&labels).0.into_iter().flatten().collect()
    }

    #[test]
    fn order_and_roundness_settle_misread_numbers() {
        assert_eq!(solved(Channel::prior(), "8OO 81O 320 830 x40 B50"), [800, 810, 820, 830, 840, 850]);
        assert_eq!(
            solved(&Channel::prior().clone().slashed(), "18 26 3@ 49 50 186"),
            [10, 20, 30, 40, 50, 100]
        );
    }

    #[test]
    fn odd_numbers_in_order_are_left_alone() {
        assert_eq!(solved(Channel::prior(), "1 2 10 18 19 105 999 5000"), [1, 2, 10, 18, 19, 105, 999, 5000]);
    }
}
