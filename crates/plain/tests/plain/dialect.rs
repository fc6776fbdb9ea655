//! The language as repair and detection see it.

use typein_machine::testing::{assert_prefixes_live, lines};
use typein_machine::{Dialect, Fit, Jump, Meaning, Name, NameKind, Token};
use typein_plain::PLAIN_BASIC;

use crate::numbered;

/// Every form of statement.
pub const SAMPLE: &str = include_str!("sample.bas");

#[test]
fn every_prefix_of_a_legal_line_is_alive() {
    assert_prefixes_live(&PLAIN_BASIC, SAMPLE);
}

#[test]
fn a_line_dies_at_the_token_that_cannot_be() {
    for (line, rest) in [
        ("10 A$=1", "1"),
        ("10 A=1+B$:END", "B$:END"),
        ("10 IF A$ THEN 20", "THEN 20"),
        ("10 PRINT LEFT$(A$):END", "):END"),
        ("10 GOTO 1O0:END", "O0:END"),
        ("10 FOR I=1 T0 5", "T0 5"),
        ("10 ELSE END", "ELSE END"),
        ("10 CALL HCHAR(1,2,3)", "1,2,3)"),
        ("65530 END", "65530 END"),
    ] {
        assert_eq!(PLAIN_BASIC.parse(line, None), Fit::Dead { at: line.len() - rest.len() }, "{line}");
    }
}

#[test]
fn facts_tell_what_a_line_does() {
    let (line, mut facts) = ("10 IFA!>1THENREADb$(2):GOSUB90", Vec::new());
    assert_eq!(PLAIN_BASIC.parse(line, Some(&mut facts)), Fit::Whole);
    for (text, meaning) in [
        ("A!>1", Meaning::Condition),
        ("A!", Meaning::Read(Name::new(NameKind::Scalar, "A"))),
        ("b$", Meaning::ReadsData(Name::new(NameKind::Array, "B$"))),
        ("THEN", Meaning::Token(Token::Keyword)),
        (">", Meaning::Token(Token::Operator)),
        ("90", Meaning::Jump(Jump::Gosub, 90)),
    ] {
        assert!(
            facts.iter().any(|fact| &line[fact.span.clone()] == text && fact.meaning == meaning),
            "{text}"
        );
    }
}

#[test]
fn signs_speak_for_it_and_against_it() {
    for (program, wanted) in [
        ("PRINT TAB(30);\"TEN LETTER\" | A=RND(1)", 0),
        ("PRINT TAB(30);\"TWELVE CHARS\"", 1),
        ("CLS | A$=INKEY$ | CLS", 2),
        ("POKE 53280,0:POKE 53281,0 | PRINT CHR$(147)", -3),
        ("DEF SEG=0:POKE 1047,64", 0),
    ] {
        assert_eq!(PLAIN_BASIC.affinity(&lines(&PLAIN_BASIC, &numbered(program))), wanted, "{program}");
    }
}

#[test]
fn every_stock_phrase_is_legal() {
    let rows = PLAIN_BASIC.habits().phrases.iter().flat_map(|text| text.lines());
    for row in rows.filter(|row| !row.is_empty() && !row.starts_with('#')) {
        assert_eq!(PLAIN_BASIC.parse(row, None), Fit::Whole, "{row}");
    }
}
