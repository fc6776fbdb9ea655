//! What the words just before a block of code say about it.

use std::ops::Range;

use crate::prose::{Kind, Passage};
use crate::{Audience, Document, Label, Names, patch};

/// How many rows above a block are read.
const REACH: usize = 56;

pub(super) struct LeadIn {
    /// The last heading, and whether markup makes it one.
    pub heading: Option<(String, bool)>,
    /// The last sentence, if the block follows a paragraph.
    pub sentence: String,
    /// That sentence with the one before it, wherever the paragraph stands.
    closing: String,
    /// All the paragraphs.
    paragraphs: String,
    /// Whether "Example 3" or the like stands right above.
    pub is_numbered_example: bool,
}

impl LeadIn {
    pub fn read(document: &Document, gap: Range<usize>) -> Self {
        let passages = document.passages(gap.start.max(gap.end.saturating_sub(REACH))..gap.end);
        let heading = passages.iter().rfind(|passage| passage.kind == Kind::Heading);
        let is_marked = |heading: &Passage| document.headings.binary_search(&heading.rows.start).is_ok();
        let paragraphs = || passages.iter().filter(|passage| passage.kind == Kind::Paragraph);
        let sentences = paragraphs().next_back().map(Passage::sentences).unwrap_or_default();
        let sentences: Vec<&str> = sentences.iter().map(|sentence| sentence.as_str()).collect();
        let follows_paragraph = passages.last().is_some_and(|last| last.kind == Kind::Paragraph);
        let example = pattern!(r"(?i)^(example|figure|version) \d");
        Self {
            heading: heading.map(|heading| (heading.text.to_string(), is_marked(heading))),
            sentence: sentences.last().filter(|_| follows_paragraph).copied().unwrap_or_default().to_owned(),
            closing: sentences[sentences.len().saturating_sub(2)..].join(" "),
            paragraphs: paragraphs().map(|paragraph| paragraph.text.as_str()).collect::<Vec<_>>().join(" "),
            is_numbered_example: passages.iter().rev().take(2).any(|near| example.is_match(&near.text)),
        }
    }

    /// Whether there is a sentence at all, as against a running head or debris.
    pub fn has_prose(&self) -> bool {
        self.paragraphs
            .split(' ')
            .filter(|word| word.len() > 1 && word.chars().all(char::is_lowercase))
            .count()
            > 2
    }

    pub fn is_brief(&self) -> bool {
        const LONGEST: usize = 200;
        self.paragraphs.len() <= LONGEST
    }

    /// Whether a sentence leads straight into the block.
    pub fn introduces(&self) -> bool {
        self.sentence.ends_with(':')
    }

    pub fn audience(&self, names: &Names) -> Audience {
        let heading =
            self.heading.as_ref().map(|(heading, _)| names.in_title(heading)).filter(|(_, firm)| *firm);
        let named = Some(names.in_sentence(&self.sentence)).filter(|named| !named.is_empty());
        named.or(heading.map(|(named, _)| named)).unwrap_or_default()
    }

    /// Whether its heading is one such as "VIC 20 VERSION".
    pub fn heads_version(&self, names: &Names) -> bool {
        self.heading.as_ref().is_some_and(|(heading, _)| {
            pattern!(r"(?i)\bversion$").is_match(heading) && names.in_title(heading).1
        })
    }

    /// "Type NEW first", "here is another program".
    pub fn says_new(&self) -> bool {
        let new = pattern!(
            r"\b([Tt]ype|[Ee]nter|[Tt]yping) NEW\b|(?i)\b(another|different|second|third|separate|new|next)",
            r"( \w+)? (program|game)\b|\bstart (again|afresh|over)\b"
        );
        new.is_match(&self.closing) && !self.says_to_add()
    }

    /// "Add these lines", "which you should type as well".
    pub fn says_to_add(&self) -> bool {
        let adds = pattern!(
            r"(?i)\b(add(ing)?|append|insert|merge)\b[^.]*\b(lines?|listing|program|code|this|these|following)\b|",
            r"\b(type|enter|key)\w*\b[^.]*\b(as well|too|in addition|together with|on top of)\b|\balso (type|enter)\b|",
            r"\b(must|should) be (added|merged|appended)\b|\b(listing|program|code) (continues|goes on)\b|",
            r"\bcontinued?\b|\brest of the (program|listing|code)\b"
        );
        adds.is_match(&self.closing)
    }

    /// The listings that its last sentences name.
    pub fn labels(&self) -> Vec<Label> {
        Label::all(&self.closing).into_iter().map(|(_, label)| label).collect()
    }

    /// "Next we", "Step 2", "the program ends by".
    pub fn tells_next_step(&self) -> bool {
        let next = pattern!(r"(?i)\b(next|now|then|finally|lastly|after (that|this)|ends|step \w+)\b");
        next.is_match(&self.closing)
            || self.heading.as_ref().is_some_and(|(heading, _)| next.is_match(heading))
    }

    /// "Change the limit", "line 30 should be".
    pub fn asks_for_change(&self) -> bool {
        let change = pattern!(
            r"(?i)\b(chang|replac|correct|modif|alter|updat|rewrit|re-?typ|re-?enter|improv|substitut|revis|add)\w*\b|",
            r"\b(fix\w*|instead|should (be|read)|becomes?|now|new|edit|make (it|line))\b"
        );
        change.is_match(&self.closing)
    }

    /// Whether the reader is told not to type the block, or to do so only to taste or for some equipment.
    pub fn sets_aside(&self) -> bool {
        let forbids = pattern!(
            r"(?i)\b(do not|don['’]t|never|must not|should not) (type|enter|write|use)\b[^.]*\b(this|these|following|so)\b[^.]*:$"
        );
        let condition = pattern!(
            r"(?i)^(if|for|to|you (can|may|might)|owners|those|should you|with)\b|\b(users|owners|if you)\b"
        );
        let types = pattern!(r"(?i)\b(type|enter|use|need)\b.*\b(this|these|following) (\w+ )?lines?\b");
        let is_request = || patch::is_announcement(&self.sentence) || types.is_match(&self.sentence);
        forbids.is_match(&self.sentence)
            || patch::is_optional(&self.sentence) && condition.is_match(&self.sentence) && is_request()
    }

    /// Whether lines that would replace the program's own are shown as a mistake, or as a mere possibility.
    pub fn disowns(&self) -> bool {
        let faulty = pattern!(
            r"(?i)\b(mistakes?|wrong(ly)?|incorrect(ly)?|errors?|bugs?|fails?|crash\w*|misprint\w*|tempt\w+|",
            r"not work|n['’]t work|avoid)\b"
        );
        let cure = pattern!(
            r"(?i)\b(correct(ed|ion|ly)?|fix(ed|es)?|cure|right (line|way)|should (be|read)|change|replace)\b"
        );
        let optional = pattern!(
            r"(?i)\b(if you|users|owners|alternative\w*|optional\w*|(you|one) (can|could|may|might))\b"
        );
        let last =
            |pattern: &regex_lite::Regex| pattern.find_iter(&self.closing).last().map(|found| found.start());
        let is_optional = optional.is_match(&self.sentence) || patch::is_optional(&self.sentence);
        (last(faulty) > last(cure) || is_optional) && !self.says_to_add()
    }
}
