use typein_listing::checksum::Scheme;

use crate::*;

const SUMS: [&str; 6] = ["10 W=17:H=305", "20 A=W*H", "30 B=A+400", "40 C=B-W", "50 PRINT A;B;C", "60 END"];

#[test]
fn each_scheme_gives_the_codes_of_its_rule() {
    // Worked out apart from the code, from the rules in docs/repair.md.
    let line = "120 PRINT \"A B\":X=7";
    let codes = Scheme::ALL.map(|scheme| scheme.code(C64, line));
    assert_eq!(codes, ["237", "ON", "QJ", "KT", "KM", "PG", "GD"]);
    assert_eq!(Scheme::ALL.map(|scheme| Scheme::named(scheme.name())), Scheme::ALL.map(Some));
}

/// The program as its magazine would print it, with one zero misread.
fn page(scheme: Scheme) -> String {
    let row = |line: &str| {
        let (code, seen) = (scheme.code(C64, line), line.replace("305", "385"));
        match scheme {
            Scheme::ComputeRem => format!("{seen:24}:rem {code}\n"),
            Scheme::ComputeAtari | Scheme::Compute1986 | Scheme::Typo2 => format!("{code} {seen}\n"),
            _ => format!("•{seen:24}{code}\n"),
        }
    };
    SUMS.map(row).concat()
}

#[test]
fn a_checksum_finds_a_wrong_digit() {
    for scheme in Scheme::ALL {
        let listing = repaired(C64, &page(scheme));
        assert_eq!(listing.text(), SUMS.join("\n") + "\n", "{scheme:?}");
        assert!(listing.findings[0].why.contains("checksum"), "{:?}", listing.findings);
    }
}

#[test]
fn a_checksum_that_nothing_explains_is_reported() {
    let listing = repaired(C64, &page(Scheme::ComputeRem).replace("385", "305").replace("C=B-W", "C=B-W-W"));
    assert_eq!(listing.line(40).unwrap().text.as_str(), "40 C=B-W-W");
    assert!(listing.findings.iter().any(|f| f.kind == Kind::Suspect && f.line == Some(40)));
}

#[test]
fn variables_at_the_ends_of_lines_are_no_checksums() {
    assert_untouched(C64, "10 INPUT AB\n20 INPUT CD\n30 PRINT AB\n40 PRINT CD\n");
}

#[test]
fn a_column_of_codes_is_dropped_although_its_rule_is_unknown() {
    for (before, after) in [(":", ""), ("  <", ">")] {
        let rows = SUMS
            .iter()
            .zip([17, 203, 98, 4, 151, 66])
            .map(|(line, code)| format!("{line}{before}{code}{after}\n"));
        let listing = repaired(C64, &String::from_iter(rows));
        assert_eq!((listing.text(), listing.findings), (SUMS.join("\n") + "\n", Vec::new()));
    }
}

#[test]
fn two_lines_are_enough_to_show_their_checksums() {
    let row = |line: &str| format!("{line:24}{}\n", Scheme::AhoyLate.code(C64, line));
    assert_eq!(repaired(C64, &(row("10 PRINT 1") + &row("20 END"))).text(), "10 PRINT 1\n20 END\n");
}

#[test]
fn a_checksum_settles_several_slashed_zeros_at_once() {
    let wanted = [
        crate::slashed::OPENING.replace(['6', '8', '@'], "0").replace("00 B", "60 B"),
        "80 A=76:B=58\n".into(),
    ]
    .concat();
    let seen = [crate::slashed::OPENING, "86 A=76:B=58\n"].concat();
    let row = |(seen, line): (&str, &str)| format!("{} {seen}\n", Scheme::Typo2.code(ATARI, line));
    assert_eq!(
        repaired(ATARI, &seen.lines().zip(wanted.lines()).map(row).collect::<String>()).text(),
        wanted
    );
}

#[test]
fn a_checksum_brings_back_inverse_video_and_underlining() {
    for (dialect, scheme, marked) in
        [(ATARI, Scheme::Typo2, "PRESS {INV}START{/INV}"), (C64, Scheme::Compute1986, "{SHIFT-P}RESS START")]
    {
        let line = |text: &str| format!("70 PRINT \"{text}\"");
        let rows = SUMS.map(|line| format!("{} {line}\n", scheme.code(dialect, line))).concat();
        let page = format!("{rows}{} {}\n", scheme.code(dialect, &line(marked)), line("PRESS START"));
        let listing = repaired(dialect, &page);
        assert_eq!(listing.line(70).unwrap().text.as_str(), dialect.respell(&line(marked)));
        assert_eq!(listing.findings.iter().map(|finding| finding.kind).collect::<Vec<_>>(), [Kind::Guessed]);
    }
}
