//! Pictures, sound, timers and joysticks.

use typein_machine::Frame;
use typein_machine::testing::{SAMPLE_RATE, assert_deterministic, pitch};

use super::*;

fn picture(model: &'static dyn Model, listing: &str) -> Frame {
    let mut desk = Desk::new(model, listing);
    assert_eq!(desk.run(120.0), Stop::End);
    desk.machine.picture()
}

/// The eight pixels at the top left of the 64's screen.
fn corner(listing: &str) -> Vec<u8> {
    picture(&C64, listing).row(35)[32..40].to_vec()
}

const SOLID_SPRITE: &str = "1 V=53248:FOR I=832 TO 894:POKE I,255:NEXT:POKE 2040,13:POKE 2041,13\n";

#[test]
fn every_graphics_mode_has_its_colours() {
    let shape = "1 POKE 53272,28:POKE 12296,27:POKE 1024,1:POKE 53282,2:POKE 53283,3:POKE 55296,13\n";
    assert_eq!(corner(shape), [6, 6, 6, 13, 13, 6, 13, 13]);
    assert_eq!(corner(&format!("{shape}2 POKE 53270,216")), [6, 6, 2, 2, 3, 3, 5, 5]);
    assert_eq!(corner(&format!("{shape}2 POKE 53265,91:POKE 1024,129")), [3, 3, 3, 13, 13, 3, 13, 13]);
    assert_eq!(corner(&format!("{shape}2 POKE 53270,202")), [6, 6, 6, 6, 6, 13, 13, 6]);
    assert_eq!(corner(&format!("{shape}2 POKE 53265,11")), [14; 8]);
    let bitmap = "1 POKE 53272,24:POKE 53265,59:POKE 8192,27:POKE 1024,18:POKE 55296,7\n";
    assert_eq!(corner(bitmap), [2, 2, 2, 1, 1, 2, 1, 1]);
    assert_eq!(corner(&format!("{bitmap}2 POKE 53270,216")), [6, 6, 1, 1, 2, 2, 7, 7]);
    assert_eq!(corner("1 POKE 56576,2:POKE 17408,0:POKE 20480,240"), [14, 14, 14, 14, 6, 6, 6, 6]);
}

#[test]
fn a_sprite_has_its_place_size_and_depth() {
    let extent = |pokes: &str| {
        let frame = picture(&C64, &format!("{SOLID_SPRITE}2 POKE V,30:POKE V+1,60:POKE V+21,1:{pokes}"));
        let white = Vec::from_iter((0..frame.pixels.len()).filter(|&at| frame.pixels[at] == 1));
        (white[0] % 384, white[0] / 384, white.len())
    };
    assert_eq!(extent(""), (38, 45, 24 * 21));
    assert_eq!(extent("POKE V+23,1:POKE V+29,1:POKE V+16,1"), (294, 45, 48 * 42));
    assert_eq!(extent("POKE V+27,1:POKE 1106,160"), (38, 45, 24 * 21 - 64));
}

#[test]
fn collisions_are_found_with_no_frames_drawn() {
    let listing = "2 POKE V,100:POKE V+1,100:POKE V+2,124:POKE V+3,120:POKE V+21,3:GOSUB 9
        3 POKE V+2,123:GOSUB 9:POKE V+2,200:POKE 1024+7*40+10,46:GOSUB 9:END
        9 X=PEEK(V+30)+PEEK(V+31):FOR I=1 TO 30:NEXT:PRINT PEEK(V+30);PEEK(V+31):RETURN";
    assert_eq!(printed(&format!("{SOLID_SPRITE}{listing}")), "0 0 3 0 0 1");
}

pub const RASTER_SPLIT: &str = " SEI / LDA #$7F / STA $DC0D / LDA #$1B / STA $D011 / LDA #100 / STA $D012
    LDA #<SPLIT / STA $314 / LDA #>SPLIT / STA $315 / LDA #1 / STA $D01A / STA $D019 / CLI / RTS
SPLIT LDA #1 / STA $D019 / LDA $D012 / CMP #150 / BCS LOWER / LDA #2 / STA $D020 / LDA #200 / STA $D012 / JMP $EA81
LOWER LDA #0 / STA $D020 / LDA #100 / STA $D012 / JMP $EA31";

/// A line that is drawn is worked by itself, and the others are counted off together.
#[test]
fn drawing_changes_nothing_while_the_video_registers_are_written_at_random() {
    let listing =
        "10 V=53248:FOR I=0 TO 62:POKE 960+I,RND(1)*256:POKE 2040+(I AND 7),15:PRINT I;I*I;:NEXT:SYS 828
        20 POKE V+RND(1)*16,RND(1)*256:POKE V+17,16+RND(1)*16:POKE V+21+2*INT(RND(1)*2),RND(1)*256
        30 POKE 49152+N,PEEK(V+30):POKE 49153+N,PEEK(V+31):POKE 49154+N,PEEK(V+18):N=N+3:SYS 828:GOTO 20";
    let code = " LDX #0\nLOOP LDA $D012 / ADC $D011 / ADC $CF00,X / STA $CF00,X / INX / BNE LOOP / RTS";
    for pal in [false, true] {
        let start = || with_code_in(set_up(&C64, listing, Setup { pal, ..Setup::default() }), code);
        let mut desk = start();
        assert_eq!(desk.run(20.0), Stop::Budget);
        assert!((0..100).any(|pass| desk.machine.peek(49153 + 3 * pass) != Some(0)), "nothing collided");
        assert_deterministic(start, 20.0);
    }
}

#[test]
fn a_raster_interrupt_splits_the_screen_while_basic_runs() {
    let mut desk = with_code(&C64, RASTER_SPLIT, "10 SYS 828:T=TI\n20 X=SIN(X)+1:IF TI<T+60 THEN 20");
    assert_eq!(desk.run(2.0), Stop::End);
    let frame = desk.machine.picture();
    let red = Vec::from_iter((0..272).filter(|&y| frame.pixel(0, y) == 2));
    assert_eq!((red[0] + 16, red.len()), (101, 100));
}

#[test]
fn the_video_chip_takes_its_cycles_from_machine_code() {
    let seconds = |control: u8| {
        let source = " SEI / LDY #0\nOUTER LDX #0\nINNER DEX / BNE INNER / DEY / BNE OUTER / RTS";
        let mut desk = with_code(&C64, source, &format!("10 POKE 53265,{control}:SYS 828"));
        desk.run(2.0);
        desk.seconds()
    };
    assert!((seconds(27) / seconds(11) - 1.064).abs() < 0.005, "{}", seconds(27) / seconds(11));
}

#[test]
fn the_vic_20_moves_and_colours_its_picture() {
    let frame = picture(
        &VIC20,
        "10 POKE 36879,42:POKE 36869,255:POKE 7168,27:POKE 7680,0:POKE 38400,13:POKE 36878,112",
    );
    assert_eq!(frame.row(24)[23..32], [2, 2, 2, 2, 2, 5, 5, 7, 7]);
    let moved = picture(&VIC20, "10 POKE 36864,6:POKE 36865,26");
    assert_eq!([(27, 26), (28, 25), (28, 26)].map(|(x, y)| moved.pixel(x, y)), [3, 3, 1]);
}

fn tone(model: &'static dyn Model, pokes: &str) -> Vec<i16> {
    let mut desk = Desk::new(model, &format!("10 S=54272:{pokes}\n20 GOTO 20"));
    desk.run(0.3);
    desk.listen(0.5).split_off(4000)
}

fn loudness(samples: &[i16]) -> i16 {
    samples.iter().map(|sample| sample.saturating_abs()).max().unwrap()
}

const SID_440: &str = "POKE S+24,15:POKE S,49:POKE S+1,28:POKE S+3,8:POKE S+6,240";

#[test]
fn each_machine_plays_the_right_pitch() {
    for (model, pokes, hertz) in [
        (ALL[0], format!("{SID_440}:POKE S+4,17"), 440.0),
        (ALL[0], format!("{SID_440}:POKE S+4,33"), 440.0),
        (ALL[0], format!("{SID_440}:POKE S+4,65"), 440.0),
        (ALL[0], format!("{SID_440}:POKE S+15,20:POKE S+4,35"), 312.1),
        (ALL[1], "POKE 36878,15:POKE 36876,219".into(), 443.9),
        (ALL[2], "POKE 59467,16:POKE 59466,15:POKE 59464,140".into(), 440.1),
    ] {
        let heard = pitch(&tone(model, &pokes), SAMPLE_RATE);
        assert!((heard - hertz).abs() < 2.0, "{pokes}: {heard}");
    }
}

#[test]
fn a_full_chord_on_the_vic_20_is_louder_than_one_note() {
    let level =
        |last| loudness(&tone(&VIC20, &format!("POKE 36878,15:FOR I=0 TO {last}:POKE 36874+I,200+I:NEXT")));
    assert!(level(3) > level(0));
}

#[test]
fn the_filter_and_the_envelope_shape_the_sound() {
    let level = |pokes: &str| loudness(&tone(&C64, &format!("{SID_440}:POKE S+4,17:{pokes}")));
    let open = level("");
    assert!(open > 5000);
    assert!(level("POKE S+23,1:POKE S+22,255:POKE S+24,31") > open / 10 * 9);
    assert!(level("POKE S+23,1:POKE S+22,255:POKE S+24,79") < open / 10);
    assert!(level("POKE S+4,16") < 10);
}

#[test]
fn voice_three_can_be_read() {
    let listing = "10 S=54272:POKE S+15,255:POKE S+20,160:POKE S+18,129:DIM N(255)
        20 FOR I=1 TO 200:R=PEEK(S+27):K=K-(N(R)=0):N(R)=1:NEXT:PRINT K>100;PEEK(S+28)";
    assert_eq!(printed(listing), "-1 170");
}

#[test]
fn the_time_of_day_runs_once_it_is_set() {
    let listing = "10 POKE 56331,17:POKE 56330,89:POKE 56329,89:POKE 56328,0:T=TI
        20 IF TI<T+130 THEN 20\n30 PRINT PEEK(56331);PEEK(56330);PEEK(56329);PEEK(56328)";
    assert!(printed(listing).starts_with("146 0 1 "));
}

#[test]
fn a_timer_of_the_second_cia_causes_nmis() {
    let source = " PHA / INC 251 / LDA $DD0D / PLA / RTI";
    let listing = "10 POKE 792,60:POKE 793,3:POKE 56580,232:POKE 56581,3:POKE 56582,99:POKE 56583,0
        20 POKE 56589,130:POKE 56591,81:POKE 56590,17\n30 GOTO 30";
    let mut desk = with_code(&C64, source, listing);
    desk.run(2.1);
    assert_eq!(desk.machine.peek(251), Some(20));
}

#[test]
fn joysticks_and_paddles_are_read() {
    let read = |model, formula: &str, keys: &str| {
        let mut desk =
            Desk::new(model, &format!("10 POKE 37154,127:FOR I=1 TO 2:PRINT \"{{CLR}}\"{formula}:NEXT"));
        desk.io.keys.set_paddle(0, 55);
        desk.press(keys).run(1.0);
        squeezed(&desk.screen()[0])
    };
    assert_eq!(read(&C64, "PEEK(56320);PEEK(54297)", "{JOY UP FIRE 1}"), "110 200");
    assert_eq!(read(&C64, "PEEK(56321)", "{JOY LEFT 1}"), "251");
    assert_eq!(read(&C64, "PEEK(56321);PEEK(56320)", "{JOY2 LEFT 1}"), "255 123");
    assert_eq!(read(&VIC20, "PEEK(37137);PEEK(37152);PEEK(36872)", "{JOY RIGHT FIRE 1}"), "94 119 200");
}
