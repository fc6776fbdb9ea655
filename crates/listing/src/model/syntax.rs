//! Which [shape](super::symbol) comes next, by what other programs say and then by this one's other lines.
//!
//! A shape is predicted from the two before it and the argument that it stands in, backing off to less where that
//! was seldom seen, and in the end to its class.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::class::{CLASSES, Class};
use super::context::Context;
use super::counts::{Counts, Estimate, Sighting, Smoothing};
use super::symbol::{Symbol, word};
use crate::fitted::{Row, SYNTAX};
use crate::key::Key;

/// No class is rarer after another, as the parser has the last word on order. Nor is a shape rarer among those of its
/// class: it may be a common one of a dialect that was not counted.
const RAREST_CLASS: f32 = 0.003;
const RAREST_SHAPE: f32 = 0.02;
/// The shares that the estimates have in the end, from the class to the narrowest context. What no author in the
/// counts wrote in some narrow context, the next author may.
const MIXTURE: [f32; 4] = [0.04, 0.08, 0.2, 0.68];
/// How far other programs count beside this one's lines.
const BY_PROGRAM: Smoothing = Smoothing { fixed: 6.0, each_kind: 2.0, each: 0.3 };

/// How often each class follows each other.
static FOLLOWS: LazyLock<[[f32; CLASSES]; CLASSES]> = LazyLock::new(|| {
    Class::ALL.map(|last| {
        let row = SYNTAX.row(Key::sequence(&[word::CLASS, last.key()]));
        Class::ALL.map(|next| {
            if last.may_precede(next) { row.chance(next.key(), 0.0).max(RAREST_CLASS) } else { 0.0 }
        })
    })
});

/// The chance of a shape among those of its class, if other programs have it.
fn counted(class: Class, shape: Key) -> Option<f32> {
    SYNTAX.share(Key::sequence(&[word::OF, class.key()]), shape)
}

pub fn is_common(class: Class, word: Key) -> bool {
    counted(class, word).is_some()
}

pub fn share(class: Class, shape: Key) -> f32 {
    counted(class, shape).unwrap_or(0.0).max(if shape == class.key() { 0.3 } else { RAREST_SHAPE })
}

/// The estimates for one context.
pub struct Shapes<'a> {
    follows: &'a [f32; CLASSES],
    public: ArrayVec<Row<'a>, 4>,
    own: ArrayVec<Estimate<'a>, 2>,
}

impl<'a> Shapes<'a> {
    pub fn after(context: &Context, own: &'a Counts) -> Self {
        let keys =
            ArrayVec::<Key, 4>::from_iter(context.phrases().iter().map(|phrase| Key::sequence(phrase)));
        Self {
            follows: &FOLLOWS[context.last() as usize],
            public: keys.iter().map(|&key| SYNTAX.row(key)).collect(),
            own: own_contexts(&keys).map(|key| own.estimate(key, BY_PROGRAM)).collect(),
        }
    }

    /// The chance of a shape that has this `share` of its class.
    pub fn chance(&self, class: Class, shape: Key, share: f32) -> f32 {
        let mut chances = [self.follows[class as usize] * share; 4];
        if chances[0] == 0.0 {
            return 0.0;
        }
        // A word that a wide context lacks is in no narrower one.
        let mut is_known = true;
        for (at, row) in self.public[..3].iter().enumerate() {
            let share = is_known.then(|| row.share(shape)).flatten();
            (chances[at + 1], is_known) =
                (share.unwrap_or(0.0) + row.escape() * chances[at], share.is_some());
        }
        if let Some(in_loop) = self.public.get(3) {
            // What a loop says and what the last two shapes say are taken as independent.
            let odds = in_loop.chance(shape, chances[2]) / chances[2];
            chances = chances.map(|chance| (chance * odds).min(1.0));
        }
        let general = chances.iter().zip(MIXTURE).map(|(chance, share)| chance * share).sum();
        self.own.iter().fold(general, |general, own| own.chance(shape, general))
    }
}

/// Of a context's keys, those that a program's own lines are counted in.
fn own_contexts(keys: &[Key]) -> impl Iterator<Item = Key> {
    let in_loop = keys.get(3).copied().unwrap_or_default();
    keys[1..3].iter().map(move |key| key.and(in_loop))
}

/// What a symbol teaches the other lines of its program.
pub fn lesson(context: &Context, symbol: &Symbol, taught: &mut Vec<Sighting>) {
    let keys = ArrayVec::<Key, 4>::from_iter(context.phrases().iter().map(|phrase| Key::sequence(phrase)));
    let shape = context.special(symbol).unwrap_or(symbol.shape);
    taught.extend(own_contexts(&keys).map(|key| (key, shape)));
}

/// Gives every context and word that the table is asked about for a symbol.
pub fn sightings(context: &Context, symbol: &Symbol, mut sight: impl FnMut(&[Key], Key)) {
    let shape = context.special(symbol).unwrap_or(symbol.shape);
    context.phrases().iter().for_each(|phrase| sight(phrase, shape));
    sight(&[word::CLASS, context.last().key()], symbol.class.key());
    sight(&[word::OF, symbol.class.key()], shape);
}
