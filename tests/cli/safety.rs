//! What a stranger's program can reach, and what is left when a write goes wrong.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};

use typein_engine::Disk;

use crate::desk::{Desk, Outcome, TYPEIN};

/// A machine, a program that writes SECRET to the file NAME, and one that prints what that file holds.
const FILE_USERS: [(&str, &str, &str); 4] = [
    (
        "c64",
        "10 OPEN 2,8,2,\"@0:NAME,S,W\":PRINT#2,\"SECRET\":CLOSE 2",
        "10 OPEN 2,8,2,\"NAME,S,R\":INPUT#2,A$:PRINT A$",
    ),
    (
        "atari",
        "10 OPEN #1,8,0,\"D:NAME\":? #1;\"SECRET\":CLOSE #1",
        "10 DIM A$(9):OPEN #1,4,0,\"D:NAME\":INPUT #1,A$:? A$",
    ),
    (
        "ti99",
        "10 OPEN #1:\"DSK1.NAME\",OUTPUT\n20 PRINT #1:\"SECRET\"\n30 CLOSE #1",
        "10 OPEN #1:\"DSK1.NAME\",INPUT\n20 INPUT #1:A$\n30 PRINT A$",
    ),
    ("ti83", "\"SECRET\"→Str1", "Disp Str1"),
];

/// Prints a screenful and saves a kilobyte. Its listing and all its outputs are longer than 512 bytes.
fn busy() -> Desk {
    let remarks: String = (100..140).map(|line| format!("{line} REM ONE OF MANY LINES\n")).collect();
    let desk = Desk::new();
    desk.write("a.bas", format!("10 POKE 53280,0:OPEN 2,8,2,\"@0:LOG,S,W\":FOR I=1 TO 300:PRINT#2,I:PRINT I;:NEXT:CLOSE 2\n{remarks}"));
    desk
}

/// Each way of writing a file, with that file.
const WRITERS: [(&[&str], &str); 7] = [
    (&["fix", "a.bas", "-o", "out/a.txt"], "out/a.txt"),
    (&["convert", "a.bas", "-o", "out/a.d64"], "out/a.d64"),
    (&["a.bas", "--png", "out/a.png"], "out/a.png"),
    (&["a.bas", "--gif", "out/a.gif"], "out/a.gif"),
    (&["a.bas", "--wav", "out/a.wav"], "out/a.wav"),
    (&["a.bas", "--disk", "out"], "out/LOG.seq"),
    (&["man", "-o", "out"], "out/typein-run.1"),
];

/// Each way of writing to standard output.
const PRINTERS: [&[&str]; 17] = [
    &["a.bas"],
    &["a.bas", "--json"],
    &["fix", "a.bas"],
    &["fix", "a.bas", "--json"],
    &["check", "a.bas"],
    &["check", "a.bas", "--json"],
    &["convert", "a.bas", "-o", "a.prg", "--json"],
    &["explain", "a.bas"],
    &["explain", "a.bas", "--json"],
    &["play"],
    &["play", "bagels"],
    &["prompt", "--machine", "c64", "--keys", "?1{ENTER}"],
    &["completions", "bash"],
    &["man"],
    &["help", "fix"],
    &["--help"],
    &["--version"],
];

fn run(desk: &Desk, machine: &str, listing: &str) -> Outcome {
    desk.pipe(listing, &["-", "--machine", machine, "--disk", "disk"])
}

/// Runs after `preamble` in a shell where no file can grow past 512 bytes. A write that tries is cut off, and the
/// next is a signal that kills.
fn run_cramped(desk: &Desk, preamble: &str, arguments: &[&str]) -> Output {
    let script = format!("ulimit -c 0; ulimit -f 1; {preamble} exec \"$0\" \"$@\"");
    let mut shell = desk.program("sh", &[&["-c", &script, TYPEIN], arguments].concat());
    shell.env("TMPDIR", desk.folder()).env("POSIXLY_CORRECT", "1").output().unwrap()
}

/// Every ordinary file under a folder, with its contents, but for a disk's ledger.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries =
        walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let entries = entries.filter(|entry| entry.file_name() != ".typein-disk");
    entries.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap())).collect()
}

fn with_old_file(name: &str) -> Desk {
    let desk = busy();
    fs::create_dir(desk.path("out")).unwrap();
    desk.write(name, "old");
    desk
}

#[test]
fn no_name_leads_out_of_the_disk() {
    for (machine, writer, reader) in &FILE_USERS[..3] {
        let desk = Desk::new();
        let absolute = desk.path("OUT").display().to_string();
        desk.write("OUT", "MINE\r\n").write("OUT.seq", "MINE\r");
        let before = files(desk.folder());
        for name in ["../OUT", r"..\OUT", "..", "A/../../OUT", "%2E%2E%2FOUT", &absolute] {
            assert!(!run(&desk, machine, &reader.replace("NAME", name)).stdout.contains("MINE"));
            assert!(run(&desk, machine, &writer.replace("NAME", name)).status < 2, "{machine} {name}");
        }
        let mut after = files(desk.folder());
        after.retain(|path, _| path.parent() != Some(&desk.path("disk")));
        assert_eq!(after, before, "{machine}");
    }
}

#[test]
fn no_link_leads_out_of_the_disk() {
    for (machine, writer, reader) in FILE_USERS {
        let desk = Desk::new();
        run(&desk, machine, writer);
        assert!(run(&desk, machine, reader).stdout.contains("SECRET"), "{machine}");
        fs::create_dir(desk.path("outside")).unwrap();
        for inside in files(&desk.path("disk")).into_keys() {
            let outside = desk.path("outside").join(inside.file_name().unwrap());
            fs::rename(&inside, &outside).and_then(|()| symlink(&outside, &inside)).unwrap();
        }
        let before = files(&desk.path("outside"));
        assert!(!run(&desk, machine, reader).stdout.contains("SECRET"), "{machine}");
        run(&desk, machine, &writer.replace("SECRET", "THEIRS"));
        assert!(run(&desk, machine, reader).stdout.contains("THEIRS"), "{machine}");
        assert_eq!(files(&desk.path("outside")), before, "{machine}");
    }
}

#[test]
fn a_program_that_writes_for_ever_fills_only_its_own_disk() {
    const ROOM: usize = 5000;
    for (machine, listing) in [
        ("c64", "10 I=I+1:OPEN 2,8,2,STR$(I)+\",S,W\":FOR J=1 TO 99:PRINT#2,J:NEXT:CLOSE 2:GOTO 10"),
        (
            "atari",
            "10 DIM N$(9):N$=\"D:F\"\n20 I=I+1:N$(4)=STR$(I):OPEN #1,8,0,N$:FOR J=1 TO 99:? #1;J:NEXT J:CLOSE #1:GOTO 20",
        ),
        (
            "ti99xb",
            "10 I=I+1::OPEN #1:\"DSK1.F\"&STR$(I)::FOR J=1 TO 99::PRINT #1:J::NEXT J::CLOSE #1::GOTO 10",
        ),
    ] {
        let desk = Desk::new();
        fs::create_dir(desk.path("disk")).unwrap();
        File::create(desk.path("disk/FULL")).unwrap().set_len((Disk::CAPACITY - ROOM) as u64).unwrap();
        run(&desk, machine, listing);
        let sizes = Vec::from_iter(files(&desk.path("disk")).into_values().map(|bytes| bytes.len()));
        // What is still open at the end is saved even to a full disk.
        assert!(
            sizes.len() > 2 && sizes.iter().sum::<usize>() < Disk::CAPACITY + ROOM,
            "{machine}: {sizes:?}"
        );
    }
}

#[test]
fn a_program_cannot_make_files_without_end() {
    let desk = Desk::new();
    fs::create_dir(desk.path("disk")).unwrap();
    (5..Disk::MAX_FILES).for_each(|number| _ = desk.write(&format!("disk/OLD{number}"), ""));
    run(&desk, "c64", "10 FOR I=1 TO 99:OPEN 2,8,2,STR$(I)+\",S,W\":PRINT#2,I:CLOSE 2:NEXT");
    assert!(files(&desk.path("disk")).len() <= Disk::MAX_FILES);
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_old_file() {
    for (arguments, name) in WRITERS {
        let desk = with_old_file(name);
        assert!(run_cramped(&desk, "", arguments).status.signal().is_some(), "{arguments:?}");
        assert_eq!(desk.read(name), b"old", "{arguments:?}");
        assert!(desk.run(arguments).status == 0 && desk.read(name).len() > 512, "{arguments:?}");
    }
}

#[test]
fn a_write_that_finds_no_room_is_named_and_leaves_only_the_old_file() {
    for (arguments, name) in WRITERS {
        let desk = with_old_file(name);
        let outcome = Outcome::from(run_cramped(&desk, "trap '' XFSZ;", arguments));
        assert!(
            outcome.status == 2 && outcome.stderr.contains(&format!("cannot write {name}: ")),
            "{outcome:?}"
        );
        assert_eq!(files(&desk.path("out")), [(desk.path(name), b"old".into())].into());
    }
}

#[test]
fn a_read_only_file_is_left_alone() {
    for (arguments, name) in WRITERS {
        let desk = with_old_file(name);
        fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o444)).unwrap();
        let outcome = Outcome::from(desk.command(arguments).env("TMPDIR", desk.folder()).output().unwrap());
        assert!(
            outcome.status == 2 && outcome.stderr.contains(&format!("{name}: it is read-only")),
            "{outcome:?}"
        );
        assert_eq!(desk.read(name), b"old");
    }
}

#[test]
fn an_input_is_not_changed_through_another_name() {
    for option in ["--trace=other", "--png=other"] {
        let desk = busy();
        let listing = desk.read("a.bas");
        fs::hard_link(desk.path("a.bas"), desk.path("other")).unwrap();
        assert_eq!(desk.run(&["a.bas", "--line", "5 END", option]).status, 0);
        assert!(desk.read("a.bas") == listing && desk.read("other") != listing, "{option}");
    }
}

#[test]
fn what_cannot_be_stored_is_put_somewhere_else() {
    let desk = busy();
    fs::create_dir_all(desk.path("out/LOG.seq")).unwrap();
    let mut command = desk.command(&["a.bas", "--disk", "out"]);
    let outcome = Outcome::from(command.env("TMPDIR", desk.folder()).output().unwrap());
    let (_, rescued) = outcome.stderr.split_once("what the program saved is in ").expect(&outcome.stderr);
    assert!(desk.read(&rescued.replace(" instead\n", "/LOG.seq")).starts_with(b" 1 "));
}

fn assert_every_printer_fails(stdout: impl Fn() -> Stdio, cause: &str) {
    for arguments in PRINTERS {
        let outcome = Outcome::from(busy().command(arguments).stdout(stdout()).output().unwrap());
        let message = format!("typein: cannot write to standard output: {cause}");
        assert!(outcome.status == 2 && outcome.stderr.contains(&message), "{arguments:?}: {outcome:?}");
    }
}

fn closed_pipe() -> Stdio {
    std::io::pipe().unwrap().1.into()
}

#[test]
fn a_closed_pipe_gets_a_message() {
    assert_every_printer_fails(closed_pipe, "Broken pipe");
}

#[test]
fn a_closed_pipe_costs_neither_the_disk_nor_the_picture() {
    let desk = busy();
    desk.command(&["a.bas", "--disk", "out", "--png", "a.png"]).stdout(closed_pipe()).output().unwrap();
    assert!(desk.path("out/LOG.seq").exists() && desk.picture("a.png").0 == 384);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_device_gets_a_message() {
    let full = || Stdio::from(File::create("/dev/full").unwrap());
    assert_every_printer_fails(full, "No space left");
    let desk = busy();
    symlink("/dev/full", desk.path("full.prg")).unwrap();
    for arguments in [
        &["fix", "a.bas", "-o", "full.prg"][..],
        &["convert", "a.bas", "-o", "full.prg"],
        &["a.bas", "--png", "full.prg"],
        &["a.bas", "--gif", "full.prg"],
        &["a.bas", "--wav", "full.prg"],
        &["a.bas", "--trace=full.prg"],
    ] {
        let outcome = desk.run(arguments);
        assert!(outcome.status == 2 && outcome.stderr.contains("No space left"), "{outcome:?}");
    }
    assert_eq!(desk.command(&["fix", "absent"]).stderr(full()).status().unwrap().code(), Some(2));
}
