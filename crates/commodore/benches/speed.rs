//! How many times faster than the real 64 typein runs BASIC unseen, and machine code with every frame drawn.

use std::hint::black_box;
use std::time::Instant;

use typein_commodore::{C64, C64_BASIC};
use typein_machine::testing::{Desk, bench, rugg_feldman};
use typein_machine::{Dialect, Frame, Model};

const PASSES: u32 = 200_000;

/// Eight wide sprites move and collide, the screen changes, and the rest of each frame waits for the raster.
const SPRITES: &str = "10 V=53248:FOR I=0 TO 62:POKE 960+I,170:NEXT:POKE V+21,255:POKE V+29,255:POKE V+28,15
    20 FOR I=0 TO 7:POKE 2040+I,15:POKE V+2*I,30*I:POKE V+2*I+1,50+18*I:NEXT
    30 FOR I=828 TO 866:READ B:POKE I,B:NEXT:SYS 828
    40 DATA 120,173,18,208,201,251,208,249,162,15,254,0,208,202,16,250,232
    50 DATA 254,0,4,254,0,5,254,0,6,202,208,244,173,30,208,173,31,208,76,61,3,0";
const SPRITE_SECONDS: f64 = 300.0;

/// What a trial play meets: BASIC moves sprites over a blank screen and asks for their collisions.
const BASIC_SPRITES: &str = "10 V=53248:FOR I=0 TO 62:POKE 960+I,170:NEXT:POKE V+21,15
    20 FOR I=0 TO 3:POKE 2040+I,15:POKE V+2*I+1,60+40*I:NEXT
    30 FOR X=0 TO 255:POKE V+2*(X AND 3),X:C=PEEK(V+30) OR PEEK(V+31):NEXT:GOTO 30";

fn main() {
    for number in 1..=8 {
        // The first would be over too soon to time.
        let passes = if number == 1 { 10 * PASSES } else { PASSES };
        bench(&format!("Rugg/Feldman {number}"), Desk::new(&C64, &rugg_feldman(number, passes)), 1e6);
    }
    let mut desk = Desk::new(&C64, SPRITES);
    desk.io.frame = Some(Frame::new(C64.spec().width, C64.spec().height));
    bench("sprites, drawn", desk, SPRITE_SECONDS);
    bench("sprites in BASIC, unseen", Desk::new(&C64, BASIC_SPRITES), SPRITE_SECONDS);

    let mut game = Desk::game(&C64, "bagels");
    game.run(5.0);
    time_each("fork", || game.machine.fork());
    let line = "120 IF X>5 AND A$<>\"{DOWN}Y\" THEN POKE V+21,PEEK(V+21) OR 1:GOSUB 400";
    time_each("parsing a line", || C64_BASIC.parse(black_box(line), None));
}

fn time_each<T>(name: &str, work: impl Fn() -> T) {
    let start = Instant::now();
    (0..PASSES).for_each(|_| _ = black_box(work()));
    println!("{name:24} {:8.0} ns", start.elapsed().as_secs_f64() * 1e9 / f64::from(PASSES));
}
