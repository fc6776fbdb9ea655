//! The two models: how they load, list and save programs, and their games.

use typein_machine::{
    Body, Dialect, Disk, Error, Game, Import, Line, Machine, Medium, Model, Native, Program, Result, Setup,
    Spec, Unit,
};

use crate::basic::variable::Name;
use crate::basic::{spelling, token};
use crate::chips::hardware::{COLOUR, COLOUR_PALETTE, Hardware, MONOCHROME, MONOCHROME_PALETTE};
use crate::chips::keypad;
use crate::computer::Calculator;
use crate::dialect::{COLOUR_BASIC, MONOCHROME_BASIC};
use crate::formats::container::{self, Entry, Generation};
use crate::formats::item::Item;

/// Calculators that run a program alike.
pub struct Calculators {
    spec: Spec,
    hardware: &'static Hardware,
    dialects: [&'static dyn Dialect; 1],
    games: &'static [Game],
}

pub static TI83: Calculators = Calculators {
    spec: spec("ti83", "TI-83 Plus", &MONOCHROME),
    hardware: &MONOCHROME,
    dialects: [&MONOCHROME_BASIC],
    games: MONOCHROME_GAMES,
};

pub static TI84CE: Calculators = Calculators {
    spec: spec("ti84ce", "TI-84 Plus CE", &COLOUR),
    hardware: &COLOUR,
    dialects: [&COLOUR_BASIC],
    games: COLOUR_GAMES,
};

const fn spec(id: &'static str, title: &'static str, hardware: &Hardware) -> Spec {
    Spec {
        id,
        title,
        family: "ti8x",
        width: hardware.width,
        height: hardware.height,
        pixel_aspect: 1.0,
        palette: if hardware.colour { &COLOUR_PALETTE } else { &MONOCHROME_PALETTE },
        text_area: hardware.text_area,
        columns: hardware.columns,
        rows: hardware.rows,
        keys: keypad::NAMED_KEYS,
        keypad: keypad::LAYOUT,
        joysticks: 0,
        formats: &["8xp", "8xg", "83p"],
    }
}

impl Calculators {
    fn imported(&self, entries: &[Entry]) -> Result<Import> {
        /// As much as a picture of this calculator's own kind says for it.
        const PICTURE_AFFINITY: i32 = 3;
        let (mut units, mut affinity) = (Vec::new(), 0);
        for entry in entries {
            let Some(item) = Item::decode(entry)? else { continue };
            if let Item::Picture(_, canvas) = &item {
                affinity +=
                    PICTURE_AFFINITY * i32::from((canvas.width > MONOCHROME.width) == self.hardware.colour);
            }
            units.push(match item {
                Item::Program(name, tokens) => {
                    Unit { name: name.to_string(), body: Body::Basic(token::encode(&tokens)) }
                }
                Item::Variable(variable, _) | Item::Picture(variable, _) => {
                    let file = container::write(std::slice::from_ref(entry), Generation::Plus)?;
                    Unit { name: variable.to_string(), body: Body::Data(file) }
                }
                Item::Settings(_) => continue,
            });
        }
        if units.is_empty() {
            return Err(Error::refused("it holds no program, list, matrix, string, number or picture"));
        }
        let lines: Vec<Line> = units.iter().flat_map(|unit| self.list(unit)).collect();
        affinity += self.dialects[0].affinity(&lines);
        // A program that no other calls comes first, and variables last.
        let statements = || lines.iter().flat_map(|line| line.text.split(':'));
        let is_called =
            |name: &str| statements().any(|statement| statement.strip_prefix("prgm") == Some(name));
        units.sort_by_cached_key(|unit| (matches!(unit.body, Body::Data(_)), is_called(&unit.name)));
        Ok(Import { programs: units.into_iter().map(Native::Unit).collect(), affinity, ..Import::default() })
    }
}

/// The entries that a program's units are in a file.
fn entries(program: &Program) -> Result<Vec<Entry>> {
    let entries_of = |unit: &Unit| match &unit.body {
        Body::Basic(bytes) => {
            Ok(vec![Item::Program(Name::of_program(&unit.name), token::decode(bytes)).encode()?])
        }
        Body::Data(file) => container::read(file).unwrap_or(Ok(Vec::new())),
        Body::Code { .. } => Err(Error::refused("a calculator cannot load 6502 machine code")),
    };
    Ok(program.units.iter().map(entries_of).collect::<Result<Vec<_>>>()?.concat())
}

impl Model for Calculators {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn dialects(&self) -> &[&'static dyn Dialect] {
        &self.dialects
    }

    fn import(&self, _name: &str, file: &[u8]) -> Option<Result<Import>> {
        Some(container::read(file)?.and_then(|entries| self.imported(&entries)))
    }

    fn export(&self, program: &Program, extension: &str) -> Result<Vec<u8>> {
        let entries = entries(program)?;
        if entries.len() > 1 && extension != "8xg" {
            return Err(Error::refused(format!("a .{extension} file holds one program; write a .8xg group")));
        }
        container::write(&entries, if extension == "83p" { Generation::Original } else { Generation::Plus })
    }

    fn medium(&self, extension: &str) -> Medium {
        if extension == "8xg" { Medium::Group } else { Medium::File }
    }

    fn list(&self, unit: &Unit) -> Vec<Line> {
        let Body::Basic(bytes) = &unit.body else { return Vec::new() };
        let lines = spelling::write(&token::decode(bytes)).into_iter().zip(1..);
        lines.map(|(text, number)| Line { number, text: text.into() }).collect()
    }

    fn boot(&self, program: &Program, setup: &Setup, disk: &mut Disk) -> Result<Box<dyn Machine>> {
        Ok(Box::new(Calculator::new(self.hardware, entries(program)?, setup, disk)?))
    }

    fn merge(&self, versions: typein_machine::Merge<&[u8]>) -> Option<Vec<u8>> {
        crate::formats::merge::merge(versions)
    }

    fn games(&self) -> &[Game] {
        self.games
    }
}

/// Works out a typed formula without failing, for the games that take one.
const CALC: (&str, &str) = ("CALC", include_str!("../games/calc.txt"));

const MONOCHROME_GAMES: &[Game] = &[Game {
    name: "snake",
    summary: "A trail that never shrinks, with graphs in its way",
    instructions: "An arrow starts, and the arrows steer. The edges wrap around. You may cross a line, but three dark pixels \
        in a row end the game. Pick the graphs that are in your way, or type one of your own. CLEAR gives up.",
    parts: &[("SNAKE", include_str!("../games/snake.txt")), CALC],
}];

const COLOUR_GAMES: &[Game] = &[
    Game {
        name: "minesweeper",
        summary: "Find 40 mines on a board of 26 by 10",
        instructions: "The arrows move, ENTER or 2ND opens a cell, and F, 8 or ALPHA flags it. A number counts \
            the mines around it. Open every other cell to win. S saves the game, and CLEAR gives up. \
            The best time is kept.",
        parts: &[
            ("MINES", include_str!("../games/minesweeper.txt")),
            ("MINECELL", include_str!("../games/minesweeper-cell.txt")),
        ],
    },
    Game {
        name: "guess",
        summary: "Find a number from 1 to 10,000 in the fewest tries",
        instructions: "Type a guess and press ENTER. The best score is kept, with your initials.",
        parts: &[("GUESS", include_str!("../games/guess.txt"))],
    },
    Game {
        name: "flappy",
        summary: "Flap a bird through the gaps in the pipes",
        instructions: "Any key flaps, and CLEAR gives up. The gaps narrow with every pipe. After a crash any key \
            starts again. The best score is kept.",
        parts: &[("FLAPPY", include_str!("../games/flappy.txt"))],
    },
    Game {
        name: "prank",
        summary: "A home screen that is now and then slightly wrong",
        instructions: "Type sums as on any calculator, and do not trust the large answers. ON breaks out.",
        parts: &[("PRANK", include_str!("../games/prank.txt")), CALC],
    },
    Game {
        name: "odds",
        summary: "The chance of so many successes in so many trials",
        instructions: "Give the number of trials, the number of successes, and the chance of each, such as 1/6.",
        parts: &[("ODDS", include_str!("../games/odds.txt")), CALC],
    },
];
