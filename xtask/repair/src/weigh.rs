//! The weights under which the truth is likeliest: multinomial logistic regression, in bits.
//!
//! Every decision of repair is a choice among candidates whose chances are in proportion to 2 to the minus cost. The
//! readings of a line are one such choice. So is any finding: it holds, at its cost, or it does not, at none.

use std::fmt::Write;

use typein_listing::fitting::{Decisions, Feature, Features, is_worth_reporting, observe, program_evidence};
use typein_listing::review;
use typein_machine::Finding;

use crate::pairs::{Pair, TYPIST, code};

const COUNT: usize = Feature::ALL.len();
/// The precision of a Gaussian prior around [`Feature::PRIORS`]. It holds those that the pages say little about.
const PRIOR: f32 = 2.0;
/// The readings of a page count as the share of its lines that come out right, to this power. Whole programs are won
/// on good pages, whose other lines can be believed.
const GOOD_PAGES: i32 = 6;
/// The share of decisions that no weights could get right, such as an author's own slips. Each would otherwise pull
/// all the weights towards zero, the harder the more clearly the evidence speaks.
const INEXPLICABLE: f32 = 0.004;
const STEPS: usize = 400;
const FIRST_STEP: f32 = 0.15;

struct Candidate {
    /// Where its features differ from those of the first candidate.
    features: Vec<(usize, f32)>,
    is_right: bool,
}

#[derive(Default)]
pub struct Choices {
    /// Each with how much it counts.
    all: Vec<(Vec<Candidate>, f32)>,
}

impl Choices {
    /// Adds the decisions that repair makes on a page.
    pub fn observe(&mut self, pair: &Pair) {
        let decisions = observe(&pair.page, pair.truth.dialect);
        let right = decisions.iter().filter(|decisions| pair.is_right(&decisions.line)).count();
        let importance = (right as f32 / pair.truth.lines.len() as f32).powi(GOOD_PAGES);
        for Decisions { line, readings, findings } in &decisions {
            if let Some(original) = pair.original(line) {
                self.add_readings(readings, &code(&original.text), importance);
            }
            findings.iter().for_each(|(finding, features)| {
                self.add_event(features, pair.bears_out(finding, Some(line)))
            });
        }
        let lines = Vec::from_iter(decisions.iter().map(|decisions| decisions.line.clone()));
        let doubts = review(pair.truth.dialect, &lines);
        let findings = decisions.iter().flat_map(|decisions| &decisions.findings).map(|finding| &finding.0);
        let reported: Vec<&Finding> =
            findings.filter(|finding| is_worth_reporting(finding)).chain(&doubts).collect();
        if let Some(features) = program_evidence(reported).filter(|_| pair.reader != TYPIST) {
            self.add_event(&features, right == lines.len() && right == pair.truth.lines.len());
        }
    }

    /// Digits are settled later. So if no reading is right, those are taken that are wrong only in digits.
    fn add_readings(&mut self, readings: &[(String, Features)], truth: &str, importance: f32) {
        let masked = |code: &str| code.replace(char::is_numeric, "0");
        let has_exact = readings.iter().any(|reading| code(&reading.0) == truth);
        let is_right =
            |text: &str| if has_exact { code(text) == truth } else { masked(&code(text)) == masked(truth) };
        self.add(
            &Vec::from_iter(readings.iter().map(|(text, features)| (features, is_right(text)))),
            importance,
        );
    }

    fn add_event(&mut self, features: &Features, holds: bool) {
        self.add(&[(&Features::default(), !holds), (features, holds)], 1.0);
    }

    fn add(&mut self, candidates: &[(&Features, bool)], importance: f32) {
        let candidate = |&(features, is_right): &(&Features, bool)| {
            let differences =
                features.0.iter().zip(&candidates[0].0.0).map(|(own, first)| own - first).enumerate();
            Candidate {
                features: differences.filter(|difference| difference.1.abs() > 1e-4).collect(),
                is_right,
            }
        };
        if candidates.iter().any(|one| one.1) && candidates.iter().any(|one| !one.1) {
            self.all.push((candidates.iter().map(candidate).collect(), importance));
        }
    }

    /// The rows of the weights' file. Adam minimises the loss, with steps that shrink to nothing.
    pub fn fit(&self) -> String {
        let start = Feature::PRIORS;
        let (mut weights, mut mean, mut square) = (start, [0.0; COUNT], [0.0; COUNT]);
        for step in 0..STEPS {
            let gradient = self.loss(&weights).1;
            for at in 0..COUNT {
                let slope = gradient[at] + PRIOR * (weights[at] - start[at]);
                mean[at] += 0.1 * (slope - mean[at]);
                square[at] += (0.05f32).max(1.0 / (step + 1) as f32) * (slope * slope - square[at]);
                weights[at] -= FIRST_STEP * (1.0 - step as f32 / STEPS as f32).powi(2) * mean[at]
                    / (square[at].sqrt() + 1e-6);
            }
        }
        println!(
            "{} choices: {:.0} bits before, {:.0} after",
            self.all.len(),
            self.loss(&start).0,
            self.loss(&weights).0
        );
        let mut rows = String::new();
        Feature::ALL
            .iter()
            .zip(weights)
            .for_each(|(feature, weight)| _ = writeln!(rows, "{feature:?}\t{weight:.3}"));
        rows
    }

    /// The cost of the right candidates, and its gradient.
    fn loss(&self, weights: &[f32; COUNT]) -> (f32, [f32; COUNT]) {
        let (mut loss, mut gradient, mut costs) = (0.0, [0.0; COUNT], Vec::new());
        for (candidates, importance) in &self.all {
            costs.clear();
            costs.extend(
                candidates.iter().map(|one| one.features.iter().map(|&(at, x)| weights[at] * x).sum::<f32>()),
            );
            // The cost of any of some candidates being chosen.
            let either = |only_right: bool| {
                let costs = costs
                    .iter()
                    .zip(candidates)
                    .filter(|one| one.1.is_right || !only_right)
                    .map(|one| *one.0);
                let least = costs.clone().fold(f32::INFINITY, f32::min);
                least - costs.map(|cost| (least - cost).exp2()).sum::<f32>().log2()
            };
            let (right, any) = (either(true), either(false));
            let chance = (any - right).exp2();
            loss -= importance * (chance + INEXPLICABLE).log2();
            let importance = importance * chance / (chance + INEXPLICABLE);
            for (candidate, cost) in candidates.iter().zip(&costs) {
                let pull = if candidate.is_right { (right - cost).exp2() } else { 0.0 } - (any - cost).exp2();
                candidate.features.iter().for_each(|&(at, x)| gradient[at] += importance * pull * x);
            }
        }
        (loss, gradient)
    }
}

/// Prints a line's best readings and its findings, each with what its features cost: beside the best, for a reading.
pub fn explain(Decisions { line, readings, findings }: &Decisions) {
    const SHOWN: usize = 6;
    let costs = |features: &Features, base: &Features| {
        let costs =
            Feature::ALL.map(|one| (one, one.weight() * (features.0[one as usize] - base.0[one as usize])));
        String::from_iter(
            costs.iter().filter(|one| one.1.abs() >= 0.1).map(|(one, cost)| format!(" {one:?} {cost:+.1}")),
        )
    };
    println!("{}", line.text);
    for (text, features) in readings.iter().take(SHOWN) {
        println!(
            "  {:+.1} {text} |{}",
            features.cost() - readings[0].1.cost(),
            costs(features, &readings[0].1)
        );
    }
    for (finding, features) in findings {
        println!("  {:.3} {} |{}", finding.confidence, finding.was, costs(features, &Features::default()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_holds_one_time_in_five_has_odds_of_two_bits_against_it() {
        let mut choices = Choices::default();
        (0..1000)
            .for_each(|n| choices.add_event(&Features::default().with(Feature::Doubt, true), n % 5 == 0));
        let rows = choices.fit();
        let weight: f32 = rows.lines().find_map(|row| row.strip_prefix("Doubt\t")?.parse().ok()).unwrap();
        assert!((weight - 2.0).abs() < 0.1, "{weight}");
    }
}
