//! Machine code as text. Each input is read as assembly source and as a dump, and is disassembled as bytes.
//! Its first byte chooses the model.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_fuzz::{Dice, check, finds, lines, mutate, seeds};
use typein_machine::{Body, Model, Segment, Traced};
use typein_mos6502::{Assembler, disassemble};

/// What growing a line seldom spells: macros, conditions, repeats, origins at the edge, and rows of dumps.
const PIECES: &str = " .MACRO M\n| .ENDM\n| M 1,2\n|%1|%$1| .IF A\n| .ELSE\n| .ENDIF\n| .REPT 65535\n| .ENDR\n|\
    *=$FFFE\n|*=*+|A=B\n|B=A+1\n|A |B: |@L |?L | .DS 65535\n|(|[|<|-|/0|<<99|$FFFFFFFF|'|;|\
    C000: A9 00 8D 20 D0 60 00 00\n|C008: 01 02 03 04 05 06 07 08 24\n|49152 :169,000,141,032,208,096,123\n|\
    .:FFF8 01 02 03 04 05 06 07 08\n|G C000\n|0600 A900   0110  LDA #0\n|100 ";

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, edit)
});

fn model(choice: u8) -> &'static dyn Model {
    typein_fuzz::model(choice, |model| model.dialects().len() > 1)
}

fn run(input: &[u8]) {
    let [choice, bytes @ ..] = input else { return };
    let (model, text) = (model(*choice), String::from_utf8_lossy(bytes));
    for &dialect in &model.dialects()[1..] {
        let lines = lines(dialect, &text);
        lines.iter().for_each(|line| _ = check::parse(dialect, &line.text));
        dialect.build(&lines);
        for listing in dialect.gather(&Traced::rows(&text, 0), choice & 0x80 != 0) {
            dialect.affinity(&listing.lines);
            dialect.review(&listing.lines);
        }
    }
    round_trip(model, u16::from_be_bytes([*choice, 0xC0]), &bytes[..bytes.len().min(64)]);
}

/// Bytes come back from their listing, and from their plain disassembly.
fn round_trip(model: &dyn Model, start: u16, bytes: &[u8]) {
    if bytes.is_empty() {
        return;
    }
    let segments = vec![Segment { start, bytes: bytes.to_vec() }];
    let source =
        String::from_iter(disassemble(bytes, start, &|_| None).iter().map(|row| format!(" {}\n", row.text)));
    assert_eq!(Assembler::new().origin(start).assemble(&source).segments, segments, "{source}");

    let listed =
        model.list(&Body::Code { segments: segments.clone(), entry: None, lines: Vec::new() }.into());
    let Body::Code { segments: built, .. } = model.dialects()[1].build(&listed).0.body else {
        panic!("no code")
    };
    assert_eq!(built, segments, "{listed:?}");
}

fn edit(input: &mut Vec<u8>, dice: &mut Dice) {
    input.resize(input.len().max(1), 0);
    let mut text = input.split_off(1);
    match dice.below(50) {
        0 => text = seeds::excerpt(seeds::ASSEMBLY, dice).into(),
        1 => input[0] = dice.below(256) as u8,
        2..8 => mutate::damage(&mut text, dice),
        8..16 => mutate::insert(&mut text, dice.word(PIECES), dice),
        16..24 => text.extend(dice.word(PIECES).bytes()),
        _ => mutate::listing(&mut text, model(input[0]).dialects()[1], dice),
    }
    input.extend(text);
}
