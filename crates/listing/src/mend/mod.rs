//! Repairs the lines of one program.
//!
//! 1. Only the lines that do not parse are searched.
//! 2. Their repairs give the chance that the text is a scan. If it was likelier typed, they are made again as slips
//!    of the hand. Otherwise all lines are read again for a few rounds. Each round
//!    learns from the last how this document is misread and what this program says, so what grammar forced in
//!    one line decides where grammar is silent in another.
//! 3. What no one line can tell is weighed over all of them: [`names`], the [`wording`] of strings, and the
//!    [`figures`].
//! 4. Totals in the DATA and printed checksums [choose](amend) among the readings that are left.
//! 5. Each change is [explained](explain).

mod amend;
mod explain;
mod figures;
mod judge;
mod labels;
mod marks;
mod names;
mod odds;
mod pool;
mod program;
mod proof;
mod slots;
mod state;
mod strings;
mod totals;
mod wording;

use typein_machine::{Dialect, Finding, Line, Meaning, Token};

use crate::Alternative;
use crate::cost::{Bits, when};
use crate::cut::Draft;
use crate::fitted::Features;
use crate::grammar;
use crate::model::{Class, Prose, crunched, spelling};
use crate::noise::{Channel, Tally, chance_scanned};
use crate::search::{Graph, Slip};
pub use odds::is_worth_reporting;
use pool::Effort;
use program::Program;
use proof::ChecksumEvidence;
use state::LineState;

/// Checksums, or so many wrapped lines, show that a text was printed. That counts as this many misreadings towards
/// its being a scan.
const FEWEST_WRAPS: usize = 3;
const PRINTED: f32 = 2.0;
/// And one letter that was read twice as this many.
const ECHO: f32 = 3.0;
const ROUNDS: [Round; 3] = [Round::Second, Round::Later, Round::Last];
/// What a line that cannot be mended adds to the [`effort`].
const UNREADABLE: Bits = 20.0;
/// Longer lines are left as they are. No machine takes them.
const LONGEST_LINE: usize = 600;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Round {
    /// Only the lines that are illegal, or that their checksums refute.
    First,
    /// Those of a typed listing that were mended, and any that may have the same slips.
    Typed,
    /// Every line of a scan.
    Second,
    /// The lines that are still wrong or in doubt.
    Later,
    /// Those in doubt, with no more searching.
    Last,
}

/// The repaired lines, one for each draft, each with the findings about it.
pub fn mend(
    dialect: &dyn Dialect,
    drafts: &[Draft],
    rivals: &[Alternative],
    prose: Prose,
) -> Vec<(Line, Vec<Finding>)> {
    let (mut program, states) = solve(Program::new(dialect, drafts, prose), drafts, rivals);
    (0..states.len()).map(|position| explain::finish(&mut program, &states, position)).collect()
}

/// One line after repair.
pub struct Decisions {
    pub line: Line,
    /// The readings that the search finds for it, each as a whole line.
    pub readings: Vec<(String, Features)>,
    /// Its findings, and those that were too unlikely to report.
    pub findings: Vec<(Finding, Features)>,
}

/// The same repair, with the evidence behind it.
pub fn observe(dialect: &dyn Dialect, drafts: &[Draft], rivals: &[Alternative]) -> Vec<Decisions> {
    let (mut program, states) = solve(Program::new(dialect, drafts, Prose::default()), drafts, rivals);
    let trie = program.vocabulary();
    let decisions = |(position, state): (usize, &LineState)| {
        let (line, findings) = explain::weigh(&mut program, &states, position);
        program.leave_out(state, position);
        let (graph, judge) = (Graph::new(&state.seen, &program.channel), program.judge(state, position));
        let is_searched = state.best.is_legal && (program.is_scan() || !state.was_legal);
        let readings = if is_searched {
            judge.readings(&graph, &trie, Effort::Wide, state.readings()).0
        } else {
            Vec::new()
        };
        let legal = readings.into_iter().filter(|reading| reading.is_legal);
        let readings =
            legal.map(|reading| (program.listed(state, &reading.text), reading.features)).collect();
        program.put_back(state, position);
        Decisions { line, readings, findings }
    };
    states.iter().enumerate().map(decisions).collect()
}

fn solve<'a>(
    program: Program<'a>,
    drafts: &'a [Draft],
    rivals: &[Alternative],
) -> (Program<'a>, Vec<LineState<'a>>) {
    let (mut program, mut states) = first_round(program, drafts, rivals, Effort::Wide);
    let slips = tally(&states, |line| line.forced.iter().collect());
    let is_certain =
        states.iter().any(|state| state.seen.is_pictured) || labels::are_misread(program.dialect, drafts);
    let is_wrapped = drafts.iter().filter(|draft| !draft.seams.is_empty()).count() >= FEWEST_WRAPS;
    let unreadable = states.iter().filter(|state| !state.best.is_legal && !state.has_clash).count();
    let signs = labels::signs_of_a_scan(drafts)
        + spoiled_bytes(&program, &states)
        + when(states.iter().any(has_echo), ECHO)
        + when(program.proof.is_some() || is_wrapped, PRINTED)
        + (unreadable as f32 / 2.0).min(1.0);
    let scanned = |tally: &Tally| chance_scanned(drafts.len(), tally, signs + (tally.lowered as f32).sqrt());
    program.scanned = if is_certain { 1.0 } else { scanned(&slips) };
    if program.is_scan() {
        program.brackets = strings::brackets(&program, &states);
        program.has_codes = strings::has_codes(&program, &states);
        for round in ROUNDS {
            program.language.has_hex_bytes |= has_hex_bytes(&states);
            labels::renumber(&mut program, &mut states, round == Round::Second);
            let slips = tally(&states, LineState::telling_slips);
            (program.channel, program.scanned) =
                (Channel::learn(&slips), program.scanned.max(scanned(&slips)));
            if round == Round::Second {
                program.forget_detours(&mut states);
            }
            program.read_all(&mut states, round, Effort::Wide);
        }
        names::settle(&mut program, &mut states);
        wording::settle(&mut program, &mut states);
    } else {
        program.channel = Channel::of_typist(&slips);
        program.read_all(&mut states, Round::Typed, Effort::Wide);
    }
    figures::settle(&mut program, &mut states);
    totals::settle(&mut program, &mut states);
    proof::settle(&mut program, &mut states);
    program.noise = odds::noise(&states);
    (program, states)
}

/// The cost of the look-alikes that it takes to make these lines legal.
pub fn effort(dialect: &dyn Dialect, drafts: &[Draft]) -> Bits {
    let cost = |state: &LineState| {
        if state.best.is_legal { state.best.misreadings.min(UNREADABLE) } else { UNREADABLE }
    };
    first_round(Program::new(dialect, drafts, Prose::default()), drafts, &[], Effort::Narrow)
        .1
        .iter()
        .map(cost)
        .sum()
}

/// Learns from the lines that are legal as seen, and mends the others as far as that allows.
fn first_round<'a>(
    mut program: Program<'a>,
    drafts: &'a [Draft],
    rivals: &[Alternative],
    most: Effort,
) -> (Program<'a>, Vec<LineState<'a>>) {
    let mut states: Vec<LineState> = drafts.iter().map(|draft| program.admit(draft, rivals)).collect();
    for (position, state) in states.iter().enumerate() {
        program.usage.add(position, &state.best.facts);
    }
    program.language.has_hex_bytes = has_hex_bytes(&states);
    program.set_lines(&states);
    program.survey(&states);
    let clashes =
        crunched::clashes(program.dialect, &Vec::from_iter(states.iter().map(|line| &*line.seen.text)));
    for (position, state) in states.iter_mut().enumerate() {
        state.has_clash =
            clashes.iter().any(|clash| !clash.places(program.dialect, &state.seen.text).is_empty());
        program.usage.remove(position, &state.best.facts);
        state.best = program.judge(state, position).weigh(state.seen.text.clone(), 0.0);
        program.take_in(state, position);
    }
    program.proof = ChecksumEvidence::detect(&program, &states);
    program.read_all(&mut states, Round::First, most);
    (program, states)
}

/// Whether there is anything for [`mend`] to do.
pub fn is_needed(dialect: &dyn Dialect, drafts: &[Draft], rivals: &[Alternative]) -> bool {
    let is_sound = |draft: &Draft| {
        draft.checksum.is_none()
            && labels::literal(draft).is_some()
            && grammar::is_whole(dialect, &draft.text)
    };
    !rivals.is_empty() || !drafts.iter().all(is_sound) || labels::are_misread(dialect, drafts)
}

/// Whether a name has one letter in both its cases side by side, as from an engine that wavers and never from a typist.
fn has_echo(LineState { best, .. }: &LineState) -> bool {
    let names = best.lexemes.iter().filter(|lexeme| lexeme.class == Class::Name);
    let mut pairs =
        names.filter_map(|name| <[u8; 2]>::try_from(&best.text.as_bytes()[name.span.clone()]).ok());
    pairs.any(|[first, second]| first != second && first.eq_ignore_ascii_case(&second))
}

/// How many misreadings it counts as that DATA in hexadecimal has other items, all of which are legal.
fn spoiled_bytes(program: &Program, states: &[LineState]) -> f32 {
    let is_spoiled = |LineState { best, .. }: &&LineState| {
        let items = best.lexemes.iter().filter(|lexeme| lexeme.class == Class::Datum);
        let items = items.map(|item| &best.text[item.span.clone()]);
        // A row of short words may pass for bytes, but has no digits.
        items.clone().any(|item| program.language.item(item) == spelling::Item::Word)
            && items.filter(|item| item.contains(char::is_numeric)).count() > 1
    };
    when(program.language.has_hex_bytes, states.iter().filter(is_spoiled).count() as f32)
}

/// Whether most items of DATA have two characters, and many of those are hexadecimal and no more.
fn has_hex_bytes(states: &[LineState]) -> bool {
    let items = states.iter().flat_map(|LineState { best, .. }| {
        let data = best.facts.iter().filter(|fact| fact.meaning == Meaning::Token(Token::Datum));
        data.map(|fact| &best.text[fact.span.clone()])
    });
    let pairs = items.clone().filter(|item| item.len() == 2);
    let lettered = pairs.clone().filter(|pair| spelling::is_hex(pair) && pair.contains(['A', 'C', 'E', 'F']));
    2 * pairs.clone().count() > items.count() && 5 * lettered.count() > pairs.count()
}

/// What the lines' best readings say about how the document is misread. The insides of strings and remarks
/// say nothing, as nothing checks them.
fn tally<'a>(states: &[LineState<'a>], slips: impl for<'p> Fn(&'p LineState<'a>) -> Vec<&'p Slip>) -> Tally {
    let mut tally = Tally::default();
    for state in states {
        labels::count(&mut tally, state.draft.label().seen, state.number);
        if !state.best.is_legal {
            continue;
        }
        let mut checked = String::new();
        for lexeme in &state.best.lexemes {
            let text = &state.best.text[lexeme.span.clone()];
            match lexeme.class {
                Class::Text => checked.extend(text.matches(['"', '{', '}'])),
                Class::Remark => {}
                Class::Target => {
                    tally.checked(text);
                    checked.push_str(text);
                }
                _ => checked.push_str(text),
            }
        }
        tally.printed(&checked);
        for slip in slips(state) {
            match slip.is_echo {
                true => tally.echoed(),
                false => tally.misread(&slip.edit.text, &state.seen.text[slip.edit.span.clone()]),
            }
        }
        for Slip { edit, .. } in state.forced.iter().filter(|slip| !slip.is_echo) {
            tally.may_be_misread(&edit.text, &state.seen.text[edit.span.clone()]);
        }
    }
    tally
}
