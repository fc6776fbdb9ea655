//! A* over a lattice, with the dialect's parser as the judge of every step.
//!
//! The estimate of what a reading will still cost is exact for a language with no grammar. So the search runs
//! straight to the likeliest reading, and strays only where the parser refuses a token.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use typein_machine::{Dialect, Fit};

use super::lattice::{Arc, Breadth, Lattice};
use crate::cost::{Bits, NEVER, when};
use crate::model::{Class, Symbol};

/// Readings that cost this much more than the best are no rivals.
const MARGIN: Bits = 8.0;
const MOST_READINGS: usize = 6;
/// How many readings may pass through one point in one state. More would differ only in choices made long
/// before.
const VISITS: u8 = 4;
/// Calls of the parser for each character, for each breadth.
const WORK: [usize; 2] = [20, 60];
/// Each call reads the line from its start, so characters beyond these get no calls of their own.
const LONGEST_PAID: usize = 130;
/// No reading may cost more in misreadings than this, and this much more for each character.
const CEILING: Bits = 30.0;
const CEILING_A_CHARACTER: Bits = 2.0;

/// A legal reading, as the arcs that spell it. Each comes with whether a blank has to be put before it.
#[derive(Clone)]
pub struct Path<'a>(pub Vec<(&'a Arc, bool)>);

impl Path<'_> {
    /// The bytes that each arc has in the line, whose statements begin at `start`.
    pub fn spans(&self, start: usize) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().scan(start, |end, (arc, blank)| {
            let start = *end + usize::from(*blank);
            *end = start + arc.text.len();
            Some(start..*end)
        })
    }

    /// The whole line, and the cost of the misreadings.
    pub fn spelled(&self, lattice: &Lattice) -> (String, Bits) {
        let seen = lattice.graph.seen;
        let mut text = seen.text[..seen.open.start].to_owned();
        let mut cost = 0.0;
        for &(arc, blank) in &self.0 {
            text.extend(blank.then_some(' '));
            text.push_str(&arc.text);
            cost += arc.cost + when(blank, lattice.graph.lost(arc.from, ' '));
        }
        (text, cost)
    }
}

/// The start of a reading.
#[derive(Clone, Copy)]
struct Partial<'a> {
    /// What it extends, as an index among those that the parser accepted, and by which arc. No arc ends the
    /// line.
    before: Option<usize>,
    arc: Option<&'a Arc>,
    blank: bool,
    node: usize,
    last: Symbol,
    /// How many brackets are open, and how many commas the statement has had.
    depth: i8,
    commas: u8,
    cost: Bits,
    misreadings: Bits,
}

/// A token that leaves a node: the least that the line costs with it, and the cost of all but the token
/// itself.
type Tail = (Bits, Bits, Symbol);

struct Search<'a> {
    lattice: &'a Lattice<'a>,
    needs_blanks: bool,
    /// For each node, the least that the rest of the line can cost after each kind of token.
    estimates: Vec<Vec<(Class, Option<u32>, Bits)>>,
    /// For each node, cheapest first.
    tails: Vec<Vec<Tail>>,
    waiting: Vec<Partial<'a>>,
    /// Costs are not negative, so their bit patterns sort as they do.
    queue: BinaryHeap<Reverse<(u32, Reverse<usize>)>>,
    accepted: Vec<(Partial<'a>, String)>,
}

/// The cheapest readings that the dialect takes for whole lines, of those that have no name where one is `banned`.
pub fn best_first<'a>(
    lattice: &'a Lattice<'a>,
    dialect: &dyn Dialect,
    needs_blanks: bool,
    banned: Option<&Arc>,
) -> Vec<Path<'a>> {
    let graph = lattice.graph;
    let mut search = Search {
        lattice,
        needs_blanks,
        estimates: vec![Vec::new(); graph.nodes()],
        tails: vec![Vec::new(); graph.nodes()],
        waiting: Vec::new(),
        queue: BinaryHeap::new(),
        accepted: Vec::new(),
    };
    let start = Partial {
        before: None,
        arc: None,
        blank: false,
        node: 0,
        last: Symbol::START,
        depth: 0,
        commas: 0,
        cost: 0.0,
        misreadings: 0.0,
    };
    search.accept(start, graph.seen.text[..graph.seen.open.start].to_owned());

    let mut visits: FxHashMap<_, u8> = FxHashMap::default();
    let mut found: Vec<usize> = Vec::new();
    let mut limit = NEVER;
    let mut work = WORK[usize::from(lattice.breadth == Breadth::Any)] * (graph.end().min(LONGEST_PAID) + 10);
    while let Some(Reverse((estimate, Reverse(index)))) = search.queue.pop() {
        if f32::from_bits(estimate) > limit || found.len() == MOST_READINGS || work == 0 {
            break;
        }
        let partial = search.waiting[index];
        let Some(before) = partial.before else { continue };
        let start = &search.accepted[before].1;
        let Some(arc) = partial.arc else {
            work -= 1;
            if found.iter().all(|&other| search.accepted[other].1 != *start)
                && dialect.parse(start, None) == Fit::Whole
            {
                limit = limit.min(partial.cost + MARGIN);
                found.push(before);
            }
            continue;
        };
        if banned.is_some_and(|name| (name.from, name.to, name.class()) == (arc.from, arc.to, arc.class())) {
            continue;
        }
        let text = [start.as_str(), if partial.blank { " " } else { "" }, &arc.text].concat();
        let is_string = text.trim_end().ends_with('$');
        let visited = visits
            .entry((partial.node, partial.last.class, partial.depth, partial.commas, is_string))
            .or_default();
        if *visited < VISITS {
            work -= 1;
            if arc.text.is_empty() || !matches!(dialect.parse(&text, None), Fit::Dead { .. }) {
                *visited += 1;
                search.accept(partial, text);
            }
        }
    }
    found.into_iter().map(|end| search.path(end)).collect()
}

impl<'a> Search<'a> {
    /// Queues every way to go on from a start that the parser has accepted.
    fn accept(&mut self, partial: Partial<'a>, text: String) {
        let (lattice, language) = (self.lattice, self.lattice.setting.language);
        let before = Some(self.accepted.len());
        let touching = text.ends_with(|c: char| c.is_ascii_alphanumeric());
        self.accepted.push((partial, text));
        if partial.node == lattice.graph.end() {
            let cost = partial.cost + language.step(partial.last, Symbol::END);
            self.wait(Partial { before, arc: None, cost, ..partial }, 0.0);
        }
        let ceiling = CEILING + CEILING_A_CHARACTER * lattice.graph.end() as f32;
        for arc in lattice.leaving(partial.node) {
            let touches = touching && arc.text.starts_with(|c: char| c.is_ascii_alphanumeric());
            let (last, next) = (partial.last.class, arc.class());
            // A remark excuses all that follows, so none is made by dropping what stands before a full stop.
            let excuses = arc.text == "." && partial.arc.is_some_and(|arc| arc.text.is_empty());
            if touches && runs_together(last, next) || excuses {
                continue;
            }
            let blank = touches && self.needs_blanks && (last.is_keyword() || last == Class::Name);
            let misread = arc.cost + if blank { lattice.graph.lost(arc.from, ' ') } else { 0.0 };
            let cost =
                partial.cost + misread + arc.symbol.map_or(0.0, |symbol| language.step(partial.last, symbol));
            if cost == NEVER || partial.misreadings + misread > ceiling {
                continue;
            }
            let opens = arc.text.ends_with('(') && next != Some(Class::Text);
            let depth = partial.depth.saturating_add(i8::from(opens) - i8::from(next == Some(Class::Close)));
            let commas = match next {
                Some(Class::Separator) => 0,
                next => partial.commas.saturating_add(u8::from(next == Some(Class::Comma))),
            };
            let last = arc.symbol.unwrap_or(partial.last);
            let rest = self.estimate(arc.to, last);
            let misreadings = partial.misreadings + misread;
            self.wait(
                Partial {
                    before,
                    arc: Some(arc),
                    blank,
                    node: arc.to,
                    last,
                    depth,
                    commas,
                    cost,
                    misreadings,
                },
                rest,
            );
        }
    }

    fn wait(&mut self, partial: Partial<'a>, rest: Bits) {
        let estimate = (partial.cost + rest).max(0.0);
        if estimate < NEVER {
            self.queue.push(Reverse((estimate.to_bits(), Reverse(self.waiting.len()))));
            self.waiting.push(partial);
        }
    }

    /// The least that the line can cost from a node on, if grammar is no object and no sign was lost.
    fn estimate(&mut self, node: usize, last: Symbol) -> Bits {
        if let Some(known) =
            self.estimates[node].iter().find(|known| (known.0, known.1) == (last.class, last.id))
        {
            return known.2;
        }
        let (lattice, language) = (self.lattice, self.lattice.setting.language);
        let mut least = if node == lattice.graph.end() { language.step(last, Symbol::END) } else { NEVER };
        if self.estimates[node].is_empty() {
            self.tails[node] = self.tails_from(node);
        }
        for &(bound, tail, symbol) in &self.tails[node] {
            if bound >= least {
                break;
            }
            least = least.min(tail + language.step(last, symbol));
        }
        for arc in lattice.leaving(node).iter().take_while(|arc| arc.symbol.is_none()) {
            least = least.min(arc.cost + self.estimate(arc.to, last));
        }
        self.estimates[node].push((last.class, last.id, least));
        least
    }

    fn tails_from(&mut self, node: usize) -> Vec<Tail> {
        let arcs = self.lattice.leaving(node).iter().filter(|arc| arc.to != node);
        let tail = |arc: &Arc| {
            let symbol = arc.symbol?;
            let tail = arc.cost + self.estimate(arc.to, symbol);
            Some((tail + symbol.least_cost(), tail, symbol))
        };
        let mut tails: Vec<Tail> = arcs.filter_map(tail).collect();
        tails.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        tails
    }

    fn path(&self, end: usize) -> Path<'a> {
        let partials = std::iter::successors(Some(self.accepted[end].0), |partial| {
            Some(self.accepted[partial.before?].0)
        });
        let mut arcs: Vec<_> = partials.filter_map(|partial| Some((partial.arc?, partial.blank))).collect();
        arcs.reverse();
        Path(arcs)
    }
}

/// Whether two tokens side by side would be read as one, which the lattice has as such.
fn runs_together(last: Class, next: Option<Class>) -> bool {
    use Class::{Name, Number, Target};
    matches!((last, next), (Name, Some(Name | Number | Target)) | (Number | Target, Some(Number | Target)))
}
