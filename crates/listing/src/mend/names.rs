//! Names that are misread the same way in several lines.
//!
//! One line at a time they cannot be mended, as each vouches for the others: `AS` is set here and read there,
//! in a program that is full of `A$`. So here a name is weighed against its look-alikes in all its lines at once.

use std::collections::BTreeMap;

use super::patient::Patient;
use super::program::Program;
use crate::cost::{Bits, when};
use crate::edit::{self, Edit};
use crate::grammar::is_whole;
use crate::model::{Class, spelling};
use crate::search::{Graph, Seen, Trie};

/// The odds against a program having two names that look so alike.
const TWO_NAMES: Bits = 7.0;
/// An engine that has misread a name once does so again at no more than this.
const AGAIN: Bits = 2.0;
/// What the troubles of a name count for at most, however many lines it has them in.
const MOST_TROUBLE: Bits = 8.0;

/// Where a name stands: in which line, and as which token.
type Uses = Vec<(usize, usize)>;

pub fn settle(program: &mut Program, patients: &mut [Patient]) {
    let mut names: BTreeMap<String, Uses> = BTreeMap::new();
    for (position, Patient { best, .. }) in patients.iter().enumerate() {
        for (token, lexeme) in best.lexemes.iter().enumerate().filter(|token| token.1.class == Class::Name) {
            names.entry(best.text[lexeme.span.clone()].to_owned()).or_default().push((position, token));
        }
    }
    let trie = Trie::new(names.keys().map(|name| (name.as_str(), Class::Name)));
    let mut merged: Vec<&str> = Vec::new();
    for (name, uses) in
        names.iter().filter(|name| name.0.len() > 1 && !program.prose.has_name(name.0)).collect::<Vec<_>>()
    {
        let worth = TWO_NAMES + spelling::oddness(Class::Name, name) + trouble(patients, uses);
        let others = look_alikes(program, &trie, name).into_iter().filter(|other| !merged.contains(&other.0));
        let total = |once: Bits| once + (uses.len() - 1) as f32 * once.min(AGAIN);
        let is_likelier = |other: &str| {
            let is_named = program.prose.has_name(other);
            is_named || 2 * names[other].len() > uses.len() && spelling::oddness(Class::Name, other) == 0.0
        };
        let cheap = others
            .filter(|&(other, once)| total(once) < worth + when(program.prose.has_name(other), TWO_NAMES));
        let Some((other, _)) = cheap.filter(|other| is_likelier(other.0)).min_by(|a, b| a.1.total_cmp(&b.1))
        else {
            continue;
        };
        if rename(program, patients, uses, name, other) {
            merged.push(name);
        }
    }
}

fn trouble(patients: &[Patient], uses: &Uses) -> Bits {
    let troubles = uses.iter().filter_map(|&(position, token)| {
        let best = &patients[position].best;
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

/// Puts another name in all the places of one, if every line stays legal.
fn rename(program: &mut Program, patients: &mut [Patient], uses: &Uses, name: &str, other: &str) -> bool {
    let lines = uses.chunk_by(|a, b| a.0 == b.0).map(|line| {
        let (position, best) = (line[0].0, &patients[line[0].0].best);
        let spans = line.iter().filter_map(|&(_, token)| Some(best.lexemes.get(token)?.span.clone()));
        let edits: Vec<Edit> = spans
            .filter(|span| best.text[span.clone()] == *name)
            .map(|span| Edit::new(span, other))
            .collect();
        is_whole(program.dialect, &edit::applied(&best.text, &edits)).then_some((position, edits))
    });
    let Some(lines) = lines.collect::<Option<Vec<_>>>() else { return false };
    for (position, edits) in lines {
        program.revise(&mut patients[position], position, &edits);
    }
    true
}
