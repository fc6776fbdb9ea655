//! Seeded random programs, keys and files. None may panic or hang. `TYPEIN_CHAOS=N` tries N times as many.

use typein_machine::testing::{Desk, program};
use typein_machine::{Body, Chance, Disk, Model, Program, Setup, Stop, Traced, Unit};
use typein_ti8x::{MODELS, TI83};

use crate::{number, run_on};

const PRELUDE: &str = "{1,2,4,8→L₁:{3,1,4,1→L₂:[[1,2][3,4→[A]:\"X+1→Str1:\"X²→Y₁:\"𝑛→u\n";

#[rustfmt::skip]
const ARGUMENTS: [&str; 32] = [
    "0", "1", "1", "2", "3", "12", "⁻1", ".5", "99", "ᴇ12", "9ᴇ99", "⁻9ᴇ99", "ᴇ⁻99", "𝑖", "X", "X", "A",
    "L₁", "L₁", "L₂", "L₃", "{0}", "{𝑖,ᴇ99}", "[A]", "[[0]]", "Str1", "\"\"", "Y₁", "u(3)", "Ans", "1/X", "Pic1",
];

const TARGETS: [&str; 8] = ["Xmin", "Xscl", "Ymax", "ΔX", "Tstep", "I%", "dim(L₁)", "u(𝑛Min)"];

fn rounds(usual: u64) -> u64 {
    usual * std::env::var("TYPEIN_CHAOS").map_or(1, |times| times.parse().unwrap())
}

fn pick<T: Copy>(chance: &mut Chance, choices: &[T]) -> T {
    choices[chance.below(choices.len() as u64) as usize]
}

fn statement(chance: &mut Chance, model: &dyn Model) -> String {
    if chance.below(8) == 0 {
        return format!("{}→{}", pick(chance, &ARGUMENTS), pick(chance, &TARGETS));
    }
    let keyword = pick(chance, &model.dialects()[0].lexicon().keywords);
    let most = keyword.syntax.matches(',').count() + usize::from(keyword.syntax != keyword.name);
    let arguments: Vec<_> = (chance.below(3) as usize..most).map(|_| pick(chance, &ARGUMENTS)).collect();
    format!("{} {}", keyword.name, arguments.join(","))
}

fn look_at(mut desk: Desk) {
    assert_eq!(desk.machine.picture().pixels.len(), desk.machine.fork().picture().pixels.len());
    assert!(desk.machine.letters().len() >= desk.screen().len());
    desk.machine.save(&mut desk.io.disk);
    assert!(MODELS[0].boot(&Program::default(), &Setup::default(), &mut desk.io.disk).is_ok());
}

/// At the prompt an error ends only its own statement, so the state grows ever stranger.
#[test]
fn any_word_takes_any_arguments() {
    for seed in 0..rounds(150) {
        let mut chance = Chance::new(seed);
        let model = pick(&mut chance, MODELS);
        let statements: Vec<_> = (0..40).map(|_| statement(&mut chance, model)).collect();
        let names: Vec<_> = (0..statements.len()).map(|index| format!("P{index}")).collect();
        let parts: Vec<_> =
            names.iter().zip(&statements).map(|(name, text)| (name.as_str(), text.as_str())).collect();
        let setup = Setup { prompt: true, before: vec![PRELUDE.trim().into()], ..Setup::default() };
        let mut desk = Desk::with(model, &program(model, &parts), &setup, Disk::default());
        println!("{seed}: {statements:?}");
        for name in &names {
            desk.press(&format!("prgm{name}{{ENTER}}{{LEFT}}1{{ENTER}}{{CLEAR}}")).run(7200.0);
        }
        look_at(desk);
    }
}

#[test]
fn any_bytes_are_a_program_a_page_and_a_file() {
    for seed in 0..rounds(300) {
        let mut chance = Chance::new(seed);
        let model = pick(&mut chance, MODELS);
        let byte = |chance: &mut Chance| {
            if chance.below(2) == 0 { pick(chance, b"\x3F\x3F1A\x2B\x04\x11") } else { chance.draw() as u8 }
        };
        let unit = Unit { name: "P".into(), body: Body::Basic((0..60).map(|_| byte(&mut chance)).collect()) };
        let (lines, basic) = (model.list(&unit), model.dialects()[0]);
        let page: Vec<Traced> = lines.iter().map(|line| line.text.clone()).collect();
        assert!(basic.gather(&page, true).len() <= lines.len() && basic.affinity(&lines) >= 0);
        assert!(basic.review(&lines).iter().all(|finding| finding.line.is_some()));

        let mut desk = Desk::with(model, &unit.clone().into(), &Setup::default(), Disk::default());
        assert_ne!(desk.run(5.0), Stop::Break);
        look_at(desk);

        // Another type and name, with the checksum kept right.
        let mut file = model.export(&unit.into(), "8xp").unwrap();
        (file[59], file[60], file[61]) =
            (chance.below(26) as u8, pick(&mut chance, b"A\x5C\x5D\x5E\x60\xAA"), chance.below(2) as u8);
        let end = file.len() - 2;
        let sum = file[55..end].iter().map(|&byte| u16::from(byte)).sum::<u16>();
        file[end..].copy_from_slice(&sum.to_le_bytes());
        assert!(model.import("", &file).is_some());
    }
}

#[test]
fn any_tokens_are_listed_so_that_they_read_back() {
    const COMMON: &[u8] =
        b"\x04\x10\x11\x29\x2A\x2A\x2B\x3E\x3F\x71\xB0\x08\x09\x06\x07\x6C\x83\xBB\xBB\x62\x63\xEF12EELPVY";
    let mut chance = Chance::new(1);
    for model in MODELS {
        for _ in 0..3000 {
            let mut byte = || match chance.below(3) {
                0 => 1 + chance.below(255) as u8,
                _ => pick(&mut chance, COMMON),
            };
            let unit = Unit::from(Body::Basic((0..16).map(|_| byte()).chain(*b"AA").collect()));
            let listed = model.list(&unit);
            assert_eq!(model.dialects()[0].build(&listed).0, unit, "{listed:?}");
        }
    }
}

/// Short strings are held in another way than long ones.
#[test]
fn a_string_of_any_length_is_the_sum_of_its_parts() {
    let listing = "\"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789→Str1:For(L,2,36):For(K,1,L-1):sub(Str1,1,L→Str2\n\
        N+(Str2=sub(Str2,1,K)+sub(Str2,K+1,L-K))(L=length(Str2→N:End:End";
    assert_eq!(number(&run_on(&TI83, listing), "N"), 35.0 * 36.0 / 2.0);
}
