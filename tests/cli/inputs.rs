//! Inputs in every form, the options for reading them, and how findings are shown.

use crate::desk::Desk;

/// A clean listing for each family, with its machine and the extension of its own format.
const LISTINGS: &[(&str, &str, &str)] = &[
    ("ti99", "100 CALL CLEAR\n110 IF 1<RND THEN 130\n120 PRINT \"A  B\";2*3*4\n130 END\n", "tifiles"),
    ("ti83", "ClrHome\n2→A\nIf A<3\nDisp \"A  B\",2*3*4\n", "8xp"),
    ("atari", "10 GRAPHICS 0\n20 A=1:B=A:IF A<B THEN END\n30 ? \"A  B\";2*3*4\n40 IF A>1 THEN 10\n", "bas"),
    (
        "c64",
        "10 POKE 53280,0\n20 A=1:B=A:IF A<B THEN END\n30 PRINT \"A  B\";2*3*4\n40 IF A>1 THEN 10\n",
        "prg",
    ),
];

const SCAN: &str = "10 P0KE 53280,0\n20 G0SUB 40:G0T0 50\n40 RETURN\n50 END\n";

#[test]
fn every_form_of_a_listing_gives_the_clean_result() {
    for &(machine, text, _) in LISTINGS {
        let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let forms: [(&str, Vec<u8>); 10] = [
            ("mark.txt", format!("\u{feff}{}", text.trim_end()).into()),
            ("mac.TXT", text.replace('\n', " \r").into()),
            ("notepad.txt", utf16),
            ("dos.txt", format!("{}\x1a", text.replace('\n', "\r\n")).into()),
            ("post.md", format!("# Sums\n\nTry *this*:\n\n```basic\n{text}```\n\nThat is all.\n").into()),
            ("reply.txt", format!("Kim wrote:\n\n> {}\nThanks!\n", text.replace('\n', "\n> ")).into()),
            ("forum.txt", format!("Here it is: \n[code]{}[/code]\n", text.trim_end()).into()),
            (
                "terminal.txt",
                text.lines().flat_map(|row| format!("\x1b[1;32m{row}\x1b[0m\n").into_bytes()).collect(),
            ),
            ("page.html", format!("<html><body><pre>{text}</pre></body></html>").into()),
            (
                "rows.php",
                format!(
                    "<html><p>{}</html>",
                    text.replace(' ', "&nbsp;").replace('<', "&lt;").replace('\n', "<br>\n")
                )
                .into(),
            ),
        ];
        for (name, bytes) in forms {
            let report = Desk::new().write(name, bytes).report(&["fix", name, "--machine", machine]);
            assert_eq!(
                (report["listing"].as_str(), report["findings"].as_array().map(Vec::len)),
                (Some(text), Some(0)),
                "{name}: {report}"
            );
        }
        assert_eq!(Desk::new().pipe(text, &["fix", "-"]).stdout, text);
    }
}

#[test]
fn a_native_file_lists_and_converts_unchanged_and_a_cut_one_is_refused() {
    for &(machine, text, extension) in LISTINGS {
        let (desk, [first, again, cut]) =
            (Desk::new(), ["A", "B", "CUT"].map(|stem| format!("{stem}.{extension}")));
        desk.write("A.txt", text).run(&["convert", "A.txt", "--machine", machine, "-o", &first]);
        assert_eq!(desk.run(&["convert", &first, "-o", &again]).status, 0);
        assert_eq!(desk.read(&first), desk.read(&again), "{machine}");
        assert_eq!(desk.run(&["fix", &first]).stdout.lines().count(), 4, "{machine}");

        let whole = desk.read(&first);
        let end = whole.windows(2).position(|pair| pair == b"B\"" || pair == b" B" || pair == b")B").unwrap();
        let refused = desk.write(&cut, &whole[..end]).run(&["fix", &cut]);
        assert!(
            refused.status == 2 && refused.stderr.starts_with(&format!("typein: {cut}: ")),
            "{refused:?}"
        );
    }
}

#[test]
fn a_native_file_is_not_forced_on_another_family() {
    let desk = Desk::new();
    desk.write("a.txt", "10 POKE 53280,0\n").run(&["convert", "a.txt", "-o", "a.prg"]);
    assert_eq!(desk.report(&["fix", "a.prg", "--machine", "vic20"])["machine"], "vic20");
    let refused = desk.run(&["fix", "a.prg", "--machine", "atari"]);
    assert!(
        refused.status == 2 && refused.stderr.contains("a.prg: it is a file for the Commodore 64"),
        "{refused:?}"
    );
}

#[test]
fn an_input_with_no_program_is_named_with_the_cause() {
    let desk = Desk::new();
    let noise: Vec<u8> = (1..20_000u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    desk.write("empty", "\n")
        .write("noise", noise)
        .write("letter", "Dear editor,\n10 years ago I wrote to you.\n");
    desk.write("huge", vec![b'\n'; (16 << 20) + 1]).write("tall", "A\n".repeat(1_000_001));
    let causes = [
        ("empty", "empty"),
        ("noise", "neither text"),
        ("letter", "no program"),
        ("huge", "16 MiB"),
        ("tall", "1000000 rows"),
        ("absent", ""),
        (".", "folder"),
    ];
    for (name, cause) in causes {
        let outcome = desk.run(&["fix", name]);
        assert_eq!((outcome.status, outcome.stderr.lines().count()), (2, 1), "{outcome:?}");
        assert!(
            outcome.stderr.starts_with(&format!("typein: {name}: ")) && outcome.stderr.contains(cause),
            "{outcome:?}"
        );
    }
}

#[test]
fn later_inputs_and_lines_replace_earlier_ones() {
    let desk = Desk::new();
    desk.write("a.txt", "10 POKE 53280,0\n20 PRINT 1\n30 PRINT 2\n")
        .write("b.txt", "20 PRINT 3\n25 PRINT 4\n");
    let listing = desk.run(&["fix", "a.txt", "b.txt", "--line", "30", "--line", "5 REM"]).stdout;
    assert_eq!(listing, "5 REM\n10 POKE 53280,0\n20 PRINT 3\n25 PRINT 4\n");
    for (line, cause) in [("PRINT 5", "starts with its number"), ("70000 END", "go up to 63999")] {
        let refused = desk.run(&["fix", "a.txt", "--line", line]);
        assert!(
            refused.status == 2 && refused.stderr.contains(line) && refused.stderr.contains(cause),
            "{refused:?}"
        );
    }
}

#[test]
fn a_calculator_is_told_which_programs_are_missing() {
    let desk = Desk::new();
    desk.write("MAIN.txt", "ClrHome\nprgmDICE\nDisp A\n").write("DICE.txt", "6→A\nDisp \"ROLL\"\n");
    let missing = |arguments: &[&str]| {
        let report = desk.report(arguments);
        let findings = report["findings"].as_array().unwrap().iter();
        Vec::from_iter(
            findings
                .filter(|f| f["why"].as_str().unwrap().contains("program DICE"))
                .map(|f| f["line"].as_u64().unwrap()),
        )
    };
    assert_eq!(missing(&["fix", "MAIN.txt"]), [2]);
    assert_eq!(missing(&["fix", "MAIN.txt", "--line", "1→A", "--line", "2→B"]), [4]);
    assert_eq!(missing(&["fix", "MAIN.txt", "DICE.txt"]), [0; 0]);
    std::fs::create_dir(desk.path("memory")).unwrap();
    desk.run(&["convert", "DICE.txt", "-o", "memory/DICE.8xp"]);
    assert_eq!(missing(&["run", "--headless", "MAIN.txt", "--disk", "memory"]), [0; 0]);
}

#[test]
fn the_named_programs_of_a_page_call_each_other() {
    let page = "First the helper.\n\nPROGRAM:TWICE\n:2A→A\n:A+0→A\n:A+0→A\n:Return\n\n\
        Then the game itself.\n\nPROGRAM:GAME\n:21→A\n:prgmTWICE\n:Disp A\n";
    let report = Desk::new().write("post.txt", page).report(&["run", "--headless", "post.txt"]);
    assert_eq!(report["output"].as_str().map(str::trim), Some("42"), "{report}");
}

#[test]
fn fixing_what_was_fixed_changes_nothing() {
    let desk = Desk::new();
    desk.write("scan.txt", SCAN).run(&["fix", "scan.txt", "-o", "once.txt"]);
    let again = desk.run(&["fix", "once.txt"]);
    assert_eq!((again.stdout.as_bytes(), again.stderr.as_str()), (&desk.read("once.txt")[..], ""));
    assert_eq!(again.stdout, "10 POKE 53280,0\n20 GOSUB 40:GOTO 50\n40 RETURN\n50 END\n");
    assert_eq!(desk.run(&["fix", "scan.txt", "--as-is"]).stdout, SCAN);
}

#[test]
fn no_input_is_written_over() {
    let desk = Desk::new();
    desk.write("scan.txt", SCAN).write("errata.txt", "Delete line 50.\n");
    for output in ["./scan.txt", "errata.txt"] {
        assert_eq!(desk.run(&["fix", "scan.txt", "--errata", "errata.txt", "-o", output]).status, 2);
    }
    assert_eq!((desk.read("scan.txt"), desk.read("errata.txt")), (SCAN.into(), "Delete line 50.\n".into()));
}

#[test]
fn a_finding_points_into_the_raw_file() {
    let page = "<html><pre>\n10 A=1:POKE 53280,0\n20 <b>IF</b> A&lt;2 THEN G0SUB 10\n</pre></html>";
    let shown = Desk::new().write("a.html", page).run(&["check", "a.html"]).stdout;
    let quoted = " --> a.html:3:26\n  |\n3 | 20 <b>IF</b> A&lt;2 THEN G0SUB 10\n  |                          ^^^^^ read as `GOSUB`\n";
    assert!(shown.starts_with("fixed: ") && shown.contains(quoted), "{shown}");
}

#[test]
fn many_findings_and_long_rows_stay_readable() {
    let many: String = (1..=200).map(|line| format!("{line}0 P0KE 53280,1\n")).collect();
    let long = format!("<html>{}<pre>10 POKE 53280,0:GOTO 99</pre></html>", "<i></i>".repeat(5000));
    let desk = Desk::new();
    let shown = desk.write("many.txt", many + "9000 GOTO 5\n").run(&["check", "many.txt"]).stdout;
    assert_eq!(shown.lines().filter(|row| row.starts_with("many.txt:")).count(), 200);
    assert!(
        shown.lines().count() < 215 && shown.lines().rev().take(9).any(|row| row.starts_with("suspect")),
        "{shown}"
    );
    let shown = desk.write("long.html", long).run(&["check", "long.html"]).stdout;
    assert!(shown.contains("long.html:1:35033") && shown.lines().all(|row| row.len() < 200), "{shown}");
}

#[test]
fn no_escape_code_reaches_the_terminal() {
    let (desk, name) = (Desk::new(), if cfg!(unix) { "\x1b[2J.txt" } else { "a.txt" });
    desk.write(name, "Program 1: \x1b[1mA\u{9b}\n10 PRINT \"\x1b]0;X\x07\":GOTO \x1b[5m\n20 POKE 53280,0\n\nProgram 2: \x1bB\n10 END\n");
    for command in [
        &["check"][..],
        &["check", "--json"],
        &["check", "--checksums", "typo2"],
        &["fix"],
        &["fix", "--review"],
        &["fix", "-o", "out/"],
    ] {
        let outcome = desk.run(&[command, &[name]].concat());
        let shown = outcome.stdout + &outcome.stderr;
        assert!(outcome.status < 2 && !shown.contains(['\x1b', '\x07', '\u{9b}']), "{shown:?}");
    }
}

#[test]
fn checksums_are_printed_for_those_who_type_from_paper() {
    let desk = Desk::new();
    desk.write("a.txt", "10 POKE 752,1\n20 END\n");
    // 49+48 + 80+79+75+69 + 55+53+50+44+49 is 651, and 50+48 + 69+78+68 is 313.
    let printed = desk.run(&["check", "a.txt", "--machine", "c64", "--checksums", "compute-rem"]).stdout;
    assert_eq!(printed, "139 10 POKE 752,1\n 57 20 END\n");
}

#[test]
fn a_review_takes_each_answer_and_writes_the_result() {
    let desk = Desk::new();
    desk.write("a.txt", "10 POKE 53280,0:GOTO 25\n20 GOSUB 77\n30 GOSUB 88\n");
    let answers = "what\ne\nGOTO 20\ne\n10 GOTO 20\n\nq\n";
    let outcome = desk.pipe(answers, &["fix", "a.txt", "--review", "-o", "b.txt"]);
    assert!(
        outcome.stderr.contains("[1 of 3] suspect") && outcome.stderr.contains("starts with its number"),
        "{outcome:?}"
    );
    assert_eq!(desk.read("b.txt"), b"10 GOTO 20\n20 GOSUB 77\n30 GOSUB 88\n");
}

#[test]
fn a_review_loses_no_answer_to_a_stray_byte_or_a_bad_output() {
    let desk = Desk::new();
    desk.write("a.txt", "10 POKE 53280,0:GOTO 25\n20 GOSUB 77\n");
    let outcome = desk.pipe("e\n10 END\n", &["fix", "a.txt", "--review", "-o", "nowhere/b.txt"]);
    assert_eq!(outcome.stderr, "typein: cannot write nowhere/b.txt: there is no folder nowhere\n");

    desk.write("answers", b"e\n10 END\n\xff\ne\n20 REM \xff\ne\n20 STOP\n");
    let answers = std::fs::File::open(desk.path("answers")).unwrap();
    let output = desk.command(&["fix", "a.txt", "--review"]).stdin(answers).output().unwrap();
    assert_eq!(output.stdout, b"10 END\n20 STOP\n");
}
