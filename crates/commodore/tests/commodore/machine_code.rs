//! Machine code that calls the ROM, hooks its vectors or copies it.

use super::*;

fn printed_with(model: &'static dyn Model, source: &str, listing: &str) -> String {
    let mut desk = with_code(model, source, listing);
    assert_eq!(desk.run(60.0), Stop::End, "{}", desk.output());
    squeezed(desk.output())
}

#[test]
fn sys_reads_its_own_parameters() {
    for (model, [comma, number, address, print]) in ALL.into_iter().zip([
        ["AEFD", "AD8A", "B7F7", "BDCD"],
        ["CEFD", "CD8A", "D7F7", "DDCD"],
        ["BEF5", "BD84", "C92D", "CF83"],
    ]) {
        let source =
            format!(" JSR ${comma} / JSR ${number} / JSR ${address} / PHA / TYA / TAX / PLA / JMP ${print}");
        let listing = "10 DEF FNA(X)=X*1000:FOR I=1 TO 2:SYS 828,FNA(I)+LEN(\"AB\"):PRINT:NEXT";
        assert_eq!(printed_with(model, &source, listing), "1002 2002");
    }
}

#[test]
fn machine_code_reads_strings_and_variables() {
    let source = " JSR $AEFD / JSR $AD9E / JSR $B6A3 / PHA / LDY #1 / LDA ($22),Y / JSR $FFD2
        JSR $AEFD / JSR $B08B / PLA / LDY #1 / STA ($47),Y / RTS";
    assert_eq!(printed_with(&C64, source, "10 SYS 828,\"X\"+\"YZ\",N%:PRINT N%"), "Y 3");
}

#[test]
fn usr_works_on_the_accumulator() {
    let source = " JSR $B1AA / INY / JSR $B391 / JSR $BC0C / JSR $BA2B / JMP $BAE2";
    assert_eq!(printed_with(&C64, source, "10 POKE 785,60:POKE 786,3:PRINT 1+USR(USR(1)/10)*2"), "501");
    assert_eq!(fault("10 PRINT USR(0)"), "?ILLEGAL QUANTITY  ERROR IN 10");
}

#[test]
fn a_hooked_output_vector_sees_every_character() {
    let source = " CMP #65 / BNE PASS / LDA #66\nPASS JMP $F1CA";
    let listing = "10 POKE 252,60:POKE 253,3:SYS 900:PRINT \"ABBA\";1";
    let source = format!("{source}\n *=900 / LDA 252 / STA 806 / LDA 253 / STA 807 / RTS");
    assert_eq!(printed_with(&C64, &source, listing), "BBBB 1");
}

#[test]
fn wedges_add_statements() {
    let listing = "10 SYS 828:!:PRINT \"A\";\n20 !:IF 1 THEN PRINT \"B\"";
    let by_vector = " LDA #<NEW / STA $308 / LDA #>NEW / STA $309 / RTS
NEW JSR $73 / CMP #33 / BEQ MINE / JSR $79 / JMP $A7E7
MINE JSR $FFD2 / JSR $73 / JMP $A7AE";
    let in_chrget = " LDA #$4C / STA $7C / LDA #<NEW / STA $7D / LDA #>NEW / STA $7E / RTS
NEW CMP #33 / BEQ MINE / CMP #$3A / BCS OUT / JMP $80
OUT RTS
MINE JSR $FFD2 / JMP $73";
    assert_eq!(printed_with(&C64, by_vector, listing), "!A!B");
    assert_eq!(printed_with(&C64, in_chrget, listing), "!A!B");
    assert!(matches!(with_code(&C64, in_chrget, "10 SYS 828:PRINT 1+!2").run(1.0), Stop::Unsupported(_)));
}

#[test]
fn an_error_handler_may_go_to_a_line() {
    let source = " STX 251 / LDA #30 / STA $14 / LDA #0 / STA $15 / LDX #$FA / TXS / JSR $A8A3 / JMP $A7AE";
    assert_eq!(
        printed_with(&C64, source, "10 POKE 768,60:POKE 769,3\n20 PRINT 1/0\n30 PRINT PEEK(251)"),
        "20"
    );
}

#[test]
fn an_interrupt_handler_runs_beside_basic() {
    for (model, (vector, usual)) in ALL.into_iter().zip([(788, "EA31"), (788, "EABF"), (144, "E455")]) {
        let source = format!(
            " SEI / LDA #<TICK / STA {vector} / LDA #>TICK / STA {vector}+1 / CLI / RTS\nTICK INC 900 / JMP ${usual}"
        );
        let listing = "10 SYS 828:POKE 900,0:T=TI\n20 IF TI<T+50 THEN 20\n30 PRINT INT(PEEK(900)/5)";
        assert_eq!(printed_with(model, &source, listing), "10");
    }
}

#[test]
fn a_handler_that_does_nothing_leaves_basic_at_its_pace() {
    let source = " SEI / LDA #<TICK / STA 788 / LDA #>TICK / STA 789 / CLI / RTS\nTICK JMP $EA31";
    let jiffies = |first: &str| -> f64 {
        let listing = format!("10 {first}\n20 T=TI:FOR I=1 TO 9000:NEXT:PRINT TI-T");
        printed_with(&C64, source, &listing).parse().unwrap()
    };
    assert!((jiffies("SYS 828") / jiffies("REM") - 1.0).abs() < 0.01);
}

#[test]
fn the_roms_may_be_copied_to_ram() {
    let characters =
        "10 POKE 56334,0:POKE 1,51:FOR I=0 TO 15:POKE 12288+I,PEEK(53248+I):NEXT:POKE 1,55:POKE 56334,1
        20 POKE 53272,28:PRINT PEEK(12296)";
    assert_eq!(printed(characters), "28");
    let copy = "10 FOR I=40960 TO 49151:POKE I,PEEK(I):POKE I+16384,PEEK(I+16384):NEXT:POKE 1,53\n";
    assert_eq!(fault(&format!("{copy}20 SYS 58692:POKE 41525,88:WHAT")), "?XYNTAX  ERROR IN 20");
    assert!(fault(&format!("{copy}20 POKE 43037,0:END")).contains("$A81D"));
}

#[test]
fn a_restart_keeps_the_bounds_of_memory_that_were_poked() {
    for (model, listing) in [(ALL[0], "10 POKE 644,16:SYS 64760"), (ALL[1], "10 POKE 644,24:SYS 64824")] {
        let mut desk = Desk::new(model, listing);
        assert_eq!(desk.run(1.0), Stop::End);
        assert!(desk.shows("2047 "), "{:?}", desk.screen());
    }
}

#[test]
fn the_pet_takes_the_older_poke_that_stops_the_clock() {
    let listing =
        "10 POKE 144,49:T=TI:FOR I=1 TO 99:NEXT:PRINT TI-T:POKE 144,46:FOR I=1 TO 99:NEXT:PRINT TI>T";
    assert_eq!(printed_on(&PET, listing), "0 -1");
}

#[test]
fn an_unknown_rom_address_is_named() {
    let stop = Desk::new(&C64, "10 SYS 62000").run(1.0);
    assert!(
        matches!(stop, Stop::Unsupported(fault) if fault.message.contains("$F230") && fault.location == Some(10.into()))
    );
    assert!(matches!(Desk::new(&C64, "10 POKE 828,2:SYS 828").run(1.0), Stop::Error(_)));
}
