//! Formulas, by precedence climbing.

use std::ops::RangeInclusive;

use typein_machine::{Meaning, Token};

use super::{ParseError, Parsed, Parser, Sink, name};
use crate::Kind;
use crate::basic::cost;
use crate::basic::error::Error;
use crate::basic::float::{Float, Numeral};
use crate::basic::keywords::token;
use crate::basic::op::{Action, Op, Relation, Reserved, Type, Variable};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Loosest,
    Or,
    And,
    Not,
    Relation,
    Sum,
    Product,
    Negation,
    Power,
}

// What the machine keeps on the processor's stack, which is what limits the depth of a formula.
const STACK_FOR_FORMULA: u8 = 5;
const STACK_FOR_OPERAND: u8 = 5;
const STACK_LIMIT: u8 = 190;

pub(super) const BYTE: RangeInclusive<f64> = 0.0..=255.0;

/// A variable or an array's element, as it was read.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub variable: Variable,
    /// The number of subscripts.
    pub rank: u8,
}

impl<S: Sink> Parser<'_, S> {
    /// A formula of either type, which is given as `Real` or `Text`.
    pub(super) fn expression(&mut self) -> Parsed<Type> {
        self.formula(Binding::Loosest)
    }

    pub(super) fn number(&mut self) -> Parsed {
        self.numeric(Binding::Loosest)
    }

    pub(super) fn string(&mut self) -> Parsed {
        self.textual(Self::expression)
    }

    pub(super) fn argument(&mut self, range: RangeInclusive<f64>) -> Parsed {
        let start = self.at;
        self.number()?;
        self.fact(start, || Meaning::Argument(range));
        Ok(())
    }

    pub(super) fn memory_address(&mut self) -> Parsed {
        let start = self.at;
        self.argument(0.0..=65535.0)?;
        self.fact(start, || Meaning::Address);
        Ok(())
    }

    /// Emits the value of an argument that was left out.
    pub(super) fn assume(&mut self, value: i32) {
        self.emit(Op::Number(Float::from_integer(value)));
    }

    pub(super) fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect(b'(')?;
        self.sink.charge(cost::PARENTHESES);
        let result = inside(self)?;
        self.expect(b')').map(|()| result)
    }

    fn numeric(&mut self, floor: Binding) -> Parsed {
        let start = self.at;
        match self.formula(floor)? {
            // Only a comparison could still make a number of it.
            Type::Text if floor < Binding::Relation => self.fail(Error::TYPE_MISMATCH),
            Type::Text => Err(ParseError { error: Error::TYPE_MISMATCH, at: start }),
            _ => Ok(()),
        }
    }

    fn textual(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Type>) -> Parsed {
        let mismatch = ParseError { error: Error::TYPE_MISMATCH, at: self.at };
        if S::STRICT && !self.may_be_string() {
            return Err(mismatch);
        }
        let is_cut_name = |parser: &Self| parser.text[mismatch.at..].iter().all(|&byte| is_in_name(byte));
        match parse(self)? {
            Type::Text => Ok(()),
            _ if is_cut_name(self) => self.fail(mismatch.error),
            _ => Err(mismatch),
        }
    }

    /// Whether what comes next starts like a string. No operator makes a string of a number.
    fn may_be_string(&self) -> bool {
        let mut rest =
            self.text[self.at..].iter().copied().skip_while(|&b| matches!(b, b'(' | b' ' | token::PLUS));
        match rest.next() {
            Some(b'A'..=b'Z') => {
                matches!(rest.find(|&byte| !is_in_name(byte) || byte == b'('), None | Some(b'$'))
            }
            next => matches!(next, None | Some(b'"' | token::STR | token::CHR..=token::MID)),
        }
    }

    fn formula(&mut self, floor: Binding) -> Parsed<Type> {
        let outer = self.depth;
        self.deepen(STACK_FOR_FORMULA)?;
        if floor == Binding::Loosest {
            self.sink.charge(cost::FORMULA);
        } else {
            self.deepen(STACK_FOR_OPERAND)?;
        }
        let mut left = self.operand()?;
        loop {
            let (binding, op) = match self.peek() {
                token::PLUS if left == Type::Text => {
                    self.take();
                    self.textual(Self::operand)?;
                    self.emit(Op::Join);
                    continue;
                }
                token::GREATER..=token::LESS if floor < Binding::Relation => {
                    self.comparison(left)?;
                    left = Type::Real;
                    continue;
                }
                token::PLUS => (Binding::Sum, Op::Add),
                token::MINUS => (Binding::Sum, Op::Subtract),
                token::TIMES => (Binding::Product, Op::Multiply),
                token::DIVIDE => (Binding::Product, Op::Divide),
                token::POWER => (Binding::Power, Op::Power),
                token::AND => (Binding::And, Op::And),
                token::OR => (Binding::Or, Op::Or),
                _ => break,
            };
            if binding <= floor {
                break;
            }
            if left == Type::Text {
                return self.fail(Error::TYPE_MISMATCH);
            }
            self.take();
            self.numeric(binding)?;
            self.emit(op);
        }
        self.depth = outer;
        Ok(left)
    }

    fn deepen(&mut self, bytes: u8) -> Parsed {
        self.depth += bytes;
        self.sink.needs_stack(self.depth);
        if self.depth > STACK_LIMIT { self.fail(Error::OUT_OF_MEMORY) } else { Ok(()) }
    }

    /// The signs may come in any order, but each only once: `=<` is legal.
    fn comparison(&mut self, left: Type) -> Parsed {
        let (start, mut relation) = (self.at, 0);
        while let sign @ token::GREATER..=token::LESS = self.peek() {
            let outcome = 1 << (sign - token::GREATER);
            if relation & outcome != 0 {
                return self.fail(Error::SYNTAX);
            }
            relation |= outcome;
            self.advance();
        }
        self.token(start..self.end, Token::Operator);
        if left == Type::Text {
            self.textual(|parser| parser.formula(Binding::Relation))?;
            self.emit(Op::CompareText(Relation(relation)));
        } else {
            self.numeric(Binding::Relation)?;
            self.emit(Op::Compare(Relation(relation)));
        }
        Ok(())
    }

    pub(super) fn operand(&mut self) -> Parsed<Type> {
        while self.accept(token::PLUS) {}
        match self.peek() {
            b'A'..=b'Z' => return self.value(),
            b'(' => return self.parenthesized(Self::expression),
            b'"' => return Ok(self.literal()),
            token::SGN..=token::MID => return self.function(),
            b'0'..=b'9' | b'.' => self.numeral(),
            token::PI => {
                self.take();
                self.emit(Op::Number(Float::PI));
            }
            token::MINUS => self.prefixed(Binding::Negation, Op::Negate)?,
            token::NOT => self.prefixed(Binding::Not, Op::Not)?,
            token::FN => {
                let start = self.function_keyword()?;
                let function = self.function_name()?;
                self.fact(start, || Meaning::Read(name(function, false)));
                self.parenthesized(Self::number)?;
                self.emit(Op::Call(function));
            }
            _ => return self.fail(Error::SYNTAX),
        }
        Ok(Type::Real)
    }

    fn prefixed(&mut self, binding: Binding, op: Op) -> Parsed {
        self.take();
        self.numeric(binding)?;
        self.emit(op);
        Ok(())
    }

    fn numeral(&mut self) {
        let (start, numeral) = (self.at, Numeral::scan(&self.text[self.at..]));
        self.seek(start + numeral.length);
        self.token(start..self.end, Token::Number);
        if !S::STRICT {
            self.sink.charge(cost::numeral(&numeral));
            self.emit(numeral.value().map_or_else(Op::Fail, Op::Number));
        }
    }

    /// The end of the line closes a string too.
    pub(super) fn literal(&mut self) -> Type {
        let (start, inside) = (self.at, &self.text[self.at + 1..]);
        let length = inside.iter().position(|&byte| byte == b'"').unwrap_or(inside.len());
        self.seek(self.text.len().min(start + length + 2));
        self.token(start..self.end, Token::Text);
        match u8::try_from(length) {
            Ok(length) => self.emit(Op::Literal { at: self.address(start + 1), length }),
            Err(_) => self.emit(Op::Fail(Error::STRING_TOO_LONG)),
        }
        Type::Text
    }

    /// Only the first two characters count.
    pub(super) fn variable(&mut self) -> Parsed<Variable> {
        let (start, first, mut second) = (self.at, self.peek(), 0);
        if !first.is_ascii_uppercase() {
            return self.fail(Error::SYNTAX);
        }
        self.advance();
        while let byte @ (b'A'..=b'Z' | b'0'..=b'9') = self.peek() {
            second = if second == 0 { byte } else { second };
            self.advance();
        }
        let of = match self.peek() {
            b'$' => Type::Text,
            b'%' => Type::Integer,
            _ => Type::Real,
        };
        if of != Type::Real {
            self.advance();
        }
        self.token(start..self.end, Token::Name);
        Ok(Variable::new(first, second, of))
    }

    /// A name that must be of a plain real variable, as after FOR and FN.
    pub(super) fn real_variable(&mut self) -> Parsed<Variable> {
        let (at, variable) = (self.at, self.variable()?);
        match variable.of() {
            Type::Real => Ok(variable),
            Type::Integer => Err(ParseError { error: Error::SYNTAX, at }),
            Type::Text => Err(ParseError { error: Error::TYPE_MISMATCH, at }),
        }
    }

    /// Reads FN, and gives the start of the name after it.
    pub(super) fn function_keyword(&mut self) -> Parsed<usize> {
        self.expect(token::FN).map(|()| self.at)
    }

    pub(super) fn function_name(&mut self) -> Parsed<Variable> {
        self.real_variable().map(Variable::function)
    }

    /// Reads a name and any subscripts, and states `meaning` of the name.
    pub(super) fn place(&mut self, meaning: impl Fn(typein_machine::Name) -> Meaning) -> Parsed<Place> {
        let (start, variable) = (self.at, self.variable()?);
        let mut place = Place { variable, rank: 0 };
        let is_array = self.peek() == b'(';
        if is_array || self.reserved(place).is_none() {
            self.fact(start, || meaning(name(variable, is_array)));
        }
        let outer = self.depth;
        while self.accept(if place.rank == 0 { b'(' } else { b',' }) {
            self.deepen(STACK_FOR_OPERAND)?;
            self.argument(0.0..=32767.0)?;
            place.rank += 1;
        }
        self.depth = outer;
        if is_array { self.expect(b')').map(|()| place) } else { Ok(place) }
    }

    pub(super) fn reserved(&self, place: Place) -> Option<Reserved> {
        match (&place.variable.name.map(|byte| byte & 0x7F), place.variable.of(), place.rank) {
            (b"TI", Type::Real, 0) => Some(Reserved::Jiffies),
            (b"TI", Type::Text, 0) => Some(Reserved::Time),
            (b"ST", Type::Real, 0) => Some(Reserved::Status),
            (b"DS", Type::Real, 0) if self.kind == Kind::Pet => Some(Reserved::DiskCode),
            (b"DS", Type::Text, 0) if self.kind == Kind::Pet => Some(Reserved::DiskMessage),
            _ => None,
        }
    }

    fn value(&mut self) -> Parsed<Type> {
        let place @ Place { variable, rank } = self.place(Meaning::Read)?;
        self.emit(match (self.reserved(place), variable.of()) {
            (Some(reserved), _) => Action::Reserved(reserved).into(),
            _ if rank > 0 => Op::Element(variable, rank),
            (_, Type::Real) => Op::Real(variable),
            (_, Type::Integer) => Op::Integer(variable),
            (_, Type::Text) => Op::Text(variable),
        });
        Ok(if variable.of() == Type::Text { Type::Text } else { Type::Real })
    }

    fn function(&mut self) -> Parsed<Type> {
        let function = self.take();
        let of = self.parenthesized(|parser| parser.arguments(function))?;
        match function {
            token::PEEK => self.emit(Action::Peek { at: self.here() }),
            token::USR => self.emit(Action::Usr { at: self.here(), of }),
            token::RND => self.emit(Action::Random),
            _ => self.emit(Op::Function(function)),
        }
        Ok(if matches!(function, token::STR | token::CHR..=token::MID) { Type::Text } else { Type::Real })
    }

    /// Gives the type of USR's argument, which may be either.
    fn arguments(&mut self, function: u8) -> Parsed<Type> {
        match function {
            token::USR => return self.expression(),
            token::FRE | token::POS => self.any_as_number()?,
            token::PEEK => self.memory_address()?,
            token::CHR => self.argument(BYTE)?,
            token::LEN | token::VAL | token::ASC => self.string()?,
            token::LEFT | token::RIGHT | token::MID => {
                self.string()?;
                self.expect(b',')?;
                self.argument(if function == token::MID { 1.0..=255.0 } else { BYTE })?;
                match function {
                    token::MID if self.accept(b',') => self.argument(BYTE)?,
                    token::MID => self.assume(255),
                    _ => {}
                }
            }
            _ => self.number()?,
        }
        Ok(Type::Real)
    }

    pub(super) fn any_as_number(&mut self) -> Parsed {
        if self.expression()? == Type::Text {
            self.emit(Action::Discard);
        }
        Ok(())
    }
}

/// Whether a byte may stand in or before a name that has no suffix yet.
fn is_in_name(byte: u8) -> bool {
    matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b' ' | b'(')
}
