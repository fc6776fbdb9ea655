//! What only other lines, or the article, can tell.

use crate::*;

/// Damage enough for the page to be a scan, by an engine that gives two readings of a glyph.
const SCANNED: &str = "1 PR1NT CHRS(65):G0TO 2\n2 PRINT CHRS$(66);STRS(1)\n";

fn in_a_scan(dialect: &'static dyn Dialect, lines: &str) -> String {
    let listing = repaired(dialect, &[SCANNED, lines].concat());
    listing.lines[2..].iter().map(|line| format!("{}\n", line.text)).collect()
}

#[test]
fn a_loop_is_there_for_its_counter() {
    let wanted = "10 FOR I=0 TO 62:READ A:POKE 832+I,A:NEXT\n20 FOR I=1 TO 500:NEXT:A=A+1\n";
    assert_eq!(in_a_scan(C64, &wanted.replace("832+I", "832+1")), wanted);
}

#[test]
fn a_name_misread_in_several_lines_is_mended_in_all() {
    let wanted = "10 INPUT F$\n20 PRINT F$\n30 F$=F$+\"A\"\n40 INPUT F$\n50 PRINT LEN(F$);F$\n";
    let seen = wanted.replace("10 INPUT F$", "10 INPUT FS").replace("20 PRINT F$", "20 PRINT FS");
    assert_eq!(in_a_scan(C64, &seen), wanted);
}

#[test]
fn two_names_of_different_types_stay_two() {
    let wanted = "10 INPUT FS\n20 PRINT FS*2\n30 INPUT F$\n40 PRINT LEN(F$);F$\n";
    assert_eq!(in_a_scan(C64, wanted), wanted);
}

#[test]
fn a_semicolon_that_ends_a_print_is_not_taken_for_a_speck() {
    assert_eq!(in_a_scan(ATARI, "10 PRINT \"A\"::END\n"), "10 PRINT \"A\";:END\n");
}

#[test]
fn the_articles_words_mend_those_in_strings() {
    let lines = "10 PRINT \"YOU MAY JUMPI\":PRINT \"OOOR TAXI\"\n";
    let article =
        format!("When the door is open you may jump, and there is no tax on it.\n\n{SCANNED}{lines}");
    let listing = repaired(C64, &article);
    assert_eq!(listing.line(10).unwrap().body(), "PRINT \"YOU MAY JUMP!\":PRINT \"DOOR TAXI\"");
    assert_eq!(summary(&listing.findings, Kind::Guessed), ["10 JUMPI>JUMP!", "10 OOOR>DOOR"]);
    assert_eq!(in_a_scan(C64, lines), lines);
}

#[test]
fn a_proper_name_is_mended_where_a_common_word_is_not() {
    let lines = "10 PRINT \"NIGHT IN LONDGN\"\n";
    let listing = repaired(C64, &format!("You might get lost in London.\n\n{SCANNED}{lines}"));
    assert_eq!(listing.line(10).unwrap().body(), "PRINT \"NIGHT IN LONDON\"");
}

#[test]
fn part_of_a_program_keeps_its_jumps_to_the_rest() {
    let wanted = "100 GOSUB 1000\n120 GOSUB 1200:GOSUB 1000\n140 GOSUB 1400\n";
    assert_eq!(in_a_scan(C64, wanted), wanted);
}

#[test]
fn a_long_run_of_blanks_stays_in_its_string() {
    let wanted = format!("10 A$=\"{}\":PRINT A$\n", " ".repeat(30));
    assert_eq!(in_a_scan(C64, &wanted.replace("PRINT", "PR1NT")), wanted);
}

#[test]
fn a_code_whose_first_letter_became_a_digit_is_mended() {
    assert_eq!(in_a_scan(ATARI, "10 PRINT \"{1NV}A{/INV}\"\n"), "10 PRINT \"{INV}A{/INV}\"\n");
}

#[test]
fn the_first_of_a_series_of_names_ends_in_zero() {
    let wanted = "10 N0=0:N1=1:N2=2:N3=3\n20 SOUND N0,N3,N1,N2\n30 PRINT N0\n";
    assert_eq!(in_a_scan(ATARI, &wanted.replace("N0", "NO")), wanted);
}

#[test]
fn two_strings_in_one_line_are_mended_together() {
    let wanted = "10 INPUT H$,B$\n20 PRINT LEN(H$);LEN(B$)\n30 H$=B$\n40 B$=H$\n";
    assert_eq!(in_a_scan(C64, &wanted.replace("H$=B$", "HS=BS").replace("B$=H$", "BS=HS")), wanted);
}

#[test]
fn a_string_is_mended_by_what_it_is_for() {
    let wanted = "10 OPEN 15,8,15:PRINT#15,\"I0\"\n20 PRINT \"10\":LOAD \"*\",8\n";
    assert_eq!(in_a_scan(C64, &wanted.replace("I0", "10")), wanted);
}

#[test]
fn a_zero_pads_a_number_and_a_letter_alone_stays() {
    let wanted = "10 T=100:T$=\"0\"+STR$(T+200)\n20 IF T$=\"00\" THEN PRINT \"O\"\n";
    assert_eq!(in_a_scan(C64, &wanted.replace("00", "OO").replace("\"0\"", "\"O\"")), wanted);
}

#[test]
fn a_listing_that_has_codes_has_them_between_any_marks() {
    let wanted = "10 PRINT \"{CLR}HELLO\"\n20 PRINT \"{RVS}THERE{DOWN}\"\n";
    assert_eq!(in_a_scan(C64, &wanted.replace("{RVS}", "<RVS>").replace("{DOWN}", "CDOWN*")), wanted);
}

#[test]
fn twin_lines_do_not_vouch_for_each_others_misreading() {
    let wanted = "10 I=0\n20 PRINT I:I=I+32\n30 PRINT I*2:I=I+32\n";
    assert_eq!(in_a_scan(C64, &wanted.replace("=I+", "=1+")), wanted);
}

#[test]
fn the_mark_that_ends_hexadecimal_data_stays() {
    let wanted = "10 DATA A9,01,8D,1A,D0,EA,CA,FE\n20 DATA 4C,31,EA,AD,*\n";
    assert_eq!(in_a_scan(C64, wanted), wanted);
}
