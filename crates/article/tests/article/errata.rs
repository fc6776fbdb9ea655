use typein_article::{Action, Subject, errata};

use crate::{ATARI, C64, VIC, names, page, spelled};

fn changes(text: &str, title: &str, machine: usize) -> Vec<String> {
    errata(&page(text), &names(), &Subject { titles: vec![title.into()], machine })
        .iter()
        .map(spelled)
        .collect()
}

const UNDER_HEADINGS: &str = "Modifications Or Corrections To Previous Articles

64 Tide Tables
The month is off by one. Line 40 should read:

40 M=M+1

VIC Kite Rally
In the main part (Program 2, October, p. 61) the kite can leave the screen. Change these lines:

20 IF X<0 THEN X=0           :rem 12
25 IF X>21 THEN X
   =21

Lines 70 and 90-110 should be deleted. The 64 version is correct as printed.
In the Atari version, change the 712 in line 30 to 710.

Super Kite Rally
Delete line 10.
";

#[test]
fn only_the_items_for_this_title_and_machine_count() {
    let vic =
        ["20 IF X<0 THEN X=0           :rem 12|25 IF X>21 THEN X|=21", "delete 70..=70", "delete 90..=110"];
    assert_eq!(changes(UNDER_HEADINGS, "Kite Rally", VIC), vic);
    assert_eq!(changes(UNDER_HEADINGS, "KITE RALLY, ATARI VERSION", ATARI), ["30: 712 -> 710"]);
    assert_eq!(changes(UNDER_HEADINGS, "Kite Rally", C64), [""; 0]);
    assert_eq!(changes(UNDER_HEADINGS, "Tide Tables", C64), ["40 M=M+1"]);
}

#[test]
fn a_correction_knows_its_part() {
    let subject = Subject { titles: vec!["Kite Rally".into()], machine: VIC };
    assert_eq!(
        errata(&page(UNDER_HEADINGS), &names(), &subject)[0].program.map(|label| label.number),
        Some(2)
    );
}

#[test]
fn items_may_be_paragraphs_that_quote_their_titles() {
    let column = "Bug-Swatter\n\n• The score in \"Moth Light\" (May) is never shown. Add this line:\n95 PRINT S\n\
        • Readers of “Tide Tables” (June) found that, as with \"Moth Light,\" a line was lost:\n15 M=1\n\
        • The VIC version of \"Moth Light\" has one more fault. Delete line 60.\n";
    assert_eq!(changes(column, "Moth Light", C64), ["95 PRINT S"]);
    assert_eq!(changes(column, "Moth Light", VIC), ["95 PRINT S", "delete 60..=60"]);
    assert_eq!(changes(column, "Tide Tables", VIC), ["15 M=1"]);
}

#[test]
fn a_few_lines_lose_their_bullets_and_checksums() {
    let page =
        "ERRATA\n\nMoth Light (May '85)\nThe C-64 version needs these:\n\n•15 PRINT S    KA\nDB 16 S=0\n";
    assert_eq!(changes(page, "MOTH LIGHT", C64), ["•15 PRINT S|16 S=0"]);
}

#[test]
fn the_usual_wordings_are_understood() {
    let cases: [(&str, &[&str]); 14] = [
        ("Line 40 should read PRINT \"the end\":END.", &["40 PRINT \"the end\":END"]),
        ("Line 40 of the listing should be: 40 A=1.5", &["40 A=1.5"]),
        ("Change line 40 to 40 GOTO 10 and line 50 to 50 END.", &["40 GOTO 10", "50 END"]),
        ("In line 40, change GOTO 10 to GOTO 20.", &["40: GOTO 10 -> GOTO 20"]),
        ("Replace the X in line 40 with a Y, and the game works.", &["40: X -> Y"]),
        ("The number 96 in line 40 should be 69.", &["40: 96 -> 69"]),
        ("Add :RETURN to the end of line 40.", &["40: + :RETURN"]),
        ("Add line 45 NEXT I.", &["45 NEXT I"]),
        ("Remove lines 10, 20 and 50 through 70.", &["delete 10..=10", "delete 20..=20", "delete 50..=70"]),
        ("Do not delete line 10.", &[]),
        ("The second comma in line 40 should be removed.", &["40: ?"]),
        ("Line 40 was printed as:\n40 A=1\nIt should be:\n40 A=2", &["40 A=2"]),
        ("Line 40 should be\n40 A=2\ninstead of\n40 A=1", &["40 A=2"]),
        ("If you prefer a slower game, change line 40 to:\n40 D=9", &[]),
    ];
    for (text, expected) in cases {
        assert_eq!(changes(text, "Moth", C64), expected, "{text}");
    }
}

#[test]
fn parts_of_a_line_are_named_in_many_ways() {
    let cases: [(&str, &[&str]); 14] = [
        ("The last number in line 70 should be 55, not 50.", &["70: Last = 55"]),
        ("Change the third DATA item in line 70 from 3 to 33.", &["70: At(2) = 33"]),
        ("Line 30 should have 69 instead of 96.", &["30: 96 -> 69"]),
        ("Change the limit in line 30 from 96 to 69.", &["30: 96 -> 69"]),
        ("In line 50, replace the 40 by 39.", &["50: 40 -> 39"]),
        ("The GOTO50 at the end of line 30 should instead be GOTO60.", &["30: GOTO50 -> GOTO60"]),
        ("Change T to U in lines 30 and 40.", &["30: T -> U", "40: T -> U"]),
        ("Remove the :Y=7 from line 50.", &["50: :Y=7 -> "]),
        ("Insert :Z=1 after Y=7 in line 50.", &["50: Y=7 -> Y=7:Z=1"]),
        ("Insert Z after Y in line 50.", &["50: ?"]),
        ("Add a semicolon to the end of line 40.", &["40: + ;"]),
        ("In line 90, the comma should be a semicolon.", &["90: , -> ;"]),
        ("Line 50 has a fault. The Y=7 should be Y=8.", &["50: Y=7 -> Y=8"]),
        ("Line 50 is fine.\n\nChange the 7 to 8 for luck.", &[]),
    ];
    for (text, expected) in cases {
        assert_eq!(changes(text, "Moth", C64), expected, "{text}");
    }
}

#[test]
fn whole_lines_are_told_from_the_talk_around_them() {
    let cases: [(&str, &[&str]); 8] = [
        ("The correct line is 50 X=39.", &["50 X=39"]),
        ("Line 50 should be changed to read: 50 X=39", &["50 X=39"]),
        ("Line 50 should read \"X=4:Y=7\".", &["50 X=4:Y=7"]),
        ("Line 40 is not needed and can be deleted.", &["delete 40..=40"]),
        ("Line 40 is missing a colon. It should read:\n40 A=1:B=2", &["40 A=1:B=2"]),
        ("Reader Vic Marsh found that line 50 should be:\n50 X=2", &["50 X=2"]),
        ("To see the fault, type in and run this short program:\n10 PRINT 1/3", &[]),
        (
            "One row was smudged:\n\nC008:A9 00 8D 20 D0 60 00 00 5E",
            &["dump C008:A9 00 8D 20 D0 60 00 00 5E"],
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(changes(text, "Moth", C64), expected, "{text}");
    }
}

#[test]
fn a_wrapped_data_line_is_whole() {
    let page = "Line 90 was blurred. It reads:\n\n90 DATA11, 22,\n133, 4, 5,\n166,77 : rem 14\n95 DATA 1\n";
    assert_eq!(changes(page, "Moth", VIC), ["90 DATA11, 22,133, 4, 5,166,77 : rem 14|95 DATA 1"]);
}

#[test]
fn a_data_line_is_joined_however_many_rows_it_has() {
    let text = format!("Change this line:\n\n10 DATA 1,\n{}3\n", "  2,2,\n".repeat(20_000));
    let found = errata(&page(&text), &names(), &Subject { titles: Vec::new(), machine: C64 });
    let whole = format!("10 DATA 1,{}3", "2,2,".repeat(20_000));
    assert!(matches!(&found[0].action, Action::Type(rows) if rows.len() == 1 && *rows[0] == whole));
}
