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
mod patient;
mod program;
mod proof;
mod slots;
mod strings;
mod totals;
mod wording;

use typein_machine::{Dialect, Finding, Line, Meaning, Token};

use crate::Rival;
use crate::cost::{Bits, when};
use crate::cut::Draft;
use crate::fitting::Decisions;
use crate::grammar;
use crate::model::{Class, Prose, crunched, spelling};
use crate::noise::{Channel, Tally, chance_scanned};
use crate::search::{Breadth, Graph, Slip};
pub use odds::is_worth_reporting;
use patient::Patient;
use program::Program;
use proof::Proof;

/// Checksums show that a text was printed, which counts as this many misreadings towards its being a scan.
const PRINTED: f32 = 2.0;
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
    /// The lines that are not settled.
    Later,
    /// The same, but for those that have no legal reading by now.
    Last,
}

/// The repaired lines, one for each draft, each with the findings about it.
pub fn mend(
    dialect: &dyn Dialect,
    drafts: &[Draft],
    rivals: &[Rival],
    prose: Prose,
) -> Vec<(Line, Vec<Finding>)> {
    let (mut program, patients) = solve(Program::new(dialect, drafts, prose), drafts, rivals);
    (0..patients.len()).map(|position| explain::finish(&mut program, &patients, position)).collect()
}

/// The same repair, with the evidence behind it.
pub fn observe(dialect: &dyn Dialect, drafts: &[Draft], rivals: &[Rival]) -> Vec<Decisions> {
    let (mut program, patients) = solve(Program::new(dialect, drafts, Prose::default()), drafts, rivals);
    let trie = program.vocabulary();
    let decisions = |(position, patient): (usize, &Patient)| {
        let (line, findings) = explain::weigh(&mut program, &patients, position);
        program.leave_out(patient, position);
        let (graph, judge) = (Graph::new(&patient.seen, &program.channel), program.judge(patient, position));
        let is_searched = patient.best.is_legal && (program.is_scan() || !patient.was_legal);
        let readings = if is_searched { judge.readings(&graph, &trie, Breadth::Any) } else { Vec::new() };
        let legal = readings.into_iter().filter(|reading| reading.is_legal);
        let readings =
            legal.map(|reading| (program.listed(patient, &reading.text), reading.features)).collect();
        program.put_back(patient, position);
        Decisions { line, readings, findings }
    };
    patients.iter().enumerate().map(decisions).collect()
}

fn solve<'a>(program: Program<'a>, drafts: &'a [Draft], rivals: &[Rival]) -> (Program<'a>, Vec<Patient<'a>>) {
    let (mut program, mut patients) = first_round(program, drafts, rivals);
    let slips = tally(&patients, |line| line.forced.iter().collect());
    let is_certain = patients.iter().any(|patient| patient.seen.is_pictured)
        || labels::are_misread(program.dialect, drafts);
    let signs = labels::signs_of_a_scan(drafts) + when(program.proof.is_some(), PRINTED);
    let scanned = |tally: &Tally| chance_scanned(drafts.len(), tally, signs + (tally.lowered as f32).sqrt());
    program.scanned = if is_certain { 1.0 } else { scanned(&slips) };
    if program.is_scan() {
        program.brackets = strings::brackets(&program, &patients);
        for round in ROUNDS {
            labels::renumber(&mut program, &mut patients, round == Round::Second);
            let slips = tally(&patients, Patient::telling_slips);
            (program.channel, program.scanned) =
                (Channel::learn(&slips), program.scanned.max(scanned(&slips)));
            program.read_all(&mut patients, round);
        }
        names::settle(&mut program, &mut patients);
        wording::settle(&mut program, &mut patients);
    } else {
        program.channel = Channel::of_typist(&slips);
        program.read_all(&mut patients, Round::Typed);
    }
    figures::settle(&mut program, &mut patients);
    totals::settle(&mut program, &mut patients);
    proof::settle(&mut program, &mut patients);
    program.noise = odds::noise(&patients);
    (program, patients)
}

/// The cost of the misreadings that it takes to make these lines legal, by the prior alone.
pub fn effort(dialect: &dyn Dialect, drafts: &[Draft]) -> Bits {
    let cost = |patient: &Patient| {
        if patient.best.is_legal { patient.best.misreadings.min(UNREADABLE) } else { UNREADABLE }
    };
    first_round(Program::new(dialect, drafts, Prose::default()), drafts, &[]).1.iter().map(cost).sum()
}

/// Learns from the lines that are legal as seen, and mends the others as far as that allows.
fn first_round<'a>(
    mut program: Program<'a>,
    drafts: &'a [Draft],
    rivals: &[Rival],
) -> (Program<'a>, Vec<Patient<'a>>) {
    let mut patients: Vec<Patient> = drafts.iter().map(|draft| program.admit(draft, rivals)).collect();
    for (position, patient) in patients.iter().enumerate() {
        program.usage.add(position, &patient.best.facts);
    }
    program.language.has_hex_bytes = has_hex_bytes(&patients);
    program.set_lines(&patients);
    let clashes =
        crunched::clashes(program.dialect, &Vec::from_iter(patients.iter().map(|line| &*line.seen.text)));
    for (position, patient) in patients.iter_mut().enumerate() {
        patient.has_clash =
            clashes.iter().any(|clash| !clash.places(program.dialect, &patient.seen.text).is_empty());
        program.usage.remove(position, &patient.best.facts);
        patient.best = program.judge(patient, position).weigh(patient.seen.text.clone(), 0.0);
        program.take_in(patient, position);
    }
    program.proof = Proof::detect(&program, &patients);
    program.read_all(&mut patients, Round::First);
    (program, patients)
}

/// Whether there is anything for [`mend`] to do.
pub fn is_needed(dialect: &dyn Dialect, drafts: &[Draft], rivals: &[Rival]) -> bool {
    let is_sound = |draft: &Draft| {
        draft.checksum.is_none()
            && labels::literal(draft).is_some()
            && grammar::is_whole(dialect, &draft.text)
    };
    !rivals.is_empty() || !drafts.iter().all(is_sound) || labels::are_misread(dialect, drafts)
}

/// Whether most items of DATA have two characters, and many of those are hexadecimal and no more.
fn has_hex_bytes(patients: &[Patient]) -> bool {
    let items = patients.iter().flat_map(|Patient { seen, best, .. }| {
        let data = best.facts.iter().filter(|fact| fact.meaning == Meaning::Token(Token::Datum));
        data.map(|fact| &seen.text[fact.span.clone()])
    });
    let pairs = items.clone().filter(|item| item.len() == 2);
    let lettered = pairs.clone().filter(|pair| spelling::is_hex(pair) && pair.contains(['A', 'C', 'E', 'F']));
    2 * pairs.clone().count() > items.count() && 5 * lettered.count() > pairs.count()
}

/// What the lines' best readings say about how the document is misread. The insides of strings and remarks
/// say nothing, as nothing checks them.
fn tally<'a>(patients: &[Patient<'a>], slips: impl for<'p> Fn(&'p Patient<'a>) -> Vec<&'p Slip>) -> Tally {
    let mut tally = Tally::default();
    for patient in patients {
        labels::count(&mut tally, patient.draft.label().seen, patient.number);
        if !patient.best.is_legal {
            continue;
        }
        let mut checked = String::new();
        for lexeme in &patient.best.lexemes {
            let text = &patient.best.text[lexeme.span.clone()];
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
        for slip in slips(patient) {
            match slip.is_echo {
                true => tally.echoed(),
                false => tally.misread(&slip.edit.text, &patient.seen.text[slip.edit.span.clone()]),
            }
        }
        for Slip { edit, .. } in patient.forced.iter().filter(|slip| !slip.is_echo) {
            tally.may_be_misread(&edit.text, &patient.seen.text[edit.span.clone()]);
        }
    }
    tally
}
