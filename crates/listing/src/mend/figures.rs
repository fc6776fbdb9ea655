//! Settles the numbers of a program, once it is known which of its tokens are numbers.

use std::collections::BTreeMap;

use super::program::{BEYOND_HOPE, Program};
use super::slots::{Kind, Slot, slots};
use super::state::{LineState, Other};
use super::totals;
use crate::cost::Bits;
use crate::edit::{Edit, overlap};
use crate::model::context::{Constants, Site};
use crate::model::counts::{Counts, Sighting};
use crate::model::figures::NumberCandidates;
use crate::model::figures::data::{self, Addresses, Item};
use crate::model::jumps::Jumps;
use crate::model::numbers::{Numbers, Numeral};
use crate::model::{Class, spelling};
use crate::noise::{Channel, Zeros};
use crate::search::Seen;

/// What a line number's zero counts for beside a figure's, in telling how the figures' are read.
const LABEL_WEIGHT: f32 = 0.5;
/// Unless zeros are slashed, a number that reads as one is only doubted, short of this much evidence against it.
const AS_PRINTED: Bits = 9.0;
/// Less will do where the line numbers show the same digit misread in the same way.
const DESPITE_A_HABIT: Bits = 1.0;
/// How far what is usual counts against what the shapes say. Only a slashed zero's shape says nothing.
const AGAINST_SHAPES: f32 = 0.85;
/// How many guesses at a number are kept after a first look, and how much dearer than the best they may be.
const SHORTLIST: (usize, Bits) = (6, 11.0);
/// A guess that is believed less than this teaches nothing.
const NEGLIGIBLE: f32 = 0.01;
/// From this size on, numbers come in series: the addresses of one chip, the codes of one picture. So each
/// counts a little for its neighbours.
const IN_SERIES: u32 = 32;
const NEIGHBOURS: [(i32, f32); 4] = [(-2, 0.1), (-1, 0.2), (1, 0.2), (2, 0.1)];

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
        let digits = lettered_digits(states, &slots);
        if digits.values().sum::<f32>() > 1.5 {
            program.channel.learn_digits(&digits);
            slots = weighed(program, states);
        }
        for Slot { position, seen, span, figure, .. } in &mut slots {
            let LineState { best, seen: Seen { text, rivals, .. }, .. } = &states[*position];
            let is_undoubted = !rivals.iter().any(|rival| seen.contains(&rival.0));
            if is_undoubted && text[seen.clone()] == best.text[span.clone()] {
                let (text, guess) = (&text[seen.clone()], figure.best());
                let differences = guess.chars().zip(text.chars()).filter(|pair| pair.0 != pair.1);
                let mut rules = differences
                    .map(|(printed, seen)| program.channel.rule(&printed.to_string(), &seen.to_string()));
                let is_habit =
                    guess.len() == text.len() && rules.all(|rule| rule.is_some_and(|rule| rule.count > 0));
                figure.prefer(text, if is_habit { DESPITE_A_HABIT } else { AS_PRINTED });
            }
        }
    }
    for line in slots.chunk_by(|a, b| a.position == b.position) {
        adopt(program, &mut states[line[0].position], line);
    }
}

/// How often each digit is believed to have been seen as each letter that stands for more than one.
fn lettered_digits(states: &[LineState], slots: &[Slot]) -> BTreeMap<(char, char), f32> {
    let mut beliefs = BTreeMap::new();
    for Slot { position, seen, figure, .. } in slots {
        let seen = &states[*position].seen.text[seen.clone()];
        for guess in figure
            .guesses()
            .iter()
            .filter(|guess| guess.text.len() == seen.len() && guess.belief > NEGLIGIBLE)
        {
            let pairs = guess
                .text
                .chars()
                .zip(seen.chars())
                .filter(|pair| pair.0 != pair.1 && pair.1.is_alphabetic());
            let open = pairs.filter(|pair| Channel::is_several_digits(&pair.1.to_string()));
            open.for_each(|pair| *beliefs.entry(pair).or_default() += guess.belief);
        }
    }
    beliefs
}

/// Every figure of the program, with its guesses ranked.
fn weighed(program: &mut Program, states: &[LineState]) -> Vec<Slot> {
    let lines = states.iter().enumerate();
    let mut slots: Vec<Slot> = lines.flat_map(|(position, state)| slots(program, state, position)).collect();
    if !slots.iter().any(|slot| slot.figure.is_open()) {
        return Vec::new();
    }
    let beliefs = weigh_numbers(program, states, of_kind(&mut slots, |kind| kind == Kind::Number));
    weigh_targets(program, states, of_kind(&mut slots, |kind| matches!(kind, Kind::Target(_))));
    weigh_data(
        program,
        states,
        &|address| program.language.stock.numbers.address(address, &beliefs),
        of_kind(&mut slots, |kind| matches!(kind, Kind::Datum | Kind::Pair)),
    );
    slots
}

fn of_kind(slots: &mut [Slot], is_wanted: fn(Kind) -> bool) -> Vec<&mut Slot> {
    slots.iter_mut().filter(|slot| is_wanted(slot.kind)).collect()
}

/// Gives what the program is believed to have at each site.
fn weigh_numbers(program: &mut Program, states: &[LineState], mut slots: Vec<&mut Slot>) -> Counts {
    let (stock, mut beliefs) = (program.language.stock.clone(), Counts::default());
    let (numbers, trust) = (&stock.numbers, if program.channel.is_slashed { 1.0 } else { AGAINST_SHAPES });
    for stated in program.prose.numbers().map(|number| Numeral::new(number, &numbers.landmarks)) {
        numbers.lesson(&Site::NOWHERE, &stated, |sighting| beliefs.add(sighting, 1.0));
    }
    let weigh = |figure: &mut NumberCandidates, site: &Site, beliefs: &Counts| {
        figure.weigh(|_, text| {
            let cost = numbers.cost(site, &Numeral::new(text, &numbers.landmarks), beliefs);
            trust * (cost + spelling::oddness(Class::Number, text))
        })
    };
    let first_sites = sites(program, states, &slots);
    for (slot, site) in slots.iter_mut().zip(&first_sites) {
        weigh(&mut slot.figure, site, &beliefs);
        slot.figure.shorten(SHORTLIST);
    }
    for line in slots.chunk_by_mut(|a, b| a.position == b.position) {
        charge_troubles(program, &states[line[0].position], line);
    }
    let sites = sites(program, states, &slots);
    slots.iter_mut().zip(&sites).for_each(|(slot, site)| weigh(&mut slot.figure, site, &beliefs));
    let lessons =
        Vec::from_iter(slots.iter().zip(&sites).map(|(slot, site)| lesson(numbers, site, &slot.figure)));
    let learn = |beliefs: &mut Counts, lesson: &[(Sighting, f32)], sign: f32| {
        lesson.iter().for_each(|&(sighting, belief)| beliefs.add(sighting, sign * belief))
    };
    lessons.iter().for_each(|lesson| learn(&mut beliefs, lesson, 1.0));
    for ((slot, site), lesson) in
        slots.iter_mut().zip(&sites).zip(&lessons).filter(|it| it.0.0.figure.is_open())
    {
        learn(&mut beliefs, lesson, -1.0);
        weigh(&mut slot.figure, site, &beliefs);
        learn(&mut beliefs, lesson, 1.0);
    }
    beliefs
}

/// What a figure teaches the others, each thing with the belief in it.
fn lesson(numbers: &Numbers, site: &Site, figure: &NumberCandidates) -> Vec<(Sighting, f32)> {
    let mut lesson = Vec::new();
    let mut teach =
        |numeral: &Numeral, belief| numbers.lesson(site, numeral, |sighting| lesson.push((sighting, belief)));
    for guess in figure.guesses().iter().filter(|guess| guess.belief > NEGLIGIBLE) {
        let numeral = Numeral::new(&guess.text, &numbers.landmarks);
        teach(&numeral, guess.belief);
        let in_series = numeral.value.filter(|&value| value >= IN_SERIES || site.base.is_some());
        for (value, share) in
            NEIGHBOURS.iter().filter_map(|&(step, share)| Some((in_series?.checked_add_signed(step)?, share)))
        {
            teach(&Numeral::new(&value.to_string(), &numbers.landmarks), guess.belief * share);
        }
    }
    lesson
}

/// The site of each number, among the best guesses at the others.
fn sites(program: &mut Program, states: &[LineState], slots: &[&mut Slot]) -> Vec<Site> {
    let language = &mut program.language;
    let guessed = |line: &[&mut Slot]| {
        let mut symbols = states[line[0].position].best.symbols.clone();
        line.iter()
            .for_each(|slot| symbols[slot.token] = language.symbol(Class::Number, slot.figure.best(), 0));
        symbols
    };
    let lines = || slots.chunk_by(|a, b| a.position == b.position);
    let symbols = Vec::from_iter(lines().map(guessed));
    language.constants = Constants::of(symbols.iter().map(Vec::as_slice));
    let mut sites = Vec::with_capacity(slots.len());
    for (line, symbols) in lines().zip(&symbols) {
        let (mut wanted, mut tokens) = (line.iter().peekable(), 0..);
        language.walk(program.loops.context(line[0].position), symbols, |context, _| {
            let token = tokens.next();
            sites.extend(wanted.next_if(|slot| Some(slot.token) == token).map(|_| context.site()));
        });
    }
    sites
}

/// Adds to each guess at a line's numbers the trouble that it makes there, such as being out of range.
fn charge_troubles(program: &mut Program, state: &LineState, line: &mut [&mut Slot]) {
    let position = line[0].position;
    program.usage.remove(position, &state.best.facts);
    for slot in line.iter_mut().filter(|slot| slot.figure.is_open()) {
        let span = &slot.span;
        let trouble = |text: &str| {
            program.judge(state, position).trouble(Edit::new(span.clone(), text).applied_to(&state.best.text))
        };
        slot.figure.charge(trouble);
    }
    program.usage.add(position, &state.best.facts);
}

fn weigh_targets(program: &Program, states: &[LineState], mut slots: Vec<&mut Slot>) {
    let mut jumps = program.language.jumps.clone();
    let weigh = |jumps: &Jumps, slot: &mut Slot| {
        if let Kind::Target(jump) = slot.kind {
            let from = states[slot.position].number;
            slot.figure.weigh(|_, text| jumps.cost(jump, from, text));
        }
    };
    let count = |jumps: &mut Jumps, figure: &NumberCandidates, sign: f32| {
        figure.guesses().iter().for_each(|guess| jumps.count(&guess.text, sign * guess.belief))
    };
    slots.iter_mut().for_each(|slot| weigh(&jumps, slot));
    slots.iter().for_each(|slot| count(&mut jumps, &slot.figure, 1.0));
    for slot in slots {
        let first_look = slot.figure.clone();
        count(&mut jumps, &first_look, -1.0);
        weigh(&jumps, slot);
        count(&mut jumps, &first_look, 1.0);
    }
}

fn weigh_data(program: &Program, states: &[LineState], addresses: Addresses, slots: Vec<&mut Slot>) {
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
    data::weigh(items, program.dialect.habits().opcodes, addresses);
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
