//! BASIC as text: notations, tokens, the parser's verdicts and facts.

use typein_commodore::{C64_BASIC, PET_BASIC, VIC20_BASIC};
use typein_machine::testing::{assert_prefixes_live, lines};
use typein_machine::{Body, Dialect, Fit, Jump, Meaning, Name, NameKind, Token};

/// The codes of a string as it is printed.
fn codes(printed: &str) -> Vec<u8> {
    let tokens = C64_BASIC.tokenize(&format!("10 PRINT\"{printed}\""));
    tokens[2..tokens.len() - 1].to_vec()
}

fn meanings(line: &str) -> Vec<(&str, Meaning)> {
    let mut facts = Vec::new();
    assert_eq!(C64_BASIC.parse(line, Some(&mut facts)), Fit::Whole);
    facts.into_iter().map(|fact| (&line[fact.span], fact.meaning)).collect()
}

#[test]
fn every_notation_gives_the_same_codes() {
    for printed in [
        "{CLR}{2 DOWN}{RVS}[<2 Q>]{SHIFT-A}{LIGHT BLUE}",
        "{SC}{CD}{CD}{RV}{c Q}{c Q}{s A}{LB}",
        "[CLEAR][2\"[DOWN]\"][RVSON][2\"[c Q]\"][s A][c 7]",
        "{CLR,2DOWN,RVSON}{C= Q}{CBM-Q}{SHIFT A}{LIG.BLUE}",
        "{clear}{down*2}{reverse on}{cm q*2}{$c1}{154}",
        "{SHFT CLR}{2 CRSR DNs}{CTRL 9}{2 COMD Qs}{SHFT A}{COMD 7}",
        "(CLR)(2 DOWN)(RVS)(CBM-Q)($AB)(SHIFT-A)(LBLU)",
        "{clr}{down:2}{rvon}├├♠{lblu}",
    ] {
        assert_eq!(codes(printed), [147, 17, 17, 18, 171, 171, 193, 154], "{printed}");
        let line = format!("10 PRINT\"{printed}\"");
        let respelled = C64_BASIC.respell(&line);
        assert!(respelled.is_ascii() && !respelled.contains('['), "{respelled}");
        assert_eq!(C64_BASIC.tokenize(&respelled), C64_BASIC.tokenize(&line));
        assert_eq!(C64_BASIC.respell(&respelled), respelled);
    }
    assert_eq!(codes("HIT [F1] OR [RETURN]"), b"HIT [F1] OR [RETURN]");
    assert_eq!(codes("[F1]"), [133]);
    assert_eq!(codes("{9*3}{Q*2}"), b"999QQ");
    assert_eq!(
        codes("{sh -}{sh asterisk}{cm pound}{CTRL-N}{=*2}£↑←"),
        [221, 192, 168, 14, 61, 61, 92, 94, 95]
    );
}

#[test]
fn capitals_are_shifted_only_in_a_tools_listing() {
    let string = |listing: &str| {
        let Body::Basic(file) = C64_BASIC.build(&lines(&C64_BASIC, listing)).0.body else { panic!() };
        file.split(|&byte| byte == b'"').nth(1).unwrap().to_vec()
    };
    assert_eq!(string("10 print \"QQ ball\""), b"\xD1\xD1 BALL");
    assert_eq!(string("10 PRINT \"Hello\""), b"HELLO");
    assert_eq!(string("10 print \"HELLO\""), b"HELLO");
    assert_eq!(string("10 PRINT CHR$(14)\"Hello\""), b"\xC8ELLO");
}

#[test]
fn keywords_may_be_abbreviated_or_in_any_case() {
    let plain = C64_BASIC.tokenize("10 POKE1,PEEK(2):GOSUB5:GOTO5:PRINTTAB(3):RETURN");
    assert_eq!(C64_BASIC.tokenize("10 pO1,pE(2):goS5:gO5:?tA3):reT"), plain);
    assert_eq!(C64_BASIC.tokenize("10 P{SHIFT-O}1,Peek(2):GoSub5:goto5:PrintTab(3):Return"), plain);
}

#[test]
fn no_prefix_of_a_legal_line_is_dead() {
    let listing = r#"
        10 FORI=1TO5STEP2:IFI=1ANDA$<>"X"ORNOTBTHENGOSUB20:NEXTI,J
        20 ON X+1 GOSUB 10,,20:ON 2 GOTO 5:GO TO 10
        30 A$=CHR$(1)+LEFT$((B$),2)+MID$(STR$(3),1)+RIGHT$(NAME$(1,2),1):STAR$="":TI$="000000"
        40 DEF FN A(X)=-X^2*{PI}+1.5E-3:PRINT FNA(1)TAB(3)"A";SPC(2),A$<B$
        50 INPUT "N";A,B$(1):INPUT#1,A:GET#1,A$:GET A:READ A%:DATA 1,"A:B", X Y:RESTORE
        60 OPEN 2,8,2,"A"+N$:PRINT#2,A:CMD 2:CLOSE 2:LOAD "A",8,1:SAVE:LIST 10-20
        70 SYS 828,1,A$:SYS(57812)"A",8:WAIT 198,1:POKE 1,PEEK(1)AND 251:DIM A(3),B:REM :"
        80 A$="[3"[DOWN]"][12" "]":if a=1 then print 1:stop
        90 IF 1 GOTO 10:RETURN"#;
    assert_prefixes_live(&C64_BASIC, listing);
    assert_prefixes_live(&PET_BASIC, "10 DOPEN#1,\"A\",D0,W:RECORD#1,(R),2:DIRECTORY:PRINT DS$:DCLOSE");
}

#[test]
fn a_line_dies_at_the_token_that_is_sure_to_fail() {
    for (good, bad) in [
        ("10 GOTO 4", "O"),
        ("10 SC", "ORE=5"),
        ("10 A$=", "1"),
        ("10 A$=", "B+"),
        ("10 A=1+", "B$"),
        ("10 A=B$", ":"),
        ("10 PRINT CHR*(1)", ")"),
        ("10 IF A=1 ", "THX"),
        ("10 FOR ", "I%"),
        ("10 ", "TI=0"),
        ("10 A=1<", "<2"),
        ("10 A=", "{WHAT}"),
        ("", "64000 END"),
    ] {
        let at = good.len();
        assert_eq!(C64_BASIC.parse(&format!("{good}{bad}"), None), Fit::Dead { at }, "{good}{bad}");
    }
    assert!(matches!(C64_BASIC.parse(&format!("10 A={}", "(".repeat(100_000)), None), Fit::Dead { .. }));
}

#[test]
fn facts_point_at_the_text() {
    let found = meanings("10 IF ALPHA>=2 THEN POKE V+1,B$(2)=\"{CLR}\":GOSUB 40");
    for wanted in [
        ("10", Meaning::Token(Token::LineNumber)),
        (">=", Meaning::Token(Token::Operator)),
        ("ALPHA", Meaning::Read(Name::new(NameKind::Scalar, "AL"))),
        ("ALPHA>=2", Meaning::Condition),
        ("V+1", Meaning::Address),
        ("B$", Meaning::Read(Name::new(NameKind::Array, "B$"))),
        ("B$(2)=\"{CLR}\"", Meaning::Argument(0.0..=255.0)),
        ("40", Meaning::Jump(Jump::Gosub, 40)),
    ] {
        assert!(found.contains(&wanted), "{wanted:?} in {found:?}");
    }
    let tokens = meanings("20 DATA 1 ,\"A,B\",,X Y:rem z").into_iter().map(|fact| fact.0);
    assert_eq!(Vec::from_iter(tokens), ["20", "DATA", "1", ",", "\"A,B\"", ",", ",", "X Y", ":", "rem", "z"]);
}

#[test]
fn addresses_tell_the_machines_apart() {
    let dialects: [&dyn Dialect; 3] = [&C64_BASIC, &VIC20_BASIC, &PET_BASIC];
    for (own, listing) in ["10 V=53248:POKE V+32,0", "10 POKE 36879,8", "10 POKE 59468,14"].iter().enumerate()
    {
        let signs = dialects.map(|dialect| dialect.affinity(&lines(dialect, listing)).signum());
        assert_eq!(signs, [0, 1, 2].map(|other| if other == own { 1 } else { -1 }), "{listing}");
    }
}

#[test]
fn review_doubts_what_only_the_machine_shows() {
    for (listing, doubt) in [
        ("10 POKE 54273,20:POKE 54276,17", "volume"),
        ("10 POKE 53265,11", "screen off"),
        ("10 POKE 1,51", "hangs"),
        ("10 SYS 49152", "never puts there"),
        ("10 PRINT \"{WIBBLE}\"", "no key"),
    ] {
        let findings = C64_BASIC.review(&lines(&C64_BASIC, listing));
        assert!(findings.len() == 1 && findings[0].why.contains(doubt), "{listing}: {findings:?}");
    }
    assert_eq!(C64_BASIC.review(&lines(&C64_BASIC, "10 S=54272:POKE S+24,15:POKE 54276,17")), []);
}
