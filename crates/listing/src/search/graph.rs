//! What each character of a line may have been in print.
//!
//! There is a node between every two seen characters. An edge spells one printed character, or none where a
//! speck was seen. A glyph that stands for two characters passes through a node of its own.

use std::ops::Range;

use crate::cost::{Bits, NEVER, bits, when};
use crate::edit::Edit;
use crate::fitted::Feature;
use crate::model::spelling;
use crate::noise::Channel;

/// These small letters are the capitals over again, only smaller.
const SAME_SHAPE: &str = "ckopsuvwxz";
const SAME_SHAPE_SAVES: Bits = 2.5;
/// Once an engine has slipped into small letters it stays there.
const STILL_LOWERED: Bits = 2.0;
/// A speck that repeats the mark before it is part of the same smudge, and costs this share of its own.
const SMUDGE: f32 = 0.7;
/// Dirt in the margin, far from the end of the line.
const MARGIN_MARK: Bits = 1.0;
/// The same nearer by, with only a blank before it.
const LONE_MARK: Bits = 5.5;
const LONGEST_MARK: usize = 2;
/// A quote that stands alone on its row, with no letters to give its size, and was read as one or two of those.
const LONE_QUOTE: Bits = 6.0;
/// A row that was joined to the line and is no part of it, besides the cost of its text.
const NO_WRAP: Bits = 12.0;
/// A blank that a wrap may have brought in.
const AT_SEAM: Bits = 0.5;
/// A blank between two words that was not seen.
pub const LOST_BLANK: Bits = 6.0;
/// The reader's odds are believed this far, since it never saw this printer. Its second choice never comes free.
const READER: f32 = 0.8;
const SECOND_CHOICE: Bits = 0.5;
/// What a look-alike costs more where the reader is as sure of a character as it gets, and how sure that is. A
/// misreading that the page has shown twice pays only a share.
const SURE_READER: (Bits, f32) = (6.0, 1.0 / 256.0);
const HABITUAL: f32 = 0.4;
/// How far a reading may run ahead of the seen text, or lag behind it, beyond the difference in their
/// lengths.
const DRIFT: usize = 6;
/// An alignment that falls this far behind another is given up.
const ASTRAY: Bits = 36.0;

/// A line as the page shows it.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    pub text: String,
    /// The bytes that may be changed: not the line number, nor a remark.
    pub open: Range<usize>,
    /// Where rows were joined.
    pub seams: Vec<usize>,
    /// Whether typein read it from a picture, and so knows how sure each character is.
    pub is_pictured: bool,
    /// The reader's other readings of the character at a byte, each with its probability.
    pub rivals: Vec<(usize, char, f32)>,
}

impl Seen {
    /// Whether an edit only decides if a blank stood at a wrap.
    pub fn is_wrap(&self, edit: &Edit) -> bool {
        self.seams.contains(&edit.span.start)
            && self.text[edit.span.clone()].trim() == ""
            && edit.text.trim() == ""
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub to: usize,
    pub glyph: Option<char>,
    pub cost: Bits,
}

/// One misreading on the way from a printed text to the seen one.
#[derive(Clone, Debug)]
pub struct Slip {
    /// From the seen text to the printed one.
    pub edit: Edit,
    pub cost: Bits,
    /// Whether it drops a second reading of the glyph beside it.
    pub is_echo: bool,
}

pub struct Graph<'a> {
    pub seen: &'a Seen,
    pub channel: &'a Channel,
    /// Each seen character after the line number, with its offset.
    glyphs: Vec<(usize, char)>,
    edges: Vec<Edge>,
    /// Where the edges of each node start. One more follows the last.
    starts: Vec<usize>,
    /// For each node inside a glyph, the node before that glyph and the edge to its end.
    inner: Vec<(usize, Edge)>,
}

impl<'a> Graph<'a> {
    pub fn new(seen: &'a Seen, channel: &'a Channel) -> Self {
        let glyphs: Vec<_> = seen.text.char_indices().skip_while(|glyph| glyph.0 < seen.open.start).collect();
        let (edges, starts) = (Vec::with_capacity(8 * glyphs.len()), Vec::with_capacity(glyphs.len() + 2));
        let (mut graph, mut own) =
            (Self { seen, channel, glyphs, edges, starts, inner: Vec::new() }, Vec::new());
        for node in 0..graph.end() {
            graph.connect(node, &mut own);
            graph.starts.push(graph.edges.len());
            graph.edges.append(&mut own);
        }
        graph.starts.extend([graph.edges.len(); 2]);
        graph
    }

    fn connect(&mut self, node: usize, edges: &mut Vec<Edge>) {
        let (at, glyph) = self.glyphs[node];
        let to = node + 1;
        edges.push(Edge { to, glyph: Some(glyph), cost: self.channel.faithful(glyph) });
        if glyph == '0' && self.stands_alone(node) {
            edges[0].cost = self.channel.zero_alone;
        }
        if self.is_open(node) {
            let rivals = self.seen.rivals.iter().filter(|rival| rival.0 == at);
            let doubt = rivals.clone().map(|rival| rival.2).sum::<f32>().min(0.9);
            let (most, least_doubt) = SURE_READER;
            let trust = when(
                self.seen.is_pictured && glyph != ' ',
                most * bits(doubt + least_doubt) / bits(least_doubt),
            );
            if glyph.is_ascii_lowercase() {
                edges.push(Edge { to, glyph: Some(glyph.to_ascii_uppercase()), cost: self.lowered(node) });
            }
            for rule in self.channel.rules_at(&self.seen.text[at..self.seen.open.end]) {
                let mut printed = rule.printed.chars();
                let mut edge =
                    Edge { to: node + rule.seen.chars().count(), glyph: printed.next(), cost: rule.cost };
                if let Some(second) = printed.next() {
                    self.inner.push((node, Edge { to: edge.to, glyph: Some(second), cost: 0.0 }));
                    edge.to = self.end() + self.inner.len();
                } else if self.stands_alone(node) && glyph.is_ascii_digit() {
                    edge.cost = rule.alone;
                } else if glyph.is_alphabetic()
                    && edge.glyph.is_some_and(|digit| digit.is_ascii_digit())
                    && self.is_repeat(node)
                {
                    edge.cost /= 2.0;
                } else if glyph == ' ' && self.is_seam(node) {
                    edge.cost = AT_SEAM;
                } else if edge.glyph.is_none() && self.is_repeat(node) {
                    edge.cost *= SMUDGE;
                }
                edge.cost += if rule.count > 1 { HABITUAL * trust } else { trust };
                edges.push(edge);
            }
            self.connect_to_end(node, edges);
            if let Some(cost) = self.echo(node) {
                edges.retain(|edge| edge.glyph.is_some() || edge.to != to);
                edges.push(Edge { to, glyph: None, cost });
            }
            for &(_, rival, chance) in rivals {
                let glyph = Some(rival).filter(|&rival| rival != ' ');
                let cost = (READER * bits(chance / (1.0 - doubt))).max(SECOND_CHOICE);
                match edges.iter_mut().find(|edge| edge.to == to && edge.glyph == glyph) {
                    Some(edge) => edge.cost = edge.cost.min(cost),
                    None => edges.push(Edge { to, glyph, cost }),
                }
            }
        }
    }

    /// Whether a glyph is the same as the one before. If that is misread, then probably so is this.
    fn is_repeat(&self, node: usize) -> bool {
        node > 0 && self.glyph(node - 1) == self.glyph(node)
    }

    /// The ways in which all that is left may be no code: dirt in the margin, or a row that does not belong.
    fn connect_to_end(&self, node: usize, edges: &mut Vec<Edge>) {
        let (to, is_seam) = (self.end(), self.is_seam(node));
        if node == 0 || self.glyphs[node - 1].1 == ' ' || !is_seam && self.glyphs[node].1 != ' ' {
            return;
        }
        let rest = self.text(node..to);
        let (mark, mut add) = (rest.trim_start(), |glyph, cost| edges.push(Edge { to, glyph, cost }));
        let size = mark.chars().take(LONGEST_MARK + 1).count();
        let is_mark = size <= LONGEST_MARK && !mark.contains('"');
        if is_mark && rest.starts_with("   ") {
            add(None, MARGIN_MARK);
        } else if is_mark
            && !is_seam
            && !mark.contains(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit())
        {
            add(None, LONE_MARK * size as f32);
        } else if is_seam && self.seen.seams.last() == Some(&self.offset(node)) {
            add(
                None,
                NO_WRAP
                    + Feature::Language.weight() / Feature::Misreading.weight() * spelling::free_text(mark),
            );
            is_mark.then(|| add(Some('"'), LONE_QUOTE));
        }
    }

    /// The cost of a glyph being a second reading of the one beside it, if it could be.
    fn echo(&self, node: usize) -> Option<Bits> {
        let glyph = self.glyph(node)?;
        let neighbours =
            [node.checked_sub(1), Some(node + 1)].into_iter().filter_map(|node| self.glyph(node?));
        neighbours.filter_map(|other| self.channel.echo(glyph, other)).reduce(Bits::min)
    }

    /// Whether no letter or digit before a glyph, and no letter after it, tells an engine which of them it is.
    fn stands_alone(&self, node: usize) -> bool {
        let glyph = |node: Option<usize>| node.and_then(|node| self.glyph(node)).unwrap_or(' ');
        !glyph(node.checked_sub(1)).is_ascii_digit() && !glyph(Some(node + 1)).is_ascii_alphabetic()
    }

    fn lowered(&self, node: usize) -> Bits {
        let last_letter = self.glyphs[..node].iter().rev().take(3).find(|glyph| glyph.1.is_alphabetic());
        match self.glyphs[node].1 {
            _ if last_letter
                .is_some_and(|letter| letter.1.is_lowercase() && !SAME_SHAPE.contains(letter.1)) =>
            {
                STILL_LOWERED
            }
            'l' => self.channel.lowered + SAME_SHAPE_SAVES,
            glyph if SAME_SHAPE.contains(glyph) => self.channel.lowered - SAME_SHAPE_SAVES,
            _ => self.channel.lowered,
        }
        .max(1.0)
    }

    /// The node after the last character.
    pub fn end(&self) -> usize {
        self.glyphs.len()
    }

    /// The node itself, or the one after the glyph that it is inside.
    pub fn place(&self, node: usize) -> usize {
        node.checked_sub(self.end() + 1).map_or(node, |inner| self.inner[inner].1.to)
    }

    /// Rises along every edge.
    pub fn rank(&self, node: usize) -> u32 {
        let (before, inner) =
            node.checked_sub(self.end() + 1).map_or((node, 0), |at| (self.inner[at].0, at + 1));
        (before << 16 | inner) as u32
    }

    /// The faithful reading comes first.
    pub fn edges(&self, node: usize) -> &[Edge] {
        match node.checked_sub(self.end() + 1) {
            Some(inner) => std::slice::from_ref(&self.inner[inner].1),
            None => &self.edges[self.starts[node]..self.starts[node + 1]],
        }
    }

    /// The character seen after a node. There is none at the end, or inside a glyph.
    pub fn glyph(&self, node: usize) -> Option<char> {
        self.glyphs.get(node).map(|glyph| glyph.1)
    }

    /// Whether a character follows the node that may be changed.
    pub fn is_open(&self, node: usize) -> bool {
        self.glyphs.get(node).is_some_and(|glyph| glyph.0 < self.seen.open.end)
    }

    pub fn offset(&self, node: usize) -> usize {
        self.glyphs.get(node).map_or(self.seen.text.len(), |glyph| glyph.0)
    }

    /// The node before the character at an offset.
    pub fn node(&self, offset: usize) -> usize {
        self.glyphs.partition_point(|glyph| glyph.0 < offset)
    }

    pub fn is_seam(&self, node: usize) -> bool {
        self.seen.seams.contains(&self.offset(node))
    }

    /// The seen text between two nodes.
    pub fn text(&self, nodes: Range<usize>) -> &'a str {
        &self.seen.text[self.offset(nodes.start)..self.offset(nodes.end)]
    }

    /// The cost of the text between two nodes being read as it was printed.
    pub fn faithful(&self, nodes: Range<usize>) -> Bits {
        self.starts[nodes].iter().map(|&first| self.edges[first].cost).sum()
    }

    /// The cost of a character that was printed before a node and not seen.
    pub fn lost(&self, node: usize, glyph: char) -> Bits {
        match glyph {
            ' ' if self.is_seam(node) => AT_SEAM,
            ' ' => LOST_BLANK,
            '0' => self.channel.lost_zero(),
            _ => self.channel.lost,
        }
    }

    /// The cheapest way for `printed` to have come out as the seen text, and its cost.
    pub fn align(&self, printed: &str) -> (Vec<Slip>, Bits) {
        if printed == self.seen.text {
            return (Vec::new(), self.faithful(0..self.end()));
        }
        let printed: Vec<char> = printed[self.seen.open.start..].chars().collect();
        let columns = printed.len() + 1;
        let band = DRIFT + self.end().abs_diff(printed.len());
        // For each count of seen and of printed characters: the cost so far, and the cell it came from.
        let mut cells = vec![(NEVER, 0); (self.end() + 1) * columns];
        cells[0].0 = 0.0;
        for node in 0..=self.end() {
            let near = node.saturating_sub(band)..columns.min(node + band + 1);
            let least = near.clone().map(|done| cells[node * columns + done].0).fold(NEVER, Bits::min);
            for done in near {
                let here = node * columns + done;
                let so_far = cells[here].0;
                if so_far > least + ASTRAY && node < self.end() {
                    continue;
                }
                self.moves(node, &printed[done..], |to, spelled, cost| {
                    let cell = &mut cells[to * columns + done + spelled];
                    if so_far + cost < cell.0 {
                        *cell = (so_far + cost, here);
                    }
                });
            }
        }
        let mut slips = Vec::new();
        let mut here = cells.len() - 1;
        while here > 0 {
            let from = cells[here].1;
            let span = self.offset(from / columns)..self.offset(here / columns);
            let spelled = &printed[from % columns..here % columns];
            if !self.seen.text[span.clone()].chars().eq(spelled.iter().copied()) {
                slips.push(Slip {
                    edit: Edit::new(span, String::from_iter(spelled)),
                    cost: cells[here].0 - cells[from].0,
                    is_echo: spelled.is_empty() && self.echo(from / columns).is_some(),
                });
            }
            here = from;
        }
        slips.reverse();
        (slips, cells[cells.len() - 1].0)
    }

    /// Each way on from a node that spells the start of `rest`: the next node, how much it spells, and its
    /// cost.
    fn moves(&self, node: usize, rest: &[char], mut take: impl FnMut(usize, usize, Bits)) {
        for edge in self.edges(node) {
            if edge.glyph.is_none() {
                take(edge.to, 0, edge.cost);
            } else if edge.glyph.as_ref() == rest.first() {
                match self.edges(edge.to).first().filter(|_| edge.to > self.end()) {
                    None => take(edge.to, 1, edge.cost),
                    Some(second) if second.glyph.as_ref() == rest.get(1) => take(second.to, 2, edge.cost),
                    Some(_) => {}
                }
            }
        }
        if let Some(&next) = rest.first() {
            take(node, 1, self.lost(node, next));
        }
        if node < self.end() {
            take(node + 1, 0, self.channel.stray);
            rest.first().into_iter().for_each(|&next| take(node + 1, 1, self.channel.arbitrary(next)));
        }
    }
}
