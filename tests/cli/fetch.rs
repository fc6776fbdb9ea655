//! Addresses as inputs, against servers on this host that the tests start.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use crate::desk::{Desk, Outcome};

const HELLO: &str = "10 POKE 53280,0\n20 PRINT \"HELLO\"\n";

struct Server {
    address: String,
    /// The paths that were asked for.
    log: Arc<Mutex<Vec<String>>>,
}

/// Serves each page at its path. A page that starts with `->` redirects.
fn serve(pages: &[(&str, &[u8])]) -> Server {
    let pages: Vec<(String, Vec<u8>)> =
        pages.iter().map(|&(path, page)| (path.into(), page.into())).collect();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let server =
        Server { address: format!("http://{}", listener.local_addr().unwrap()), log: Arc::default() };
    let log = server.log.clone();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<String> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|l| !l.is_empty()).collect();
            let path = head[0].split(' ').nth(1).unwrap();
            log.lock().unwrap().push(path.into());
            let (status, body) = match pages.iter().find(|page| page.0 == path).map(|page| &page.1[..]) {
                Some([b'-', b'>', to @ ..]) => {
                    (format!("302 Found\r\nLocation: {}", String::from_utf8_lossy(to)), &[][..])
                }
                Some(page) => ("200 OK".into(), page),
                None => ("404 Not Found".into(), &[][..]),
            };
            let head =
                format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
            // The client hangs up on a page that is too long.
            let _ = stream.write_all(&[head.as_bytes(), body].concat());
        }
    });
    server
}

impl Server {
    fn ask(&self, command: &[&str], path: &str) -> Outcome {
        let (desk, address) = (Desk::new(), format!("{}{path}", self.address));
        desk.command(&[command, &[&address]].concat()).env("NO_PROXY", "*").output().unwrap().into()
    }

    fn asked(&self) -> Vec<String> {
        self.log.lock().unwrap().clone()
    }
}

#[test]
fn a_page_that_prints_its_listing_is_all_that_is_fetched() {
    let page = format!("<html><p>Also try <a href=other.prg>this</a>.<pre>{HELLO}</pre></html>");
    let server = serve(&[("/old", b"->/new.php?id=1"), ("/new.php?id=1", page.as_bytes())]);
    assert_eq!(server.ask(&["fix"], "/old").stdout, HELLO);
    assert_eq!(server.asked(), ["/old", "/new.php?id=1"]);
}

#[test]
fn linked_listings_are_the_parts_of_the_article() {
    let desk = Desk::new();
    desk.write("game.txt", "10 PRINT \"PART\";PEEK(828)\n").run(&[
        "convert",
        "game.txt",
        "--machine",
        "c64",
        "-o",
        "game.prg",
    ]);
    let page = "<html><h1>Moth Light</h1><p>For the Commodore 64. The loop in line 30 is this:<pre>30 GOTO 30</pre>\
        <p>It takes some time.<p>Listing 1: Loader <a href='files/one.txt'>View</a>\
        <p>Listing 2: GAME <a href='files/game.prg'>Download</a> / <a href='files/game.txt'>View</a></html>";
    let loader = b"10 POKE 828,2\n20 LOAD \"GAME\",8\n";
    let server = serve(&[
        ("/a/moth.html", page.as_bytes()),
        ("/a/files/one.txt", loader),
        ("/a/files/game.prg", &desk.read("game.prg")),
    ]);
    let outcome = server.ask(&["run", "--headless"], "/a/moth.html");
    assert_eq!(outcome.stdout.trim(), "PART 2", "{outcome:?}");
    assert!(
        outcome.stderr.contains("files/one.txt") && outcome.stderr.contains("files/game.prg"),
        "{outcome:?}"
    );
    assert_eq!(server.asked(), ["/a/moth.html", "/a/files/one.txt", "/a/files/game.prg"]);
}

#[test]
fn neither_a_link_nor_a_redirect_leaves_the_site() {
    let (desk, other) = (Desk::new(), serve(&[("/a.bas", HELLO.as_bytes())]));
    let (local, away) =
        (desk.write("local.bas", HELLO).path("local.bas"), format!("{}/a.bas", other.address));
    let links = [&away, &format!("file://{}", local.display()), &local.display().to_string(), "moved.bas"];
    let page =
        format!("<html>{}</html>", links.map(|link| format!("<p><a href='{link}'>Download</a>")).concat());
    let server = serve(&[("/", page.as_bytes()), ("/moved.bas", format!("->{away}").as_bytes())]);
    let outcome = server.ask(&["fix"], "/");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""));
    assert!(outcome.stderr.contains(&format!("{away}: it is not on this site")), "{outcome:?}");
    assert!(
        server.ask(&["fix"], "/moved.bas").stderr.contains(&format!("redirects to another site, {away}"))
    );
    assert!(other.asked().is_empty());
}

#[test]
fn fetching_is_bounded() {
    let links: String = (0..40).map(|n| format!("<p><a href='{n}.bas'>Download</a>")).collect();
    let server =
        serve(&[("/many", links.as_bytes()), ("/loop", b"->/loop"), ("/huge", &vec![b' '; 17 << 20])]);
    assert_eq!(server.ask(&["fix"], "/many").status, 2);
    assert_eq!(server.asked().len(), 1 + 12);
    for (path, cause) in [("/loop", "redirects more than 5 times"), ("/huge", "16 MiB"), ("/absent", "404")] {
        let outcome = server.ask(&["fix"], path);
        assert_eq!(outcome.status, 2);
        assert!(outcome.stderr.contains(path) && outcome.stderr.contains(cause), "{outcome:?}");
    }
}

#[test]
fn a_saved_page_names_its_links_and_follows_none() {
    let desk = Desk::new();
    desk.write("a.bas", HELLO).write("page.html", "<p>Listing 1: <a href=\"a.bas\">Download</a></p>");
    let outcome = desk.run(&["fix", "page.html"]);
    assert_eq!(outcome.stderr, "typein: page.html: no program was found in it, but it links to a.bas\n");
}

#[test]
fn links_are_relative_to_the_base_that_a_page_names() {
    let page = b"<html><head><base href='/files/'></head><p>Listing 1: <a href=hello.txt>Download</a></html>";
    let server = serve(&[("/issue/page", page), ("/files/hello.txt", HELLO.as_bytes())]);
    assert_eq!(server.ask(&["fix"], "/issue/page").stdout, HELLO);
}
