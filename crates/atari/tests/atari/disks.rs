//! Disk images as each DOS makes them.

use typein_atari::Atari;
use typein_machine::testing::{Desk, imported, program};
use typein_machine::{Body, Disk, Error, Model, Program, Setup, Unit};

/// An .atr file whose sectors are all of one size.
struct Image {
    file: Vec<u8>,
    size: usize,
}

impl Image {
    fn new(count: usize, size: usize) -> Self {
        let [low, high, top, ..] = (count * size / 16).to_le_bytes();
        let mut file = vec![0x96, 2, low, high, size as u8, (size >> 8) as u8, top];
        file.resize(16 + count * size, 0);
        Self { file, size }
    }

    fn at(&mut self, sector: usize, offset: usize) -> &mut [u8] {
        &mut self.file[16 + (sector - 1) * self.size + offset..]
    }

    fn put(&mut self, sector: usize, offset: usize, bytes: &[u8]) -> &mut Self {
        self.at(sector, offset)[..bytes.len()].copy_from_slice(bytes);
        self
    }

    /// With only these sectors free.
    fn dos2(count: usize, size: usize, version: u8, free: std::ops::Range<usize>) -> Self {
        let mut image = Self::new(count, size);
        let [total, room] = [count - 13, free.len()].map(|word| (word as u16).to_le_bytes());
        image.put(360, 0, &[&[version][..], &total, &room].concat());
        for sector in free {
            let at = 10 + sector / 8;
            let is_second = version == 2 && sector >= 720;
            let byte = if is_second { image.at(1024, at - 16) } else { image.at(360 - at / size, at % size) };
            byte[0] |= 0x80 >> (sector % 8);
        }
        image
    }

    /// With its bitmap in sector 4, and its main directory in 6, which 5 maps.
    fn sparta(size: usize) -> Self {
        let mut image = Self::new(720, size);
        image.put(1, 6, &[0x4C, 0x80, 0x30, 5, 0, 0xD0, 2, 0xC8, 2, 1, 4, 0]).put(1, 31, &[size as u8, 0x20]);
        image.put(4, 1, &[0xFF; 89]).put(5, 4, &[6, 0]).put(6, 0, b"\x28\0\0\x17\0\0MAIN       ");
        image
    }
}

/// Seven programs, so that a directory grows, and data that needs several maps.
fn many() -> Program {
    let names = Vec::from_iter((1..8).map(|number| format!("P{number}.BAS")));
    let mut many = program(&Atari, &Vec::from_iter(names.iter().map(|name| (name.as_str(), "10 ? 7"))));
    many.units.push(Unit {
        name: "DATA".into(),
        body: Body::Data((0..20_000).map(|at| (at % 251) as u8).collect()),
    });
    many
}

fn files(program: &Program) -> Vec<(String, Vec<u8>)> {
    let file = |unit: &Unit| match &unit.body {
        Body::Basic(bytes) | Body::Data(bytes) => (unit.name.clone(), bytes.clone()),
        Body::Code { .. } => unreachable!(),
    };
    program.units.iter().map(file).collect()
}

#[test]
fn programs_are_added_to_the_disk_of_each_dos_with_or_without_a_header() {
    let (first, more) = (program(&Atari, &[("FIRST", "10 END")]), many());
    for (kind, image) in [
        ("DOS 2.0", Image::dos2(720, 128, 2, 4..360)),
        ("double density", Image::dos2(720, 256, 2, 369..720)),
        ("DOS 2.5", Image::dos2(1040, 128, 2, 710..1024)),
        ("MyDOS", Image::dos2(2880, 256, 4, 1950..2880)),
        ("SpartaDOS", Image::sparta(128)),
        ("SpartaDOS in double density", Image::sparta(256)),
    ] {
        for image in [&image.file[..], &image.file[16..]] {
            let add = |image: &[u8], program| Atari.add_to_disk(image, program).expect(kind);
            let full = add(&add(image, &first).unwrap(), &more).unwrap();
            let import = Atari.import("X", &full).unwrap().unwrap();
            assert!(
                import.files == [files(&first), files(&more)].concat() && import.damage.is_empty(),
                "{kind}"
            );
            assert!(full.len() == image.len() && add(&full, &more).unwrap() == full, "{kind}");
            let clash = program(&Atari, &[("FIRST", "10 STOP")]);
            assert_eq!(Atari.add_to_disk(&full, &clash), Some(Err(Error::Taken("FIRST".into()))));
        }
    }
}

#[test]
fn a_disk_with_no_file_system_is_not_written_to() {
    assert!(Atari.add_to_disk(&Image::new(720, 128).file, &many()).unwrap().is_err());
}

#[test]
fn files_in_folders_are_found_and_can_be_run_by_their_paths() {
    let mut image = Image::dos2(720, 128, 2, 0..0);
    let parts = program(&Atari, &[("", "10 RUN \"D:GAMES>GAME\""), ("", "10 ? 7")]);
    for ((_, bytes), sector) in files(&parts).iter().zip([4, 5]) {
        image.put(sector, 0, bytes).put(sector, 127, &[bytes.len() as u8]);
    }
    image.put(361, 0, b"\x42\x01\0\x04\0MENU       \x10\x08\0\x64\0GAMES      ");
    // The folder also holds itself.
    image.put(100, 0, b"\x42\x01\0\x05\0GAME       \x42\x01\0\x05\0MENU       \x10\x08\0\x64\0AGAIN      ");
    let program = imported(&Atari, "X", &image.file);
    assert_eq!(Vec::from_iter(program.units.iter().map(|unit| &unit.name)), ["MENU", "GAME", "GAMES:MENU"]);
    let mut desk = Desk::with(&Atari, &program, &Setup::default(), Disk::default());
    desk.run(2.0);
    assert_eq!(desk.output(), "7\n");
}

#[test]
fn a_file_that_is_not_all_there_is_named_and_hides_no_other() {
    let full = Atari.add_to_disk(&Image::dos2(720, 128, 2, 540..720).file, &many()).unwrap().unwrap();
    let damage = |image: &[u8]| {
        let import = Atari.import("X", image).unwrap().unwrap();
        assert_eq!(import.programs.len(), 7);
        import.damage.concat()
    };
    assert_eq!(damage(&full[..full.len() - 128]), "");
    assert_eq!(
        damage(&full[..16 + 600 * 128]),
        "DATA cannot be read: a sector of it is missing from the image"
    );
    let mut broken = Image { file: full, size: 128 };
    broken.put(600, 125, &[0, 0]);
    assert_eq!(damage(&broken.file), "DATA cannot be read: its chain of sectors is broken");
}
