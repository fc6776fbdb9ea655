use crate::*;

#[test]
fn wraps_are_joined_with_the_blanks_that_they_ate() {
    let page = "\
100 PRINT \"THE FERRY LEAVE
    S AT NOON\"
110 PRINT \"BRING YOUR OWN
    LUNCH\"
120 IF TIDE>3 THEN 100 ELS
    E 130
130 PRINT \"AND A WARM COAT
    \"
";
    let listing = repaired(TI, page);
    let wanted = "100 PRINT \"THE FERRY LEAVES AT NOON\"\n110 PRINT \"BRING YOUR OWN LUNCH\"\n\
                  120 IF TIDE>3 THEN 100 ELSE 130\n130 PRINT \"AND A WARM COAT\"\n";
    assert_eq!(listing.text(), wanted);
    assert_eq!(listing.findings, []);
}

#[test]
fn a_wrap_that_starts_with_a_number_is_no_line() {
    let page = "\
200 COLOR 1:FOR ROW=
40 TO 60:PLOT 5,ROW:
NEXT ROW
210 DATA 11,22,33,44
,55,66,77,88,99,11,2
2
220 POKE 710,0:GOTO
200
";
    let wanted = "200 COLOR 1:FOR ROW=40 TO 60:PLOT 5,ROW:NEXT ROW\n\
                  210 DATA 11,22,33,44,55,66,77,88,99,11,22\n\
                  220 POKE 710,0:GOTO 200\n";
    assert_eq!(repaired(ATARI, page).text(), wanted);
}

#[test]
fn data_with_blanks_after_its_commas_loses_no_row() {
    let page = "10 READ A\n20 DATA 5, 30, 31, 8, 16, 12, 14, 19, 145,\n69, 0, 13, 1, 33, 2, 12, 34,\n62,119\n30 END\n";
    let wanted = "20 DATA 5, 30, 31, 8, 16, 12, 14, 19, 145, 69, 0, 13, 1, 33, 2, 12, 34, 62,119";
    let listing = repaired(C64, page);
    assert_eq!(listing.lines[1].text.as_str().replace(' ', ""), wanted.replace(' ', ""));
}

#[test]
fn lines_run_together_are_parted() {
    let page = "10 A=1 20 B=2\n30 IF A>B THEN 50 40 PRINT A\n50 REM DONE 60 END\n";
    assert_eq!(
        repaired(C64, page).text(),
        "10 A=1\n20 B=2\n30 IF A>B THEN 50\n40 PRINT A\n50 REM DONE\n60 END\n"
    );
}

#[test]
fn a_number_in_a_clean_remark_starts_nothing() {
    assert_untouched(C64, "10 REM SEE 20 FOR THE REST\n30 PRINT \"TYPE 40 GOTO 10\"\n");
}

#[test]
fn page_furniture_is_left_out() {
    let page =
        "10 A=1\n20 B=2\n\n57\n------------ Page 57 ------------\nGames for Rainy Days\n\n30 PRINT A+B\n";
    assert_eq!(repaired(C64, page).text(), "10 A=1\n20 B=2\n30 PRINT A+B\n");
}

#[test]
fn numbers_read_as_a_column_go_back_to_their_lines() {
    let page = "10 N=0\n20 30 40 50\nFOR I=1 TO 9\nN=N+I NEXT I\nPRINT N\n60 END\n";
    assert_eq!(
        repaired(C64, page).text(),
        "10 N=0\n20 FOR I=1 TO 9\n30 N=N+I\n40 NEXT I\n50 PRINT N\n60 END\n"
    );
}

#[test]
fn a_viewers_gutter_and_a_word_processors_marks_are_no_findings() {
    let listing = repaired(C64, "1\t10 PRINT “LEFT”;9–4\n2\t20 GOTO 10\n3\t30 END\n");
    assert_eq!(listing.text(), "10 PRINT \"LEFT\";9-4\n20 GOTO 10\n30 END\n");
    assert_eq!(listing.findings, []);
}

#[test]
fn a_legal_line_is_never_taken_for_a_wrap() {
    let program =
        "100 PRINT \"A ROW OF SOME LENGTH\"\n110 UP,DOWN=0\n120 PRINT \"A ROW OF SUCH LENGTH\"\n130 ! NOTE\n";
    assert_eq!(repaired(EXTENDED, &format!("A title\n{program}")).text(), program);
}

#[test]
fn code_without_a_number_is_reported_and_not_made_a_line() {
    let listing = repaired(C64, "10 A=1\nB=A*(A+1)\n30 PRINT A\n");
    assert_eq!(listing.text(), "10 A=1\n30 PRINT A\n");
    assert_eq!(summary(&listing.findings, Kind::Suspect), ["10 B=A*(A+1)>"]);
}

#[test]
fn a_later_line_replaces_an_earlier_one_and_says_so() {
    let listing = repaired(C64, "20 PRINT 2\n10 PRINT 1\n20 PRINT 3\n");
    assert_eq!(listing.text(), "10 PRINT 1\n20 PRINT 3\n");
    assert!(listing.findings[0].why.contains("PRINT 2"));
}

#[test]
fn small_letters_are_raised_for_a_machine_that_has_none() {
    assert_eq!(
        repaired(ATARI, "10 graphics 0\n20 print \"Hi\"\n").text(),
        "10 GRAPHICS 0\n20 PRINT \"Hi\"\n"
    );
}

#[test]
fn a_number_alone_deletes_its_line_unless_it_is_a_page_number() {
    assert_eq!(repaired(C64, "10 PRINT 1\n20 PRINT 2\n10\n").text(), "20 PRINT 2\n");
    assert_eq!(repaired(C64, "10 PRINT 1\n\n10\n\n20 PRINT 2\n").text(), "10 PRINT 1\n20 PRINT 2\n");
}

#[test]
fn a_source_file_keeps_its_crunched_lines_and_loses_its_notes() {
    let lines = "1 . A remark in plain words, of some length\n20GR.0:POS.2,2\n30F.I=1 TO 3:N.I\n";
    let file = format!("; The start of it\n;\n{}", lines.replace("30F", "; The loop\n;\n30F"));
    assert_eq!(repaired(ATARI, &file).text(), lines);
}

#[test]
fn a_row_cut_short_by_a_code_in_braces_has_lost_no_blank() {
    let page = "10 PRINT \"ONE ROW OF FULL WI\n   DTH\"\n20 PRINT \"{RVS}SHORTER\n   {OFF}\"\n";
    assert_eq!(repaired(C64, page).line(20).unwrap().body(), "PRINT \"{RVS}SHORTER{OFF}\"");
}

#[test]
fn marks_and_whole_sums_beside_the_lines_are_no_part_of_them() {
    let listing = repaired(C64, "✡■10 K=4:412\n20 POKE 53280,K:1093\n♦30 DATA 7,8:1200\n40 GOTO 20:715\n");
    assert_eq!(listing.text(), "10 K=4\n20 POKE 53280,K\n30 DATA 7,8\n40 GOTO 20\n");
    assert_eq!(listing.findings, []);
}

#[test]
fn hexadecimal_data_that_wraps_at_the_end_is_no_caption() {
    let page = "100 DATA A9008D20D08D21D0A2\n08BD00C1\n110 DATA 20D2FFCA10F7A0FF88\nD0FDEAEACA60\n";
    let wanted = "100 DATA A9008D20D08D21D0A208BD00C1\n110 DATA 20D2FFCA10F7A0FF88D0FDEAEACA60\n";
    assert_eq!(repaired(C64, page).text(), wanted);
}

#[test]
fn a_number_that_ends_a_statement_after_a_wrap_is_no_line() {
    let page = "\
100 A=1:B=2:PRINT A;B:GOSUB
900:PRINT B
110 POKE 53281,7:POKE 646,1
0:PRINT A
120 PRINT \"ALL IS WELL\";A;B
;A+B
";
    let wanted = "100 A=1:B=2:PRINT A;B:GOSUB900:PRINT B\n110 POKE 53281,7:POKE 646,10:PRINT A\n\
                  120 PRINT \"ALL IS WELL\";A;B;A+B\n";
    assert_eq!(repaired(C64, page).text(), wanted);
}

#[test]
fn a_wrecked_number_still_starts_its_line() {
    let wanted = "10010 DATA 1,2,3\n10020 DATA 4,5,6\n10030DATA 7,8,9\n10040 DATA 10,11\n10050 DATA 12,13\n";
    assert_eq!(repaired(C64, &wanted.replace("10030", "TOO3OM")).text(), wanted);
}

#[test]
fn lost_numbers_are_counted_back_to_a_round_start() {
    let line = |number: u32| format!("{number} PRINT {}\n", number / 10);
    let wanted = String::from_iter((100..220).step_by(10).map(line));
    let page =
        (100..160).step_by(10).fold(wanted.clone(), |page, lost| page.replace(&format!("{lost} "), ""));
    let listing = repaired(C64, &page);
    assert_eq!(listing.text(), wanted);
    assert!(listing.findings[0].why.contains("to line 160, so they were counted back"));

    // One statement fewer leads back to no number that a program would start with.
    let listing = repaired(C64, page.split_once('\n').unwrap().1);
    assert_eq!(listing.lines[0].number, 160);
}

#[test]
fn a_number_ends_at_its_blank_whatever_follows() {
    let wanted = "10 DIM N(5)\n20 N = 3\n30 PRINT \"ONE MORE IS TAKEN NOW\"\n40 N = N -2\n50 PRINT N(1)\n60 REM\n70 END\n";
    let page = wanted.replace("10 DIM", "1o 0IM").replace("40", "4@").replace("60", "6o");
    assert_eq!(repaired(ATARI, &page).text(), wanted);
}
