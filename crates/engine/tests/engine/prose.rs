//! What the prose of a page makes of its code.

use typein_engine::{Contents, Loaded, Options, Source};
use typein_machine::{Chance, Kind};

const FLASH: &str =
    "10 FOR I=0 TO 15\n20 POKE 53280,I\n30 FOR T=1 TO 500:NEXT T\n40 NEXT I\n50 PRINT \"DONE\"\n";

fn programs(name: &str, page: &str) -> Vec<Loaded> {
    let (sources, options) = ([Source::open(0, name, page.as_bytes(), None).unwrap()], Options::default());
    let contents = Contents::of(&sources, &options).unwrap();
    contents.numbers().unwrap().into_iter().map(|number| contents.load(number).unwrap()).collect()
}

fn listings(name: &str, page: &str) -> Vec<String> {
    programs(name, page).iter().map(|loaded| loaded.main().listing.text()).collect()
}

fn titles(name: &str, page: &str) -> Vec<String> {
    programs(name, page).into_iter().map(|loaded| loaded.title).collect()
}

fn with(page: &str, options: Options) -> Loaded {
    Loaded::read("page.txt", page.as_bytes(), &options).unwrap()
}

fn on(machine: &str) -> Options {
    Options { machine: typein_engine::model(machine), ..Options::default() }
}

#[test]
fn fragments_make_one_program_whatever_their_order() {
    let page = "We start with the loop:\n\n500 FOR I=1 TO N\n510 NEXT I\n\n\
        500: This is where the counting begins, and it goes on for a while.\n\n\
        It needs a limit and something to do, so add these lines:\n\n300 N=5\n505 PRINT I\n\n\
        On second thoughts, change the limit:\n\n300 N=8\n";
    assert_eq!(listings("a.txt", page), ["300 N=8\n500 FOR I=1 TO N\n505 PRINT I\n510 NEXT I\n"]);
    assert!(programs("a.txt", page)[0].findings().any(|finding| finding.was == "300 N=5"));
}

#[test]
fn a_caption_or_a_fresh_start_begins_another_program() {
    let page = "Program 1: Up\n10 PRINT 1\n20 END\n\nProgram 2: Down\n100 PRINT 2\n110 END\n\n\
                THE LAST ONE\n\n10 PRINT 3\n";
    assert_eq!(listings("a.txt", page), ["10 PRINT 1\n20 END\n", "100 PRINT 2\n110 END\n", "10 PRINT 3\n"]);
}

#[test]
fn a_line_that_is_only_shown_replaces_none() {
    for words in [
        "Do not type the line like this, or it will fail:",
        "A common mistake is to close the wrong loop:",
        "The next version gives an error. See for yourself.",
        "Cassette users should use the following line:",
        "If you have a printer, line 30 becomes:",
        "You could also write it like so:",
    ] {
        let [loaded] = &programs("a.txt", &format!("{FLASH}\n{words}\n\n30 NEXT I\n"))[..] else {
            panic!("{words}")
        };
        assert_eq!((loaded.main().listing.text().as_str(), loaded.findings().count()), (FLASH, 0), "{words}");
        assert!(loaded.prose.contains("30 NEXT I"), "{words}");
    }
    let page =
        format!("If you use tape, type this line:\n\n60 SAVE \"FLASH\",1\n\nHere is the program.\n\n{FLASH}");
    assert_eq!(listings("a.txt", &page), [FLASH]);
}

#[test]
fn a_line_shown_for_no_known_reason_is_a_doubt() {
    let loaded = &programs("a.txt", &format!("{FLASH}\nThe delay is in this one:\n\n30 FOR T=1 TO 500\n"))[0];
    assert_eq!(loaded.main().listing.text(), FLASH);
    let findings = Vec::from_iter(loaded.findings().map(|finding| (finding.kind, finding.was.as_str())));
    assert_eq!(findings, [(Kind::Suspect, "30 FOR T=1 TO 500")]);
}

#[test]
fn a_correction_replaces_its_line() {
    for words in ["There is a bug in that. The corrected line is:", "Now change the delay:"] {
        let page = format!("{FLASH}\n{words}\n\n30 FOR T=1 TO 9:NEXT T\n");
        assert_eq!(listings("a.txt", &page), [FLASH.replace("500", "9")], "{words}");
    }
}

#[test]
fn headings_part_programs_that_do_not_need_each_other() {
    let page =
        |second: &str| format!("# Notes\n\n## One\n\n```\n10 N=3\n20 PRINT N\n```\n\n## Two\n\n{second}");
    for (second, count) in [
        ("```\n200 PRINT \"HI\"\n210 GOTO 200\n```\n", 2),
        ("```\n5 PRINT \"HI\"\n7 GOTO 5\n```\n", 2),
        ("```\n200 PRINT N*N\n```\n", 1),
        ("```\n200 PRINT\n210 GOTO 10\n```\n", 1),
        ("Add these lines:\n\n```\n200 PRINT\n```\n", 1),
        ("```\n30 PRINT\n```\n", 1),
    ] {
        assert_eq!(listings("a.md", &page(second)).len(), count, "{second}");
    }
}

#[test]
fn data_that_the_prose_says_to_type_is_part_of_the_program() {
    let first = "Listing 1\n\n100 PRINT \"READING DATA\"\n110 READ A,B:PRINT A+B\n";
    assert_eq!(listings("a.txt", &format!("{first}\nListing 2\n\n10 DATA 1\n20 DATA 2\n")).len(), 1);
    let own = format!("{first}120 DATA 5\n\nListing 2\n\n10 PRINT \"A DEMO\"\n\n");
    let more = "Listing 3\n\n115 DATA 1\n130 DATA 2\n";
    assert_eq!(listings("a.txt", &format!("{own}{more}")).len(), 3);
    let told = listings("a.txt", &format!("{own}Add the next lines to Listing 1.\n\n{more}"));
    assert!(told.len() == 2 && told[0].ends_with("115 DATA 1\n120 DATA 5\n130 DATA 2\n"), "{told:?}");
}

#[test]
fn a_calculators_steps_are_one_program_and_its_examples_are_not() {
    let steps = "Begin with this:\n\n:ClrHome\n:randInt(1,6)→D\n\nNext we ask for a guess.\n\n:Input \"GUESS?\",G\n\n\
        Finally the two are compared.\n\n:If G=D\n:Disp \"YES\"\n";
    let whole = "ClrHome\nrandInt(1,6)→D\nInput \"GUESS?\",G\nIf G=D\nDisp \"YES\"\n";
    assert_eq!(listings("a.txt", steps), [whole]);
    let restated = format!("{steps}\nNow here is all of it at once.\n\n:{}", whole.replace('\n', "\n:"));
    assert_eq!(listings("a.txt", restated.trim_end_matches(':')), [whole, whole]);
    let examples = "This one counts.\n\n:For(I,1,3)\n:Disp I\n:End\n\nNext comes a greeting.\n\n:ClrHome\n:Disp \"HI\"\n";
    assert_eq!(listings("a.txt", examples).len(), 2);
}

#[test]
fn prgm_above_a_listing_is_its_name() {
    for page in
        ["Type this in.\n\nprgmHELLO\n:ClrHome\n:Disp 1\n", "Type this in.\n\nprgmHELLO\n\nClrHome\nDisp 1\n"]
    {
        let main = programs("a.txt", page)[0].main().clone();
        assert_eq!((main.unit.name.as_str(), main.listing.text().as_str()), ("HELLO", "ClrHome\nDisp 1\n"));
    }
    assert_eq!(listings("a.txt", "prgmSETUP\nClrHome\nDisp 1\n"), ["prgmSETUP\nClrHome\nDisp 1\n"]);
}

#[test]
fn a_title_is_the_programs_own() {
    let opening = "This month we flash the border, which is as good a way as any to learn about loops.";
    let column =
        format!("BEGINNER'S CORNER\nAda Quill, Contributing Editor\nBorder Flash\n{opening}\n\n{FLASH}");
    assert_eq!(titles("a.txt", &column), ["Border Flash"]);
    let article = format!("Border Flash\nBy Ada Quill\nGetting Started\n{opening}\n\n{FLASH}");
    assert_eq!(titles("a.txt", &article), ["Border Flash"]);
    let site = format!(
        "<html><title>Border Flash | Attic Games</title><h1><a href=/>Attic Games</a></h1><h3>Menu</h3>\
         <p><a href=a>Home</a><h2>Border Flash</h2><p>{opening}<h3>The Code</h3><pre>{FLASH}</pre></html>"
    );
    assert_eq!(titles("a.html", &site), ["Border Flash"]);
}

#[test]
fn two_programs_of_one_article_have_two_titles() {
    let (one, two) = ("\n\n10 PRINT 1\n20 END\n\n", "\n\n10 PRINT 2\n20 STOP\n\n");
    let sections = format!("# Tricks\n\n## Up\n\nThis one goes up.{one}## Down\n\nThis one goes down.{two}");
    assert_eq!(titles("a.md", &sections), ["Up", "Down"]);
    let bare = format!("Tricks\nBy Ada Quill\n\nThis one goes up.{one}This one goes down.{two}");
    assert_eq!(titles("a.txt", &bare), ["Tricks, 1 of 2", "Tricks, 2 of 2"]);
}

#[test]
fn the_machine_follows_small_signs() {
    for (page, machine) in [
        ("Try this on your Atari:\n\n10 PRINT \"HI\"\n20 GOTO 10\n", "atari"),
        ("10 FOR I=0 TO 39:POKE 32768+I,42:NEXT\n", "pet"),
        ("10 A=1\n20 PRINT A\n30 G0TO 10\n", "c64"),
        ("10 CLS\n20 PRINT A\n30 G0TO 10\n", "plain"),
        ("10 POKE 36879,8:A=PEEK(32768)\n", "vic20"),
        (
            "1000     *= $0600\n1010     PLA\n1020     PLA\n1030     PLA\n1040     STA $CB\n1050     RTS\n",
            "atari",
        ),
        ("This is for MAC/65.\n\n20  *= $4000\n30  LDA #1\n40  STA $80\n50  RTS\n", "atari"),
        (":1→X\n:While X<16\n:Output(1,X,\"O\n:X+1→X\n:End\n", "ti83"),
        (":Output(randInt(1,8),randInt(1,16),\"*\n", "ti83"),
        (":1→X\n:Repeat X=26\n:Output(1,X,\"O\n:X+1→X\n:End\n", "ti84ce"),
    ] {
        assert_eq!(with(page, Options::default()).model.spec().id, machine, "{page}");
    }
}

#[test]
fn asking_for_a_machine_overrules_a_guess_but_not_the_page() {
    let code = "10 HOME\n20 VTAB 3\n30 PRINT \"HI\"\n";
    assert_eq!(with(code, Options::default()).foreign, Some("Applesoft BASIC"));
    assert_eq!(with(code, on("c64")).foreign, None);
    assert_eq!(
        with(&format!("I wrote this on an Apple II.\n\n{code}"), on("c64")).foreign,
        Some("Applesoft BASIC")
    );
}

#[test]
fn numbers_and_rows_overrule_the_grouping() {
    let page =
        "Program 1\n10 PRINT 1\n20 PRINT 2\nProgram 2\n10 PRINT 3\nProgram 3\n20 PRINT 4\n30 PRINT 5\n";
    let joined = with(page, Options { program: Some(1), also: vec![3], ..Options::default() });
    assert_eq!(joined.main().listing.text(), "10 PRINT 1\n20 PRINT 4\n30 PRINT 5\n");
    assert_eq!(
        with(page, Options { rows: Some(3..=3), ..Options::default() }).main().listing.text(),
        "20 PRINT 2\n"
    );
    let beyond = Loaded::read("a", page.as_bytes(), &Options { rows: Some(40..=50), ..Options::default() });
    assert_eq!(beyond.err().unwrap().cause, "there is no row 40: it has 8");
}

#[test]
fn a_box_of_replacements_is_a_version_and_never_the_listing() {
    let page = "▲★10 CLS\n20 LET N=3\n30 PRINT N\n★40 LET K=RND\n50 LET N=N-1\n▲60 CLS\n70 IF N>0 THEN 30\n\n\
        Key: ▲ VIC/PET  ★ Apple\n\n▲ 10, 60 Replace CLS with PRINT CHR$(147)\n★10 HOME\n▲★40 LET K=RND(1)\n";
    let main = "10 CLS\n20 LET N=3\n30 PRINT N\n40 LET K=RND\n50 LET N=N-1\n60 CLS\n70 IF N>0 THEN 30\n";
    let unasked = with(page, Options::default());
    assert_eq!((unasked.main().listing.text().as_str(), unasked.model.spec().id), (main, "plain"));
    let vic = main.replace("CLS", "PRINT CHR$(147)").replace("RND", "RND(1)");
    assert_eq!(with(page, on("vic20")).main().listing.text(), vic);
}

/// A page of random pieces, and for each row whether it is meant as a line.
fn random_page(chance: &mut Chance) -> Vec<(String, bool)> {
    const PROSE: [&str; 9] = [
        "",
        "The next part keeps the score, and it matters.",
        "Now add these lines:",
        "Change it like this:",
        "Here is another program.",
        "Program 2: Moth",
        "Rainy Day Games",
        "12 people wrote in about this.",
        "- 57 -",
    ];
    const LINES: [&str; 7] = [
        "PRINT \"ROW #\"",
        "A=A+#",
        "IF A=# THEN PRINT A",
        "DATA #,7",
        "REM PART #",
        "PR1NT #",
        "POKE 828,#   <---- a note on it",
    ];
    let (mut rows, mut number) = (Vec::new(), 0);
    for _ in 0..2 + chance.below(5) {
        number = if chance.below(3) == 0 { 10 * chance.below(4) } else { number };
        for line in 0..1 + chance.below(6) {
            number += 10;
            let kind = if line == 0 { 0 } else { chance.below(LINES.len() as u64) as usize };
            rows.push((format!("{number} {}", LINES[kind].replace('#', &rows.len().to_string())), true));
        }
        for _ in 0..chance.below(4) {
            rows.push((PROSE[chance.below(PROSE.len() as u64) as usize].to_owned(), false));
        }
    }
    rows
}

#[test]
fn every_row_ends_as_code_prose_furniture_or_a_finding() {
    let mut chance = Chance::new(16);
    for _ in 0..60 {
        let rows = random_page(&mut chance);
        let page: String = rows.iter().map(|(row, _)| format!("{row}\n")).collect();
        let programs = programs("a.txt", &page);
        let lines = programs.iter().flat_map(|loaded| &loaded.main().listing.lines);
        let findings = programs.iter().flat_map(Loaded::findings);
        let code = Vec::from_iter(lines.map(|line| line.place().row));
        let doubted = Vec::from_iter(findings.map(|finding| finding.place.row));
        for ((row, is_line), at) in rows.iter().zip(1..).filter(|((row, _), _)| !row.is_empty()) {
            let is_prose = programs.iter().any(|loaded| loaded.prose.lines().any(|own| own == row));
            let is_furniture = row == "- 57 -";
            let is_kept = if *is_line { code.contains(&at) } else { is_prose || is_furniture };
            assert!(is_kept || doubted.contains(&at), "row {at} of\n{page}");
        }
    }
}
