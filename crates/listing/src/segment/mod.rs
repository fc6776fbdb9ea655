//! The blocks of code on a page, and what their text alone says about their dialect.
//!
//! Each row is [cut](crate::cut) once, for all the dialects with line numbers together. The others
//! [gather](gathered) their own listings. Which blocks make one program is not decided here: that takes the prose.

mod block;
pub mod foreign;
mod gathered;
mod notes;
mod numbered;
mod rank;

use std::collections::BTreeMap;

use typein_machine::{Dialect, DialectKind, Traced};

use crate::grammar;
pub(crate) use block::Text;
pub use block::{Block, Layout};
pub(crate) use numbered::{about_row, whole};
pub use rank::{Ranking, rank};

/// Every block of code, in reading order. `repair` is passed on to the dialects that gather their own lines.
pub fn segment(
    rows: &[Traced],
    layout: Layout,
    dialects: &[&'static dyn Dialect],
    repair: bool,
) -> Vec<Block> {
    let (numbered, unnumbered): (Vec<_>, Vec<_>) =
        dialects.iter().partition(|&&dialect| grammar::is_numbered(dialect));
    let mut blocks: Vec<Block> = Vec::new();
    for input in layout.inputs {
        // The line before may have run on into this input.
        let start = blocks.last().map_or(0, |last| last.rows.end).clamp(input.start, input.end);
        let own = start..input.end;
        let cut = || numbered::blocks(rows, own.clone(), layout, &numbered);
        let gather = || gathered::blocks(rows, own.clone(), &unnumbered, repair);

        // The likelier kind is asked first. If it takes every row as it stands, the other could not win.
        let filled = || rows[own.clone()].iter().map(|row| row.trim_start()).filter(|row| !row.is_empty());
        let takes_all = |blocks: &[Block]| {
            blocks.iter().map(|block| block.legal_lines(&numbered)).sum::<usize>() >= filled().count()
        };
        let (cut, gathered) = if filled().all(|row| row.starts_with(|c: char| c.is_ascii_digit())) {
            let cut = cut();
            let gathered = if takes_all(&cut) { Vec::new() } else { gather() };
            (cut, gathered)
        } else {
            let gathered = gather();
            (if takes_all(&gathered) { Vec::new() } else { cut() }, gathered)
        };
        let mut found = settle(cut, gathered, &numbered);
        let calculator = unnumbered.iter().find(|dialect| dialect.lexicon().kind == DialectKind::Calculator);
        if let Some(block) = calculator.and_then(|&dialect| gathered::foreign(rows, own.clone(), dialect)) {
            found.retain(|other| other.rows.end <= block.rows.start || block.rows.end <= other.rows.start);
            found.push(block);
        }
        found.sort_by_key(|block| block.rows.start);
        blocks.append(&mut found);
    }
    blocks
}

/// Where both kinds claim the same text, such as assembly source with line numbers, the more legal reading wins.
fn settle(cut: Vec<Block>, gathered: Vec<Block>, numbered: &[&'static dyn Dialect]) -> Vec<Block> {
    let mut cut: BTreeMap<usize, Block> = cut.into_iter().map(|block| (block.rows.start, block)).collect();
    let mut won = Vec::new();
    for block in gathered {
        let near =
            cut.range(..block.rows.end).rev().take_while(|(_, other)| other.rows.end > block.rows.start);
        let rivals: Vec<&Block> =
            near.map(|(_, other)| other).filter(|other| other.is_same_text(&block)).collect();
        let (ours, theirs) =
            (block.legal_lines(numbered), rivals.iter().map(|rival| rival.legal_lines(numbered)).sum());
        let is_foreign = |rival: &&Block| !foreign::basics(&rival.lines, numbered).is_empty();
        if rivals.is_empty() || ours > theirs || ours > 0 && rivals.iter().any(is_foreign) {
            let lost: Vec<usize> = rivals.iter().map(|rival| rival.rows.start).collect();
            lost.iter().for_each(|start| drop(cut.remove(start)));
            won.push(block);
        }
    }
    cut.into_values().chain(won).collect()
}
