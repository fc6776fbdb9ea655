//! Articles: their encodings, HTML and Markdown, and finding their programs, versions and errata, with no
//! repair. The first byte chooses the file's format.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_engine::Options;
use typein_fuzz::{Dice, check, finds, grow, model, mutate, seeds};

const NAMES: [&str; 3] = ["page.txt", "page.html", "page.md"];

const MARKUP: &str = "<html>|<pre>|</pre>|<br>|<p>|<h2>|</h2>|<table><tr><td>|</td><td>|<ol><li>|<u>|</u>|<sup>|\
    <code>|<!--|-->|<script>|<a href=\"game.bas\">Listing 1</a>|<img alt=\"→\">|<meta charset=\"shift_jis\">|\
    &lt;|&#x1F600;|&#0;|&nbsp;|\n```basic\n|\n```\n|\n# |\n> |\n- |**|`|[Listing](a.lst)|\\|\n    |\
    \t|\r|\n\n|\x0C|\u{A0}|\u{FEFF}|é|ß|İ|“|—|→|\u{301}|😀";
const PROSE: &str = "Program 1: |Program 2. |Listing 3 |VIC version|Atari version|for the Commodore 64|TI-99/4A|\
    Extended BASIC|TI-84 Plus CE|Apple|Part 2|Make these changes for the VIC:|Change line 10 to read:|\
    In line 20, change PRINT to INPUT.|Delete lines 10-30.|Add these lines:|Line 10 should read|Corrections|\
    Before loading, type POKE 44,32:NEW|Type SYS 49152 to start.|needs 8K expansion|Save it as \"PART\".|\
    (continued on page 99)|PROGRAM:A|:rem 123|4294967295|99999999999999999999";

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, edit)
});

fn run(input: &[u8]) {
    let [choice, file @ ..] = input else { return };
    check::load(
        NAMES[usize::from(*choice) % NAMES.len()],
        file,
        &Options { as_is: true, ..Options::default() },
    );
}

fn edit(input: &mut Vec<u8>, dice: &mut Dice) {
    input.resize(input.len().max(1), 0);
    let mut page = input.split_off(1);
    let model = model(dice.below(256) as u8, |_| true);
    match dice.below(40) {
        0 => input[0] = dice.below(NAMES.len()) as u8,
        1 => page.extend(seeds::listing(model, dice).bytes()),
        2 => page.extend(seeds::excerpt(dice.pick(&[seeds::ARTICLE, seeds::ASSEMBLY]), dice).bytes()),
        3 if dice.one_in(10) => page = utf16(&String::from_utf8_lossy(&page)),
        3..8 => page.extend(format!("\n{}\n", grow::line(dice.pick(model.dialects()), dice)).bytes()),
        8..14 => page.extend(format!("\n{}\n", dice.word(PROSE)).bytes()),
        14..20 => mutate::insert(&mut page, dice.word(PROSE), dice),
        20..32 => mutate::insert(&mut page, dice.word(MARKUP), dice),
        _ => mutate::damage(&mut page, dice),
    }
    input.extend(page);
}

fn utf16(text: &str) -> Vec<u8> {
    "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}
