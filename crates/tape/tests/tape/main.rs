//! Each family's sound, played back through a worn deck.

mod deck;

use deck::{Deck, RATE};
use typein_machine::Chance;
use typein_tape::commodore::{Computer, FileType};
use typein_tape::{Tape, atari, commodore, digitize, ti99};

fn random(length: usize) -> Vec<u8> {
    let mut chance = Chance::new(length as u64);
    (0..length).map(|_| chance.draw() as u8).collect()
}

fn whole<File>(files: Vec<File>) -> Option<Tape<File>> {
    Some(Tape { files, losses: Vec::new() })
}

fn ti99_files() -> Vec<Vec<u8>> {
    // The second record holds what looks like a sync and a header.
    vec![[random(64), [0, 0, 0, 0, 0xFF, 2, 2, 0].repeat(8), random(256)].concat()]
}

fn atari_files() -> Vec<atari::File> {
    vec![atari::File { bytes: random(300), ..atari::File::default() }]
}

fn commodore_files() -> Vec<commodore::File> {
    let bytes = [vec![1, 0x10], random(400)].concat();
    vec![commodore::File { name: b"GAME".into(), of: FileType::Relocatable, bytes }]
}

/// Slow and fast by 3%, one of them inverted, with wow and with hiss 20 dB below the signal.
const WORN: [Deck; 2] = [
    Deck { speed: 0.97, wow: 0.01, noise: 0.1, gain: 0.3, ..Deck::PERFECT },
    Deck { speed: 1.03, wow: 0.01, noise: 0.1, gain: -0.02, ..Deck::PERFECT },
];

#[test]
fn each_format_survives_hiss_wow_inversion_and_the_wrong_speed() {
    let sounds = [
        ti99::sound(&ti99_files()),
        atari::sound(&atari_files()),
        commodore::sound(Computer::Vic20, &commodore_files()),
    ];
    for deck in WORN {
        let [first, second, third] = sounds.each_ref().map(|sound| digitize(&deck.play(sound)).unwrap());
        assert_eq!(ti99::read(&first), whole(ti99_files()));
        assert_eq!(atari::read(&second), whole(atari_files()));
        assert_eq!(commodore::read(&third), whole(commodore_files()));
    }
}

/// Plays a sound with silence in these stretches, in seconds before its end.
fn with_dropouts(sound: &[u8], dropouts: &'static [(f64, f64)]) -> Vec<u8> {
    digitize(&Deck { dropouts, ..WORN[0] }.play(sound)).unwrap()
}

#[test]
fn a_ti_record_is_taken_from_either_copy_and_named_if_both_are_lost() {
    // A copy lasts 0.43 s, and the last ends 0.5 s before the sound does.
    let sound = ti99::sound(&ti99_files());
    assert_eq!(ti99::read(&with_dropouts(&sound, &[(1.7, 1.0), (3.3, 3.2)])), whole(ti99_files()));
    let losses = ti99::read(&with_dropouts(&sound, &[(2.1, 1.5)])).unwrap().losses;
    assert_eq!(losses, ["file 1 of the tape has lost both copies of record 5 of its 6"]);
    let losses = ti99::read(&with_dropouts(&sound, &[(6.5, 5.0)])).unwrap().losses;
    assert_eq!(losses, ["file 1 of the tape has lost its header"]);
}

#[test]
fn commodore_copies_fill_each_others_holes() {
    // A copy lasts 3.4 s. The third dropout takes the end of one and the start of the other.
    let sound = commodore::sound(Computer::Vic20, &commodore_files());
    let mended = with_dropouts(&sound, &[(1.5, 1.1), (6.2, 5.6), (4.1, 3.7)]);
    assert_eq!(commodore::read(&mended), whole(commodore_files()));
    let losses = commodore::read(&with_dropouts(&sound, &[(2.0, 1.8), (5.5, 5.0)])).unwrap().losses;
    assert!(
        matches!(&losses[..], [loss] if loss.starts_with("GAME has lost both copies of $10")),
        "{losses:?}"
    );
}

#[test]
fn a_lost_atari_record_is_named_even_if_nothing_is_left_of_it() {
    // A record and its gap last 2.46 s, and the last ends 1 s before the sound does.
    let sound = atari::sound(&atari_files());
    for (dropout, number) in [(&[(7.0, 6.95)], 2), (&[(8.2, 5.85)], 2), (&[(10.0, 9.5)], 1)] {
        let losses = atari::read(&with_dropouts(&sound, dropout)).unwrap().losses;
        assert_eq!(losses, [format!("file 1 of the tape has lost record {number} of its 4")]);
    }
}

#[test]
fn images_hold_several_files() {
    let data = commodore::File { name: Vec::new(), of: FileType::Data, bytes: b"ONE\r".repeat(96) };
    let files = [commodore_files(), vec![data], commodore_files()].concat();
    for computer in [Computer::C64, Computer::Vic20, Computer::Pet] {
        assert_eq!(commodore::read(&commodore::image(computer, &files)), whole(files.clone()));
    }
    let full = atari::File { bytes: random(256), has_long_gaps: true, is_unfinished: false };
    let files = [atari_files(), vec![full]].concat();
    assert_eq!(atari::read(&atari::image(&files)), whole(files));
    let files = vec![random(64), random(128)];
    assert_eq!(ti99::read(&digitize(&ti99::sound(&files)).unwrap()), whole(files));
}

#[test]
fn an_image_that_is_cut_short_says_so() {
    let image = commodore::image(Computer::C64, &commodore_files());
    let losses = commodore::read(&image[..image.len() - 10_000]).unwrap().losses;
    assert_eq!(losses, ["GAME has lost both copies of $1140 to $1190"]);
    let image = atari::image(&atari_files());
    assert!(atari::read(&image[..image.len() - 2 * 140]).unwrap().files[0].is_unfinished);
}

#[test]
fn commodore_sound_has_the_same_pulses_whichever_edge_is_timed() {
    let samples = deck::samples(&commodore::sound(Computer::Pet, &commodore_files()));
    let pulses = |sign: f64| {
        let is_edge = |&at: &usize| sign * samples[at - 1] < 0.0 && sign * samples[at] >= 0.0;
        let edges = Vec::from_iter((RATE as usize..samples.len()).filter(is_edge));
        let long = edges.windows(2).filter(|pair| pair[1] - pair[0] > 26);
        long.count()
    };
    // One long pulse starts each byte, and one ends each copy.
    assert_eq!([pulses(1.0), pulses(-1.0)], [2 * (192 + 400 + 2 * 11); 2]);
}

#[test]
fn other_sound_is_refused_with_the_cause() {
    let hiss =
        Deck { noise: 1.0, dropouts: &[(99.0, 0.0)], ..Deck::PERFECT }.play(&ti99::sound(&[random(1)]));
    assert!(digitize(&hiss).unwrap_err().to_string().starts_with("no tape of"));
    assert!(digitize(&hiss[..20]).unwrap_err().to_string().starts_with("the WAV file cannot be read"));
}
