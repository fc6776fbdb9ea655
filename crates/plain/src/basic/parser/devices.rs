//! The statements for the screen, the keys, events, graphics and machine code.
//!
//! Graphics and machine code are read in full, so that a listing which has them is known for what it is and runs
//! until it gets there.

use typein_machine::Jump;

use super::expression::Class;
use super::signature::{BYTE, Parameter, ROW, within};
use super::{Action, Construct, Event, Parsed, Parser, Sink, Switch};
use crate::basic::keywords::Word;
use crate::basic::lexer::Kind;

const KEY: Parameter = within(0, 20);

impl<'a, S: Sink<'a>> Parser<'a, '_, S> {
    /// What reads the rest of such a statement.
    pub(super) fn device(word: Word) -> Option<fn(&mut Self, Word) -> Parsed> {
        Some(match word {
            Word::Width => |parser, _| parser.width(),
            Word::Key => |parser, _| parser.key(),
            Word::Date | Word::Time => |parser, word| parser.assigned_text(word, 0),
            Word::Play => |parser, _| parser.play(),
            Word::Timer | Word::Pen | Word::Strig | Word::Com => Self::trap,
            Word::View | Word::Window => Self::viewport,
            Word::Line => |parser, _| parser.line(),
            Word::Pset | Word::Preset | Word::Circle | Word::Paint => Self::figure,
            Word::Palette => |parser, _| parser.palette(),
            Word::Call | Word::Calls => Self::call,
            _ => return None,
        })
    }

    /// Its operands are the width, after a file or a device if there is one.
    fn width(&mut self) -> Parsed {
        if self.eat(Word::Lprint) {
            self.emit(Construct::Text("LPT1:"));
        } else if self.sees(Word::Hash) || self.token.kind == Kind::Text {
            self.argument(if self.token.kind == Kind::Text { Parameter::Text } else { Parameter::File })?;
            self.expect(Word::Comma)?;
        } else {
            self.emit(Construct::Omitted);
        }
        let count = self.arguments((1, &[BYTE, BYTE]), false)?;
        self.act(Action::Statement(Word::Width), 1 + count);
        Ok(())
    }

    fn key(&mut self) -> Parsed {
        match self.eat_any(&[Word::On, Word::Off, Word::List]) {
            Some(Word::List) => self.act(Action::ListKeys, 0),
            Some(switch) => self.act(Action::ShowKeys(switch == Word::On), 0),
            None => {
                let could_be_event = self.sees(Word::OpenParenthesis);
                self.argument(KEY)?;
                if could_be_event && !self.sees(Word::Comma) {
                    return self.switch(Event::Key, 1);
                }
                self.next_argument(Parameter::Text)?;
                self.act(Action::Statement(Word::Key), 2);
            }
        }
        Ok(())
    }

    fn play(&mut self) -> Parsed {
        if [Word::On, Word::Off, Word::Stop].into_iter().any(|word| self.sees(word)) {
            return self.switch(Event::Play, 0);
        }
        self.text()?;
        self.act(Action::Statement(Word::Play), 1);
        Ok(())
    }

    fn trap(&mut self, word: Word) -> Parsed {
        if matches!(word, Word::Strig | Word::Com) {
            self.optional_list(Self::number)?;
        }
        self.switch(if word == Word::Timer { Event::Timer } else { Event::Absent }, 0)
    }

    fn switch(&mut self, event: Event, count: usize) -> Parsed {
        let switch = match self.expect_any(&[Word::On, Word::Off, Word::Stop])? {
            Word::On => Switch::On,
            Word::Off => Switch::Off,
            _ => Switch::Stop,
        };
        self.act(Action::Trap(event, switch), count);
        Ok(())
    }

    /// Reads `event(number) GOSUB line` after ON, and says whether it was there.
    pub(super) fn on_event(&mut self) -> Parsed<bool> {
        let source = self.eat_any(&[Word::Key, Word::Timer, Word::Play, Word::Pen, Word::Strig, Word::Com]);
        let (event, parameter) = match source {
            Some(Word::Key) => (Event::Key, KEY),
            Some(Word::Timer) => (Event::Timer, Parameter::Number),
            Some(Word::Play) => (Event::Play, within(1, 32)),
            Some(_) => (Event::Absent, BYTE),
            None => return Ok(false),
        };
        self.optional(source != Some(Word::Pen), |parser| {
            parser.parenthesized(|parser| parser.argument(parameter))
        })?;
        self.expect(Word::Gosub)?;
        self.line_or_zero(Jump::Gosub)?;
        self.act(Action::OnEvent(event), 2);
        Ok(true)
    }

    fn viewport(&mut self, word: Word) -> Parsed {
        if word == Word::View && self.eat(Word::Print) {
            let has_rows = !self.sees_end();
            if has_rows {
                self.argument(ROW)?;
                self.expect(Word::To)?;
                self.argument(ROW)?;
            }
            self.act(Action::Statement(Word::View), 2 * usize::from(has_rows));
        } else if !self.sees_end() {
            self.lacks(word);
            self.eat(Word::Screen);
            self.corners()?;
            self.details(2)?;
        }
        Ok(())
    }

    fn lacks(&mut self, word: Word) {
        self.act(Action::Lacking(word.name()), 0);
    }

    fn point(&mut self) -> Parsed {
        self.eat(Word::Step);
        self.parenthesized(|parser| parser.number().and_then(|()| parser.next_argument(Parameter::Number)))
    }

    fn corners(&mut self) -> Parsed {
        if !self.sees(Word::Minus) {
            self.point()?;
        }
        self.expect(Word::Minus)?;
        self.point()
    }

    /// Up to `most` further values, each after a comma, and each of which may be skipped.
    fn details(&mut self, most: usize) -> Parsed {
        for _ in 0..most {
            if self.eat(Word::Comma) && !self.sees(Word::Comma) {
                self.any_value()?;
            }
        }
        Ok(())
    }

    fn line(&mut self) -> Parsed {
        if self.eat(Word::Input) {
            return self.input(Action::ReceiveLine);
        }
        self.lacks(Word::Line);
        self.corners()?;
        self.details(1)?;
        if self.eat(Word::Comma) {
            ["BF", "B"].into_iter().find(|shape| self.eat_unreserved(shape));
        }
        self.details(1)
    }

    fn figure(&mut self, word: Word) -> Parsed {
        self.lacks(word);
        self.point()?;
        self.details(match word {
            Word::Circle => 5,
            Word::Paint => 3,
            _ => 1,
        })
    }

    /// GET and PUT of a part of the picture.
    pub(super) fn sprite(&mut self, word: Word) -> Parsed {
        self.act(Action::Lacking("GET and PUT of graphics"), 0);
        if word == Word::Get { self.corners() } else { self.point() }?;
        self.expect(Word::Comma)?;
        self.place(Some(Class::Number))?;
        if word == Word::Put && self.eat(Word::Comma) {
            self.expect_any(&[Word::Pset, Word::Preset, Word::And, Word::Or, Word::Xor])?;
        }
        Ok(())
    }

    fn palette(&mut self) -> Parsed {
        if self.sees_end() {
            return Ok(());
        }
        self.lacks(Word::Palette);
        if self.eat(Word::Using) {
            return self.number();
        }
        self.arguments((2, &[BYTE, Parameter::Number]), false).map(drop)
    }

    fn call(&mut self, word: Word) -> Parsed {
        self.lacks(word);
        self.name(Some(Class::Number))?;
        self.optional_list(|parser| parser.place(None)).map(drop)
    }
}
