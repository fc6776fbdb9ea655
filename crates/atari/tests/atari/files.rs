//! The disk, the tape and the printer, and the formats that carry programs.

use typein_atari::{Atari, Basic};
use typein_machine::testing::{Desk, program};
use typein_machine::{Body, Dialect, Disk, Error, Medium, Model, Native, Program, Setup, Stop};

use crate::dialect::WHOLE_LANGUAGE;
use crate::{assembled, desk, output};

fn imported(file: &[u8]) -> Vec<Native> {
    Atari.import("FILE", file).expect("not recognised").unwrap().programs
}

fn body(native: &Native) -> &Body {
    let Native::Unit(unit) = native else { panic!("a listing") };
    &unit.body
}

#[test]
fn a_file_can_be_written_appended_to_and_updated_in_place() {
    let listing = r#"10 DIM A$(9):OPEN #1,8,0,"D:F.DAT":? #1;"ONE":CLOSE #1
        20 OPEN #1,9,0,"D1:F.*":NOTE #1,S,B:? #1;"TWO":CLOSE #1
        30 OPEN #1,12,0,"D:F.DAT":POINT #1,S,B:PUT #1,90:CLOSE #1
        40 OPEN #1,4,0,"D:F.DAT":TRAP 60
        50 INPUT #1,A$:? A$:GOTO 50
        60 STATUS #1,X:? PEEK(195);X"#;
    assert_eq!(output(listing), "ONE\nZWO\n1361");
}

#[test]
fn the_dos_commands_work_on_patterns() {
    let listing = r#"10 DIM A$(20):SAVE "D:A.BAS":SAVE "D:B.BAS":SAVE "D:C.TMP":XIO 254,#1,0,0,"D:"
        20 XIO 32,#1,0,0,"D:*.BAS,*.OLD":XIO 35,#1,0,0,"D:A.*":XIO 33,#1,0,0,"D:?.TMP"
        30 TRAP 40:XIO 33,#1,0,0,"D:A.OLD"
        40 ? PEEK(195):TRAP 50:XIO 32,#1,0,0,"D:B.OLD,A.OLD"
        50 OPEN #1,6,0,"D:*.*":FOR I=1 TO 3:INPUT #1,A$:? A$:NEXT I"#;
    assert_eq!(output(listing), "167\n* A       OLD 004\n  B       OLD 004\n699 FREE SECTORS");
}

#[test]
fn an_open_file_and_the_printout_outlive_the_run() {
    let mut desk = desk("10 LPRINT \"A{,}\":OPEN #1,8,0,\"D:LOG\":PUT #1,7\n20 GOTO 20");
    desk.run(1.0);
    desk.machine.save(&mut desk.io.disk);
    assert_eq!(Vec::from_iter(desk.io.disk.files()), [("LOG", &[7][..]), ("PRINTER.TXT", "A♥\n".as_bytes())]);
}

#[test]
fn the_tape_plays_its_latest_recording() {
    let listing =
        r#"10 FOR I=1 TO 2:OPEN #1,8,0,"C:":PUT #1,I:CLOSE #1:NEXT I:OPEN #1,4,0,"C:":GET #1,X:? X"#;
    assert_eq!(output(listing), "2");
}

#[test]
fn parts_chain_by_name_and_in_tape_order() {
    let parts = [
        ("ONE", "10 ? 1;:RUN \"C:\""),
        ("two", "10 ? 2;:RUN \"D:THREE.BAS\""),
        ("THREE.BAS", "10 ? 3;:ENTER \"D:MORE.LST\""),
        ("MORE.LST", "20 REM MORE"),
    ];
    let mut desk = Desk::with(&Atari, &program(&Atari, &parts), &Setup::default(), Disk::default());
    assert_eq!((desk.run(9.0), desk.output()), (Stop::End, "123"));
    assert_eq!(desk.machine.location().unwrap().unit.as_deref(), Some("THREE.BAS"));
}

#[test]
fn enter_merges_what_list_wrote_and_obeys_its_commands() {
    let listing = "10 OPEN #1,8,0,\"D:X\":? #1;\"30 ?7\":? #1;\"G.20\":CLOSE #1:ENTER \"D:X\"
        20 LIST \"D:Y\",30:OPEN #1,4,0,\"D:Y\":DIM A$(9):INPUT #1,A$:? A$";
    assert_eq!(output(listing), "30 ? 7\n7");
}

#[test]
fn the_whole_language_lists_as_it_was_typed() {
    let unit = &program(&Atari, &[("P", WHOLE_LANGUAGE)]).units[0];
    let listed = Atari.list(unit);
    assert_eq!(listed.iter().map(|line| format!("{}\n", line.text)).collect::<String>(), WHOLE_LANGUAGE);
    assert_eq!(Basic.build(&listed).0.body, unit.body);
}

#[test]
fn each_format_is_read_back() {
    let mut program = program(&Atari, &[("MAIN.BAS", WHOLE_LANGUAGE)]);
    assert_eq!(body(&imported(&Atari.export(&program, "bas").unwrap())[0]), &program.units[0].body);
    let Native::Listing { text, .. } = &imported(&Atari.export(&program, "lst").unwrap())[0] else {
        panic!()
    };
    assert_eq!(text, WHOLE_LANGUAGE);

    program.units.push(assembled("*=$4000\n INC $80\n RTS"));
    let on_disk = imported(&Atari.export(&program, "atr").unwrap());
    assert_eq!(body(&on_disk[0]), &program.units[0].body);
    let Body::Code { segments, .. } = body(&on_disk[1]) else { panic!("no code") };
    assert_eq!(Vec::from_iter(segments.iter().map(|segment| segment.start)), [0x4000, 0x02E0]);
}

#[test]
fn a_listing_is_read_as_other_computers_leave_it() {
    for file in [&b"10 GR.0:? \"\xC1\"\x9B\r\n\x1A"[..], b"10 GR.0:? \"\xC1\"", b"10 GR.0:? \"\xC1\"\r\n"] {
        let Native::Listing { text, .. } = &imported(file)[0] else { panic!() };
        assert_eq!(text, "10 GR.0:? \"{INV}A{/INV}\"\n");
    }
}

#[test]
fn a_listing_with_windows_quotes_is_left_to_be_read_as_text() {
    let listing = |string: &[u8]| [b"10 GR.0\n20 SETCOLOR 2,0,0\n30 GR.8\n40 ? ", string, b"\n"].concat();
    assert!(Atari.import("a", &listing(b"\x93HI\x94")).is_none());
    assert!(Atari.import("a", &listing(b"\"\x93HI\x94\"")).is_some());
}

#[test]
fn a_cut_file_is_refused() {
    let (basic, code) = (program(&Atari, &[("P", "10 END")]), Program::from(assembled(" RTS")));
    for (program, extension) in [(&basic, "bas"), (&basic, "atr"), (&code, "atr"), (&code, "xex")] {
        let mut file = Atari.export(program, extension).unwrap();
        file.truncate(40_000);
        assert!(
            matches!(Atari.import("F", &file[..file.len() - 1]), Some(Err(Error::Cut(_)))),
            "{extension}"
        );
    }
}

#[test]
fn ordinary_text_is_not_taken_for_a_listing() {
    for text in
        [&b"10 PRINT \"HI\"\n"[..], b"10 PRINT \"caf\xE9\"\r\n", b"1984 \x9B was a year\nand so on\n", b""]
    {
        assert!(Atari.import("F", text).is_none(), "{text:?}");
    }
}

#[test]
fn a_binary_file_calls_its_init_routine_before_it_loads_the_rest() {
    let source = "*=$600\n LDA $4000\n STA $80\n RTS\n *=INITAD\n .WORD $600
        *=$4000\n LDA $4000\n STA $81\n RTS\n *=RUNAD\n .WORD $4000";
    let file = Atari.export(&assembled(source).into(), "xex").unwrap();
    let Native::Unit(unit) = imported(&file).remove(0) else { panic!() };
    let mut desk = Desk::with(&Atari, &unit.into(), &Setup::default(), Disk::default());
    assert_eq!((desk.run(1.0), crate::peek(&desk, 0x80), crate::peek(&desk, 0x81)), (Stop::End, 0, 0xAD));
}

#[test]
fn a_program_whose_names_were_wiped_gets_new_ones() {
    let Body::Basic(mut file) = program(&Atari, &[("P", "10 DIM AB$(1):C=2")]).units.remove(0).body else {
        panic!()
    };
    file[14..18].fill(155);
    assert_eq!(Atari.list(&Body::Basic(file).into())[0].text.as_str(), "10 DIM V0$(1):V1=2");
}

#[test]
fn stray_bytes_after_a_binary_file_are_named_and_left_out() {
    let file = Atari.export(&assembled(" RTS").into(), "xex").unwrap();
    for stray in [&[7][..], &[9, 9, 1, 1, 5], &[1, 1, 9, 9, 5]] {
        let import = Atari.import("F", &[&file, stray].concat()).unwrap().unwrap();
        assert_eq!(body(&import.programs[0]), body(&imported(&file)[0]));
        assert!(import.damage[0].contains(&format!("last {} bytes", stray.len())));
    }
}

#[test]
fn a_tape_that_boots_runs_its_three_entries() {
    let source = "*=$2000\n .BYTE 0,1\n .WORD $2000,INIT\n LDA #<MAIN\n STA DOSVEC\n LDA #>MAIN\n STA DOSVEC+1\n CLC\n RTS
INIT INC $80\n RTS\nMAIN LDA $80\n STA $81\n RTS";
    let Body::Code { segments, .. } = assembled(source).body else { panic!() };
    let tape = Atari
        .export(&typein_machine::Unit::from(Body::Data(segments[0].bytes.clone())).into(), "cas")
        .unwrap();
    let Native::Unit(unit) = imported(&tape).remove(0) else { panic!() };
    let mut desk = Desk::with(&Atari, &unit.into(), &Setup::default(), Disk::default());
    assert_eq!((desk.run(1.0), crate::peek(&desk, 0x81)), (Stop::End, 1));
}

#[test]
fn a_single_file_cannot_move_basic_and_says_so() {
    let setup = Setup { before: vec!["POKE 744,48:NEW".into()], ..Setup::default() };
    let refusal =
        Atari.self_contained(&program(&Atari, &[("P", "10 END")]), &setup, Medium::File).unwrap_err();
    assert!(refusal.to_string().ends_with("write an .atr"));
}

#[test]
fn a_file_that_is_never_closed_replaces_no_whole_one() {
    for (opening, kept) in
        [("OPEN #1,8", "WHOLE"), ("XIO 33,#1,0,0,\"D:A\":OPEN #1,8", "WHOLE"), ("OPEN #1,12", "*HOLE")]
    {
        let mut desk = desk(&format!("10 {opening},0,\"D:A\":PUT #1,42\n20 GOTO 20"));
        desk.io.disk.lend("A", b"WHOLE");
        desk.run(2.0);
        desk.machine.save(&mut desk.io.disk);
        assert_eq!(desk.io.disk.read("A"), Some(kept.as_bytes()), "{opening}");
    }
}

#[test]
fn what_typein_lacks_leads_back_to_the_prompt() {
    for command in ["DOS", "BYE", "X=USR(59000)"] {
        let setup = Setup { prompt: true, ..Setup::default() };
        let mut desk = Desk::with(&Atari, &program(&Atari, &[("P", "10 ? 6*7")]), &setup, Disk::default());
        assert_eq!(desk.press(&format!("{command}{{ENTER}}RUN{{ENTER}}")).run(9.0), Stop::Input);
        assert!(desk.output().contains("typein lacks") && desk.shows("42"), "{:?}", desk.screen());
        assert_eq!(
            Atari.list(&Body::Basic(desk.machine.program().unwrap()).into())[0].text.as_str(),
            "10 ? 6*7"
        );
    }
}
