//! From bytes to source and back.

use typein_mos6502::{Assembler, Row, disassemble, disassemble_from, looks_like_code};

const NAMES: [(&str, u16); 3] = [("LOW", 0x12), ("HIGH", 0xF0), ("FAR", 0xC0F0)];

pub fn bytes_of(source: &str, origin: u16) -> Vec<u8> {
    let assembly = Assembler::new().origin(origin).symbols(NAMES).assemble(source);
    assert_eq!(assembly.errors, [], "{source}");
    assembly.segments.into_iter().flat_map(|segment| segment.bytes).collect()
}

pub fn source_of(rows: &[Row]) -> String {
    rows.iter().map(|row| format!("{}\n", row.text)).collect()
}

const GREETING: &str = "LDX #0 \n L LDA T,X \n BEQ D \n JSR $FFD2 \n INX \n BNE L \n D RTS \n T .BYTE 'HI',0";

#[test]
fn following_the_flow_leaves_data_as_data() {
    let names = |address| (address == 0xFFD2).then_some("CHROUT");
    let rows = disassemble_from(&bytes_of(GREETING, 0xC000), 0xC000, &[0xC000], &names);
    let wanted = [
        "C000  A2 00     LDX #$00",
        "C002  BD 0E C0  LDA $C00E,X",
        "C005  F0 06     BEQ $C00D",
        "C007  20 D2 FF  JSR CHROUT",
        "C00A  E8        INX",
        "C00B  D0 F5     BNE $C002",
        "C00D  60        RTS",
        "C00E  48 49 00  .BYTE $48,$49,$00",
    ];
    assert_eq!(rows.iter().map(Row::to_string).collect::<Vec<_>>(), wanted);
}

#[test]
fn code_is_told_from_other_data() {
    assert!(looks_like_code(&bytes_of(GREETING, 0xC000)));
    assert!(looks_like_code(&bytes_of("PHA : LDA #6 : STA $D01A : PLA : RTI", 0)));
    let sprite = [0, 126, 0, 1, 255, 128, 3, 255, 192];
    let character = [24, 60, 126, 219, 255, 36, 90, 165];
    let tune = [96, 121, 108, 96, 81, 72];
    for data in [&sprite[..], &character, &tune, b"PRESS ANY KEY", &[0x18; 8], &[]] {
        assert!(!looks_like_code(data), "{data:?}");
    }
}

#[test]
fn every_opcode_survives_the_round_trip() {
    let named = |address| NAMES.iter().find(|name| name.1 == address).map(|name| name.0);
    for opcode in 0..=255 {
        for bytes in [[opcode, 0x12, 0x00], [opcode, 0xF0, 0xC0]] {
            assert_eq!(bytes_of(&source_of(&disassemble(&bytes, 0x20, &|_| None)), 0x20), bytes);
            assert_eq!(bytes_of(&source_of(&disassemble(&bytes, 0x20, &named)), 0x20), bytes);
        }
    }
}
