//! Calculator files, and memory that outlives a run.

use typein_machine::testing::{Desk, imported, program};
use typein_machine::{Disk, Error, Model, Program, Setup};
use typein_ti8x::{MODELS, TI83, TI84CE};

/// Runs a program with a disk, and gives what it printed.
fn run_with(model: &'static dyn Model, disk: &mut Disk, program: &Program) -> String {
    let mut desk = Desk::with(model, program, &Setup::default(), disk.clone());
    desk.run(60.0);
    desk.machine.save(disk);
    desk.output().replace('\n', "|")
}

fn run(disk: &mut Disk, listing: &str) -> String {
    run_with(&TI83, disk, &program(&TI83, &[("P", listing)]))
}

#[test]
fn a_program_file_has_the_calculators_layout() {
    let file = TI83.export(&program(&TI83, &[("my-app", "Disp 1")]), "8xp").unwrap();
    assert_eq!(&file[..11], b"**TI83F*\x1A\x0A\0");
    assert_eq!(&file[53..], b"\x15\0\x0D\0\x04\0\x05MYAPP\0\0\0\0\0\x04\0\x02\0\xDE\x31\xB2\x02");
}

#[test]
fn every_format_reads_back_with_the_caller_first() {
    let one = program(&TI83, &[("A", "Disp 1")]);
    for extension in TI83.spec().formats {
        assert_eq!(imported(&TI83, "", &TI83.export(&one, extension).unwrap()), one, "{extension}");
    }
    let two = program(&TI83, &[("SUB", "Disp 1"), ("MAIN", "prgmSUB")]);
    assert_eq!(imported(&TI83, "", &TI83.export(&two, "8xg").unwrap()).units[0].name, "MAIN");
    assert!(TI83.export(&two, "8xp").is_err());
}

#[test]
fn a_cut_or_changed_file_is_refused() {
    let mut file = TI83.export(&program(&TI83, &[("A", "Disp 1")]), "8xp").unwrap();
    assert!(
        (8..file.len()).all(|length| matches!(TI83.import("", &file[..length]), Some(Err(Error::Cut(_)))))
    );
    file[74] ^= 1;
    assert!(matches!(TI83.import("", &file), Some(Err(Error::Damaged { .. }))));

    let mut disk = Disk::default();
    disk.lend("A.8xp", &file);
    assert!(TI83.boot(&Program::default(), &Setup::default(), &mut disk).is_err());
}

#[test]
fn every_kind_of_variable_outlives_the_run() {
    let mut disk = Disk::default();
    run(
        &mut disk,
        "⁻.5→θ:𝑖→B:{1,𝑖→L₁:{2→ʟL1:[[1,2→[A]:\"HI→Str1:AxesOff:Pxl-On(62,94):StorePic 1:\"X²→Y₁:Archive ʟL1",
    );
    let names: Vec<_> = disk.files().map(|file| file.0).collect();
    assert_eq!(
        names,
        [
            "A.8xm",
            "B.8xc",
            "L1.8xl",
            "L_1.8xl",
            "Pic1.8xi",
            "Str1.8xs",
            "Y_1.8xy",
            "_theta.8xn",
            "typein.8xv"
        ]
    );
    let printed = run(&mut disk, "RecallPic 1:Disp θ,B,L₁,[A],Str1,Y₁(3),pxl-Test(62,94):ʟL1");
    assert_eq!(printed, "⁻.5|𝑖|{1 𝑖}|[[1 2]]|HI|9|1|ERR:ARCHIVED|");
}

/// The files that version 0.1.0 wrote, from the end of their comments on.
#[test]
fn memory_from_the_first_release_opens_whole() {
    #[rustfmt::skip]
    const FILES: [(&str, &str); 6] = [
        ("A.8xm", "25000D001400025C00000000000000000014000201008010000000000000008020000000000000C601"),
        ("HI.8xl", "1C000D000B00015D4849000000000000800B0001000080200000000000003302"),
        ("L_1.8xl", "37000D0026000D5D000000000000000000260002000C80100000000000000C80000000000000000C80000000000000000C80100000000000001503"),
        ("Str1.8xs", "15000D00040004AA0000000000000000000400020048495601"),
        ("Y_1.8xy", "15000D000400035E10000000000000000004000200580DED00"),
        ("_theta.8xn", "1A000D000900005B0000000000000000000900807F50000000000000C901"),
    ];
    let mut disk = Disk::default();
    for (name, hex) in FILES {
        let mut file = b"**TI83F*\x1A\x0A\0Written by typein".to_vec();
        file.resize(53, 0);
        file.extend((0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()));
        disk.lend(name, &file);
    }
    assert_eq!(run(&mut disk, "Disp θ,L₁,[A],Str1,Y₁(3):ʟHI"), "⁻.5|{1 𝑖}|[[1 2]]|HI|9|ERR:ARCHIVED|");
    assert_eq!(run(&mut disk, "UnArchive ʟHI:ʟHI"), "{2}|");
}

#[test]
fn modes_the_window_and_finance_outlive_the_run() {
    let mut disk = Disk::default();
    run(
        &mut disk,
        "Degree:Fix 2:a+b𝑖:⁻1ᴇ⁻20/3→Xmin:5→PV:12→P/Y:1→C/Y:{2,1→u(𝑛Min):\"X→Y₁:\"5→Y₂:FnOff 2:AxesOff",
    );
    let check =
        "Disp Ans,sin(30),√(⁻1),fPart(Xmin*ᴇ25),PV,|P/Y,|C/Y,u(𝑛Min):Disp pxl-Test(15,0),pxl-Test(31,0";
    assert_eq!(run(&mut disk, check), "0.00|.50|1.00𝑖|⁻.33|5.00|12.00|1.00|{2.00 1.00}|0.00|1.00|");
}

#[test]
fn every_setting_is_saved_as_it_was_loaded() {
    for model in MODELS {
        let words = model.dialects()[0].lexicon().keywords.iter().filter(|word| word.syntax == word.name);
        let others = ["GridDot", "GridLine RED", "AxesOn NAVY", "BackgroundOn BLUE", "BorderColor 4", "7→I%"];
        for statement in words.map(|word| word.name).chain(others) {
            let mut disk = Disk::default();
            run_with(*model, &mut disk, &program(*model, &[("P", statement)]));
            disk.take_changes();
            run_with(*model, &mut disk, &Program::default());
            assert!(disk.take_changes().is_empty(), "{statement}");
        }
    }
}

#[test]
fn settings_that_are_back_to_normal_take_no_file() {
    let mut disk = Disk::default();
    run_with(&TI84CE, &mut disk, &program(&TI84CE, &[("P", "Sci:GridLine RED")]));
    assert_eq!(run(&mut disk, "Disp 10:Normal"), "1ᴇ1|");
    assert_eq!(disk.files().count(), 0);
}

#[test]
fn a_colour_picture_keeps_its_colours() {
    let mut disk = Disk::default();
    run_with(&TI84CE, &mut disk, &program(&TI84CE, &[("P", "Pxl-On(1,264,GREEN):StorePic 0")]));
    assert!(disk.read("Pic0.8ci").is_some());
    let mut desk = Desk::with(&TI84CE, &program(&TI84CE, &[("P", "RecallPic 0")]), &Setup::default(), disk);
    desk.run(1.0);
    assert_eq!(TI84CE.spec().palette[usize::from(desk.machine.picture().pixel(27 + 264, 53))], [0, 158, 0]);
}

#[test]
fn saving_touches_only_what_changed() {
    let mut first = Disk::default();
    run(&mut first, "1→A:2→B:3→C");
    let mut disk = Disk::default();
    for (name, from) in [("mine.8xn", "A.8xn"), ("B.8xn", "B.8xn"), ("C.8xn", "C.8xn")] {
        disk.lend(name, first.read(from).unwrap());
    }
    disk.lend("d.8xn", b"not a calculator file");
    run(&mut disk, "A+1→A:DelVar B4→D");
    assert_eq!(Vec::from_iter(disk.take_changes()), ["B.8xn", "D-2.8xn", "mine.8xn"]);
}

#[test]
fn memory_holds_only_what_a_file_can() {
    let mut disk = Disk::default();
    assert_eq!(run(&mut disk, "{85,85→dim([A]):{86,85→dim([A])"), "ERR:MEMORY|");
    assert_eq!(run(&mut disk, "\"z→Str1:While 1:Str1+Str1→Str1:End"), "ERR:MEMORY|");
    assert_eq!(run(&mut disk, "Str1+Str1→Y₁"), "ERR:MEMORY|");
    assert_eq!(run(&mut disk, "Disp dim([A]),length(Str1"), "{85 85}|16384|");
}

#[test]
fn a_variable_from_a_file_with_a_very_long_name_is_saved() {
    let (mut first, mut disk) = (Disk::default(), Disk::default());
    run(&mut first, "1→A");
    disk.lend(&("0".repeat(Disk::MAX_NAME) + ".8xn"), first.read("A.8xn").unwrap());
    run(&mut disk, "A+1→A");
    assert_eq!(run(&mut disk, "Disp A"), "2|");
}

#[test]
fn a_full_disk_still_takes_the_variables_that_have_files() {
    let mut disk = Disk::default();
    run(&mut disk, "1→B");
    (1..Disk::MAX_FILES).for_each(|number| disk.lend(&number.to_string(), b"other"));
    run(&mut disk, "1→A:2→B");
    assert_eq!(run(&mut disk, "Disp B"), "2|");
}

#[test]
fn a_variable_among_the_inputs_is_a_first_value() {
    let mut source = Disk::default();
    run(&mut source, "{5→ʟHI");
    let with_list = |listing| {
        let mut parts = program(&TI83, &[("P", listing)]);
        parts.units.extend(imported(&TI83, "", source.read("HI.8xl").unwrap()).units);
        parts
    };
    let mut disk = Disk::default();
    assert_eq!(run_with(&TI83, &mut disk, &with_list("Disp ʟHI")), "{5}|");
    assert_eq!(disk.files().count(), 0);
    run_with(&TI83, &mut disk, &with_list("ʟHI+1→ʟHI"));
    assert_eq!(run_with(&TI83, &mut disk, &with_list("Disp ʟHI")), "{6}|");
}
