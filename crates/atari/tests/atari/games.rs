//! The built-in game, played.

use typein_atari::{Atari, Basic, TARGET};
use typein_machine::testing::{Desk, lines};
use typein_machine::{Dialect, Stick, View};

use crate::peek;

const LISTING: &str = include_str!("../../games/invaders.bas");

/// A symbol of the game's machine code.
fn address(name: &str) -> u16 {
    TARGET.assembler().assemble(include_str!("../../games/invaders.s")).symbol(name).unwrap()
}

fn started() -> Desk {
    let mut desk = Desk::game(&Atari, "invaders");
    desk.run(5.0);
    assert!(desk.shows("PRESS FIRE"));
    desk.press("{JOY FIRE 0.2}").run(3.0);
    desk
}

/// Runs until the screen shows `text`, moving the joystick as `play` says every tenth of a second.
#[track_caller]
fn play_until(desk: &mut Desk, text: &str, mut play: impl FnMut(&mut Desk) -> Stick) {
    while !desk.shows(text) {
        assert!(desk.seconds() < 400.0, "no {text}: {:?}", desk.screen());
        let stick = play(desk);
        desk.io.keys.set_joystick(0, stick);
        desk.run(0.1);
    }
}

#[test]
fn the_listing_holds_exactly_the_assembled_code() {
    let code = |source| TARGET.assembler().assemble(source).segments.remove(0).bytes;
    let data = |first: u32, end: u32| {
        let lines =
            lines(&Basic, LISTING).into_iter().filter(move |line| (first..end).contains(&line.number));
        lines.map(|line| line.body().trim_start_matches("DATA ").to_owned()).collect::<Vec<_>>()
    };
    let loader: Vec<String> = code(include_str!("../../games/hex.s")).iter().map(u8::to_string).collect();
    assert_eq!(data(3000, 3090).join(","), loader.join(","));
    let game: String =
        code(include_str!("../../games/invaders.s")).iter().map(|byte| format!("{byte:02X}")).collect();
    assert_eq!(data(3100, 9999).concat(), game + "END");
}

#[test]
fn the_listing_is_clean_and_every_line_can_be_typed() {
    let lines = lines(&Basic, LISTING);
    assert_eq!(Basic.review(&lines), []);
    assert_eq!(lines.iter().find(|line| Basic.typed(&line.text).len() > 114), None);
}

#[test]
fn a_player_scores_clears_a_wave_and_loses() {
    let mut desk = started();
    let (fleet, base, bombs) = (address("FLEETX"), address("BASEX"), address("SHOTY") + 1);
    let heading = address("HEADING");
    // Keeps a little ahead of the first file. The bombs are taken away, as this player does not dodge.
    play_until(&mut desk, "WAVE 2", |desk| {
        (bombs..bombs + 3).for_each(|bomb| desk.machine.poke(bomb, 0).unwrap());
        let aim = i32::from(peek(desk, fleet))
            + i32::from(peek(desk, heading) as i8) * (desk.seconds() as i32 % 5 * 5);
        match aim - i32::from(peek(desk, base)) {
            ..-3 => Stick::LEFT | Stick::FIRE,
            4.. => Stick::RIGHT | Stick::FIRE,
            _ => Stick::FIRE,
        }
    });
    let score = desk.screen().pop().unwrap();
    let points: u32 = score[6..11].parse().unwrap();
    assert!(points >= 720 && (points - 720).is_multiple_of(100), "{score}");

    play_until(&mut desk, "GAME  OVER", |_| Stick::CENTRED);
    play_until(&mut desk, "PRESS FIRE", |_| Stick::CENTRED);
    assert!(desk.shows(&format!("SCORE 00000 HI {points:05}")), "{:?}", desk.screen());
}

#[test]
fn the_bands_give_way_one_by_one_until_the_fleet_lands() {
    let (mut desk, next_bomb, mut bands) = (started(), address("NEXTBOMB"), Vec::new());
    play_until(&mut desk, "GAME  OVER", |desk| {
        desk.machine.poke(next_bomb, 255).unwrap();
        let list = desk.machine.view(View::DisplayList).unwrap();
        assert_eq!(list.warnings, [""; 0]);
        bands.push(list.rows.iter().filter(|row| row[2] == "MAP 14 LMS").count());
        Stick::CENTRED
    });
    bands.dedup();
    assert_eq!(bands[..4], [3, 2, 1, 0]);
}

#[test]
fn a_shot_erodes_a_barrier_and_is_heard() {
    let (mut desk, walls) = (started(), address("WALLS"));
    let bricks = |desk: &Desk| (walls..walls + 960).map(|at| peek(desk, at).count_ones()).sum::<u32>();
    let whole = bricks(&desk);
    let samples = desk.press("{JOY FIRE 0.1}").listen(0.3);
    assert!(bricks(&desk) < whole && samples.iter().any(|&sample| sample > 500));
}
