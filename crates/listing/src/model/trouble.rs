//! What is legal in a line and yet makes little sense beside the rest of the program.

use std::ops::{Range, RangeInclusive};

use typein_machine::{Fact, Meaning, Name, NameKind};

use super::class::{Class, Lexeme};
use super::language::Language;
use super::spelling;
use super::symbol::is_comparison;
use super::usage::{Usage, Uses};
use crate::cost::Bits;
use crate::fitted::{Fault, Feature};
use crate::key::Key;

#[derive(Clone, Debug)]
pub struct Trouble {
    pub span: Range<usize>,
    pub fault: Fault,
    /// The values that would have made sense, where a number is at fault.
    bounds: RangeInclusive<f64>,
}

impl Fault {
    pub fn at(self, span: Range<usize>) -> Trouble {
        Trouble { span, fault: self, bounds: 0.0..=0.0 }
    }

    pub fn cost(self) -> Bits {
        Feature::from(self).weight()
    }

    /// Its cost, with the part that is charged elsewhere.
    pub fn gravity(self) -> Bits {
        self.cost() + if self == Self::MissingLine { spelling::MISSING_LINE } else { 0.0 }
    }

    /// Whether hardly any sound program has it.
    pub fn is_grave(self) -> bool {
        use Fault::*;
        matches!(self, NeverSet | MissingLine | OutOfRange | NeverTrue | NoLoop | FixedCondition)
    }

    /// Whether [`review`](crate::review) reports it.
    pub fn is_reviewed(self) -> bool {
        matches!(self, Self::NeverSet | Self::MissingLine | Self::OutOfRange)
    }

    /// Whether it is worth a wider search.
    pub fn hints_at_a_slip(self) -> bool {
        use Fault::*;
        self.is_grave()
            || matches!(
                self,
                NeverRead
                    | SetTwice
                    | NoComparison
                    | IdleArithmetic
                    | Chained
                    | EqualsNegated
                    | Alias
                    | Unclosed
            )
    }
}

impl Trouble {
    /// The trouble with an argument whose value must lie within bounds.
    pub fn of_argument(line: &str, span: &Range<usize>, bounds: &RangeInclusive<f64>) -> Option<Self> {
        let trouble = || Self { bounds: bounds.clone(), ..Fault::OutOfRange.at(span.clone()) };
        is_outside(line[span.clone()].trim(), bounds).then(trouble)
    }

    /// Says what is wrong with the text that has it.
    pub fn describe(&self, text: &str) -> String {
        let bounds = format!("{} to {}", self.bounds.start(), self.bounds.end());
        match self.fault {
            Fault::NeverSet => format!("{text} is never set"),
            Fault::NeverRead | Fault::Skipped => format!("{text} is never used"),
            Fault::SetTwice => format!("{text} is read into twice"),
            Fault::Alias => format!("the machine takes {text} for another of the program's names"),
            Fault::MissingLine => format!("there is no line {text}"),
            Fault::OutOfRange => format!("{text} stands where only {bounds} is allowed"),
            Fault::NeverTrue => format!("{text} is compared with a value that runs from {bounds}"),
            Fault::UnknownAddress => format!("{text} is no known address"),
            Fault::NoLoop => format!("no loop over {text} starts before this"),
            Fault::LoopEnded => format!("the loop over {text} has ended already"),
            Fault::OutsideLoop => format!("{text} counts a loop that this line is not in"),
            Fault::FixedCondition => format!("the condition {text} could never change"),
            Fault::NoComparison => format!("the condition {text} compares nothing"),
            Fault::Chained => format!("{text} compares the result of a comparison"),
            Fault::EqualsNegated => format!("{text} before a name is a test that hardly any program makes"),
            Fault::Unclosed => "the string has no end".to_owned(),
            Fault::IdleZero => format!("{text} makes little sense with a zero"),
            Fault::IdleArithmetic => format!("{text} is arithmetic that nobody would write"),
        }
    }
}

/// The troubles of the line at `position`. The usage is that of all the other lines.
pub fn troubles(
    text: &str,
    lexemes: &[Lexeme],
    facts: &[Fact],
    position: usize,
    usage: &Usage,
    language: &Language,
) -> Vec<Trouble> {
    let line =
        Parsed { text, lexemes, facts, position, usage, calls_other_programs: language.calls_other_programs };
    let is_alias = |name: &Name, spelled: &str| {
        let is_cut = spelled.len() > name.key.len()
            && spelled.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'$');
        is_cut && usage.of(name).sets > 0 && !language.has_name(Key::word(spelled))
    };
    let by_fact = facts.iter().filter_map(|fact| {
        let spelled = text[fact.span.clone()].trim();
        let fault = match &fact.meaning {
            Meaning::Read(name) | Meaning::Set(name) if is_alias(name, spelled) => Some(Fault::Alias),
            Meaning::Read(name) => line.read(name, &fact.span),
            Meaning::Set(name) => line.set(name, &fact.span),
            Meaning::LoopEnd(Some(name)) => line.loop_end(name),
            Meaning::Jump(_, number) => (!language.jumps.has_line(*number)
                && !language.jumps.is_elsewhere(*number))
            .then_some(Fault::MissingLine),
            Meaning::Argument(range) => return Trouble::of_argument(text, &fact.span, range),
            Meaning::Address => spelled
                .parse()
                .is_ok_and(|at| !language.stock.numbers.landmarks.contains(at))
                .then_some(Fault::UnknownAddress),
            Meaning::Condition => line.condition(&fact.span),
            _ => None,
        };
        Some(fault?.at(fact.span.clone()))
    });
    let by_pattern = (0..lexemes.len()).filter_map(|at| {
        line.comparison(at)
            .or_else(|| line.arithmetic(at))
            .or_else(|| line.chain(at))
            .or_else(|| line.zero(at))
            .or_else(|| line.negation(at))
    });
    let unclosed =
        lexemes.last().filter(|last| last.class == Class::Text && !spelling::is_closed(line.spelled(last)));
    by_fact.chain(by_pattern).chain(unclosed.map(|string| Fault::Unclosed.at(string.span.clone()))).collect()
}

/// Whether the text is a constant that is out of range even after rounding.
fn is_outside(text: &str, range: &RangeInclusive<f64>) -> bool {
    let is_constant = text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '.');
    is_constant
        && text.parse::<f64>().is_ok_and(|value| value <= range.start() - 1.0 || value >= range.end() + 1.0)
}

struct Parsed<'a> {
    text: &'a str,
    lexemes: &'a [Lexeme],
    facts: &'a [Fact],
    position: usize,
    usage: &'a Usage,
    calls_other_programs: bool,
}

impl Parsed<'_> {
    fn has(&self, test: impl Fn(&Meaning) -> bool) -> bool {
        self.facts.iter().any(|fact| test(&fact.meaning))
    }

    fn starts_loop(&self, name: &Name) -> bool {
        self.has(|meaning| matches!(meaning, Meaning::LoopStart(other) if other == name))
    }

    /// Whether a name is read as the very start of a loop over it, as in `FOR I=I`.
    fn starts_loop_at(&self, name: &Name, span: &Range<usize>) -> bool {
        let at = self.lexemes.partition_point(|lexeme| lexeme.span.start < span.start);
        let counter = at.checked_sub(2).map(|counter| &self.lexemes[counter].span);
        let starts = |fact: &Fact| matches!(&fact.meaning, Meaning::LoopStart(other) if other == name);
        self.facts.iter().any(|fact| Some(&fact.span) == counter && starts(fact))
    }

    fn spelled(&self, lexeme: &Lexeme) -> &str {
        &self.text[lexeme.span.clone()]
    }

    fn read(&self, name: &Name, span: &Range<usize>) -> Option<Fault> {
        let uses = self.usage.of(name);
        let set_here = self
            .has(|meaning| matches!(meaning, Meaning::Set(other) | Meaning::Declare(other) if other == name));
        let is_next =
            self.facts.iter().any(|fact| fact.span == *span && matches!(fact.meaning, Meaning::LoopEnd(_)));
        let only_counts = uses.sets as usize == uses.loop_starts.len();
        match () {
            () if self.starts_loop_at(name, span) => Some(Fault::OutsideLoop),
            () if set_here || is_next || name.kind == NameKind::Subprogram && self.calls_other_programs => {
                None
            }
            () if uses.sets == 0 => {
                let misread = self.misread_uses(name, &self.text[span.clone()]);
                misread.is_none_or(|uses| uses.sets == 0).then_some(Fault::NeverSet)
            }
            () if only_counts && self.loop_end(name).is_some() => Some(Fault::OutsideLoop),
            () => None,
        }
    }

    /// The uses of the name under a misreading that is legal, as `R0W` is for `ROW` and `AS` for `A$`. Lines
    /// are mended one at a time, so the first to get the right name must not be blamed for being alone with
    /// it.
    fn misread_uses(&self, name: &Name, spelled: &str) -> Option<&Uses> {
        let is_odd_with_zeros =
            spelling::oddness(Class::Name, &spelled.replace('O', "0")) > 0.0 && !spelled.starts_with('O');
        let key = match name.key.strip_suffix('$') {
            _ if is_odd_with_zeros && spelled.contains('O') => name.key.replace('O', "0"),
            Some(stem) => format!("{stem}S"),
            None => return None,
        };
        Some(self.usage.of(&Name::new(name.kind, key)))
    }

    fn set(&self, name: &Name, span: &Range<usize>) -> Option<Fault> {
        let spelled = self.text[span.clone()].trim();
        let before = self.lexemes.iter().rev().skip_while(|lexeme| lexeme.span.start >= span.start);
        let list = before.take_while(|lexeme| matches!(lexeme.class, Class::Name | Class::Comma));
        // A name that is never used stands for values that are skipped.
        if name.kind == NameKind::Scalar
            && self.usage.of(name).reads > 0
            && list.clone().any(|other| self.spelled(other) == spelled)
        {
            return Some(Fault::SetTwice);
        }
        let read_here = self.has(|meaning| matches!(meaning, Meaning::Read(other) if other == name));
        let is_used = read_here
            || self.usage.of(name).reads > 0
            || self.starts_loop(name)
            || self.misread_uses(name, spelled).is_some_and(|uses| uses.reads > 0);
        let next = self.lexemes.iter().find(|lexeme| lexeme.span.start >= span.end);
        let is_listed = list.count() > 0 || next.is_some_and(|next| next.class == Class::Comma);
        (!is_used).then_some(if is_listed { Fault::Skipped } else { Fault::NeverRead })
    }

    fn loop_end(&self, name: &Name) -> Option<Fault> {
        let uses = self.usage.of(name);
        match uses.loop_starts.range(..self.position).next_back() {
            _ if self.starts_loop(name) => None,
            None => Some(Fault::NoLoop),
            Some(&start) => uses.loop_ends.range(start..self.position).next().map(|_| Fault::LoopEnded),
        }
    }

    fn condition(&self, span: &Range<usize>) -> Option<Fault> {
        let mut inside = self.lexemes.iter().filter(|lexeme| span.contains(&lexeme.span.start));
        if !inside.clone().any(|lexeme| matches!(lexeme.class, Class::Name | Class::Function)) {
            return Some(Fault::FixedCondition);
        }
        (!inside.any(|lexeme| is_comparison(self.spelled(lexeme)))).then_some(Fault::NoComparison)
    }

    /// Three tokens from `at`, if no arithmetic goes on at either end of them.
    fn alone(&self, at: usize) -> Option<[&Lexeme; 3]> {
        let [left, sign, right] = self.lexemes.get(at..at + 3)? else { return None };
        let computes =
            |lexeme: &Lexeme| lexeme.class == Class::Operator && !is_comparison(self.spelled(lexeme));
        let neighbours = [at.checked_sub(1), Some(at + 3)].map(|at| self.lexemes.get(at?));
        (sign.class == Class::Operator && !neighbours.into_iter().flatten().any(computes))
            .then_some([left, sign, right])
    }

    fn starts_term(&self, at: usize) -> bool {
        at == 0 || !matches!(self.spelled(&self.lexemes[at - 1]), "*" | "/" | "^" | "-")
    }

    fn comparison(&self, at: usize) -> Option<Trouble> {
        let [left, sign, right] = self.alone(at)?;
        let name = self.facts.iter().find_map(|fact| match &fact.meaning {
            Meaning::Read(name) if fact.span == left.span => Some(name),
            _ => None,
        })?;
        let uses = self.usage.of(name);
        let bounds = uses.bounds.as_ref().filter(|_| uses.receipts > 0 && uses.receipts >= uses.sets)?;
        // A test for one past the end is idle, but people write it.
        let generous = bounds.start() - 1.0..=bounds.end() + 1.0;
        (is_comparison(self.spelled(sign)) && is_outside(self.spelled(right), &generous))
            .then(|| Trouble { bounds: bounds.clone(), ..Fault::NeverTrue.at(right.span.clone()) })
    }

    fn chain(&self, at: usize) -> Option<Trouble> {
        let compares =
            |lexeme: &Lexeme| lexeme.class == Class::Operator && is_comparison(self.spelled(lexeme));
        let first = Some(&self.lexemes[at]).filter(|first| compares(first))?;
        let in_expression =
            |lexeme: &&Lexeme| matches!(lexeme.class, Class::Name | Class::Number | Class::Operator);
        let rest = self.lexemes[at + 1..].iter().take_while(in_expression);
        let second = rest.skip_while(|lexeme| compares(lexeme)).find(|lexeme| compares(lexeme))?;
        Some(Fault::Chained.at(first.span.start..second.span.end))
    }

    fn negation(&self, at: usize) -> Option<Trouble> {
        let [equals, minus, name] = self.lexemes.get(at..at + 3)? else { return None };
        let span = equals.span.start..minus.span.end;
        let is_tested = || {
            self.facts
                .iter()
                .any(|fact| fact.meaning == Meaning::Condition && fact.span.contains(&span.start))
        };
        let is_negated =
            [equals, minus].map(|sign| self.spelled(sign)) == ["=", "-"] && name.class == Class::Name;
        (is_negated && is_tested()).then(|| Fault::EqualsNegated.at(span))
    }

    fn zero(&self, at: usize) -> Option<Trouble> {
        let [sign, zero] = self.lexemes.get(at..at + 2)? else { return None };
        let is_idle = match self.spelled(sign) {
            "+" | "-" | "*" | "/" | "^" | "AND" | "OR" => true,
            "TO" => self.lexemes.get(at + 2).is_none_or(|next| next.class == Class::Separator),
            _ => false,
        };
        (is_idle && self.spelled(zero) == "0").then_some(Fault::IdleZero.at(sign.span.start..zero.span.end))
    }

    fn arithmetic(&self, at: usize) -> Option<Trouble> {
        let [left, sign, right] = self.lexemes.get(at..at + 3)? else { return None };
        let constants = left.class == Class::Number && right.class == Class::Number;
        let is_one = |lexeme| self.spelled(lexeme) == "1";
        let is_itself = left.class == Class::Name
            && self.spelled(left) == self.spelled(right)
            && self.lexemes.get(at + 3).is_none_or(|next| next.class != Class::Open);
        let idle = match self.spelled(sign) {
            "-" if self.spelled(left) == "-" => right.class == Class::Number,
            "+" | "-" if is_itself => self.alone(at).is_some(),
            "+" | "-" => {
                constants
                    && self.starts_term(at)
                    && (is_one(left) || is_one(right) && self.alone(at).is_some())
            }
            "*" => [left, right].into_iter().any(is_one),
            "/" => is_one(right),
            sign => constants && is_comparison(sign) && self.alone(at).is_some(),
        };
        idle.then(|| Fault::IdleArithmetic.at(left.span.start..right.span.end))
    }
}
