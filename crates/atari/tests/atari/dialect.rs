//! The language as text: what is accepted, what is refused and where, and what the parser reports.

use typein_atari::Basic;
use typein_machine::testing::{assert_prefixes_live, lines};
use typein_machine::{Dialect, Fit, Jump, Meaning, Name, NameKind, Token};

/// Every statement, function and operator, spaced as LIST spaces them.
pub const WHOLE_LANGUAGE: &str = r#"10 REM "all" of it: {CLEAR}
20 DATA 1, two ,"3
30 DIM A$(10),B(2,3):COM C(4):LET A$(1,2)=STR$(1.5E+20):A$=CHR$(65):B(1,2)=-0.5
40 IF A$<="{2 R}{INV}HI{/INV}" AND  NOT X OR Y<>2 THEN PRINT #6;A$,X;:GO TO 10
50 FOR I=1 TO 2^3 STEP +1:NEXT I:ON I GOSUB 10,I*10:ON I GOTO 20:IF I>=1 THEN 10
60 INPUT #1,A$,X:INPUT X:READ X,A$:RESTORE :RESTORE 20:TRAP 40000:GOSUB 10:POP :RETURN 
70 OPEN #1,4,0,"K:":GET #1,X:PUT #1,X:STATUS #1,X:NOTE #1,X,Y:POINT #1,X,Y:XIO 18,#6,0,0,"S:":CLOSE #1
80 GRAPHICS 7:COLOR 1:PLOT 0,0:DRAWTO 1,1:POSITION 1,1:LOCATE 1,1,X:SETCOLOR 0,1,2:SOUND 0,1,10,8
90 LIST :LIST "P:",1,2:LIST 10:ENTER A$:LOAD A$:SAVE A$:RUN A$:RUN :CSAVE :CLOAD :LPRINT X:? 
100 DEG :RAD :CLR :NEW :CONT :STOP :BYE :DOS :POKE 1,PEEK(2):END 
110 X=USR(ADR(A$),ASC(A$))+VAL(A$)-LEN(A$(2))*ATN(COS(SIN(RND(FRE(EXP(LOG(CLOG(SQR(X)))))))))
120 X=SGN(ABS(INT(X)))/PADDLE(0)<STICK(0)>PTRIG(0)=(STRIG(0)<=1)
"#;

fn facts(line: &str) -> Vec<(&str, Meaning)> {
    let mut facts = Vec::new();
    Basic.parse(line, Some(&mut facts));
    facts.into_iter().map(|fact| (&line[fact.span], fact.meaning)).collect()
}

#[test]
fn every_prefix_of_a_legal_line_lives() {
    assert_prefixes_live(&Basic, WHOLE_LANGUAGE);
    assert_prefixes_live(&Basic, "1F.I=1TO3:GOS.4:N.I:IFA=1THEN?\"OPEN\n2 .X\n3 INTX=TOP+.5:? PEEK (1)");
    assert_eq!(Basic.parse("10 END:", None), Fit::Prefix);
}

#[test]
fn a_bad_line_dies_at_its_first_bad_token() {
    for (line, bad) in [
        ("10 POKE DLIST+53,15B:END", "B:END"),
        ("10 A=PEEK[1)", "[1)"),
        ("10 A$=1", "1"),
        ("10 A=B$+1", "+1"),
        ("10 A$=B$+C$", "+C$"),
        ("10 READ A(1)", "A(1)"),
        ("10 NEXT:END", ":END"),
        ("10 IF A=BTHEN 5", "5"),
        ("10 IF A THEN 5+1", "+1"),
        ("10 print 1", "print 1"),
        ("10 ? 1E99", "1E99"),
        ("40000 END", "40000 END"),
    ] {
        assert_eq!(Basic.parse(line, None), Fit::Dead { at: line.len() - bad.len() }, "{line}");
    }
}

#[test]
fn a_line_must_fit_in_255_bytes() {
    let deep = format!("10 ? {}", "(".repeat(100_000));
    assert_eq!(Basic.parse(&deep, None), Fit::Dead { at: 255 });
}

#[test]
fn tokens_are_the_machines() {
    let wanted = [15, 0x36, 0x80, 0x2D, 0x0E, 0x40, 1, 0, 0, 0, 0, 0x14, 18, 0x15, 0x16];
    assert_eq!(Basic.tokenize("10 A=1:END"), wanted);
}

#[test]
fn facts_name_what_a_line_does() {
    let scalar = |key| Name::new(NameKind::Scalar, key);
    let facts = facts("10 K=PEEK(764):IF K THEN GOSUB 50:READ A$:DATA 1, X ");
    for fact in [
        ("K", Meaning::Set(scalar("K"))),
        ("K", Meaning::Receives(scalar("K"), 0.0..=255.0)),
        ("764", Meaning::Address),
        ("K", Meaning::Condition),
        ("50", Meaning::Jump(Jump::Gosub, 50)),
        ("A$", Meaning::ReadsData(scalar("A$"))),
        ("X", Meaning::Token(Token::Datum)),
    ] {
        assert!(facts.contains(&fact), "{fact:?}");
    }
}

#[test]
fn input_from_channel_16_is_not_out_of_range() {
    let is_bounded = |line| facts(line).iter().any(|fact| matches!(fact.1, Meaning::Argument(_)));
    assert!(!is_bounded("10 INPUT #16;A") && is_bounded("10 INPUT #17;A"));
}

#[test]
fn addresses_and_words_show_whose_listing_it_is() {
    assert_eq!(Basic.affinity(&lines(&Basic, "10 GRAPHICS 0:POKE 752,1:POKE 752,0")), 2);
    assert_eq!(Basic.affinity(&lines(&Basic, "10 POKE 53280,0:POKE 53248,9")), -1);
}
