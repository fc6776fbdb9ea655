//! Text as people post it: spellings, finding listings, choosing the model, and the review.

use typein_machine::testing::{assert_prefixes_live, lines};
use typein_machine::{Body, Dialect, Fit, Kind, Listing, Meaning, Model, Traced};
use typein_ti8x::{COLOUR_BASIC as BASIC, MODELS, MONOCHROME_BASIC, TI84CE};

/// The program as typein lists it.
fn relisted(text: &str) -> String {
    Listing { lines: TI84CE.list(&BASIC.build(&lines(&BASIC, text)).0), ..Listing::default() }
        .text()
        .trim_end()
        .into()
}

fn gathered(page: &str) -> Vec<String> {
    BASIC
        .gather(&Traced::rows(page, 0), true)
        .iter()
        .map(|listing| listing.text().trim_end_matches('\n').replace('\n', "|"))
        .collect()
}

#[test]
fn every_spelling_gives_the_same_tokens() {
    for (posted, listed) in [
        ("-4 -> theta : [theta] \u{F0E0} Θ", "⁻4→θ:θ→θ"),
        ("∟A+⌊B+smallLC+|LD+L1(2)-1", "ʟA+ʟB+ʟC+ʟD+L₁(2)-1"),
        ("~1*‾2*[neg]3*\u{AD}4--5", "⁻1*⁻2*⁻3*⁻4-⁻5"),
        ("If A != 1 and B <= 2 or C >= sqrt( pi )", "If A≠1 and B≤2 or C≥√(π)"),
        ("Disp 1>Frac,1▶Frac,|N,1|E3,2E3,2E-3", "Disp 1►Frac,1►Frac,𝗡,1ᴇ3,2ᴇ3,2ᴇ⁻3"),
        ("1→E\nDisp 2E-3", "1→E\nDisp 2E-3"),
        ("3x√8+3xroot8", "3ˣ√8+3ˣ√8"),
        ("randInt (1,6) // a die", "randInt(1,6)"),
        ("\"sin^-1(X)+e^(2)\"->Y1", "\"sin⁻¹(X)+𝑒^(2)\"→Y₁"),
        ("Disp “HI”,[A]^-1,DeltaList(L2", "Disp \"HI\",[A]⁻¹,ΔList(L₂"),
        ("Lbl L1:Goto PV:prgmMain", "Lbl L1:Goto PV:prgmMAIN"),
    ] {
        assert_eq!(relisted(posted), listed);
    }
}

#[test]
fn letters_are_letters_where_the_program_uses_them_so() {
    assert_eq!(BASIC.tokenize("A+G-T+C/Y"), b"A\x70G\x71T\x70C\x83Y");
    assert_eq!(
        BASIC.build(&lines(&BASIC, "1→P\n2→V\nPV")).0.body,
        Body::Basic(b"1\x04P\x3F2\x04V\x3FPV".into())
    );
    assert_eq!(BASIC.tokenize("PV"), b"\x63\x2D");
}

#[test]
fn every_prefix_of_a_legal_line_lives() {
    for game in MODELS.iter().flat_map(|model| model.games()) {
        game.parts.iter().for_each(|part| assert_prefixes_live(&BASIC, part.1));
    }
    assert_prefixes_live(
        &BASIC,
        "If \"A\"=Str1 and X != 1E-3 // why\nOutput (1,1,\"A\"+toString(2\n5->Xmin:{$41}",
    );
}

#[test]
fn what_cannot_run_is_dead_where_it_goes_wrong() {
    for (line, at) in
        [("Disp 1+)+2", 7), ("Goto ABC+1", 7), ("Dips 1", 1), ("\"A\"*2:1", 5), ("Output(1,2)+3", 10)]
    {
        assert_eq!(BASIC.parse(line, None), Fit::Dead { at }, "{line}");
    }
    assert_eq!(MONOCHROME_BASIC.parse("Wait 1:1", None), Fit::Dead { at: 0 });
}

#[test]
fn a_call_is_a_fact() {
    let mut facts = Vec::new();
    BASIC.parse("If A:prgmSUB", Some(&mut facts));
    assert!(facts.iter().any(
        |fact| fact.span == (5..12) && matches!(&fact.meaning, Meaning::Read(name) if name.key == "SUB")
    ));
}

#[test]
fn listings_are_found_among_prose() {
    let page = "My first game\n\nThis is how it starts, more or less:\n\n:ClrHome\n:0->A\n\nIf you want more, add these lines to it.\n\
        1\n2\n3\n\nWhile A<9\n\nA+1→A\n\nEnd\n\nIn other words, and in another language:\nif (a < 9) {\n  A -> B\n}\nThe End\n";
    assert_eq!(gathered(page), ["ClrHome|0->A", "While A<9|A+1→A|End"]);
}

#[test]
fn gutters_headers_comments_and_wraps_are_notation() {
    assert_eq!(gathered("1. ClrHome\n2.\n3. Disp 1"), ["ClrHome||Disp 1"]);
    assert_eq!(gathered("09 :Prompt A\n10 :Disp A"), ["Prompt A|Disp A"]);
    assert_eq!(gathered("1 -> A\n2 -> B\n3 -> C"), ["1 -> A|2 -> B|3 -> C"]);
    assert_eq!(gathered("// note\nIf A\n# note\nOutput(1,1,\" \n"), ["If A|Output(1,1,\" "]);
    assert_eq!(gathered(":Disp \"HELLO, WO\nRLD\"\n:Stop"), ["Disp \"HELLO, WORLD\"|Stop"]);
    let listings = BASIC.gather(&Traced::rows("PROGRAM:ONE\n:prgmTWO\nProgram: Two\n:Return", 0), true);
    assert_eq!(
        Vec::from_iter(listings.iter().map(|listing| listing.name.as_deref())),
        [Some("ONE"), Some("TWO")]
    );
}

#[test]
fn a_mistyped_line_is_kept_and_case_is_mended() {
    assert_eq!([gathered("5->Str1"), gathered("\"A\"+1")], [["5->Str1"], ["\"A\"+1"]]);
    assert_eq!(gathered("Prompt A\nClrhme\nDisp A"), ["Prompt A|Clrhme|Disp A"]);
    assert_eq!(gathered("clrhome\nIF A\nDISP \"end\"\nEND"), ["ClrHome|If A|Disp \"end\"|End"]);
    assert_eq!(gathered("ClrHome\nFOR (A,1,LN(9))\nEND"), ["ClrHome|For (A,1,ln(9))|End"]);
    assert_eq!(BASIC.gather(&Traced::rows("Disp 1\nclrhome", 0), false)[0].text(), "Disp 1\nclrhome\n");
}

#[test]
fn other_languages_and_plain_text_are_left_alone() {
    for page in [
        "10 PRINT \"HI\"\n20 GOTO 10\n30 END",
        "1 A=1\n2 END",
        "START LDA #1\n STA $0400\n RTS",
        "C000:A2 00 8D 0E\nC004:D2 FF E8 D0",
        "Dear editor,\n\nIf I may say so, the File → Open menu is hard to find.\nEnd\n",
        "HELLO WORLD",
        "PRINT \"HI\"",
    ] {
        assert_eq!(gathered(page), [""; 0], "{page}");
    }
}

#[test]
fn the_model_follows_from_what_a_program_uses() {
    for (text, is_colour) in [
        ("Text(1,1,\"A\"", false),
        ("Output(8,16,1", false),
        ("94→Xmax", false),
        ("Text(100,1,\"A\"", true),
        ("For(K,1,26):Output(1,K,1", true),
        ("Pxl-On(1,1,RED", true),
    ] {
        let lines = lines(&BASIC, text);
        assert_eq!(BASIC.affinity(&lines) > MONOCHROME_BASIC.affinity(&lines), is_colour, "{text}");
    }
}

#[test]
fn the_review_says_why_nothing_happens() {
    let review = |text| {
        let findings = BASIC.review(&lines(&BASIC, text));
        assert!(findings.iter().all(|finding| finding.kind == Kind::Suspect));
        Vec::from_iter(findings.into_iter().map(|finding| finding.now.unwrap_or(finding.why)))
    };
    assert_eq!(review("While 1\ngetKey→K\nIf K:K→W\nIf W=24:Stop\nIf W=26:Stop\nEnd"), ["26→W"]);
    assert_eq!(review("While K≠45\ngetKey→K\nEnd"), ["0→K"]);
    assert_eq!(review("Menu(\"T\",\"A\",A,\"B\",B)\nLbl A\nGoto B"), ["there is no Lbl B to go to"]);
    for fine in ["Repeat K\ngetKey→K\nEnd", "If rand:Then:1→A:Else:2→A:End:If A:Stop", "prgmINIT:If A:A+1→A"]
    {
        assert_eq!(review(fine), [""; 0], "{fine}");
    }
}

#[test]
fn a_misread_colon_is_no_part_of_its_line() {
    let page =
        ":ClrHome\n:For(I,1,9)\n‘Disp I\ntIf I=2:Pause\nIf I=3:Pause\n10→X\n:End\n:Disp X\n:Disp I\n:Stop\n";
    assert_eq!(
        gathered(page),
        ["ClrHome|For(I,1,9)|Disp I|If I=2:Pause|If I=3:Pause|0→X|End|Disp X|Disp I|Stop"]
    );
    assert_eq!(gathered("ClrHome\n10→X\nDisp X\n"), ["ClrHome|10→X|Disp X"]);
}

#[test]
fn the_names_that_editors_write_are_their_tokens() {
    let built = |text| BASIC.build(&lines(&BASIC, text)).0;
    assert_eq!(built("{Y1}+{X2T}+[|a]+[minX]+[Sigmax^2]+[r]"), built("Y₁+X₂ᴛ+𝖺+minX+Σx²+𝗋"));
    assert_eq!(relisted("{Y₁}").trim(), "{Y₁}");
}

#[test]
fn a_string_that_is_kept_for_expr_is_a_formula() {
    assert_eq!(relisted("\"2L1->Str2\n\"2L1->Str1\nexpr(Str2").trim(), "\"2L₁→Str2\n\"2L1→Str1\nexpr(Str2");
}
