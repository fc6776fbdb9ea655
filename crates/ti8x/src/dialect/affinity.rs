//! Which calculator a program was written for.
//!
//! Words, arguments and places that only the CE has are signs for it. Without any, counting pixels or using
//! the last row or column of the small screen is a sign for the monochrome ones. With no sign at all the CE
//! is slightly better, since whatever fits the small screen also fits the large.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::{Outline, Statement};
use crate::basic::code::Op;
use crate::basic::number::Number;
use crate::basic::operator::{Binary, Unary};
use crate::basic::variable::Variable;
use crate::chips::hardware::{COLOUR, MONOCHROME};
use crate::os::window::{X_MIN, Y_MAX};

/// Positive for the CE, negative for the monochrome calculators.
pub fn leaning_to_colour(outline: &Outline<'_>) -> i32 {
    let words = outline.tokens.iter().filter_map(|token| token.word());
    let mut signs = Signs::default();
    signs.colour.extend(words.filter(|word| word.needs_colour).map(|word| word.name));
    outline.statements.iter().for_each(|statement| signs.note(statement));
    signs.note_edges();
    // One place beyond the small graph among many on it is the author's slip.
    if 8 * signs.beyond_graph > signs.on_graph {
        signs.colour.insert("pixels");
    }
    match (signs.colour.len() as i32, signs.monochrome.len() as i32) {
        (0, 0) => 1 + i32::from(signs.has_long_lines),
        (0, monochrome) => -1 - monochrome,
        (colour, _) => 2 + colour,
    }
}

#[derive(Default)]
struct Signs {
    colour: BTreeSet<&'static str>,
    monochrome: BTreeSet<&'static str>,
    has_long_lines: bool,
    /// How many statements name a pixel, and how many of those are beyond the small graph.
    on_graph: usize,
    beyond_graph: usize,
    /// The last value of each variable that counts a loop.
    limits: BTreeMap<Variable, i64>,
    /// The highest number that each variable is compared with or drawn up to.
    bounds: BTreeMap<Variable, i64>,
    /// The variables that give `Output(` its row and its column.
    coordinates: BTreeSet<(Option<Variable>, Variable)>,
}

impl Signs {
    fn note(&mut self, statement: &Statement<'_>) {
        let (name, arguments) = (statement.name(), self.constants(&statement.ops));
        let argument = |index: usize| arguments.get(index).copied().flatten().unwrap_or_default();
        let exceeds = |first: usize, rows: usize, columns: usize| {
            argument(first) > rows as i64 || argument(first + 1) > columns as i64
        };
        let (home, graph) = (&MONOCHROME, MONOCHROME.graphs[0]);
        let (is_colour, is_monochrome) = match (name, statement.ops.as_slice()) {
            ("Output(", _) => {
                let wraps = statement
                    .string_widths
                    .iter()
                    .any(|&width| width > 2 * home.columns && width % home.columns == 0);
                (exceeds(0, home.rows, home.columns), wraps || exceeds(0, home.rows - 1, home.columns - 1))
            }
            ("Text(" | "Pxl-On(" | "Pxl-Off(" | "Pxl-Change(", _) => {
                let row = usize::from(argument(0) == -1);
                self.on_graph += 1;
                self.beyond_graph += usize::from(exceeds(row, graph.height - 1, graph.width - 1));
                (name != "Text(" && arguments.len() > 2, true)
            }
            ("Line(", _) => (arguments.len() > 5 || argument(4) >= 10, false),
            ("Pt-On(", _) => (arguments.len() > 3, false),
            ("Horizontal" | "Vertical" | "Pause", _) => (arguments.len() > 1, false),
            ("Menu(", _) => (arguments.len() > 2 * home.rows, false),
            ("", [.., Op::Store(Variable::System(X_MIN..=Y_MAX))]) => {
                let end = argument(0).abs();
                ([264, 164, 132, 82].contains(&end), [94, 62, 47, 31].contains(&end))
            }
            _ => (false, false),
        };
        self.colour.extend(is_colour.then_some(name));
        self.monochrome.extend(is_monochrome.then_some(name));
        self.has_long_lines |=
            name == "Disp" && statement.string_widths.iter().any(|&width| width > home.columns);
        self.note_bounds(statement);
        match (name, statement.ops.as_slice()) {
            ("For(", [Op::Name(counter), ..]) => drop(self.limits.insert(*counter, argument(2))),
            (_, [.., Op::Store(variable)]) => drop(self.limits.remove(variable)),
            _ => {}
        }
    }

    fn note_bounds(&mut self, statement: &Statement<'_>) {
        use Binary::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        for ops in statement.ops.windows(3) {
            if let [
                Op::Load(variable),
                Op::Number(Number::Real(bound)),
                Op::Binary(Equal | Unequal | Less | Greater | AtMost | AtLeast),
            ]
            | [Op::Number(Number::Real(bound)), Op::Call(..), Op::Store(variable)] = ops
            {
                let known = self.bounds.entry(*variable).or_default();
                *known = bound.to_i64().unwrap_or(0).max(*known);
            }
        }
        match (statement.name(), statement.ops.as_slice()) {
            ("Output(", [Op::Load(row), Op::Load(column), ..]) => {
                _ = self.coordinates.insert((Some(*row), *column))
            }
            ("Output(", [Op::Number(_), Op::Load(column), ..]) => {
                _ = self.coordinates.insert((None, *column))
            }
            _ => {}
        }
    }

    /// A thing that moves is kept within the screen: at its last row or column, or one beyond.
    fn note_edges(&mut self) {
        for (screen, signs) in [(&MONOCHROME, &mut self.monochrome), (&COLOUR, &mut self.colour)] {
            let ends_at = |variable: Variable, edge: usize| {
                self.bounds.get(&variable).is_some_and(|bound| (0..=1).contains(&(bound - edge as i64)))
            };
            let is_kept = |&(row, column): &(Option<Variable>, Variable)| {
                ends_at(column, screen.columns)
                    || row.is_some_and(|row| ends_at(row, screen.rows) && !self.bounds.contains_key(&column))
            };
            signs.extend(self.coordinates.iter().any(is_kept).then_some("edges"));
        }
    }

    /// Each argument's value or, for a loop's counter or a random number, its highest, as far as that is plain to see.
    fn constants(&self, ops: &[Op]) -> Vec<Option<i64>> {
        let mut stack: Vec<Option<i64>> = Vec::new();
        for op in ops {
            let operands: Vec<_> = stack.drain(stack.len().saturating_sub(op.operands())..).collect();
            let operand = operands.first().copied().flatten();
            stack.push(match op {
                Op::Number(Number::Real(real)) => real.to_i64(),
                Op::Load(variable) => self.limits.get(variable).copied(),
                Op::Unary(Unary::Negate) => operand.map(|value| -value),
                Op::Store(_) => operand,
                Op::Call(word, 2) if word.name == "randInt(" => operands.last().copied().flatten(),
                _ => None,
            });
        }
        stack
    }
}
