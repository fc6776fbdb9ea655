//! What a program's own words invite a player to answer.

/// The numbers that a question offers.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Prompt {
    /// Those that it names, and those of a menu above it.
    pub numbers: Vec<i64>,
    /// As in "(1-9)", "1 TO 9" or "BETWEEN 1 AND 9".
    pub range: Option<(i64, i64)>,
}

impl Prompt {
    /// Reads the end of what a program has printed.
    pub fn read(said: &str) -> Self {
        /// How many of the last rows the question may take up.
        const ROWS: usize = 3;
        let rows = Vec::from_iter(said.lines().filter(|row| row.contains(char::is_alphanumeric)));
        let worded = || rows.iter().filter(|row| has_words(row));
        let menu = worded().filter_map(|row| numbers(row).next().filter(|(before, _)| !has_words(before)));
        let named = worded().next_back().into_iter().flat_map(|row| numbers(row));
        // One number by itself is a score or a result, and no choice.
        let choices = [Vec::from_iter(menu), Vec::from_iter(named)].into_iter().filter(|all| all.len() > 1);
        let numbers = choices.flatten().map(|(_, number)| number).collect();
        Self { numbers, range: rows.iter().rev().take(ROWS).find_map(|row| range(row)) }
    }

    pub fn invites(&self, number: f64) -> bool {
        let is_whole_within = |(least, most): (i64, i64)| {
            number.fract() == 0.0 && (least as f64..=most as f64).contains(&number)
        };
        self.range.is_some_and(is_whole_within) || self.numbers.iter().any(|&named| named as f64 == number)
    }
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// The whole numbers of a row that are no part of a name, each with the text since the one before.
fn numbers(row: &str) -> impl Iterator<Item = (&str, i64)> {
    let mut rest = row;
    std::iter::from_fn(move || {
        let (before, from) = rest.split_at(rest.find(|c: char| c.is_ascii_digit())?);
        let digits;
        (digits, rest) = from.split_at(from.find(|c: char| !c.is_ascii_digit()).unwrap_or(from.len()));
        Some(digits.parse().ok().filter(|_| !before.ends_with(char::is_alphabetic)).map(|n| (before, n)))
    })
    .flatten()
}

fn range(row: &str) -> Option<(i64, i64)> {
    const JOINS: [&str; 5] = ["-", "..", "TO", "AND", "THRU"];
    let numbers = Vec::from_iter(numbers(row));
    numbers.windows(2).rev().find_map(|pair| {
        let [(_, least), (join, most)] = *pair else { return None };
        (least < most && JOINS.iter().any(|known| known.eq_ignore_ascii_case(join.trim())))
            .then_some((least, most))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_read_however_it_is_put() {
        for said in ["LEVEL (2-8)? ", "Pick from 2 to 8\n?", "I HAVE ONE BETWEEN 2 AND 8.\nYOUR GUESS? "] {
            assert_eq!(Prompt::read(said).range, Some((2, 8)), "{said}");
        }
        assert_eq!(Prompt::read("YOU HAVE 2 SHIPS, 8 MEN? ").range, None);
    }

    #[test]
    fn a_menu_invites_its_numbers_and_a_name_does_not() {
        let prompt = Prompt::read("SCORE 70\n 1) NORTH\n<2> SOUTH\nX5? ");
        assert_eq!([1.0, 2.0, 5.0, 70.0].map(|number| prompt.invites(number)), [true, true, false, false]);
        assert_eq!(Prompt::read(" 2\n 3\nPLAYER 1, HOW MANY? "), Prompt::default());
    }
}
