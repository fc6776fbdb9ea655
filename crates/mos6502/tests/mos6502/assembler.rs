//! Source, in the notations of every assembler that is read.

use typein_mos6502::{Assembler, FAULT_OPCODE, Problem, Pseudo};

pub fn assembler() -> Assembler {
    Assembler::new().origin(0x1000).symbols([("CHROUT", 0xFFD2), ("PTR", 0xFB)])
}

#[track_caller]
fn check(source: &str, wanted: &str) {
    let assembly = assembler().assemble(source);
    assert_eq!(assembly.errors, [], "{source}");
    let bytes = assembly.segments.iter().flat_map(|segment| &segment.bytes);
    assert_eq!(bytes.map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" "), wanted, "{source}");
}

fn problems(source: &str) -> Vec<(usize, Problem)> {
    assembler().assemble(source).errors.into_iter().map(|error| (error.line, error.problem)).collect()
}

#[test]
fn every_addressing_mode() {
    check("inx : asl : asl a : lda #1 : lda 2 : lda 3,x : ldx 4 , y", "E8 0A 0A A9 01 A5 02 B5 03 B6 04");
    check("LDA 256 : LDA 256,X : LDA 5,Y : JMP (256)", "AD 00 01 BD 00 01 B9 05 00 6C 00 01");
    check("LDA (6,X) : LDA (PTR), Y : BNE *", "A1 06 B1 FB D0 FE");
}

#[test]
fn page_zero_is_used_only_for_a_value_already_known() {
    check("LDA LATE \n LATE = 5 \n LDA LATE \n STX LATE,Y", "AD 05 00 A5 05 96 05");
    check("LDA $00FB : LDA !PTR : LDA *LATE \n LATE .DE 9", "AD FB 00 AD FB 00 A5 09");
    check("LDA PTR \n PTR .BYTE 0", "AD 03 10 00");
}

#[test]
fn expressions() {
    check(
        ".BYTE 1+2*3, (1+2)*3, [8-2]/3, %101, @17, 'A, 'B', -1, $F0!1, 1<<4",
        "07 09 02 05 0F 41 42 FF F1 10",
    );
    check("T=$12FF \n .BYTE <T+1, >T+1, T+1&255, T+1/256", "00 13 00 13");
    check("LDA #L,CHROUT : LDA #H,CHROUT : LDA #/CHROUT : LDA (1+2)*2", "A9 D2 A9 FF A9 FF A5 06");
    check("A1 = A2 + 1 \n A2 = A3 + 1 \n A3 = 1 \n .BYTE A1", "03");
}

#[test]
fn comments_need_no_semicolon() {
    check("* banner\n10 LDA #'; ; a semicolon\n20 RTS all done\n30 STA PTR - keep it", "A9 3B 60 85 FB");
}

#[test]
fn data_directives() {
    check(".BYTE \"HI, \",13 \n .ASC 'OK' \n .TEXT \"OPEN", "48 49 2C 20 0D 4F 4B 4F 50 45 4E");
    check(".WORD $1234,* \n .DBYTE $1234 \n DA 1 \n DDB 1", "34 12 00 10 12 34 01 00 00 01");
    check("HEX 01AB,02 \n .BY 1 2 'C' \n DCI \"AB\" \n .DS 2,7", "01 AB 02 01 02 43 41 C2 07 07");
    check(".SBYTE \"A a\" \n .SBYTE +$80,\"A\" \n .SCREEN \"A1\"", "21 00 61 A1 01 31");
}

#[test]
fn origins_and_gaps_make_segments() {
    let assembly = assembler().assemble("*=$80\nA1 *=*+2\nA2 .DS 1\nGO ORG $600\nRTS\n.DS 4\nRTS\n.END\nRTS");
    assert_eq!(["a1", "a2", "go"].map(|name| assembly.symbol(name)), [0x80, 0x82, 0x600].map(Some));
    let placed: Vec<_> = assembly.lines.iter().map(|placed| (placed.line, placed.address)).collect();
    assert_eq!((placed, assembly.segments.len()), (vec![(5, 0x600), (7, 0x605)], 2));
}

#[test]
fn words_that_name_directives_may_be_labels() {
    check("JMP END \n HEX LDA #1 \n BNE HEX \n END RTS", "4C 07 10 A9 01 D0 FC 60");
    check("BEQ END \n END \n RTS", "F0 00 60");
}

#[test]
fn local_labels_belong_to_the_label_before() {
    check("ONE NOP\n:L BNE :L\nTWO: BNE :L\n:L BNE @M\n@M RTS", "EA D0 FE D0 00 D0 00 60");
}

#[test]
fn macros_and_conditions() {
    let mac65 =
        ".MACRO WAIT\n LDX #%1\nL DEX\n BNE L\n .IF %0>1\n LDA #%11\n .ENDIF\n .ENDM\n WAIT 5\n WAIT 6,0";
    check(mac65, "A2 05 CA D0 FD A2 06 CA D0 FD A9 03");
    check("PUT MAC\n LDA ]1\n STA ]2\n <<<\n PUT #1;$400 ; go", "A9 01 8D 00 04");
    check(" DO 0\n NOP\n ELSE\n RTS\n FIN", "60");
    assert_eq!(problems("M MAC\n M\n EOM\n M"), [(4, Problem::TooLarge("the macro"))]);
}

#[test]
fn a_family_adds_pseudo_instructions() {
    let expand = |_: &str, operand: &str| match operand {
        "" => Err("JVB needs an address".to_owned()),
        _ => Ok(format!(".BYTE 65\n.WORD {operand}")),
    };
    let assembly = assembler()
        .pseudo(Pseudo { names: &["JVB"], before_jump: &[], expand })
        .assemble("TOP JVB TOP ; again\njvb");
    assert_eq!(assembly.segments[0].bytes, [65, 0x00, 0x10, FAULT_OPCODE]);
    assert_eq!(assembly.errors[0].to_string(), "line 2: JVB needs an address");
}

#[test]
fn faults_name_their_line_and_cause() {
    for (source, problem) in [
        ("LDQ #1", Problem::UnknownOperation("LDQ".into())),
        ("STA #1", Problem::NoSuchMode("STA")),
        ("LDA (PTR),X", Problem::NoSuchMode("LDA")),
        ("LDA", Problem::Expected("an operand")),
        ("LDA #256", Problem::NotAByte(256)),
        ("LDA (CHROUT),Y", Problem::NotAByte(0xFFD2)),
        ("JMP 70000", Problem::NotAWord(70000)),
        ("JMP NOWHERE", Problem::Undefined("NOWHERE".into())),
        ("TOP NOP", Problem::Redefined("TOP".into())),
        ("BNE *+130", Problem::BranchTooFar(128)),
        ("LDA 1/0", Problem::DivisionByZero),
        ("*=$FFFF : LDA #1", Problem::PastEndOfMemory),
        (".ENDIF", Problem::Unbalanced(".ENDIF")),
    ] {
        assert_eq!(problems(&format!("TOP NOP\n{source}")), [(2, problem)], "{source}");
    }
}

#[test]
fn a_branch_out_of_reach_is_never_wrapped() {
    assert_eq!(assembler().assemble("BNE *-127").segments[0].bytes, [FAULT_OPCODE; 2]);
    check("BNE *-126", "D0 80");
}
