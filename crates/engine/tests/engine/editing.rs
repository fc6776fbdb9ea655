//! What an editor does to a loaded program.

use typein_engine::editor::Draft;
use typein_engine::{Loaded, Options, Part};
use typein_machine::{Kind, Site};

fn part(machine: &str, text: &str, suggested: bool) -> Part {
    let options = Options { machine: typein_engine::model(machine), suggested, ..Options::default() };
    Loaded::read("a.txt", text.as_bytes(), &options).unwrap().parts.remove(0)
}

fn index(part: &Part, was: &str) -> usize {
    part.listing.findings.iter().position(|finding| finding.was == was).unwrap()
}

fn suggestion(part: &Part) -> usize {
    part.listing.findings.iter().position(|finding| finding.is_suggestion()).unwrap()
}

const SCAN: &str = "10 P0KE 53280,0:G0SUB 30:G0TO 20\n20 END\n30 RETURN\n";
/// D steers the loop, but has no value until a key is pressed.
const STEERED: &str =
    "While 1\ngetKey→K\nIf K=24 or K=26\nK→D\nIf D=24\nX-1→X\nIf D=26\nX+1→X\nprgmDRAW\nEnd\n";

#[test]
fn swapping_one_reading_keeps_the_others_in_place() {
    let mut edited = part("c64", SCAN, false);
    edited.choose(index(&edited, "P0KE"), "PRINT").unwrap();
    assert_eq!(edited.line(10).unwrap().text.as_str(), "10 PRINT 53280,0:GOSUB 30:GOTO 20");
    assert_eq!(
        ["P0KE", "G0SUB", "G0TO"].map(|was| edited.reading(index(&edited, was))),
        ["PRINT", "GOSUB", "GOTO"].map(Some)
    );
    assert_eq!(edited.readings(index(&edited, "P0KE")), ["P0KE", "PRINT", "POKE"]);
    assert_eq!(edited.unit, part("c64", &edited.listing.text(), false).unit);
}

#[test]
fn an_undone_repair_can_be_made_again() {
    let repaired = part("c64", SCAN, false);
    let mut edited = repaired.clone();
    edited.choose(index(&edited, "G0SUB"), "G0SUB").unwrap();
    let undone = edited.listing.findings.iter().position(|finding| finding.is_suggestion()).unwrap();
    assert_eq!(
        (edited.reading(undone), edited.listing.findings[undone].now.as_deref()),
        (Some("G0SUB"), Some("GOSUB"))
    );
    assert!(edited.listing.findings.iter().any(|finding| finding.kind == Kind::Unresolved));
    edited.choose(undone, "GOSUB").unwrap();
    assert_eq!(
        (edited.listing.text(), edited.unit, edited.listing.findings.len()),
        (repaired.listing.text(), repaired.unit, 3)
    );
}

#[test]
fn a_reading_that_would_lose_a_line_is_refused() {
    let mut edited = part("c64", "10 P0KE 53280,0\n2O G0T0 30\n30 END\n", false);
    let (before, number) = (edited.listing.text(), index(&edited, "2O"));
    assert!(edited.choose(number, "30").is_err() && edited.choose(number, "").is_err());
    assert_eq!(edited.listing.text(), before);
    edited.choose(number, "40").unwrap();
    assert_eq!(edited.listing.text(), "10 POKE 53280,0\n30 END\n40 GOTO 30\n");
    assert_eq!(edited.listing.findings[index(&edited, "G0T0")].line, Some(40));
}

#[test]
fn a_suggested_line_is_still_reported_and_can_be_taken_back() {
    let (plain, mut edited) = (part("ti83", STEERED, false), part("ti83", STEERED, true));
    let finding = edited.listing.findings[suggestion(&edited)].clone();
    let added = edited.listing.lines.len() - plain.listing.lines.len();
    assert!(finding.site == Site::NewLine && edited.is_applied(&finding) && added > 0);
    let call =
        |part: &Part| part.listing.findings.iter().find(|finding| finding.why.contains("DRAW")).unwrap().line;
    assert_eq!([call(&plain), call(&edited)], [Some(9), Some(9 + added as u32)]);
    edited.choose(suggestion(&edited), "").unwrap();
    assert_eq!(call(&edited), Some(8 + added as u32));
}

#[test]
fn retyping_keeps_the_findings_of_unchanged_lines() {
    let mut draft = Draft::new(part("c64", "10 P0KE 53280,0\n20 G0T0 10\n", false));
    draft.set_text("10 POKE 53280,0\n\n20 GOTO 99\n5 REM");
    let findings = draft.part().listing.findings.iter().map(|finding| (finding.kind, finding.line));
    assert_eq!(Vec::from_iter(findings), [(Kind::Fixed, Some(10)), (Kind::Suspect, Some(20))]);
}
