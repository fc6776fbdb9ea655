//! Native files.

use typein_machine::testing::imported;
use typein_machine::{Body, Error, Import, Medium, Native, Segment, Unit};

use super::*;

#[test]
fn a_prg_is_the_memory_image() {
    let hello = program(&C64, &[("HELLO", "10 PRINT \"HI\"")]);
    let file = C64.export(&hello, "prg").unwrap();
    assert_eq!(file, b"\x01\x08\x0C\x08\x0A\x00\x99 \"HI\"\0\0\0");
    assert_eq!(imported(&C64, "hello.bin", &file).units, hello.units);
    assert_eq!(C64.import("hello.prg", &file[..10]).unwrap().unwrap_err(), Error::Cut("PRG"));
    assert!(C64.import("hello.prg", b"10 PRINT\n").is_none() && C64.import("a.txt", b"C64 tips\n").is_none());
}

#[test]
fn the_load_address_names_the_machine() {
    for (own, model) in ALL.into_iter().enumerate() {
        let file = model.export(&program(model, &[("A", "10 END")]), "prg").unwrap();
        let affinities = ALL.map(|other| other.import("a.prg", &file).unwrap().unwrap().affinity);
        assert!((0..3).all(|other| other == own || affinities[other] < affinities[own]), "{affinities:?}");
    }
}

#[test]
fn containers_give_their_programs() {
    let hello = program(&C64, &[("HI THERE", "10 END")]);
    let file = C64.export(&hello, "prg").unwrap();
    let p00 = [&b"C64File\0HI THERE\0\0\0\0\0\0\0\0\0\0"[..], &file].concat();
    let mut t64 = b"C64 tape image file".to_vec();
    t64.resize(34, 0);
    t64.extend([1, 0, 1, 0].into_iter().chain([b' '; 26]));
    t64.extend(b"\x01\x82\x01\x08\xC6\xC3\0\0\x60\0\0\0\0\0\0\0HI THERE        ".iter().chain(&file[2..]));
    for container in [p00, t64] {
        assert_eq!(imported(&C64, "x", &container).units, hello.units);
        assert!(C64.import("x", &container[..container.len() - 4]).unwrap().is_err());
    }
}

#[test]
fn a_disk_image_holds_every_part() {
    let long = String::from_iter((1..200).map(|line| format!("{line} PRINT \"A LINE THAT FILLS BLOCKS\"\n")));
    let names = Vec::from_iter((0..10).map(|part| format!("PART{part}")));
    let mut parts = program(&C64, &Vec::from_iter(names.iter().map(|name| (name.as_str(), long.as_str()))));
    parts.units.push(Unit { name: "NOTES".into(), body: Body::Data(vec![7; 254]) });
    let image = C64.export(&parts, "d64").unwrap();
    let import = C64.import("x", &image).unwrap().unwrap();
    assert_eq!((image.len(), &imported(&C64, "x", &image).units[..]), (174_848, &parts.units[..10]));
    assert_eq!(import.files[10], ("NOTES.seq".into(), vec![7; 254]));
}

#[test]
fn machine_code_on_a_disk_gets_a_starter() {
    let segments = vec![Segment { start: 0xC000, bytes: vec![0xA9, b'!', 0x4C, 0xD2, 0xFF] }];
    let code =
        Unit { name: "CODE".into(), body: Body::Code { segments, entry: Some(0xC000), lines: Vec::new() } };
    let program = C64.self_contained(&code.into(), &Setup::default(), Medium::Disk).unwrap();
    let on_disk = imported(&C64, "x.d64", &C64.export(&program, "d64").unwrap());
    let mut desk = Desk::with(&C64, &on_disk, &Setup::default(), Disk::default());
    assert_eq!((desk.run(1.0), desk.output()), (Stop::End, "!"));
}

fn names(import: &Import) -> Vec<&str> {
    let name = |native| match native {
        &Native::Unit(Unit { ref name, .. }) | &Native::Listing { ref name, .. } => name.as_str(),
    };
    import.programs.iter().map(name).collect()
}

#[test]
fn basic_is_known_by_its_links_wherever_it_was_saved_from() {
    let elsewhere = b"\x01\x40\x08\x40\x0A\x00\x997\0\x0E\x40\x14\x00\x80\0\0\0";
    let with_its_zero = b"\x00\x08\0\x08\x08\x0A\x00\x997\0\0\0";
    for file in [&elsewhere[..], with_its_zero] {
        let mut desk = Desk::with(&C64, &imported(&C64, "x", file), &Setup::default(), Disk::default());
        assert_eq!((desk.run(1.0), desk.output()), (Stop::End, " 7 \n"));
    }
    assert!(C64.import("x.prg", b"\x00\xC0\xA9\x00\x60").unwrap().unwrap().affinity < 0);
}

#[test]
fn a_listing_in_petscii_is_read_but_no_other_text() {
    let import = C64.import("x", b"\r10 PRINT\"\x93\xD1\"\r20 POKE53280,0\r\rREADY.\r").unwrap().unwrap();
    let [Native::Listing { text, .. }] = &import.programs[..] else { panic!("{import:?}") };
    assert_eq!(text, "10 PRINT\"{CLR}{SHIFT-Q}\"\n20 POKE53280,0\n");
    for other in [&b"10 PRINT\r20 END\r"[..], b"1984 was a caf\x8E year\r1985 too\r", b"12\r13\r"] {
        assert!(C64.import("x", other).is_none(), "{other:?}");
    }
}

/// Where the directory starts, and the blocks that the first two files get.
const DIRECTORY: usize = 0x16600;
const FIRST_BLOCKS: [usize; 2] = [0, 256];

fn disk(names: &[&str]) -> Vec<u8> {
    let parts = Vec::from_iter(names.iter().map(|&name| (name, "10 END")));
    C64.export(&program(&C64, &parts), "d64").unwrap()
}

#[test]
fn a_damaged_file_is_named_and_hides_no_other() {
    let mut image = disk(&["BAD", "GOOD"]);
    image[FIRST_BLOCKS[0]] = 75;
    let import = C64.import("x", &image).unwrap().unwrap();
    assert_eq!(names(&import), ["GOOD"]);
    assert_eq!(import.damage, ["BAD cannot be read: its chain of blocks leads nowhere"]);
    image[FIRST_BLOCKS[1]..][..2].copy_from_slice(&[1, 1]);
    assert!(C64.import("x", &image).unwrap().unwrap_err().to_string().contains("GOOD cannot be read"));
}

#[test]
fn separators_in_a_directory_are_no_programs() {
    let mut image = disk(&["--------", "- GAMES -", "========", "GAME"]);
    image[FIRST_BLOCKS[0]..][..4].copy_from_slice(&[0, 1, 0, 0]);
    image[DIRECTORY + 32 + 3..][..2].copy_from_slice(&[18, 0]);
    let import = C64.import("x", &image).unwrap().unwrap();
    assert_eq!((names(&import), import.damage.len()), (vec!["GAME", "========"], 0));
}

#[test]
fn a_program_is_added_to_a_disk_whose_map_is_wrong() {
    let own = ["A", "B", "C", "D", "E", "F", "G", "H"];
    let mut image = [disk(&own), vec![1; 683]].concat();
    image[DIRECTORY - 256 + 4..][..4].copy_from_slice(&[21, 0xFF, 0xFF, 0x1F]);
    let new = program(&C64, &[("NEW", "10 PRINT")]);
    let added = C64.add_to_disk(&image, &new).unwrap().unwrap();
    let [before, after] = [&image, &added].map(|image| imported(&C64, "x", image).units);
    assert_eq!(after, [before, new.units.clone()].concat());
    assert!(added.ends_with(&[1; 683]) && C64.add_to_disk(&added, &new).unwrap().unwrap() == added);
    let clash = C64.add_to_disk(&image, &program(&C64, &[("C", "10 PRINT")]));
    assert_eq!(clash, Some(Err(Error::Taken("C".into()))));
}

#[test]
fn a_tape_says_which_programs_load_the_next() {
    let parts = program(&VIC20, &[("ONE", "10 LOAD"), ("TWO", "10 PRINT \"A LOAD\""), ("TWO", "10 END")]);
    let import = VIC20.import("x", &VIC20.export(&parts, "tap").unwrap()).unwrap().unwrap();
    assert_eq!((names(&import), &import.chained[..]), (vec!["ONE", "TWO", "TWO3"], &[0][..]));
    let from_disk = program(&VIC20, &[("ONE", "10 LOAD \"TWO\",8"), ("TWO", "10 END")]);
    assert!(VIC20.export(&from_disk, "tap").is_err());
}

#[test]
fn a_file_that_is_never_closed_replaces_no_whole_one() {
    for opening in
        ["OPEN 2,8,2,\"@0:A,S,W\"", "OPEN 1,8,15,\"S0:A\":OPEN 2,8,2,\"A,S,W\"", "OPEN 2,1,1,\"A\""]
    {
        let mut desk = Desk::new(&C64, &format!("10 {opening}:PRINT#2,\"PART\";\n20 GOTO 20"));
        desk.io.disk.lend("A.seq", b"WHOLE");
        desk.run(1.0);
        desk.machine.save(&mut desk.io.disk);
        assert_eq!(
            Vec::from_iter(desk.io.disk.files()),
            [("A.seq", &b"WHOLE"[..]), ("A.seq.unclosed", b"PART")]
        );
    }
}

#[test]
fn what_typein_lacks_leads_back_to_the_prompt() {
    for model in ALL {
        let mut desk = set_up(model, "10 PRINT 6*7", Setup { prompt: true, ..Setup::default() });
        assert_eq!(desk.press("SYS 59000{ENTER}RUN{ENTER}").run(9.0), Stop::Input);
        assert!(desk.shows("?TYPEIN LACKS") && desk.shows(" 42"), "{:?}", desk.screen());
        assert_eq!(
            desk.machine.program().map(Body::Basic),
            Some(program(model, &[("", "10 PRINT 6*7")]).units[0].body.clone())
        );
    }
}
