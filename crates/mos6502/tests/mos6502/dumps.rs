//! Dumps of bytes on a page, and their repair.

use typein_machine::Kind::{Fixed, Guessed, Suspect, Unresolved};
use typein_mos6502::DumpDialect;

use crate::reader::{Program, TARGET, program, programs};

#[track_caller]
fn read(page: &str) -> Program {
    program(&DumpDialect::new(&TARGET), page)
}

const BYTES: [u8; 24] = *b"\xA2\x00\xBD\x0E\xC0\xF0\x06\x20\xD2\xFF\xE8\xD0\xF5\x60TYPED IN!\0";

/// Rows for MLX II, with each checksum worked out as its 6502 code does: by rotating and adding with carry.
fn mlx2(start: u16, bytes: &[u8]) -> String {
    let row = |(bytes, address): (&[u8], u16)| {
        let sum = address.to_be_bytes().iter().chain(bytes).fold(0u8, |sum, &byte| {
            let (sum, carry) = sum.rotate_left(1).overflowing_add(byte);
            sum + u8::from(carry)
        });
        format!(
            "{address:04X}:{}{sum:02X}\n",
            bytes.iter().map(|byte| format!("{byte:02X} ")).collect::<String>()
        )
    };
    bytes.chunks(8).zip((start..).step_by(8)).map(row).collect()
}

fn mlx(start: u16, bytes: &[u8]) -> String {
    let row = |(bytes, address): (&[u8], u16)| {
        let sum = bytes.iter().fold(u32::from(address), |sum, &byte| sum + u32::from(byte)) % 256;
        format!("{address} :{}{sum:03}\n", bytes.iter().map(|byte| format!("{byte:03},")).collect::<String>())
    };
    bytes.chunks(6).zip((start..).step_by(6)).map(row).collect()
}

#[test]
fn every_kind_of_dump_gives_the_same_bytes() {
    let rows: Vec<String> = mlx2(0xC000, &BYTES).lines().map(str::to_owned).collect();
    for page in [
        mlx2(0xC000, &BYTES),
        mlx2(0xC000, &BYTES).to_lowercase(),
        mlx(0xC000, &BYTES),
        rows.join(" "),
        format!("{}   {}\n{}", rows[0], rows[2], rows[1]),
        format!("Program 1\n{}\n{}\n74 Home Computing June 1986\n{}", rows[0], rows[1], rows[2]),
        ".:C000 A2 00 BD 0E C0 F0 06 20 D2 FF  ....\n.:C00A E8 D0 F5 60 54 59 50 45 44 20  ...TYPED\n.:C014 49 4E 21 00".into(),
        "C000- A2 00 BD 0E C0 F0 06 20\nC008- D2 FF E8 D0 F5 60 54 59\nC010- 50 45 44 20 49 4E 21 00".into(),
    ] {
        let found = read(&page);
        assert_eq!((found.segments.len(), &found.segments[0].bytes[..]), (1, &BYTES[..]), "{page}");
        assert_eq!((found.entry, found.changes()), (Some(0xC000), vec![]), "{page}");
    }
}

#[test]
fn misread_rows_are_repaired() {
    for (page, was, now) in [
        (mlx2(0xC000, &BYTES), "FO", "F0"),
        (mlx2(0xC000, &BYTES), "EB", "E8"),
        (mlx2(0xC000, &BYTES), "C00B", "C008"),
        (mlx2(0xC000, &BYTES), "F#", "F5"),
        (mlx(0xC000, &BYTES), "l62", "162"),
    ] {
        let found = read(&page.replacen(now, was, 1));
        assert_eq!((&found.text, found.findings.len()), (&page, 1), "{was}");
        assert!(matches!(found.findings[0].kind, Fixed | Guessed) && found.findings[0].was.contains(was));
    }
}

#[test]
fn a_row_that_several_readings_would_mend_is_a_guess() {
    let found = read(&mlx(0xC000, &BYTES).replace("208", "200"));
    let [finding] = &found.findings[..] else { panic!("{found:?}") };
    assert_eq!(finding.kind, Guessed);
    assert!(
        finding.now.iter().chain(&finding.alternatives).any(|reading| reading.contains("210,255,232,208"))
    );
}

#[test]
fn what_a_checksum_cannot_repair_is_reported() {
    let page = mlx2(0xC000, &[BYTES, BYTES].concat());
    let kinds = |page: &str| read(page).findings.iter().map(|finding| finding.kind).collect::<Vec<_>>();
    let without_a_row: Vec<&str> = page.lines().filter(|row| !row.starts_with("C010")).collect();
    assert_eq!(kinds(&without_a_row.join("\n")), [Unresolved]);
    assert_eq!(kinds(&page.replacen("E8 ", "", 1)), [Unresolved]);
    assert_eq!(kinds("C000: 01 02 03 04 99\nC004: 05 06 07 0A 77"), [Suspect]);
    let as_is = programs(&DumpDialect::new(&TARGET), &page.replacen("E8", "EB", 1), false);
    assert_eq!((as_is[0].findings[0].kind, as_is[0].segments[0].bytes[10]), (Unresolved, 0xEB));
}

#[test]
fn the_prose_gives_the_entry_and_a_basic_program_has_none() {
    assert_eq!(read(&format!("Then type SYS 49154.\n{}", mlx2(0xC000, &BYTES))).entry, Some(0xC002));
    assert_eq!(read(&mlx2(0x0801, b"\x0B\x08\x0A\x00\x9E2061\0\0\0\x60\0\0\0")).entry, None);
}

#[test]
fn tables_and_listings_are_not_dumps() {
    for page in [
        "1980 12 15 19 22\n1984 25 31 40 44\n1988 50 52 57 60",
        "100 DATA 169,0,141,32,208,96\n106 DATA 169,1,141,33,208,96",
        "C000 A9 00 LDA #$00\nC002 8D 20 D0 STA $D020\nC005 60 RTS",
        "1030: 12,14,16,18\n1100: 20,22,24,26",
    ] {
        assert_eq!(programs(&DumpDialect::new(&TARGET), page, true).len(), 0, "{page}");
    }
}
