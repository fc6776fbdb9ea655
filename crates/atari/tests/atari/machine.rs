//! What every model promises: the same run however it is watched, and a probe.

use typein_atari::Atari;
use typein_machine::testing::{Desk, assert_deterministic, program};
use typein_machine::{Disk, Location, Model, Setup, Stop};

use crate::{assembled, desk, machine_code, peek, with_code};

#[test]
fn watching_changes_nothing() {
    let playing = || {
        let mut desk = Desk::game(&Atari, "invaders");
        desk.press("{WAIT 5}{JOY RIGHT FIRE 5}");
        desk
    };
    assert_deterministic(playing, 11.0);

    let timer =
        "PLA\n LDA #<TICK\n STA VTIMR1\n LDA #>TICK\n STA VTIMR1+1\n LDA #$C1\n STA POKMSK\n STA IRQEN\n RTS
        TICK INC $CB\n LDA $CB\n STA HPOSP0\n STA GRAFP0\n PLA\n RTI";
    let listing =
        "10 SOUND 0,40,4,8:X=USR(1536):INPUT A\n20 ? RND(0);PEEK(53252);CHR$(253):POKE 53278,0:GOTO 20";
    let interrupted = || {
        let mut desk = with_code(listing, timer);
        desk.press("{HOLD 1 1}\n");
        desk
    };
    assert_deterministic(interrupted, 3.0);
}

#[test]
fn the_probe_halts_before_lines_and_instructions() {
    let mut desk = desk("10 FOR I=1 TO 2\n20 ? I;:NEXT I\n30 END");
    (desk.io.probe.breakpoints, desk.io.probe.trace) = ([30].into(), Some(Vec::new()));
    assert_eq!(
        (desk.run(1.0), desk.output(), desk.machine.location()),
        (Stop::Break, "12", Some(Location::from(30)))
    );
    assert_eq!((desk.run(1.0), desk.io.probe.trace.take()), (Stop::End, Some(vec![10, 20, 20, 30])));

    let mut desk = machine_code("INC $80\n INC $80\n RTS");
    desk.io.probe.stepping = true;
    let steps = [(); 3].map(|()| (desk.run(1.0), desk.machine.location().unwrap().line, peek(&desk, 0x80)));
    assert_eq!(steps, [(Stop::Break, 1, 0), (Stop::Break, 2, 1), (Stop::Break, 3, 2)]);
    assert_eq!(desk.run(1.0), Stop::End);
}

#[test]
fn commands_can_be_typed_before_loading() {
    let program = program(&Atari, &[("P", "10 ? PEEK(129)")]);
    let before = |command: &str| Setup { before: vec![command.into()], ..Setup::default() };
    let mut desk = Desk::with(&Atari, &program, &before("POKE 744,64:NEW"), Disk::default());
    assert_eq!((desk.machine.now(), desk.run(1.0), desk.screen()), (0, Stop::End, vec!["  64".to_owned()]));
    for command in ["POKE 1", "POKE 1,999", "FOR I=0 TO 1 STEP 0:NEXT I"] {
        assert!(Atari.boot(&program, &before(command), &mut Disk::default()).is_err(), "{command}");
    }
}

#[test]
fn machine_code_starts_where_it_is_told_and_may_end_in_any_way() {
    for ending in ["RTS", "PLA\n RTS", "RTI", "BRK"] {
        let setup = Setup { start: Some(0x0602), ..Setup::default() };
        let program = assembled(&format!("INC $80\n INC $80\n {ending}")).into();
        let mut desk = Desk::with(&Atari, &program, &setup, Disk::default());
        assert_eq!((desk.run(1.0), peek(&desk, 0x80)), (Stop::End, 1), "{ending}");
    }
}

#[test]
fn the_seed_decides_rnd() {
    let printed = [1, 1, 2].map(|seed| {
        let setup = Setup { seed, ..Setup::default() };
        let mut desk = Desk::with(&Atari, &program(&Atari, &[("P", "10 ? RND(0)")]), &setup, Disk::default());
        desk.run(1.0);
        desk.io.output.take()
    });
    assert!(printed[0] == printed[1] && printed[1] != printed[2], "{printed:?}");
}

#[test]
fn a_loop_that_waits_ends_at_the_same_cycle_however_it_is_run() {
    for wait in
        ["LDA RTCLOK+2\n CMP #9\n BNE WAIT", "LDA VCOUNT\n CMP #99\n BNE WAIT", "LDX CH\n INX\n BEQ WAIT"]
    {
        let waiting = || {
            let mut desk = machine_code(&format!("WAIT {wait}\n LDA RANDOM\n STA $80\n RTS"));
            desk.press("{WAIT 0.5}A");
            desk
        };
        assert_deterministic(waiting, 2.0);
        let (mut skipping, mut traced) = (waiting(), waiting());
        traced.io.probe.trace = Some(Vec::new());
        assert_eq!([skipping.run(2.0), traced.run(2.0)], [Stop::End, Stop::End]);
        assert_eq!(
            (peek(&skipping, 0x80), skipping.machine.now()),
            (peek(&traced, 0x80), traced.machine.now())
        );
    }
}
