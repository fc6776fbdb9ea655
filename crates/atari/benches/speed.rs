//! How many times faster than the real Atari typein runs with every frame drawn, for four kinds of work.

use typein_atari::{Atari, AtariTurbo};
use typein_machine::testing::{Desk, bench};
use typein_machine::{Frame, Model};

const TEXT: &str = "10 FOR I=1 TO 1E9:A=I/2*3+4-5:? A;\" \";:NEXT I";

/// A bit map with an interrupt on every row.
const INTERRUPTS: &str = "10 GRAPHICS 23:D=PEEK(560)+256*PEEK(561):FOR I=6 TO 100:POKE D+I,141:NEXT I
    20 FOR I=1536 TO 1547:READ B:POKE I,B:NEXT I:POKE 512,0:POKE 513,6:POKE 54286,192
    30 DATA 72,173,11,212,141,10,212,141,26,208,104,64
    40 COLOR 4*RND(0):DRAWTO 159*RND(0),95*RND(0):GOTO 40";

/// Turbo-BASIC XL's blocks, procedures and block moves.
const TURBO: &str =
    "10 GRAPHICS 7:S=DPEEK(88):DO:I=%0:REPEAT:EXEC STEP:I=I+%1:UNTIL I=50:MOVE S+40,S,400:LOOP
    20 PROC STEP:IF I MOD %2:COLOR I&%3:ELSE:PLOT RAND(160),I:ENDIF:ENDPROC";

const SECONDS: f64 = 1000.0;

fn main() {
    let mut game = Desk::game(&Atari, "invaders");
    game.press(&format!("{{JOY FIRE {SECONDS}}}"));
    for (name, mut desk) in [
        ("text", Desk::new(&Atari, TEXT)),
        ("interrupts", Desk::new(&Atari, INTERRUPTS)),
        ("invaders", game),
        ("turbo", Desk::new(&AtariTurbo, TURBO)),
    ] {
        desk.io.frame = Some(Frame::new(Atari.spec().width, Atari.spec().height));
        bench(name, desk, SECONDS);
    }
}
