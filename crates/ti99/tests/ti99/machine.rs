//! Picture, sound, keys, time and the look inside.

use typein_machine::testing::{SAMPLE_RATE, assert_deterministic, pitch};
use typein_machine::{Key, Stop, View};

use crate::{CONSOLE, EXTENDED, desk, rows};

#[test]
fn characters_take_their_patterns_and_colours() {
    let mut desk =
        desk(CONSOLE, "CALL CHAR(159,\"8\") | CALL COLOR(16,7,1) | CALL VCHAR(24,32,159,2) | PRINT \"A\";");
    desk.run(5.0);
    let picture = desk.machine.picture();
    assert_eq!([picture.pixel(0, 0), picture.pixel(1, 0), picture.pixel(248, 184)], [6, 3, 6]);
    let letters = desk.machine.letters();
    assert_eq!(letters.len(), 768 - 2);
    assert!(letters.iter().any(|letter| (letter.character, letter.area.x, letter.ink) == ('A', 16, 1)));
}

#[test]
fn only_four_sprites_show_on_a_line() {
    let sprites = "FOR I=1 TO 5 :: CALL SPRITE(#I,128,16,10,I*20+1) :: NEXT I";
    let mut desk = desk(EXTENDED, &format!("CALL CHAR(128,\"8\") :: CALL MAGNIFY(2) :: {sprites}"));
    desk.run(5.0);
    let picture = desk.machine.picture();
    let lit: Vec<_> = (0..256).filter(|&x| picture.pixel(x, 10) == 15).collect();
    assert_eq!(lit, [20, 21, 40, 41, 60, 61, 80, 81]);
}

#[test]
fn sprites_move_by_themselves_and_collide() {
    let mut desk = desk(
        EXTENDED,
        "CALL CHAR(128,\"8\") :: CALL SPRITE(#1,128,16,1,1,0,8) | CALL KEY(0,K,S) :: IF S=0 THEN 110",
    );
    let mut column = |seconds| {
        desk.run(seconds);
        desk.machine.picture().row(0).iter().position(|&colour| colour == 15).unwrap()
    };
    let start = column(1.0);
    assert_eq!(column(2.0) - start, 60);

    let pair =
        "CALL CHAR(128,\"C\") :: CALL SPRITE(#1,128,1,9,9,#2,128,2,9,9+I) :: CALL COINC(ALL,C) :: PRINT C;";
    let mut desk = crate::desk(
        EXTENDED,
        &format!("FOR I=1 TO 2 | {pair} | NEXT I | CALL DISTANCE(#1,12,13,D) :: PRINT D"),
    );
    desk.run(5.0);
    assert_eq!(rows(&desk), "-1  0  25");
}

#[test]
fn a_tone_has_its_pitch_and_its_length() {
    let mut desk = desk(CONSOLE, "CALL SOUND(1000,440,0) | CALL SOUND(1000,-5,0)");
    desk.run(0.3);
    assert!((pitch(&desk.listen(0.5), SAMPLE_RATE) - 440.0).abs() < 2.0);
    desk.run(0.6);
    assert!(pitch(&desk.listen(0.5), SAMPLE_RATE) > 1000.0);
    assert_eq!(desk.run(5.0), Stop::End);
    assert!((2.0..2.3).contains(&desk.seconds()));
}

#[test]
fn each_key_unit_has_its_codes() {
    for (unit, keys, expected) in [
        (5, "a", " 97  1"),
        (3, "a", " 65  1"),
        (5, "{ALPHA}A", " 97  1"),
        (4, "{LEFT}", " 136  1"),
        (1, "E", " 5  1"),
        (2, "{JOY2 FIRE 9}", " 18  1"),
    ] {
        let mut desk = desk(CONSOLE, &format!("CALL KEY({unit},K,S) | PRINT K;S"));
        desk.press(keys).run(5.0);
        assert_eq!(rows(&desk), expected, "unit {unit}");
    }
}

#[test]
fn a_held_key_is_new_once() {
    let mut desk = desk(CONSOLE, "CALL KEY(0,K,S) | CALL KEY(0,K,T) | CALL JOYST(1,X,Y) | PRINT K;S;T;X;Y");
    desk.io.keys.press(Key::Char('Y'), 0);
    desk.press("{JOY UP LEFT 9}").run(5.0);
    assert_eq!(rows(&desk), " 89  1 -1 -4  4");
}

#[test]
fn the_break_key_ends_a_program_unless_it_is_ignored() {
    assert_eq!(desk(CONSOLE, "GOTO 100").press("{WAIT 1}{BREAK}").run(5.0), Stop::End);
    assert_eq!(desk(CONSOLE, "INPUT A").press("{WAIT 1}{BREAK}").run(5.0), Stop::End);
    assert_eq!(desk(EXTENDED, "ON BREAK NEXT | GOTO 110").press("{WAIT 1}{BREAK}").run(5.0), Stop::Budget);
}

#[test]
fn speech_is_a_caption() {
    let mut desk = desk(EXTENDED, "CALL SPGET(\"THERE\",A$) :: CALL SAY(\"HELLO\",A$) | GOTO 110");
    desk.run(1.0);
    assert_eq!(desk.machine.caption().as_deref(), Some("HELLO THERE"));
    desk.run(5.0);
    assert_eq!(desk.machine.caption(), None);
}

#[test]
fn a_loop_takes_its_real_time() {
    for (model, seconds) in [(CONSOLE, 2.8), (EXTENDED, 3.7)] {
        let mut desk = desk(model, "FOR K=1 TO 1000 | NEXT K");
        desk.run(10.0);
        assert!((desk.seconds() / seconds - 1.0).abs() < 0.1, "{}", desk.seconds());
    }
}

#[test]
fn a_breakpoint_shows_the_variables_and_the_stack() {
    let mut desk = desk(CONSOLE, "DIM A(1) | FOR I=1 TO 2 | GOSUB 140 | NEXT I | A$=\"X\" | RETURN");
    desk.io.probe.breakpoints.insert(150);
    assert_eq!(desk.run(5.0), Stop::Break);
    assert_eq!(desk.machine.location(), Some(150.into()));
    assert_eq!(
        desk.machine.view(View::Variables).unwrap().rows,
        [["A(1)", "0, 0"], ["I", "1"], ["A$", "\"X\""]]
    );
    assert_eq!(
        desk.machine.view(View::Stack).unwrap().rows,
        [["120", "GOSUB"], ["110", "FOR I=1 TO 2 STEP 1"]]
    );
}

#[test]
fn watching_changes_nothing() {
    let start = || {
        let mut desk = desk(
            EXTENDED,
            "RANDOMIZE :: CALL SPRITE(#1,65,2,9,9,31,-17) | CALL HCHAR(1,1,40+RND*9,99) :: CALL SOUND(90,440,3) \
             | CALL POSITION(#1,R,C) :: INPUT A :: PRINT R;C;A :: GOTO 110",
        );
        desk.press("1{ENTER}{WAIT 1}X{ENTER}2{ENTER}");
        desk
    };
    assert_deterministic(start, 10.0);
}

#[test]
fn the_stack_can_be_seen_after_an_error() {
    let mut desk = desk(CONSOLE, "GOSUB 110 | A=SQR(-1)");
    assert!(matches!(desk.run(5.0), Stop::Error(_)));
    assert_eq!(desk.machine.view(View::Stack).unwrap().rows, [["100", "GOSUB"]]);
}

#[test]
fn a_program_whose_arrays_do_not_fit_can_be_looked_into() {
    let mut desk = desk(EXTENDED, "DIM A(20000)");
    assert!(matches!(desk.run(60.0), Stop::Error(_)));
    assert_eq!([0x8386, 0x8387].map(|address| desk.machine.peek(address)), [Some(0); 2]);
}
