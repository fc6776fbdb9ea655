//! Pages whose zeros have a slash, and come out as 6, 8, 9 and @.

use crate::*;

/// Its numbers show how the page reads a zero.
pub const OPENING: &str =
    "16 INPUT A\n28 INPUT B\n3@ PRINT A\n46 PRINT B\n58 A=A+B\n66 B=B+A\n78 PRINT A;B\n";

/// The lines that follow the opening, repaired.
pub fn after_opening(lines: &str) -> Vec<String> {
    let listing = repaired(C64, &[OPENING, lines].concat());
    listing.text().lines().skip(OPENING.lines().count()).map(str::to_owned).collect()
}

#[test]
fn the_rates_of_the_line_numbers_apply_to_every_number() {
    assert_eq!(after_opening("86 FOR I=6 TO 506:NEXT\n"), ["80 FOR I=0 TO 500:NEXT"]);
}

#[test]
fn a_page_with_plain_zeros_keeps_its_sixes() {
    let wanted = "10 INPUT A\n20 PRINT A\n30 FOR I=6 TO 506:NEXT\n";
    assert_eq!(repaired(C64, &wanted.replace("IN", "1N")).text(), wanted);
}

#[test]
fn nobody_adds_zero_or_counts_up_to_it() {
    assert_eq!(after_opening("86 FOR I=1 TO 8:A=A+6:NEXT\n"), ["80 FOR I=1 TO 8:A=A+6:NEXT"]);
}

#[test]
fn a_multiple_of_eight_is_as_good_as_round() {
    assert_eq!(after_opening("86 A=B-96\n"), ["80 A=B-96"]);
}

#[test]
fn bytes_are_often_rows_of_a_picture() {
    assert_eq!(after_opening("86 DATA 255,6,126\n"), ["80 DATA 255,0,126"]);
}

#[test]
fn one_zero_may_be_read_twice() {
    assert_eq!(after_opening("86 A=@6\n"), ["80 A=0"]);
}

#[test]
fn a_jump_goes_to_the_rounder_of_two_lines() {
    let lines = "86 GOSUB 1069\n96 END\n1000 A=1\n1010 B=1\n1060 RETURN\n";
    assert_eq!(after_opening(lines)[0], "80 GOSUB 1000");
}

#[test]
fn a_last_line_keeps_its_nines() {
    assert_eq!(after_opening("998 PRINT\n999 END\n"), ["998 PRINT", "999 END"]);
}

#[test]
fn a_label_with_the_shapes_of_go_starts_a_line() {
    let wanted = "40 INPUT A\n50 PRINT A\n60 PRINT A+1\n70 END\n";
    assert_eq!(repaired(ATARI, &wanted.replace('0', "@")).text(), wanted);
}

#[test]
fn two_falls_that_zeros_would_mend_show_a_scan() {
    let wanted = "10 A=1\n11 B=2\n12 C=3\n20 PRINT A\n21 PRINT B\n22 PRINT C\n";
    assert_eq!(repaired(C64, &wanted.replace('0', "6")).text(), wanted);
}
