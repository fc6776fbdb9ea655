//! The statements that the prescan reads before the program starts: DIM, OPTION BASE, DEF, SUB, DATA, IMAGE.

use typein_machine::{Meaning, NameKind};

use super::{Construct, Parsed, Parser, Sink, name_kind};
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::lexer::{Kind, Lexeme};
use crate::basic::op::Op;
use crate::basic::{LONGEST_NAME, MOST_DIMENSIONS, Type};

impl<'a, S: Sink> Parser<'a, S> {
    pub(super) fn dim(&mut self) -> Parsed {
        self.in_prescan = true;
        self.list(Self::array).map(drop)
    }

    /// A name with no bounds after it is only entered in the table.
    fn array(&mut self) -> Parsed {
        let name = self.name()?;
        let (mut bounds, mut count) = ([0; MOST_DIMENSIONS], 0);
        if self.eat(Word::OpenParenthesis) {
            while count == 0 || count < self.most_dimensions() && self.eat(Word::Comma) {
                bounds[usize::from(count)] = self.bound()?;
                count += 1;
            }
            self.expect(Word::CloseParenthesis)?;
        }
        self.note_name(name, name_kind(count), Meaning::Declare);
        self.declare(Construct::Dim { name: name.text, bounds: &bounds[..count.into()] })
    }

    fn bound(&mut self) -> Parsed<u16> {
        let is_digits =
            self.token.kind == Kind::Number && self.token.text.bytes().all(|b| b.is_ascii_digit());
        match self.token.text.parse::<i16>() {
            _ if !is_digits => self.unexpected(),
            Ok(bound) => {
                self.advance();
                Ok(bound as u16)
            }
            Err(_) => self.refuse(Error::BadValue),
        }
    }

    pub(super) fn option_base(&mut self) -> Parsed {
        self.in_prescan = true;
        self.expect(Word::Base)?;
        if !matches!(self.token.text, "0" | "1") {
            return self.refuse(Error::BadBase);
        }
        let base = self.bound()?;
        self.declare(Construct::Base(base))
    }

    pub(super) fn def(&mut self) -> Parsed {
        self.in_prescan = true;
        let name = self.name()?;
        let parameter =
            self.sees(Word::OpenParenthesis).then(|| self.parenthesized(Self::name)).transpose()?;
        let kind = name_kind(parameter.is_some().into());
        self.note_name(name, kind, Meaning::Declare);
        self.note_name(name, kind, Meaning::Set);
        if let Some(parameter) = parameter {
            self.note_name(parameter, NameKind::Scalar, Meaning::Set);
        }
        self.expect(Word::Equal)?;
        self.in_prescan = false;
        self.sink.construct(Construct::Def { name: name.text, parameter: parameter.map(|name| name.text) });
        self.typed(Type::of(name.text))?;
        if self.at_statement_end() { self.only(Op::Leave) } else { self.unexpected() }
    }

    pub(super) fn sub(&mut self) -> Parsed {
        self.in_prescan = true;
        let name = self.subprogram_name()?;
        self.note_name(name, NameKind::Subprogram, Meaning::Declare);
        self.sink.construct(Construct::Sub(name.text));
        if self.sees(Word::OpenParenthesis) {
            self.parenthesized(|parser| parser.list(Self::parameter))?;
        }
        Ok(())
    }

    pub(super) fn subprogram_name(&mut self) -> Parsed<Lexeme<'a>> {
        match self.token.kind {
            Kind::Subprogram if self.token.text.len() > LONGEST_NAME => self.refuse(Error::NameTooLong),
            Kind::Subprogram => Ok(self.advance()),
            _ => self.unexpected(),
        }
    }

    fn parameter(&mut self) -> Parsed {
        let name = self.name()?;
        let dimensions = if self.sees(Word::OpenParenthesis) { self.empty_subscripts()? } else { 0 };
        self.note_name(name, name_kind(dimensions), Meaning::Set);
        if dimensions > 0 {
            self.note_name(name, NameKind::Array, Meaning::Declare);
        }
        self.declare(Construct::Parameter { name: name.text, dimensions })
    }

    /// `()` or `(,)`: the dimensions of a whole array.
    pub(super) fn empty_subscripts(&mut self) -> Parsed<u8> {
        self.parenthesized(|parser| {
            let mut count = 1;
            while count < parser.most_dimensions() && parser.eat(Word::Comma) {
                count += 1;
            }
            Ok(count)
        })
    }

    pub(super) fn data(&mut self) -> Parsed {
        let item =
            |parser: &mut Self| parser.constant().map(|item| parser.sink.construct(Construct::Datum(item)));
        self.list(item).map(drop)
    }

    pub(super) fn image(&mut self) -> Parsed {
        match self.constant()? {
            Some(format) => self.declare(Construct::Image(format)),
            None => self.unexpected(),
        }
    }

    fn constant(&mut self) -> Parsed<Option<Lexeme<'a>>> {
        match self.token.kind {
            Kind::Text | Kind::OpenText => self.string_literal().map(Some),
            Kind::Unquoted => Ok(Some(self.advance())),
            _ => Ok(None),
        }
    }
}
