//! Every token that some stretch of a line may have been.

use super::graph::Graph;
use super::literals::{self, Literal};
use super::trie::Trie;
use crate::cost::Bits;
use crate::model::{Class, Language, Symbol, Words};

const SIGNS: [&str; 20] =
    ["(", ")", ",", ";", ":", "::", "=", "<", ">", "<>", "<=", ">=", "+", "-", "*", "/", "^", "&", "#", "->"];
/// The signs small enough to go missing.
const SMALL_SIGNS: [&str; 9] = ["(", ")", ",", ";", ":", "=", "-", "*", "+"];

/// Which misreadings a lattice allows for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breadth {
    /// Look-alikes, specks, and whatever else this document is known to do.
    Likely,
    /// Also any character wrong, lost or gained.
    Any,
}

/// What is known of the program that a line belongs to.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub words: &'a Words,
    /// Keywords and the program's names.
    pub trie: &'a Trie,
    pub language: &'a Language,
    pub crunched: bool,
    /// The line's number.
    pub here: u32,
}

#[derive(Clone, Debug)]
pub struct Arc {
    pub from: usize,
    /// The same as `from` for a sign that was lost.
    pub to: usize,
    pub text: String,
    /// None for blanks and specks, which are no token.
    pub symbol: Option<Symbol>,
    /// Of the misreadings that it takes.
    pub cost: Bits,
}

impl Arc {
    pub fn class(&self) -> Option<Class> {
        self.symbol.map(|symbol| symbol.class)
    }

    /// Its cost out of context.
    pub fn worth(&self) -> Bits {
        self.cost + self.symbol.map_or(0.0, |symbol| symbol.cost)
    }
}

pub struct Lattice<'a> {
    pub graph: &'a Graph<'a>,
    pub setting: Setting<'a>,
    pub breadth: Breadth,
    /// By the node that they leave.
    arcs: Vec<Vec<Arc>>,
}

impl<'a> Lattice<'a> {
    pub fn new(graph: &'a Graph<'a>, setting: Setting<'a>, breadth: Breadth) -> Self {
        let mut lattice = Self { graph, setting, breadth, arcs: vec![Vec::new(); graph.nodes()] };
        let nodes = || {
            (0..graph.nodes()).filter(|&node| node > graph.end() || graph.offset(node) <= graph.seen.open.end)
        };
        nodes().for_each(|node| lattice.add_words(node));
        let keyword_starts: Vec<bool> =
            lattice.arcs.iter().map(|arcs| setting.crunched && has_plain_keyword(arcs)).collect();
        let ends = |class| {
            let arcs = lattice.arcs.iter().flatten();
            arcs.filter(|arc| arc.class() == Some(class)).map(|arc| arc.to).collect::<Vec<_>>()
        };
        let (remarks, data) = (ends(Class::RemarkWord), ends(Class::DataWord).into_iter().min());
        for node in nodes() {
            let in_data = data.is_some_and(|start| start <= node);
            lattice.add_signs(node, in_data);
            lattice.add_literals(node, in_data, &keyword_starts);
        }
        for node in remarks.into_iter().filter(|&node| node < graph.end()) {
            lattice.add(node, Class::Remark, literals::verbatim(graph, node..graph.end()));
        }
        lattice.arcs.iter_mut().for_each(thin_out);
        lattice
    }

    /// Blanks and specks come first.
    pub fn leaving(&self, node: usize) -> &[Arc] {
        &self.arcs[node]
    }

    fn add(&mut self, from: usize, class: Class, Literal { to, text, cost }: Literal) {
        let symbol = self.setting.language.symbol(class, &text, self.setting.here);
        self.arcs[from].push(Arc { from, to, text, symbol: Some(symbol), cost });
    }

    fn add_words(&mut self, node: usize) {
        let (graph, trie) = (self.graph, self.setting.trie);
        trie.matches(graph, node, self.breadth == Breadth::Any, &mut |found| {
            self.add(
                node,
                found.class,
                Literal { to: found.to, text: found.word.to_owned(), cost: found.cost },
            );
        });
    }

    fn add_signs(&mut self, node: usize, in_data: bool) {
        let graph = self.graph;
        let mut signs = literals::signs(graph, node, &SIGNS, self.breadth);
        let mut skip = |to, text: &str, cost| {
            self.arcs[node].push(Arc { from: node, to, text: text.into(), symbol: None, cost })
        };
        match graph.glyph(node) {
            Some(' ') => {
                skip(node + 1, " ", 0.0);
                let marks =
                    graph.edges(node).iter().filter(|edge| edge.glyph.is_none() && edge.to > node + 1);
                marks.for_each(|edge| skip(edge.to, "", edge.cost));
            }
            Some(_) => {
                let speck = graph.edges(node).iter().find(|edge| edge.glyph.is_none()).map(|edge| edge.cost);
                let stray =
                    (self.breadth == Breadth::Any && graph.is_open(node)).then_some(graph.channel.stray);
                speck.or(stray).into_iter().for_each(|cost| skip(node + 1, "", cost));
                // The dialect may have signs and letters that no other has.
                let verbatim = literals::verbatim(graph, node..node + 1);
                signs.extend(
                    (!verbatim.text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '"'))
                        .then_some(verbatim),
                );
            }
            None => {}
        }
        if self.breadth == Breadth::Any && node <= graph.end() {
            signs.extend(SMALL_SIGNS.map(|sign| Literal {
                to: node,
                text: sign.into(),
                cost: graph.channel.lost,
            }));
        }
        for sign in signs {
            if in_data && sign.text == "," {
                self.add(node, Class::DataComma, sign.clone());
            }
            self.add(node, self.setting.words.sign(&sign.text), sign);
        }
    }

    fn add_literals(&mut self, node: usize, in_data: bool, keyword_starts: &[bool]) {
        let graph = self.graph;
        for number in literals::numbers(graph, node, self.breadth) {
            let is_line = number.text.parse().is_ok_and(|line| self.setting.language.jumps.has_line(line));
            if is_line
                || number.to <= graph.end() && node < number.to && graph.text(node..number.to) == number.text
            {
                self.add(node, Class::Target, number.clone());
            }
            if in_data {
                self.add(node, Class::Datum, number.clone());
            }
            self.add(node, Class::Number, number);
        }
        literals::names(graph, node, keyword_starts)
            .into_iter()
            .for_each(|name| self.add(node, Class::Name, name));
        literals::strings(graph, node, self.breadth)
            .into_iter()
            .for_each(|text| self.add(node, Class::Text, text));
        if in_data {
            literals::items(graph, node).into_iter().for_each(|item| self.add(node, Class::Datum, item));
        }
    }
}

/// Whether a keyword starts here with no misreading at all.
fn has_plain_keyword(arcs: &[Arc]) -> bool {
    arcs.iter()
        .any(|arc| arc.class().is_some_and(Class::is_keyword) && arc.cost < 0.5 * arc.text.len() as f32)
}

/// How many tokens of one class are kept for one stretch. Which number a number is can be settled later.
fn variety(class: Option<Class>) -> usize {
    match class {
        Some(Class::Operator) => SIGNS.len(),
        Some(Class::Datum) => 1,
        Some(Class::Number | Class::Target) => 2,
        _ => 8,
    }
}

/// Keeps the cheapest way to each token, and the cheapest few tokens of each kind.
fn thin_out(arcs: &mut Vec<Arc>) {
    let kind = |arc: &Arc| (arc.class(), arc.to);
    arcs.sort_unstable_by(|a, b| kind(a).cmp(&kind(b)).then(a.worth().total_cmp(&b.worth())));
    let mut kept: Vec<Arc> = Vec::with_capacity(arcs.len());
    for arc in arcs.drain(..) {
        let mut alike = kept.iter().rev().take_while(|other| kind(other) == kind(&arc));
        let has_room = alike.clone().count() < variety(arc.class());
        if has_room && alike.all(|other| other.text.bytes().ne(arc.text.bytes())) {
            kept.push(arc);
        }
    }
    *arcs = kept;
}
