//! Numbers that only sense can tell, on a page whose zeros have a slash.

use crate::slashed::after_opening;
use crate::*;

/// The same on another machine.
fn on(dialect: &'static dyn Dialect, lines: &str) -> Vec<String> {
    let listing = repaired(dialect, &[crate::slashed::OPENING, lines].concat());
    listing.lines.iter().skip(7).map(|line| line.body().to_owned()).collect()
}

#[test]
fn each_machine_has_its_favourite_numbers() {
    assert_eq!(on(C64, "86 POKE 53286,8:POKE 2646,13\n"), ["POKE 53280,0:POKE 2040,13"]);
    assert_eq!(on(ATARI, "86 SOUND 6,A,16,8:PRINT #6;A\n"), ["SOUND 0,A,10,8:PRINT #6;A"]);
    assert_eq!(
        on(TI, "86 CALL KEY(8,A,B)\n96 CALL CHAR(96,\"FF\")\n"),
        ["CALL KEY(0,A,B)", "CALL CHAR(96,\"FF\")"]
    );
}

#[test]
fn an_offset_is_weighed_as_the_address_that_it_makes() {
    assert_eq!(on(C64, "86 V=53248\n96 A=PEEK(V+36):POKE V+16,1\n")[1], "A=PEEK(V+30):POKE V+16,1");
}

#[test]
fn a_number_that_is_clear_in_one_place_decides_another() {
    assert_eq!(on(C64, "86 IF B>776 THEN B=77@\n"), ["IF B>770 THEN B=770"]);
}

#[test]
fn a_subroutine_starts_where_nothing_else_leads() {
    let lines = "86 GOSUB 166\n100 A=1\n110 A=2\n120 A=3\n130 A=4\n140 A=5\n150 END\n160 RETURN\n";
    assert_eq!(after_opening(lines)[0], "80 GOSUB 160");
}

#[test]
fn data_that_is_machine_code_is_read_as_instructions() {
    let seen = "86 DATA 169,147,32,216,255,24,165,251,165,1,133,251,268,241,141,32,268,96\n";
    assert_eq!(on(C64, seen), ["DATA 169,147,32,210,255,24,165,251,105,1,133,251,208,241,141,32,208,96"]);
}

#[test]
fn a_pattern_is_mostly_blank() {
    assert_eq!(on(TI, "86 CALL CHAR(96,\"@6661818FF18186O\")\n"), ["CALL CHAR(96,\"00001818FF181800\")"]);
    assert_eq!(on(C64, "86 DATA FOFOFOFOOFOFOFOF\n"), ["DATA F0F0F0F00F0F0F0F"]);
}

#[test]
fn bytes_in_hexadecimal_stay_so() {
    let lines = "86 DATA A9,01,85,CB,A2,07,CA,E8\n96 DATA C9,B0,D0,FA,AD,1F,D0,EA\n";
    assert_eq!(on(ATARI, lines), ["DATA A9,01,85,CB,A2,07,CA,E8", "DATA C9,B0,D0,FA,AD,1F,D0,EA"]);
}

#[test]
fn a_row_that_ends_in_its_total_settles_its_items() {
    let lines = "86 DATA 111,222,133,14,480\n96 DATA 166,137,48,171,516\n100 DATA 97,106,155,201,559\n";
    assert_eq!(on(C64, lines)[1..], ["DATA 160,137,48,171,516", "DATA 97,106,155,201,559"]);
}

#[test]
fn the_total_of_all_the_data_finds_one_wrong_digit() {
    let program = |item: &str| {
        format!(
            "10 FOR I=1 TO 4:READ A:S=S+A:NEXT\n20 IF S<>697 THEN PRINT S\n30 DATA 211,{item},151,197\n40 END\n"
        )
    };
    let listing = repaired(C64, &program("133").replace("PRINT", "PR1NT").replace("FOR", "F0R"));
    assert_eq!(listing.text(), program("138"));
    assert!(listing.findings.iter().any(|finding| finding.why.contains("add up to 697")));

    let doubts = review(C64, &repaired(C64, &program("135")).lines);
    assert_eq!(summary(&doubts, Kind::Suspect), ["20 697>"]);
}

#[test]
fn a_typist_is_told_which_row_does_not_add_up() {
    let program = "10 DATA 111,222,133,14,480\n20 DATA 160,137,47,171,516\n30 DATA 97,106,155,201,559\n";
    assert_eq!(summary(&review(C64, &repaired(C64, program).lines), Kind::Suspect), ["20 516>"]);
}

#[test]
fn without_slashed_zeros_no_digit_is_changed_for_being_unusual() {
    let wanted = "10 PRINT 1:GOTO 20\n20 POKE 53286,8:SYS 49153\n30 DATA 255,126,6,255,0,0,8,0\n";
    assert_eq!(repaired(C64, &wanted.replace("PRINT", "PR1NT").replace("GOTO", "G0T0")).text(), wanted);
}
