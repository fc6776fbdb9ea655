//! Every token that some stretch of a line may have been. The tokens that leave a node are found when a reading gets
//! there.

use std::cmp::Reverse;
use std::ops::Range;

use typein_machine::Dialect;

use super::graph::Graph;
use super::literals;
use super::trie::Trie;
use crate::cost::{Bits, NEVER, when};
use crate::model::{Class, Context, Language, Symbol, Words};

/// The signs small enough to go missing.
const SMALL_SIGNS: [&str; 9] = ["(", ")", ",", ";", ":", "=", "-", "*", "+"];
/// How much more than the best a reading may cost, for each breadth. That is in bits of misreading, as all costs in a
/// search are.
const BEAM: [Bits; 2] = [13.0, 20.0];
/// Each further letter of a name that the program lacks costs at least this.
const NEW_LETTER: Bits = 2.5;
/// How many numbers are kept for one stretch. Which number a number is can be settled later.
const NUMBERS: usize = 2;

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
    pub dialect: &'a dyn Dialect,
    /// Whether a keyword must be set off from what follows it.
    pub needs_blanks: bool,
    pub words: &'a Words,
    /// Keywords and the program's names.
    pub trie: &'a Trie,
    pub language: &'a Language,
    /// The line's number, and the context that it starts in.
    pub here: u32,
    pub start: Context,
}

#[derive(Clone, Debug)]
pub struct Arc {
    /// The node that it leaves, for a sign that was lost.
    pub to: usize,
    text: Range<usize>,
    /// None for blanks and specks, which are no token.
    pub symbol: Option<Symbol>,
    /// Of the misreadings that it takes.
    pub cost: Bits,
}

/// Remarks and DATA have tokens of their own.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Code,
    Item,
    AfterItem,
    Remark,
}

pub struct Lattice<'a> {
    pub graph: &'a Graph<'a>,
    pub setting: Setting<'a>,
    /// The nodes that any misreading may start at.
    focus: Range<usize>,
    pub arcs: Vec<Arc>,
    /// The texts of all the arcs.
    texts: String,
    /// The arcs that leave the node which the search is at, for each mode that was asked for.
    leaving: Vec<(usize, Mode, Range<usize>)>,
    /// Where the arcs start that are being added, and what the cheapest reading that they may extend has cost.
    first: usize,
    spent: Bits,
    /// For each node, the least that a live reading has cost by then. A token pays for its characters evenly.
    pub envelope: Vec<Bits>,
}

impl<'a> Lattice<'a> {
    pub fn new(graph: &'a Graph<'a>, setting: Setting<'a>, focus: Range<usize>) -> Self {
        let (arcs, texts) = (Vec::with_capacity(4 * graph.end()), String::with_capacity(16 * graph.end()));
        let envelope = Vec::from_iter((0..=graph.end()).map(|node| when(node > 0, NEVER)));
        Self { graph, setting, focus, arcs, texts, leaving: Vec::new(), first: 0, spent: 0.0, envelope }
    }

    pub fn text(&self, arc: &Arc) -> &str {
        &self.texts[arc.text.clone()]
    }

    /// The indices of the arcs that may leave a node in a context, the longest first. A node is asked about for its
    /// cheapest reading first, which has `spent` so much.
    pub fn leaving(&mut self, node: usize, context: &Context, spent: Bits) -> Range<usize> {
        let mode = match context.last() {
            Class::RemarkWord => Mode::Remark,
            Class::DataWord | Class::DataComma => Mode::Item,
            _ if context.in_data => Mode::AfterItem,
            _ => Mode::Code,
        };
        self.leaving.retain(|known| known.0 == node);
        if let Some(known) = self.leaving.iter().find(|known| known.1 == mode) {
            return known.2.clone();
        }
        let graph = self.graph;
        (self.first, self.spent) = (self.arcs.len(), spent);
        if mode == Mode::Remark && node < graph.end() {
            self.add(
                Some(Class::Remark),
                graph.end(),
                graph.text(node..graph.end()),
                graph.faithful(node..graph.end()),
            );
        } else if node > graph.end() || graph.offset(node) <= graph.seen.open.end {
            self.add_signs(node, mode);
            self.add_operands(node, mode);
        }
        self.arcs[self.first..].sort_by_key(|arc| Reverse(graph.rank(arc.to)));
        self.leaving.push((node, mode, self.first..self.arcs.len()));
        self.first..self.arcs.len()
    }

    pub fn breadth(&self, node: usize) -> Breadth {
        if self.focus.contains(&self.graph.place(node)) { Breadth::Any } else { Breadth::Likely }
    }

    /// The most that a reading may have cost by a node.
    pub fn bound(&self, node: usize) -> Bits {
        self.envelope[self.graph.place(node)] + BEAM[self.breadth(node) as usize]
    }

    /// Keeps the cheapest way to each token.
    fn add(&mut self, class: Option<Class>, to: usize, text: &str, cost: Bits) {
        if self.spent + cost > self.bound(to) {
            return;
        }
        let is_same = |arc: &&mut Arc| {
            arc.to == to
                && arc.symbol.as_ref().map(|symbol| symbol.class) == class
                && self.texts[arc.text.clone()] == *text
        };
        if let Some(known) = self.arcs[self.first..].iter_mut().find(is_same) {
            known.cost = known.cost.min(cost);
            return;
        }
        let Setting { words, language, here, .. } = self.setting;
        let symbol = class.map(|class| language.symbol(class, words.in_full(class, text), here));
        self.texts.push_str(text);
        self.arcs.push(Arc { to, text: self.texts.len() - text.len()..self.texts.len(), symbol, cost });
    }

    fn add_signs(&mut self, node: usize, mode: Mode) {
        let (graph, words, is_wide) = (self.graph, self.setting.words, self.breadth(node) == Breadth::Any);
        let class = |sign: &str| {
            Some(if mode != Mode::Code && sign == "," { Class::DataComma } else { words.sign(sign) })
        };
        for speck in graph.edges(node).iter().filter(|edge| edge.glyph.is_none()) {
            if graph.glyph(node) != Some(' ') || speck.to > node + 1 {
                self.add(None, speck.to, "", speck.cost);
            }
        }
        match graph.glyph(node) {
            Some(' ') => self.add(None, node + 1, " ", 0.0),
            Some(glyph) => {
                if is_wide && graph.is_open(node) {
                    self.add(None, node + 1, "", graph.channel.stray);
                }
                // The dialect may have signs and letters that no other has.
                if !glyph.is_ascii_alphanumeric() && glyph != '"' {
                    let sign = graph.text(node..node + 1);
                    self.add(class(sign), node + 1, sign, graph.faithful(node..node + 1));
                }
            }
            None => {}
        }
        literals::signs(graph, node, self.breadth(node), |to, sign, cost| {
            self.add(class(sign), to, sign, cost)
        });
        if is_wide && node <= graph.end() {
            SMALL_SIGNS.iter().for_each(|sign| self.add(class(sign), node, sign, graph.channel.lost));
        }
    }

    fn add_operands(&mut self, node: usize, mode: Mode) {
        let breadth = self.breadth(node);
        let Self { graph, setting: Setting { dialect, trie, language, .. }, .. } = *self;
        if mode == Mode::Code {
            trie.matches(graph, node, breadth == Breadth::Any, &mut |found| {
                self.add(Some(found.class), found.to, found.word, found.cost)
            });
            let is_keyword = |node| dialect.lexicon().crunched && trie.has_keyword(graph, node);
            literals::names(graph, node, is_keyword, |to, name, cost| {
                if self.spent + cost + NEW_LETTER * (name.len() - 1) as f32 <= self.bound(to) {
                    self.add(Some(Class::Name), to, name, cost);
                }
            });
        } else if mode == Mode::Item {
            literals::items(graph, node, |to, item, cost| self.add(Some(Class::Datum), to, item, cost));
        } else {
            return;
        }
        literals::strings(graph, node, breadth, |to, text, cost| self.add(Some(Class::Text), to, text, cost));
        let class = if mode == Mode::Code { Class::Number } else { Class::Datum };
        literals::numbers(graph, node, breadth, |rank, to, number, cost| {
            let is_line = || number.parse().is_ok_and(|line| language.jumps.has_line(line));
            if mode == Mode::Code && (rank == 0 || is_line()) {
                self.add(Some(Class::Target), to, number, cost);
            }
            if rank < NUMBERS {
                self.add(Some(class), to, number, cost);
            }
        });
    }
}
