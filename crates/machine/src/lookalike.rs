//! Which glyphs look alike, as far as their shapes can say before any page is seen.
//!
//! Each entry is a printed text and, between blanks, the texts that a reader might take it for. The three
//! tiers are rough on purpose: repair replaces them with each document's own rates as soon as it shows some.

use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// The same shape in many typefaces.
    Twin,
    /// A stroke lost, gained or blurred.
    Alike,
    /// Only bad print confuses them.
    Faint,
}

type Tier = &'static [(&'static str, &'static str)];

const TWINS: Tier = &[
    ("0", "O o @ Ø ø ® θ ∅"),
    ("O", "0"),
    ("D", "O"),
    ("1", "l I i |"),
    ("I", "1 l |"),
    ("5", "S"),
    ("S", "5"),
    ("8", "B"),
    ("B", "8"),
    ("$", "S s §"),
    (",", "."),
    (".", ","),
    (";", ":"),
    (":", ";"),
    ("\"", "' '' ‘ ’ ″"),
    ("(", "[ {"),
    (")", "] }"),
    ("{", "( ["),
    ("}", ") ]"),
    ("-", "_"),
    ("^", "↑ ~"),
    ("*", "×"),
    ("<>", "≠"),
    ("<=", "≤"),
    (">=", "≥"),
];

/// A slashed zero is a ring with something inside, and so are 6, 8 and 9.
const ALIKE: Tier = &[
    ("0", "8 6 9 Q D B G © ° e"),
    ("O", "Q D G C ©"),
    ("1", "! L t ] J T"),
    ("2", "Z z"),
    ("3", "8"),
    ("4", "A"),
    ("5", "s 6 $"),
    ("6", "G b 8 5 é"),
    ("7", "T ? /"),
    ("8", "3 S 6 0 &"),
    ("9", "g q Q"),
    ("A", "4"),
    ("B", "E R 3"),
    ("C", "G O ( €"),
    ("D", "0 B"),
    ("E", "F B £ €"),
    ("F", "P E"),
    ("G", "6 C O"),
    ("H", "N M"),
    ("I", "T ! L ] [ J"),
    ("J", "I ] 3"),
    ("K", "X R"),
    ("L", "I 1"),
    ("M", "N H"),
    ("N", "M H"),
    ("P", "F"),
    ("Q", "O 0 G @"),
    ("R", "K P B"),
    ("S", "$ 8 3 §"),
    ("T", "7 I 1"),
    ("U", "V"),
    ("V", "U Y"),
    ("W", "N M H VV"),
    ("X", "K ×"),
    ("Y", "V ¥"),
    ("Z", "2 7 3"),
    ("$", "* 5 # £ % & 8"),
    ("#", "* H tt £"),
    ("*", "x X # + % « » ^ \" ' °"),
    ("%", "Z X 7. /. 7-"),
    ("&", "8 $"),
    ("+", "t * 4"),
    ("-", "= . ~ --"),
    ("=", "- — : ~ =="),
    (",", "; ‚ ' /"),
    (";", ", j 3 5"),
    (":", ". ! i ="),
    ("\"", "* ` ° ^ ™ II ii il ll 11 \"\" \"' '\""),
    ("(", "< C ¢ £ €"),
    (")", "> J"),
    ("<", "( « ‹ {"),
    (">", ") » › ? 7 }"),
    ("{", "< C £ f t ¢"),
    ("}", "> 3 J j !"),
    ("/", "7 1 l"),
    ("^", "A * \" ' t"),
    ("?", "7 2"),
    ("!", "1 I l |"),
    // Two narrow glyphs run together into a wide one.
    ("<>", "O 0 o"),
];

const FAINT: Tier = &[
    ("0", "C U a b g # 3 2 4"),
    ("1", "7 4 j f / ["),
    ("2", "7 ?"),
    ("3", "5 2 9 S B J"),
    ("4", "9 d"),
    ("5", "3 8 9 §"),
    ("6", "0 E e"),
    ("7", "1 2 Z"),
    ("8", "9 5 E g s"),
    ("9", "3 8 0 S"),
    ("A", "R H"),
    ("B", "D 6 S"),
    ("C", "L [ <"),
    ("D", "P U"),
    ("E", "C L"),
    ("F", "T"),
    ("G", "0 B S 8"),
    ("H", "A K W"),
    ("K", "H E"),
    ("L", "E"),
    ("M", "W"),
    ("N", "W"),
    ("O", "U @ 8 6"),
    ("P", "R"),
    ("R", "A F"),
    ("S", "9 G"),
    ("T", "Y"),
    ("U", "O J"),
    ("V", "W"),
    ("X", "Y % *"),
    ("$", "3 ¢"),
    ("#", "$ % 3 4 8 &"),
    ("*", "K k _ ¥ $"),
    ("%", "& 2 4 $ *"),
    ("=", "S s z"),
    (",", "_ 5 +"),
    (":", "1 2 I t s *"),
    ("\"", "M H n u"),
    ("(", "f t 1 I"),
    (")", "1 3 9 I j"),
    ("<", "C £ K :"),
    (">", "2 :"),
    ("{", "1 I i"),
    ("}", "1 I i"),
    // A stem and a bow or a wedge, two wedges back to back, or two stems.
    ("1)", "D"),
    ("I)", "D"),
    ("I<", "K"),
    ("1<", "K"),
    (")<", "X"),
    ("><", "X"),
    (")(", "X"),
    ("}{", "X"),
    ("C>", "O"),
    (">1", "M"),
    ("11", "H N U n"),
    // A wide glyph falls apart.
    ("M", "IVI rn"),
    ("H", "I-I"),
    ("K", "I< |<"),
    ("D", "I) |)"),
    ("0", "()"),
    ("O", "()"),
    ("+", "-i- -t- -|- -f"),
    ("^", "/\\ 'v 'x 'N"),
    ("%", "V. 7,"),
    ("&", "8c 8<"),
    ("K", "<"),
];

/// Every pair of look-alikes, the closest first: what was printed, what was seen, and how alike they are.
pub fn pairs() -> impl Iterator<Item = (&'static str, &'static str, Likeness)> {
    let tiers = [(TWINS, Likeness::Twin), (ALIKE, Likeness::Alike), (FAINT, Likeness::Faint)];
    tiers.into_iter().flat_map(|(tier, likeness)| {
        let entries = tier.iter();
        entries.flat_map(move |&(printed, seen)| seen.split(' ').map(move |seen| (printed, seen, likeness)))
    })
}

/// How alike a printed character is to the one that was seen, if at all.
pub fn likeness(printed: char, seen: char) -> Option<Likeness> {
    static TABLE: LazyLock<BTreeMap<(char, char), Likeness>> = LazyLock::new(|| {
        let single = |(printed, seen, likeness): (&str, &str, _)| {
            Some(((printed.parse().ok()?, seen.parse().ok()?), likeness))
        };
        pairs().filter_map(single).collect()
    });
    TABLE.get(&(printed, seen)).copied()
}

/// One letter for all the glyphs that are commonly read for it, so that words can be compared at a glance.
pub fn skeleton(glyph: char) -> char {
    match glyph {
        '0' | '@' | 'Ø' => 'O',
        '1' | '|' => 'I',
        '5' | '$' => 'S',
        '8' => 'B',
        '6' => 'G',
        _ => glyph.to_ascii_uppercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_pair_is_listed_twice() {
        let distinct: std::collections::BTreeSet<_> = pairs().map(|pair| (pair.0, pair.1)).collect();
        assert_eq!(distinct.len(), pairs().count());
    }

    #[test]
    fn likeness_has_a_direction() {
        assert_eq!((likeness('0', '@'), likeness('@', '0')), (Some(Likeness::Twin), None));
    }
}
