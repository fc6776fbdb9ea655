//! From a page to its listings, each with the origin and the entry that the prose gives it.
//!
//! What the prose says becomes a line of the listing, `*=` or `.END`, so that the listing stands alone.

use typein_machine::{Finding, Kind, Line, Listing, Site, Traced};

use super::blocks::{self, Blocks};
use super::layout::Layout;
use super::programs::{Program, join_blocks};
use super::repair::repair;
use crate::assembler::statement::Action;
use crate::dialect::Target;
use crate::dialect::editor::listing_of;
use crate::dialect::prose::{self, Cue, Mention};

/// The most listings taken from one page.
const MOST_LISTINGS: usize = 200;
/// How many rows from a listing a sentence may stand and still be about it.
const FARTHEST_MENTION: u32 = 150;

pub fn gather(page: &[Traced], target: &Target, repairs: bool) -> Vec<Listing> {
    if !blocks::may_hold_code(page, target) {
        return Vec::new();
    }
    let Blocks { blocks, prose } = blocks::find(page, target);
    let mut programs = join_blocks(blocks);
    programs.retain(|program| program.is_convincing(prose.is_empty()));
    if programs.is_empty() {
        return Vec::new();
    }
    let mentions = prose::mentions(prose.iter().map(|&row| &page[row]));
    let finish = |program: &Program| {
        let mut listing = place(program, &mentions, target);
        if repairs {
            listing.findings.extend(program.drafts.iter().filter_map(|(draft, row)| {
                let (first, last) = (draft.first()?.text.place(0), draft.last()?.text.place(0));
                let version = page[*row].place(0).row;
                let why =
                    format!("the code up to row {} is a draft, which row {version} gives again", last.row);
                Some(Finding { was: draft[0].text.to_string(), ..Finding::general(Kind::Fixed, first, why) })
            }));
            repair(&mut listing, target);
        } else {
            listing.findings.clear();
        }
        listing
    };
    programs.iter().take(MOST_LISTINGS).map(finish).collect()
}

/// The program's listing, with an origin and an entry from the prose where it has none of its own.
fn place(program: &Program, mentions: &[Mention], target: &Target) -> Listing {
    let texts = || program.lines().map(|code| code.text.clone());
    let mut listing = listing_of(texts());
    let row = |line: Option<&Line>| line.map_or(0, |line| line.place().row);
    let (first, last) = (row(listing.lines.first()), row(listing.lines.last()));
    let distance = |mention: &Mention| {
        first.saturating_sub(mention.place.row).max(mention.place.row.saturating_sub(last))
    };
    let mut nearest: Vec<&Mention> =
        mentions.iter().filter(|mention| distance(mention) <= FARTHEST_MENTION).collect();
    nearest.sort_by_key(|mention| (mention.cue, distance(mention)));
    if nearest.is_empty() {
        return listing;
    }
    if !Layout::of(&listing.lines, target).has_origin() {
        let line = |mention: &Mention| format!("*=${:04X}", mention.address);
        listing = listing_of(std::iter::once(line(nearest[0]).into()).chain(texts()));
        let mut finding = from_prose(&listing, 0, nearest[0], "the listing gives no origin");
        for other in nearest.iter().take(5).map(|mention| line(mention)) {
            if finding.now.as_ref() != Some(&other) && !finding.alternatives.contains(&other) {
                finding = finding.or(other);
            }
        }
        listing.findings.push(finding);
    }
    add_entry(&mut listing, &nearest, target);
    listing
}

/// Adds an `.END` if the article calls one of the program's instructions, and never its first.
fn add_entry(listing: &mut Listing, mentions: &[&Mention], target: &Target) {
    let layout = Layout::of(&listing.lines, target);
    let mut calls = mentions.iter().filter(|mention| mention.cue == Cue::Call);
    let has_end =
        layout.rows.iter().flat_map(|row| row.reading.actions()).any(|a| matches!(a, Action::End(_)));
    if has_end || calls.clone().any(|call| Some(call.address) == layout.entry(target)) {
        return;
    }
    if let Some(call) =
        calls.find(|call| layout.code().any(|instruction| instruction.address == call.address))
    {
        let texts = listing.lines.drain(..).map(|line| line.text);
        listing.lines = listing_of(texts.chain([format!(".END ${:04X}", call.address).into()])).lines;
        let finding = from_prose(listing, listing.lines.len() - 1, call, "the listing gives no entry");
        listing.findings.push(finding);
    }
}

/// The finding for a line that was made from a mention.
fn from_prose(listing: &Listing, index: usize, mention: &Mention, lack: &str) -> Finding {
    let line = &listing.lines[index];
    let why = format!("{lack}, and the article says \"{}\"", mention.phrase);
    let finding = Finding::general(Kind::Guessed, mention.place, why).reading(line.text.as_str());
    Finding { line: Some(line.number), site: Site::Span(0..line.text.len()), ..finding }
}
