//! Settles the numbers of a program, once it is known which of its tokens are numbers.

use super::program::{BEYOND_HOPE, Program};
use super::slots::{Kind, Slot, slots};
use super::state::{LineState, Other};
use super::totals;
use crate::cost::Bits;
use crate::edit::{Edit, overlap};
use crate::model::Token;
use crate::model::figures::data::{self, Item};
use crate::model::figures::jumps::Jumps;
use crate::model::figures::numbers::{Numbers, in_address};
use crate::model::figures::{Constants, Site};
use crate::noise::Zeros;
use crate::search::Seen;

/// What a line number's zero counts for beside a figure's, in telling how the figures' are read.
const LABEL_WEIGHT: f32 = 0.5;
/// Unless zeros are slashed, a number that reads as one is only doubted, short of this much evidence against it.
const AS_PRINTED: Bits = 9.0;
/// How far what is usual counts against what the shapes say. Only a slashed zero's shape says nothing.
const AGAINST_SHAPES: f32 = 0.7;
/// How many guesses at a number are kept after a first look, and how much dearer than the best they may be.
const SHORTLIST: (usize, Bits) = (6, 11.0);

pub fn settle(program: &mut Program, states: &mut [LineState]) {
    program.set_lines(states);
    let mut slots = weighed(program, states);
    // Line numbers show how a zero is read before a blank. The figures show how it is read everywhere else.
    if program.channel.is_slashed {
        let mut zeros = Zeros::default();
        for state in states.iter() {
            zeros.add_number(&state.number.to_string(), state.draft.label().seen, LABEL_WEIGHT);
        }
        for Slot { position, seen, figure, .. } in &slots {
            let seen = &states[*position].seen.text[seen.clone()];
            figure.guesses().iter().for_each(|guess| zeros.add_number(&guess.text, seen, guess.belief));
        }
        program.channel.learn_zeros(&zeros);
        slots = weighed(program, states);
    } else {
        for Slot { position, seen, span, figure, .. } in &mut slots {
            let LineState { best, seen: Seen { text, rivals, .. }, .. } = &states[*position];
            let is_undoubted = !rivals.iter().any(|rival| seen.contains(&rival.0));
            if is_undoubted && text[seen.clone()] == best.text[span.clone()] {
                figure.prefer(&text[seen.clone()], AS_PRINTED);
            }
        }
    }
    for line in slots.chunk_by(|a, b| a.position == b.position) {
        adopt(program, &mut states[line[0].position], line);
    }
}

/// Every figure of the program, with its guesses ranked.
fn weighed(program: &mut Program, states: &[LineState]) -> Vec<Slot> {
    let lines = states.iter().enumerate();
    let mut slots: Vec<Slot> = lines.flat_map(|(position, state)| slots(program, state, position)).collect();
    if !slots.iter().any(|slot| slot.figure.is_open()) {
        return Vec::new();
    }
    let numbers = weigh_numbers(program, states, of_kind(&mut slots, |kind| kind == Kind::Number));
    weigh_targets(program, states, of_kind(&mut slots, |kind| matches!(kind, Kind::Target(_))));
    weigh_data(
        program,
        states,
        &numbers,
        of_kind(&mut slots, |kind| matches!(kind, Kind::Datum | Kind::Pair)),
    );
    slots
}

fn of_kind(slots: &mut [Slot], is_wanted: fn(Kind) -> bool) -> Vec<&mut Slot> {
    slots.iter_mut().filter(|slot| is_wanted(slot.kind)).collect()
}

fn weigh_numbers(program: &mut Program, states: &[LineState], mut slots: Vec<&mut Slot>) -> Numbers {
    let mut numbers = Numbers::new(program.dialect, &program.words, &program.prose);
    let trust = if program.channel.is_slashed { 1.0 } else { AGAINST_SHAPES };
    let first_sites = sites(program, states, &slots);
    for (slot, site) in slots.iter_mut().zip(&first_sites) {
        slot.figure.weigh(|_, text| trust * numbers.cost(site, text));
        slot.figure.shorten(SHORTLIST);
    }
    for line in slots.chunk_by_mut(|a, b| a.position == b.position) {
        charge_troubles(program, &states[line[0].position], line);
    }
    let sites = sites(program, states, &slots);
    for (slot, site) in slots.iter_mut().zip(&sites) {
        slot.figure.weigh(|_, text| trust * numbers.cost(site, text));
    }
    slots.iter().zip(&sites).for_each(|(slot, site)| numbers.count(site, &slot.figure, 1.0));
    for (slot, site) in slots.iter_mut().zip(&sites) {
        let first_look = slot.figure.clone();
        numbers.count(site, &first_look, -1.0);
        slot.figure.weigh(|_, text| trust * numbers.cost(site, text));
        numbers.count(site, &first_look, 1.0);
    }
    numbers
}

/// The site of each number, among the best guesses at the others.
fn sites(program: &Program, states: &[LineState], slots: &[&mut Slot]) -> Vec<Site> {
    let lines = slots.chunk_by(|a, b| a.position == b.position).map(|line| {
        let best = &states[line[0].position].best;
        let mut tokens: Vec<Token> = program.words.tokens(&best.text, &best.lexemes);
        line.iter().for_each(|slot| tokens[slot.token].1 = slot.figure.best());
        (line, best, tokens)
    });
    let lines: Vec<_> = lines.collect();
    let mut constants = Constants::default();
    lines.iter().for_each(|(.., tokens)| constants.note(tokens));
    let mut sites = Vec::with_capacity(slots.len());
    for (line, best, tokens) in &lines {
        sites.extend(line.iter().map(|slot| {
            Site::of(tokens, slot.token, in_address(&best.lexemes[slot.token], &best.facts), &constants)
        }));
    }
    sites
}

/// Adds to each guess at a line's numbers the trouble that it makes there, such as being out of range.
fn charge_troubles(program: &mut Program, state: &LineState, line: &mut [&mut Slot]) {
    let position = line[0].position;
    program.leave_out(state, position);
    for slot in line.iter_mut().filter(|slot| slot.figure.is_open()) {
        let span = &slot.span;
        let trouble = |text: &str| {
            program
                .judge(state, position)
                .trouble(&Edit::new(span.clone(), text).applied_to(&state.best.text))
        };
        slot.figure.charge(trouble);
    }
    program.put_back(state, position);
}

fn weigh_targets(program: &Program, states: &[LineState], mut slots: Vec<&mut Slot>) {
    let mut jumps = program.language.jumps.clone();
    let weigh = |jumps: &Jumps, slot: &mut Slot| {
        if let Kind::Target(jump) = slot.kind {
            let from = states[slot.position].number;
            slot.figure.weigh(|_, text| jumps.cost(jump, from, text));
        }
    };
    slots.iter_mut().for_each(|slot| weigh(&jumps, slot));
    slots.iter().for_each(|slot| jumps.count(&slot.figure, 1.0));
    for slot in slots {
        let first_look = slot.figure.clone();
        jumps.count(&first_look, -1.0);
        weigh(&jumps, slot);
        jumps.count(&first_look, 1.0);
    }
}

fn weigh_data(program: &Program, states: &[LineState], numbers: &Numbers, slots: Vec<&mut Slot>) {
    let totalled = totals::rows(states);
    let mut items = Vec::new();
    let mut last_position = None;
    for slot in slots {
        let ends_line = slot.token + 1 == states[slot.position].best.lexemes.len();
        if ends_line && totalled.binary_search(&slot.position).is_ok() {
            slot.figure.weigh(|_, _| 0.0);
        } else {
            let starts_line = last_position.replace(slot.position) != Some(slot.position);
            items.push(Item { radix: slot.kind.radix(), figure: &mut slot.figure, starts_line });
        }
    }
    data::weigh(items, program.dialect.habits().opcodes, numbers);
}

/// Puts the best guesses into a line, and keeps the rest as its other readings.
fn adopt(program: &mut Program, state: &mut LineState, line: &[Slot]) {
    let open: Vec<&Slot> = line.iter().filter(|slot| slot.figure.is_open()).collect();
    let is_guess = |other: &Other| {
        state.is_another_number(other) && open.iter().any(|slot| overlap(&slot.span, &other.edit.span))
    };
    state.others = state.others.iter().filter(|other| !is_guess(other)).cloned().collect();
    let changed = open.iter().filter(|slot| state.best.text[slot.span.clone()] != *slot.figure.best());
    let edits: Vec<Edit> = changed.map(|slot| Edit::new(slot.span.clone(), slot.figure.best())).collect();
    if !program.revise(state, line[0].position, &edits) {
        return;
    }
    for slot in open {
        let growth = edits.iter().filter(|edit| edit.span.end <= slot.span.start).map(Edit::growth).sum();
        let start = slot.span.start.saturating_add_signed(growth);
        let span = start..start + slot.figure.best().len();
        let guesses = slot.figure.guesses()[1..].iter().filter(|guess| guess.extra < BEYOND_HOPE);
        state.others.extend(
            guesses.map(|guess| Other { edit: Edit::new(span.clone(), &*guess.text), extra: guess.extra }),
        );
    }
    state.others.sort_by(|a, b| a.extra.total_cmp(&b.extra));
}
