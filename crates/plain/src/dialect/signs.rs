//! What speaks for plain BASIC in a listing that other machines would take too, and what against it.

use std::collections::BTreeSet;

use typein_machine::Line;

use crate::basic::keywords::Word;
use crate::basic::parser::{Action, Construct, Context};
use crate::characters;

/// The home computers that would run such a listing have no more columns than this.
const NARROW_SCREEN: usize = 40;
/// The codes that clear a Commodore's or an Atari's screen.
const CLEARING_CODES: [&str; 2] = ["147", "125"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// A word that a Commodore takes for a name, or lacks.
    Own(Word),
    WideRow,
    /// A word that needs a real machine behind it, or that is another machine's habit.
    Foreign(Word),
    ForeignCharacter,
    CommodoreClock,
}

pub fn affinity(lines: &[Line]) -> i32 {
    let mut constructs = Vec::new();
    for line in lines {
        Context::default().suited_to(&line.text).0.parse(&line.text, &mut constructs);
    }
    let statements = constructs.split(|&construct| construct == Construct::Statement);
    let sound = statements.filter(|statement| !matches!(statement.last(), Some(Construct::Mistake(_))));
    let has_segments = constructs.contains(&Construct::Command(Action::Segment, 1));
    let mut signs = Vec::new();
    for statement in sound {
        signs.extend((widest_row(statement) > NARROW_SCREEN).then_some(Sign::WideRow));
        signs.extend((0..statement.len()).filter_map(|end| sign_at_end(&statement[..=end], has_segments)));
    }
    // The grammar is so wide that it takes some of another machine's damaged lines, so each sign against counts.
    let (own, foreign): (Vec<_>, Vec<_>) =
        signs.into_iter().partition(|sign| matches!(sign, Sign::Own(_) | Sign::WideRow));
    BTreeSet::from_iter(own).len() as i32 - foreign.len() as i32
}

fn sign_at_end(constructs: &[Construct], has_segments: bool) -> Option<Sign> {
    use Word::*;
    let word = match *constructs {
        [.., Construct::Number(code), _, Construct::Function(Chr, _)] if CLEARING_CODES.contains(&code) => {
            return Some(Sign::ForeignCharacter);
        }
        [.., Construct::Text(text)] => return has_foreign_character(text).then_some(Sign::ForeignCharacter),
        [.., Construct::Load("TI$" | "ti$", 0)] => return Some(Sign::CommodoreClock),
        [.., Construct::Command(Action::Statement(Randomize), 0)] => return Some(Sign::Foreign(Randomize)),
        [.., Construct::Command(Action::Lacking("CALL"), _)] => return Some(Sign::Foreign(Call)),
        [.., Construct::Command(Action::Statement(Tab), 2) | Construct::Command(Action::PrintAt, _)] => {
            return Some(Sign::Own(At));
        }
        [.., Construct::Command(Action::ShowKeys(_), _)] => Key,
        [.., Construct::Function(word, _) | Construct::Command(Action::Statement(word), _)] => word,
        _ => return None,
    };
    match word {
        Peek | Poke | Usr | Wait | Stick | Strig if !has_segments => Some(Sign::Foreign(word)),
        Get if matches!(constructs, [.., Construct::Function(..)]) => Some(Sign::Foreign(word)),
        Cls | Inkey | String | Space | Instr | InputText | Csrlin | Timer | Swap | Beep | Play | Width
        | Key => Some(Sign::Own(word)),
        _ => None,
    }
}

/// A name in braces, or a character that code page 437 lacks.
fn has_foreign_character(text: &str) -> bool {
    text.contains('{') && text.contains('}')
        || text.chars().any(|character| characters::code(character).is_none())
}

/// How far a PRINT gets by its strings and constant TABs alone.
fn widest_row(statement: &[Construct]) -> usize {
    let mut column = 0;
    for pair in statement.windows(3) {
        column = match *pair {
            [_, Construct::Text(text), Construct::Command(Action::PrintItem | Action::Ask { .. }, _)] => {
                column + text.trim_end().chars().count()
            }
            [Construct::Number(tab), _, Construct::Command(Action::Statement(Word::Tab), 1)] => {
                column.max(tab.parse().unwrap_or(0))
            }
            _ => column,
        };
    }
    column
}
