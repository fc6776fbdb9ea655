//! Short programs and the screens that they leave.

use typein_machine::{Model, Stop};

use crate::{CONSOLE, EXTENDED, desk, rows};

fn check(model: &'static dyn Model, cases: &[(&str, &str)]) {
    for (program, screen) in cases {
        answer(model, program, "", screen);
    }
}

fn both(cases: &[(&str, &str)]) {
    check(CONSOLE, cases);
    check(EXTENDED, cases);
}

fn answer(model: &'static dyn Model, program: &str, keys: &str, screen: &str) {
    let mut desk = desk(model, program);
    desk.press(keys).run(120.0);
    assert_eq!(rows(&desk), screen, "{program}");
}

#[test]
fn numbers_print_in_ten_digits_or_six() {
    both(&[
        ("PRINT 2/3;-.5;1/3*3", " .6666666667 -.5  1."),
        ("PRINT 9999999999;9999999999.5", " 9999999999  1.E+10"),
        ("PRINT 1/3E6;1.5E-9", " 3.33333E-07  .0000000015"),
        ("PRINT 1E100;123456789012/100", " 1.E+**  1234567890."),
    ]);
}

#[test]
fn operators_bind_as_on_the_machine() {
    both(&[("PRINT -2^2;2^3^2;2*-3;1=1<2", "-4  64 -6 -1"), ("PRINT (\"A\"&\"B\")=\"AB\"", "-1")]);
    check(CONSOLE, &[("PRINT \"AB\"=\"A\"&\"B\"", "* STRING-NUMBER MISMATCH|   IN 100")]);
    check(EXTENDED, &[("PRINT 1 XOR 1 AND 0;NOT 0+1;1+NOT 0;6 OR 1", " 0 -2  0  7")]);
}

#[test]
fn print_keeps_items_whole() {
    both(&[
        ("PRINT 1,2,3,\"ABCDEFGHIJKLMNO\",4", " 1             2| 3|ABCDEFGHIJKLMNO| 4"),
        ("PRINT \"AB\";TAB(2);\"C\";TAB(32);\"D\"", "AB| C D"),
    ]);
}

#[test]
fn strings_and_functions() {
    both(&[
        ("A$=\"TOWER\" | PRINT SEG$(A$,4,9);POS(A$,\"W\",2);ASC(A$);VAL(\"-1E1\")", "ER 3  84 -10"),
        ("DEF F$(X$)=X$&X$ | DEF P=X+1 | X=2 | PRINT F$(F$(\"A\"));P", "AAAA 3"),
        ("READ A$,B$,C | RESTORE 140 | READ D | DATA X Y,,3 | DATA 4 | PRINT A$;B$;C;D", "X Y 3  4"),
    ]);
}

#[test]
fn each_basic_has_its_own_rnd() {
    check(CONSOLE, &[("PRINT RND | RANDOMIZE -123.456789 | PRINT RND", " .5291877823| .016117312")]);
    check(EXTENDED, &[("PRINT RND | RANDOMIZE 1.01 | PRINT RND", " .8225408469| .5034248654")]);
}

#[test]
fn loops_and_subroutines_share_a_stack() {
    both(&[
        ("FOR I=5 TO 1 | PRINT 0 | NEXT I | PRINT I", " 5"),
        ("GOSUB 130 | PRINT I | STOP | FOR I=3 TO 4 | RETURN | NEXT I", " 3"),
    ]);
    check(CONSOLE, &[("FOR I=1 TO 2 | GOSUB 120 | NEXT I", "* CAN'T DO THAT IN 120")]);
}

#[test]
fn the_prescan_stops_a_program_before_it_starts() {
    for (program, console, extended) in [
        ("DIM A(5) | DIM A(6)", "* NAME CONFLICT IN 120", "* IMPROPERLY USED NAME|  IN 120"),
        ("A(1)=1 | OPTION BASE 1", "* CAN'T DO THAT IN 120", "* OPTION BASE ERROR IN 120"),
        ("FOR I=1 TO 2", "* FOR-NEXT ERROR", "* FOR-NEXT NESTING IN 110"),
        ("DIM A(5000)", "* MEMORY FULL IN 110", "* MEMORY FULL IN 110"),
    ] {
        check(CONSOLE, &[(&format!("PRINT 1 | {program}"), console)]);
        check(EXTENDED, &[(&format!("PRINT 1 | {program}"), extended)]);
    }
}

#[test]
fn other_mistakes_wait_until_they_are_reached() {
    check(CONSOLE, &[("PRINT 1 | A=(1", " 1|* INCORRECT STATEMENT|   IN 110"), ("END | GOTO 5", "")]);
    check(EXTENDED, &[("IF 0 THEN A=( :: B=1 ELSE PRINT 2", " 2")]);
}

#[test]
fn a_wrong_answer_is_asked_for_again() {
    let (program, keys) = ("INPUT \"N?\":A,B$ | PRINT A;B$", "X{ENTER}57{BACKSPACE},\"A,B\"{ENTER}");
    answer(CONSOLE, program, keys, "N?X|* WARNING:|  INPUT ERROR IN 100|TRY AGAIN: 5,\"A,B\"| 5 A,B");
    answer(EXTENDED, program, keys, "N?X|* WARNING|  INPUT ERROR IN 100|N?5,\"A,B\"| 5 A,B");
    answer(CONSOLE, "INPUT A$", "Q{ERASE}ACXD{LEFT}{LEFT}{DEL}{LEFT}{INS}B{ENTER}", "? ABCD");
}

#[test]
fn display_and_accept_work_in_fields() {
    check(EXTENDED, &[("DISPLAY AT(1,1):\"ABCDEFG\" :: DISPLAY AT(1,2)SIZE(4):1;2", "A 1  FG")]);
    check(EXTENDED, &[("DISPLAY AT(24,27):\"ABC\" :: DISPLAY AT(26,30):\"Q\"", "ABC| Q")]);
    let program = "DISPLAY AT(5,1):\"YES\" :: ACCEPT AT(5,1)SIZE(-3)VALIDATE(\"B\"):A$ :: PRINT A$";
    answer(EXTENDED, program, "XB{ENTER}", "BES|BES");
}

#[test]
fn using_fills_its_fields() {
    check(
        EXTENDED,
        &[
            ("PRINT USING \"A## B##\":1,2,3", "A 1 B 2|A 3 B"),
            ("PRINT USING \"-##.# +## #.# ##. -##\":1.25,3,-.01,3,123", "  1.3  +3 -.0  3. ***"),
            ("IMAGE ###.##^^^^ ##^^^^^ | PRINT USING 100:-1234,1234", "-12.34E+02  1E+003"),
            ("PRINT USING \"NONE\":1", "* IMAGE ERROR IN 100"),
        ],
    );
}

#[test]
fn subprograms_take_references() {
    let sub = "SUB S(X(,),Y,Z) :: X(3,2)=4 :: Y=5 :: Z=6 :: SUBEND";
    check(
        EXTENDED,
        &[
            (&format!("DIM B(3,2) :: CALL S(B(,),B(1,1),(C)) :: PRINT B(3,2);B(1,1);C | {sub}"), " 4  5  0"),
            ("CALL CLEAR | SUB CLEAR :: PRINT \"MINE\" :: SUBEND", "MINE"),
            (
                "CALL A | SUB A | CALL A | SUBEND",
                "* RECURSIVE SUBPROGRAM CALL|  IN 120|  IN  A|  CALLED FROM  100",
            ),
        ],
    );
}

#[test]
fn errors_can_be_caught() {
    let handler = "CALL ERR(C,T) :: PRINT C;T; :: ON ERROR 130 :: RETURN NEXT";
    let program = "ON ERROR 130 :: IF 1 THEN READ A ELSE PRINT 0 | OPEN #3:\"DSK1.NO\",INPUT | END";
    check(EXTENDED, &[(&format!("{program} | {handler}"), " 84 -1  130  3")]);
    check(EXTENDED, &[("ON WARNING NEXT :: PRINT 1/0", " 9.99999E+**")]);
}

#[test]
fn machine_code_is_refused_by_name() {
    for (program, name) in [("CALL LINK(\"GO\")", "LINK"), ("CALL INIT :: CALL LOAD(-31962,1)", "-31962")] {
        let stop = desk(EXTENDED, program).run(10.0);
        assert!(matches!(&stop, Stop::Unsupported(fault) if fault.message.contains(name)), "{stop:?}");
    }
    check(
        EXTENDED,
        &[("CALL INIT :: CALL LOAD(9500,1,2,\"\",9600,3) :: CALL PEEK(9500,A,B) :: PRINT A;B", " 1  2")],
    );
}
