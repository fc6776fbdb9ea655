//! What each built-in game is about, so that an article on the same subject can lead to it.

use typein_machine::Game;

use crate::games;

/// Each game's subject words, in lower case. A word also stands for its longer forms.
const SUBJECTS: [(&str, &[&str]); 9] = [
    ("bagels", &["bagel", "mastermind", "master mind", "bulls and cows", "code breaker", "codebreaker"]),
    ("flappy", &["flappy"]),
    ("guess", &["guessing game", "guess the number", "guess my number", "higher or lower"]),
    ("invaders", &["invader"]),
    ("minesweeper", &["minesweeper", "mine sweeper", "minefield"]),
    ("odds", &["binomial"]),
    ("prank", &["prank"]),
    ("snake", &["snake", "light cycle", "nibbles"]),
    ("towers", &["hanoi", "tower of brahma"]),
];
/// A text is about a game if it uses its subject words so often.
const FEWEST_MENTIONS: usize = 2;

/// The game whose subject words a text uses most.
pub fn game_about(text: &str) -> Option<&'static Game> {
    let text = text.to_lowercase();
    let starts_a_word = |at: usize| !text[..at].ends_with(char::is_alphanumeric);
    let count = |words: &&str| text.match_indices(words).filter(|&(at, _)| starts_a_word(at)).count();
    let mentions = |game: &Game| subjects(game).iter().map(count).sum::<usize>();
    let counted = games().into_iter().map(|(_, game)| (mentions(game), game));
    counted
        .filter(|&(count, _)| count >= FEWEST_MENTIONS)
        .max_by_key(|&(count, _)| count)
        .map(|(_, game)| game)
}

fn subjects(game: &Game) -> &'static [&'static str] {
    SUBJECTS.iter().find(|(name, _)| *name == game.name).map_or(&[], |(_, words)| words)
}
