//! Listing and tokenizing undo each other.

use typein_atari::{Atari, Basic};
use typein_machine::testing::lines;
use typein_machine::{Body, Chance, Dialect, Fit, Model, Native};

/// What each small letter of a pattern may become: a number, a string or a statement. The simple forms come first.
const NUMBERS: [&str; 22] = [
    "X",
    "TOTAL2",
    "0",
    "255",
    ".5",
    "1.5E-20",
    "123456789012",
    "1E+97",
    "n+n",
    "n*n",
    "n^n",
    "n<=n",
    "(-n)",
    "(NOT (n))",
    "n AND n",
    "n OR n",
    "(n)",
    "B(n,n)",
    "PEEK(n)",
    "USR(n,n)",
    "LEN(t)",
    "(t<>t)",
];
const TEXTS: [&str; 12] = [
    "A$",
    "\"\"",
    "\"Hi: REM\"",
    "\"{CLEAR}{2 R}\"",
    "\"{INV}A{/INV}\"",
    "NAME$",
    "\" \"",
    "\"1,2\"",
    "A$(n)",
    "A$(n,n)",
    "STR$(n)",
    "CHR$(n)",
];
const STATEMENTS: [&str; 16] = [
    "X=n",
    "LET B(n)=n",
    "A$=t",
    "?t;n,",
    "PR.#6;n",
    "F.I=n TO n STEP n",
    "POKE n,n",
    "ON n GOSUB n,n",
    "IF n THEN s",
    "s:s",
    "DIM C$(n),D(n)",
    "O.#n,n,n,t",
    "SE.n,n,n",
    "I.X,A$",
    "GO TO n",
    "L.t,n",
];
const SIMPLE_FORMS: usize = 8;

fn expand(pattern: &str, depth: u32, chance: &mut Chance) -> String {
    let mut piece = |glyph| {
        let forms = match glyph {
            'n' => &NUMBERS[..],
            't' => &TEXTS,
            's' => &STATEMENTS,
            _ => return String::from(glyph),
        };
        let choices = if depth == 0 { SIMPLE_FORMS } else { forms.len() };
        expand(forms[chance.below(choices as u64) as usize], depth.saturating_sub(1), chance)
    };
    pattern.chars().map(&mut piece).collect()
}

#[track_caller]
fn assert_lists_back(listing: &str) {
    let (unit, findings) = Basic.build(&lines(&Basic, listing));
    assert_eq!(findings, [], "{listing}");
    assert_eq!(Basic.build(&Atari.list(&unit)).0, unit, "{listing}");
}

#[test]
fn any_statement_lists_and_builds_back() {
    let mut chance = Chance::new(1);
    for _ in 0..1000 {
        let line = expand("10 s", 3, &mut chance);
        assert_eq!(Basic.parse(&line, None), Fit::Whole, "{line}");
        assert_lists_back(&line);
    }
}

#[test]
fn any_characters_list_and_build_back() {
    let mut chance = Chance::new(2);
    for _ in 0..300 {
        let codes = (0..12).map(|_| chance.draw() as u8).filter(|code| ![b'"', 155].contains(code));
        let codes = Vec::from_iter(codes);
        let file = [&b"10 ? \""[..], &codes, b"\"\x9B20 REM X", &codes, b"X\x9B"].concat();
        let import = Atari.import("A.LST", &file).unwrap().unwrap();
        let [Native::Listing { text, .. }] = &import.programs[..] else { panic!("{codes:?}") };
        let Body::Basic(saved) = Basic.build(&lines(&Basic, text)).0.body else { panic!("{text}") };
        assert_eq!(saved.windows(codes.len()).filter(|bytes| *bytes == codes).count(), 2, "{text}");
        assert_lists_back(text);
    }
}
