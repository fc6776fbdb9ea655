//! From runs of blocks to programs: their scores, their captions, and the runs that are one program after all.
//!
//! | A later run is more of an earlier one | if their numbers differ, and |
//! | --- | --- |
//! | Under another caption or heading | one jumps into the other or reads its DATA, or the prose says so |
//! | In the next input | the numbers go on |
//! | On a calculator, which has no numbers | the prose builds it up step by step |

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use typein_listing::{Block, Ranking, rank};
use typein_machine::picture::MARGIN_MARKS;
use typein_machine::{Dialect, DialectKind, Line};

use super::lead_in::LeadIn;
use super::links::Links;
use super::program::{Origin, Outline, Program, SLIGHT};
use super::runs::Run;
use crate::{Audience, Caption};

/// A page with more runs than this is a book or a magazine, which is full of tables.
const CROWD: usize = 12;
/// The most lines that a scrap of a table is mistaken for.
const SCRAP: usize = 3;
/// How many programs back the rest of one is looked for.
const LOOKED_BACK: usize = 16;
/// The greatest step in the numbers from the foot of one page to the head of the next.
const PAGE_TURN: u32 = 20;

/// What it adds to a machine's score to be named in the rows right above a listing, and in those around it.
const NAMED_ABOVE: f32 = 2.0;
const NAMED_NEARBY: f32 = 1.5;
const ROWS_ABOVE: usize = 6;
const ROWS_NEARBY: usize = 200;
/// The same for a dialect that typein lacks, against two for each of its words.
const NAMED_FOREIGN: usize = 3;

impl Outline {
    /// Makes programs of the runs that are enough for one, and puts them among the `others` in reading order.
    pub(super) fn join(&mut self, runs: Vec<Run>, others: Vec<Program>, dialects: &[&'static dyn Dialect]) {
        let is_crowded = runs.len() > CROWD * self.inputs.len();
        let mut ranked: Vec<(Program, Ranking)> =
            others.into_iter().map(|other| (other, Ranking::default())).collect();
        for Run { blocks, doubts, .. } in runs {
            let (ranking, rows) = (rank(&blocks, dialects), span(&blocks));
            let mut program = Program { doubts, ..Program::new(Origin::Printed(blocks), rows, &self.inputs) };
            self.score(&mut program, &ranking);
            if ranking.is_program && !(is_crowded && self.is_scrap(&program, &ranking)) {
                ranked.push((program, ranking));
            }
        }
        ranked.sort_by_key(|(program, _)| program.rows.start);
        let (mut programs, rankings): (Vec<Program>, Vec<Ranking>) = ranked.into_iter().unzip();
        self.read_captions(&mut programs);

        // A program that has taken in more has to be ranked again.
        let mut kept: Vec<Option<Ranking>> = Vec::new();
        let mut input = 0;
        for (program, ranking) in programs.into_iter().zip(rankings) {
            let opens_input = std::mem::replace(&mut input, program.input) < program.input;
            match self.continued_by(&program, opens_input) {
                Some(first) => {
                    let steps =
                        if program.kind() == DialectKind::Calculator { first + 1 } else { kept.len() };
                    let mut later = self.programs.split_off(steps);
                    later.push(program);
                    later.into_iter().for_each(|later| take_in(&mut self.programs[first], later));
                    kept.truncate(steps);
                    kept[first] = None;
                }
                None => {
                    self.programs.push(program);
                    kept.push(Some(ranking));
                }
            }
        }
        let mentions = self.names.by_row(&self.document.rows);
        let mut programs = std::mem::take(&mut self.programs);
        for (at, (program, ranking)) in programs.iter_mut().zip(kept).enumerate() {
            program.version = vec![at];
            if !program.blocks().is_empty() {
                let ranking = ranking.unwrap_or_else(|| rank(program.blocks(), dialects));
                self.score(program, &ranking);
                self.weigh_prose(program, &ranking, &mentions);
            }
        }
        self.programs = programs;
    }

    fn score(&self, program: &mut Program, ranking: &Ranking) {
        let score = |machine| ranking.scores.iter().find(|(dialect, _)| self.names.reads(machine, *dialect));
        program.scores = (0..self.names.count()).map(|machine| Some(score(machine)?.1)).collect();
        program.dialects = ranking.scores.iter().map(|&(dialect, _)| dialect).collect();
        program.foreign = ranking.foreign.iter().rev().max_by_key(|guess| guess.1).map(|guess| guess.0.name);
        program.lines = lines(program.blocks());
        program.name = program.blocks()[0].name.clone();
    }

    /// Lets the machines that the prose merely mentions count, for a program that it gives to none.
    fn weigh_prose(&self, program: &mut Program, ranking: &Ranking, mentions: &[(usize, Audience)]) {
        let Range { start, end } = program.rows;
        let within = |from: usize, to: usize| {
            let at = |row: usize| mentions.partition_point(|mention| mention.0 < row);
            mentions[at(from)..at(to)].iter().map(|(_, named)| named)
        };
        let above = within(start.saturating_sub(ROWS_ABOVE), start);
        let nearby = within(start.saturating_sub(ROWS_NEARBY), end + ROWS_NEARBY / 4);
        let is_named = |dialect: &str| nearby.clone().any(|named| named.foreign == Some(dialect));
        let guesses = ranking.foreign.iter().rev();
        let best =
            guesses.max_by_key(|(guess, words)| words + NAMED_FOREIGN * usize::from(is_named(guess.name)));
        program.foreign = best.map(|(guess, _)| guess.name);
        program.is_said_foreign =
            program.foreign.is_some_and(is_named) || program.kind() == DialectKind::Calculator;

        // A book that marks some lines for other machines has written the rest for none in particular.
        let is_marked =
            |row: &&typein_machine::Traced| row.trim_start().starts_with(|c| MARGIN_MARKS.contains(c));
        let marked = self.document.rows[start..end].iter().filter(is_marked).count();
        let is_generic = marked > 0 && 2 * marked < program.lines.len();
        for (machine, score) in program.scores.iter_mut().enumerate().filter(|_| program.audience.is_empty())
        {
            let names = |named: &Audience| named.machines.contains(&machine);
            let [is_above, is_nearby] = match is_generic {
                true => [Some(machine) == self.names.generic(); 2],
                false => [above.clone().any(names), nearby.clone().any(names)],
            };
            *score = score
                .map(|score| score + NAMED_ABOVE * f32::from(is_above) + NAMED_NEARBY * f32::from(is_nearby));
        }
    }

    /// Whether a run is a few rows of a table or a sentence: no line is legal BASIC, and no label calls it a program.
    fn is_scrap(&self, program: &Program, ranking: &Ranking) -> bool {
        program.lines.len() <= SCRAP
            && program.foreign.is_none()
            && program.kind() != DialectKind::Calculator
            && (program.kind() != DialectKind::Basic || ranking.legal == 0)
            && self
                .document
                .caption_above(0..program.rows.start)
                .is_none_or(|caption| caption.label.is_none())
    }

    /// Gives each program its gap, its caption, and the machines that those name.
    fn read_captions(&self, programs: &mut [Program]) {
        let mut reach = 0;
        let mut below = Vec::new();
        for (at, program) in programs.iter_mut().enumerate() {
            let start = if at == 0 { 0 } else { reach.max(self.inputs[program.input].rows.start) };
            program.gap = start.min(program.rows.start)..program.rows.start;
            program.caption = self.document.caption_above(program.gap.clone());
            reach = reach.max(program.rows.end);
            below.push(self.document.caption_below(reach..self.inputs[program.last_input].rows.end));
        }
        let hang_below = below.last().is_some_and(Option::is_some) && programs[0].label().is_none();
        for (program, below) in programs.iter_mut().zip(below) {
            if let Some(patch) = program.patch() {
                (program.caption, program.audience) = (patch.caption.clone(), patch.audience.clone());
            } else if self.inputs[program.input].is_native {
                program.caption = None;
            } else {
                program.caption = if hang_below { below } else { program.caption.take() };
                program.audience = self.audience(program);
            }
        }
    }

    /// The machines named by a program's caption, else by the sentence before it, else by its section's heading.
    fn audience(&self, program: &Program) -> Audience {
        let lead_in = LeadIn::read(&self.document, program.gap.clone());
        let heading = lead_in.heading.as_ref().map(|(heading, _)| self.names.in_title(heading));
        let claims = [
            program.caption.as_ref().map(|caption| self.names.in_title(&caption.title)),
            lead_in.introduces().then(|| (self.names.in_sentence(&lead_in.sentence), false)),
            heading.filter(|(_, firm)| *firm).map(|(named, _)| (named, false)),
        ];
        // A name that may be part of a title, or said in passing, counts only if the code agrees.
        let agrees = |audience: &Audience| {
            audience.machines.is_empty()
                || audience.machines.iter().any(|&machine| program.suits_family(&self.names, machine, SLIGHT))
        };
        let mut claims = claims.into_iter().flatten().filter(|(audience, _)| !audience.is_empty());
        claims
            .find(|(audience, firm)| *firm || agrees(audience))
            .map(|(audience, _)| audience)
            .unwrap_or_default()
    }

    /// The earlier program that this one is more of.
    fn continued_by(&self, next: &Program, opens_input: bool) -> Option<usize> {
        let recent = (0..self.count()).rev().take(LOOKED_BACK);
        let mut alike = recent
            .filter(|&at| self.programs[at].kind() == next.kind() && self.programs[at].patch().is_none());
        let last = alike
            .next()
            .filter(|&last| !self.programs[last].blocks().is_empty() && !next.blocks().is_empty())?;
        if opens_input || self.programs[last].last_input != next.input {
            return (opens_input && self.is_next_page(last, next)).then_some(last);
        }
        let lead_in = LeadIn::read(&self.document, next.gap.clone());
        match next.kind() {
            DialectKind::Calculator => self.first_step(next, &lead_in),
            DialectKind::Basic => {
                // "Add Listing 3 to Listing 1"
                let named = lead_in.labels();
                let is_named =
                    |&at: &usize| self.programs[at].label().is_some_and(|label| named.contains(&label));
                let first = alike.find(is_named).filter(|_| lead_in.says_to_add()).unwrap_or(last);
                is_more(&self.programs[first], next, &lead_in).then_some(first)
            }
            DialectKind::Assembly | DialectKind::Dump => None,
        }
    }

    /// Whether the first program of an input goes on with the last of those before.
    fn is_next_page(&self, last: usize, next: &Program) -> bool {
        let this = &self.programs[last];
        let (Some(end), Some(start)) = (this.lines.last(), next.lines.first()) else { return false };
        let is_alone = || self.programs[..last].iter().all(Program::is_snippet);
        next.kind() == DialectKind::Basic
            && end.number < start.number
            && (start.number - end.number <= PAGE_TURN || is_alone())
            && !self.are_versions(this, next)
            && crate::chain::loaded_as(&this.lines, &self.inputs[next.input].stem).is_none()
    }

    /// The step from which on a calculator's program is built up, if `next` is one more.
    fn first_step(&self, next: &Program, lead_in: &LeadIn) -> Option<usize> {
        if next.name.is_some() || next.label().is_some() || next.foreign.is_some() || lead_in.says_new() {
            return None;
        }
        let links = |program: &Program| Links::of(&program.lines, program.dialects[0]);
        let is_told = lead_in.tells_next_step() || lead_in.is_brief() && lead_in.heading.is_none();
        let (mut own, mut first) = (links(next), None);
        for (at, step) in self.programs.iter().enumerate().rev().take(LOOKED_BACK) {
            if step.kind() != next.kind()
                || step.input != next.input
                || step.blocks().is_empty()
                || restates(step, next)
            {
                break;
            }
            if is_told && own.resolve_in(&links(step)) || first.is_none() && lead_in.says_to_add() {
                first = Some(at);
            }
            if step.name.is_some()
                || step.label().is_some()
                || LeadIn::read(&self.document, step.gap.clone()).says_new()
            {
                break;
            }
        }
        first
    }
}

/// Whether a run of numbered lines is more of an earlier one in the same input.
fn is_more(first: &Program, next: &Program, lead_in: &LeadIn) -> bool {
    let is_for_another =
        !next.audience.is_empty() && !first.audience.is_empty() && next.audience != first.audience;
    if first.blocks().is_empty()
        || next.shared_numbers(first) > 0
        || first.foreign != next.foreign
        || is_for_another
    {
        return false;
    }
    let span = |program: &Program| (program.lines[0].number, program.lines[program.lines.len() - 1].number);
    let ((start, end), (next_start, next_end)) = (span(first), span(next));
    let is_apart = end < next_start || next_end < start;
    let [earlier, mut later] = [first, next].map(|program| Links::of(&program.lines, program.dialects[0]));
    let is_continued = next.caption.as_ref().is_some_and(Caption::is_continued)
        || next.label().is_some() && next.label() == first.label();
    let builds_on =
        next.label().is_none() && end < next_start && later.resolve_in(&earlier) && !lead_in.says_new();
    lead_in.says_to_add() && (later.is_data() || !lead_in.labels().is_empty() && next.label().is_some())
        || is_apart && (is_continued || earlier.needs(&later) || later.needs(&earlier) || builds_on)
}

/// Whether most lines of one of the two are the other's: a quotation, or the whole program after its pieces.
fn restates(a: &Program, b: &Program) -> bool {
    let (few, many) = if a.lines.len() < b.lines.len() { (a, b) } else { (b, a) };
    let known: BTreeSet<&str> = many.lines.iter().map(|line| line.text.as_str()).collect();
    let telling = || few.lines.iter().filter(|line| line.text.len() > "Then".len());
    2 * telling().filter(|line| known.contains(line.text.as_str())).count() > telling().count()
}

fn take_in(program: &mut Program, later: Program) {
    if let (Origin::Printed(blocks), Origin::Printed(more)) = (&mut program.origin, later.origin) {
        blocks.extend(more);
        (program.rows, program.lines) = (span(blocks), lines(blocks));
    }
    program.last_input = later.last_input;
    program.doubts.extend(later.doubts);
    if program.audience.is_empty() {
        program.audience = later.audience;
    }
}

fn span(blocks: &[Block]) -> Range<usize> {
    let end = blocks.iter().map(|block| block.rows.end).max().unwrap_or(0);
    blocks.first().map_or(end, |first| first.rows.start)..end
}

/// The lines as they would be after typing them all.
fn lines(blocks: &[Block]) -> Vec<Line> {
    let all = blocks.iter().flat_map(|block| &block.lines).cloned();
    if blocks[0].kind == DialectKind::Basic {
        all.map(|line| (line.number, line)).collect::<BTreeMap<_, _>>().into_values().collect()
    } else {
        all.zip(1..).map(|(line, number)| Line { number, ..line }).collect()
    }
}
