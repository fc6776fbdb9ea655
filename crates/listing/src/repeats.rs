//! Lines that have the same number. The later replaces the earlier, as on the machine, and never silently.
//!
//! If one of the two stands where the page's count skips a step, that number is suggested for it.

use std::collections::BTreeMap;

use typein_machine::{Finding, Kind, Line};

use crate::segment::about_row;

/// The findings about the lines that are replaced. `lines` are in the order of the page.
pub fn findings(lines: &[&Line]) -> Vec<Finding> {
    let mut steps = BTreeMap::new();
    for step in lines.windows(2).filter_map(|pair| pair[1].number.checked_sub(pair[0].number)) {
        *steps.entry(step).or_insert(0) += usize::from(step > 0);
    }
    let step = steps.into_iter().rev().max_by_key(|&(_, count)| count).map_or(0, |(step, _)| step);
    let last: BTreeMap<u32, usize> = lines.iter().map(|line| line.number).zip(0..).collect();
    let gap_at = |at: usize| {
        let number = lines[at.checked_sub(1)?].number.checked_add(step)?;
        let (own, next) = (lines[at].number, lines.get(at + 1)?.number);
        // A line that merely follows the end of one part stands in no gap.
        let is_gap = next - number.min(next) <= step || own == lines[at - 1].number || own == next;
        (number < next && is_gap && !last.contains_key(&number)).then_some(number)
    };

    let mut findings = Vec::new();
    for (at, earlier) in lines.iter().enumerate() {
        let (number, later) = (earlier.number, lines[last[&earlier.number]]);
        if earlier.body() == later.body() {
            continue;
        }
        let why = format!("a later line {number} replaces this one, which was {}", earlier.body());
        let lost = Finding { line: Some(number), ..about_row(Kind::Suspect, &earlier.text, &why) };
        if let Some(free) = gap_at(last[&number]) {
            let digits = later.text.len() - later.text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
            let why = format!("there is a line {number} already, and {free} is missing here");
            findings.push(Finding::at(Kind::Suspect, later, 0..digits, why).reading(free.to_string()));
            findings.push(lost.adding(earlier.text.as_str()));
        } else if let Some(free) = gap_at(at) {
            let why = format!("{why}, and {free} is missing here");
            findings.push(Finding { why, ..lost }.adding(format!("{free} {}", earlier.body())));
        } else {
            findings.push(lost);
        }
    }
    findings
}
