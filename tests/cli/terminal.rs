//! The terminal player, in a pseudo-terminal of 80 by 24.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use crate::desk::{Desk, TYPEIN, eventually};
use crate::headless::WALK;

const PLAIN: &str = "\x1b[?62c";
const KITTY: &str = "\x1b[?0u\x1b[6;20;10t\x1b[?62c\x1b_Gi=1;OK\x1b\\\x1b[?62c";
const CONTROL_Q: &str = "\x11";

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    screen: Arc<Mutex<(vt100::Parser, Vec<u8>)>>,
}

impl Terminal {
    /// Starts typein in a terminal that answers its questions with `answers`.
    fn open(desk: &Desk, answers: &str, arguments: &[&str]) -> Self {
        let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(TYPEIN);
        command.args(arguments);
        command.cwd(desk.folder());
        command.env_clear();
        command.env("HOME", desk.folder());
        command.env("XDG_DATA_HOME", desk.path("data"));
        command.env("COLORTERM", "truecolor");
        // The answers wait in the terminal, so that they are never late however busy the computer is.
        let mut keyboard = pair.master.take_writer().unwrap();
        keyboard.write_all(answers.as_bytes()).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let [rows, columns] = [24, 80].map(|count: u16| count.try_into().unwrap());
        let screen = Arc::new(Mutex::new((vt100::Parser::new(rows, columns, 0), Vec::new())));
        let (shown, mut reader) = (Arc::clone(&screen), pair.master.try_clone_reader().unwrap());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let (parser, sent) = &mut *shown.lock().unwrap();
                parser.process(&bytes[..count]);
                sent.extend(&bytes[..count]);
            }
        });
        Self { child, keyboard, master: pair.master, screen }
    }

    fn screen(&self) -> vt100::Screen {
        self.screen.lock().unwrap().0.screen().clone()
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(
            eventually(|| self.screen().contents().contains(text)),
            "no {text}:\n{}",
            self.screen().contents()
        );
        self
    }

    #[track_caller]
    fn receives(&mut self, codes: &str) -> &mut Self {
        let has_come = || String::from_utf8_lossy(&self.screen.lock().unwrap().1).contains(codes);
        assert!(eventually(has_come), "no {codes:?}:\n{}", self.screen().contents());
        self
    }

    /// Waits for typein to end, and checks that the terminal is as it was.
    #[track_caller]
    fn is_left_as_found(&mut self) -> portable_pty::ExitStatus {
        assert!(eventually(|| self.child.try_wait().unwrap().is_some()));
        assert!(eventually(|| !self.screen().alternate_screen() && !self.screen().hide_cursor()));
        assert!(!self.screen().bracketed_paste());
        assert!(format!("{:?}", self.master.get_termios().unwrap().local_flags).contains("ICANON"));
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().unwrap();
        }
    }
}

/// A block is pushed to the right by any key, until it is home.
pub const PUSH: &str = "100 CALL CLEAR
110 CALL CHAR(128,\"F0F0F0F0F0F0F0F0\")
120 CALL COLOR(13,7,1)
130 PRINT \"PUSH IT HOME\"
140 FOR X=3 TO 5
150 CALL HCHAR(1,1,32,32)
160 CALL HCHAR(1,X,128)
170 CALL KEY(3,K,S)
180 IF S<1 THEN 170
190 NEXT X
200 PRIMT \"YOU WIN\";
210 CALL HCHAR(1,9,128)
220 FOR I=1 TO 1000
230 NEXT I
";

#[test]
fn a_damaged_game_is_played_in_colour_and_its_findings_remain() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(desk.write("push.txt", PUSH), PLAIN, &["push.txt", "--png", "end.png"]);
    terminal.shows("PUSH IT HOME").shows("F9 help").shows("▌").types("abc").shows("YOU WIN").shows("Ended");

    let screen = terminal.screen();
    let block = (0..80).filter_map(|column| screen.cell(0, column)).rfind(|cell| cell.contents() == "▌");
    assert!(terminal.types(CONTROL_Q).is_left_as_found().success());
    terminal.receives("read as `PRINT`").shows("1 fixed").shows("without sound");
    let (_, pixels) = desk.picture("end.png");
    let [ink, paper] = [pixels[64], pixels[68]].map(|[r, g, b]| vt100::Color::Rgb(r, g, b));
    assert_eq!(block.map(|cell| (cell.fgcolor(), cell.bgcolor())), Some((ink, paper)));
}

#[test]
fn the_first_and_last_of_25_rows_are_both_seen() {
    let desk = Desk::new();
    desk.write("a.bas", "10 PRINT \"TOP\":FOR I=1 TO 23:PRINT:NEXT:PRINT \"BOTTOM\";\n20 GOTO 20");
    Terminal::open(&desk, PLAIN, &["a.bas", "--machine", "c64"])
        .shows("BOTTOM")
        .shows("TOP")
        .shows("F9 help");
}

#[test]
fn the_graph_screen_is_exact_in_dots() {
    let desk = Desk::new();
    desk.write("DOTS.txt", ":AxesOff\n:ClrDraw\n:Pxl-On(0,0\n:Pxl-On(3,1\n:Pxl-On(1,3\n:Pause");
    Terminal::open(&desk, PLAIN, &["DOTS.txt", "--machine", "ti83"]).shows("⢁⠐");
}

#[test]
fn a_modern_terminal_gets_pixels_and_its_key_releases_count() {
    let desk = Desk::new();
    desk.write("a.bas", "10 PRINT:IF PEEK(197)=64 THEN 10\n20 IF PEEK(197)<64 THEN 20");
    let mut terminal = Terminal::open(&desk, KITTY, &["a.bas", "--machine", "c64", "--trace=log"]);
    terminal.receives("\x1b_Ga=T,f=100").receives("\x1b[>15u").types("\x1b[97u");
    let passes = || String::from_utf8(desk.read("log")).unwrap().matches("20 IF").count();
    assert!(eventually(|| passes() > 200), "the key did not stay down");
    terminal
        .types("\x1b[97;1:3u")
        .shows("Ended")
        .types("\x1b[113;5u")
        .receives("\x1b[<1u")
        .is_left_as_found();
}

#[test]
fn a_shifted_key_comes_up_though_shift_came_up_first() {
    let desk = Desk::new();
    desk.write(
        "a.bas",
        "10 PRINT \"PRESS\"\n20 IF PEEK(197)=64 THEN 20\n30 PRINT \"DOWN\"\n40 IF PEEK(197)<>64 THEN 40",
    );
    let mut terminal = Terminal::open(&desk, KITTY, &["a.bas", "--machine", "c64", "--graphics", "text"]);
    terminal.shows("PRESS").types("\x1b[57441;2u\x1b[57:40;2u").shows("DOWN");
    terminal
        .types("\x1b[57441;1:3u\x1b[57;1:3u")
        .shows("Ended")
        .types("\x1b[1081::113;5u")
        .is_left_as_found();
}

/// Counts its runs on its disk.
const COUNTER: &str = "10 POKE 53280,0:OPEN 2,8,2,\"RUNS,S,R\":INPUT#2,N:CLOSE 2
20 OPEN 2,8,2,\"@0:RUNS,S,W\":PRINT#2,N+1:CLOSE 2
30 PRINT \"RUN NUMBER\";N+1;\"NOW\"
";

fn counts(desk: &Desk, arguments: &[&str], number: u32) {
    let mut terminal = Terminal::open(desk, PLAIN, arguments);
    terminal
        .shows(&format!("RUN NUMBER {number} NOW"))
        .types(CONTROL_Q)
        .receives("saved RUNS.seq in ")
        .is_left_as_found();
}

#[test]
fn saved_games_follow_the_program() {
    const OTHER: &str = "10 POKE 53281,1:A=7:B=8:C=9:REM QUITE ANOTHER PROGRAM WITH THE SAME FILE
15 OPEN 1,8,3,\"RUNS\":INPUT#1,Z:CLOSE 1:Z=Z+1:OPEN 1,8,3,\"@:RUNS,S,W\":PRINT#1,Z:CLOSE 1
18 ?\"RUN NUMBER\"Z\"NOW\"
";
    let desk = Desk::new();
    desk.write("a.txt", COUNTER);
    counts(&desk, &["a.txt"], 1);
    std::fs::rename(desk.path("a.txt"), desk.path("b.txt")).unwrap();
    counts(&desk, &["b.txt"], 2);
    desk.write("b.txt", format!("Program 1: Other\n\n{OTHER}\nProgram 2: Counter\n\n{COUNTER}"));
    counts(&desk, &["b.txt", "--program", "1"], 1);
    counts(&desk, &["b.txt", "--program", "2"], 3);
    desk.run(&["fix", "b.txt", "--program", "2", "-o", "c.txt"]);
    counts(&desk, &["c.txt"], 4);
}

#[test]
fn a_folder_of_version_1_is_found_and_then_follows_its_program() {
    let desk = Desk::new();
    desk.write("a.txt", COUNTER);
    let path = desk.path("a.txt").canonicalize().unwrap();
    let hash = typein_engine::fingerprint(path.to_str().unwrap().as_bytes());
    let folder = format!("data/typein/commodore/a-{hash:016x}");
    std::fs::create_dir_all(desk.path(&folder)).unwrap();
    desk.write(&format!("{folder}/RUNS.seq"), " 41 \r");
    counts(&desk, &["a.txt"], 42);
    std::fs::rename(path, desk.path("b.txt")).unwrap();
    counts(&desk, &["b.txt"], 43);
}

#[test]
fn the_prompt_says_where_files_go_and_keeps_its_program() {
    let desk = Desk::new();
    let sit = || Terminal::open(&desk, PLAIN, &["prompt", "--machine", "c64"]);
    let folder = desk.path("data/typein/commodore/prompt").display().to_string();
    let mut terminal = sit();
    terminal
        .receives(&format!("is kept in {folder}"))
        .shows("READY.")
        .types("\x1b[200~10 PRINT 6*7\rPRINT 8*8\r\x1b[201~");
    terminal.shows("█ 64 ").types(CONTROL_Q).is_left_as_found();
    sit().shows("READY.").types("\x1b[200~RUN\r\x1b[201~").shows(" 42");
}

#[test]
fn a_signal_restores_the_terminal_and_the_saved_game_outlives_a_mending() {
    let desk = Desk::new();
    desk.write("a.bas", "10 OPEN 2,8,2,\"BEST,S,W\":PRINT#2,\"ANNA\":CLOSE 2:PRINT \"SAVED\"\n20 GOTO 20");
    let mut terminal = Terminal::open(&desk, PLAIN, &["a.bas", "--machine", "c64"]);
    let process = terminal.shows("SAVED").child.process_id().unwrap().to_string();
    std::process::Command::new("kill").arg(process).status().unwrap();
    assert!(terminal.is_left_as_found().signal().is_some());

    desk.write("a.bas", "10 OPEN 2,8,2,\"BEST,S,R\":INPUT#2,A$:PRINT \"BEST IS \"A$\".\"");
    Terminal::open(&desk, PLAIN, &["a.bas", "--machine", "c64"]).shows("BEST IS ANNA.");
    std::fs::create_dir(desk.path("other")).unwrap();
    desk.write("other/a.bas", "10 OPEN 2,8,2,\"BEST,S,R\":GET#2,A$:PRINT \"FOUND\";A$=\"A\"");
    Terminal::open(&desk, PLAIN, &["other/a.bas", "--machine", "c64"]).shows("FOUND 0");
}

#[test]
fn a_saved_listing_is_read_again_and_a_broken_one_leaves_the_game_running() {
    let desk = Desk::new();
    desk.write("a.bas", "10 PRINT \"FIRST\"\n20 GOTO 20");
    let mut terminal = Terminal::open(&desk, PLAIN, &["a.bas", "--machine", "c64", "--watch"]);
    terminal.shows("FIRST");
    desk.write("a.bas", "");
    terminal.shows("a.bas:").shows("FIRST");
    desk.write("a.bas", "10 PRINT \"SECOND\"\n20 GOTO 20");
    terminal.shows("SECOND");
}

#[test]
fn one_key_applies_the_suggestions() {
    let desk = Desk::new();
    let mut terminal =
        Terminal::open(desk.write("WALK.txt", WALK), PLAIN, &["WALK.txt", "--machine", "ti83"]);
    terminal
        .shows("A apply suggestions")
        .types("\x1b[20~")
        .shows("Always")
        .types("a")
        .shows("Suggestions applied");
}

#[test]
fn the_menu_starts_a_game() {
    let desk = Desk::new();
    Terminal::open(&desk, PLAIN, &["play"]).shows("bagels").shows("Enter play").types("\r").shows("TOWERS");
}

#[test]
fn a_review_that_is_interrupted_keeps_its_answers() {
    let desk = Desk::new();
    desk.write("a.txt", "10 POKE 53280,0:GOTO 25\n20 GOSUB 77\n");
    let mut terminal = Terminal::open(&desk, "", &["fix", "a.txt", "--review", "-o", "b.txt"]);
    terminal.shows("[1 of 2]").types("e\n10 END\n").shows("[2 of 2]").types("\x03");
    assert!(!terminal.child.wait().unwrap().success());
    assert_eq!(desk.read("b.txt"), b"10 END\n20 GOSUB 77\n");
}

#[test]
#[cfg(feature = "reader")]
fn a_review_shows_the_strip_of_a_picture_in_graphics_or_in_blocks() {
    let desk = Desk::new();
    desk.write(
        "list.bas",
        "10 POKE 752,1:LIST 100,190:END\n100 PRINT \"HELLO\"\n110 GOSUB 777\n120 PRINT \"AGAIN\"\n",
    );
    desk.run(&["list.bas", "--machine", "atari", "--headless", "--png", "screen.png"]);
    for (answers, sign) in [(KITTY, "\x1b_Ga=T,f=100"), (PLAIN, "▀")] {
        let mut terminal = Terminal::open(&desk, answers, &["fix", "screen.png", "--review"]);
        terminal.shows("q finishes").types("q\n").child.wait().unwrap();
        assert!(String::from_utf8_lossy(&terminal.screen.lock().unwrap().1).contains(sign), "{sign:?}");
    }
}
