//! DATA that is legal, and not what its READ expects.

use crate::*;

/// The doubts about a loader of eight bytes with these rows.
fn doubts(dialect: &'static dyn Dialect, rows: &str) -> Vec<String> {
    let program = format!("10 FOR I=0 TO 7:READ B:POKE 1536+I,B:NEXT I\n{rows}");
    summary(&review(dialect, &repaired(dialect, &program).lines), Kind::Suspect)
}

#[test]
fn each_slip_in_a_loader_is_doubted_on_its_own_row() {
    for dialect in [C64, ATARI] {
        for (row, wanted) in [
            ("169,2,32,208", None),
            ("169,2,32208", Some("20 32208>32,208")),
            ("169,2,32.208", Some("20 32.208>32,208")),
            ("169,2,32,2088", Some("20 2088>208")),
            ("169,2,32,208,", Some("20 ,>")),
            ("169,2,32", Some("30 1,2,3,96>")),
        ] {
            assert_eq!(
                doubts(dialect, &format!("20 DATA {row}\n30 DATA 1,2,3,96\n")),
                Vec::from_iter(wanted),
                "{row}"
            );
        }
    }
}

#[test]
fn a_sentinel_an_address_and_data_that_is_read_twice_are_sound() {
    for program in [
        "10 READ B:IF B=999 THEN END\n20 POKE 828,B:GOTO 10\n30 DATA 1,2,999\n",
        "10 READ A:FOR I=0 TO 2:READ B:POKE A+I,B:NEXT\n20 DATA 828,1,2,3\n",
        "10 FOR J=1 TO 2:RESTORE:FOR I=1 TO 2:READ B:PRINT B:NEXT I,J\n20 DATA 1,2\n",
        "10 FOR I=1 TO 99:READ B:IF B<0 THEN 30\n20 NEXT\n30 DATA 1,-1\n",
    ] {
        assert_eq!(review(C64, &repaired(C64, program).lines), [], "{program}");
    }
}

#[test]
fn the_number_of_items_settles_the_bound_of_their_loop() {
    let line = |items: usize| {
        let lines = format!("86 FOR I=1 TO 16:READ A:PRINT A:NEXT\n96 DATA {}\n", vec!["1"; items].join(","));
        crate::slashed::after_opening(&lines).remove(0)
    };
    assert!(line(10).contains("TO 10:") && line(16).contains("TO 16:"));
}
