//! Data files, and programs on the disk.

use typein_machine::testing::{Desk, imported, program};
use typein_machine::{Disk, Error, Model, Native, Setup, Stop};
use typein_plain::PLAIN;

use crate::dialect::SAMPLE;
use crate::{assert_prints, desk, numbered};

fn exported(listing: &str) -> Vec<u8> {
    PLAIN.export(&program(&PLAIN, &[("P", listing)]), "bas").unwrap()
}

#[test]
fn a_sequential_file_is_ordinary_text() {
    let mut desk = desk(
        "OPEN \"b:scores.dat\" FOR OUTPUT AS #1:WRITE #1,\"A,B\",1.5:PRINT #1,2;3:CLOSE | \
         OPEN \"A\",1,\"SCORES.DAT\":PRINT #1,\"LAST, LINE\":CLOSE 1 | \
         OPEN \"I\",#2,\"SCORES.DAT\":INPUT #2,A$,A,B,C:LINE INPUT #2,L$:PRINT A$;A;B;C;L$;EOF(2):INPUT #2,X",
    );
    desk.run(9.0);
    assert_eq!(desk.output(), "A,B 1.5  2  3 LAST, LINE-1 \nInput past end in 30\n");
    assert_eq!(desk.io.disk.read("SCORES.DAT").unwrap(), b"\"A,B\",1.5\r\n 2  3 \r\nLAST, LINE\r\n");
}

#[test]
fn records_and_the_disk_behave() {
    assert_prints(&[
        (
            "OPEN \"R\",1,\"F\",6:FIELD 1,2 AS N$,4 AS T$:FOR I=0 TO 1:FIELD 1,3*I AS D$,3 AS H$(I):NEXT | \
             LSET N$=MKI$(7):RSET T$=\"AB\":PUT 1,2:GET 1,1:PRINT CVI(N$);:GET 1:PRINT CVI(N$);H$(1);LOC(1);LOF(1)",
            " 0  7  AB 2  12",
        ),
        (
            "OPEN \"O\",1,\"A.X\":CLOSE:NAME \"A.X\" AS \"B.X\":FILES:KILL \"*.X\":FILES",
            "B.X|File not found in 10",
        ),
        ("OPEN \"SCRN:\" FOR OUTPUT AS 1:PRINT #1,\"SEEN\":PRINT #2,1", "SEEN|Bad file number in 10"),
        ("OPEN \"O\",1,\"A\":INPUT #1,A", "Bad file mode in 10"),
        ("OPEN \"O\",1,\"A\":OPEN \"I\",2,\"A\"", "File already open in 10"),
        ("OPEN \"R\",1,\"A\",2:FIELD 1,3 AS A$", "FIELD overflow in 10"),
        ("OPEN \"O\",1,\"A\" | PRINT #1,SPACE$(255):GOTO 20", "Disk full in 20"),
    ]);
}

#[test]
fn what_is_still_open_is_saved_and_spoils_nothing() {
    let mut desk = desk("LPRINT \"PAPER\":OPEN \"O\",1,\"OLD\":PRINT #1,\"NEW\":ERROR 5");
    desk.io.disk.lend("OLD", b"WHOLE");
    desk.run(1.0);
    desk.machine.save(&mut desk.io.disk);
    assert_eq!(desk.io.disk.read("PRINTER.txt").unwrap(), b"PAPER\r\n");
    assert_eq!(desk.io.disk.read("OLD").unwrap(), b"WHOLE");
}

#[test]
fn chain_hands_on_what_is_common() {
    let first = numbered("COMMON A,B$():A=1:B$(2)=\"B\":C=3:CHAIN \"two\",20");
    let second = numbered("STOP | PRINT A;B$(2);C:D=4:CHAIN \"THREE\",,ALL");
    let parts = [("ONE", &first[..]), ("TWO", &second), ("THREE", "10 PRINT A;D:ERROR 5")];
    let mut desk = Desk::with(&PLAIN, &program(&PLAIN, &parts), &Setup::default(), Disk::default());
    let Stop::Error(fault) = desk.run(1.0) else { panic!("{}", desk.output()) };
    assert_eq!(desk.output(), " 1 B 0 \n 1  4 \nIllegal function call in 10\n");
    assert_eq!(fault.location.unwrap().to_string(), "line 10 of THREE");
}

#[test]
fn a_program_is_saved_in_gw_basics_tokens() {
    let tokens = b"\xFF\x89\x12\x0A\x00\x8B A\xE7\x1D\x00\x00\x40\x81 \xCD \x0E\x0A\x00 :\xA1 \x91\xCE\x12)\x00\x00\x00\x1A";
    let file = exported("10 IF A=1.5 THEN 10 ELSE PRINTTAB(1)");
    assert_eq!((file[0], &file[3..]), (tokens[0], &tokens[3..]));
}

#[test]
fn a_saved_program_lists_as_it_was_written() {
    let listed = PLAIN.list(&imported(&PLAIN, "P.BAS", &exported(SAMPLE)).units[0]);
    assert_eq!(Vec::from_iter(listed.iter().map(|line| line.text.as_str())), Vec::from_iter(SAMPLE.lines()));
}

#[test]
fn other_files_are_named_or_left_alone() {
    let whole = exported(SAMPLE);
    assert_eq!(PLAIN.import("P.BAS", &whole[..400]).unwrap().unwrap_err(), Error::Cut("GW-BASIC"));
    assert!(PLAIN.import("P.BAS", b"\xFE\x12\x34").unwrap().unwrap_err().to_string().contains("protection"));
    for other in [
        &b"\xFF\xFE1\x000\x00 \x00E\x00N\x00D\x00"[..],
        b"\xFF\xD8\xFF\xE0\x00\x10JFIF\0",
        b"10 REM caf\xE9\r\n",
    ] {
        assert!(PLAIN.import("P.BAS", other).is_none());
    }
    let import = PLAIN.import("BOX.BAS", b"10 PRINT \"\xC9\xCD\xBB\"\r\n\x1A").unwrap().unwrap();
    assert!(matches!(&import.programs[0], Native::Listing { text, .. } if text == "10 PRINT \"╔═╗\"\n"));
}
