//! The machines' own files, other than disks and tapes. The first byte chooses the file's extension.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_fuzz::{Dice, check, finds, mutate, seeds};
use typein_machine::{Disk, Program, Setup};

/// Most formats are known by their contents. These are the extensions that count.
const EXTENSIONS: [&str; 4] = ["bin", "prg", "t64", "seq"];
const CALCULATOR_SIGNATURE: &[u8] = b"**TI83";

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, edit)
});

fn run(input: &[u8]) {
    let [choice, file @ ..] = input else { return };
    let name = format!("file.{}", EXTENSIONS[usize::from(*choice) % EXTENSIONS.len()]);
    check::native_file(&name, file);
    if file.starts_with(CALCULATOR_SIGNATURE) {
        // A calculator also reads each file of its disk folder, as it is switched on.
        let mut disk = Disk::default();
        disk.lend(&name, file);
        let calculator = typein_fuzz::model(*choice, |model| model.spec().family == "ti8x");
        if let Ok(machine) = calculator.boot(&Program::default(), &Setup::default(), &mut disk) {
            machine.save(&mut disk);
        }
    }
}

fn edit(input: &mut Vec<u8>, dice: &mut Dice) {
    if input.len() < 2 || dice.one_in(200) {
        *input = [vec![dice.below(EXTENSIONS.len()) as u8], seed(dice)].concat();
    } else {
        mutate::binary(input, dice);
    }
    seal_calculator_file(&mut input[1..]);
}

/// An exported file, perhaps in one of the wrappers that typein reads but does not write.
fn seed(dice: &mut Dice) -> Vec<u8> {
    let (format, file) = &seeds::FILES[dice.below(seeds::FILES.len())];
    let padded = |start: &[u8], length: usize| [start, &vec![0; length - start.len()]].concat();
    match (*format, dice.below(3)) {
        ("prg", 0) => [padded(b"C64File\0NAME", 26), file.clone()].concat(),
        ("prg", 1) => {
            let entry = [1, 0x82, file[0], file[1], 0, 0, 0, 0, 96];
            [&padded(b"C64 tape image file", 64), &padded(&entry, 32), &file[2..]].concat()
        }
        ("tifiles", 0) => {
            let v9t9 = [b"NAME      \0\0", &file[10..12], &file[8..10], &file[12..16]].concat();
            [&padded(&v9t9, 128), &file[128..]].concat()
        }
        ("prg", 2) if dice.one_in(4) => b"\r10 PRINT\"\x93\xD1\"\r20 END\r\rREADY.\r".into(),
        ("tifiles", 2) if dice.one_in(4) => {
            let header =
                [&b"\x0A\xAB\xCD"[..], &file[132..134], &file[130..132], &file[128..130], &file[134..136]];
            let records = file[136..].chunks(254).map(|record| [&[record.len() as u8], record].concat());
            header.concat().into_iter().chain(records.flatten()).collect()
        }
        ("tifiles", 1) => file[128..].to_vec(),
        _ => file.clone(),
    }
}

/// Puts the length and the checksum right, or no edit would get past them.
fn seal_calculator_file(file: &mut [u8]) {
    const HEADER: usize = 53;
    if let (true, Some([low, high, body @ .., sum_low, sum_high])) =
        (file.starts_with(CALCULATOR_SIGNATURE), file.get_mut(HEADER..))
    {
        [*low, *high] = (body.len() as u16).to_le_bytes();
        [*sum_low, *sum_high] =
            body.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into())).to_le_bytes();
    }
}
