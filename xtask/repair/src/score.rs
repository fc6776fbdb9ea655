//! How repair does on pairs: whole programs, lines, confidence against truth, and a proofreader's work.

use std::collections::{BTreeMap, BTreeSet};

use typein_listing::{read, review};
use typein_machine::{Finding, Kind, Line, Listing};

use crate::align::distance;
use crate::pairs::{Pair, TYPIST, code};

/// The upper ends of the rows of a table of confidence against truth.
const BINS: [f32; 7] = [0.2, 0.4, 0.6, 0.8, 0.9, 0.98, 1.0];

#[derive(Default)]
struct Tally {
    programs: usize,
    whole: usize,
    lines: usize,
    right: usize,
    /// Wrong, with no finding but `fixed` ones.
    silent: usize,
    /// Right on the page, and wrong after repair.
    broken: usize,
    /// Right, with a finding that asks for a look.
    doubted: usize,
}

/// Stated chances, each with whether the thing came true.
#[derive(Default)]
struct Forecasts(Vec<(f32, bool)>);

#[derive(Default)]
pub struct Score {
    tallies: BTreeMap<String, Tally>,
    changes: Forecasts,
    doubts: Forecasts,
    programs: Forecasts,
    /// For each program, the answers for 100 lines that make it whole. Infinite where no answers do.
    answers: Vec<f32>,
}

impl Score {
    /// Repairs a page and counts the result. With `shows`, its wrong lines are printed.
    pub fn add(&mut self, pair: &Pair, shows: bool) {
        let listing = repaired(pair);
        let wrong: Vec<&Line> = listing.lines.iter().filter(|line| !pair.is_right(line)).collect();
        let codes: BTreeSet<String> = listing.lines.iter().map(|line| code(&line.text)).collect();
        let lost: Vec<&Line> =
            pair.truth.lines.iter().filter(|line| !codes.contains(&code(&line.text))).collect();
        let rows: BTreeSet<String> = pair.page.rows.iter().map(|row| row.as_str().replace(' ', "")).collect();
        let is_doubted = |line: &Line| {
            listing
                .findings
                .iter()
                .any(|finding| finding.line == Some(line.number) && finding.kind != Kind::Fixed)
        };
        let is_whole = wrong.is_empty() && lost.is_empty();
        let engine = format!("read by {}", pair.reader);
        let scans = [format!("scans for {}", pair.truth.machine()), "all scans".to_owned()];
        for name in scans.into_iter().filter(|_| pair.reader != TYPIST).chain([engine]) {
            let tally = self.tallies.entry(name).or_default();
            tally.programs += 1;
            tally.whole += usize::from(is_whole);
            tally.lines += pair.truth.lines.len();
            tally.right += pair.truth.lines.len() - lost.len();
            tally.silent += wrong.iter().filter(|line| !is_doubted(line)).count();
            tally.broken +=
                lost.iter().filter(|line| rows.contains(&line.text.as_str().replace(' ', ""))).count();
            tally.doubted +=
                listing.lines.iter().filter(|line| is_doubted(line) && !wrong.contains(line)).count();
        }
        for finding in &listing.findings {
            let holds = pair.bears_out(finding, finding.line.and_then(|number| listing.line(number)));
            let forecasts = if finding.kind.is_applied() { &mut self.changes } else { &mut self.doubts };
            forecasts.0.push((finding.confidence, holds));
        }
        if pair.reader != TYPIST {
            self.programs.0.push((typein_listing::chance_whole(&listing.findings), is_whole));
            let answers = answers(&listing.findings, &wrong).filter(|_| lost.len() <= wrong.len());
            let share = |answers: usize| 100.0 * answers as f32 / pair.truth.lines.len() as f32;
            self.answers.push(answers.map_or(f32::INFINITY, share));
        }
        if shows && !is_whole {
            println!(
                "{} {}: {} of {} wrong",
                pair.truth.name,
                pair.reader,
                lost.len(),
                pair.truth.lines.len()
            );
            for line in lost.iter().filter(|line| listing.line(line.number).is_none()) {
                let seen = pair.page.rows.iter().min_by_key(|row| distance(row, &line.text));
                println!("  seen {}\n  lost {}", seen.map_or("", |row| row.as_str()), line.text);
            }
            for line in wrong {
                let seen = pair.page.rows.get((line.place().row as usize).wrapping_sub(1));
                println!("  seen {}", seen.map_or("", |row| row.as_str()));
                println!("  true {}", pair.original(line).map_or("", |original| original.text.as_str()));
                println!("  {} {}", if is_doubted(line) { "got?" } else { "got " }, line.text);
            }
        }
    }

    /// Tables in Markdown.
    pub fn print(&mut self) {
        println!(
            "| Pages | Programs | Whole | Lines | Code right | Wrong with no warning | Broken | Right but doubted |"
        );
        println!("|{}", " --- |".repeat(8));
        for (name, tally) in &self.tallies {
            let Tally { programs, whole, lines, .. } = tally;
            let shares = [tally.right, tally.silent, tally.broken, tally.doubted];
            let shares = shares.map(|count| format!("{:.1}%", 100.0 * count as f32 / *lines as f32));
            println!("| {name} | {programs} | {whole} | {lines} | {} |", shares.join(" | "));
        }
        println!(
            "\n| Confidence | Changes that are right | Doubts that are founded | Programs that are whole |"
        );
        println!("|{}", " --- |".repeat(4));
        for (&low, &high) in [-1.0].iter().chain(&BINS).zip(&BINS) {
            let cells = [&self.changes, &self.doubts, &self.programs].map(|all| all.between(low, high));
            println!("| to {high} | {} |", cells.join(" | "));
        }
        self.answers.sort_by(f32::total_cmp);
        let mended = &self.answers[..self.answers.partition_point(|answers| answers.is_finite())];
        let median = |answers: &[f32]| answers.get(answers.len() / 2).copied().unwrap_or(0.0);
        println!(
            "\nA proofreader makes {} of {} scans whole. Median answers for 100 lines: {:.1} of those, {:.1} of all.",
            mended.len(),
            self.answers.len(),
            median(mended),
            median(&self.answers)
        );
    }
}

impl Forecasts {
    fn between(&self, low: f32, high: f32) -> String {
        let inside: Vec<bool> =
            self.0.iter().filter(|one| low < one.0 && one.0 <= high).map(|one| one.1).collect();
        let holding = inside.iter().filter(|&&holds| holds).count();
        match inside.len() {
            0 => String::new(),
            count => format!("{:.1}% of {count}", 100.0 * holding as f32 / count as f32),
        }
    }
}

/// The page's listing, repaired and reviewed.
fn repaired(Pair { truth, page, .. }: &Pair) -> Listing {
    let mut listing = read(page, truth.dialect, true);
    listing.findings.extend(review(truth.dialect, &listing.lines));
    listing
}

/// How many lines a person looks at, the least certain first, until every wrong one was among them.
fn answers(findings: &[Finding], wrong: &[&Line]) -> Option<usize> {
    let mut findings: Vec<&Finding> = findings.iter().collect();
    findings.sort_by(|a, b| typein_listing::risk(b).total_cmp(&typein_listing::risk(a)));
    let mut known = BTreeSet::new();
    let asked: Vec<u32> =
        findings.iter().filter_map(|finding| finding.line).filter(|&line| known.insert(line)).collect();
    let turn = |line: &&Line| Some(1 + asked.iter().position(|&number| number == line.number)?);
    wrong.iter().map(turn).try_fold(0, |most, turn| Some(most.max(turn?)))
}
