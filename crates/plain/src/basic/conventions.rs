//! How a listing is to be read, where Microsoft's BASICs differ. Its own text decides, once.

use std::collections::BTreeSet;

use typein_machine::{Fact, Fit, Meaning};

use super::keywords::Word;
use super::lexer::Spacing;
use super::number::numeral::Numeral;
use super::parser::{Action, Construct, Context};
use super::{DefaultTypes, Type};

/// A listing is of the 1970s if one line in this many leaves out its blanks.
const CRUNCHED_SHARE: usize = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    /// For the first line. Any line that is legal only with the other spacing is read with that.
    pub context: Context,
    /// The BASIC of the 1970s: a loop runs at least once, a fraction is cut off where a whole number is due, and a
    /// long constant is still a single.
    pub is_early: bool,
    /// Only the first two characters of a name count.
    pub has_short_names: bool,
    /// `RND(6)` is a whole number from 1 to 6, as on a TRS-80 or a BBC Micro.
    pub throws_dice: bool,
    /// `RND(0)` is a new number, not the last one again.
    pub zero_draws: bool,
}

impl Conventions {
    pub fn of(lines: &[&str]) -> Self {
        let mut context = Context::default();
        let (mut crunched, mut spaced_only, mut constructs) = (0, 0, Vec::new());
        for line in lines {
            let (suited, fit) = context.suited_to(line);
            let start = constructs.len();
            suited.parse(line, &mut constructs);
            let is_remark = constructs[start..].iter().all(|&construct| construct == Construct::Statement);
            match (fit, suited.spacing) {
                (Fit::Whole, Spacing::Crunched) => crunched += usize::from(!is_remark),
                (Fit::Whole, Spacing::Spaced) => {
                    let other = Context { spacing: Spacing::Crunched, ..context };
                    spaced_only += usize::from(other.parse(line, &mut ()) != Fit::Whole);
                }
                _ => {}
            }
            declare_types(&mut context.types, constructs[start..].iter());
        }
        let names = Names::of(&constructs);
        crunched += names.run_into_let();
        let is_crunched = crunched > spaced_only;
        let could_be_early = spaced_only == 0 && !constructs.iter().any(is_late);
        let is_early = could_be_early && crunched > 0 && crunched * CRUNCHED_SHARE >= lines.len();
        let throws_dice = throws_dice(&constructs);
        let only_zero = random_calls(&constructs).map(|(_, literal)| literal == Some(0.0)).min();
        Self {
            context: Context {
                spacing: if is_crunched { Spacing::Crunched } else { Spacing::Spaced },
                types: initial_types(&constructs),
            },
            is_early,
            has_short_names: is_early || could_be_early && names.are_shortened(),
            throws_dice,
            zero_draws: throws_dice || only_zero == Some(true),
        }
    }

    pub fn numeral(&self, text: &str) -> Numeral {
        let mut numeral = Numeral::scan(text.as_bytes());
        numeral.declared = numeral.declared.or(self.is_early.then_some(Type::Single));
        numeral
    }

    /// The tokens of a line, as far as it is legal.
    pub fn tokens(&self, line: &str) -> Vec<Fact> {
        let mut facts = Vec::new();
        self.context.suited_to(line).0.parse(line, &mut facts);
        facts.retain(|fact: &Fact| matches!(fact.meaning, Meaning::Token(_)));
        facts
    }
}

fn declare_types<'a>(types: &mut DefaultTypes, constructs: impl Iterator<Item = &'a Construct<'a>>) {
    for construct in constructs {
        if let Construct::Types(kind, letters) = *construct {
            types.declare(letters, kind);
        }
    }
}

/// Types are settled as a program is compiled, in the order of its text. But a DEFINT that follows a jump is taken
/// to be in a part that sets things up, and so to hold from the start.
fn initial_types(constructs: &[Construct]) -> DefaultTypes {
    let jump = constructs.iter().position(|it| matches!(it, Construct::Goto(_) | Construct::Gosub(_)));
    let mut types = DefaultTypes::default();
    declare_types(&mut types, constructs[jump.unwrap_or(constructs.len())..].iter());
    types
}

/// Whether only the BASICs with long names have it.
fn is_late(construct: &Construct) -> bool {
    use Word::*;
    matches!(
        construct,
        Construct::While
            | Construct::Function(Timer | Csrlin | InputText, _)
            | Construct::Command(Action::ShowKeys(_) | Action::Segment, _)
            | Construct::Command(
                Action::Statement(Locate | Color | Screen | Width | Beep | Option | Swap),
                _
            )
    )
}

/// Where RND is called, with its argument if that is a constant.
fn random_calls(constructs: &[Construct]) -> impl Iterator<Item = (usize, Option<f32>)> {
    constructs.windows(2).zip(1..).filter_map(|(pair, at)| match pair {
        [Construct::Negate, _] => None,
        [Construct::Number(text), Construct::Function(Word::Rnd, 1)] => Some((at, text.parse().ok())),
        [_, Construct::Function(Word::Rnd, _)] => Some((at, None)),
        _ => None,
    })
}

/// A fraction is there to be multiplied, or compared with another. A listing throws dice if its `RND(6)` is neither,
/// and something else backs that up: dice of two sizes, or a statement of the machines that had them.
fn throws_dice(constructs: &[Construct]) -> bool {
    let is_fraction = |at: usize| {
        constructs[at + 1..].iter().take(2).any(|next| match next {
            Construct::Number(text) => text.contains('.'),
            next => *next == Construct::Operator(Word::Times),
        })
    };
    let large =
        random_calls(constructs).filter_map(|(at, literal)| Some((at, literal.filter(|&n| n >= 2.0)?)));
    let (fractions, dice): (Vec<_>, Vec<_>) = large.partition(|&(at, _)| is_fraction(at));
    let has = |action, count| constructs.contains(&Construct::Command(action, count));
    let has_two_sizes = dice.iter().any(|die| die.1 != dice[0].1);
    let is_backed =
        has_two_sizes || has(Action::Statement(Word::Cls), 0) || has(Action::Statement(Word::Tab), 2);
    has(Action::PrintAt, 1) && fractions.is_empty() || dice.len() > fractions.len() && is_backed
}

/// The names of a listing, in capitals.
struct Names {
    set: BTreeSet<String>,
    read: BTreeSet<String>,
}

impl Names {
    fn of(constructs: &[Construct]) -> Self {
        let mut names = Self { set: BTreeSet::new(), read: BTreeSet::new() };
        for construct in constructs {
            match construct {
                Construct::Load(name, _) => names.read.insert(name.to_ascii_uppercase()),
                Construct::Place(name, _) | Construct::Parameter(name) => {
                    names.set.insert(name.to_ascii_uppercase())
                }
                _ => false,
            };
        }
        names
    }

    /// How many are like `LETA`, which is legal as a name but is never read, while `A` is.
    fn run_into_let(&self) -> usize {
        let unread = self.set.difference(&self.read);
        unread.filter(|name| name.strip_prefix("LET").is_some_and(|rest| self.read.contains(rest))).count()
    }

    /// Whether a name is read that nothing sets, unless it is the first two letters of one that is, or the reverse.
    fn are_shortened(&self) -> bool {
        let is_short_for = |short: &str, long: &str| {
            let stem = short.trim_end_matches('$');
            stem.len() == 2 && long.starts_with(stem) && long.ends_with('$') == short.ends_with('$')
        };
        let mut unset = self.read.difference(&self.set);
        unset.any(|read| self.set.iter().any(|set| is_short_for(read, set) || is_short_for(set, read)))
    }
}
