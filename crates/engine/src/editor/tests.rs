//! Drafts, edited as an editor would.

use typein_machine::{Finding, Kind, Line, Listing, Token};

use super::{Draft, Edit, Position, Purpose, tokens};
use crate::{Part, model};

const TEXT: &str = "10 A=100:B=80\n30 PRINT A+B";

/// A listing with two repairs in one line, a suggested line, and a suggestion that takes a line's place.
fn draft() -> Draft {
    let lines: Vec<Line> = TEXT.lines().filter_map(Line::numbered).collect();
    let repair = |kind, span, was: &str, now: &str| {
        Finding { was: was.into(), ..Finding::at(kind, &lines[0], span, was) }.reading(now)
    };
    let findings = vec![
        repair(Kind::Fixed, 5..8, "1OO", "100"),
        repair(Kind::Guessed, 11..13, "S0", "80").or("5"),
        Finding::at(Kind::Suspect, &lines[1], 9..10, "adds").adding("20 A=1"),
        Finding::at(Kind::Suspect, &lines[1], 11..12, "displaces").adding("30 PRINT B+A"),
    ];
    of(Listing { name: None, lines, findings })
}

fn of(listing: Listing) -> Draft {
    let atari = model("atari").unwrap();
    let mut part = Part::read(atari.basic(), "", listing);
    part.finish();
    Draft::new(part)
}

/// Presses a button of the finding with this reason, as an editor would, and gives the text.
fn choose(draft: &mut Draft, why: &str, purpose: Purpose) -> String {
    let mark = draft.marks().into_iter().find(|mark| mark.finding.why == why).unwrap();
    let Edit { range, text } =
        mark.choices.into_iter().find(|choice| choice.purpose == purpose).unwrap().edit;
    let offset =
        |at: Position| draft.rows()[..at.row].iter().map(|row| row.len() + 1).sum::<usize>() + at.byte;
    let mut whole = draft.rows().join("\n");
    whole.replace_range(offset(range.start)..offset(range.end), &text);
    draft.set_text(&whole);
    assert_eq!(draft.part().listing.text().trim_end(), whole);
    whole
}

fn marked(draft: &Draft) -> Vec<(String, &str)> {
    let sites = draft.marks().into_iter().filter_map(|mark| Some((mark.finding.why, mark.site?)));
    sites.map(|(why, site)| (why, &draft.rows()[site.start.row][site.start.byte..site.end.byte])).collect()
}

#[test]
fn readings_can_be_taken_in_any_order_and_taken_back() {
    let mut draft = draft();
    assert_eq!(choose(&mut draft, "S0", Purpose::Alternative), "10 A=100:B=5\n30 PRINT A+B");
    assert_eq!(choose(&mut draft, "1OO", Purpose::Undo), "10 A=1OO:B=5\n30 PRINT A+B");
    assert!(marked(&draft).contains(&("S0".into(), "5")));
    assert_eq!(choose(&mut draft, "S0", Purpose::Alternative), "10 A=1OO:B=80\n30 PRINT A+B");
    assert_eq!(choose(&mut draft, "1OO", Purpose::Apply), TEXT);
}

#[test]
fn a_suggested_line_goes_where_it_belongs_and_comes_out_again() {
    let mut draft = draft();
    assert_eq!(choose(&mut draft, "adds", Purpose::Apply), "10 A=100:B=80\n20 A=1\n30 PRINT A+B");
    assert_eq!(choose(&mut draft, "adds", Purpose::Undo), TEXT);
    assert_eq!(choose(&mut draft, "displaces", Purpose::Apply), "10 A=100:B=80\n30 PRINT B+A");
    assert_eq!(choose(&mut draft, "displaces", Purpose::Undo), TEXT);
}

#[test]
fn findings_follow_their_rows_and_return_with_their_text() {
    let mut draft = draft();
    draft.set_text("30 PRINT A+B\n\n10 A=100:B=80");
    assert_eq!((draft.row_of(10), draft.line_at(0)), (Some(2), Some(30)));
    assert!(marked(&draft).ends_with(&[("1OO".into(), "100"), ("S0".into(), "80")]));
    draft.set_text("10 A=7:B=80\n30 PRINT A+B");
    assert!(marked(&draft).iter().all(|(why, _)| why != "1OO"));
    draft.set_text(TEXT);
    assert!(marked(&draft).contains(&("1OO".into(), "100")));
}

#[test]
fn a_row_that_is_no_line_is_marked_and_left_out() {
    let mut draft = of(Listing::default());
    draft.set_text("10 PRINT 1\nPRINT 2\n10 PRINT 3");
    assert_eq!(draft.part().listing.text(), "10 PRINT 3\n");
    assert_eq!(Vec::from_iter(marked(&draft).iter().map(|mark| mark.1)), ["10 PRINT 1", "PRINT 2"]);
}

#[test]
fn keywords_and_addresses_have_help() {
    let mut draft = of(Listing::default());
    draft.set_text("10 C=708:N=700:GR.0\n20 POKE C+2,0:POKE N+10,0:N=N+1");
    let title = |row, byte| draft.help(Position { row, byte }).map(|help| help.title);
    assert!(title(0, 15).unwrap().starts_with("GRAPHICS"));
    assert!(title(1, 3).unwrap().starts_with("POKE"));
    assert!(title(1, 8).unwrap().starts_with("710 ($02C6)"));
    assert_eq!([title(1, 19), title(0, 5), title(9, 0)], [None, None, None]);
}

#[test]
fn a_broken_row_has_tokens_up_to_the_break() {
    let tokens = tokens(model("atari").unwrap().basic(), "10 PRINT \"A\";)");
    assert!(tokens.starts_with(&[(0..2, Token::LineNumber), (3..8, Token::Keyword), (9..12, Token::Text)]));
}

#[test]
fn a_part_that_is_changed_from_outside_keeps_the_rows_that_are_no_lines() {
    let mut draft = draft();
    draft.set_text("10 A=100:B=80\nhalf a thought\n30 PRINT A+B");
    let mut part = draft.part().clone();
    part.retype_line(30, "30 PRINT A").unwrap();
    draft.rebase(part);
    assert_eq!(draft.rows(), ["10 A=100:B=80", "half a thought", "30 PRINT A"]);
}
