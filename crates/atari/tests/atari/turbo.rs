//! Turbo-BASIC XL. What is printed and drawn is what version 1.5 gives, except where its manual says otherwise.

use typein_atari::{Atari, AtariTurbo, Basic, TurboBasic};
use typein_machine::testing::{self, Desk, assert_deterministic, assert_prefixes_live, lines, pitch};
use typein_machine::{Body, Dialect, Disk, Fit, Meaning, Model, Name, NameKind, Program, Setup, Stop, View};

use crate::dialect::WHOLE_LANGUAGE;

/// Every statement, function and operator that it adds, spaced as LIST spaces them.
const ADDITIONS: &str = r##"10 DPOKE $0600,$FF:MOVE %0,%1,%2:-MOVE 1,2,%3:*F :*L +:*B -:TRACE :PAUSE 1:TIME$= "120000"
20 REPEAT :UNTIL A_1:WHILE NOT _B:WEND :DO :EXIT :EXIT 10:EXIT #L:LOOP :IF X:ELSE :ENDIF 
30 PROC P:EXEC P:ON X EXEC P,Q:GO# L:ON X GO# L,L:TRAP #L:RESTORE #L:IF X THEN $0A:ENDPROC 
40 # L:BPUT #1,2,3:BGET #1,2,3:%PUT #1,X,2:%GET X,Y:GET X,Y:GET #1;X:PUT 65,66:CLOSE :INPUT "A";X
50 DIR :DIR A$:LOCK A$:UNLOCK A$:RENAME A$:DELETE A$:BLOAD A$:BRUN A$:DUMP :DEL 1,2:RENUM 1,2,3:LIST 10,
60 CLS :CLS #6:FCOLOR 1:FILLTO 1,2:PAINT 1,2:CIRCLE 1,2,3,4:TEXT 1,2,A$:SOUND :DSOUND :DSOUND 0,1,2,3
70 X=DPEEK(1)&2!3 EXOR 4 DIV 5 MOD 6+INSTR(A$,HEX$(1),2)+UINSTR(INKEY$,TIME$)+DEC(TIMES$)
80 X=FRAC(TIME)+RND+RND(0)+RAND(ERR)+TRUNC(ERL):-- the end
"##;

fn desk(listing: &str) -> Desk {
    Desk::new(&AtariTurbo, listing)
}

#[track_caller]
fn finish(mut desk: Desk, keys: &str) -> String {
    assert_eq!(desk.press(keys).run(60.0), Stop::End, "{}", desk.output());
    desk.output().trim().to_owned()
}

#[track_caller]
fn output(listing: &str) -> String {
    finish(desk(listing), "")
}

/// What commands print at the prompt, with a program loaded.
fn session(listing: &str, commands: &str) -> String {
    let program = testing::program(&AtariTurbo, &[("PROG", listing)]);
    let mut desk =
        Desk::with(&AtariTurbo, &program, &Setup { prompt: true, ..Setup::default() }, Disk::default());
    assert_eq!(desk.press(commands).run(120.0), Stop::Input);
    desk.output().replace("\nREADY\n", "").trim().to_owned()
}

/// The top left corner of GRAPHICS 3, a digit to a point.
fn picture(statements: &str, columns: usize, rows: usize) -> String {
    let mut desk = desk(&format!("10 GRAPHICS 19:{statements}\n20 GOTO 20"));
    assert_eq!(desk.run(2.0), Stop::Budget);
    let byte = |address: usize| usize::from(desk.machine.peek(address as u16).unwrap());
    let point = |x: usize, y: usize| byte(byte(88) + 256 * byte(89) + 10 * y + x / 4) >> (6 - x % 4 * 2) & 3;
    let row = |y| (0..columns).map(|x| ['.', '1', '2', '3'][point(x, y)]).collect::<String>();
    (0..rows).map(row).collect::<Vec<_>>().join(" ")
}

fn saved(language: &dyn Dialect, listing: &str) -> Vec<u8> {
    let Body::Basic(file) = language.build(&lines(language, listing)).0.body else { panic!("no program") };
    file
}

#[test]
fn the_whole_language_lists_back_and_no_prefix_is_dead() {
    assert_prefixes_live(&TurboBasic, WHOLE_LANGUAGE);
    assert_prefixes_live(&TurboBasic, ADDITIONS);
    assert_prefixes_live(&TurboBasic, "1IFA:EL.:END.:ENDP.:END:-.1,2,3:M.1,2,3:?1DIV2;A MOD3;\"A\"\"B\"");
    let (unit, findings) = TurboBasic.build(&lines(&TurboBasic, ADDITIONS));
    assert_eq!(findings, []);
    let listed: String = AtariTurbo.list(&unit).iter().map(|line| format!("{}\n", line.text)).collect();
    assert_eq!(listed, ADDITIONS);
    assert!(ADDITIONS.lines().all(|line| matches!(Basic.parse(line, None), Fit::Dead { .. })));
}

#[test]
fn what_the_original_refuses_is_refused() {
    for line in [
        "A=TIME1",
        "DOT=1",
        "?1:#L",
        "?1:PROC A",
        "GOTO #L",
        "?$10000",
        "?%4",
        "DEL 1",
        "DSOUND 1",
        "READ A(1)",
    ] {
        assert_ne!(TurboBasic.parse(line, None), Fit::Whole, "{line}");
    }
}

#[test]
fn tokens_are_the_originals() {
    let wanted = [13, 0x28, 0x0D, 0x41, 2, 0x55, 0, 0, 0, 0x14, 21, 0x1E, 0x80, 0x62, 0x81, 0x12, 0x82, 0x16];
    assert_eq!(TurboBasic.tokenize("10 ?$FF:ON A EXEC A,B"), wanted);
    assert_eq!(TurboBasic.tokenize("10 ?\"A\"\"B\""), [11, 0x28, 0x0F, 3, b'A', b'"', b'B', 0x16]);
    assert_eq!(TurboBasic.tokenize("10 a=dpeek($ff):rem x"), TurboBasic.tokenize("10 A=DPEEK($FF):REM x"));
}

#[test]
fn a_program_may_have_256_names() {
    let listing: String = (0..255).map(|index| format!("{index} V{index}={index}\n")).collect();
    let last = "300 FOR I=V253 TO V254:? I;:NEXT I\n";
    assert_eq!(output(&format!("{listing}{last}")), "253254");
    assert_eq!(TurboBasic.build(&lines(&TurboBasic, &format!("{listing}{last}310 W=1"))).1.len(), 1);
}

#[test]
fn operators_and_functions_give_the_originals_values() {
    for (expression, value) in [
        ("1+2&2;2*3&1;2^3&1;1!2&0;1 EXOR 1!1;2*7 MOD 4;7 MOD 4*2;1+7 DIV 2", "32001264"),
        ("-7 DIV 2;-7 MOD 3;7 MOD -3;7.5 MOD 2", "-3-111.5"),
        ("FRAC(-1.5);TRUNC(-1.5);(-2)^3;0^0;%3+$100", "-0.5-1-81259"),
        ("HEX$(0);HEX$(256);HEX$(10.5)", "0001000B"),
        ("DEC(\"12345\");DEC(\"ff\");DEC(\"1G\")", "902901"),
        (
            "INSTR(\"ABCABC\",\"B\",1);INSTR(\"ABCABC\",\"B\",2);INSTR(\"ABC\",\"\");INSTR(\"ABC\",\"C\",9)",
            "2500",
        ),
        ("UINSTR(\"abc\",\"B\");INSTR(\"abc\",\"B\");UINSTR(\"{INV}A{/INV}\",\"a\")", "201"),
        ("RAND(1);RAND(-1);RND<1", "0-11"),
        ("DPEEK(128);\" \";PEEK(106);\" \";DPEEK(88)", "13865 192 48192"),
    ] {
        assert_eq!(output(&format!("10 ? {expression}")), value, "{expression}");
    }
}

#[test]
fn blocks_are_matched_as_they_run() {
    for (listing, printed) in [
        ("10 IF 0:IF 1 THEN ? 0:ELSE:? 1;:ENDIF:? 2", "12"),
        ("10 IF 1:? 1;:ELSE:? 0:ELSE:? 2;:ENDIF", "12"),
        ("10 IF 0\n20 IF 1:ELSE:ENDIF\n30 ELSE:? 1\n40 ENDIF", "1"),
        ("10 REPEAT:I=I+1:WHILE J<I:J=J+1:? J;:WEND:UNTIL I=3:WHILE 0:WHILE 1:WEND:WEND:? 4", "1234"),
        ("10 WHILE A<2:A=A+1:IF A THEN WEND:? A:END\n20 WEND:? 0", "2"),
        ("10 DO:FOR I=1 TO 5:IF I=2 THEN EXIT\n20 FOR J=1 TO 2:NEXT J:NEXT I:? I;:EXIT:LOOP:? 3", "23"),
        ("10 DO:EXIT #OUT:LOOP\n20 #OUT:? DPEEK(144)-DPEEK(142)", "0"),
        ("10 DO:POP:*F:FOR I=2 TO 1:? 0:NEXT I:? I;:*F-:FOR I=2 TO 1:? 3:NEXT I", "23"),
        ("10 P=5:EXEC P:ON 2 EXEC Q,P:ON 2 GO# A:END\n20 PROC P:DO:? P;:ENDPROC", "55"),
        ("10 TRAP #L:? 1/0\n15 DATA 1\n20 #L:RESTORE #L:READ A:? ERR;ERL;A:DATA 5", "11105"),
    ] {
        assert_eq!(output(listing), printed, "{listing}");
    }
}

#[test]
fn errors_have_a_number_and_a_word() {
    for (statements, message) in [
        ("? -1&1", "3 VALUE"),
        ("? 1 MOD 0", "11 OVERFLOW"),
        ("FOR I=1 TO 2:DO:NEXT I", "13 ?FOR"),
        ("EXEC P\n20 PROC P:RETURN", "16 ?GOSUB"),
        ("TIME$=\"250000\"", "18 ?CHR"),
        ("IF 0", "22 ?NEST"),
        ("DO:REPEAT:LOOP", "22 ?NEST"),
        ("WEND", "23 ?WHILE"),
        ("UNTIL 1", "24 ?REPEAT"),
        ("LOOP", "25 ?DO"),
        ("EXIT", "26 ?EXIT"),
        ("PROC P", "27 XPROC"),
        ("ENDPROC", "28 ?EXEC"),
        ("#L:EXEC L", "29 ?PROC"),
        ("TRAP #L", "30 ?#"),
        ("GRAPHICS 8:PLOT 400,0", "141 CURSOR"),
        ("DELETE \"D:NONE\"", "170 ?FILE"),
    ] {
        let Stop::Error(fault) = desk(&format!("10 {statements}")).run(2.0) else { panic!("{statements}") };
        assert!(fault.message.starts_with(&format!("ERROR-   {message}  AT LINE")), "{}", fault.message);
    }
}

#[test]
fn memory_is_moved_either_way_and_dim_clears() {
    let listing = r#"10 DIM A$(4):A$="ABCD":A=ADR(A$):-MOVE A,A+1,3:? A$:MOVE A+2,A+3,1:DPOKE A,$5958:? A$
        20 CLR:DIM A$(4):? PEEK(ADR(A$))"#;
    assert_eq!(output(listing), "AABC\nXYBB\n0");
}

#[test]
fn keys_are_read_without_a_channel() {
    let listing = r#"10 ? LEN(INKEY$);:GET A,B:PUT B,A:INPUT "C",A,B:INPUT "D";C:? A;B;C
        20 REPEAT:UNTIL INKEY$=CHR$(90)"#;
    assert_eq!(finish(desk(listing), "{WAIT 1}XY1\n2\n3\nQZ"), "0YXCD?123");
    assert_eq!(finish(desk("10 DIM A$(1):GET A$,B$,C:? LEN(A$);C"), "XYZ"), "090");
    assert_eq!(desk("10 GET A").run(1.0), Stop::Input);
    assert_eq!(finish(desk("10 *B:TRAP 20:DO:PAUSE 999:LOOP\n20 ? ERR"), "{WAIT 1}{BREAK}"), "128");
}

#[test]
fn pause_and_the_clock_count_frames() {
    let listing = r#"10 PAUSE 0:T=TIME:PAUSE 0:? TIME-T:PAUSE 0:T=TIME:PAUSE 300:? TIME-T
        20 PAUSE 0:TIME$="123456":? TIME:PAUSE 50:? TIME$"#;
    assert_eq!(output(listing), "1\n301\n2264800\n123457");
}

#[test]
fn files_hold_blocks_and_numbers_and_can_be_managed() {
    let listing = r#"10 OPEN #1,8,0,"D:A":BPUT #1,ADR("HI"),2:%PUT #1,1.5,-2:CLOSE:RENAME "D:A,B":LOCK "D:B":DIR
        20 OPEN #1,4,0,"D:B":BGET #1,1536,2:%GET #1,A,B:? HEX$(DPEEK(1536));A;B:CLOSE:UNLOCK "D:B":DELETE "D:B":DIR"#;
    assert_eq!(output(listing), "* B           001\n706 FREE SECTORS\n49481.5-2\n707 FREE SECTORS");
}

#[test]
fn brun_starts_what_bload_only_loads() {
    // INC 1700 and RTS, for both INITAD and RUNAD.
    let file = [255, 255, 0, 6, 3, 6, 0xEE, 0xA4, 6, 0x60, 255, 255, 0xE0, 2, 0xE3, 2, 0, 6, 0, 6];
    let mut desk = desk(r#"10 BLOAD "D:X":? PEEK(1536);PEEK(1700);:BRUN "D:X":? PEEK(1700)"#);
    desk.io.disk.write("X", &file).unwrap();
    assert_eq!(finish(desk, ""), "23802");
}

#[test]
fn shapes_have_the_originals_points() {
    assert_eq!(
        picture("COLOR 1:CIRCLE 0,0,5", 7, 7),
        ".....1. ....11. ....1.. ...11.. .111... 11..... ......."
    );
    assert_eq!(picture("COLOR 1:CIRCLE 0,0,7,2", 8, 3), ".......1 ....1111 11111...");
    let ring = "COLOR 1:CIRCLE 2,2,2";
    assert_eq!(picture(&format!("{ring}:COLOR 2:PAINT 2,2"), 6, 3), ".111.. 11211. 12221.");
    assert_eq!(picture(&format!("{ring}:PLOT 5,0:COLOR 0:PAINT 0,2"), 6, 2), ".....1 ......");
    assert_eq!(picture("COLOR 1:FCOLOR 3:PLOT 3,1:PLOT 0,0:FILLTO 0,1", 5, 2), "1.... 1331.");
}

#[test]
fn text_is_drawn_from_the_current_font_on_the_background() {
    let font = "DPOKE $A000,$81F0:POKE 756,$A0:COLOR 2:PLOT 6,0:COLOR 1";
    assert_eq!(
        picture(&format!("{font}:TEXT 1,0,\" {{INV}} {{/INV}}\""), 17, 2),
        ".1111........1111 .1......1.111111."
    );
}

#[test]
fn dsound_has_sixteen_bits_of_pitch() {
    let mut desk = desk("10 DSOUND 1,2027,10,8:PAUSE 60:DSOUND:PAUSE 999");
    desk.run(0.2);
    assert!((pitch(&desk.listen(0.5), testing::SAMPLE_RATE) - 440.0).abs() < 1.0);
    desk.run(1.0);
    assert_eq!(pitch(&desk.listen(0.2), testing::SAMPLE_RATE), 0.0);
}

#[test]
fn list_indents_blocks() {
    let listing = "10 PROC P:IF A THEN ?\"{34}\"\n20 IF A\n30 DO:LOOP\n40 ELSE\n50 ENDIF:ENDPROC\n60 --X";
    let wanted = "10 PROC P:IF A THEN ? \"\"\"\"\n20   IF A\n30     DO :LOOP \n40   ELSE \n50   ENDIF :ENDPROC \n\
        60 ------------------------------";
    assert_eq!(session(listing, "LIST\n"), wanted);
    assert_eq!(session(listing, "*L-:LIST 20,30\n"), "20 IF A\n30 DO :LOOP");
}

#[test]
fn renum_and_del_edit_the_program() {
    let listing = "10 GOTO 30:ON A GOSUB 10,20,99:TRAP 40000\n20 IF A=20 THEN 20\n30 GOTO $14:? 20,20";
    let wanted = "10 GOTO 105:ON A GOSUB 10,100,-99:TRAP 40000\n100 IF A=20 THEN 100\n105 GOTO $64:? 20,20";
    assert_eq!(session(listing, "RENUM 20,100,5\nLIST\n"), wanted);
    assert_eq!(
        session(listing, "RENUM 20,5,1\nDEL 10,25:LIST\n"),
        "ERROR-   3 VALUE \n\n30 GOTO $14:? 20,20"
    );
}

#[test]
fn dump_and_trace_show_a_run() {
    let listing = "10 DIM A$(5),B(2,3):A$=\"HI\":TRACE:FOR X=1 TO 2\n20 NEXT X:TRACE-:DUMP:END:EXEC Q\n30 PROC P\n40 #L";
    assert_eq!(output(listing), "[20][20]\nA$ 2,5\nB( 3,4\nX =3\nQ ?\nP PROC 30\nL # 40");
}

#[test]
fn the_look_inside_shows_open_blocks_and_no_labels() {
    let mut desk = desk("10 A=1:REPEAT:EXEC P\n20 PROC P:GET A");
    desk.run(1.0);
    let rows = |view| desk.machine.view(view).unwrap().rows;
    assert_eq!(rows(View::Stack), [["10", "EXEC"], ["10", "REPEAT"]]);
    assert_eq!(rows(View::Variables), [["A", "1"]]);
}

#[test]
fn procedures_are_names_for_repair() {
    let mut facts = Vec::new();
    TurboBasic.parse("10 PROC A:EXEC B", Some(&mut facts));
    let meanings: Vec<_> = facts.into_iter().map(|fact| fact.meaning).collect();
    assert!(meanings.contains(&Meaning::Declare(Name::new(NameKind::Label, "A"))));
    assert!(meanings.contains(&Meaning::Read(Name::new(NameKind::Label, "B"))));
}

#[test]
fn a_listing_must_show_that_it_needs_turbo() {
    for (listing, needs) in [
        ("10 DPOKE 1536,1", true),
        ("10 GRAPHICS 8:COLOR 1:CIRCLE 9,9,9", true),
        ("10 graphics 8:color 1:circle 9,9,9", true),
        ("10 graphics 8:color 1:plot 9,9", false),
        ("10 GRAPHICS 8:COLOR 1:PLOT 9,9", false),
        ("10 GRAPHICS 8:COLOR 1\n20 IF A=1", false),
        ("10 CLS:PRINT 1", false),
    ] {
        let [plain, turbo] =
            [Basic, TurboBasic].map(|language| language.affinity(&lines(&language, listing)));
        assert_eq!(turbo > plain, needs, "{listing}");
    }
}

#[test]
fn a_saved_program_is_known_by_its_tokens_or_else_its_name() {
    for (name, listing, needs) in [
        ("A.BAS", "10 GET K", true),
        ("A.BAS", "10 ? %1", true),
        ("A.BAS", "10 ? 1", false),
        ("A.TUR", "10 ? 1", true),
    ] {
        let file = saved(&TurboBasic, listing);
        let [plain, turbo] =
            [Atari, AtariTurbo].map(|model| model.import(name, &file).unwrap().unwrap().affinity);
        assert_eq!(turbo > plain, needs, "{name}: {listing}");
    }
}

#[test]
fn a_file_from_a_tool_may_have_small_letters_and_a_stale_pointer() {
    let mut file = saved(&TurboBasic, "10 AB=%1:? AB");
    file[10..12].copy_from_slice(&[0xFF, 0x7F]);
    file[14] = b'a';
    let program = testing::imported(&AtariTurbo, "A", &file);
    assert_eq!(AtariTurbo.list(&program.units[0])[0].text.as_str(), "10 AB=%1:? AB");
    assert_eq!(finish(Desk::with(&AtariTurbo, &program, &Setup::default(), Disk::default()), ""), "1");
}

#[test]
fn the_cartridge_fails_on_the_new_tokens() {
    let program = Program::from(TurboBasic.build(&lines(&TurboBasic, "10 ? %1")).0);
    let stop = Desk::with(&Atari, &program, &Setup::default(), Disk::default()).run(1.0);
    assert!(stop.fault().unwrap().message.starts_with("ERROR-   17 AT LINE 10"));
}

#[test]
fn a_compiled_program_is_named_as_such() {
    let refusal = Atari.import("GAME", &[0xFB, 0xC2, 0, 0x20]).unwrap().unwrap_err();
    assert!(refusal.to_string().contains("compiled Turbo-BASIC XL"), "{refusal}");
}

#[test]
fn the_rugg_feldman_benchmarks_take_their_real_time() {
    for (number, seconds) in [(1, 0.9), (2, 3.1), (3, 8.2), (7, 26.2)] {
        let mut desk = desk(&testing::rugg_feldman(number, 1000));
        assert_eq!(desk.run(100.0), Stop::End);
        assert!((desk.seconds() / seconds - 1.0).abs() < 0.12, "{} for {seconds}", desk.seconds());
    }
}

#[test]
fn a_run_is_the_same_however_it_is_sliced() {
    let listing = "10 GRAPHICS 7:DO:EXEC P:PAUSE 1:LOOP
        20 PROC P:COLOR RAND(4):WHILE RND<0.5:CIRCLE RAND(160),40,9:WEND:ENDPROC";
    assert_deterministic(|| desk(listing), 1.0);
}
