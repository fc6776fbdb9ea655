//! The prompt.

use typein_machine::testing::{Desk, program};
use typein_machine::{Disk, Program, Setup, Stop};
use typein_plain::PLAIN;

/// Types at the prompt, where a bar is Enter.
fn session(keys: &str) -> Desk {
    let setup = Setup { prompt: true, ..Setup::default() };
    let mut desk = Desk::with(&PLAIN, &Program::default(), &setup, Disk::default());
    assert_eq!(desk.press(&keys.replace('|', "{ENTER}")).run(60.0), Stop::Input);
    desk
}

#[test]
fn a_program_is_typed_run_stopped_and_continued() {
    let desk = session("20 STOP:PRINT A|10 A=1|RUN|A=A+1|CONT|CONT|");
    let wanted =
        ["RUN", "Break in 20", "Ok", "A=A+1", "Ok", "CONT", " 2", "Ok", "CONT", "Can't continue", "Ok"];
    assert_eq!(desk.screen()[5..], wanted);
}

#[test]
fn lines_are_numbered_edited_and_deleted() {
    for (keys, wanted) in [
        ("AUTO 5,2|GOTO 7|IF ERL=5 THEN 5||RENUM 100|", "100 GOTO 110\n110 IF ERL=100 THEN 100\n"),
        ("1 A=1|2 A=2|3 A=3|4 A=4|DELETE 2-3|4|", "1 A=1\n"),
        ("1 A=1|EDIT 1|{BACKSPACE}23{LEFT}{INS}+|", "1 A=2+3\n"),
        ("1 A=1|2 B=2|{UP}{UP}3|", "1 A=1\n2 B=2\n3 A=1\n"),
        ("1 A=1|SAVE\"P\"|NEW|2 B=2|SAVE\"Q\",A|LOAD\"P\"|MERGE\"Q\"|", "1 A=1\n2 B=2\n"),
        ("1 SCREEN 1|RUN|", "1 SCREEN 1\n"),
    ] {
        assert_eq!(
            session(&format!("{keys}{{ESC}}")).machine.program().unwrap(),
            wanted.as_bytes(),
            "{keys}"
        );
    }
    assert_eq!(session("1 A=1|2 B=2|3 C=3|LIST 2-|").output(), "2 B=2\n3 C=3\n");
}

#[test]
fn statements_are_typed_before_a_program_is_loaded() {
    let setup = Setup { before: vec!["WIDTH 40".into()], ..Setup::default() };
    let desk = Desk::with(&PLAIN, &program(&PLAIN, &[("P", "10 END")]), &setup, Disk::default());
    assert_eq!(desk.machine.screen()[0].len(), 40);
}
