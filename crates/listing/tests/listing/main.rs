//! Pages of our own writing, read through the public interface with the real dialects.

mod calculator;
mod checksums;
mod confidence;
mod context;
mod cutting;
mod data;
mod detection;
mod doubts;
mod figures;
mod finding;
mod limits;
mod repair;
mod slashed;
mod typed;

use typein_listing::{Block, Layout, Page, Ranking, rank, read, repair, review, segment};
use typein_machine::{Dialect, Finding, Kind, Listing, Site};

static TI: &dyn Dialect = &typein_ti99::TI_BASIC;
static EXTENDED: &dyn Dialect = &typein_ti99::EXTENDED_BASIC;
static ATARI: &dyn Dialect = &typein_atari::Basic;
static C64: &dyn Dialect = &typein_commodore::C64_BASIC;

fn dialects() -> [&'static dyn Dialect; 4] {
    [TI, EXTENDED, ATARI, C64]
}

fn blocks(page: &Page, dialects: &[&'static dyn Dialect]) -> Vec<Block> {
    let all = 0..page.rows.len();
    segment(&page.rows, Layout { inputs: &[all], ..Layout::default() }, dialects, true)
}

/// What the code of a page says, taken as one listing.
fn ranked(text: &str) -> Ranking {
    rank(&blocks(&Page::from(text), &dialects()), &dialects())
}

/// The page's only program, repaired. Every reading is checked for what must always hold.
fn repaired(dialect: &'static dyn Dialect, text: &str) -> Listing {
    repaired_page(dialect, &Page::from(text))
}

fn repaired_page(dialect: &'static dyn Dialect, page: &Page) -> Listing {
    let listing = repair(page, &blocks(page, &[dialect]), dialect, true);
    assert_sites_hold(&listing, &listing.findings);
    assert_sites_hold(&listing, &review(dialect, &listing.lines));

    let own_output = Page::from(listing.text().as_str());
    let again = read(&own_output, dialect, true);
    assert_eq!(again.text(), listing.text(), "a second repair changed the listing");
    listing
}

fn assert_sites_hold(listing: &Listing, findings: &[Finding]) {
    for finding in findings {
        if let Site::Span(span) = &finding.site {
            let line = listing.line(finding.line.unwrap()).unwrap();
            let held = if finding.kind.is_applied() { finding.now.as_deref() } else { Some(&*finding.was) };
            assert_eq!(line.text.get(span.clone()), held, "{finding:?}");
        }
    }
}

/// The findings of one kind, as "line was>now".
fn summary(findings: &[Finding], kind: Kind) -> Vec<String> {
    let brief = |f: &Finding| format!("{} {}>{}", f.line.unwrap_or(0), f.was, f.now.as_deref().unwrap_or(""));
    findings.iter().filter(|finding| finding.kind == kind).map(brief).collect()
}

fn assert_untouched(dialect: &'static dyn Dialect, text: &str) {
    let listing = repaired(dialect, text);
    assert_eq!(listing.text(), text);
    assert!(listing.findings.iter().all(|finding| !finding.kind.is_applied()), "{:?}", listing.findings);
}
