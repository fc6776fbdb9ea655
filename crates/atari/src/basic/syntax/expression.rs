//! The grammar of expressions. Precedence plays no part in it: that is settled when the tokens are compiled.

use typein_machine::{Jump, Meaning};

use super::{Parsed, Parser, Piece, Sink, Type, Variable};
use crate::basic::keywords::Symbol::{self, *};
use crate::basic::keywords::{Argument, Function};
use crate::basic::line::HIGHEST_NUMBER;
use crate::os::number::Number;

const TEXT_RELATIONS: &[Symbol] = &[TextAtMost, TextUnequal, TextAtLeast, TextLess, TextGreater, TextEqual];
const HIGHEST_CHANNEL: u16 = 7;

impl<'a, S: Sink> Parser<'a, S> {
    /// A numeric expression. If it is one call and nothing else, that function is given.
    pub(super) fn numeric(&mut self) -> Parsed<Option<Function>> {
        let call = self.operand()?;
        let end = self.at;
        self.operations()?;
        Ok(call.filter(|_| self.at == end))
    }

    /// A string or numeric expression, as PRINT takes.
    pub(super) fn value(&mut self) -> Parsed {
        if !self.at_text() {
            return self.numeric().map(drop);
        }
        self.text()?;
        if self.eat_any(TEXT_RELATIONS)? {
            self.text()?;
            self.operations()?;
        }
        Ok(())
    }

    /// A literal, a variable, a part of one, or a function. Strings have no operators.
    pub(super) fn text(&mut self) -> Parsed {
        if let [b'"', inside @ ..] = self.rest() {
            let closed = inside.iter().position(|&byte| byte == b'"').map(|quote| quote + 1);
            return self.take(Piece::Text, 1 + closed.unwrap_or(inside.len()));
        }
        if let Some(function @ (Function::Str | Function::Chr)) = self.function() {
            return self.call(function);
        }
        let variable = self.variable(&[Type::Text])?;
        self.sink.note(variable.span(), || Meaning::Read(variable.name()));
        self.subscripts(variable)
    }

    pub(super) fn argument(&mut self, argument: Argument) -> Parsed {
        match argument {
            Argument::Number => self.numeric().map(drop),
            Argument::UpTo(greatest) => self.bounded(greatest),
            Argument::Text => self.text(),
            Argument::Line(jump) => self.target(jump),
            Argument::Address => {
                let start = self.next();
                self.bounded(u16::MAX)?;
                self.sink.note(start..self.at, || Meaning::Address);
                Ok(())
            }
            Argument::Channel => {
                self.expect(Hash)?;
                self.bounded(HIGHEST_CHANNEL)
            }
            Argument::Receiver(greatest) => {
                let variable = self.assigned(&[Type::Number])?;
                self.receives(variable, greatest);
                Ok(())
            }
        }
    }

    pub(super) fn receives(&mut self, variable: Variable, greatest: u16) {
        self.sink.note(variable.span(), || Meaning::Receives(variable.name(), 0.0..=greatest.into()));
    }

    /// A variable of one of these types that is being set.
    pub(super) fn assigned(&mut self, types: &[Type]) -> Parsed<Variable<'a>> {
        let variable = self.variable(types)?;
        self.sink.note(variable.span(), || Meaning::Set(variable.name()));
        Ok(variable)
    }

    /// The name of a variable of one of these types.
    pub(super) fn variable(&mut self, types: &[Type]) -> Parsed<Variable<'a>> {
        let (start, (word, after)) = (self.next(), self.word());
        let (kind, length) = match after {
            [b'$', ..] => (Type::Text, word.len() + 1),
            [b'(', ..] => (Type::Array, word.len()),
            _ => (Type::Number, word.len()),
        };
        if word.is_empty() || !types.contains(&kind) || is_reserved(word, after) {
            self.cut |= !word.is_empty() && after.is_empty();
            return Err(self.refuse());
        }
        self.take(Piece::Variable(kind), length)?;
        Ok(Variable { text: &self.line[start..self.at], start, kind })
    }

    /// What an array must have after its name, and a string may.
    pub(super) fn subscripts(&mut self, variable: Variable) -> Parsed {
        let open = match variable.kind {
            Type::Number => return Ok(()),
            Type::Array => OpenArray,
            Type::Text => OpenText,
        };
        if self.eat(open)? { self.one_or_two() } else { Ok(()) }
    }

    /// One or two numbers and a closing parenthesis.
    pub(super) fn one_or_two(&mut self) -> Parsed {
        self.numeric()?;
        if self.eat(InnerComma)? {
            self.numeric()?;
        }
        self.expect(Close)
    }

    /// An expression that names a line.
    pub(super) fn target(&mut self, jump: Jump) -> Parsed {
        let (start, digits) = (self.next(), self.digits());
        let alone = matches!(self.rest()[digits..].trim_ascii_start(), [] | [b':' | b',', ..]);
        match self.line[start..start + digits].parse::<u16>() {
            Ok(line @ ..=HIGHEST_NUMBER) if alone => {
                self.take(Piece::Target, digits)?;
                self.sink.note(start..self.at, || Meaning::Jump(jump, line.into()));
                Ok(())
            }
            _ if jump == Jump::Mention => self.bounded(u16::MAX),
            _ => self.bounded(HIGHEST_NUMBER),
        }
    }

    fn bounded(&mut self, greatest: u16) -> Parsed {
        let start = self.next();
        self.numeric()?;
        self.sink.note(start..self.at, || Meaning::Argument(0.0..=greatest.into()));
        Ok(())
    }

    /// Any number of binary operators, each with its right operand.
    fn operations(&mut self) -> Parsed {
        loop {
            let candidates: &[Symbol] = match self.rest().first() {
                Some(b'<' | b'>' | b'=') => &[AtMost, Unequal, AtLeast, Less, Greater, Equal],
                Some(b'+' | b'-' | b'*' | b'/' | b'^') => &[Plus, Minus, Times, Divide, Power],
                Some(b'A' | b'O') => &[And, Or],
                _ => &[],
            };
            if !self.eat_any(candidates)? {
                return Ok(());
            }
            self.operand()?;
        }
    }

    fn operand(&mut self) -> Parsed<Option<Function>> {
        if self.eat_any(&[Negative, Positive])? || self.rest().starts_with(b"NOT") && self.eat(Not)? {
            self.operand()?;
        } else if self.eat(Open)? {
            self.numeric()?;
            self.expect(Close)?;
        } else if matches!(self.rest(), [b'0'..=b'9' | b'.', ..]) {
            self.number()?;
        } else if self.at_text() {
            self.text()?;
            if !self.eat_any(TEXT_RELATIONS)? {
                return Err(self.refuse());
            }
            self.text()?;
        } else if let Some(function) = self.function() {
            self.call(function)?;
            return Ok(Some(function));
        } else {
            let variable = self.variable(&[Type::Number, Type::Array])?;
            self.sink.note(variable.span(), || Meaning::Read(variable.name()));
            self.subscripts(variable)?;
        }
        Ok(None)
    }

    pub(super) fn number(&mut self) -> Parsed {
        let (rest, digits) = (self.rest(), self.digits());
        let is_plain = digits < 10 && !matches!(rest.get(digits), Some(b'.' | b'E'));
        let length = if is_plain {
            digits
        } else if let Some((Ok(_), length)) = Number::parse_prefix(rest) {
            self.cut |= matches!(&rest[length..], b"E" | b"E+" | b"E-");
            length
        } else {
            self.cut |= rest == b".";
            return Err(self.refuse());
        };
        self.take(Piece::Number, length)
    }

    fn call(&mut self, function: Function) -> Parsed {
        self.take(Piece::Function(function), function.name().len())?;
        self.expect(OpenFunction)?;
        self.argument(function.entry().shape)?;
        while function == Function::Usr && self.eat(InnerComma)? {
            self.bounded(u16::MAX)?;
        }
        self.expect(Close)
    }

    /// The function whose call comes next.
    fn function(&self) -> Option<Function> {
        let (word, after) = self.word();
        let (name, after) = self.rest().split_at(word.len() + usize::from(after.first() == Some(&b'$')));
        function_named(name).filter(|_| matches!(after.trim_ascii_start(), [] | [b'(', ..]))
    }

    pub(super) fn at_text(&self) -> bool {
        matches!(self.word(), ([], [b'"', ..]) | ([_, ..], [b'$', ..]))
    }

    /// The letter, and the letters and digits after it, that come next, and what follows them.
    fn word(&self) -> (&'a [u8], &'a [u8]) {
        let rest = self.rest();
        let length = match rest {
            [b'A'..=b'Z', ..] => {
                rest.iter().take_while(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9')).count()
            }
            _ => 0,
        };
        rest.split_at(length)
    }
}

fn function_named(name: &[u8]) -> Option<Function> {
    if name.len() < 3 {
        return None;
    }
    Function::ALL.iter().copied().find(|function| function.name().as_bytes() == name)
}

/// An operator or function is no name, unless what follows it sorts after the digits, as `=` does.
fn is_reserved(word: &[u8], after: &[u8]) -> bool {
    let is_operator =
        matches!(word, b"TO" | b"OR" | b"AND" | b"NOT" | b"THEN" | b"STEP" | b"GOTO" | b"GOSUB");
    (is_operator || function_named(word).is_some()) && after.first().is_some_and(|&next| next < b'0')
}
