//! The operating system: the editor, the keyboard, CIO and the interrupts.

use typein_machine::{Disk, Key, Stop};

use crate::{desk, machine_code, output, peek, prompt, typing, with_code};

#[test]
fn a_line_on_the_screen_can_be_edited_and_entered_again() {
    let mut desk = prompt(Disk::default());
    desk.press("10 PR. 12\n{CLEAR}L.\n{UP}{UP}{UP}");
    desk.press(&"{RIGHT}".repeat(9)).press("{INSERT}4{RIGHT}{DELETE}\n{CLEAR}RUN\n");
    assert_eq!(desk.run(9.0), Stop::Input);
    assert_eq!(desk.screen(), ["  RUN", "  41", "  READY"]);
}

#[test]
fn the_prompt_refuses_stops_continues_saves_and_loads() {
    let mut desk = prompt(Disk::default());
    desk.press(
        "10 ? 1:STOP\n20 ? 2\n30 ? )\n30\nRUN\nCONT\nSAVE \"D:A\"\nNEW\n{CLEAR}LIST\nLOAD \"D:A\"\nLIST 20\n",
    );
    assert_eq!(desk.run(20.0), Stop::Input);
    assert!(
        desk.output().contains("30 ERROR-   ? )\n1\n\nSTOPPED AT LINE 10\n2\n\nREADY\n"),
        "{}",
        desk.output()
    );
    assert_eq!(
        desk.screen(),
        ["  LIST", "  READY", "  LOAD \"D:A\"", "  READY", "  LIST 20", "  20 ? 2", "  READY"]
    );
}

#[test]
fn text_that_wraps_pushes_the_rows_below_it_down() {
    let mut desk = desk("10 POSITION 2,1:? \"BELOW\":POSITION 36,0:? \"WRAPPED\";");
    desk.run(1.0);
    assert_eq!(desk.screen(), [format!("{:36}WRAP", ""), "  PED".into(), "  BELOW".into()]);
}

#[test]
fn the_text_window_scrolls_under_the_picture() {
    let mut desk = desk("10 GRAPHICS 2:? #6;\"big\":FOR I=1 TO 5:? I:NEXT I");
    desk.run(1.0);
    assert_eq!(desk.screen(), ["BIG", "  3", "  4", "  5"]);
}

#[test]
fn every_mode_has_its_true_address() {
    let listing = "10 DIM D(31):FOR M=0 TO 31:GRAPHICS M:D(M)=PEEK(560)+256*PEEK(561):NEXT M
        20 FOR M=0 TO 31:? D(M);\" \";:NEXT M";
    let wanted = "39968 40286 40536 40526 40266 39786 38786 36770 32848 32822 32822 32822 39806 40296 36690 32848 \
        39968 40288 40540 40528 40264 39784 38776 36760 32822 32822 32822 32822 39808 40300 36664 32822";
    assert_eq!(output(listing), wanted);
}

#[test]
fn keys_are_characters_and_codes() {
    let listing =
        "10 OPEN #1,4,0,\"K:\":FOR I=1 TO 5:GET #1,K:? K;\" \";:NEXT I:? PEEK(764);\" \";PEEK(53279)";
    assert_eq!(typing(listing, "a{CAPS}A{CTRL-A}{INVERSE}!{UP}L{SELECT}"), "65 97 1 161 28 0 5");
}

#[test]
fn a_held_key_repeats_after_a_delay() {
    let mut desk = desk("10 OPEN #1,4,0,\"K:\"\n20 GET #1,K:? CHR$(K);:GOTO 20");
    desk.io.keys.attend();
    desk.io.keys.press(Key::Char('X'), 0);
    let counts = [0.5, 0.75].map(|seconds| (desk.run(seconds), desk.output().len()).1);
    assert_eq!(counts, [1, 6]);
}

#[test]
fn joysticks_and_paddles_reach_their_shadows() {
    let mut desk =
        desk("10 FOR I=1 TO 30:NEXT I:? STICK(0);STRIG(0);\" \";STICK(1);\" \";PEEK(54016);\" \";PADDLE(0)");
    desk.io.keys.set_paddle(0, 255);
    desk.press("{JOY UP LEFT FIRE 1}").run(1.0);
    assert_eq!(desk.output(), "100 15 250 1\n");
    assert!(desk.io.keys.joystick_read(0).is_some());
}

#[test]
fn break_stops_a_program_unless_it_is_disabled() {
    assert_eq!(typing("10 GOTO 10", "{WAIT 1}{BREAK}"), "\nSTOPPED AT LINE 10");
    assert_eq!(
        desk("10 POKE 16,64:POKE 53774,64\n20 GOTO 20").press("{WAIT 1}{BREAK}").run(3.0),
        Stop::Budget
    );
}

#[test]
fn reset_returns_to_text_and_keeps_the_program() {
    let mut desk = prompt(Disk::default());
    desk.press("10 GR.24:POKE 559,0:POKE 54286,0\n20 G.20\nRUN\n{WAIT 1}{RESET}L.20\n").run(9.0);
    assert_eq!(desk.screen(), ["  READY", "  L.20", "  20 GOTO 20", "  READY"]);
    assert_eq!((peek(&desk, 559), peek(&desk, 87)), (34, 0));
}

#[test]
fn a_program_can_add_a_device() {
    let source = "PLA\n LDX #'N'\n LDA #>TABLE\n LDY #<TABLE\n JMP $E486
        TABLE .WORD FINE-1,FINE-1,GET-1,PUT-1,FINE-1,FINE-1
        PUT STA $CB\nGET LDA $CB\n ASL A\nFINE LDY #1\n RTS";
    let mut desk = with_code("10 X=USR(1536):OPEN #1,12,0,\"N:\":PUT #1,21:GET #1,X:? X", source);
    assert_eq!((desk.run(1.0), desk.output()), (Stop::End, "42\n"));
}

#[test]
fn cio_cuts_a_record_that_is_too_long() {
    let source =
        "LDX #0\n LDA #5\n STA ICCOM\n LDA #$80\n STA ICBAL\n STX ICBAH\n LDA #3\n STA ICBLL\n STX ICBLH
        JSR CIOV\n STY $83\n RTS";
    let mut desk = machine_code(source);
    assert_eq!(desk.press("HELLO\n").run(2.0), Stop::End);
    assert_eq!([0x80, 0x81, 0x82, 0x83].map(|address| peek(&desk, address)), [b'H', b'E', 155, 137]);
}

#[test]
fn both_stages_of_the_vertical_blank_can_be_hooked() {
    let source =
        "LDA #6\n LDX #>NOW\n LDY #<NOW\n JSR SETVBV\n LDA #7\n LDX #>LATER\n LDY #<LATER\n JSR SETVBV
        WAIT LDA RTCLOK+2\n CMP #10\n BNE WAIT\n INC CRITIC\nSTAY JMP STAY
        NOW INC $80\n JMP SYSVBV\nLATER INC $81\n JMP XITVBV";
    let mut desk = machine_code(source);
    desk.run(1.01);
    assert_eq!([20, 0x80, 0x81].map(|address| peek(&desk, address)), [60, 60, 10]);
}

#[test]
fn the_system_runs_from_a_copy_in_ram() {
    let source = "PLA\n SEI\n LDY #0\n STY NMIEN\n STY $CB\n LDX #$C0
        PAGE STX $CC\nBYTE LDA ($CB),Y\n DEC PORTB\n STA ($CB),Y\n INC PORTB\n INY\n BNE BYTE
        INX\n CPX #$D0\n BNE ON\n LDX #$D8\nON TXA\n BNE PAGE\n DEC PORTB\n LDA #$40\n STA NMIEN\n CLI\n RTS";
    let mut desk = with_code("10 POKE 57344,1:? PEEK(57344);:X=USR(1536):POKE 57344,2:? PEEK(57344)", source);
    assert_eq!((desk.run(2.0), desk.output()), (Stop::End, "02\n"));
}

#[test]
fn the_editor_and_the_keyboard_answer_at_their_unpublished_addresses() {
    let source = "PLA\n JSR $F2FD\n JSR $F2B0\n JSR $F6E2\n JMP $F6A4";
    let mut desk = with_code("10 X=USR(1536):?", source);
    assert_eq!((desk.press("AB").run(2.0), desk.output()), (Stop::End, "AB\n"));
}

#[test]
fn the_international_set_differs_in_its_29_accented_letters() {
    let desk = desk("10 END");
    let glyph = |set: u16, code: u16| Vec::from_iter((0..8).map(|row| peek(&desk, set + 8 * code + row)));
    assert_eq!((0..128).filter(|&code| glyph(52224, code) != glyph(57344, code)).count(), 29);
}

/// Sends a command for a sector to the first drive, and prints the status.
const DISK_REQUEST: &str =
    "90 POKE 769,1:POKE 770,C:POKE 772,128:POKE 773,6:POKE 779,INT(S/256):POKE 778,S-256*PEEK(779)
    91 X=USR(1536):? PEEK(771);\" \";:RETURN";

#[test]
fn the_drive_gives_its_status_and_the_sectors_of_its_files() {
    let listing = r#"10 OPEN #1,8,0,"D:NOTE":? #1;"HI":CLOSE #1:C=83:GOSUB 90:? PEEK(746)
        20 C=82:S=361:GOSUB 90:FOR I=5 TO 8:? CHR$(PEEK(1664+I));:NEXT I:?
        30 S=PEEK(1667):GOSUB 90:? CHR$(PEEK(1664));PEEK(1664+127)
        40 C=87:GOSUB 90:C=82:S=721:GOSUB 90:END"#;
    let mut desk = with_code(&format!("{listing}\n{DISK_REQUEST}"), "PLA\n JMP DSKINV");
    assert_eq!((desk.run(9.0), desk.output().trim_end()), (Stop::End, "1 16\n1 NOTE\n1 H3\n1 139"));
}

#[test]
fn a_device_that_is_not_there_times_out() {
    let mut desk = machine_code("LDA #$50\n STA DDEVIC\n LDA #1\n STA DUNIT\n JSR SIOV\n STY $80\n RTS");
    assert_eq!((desk.run(1.0), peek(&desk, 0x80)), (Stop::End, 138));
}

#[test]
fn what_the_system_lacks_is_named() {
    let write = format!("10 POKE 1664,1:C=87:S=700:GOSUB 90\n{DISK_REQUEST}");
    for (listing, what) in [("10 X=USR(63000)", "$F618"), (&write, "sectors can be written")] {
        let Stop::Unsupported(fault) = with_code(listing, "PLA\n JMP DSKINV").run(1.0) else {
            panic!("{what}")
        };
        assert!(fault.message.contains(what), "{}", fault.message);
    }
}
