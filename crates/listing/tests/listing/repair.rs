use typein_listing::Alternative;
use typein_machine::Place;

use crate::*;

#[test]
fn look_alikes_are_mended_and_explained() {
    let listing = repaired(C64, "1O F0R K=l TO 5\n20 P0KE 83O,K\n30 NEXT K:G0SUB 5O\n40 END\n50 RETURN\n");
    assert_eq!(listing.text(), "10 FOR K=1 TO 5\n20 POKE 830,K\n30 NEXT K:GOSUB 50\n40 END\n50 RETURN\n");
    let poke = listing.findings.iter().find(|finding| finding.was == "P0KE").unwrap();
    assert_eq!((poke.kind, poke.line, poke.place.row, poke.place.column), (Kind::Fixed, Some(20), 2, 4));
    assert_eq!(poke.why, "P0KE is not Commodore 64 BASIC here; this page shows O as 0 3 times");
}

#[test]
fn a_clean_listing_is_left_alone_however_odd() {
    assert_untouched(C64, "10 O=1:I0=2:S5=3\n18 PRINT O+I0+S5+Q:REM G0T0 5CH00L\n26 PRINT \"(CLR) B0B\"\n");
    assert_untouched(C64, "10 for i=1 to 3:print l;:next\n");
}

#[test]
fn nothing_is_changed_when_repair_is_off() {
    let page = Page::from("10 PR1NT 1\n20 G0T0 10\n");
    let listing = read(&page, C64, false);
    assert_eq!((listing.text().as_str(), listing.findings.len()), ("10 PR1NT 1\n20 G0T0 10\n", 0));
}

#[test]
fn a_misreading_that_no_table_knows_is_learned_from_the_page() {
    let page = "10 A$=CHRY(65)\n20 B$=STRY(7)\n30 C$=LEFTY(A$,1)\n40 D$=MIDY(B$,2)\n\
                50 PR1NT A$;B$\n60 PRINT CY;D$\n";
    assert_eq!(repaired(C64, page).text(), page.replace('Y', "$").replace("PR1NT", "PRINT"));
}

#[test]
fn the_whole_program_decides_what_is_legal_as_it_stands() {
    let page = "\
100 BALANCE=5OO
110 CALL KEY(0,K,S)
120 IF S=O THEN 110
130 IF K<789 THEN 110
140 BALANCE=BALANCE-10
150 IF K<?78 THEN 110
160 PRINT BALAWCE
170 IF BALANCE?0 THEN 110
";
    let listing = repaired(TI, page);
    let line = |number| listing.line(number).unwrap().body();
    assert_eq!([line(120), line(130), line(160)], ["IF S=0 THEN 110", "IF K<>89 THEN 110", "PRINT BALANCE"]);
    assert!(listing.findings.iter().any(|finding| finding.why.starts_with("BALAWCE is never set")));
}

#[test]
fn a_name_in_a_series_is_not_made_into_its_sibling() {
    let page = "10 ROW7=1:ROW1=2\n20 PR1NT ROW7;ROW7\n30 G0TO 20+ROW7\n";
    assert_eq!(repaired(ATARI, page).line(10).unwrap().body(), "ROW7=1:ROW1=2");
}

#[test]
fn a_line_number_out_of_order_is_mended_in_a_scan() {
    let listing = repaired(C64, "800 A=1\n810 PR1NT A\n320 A=A+1\n830 G0TO 810\n");
    assert_eq!(listing.lines.iter().map(|line| line.number).collect::<Vec<_>>(), [800, 810, 820, 830]);
}

#[test]
fn slashed_zeros_are_found_by_the_line_numbers() {
    let labels = ["166", "118", "120", "136", "149", "150", "168", "170", "189", "196", "266", "218"];
    let page = labels.map(|label| format!("{label} PRINT 1\n")).concat()
        + "228 GOTO 168\n230 END\n240 END\n368 END\n310 END\n";
    let wanted: String = (100..220).step_by(10).map(|number| format!("{number} PRINT 1\n")).collect();
    assert_eq!(repaired(C64, &page).text(), wanted + "220 GOTO 160\n230 END\n240 END\n300 END\n310 END\n");
}

#[test]
fn a_doubtful_digit_is_a_guess_with_alternatives() {
    let listing = repaired(ATARI, "10 P0KE 712,14B\n20 END\n");
    let guess = listing.findings.iter().find(|finding| finding.was == "14B").unwrap();
    assert_eq!((guess.kind, guess.now.as_deref()), (Kind::Guessed, Some("148")));
    assert!(guess.alternatives.contains(&"140".to_owned()));
}

#[test]
fn slips_of_the_hand_are_mended() {
    let listing = repaired(C64, "10 INPUT N\n20 PRITN N\n30 PRINT INT(N\n40 GOT 10\n");
    assert_eq!(listing.text(), "10 INPUT N\n20 PRINT N\n30 PRINT INT(N)\n40 GOTO 10\n");
}

#[test]
fn a_clash_of_types_brings_back_dollar_signs() {
    let wanted = "10 INPUT \"WHO\";N$\n20 IF N$=\"\" THEN 10\n30 G$=\"HI \"+N$\n40 PRINT LEFT$(G$,9)\n";
    assert_eq!(repaired(C64, &wanted.replace("N$", "NS").replace("G$", "GS")).text(), wanted);
}

#[test]
fn a_renumbered_run_is_recovered_from_the_jumps() {
    let listing = repaired(
        C64,
        "10 GOSUB 500\n20 GOSUB 900\n30 END\n40 A=A+1\n50 IF A<3 THEN 500\n60 RETURN\n70 RETURN\n",
    );
    assert_eq!(
        listing.lines.iter().map(|line| line.number).collect::<Vec<_>>(),
        [10, 20, 30, 500, 510, 520, 900]
    );
    assert_eq!(summary(&listing.findings, Kind::Guessed)[0], "500 40>500");
}

#[test]
fn brace_codes_are_mended_and_brackets_that_are_meant_are_not() {
    let listing = repaired(C64, "10 PR1NT \"{CLR)[2 DOWN}{H0ME}\"\n20 PR1NT \"PRESS (RETURN)\"\n");
    assert_eq!(listing.text(), "10 PRINT \"{CLR}{2 DOWN}{HOME}\"\n20 PRINT \"PRESS (RETURN)\"\n");
}

#[test]
fn a_pattern_holds_only_hexadecimal_digits() {
    let listing = repaired(TI, "100 CALL CHAR(l28,\"FFOO8l\")\n110 G0TO 100\n");
    assert_eq!(listing.line(100).unwrap().body(), "CALL CHAR(128,\"FF0081\")");
}

#[test]
fn a_listing_in_small_letters_is_mended_in_small_letters() {
    assert_eq!(repaired(C64, "10 p0ke 828,1\n20 g0to 10\n").text(), "10 poke 828,1\n20 goto 10\n");
}

#[test]
fn an_engines_second_choice_is_evidence() {
    let rival = |row, column, reading| Alternative {
        place: Place { input: 0, row, column },
        reading,
        probability: 0.4,
    };
    let page = Page {
        alternatives: vec![rival(2, 10, 'W'), rival(3, 13, '4')],
        ..Page::from("10 W=3\n20 PRINT Z\n30 PRINT 1237\n")
    };
    let listing = repaired_page(C64, &page);
    assert_eq!(listing.text(), "10 W=3\n20 PRINT W\n30 PRINT 1237\n");
    assert!(
        listing.findings.iter().any(|f| f.kind == Kind::Suspect && f.alternatives.contains(&"1234".into()))
    );
}

#[test]
fn a_speck_after_rem_is_dropped() {
    let listing = repaired(TI, "100 REM[ SETTING UP\n110 PR1NT 1\n120 G0TO 110\n");
    assert_eq!(listing.line(100).unwrap().body(), "REM SETTING UP");
}

#[test]
fn a_sign_that_the_page_misreads_in_many_ways_may_have_come_apart() {
    let line = |signs: [&str; 5]| {
        let tests = signs.iter().zip(2..).map(|(sign, n)| format!("1{n}0 IF A{sign}X+{n} THEN 110\n"));
        let page = format!(
            "100 1NPUT A,X\n110 PR1NT A;X\n{}170 IF A=-X THEN 100\n180 G0TO 1OO\n",
            String::from_iter(tests)
        );
        repaired(TI, &page).line(170).unwrap().body().to_owned()
    };
    assert_eq!(line(["?", ")", "}", "»", ">"]), "IF A>X THEN 100");
    assert_eq!(line([">"; 5]), "IF A=-X THEN 100");
}

#[test]
fn sense_decides_where_the_reader_wavers_and_not_where_it_is_sure() {
    let text = "10 A=832:FOR I=1 TO 9\n20 POKE A+1,0\n30 NEXT\n";
    let line = |row, column, reading| {
        let alternatives =
            vec![Alternative { place: Place { input: 0, row, column }, reading, probability: 0.35 }];
        repaired_page(C64, &Page { alternatives, ..Page::from(text) }).line(20).unwrap().body().to_owned()
    };
    assert_eq!(line(2, 11, 'I'), "POKE A+I,0");
    assert_eq!(line(3, 4, 'M'), "POKE A+1,0");
}
