//! The prompt, the break keys, the setup, the views, and what every model must pass.

use typein_machine::testing::assert_deterministic;
use typein_machine::{Program, Script, View};

use super::*;

fn at_prompt(model: &'static dyn Model) -> Desk {
    Desk::with(model, &Program::default(), &Setup { prompt: true, ..Setup::default() }, Disk::default())
}

#[test]
fn a_program_is_typed_edited_saved_and_continued_at_the_prompt() {
    for model in ALL {
        let mut desk = at_prompt(model);
        assert!(desk.shows("BYTES FREE"));
        desk.press("20 ?\"B\"\n10 ?\"A\":STOP\n30 X\n30\nSAVE\"P\",8\nNEW\nLOAD\"P\",8\n{CLEAR}LIST 20\n");
        desk.press("{UP}{UP}").press(&"{RIGHT}".repeat(9 + usize::from(model.spec().id == "pet")));
        assert_eq!(desk.press("C\n{CLEAR}RUN\nCONT\nCONT\n?1/0\nCONT\n").run(20.0), Stop::Input);
        let shown = squeezed(&desk.screen().join(" "));
        assert_eq!(
            shown,
            "RUN A BREAK IN 10 READY. CONT C READY. CONT READY. ?1/0 ?DIVISION BY ZERO ERROR READY. CONT ?CAN'T CONTINUE ERROR READY."
        );
    }
}

#[test]
fn run_stop_breaks_in_unless_it_is_disabled() {
    for model in ALL {
        let mut desk = Desk::new(model, "10 GOTO 10");
        assert_eq!(desk.press("{WAIT 1}{BREAK}").run(3.0), Stop::End);
        assert_eq!(squeezed(desk.output()), "BREAK IN 10");
    }
    for (model, poke) in [(ALL[0], "808,239"), (ALL[0], "788,52"), (ALL[1], "808,114"), (ALL[2], "144,88")] {
        let mut desk = Desk::new(model, &format!("10 POKE {poke}\n20 GOTO 20"));
        assert_eq!(desk.press("{WAIT 1}{BREAK}").run(3.0), Stop::Budget, "{poke}");
    }
}

#[test]
fn stop_with_restore_resets_the_screen_and_keeps_the_program() {
    for (model, border) in [(ALL[0], 53280), (ALL[1], 36879)] {
        let listing = format!("10 POKE {border},0:POKE 828,76:POKE 829,60:POKE 830,3:SYS 828");
        let mut desk = set_up(model, &listing, Setup { prompt: true, ..Setup::default() });
        let before = desk.machine.peek(border);
        assert_eq!(desk.press("RUN\n{WAIT 1}{RESTORE}").run(2.0), Stop::Budget);
        assert_ne!(desk.machine.peek(border), before);
        assert_eq!(desk.press("{RESET}LIST\n").run(3.0), Stop::Input);
        assert!(desk.machine.peek(border) == before && desk.shows("10 POKE"));
    }
}

#[test]
fn the_setup_is_obeyed() {
    let output = |model, listing: &str, setup| {
        let mut desk = set_up(model, listing, setup);
        assert_eq!(desk.run(1.0), Stop::End);
        squeezed(desk.output())
    };
    let before = vec!["poke 44,64:poke 16384,0:new".into()];
    assert_eq!(output(&C64, "10 PRINT PEEK(44);PEEK(16387)", Setup { before, ..Setup::default() }), "64 10");
    assert_eq!(output(&C64, "10 POKE 780,33", Setup { start: Some(65490), ..Setup::default() }), "!");
    assert_eq!(
        output(&VIC20, "10 PRINT PEEK(44);PEEK(56)", Setup { memory: Some(8), ..Setup::default() }),
        "18 64"
    );
    let dice = |seed| output(&C64, "10 PRINT RND(0);RND(-TI)", Setup { seed, ..Setup::default() });
    assert!(dice(1) == dice(1) && dice(1) != dice(2));
    let wrong = Setup { before: vec!["POKE 1".into()], ..Setup::default() };
    assert!(C64.boot(&Program::default(), &wrong, &mut Disk::default()).is_err());
}

#[test]
fn a_vic_20_gets_the_memory_that_the_program_needs() {
    for (needs, screen_and_start) in [
        ("", "30 16"),
        ("DIM A(900):POKE 7680,1", "30 4"),
        ("DIM A(2000)", "16 18"),
        ("POKE 37888,0", "16 18"),
    ] {
        assert_eq!(printed_on(&VIC20, &format!("10 PRINT PEEK(648);PEEK(44):{needs}")), screen_and_start);
    }
}

#[test]
fn the_probe_halts_and_the_views_show_the_state() {
    let listing = "10 A$=\"{CLR}X\":DIM B%(2):B%(1)=4\n20 FOR I=1 TO 3:GOSUB 30\n30 SYS 828\n40 DATA 169,1,141,32,208,232,96";
    let mut desk = with_code(&C64, " LDA #7 / RTS", listing);
    (desk.io.probe.breakpoints, desk.io.probe.trace) = ([30].into(), Some(Vec::new()));
    assert_eq!((desk.run(1.0), desk.machine.location()), (Stop::Break, Some(30.into())));
    let rows = |desk: &Desk, view| {
        Vec::from_iter(desk.machine.view(view).unwrap().rows.iter().map(|row| row.join("|")))
    };
    assert_eq!(rows(&desk, View::Variables), ["A$|\"{CLR}X\"", "I|1", "B%(2)|0, 4, 0"]);
    assert_eq!(rows(&desk, View::Stack), ["20|GOSUB", "20|FOR I TO 3 STEP 1"]);
    assert!(rows(&desk, View::EmbeddedCode)[1].contains("033E|8D 20 D0|STA"));
    desk.io.probe.stepping = true;
    assert_eq!([desk.run(1.0), desk.run(1.0)], [Stop::Break, Stop::Break]);
    assert!(
        rows(&desk, View::Registers)[0].starts_with("$033E|$07")
            && rows(&desk, View::Disassembly)[0].ends_with("RTS")
    );
    assert_eq!(desk.io.probe.trace, Some(vec![10, 20, 30]));
}

#[test]
fn every_key_of_the_keypad_types_something() {
    for model in ALL {
        let keys = model
            .spec()
            .keypad
            .iter()
            .flat_map(|row| row.split(' '))
            .filter(|key| !["{STOP}", "{RESET}"].contains(key));
        let script = String::from_iter(keys);
        let mut desk = Desk::new(model, "10 GET A$:IF A$>\"\" THEN PRINT \"*\";\n20 GOTO 10");
        desk.press(&script).run(5.0);
        assert_eq!(desk.output().len(), Script::parse(&script, model.spec().keys).unwrap().keys().count());
    }
}

#[test]
fn slicing_forking_drawing_and_listening_change_nothing() {
    for model in ALL {
        let game = || {
            let mut desk = Desk::game(model, "bagels");
            desk.press("{WAIT 3}AB{HOLD C 0.3}D{WAIT 0.2}EEEE");
            desk
        };
        assert_deterministic(game, 5.0);
    }
    let busy =
        "10 V=53248:FOR I=0 TO 62:POKE 960+I,I:NEXT:POKE 2040,15:POKE 2041,15:POKE V+21,3:POKE V+23,2:SYS 828
        20 POKE 54287,9:POKE 54290,129:POKE V,RND(0)*255:POKE V+1,PEEK(54299):POKE V+2,90:POKE V+3,PEEK(V+18)
        30 POKE V+17,24+RND(1)*8:PRINT PEEK(V+30);PEEK(V+31);PEEK(56324);PEEK(197);:GOTO 20";
    assert_deterministic(|| with_code(&C64, chips::RASTER_SPLIT, busy), 8.0);
}

#[test]
fn a_loop_that_waits_ends_at_the_same_cycle_however_it_is_run() {
    for model in ALL {
        let waiting = || {
            let source = "WAIT JSR $FFE4 / BEQ WAIT / JSR $FFD2 / CMP #'Q' / BNE WAIT / RTS";
            let mut desk = with_code(model, source, "10 SYS 828:PRINT TI");
            desk.press("{WAIT 0.5}A{WAIT 1}Q");
            desk
        };
        assert_deterministic(waiting, 3.0);
        let (mut skipping, mut traced) = (waiting(), waiting());
        traced.io.probe.trace = Some(Vec::new());
        assert_eq!([skipping.run(3.0), traced.run(3.0)], [Stop::End, Stop::End]);
        assert_eq!((skipping.output(), skipping.machine.now()), (traced.output(), traced.machine.now()));
    }
}
