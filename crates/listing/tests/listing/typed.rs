//! Listings that a person typed: a slip is a slip, and the other lines stay as they are.

use crate::*;

const TUNE: &str = "\
10 S=54272:B0=8:O=3
20 FOR L=S TO S+24:POKE L,0:NEXT
30 POKE S+24,15
40 READ H,F,D
50 IF H<0 THEN END
60 POKE S+1,H:POKE S,F+B0*O
70 FOR T=1 TO D:NEXT:PRINT 1+1;Q
80 GOTO 40
90 DATA 25,177,750,01-55512,-1,-1,-1
";

fn suggestions(dialect: &'static dyn Dialect, text: &str) -> Vec<String> {
    summary(&review(dialect, &repaired(dialect, text).lines), Kind::Suspect)
}

#[test]
fn any_two_slips_change_no_other_line() {
    let slips =
        [("GOTO", "G0TO"), ("PRINT", "PR1NT"), ("READ", "RAED"), ("30 POKE", "30 P0KE"), ("THEN", "THN")];
    for (at, first) in slips.iter().enumerate() {
        for second in &slips[..at] {
            let typed = TUNE.replace(first.0, first.1).replace(second.0, second.1);
            assert_eq!(repaired(C64, &typed).text(), TUNE, "{first:?} {second:?}");
        }
    }
}

#[test]
fn a_slip_that_the_listing_has_elsewhere_is_mended_in_a_legal_line() {
    let wanted = format!("{TUNE}100 ROW=2\n110 PRINT ROW\n");
    let typed = wanted.replace("PRINT ROW", "PRINT R0W");
    assert_eq!(repaired(C64, &typed.replace("GOTO", "G0TO")).text(), wanted);
    assert_eq!(repaired(C64, &typed.replace("THEN", "THN")).text(), typed);
}

#[test]
fn a_name_that_stands_once_may_be_a_twin_in_a_glyph_that_is_confused() {
    let wanted = "10 D$=\"AB\":GOSUB 40\n20 PRINT LEN(D$)\n30 END\n40 PRINT D$:RETURN\n";
    assert_eq!(repaired(C64, &wanted.replace("GOSUB", "G0SUB").replace("(D$", "(O$")).text(), wanted);
}

#[test]
fn line_numbers_that_end_in_eight_are_no_sign_of_a_scan() {
    let odd = [1, 2, 3].map(|n| format!("{n}00 PRINT {n}\n{n}10 PRINT\n{n}20 PRINT\n{n}98 PRINT\n")).concat();
    let wanted = format!("{TUNE}{odd}");
    assert_eq!(repaired(C64, &wanted.replace("GOTO", "G0TO").replace("FOR T", "F0R T")).text(), wanted);
}

#[test]
fn a_title_in_small_letters_is_no_line() {
    let program = "10 POKE 53280,0\n20 PRINT 1\n30 IF A<1 THEN A=1\n";
    assert_eq!(repaired(C64, &format!("a game\n{program}")).text(), program);
}

#[test]
fn a_lost_bracket_or_blank_comes_before_a_look_alike() {
    for (typed, wanted) in [
        ("PRINT TAB(12;\"A\"", "PRINT TAB(12);\"A\""),
        ("IFTANDGTHENEND", "IFT ANDGTHENEND"),
        ("IFFORTTHENEND", "IFF ORTTHENEND"),
    ] {
        assert_eq!(repaired(C64, &format!("10 INPUT T,G,F\n20 {typed}\n")).line(20).unwrap().body(), wanted);
    }
}

#[test]
fn a_lost_sign_with_several_readings_is_a_guess() {
    let listing = repaired(C64, "10 INPUT A\n20 B=2A\n30 PRINT B\n");
    let changes = listing.findings.iter().map(|finding| finding.kind).filter(|kind| kind.is_applied());
    assert_eq!(Vec::from_iter(changes), [Kind::Guessed]);
}

#[test]
fn a_name_that_holds_a_keyword_gets_a_new_one_throughout() {
    let program = "10 SC=1:WAGON$=\"SCORE\":SCORE=5\n20 PRINTSCORE;SC\n30 PRINT WAGON$\n";
    assert_untouched(C64, program);
    let mut found = suggestions(C64, program);
    found.sort();
    assert_eq!(found, ["10 SCORE>SO", "10 WAGON$>WA$", "20 SCORE>SO", "30 WAGON$>WA$"]);
}

#[test]
fn what_follows_sys_belongs_to_the_routine() {
    assert_untouched(C64, "10 N$=\"A\":D=8\n20 SYS 57812 N$+\".PIC\",D\n30 SYS57812N$,D\n");
}

#[test]
fn brackets_are_a_notation_only_where_the_listing_shows_it() {
    let labels = "20 PRINT \"KEYS: [UP] CLIMB, (HOME) LAND\"\n";
    assert_untouched(C64, &format!("10 PRINT \"{{CLR}}\"\n{labels}"));
    let listed = |first: &str| repaired(C64, &format!("10 PRINT \"{first}\"\n{labels}")).text();
    assert_eq!(
        listed("[CLEAR][3 DOWN]"),
        "10 PRINT \"{CLR}{3 DOWN}\"\n20 PRINT \"KEYS: {UP} CLIMB, (HOME) LAND\"\n"
    );
    assert_eq!(listed("(CLR)(Y/N)"), "10 PRINT \"{CLR}(Y/N)\"\n20 PRINT \"KEYS: [UP] CLIMB, {HOME} LAND\"\n");
}

#[test]
fn a_tilde_continues_a_line() {
    let listing = repaired(C64, "10 PRINT \"LIGH~\n   THOUSE\"\n20 FOR I=1 TO 2:NE~\n   XT I\n");
    assert_eq!(listing.text(), "10 PRINT \"LIGHTHOUSE\"\n20 FOR I=1 TO 2:NEXT I\n");
    assert_eq!(listing.findings, []);
}

#[test]
fn a_call_that_typein_will_refuse_is_reported() {
    assert_eq!(suggestions(EXTENDED, "100 CALL INIT\n110 CALL LINK(\"START\")\n"), ["110 LINK>"]);
    assert_eq!(suggestions(C64, "10 SYS 65490\n20 SYS 62000\n"), ["20 SYS 62000>"]);
}
