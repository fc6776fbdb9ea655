//! What one line does to the flow of control.

use typein_machine::{Fact, Jump, Meaning, Token};

pub struct Flow {
    pub targets: Vec<u32>,
    /// Whether it is more than a remark or DATA.
    pub acts: bool,
    pub has_data: bool,
    /// Whether the next line never runs after it.
    pub leaves: bool,
}

impl Flow {
    pub fn of(facts: &[Fact]) -> Self {
        let count = |test: fn(&Meaning) -> bool| facts.iter().filter(|fact| test(&fact.meaning)).count();
        let targets = facts.iter().filter_map(|fact| match fact.meaning {
            Meaning::Jump(_, target) => Some(target),
            _ => None,
        });
        let has_data = count(|meaning| *meaning == Meaning::Token(Token::Datum)) > 0;
        let words = count(|meaning| matches!(meaning, Meaning::Token(Token::Keyword | Token::Name)));
        let is_remark = words == 1 && count(|meaning| *meaning == Meaning::Token(Token::Remark)) == 1;
        let exits = count(|meaning| {
            matches!(meaning, Meaning::Return | Meaning::Halt | Meaning::Jump(Jump::Goto, _))
        });
        let leaves = exits == 1 && count(|meaning| *meaning == Meaning::Condition) == 0;
        Self { targets: targets.collect(), acts: !has_data && !is_remark, has_data, leaves }
    }
}
