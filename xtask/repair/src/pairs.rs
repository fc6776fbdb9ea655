//! Damaged pages beside the programs that they were made from.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use typein_listing::Page;
use typein_machine::{Chance, Finding, Kind, Line, Shape, Site, lookalike, split_number};

use crate::align::{Confusions, confusions, differences, distance};
use crate::corpus::{Program, Set, file_names};

/// What stands for an OCR engine where a person typed the listing.
pub const TYPIST: &str = "typist";

/// And where a page has only some of an engine's confusions, as from a better engine than any that is free.
pub const MILD: &str = "a milder engine";

pub struct Pair {
    pub truth: Program,
    /// The engine that read the page, [`MILD`] or [`TYPIST`].
    pub reader: String,
    pub page: Page,
}

/// The pages that `pages.py` has made, each also with milder damage and as a person might have typed it.
pub fn load(folder: &Path, set: Set) -> Result<Vec<Pair>> {
    let (pages, mut pairs, mut chance) = (folder.join("pages").join(set.name()), Vec::new(), Chance::new(0));
    for file in file_names(&pages)? {
        let (name, rest) = file.split_once('.').with_context(|| format!("{file} is no page"))?;
        let Some(reader) = rest.strip_suffix(".txt") else { continue };
        let (truth, seen) = (Program::load(folder, set, name)?, fs::read_to_string(pages.join(&file))?);
        let habits = confusions(&truth.text(), &seen);
        let [mild, milder] =
            [4, 10].map(|share| (MILD, milder(&truth.text(), habits.clone(), share, &mut chance)));
        for (reader, text) in [(reader, seen), mild, milder, (TYPIST, mistyped(&truth, &mut chance))] {
            pairs.push(Pair {
                truth: truth.clone(),
                reader: reader.to_owned(),
                page: Page::from(text.as_str()),
            });
        }
    }
    Ok(pairs)
}

/// A listing with one in so many of the confusions that an engine made in reading it, each at its own rate. Other
/// engines have other habits, so a few look-alikes join them, and some dirt at the ends of rows.
fn milder(printed: &str, mut habits: Confusions, share: u64, chance: &mut Chance) -> String {
    const PARTS: u64 = 1000;
    const DIRT: [&str; 6] = [" .", " ,", " ;", " :", ".", " '"];
    habits.retain(|_, _| chance.below(share) == 0);
    for (printed, seen, likeness) in lookalike::pairs() {
        let one_in = share * [4, 20, 80][likeness as usize];
        if chance.below(one_in) == 0 && !(printed.parse::<u8>().is_ok() && seen.parse::<u8>().is_ok()) {
            habits.insert((printed.into(), seen.into()), (chance.below(PARTS) as f32 / PARTS as f32).powi(2));
        }
    }
    habits.insert(
        ("\n".into(), format!("{}\n", DIRT[chance.below(DIRT.len() as u64) as usize])),
        0.1 / share as f32,
    );
    // An engine that goes by words has nothing to tell it that a letter alone is no digit.
    let alone = if chance.below(2) == 0 { chance.below(PARTS / 2) } else { 0 };
    let (mut rest, mut text) = (printed, String::new());
    while let Some(glyph) = rest.get(..rest.ceil_char_boundary(1)).filter(|glyph| !glyph.is_empty()) {
        let mut fitting = habits.iter().filter(|habit| rest.starts_with(&habit.0.0));
        let habit = fitting.find(|habit| (chance.below(PARTS) as f32) < habit.1 * PARTS as f32);
        let (printed, seen) = habit.map_or((glyph, glyph), |((printed, seen), _)| (printed, seen));
        rest = &rest[printed.len()..];
        let is_alone =
            seen == "I" && !text.ends_with(char::is_alphabetic) && !rest.starts_with(char::is_alphabetic);
        text.push_str(if is_alone && chance.below(PARTS) < alone { "1" } else { seen });
    }
    text
}

/// The listing with two slips of the hand: a key missed, doubled, taken for its twin, or out of turn.
fn mistyped(program: &Program, chance: &mut Chance) -> String {
    const TWINS: [(char, char); 7] =
        [('O', '0'), ('0', 'O'), ('I', '1'), ('1', 'I'), (',', '.'), (':', ';'), (';', ':')];
    let mut below = |limit: usize| chance.below(limit as u64) as usize;
    let mut lines: Vec<String> = program.lines.iter().map(|line| line.text.to_string()).collect();
    for _ in 0..2 {
        let line = &mut lines[below(program.lines.len())];
        let (label, mut keys) = (split_number(line).1, Vec::from_iter(line.chars()));
        let at = label + below((keys.len() - label).max(1));
        match (below(4), TWINS.iter().find(|twin| keys.get(at) == Some(&twin.0))) {
            _ if at + 1 >= keys.len() => {}
            (1.., Some(twin)) => keys[at] = twin.1,
            (0 | 1, _) => _ = keys.remove(at),
            (2, _) => keys.insert(at, keys[at]),
            _ => keys.swap(at, at + 1),
        }
        *line = String::from_iter(keys);
    }
    lines.join("\n")
}

/// A line as it is compared: in capitals, without blanks, its strings' insides or its remark.
pub fn code(line: &str) -> String {
    let outside = line.split('"').step_by(2).collect::<Vec<_>>().join("\"").to_uppercase().replace(' ', "");
    let end = [outside.find("REM").map(|at| at + 3), outside.find('!').map(|at| at + 1)];
    outside[..end.into_iter().flatten().min().unwrap_or(outside.len())].trim_end_matches('"').to_owned()
}

impl Pair {
    pub fn text(&self) -> String {
        self.page.rows.iter().flat_map(|row| [row.as_str(), "\n"]).collect()
    }

    /// The true line that a repaired one stands for. Without line numbers, that is the most like it.
    pub fn original(&self, line: &Line) -> Option<&Line> {
        let mut lines = self.truth.lines.iter();
        match self.truth.dialect.lexicon().shape {
            Shape::Numbered { .. } => lines.find(|true_line| true_line.number == line.number),
            Shape::Unnumbered => lines.min_by_key(|true_line| {
                (distance(&true_line.text, &line.text), true_line.number.abs_diff(line.number))
            }),
        }
    }

    pub fn is_right(&self, line: &Line) -> bool {
        self.original(line).is_some_and(|original| code(&original.text) == code(&line.text))
    }

    /// Whether that holds which a finding's confidence is the chance of: a change is right, a doubt is founded.
    pub fn bears_out(&self, finding: &Finding, line: Option<&Line>) -> bool {
        let is_wrong = match (line, line.and_then(|line| self.original(line)), &finding.site) {
            (Some(line), Some(original), Site::Span(span)) if finding.kind != Kind::Unresolved => {
                let printing = |text: &str| -> (Vec<usize>, Vec<char>) {
                    text.to_ascii_uppercase().char_indices().filter(|glyph| glyph.1 != ' ').unzip()
                };
                let ((offsets, ours), (_, theirs)) = (printing(&line.text), printing(&original.text));
                let [start, end] =
                    [span.start, span.end].map(|at| offsets.partition_point(|&other| other < at));
                differences(&ours, &theirs).iter().any(|(differing, _)| {
                    match differing.is_empty() || start == end {
                        true => differing.start <= end && start <= differing.end,
                        false => differing.start < end && start < differing.end,
                    }
                })
            }
            (Some(line), ..) => !self.is_right(line),
            (None, ..) => true,
        };
        is_wrong != finding.kind.is_applied()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn code_is_a_line_without_its_free_text() {
        assert_eq!(super::code("10 print \"A:REM\"; X:REM \"HI"), "10PRINT\";X:REM");
    }
}
