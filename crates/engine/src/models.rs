//! The list of machines.

use std::sync::LazyLock;

use typein_article::Names;
use typein_machine::{Game, Model};

/// One line to a family, behind the feature of its name. Where the evidence is even, the earlier wins.
static FAMILIES: &[&[&dyn Model]] = &[
    #[cfg(feature = "ti99")]
    typein_ti99::MODELS,
    #[cfg(feature = "ti8x")]
    typein_ti8x::MODELS,
    #[cfg(feature = "atari")]
    typein_atari::MODELS,
    #[cfg(feature = "commodore")]
    typein_commodore::MODELS,
    #[cfg(feature = "plain")]
    typein_plain::MODELS,
];

/// What articles call them.
pub(crate) static NAMES: LazyLock<Names> = LazyLock::new(|| Names::new(models().collect()));

/// Every machine of this build.
pub fn models() -> impl Iterator<Item = &'static dyn Model> {
    FAMILIES.iter().copied().flatten().copied()
}

/// The model that `--machine` calls `id`.
pub fn model(id: &str) -> Option<&'static dyn Model> {
    models().find(|model| model.spec().id.eq_ignore_ascii_case(id))
}

/// Articles know a machine by its position among the [`models`].
pub(crate) fn position(wanted: &dyn Model) -> Option<usize> {
    models().position(|model| is_same(model, wanted))
}

pub(crate) fn is_same(one: &dyn Model, other: &dyn Model) -> bool {
    one.spec().id == other.spec().id
}

/// Each built-in game once, with the first machine that has it.
pub fn games() -> Vec<(&'static dyn Model, &'static Game)> {
    let mut games: Vec<(_, &Game)> = Vec::new();
    for model in models() {
        for game in model.games() {
            if games.iter().all(|(_, listed)| listed.name != game.name) {
                games.push((model, game));
            }
        }
    }
    games
}

/// A built-in game, for `machine` or else for the first that has it.
pub fn game(name: &str, machine: Option<&dyn Model>) -> Option<(&'static dyn Model, &'static Game)> {
    models().filter(|&model| machine.is_none_or(|wanted| is_same(wanted, model))).find_map(|model| {
        Some((model, model.games().iter().find(|game| game.name.eq_ignore_ascii_case(name))?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_basic_has_the_id_of_its_model() {
        for model in models() {
            assert_eq!(model.basic().lexicon().id, model.spec().id);
        }
    }
}
