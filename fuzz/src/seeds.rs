//! Where mutation starts. All of it is made at run time from typein's own games and examples.

use std::sync::LazyLock;

use typein_engine::{Loaded, models};
use typein_machine::testing::Desk;
use typein_machine::{Body, Medium, Model, Program, Segment, Stop, Unit};

use crate::Dice;

pub const ARTICLE: &str = include_str!("../../examples/lighthouse.txt");
pub const ASSEMBLY: &str = include_str!("../../crates/atari/games/invaders.s");

/// An exported file, with its extension.
pub type File = (&'static str, Vec<u8>);

pub static DISKS: LazyLock<Vec<File>> =
    LazyLock::new(|| [exports(&[Medium::Disk]), other_atari_disks()].concat());
pub static TAPES: LazyLock<Vec<File>> = LazyLock::new(|| exports(&[Medium::Tape]));
pub static FILES: LazyLock<Vec<File>> =
    LazyLock::new(|| [exports(&[Medium::File, Medium::Group]), calculator_memory()].concat());

/// Some rows of one of the family's games, if it has any.
pub fn listing(model: &dyn Model, dice: &mut Dice) -> String {
    let family = models().filter(|other| other.spec().family == model.spec().family);
    let parts = Vec::from_iter(family.flat_map(|model| model.games()).flat_map(|game| game.parts));
    if parts.is_empty() { String::new() } else { excerpt(dice.pick(&parts).1, dice) }
}

pub fn excerpt(text: &str, dice: &mut Dice) -> String {
    const MOST_ROWS: usize = 24;
    let rows = text.split_inclusive('\n').skip(dice.below(text.lines().count()));
    rows.take(1 + dice.below(MOST_ROWS)).collect()
}

/// Each model's programs, in each format of these media that can hold them.
fn exports(media: &[Medium]) -> Vec<File> {
    let mut files = Vec::new();
    for model in models() {
        for program in programs(model) {
            let formats = model.spec().formats.iter().filter(|format| media.contains(&model.medium(format)));
            files.extend(formats.filter_map(|&format| Some((format, model.export(&program, format).ok()?))));
        }
    }
    files
}

/// A large MyDOS disk with a folder, and a SpartaDOS disk, with programs added to them.
fn other_atari_disks() -> Vec<File> {
    const SECTOR: usize = 128;
    let mydos: [(usize, &[u8]); 3] =
        [(360, b"\x03\x93\x05\x40"), (359, &[0x0F; 60]), (361, b"\x10\x08\0\x64\0FOLDER     ")];
    let sparta: [(usize, &[u8]); 4] = [
        (1, b"\0\x03\0\x30\0\0\x4C\x80\x30\x05\0\xA0\x05\x98\x05\x01\x04\0\0\0\0\0VOLUME  \x28\x80\x20"),
        (4, &[0x01; SECTOR]),
        (5, &[0, 0, 0, 0, 6]),
        (6, b"\x28\0\0\x17\0\0MAIN       "),
    ];
    let atari = typein_engine::model("atari").expect("there is an Atari");
    let filled = |sectors: &[(usize, &[u8])]| {
        let mut image = vec![0; 1440 * SECTOR];
        sectors
            .iter()
            .for_each(|(number, bytes)| image[(number - 1) * SECTOR..][..bytes.len()].copy_from_slice(bytes));
        let add = |image: Vec<u8>, program: &Program| {
            atari.add_to_disk(&image, program).expect("a disk").expect("room")
        };
        ("xfd", programs(atari).iter().take(3).fold(image, add))
    };
    vec![filled(&mydos), filled(&sparta)]
}

/// The files that a calculator keeps its variables and settings in.
fn calculator_memory() -> Vec<File> {
    const PROGRAM: &str = "𝑖→A:{1,2}→L₁:{3}→ʟB:[[1,2]]→[A]:\"X\"→Str1:\"X\"→Y₁:Degree:5→Xmax:StorePic 1";
    let mut desk = Desk::new(typein_engine::model("ti83").expect("there is a calculator"), PROGRAM);
    assert_eq!(desk.run(60.0), Stop::End);
    desk.machine.save(&mut desk.io.disk);
    desk.io.disk.files().map(|(_, file)| ("8xv", file.to_vec())).collect()
}

/// The start of a game in two parts, and a little machine code.
fn programs(model: &'static dyn Model) -> Vec<Program> {
    let segments = vec![Segment { start: 0x1800, bytes: vec![0xA9, 0x2A, 0x20, 0xD2, 0xFF, 0x60] }];
    let body = Body::Code { segments, entry: Some(0x1800), lines: Vec::new() };
    let mut programs = vec![Unit { name: "CODE".into(), body }.into()];
    for game in model.games().iter().take(2) {
        let mut lines = Loaded::game(model, game).main().listing.lines.clone();
        lines.truncate(12);
        let unit = |name: &str| Unit { name: name.into(), ..model.basic().build(&lines).0 };
        programs.extend([unit("ONE").into(), Program { units: vec![unit("ONE"), unit("TWO")] }]);
    }
    programs
}
