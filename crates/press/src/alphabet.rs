//! The characters that the reader knows.

use typein_machine::picture::{READ_MARKS, reversed};

pub const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const SMALL: &str = "abcdefghijklmnopqrstuvwxyz";
pub const DIGITS: &str = "0123456789";
pub const SIGNS: &str = "!\"#$%&'()*+,-./:;<=>?@[]^";
pub const RARE_SIGNS: &str = "\\_`{|}~£↑←π";
pub const CALCULATOR: &str = "→θ≤≥≠⁻ᴇʟ²√°Δ►π₁₂₃₄₅₆";

pub const COMMODORE_GRAPHICS: &str = "─│♠🭷🭶🭺🭱🭴╮╰╯🭼╲╱🭽🭾●🭻♥🭰╭╳○♣🭵♦┼🮌◥▌▄▔▁▏▒▕🮏◤🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃🭿▖▝┘▘▚";
/// Commodore's control codes show reversed, as these: the cursor and reverse video, the colours, and the rest.
pub const COMMODORE_CONTROLS: [&str; 3] = ["QQ]]]●●││♥♥SSRR🭻", "E£↑←🭾🮌π◥♠╭╳○♣🭵♦┼", "🭶🭺🭱🭴╮╰╯🭼╱╲🭰NHITMqsr"];
pub const ATARI_GRAPHICS: &str = "♥├🮇┘┤┐╱╲◢▗◣▝▘🮂▂▖♣┌─┼●▄▎┬┴▌└␛↑↓←→♦♠│↰◄►";

/// `shape` in reverse video. Some shapes turn into others.
pub fn reverse(shape: char) -> char {
    let complements = [('◥', '◣'), ('◣', '◥'), ('◢', '◤'), ('◤', '◢')];
    complements.iter().find(|pair| pair.0 == shape).map_or(reversed(shape), |pair| pair.1)
}

/// The net's classes, in order.
pub fn classes() -> Vec<char> {
    let both_ways = [CAPITALS, SMALL, DIGITS, SIGNS, ATARI_GRAPHICS].concat();
    let plain = [&both_ways, RARE_SIGNS, CALCULATOR, READ_MARKS, COMMODORE_GRAPHICS].concat();
    let turned = [&both_ways, " ", &COMMODORE_CONTROLS.concat()].concat();
    let mut classes: Vec<char> = plain.chars().chain(turned.chars().map(reverse)).collect();
    classes.sort_unstable();
    classes.dedup();
    classes
}

/// The class of a typesetter's character.
pub fn plain(character: char) -> char {
    let [from, to] = ["“”‘’–−àáâäéèêìíòóöùüçñ", "\"\"''--aaaaeeeiiooouucn"];
    from.chars().zip(to.chars()).find(|pair| pair.0 == character).map_or(character, |pair| pair.1)
}
