use crate::*;

fn detected(text: &str) -> &'static str {
    ranked(text).scores[0].0.lexicon().name
}

#[test]
fn grammar_tells_the_dialect() {
    assert_eq!(detected("100 CALL CLEAR\n110 PRINT \"HI\"\n"), TI.lexicon().name);
    assert_eq!(detected("100 CALL CLEAR :: PRINT 1\n"), EXTENDED.lexicon().name);
    assert_eq!(detected("10 GRAPHICS 7:SETCOLOR 2,0,0\n"), ATARI.lexicon().name);
    assert_eq!(detected("10 GETK$:IFK$=\"\"THEN10\n"), C64.lexicon().name);
}

#[test]
fn a_plain_listing_is_microsofts() {
    assert_eq!(detected("10 PRINT \"HI\"\n20 GOTO 10\n"), C64.lexicon().name);
}

#[test]
fn a_listing_with_no_legal_line_is_still_told() {
    assert_eq!(detected("10 GRAPHIC5 7\n20 SETCOLOR 2.0.0\n30 DRAWTO l0.5\n"), ATARI.lexicon().name);
}

#[test]
fn a_foreign_dialect_is_named() {
    for (name, text) in [
        ("Applesoft BASIC", "10 HOME\n20 VTAB 9:PR1NT \"HI\"\n"),
        ("Sinclair BASIC", "10 BORDER 1: PAPER 1: INK 6\n20 LET A=2\n"),
        ("Simons' BASIC", "10 HIRES 1,0\n20 REC 10,10,50,50,1\n30 GOTO 30\n"),
    ] {
        let guesses = ranked(text).foreign.into_iter().rev();
        assert_eq!(guesses.max_by_key(|guess| guess.1).unwrap().0.name, name);
    }
}

#[test]
fn a_variable_with_a_foreign_name_is_not_foreign() {
    assert_eq!(ranked("10 HOME=5:INK=2\n20 PR1NT HOME+INK\n").foreign, []);
}
