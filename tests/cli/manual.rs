//! Shell completions and man pages.

use crate::desk::{Desk, Outcome};

const COMMANDS: [&str; 9] =
    ["run", "fix", "check", "convert", "explain", "play", "prompt", "completions", "man"];

#[test]
fn every_shell_gets_the_commands_and_their_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Desk::new().run(&["completions", shell]).stdout;
        assert!(COMMANDS.iter().chain(&["checksums", "pages"]).all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
#[ignore = "needs bash"]
fn bash_completes_commands_options_machines_games_and_files() {
    let desk = Desk::new();
    desk.write("typein.bash", desk.run(&["completions", "bash"]).stdout).write("errata.txt", "");
    for (typed, completed) in [
        ("conv", "convert"),
        ("fix a.txt --rev", "--review"),
        ("a.txt --machine vi", "vic20"),
        ("play bag", "bagels"),
        ("check --checksums ty", "typo2"),
        ("fix --errata er", "errata.txt"),
    ] {
        let script = format!(
            "source typein.bash; COMP_WORDS=(typein {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _typein typein ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[*]}}"
        );
        let outcome = Outcome::from(desk.program("bash", &["-c", &script]).output().unwrap());
        assert_eq!(outcome.stdout.trim(), completed, "{typed}: {outcome:?}");
    }
}

#[test]
fn each_command_has_a_page_with_all_its_options() {
    let desk = Desk::new();
    assert_eq!(desk.run(&["man", "-o", "man1"]).status, 0);
    let general = desk.run(&["man"]).stdout;
    assert_eq!(general.as_bytes(), desk.read("man1/typein.1"));
    for command in COMMANDS {
        assert!(general.contains(&format!(r"typein\-{command}(1)")), "{command}");
        let page =
            String::from_utf8(desk.read(&format!("man1/typein-{command}.1"))).unwrap().replace('\\', "");
        let help = desk.run(&[command, "-h"]).stdout;
        let options = help.split_whitespace().filter(|word| word.starts_with("--"));
        for option in options.filter_map(|word| word.split(['[', '\'']).next()) {
            assert!(page.contains(option), "{command} {option}");
        }
    }
}

#[test]
#[ignore = "needs man"]
fn man_finds_the_pages_and_has_no_complaint() {
    let desk = Desk::new();
    desk.run(&["man", "-o", "man/man1"]);
    for (page, words) in [("typein", "EXIT STATUS"), ("typein-fix", "--review")] {
        let mut man = desk.program("man", &["--warnings", "-M", "man", page]);
        let outcome = Outcome::from(man.env("LC_ALL", "C").output().unwrap());
        assert!(outcome.stdout.contains(words) && outcome.stderr.is_empty(), "{outcome:?}");
    }
}
