//! The screen, the beeper, time, events and the look inside.

use typein_machine::testing::{SAMPLE_RATE, assert_deterministic, pitch};
use typein_machine::{Model, Script, Stop, View};
use typein_plain::PLAIN;

use crate::{answered, assert_prints, desk};

#[test]
fn the_screen_scrolls_above_its_last_row() {
    let mut desk = desk("LOCATE 25,1:PRINT \"STATUS\";:LOCATE 1,1:FOR I=1 TO 30:PRINT I:NEXT");
    desk.run(9.0);
    let screen = desk.screen();
    assert_eq!([&screen[0], &screen[22], &screen[23]], [" 8", " 30", "STATUS"]);
}

#[test]
fn cells_have_their_colours_and_their_width() {
    let mut desk = desk("WIDTH 40:COLOR 14,1:CLS:PRINT \"▌A\";SCREEN(1,2);SCREEN(1,2,1)");
    desk.run(1.0);
    let (picture, letter) = (desk.machine.picture(), desk.machine.letters()[1]);
    assert_eq!(desk.screen(), ["▌A 65  30"]);
    assert_eq!([picture.pixel(7, 0), picture.pixel(8, 0), picture.pixel(639, 399)], [14, 1, 1]);
    assert_eq!((letter.character, letter.area.x, letter.ink, letter.paper), ('A', 16, 14, 1));
}

#[test]
fn a_double_box_is_closed_and_hollow() {
    let mut desk = desk("PRINT \"╔╗\":PRINT \"╚╝\"");
    desk.run(1.0);
    let picture = desk.machine.picture();
    let row = |y| String::from_iter(picture.row(y)[..14].iter().map(|&ink| if ink == 0 { '.' } else { '#' }));
    assert_eq!(
        [5, 7, 9, 16].map(row),
        ["..###########.", "..#.........#.", "..#.#######.#.", "..#.#.....#.#."]
    );
}

#[test]
fn tones_have_their_pitch_and_length() {
    for (program, hertz, seconds) in
        [("SOUND 600,18.2", 600.0, 1.0), ("L=2:A$=\"A.\":PLAY \"ML O2 L=L; XA$;\"", 440.0, 1.5)]
    {
        let mut desk = desk(program);
        assert_eq!(pitch(&desk.listen(9.0), SAMPLE_RATE).round(), hertz);
        assert!((desk.seconds() - seconds).abs() < 0.02, "{program}: {}", desk.seconds());
    }
    assert_prints(&[
        ("PLAY \"MB CDE\":PRINT PLAY(0);INT(TIMER):PLAY \"MF C\":PRINT PLAY(0);INT(TIMER)", " 3  0| 0  2"),
        ("A$=\"XA$;\":PLAY A$", "Illegal function call in 10"),
    ]);
}

#[test]
fn the_calendar_runs_and_can_be_set() {
    let program =
        "DATE$=\"2/28/84\":TIME$=\"23:59:59\":FOR I=1 TO 1000:NEXT:PRINT DATE$;\" \";TIME$:DATE$=\"2-30-84\"";
    assert_prints(&[(program, "02-29-1984 00:00:00|Illegal function call in 10")]);
}

#[test]
fn events_call_their_subroutines() {
    let timer = "ON TIMER(1) GOSUB 30:TIMER ON | IF N<3 THEN 20 ELSE PRINT INT(TIMER):END | N=N+1:RETURN";
    assert_prints(&[(timer, " 3")]);
    let key = "ON KEY(11) GOSUB 30:KEY(11) ON | PRINT INKEY$;:GOTO 20 | PRINT \"UP\":END";
    assert_eq!(answered(key, "A{UP}"), "AUP");
    assert_eq!(answered("KEY 1,\"HI\":PRINT INPUT$(3)", "{F1}{CAPS}A"), "HIa");
}

#[test]
fn what_needs_a_real_machine_stops_by_name() {
    for (program, name) in [
        ("SCREEN 1", "SCREEN 1"),
        ("DEF SEG=&HB800:POKE 0,65", "POKE 0 in segment &HB800"),
        ("A=PEEK(197)", "PEEK 197"),
        ("CALL A", "CALL"),
        ("A=USR(0)", "USR"),
        ("CIRCLE (1,1),5", "CIRCLE"),
    ] {
        let Stop::Unsupported(fault) = desk(program).run(1.0) else { panic!("{program} runs") };
        assert!(fault.message.ends_with(name), "{}", fault.message);
    }
    assert_prints(&[("POKE 106,0:DEF SEG=0:POKE 1050,PEEK(1052):PRINT PEEK(&H410) AND &H30", " 32")]);
}

#[test]
fn a_run_waits_for_keys_and_goes_on() {
    let mut desk = desk("INPUT A:PRINT A*2 | GOTO 20");
    assert_eq!(desk.press("4").run(1.0), Stop::Input);
    assert_eq!(desk.press("2{ENTER}{WAIT 1}{BREAK}").run(9.0), Stop::End);
    assert_eq!(desk.screen(), ["? 42", " 84", "Break in 20"]);
}

#[test]
fn a_breakpoint_shows_the_variables_and_the_stack() {
    let mut desk = desk("DIM A%(2):A%(1)=5:N$=\"HI\":FOR I=1 TO 3:GOSUB 20 | RETURN");
    desk.io.probe.breakpoints.insert(20);
    assert_eq!((desk.run(1.0), desk.machine.location()), (Stop::Break, Some(20.into())));
    let rows = |view| desk.machine.view(view).unwrap().rows.concat();
    assert_eq!(rows(View::Variables), ["I", "1", "N$", "\"HI\"", "A%(2)", "0, 5, 0"]);
    assert_eq!(rows(View::Stack), ["10", "GOSUB", "10", "FOR I=1 TO 3 STEP 1"]);
}

#[test]
fn watching_a_run_changes_nothing() {
    let program = "ON TIMER(1) GOSUB 40:TIMER ON:INPUT N:PLAY \"MBL16CDE\" | \
                   COLOR RND*31:PRINT TIMER;INKEY$(3);PLAY(0);:SOUND 99+N,1:BEEP | GOTO 20 | N=N+1:CLS:RETURN";
    let start = || {
        let mut desk = desk(program);
        desk.press("{WAIT .3}7{ENTER}{WAIT 1}{HOLD A 2}B");
        desk
    };
    assert_deterministic(start, 6.0);
}

#[test]
fn the_keypad_names_real_keys() {
    let spec = PLAIN.spec();
    assert!(spec.keypad.iter().all(|row| Script::parse(row, spec.keys).is_ok()));
}
