//! A line's statements, and those that assign, declare and steer.

use typein_machine::{Jump, Meaning, NameKind, Token};

use super::expression::Class;
use super::signature::{self, BYTE, POSITION, Parameter};
use super::{Action, Construct, Parsed, Parser, Sink};
use crate::basic::Type;
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::lexer::{self, Kind};

impl<'a, S: Sink<'a>> Parser<'a, '_, S> {
    pub(super) fn statements(&mut self) -> Parsed {
        // THEN and ELSE may be followed by a bare line number.
        let mut is_branch = false;
        loop {
            self.emit(Construct::Statement);
            match self.statement(is_branch) {
                Ok(opens_branch) => is_branch = opens_branch,
                Err(refusal) if S::RECOVERS => {
                    self.emit(Construct::Mistake(refusal.error));
                    self.skip_statement();
                    is_branch = false;
                }
                Err(refusal) => return Err(refusal),
            }
            if !is_branch && !self.eat(Word::Colon) && self.token.kind == Kind::End {
                return Ok(());
            }
        }
    }

    fn skip_statement(&mut self) {
        while !self.sees_end() {
            self.advance();
        }
    }

    /// Reads a statement, and says whether it ends in THEN or is ELSE.
    fn statement(&mut self, is_branch: bool) -> Parsed<bool> {
        self.allow_name();
        match self.token.kind {
            Kind::End | Kind::Word(Word::Colon) => {}
            Kind::Number if is_branch => self.go_to()?,
            Kind::Name => self.assignment()?,
            Kind::Word(Word::If) => return self.condition().map(|()| true),
            Kind::Word(Word::Else) if self.is_conditional => {
                self.advance();
                self.emit(Construct::Else);
                return Ok(true);
            }
            Kind::Word(word) => self.command(word)?,
            _ => return self.refuse(Error::SYNTAX),
        }
        if self.sees_end() { Ok(false) } else { self.refuse(Error::SYNTAX) }
    }

    fn command(&mut self, word: Word) -> Parsed {
        let rest: fn(&mut Self, Word) -> Parsed = match word {
            Word::Rem | Word::Apostrophe => |parser, _| parser.remark(),
            Word::Data => |parser, _| parser.list(Self::datum).map(drop),
            Word::Let => |parser, _| parser.assignment(),
            Word::Mid => |parser, _| parser.overwrite(),
            Word::Swap => |parser, _| parser.swap(),
            Word::Goto => |parser, _| parser.go_to(),
            Word::Gosub => |parser, _| parser.go_sub(),
            Word::Return => |parser, _| parser.go_back(),
            Word::On => |parser, _| parser.on(),
            Word::For => |parser, _| parser.begin_loop(),
            Word::Next => |parser, _| parser.end_loops(),
            Word::While | Word::Wend => Self::while_loop,
            Word::End | Word::Stop | Word::System => Self::halt,
            Word::Resume | Word::Restore => Self::take_up,
            Word::Dim | Word::Erase | Word::Common => {
                |parser, word| parser.list(|parser| parser.declare(word)).map(drop)
            }
            Word::Option => |parser, _| parser.option_base(),
            Word::Def => |parser, _| parser.define(),
            Word::Defint | Word::Defsng | Word::Defdbl | Word::Defstr => Self::default_types,
            _ if signature::of_statement(word).is_some() => Self::simple,
            _ => match Self::transfer(word).or_else(|| Self::device(word)) {
                Some(rest) => rest,
                None => return self.refuse(Error::SYNTAX),
            },
        };
        self.advance();
        rest(self, word)
    }

    fn simple(&mut self, word: Word) -> Parsed {
        let count = self.arguments(signature::of_statement(word).unwrap_or_default(), true)?;
        self.act(Action::Statement(word), count);
        Ok(())
    }

    fn remark(&mut self) -> Parsed {
        self.accept(self.accepted..self.line.len(), Token::Remark);
        Ok(())
    }

    fn datum(&mut self) -> Parsed {
        let start = self.token.start;
        let rest = &self.line[start..];
        let (length, token) = match self.token.kind {
            Kind::Text => (lexer::quoted_length(rest), Token::Text),
            _ => (rest.split([',', ':']).next().unwrap_or(rest).trim_end().len(), Token::Datum),
        };
        self.accept(start..start + length, token);
        self.emit(Construct::Datum(&rest[..length]));
        Ok(())
    }

    fn assignment(&mut self) -> Parsed {
        let (name, _) = self.place(None)?;
        self.expect(Word::Equal)?;
        self.value(self.class_of(name))?;
        self.emit(Construct::Assign);
        Ok(())
    }

    fn overwrite(&mut self) -> Parsed {
        self.parenthesized(|parser| {
            parser.place(Some(Class::Text))?;
            parser.next_argument(POSITION)?;
            parser.after(Word::Comma, |parser| parser.argument(BYTE))
        })?;
        self.assigned_text(Word::Mid, 3)
    }

    /// `= string`, as the last operand of a statement that has `count` before it.
    pub(super) fn assigned_text(&mut self, word: Word, count: usize) -> Parsed {
        self.expect(Word::Equal)?;
        self.text()?;
        self.act(Action::Statement(word), count + 1);
        Ok(())
    }

    fn swap(&mut self) -> Parsed {
        let (first, _) = self.place(None)?;
        self.expect(Word::Comma)?;
        self.place(Some(self.class_of(first)))?;
        self.act(Action::Statement(Word::Swap), 2);
        Ok(())
    }

    fn condition(&mut self) -> Parsed {
        self.advance();
        self.is_conditional = true;
        self.noting(|| Meaning::Condition, Self::number)?;
        if !self.sees(Word::Goto) {
            self.expect(Word::Then)?;
        }
        self.emit(Construct::Then);
        Ok(())
    }

    fn go_to(&mut self) -> Parsed {
        self.line_number(Some(Jump::Goto)).map(|line| self.emit(Construct::Goto(line)))
    }

    fn go_sub(&mut self) -> Parsed {
        self.line_number(Some(Jump::Gosub)).map(|line| self.emit(Construct::Gosub(line)))?;
        // RETURN comes back to the next statement. What stands before that is likely damage, but it does not fail.
        if S::RECOVERS {
            self.skip_statement();
        }
        Ok(())
    }

    fn go_back(&mut self) -> Parsed {
        self.note_keyword(Word::Return, Meaning::Return);
        if self.sees_number() {
            self.optional_line(Some(Jump::Goto))?;
            self.act(Action::Statement(Word::Return), 1);
        } else {
            self.emit(Construct::Return);
        }
        Ok(())
    }

    fn halt(&mut self, word: Word) -> Parsed {
        self.note_keyword(word, Meaning::Halt);
        self.act(Action::Statement(word), 0);
        Ok(())
    }

    /// Says something about the keyword that has just been accepted.
    fn note_keyword(&mut self, word: Word, meaning: Meaning) {
        self.sink.fact(self.accepted - word.name().len()..self.accepted, || meaning);
    }

    fn on(&mut self) -> Parsed {
        if self.eat(Word::Error) {
            self.expect(Word::Goto)?;
            self.line_or_zero(Jump::Goto)?;
            self.act(Action::OnError, 1);
            return Ok(());
        }
        if self.on_event()? {
            return Ok(());
        }
        self.argument(BYTE)?;
        let is_call = self.expect_any(&[Word::Goto, Word::Gosub])? == Word::Gosub;
        self.emit(Construct::Select { is_call });
        let jump = if is_call { Jump::Gosub } else { Jump::Goto };
        let lines = self.list(|parser| {
            // A choice that is left out leads to no line.
            let line = if parser.sees(Word::Comma) { u16::MAX } else { parser.line_number(Some(jump))? };
            parser.emit(Construct::Goto(line));
            Ok(())
        });
        self.emit(Construct::EndSelect);
        lines.map(drop)
    }

    /// RESUME and RESTORE.
    fn take_up(&mut self, word: Word) -> Parsed {
        match word {
            Word::Resume if self.eat(Word::Next) => self.act(Action::ResumeNext, 0),
            Word::Resume => {
                self.optional(self.sees_number(), |parser| parser.line_or_zero(Jump::Goto))?;
                self.act(Action::Statement(word), 1);
            }
            _ => {
                self.optional_line(Some(Jump::Mention))?;
                self.act(Action::Statement(word), 1);
            }
        }
        Ok(())
    }

    fn begin_loop(&mut self) -> Parsed {
        let name = self.name(Some(Class::Number))?;
        self.note_name(name, NameKind::Scalar, Meaning::Set);
        self.note_name(name, NameKind::Scalar, Meaning::LoopStart);
        self.emit(Construct::Place(name.text, 0));
        self.expect(Word::Equal)?;
        self.number()?;
        self.expect(Word::To)?;
        self.number()?;
        self.after(Word::Step, Self::number)?;
        self.emit(Construct::For);
        Ok(())
    }

    fn end_loops(&mut self) -> Parsed {
        if self.sees_end() {
            self.note_keyword(Word::Next, Meaning::LoopEnd(None));
            self.emit(Construct::Next(None));
            return Ok(());
        }
        let end_loop = |parser: &mut Self| {
            let name = parser.name(Some(Class::Number))?;
            parser.note_name(name, NameKind::Scalar, |name| Meaning::LoopEnd(Some(name)));
            parser.emit(Construct::Next(Some(name.text)));
            Ok(())
        };
        self.list(end_loop).map(drop)
    }

    fn while_loop(&mut self, word: Word) -> Parsed {
        if word == Word::While {
            self.noting(|| Meaning::Condition, Self::number)?;
        }
        self.emit(if word == Word::While { Construct::While } else { Construct::Wend });
        Ok(())
    }

    /// One name of DIM, ERASE or COMMON.
    fn declare(&mut self, word: Word) -> Parsed {
        let name = self.name(None)?;
        let kind = if word == Word::Erase { NameKind::Array } else { self.kind_of_name() };
        self.note_name(name, kind, Meaning::Declare);
        self.emit(if kind == NameKind::Array {
            Construct::Array(name.text)
        } else {
            Construct::Place(name.text, 0)
        });
        let bounds = match (word, kind) {
            (Word::Dim, _) => self.optional_list(|parser| parser.argument(signature::within(0, 32767)))?,
            (Word::Common, NameKind::Array) => self.parenthesized(|_| Ok(0))?,
            _ => 0,
        };
        self.act(Action::Statement(word), 1 + bounds);
        Ok(())
    }

    fn option_base(&mut self) -> Parsed {
        self.expect_unreserved("BASE")?;
        let Ok(base @ ..=1) = self.token.text.parse() else { return self.refuse(Error::SYNTAX) };
        self.advance();
        self.emit(Construct::Constant(base));
        self.act(Action::Statement(Word::Option), 1);
        Ok(())
    }

    fn define(&mut self) -> Parsed {
        if self.eat_unreserved("SEG") {
            self.after(Word::Equal, |parser| parser.argument(Parameter::Address))?;
            self.act(Action::Segment, 1);
            return Ok(());
        }
        if self.expect_any(&[Word::Fn, Word::Usr])? == Word::Usr {
            // Only calling it would matter.
            self.sees_number().then(|| self.advance());
            self.expect(Word::Equal)?;
            return self.argument(Parameter::Address);
        }
        let name = self.name(None)?;
        self.note_name(name, NameKind::Function, Meaning::Declare);
        self.emit(Construct::Define(name.text));
        self.optional_list(|parser| {
            let parameter = parser.name(None)?;
            parser.note_name(parameter, NameKind::Scalar, Meaning::Set);
            parser.emit(Construct::Parameter(parameter.text));
            Ok(())
        })?;
        self.expect(Word::Equal)?;
        self.value(self.class_of(name))?;
        self.emit(Construct::EndDefine);
        Ok(())
    }

    fn default_types(&mut self, word: Word) -> Parsed {
        let kind = match word {
            Word::Defint => Type::Integer,
            Word::Defdbl => Type::Double,
            Word::Defstr => Type::Text,
            _ => Type::Single,
        };
        let range = |parser: &mut Self| {
            let first = parser.letter()?;
            let last = if parser.eat(Word::Minus) { parser.letter()? } else { first };
            let letters = (first..=last).fold(0, |letters, letter| letters | 1 << letter);
            parser.types.declare(letters, kind);
            parser.emit(Construct::Types(kind, letters));
            Ok(())
        };
        self.list(range).map(drop)
    }

    /// A letter, as its place in the alphabet from 0.
    fn letter(&mut self) -> Parsed<u8> {
        let (Kind::Name, &[letter]) = (self.token.kind, self.token.text.as_bytes()) else {
            return self.refuse(Error::SYNTAX);
        };
        self.advance();
        Ok(letter.to_ascii_uppercase() - b'A')
    }
}
