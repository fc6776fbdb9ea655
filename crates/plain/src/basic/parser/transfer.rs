//! The statements that move data and programs in and out.

use typein_machine::{Jump, Meaning, Token};

use super::expression::Class;
use super::signature::{BYTE, INTEGER, Parameter, within};
use super::{Action, Construct, Parsed, Parser, Sink};
use crate::basic::error::Error;
use crate::basic::keywords::Word;
use crate::basic::lexer::{self, Kind};

const RECORD_LENGTH: Parameter = within(1, 32767);

impl<'a, S: Sink<'a>> Parser<'a, '_, S> {
    /// What reads the rest of such a statement.
    pub(super) fn transfer(word: Word) -> Option<fn(&mut Self, Word) -> Parsed> {
        Some(match word {
            Word::Print | Word::Lprint => Self::print,
            Word::Write => |parser, _| parser.write(),
            Word::Input => |parser, _| parser.input(Action::Receive),
            Word::Read => |parser, _| parser.list(Self::read).map(drop),
            Word::Open => |parser, _| parser.open(),
            Word::Close => |parser, _| parser.close(),
            Word::Field => |parser, _| parser.field(),
            Word::Lset | Word::Rset => |parser, word| {
                parser.place(Some(Class::Text))?;
                parser.assigned_text(word, 1)
            },
            Word::Get | Word::Put => Self::record,
            Word::Lock | Word::Unlock => |parser, _| parser.lock(),
            Word::Name => |parser, _| parser.rename(),
            Word::Run | Word::Load | Word::Save => Self::program_file,
            Word::Chain => |parser, _| parser.chain(),
            Word::List | Word::Llist | Word::Delete => Self::lines,
            Word::Renum | Word::Auto | Word::Edit => Self::numbering,
            _ => return None,
        })
    }

    /// `#file,` if it is there, and says whether it was.
    fn channel(&mut self) -> Parsed<bool> {
        let is_file = self.sees(Word::Hash);
        self.optional(is_file, |parser| parser.argument(Parameter::File))?;
        if is_file && !self.sees_end() {
            self.expect(Word::Comma)?;
        }
        self.act(Action::Select, 1);
        Ok(is_file)
    }

    fn print(&mut self, word: Word) -> Parsed {
        if word == Word::Lprint {
            self.act(Action::SelectPrinter, 0);
        } else {
            self.channel()?;
        }
        let (mut ends_row, mut has_format) = (true, false);
        while !self.sees_end() {
            ends_row = false;
            match self.eat_any(&[Word::Semicolon, Word::Comma, Word::Tab, Word::Spc, Word::Using, Word::At]) {
                Some(Word::Comma) if !has_format => self.act(Action::NextZone, 0),
                Some(Word::Semicolon | Word::Comma) => {}
                Some(Word::Using) => {
                    self.text()?;
                    self.expect_any(&[Word::Semicolon, Word::Comma])?;
                    self.act(Action::Statement(Word::Using), 1);
                    has_format = true;
                }
                Some(Word::At) => {
                    self.argument(within(0, 1023))?;
                    self.expect_any(&[Word::Comma, Word::Semicolon])?;
                    self.act(Action::PrintAt, 1);
                }
                Some(word) => {
                    let parameters: &[_] = if word == Word::Tab { &[INTEGER, BYTE] } else { &[INTEGER] };
                    let count = self.parenthesized(|parser| parser.arguments((1, parameters), false))?;
                    self.act(Action::Statement(word), count);
                }
                None if self.sees_at() => {
                    self.accept(self.token.span(), Token::Keyword);
                    self.arguments((2, const { &[within(0, 24), within(0, 79)] }), false)?;
                    self.act(Action::PrintAt, 2);
                }
                None => {
                    self.any_value()?;
                    self.act(Action::PrintItem, 1);
                    ends_row = true;
                }
            }
        }
        if ends_row {
            self.act(Action::NewLine, 0);
        }
        Ok(())
    }

    /// AT is not reserved. It is a variable unless a value follows it, and an array if that is in parentheses with
    /// no blank.
    fn sees_at(&self) -> bool {
        self.token.text.eq_ignore_ascii_case("AT")
            && match self.peek() {
                next if next.kind == Kind::Word(Word::OpenParenthesis) => next.start > self.token.end(),
                next => matches!(next.kind, Kind::Name | Kind::Number | Kind::Word(Word::Int | Word::Abs)),
            }
    }

    fn write(&mut self) -> Parsed {
        self.channel()?;
        let mut count = 0;
        while !self.sees_end() {
            if count > 0 {
                self.expect_any(&[Word::Comma, Word::Semicolon])?;
            }
            self.any_value()?;
            count += 1;
        }
        self.act(Action::Statement(Word::Write), count);
        Ok(())
    }

    /// INPUT, or with [`Action::ReceiveLine`] LINE INPUT.
    pub(super) fn input(&mut self, receive: Action) -> Parsed {
        let is_whole_line = receive == Action::ReceiveLine;
        if !self.channel()? {
            let stays_on_row = self.eat(Word::Semicolon);
            let mut has_question_mark = !is_whole_line;
            self.optional(self.token.kind == Kind::Text, |parser| {
                let prompt = lexer::unquoted(parser.advance().text);
                parser.emit(Construct::Text(prompt));
                has_question_mark &= parser.expect_any(&[Word::Semicolon, Word::Comma])? == Word::Semicolon;
                Ok(())
            })?;
            self.act(Action::Ask { has_question_mark, stays_on_row }, 1);
        }
        loop {
            self.place(is_whole_line.then_some(Class::Text))?;
            self.act(receive, 1);
            if is_whole_line || !self.eat(Word::Comma) {
                return Ok(());
            }
        }
    }

    fn read(&mut self) -> Parsed {
        let (name, kind) = self.place(None)?;
        self.note_name(name, kind, Meaning::ReadsData);
        self.act(Action::Statement(Word::Read), 1);
        Ok(())
    }

    /// `OPEN mode, #file, name, length` gives those four operands, and the later form the same in its own order.
    fn open(&mut self) -> Parsed {
        self.text()?;
        if self.eat(Word::Comma) {
            self.arguments((2, &[Parameter::File, Parameter::Text]), false)?;
            self.after(Word::Comma, |parser| parser.argument(RECORD_LENGTH))?;
        } else {
            let modes = ["INPUT", "OUTPUT", "APPEND", "RANDOM"];
            let mode = match self.eat(Word::For) {
                true => modes.into_iter().find(|mode| self.eat_unreserved(mode)),
                false => Some("RANDOM"),
            };
            let Some(mode) = mode else { return self.refuse(Error::SYNTAX) };
            self.emit(Construct::Text(mode));
            let sharing = ["ACCESS", "READ", "WRITE", "SHARED", "LOCK"];
            while sharing.iter().any(|word| self.eat_unreserved(word)) {}
            self.expect_unreserved("AS")?;
            self.argument(Parameter::File)?;
            self.after(Word::Len, |parser| {
                parser.expect(Word::Equal).and_then(|()| parser.argument(RECORD_LENGTH))
            })?;
        }
        self.act(Action::Statement(Word::Open), 4);
        Ok(())
    }

    fn close(&mut self) -> Parsed {
        let count = if self.sees_end() { 0 } else { self.list(|parser| parser.argument(Parameter::File))? };
        self.act(Action::Statement(Word::Close), count);
        Ok(())
    }

    fn field(&mut self) -> Parsed {
        self.argument(Parameter::File)?;
        let mut count = 1;
        while self.eat(Word::Comma) {
            self.argument(BYTE)?;
            self.expect_unreserved("AS")?;
            self.place(Some(Class::Text))?;
            count += 2;
        }
        self.act(Action::Statement(Word::Field), count);
        Ok(())
    }

    /// GET and PUT. With a string variable, GET is how several of the books' BASICs read a key.
    fn record(&mut self, word: Word) -> Parsed {
        if self.sees(Word::OpenParenthesis) || self.sees(Word::Step) {
            return self.sprite(word);
        }
        if word == Word::Get && self.token.kind == Kind::Name && self.class_of(self.token) == Class::Text {
            self.place(None)?;
            self.emit(Construct::Function(Word::Get, 0));
            self.emit(Construct::Assign);
            return Ok(());
        }
        let count = self.arguments((1, &[Parameter::File, Parameter::Number]), false)?;
        self.act(Action::Statement(word), count);
        Ok(())
    }

    /// No other program shares the disk, so a lock does nothing.
    fn lock(&mut self) -> Parsed {
        self.argument(Parameter::File)?;
        if self.eat(Word::Comma) && !self.sees(Word::To) {
            self.number()?;
        }
        self.after(Word::To, Self::number)
    }

    fn rename(&mut self) -> Parsed {
        self.text()?;
        self.expect_unreserved("AS")?;
        self.text()?;
        self.act(Action::Statement(Word::Name), 2);
        Ok(())
    }

    /// RUN, LOAD and SAVE, with a file and a letter. RUN may have a line in their place, or nothing.
    fn program_file(&mut self, word: Word) -> Parsed {
        if word == Word::Run && (self.sees_number() || self.sees_end()) {
            self.optional_line(Some(Jump::Goto))?;
            self.act(Action::Statement(word), 1);
            return Ok(());
        }
        self.text()?;
        self.after(Word::Comma, |parser| {
            let letters: &[&str] = if word == Word::Save { &["A", "P"] } else { &["R"] };
            let letter = letters.iter().find(|letter| parser.eat_unreserved(letter));
            letter
                .map(|letter| parser.emit(Construct::Text(letter)))
                .map_or_else(|| parser.refuse(Error::SYNTAX), Ok)
        })?;
        self.act(Action::Statement(word), 2);
        Ok(())
    }

    /// Its operands are: whether to merge, the file, the line, whether to keep all, and the range to delete.
    fn chain(&mut self) -> Parsed {
        let merges = self.eat(Word::Merge);
        self.emit(Construct::Constant(merges.into()));
        self.text()?;
        let mut goes_on = self.eat(Word::Comma);
        let has_line = goes_on && !self.sees(Word::Comma);
        self.optional(has_line, Self::number)?;
        goes_on = goes_on && self.eat(Word::Comma);
        let keeps_all = goes_on && self.eat_unreserved("ALL");
        self.emit(Construct::Constant(keeps_all.into()));
        let deletes = if keeps_all { self.eat(Word::Comma) } else { goes_on };
        if deletes {
            self.expect(Word::Delete)?;
            self.range()?;
        }
        self.act(Action::Statement(Word::Chain), if deletes { 6 } else { 4 });
        Ok(())
    }

    fn lines(&mut self, word: Word) -> Parsed {
        self.range()?;
        self.act(Action::Statement(word), 2);
        Ok(())
    }

    /// The first and the last line, either of which may be omitted. A lone number is both.
    fn range(&mut self) -> Parsed {
        let first = self.sees_number().then(|| self.line_number(None)).transpose()?;
        let first = first.map_or(Construct::Omitted, Construct::Constant);
        self.emit(first);
        if self.eat(Word::Minus) {
            return self.optional_line(None);
        }
        self.emit(first);
        Ok(())
    }

    fn numbering(&mut self, word: Word) -> Parsed {
        let count = self.list(|parser| parser.optional_line(None))?;
        self.act(Action::Statement(word), count);
        Ok(())
    }
}
