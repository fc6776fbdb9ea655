//! Assembly on a page: finding it, putting it together and repairing it.

use typein_machine::Kind::{Fixed, Guessed, Suspect, Unresolved};
use typein_machine::{Dialect, Fit, Meaning, Token, Traced};
use typein_mos6502::AssemblyDialect;

use crate::reader::{Program, TARGET, program, programs};

#[track_caller]
fn read(page: &str) -> Program {
    program(&AssemblyDialect::new(&TARGET), page)
}

pub fn read_all(page: &str) -> Vec<Program> {
    programs(&AssemblyDialect::new(&TARGET), page, true)
}

const FLASH: &str = "C000: A2 08 8E 20 D0 CA D0 FA 60";

#[test]
fn every_layout_of_columns_gives_the_same_code() {
    for page in [
        "*=$C000\n LDX #8\nAGAIN STX BORDER\n DEX\n BNE AGAIN\n RTS",
        "1000 *=49152\n1010 LDX #8\n1020 B2 STX $D020\n1030 DEX\n1040 BNE B2\n1050 RTS",
        "10 .opt oo\n20 *= $c000\n30 ldx #8\n40 l stx $d020:dex:bne l\n50 rts",
        "100 ORG $C000 110 LDX #8 ; EIGHT TIMES 120 L STX $D020\n130 DEX 140 BNE L 150 RTS",
        "., C000 A2 08    LDX #$08\n., C002 8E 20 D0 STX $D020\n., C005 CA       DEX\n., C006 D0 FA    BNE $C002\n., C008 60       RTS",
        ".A C000 LDX #$08\n.A C002 STX $D020\n.A C005 DEX\n.A C006 BNE $C002\n.A C008 RTS",
        "C000 A208 0100 LDX #8\nC002 8E20D0 0110 L STX $D020\nC005 CA 0120 DEX\nC006 D0FA 0130 BNE L\nC008 60 0140 RTS",
        "00001 C000 A2 08 LDX #8\n00002 C002 8E 20 D0 L STX $D020\n00003 C005 CA DEX\n00004 C006 D0 FA BNE L\n00005 C008 60 RTS",
        "49152 162 8 LDX #8\n49154 142 32 208 STX 53280\n49157 202 DEX\n49158 208 250 BNE 49154\n49160 96 RTS",
        "LDX #8\nL C002 STX $D020\nDEX\nBNE L\nRTS",
        "ORG $C000\nLDX #8 eight colours in all\nL STX $D020 show the next one now\nDEX one fewer is left to do\nBNE L\nRTS and go back to BASIC",
        "*=$C000\nLDX #8 SET BIT 3\nL STX $D020 SHOW AND TELL\nDEX\nBNE L\nRTS",
    ] {
        let found = read(page);
        assert_eq!((found.code(), found.changes()), (FLASH.to_owned(), vec![]), "{page}");
    }
}

pub const ARTICLE: &str = "A Row Of Stars
The JSR Instruction
Our routine will begin at hex C000, where BASIC leaves it alone. First we count the stars:
LDY #$05 NEXT JSR STAR
JSR STAR prints one of them, as we shall see. Then we go round again:
DEY BNE NEXT RTS
AND THAT IS HALF OF IT
Now for the star itself.
STAR LDA #$2A JMP CHROUT
Try it with other characters.";

#[test]
fn code_between_paragraphs_is_put_together_at_the_origin_in_the_prose() {
    let found = read(ARTICLE);
    assert_eq!(
        found.text,
        "*=$C000\nLDY #$05\nNEXT JSR STAR\nDEY\nBNE NEXT\nRTS\nSTAR LDA #$2A\nJMP CHROUT\n"
    );
    assert_eq!(found.changes(), [(Guessed, "", "*=$C000")]);
    assert_eq!((found.findings[0].place.row, found.entry), (3, Some(0xC000)));
}

#[test]
fn a_later_version_replaces_its_draft() {
    let found = read(&format!(
        "{ARTICLE}\nA dash looks better:\nSTAR LDA #$2D JMP CHROUT\nOr two:\nSTAR LDA #$2D JSR CHROUT JMP CHROUT"
    ));
    assert!(found.text.ends_with("RTS\nSTAR LDA #$2D\nJSR CHROUT\nJMP CHROUT\n"), "{}", found.text);
    let found = read(
        "First this:\nLDX #8 STX $D020\nThen this:\nDEX RTS\nWith addresses:\nC000 LDX #8 C002 STX $D020 C005 DEX C006 RTS",
    );
    assert_eq!(found.code(), "C000: A2 08 8E 20 D0 CA 60");
}

#[test]
fn code_that_merely_repeats_is_kept() {
    let found = read("One space:\nLDA #32 JSR $FFD2\nAnd another:\nLDA #32 JSR $FFD2\nThat is all:\nRTS");
    assert_eq!(found.code(), "2000: A9 20 20 D2 FF A9 20 20 D2 FF 60");
}

#[test]
fn quotations_add_nothing_and_numbered_changes_are_typed_in() {
    let listing = "10 *=$C000\n20 LDX #9\n30 L STX $D020\n40 DEX\n50 BNE L\n60 RTS";
    let found =
        read(&format!("{listing}\nThe loop ends here:\nDEX\nBNE L\nFor fewer colours, type:\n20 LDX #8"));
    assert_eq!(found.code(), FLASH);
}

#[test]
fn unrelated_routines_are_separate_programs() {
    let found = read_all("Black:\nLDA #0\nSTA BORDER\nRTS\nOr print a letter:\nLDA #65\nJSR CHROUT\nRTS");
    assert_eq!(
        found.iter().map(Program::code).collect::<Vec<_>>(),
        ["2000: A9 00 8D 20 D0 60", "2000: A9 41 20 D2 FF 60"]
    );
}

#[test]
fn the_entry_comes_from_the_listing_or_the_prose() {
    let code = "*=$C000\nSUB RTS\nGO JSR SUB\nRTS";
    for rest in [".END GO", "*=$2E0\n.WORD GO", "Start it with SYS49153."] {
        assert_eq!(read(&format!("{code}\n{rest}")).entry, Some(0xC001), "{rest}");
    }
}

#[test]
fn prose_tables_and_other_languages_are_left_alone() {
    for page in [
        "The LDA instruction\nUse STA next\nand then\nJMP means jump, and RTS returns.\nBIT 7\nBIT 6\nDEC 1988",
        "Some instructions\nCLC  Clear carry\nINX  Add one to X\nPHA  Push A\nRTS  Return\nTAY  Copy A to Y",
        "The stack\nPHA\nPHP\nPLA\nPLP\nRTI\nRTS\nTSX\nTXS",
        "10 REM LDA #0\n20 REM STA 53280\n30 REM RTS\n40 A=5\n50 FOR I=1 TO A\n60 NEXT\n70 END",
        "On the other processor:\nLOOP INC R1\nDEC R2\nJMP LOOP\nNOP",
    ] {
        assert_eq!(read_all(page).len(), 0, "{page}");
    }
    let found =
        read("10 *=$C000\n20 LDA #0\n30 STA $D020\n40 RTS\n50 S=S-1\n60 GOSUB570\n70 PRINT#4,A$\n80 END");
    assert_eq!(found.text.lines().count(), 4);
}

#[test]
fn misreadings_are_repaired_through_the_grammar_and_the_symbols() {
    for (was, now) in [
        ("LOX", "LDX"),
        ("LRX", "LDX"),
        ("#$O8", "#$08"),
        ("#*08", "#$08"),
        ("#S08", "#$08"),
        ("5TX", "STX"),
        ("SD020", "$D020"),
        ("*D020", "$D020"),
        ("0EX", "DEX"),
        ("8NE", "BNE"),
        ("RT5", "RTS"),
    ] {
        let page = "*=$C000\nLDX #$08\nLOOP STX $D020\nDEX\nBNE LOOP\nRTS".replace(now, was);
        for page in [page.clone(), page.replace('\n', " ")] {
            let found = read(&page);
            assert_eq!(found.code(), FLASH, "{page}");
            assert!(
                matches!(found.changes()[..], [(Fixed, from, to)] if was.ends_with(from) && now.ends_with(to)),
                "{found:?}"
            );
        }
    }
    let found = read("*=$C000\nLDX #8\nLOOP STX B0RDER\nDEX\nBNE L00P\nRTS");
    assert_eq!(found.changes(), [(Guessed, "B0RDER", "BORDER"), (Fixed, "L00P", "LOOP")]);
}

#[test]
fn printed_bytes_settle_a_doubt() {
    let found = read("LDA #1\nSTQ $D020\nRTS");
    assert_eq!(
        (found.changes(), &found.findings[0].alternatives),
        (vec![(Guessed, "STQ", "STA")], &vec!["STX".into(), "STY".into()])
    );
    let found = read("169 1 LDA #1\n140 32 208 STQ $D020\n96 RTS");
    assert_eq!(found.changes(), [(Fixed, "STQ", "STY")]);
    let found = read("C000 A9 01 LDA #$07\nC002 8D 20 D0 STA $D020\nC005 60 RTS");
    assert_eq!(found.changes(), [(Suspect, "LDA #$07", "LDA #$01")]);
}

#[test]
fn what_cannot_be_repaired_is_kept_and_stops_the_program() {
    let found = read("LOOP1 LDA #1\nBNE LOOP2\nRTS");
    assert_eq!(
        (found.code(), found.changes()),
        ("2000: A9 01 F2 F2 60".into(), vec![(Unresolved, "BNE LOOP2", "")])
    );
    assert_eq!(read("LDA #1\n%~E L(\nRTS").code(), "2000: A9 01 F2 60");
    for page in ["TOP LDA #1\nJR TOP\nRTS\nThat is the whole of it.", "LDA #1\n I X\nRTS"] {
        assert_eq!(read(page).code(), "2000: A9 01 F2 60", "{page}");
    }
    let as_is = programs(&AssemblyDialect::new(&TARGET), "LOX #1\nSTX $D020\nRTS", false);
    assert_eq!(as_is[0].changes(), [(Unresolved, "LOX #1", "")]);
}

#[test]
fn a_branch_that_cannot_reach_is_widened_as_a_guess() {
    let found = read(&format!("TOP LDA #1\n{}BCC TOP\nRTS", "NOP\n".repeat(130)));
    assert!(found.code().ends_with("EA B0 03 4C 00 20 60"));
    assert_eq!(found.changes(), [(Guessed, "BCC TOP", "BCS *+5:JMP TOP")]);
    assert_eq!(found.findings[0].alternatives, [";BCC TOP"]);
}

#[test]
fn a_far_branch_is_left_out_if_it_would_decide_its_callers_test() {
    let padding = "NOP\n".repeat(130);
    for (test, now) in [("BCC", ";BCS ROLL"), ("BNE", "BCC *+5:JMP ROLL")] {
        let found =
            read(&format!("TURN JSR ROLL\n{test} TURN\nRTS\nROLL LDA $D41B\n{padding}CMP #6\nBCS ROLL\nRTS"));
        assert_eq!(found.changes(), [(Guessed, "BCS ROLL", now)], "after {test}");
    }
}

#[test]
fn miscounted_addresses_are_reported_and_operands_follow_their_lines() {
    let found = read("C000 LDX #8\nSTX $D020\nC004 DEX\nC005 BNE $C004\nC007 RTS");
    assert_eq!(found.code(), "C000: A2 08 8E 20 D0 CA D0 FD 60");
    assert_eq!(found.changes(), [(Guessed, "$C004", "$C004+1"), (Suspect, "C004", "")]);
}

#[test]
fn printed_addresses_show_misprints_lost_lines_and_new_segments() {
    let found = read("C080 LDX #8\nC002 STX $D020\nC005 DEX\nC606 BNE $C002\nC008 RTS");
    assert_eq!(
        (found.code(), found.changes()),
        (FLASH.into(), vec![(Suspect, "C080", "C000"), (Suspect, "C606", "C006")])
    );
    let found = read("C000 LDX #8\nC002 STX $D020\nC006 BNE $C002\nC008 RTS");
    assert_eq!((found.code(), found.changes()), (FLASH.replace("CA", "F2"), vec![(Unresolved, "C006", "")]));
    let found = read("C000 LDA $C100\nC003 JMP $FFD2\nC100 2A 00");
    assert_eq!((found.code(), found.changes()), ("C000: AD 00 C1 4C D2 FF | C100: 2A 00".into(), vec![]));
}

#[test]
fn memory_that_is_read_but_never_written_is_reported() {
    let found = read("STA $0230\nLDA $0230\nLDA $0220,X\nADC COLOUR\nADC $D012\nADC OWN\nRTS\nOWN .BYTE 1");
    assert_eq!(found.changes(), [(Suspect, "$0220", "")]);
}

#[test]
fn macros_and_pseudo_instructions_are_code() {
    let found =
        read("BLK 8 leaves eight lines blank\n.MACRO PUT\nLDA #%1\nSTA %2\n.ENDM\nPUT 1,BORDER\nRTS\nBLK 8");
    assert_eq!((found.code(), found.changes()), ("2000: A9 01 8D 20 D0 60 70".into(), vec![]));
}

#[test]
fn known_addresses_are_signs_of_the_machine() {
    let dialect = AssemblyDialect::new(&TARGET);
    let affinity = |page| dialect.affinity(&dialect.gather(&Traced::rows(page, 0), true)[0].lines);
    assert_eq!(
        [affinity("STA $D020\nSTX $D020\nJMP $FFD2"), affinity("STA $900F\nSTA HOPPER\nRTS")],
        [2, -2]
    );
}

#[test]
fn a_line_is_parsed_into_tokens() {
    let dialect = AssemblyDialect::new(&TARGET);
    let mut facts = Vec::new();
    assert_eq!(dialect.parse("C000 GO LDA $12,X ; get", Some(&mut facts)), Fit::Whole);
    use Token::*;
    let wanted = [LineNumber, Name, Keyword, Number, Punctuation, Name, Remark].map(Meaning::Token);
    let place = Meaning::Read(typein_machine::Name::new(typein_machine::NameKind::Scalar, "$12"));
    assert_eq!(
        facts.into_iter().map(|fact| fact.meaning).collect::<Vec<_>>(),
        [&wanted[..], &[place]].concat()
    );
    assert_eq!(
        ["LDA ($12,", "10 STA #1"].map(|line| dialect.parse(line, None)),
        [Fit::Prefix, Fit::Dead { at: 3 }]
    );
}
