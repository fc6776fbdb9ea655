//! What holds for any bytes, any text and any damage.

use proptest::prelude::*;
use typein_machine::{Body, Chance, Dialect, Segment, lookalike};
use typein_mos6502::{AssemblyDialect, DumpDialect, disassemble, disassemble_from};

use crate::assembler::assembler;
use crate::disassembler::{bytes_of, source_of};
use crate::pages::{ARTICLE, read_all};
use crate::reader::{TARGET, programs};

/// Lines made of the pieces that source is made of, in any order.
fn jumbled_source() -> impl Strategy<Value = String> {
    let piece = "LDA |BNE |ASL |JMP |RTS |\\.BYTE |\\.DS |\\.IF |\\.ELSE|\\.ENDIF|M MAC|EOM|M |\\*=|A|B|X|\\$FFFF|\
                 C000 |A9 |1|%1|é|\n|\n|\n|[ -/:-@\\[\\]]";
    proptest::string::string_regex(&format!("({piece}){{0,60}}")).unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_bytes_disassemble_and_assemble_back(bytes in prop::collection::vec(any::<u8>(), 0..200), origin in 0..0xFF00u16) {
        for rows in [disassemble(&bytes, origin, &|_| None), disassemble_from(&bytes, origin, &[origin], &|_| None)] {
            prop_assert_eq!(&bytes_of(&source_of(&rows), origin), &bytes);
        }
    }

    #[test]
    fn a_listed_program_builds_back_the_same(bytes in prop::collection::vec(any::<u8>(), 1..60), start in 0..0xFF00u16) {
        let (segments, entry) = (vec![Segment { start, bytes }], Some(start));
        let (unit, findings) = AssemblyDialect::new(&TARGET).build(&TARGET.list(&segments, entry));
        let Body::Code { segments: built, entry: built_entry, .. } = unit.body else { unreachable!() };
        prop_assert_eq!((built, built_entry, findings), (segments, entry, vec![]));
    }

    #[test]
    fn findings_point_at_their_text_whatever_the_page(page in jumbled_source()) {
        for found in read_all(&format!("LDA #1\n{page}\nSTA $D020\nRTS")) {
            prop_assert!(!found.text.is_empty());
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn any_text_assembles_to_bytes_inside_memory(source in jumbled_source()) {
        for segment in assembler().assemble(&source).segments {
            prop_assert!(usize::from(segment.start) + segment.bytes.len() <= 0x10000);
        }
    }
}

/// The page with about one character in 30 misread, lost or replaced.
fn damaged(page: &str, chance: &mut Chance) -> String {
    let mut misread = |glyph: char| match chance.below(120) {
        0 => String::new(),
        1 => char::from(b' ' + chance.below(64) as u8).into(),
        2 | 3 => {
            let alike = Vec::from_iter(lookalike::pairs().filter(|pair| pair.0.parse() == Ok(glyph)));
            alike.get(chance.below(alike.len().max(1) as u64) as usize).map_or(" ", |pair| pair.1).into()
        }
        _ => glyph.into(),
    };
    page.chars().map(&mut misread).collect()
}

fn assert_repair_settles(dialect: &dyn Dialect, pages: &[&str]) {
    for seed in 0..600 {
        let page = damaged(pages[seed as usize % pages.len()], &mut Chance::new(seed));
        for first in programs(dialect, &page, true) {
            let again =
                Vec::from_iter(programs(dialect, &first.text, true).into_iter().map(|found| found.text));
            assert_eq!(again, [first.text], "{page}");
        }
    }
}

#[test]
fn repaired_assembly_needs_no_more_repair() {
    let pages = [
        ARTICLE,
        "*=$C000\nPTR = $FB\nSTART LDX #0 ; FROM THE TOP\nLOOP LDA TEXT,X\n BEQ DONE\n JSR CHROUT\n STA (PTR),Y\n INX\n BNE LOOP\nDONE RTS\nTEXT .BYTE 72,73,0",
        "100 *=$C000\n110 LDX #$08\n120 AGAIN STX BORDER\n130 LDY #200\n140 WAIT DEY\n150 BNE WAIT\n160 DEX\n170 BNE AGAIN\n180 RTS\n190 .END",
        "C000 A2 08    LDX #$08\nC002 8E 20 D0 STX $D020\nC005 20 D2 FF JSR $FFD2\nC008 CA       DEX\nC009 D0 F7    BNE $C002\nC00B 60       RTS",
    ];
    assert_repair_settles(&AssemblyDialect::new(&TARGET), &pages);
}

#[test]
fn a_repaired_dump_needs_no_more_repair() {
    assert_repair_settles(
        &DumpDialect::new(&TARGET),
        &[
            "C000: A2 08 8E 20 D0 20 D2 FF\nC008: CA D0 F7 60 48 45 4C 4C\nC010: 4F 20 57 4F 52 4C 44 0D\nC018: 00 01 02 03 04 05 06 07",
        ],
    );
}
