//! The parser, as detection and repair see it.

use typein_machine::testing::assert_prefixes_live;
use typein_machine::{Dialect, Fit, Jump, Meaning, Name, NameKind};
use typein_ti99::{EXTENDED_BASIC, TI_BASIC};

pub const BOTH: &str = r##"
10 REM ANY "TEXT" :: AT ALL
20 OPTION BASE 1
30 DIM A(3,4),N$(20)
40 DEF HALF(X)=X/2
50 DEF TWICE$(X$)=X$&X$
60 LET TOTAL=-1.5E-3+.5*(B-2)^2
70 IF (A$&"X")<>TWICE$("Q""") THEN 10 ELSE 20
80 IF A< =1THEN 130ELSE 120
90 FOR INDEX=1 TO LEN(A$) STEP -2
100 NEXT INDEX
110 ON INT(RND*2)+1 GO TO 10,20
120 GO SUB 10
130 PRINT "A";B,TAB(3);SEG$(A$,1,POS(A$,"B",1)): :CHR$(65);ELSEWHERE;
140 INPUT "NAME? ":N$(I),B
150 INPUT TWICE$(P$)&"?":B
160 READ A(1,2),B$
170 DATA 1,A "B",,"X,Y",-2
180 RESTORE 170
190 OPEN #1:"DSK1."&F$,RELATIVE 10,INTERNAL,UPDATE,FIXED 64
200 PRINT #1,REC 3:A$,B
210 INPUT #1,REC 3:A$,B,
220 RESTORE #1,REC 0
230 CLOSE #1:DELETE
240 CALL SOUND(-100,440,0,-5,ALLOW)
250 CALL HCHAR(1,2,42,3)
260 CALL KEY(3,KEY,STATUS)
270 CALL CHAR(128,"FF00")
280 CALL CLEAR
290 RANDOMIZE ELSEWHERE
300 BREAK 10,20
310 RETURN
"##;

pub const EXTENDED: &str = r##"
400 A,B(2)=PI :: IF NOT A AND B(1)OR C XOR 1 THEN PRINT 1 :: GOTO 10 ELSE IF A THEN 20 ELSE X=1 ! WHY
410 DISPLAY AT(1,2)BEEP ERASE ALL SIZE(3):USING "#.#":MAX(1,2);
420 ACCEPT AT(1,2)VALIDATE(DIGIT,"YN")SIZE(-1):A$ :: LINPUT "? ":B$ :: INPUT A :: INPUT A$ :: END
430 IMAGE $##.## EACH
440 PRINT #1,USING 430:A,B$
450 ON ERROR 10 :: ON WARNING NEXT :: ON BREAK STOP :: RETURN NEXT
460 CALL SPRITE(#1,65,2,1,1,#2,66,2,1,1,5,-5,#3,65,2,9,9):: CALL COLOR(#1,2,3,4,5)
470 CALL COINC(ALL,C):: CALL COINC(#1,#2,8,C):: CALL COINC(#1,ALLY,2,8,C):: CALL DELSPRITE(ALL)
480 CALL PEEK(-31880,A,B):: CALL LOAD(-31878,0,"",8192,1):: CALL SAY(,A$,"HI"):: CALL LINK("X",A())
490 CALL DRAW(A(,),(B),C$,D(1)):: RUN "DSK1.NEXT"
493 GOTO 400 :: A,TOTAL$ :: CALL KEY :: CALL CLEAR :: CALL SOUND
495 CALL CHAR :: CALL SPRITE
496 A,B,TOTAL,C$
497 ::
500 SUB DRAW(X(,),Y,Z$,W):: IF Y THEN SUBEXIT
510 SUBEND
"##;

#[test]
fn every_prefix_of_a_legal_line_lives() {
    assert_prefixes_live(&TI_BASIC, BOTH);
    assert_prefixes_live(&EXTENDED_BASIC, BOTH);
    assert_prefixes_live(&EXTENDED_BASIC, EXTENDED);
}

#[test]
fn a_wrong_line_dies_at_the_token_that_is_wrong() {
    for (line, wrong) in [
        ("10 IF K:5 THEN 20", ":5"),
        ("10 GQSUB 20", "20"),
        ("10 A$=1", "1"),
        ("10 A=B$+1", "+"),
        ("10 A=1 X", "X"),
        ("10 CALL HCHAR(1,2)", ")"),
        ("10 CALL HCHAP(1,2,3)", "HCHAP"),
        ("10 IF A THEN PRINT 1", "PRINT"),
        ("10 A=1::B=2", "::"),
        ("10 GOTO 40000", "40000"),
    ] {
        assert_eq!(TI_BASIC.parse(line, None), Fit::Dead { at: line.rfind(wrong).unwrap() }, "{line}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let line = format!("10 A={}1", "(".repeat(100_000));
    assert!(matches!(TI_BASIC.parse(&line, None), Fit::Dead { .. }));
}

#[test]
fn facts_give_ranges_alphabets_and_jumps() {
    let has = |line: &str, part: &str, meaning: Meaning| {
        let mut facts = Vec::new();
        TI_BASIC.parse(line, Some(&mut facts));
        assert!(
            facts.iter().any(|fact| &line[fact.span.clone()] == part && fact.meaning == meaning),
            "{facts:?}"
        );
    };
    let key = Name::new(NameKind::Scalar, "K");
    has("10 CALL HCHAR(R+1,2,3)", "R+1", Meaning::Argument(1.0..=24.0));
    has("10 CALL KEY(1,k,S)", "k", Meaning::Receives(key.clone(), -1.0..=19.0));
    has("10 CALL CHAR(96,\"FO\")", "\"FO\"", Meaning::Alphabet("0123456789ABCDEF"));
    has("10 ON K GOSUB 20,30", "30", Meaning::Jump(Jump::Gosub, 30));
    has("10 NEXT K", "K", Meaning::LoopEnd(Some(key)));
}
