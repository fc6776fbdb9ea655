//! Native files.

use typein_machine::testing::imported;
use typein_machine::{Body, Error, Segment, Unit};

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
    let on_disk = imported(&C64, "x.d64", &C64.export(&code.into(), "d64").unwrap());
    let mut desk = Desk::with(&C64, &on_disk, &Setup::default(), Disk::default());
    assert_eq!((desk.run(1.0), desk.output()), (Stop::End, "!"));
}
