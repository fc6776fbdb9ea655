//! The sink that reports a line in the terms that all dialects share.

use typein_machine::{Fact, Meaning, Token};

use super::{Piece, Sink, Span};
use crate::basic::keywords::Symbol;

pub struct Facts<'a>(pub &'a mut Vec<Fact>);

impl Facts<'_> {
    fn token(&mut self, token: Token, span: Span) {
        if !span.is_empty() {
            self.note(span, || Meaning::Token(token));
        }
    }

    fn data(&mut self, mut start: usize, items: &str) {
        for item in items.split_inclusive(',') {
            let (first, end) = (start + item.len() - item.trim_start_matches(' ').len(), start + item.len());
            let comma = end - usize::from(item.ends_with(','));
            self.token(Token::Datum, first..start + item[..comma - start].trim_end_matches(' ').len());
            self.token(Token::Punctuation, comma..end);
            start = end;
        }
    }
}

impl Sink for Facts<'_> {
    fn piece(&mut self, piece: Piece, span: Span, text: &str) {
        let token = match piece {
            Piece::Label | Piece::Target => Token::LineNumber,
            Piece::Statement(_) | Piece::Function(_) => Token::Keyword,
            Piece::Symbol(symbol) => kind_of(symbol),
            Piece::Variable(_) => Token::Name,
            Piece::Number | Piece::Hex => Token::Number,
            Piece::Text => Token::Text,
            Piece::Remark => Token::Remark,
            Piece::Data => return self.data(span.start, text),
        };
        self.token(token, span);
    }

    fn note(&mut self, span: Span, meaning: impl FnOnce() -> Meaning) {
        self.0.push(Fact { span, meaning: meaning() });
    }
}

fn kind_of(symbol: Symbol) -> Token {
    match symbol.text() {
        _ if symbol.is_word() => Token::Keyword,
        "(" | ")" | "," | ";" | ":" | "#" => Token::Punctuation,
        _ => Token::Operator,
    }
}
