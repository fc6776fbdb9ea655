//! The language, by GW-BASIC's manual.

use crate::{answered, assert_prints};

#[test]
fn numbers_print_in_the_shortest_form_that_keeps_their_digits() {
    assert_prints(&[
        ("PRINT 1/3;2/3;.01;-.0001234;1E-7;1.5E-7", " .3333334  .6666667  .01 -.0001234  .0000001  1.5E-07"),
        ("PRINT 9999999;1E7;.01234567;1E38;12345678", " 9999999  1E+07  1.234567E-02  1E+38  12345678"),
        ("PRINT 1#/3;1D16;1D15;9.95#", " .3333333333333333  1D+16  1000000000000000  9.95"),
        ("PRINT CDBL(.1);123456789012345678", " .1000000014901161  1.234567890123457D+17"),
        ("PRINT &HFF;&O17;&17;&HFFFF;-0;1.50000000", " 255  15  15 -1  0  1.5"),
        ("A#=VAL(\"1.23456789012\"):PRINT A#;VAL(\" -1 2E1X\");VAL(\"\")", " 1.23456789012 -120  0"),
    ]);
}

#[test]
fn operators_bind_and_convert_as_the_manual_says() {
    assert_prints(&[
        ("PRINT 32767+1;7\\2;-7 MOD 4;10.4 MOD 4;-2^2;2^-1;(-2)^3;2^3^2", " 32768  3 -3  2 -4  .5 -8  64"),
        ("PRINT NOT 1=2;1 XOR 3;1 EQV 3;1 IMP 3;6 AND 3 OR 8;1+NOT 2+3", "-1  2 -3 -1  10 -5"),
        ("PRINT \"A\"<\"B\";\"AB\">\"A\";1=<2;1><1;1#=1;2>1>0", "-1 -1 -1  0 -1  0"),
        (
            "PRINT CINT(2.5);CINT(-2.5);INT(-2.5);FIX(-2.5);INT(-2.5#);SGN(-4);ABS(-4#)",
            " 3 -3 -3 -2 -3 -1  4",
        ),
        ("PRINT SQR(2);SIN(1);ATN(1)*4;EXP(1);LOG(10)", " 1.414214  .841471  3.141593  2.718282  2.302585"),
        ("PRINT 1/0;\"ON\":PRINT -1E38*10", "Division by zero| 1.701412E+38 ON|Overflow|-1.701412E+38"),
    ]);
}

#[test]
fn a_name_has_a_type_by_its_suffix_or_its_letter() {
    assert_prints(&[
        ("A=1.5:A%=2.5:A#=3:A$=\"4\":A(1)=5:PRINT A!;A%;A#;A$;A(1)", " 1.5  3  3 4 5"),
        ("I=1.5:DEFINT I-K:I=7.6:DEFSTR S:S=\"X\":PRINT I;I!;S;S$", " 8  1.5 XX"),
        ("GOSUB 30 | N=2.7:PRINT N:END | DEFINT N:RETURN", " 3"),
        ("DEFSTR A | A=\"X\":PRINT A+A", "XX"),
        ("SCORE1=1:score2=2:TOTAL.SUM=SCORE1+SCORE2:NAME$=\"N\":PRINT TOTAL.SUM;NAME$", " 3 N"),
        ("A=1:B=2:SWAP A,B:A$(1)=\"X\":SWAP A$(1),B$:PRINT A;B;B$", " 2  1 X"),
        (
            "OPTION BASE 1:DIM A(2,3):A(2,3)=5:PRINT A(1.5,3):ERASE A:DIM A(1):PRINT A(0)",
            " 5|Subscript out of range in 10",
        ),
    ]);
}

#[test]
fn strings_are_cut_searched_and_overwritten() {
    assert_prints(&[
        ("A$=\"ABCDE\":PRINT LEFT$(A$,2);RIGHT$(A$,9);MID$(A$,2,2);MID$(A$,9);LEN(A$)", "ABABCDEBC 5"),
        (
            "PRINT INSTR(\"ABAB\",\"B\");INSTR(3,\"ABAB\",\"B\");INSTR(\"A\",\"\");INSTR(\"\",\"\")",
            " 2  4  1  0",
        ),
        (
            "PRINT STRING$(2,65);STRING$(2,\"BC\");SPACE$(1);HEX$(-1);OCT$(8);STR$(1);ASC(\"A\")",
            "AABB FFFF10 1 65",
        ),
        (
            "A$=\"ABCDE\":MID$(A$,2,2)=\"XYZ\":MID$(A$,5)=\"12\":PRINT A$:RSET A$=\"R\":PRINT A$",
            "AXYD1|    R",
        ),
        ("PRINT CVI(MKI$(-2));CVS(MKS$(1.5));CVD(MKD$(.1#));ASC(RIGHT$(MKS$(1),1))", "-2  1.5  .1  129"),
        ("A$=\"A\":B$=A$:A$=A$+\"B\":PRINT A$;B$;\"OPEN", "ABAOPEN"),
    ]);
}

#[test]
fn branches_and_loops_nest() {
    assert_prints(&[
        (
            "FOR A=0 TO 1:FOR B=0 TO 1 | IF A THEN IF B THEN ?3; ELSE ?2; ELSE IF B THEN ?1; ELSE ?0; | NEXT B,A",
            " 0  1  2  3",
        ),
        ("IF 0 THEN 20 ELSE 30 | PRINT \"NO\" | IF 1 GOTO 50 | PRINT \"NO\" | PRINT \"YES\" 'NO", "YES"),
        (
            "FOR I=1 TO 0:FOR J=1 TO 2:PRINT \"NO\":NEXT:NEXT:FOR I=3 TO 1 STEP -2:PRINT I;:NEXT:PRINT I",
            " 3  1 -1",
        ),
        ("FOR L=1 TO 9:GOTO 20:NEXT | FOR X=1 TO 2:FOR L=1 TO 1:PRINT X;:NEXT L:NEXT X", " 1  2"),
        (
            "FOR K=1 TO 2:FOR I=1 TO 9:FOR J=1 TO 9:GOTO 20:NEXT J,I | FOR I=1 TO 1:NEXT:PRINT K;:NEXT",
            " 1  2",
        ),
        ("I=2:FOR I=1 TO I+1:PRINT I;:NEXT", " 1  2  3"),
        ("FOR I=1 TO 2:FOR J=1 TO 9:IF J=2 THEN 30 | NEXT J | PRINT I;:NEXT I", " 1  2"),
        ("WHILE I<2:I=I+1:J=0:WHILE J<I:J=J+1:PRINT J;:WEND | WEND:WHILE 0 | PRINT \"NO\":WEND", " 1  1  2"),
        (
            "FOR I=0 TO 3:ON I GOSUB 20,30:PRINT \".\";:NEXT:END | PRINT \"A\";:RETURN | PRINT \"B\";:RETURN",
            ".A.B..",
        ),
        ("GO SUB 30:PRINT \"NO\" | PRINT \"BACK\":STOP | FOR I=1 TO 5:RETURN 20", "BACK|Break in 20"),
        ("X=5:DEF FNA(X,Y)=X*Y+Z:DEF FN B$=\"B\":Z=1:PRINT FNA(2,FNA(1,2))+FNA(1,1);X;FNB$", " 9  5 B"),
        (
            "READ A,B$,C$,D:RESTORE 30:READ E:PRINT A;B$;C$;D;E | DATA -1, B C ,\"D,:\",:REM | DATA 7",
            "-1 B CD,: 0  7",
        ),
        ("GOSUB 30 TO ADD:ON 3 GOTO 9,,20 | CLEAR ,,,1:PRINT 2:END | PRINT 1;:RETURN", " 1  2"),
        ("TRON | PRINT 1;:TROFF | PRINT 2", "[20] 1  2"),
    ]);
}

#[test]
fn each_mistake_has_its_message_and_fails_only_when_it_is_reached() {
    assert_prints(&[
        ("GOTO 30 | WHAT IS THIS | PRINT 1:PRINT (2", " 1|Syntax error in 30"),
        ("NEXT", "NEXT without FOR in 10"),
        ("FOR I=1 TO 0", "FOR without NEXT in 10"),
        ("WHILE 1", "WHILE without WEND in 10"),
        ("WEND", "WEND without WHILE in 10"),
        ("RETURN", "RETURN without GOSUB in 10"),
        ("GOSUB 10", "Out of memory in 10"),
        ("DIM A(200,200)", "Out of memory in 10"),
        ("ON 1 GOTO 99", "Undefined line number in 10"),
        ("READ A", "Out of DATA in 10"),
        ("READ A | DATA X", "Syntax error in 20"),
        ("A=\"X\"", "Type mismatch in 10"),
        ("A=1+", "Missing operand in 10"),
        ("A%=32768", "Overflow in 10"),
        ("FOR I%=32767 TO 32767:NEXT", "Overflow in 10"),
        ("A(1)=1:DIM A(5)", "Duplicate Definition in 10"),
        ("A(-1)=1", "Illegal function call in 10"),
        ("A=SQR(-1)", "Illegal function call in 10"),
        ("A$=MID$(\"A\",0)", "Illegal function call in 10"),
        ("A$=SPACE$(255)+\"X\"", "String too long in 10"),
        ("A=FNX(1)", "Undefined user function in 10"),
        ("DEF FNA(X)=FNA(X) | A=FNA(1)", "Out of memory in 20"),
        ("ERROR 200", "Unprintable error in 10"),
    ]);
}

#[test]
fn a_handler_resumes_where_it_is_told() {
    assert_prints(&[
        ("ON ERROR GOTO 30 | A=1/B:PRINT A:END | PRINT ERR;ERL:B=2:RESUME", " 11  20| .5"),
        (
            "ON ERROR GOTO 40 | IF 1 THEN ERROR 5 ELSE PRINT \"NO\" | ERROR 6:PRINT \"ON\":END | PRINT ERR:RESUME NEXT",
            " 5| 6|ON",
        ),
        ("ON ERROR GOTO 30:ERROR 9 | PRINT \"THERE\":RESUME | RESUME 20", "THERE|RESUME without error in 20"),
        ("ON ERROR GOTO 30 | ERROR 53 | ON ERROR GOTO 0", "File not found in 20"),
        ("ON ERROR GOTO 20:ERROR 5 | ERROR 6", "Overflow in 20"),
        ("ON ERROR GOTO 20:ERROR 5 | REM", "No RESUME in 20"),
    ]);
}

#[test]
fn print_keeps_to_zones_and_rows() {
    let long = format!("{}|BCD", "A".repeat(78));
    assert_prints(&[
        ("PRINT 1,2,3,4,5,6", " 1             2             3             4             5| 6"),
        ("PRINT TAB(3);\"A\";TAB(2)\"B\"SPC(2)\"C\";POS(0);CSRLIN", "  A| B  C 6  2"),
        ("PRINT STRING$(78,65);\"BCD\"", &long),
        ("PRINT STRING$(78,65);USING \"&\";\"BCD\"", &long),
        ("WRITE 1,\"A\",-2.5", "1,\"A\",-2.5"),
    ]);
}

#[test]
fn print_using_fills_each_kind_of_field() {
    assert_prints(&[
        ("PRINT USING \"##.##/\";.5;-.5,123.456;9.999", " 0.50/-0.50/%123.46/10.00/"),
        ("PRINT USING \"#.##/.##/#/+#.#/#.#-/#.#+\";-.5;.5;0;1;-1;1", "-.50/.50/0/+1.0/1.0-/1.0+"),
        ("PRINT USING \"**#.#/$$#.#/**$#,###.##\";-1;-1;1234.5", "*-1.0/-$1.0/**$1,234.50"),
        ("PRINT USING \"##.##^^^^/.###^^^^/+#.#^^^^\";234.56;888888!;123", " 2.35E+02/.889E+06/+1.2E+02"),
        ("PRINT USING \"!\\ \\&_!\";\"ABC\";\"DEFG\";\"HI\":PRINT USING \"A#B#C\";1", "ADEFHI!|A1B"),
        ("PRINT USING \"#\";\"A\"", "Type mismatch in 10"),
    ]);
}

#[test]
fn input_asks_again_until_every_answer_fits() {
    let keys = "X,Y{ENTER}1{ENTER}1,2,3{ENTER} 2 , \" A,\"{ENTER}";
    let again = "Q?|?Redo from start|";
    assert_eq!(answered("INPUT \"Q\";I,A$(I):PRINT A$(2)", keys), format!("{}Q?| A,", again.repeat(3)));
    assert_eq!(
        answered("INPUT;\"N\",N:LINE INPUT \"L\";L$:PRINT N;L$", "{ENTER}a,\"b{ENTER}"),
        "NL| 0 a,\"b"
    );
    assert_eq!(answered("A$=INPUT$(2):B$=INKEY$:PRINT A$;LEN(B$);ASC(MID$(B$,2))", "XY{UP}"), "XY 2  72");
}

#[test]
fn random_numbers_follow_the_sequences_of_gw_basic() {
    assert_prints(&[
        ("PRINT RND;RND;RND(0);RND(-1);RND(-2.5)", " .1213501  .651861  .651861  .65086  .27586"),
        (
            "X=RND(-1):RANDOMIZE 5:PRINT RND*2^24:X=RND(-1):RANDOMIZE 123456.7:PRINT RND*2^24",
            " 7535189| 1921109",
        ),
    ]);
}
