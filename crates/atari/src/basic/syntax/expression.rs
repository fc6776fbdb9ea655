//! The grammar of expressions. Precedence plays no part in it: that is settled when the tokens are compiled.

use typein_machine::{Jump, Meaning};

use super::{Parsed, Parser, Piece, Sink, Type, Variable};
use crate::basic::Language;
use crate::basic::keywords::Symbol::{self, *};
use crate::basic::keywords::{Argument, Form, Function};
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
        if self.rest().starts_with(b"\"") {
            return self.literal();
        }
        if let Some(function) = self.function().filter(|function| function.gives_text()) {
            return self.call(function);
        }
        let variable = self.variable(&[Type::Text])?;
        self.sink.note(variable.span(), || Meaning::Read(variable.name()));
        self.subscripts(variable)
    }

    /// A string in quotes. In Turbo-BASIC XL, two quotes within it stand for one.
    pub(super) fn literal(&mut self) -> Parsed {
        let (rest, mut length) = (self.rest(), 0);
        while rest.get(length) == Some(&b'"') && (length == 0 || self.language.is_turbo()) {
            let quote = rest[length + 1..].iter().position(|&byte| byte == b'"');
            length = quote.map_or(rest.len(), |quote| length + quote + 2);
        }
        self.take(Piece::Text, length)
    }

    /// The arguments of a form that is a plain row of them.
    pub(super) fn arguments(&mut self, form: Form, comma: Symbol) -> Parsed {
        let (needed, extra) = match form {
            Form::Extra([needed @ .., extra]) => (needed, Some(*extra)),
            Form::Plain(needed) | Form::Optional(needed) => (needed, None),
            _ => return Ok(()),
        };
        for (index, &argument) in needed.iter().enumerate() {
            if index > 0 {
                self.expect(comma)?;
            }
            self.argument(argument)?;
        }
        match extra {
            Some(extra) if self.eat(comma)? => self.argument(extra),
            _ => Ok(()),
        }
    }

    pub(super) fn argument(&mut self, argument: Argument) -> Parsed {
        match argument {
            Argument::Number => self.numeric().map(drop),
            Argument::UpTo(greatest) => self.bounded(greatest),
            Argument::Text => self.text(),
            Argument::Value => self.value(),
            Argument::LineOrLabel(_) if self.language.is_turbo() && self.eat(Hash)? => {
                self.argument(Argument::Name)
            }
            Argument::Line(jump) | Argument::LineOrLabel(jump) => self.target(jump),
            Argument::Name => {
                let label = self.label()?;
                self.sink.note(label.span(), || Meaning::Read(label.name()));
                Ok(())
            }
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
        if word.is_empty() || !types.contains(&kind) || is_reserved(self.language, word, after) {
            self.cut |= !word.is_empty() && after.is_empty();
            return Err(self.refuse());
        }
        self.take(Piece::Variable(kind), length)?;
        Ok(Variable { text: &self.line[start..self.at], start, kind })
    }

    /// The name of a procedure or a label, which may be any word.
    pub(super) fn label(&mut self) -> Parsed<Variable<'a>> {
        let (start, (word, _)) = (self.next(), self.word());
        if word.is_empty() {
            return Err(self.refuse());
        }
        self.take(Piece::Variable(Type::Label), word.len())?;
        Ok(Variable { text: &self.line[start..self.at], start, kind: Type::Label })
    }

    /// What an array must have after its name, and a string may.
    pub(super) fn subscripts(&mut self, variable: Variable) -> Parsed {
        let open = match variable.kind {
            Type::Number | Type::Label => return Ok(()),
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
                Some(b'&' | b'!' | b'E' | b'D' | b'M') if self.language.is_turbo() => {
                    &[BitAnd, BitOr, Exor, Div, Mod]
                }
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
        } else if self.at_hex() {
            self.hex()?;
        } else if self.at_text() {
            self.text()?;
            if !self.eat_any(TEXT_RELATIONS)? {
                return Err(self.refuse());
            }
            self.text()?;
        } else if let Some(function) = self.function() {
            // What starts like TIME may yet become the name of a string.
            self.cut |= function.arguments().is_empty() && self.word().1.is_empty();
            self.call(function)?;
            return Ok(Some(function));
        } else {
            self.cut |= self.language.is_turbo() && self.rest() == b"%";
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

    pub(super) fn at_hex(&self) -> bool {
        self.language.is_turbo() && self.rest().starts_with(b"$")
    }

    pub(super) fn hex(&mut self) -> Parsed {
        let after = &self.rest()[1..];
        let digits = after.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'F')).count();
        let zeros = after.iter().take_while(|&&byte| byte == b'0').count();
        if digits == 0 || digits - zeros > 4 {
            self.cut |= after.is_empty();
            return Err(self.refuse());
        }
        self.take(Piece::Hex, 1 + digits)
    }

    fn call(&mut self, function: Function) -> Parsed {
        self.take(Piece::Function(function), function.name().len())?;
        if function.arguments().is_empty() {
            return Ok(());
        }
        self.expect(OpenFunction)?;
        self.arguments(function.entry().shape, InnerComma)?;
        while function == Function::Usr && self.eat(InnerComma)? {
            self.bounded(u16::MAX)?;
        }
        self.expect(Close)
    }

    /// The function whose call comes next. One that has no arguments needs no end to its name, so `TIMER` is
    /// no variable.
    fn function(&self) -> Option<Function> {
        let (word, after) = self.word();
        let (name, after) = self.rest().split_at(word.len() + usize::from(after.first() == Some(&b'$')));
        let (named, after) = (function_named(self.language, name), after.trim_ascii_start());
        let is_bare = |function: &Function| {
            function.arguments().is_empty() && self.rest().starts_with(function.name().as_bytes())
        };
        let bare = || Function::starting_like(self.language, self.rest()).find(is_bare);
        let called = named.filter(|_| after.starts_with(b"("));
        called.or_else(bare).or(named.filter(|_| after.is_empty()))
    }

    pub(super) fn at_text(&self) -> bool {
        matches!(self.word(), ([], [b'"', ..]) | ([_, ..], [b'$', ..]))
    }

    /// The letter, and the letters and digits after it, that come next, and what follows them.
    fn word(&self) -> (&'a [u8], &'a [u8]) {
        let rest = self.rest();
        let is_letter = |byte: u8| byte.is_ascii_uppercase() || byte == b'_' && self.language.is_turbo();
        let length = match *rest {
            [first, ..] if is_letter(first) => {
                rest.iter().take_while(|&&byte| is_letter(byte) || byte.is_ascii_digit()).count()
            }
            _ => 0,
        };
        rest.split_at(length)
    }
}

fn function_named(language: Language, name: &[u8]) -> Option<Function> {
    if name.len() < 3 {
        return None;
    }
    Function::starting_like(language, name).find(|function| function.name().as_bytes() == name)
}

/// An operator or function is no name, unless what follows it sorts after the digits, as `=` does.
fn is_reserved(language: Language, word: &[u8], after: &[u8]) -> bool {
    let is_operator =
        matches!(word, b"TO" | b"OR" | b"AND" | b"NOT" | b"THEN" | b"STEP" | b"GOTO" | b"GOSUB");
    (is_operator || function_named(language, word).is_some())
        && after.first().is_some_and(|&next| next < b'0')
}
