//! Tells repair and editors what the parser saw, in the terms that every dialect shares.

use std::ops::Range;

use typein_machine::{Fact, Meaning, Name, NameKind, Token as Part};

use crate::basic::parser::{Mention, Sink};
use crate::basic::variable::Variable;
use crate::basic::word::{Control, Role, Word};

pub struct Facts<'a>(&'a mut Vec<Fact>);

impl<'a> Facts<'a> {
    pub fn new(facts: &'a mut Vec<Fact>) -> Self {
        Self(facts)
    }
}

/// The name of a variable that has no value unless a program gives it one.
fn name(variable: Variable) -> Option<Name> {
    let kind = match variable {
        Variable::Number(_) | Variable::Text(_) => NameKind::Scalar,
        Variable::List(_) | Variable::Matrix(_) => NameKind::Array,
        _ => return None,
    };
    Some(Name::new(kind, variable.to_string()))
}

impl Sink for Facts<'_> {
    fn command(&mut self, word: &'static Word) {
        let meaning = match word.role {
            Role::Control(Control::Return) => Meaning::Return,
            Role::Control(Control::Stop) => Meaning::Halt,
            _ => return,
        };
        let span = self.0.last().map_or(0..0, |keyword| keyword.span.clone());
        self.0.push(Fact { span, meaning });
    }

    fn part(&mut self, part: Part, span: Range<usize>) {
        self.0.push(Fact { span, meaning: Meaning::Token(part) });
    }

    fn mention(&mut self, mention: Mention, span: Range<usize>) {
        let meaning = match mention {
            Mention::Read(variable) => name(variable).map(Meaning::Read),
            Mention::Set(variable) => name(variable).map(Meaning::Set),
            Mention::Label(label) => Some(Meaning::Declare(Name::new(NameKind::Label, label.to_string()))),
            Mention::Jump(label) => Some(Meaning::Read(Name::new(NameKind::Label, label.to_string()))),
            Mention::Call(program) => {
                Some(Meaning::Read(Name::new(NameKind::Subprogram, program.to_string())))
            }
        };
        self.0.extend(meaning.map(|meaning| Fact { span, meaning }));
    }

    fn condition(&mut self, span: Range<usize>) {
        self.0.push(Fact { span, meaning: Meaning::Condition });
    }
}
