//! What typein writes runs as it ran, and is known as the same program.

use typein_engine::{Disk, Identity, Loaded, Options, Run, Source, Start, model, models};
use typein_machine::{Chance, Stop};

/// A machine, its inputs, and what is typed first. `#` stands for a number, and `@` for the lines of a longer program.
struct Case(&'static str, &'static [(&'static str, &'static str)], &'static [&'static str]);

const POINTERS: &str = "10 PRINT #;PEEK(44);PEEK(56);PEEK(648);FRE(0)\n@";
const CODE: &str = " *=$0244\nSTART LDA #'*'\n JSR $FFD2\n JMP MORE\n *=$033C\nMORE LDA #'!'\n JMP $FFD2\n";
const ATARI_CODE: &str = " *=$0600\n PLA\n LDA #7\n STA 212\n LDA #0\n STA 213\n RTS\n";

const CASES: &[Case] = &[
    Case(
        "c64",
        &[("a.txt", "Before loading, type POKE 44,64:POKE 16384,0:NEW\n\n10 PRINT #;PEEK(44)\n@")],
        &[],
    ),
    Case("c64", &[("a.txt", POINTERS)], &["POKE 56,PEEK(56)-8:CLR"]),
    Case("c64", &[("a.txt", CODE)], &[]),
    Case("c64", &[("a.txt", " *=$C000\n LDA #'*'\n JMP $FFD2\n")], &[]),
    Case("c64", &[("a.txt", "10 PRINT #:SYS 49152\n@"), ("b.txt", " *=$C000\n LDA #'*'\n JMP $FFD2\n")], &[]),
    Case(
        "c64",
        &[(
            "a.txt",
            "Start it with SYS 49152.\n\n10 FOR I=49152 TO 49156:READ A:POKE I,A:NEXT\n20 END\n30 DATA 169,42,76,210,255\n",
        )],
        &[],
    ),
    Case("vic20", &[("a.txt", "It needs 8K of expansion.\n\n10 PRINT #;PEEK(44);PEEK(648)\n@")], &[]),
    Case(
        "vic20",
        &[("a.txt", "It needs 3K of expansion.\n\n10 PRINT #;PEEK(44);PEEK(56)\n@")],
        &["POKE 56,28:CLR"],
    ),
    Case(
        "vic20",
        &[("a.txt", "It needs 8K of expansion.\n\n10 PRINT #;PEEK(44);PEEK(56);PEEK(648)\n")],
        &["POKE 642,16:POKE 644,30:POKE 648,30:SYS 64824"],
    ),
    Case("vic20", &[("a.txt", "10 PRINT #:LOAD \"TWO\"\n@"), ("two.txt", "10 PRINT 2\n")], &[]),
    Case("pet", &[("a.txt", "10 PRINT #;PEEK(41)\n@")], &["POKE 41,32:POKE 8192,0:NEW"]),
    Case("pet", &[("a.txt", " *=$033C\n LDA #'*'\n JMP $FFD2\n")], &[]),
    Case("atari", &[("a.txt", "10 PRINT #;PEEK(82)\n@")], &["POKE 82,5"]),
    Case("atari", &[("a.txt", "10 PRINT #;PEEK(129)\n@")], &["POKE 743,0:POKE 744,64:NEW"]),
    Case("atari", &[("a.txt", "10 PRINT #;USR(1536)\n@"), ("b.txt", ATARI_CODE)], &[]),
    Case(
        "atari",
        &[(
            "a.txt",
            " *=$4000\n LDA #9\n STA $342\n LDA #<T\n STA $344\n LDA #>T\n STA $345\n STA $348\n LDX #0\n JMP $E456\nT .BYTE \"HI\",155\n",
        )],
        &[],
    ),
    Case("atari", &[("a.txt", "10 PRINT #:RUN \"D:TWO\"\n@"), ("two.txt", "10 PRINT 2\n")], &[]),
    Case("ti99", &[("a.txt", "10 PRINT #\n@")], &[]),
    Case(
        "ti99xb",
        &[("a.txt", "10 CALL PEEK(9000,A)\n20 PRINT #;A\n@")],
        &["CALL INIT :: CALL LOAD(9000,5)"],
    ),
    Case("ti99xb", &[("a.txt", "10 PRINT # :: RUN \"DSK1.TWO\"\n@"), ("two.txt", "10 PRINT 2\n")], &[]),
    Case("ti83", &[("a.txt", "PROGRAM:MAIN\n:Disp #\n:prgmSUB\n\nPROGRAM:SUB\n:Disp 2\n:Disp 3\n")], &[]),
    Case("ti84ce", &[("a.txt", "Disp #\nDisp 2\n")], &[]),
];

fn load(&Case(machine, inputs, before): &Case, chance: &mut Chance) -> Loaded {
    let (number, length) = (chance.below(1000).to_string(), chance.below(40));
    let more = String::from_iter(
        (0..length).map(|line| format!("{} PRINT {}\n", 100 + line, chance.below(1 << 20))),
    );
    let source = |(index, &(name, text)): (u32, &(&str, &str))| {
        let text =
            if text.starts_with(' ') { text.into() } else { text.replace('#', &number).replace('@', &more) };
        Source::open(index, name, text.as_bytes(), model(machine)).unwrap()
    };
    let before = before.iter().map(|&row| row.into()).collect();
    let options = Options { machine: model(machine), before, ..Options::default() };
    Loaded::from_sources(&Vec::from_iter((0..).zip(inputs).map(source)), &options).unwrap()
}

fn behaviour(loaded: &Loaded) -> (Stop, String) {
    let start = Start { setup: loaded.setup.clone(), ..Start::default() };
    let mut run = Run::start(loaded, &start, Disk::default()).unwrap();
    (run.run_until(60.0), run.io.output.take())
}

#[test]
fn every_file_runs_as_its_program_did_or_says_what_it_lacks() {
    let (mut chance, mut written) = (Chance::new(17), std::collections::BTreeSet::new());
    for (index, case) in CASES.iter().cycle().take(2 * CASES.len()).enumerate() {
        let loaded = load(case, &mut chance);
        let (spec, ran) = (loaded.model.spec(), behaviour(&loaded));
        assert!(ran.0 == Stop::End && !ran.1.is_empty(), "case {index}: {ran:?}");
        let mut whole = 0;
        // Sound holds what a tape's image does, and takes long.
        for extension in spec
            .formats
            .iter()
            .filter(|&&it| it != "wav" || !written.contains(&(spec.id, it)))
            .collect::<Vec<_>>()
        {
            let Some(file) = loaded.export(extension, None).ok().filter(|file| file.is_whole) else {
                continue;
            };
            let options = Options { machine: Some(loaded.model), ..Options::default() };
            let again = Loaded::read(&format!("a.{extension}"), &file.bytes, &options).unwrap();
            assert_eq!(behaviour(&again), ran, "case {index} as .{extension}");
            written.insert((spec.id, *extension));
            whole += 1;
        }
        assert!(whole > 0, "case {index} has no format");
        if loaded.unlisted_parts().next().is_none() {
            let listing = loaded.clean_listing();
            let again = Loaded::read("a.txt", listing.as_bytes(), &Options::default()).unwrap();
            assert_eq!(
                (again.model.spec().id, behaviour(&again)),
                (spec.id, ran),
                "case {index}:\n{listing}"
            );
            let has_own_lines = again.main().listing.lines.len() == loaded.main().listing.lines.len();
            assert!(!has_own_lines || Identity::of(&again) == Identity::of(&loaded), "case {index}");
            assert_eq!(again.clean_listing(), listing, "case {index}");
        }
    }
    for spec in models().map(|model| model.spec()).filter(|spec| CASES.iter().any(|case| case.0 == spec.id)) {
        let is_tried = |&extension: &&str| {
            written.iter().any(|&(id, it)| it == extension && model(id).unwrap().spec().family == spec.family)
        };
        assert!(spec.formats.iter().all(is_tried), "{}: {written:?}", spec.id);
    }
}

fn read(machine: &str, name: &str, bytes: &[u8]) -> Loaded {
    Loaded::read(name, bytes, &Options { machine: model(machine), ..Options::default() }).unwrap()
}

#[test]
fn a_program_that_has_no_name_takes_its_title() {
    for (machine, text, extension, name) in [
        ("ti99", "100 REM THE MOON LANDER\n110 CALL CLEAR\n", "tifiles", "MOONLANDER"),
        ("atari", "100 REM THE MOON LANDER\n110 GRAPHICS 0\n", "atr", "MOONLAND"),
        ("c64", "100 REM THE MOON LANDER\n110 POKE 53280,0\n", "d64", "MOON LANDER"),
        ("ti83", "# Moon Lander\n\nType this in.\n\n```\nClrHome\nDisp 1\nDisp 2\n```\n", "8xp", "MOONLAND"),
        ("ti83", "# Moon Lander\n\n```\nPROGRAM:OWN\n:ClrHome\n:Disp 1\n```\n", "8xp", "OWN"),
    ] {
        let file = read(machine, "listing.md", text.as_bytes()).export(extension, None).unwrap();
        assert_eq!(read(machine, "x", &file.bytes).main().unit.name, name);
    }
}

#[test]
fn an_identity_follows_a_mended_program_and_no_other() {
    let listing = |first: u64| {
        String::from_iter(
            (first..first + 40).map(|n| format!("{} PRINT {}\n", n + 1, Chance::new(n).draw() % 99_999)),
        )
    };
    let identity = |machine, text: &str| Identity::of(&read(machine, "a", text.as_bytes()));
    let own = identity("c64", &listing(0));
    assert!(own.is_same_program(&identity("c64", &listing(2).replace("PRINT ", "PRINT"))));
    assert!(
        !own.is_same_program(&identity("c64", &listing(30)))
            && !own.is_same_program(&identity("pet", &listing(0)))
    );
    assert_eq!(own.to_string().parse(), Ok(own));
    assert_eq!(identity("c64", "10 END").to_string(), "c64:a6a8ae2f");
}
