//! Names that are misread the same way in several lines.
//!
//! One line at a time they cannot be mended, as each vouches for the others: `AS` is set here and read there,
//! in a program that is full of `A$`. So here a name is weighed against its look-alikes in all its lines at once.

use std::collections::BTreeMap;

use super::program::Program;
use super::state::LineState;
use crate::cost::{Bits, when};
use crate::edit::{self, Edit};
use crate::grammar::is_whole;
use crate::model::{Class, spelling};
use crate::search::{Graph, Seen, Trie};

/// The odds against a program having two names that look so alike.
const TWO_NAMES: Bits = 7.0;
/// An engine that has misread a name once does so again at no more than this.
const AGAIN: Bits = 2.0;
/// Unless the article has the other name, no dearer misreading is supposed in several lines at once.
const PLAUSIBLE: Bits = 8.5;
/// What the troubles of a name count for at most, however many lines it has them in.
const MOST_TROUBLE: Bits = 8.0;

/// Where a name stands: in which line, and as which token.
type Uses = Vec<(usize, usize)>;

pub fn settle(program: &mut Program, states: &mut [LineState]) {
    let mut names: BTreeMap<String, Uses> = BTreeMap::new();
    for (position, LineState { best, .. }) in states.iter().enumerate() {
        for (token, lexeme) in best.lexemes.iter().enumerate().filter(|token| token.1.class == Class::Name) {
            names.entry(best.text[lexeme.span.clone()].to_owned()).or_default().push((position, token));
        }
    }
    let trie = Trie::new(names.keys().map(|name| (name.as_str(), Class::Name)));
    let mut meant: BTreeMap<&str, String> = BTreeMap::new();
    for (name, uses) in names.iter().filter(|name| name.0.len() > 1 && !program.prose.has_name(name.0)) {
        let worth = TWO_NAMES + spelling::oddness(Class::Name, name) + trouble(states, uses);
        let is_likelier = |&(other, once): &(&str, Bits)| {
            let is_named = program.prose.has_name(other);
            let is_common = other.ends_with('$') || 2 * names[other].len() > uses.len();
            let total = once + (uses.len() - 1) as f32 * once.min(AGAIN);
            // An engine reads two names of one type alike within a line, so if they differ there they are two.
            let shares_a_line =
                || uses.iter().any(|ours| names[other].iter().any(|theirs| ours.0 == theirs.0));
            !(meant.contains_key(other) || name.ends_with('$') && shares_a_line())
                && (is_named
                    || is_common && once <= PLAUSIBLE && spelling::oddness(Class::Name, other) == 0.0)
                && total < worth + when(is_named || other.ends_with('$') && !name.contains('$'), TWO_NAMES)
        };
        let others = look_alikes(program, &trie, name).into_iter().filter(is_likelier);
        let other = others.min_by(|a, b| a.1.total_cmp(&b.1)).map(|other| other.0.to_owned());
        if let Some(other) = first_of_series(&names, name).or(other).filter(|_| !starts_series(&names, name))
        {
            meant.insert(name, other);
        }
    }
    // Two strings may stand in one line, which is legal only with both mended.
    let all: Vec<_> = meant.iter().map(|(&name, other)| (&names[name], other.as_str())).collect();
    if !rename(program, states, &all) {
        all.iter().for_each(|&one| _ = rename(program, states, &[one]));
    }
}

/// Whether a name ends in 0, and another is the same but for ending in 1.
fn starts_series(names: &BTreeMap<String, Uses>, name: &str) -> bool {
    name.strip_suffix('0').is_some_and(|stem| names.contains_key(&format!("{stem}1")))
}

/// `N0` for `NO`, in a program that has `N1` and also `N0`, or `N1` to `N3`.
fn first_of_series(names: &BTreeMap<String, Uses>, name: &str) -> Option<String> {
    let stem = name.strip_suffix('O')?;
    let has = |digit: &u8| names.contains_key(&format!("{stem}{digit}"));
    ([0, 1].iter().all(has) || [1, 2, 3].iter().all(has)).then(|| format!("{stem}0"))
}

fn trouble(states: &[LineState], uses: &Uses) -> Bits {
    let troubles = uses.iter().filter_map(|&(position, token)| {
        let best = &states[position].best;
        best.troubles
            .iter()
            .find(|trouble| best.lexemes.get(token).is_some_and(|name| name.span == trouble.span))
    });
    troubles.map(|trouble| trouble.fault.cost()).sum::<Bits>().min(MOST_TROUBLE)
}

/// The program's other names that may have been read as this one, and at what cost.
fn look_alikes<'a>(program: &Program, names: &'a Trie, name: &str) -> Vec<(&'a str, Bits)> {
    let seen = Seen { text: name.to_owned(), open: 0..name.len(), ..Seen::default() };
    let graph = Graph::new(&seen, &program.channel);
    let mut found = Vec::new();
    names.matches(&graph, 0, false, &mut |other| {
        found.extend((other.to == graph.end() && other.word != name).then_some((other.word, other.cost)));
    });
    found
}

/// Puts other names in all the places of some, if every line stays legal.
fn rename(program: &mut Program, states: &mut [LineState], names: &[(&Uses, &str)]) -> bool {
    let mut lines: BTreeMap<usize, Vec<Edit>> = BTreeMap::new();
    for (&(position, token), other) in
        names.iter().flat_map(|&(uses, other)| uses.iter().map(move |at| (at, other)))
    {
        let name = states[position].best.lexemes.get(token).filter(|name| name.class == Class::Name);
        lines.entry(position).or_default().extend(name.map(|name| Edit::new(name.span.clone(), other)));
    }
    lines.values_mut().for_each(|edits| edits.sort_by_key(|edit| edit.span.start));
    let stays_legal = |(&position, edits): (&usize, &Vec<Edit>)| {
        is_whole(program.dialect, &edit::applied(&states[position].best.text, edits))
    };
    let is_legal = lines.iter().all(stays_legal);
    for (position, edits) in lines.into_iter().filter(|_| is_legal) {
        program.revise(&mut states[position], position, &edits);
    }
    is_legal
}
