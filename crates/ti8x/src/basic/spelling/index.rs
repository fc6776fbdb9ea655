//! Every spelling of every token, for code and for strings, indexed by first byte.

use std::borrow::Cow;
use std::sync::LazyLock;

use crate::basic::symbols::Class;
use crate::basic::token::{Token, prefix};
use crate::basic::vocabulary::{self, Entry};

/// The bytes in the longest spelling, and some blanks.
pub const LONGEST: usize = 28;

/// What people write in code, other than a token's name or what [`STAND_INS`] make of it.
const IN_CODE: &[(u16, &[&str])] = &[
    (0x04, &["->", "–>", "—>", "-->", "STO>", "STO►"]),
    (0x0A, &["^^r"]),
    (0x0B, &["^^o"]),
    (0x0C, &["^^-1", "ֿ¹", "‾¹", "\u{AD}¹"]),
    (0x0D, &["^^2"]),
    (0x0E, &["^^T"]),
    (0x0F, &["^^3"]),
    (0x2C, &["i", "[i]"]),
    (0x3B, &["|E"]),
    (0x5B, &["theta", "Theta", "[theta]"]),
    (0x6D, &["<=", "≦"]),
    (0x6E, &[">=", "≧"]),
    (0x6F, &["!=", "=/=", "<>"]),
    (0x71, &["–", "—"]),
    (0x82, &["×", "∗"]),
    (0x83, &["÷"]),
    (0xAC, &["pi", "[pi]"]),
    (0xB0, &["~", "[neg]", "(-)"]),
    (0xBC, &["sqrt("]),
    (0xBD, &["∛(", "cuberoot("]),
    (0xBF, &["e^^("]),
    (0xC1, &["10^^("]),
    (0xEB, &["smallL", "|L"]),
    (0xF1, &["xroot", "x√"]),
    (0x6203, &["xbar", "[xhat]"]),
    (0x620C, &["ybar", "[yhat]"]),
    (0x6221, &["n", "[recursiven]"]),
    (0x6228, &["[phat]", "[p^]"]),
    (0x6229, &["[phat1]", "[p^1]"]),
    (0x622A, &["[phat2]", "[p^2]"]),
    (0x622B, &["[xhat1]"]),
    (0x622E, &["[xhat2]"]),
    (0x6237, &["[factordf]"]),
    (0x6238, &["[factorSS]"]),
    (0x6239, &["[factorMS]"]),
    (0x623A, &["[errordf]"]),
    (0x623B, &["[errorSS]"]),
    (0x623C, &["[errorMS]"]),
    (0x6236, &["[R²]", "[R^2]"]),
    (0x632B, &["|N"]),
    (0x6330, &["|P/Y"]),
    (0x6331, &["|C/Y"]),
    (0x5E80, &["|u"]),
    (0x5E81, &["|v"]),
    (0x5E82, &["|w"]),
    (0x7E06, &["Connected"]),
    (0x7E07, &["Dot"]),
    (0x7E0A, &["GridOn"]),
    (0xBB31, &["e", "[e]"]),
];

/// What people write in code and in strings alike.
const ANYWHERE: &[(u16, &[&str])] = &[
    (0x04, &["\u{F0E0}", "🡒", "⟶", "➔"]),
    (0x0B, &["º"]),
    (0x29, &["\u{A0}", "\t"]),
    (0x2A, &["“", "”", "„"]),
    (0x5B, &["Θ", "ϴ", "[theta]"]),
    (0x71, &["−", "–", "—"]),
    (0xAE, &["’", "‘"]),
    (0xB0, &["‾", "¯", "ˉ", "\u{AD}", "[neg]"]),
    (0xEB, &["∟", "⌊"]),
    (0xBBA2, &["∆"]),
    (0xBBA6, &["µ"]),
    (0xBBEC, &["▶"]),
];

/// Variables that look like small letters are listed in another face, to tell them from those letters.
pub const LOOK_ALIKES: [(u16, &str); 14] = [
    (0x6216, "𝖺"),
    (0x6217, "𝖻"),
    (0x6218, "𝖼"),
    (0x6219, "𝖽"),
    (0x621A, "𝖾"),
    (0x6202, "𝗇"),
    (0x6222, "𝗉"),
    (0x6212, "𝗋"),
    (0x6234, "𝗌"),
    (0x6224, "𝗍"),
    (0x5E80, "𝗎"),
    (0x5E81, "𝗏"),
    (0x5E82, "𝗐"),
    (0x6223, "𝗓"),
];

/// The ASCII for special characters inside longer names: `L1`, `DeltaX`, `sin^-1(`.
const STAND_INS: &[(&str, &str)] = &[
    ("₀", "0"),
    ("₁", "1"),
    ("₂", "2"),
    ("₃", "3"),
    ("₄", "4"),
    ("₅", "5"),
    ("₆", "6"),
    ("₇", "7"),
    ("₈", "8"),
    ("₉", "9"),
    ("►", ">"),
    ("◄", "<"),
    ("⁻¹", "^-1"),
    ("χ²", "chi^2"),
    ("θ", "theta"),
    ("Δ", "Delta"),
    ("Σ", "Sigma"),
    ("σ", "sigma"),
    ("⁄", "/"),
    ("ᴛ", "T"),
    ("𝑒", "e"),
    ("𝑖", "i"),
    ("𝑛", "n"),
    ("𝙵", "F"),
    ("𝗡", "N"),
];

/// Other characters that people use for the same purpose.
const VARIANTS: [(&str, &str); 5] = [("►", "▶"), ("Δ", "∆"), ("Δ", "▲"), ("⁻¹", "ֿ¹"), ("θ", "Θ")];

/// Names whose text nearly always means something else, such as R squared.
fn is_misleading(entry: &Entry) -> bool {
    matches!(entry.name, "R²" | "SS" | "MS") || (0xEF82..=0xEF8D).contains(&entry.token.0)
}

pub struct Spelling {
    pub text: Cow<'static, str>,
    pub token: Token,
    /// Its first bytes, up to any parenthesis that blanks may precede, and a mask of those bytes.
    head: (u32, u32),
}

/// Up to four bytes, the first lowest.
fn head_of(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.zip([0, 8, 16, 24]).fold(0, |head, (byte, shift)| head | u32::from(byte) << shift)
}

/// The spellings that start with each byte.
pub struct Index(Vec<Bucket>);

struct Bucket {
    /// Longest first. Of two equal ones, the earlier wins.
    spellings: Vec<Spelling>,
    /// A bit for the second byte of each, by [`second_bit`].
    seconds: u64,
    /// Where those of one byte start.
    singles: usize,
}

/// A letter has the same bit in either case.
fn second_bit(byte: u8) -> u64 {
    1 << (byte.to_ascii_uppercase() % 64)
}

impl Bucket {
    fn new(mut spellings: Vec<Spelling>) -> Self {
        spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.text.len()));
        let singles = spellings.partition_point(|spelling| spelling.text.len() > 1);
        let bits = spellings[..singles].iter().map(|spelling| second_bit(spelling.text.as_bytes()[1]));
        Self { seconds: bits.fold(0, |all, bit| all | bit), singles, spellings }
    }
}

impl Index {
    fn new(spellings: impl Iterator<Item = Spelling>) -> Self {
        let mut buckets: Vec<Vec<Spelling>> = (0..256).map(|_| Vec::new()).collect();
        for spelling in spellings.filter(|spelling| !spelling.text.is_empty()) {
            buckets[usize::from(spelling.text.as_bytes()[0])].push(spelling);
        }
        Self(buckets.into_iter().map(Bucket::new).collect())
    }

    fn starting_with(&self, byte: u8) -> &[Spelling] {
        &self.0[usize::from(byte)].spellings
    }

    /// Among these are all the spellings that are `first` alone, or `first` and then `second` in either case.
    #[inline]
    pub fn agreeing(&self, first: u8, second: Option<u8>) -> &[Spelling] {
        let bucket = &self.0[usize::from(first)];
        let may_go_on = second.is_some_and(|second| bucket.seconds & second_bit(second) != 0);
        &bucket.spellings[if may_go_on { 0 } else { bucket.singles }..]
    }

    /// Among these are all the spellings that `text` starts with.
    #[inline]
    pub fn candidates(&self, text: &str) -> impl Iterator<Item = &Spelling> {
        let bytes = text.as_bytes();
        let head =
            bytes.first_chunk().map_or_else(|| head_of(text.bytes()), |&four| u32::from_le_bytes(four));
        let spellings = bytes.first().map_or(&[][..], |&first| self.agreeing(first, bytes.get(1).copied()));
        spellings.iter().filter(move |spelling| head & spelling.head.1 == spelling.head.0)
    }
}

fn listed(table: &'static [(u16, &[&str])]) -> impl Iterator<Item = Spelling> {
    let row = |&(code, texts): &'static (u16, &[&str])| texts.iter().map(move |&text| spelling(code, text));
    table.iter().flat_map(row)
}

fn spelling(code: u16, text: impl Into<Cow<'static, str>>) -> Spelling {
    let text: Cow<str> = text.into();
    let fixed = || text.strip_suffix('(').unwrap_or(&text).bytes();
    let head = (head_of(fixed()), head_of(fixed().map(|_| u8::MAX)));
    Spelling { text, token: Token(code), head }
}

fn replace(name: String, &(from, to): &(&str, &str)) -> String {
    if name.contains(from) { name.replace(from, to) } else { name }
}

fn in_ascii(name: &str) -> String {
    STAND_INS.iter().fold(name.to_owned(), replace)
}

/// The names that editors write for variables: `{Y1}` for an equation, `[minX]` for a statistic, and `[|a]` where
/// that is a single letter.
fn editors_names(entry: &Entry) -> Vec<Spelling> {
    let name = || in_ascii(entry.name).replace('²', "^2");
    let texts = match entry.token.split().0 {
        prefix::EQUATION if entry.name.len() > 1 => vec![format!("{{{}}}", name())],
        prefix::STATISTIC if name().len() == 1 => vec![format!("[{}]", name()), format!("[|{}]", name())],
        prefix::STATISTIC => vec![format!("[{}]", name())],
        _ => Vec::new(),
    };
    texts.into_iter().map(|text| spelling(entry.token.0, text)).collect()
}

fn respellings(entry: &Entry) -> Vec<Spelling> {
    let name = entry.name.trim();
    let is_sign_alone = name.chars().count() == 1 || name.starts_with(['⁻', '₁']);
    if name.is_ascii() || is_sign_alone || entry.class == Class::Character {
        return Vec::new();
    }
    let variants =
        VARIANTS.iter().filter(|pair| name.contains(pair.0)).map(|pair| replace(name.into(), pair));
    variants.chain([in_ascii(name)]).map(|text| spelling(entry.token.0, text)).collect()
}

fn named() -> impl Iterator<Item = &'static Entry> {
    vocabulary::entries().iter().filter(|entry| !is_misleading(entry) && entry.token != Token::NEWLINE)
}

fn common() -> impl Iterator<Item = Spelling> {
    listed(ANYWHERE).chain(LOOK_ALIKES.map(|(code, text)| spelling(code, text)))
}

pub static CODE: LazyLock<Index> = LazyLock::new(|| {
    let names = named().map(|entry| spelling(entry.token.0, entry.name.trim()));
    let derived = named().flat_map(respellings).chain(named().flat_map(editors_names));
    Index::new(listed(IN_CODE).chain(common()).chain(names).chain(derived))
});

pub static STRING: LazyLock<Index> = LazyLock::new(|| {
    let is_one_token = |entry: &&Entry| {
        let is_small_letter = entry.name.len() == 1 && entry.name.as_bytes()[0].is_ascii_lowercase();
        match entry.class {
            Class::Character | Class::Sign => true,
            Class::Variable => !entry.name.is_ascii() || entry.name.len() == 1 && !is_small_letter,
            Class::Word => !entry.name.is_ascii() || entry.name.ends_with('('),
        }
    };
    Index::new(common().chain(named().filter(is_one_token).map(|entry| spelling(entry.token.0, entry.name))))
});

/// Whether more characters could make `text` the spelling of one token, or the start of a comment.
pub fn could_continue(text: &str) -> bool {
    let Some(&first) = text.as_bytes().first() else { return false };
    let is_code_cut = || {
        let digits = text.strip_prefix("{$").unwrap_or("{");
        digits.len() <= 4 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let continues = |spelling: &Spelling| match spelling.text.strip_prefix(text) {
        Some(rest) => !rest.is_empty(),
        None => spelling.text.strip_suffix('(') == Some(text.trim_end()),
    };
    text == "/" || is_code_cut() || CODE.starting_with(first).iter().any(continues)
}
