use crate::*;

fn listings(text: &str) -> Vec<String> {
    let page = Page::from(text);
    let blocks = blocks(&page, &dialects());
    let programs = blocks.chunks(1).filter(|block| rank(block, &dialects()).is_program);
    programs.map(|block| repair(&page, block, C64, true).text()).collect()
}

#[test]
fn prose_that_starts_with_numbers_is_no_program() {
    assert_eq!(listings("Dear Sam,\n\n12 people came to the club.\n30 more wrote in.\n"), [""; 0]);
    assert_eq!(listings("How to begin\n\n1. LOAD the tape.\n2. RUN it.\n3. PRINT the result.\n"), [""; 0]);
    assert_eq!(listings("Scores\n\n10 20 30\n40 50 60\n70 80 90\n\nThese are the best so far.\n"), [""; 0]);
}

#[test]
fn a_heading_after_a_full_row_of_data_is_not_data() {
    let page = "10 READ A:PRINT A;:IF A>0 THEN GOT\nO 10\n20 READ B:PRINT B;:IF B>0 THEN GOT\nO 20\n\
                30 DATA 11,22,33,44,55,66,77,88,99\nANOTHER PROGRAM FOLLOWS\n10 REM NEXT\n20 END\n";
    assert!(listings(page)[0].ends_with("88,99\n"));
}

#[test]
fn a_page_of_nothing_but_a_broken_line_is_a_program() {
    assert_eq!(listings("10 WHIRL 3,,(\n"), ["10 WHIRL 3,,(\n"]);
}

#[test]
fn a_note_in_the_margin_is_no_part_of_its_line() {
    let code = "10 READ A,B\n20 PRINT \"A <-- B\";A+B\n30 DATA 3,4\n";
    for notes in [
        ["   <------ fetch two numbers", " <-- their sum", "   <== the numbers"],
        ["    Fetch two numbers", "\tShow their sum", "      the two numbers"],
        [" ← fetch them", "", ""],
    ] {
        let page: String = code.lines().zip(notes).map(|(line, note)| format!("{line}{note}\n")).collect();
        assert_eq!(listings(&page), [code]);
    }
}

#[test]
fn what_only_looks_like_a_note_stays() {
    assert_untouched(C64, "10 REM A <---- keep me\n20 IF A <- B THEN 10\n30 DATA ONE,   two small words\n");
}

#[test]
fn a_wrecked_line_between_paragraphs_is_kept() {
    let talk = "\nThis sets the count,\nand it goes on\nfor several rows\nof the page.\n\n";
    let listing = repaired(C64, &format!("10 PRINT 1{talk}20 XQZT A$=\"{talk}30 PRINT 3\n"));
    assert_eq!(Vec::from_iter(listing.lines.iter().map(|line| line.number)), [10, 20, 30]);
}

#[test]
fn a_repeated_number_is_offered_the_one_that_is_missing() {
    let suggested = |text| summary(&repaired(C64, text).findings, Kind::Suspect);
    assert_eq!(suggested("10 A=1\n20 B=2\n20 C=3\n40 D=4\n50 END\n"), ["20 20 B=2>20 B=2", "20 20>30"]);
    assert_eq!(suggested("10 A=1\n30 B=2\n30 C=3\n40 D=4\n50 END\n"), ["30 30 B=2>20 B=2"]);
}

#[test]
fn a_blank_at_a_wrap_follows_the_dialect() {
    let page = Page::from(
        "100 IF COUNT>300 THEN 120 ELSE\n    130\n120 PRINT \"A ROW OF THE SAME W\n    IDTH\"\n130 END\n",
    );
    let listing = repair(&page, &blocks(&page, &dialects()), TI, false);
    assert_eq!(listing.lines[0].body(), "IF COUNT>300 THEN 120 ELSE 130");
}

#[test]
fn a_row_that_only_another_dialect_would_take_is_not_joined() {
    let code = ["10 POKE 828,1:GOSUB 30\n", "20 GOTO 10\n", "30 GET K$:RETURN\n"];
    let page = format!("{}{}!- 30 LET K$=INKEY$\n{}", code[0], code[1], code[2]);
    assert_eq!(listings(&page), [code.concat()]);
}
