//! Mail, RTF, gzip, zip and word processors' documents. The first byte chooses what the rest is packed in, so that
//! edits get past the checksums.

#![no_main]

use std::io::{Cursor, Write};

use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use typein_engine::Options;
use typein_fuzz::{Dice, check, finds, mutate, seeds};

const NAMES: [&str; 4] = ["word/document.xml", "content.xml", "a.prg", "b/page.html"];
const TEXTS: [&str; 3] = [
    "{\\rtf1\\ansi{\\fonttbl{\\f0 A;}}\\uc1 10 PRINT \"\\{\\u163?\\'e9\"\\par\n{\\*\\x y}20 END\\\n}",
    "From a\nSubject: =?utf-8?q?a?=\nContent-Type: multipart/mixed; boundary=B\n\n--B\n\
     Content-Type: text/plain; format=flowed\nContent-Transfer-Encoding: quoted-printable\n\n10 A=3D1 \n:END\n--B\n\
     Content-Type: message/rfc822\n\nContent-Transfer-Encoding: base64\n\nMTAgRU5E\n--B--\n",
    "<d><p><r><t>10 A=1</t><br/><tab/></r><span>20<s c='3'/>END</span></p><del><t>5</t></del></d>",
];

fuzz_target!(|input: &[u8]| -> Corpus { finds::attempt(input, run) });

fuzz_mutator!(|buffer: &mut [u8], size: usize, limit: usize, seed: u32| {
    mutate::with(buffer, size, limit, seed, edit)
});

fn run(input: &[u8]) {
    let [choice, file @ ..] = input else { return };
    check::load("file", &packed(*choice, file), &Options { as_is: true, ..Options::default() });
}

fn packed(choice: u8, file: &[u8]) -> Vec<u8> {
    match usize::from(choice % 8) {
        index @ ..4 => {
            let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
            for (name, bytes) in [(NAMES[index], file), ("README", b"Words.")] {
                archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
                archive.write_all(bytes).unwrap();
            }
            archive.finish().unwrap().into_inner()
        }
        4 => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(file).unwrap();
            encoder.finish().unwrap()
        }
        _ => file.to_vec(),
    }
}

fn edit(input: &mut Vec<u8>, dice: &mut Dice) {
    if input.len() < 2 || dice.one_in(200) {
        let native = &seeds::FILES[dice.below(seeds::FILES.len())].1;
        let seed = if dice.one_in(4) { native } else { dice.pick(&TEXTS).as_bytes() };
        *input = [vec![dice.below(8) as u8], packed(dice.below(8) as u8, seed)].concat();
    }
    mutate::binary(input, dice);
}
