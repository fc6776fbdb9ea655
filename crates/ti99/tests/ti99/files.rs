//! Data files, and programs in the machine's own formats.

use typein_machine::testing::{Desk, imported, program};
use typein_machine::{Body, Chance, Disk, Error, Native, Program, Setup, Stop};

use crate::{CONSOLE, EXTENDED, desk, dialect, numbered, rows};

/// Runs one program after another on the same disk, and gives the last screen.
fn on_one_disk(programs: &[&str]) -> (String, Disk) {
    programs.iter().fold((String::new(), Disk::default()), |(_, disk), text| {
        let mut desk =
            Desk::with(CONSOLE, &program(CONSOLE, &[("P", &numbered(text))]), &Setup::default(), disk);
        desk.run(600.0);
        (rows(&desk), desk.io.disk)
    })
}

#[test]
fn display_records_are_text() {
    let (screen, _) = on_one_disk(&[
        "OPEN #1:\"DSK1.A\",OUTPUT | FOR I=1 TO 99 | PRINT #1:I;\",X\" | NEXT I",
        "OPEN #1:\"DSK1.A\",APPEND | PRINT #1:\"100,Y\"; | CLOSE #1",
        "OPEN #1:\"DSK1.A\",INPUT | INPUT #1:A, | INPUT #1:A$ | IF EOF(1)=0 THEN 110 | PRINT A;A$ | INPUT #1:A",
    ]);
    assert_eq!(screen, " 100 Y|* I/O ERROR 25 IN 150");
}

#[test]
fn relative_records_are_reached_by_number() {
    let open = "OPEN #1:\"DSK1.R\",RELATIVE,INTERNAL,FIXED 20";
    let (screen, _) = on_one_disk(&[
        &format!("{open} | PRINT #1,REC 40:1/3,\"A,B\" | PRINT #1,REC 2:2"),
        &format!(
            "{open} | RESTORE #1,REC 40 | INPUT #1:A,A$ | INPUT #1,REC 2:B | PRINT A*3;A$;B | PRINT #1:1,2,3"
        ),
    ]);
    assert_eq!(screen, " 1. A,B 2|* FILE ERROR IN 150");
    assert_eq!(on_one_disk(&[open, "OPEN #1:\"DSK1.R\""]).0, "* I/O ERROR 02 IN 100");
}

#[test]
fn the_tape_the_printer_and_the_catalog() {
    let (screen, disk) = on_one_disk(&[
        "OPEN #1:\"CS1\",INTERNAL,OUTPUT,FIXED | PRINT #1:7 | OPEN #2:\"PIO\" | PRINT #2:\"HI\"",
        "OPEN #1:\"CS1\",INTERNAL,INPUT,FIXED | INPUT #1:A | OPEN #2:\"DSK1.\",INPUT,RELATIVE,INTERNAL \
         | INPUT #2,REC 1:N$,T,S,L | PRINT A;N$;T;S;L",
    ]);
    assert_eq!(screen, " 7 CS1 3  2  64");
    assert_eq!(disk.read("PRINTER.txt"), Some(&b"HI\n"[..]));
}

#[test]
fn an_open_file_is_saved_for_the_host() {
    let mut desk = desk(CONSOLE, "OPEN #1:\"DSK1.A\" | PRINT #1:\"KEPT\"; | GOTO 120");
    desk.run(5.0);
    desk.machine.save(&mut desk.io.disk);
    assert_eq!(&desk.io.disk.read("A").unwrap()[128..134], b"\x04KEPT\xFF");
}

#[test]
fn a_program_runs_the_next_part() {
    let parts = [("ONE", "10 A=1 :: RUN \"DSK1.TWO\""), ("TWO", "10 PRINT A :: RUN \"DSK1.NONE\"")];
    let mut desk = Desk::with(EXTENDED, &program(EXTENDED, &parts), &Setup::default(), Disk::default());
    let stop = desk.run(10.0);
    assert_eq!(rows(&desk), " 0|* I/O ERROR 57 IN 10");
    assert_eq!(stop.fault().unwrap().location.as_ref().unwrap().unit.as_deref(), Some("TWO"));
}

#[test]
fn a_listing_builds_back_to_the_same_program() {
    let odd = "600 PRINT \"{133}\"\"{123}1}\": :X Y\n610 REM\n620 A=1!{7}\n";
    let built = program(EXTENDED, &[("", &format!("{}{}{odd}", dialect::BOTH, dialect::EXTENDED))]);
    assert_eq!(EXTENDED.dialects()[0].build(&EXTENDED.list(&built.units[0])).0, built.units[0]);
}

fn short_and_long() -> Program {
    let long: String =
        (1..500).map(|line| format!("{line} PRINT \"A LINE OF SOME THIRTY BYTES\"\n")).collect();
    program(EXTENDED, &[("A", dialect::BOTH), ("B", &long)])
}

#[test]
fn files_and_disks_hold_short_and_long_programs() {
    let program = short_and_long();
    assert_eq!(imported(EXTENDED, "X", &EXTENDED.export(&program, "dsk").unwrap()), program);
    for part in program.units.into_iter().map(Program::from) {
        assert_eq!(imported(EXTENDED, "X", &EXTENDED.export(&part, "tifiles").unwrap()), part);
    }
}

#[test]
fn a_cut_file_is_refused_and_a_damaged_one_is_safe() {
    let program = short_and_long();
    let mut chance = Chance::new(1);
    for (program, extension) in [(program.units[0].clone().into(), "tifiles"), (program, "dsk")] {
        let file = EXTENDED.export(&program, extension).unwrap();
        assert!(EXTENDED.import("X", &file[..600]).unwrap().is_err());
        for _ in 0..200 {
            let mut file = file.clone();
            (0..4).for_each(|_| file[chance.below(800) as usize] = chance.draw() as u8);
            let import = EXTENDED.import("X", &file).and_then(Result::ok).unwrap_or_default();
            assert!(import.programs.len() <= import.files.len().max(1));
        }
    }
}

#[test]
fn extended_basic_runs_a_saved_console_program_with_its_words_as_names() {
    let saved = program(CONSOLE, &[("", "10 PI=3\n20 PRINT PI")]);
    let mut desk = Desk::with(EXTENDED, &saved, &Setup::default(), Disk::default());
    desk.run(5.0);
    assert_eq!(rows(&desk), " 3");
}

#[test]
fn a_missing_tape_is_asked_for() {
    let mut desk = desk(CONSOLE, "OPEN #1:\"CS1\",INPUT,FIXED");
    assert_eq!(desk.run(5.0), Stop::Input);
    desk.press("{ENTER}").run(5.0);
    assert_eq!(rows(&desk), "* REWIND CASSETTE TAPE   CS1|  THEN PRESS ENTER|* I/O ERROR 07 IN 100");
}

#[test]
fn the_long_form_is_read_without_a_header() {
    let long = Program::from(short_and_long().units.remove(1));
    let sectors = EXTENDED.export(&long, "tifiles").unwrap().split_off(128);
    let records = sectors.chunks(256).flat_map(|sector| &sector[..=sector[0].into()]).copied().collect();
    for file in [sectors.clone(), records] {
        assert_eq!(imported(EXTENDED, "B.prg", &file), long);
    }
}

#[test]
fn a_listing_may_start_with_an_empty_record() {
    let listed = |text| {
        let (_, disk) = on_one_disk(&[&format!("OPEN #1:\"DSK1.L\" | PRINT #1:\"\":\"{text}\"")]);
        CONSOLE.import("L", disk.read("L").unwrap()).unwrap()
    };
    assert!(
        matches!(&listed("10 END").unwrap().programs[0], Native::Listing { text, .. } if text == "10 END")
    );
    assert!(listed("10,20").is_err());
}

#[test]
fn programs_are_added_to_a_disk_in_the_order_of_their_names() {
    let [short, long] = [0, 1].map(|at| Program::from(short_and_long().units.remove(at)));
    let image = EXTENDED.add_to_disk(&EXTENDED.export(&long, "dsk").unwrap(), &short).unwrap().unwrap();
    assert_eq!(imported(EXTENDED, "X", &image), short_and_long());
    assert_eq!(EXTENDED.add_to_disk(&image, &long), Some(Ok(image.clone())));
    let clash = EXTENDED.add_to_disk(&image, &program(EXTENDED, &[("A", "10 END")]));
    assert_eq!(clash, Some(Err(Error::Taken("A".into()))));

    let cut =
        EXTENDED.import("X", &EXTENDED.export(&short_and_long(), "dsk").unwrap()[..8000]).unwrap().unwrap();
    assert_eq!(cut.programs.len(), 1);
    assert_eq!(cut.damage, ["B cannot be read: the disk image file is cut short"]);
}

#[test]
fn a_file_that_is_never_closed_replaces_no_whole_one() {
    let (save, show) = ("OPEN #1:\"DSK1.A\" | PRINT #1:7", "OPEN #1:\"DSK1.A\" | INPUT #1:A | PRINT A");
    for opening in
        ["OPEN #1:\"DSK1.A\",OUTPUT", "OPEN #1:\"DSK1.A\"", "DELETE \"DSK1.A\" | OPEN #1:\"DSK1.A\""]
    {
        let (screen, disk) = on_one_disk(&[save, &format!("{opening} | PRINT #1:8 | GOTO 9"), show]);
        assert!(screen == " 7" && disk.read("A.unclosed").is_some(), "{opening}: {screen}");
    }
}

#[test]
fn the_program_in_memory_can_be_taken_out() {
    let typed = program(CONSOLE, &[("", "10 END")]);
    let desk = Desk::with(CONSOLE, &typed, &Setup::default(), Disk::default());
    assert_eq!(desk.machine.program().map(Body::Basic).as_ref(), Some(&typed.units[0].body));
}
