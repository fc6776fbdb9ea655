//! Finds the known words that the text from some node on may have been.

use super::graph::Graph;
use crate::cost::Bits;
use crate::model::Class;

/// What a word may cost in misreadings: this much, and more for each letter, as long words are easier to
/// tell.
const ALLOWANCE: Bits = 13.0;
const ALLOWANCE_A_LETTER: Bits = 2.5;
/// Any short name is one slip from many others, so only longer ones are reached by arbitrary slips.
const SHORTEST_MISTYPED_NAME: usize = 4;

#[derive(Default)]
struct Node {
    children: Vec<(char, usize)>,
    /// A Bloom filter of their letters.
    letters: u64,
    word: Option<usize>,
}

pub struct Trie {
    nodes: Vec<Node>,
    words: Vec<(String, Class)>,
}

/// A word that ends at a node of the graph.
pub struct Match<'a> {
    pub word: &'a str,
    pub class: Class,
    pub to: usize,
    pub cost: Bits,
}

#[derive(Clone, Copy)]
struct Walk {
    node: usize,
    prefix: usize,
    length: usize,
    cost: Bits,
    /// Whether an arbitrary slip may still be assumed, and whether one was.
    may_slip: bool,
    slipped: bool,
}

impl Trie {
    /// Of two equal words the first counts.
    pub fn new<'a>(words: impl Iterator<Item = (&'a str, Class)>) -> Self {
        let mut trie = Self { nodes: vec![Node::default()], words: Vec::new() };
        for (word, class) in words {
            let end = word.chars().fold(0, |prefix, letter| {
                trie.child(prefix, letter).unwrap_or_else(|| {
                    let child = trie.nodes.len();
                    trie.nodes.push(Node::default());
                    trie.nodes[prefix].children.push((letter, child));
                    trie.nodes[prefix].letters |= bit(letter);
                    child
                })
            });
            trie.nodes[end].word.get_or_insert(trie.words.len());
            trie.words.push((word.to_owned(), class));
        }
        trie
    }

    fn child(&self, prefix: usize, letter: char) -> Option<usize> {
        let Node { letters, children, .. } = &self.nodes[prefix];
        (letters & bit(letter) != 0)
            .then(|| children.iter().find(|child| child.0 == letter))?
            .map(|child| child.1)
    }

    /// Whether a keyword starts at a node, just as it is seen.
    pub fn has_keyword(&self, graph: &Graph, node: usize) -> bool {
        let mut prefixes = (node..graph.end()).scan(0, |prefix, node| {
            *prefix = self.child(*prefix, graph.glyph(node)?)?;
            Some(*prefix)
        });
        prefixes.any(|prefix| self.nodes[prefix].word.is_some_and(|word| self.words[word].1.is_keyword()))
    }

    /// The words that start at `node`. With `slips`, each may have one letter wrong, lost, added or swapped.
    pub fn matches<'a>(&'a self, graph: &Graph, node: usize, slips: bool, found: &mut impl FnMut(Match<'a>)) {
        self.walk(
            graph,
            Walk { node, prefix: 0, length: 0, cost: 0.0, may_slip: slips, slipped: false },
            found,
        );
    }

    fn walk<'a>(&'a self, graph: &Graph, at: Walk, found: &mut impl FnMut(Match<'a>)) {
        if at.cost > ALLOWANCE + ALLOWANCE_A_LETTER * at.length as f32 {
            return;
        }
        let spell = |from: Walk, node, prefix, cost| Walk {
            node,
            prefix,
            length: from.length + 1,
            cost: from.cost + cost,
            ..from
        };
        for edge in graph.edges(at.node) {
            match edge.glyph {
                Some(letter) => {
                    if let Some(prefix) = self.child(at.prefix, letter) {
                        self.arrive(graph, spell(at, edge.to, prefix, edge.cost), found);
                    }
                }
                None if at.length > 0 => {
                    self.walk(graph, Walk { node: edge.to, cost: at.cost + edge.cost, ..at }, found)
                }
                None => {}
            }
        }
        if !at.may_slip || at.node > graph.end() {
            return;
        }
        let (slipped, channel) = (Walk { may_slip: false, slipped: true, ..at }, graph.channel);
        let is_open = graph.is_open(at.node);
        for &(letter, prefix) in &self.nodes[at.prefix].children {
            self.arrive(graph, spell(slipped, at.node, prefix, channel.lost), found);
            if is_open {
                self.arrive(graph, spell(slipped, at.node + 1, prefix, channel.arbitrary(letter)), found);
            }
        }
        if is_open && at.length > 0 {
            self.walk(graph, Walk { node: at.node + 1, cost: at.cost + channel.stray, ..slipped }, found);
        }
        let swapped = || self.child(self.child(at.prefix, graph.glyph(at.node + 1)?)?, graph.glyph(at.node)?);
        if let Some(prefix) = swapped().filter(|_| is_open) {
            self.arrive(
                graph,
                spell(Walk { length: at.length + 1, ..slipped }, at.node + 2, prefix, channel.lost),
                found,
            );
        }
    }

    /// Goes on from a letter just spelled, which may end a word.
    fn arrive<'a>(&'a self, graph: &Graph, at: Walk, found: &mut impl FnMut(Match<'a>)) {
        if let Some((word, class)) = self.nodes[at.prefix].word.map(|word| &self.words[word]) {
            let shortest = match class {
                Class::Name => SHORTEST_MISTYPED_NAME,
                // A remark excuses all that follows, so it must not be invented.
                Class::RemarkWord if at.cost > remark_allowance(at.length, graph.glyph(at.node)) => return,
                _ => 2,
            };
            if !at.slipped || at.length >= shortest {
                found(Match { word, class: *class, to: at.node, cost: at.cost });
            }
        }
        self.walk(graph, at, found);
    }
}

fn bit(letter: char) -> u64 {
    1 << (u32::from(letter) % u64::BITS)
}

/// What the word that opens a remark may cost, by its length and what follows it.
fn remark_allowance(length: usize, next: Option<char>) -> Bits {
    match (length, next) {
        (1, _) => 1.0,
        (_, Some(' ') | None) => ALLOWANCE + ALLOWANCE_A_LETTER,
        _ => ALLOWANCE / 2.0,
    }
}
