//! Turbo-BASIC XL's files. A saved program is laid out as Atari BASIC's, so only its tokens tell which it is in.

use typein_machine::{Body, Dialect, Error, Fit, Line, Native};

use crate::basic::Language::{self, Basic, TurboBasic};
use crate::basic::image::Image;
use crate::basic::keywords::Statement;
use crate::basic::lister::Lister;

/// What people called its programs.
const EXTENSIONS: [&str; 7] = ["TUR", "TBX", "TBS", "TBA", "TXL", "TB", "BST"];

/// How the compiler's output starts.
const COMPILED_MARK: [u8; 2] = [0xFB, 0xC2];
/// How the interpreter starts: with a segment that moves MEMLO above it.
const INTERPRETER_START: [u8; 8] = [0xFF, 0xFF, 0xE7, 0x02, 0xE8, 0x02, 0x29, 0x36];

pub fn is_interpreter(file: &[u8]) -> bool {
    file.starts_with(&INTERPRETER_START) && file.windows(11).any(|text| text == b"TURBO-BASIC")
}

/// Why a file that belongs to Turbo-BASIC XL cannot be run.
pub fn refusal(name: &str, file: &[u8]) -> Option<Error> {
    let is_compiled = file.starts_with(&COMPILED_MARK)
        || has_extension(name, "CTB") && !Image::is_one(file) && str::from_utf8(file).is_err();
    if is_compiled {
        return Some(Error::refused(
            "it is a compiled Turbo-BASIC XL program, which needs the compiler's RUNTIME.COM; \
             typein runs the program that it was compiled from",
        ));
    }
    is_interpreter(file).then(|| {
        Error::refused("it is Turbo-BASIC XL itself; typein has its own: typein prompt --machine atari-turbo")
    })
}

/// The BASIC that a program was written in. Its name counts where it would run in both.
pub fn language_of(program: &Native) -> Language {
    let (name, language) = match program {
        Native::Unit(unit) => match &unit.body {
            Body::Basic(file) => (&unit.name, language_of_image(&Image::read(file).unwrap_or_default())),
            Body::Code { .. } | Body::Data(_) => return Basic,
        },
        Native::Listing { name, text } => {
            let lines: Vec<Line> = text.lines().filter_map(Line::numbered).collect();
            (name, language_of_lines(lines.iter().map(|line| line.text.as_str())))
        }
    };
    if EXTENSIONS.iter().any(|extension| has_extension(name, extension)) { TurboBasic } else { language }
}

pub fn language_of_image(image: &Image) -> Language {
    let lister = Lister { language: Basic, names: &image.names };
    // A line that was refused when it was typed says nothing.
    let accepted =
        image.lines().filter(|line| line.statements().all(|statement| statement.kind != Statement::Error));
    let has_many_names = image.names.0.len() > Basic.most_variables();
    if has_many_names { TurboBasic } else { language_of_lines(accepted.map(|line| lister.text(line))) }
}

/// Other BASICs gave the further tokens other meanings, so the lines that need Turbo-BASIC XL must outnumber those
/// that are nonsense to it.
fn language_of_lines(lines: impl Iterator<Item = impl AsRef<str>>) -> Language {
    let vote = |line: &str| match [Basic, TurboBasic].map(|language| language.parse(line, None) == Fit::Whole)
    {
        [true, _] => 0,
        [false, true] => 1,
        [false, false] => -1,
    };
    if lines.map(|line| vote(line.as_ref())).sum::<i32>() > 0 { TurboBasic } else { Basic }
}

fn has_extension(name: &str, wanted: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(wanted))
}
