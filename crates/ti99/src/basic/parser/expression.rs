//! Expressions and variables.
//!
//! From the loosest to the tightest: `&`, OR, AND, XOR, NOT, the relations, `+ -`, `* /`, a sign, `^`.
//! Equals group from the left. As `&` is looser than `=`, a joined string needs parentheses to be compared.

use typein_machine::{Meaning, NameKind};

use super::{Construct, Parsed, Parser, Sink, name_kind};
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::lexer::{Kind, Lexeme};
use crate::basic::op::{Op, Relation};
use crate::basic::subprograms::Bounds;
use crate::basic::{MOST_DIMENSIONS, Type};

/// More than the longest stored line can hold.
const DEEPEST: usize = 130;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Lowest,
    Join,
    Or,
    And,
    Xor,
    Not,
    Relation,
    Sum,
    Product,
    Power,
}

const OPERATORS: [(Word, Level); 12] = [
    (Word::Ampersand, Level::Join),
    (Word::Or, Level::Or),
    (Word::And, Level::And),
    (Word::Xor, Level::Xor),
    (Word::Equal, Level::Relation),
    (Word::Less, Level::Relation),
    (Word::Greater, Level::Relation),
    (Word::Plus, Level::Sum),
    (Word::Minus, Level::Sum),
    (Word::Times, Level::Product),
    (Word::Divide, Level::Product),
    (Word::Power, Level::Power),
];

/// An argument of a built-in function.
#[derive(Clone, Copy)]
enum Argument {
    Number,
    Text,
    Whole(Bounds),
}

fn arguments_of(function: Word) -> Option<&'static [Argument]> {
    use Argument::{Number, Text, Whole};
    use Word::*;
    Some(match function {
        Rnd | Pi => &[],
        Abs | Atn | Cos | Exp | Int | Log | Sgn | Sin | Sqr | Tan | Str => &[Number],
        Max | Min => &[Number, Number],
        Len | Val | Asc => &[Text],
        Chr => &[Whole(Bounds::COUNT)],
        Eof | Rec => &[Whole(Bounds::BYTE)],
        Seg => &[Text, Whole(Bounds::POSITION), Whole(Bounds::COUNT)],
        Pos => &[Text, Text, Whole(Bounds::POSITION)],
        Rpt => &[Text, Whole(Bounds::COUNT)],
        _ => return None,
    })
}

/// What an expression turned out to be.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub kind: Type,
    /// The name, and the number of its subscripts, if the expression is no more than that.
    pub variable: Option<(Lexeme<'a>, u8)>,
}

impl From<Type> for Value<'_> {
    fn from(kind: Type) -> Self {
        Self { kind, variable: None }
    }
}

/// A variable or an element that a statement sets.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub name: Lexeme<'a>,
    pub name_kind: NameKind,
    pub kind: Type,
}

impl<'a, S: Sink> Parser<'a, S> {
    /// An expression of either type.
    pub(super) fn expression(&mut self) -> Parsed<Value<'a>> {
        self.above(Level::Lowest, None)
    }

    pub(super) fn typed(&mut self, kind: Type) -> Parsed {
        self.typed_above(Level::Lowest, kind)
    }

    pub(super) fn number(&mut self) -> Parsed {
        self.typed(Type::Number)
    }

    pub(super) fn text(&mut self) -> Parsed {
        self.typed(Type::Text)
    }

    /// A number that is rounded and has to lie within `bounds`.
    pub(super) fn whole(&mut self, bounds: Bounds) -> Parsed {
        self.noting(|| Meaning::Argument(bounds.0.into()..=bounds.1.into()), Self::number)?;
        self.sink.emit(Op::Whole(bounds));
        Ok(())
    }

    /// A variable or an element to be set, whose place is pushed.
    pub(super) fn target(&mut self, wanted: Option<Type>, otherwise: Error) -> Parsed<Target<'a>> {
        self.allow_name();
        let kind = Type::of(self.token.text);
        if self.token.kind == Kind::Name && wanted.is_some_and(|wanted| wanted != kind) {
            return self.refuse(otherwise);
        }
        let name = self.name()?;
        let subscripts = match self.sees(Word::OpenParenthesis) {
            true => self.parenthesized(|parser| parser.number().and_then(|()| parser.more_subscripts()))?,
            false => 0,
        };
        self.note_name(name, name_kind(subscripts), Meaning::Set);
        self.sink.construct(Construct::Place { name: name.text, subscripts });
        Ok(Target { name, name_kind: name_kind(subscripts), kind })
    }

    pub(super) fn most_dimensions(&self) -> u8 {
        self.basic.pick(3, MOST_DIMENSIONS as u8)
    }

    fn typed_above(&mut self, level: Level, kind: Type) -> Parsed {
        let value = self.above(level, Some(kind))?;
        if value.kind == kind { Ok(()) } else { self.refuse(Error::Mismatch) }
    }

    /// An expression whose operators all bind tighter than `level`.
    ///
    /// No operator makes a string of a number, so where a string is `wanted` a number is refused at once.
    fn above(&mut self, level: Level, wanted: Option<Type>) -> Parsed<Value<'a>> {
        if self.depth == DEEPEST {
            return self.refuse(Error::LineTooLong);
        }
        self.depth += 1;
        let mut left = self.operand(wanted)?;
        while let Some(&(word, binding)) =
            OPERATORS.iter().find(|entry| entry.1 > level && self.sees(entry.0))
        {
            let (takes, gives) = match binding {
                Level::Join => (Type::Text, Type::Text),
                Level::Relation => (left.kind, Type::Number),
                _ => (Type::Number, Type::Number),
            };
            if left.kind != takes || wanted.is_some_and(|wanted| wanted != gives) {
                return self.refuse(Error::Mismatch);
            }
            self.advance();
            let op = if binding == Level::Relation { self.relation(word, takes) } else { Op::Operator(word) };
            self.typed_above(binding, takes)?;
            self.sink.emit(op);
            left = gives.into();
        }
        if self.token.kind == Kind::Word(Word::OpenParenthesis) {
            return self.unexpected();
        }
        self.depth -= 1;
        Ok(left)
    }

    /// The rest of a relation. Its two characters are two tokens, and may stand apart.
    fn relation(&mut self, first: Word, kind: Type) -> Op {
        let second = match first {
            Word::Less => self.eat_any(&[Word::Equal, Word::Greater]),
            Word::Greater => self.eat_any(&[Word::Equal]),
            _ => None,
        };
        let has = |word| first == word || second == Some(word);
        Op::Compare(
            kind,
            Relation { less: has(Word::Less), equal: has(Word::Equal), greater: has(Word::Greater) },
        )
    }

    fn operand(&mut self, wanted: Option<Type>) -> Parsed<Value<'a>> {
        self.allow_name();
        let Lexeme { kind, text, .. } = self.token;
        let is_numeric = match kind {
            Kind::Name => Type::of(text) == Type::Number,
            Kind::Word(word) if arguments_of(word).is_some() => Type::of(text) == Type::Number,
            _ => matches!(kind, Kind::Number | Kind::Word(Word::Plus | Word::Minus | Word::Not)),
        };
        if is_numeric && wanted == Some(Type::Text) {
            return self.refuse(Error::Mismatch);
        }
        match kind {
            Kind::Name => self.variable(),
            Kind::Number => Ok(self.number_literal()),
            Kind::Text | Kind::OpenText => self.string_literal().map(|literal| {
                self.sink.construct(Construct::Text(literal.text));
                Type::Text.into()
            }),
            Kind::Word(Word::OpenParenthesis) => {
                let wanted = wanted.filter(|&wanted| wanted == Type::Text);
                self.parenthesized(|parser| parser.above(Level::Lowest, wanted))
                    .map(|value| value.kind.into())
            }
            Kind::Word(Word::Plus) => self.prefixed(Level::Product, None),
            Kind::Word(Word::Minus) => self.prefixed(Level::Product, Some(Op::Negate)),
            Kind::Word(Word::Not) => self.prefixed(Level::Not, Some(Op::Function(Word::Not))),
            Kind::Word(word) => self.function(word),
            _ => {
                self.could_grow |= wanted != Some(Type::Text) && self.could_become(".");
                self.unexpected()
            }
        }
    }

    fn number_literal(&mut self) -> Value<'a> {
        let literal = self.advance();
        self.could_grow |=
            matches!(self.line.as_bytes()[literal.end()..], [b'E' | b'e'] | [b'E' | b'e', b'+' | b'-']);
        self.sink.construct(Construct::Number(literal.text));
        Type::Number.into()
    }

    pub(super) fn string_literal(&mut self) -> Parsed<Lexeme<'a>> {
        let literal = self.advance();
        if literal.kind == Kind::OpenText { self.refuse(Error::UnmatchedQuotes) } else { Ok(literal) }
    }

    fn prefixed(&mut self, level: Level, op: Option<Op>) -> Parsed<Value<'a>> {
        self.advance();
        self.typed_above(level, Type::Number)?;
        if let Some(op) = op {
            self.sink.emit(op);
        }
        Ok(Type::Number.into())
    }

    fn function(&mut self, function: Word) -> Parsed<Value<'a>> {
        let arguments = arguments_of(function).filter(|_| function != Word::Rec || self.basic.is_extended());
        let Some(arguments) = arguments else { return self.unexpected() };
        self.advance();
        for (index, &argument) in arguments.iter().enumerate() {
            self.expect(if index == 0 { Word::OpenParenthesis } else { Word::Comma })?;
            match argument {
                Argument::Number => self.number(),
                Argument::Text => self.text(),
                Argument::Whole(bounds) => self.whole(bounds),
            }?;
        }
        if !arguments.is_empty() {
            self.expect(Word::CloseParenthesis)?;
        }
        self.sink.emit(Op::Function(function));
        Ok(Type::of(function.name()).into())
    }

    /// A variable, an element, or a DEF function, whose argument may be a string.
    fn variable(&mut self) -> Parsed<Value<'a>> {
        let name = self.name()?;
        let (first, subscripts) = match self.sees(Word::OpenParenthesis) {
            true => self.parenthesized(|parser| match parser.expression()?.kind {
                Type::Number => Ok((Type::Number, parser.more_subscripts()?)),
                Type::Text => Ok((Type::Text, 1)),
            })?,
            false => (Type::Number, 0),
        };
        self.note_name(name, name_kind(subscripts), Meaning::Read);
        self.sink.construct(Construct::Load { name: name.text, subscripts, first });
        Ok(Value { kind: Type::of(name.text), variable: Some((name, subscripts)) })
    }

    /// The subscripts after the first, and how many there are in all.
    fn more_subscripts(&mut self) -> Parsed<u8> {
        let mut count = 1;
        while count < self.most_dimensions() && self.eat(Word::Comma) {
            self.number()?;
            count += 1;
        }
        Ok(count)
    }
}
