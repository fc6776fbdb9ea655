//! Damaged files, outsized files and random POKEs: an error at worst, and soon.

use typein_machine::testing::imported;
use typein_machine::{Body, Chance, Error, Fit, Unit, View};

use super::*;

#[test]
fn damaged_files_are_survived() {
    let mut chance = Chance::new(5);
    let image = C64.export(&program(&C64, &[("A", "10 PRINT 1:GOTO 10")]), "d64").unwrap();
    let mut refused = 0;
    for _ in 0..200 {
        let mut damaged = image.clone();
        for _ in 0..4 {
            damaged[[0, 0x16600][chance.below(2) as usize] + chance.below(24) as usize] = chance.draw() as u8;
        }
        match C64.import("a.d64", &damaged).unwrap() {
            Ok(_) => imported(&C64, "a.d64", &damaged).units.iter().for_each(|unit| drop(C64.list(unit))),
            Err(_) => refused += 1,
        }
    }
    assert!((1..200).contains(&refused));
}

#[test]
fn random_pokes_and_calls_cause_no_panic() {
    let mut chance = Chance::new(7);
    for round in 0..150 {
        let model = ALL[round % 3];
        let mut statement = |_| {
            let base = [0, 0, 0, 512, 768, 53248, 54272, 56320, 56576, 36864, 37120, 59392, 2048, 4096]
                [chance.below(14) as usize];
            match chance.below(8) {
                0 => "PRINT A$(1)+\"{DOWN}{INST}{DEL}{UP}\"+STR$(FRE(0)),:A$(2)=CHR$(65):FOR I=0 TO 1:READ B:NEXT".into(),
                1 if round % 5 == 0 => format!("SYS {}", chance.below(65536)),
                _ => format!("POKE {},{}", base + chance.below(256), chance.below(256)),
            }
        };
        let listing = String::from_iter((1..30).map(|line| format!("{line} {}:DATA 1,2\n", statement(line))));
        let mut desk = set_up(model, &listing, Setup { prompt: round % 2 == 0, ..Setup::default() });
        desk.press("RUN\nLIST\n5 REM\nRUN\n").listen(0.7);
        assert_eq!(desk.machine.picture().width, model.spec().width);
        View::ALL.into_iter().for_each(|view| drop(desk.machine.view(view)));
        assert!(
            desk.machine.letters().len() <= desk.machine.screen().iter().map(|row| row.chars().count()).sum()
        );
    }
}

fn refusal(name: &str, file: &[u8]) -> Error {
    C64.import(name, file).expect("not recognised").unwrap_err()
}

/// A tape whose entries all start at the same place.
fn tape(entries: u16, data: &[u8]) -> Vec<u8> {
    let mut tape = b"C64 tape image file".to_vec();
    tape.resize(34, 0);
    tape.extend(entries.to_le_bytes().repeat(2));
    tape.resize(64, b' ');
    let offset = 64 + 32 * u32::from(entries);
    let entry =
        [&[1, 0x82, 0x01, 0x08, 0, 0, 0, 0][..], &offset.to_le_bytes(), &[0; 4], &[b'A'; 16]].concat();
    [tape, entry.repeat(entries.into()), data.to_vec()].concat()
}

#[test]
fn an_image_cannot_hold_far_more_than_its_size() {
    assert_eq!(
        refusal("a.t64", &tape(5000, &[0; 2])),
        Error::damaged("T64", "it lists more than 1024 programs")
    );
    assert_eq!(refusal("a.t64", &tape(100, &[0; 9000])), Error::damaged("T64", "its files overlap"));

    let large = Unit { name: "LARGE".into(), body: Body::Data(vec![7; 100_000]) };
    let mut image = C64.export(&large.into(), "d64").unwrap();
    let directory = &mut image[0x16600..][..256];
    (1..8).for_each(|entry| directory.copy_within(2..32, 32 * entry + 2));
    assert_eq!(refusal("a.d64", &image), Error::damaged("D64", "its files overlap"));
}

#[test]
fn a_program_cannot_be_larger_than_memory() {
    let file = [&b"\x01\x08"[..], &b"\x07\x08\x0A\0\x99\0".repeat(12_000), b"\0\0"].concat();
    assert_eq!(refusal("a.prg", &file), Error::damaged("PRG", "it runs past the end of memory"));
}

#[test]
fn a_line_of_any_depth_is_listed_parsed_and_run() {
    for (first, piece) in [(&b"\x99"[..], &b"("[..]), (b"\x99", b"\xAB\xA8"), (b"", b"\x8B1\xA7")] {
        let file = [b"\x01\x08\x07\x08\x0A\0", first, &piece.repeat(10_000), b"\x99\0\0\0"].concat();
        let unit = imported(&C64, "a.prg", &file).units.remove(0);
        let listed = C64.list(&unit);
        assert_ne!(C64.dialects()[0].parse(&listed[0].text, None), Fit::Prefix);
        C64.dialects()[0].review(&listed);
        assert_ne!(
            Desk::with(&C64, &unit.into(), &Setup::default(), Disk::default()).run(60.0),
            Stop::Budget
        );
    }
}
