//! What is legal in a line and yet makes little sense beside the rest of the program.

use std::ops::{Range, RangeInclusive};

use typein_machine::{Fact, Meaning, Name, NameKind};

use super::class::{Class, Lexeme};
use super::language::Language;
use super::spelling;
use super::usage::{Usage, Uses};
use crate::cost::Bits;
use crate::fitted::Feature;

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    NeverSet,
    NeverRead,
    /// One statement reads two values into the same variable.
    SetTwice,
    /// Most of its cost is in the [`Language`], where the search can see it.
    MissingLine,
    OutOfRange(RangeInclusive<f64>),
    /// A variable is compared with a value that it never has.
    NeverTrue(RangeInclusive<f64>),
    UnknownAddress,
    NoLoop,
    LoopEnded,
    OutsideLoop,
    FixedCondition,
    NoComparison,
    /// Arithmetic on two constants that the author would have done in the head.
    IdleArithmetic,
    /// Any other arithmetic on two constants. Some do write `12*1024`.
    TwoConstants,
    /// Zero is an operand, or ends a loop that counts up. Some do write `V+0`, to keep a column straight.
    IdleZero,
    /// The result of one comparison is compared again, as in `A=1=2`.
    Chained,
    /// Something is tested for being equal to a negated name.
    EqualsNegated,
}

#[derive(Clone, Debug)]
pub struct Trouble {
    pub span: Range<usize>,
    pub fault: Fault,
}

impl Fault {
    pub fn of_argument(text: &str, range: &RangeInclusive<f64>) -> Option<Self> {
        is_outside(text, range).then(|| Self::OutOfRange(range.clone()))
    }

    pub fn feature(&self) -> Feature {
        match self {
            Self::NeverSet => Feature::NeverSet,
            Self::NeverRead => Feature::NeverRead,
            Self::SetTwice => Feature::SetTwice,
            Self::MissingLine => Feature::MissingLine,
            Self::OutOfRange(_) => Feature::OutOfRange,
            Self::NeverTrue(_) => Feature::NeverTrue,
            Self::UnknownAddress => Feature::UnknownAddress,
            Self::NoLoop => Feature::NoLoop,
            Self::LoopEnded => Feature::LoopEnded,
            Self::OutsideLoop => Feature::OutsideLoop,
            Self::FixedCondition => Feature::FixedCondition,
            Self::NoComparison => Feature::NoComparison,
            Self::IdleArithmetic => Feature::IdleArithmetic,
            Self::TwoConstants => Feature::TwoConstants,
            Self::IdleZero => Feature::IdleZero,
            Self::Chained => Feature::Chained,
            Self::EqualsNegated => Feature::EqualsNegated,
        }
    }

    pub fn cost(&self) -> Bits {
        self.feature().weight()
    }

    /// Its cost, with the part that is charged elsewhere.
    pub fn gravity(&self) -> Bits {
        self.cost() + if *self == Self::MissingLine { spelling::MISSING_LINE } else { 0.0 }
    }

    /// Whether hardly any sound program has it.
    pub fn is_grave(&self) -> bool {
        use Fault::*;
        matches!(self, NeverSet | MissingLine | OutOfRange(_) | NeverTrue(_) | NoLoop | FixedCondition)
    }

    /// Whether [`review`](crate::review) reports it.
    pub fn is_reviewed(&self) -> bool {
        matches!(self, Self::NeverSet | Self::MissingLine | Self::OutOfRange(_))
    }

    /// Whether it is worth a wider search.
    pub fn hints_at_a_slip(&self) -> bool {
        use Fault::*;
        self.is_grave() || matches!(self, NeverRead | SetTwice | NoComparison | IdleArithmetic | Chained)
    }

    /// Says what is wrong with the text that has this fault.
    pub fn describe(&self, text: &str) -> String {
        let bounds = |range: &RangeInclusive<f64>| format!("{} to {}", range.start(), range.end());
        match self {
            Self::NeverSet => format!("{text} is never set"),
            Self::NeverRead => format!("{text} is never used"),
            Self::SetTwice => format!("{text} is read into twice"),
            Self::MissingLine => format!("there is no line {text}"),
            Self::OutOfRange(range) => format!("{text} stands where only {} is allowed", bounds(range)),
            Self::NeverTrue(range) => {
                format!("{text} is compared with a value that runs from {}", bounds(range))
            }
            Self::UnknownAddress => format!("{text} is no known address"),
            Self::NoLoop => format!("no loop over {text} starts before this"),
            Self::LoopEnded => format!("the loop over {text} has ended already"),
            Self::OutsideLoop => format!("{text} counts a loop that this line is not in"),
            Self::FixedCondition => format!("the condition {text} could never change"),
            Self::NoComparison => format!("the condition {text} compares nothing"),
            Self::Chained => format!("{text} compares the result of a comparison"),
            Self::EqualsNegated => format!("{text} before a name is a test that hardly any program makes"),
            Self::IdleZero => format!("{text} makes little sense with a zero"),
            Self::TwoConstants => format!("{text} could have been one number"),
            Self::IdleArithmetic => format!("{text} is arithmetic that nobody would write"),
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
    let line = Parsed { text, lexemes, facts, position, usage };
    let by_fact = facts.iter().filter_map(|fact| {
        let spelled = text[fact.span.clone()].trim();
        let fault = match &fact.meaning {
            Meaning::Read(name) => line.read(name, &fact.span),
            Meaning::Set(name) => line.set(name, &fact.span),
            Meaning::LoopEnd(Some(name)) => line.loop_end(name),
            Meaning::Jump(_, number) => (!language.jumps.has_line(*number)
                && !language.jumps.is_elsewhere(*number))
            .then_some(Fault::MissingLine),
            Meaning::Argument(range) => Fault::of_argument(spelled, range),
            Meaning::Address => spelled
                .parse()
                .is_ok_and(|at| !language.landmarks.contains(at))
                .then_some(Fault::UnknownAddress),
            Meaning::Condition => line.condition(&fact.span),
            _ => None,
        };
        Some(Trouble { span: fact.span.clone(), fault: fault? })
    });
    let by_pattern = (0..lexemes.len()).filter_map(|at| {
        line.comparison(at)
            .or_else(|| line.arithmetic(at))
            .or_else(|| line.chain(at))
            .or_else(|| line.zero(at))
            .or_else(|| line.negation(at))
    });
    by_fact.chain(by_pattern).collect()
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
            () if set_here || is_next || name.kind == NameKind::Subprogram => None,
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
        let mut list = before.take_while(|lexeme| matches!(lexeme.class, Class::Name | Class::Comma));
        // A name that is never used stands for values that are skipped.
        if name.kind == NameKind::Scalar
            && self.usage.of(name).reads > 0
            && list.any(|other| self.spelled(other) == spelled)
        {
            return Some(Fault::SetTwice);
        }
        let read_here = self.has(|meaning| matches!(meaning, Meaning::Read(other) if other == name));
        let is_used = read_here
            || self.usage.of(name).reads > 0
            || self.starts_loop(name)
            || self.misread_uses(name, spelled).is_some_and(|uses| uses.reads > 0);
        (!is_used).then_some(Fault::NeverRead)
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

    fn is_factor(&self, at: usize) -> bool {
        self.lexemes.get(at + 1).is_some_and(|next| matches!(self.spelled(next), "*" | "/" | "^"))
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
            .then(|| Trouble { span: right.span.clone(), fault: Fault::NeverTrue(bounds.clone()) })
    }

    fn chain(&self, at: usize) -> Option<Trouble> {
        let compares =
            |lexeme: &Lexeme| lexeme.class == Class::Operator && is_comparison(self.spelled(lexeme));
        let first = Some(&self.lexemes[at]).filter(|first| compares(first))?;
        let in_expression =
            |lexeme: &&Lexeme| matches!(lexeme.class, Class::Name | Class::Number | Class::Operator);
        let rest = self.lexemes[at + 1..].iter().take_while(in_expression);
        let second = rest.skip_while(|lexeme| compares(lexeme)).find(|lexeme| compares(lexeme))?;
        Some(Trouble { span: first.span.start..second.span.end, fault: Fault::Chained })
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
        (is_negated && is_tested()).then_some(Trouble { span, fault: Fault::EqualsNegated })
    }

    fn zero(&self, at: usize) -> Option<Trouble> {
        let [sign, zero] = self.lexemes.get(at..at + 2)? else { return None };
        let is_idle = match self.spelled(sign) {
            "+" | "-" | "*" | "/" | "^" | "AND" | "OR" => true,
            "TO" => self.lexemes.get(at + 2).is_none_or(|next| next.class == Class::Separator),
            _ => false,
        };
        (is_idle && self.spelled(zero) == "0")
            .then_some(Trouble { span: sign.span.start..zero.span.end, fault: Fault::IdleZero })
    }

    fn arithmetic(&self, at: usize) -> Option<Trouble> {
        let [left, sign, right] = self.lexemes.get(at..at + 3)? else { return None };
        let constants = left.class == Class::Number && right.class == Class::Number;
        let is_one = |lexeme| self.spelled(lexeme) == "1";
        let is_itself = left.class == Class::Name
            && self.spelled(left) == self.spelled(right)
            && self.lexemes.get(at + 3).is_none_or(|next| next.class != Class::Open);
        let idle = match self.spelled(sign) {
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
        let is_sum =
            constants && sign.class == Class::Operator && self.starts_term(at) && !self.is_factor(at + 2);
        let fault = if idle { Some(Fault::IdleArithmetic) } else { is_sum.then_some(Fault::TwoConstants) };
        Some(Trouble { span: left.span.start..right.span.end, fault: fault? })
    }
}

pub fn is_comparison(sign: &str) -> bool {
    sign.starts_with(['<', '=', '>', '≤', '≥', '≠'])
}
