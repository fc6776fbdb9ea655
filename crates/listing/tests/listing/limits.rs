use typein_machine::Chance;

use crate::*;

const PROGRAM: &str = "\
10 REM SQUARES
20 DIM A(10):T$=\"{CLR}TOTAL\"
30 FOR I=1 TO 10:A(I)=I*I:NEXT I
40 IF A(3)<>9 THEN GOSUB 100
50 PRINT T$;A(10):END
60 DATA 1,2,\"THREE\",4
100 READ X:RETURN
";

fn read_all(text: &str) {
    let page = Page::from(text);
    for block in blocks(&page, &dialects()) {
        for dialect in dialects() {
            let listing = repair(&page, std::slice::from_ref(&block), dialect, true);
            assert!(listing.lines.is_sorted_by_key(|line| line.number), "{text}");
            assert_sites_hold(&listing, &listing.findings);
            assert_sites_hold(&listing, &review(dialect, &listing.lines));
        }
    }
}

#[test]
fn any_damage_gives_findings_that_fit_their_lines() {
    let marks: Vec<char> = "0O1l58SB \n\"{}(),:;=<>*$.é→“\u{1b}".chars().collect();
    let mut chance = Chance::new(7);
    let mut below = |limit: usize| chance.below(limit as u64) as usize;
    for _ in 0..30 {
        let mut text: Vec<char> = PROGRAM.chars().collect();
        for _ in 0..1 + below(14) {
            let at = below(text.len());
            text.splice(at..at + below(2), (below(4) > 0).then(|| marks[below(marks.len())]));
        }
        read_all(&String::from_iter(text));
    }
}

#[test]
fn a_line_of_deep_brackets_is_kept_and_not_searched() {
    let line = format!("10 PRINT {}1{}\n", "(".repeat(200_000), ")".repeat(200_000));
    assert_untouched(C64, &line);
}

#[test]
fn noise_is_no_program() {
    let mut chance = Chance::new(1);
    let bytes: Vec<u8> = (0..50_000).map(|_| chance.below(256) as u8).collect();
    assert!(!ranked(&String::from_utf8_lossy(&bytes)).is_program);
}

#[test]
fn a_huge_line_in_a_scan_is_kept_and_not_weighed() {
    let line = format!("30 FOR I=1 TO 2{}\n", ":A=A*I:NEXT:FOR I=1 TO 2".repeat(10_000));
    assert_eq!(
        repaired(C64, &format!("10 P0KE 1,1\n20 G0TO 10\n{line}")).text(),
        format!("10 POKE 1,1\n20 GOTO 10\n{line}")
    );
}
