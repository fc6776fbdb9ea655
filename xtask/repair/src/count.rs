//! The tables of counts: what public programs say, and what OCR engines make of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use typein_listing::fitting::{Counted, count};

use crate::align::confusions;
use crate::corpus::Program;
use crate::pairs::{MILD, Pair, TYPIST};

/// Nothing is kept that fewer programs or repositories have, so no table holds anything of one author's.
const FEWEST_PROGRAMS: usize = 5;
const FEWEST_REPOSITORIES: usize = 2;
/// A misreading is kept if so many pages have it.
const FEWEST_PAGES: usize = 5;
/// One page's habit counts as no higher a rate than this. Such a page soon shows its own.
const HIGHEST_RATE: f32 = 0.2;

#[derive(Default)]
struct Sightings<'a> {
    count: f32,
    programs: usize,
    repositories: BTreeSet<&'a str>,
}

impl Sightings<'_> {
    fn is_common(&self) -> bool {
        self.programs >= FEWEST_PROGRAMS && self.repositories.len() >= FEWEST_REPOSITORIES
    }
}

type Contexts<'a> = BTreeMap<String, BTreeMap<String, Sightings<'a>>>;

/// The rows of a table: a context, its sightings, and the common words with theirs.
pub fn table(programs: &[Program], wanted: Counted) -> String {
    let all = contexts(programs, Counted::Syntax, |_, _| true);
    let is_common = |class: &str, word: &str| {
        all.get(&format!("of {class}")).and_then(|words| words.get(word)).is_some_and(Sightings::is_common)
    };
    let mut table = String::new();
    for (context, words) in contexts(programs, wanted, is_common) {
        let total: f32 = words.values().map(|sightings| sightings.count).sum();
        let common = words.iter().filter(|word| word.1.is_common());
        let common: Vec<String> =
            common.map(|(word, sightings)| format!("{word} {:.0}", sightings.count)).collect();
        if !common.is_empty() {
            _ = writeln!(table, "{context}\t{total:.0}\t{}", common.join(" "));
        }
    }
    table
}

fn contexts(programs: &[Program], wanted: Counted, is_common: impl Fn(&str, &str) -> bool) -> Contexts<'_> {
    let mut contexts = Contexts::new();
    for program in programs {
        let mut own: BTreeMap<(String, String), f32> = BTreeMap::new();
        count(program.dialect, &program.lines, &is_common, |table, context, word| {
            if table == wanted {
                *own.entry((context.join(" "), word.to_owned())).or_default() += 1.0;
            }
        });
        for ((context, word), count) in own {
            let sightings = contexts.entry(context).or_default().entry(word).or_default();
            // A program's favourite number says little about the next program's.
            sightings.count += if wanted == Counted::Numbers { count.sqrt() } else { count };
            sightings.programs += 1;
            sightings.repositories.insert(program.repository());
        }
    }
    contexts
}

/// The rows of the table of misreadings: what was printed, what was seen, and the mean of the pages' rates.
pub fn misreadings(pairs: &[Pair]) -> String {
    let scans = pairs
        .iter()
        .filter(|pair| ![MILD, TYPIST].contains(&&*pair.reader) && pair.page.alternatives.is_empty());
    let pages: Vec<(String, String)> = scans.map(|pair| (pair.truth.text(), pair.text())).collect();
    let mut rates: BTreeMap<(String, String), Vec<f32>> = BTreeMap::new();
    for (printed, seen) in &pages {
        for (misreading, rate) in confusions(printed, seen) {
            rates.entry(misreading).or_default().push(rate.min(HIGHEST_RATE));
        }
    }
    let mut table = String::new();
    for ((printed, seen), rates) in rates.into_iter().filter(|entry| entry.1.len() >= FEWEST_PAGES) {
        // Repair has models of its own for small letters, and for a slashed zero that is read as another digit.
        let is_modelled =
            printed.eq_ignore_ascii_case(&seen) || printed == "0" && seen.contains(char::is_numeric);
        let chances = pages.iter().filter(|page| page.0.contains(&printed)).count();
        // Two of the engines write this for any glyph that they cannot name.
        if !is_modelled && seen != "_" && printed.is_ascii() {
            _ = writeln!(
                table,
                "{printed}\t{seen}\t{:.4}",
                rates.iter().sum::<f32>() / chances.max(rates.len()) as f32
            );
        }
    }
    table
}
