//! Expressions, by precedence climbing, with their types checked.

use typein_machine::{Meaning, Name, NameKind};

use super::signature::{self, Parameter, Signature};
use super::{Bounds, Construct, Parsed, Parser, Relation, Sink};
use crate::basic::Type;
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::lexer::{self, Kind, Lexeme};

/// All that the grammar cares about in a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Number,
    Text,
}

impl From<Type> for Class {
    fn from(kind: Type) -> Self {
        if kind == Type::Text { Self::Text } else { Self::Number }
    }
}

type Precedence = u8;

const RELATION: Precedence = 7;
const NEGATION: Precedence = 12;
const DEEPEST: usize = 100;

/// How tightly an operator binds, and whether it works on integers.
fn binding(operator: Word) -> Option<(Precedence, bool)> {
    Some(match operator {
        Word::Imp => (1, true),
        Word::Eqv => (2, true),
        Word::Xor => (3, true),
        Word::Or => (4, true),
        Word::And => (5, true),
        Word::Less | Word::Equal | Word::Greater => (RELATION, false),
        Word::Plus | Word::Minus => (8, false),
        Word::Mod => (9, true),
        Word::Backslash => (10, true),
        Word::Times | Word::Divide => (11, false),
        Word::Power => (NEGATION + 1, false),
        _ => return None,
    })
}

impl<'a, S: Sink<'a>> Parser<'a, '_, S> {
    pub(super) fn number(&mut self) -> Parsed {
        self.value(Class::Number)
    }

    pub(super) fn text(&mut self) -> Parsed {
        self.value(Class::Text)
    }

    pub(super) fn value(&mut self, class: Class) -> Parsed {
        self.expression(0, Some(class)).map(drop)
    }

    pub(super) fn any_value(&mut self) -> Parsed<Class> {
        self.expression(0, None)
    }

    /// An expression with no operator that binds more loosely than `loosest`.
    fn expression(&mut self, loosest: Precedence, wanted: Option<Class>) -> Parsed<Class> {
        if self.depth == DEEPEST {
            return self.refuse(Error::OUT_OF_MEMORY);
        }
        self.depth += 1;
        // A number may start as a string, if a comparison can follow.
        let first = wanted.filter(|&class| class == Class::Text || loosest > RELATION);
        let class = self.operand(first).and_then(|left| self.operators(left, loosest, wanted));
        self.depth -= 1;
        let class = class?;
        if wanted.is_some_and(|wanted| wanted != class) {
            self.refuse(Error::TYPE_MISMATCH)
        } else {
            Ok(class)
        }
    }

    fn operators(&mut self, mut left: Class, loosest: Precedence, wanted: Option<Class>) -> Parsed<Class> {
        loop {
            if left == Class::Number && self.touches_end() {
                ["AND", "OR", "XOR", "EQV", "IMP", "MOD"].into_iter().for_each(|word| self.allow(word));
            }
            let Kind::Word(operator) = self.token.kind else { return Ok(left) };
            let Some((precedence, is_integral)) = binding(operator).filter(|binding| binding.0 >= loosest)
            else {
                return Ok(left);
            };
            let compares = precedence == RELATION && wanted != Some(Class::Text);
            if left == Class::Text && operator != Word::Plus && !compares {
                return self.refuse(Error::TYPE_MISMATCH);
            }
            if compares {
                let relation = self.relation();
                self.expression(precedence + 1, Some(left))?;
                self.emit(Construct::Compare(relation));
                left = Class::Number;
            } else {
                self.advance();
                self.make_integer_if(is_integral);
                self.expression(precedence + 1, Some(left))?;
                self.make_integer_if(is_integral);
                self.emit(Construct::Operator(operator));
            }
        }
    }

    fn make_integer_if(&mut self, is_integral: bool) {
        if is_integral {
            self.emit(Construct::Whole(Bounds::INTEGER));
        }
    }

    /// The signs of a comparison may come in any order, as in `=>`.
    fn relation(&mut self) -> Relation {
        let mut relation = 0;
        loop {
            let sign = match self.token.kind {
                Kind::Word(Word::Less) => Relation::LESS,
                Kind::Word(Word::Equal) => Relation::EQUAL,
                Kind::Word(Word::Greater) => Relation::GREATER,
                _ => return Relation(relation),
            };
            if relation & sign.0 != 0 {
                return Relation(relation);
            }
            relation |= sign.0;
            self.advance();
        }
    }

    fn operand(&mut self, wanted: Option<Class>) -> Parsed<Class> {
        self.allow_name();
        let class = match self.token.kind {
            Kind::Word(Word::OpenParenthesis) => {
                return self.parenthesized(|parser| parser.expression(0, wanted));
            }
            Kind::Word(Word::Fn) => return self.application(wanted),
            Kind::Text => Class::Text,
            Kind::Name => self.class_of(self.token),
            Kind::Number | Kind::Word(Word::Plus | Word::Minus | Word::Not) => Class::Number,
            Kind::Word(word) if signature::of_function(word).is_some() => {
                signature::result_of(word).map_or(Class::Number, Class::from)
            }
            Kind::End | Kind::Word(Word::Colon) => return self.refuse(Error::MISSING_OPERAND),
            Kind::Word(_) | Kind::Stray => return self.refuse(Error::SYNTAX),
        };
        if wanted.is_some_and(|wanted| wanted != class) {
            return self.refuse(Error::TYPE_MISMATCH);
        }
        let token = self.advance();
        match token.kind {
            Kind::Text => self.emit(Construct::Text(lexer::unquoted(token.text))),
            Kind::Name => {
                let subscripts = self.subscripts(token, Meaning::Read)?;
                self.emit(Construct::Load(token.text, subscripts));
            }
            Kind::Word(sign @ (Word::Plus | Word::Minus)) => {
                self.expression(NEGATION, Some(class))?;
                if sign == Word::Minus {
                    self.emit(Construct::Negate);
                }
            }
            Kind::Word(Word::Not) => {
                self.expression(RELATION, Some(class))?;
                self.make_integer_if(true);
                self.emit(Construct::Function(Word::Not, 1));
            }
            Kind::Word(function) => self.function(function)?,
            _ => self.emit(Construct::Number(token.text)),
        }
        Ok(class)
    }

    pub(super) fn class_of(&self, name: Lexeme) -> Class {
        self.types.split(name.text).1.into()
    }

    /// A name, of the wanted class if there is one.
    pub(super) fn name(&mut self, wanted: Option<Class>) -> Parsed<Lexeme<'a>> {
        self.allow_name();
        match self.token.kind {
            Kind::Name if wanted.is_none_or(|wanted| wanted == self.class_of(self.token)) => {
                Ok(self.advance())
            }
            Kind::Name => self.refuse(Error::TYPE_MISMATCH),
            _ => self.refuse(Error::SYNTAX),
        }
    }

    fn subscripts(&mut self, name: Lexeme, meaning: fn(Name) -> Meaning) -> Parsed<usize> {
        self.note_name(name, self.kind_of_name(), meaning);
        self.optional_list(Self::number)
    }

    /// What the name that has just been accepted stands for.
    pub(super) fn kind_of_name(&self) -> NameKind {
        if self.token.kind == Kind::Word(Word::OpenParenthesis) { NameKind::Array } else { NameKind::Scalar }
    }

    /// A variable that is given a value.
    pub(super) fn place(&mut self, wanted: Option<Class>) -> Parsed<(Lexeme<'a>, NameKind)> {
        let (name, kind) = (self.name(wanted)?, self.kind_of_name());
        let subscripts = self.subscripts(name, Meaning::Set)?;
        self.emit(Construct::Place(name.text, subscripts));
        Ok((name, kind))
    }

    fn application(&mut self, wanted: Option<Class>) -> Parsed<Class> {
        self.advance();
        let name = self.name(wanted)?;
        self.note_name(name, NameKind::Function, Meaning::Read);
        let count = self.optional_list(Self::any_value)?;
        self.emit(Construct::Apply(name.text, count));
        Ok(self.class_of(name))
    }

    fn function(&mut self, word: Word) -> Parsed {
        let signature = signature::of_function(word).unwrap_or_default();
        if word == Word::Usr && self.sees_number() {
            self.advance();
        }
        let count = match signature {
            (0, parameters) if parameters.is_empty() || !self.sees(Word::OpenParenthesis) => 0,
            _ if word == Word::Instr => self.parenthesized(Self::search_arguments)?,
            (required, parameters) => {
                self.parenthesized(|parser| parser.arguments((required.max(1), parameters), false))?
            }
        };
        self.emit(Construct::Function(word, count));
        Ok(())
    }

    fn search_arguments(&mut self) -> Parsed<usize> {
        let has_start = self.any_value()? == Class::Number;
        if has_start {
            self.emit(Construct::Whole(Bounds(1, 255)));
            self.next_argument(Parameter::Text)?;
        }
        self.next_argument(Parameter::Text)?;
        Ok(2 + usize::from(has_start))
    }

    /// Reads as many arguments as there are, and counts them. In a statement an optional one may be skipped.
    pub(super) fn arguments(&mut self, (required, parameters): Signature, may_skip: bool) -> Parsed<usize> {
        if required == 0 && (parameters.is_empty() || self.sees_end()) {
            return Ok(0);
        }
        for (index, &parameter) in parameters.iter().enumerate() {
            if index > 0 && !self.eat(Word::Comma) {
                return if index < required { self.refuse(Error::SYNTAX) } else { Ok(index) };
            }
            let is_skipped = may_skip && index >= required && self.sees(Word::Comma);
            self.optional(!is_skipped, |parser| parser.argument(parameter))?;
        }
        Ok(parameters.len())
    }

    pub(super) fn next_argument(&mut self, parameter: Parameter) -> Parsed {
        self.expect(Word::Comma)?;
        self.argument(parameter)
    }

    pub(super) fn argument(&mut self, parameter: Parameter) -> Parsed {
        match parameter {
            Parameter::Number => self.number(),
            Parameter::Text => self.text(),
            Parameter::Any => self.any_value().map(drop),
            Parameter::Variable if self.sees(Word::Hash) => self.argument(Parameter::File),
            Parameter::Variable => self.place(None).map(drop),
            Parameter::Address => {
                self.noting(|| Meaning::Address, |parser| parser.argument(Parameter::Whole(Bounds::WORD)))
            }
            Parameter::File => {
                self.eat(Word::Hash);
                self.argument(signature::BYTE)
            }
            Parameter::Whole(bounds) => {
                self.noting(|| Meaning::Argument(bounds.0.into()..=bounds.1.into()), Self::number)?;
                self.emit(Construct::Whole(bounds));
                Ok(())
            }
        }
    }
}
