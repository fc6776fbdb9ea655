//! Damaged files, outsized files and random POKEs: an error at worst, and soon.

use typein_atari::Atari;
use typein_machine::testing::{Desk, program};
use typein_machine::{Chance, Disk, Frame, Model, Setup, Sound, Stop, View};

use crate::dialect::WHOLE_LANGUAGE;
use crate::{assembled, prompt};

/// How many seeds the searches for panics try. `SEEDS` in the environment makes them longer.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("SEEDS").map_or(100, |count| count.parse().unwrap())
}

#[test]
fn no_poke_panics_or_stops_the_clock() {
    const AREAS: [(u16, u64); 7] = [
        (0x50, 0x60),
        (0x0200, 0x200),
        (0x1DFC, 0x600),
        (0x9C20, 0x20),
        (0xD000, 0x20),
        (0xD200, 0x10),
        (0xD400, 0x10),
    ];
    let commands = "1 GR.M:PL.1,1:DR.9,9:XIO 18,#6,0,0,\"S:\":?\"A\",A$:M=M+1:READ X:F.I=1TO2:GOS.2:N.I\n2 RET.\n3 D.1\n\
        DIM A$(9),B(9):A$=\"X\":B(1)=1\nG.1\n{TAB}{INSERT}{DELETE}{INSLINE}{DELLINE}{UP}{BACKSPACE}\nSAVE\"D:A\"\nL.\nRUN\"D:A\"\n";
    for seed in seeds() {
        let (mut chance, mut desk) = (Chance::new(seed), prompt(Disk::default()));
        desk.io.frame = Some(Frame::new(336, 240));
        desk.io.sound = Some(Sound::new(8000, desk.machine.clock(), 0));
        desk.press(&commands.repeat(3));
        for _ in 0..40 {
            let (before, (first, size)) = (desk.machine.now(), AREAS[chance.below(7) as usize]);
            let byte = [0, 255, chance.draw() as u8, chance.draw() as u8][chance.below(4) as usize];
            desk.machine.poke(first + chance.below(size) as u16, byte).unwrap();
            assert!(desk.run(0.1) != Stop::Budget || desk.machine.now() > before, "seed {seed}");
        }
        let shown = View::ALL.into_iter().filter_map(|view| desk.machine.view(view)).count();
        assert!(shown >= 5 && desk.machine.letters().len() <= 48 * 240, "seed {seed}");
    }
}

#[test]
fn no_damaged_file_panics() {
    let mut program = program(&Atari, &[("P", WHOLE_LANGUAGE)]);
    program.units.push(assembled(" RTS"));
    let files = ["bas", "lst", "atr"].map(|extension| Atari.export(&program, extension).unwrap());
    for seed in seeds() {
        let (mut chance, mut file) = (Chance::new(seed), files[seed as usize % 3].clone());
        for _ in 0..file.len() / 200 {
            let at = chance.below(file.len() as u64) as usize;
            file[at] = chance.draw() as u8;
        }
        for native in Atari.import("F", &file).and_then(Result::ok).unwrap_or_default().programs {
            let typein_machine::Native::Unit(unit) = native else { continue };
            assert!(Atari.list(&unit).len() < 1 << 16);
            let (mut disk, program) = (Disk::default(), unit.into());
            if Atari.boot(&program, &Setup::default(), &mut disk).is_ok() {
                assert_ne!(Desk::with(&Atari, &program, &Setup::default(), disk).run(0.5), Stop::Break);
            }
        }
    }
}

#[test]
fn a_binary_file_is_limited_in_size_and_in_segments() {
    let large = [&b"\0\x30\xFF\x8F"[..], &[0xE8; 0x6000]].concat();
    for (segments, limit) in [(large.repeat(50), "1 MiB"), (b"\0\x30\0\x30\x60".repeat(5000), "4096")] {
        let refusal = Atari.import("F", &[&b"\xFF\xFF"[..], &segments].concat()).unwrap().unwrap_err();
        assert!(refusal.to_string().contains(limit), "{refusal}");
    }
}
