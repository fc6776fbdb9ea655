//! The tokens that no list holds: numbers, new names, strings and items of DATA. Also the signs.
//!
//! Each function gives what it finds as the node where it ends, its text, and the cost of its misreadings.

use std::ops::Range;

use arrayvec::{ArrayString, ArrayVec};

use super::graph::{Edge, Graph};
use super::lattice::Breadth;
use crate::cost::Bits;
use crate::model::spelling::SHORTEST_PATTERN;
use crate::noise::could_be_digit;

const SIGNS: [&str; 20] =
    ["(", ")", ",", ";", ":", "::", "=", "<", ">", "<>", "<=", ">=", "+", "-", "*", "/", "^", "&", "#", "->"];
const LONGEST_NUMBER: usize = 12;
const LONGEST_NAME: usize = 20;
/// How many spellings are carried from one character to the next. Under a slashed zero every digit has
/// several.
const NUMERAL_BEAM: usize = 24;
const NUMBER_BEAM: usize = 8;
const NAME_BEAM: usize = 4;
/// A spelling this much dearer than the best of its length is dropped.
const SPREAD: Bits = 10.0;
/// The same, once a token is known to be a number and a checksum or a total may yet speak for a wrong digit.
const NUMERAL_SPREAD: Bits = 15.0;
/// Text that is nothing like a token is not spelled to the end. It may cost this, and this much for each character.
const ALLOWANCE: (Bits, Bits) = (10.0, 4.0);
/// A new name is only supposed where its letters are as good as seen.
const PLAIN_LETTER: Bits = 8.5;
/// How many places are tried for the end of a string whose own quote is misread.
const FALSE_ENDS: usize = 6;

/// A text in ASCII that can be spelled up to a node.
#[derive(Clone, Copy)]
struct Literal {
    to: usize,
    text: ArrayString<{ 2 * LONGEST_NUMBER + 4 }>,
    cost: Bits,
}

impl Literal {
    fn empty(node: usize) -> Self {
        Self { to: node, text: ArrayString::new(), cost: 0.0 }
    }

    fn and(mut self, edge: &Edge) -> Self {
        edge.glyph.into_iter().for_each(|glyph| self.text.push(glyph));
        Self { to: edge.to, cost: self.cost + edge.cost, ..self }
    }
}

/// The edges that leave a node, or the speck after it, each with the cost of getting past that.
fn edges_past_specks<'a>(graph: &'a Graph, node: usize) -> impl Iterator<Item = Edge> + 'a {
    let specks = graph.edges(node).iter().filter(move |edge| edge.glyph.is_none());
    let past = specks.flat_map(|speck| {
        graph.edges(speck.to).iter().map(|edge| Edge { cost: speck.cost + edge.cost, ..*edge })
    });
    graph.edges(node).iter().copied().chain(past)
}

/// The texts that can be spelled from a node, given which glyph may come next and at what cost. Each comes with its
/// rank among those of its length.
fn spell<const BEAM: usize>(
    graph: &Graph,
    node: usize,
    longest: usize,
    mut may_follow: impl FnMut(&Literal, char, Bits) -> bool,
    mut found: impl FnMut(usize, &Literal),
) {
    let mut front = ArrayVec::<Literal, BEAM>::from_iter([Literal::empty(node)]);
    for length in 1..=longest {
        let mut bound = ALLOWANCE.0 + ALLOWANCE.1 * length as f32;
        for start in std::mem::take(&mut front) {
            let edges = edges_past_specks(graph, start.to);
            edges.take(if length == 1 { graph.edges(node).len() } else { usize::MAX }).for_each(|edge| {
                let cost = start.cost + edge.cost;
                if cost <= bound && edge.glyph.is_some_and(|glyph| may_follow(&start, glyph, edge.cost)) {
                    bound = bound.min(cost + SPREAD);
                    let rank = front.partition_point(|other| other.cost <= cost);
                    if rank < BEAM {
                        front.truncate(BEAM - 1);
                        front.insert(rank, start.and(&edge));
                    }
                }
            });
        }
        front.retain(|literal| literal.cost <= bound);
        front.iter().enumerate().for_each(|(rank, literal)| found(rank, literal));
        if front.is_empty() {
            break;
        }
    }
}

pub fn numbers(
    graph: &Graph,
    node: usize,
    breadth: Breadth,
    mut found: impl FnMut(usize, usize, &str, Bits),
) {
    let may_follow = |start: &Literal, glyph: char, _| continues_number(start, glyph);
    spell::<NUMBER_BEAM>(graph, node, LONGEST_NUMBER, may_follow, |rank, number| {
        if number.text.as_str() != "." {
            found(rank, number.to, &number.text, number.cost);
        }
    });
    if breadth == Breadth::Any && graph.is_open(node) {
        [("0", '0'), ("1", '1')]
            .iter()
            .for_each(|&(text, digit)| found(1, node + 1, text, graph.channel.arbitrary(digit)));
    }
}

/// Every number that just these bytes of the seen text may have been, with the cost of its misreadings.
pub fn numerals(graph: &Graph, seen: Range<usize>, radix: u32) -> Vec<(String, Bits)> {
    let (first, last) = (graph.node(seen.start), graph.node(seen.end));
    if last - first > LONGEST_NUMBER {
        return Vec::new();
    }
    let continues = |start: &Literal, glyph: char| match radix {
        10 => continues_number(start, glyph),
        _ => glyph.is_digit(radix) && !glyph.is_lowercase(),
    };
    let mut spelled: Vec<Vec<Literal>> = vec![Vec::new(); last - first + 1];
    spelled[0].push(Literal::empty(first));
    for node in first..=last {
        let mut here = std::mem::take(&mut spelled[node - first]);
        let lost = Edge { to: node, glyph: Some('0'), cost: graph.lost(node, '0') };
        let lost =
            Vec::from_iter(here.iter().filter(|start| !start.text.is_empty()).map(|start| start.and(&lost)));
        here.extend(lost);
        keep_cheapest(&mut here);
        if node == last {
            here.retain(|number| number.text.contains(|c: char| c.is_digit(radix)));
            return here.into_iter().map(|number| (number.text.to_string(), number.cost)).collect();
        }
        for (start, edge) in
            here.iter().flat_map(|start| graph.edges(node).iter().map(move |edge| (start, edge)))
        {
            if edge.to <= last && edge.glyph.is_none_or(|glyph| continues(start, glyph)) {
                spelled[edge.to - first].push(start.and(edge));
            }
        }
    }
    Vec::new()
}

fn continues_number(start: &Literal, glyph: char) -> bool {
    glyph.is_ascii_digit() || glyph == '.' && !start.text.contains('.')
}

/// Keeps the cheapest way to each text, and the cheapest texts.
fn keep_cheapest(literals: &mut Vec<Literal>) {
    let least = literals.iter().map(|literal| literal.cost).fold(Bits::INFINITY, Bits::min);
    literals.retain(|literal| literal.cost <= least + NUMERAL_SPREAD);
    literals.sort_unstable_by(|a, b| a.text.cmp(&b.text).then(a.cost.total_cmp(&b.cost)));
    literals.dedup_by(|later, first| later.text == first.text);
    literals.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    literals.truncate(NUMERAL_BEAM);
}

/// Names that the program may not have used yet. None runs into a node where a keyword starts.
pub fn names(
    graph: &Graph,
    node: usize,
    is_keyword: impl Fn(usize) -> bool,
    mut found: impl FnMut(usize, &str, Bits),
) {
    let may_follow = |start: &Literal, glyph: char, cost: Bits| {
        let fits = match glyph {
            'A'..='Z' => cost <= PLAIN_LETTER,
            '0'..='9' => cost <= PLAIN_LETTER && !start.text.is_empty(),
            '$' | '%' => !start.text.is_empty(),
            _ => false,
        };
        fits && !start.text.ends_with(['$', '%']) && !is_keyword(start.to)
    };
    spell::<NAME_BEAM>(graph, node, LONGEST_NAME, may_follow, |_, name| {
        found(name.to, &name.text, name.cost)
    });
}

pub fn signs(graph: &Graph, node: usize, breadth: Breadth, mut found: impl FnMut(usize, &str, Bits)) {
    for first in graph.edges(node) {
        let Some(glyph) = first.glyph.filter(char::is_ascii_punctuation) else { continue };
        for sign in SIGNS.iter().filter(|sign| char::from(sign.as_bytes()[0]) == glyph) {
            match sign.chars().nth(1) {
                None => found(first.to, sign, first.cost),
                glyph => edges_past_specks(graph, first.to)
                    .filter(|second| second.glyph == glyph)
                    .for_each(|second| found(second.to, sign, first.cost + second.cost)),
            }
        }
    }
    for sign in SIGNS.iter().filter(|_| breadth == Breadth::Any && graph.is_open(node)) {
        let mut glyphs = sign.chars();
        let (length, wrong) = match (glyphs.next(), glyphs.next()) {
            (Some(only), None) => (1, only),
            (Some(_), Some(_)) if !graph.is_open(node + 1) => continue,
            (first, Some(second)) if first == graph.glyph(node) => (2, second),
            (Some(first), second) if second == graph.glyph(node + 1) => (2, first),
            _ => continue,
        };
        found(node + length, sign, graph.channel.arbitrary(wrong));
    }
}

/// The ways in which the text from a node on may be a quote mark: where it ends, and the cost.
fn quotes<'a>(graph: &'a Graph, node: usize, breadth: Breadth) -> impl Iterator<Item = (usize, Bits)> + 'a {
    let marks =
        graph.edges(node).iter().filter(|edge| edge.glyph == Some('"')).map(|edge| (edge.to, edge.cost));
    let is_wide = breadth == Breadth::Any && graph.glyph(node) != Some('"') && node <= graph.end();
    let wrong = (is_wide && graph.is_open(node)).then(|| (node + 1, graph.channel.arbitrary('"')));
    marks.chain(is_wide.then_some((node, graph.channel.lost))).chain(wrong)
}

/// Strings, whose contents are taken as seen. One of the two quotes must be at least a look-alike.
pub fn strings(graph: &Graph, node: usize, breadth: Breadth, mut found: impl FnMut(usize, &str, Bits)) {
    let mut text = String::new();
    for (start, opening) in quotes(graph, node, breadth).filter(|quote| quote.0 <= graph.end()) {
        let is_seen = graph.glyph(node) == Some('"');
        let limit = (start..graph.end()).find(|&at| graph.glyph(at) == Some('"')).unwrap_or(graph.end());
        let mut add = |end: usize, to: usize, closing: &str, cost: Bits| {
            text.clear();
            text.extend(["\"", graph.text(start..end), closing]);
            found(to, &text, opening + graph.faithful(start..end) + cost);
        };
        if is_seen && limit == graph.end() {
            add(limit, limit, "", 0.0);
        }
        let first = if opening < graph.channel.lost { start } else { limit };
        let breadth = if is_seen { breadth } else { Breadth::Likely };
        let ends = (first..=limit).flat_map(|end| quotes(graph, end, breadth).map(move |quote| (end, quote)));
        let mut ends = Vec::from_iter(ends);
        if !is_seen {
            ends.sort_by(|a, b| a.1.1.total_cmp(&b.1.1));
            ends.truncate(FALSE_ENDS);
        }
        ends.into_iter().for_each(|(end, (to, cost))| add(end, to, "\"", cost));
    }
}

/// Items of DATA other than plain numbers: negative ones, hexadecimal ones, and any text up to a comma.
pub fn items(graph: &Graph, node: usize, mut found: impl FnMut(usize, &str, Bits)) {
    let may_follow = |start: &Literal, glyph: char, cost: Bits| match glyph {
        '-' => start.text.is_empty(),
        '0'..='9' => true,
        'A'..='F' => cost <= PLAIN_LETTER && !start.text.starts_with('-'),
        _ => false,
    };
    spell::<NAME_BEAM>(graph, node, LONGEST_NAME, may_follow, |_, item| {
        found(item.to, &item.text, item.cost)
    });
    if graph.glyph(node).is_some_and(|glyph| glyph != ' ' && glyph != ',') {
        let comma = (node..graph.end()).find(|&at| graph.glyph(at) == Some(',')).unwrap_or(graph.end());
        pattern(graph, node..comma, &mut found);
        let may_end = |&end: &usize| end == comma || matches!(graph.glyph(end), Some(':' | '.' | ';'));
        (node + 1..=comma)
            .filter(may_end)
            .for_each(|end| found(end, graph.text(node..end), graph.faithful(node..end)));
    }
}

/// The hexadecimal digits that a long stretch comes closest to.
fn pattern(graph: &Graph, nodes: Range<usize>, mut found: impl FnMut(usize, &str, Bits)) {
    /// An engine that has misread a glyph once in a pattern does so again at no more than this.
    const AGAIN: Bits = 1.5;
    let seen = graph.text(nodes.clone()).trim_end();
    let fits = |glyph: char| glyph.is_ascii_hexdigit() && !glyph.is_lowercase();
    let (mut text, mut total) = (String::new(), 0.0);
    for (node, (at, glyph)) in
        nodes.clone().zip(seen.char_indices()).filter(|_| seen.len() >= SHORTEST_PATTERN)
    {
        let edges =
            graph.edges(node).iter().filter(|edge| edge.to == node + 1 && edge.glyph.is_none_or(fits));
        let (digit, cost) = match edges.min_by(|a, b| a.cost.total_cmp(&b.cost)) {
            Some(edge) if could_be_digit(glyph) && seen[..at].contains(glyph) => {
                (edge.glyph, edge.cost.min(AGAIN))
            }
            Some(edge) => (edge.glyph, edge.cost),
            None => (Some('0'), graph.channel.arbitrary('0')),
        };
        text.extend(digit);
        total += cost;
    }
    if text.len() >= SHORTEST_PATTERN {
        found(nodes.start + seen.chars().count(), &text, total);
    }
}
