use typein_article::{Document, File, NotText, Notation};

fn decode(bytes: &[u8]) -> Result<String, NotText> {
    Document::decode(&File::new("", bytes))
}

fn rows(name: &str, text: &str) -> Vec<String> {
    let document = Document::read(0, name, text);
    document.rows.iter().map(|row| row.trim_end().to_owned()).filter(|row| !row.is_empty()).collect()
}

/// The row and column in the file of the first `part` that the document shows.
fn place(document: &Document, part: &str) -> (u32, u32) {
    let place = document.rows.iter().find_map(|row| Some(row.place(row.find(part)?))).unwrap();
    (place.row, place.column)
}

fn targets(html: &str) -> Vec<String> {
    Document::read(0, "a.html", html).listing_links().iter().map(|link| link.target.clone()).collect()
}

#[test]
fn ordinary_encodings_give_the_same_text() {
    let text = "10 PRINT “CAFÉ £5”\r\n";
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    let windows = b"10 PRINT \x93CAF\xc9 \xa35\x94\r\n\x1a".to_vec();
    let with_mark = format!("\u{feff}{text}").into_bytes();
    for bytes in [text.into(), with_mark, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), windows] {
        assert_eq!(decode(&bytes).as_deref(), Ok(text), "{bytes:?}");
    }
    assert_eq!(decode(b"10 PRINT \"\xa35\"").unwrap(), "10 PRINT \"£5\"");
}

#[test]
fn what_is_not_text_is_named() {
    assert_eq!(decode(b" \r\n"), Err(NotText::Empty));
    assert_eq!(decode(&Vec::from_iter((0..4000u32).map(|n| (n * 37) as u8))), Err(NotText::Binary));
    assert!(decode(b"10 PRINT \"\x13\x11\x11\x12HI\"").is_ok());
}

#[test]
fn forum_quoting_is_dropped_but_a_wrapped_comparison_is_not() {
    let post = "Kim wrote:\n> > 10 A=1\n> > 20 B=2\n\n[code]30 IF A\n> B THEN 10\n40\u{a0}END[/code]";
    assert_eq!(rows("post", post), ["Kim wrote:", "10 A=1", "20 B=2", "30 IF A", "> B THEN 10", "40 END"]);
    let document = Document::read(0, "post", post);
    assert_eq!([place(&document, "B=2"), place(&document, "END")], [(3, 8), (7, 4)]);
}

#[test]
fn markdown_loses_its_markup_and_keeps_its_code() {
    let text =
        "## **Listing 1**\n\n```basic\n10 A=B**2*C**2\n```\n`20 B=1`\n30 C=A\\*B*2\\\nSee [it](a.bas).";
    assert_eq!(rows("a.md", text), ["Listing 1", "10 A=B**2*C**2", "20 B=1", "30 C=A*B*2", "See it."]);
    assert_eq!(Document::read(0, "a.md", text).links[0].target, "a.bas");
}

#[test]
fn an_unescaped_bracket_stays_in_the_listing() {
    let lines = [
        "10 IF A<B THEN C=1:IF D>2 THEN 10",
        "20 IF A<I AND P>1 THEN PRINT \"PRESS <SELECT> OR <RETURN>\"",
        "30 PRINT \"[<B>][<U>][<P>]\":IF A<>B OR A<=B THEN A$=B$&LT$",
        "40 IFA<BTHENIFC>DTHEN40",
    ];
    let html = format!("<HTML><BODY><P><B>Try</B> <I>this</I><U>:</U><PRE>\n{}\n</PRE>", lines.join("\n"));
    assert_eq!(rows("page", &html)[1..], lines);
}

#[test]
fn html_is_laid_out_as_a_browser_would_with_places_in_the_file() {
    let html = "<html><head><title>Kite &amp; Co</title><script>x='<p>1'</script></head>\r\n\
        <body><!-- 5 END --><p class=a>One\r\n  paragraph.<p>\r\n10 A$=&quot;X&nbsp;&nbsp;Y&#34;<br>\r\n\
        20 <font color=\"#f00\">IF</font> A&lt;2 THEN 10<BR>30 END\r\n40 STOP\
        <table><tr><td>AB</td><td>50 B=1</td></tr></table>";
    let expected =
        ["One paragraph.", "10 A$=\"X  Y\"", "20 IF A<2 THEN 10", "30 END", "40 STOP", "AB 50 B=1"];
    assert_eq!(rows("page", html), expected);
    let document = Document::read(0, "page", html);
    assert_eq!(document.title.as_deref(), Some("Kite & Co"));
    assert_eq!([place(&document, "IF"), place(&document, "2 THEN")], [(5, 23), (5, 38)]);
}

#[test]
fn underline_and_inverse_in_strings_are_notation() {
    let html =
        "<pre><u>10</u> ?\"A<u>BC</u>{3 <u>Q</u>}\n   <span class=\"inverse\">S</span>\":<u>END</u></pre>";
    let document = Document::read(0, "a.html", html);
    let notated = |notation| {
        let mut line = document.rows[0].clone();
        line.push(&document.rows[1].trimmed());
        document.notate(&line, notation).into_iter().rev().for_each(|(span, text)| line.replace(span, &text));
        line.to_string()
    };
    assert_eq!(notated(Notation::Shifted), "10 ?\"A{SHIFT B}{SHIFT C}{3 SHIFT Q}{19}\":END");
    assert_eq!(notated(Notation::Inverse), "10 ?\"A{INV}BC{/INV}{3 Q}{INV}S{/INV}\":END");
}

#[test]
fn links_to_listings_are_told_from_the_rest() {
    let archive = "<p><a href='/'>Home</a> <img src=logo.gif> <a href=next.html>Next article</a>\
        <p>Listing 1: KITE.BAS <a href='k/KITE.BAS'>Download</a> / <a href='k/view.php?f=1&amp;x=2'>View</a>\
        <p>Listing 2<p><img src='p52.png'><p><img src='photo.jpg' alt='The author'>\
        <p><a href='more.html'>Listing 3</a> <a href='robots.txt'>rules</a>";
    assert_eq!(targets(archive), ["k/KITE.BAS", "p52.png", "more.html"]);
}

#[test]
fn no_cut_of_a_page_upsets_the_reader() {
    let html =
        "<html><title>é</title><a href=\"é\">[<é>]&#x80;&é;<u>\"é\"</u><pre><br>\r\r\n<!-- é --><p x='é'>";
    let markdown = "# é\n**é** `é` ![é](é.png)\n> é\u{a0}[code=é]\\*\n===";
    for (name, text) in [("a.html", html), ("a.md", markdown)] {
        for (end, _) in text.char_indices() {
            let document = Document::read(0, name, &text[..end]);
            for row in &document.rows {
                assert!(
                    document
                        .notate(row, Notation::Shifted)
                        .iter()
                        .all(|(span, _)| row.get(span.clone()).is_some())
                );
            }
        }
    }
}

#[test]
fn one_stray_byte_costs_only_itself() {
    assert_eq!(decode(b"3\xe2\x86\x92A\n\xa9 1999").unwrap(), "3→A\n\u{fffd} 1999");
}

#[test]
fn a_word_processors_line_break_is_one_unless_a_string_holds_it() {
    let text = "10 PRINT \"A\x0bB\"\x0b20 PRINT \"OPEN\x0b30 END\u{2028}40 END";
    assert_eq!(decode(text.as_bytes()).unwrap(), "10 PRINT \"A\x0bB\"\n20 PRINT \"OPEN\n30 END\n40 END");
}

#[test]
fn a_listing_that_writes_a_web_page_is_not_one() {
    let listing =
        "10 PRINT \"<HTML><PRE>\n20 PRINT \"A<BR>B</PRE>\";\n30 DATA <html>,</html>\n40 PRINT \"</HTML>\"";
    for name in ["page.bas", "page.html"] {
        assert_eq!(rows(name, listing), Vec::from_iter(listing.lines()), "{name}");
    }
    assert_eq!(rows("post", "Try it: <pre>10 PRINT \"HI</pre>"), ["Try it:", "10 PRINT \"HI"]);
}
