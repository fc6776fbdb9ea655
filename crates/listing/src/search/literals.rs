//! The tokens that no list holds: numbers, new names, strings and items of DATA. Also the signs.

use std::ops::Range;

use super::graph::Graph;
use super::lattice::Breadth;
use crate::cost::Bits;
use crate::model::spelling::SHORTEST_PATTERN;
use crate::noise::could_be_digit;

const LONGEST_NUMBER: usize = 12;
const LONGEST_NAME: usize = 20;
/// How many spellings are carried from one character to the next. Under a slashed zero every digit has
/// several.
const NUMERAL_BEAM: usize = 24;
const NUMBER_BEAM: usize = 10;
const NAME_BEAM: usize = 4;
/// A spelling this much dearer than the best of its length is dropped.
const SPREAD: Bits = 12.0;
/// The same, once a token is known to be a number and a checksum or a total may yet speak for a wrong digit.
const NUMERAL_SPREAD: Bits = 15.0;
/// A new name is only supposed where its letters are as good as seen.
const PLAIN_LETTER: Bits = 8.5;
/// How many places are tried for the end of a string whose own quote is misread.
const FALSE_ENDS: usize = 6;

/// A text that can be spelled up to a node.
#[derive(Clone, Debug)]
pub struct Literal {
    pub to: usize,
    pub text: String,
    pub cost: Bits,
}

impl Literal {
    fn empty(node: usize) -> Self {
        Self { to: node, text: String::new(), cost: 0.0 }
    }

    fn and(&self, to: usize, glyph: Option<char>, cost: Bits) -> Self {
        let mut text = String::with_capacity(self.text.len() + 4);
        text.push_str(&self.text);
        text.extend(glyph);
        Self { to, text, cost: self.cost + cost }
    }
}

pub fn verbatim(graph: &Graph, nodes: Range<usize>) -> Literal {
    Literal { to: nodes.end, text: graph.text(nodes.clone()).to_owned(), cost: graph.faithful(nodes) }
}

/// The texts that can be spelled from a node, given which glyph may come next and at what cost at most.
fn spell(
    graph: &Graph,
    node: usize,
    (longest, beam): (usize, usize),
    mut may_follow: impl FnMut(&Literal, char, Bits) -> bool,
) -> Vec<Literal> {
    let mut all = Vec::new();
    let mut front = vec![Literal::empty(node)];
    for _ in 0..longest {
        let mut next = Vec::new();
        for start in &front {
            let specks =
                graph.edges(start.to).iter().filter(|edge| edge.glyph.is_none() && !start.text.is_empty());
            for (node, skipped) in
                [(start.to, 0.0)].into_iter().chain(specks.map(|edge| (edge.to, edge.cost)))
            {
                let edges = graph.edges(node).iter();
                let fitting =
                    edges.filter(|edge| edge.glyph.is_some_and(|glyph| may_follow(start, glyph, edge.cost)));
                next.extend(fitting.map(|edge| start.and(edge.to, edge.glyph, skipped + edge.cost)));
            }
        }
        next.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let Some(best) = next.first().map(|best| best.cost) else { break };
        next.truncate(beam);
        next.retain(|literal| literal.cost <= best + SPREAD);
        // Text that is nothing like the token is not worth spelling to the end.
        next.retain(|literal| literal.cost <= SPREAD + 4.0 * literal.text.len() as f32);
        all.append(&mut front);
        front = next;
    }
    all.append(&mut front);
    all.retain(|literal| !literal.text.is_empty());
    all
}

pub fn numbers(graph: &Graph, node: usize, breadth: Breadth) -> Vec<Literal> {
    let may_follow = |start: &Literal, glyph: char, _| continues_number(start, glyph);
    let mut numbers = spell(graph, node, (LONGEST_NUMBER, NUMBER_BEAM), may_follow);
    numbers.retain(|number| number.text != ".");
    if breadth == Breadth::Any && graph.is_open(node) {
        let guess = |digit| Literal::empty(node).and(node + 1, Some(digit), graph.channel.arbitrary(digit));
        numbers.extend(['0', '1'].map(guess));
    }
    numbers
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
        let lost = here.iter().filter(|start| !start.text.is_empty());
        let lost: Vec<_> = lost.map(|start| start.and(node, Some('0'), graph.lost(node, '0'))).collect();
        here.extend(lost);
        keep_cheapest(&mut here);
        if node == last {
            here.retain(|number| number.text.contains(|c: char| c.is_digit(radix)));
            return here.into_iter().map(|number| (number.text, number.cost)).collect();
        }
        for (start, edge) in
            here.iter().flat_map(|start| graph.edges(node).iter().map(move |edge| (start, edge)))
        {
            if edge.to <= last && edge.glyph.is_none_or(|glyph| continues(start, glyph)) {
                spelled[edge.to - first].push(start.and(edge.to, edge.glyph, edge.cost));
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
    literals.sort_unstable_by(|a, b| a.text.cmp(&b.text).then(a.cost.total_cmp(&b.cost)));
    literals.dedup_by(|later, first| later.text == first.text);
    literals.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let least = literals.first().map_or(0.0, |best| best.cost);
    literals.truncate(
        literals.partition_point(|literal| literal.cost <= least + NUMERAL_SPREAD).min(NUMERAL_BEAM),
    );
}

/// Names that the program may not have used yet. None runs into a keyword that `keyword_starts` marks.
pub fn names(graph: &Graph, node: usize, keyword_starts: &[bool]) -> Vec<Literal> {
    spell(graph, node, (LONGEST_NAME, NAME_BEAM), |start, glyph, cost| match glyph {
        _ if start.text.ends_with(['$', '%']) || keyword_starts[start.to] => false,
        'A'..='Z' => cost <= PLAIN_LETTER,
        '0'..='9' => cost <= PLAIN_LETTER && !start.text.is_empty(),
        '$' | '%' => !start.text.is_empty(),
        _ => false,
    })
}

pub fn signs(graph: &Graph, node: usize, signs: &[&str], breadth: Breadth) -> Vec<Literal> {
    let continues = |start: &str, glyph: char| {
        let follows =
            |sign: &&str| sign.as_bytes().get(start.len()).is_some_and(|&next| char::from(next) == glyph);
        glyph.is_ascii_punctuation()
            && signs.iter().any(|sign| follows(sign) && (start.is_empty() || sign.starts_with(start)))
    };
    let mut found = spell(graph, node, (2, signs.len()), |start, glyph, _| continues(&start.text, glyph));
    if breadth == Breadth::Any && graph.is_open(node) {
        for sign in signs {
            let mut glyphs = sign.chars();
            let slip = |to, glyph| Literal { to, text: (*sign).into(), cost: graph.channel.arbitrary(glyph) };
            found.extend(match (glyphs.next(), glyphs.next()) {
                (Some(only), None) => Some(slip(node + 1, only)),
                (Some(_), Some(_)) if !graph.is_open(node + 1) => None,
                (first, Some(second)) if first == graph.glyph(node) => Some(slip(node + 2, second)),
                (Some(first), second) if second == graph.glyph(node + 1) => Some(slip(node + 2, first)),
                _ => None,
            });
        }
    }
    found
}

/// The ways in which the text from a node on may be a quote mark: where it ends, and the cost.
fn quotes(graph: &Graph, node: usize, breadth: Breadth) -> Vec<(usize, Bits)> {
    let marks = graph.edges(node).iter().filter(|edge| edge.glyph == Some('"'));
    let mut quotes: Vec<_> = marks.map(|edge| (edge.to, edge.cost)).collect();
    if breadth == Breadth::Any && graph.glyph(node) != Some('"') && node <= graph.end() {
        quotes.push((node, graph.channel.lost));
        quotes.extend(graph.is_open(node).then(|| (node + 1, graph.channel.arbitrary('"'))));
    }
    quotes
}

/// Strings, whose contents are taken as seen. One of the two quotes must be at least a look-alike.
pub fn strings(graph: &Graph, node: usize, breadth: Breadth) -> Vec<Literal> {
    let mut strings = Vec::new();
    for (start, opening) in quotes(graph, node, breadth) {
        let is_seen = graph.glyph(node) == Some('"');
        let limit = (start..graph.end()).find(|&at| graph.glyph(at) == Some('"')).unwrap_or(graph.end());
        let mut add = |end: usize, to: usize, closing: &str, cost: Bits| {
            let text = ["\"", graph.text(start..end), closing].concat();
            strings.push(Literal { to, text, cost: opening + graph.faithful(start..end) + cost });
        };
        if is_seen && limit == graph.end() {
            add(limit, limit, "", 0.0);
        }
        let is_likely = opening < graph.channel.lost;
        let first = if is_likely { start } else { limit };
        let breadth = if is_seen { breadth } else { Breadth::Likely };
        let ends = (first..=limit)
            .flat_map(|end| quotes(graph, end, breadth).into_iter().map(move |quote| (end, quote)));
        let mut ends: Vec<_> = ends.collect();
        if !is_seen {
            ends.sort_by(|a, b| a.1.1.total_cmp(&b.1.1));
            ends.truncate(FALSE_ENDS);
        }
        ends.into_iter().for_each(|(end, (to, cost))| add(end, to, "\"", cost));
    }
    strings
}

/// Items of DATA other than plain numbers: negative ones, hexadecimal ones, and any text up to a comma.
pub fn items(graph: &Graph, node: usize) -> Vec<Literal> {
    let mut items = spell(graph, node, (LONGEST_NAME, NAME_BEAM), |start, glyph, cost| match glyph {
        '-' => start.text.is_empty(),
        '0'..='9' => true,
        'A'..='F' => cost <= PLAIN_LETTER && !start.text.starts_with('-'),
        _ => false,
    });
    if graph.glyph(node).is_some_and(|glyph| glyph != ' ' && glyph != ',') {
        let comma = (node..graph.end()).find(|&at| graph.glyph(at) == Some(',')).unwrap_or(graph.end());
        let starts_item =
            node.checked_sub(1).is_none_or(|before| matches!(graph.glyph(before), Some(' ' | ',' | 'A')));
        items.extend(starts_item.then(|| pattern(graph, node..comma)).flatten());
        let ends = (node + 1..=comma)
            .filter(|&end| end == comma || matches!(graph.glyph(end), Some(':' | '.' | ';')));
        items.extend(ends.map(|end| verbatim(graph, node..end)));
    }
    items
}

/// The hexadecimal digits that a long stretch comes closest to.
fn pattern(graph: &Graph, nodes: Range<usize>) -> Option<Literal> {
    /// An engine that has misread a glyph once in a pattern does so again at no more than this.
    const AGAIN: Bits = 1.5;
    let seen = graph.text(nodes.clone()).trim_end();
    let fits = |glyph: char| glyph.is_ascii_hexdigit() && !glyph.is_lowercase();
    let digit = |start: Literal, (node, (at, glyph)): (usize, (usize, char))| {
        let edges =
            graph.edges(node).iter().filter(|edge| edge.to == node + 1 && edge.glyph.is_none_or(fits));
        match edges.min_by(|a, b| a.cost.total_cmp(&b.cost)) {
            Some(edge) if could_be_digit(glyph) && seen[..at].contains(glyph) => {
                start.and(node + 1, edge.glyph, edge.cost.min(AGAIN))
            }
            Some(edge) => start.and(node + 1, edge.glyph, edge.cost),
            None => start.and(node + 1, Some('0'), graph.channel.arbitrary('0')),
        }
    };
    let glyphs = nodes.clone().zip(seen.char_indices());
    let pattern = (seen.len() >= SHORTEST_PATTERN).then(|| glyphs.fold(Literal::empty(nodes.start), digit));
    pattern.filter(|pattern| pattern.text.len() >= SHORTEST_PATTERN)
}
