//! What `cargo xtask fit` sees of repair: the things to count in a sound program, and the evidence behind each
//! decision on a damaged one.

use std::sync::LazyLock;

use rustc_hash::FxHashMap as HashMap;
use typein_machine::{Dialect, Line};

pub use crate::confidence::evidence as program_evidence;
use crate::cut::cut;
pub use crate::fitted::{Feature, Features};
use crate::grammar::examine;
use crate::key::Key;
pub use crate::mend::{Decisions, is_worth_reporting};
use crate::model::context::Constants;
use crate::model::symbol::word;
use crate::model::{Class, Language, Lexeme, Loops, Symbol, Words, syntax};
use crate::{Page, mend};

/// The words that a context may hold though no line spells them: the model's own, and addresses.
static WORDS: LazyLock<HashMap<Key, String>> = LazyLock::new(|| {
    let own =
        word::ALL.iter().map(|&word| word.to_owned()).chain(Class::ALL.map(|class| format!("{class:?}")));
    own.chain((0..=u16::MAX).map(|address| address.to_string()))
        .map(|word| (Key::word(&word), word))
        .collect()
});

/// The tables of counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counted {
    Syntax,
    Numbers,
}

/// Gives each context of a sound program with the word that it has there, and the table which that belongs in. A
/// keyword or sign that is not `common` in its class goes by that class. No name, string or remark is given.
pub fn count(
    dialect: &dyn Dialect,
    lines: &[Line],
    is_common: impl Fn(&str, &str) -> bool,
    mut sight: impl FnMut(Counted, &[&str], &str),
) {
    let (words, mut language) = (Words::new(dialect), Language::new(dialect));
    let facts = Vec::from_iter(lines.iter().map(|line| examine(dialect, &line.text).1));
    let lexemes =
        Vec::from_iter(lines.iter().zip(&facts).map(|(line, facts)| words.lexemes(&line.text, 1, facts)));
    let loops = Loops::new((0..lines.len()).map(|at| (&*lines[at].text, &*lexemes[at], &*facts[at])));

    let mut public = HashMap::default();
    let mut symbol = |line: &Line, lexeme: &Lexeme| {
        let (class, text) = (lexeme.class, words.spelling(&line.text, lexeme));
        if class != Class::Name && !class.is_free_text() {
            public.insert(Key::word(&text), text.to_string());
        }
        let shape = Symbol::new(class, &text, |_| is_common(&format!("{class:?}"), &text)).shape;
        Symbol { shape, ..language.symbol(class, &text, line.number) }
    };
    let symbols =
        lines.iter().zip(&lexemes).map(|(line, all)| Vec::from_iter(all.iter().map(|one| symbol(line, one))));
    let symbols = Vec::from_iter(symbols);
    language.constants = Constants::of(symbols.iter().map(Vec::as_slice));

    let text = |key: &Key| public.get(key).or_else(|| WORDS.get(key)).map(String::as_str);
    let mut sight = |table, context: &[Key], word: Key| {
        let context = Option::<Vec<&str>>::from_iter(context.iter().map(text));
        context.zip(text(&word)).into_iter().for_each(|(context, word)| sight(table, &context, word));
    };
    for (position, symbols) in symbols.iter().enumerate() {
        language.walk(loops.context(position), symbols, |context, symbol| {
            syntax::sightings(context, symbol, |context, word| sight(Counted::Syntax, context, word));
            let Some(numeral) = &symbol.numeral else { return };
            language.stock.numbers.sightings(&context.site(), numeral, |context, word, is_public| {
                if is_public {
                    sight(Counted::Numbers, context, word);
                }
            });
        });
    }
}

/// Repairs a page that holds one program with line numbers.
pub fn observe(page: &Page, dialect: &dyn Dialect) -> Vec<Decisions> {
    mend::observe(dialect, &cut(&page.rows, &[dialect]).drafts, &page.alternatives)
}
