//! One line on its way from what was seen to what was meant.

use std::ops::Range;

use typein_machine::{Meaning, Traced};

use super::judge::Reading;
use super::odds::LONGEST_LEAD;
use super::{LONGEST_LINE, Round};
use crate::Alternative;
use crate::cost::Bits;
use crate::cut::Draft;
use crate::edit::{Edit, overlap, shifted};
use crate::model::Lexeme;
use crate::model::counts::Sighting;
use crate::noise::{Channel, RINGS};
use crate::search::{Seen, Slip};

/// Other lines learn nothing from a token that leads by less than this.
const CONTESTED: Bits = 2.5;
/// Nor is a misreading learned from one that leads by less than this.
const TELLING: Bits = 1.5;
/// A change that nothing forced is learned from if it leads by this much.
const DECISIVE: Bits = 4.5;
/// A line is weighed again while it has a rival this close, with so many of its rivals.
const WITHIN_REACH: Bits = 8.0;
const MOST_KEPT: usize = 6;
/// A line with so unlikely a token may have a better reading once the other lines are mended.
const SURPRISING: Bits = 15.0;

pub struct LineState<'a> {
    pub draft: &'a Draft,
    pub number: u32,
    pub seen: Seen,
    /// Where the statements start in the draft.
    pub body: usize,
    pub was_legal: bool,
    /// Whether it has a name with a keyword in it, which accounts for its being illegal.
    pub has_clash: bool,
    pub best: Reading,
    /// The cheapest first.
    pub others: Vec<Other>,
    pub slips: Vec<Slip>,
    /// Those of the slips without which the line would be illegal or absurd.
    pub forced: Vec<Slip>,
    /// What it has taught the language model.
    pub lesson: Vec<Sighting>,
    /// The last round in which it had a wide search.
    pub widened: Option<Round>,
    /// The check that its best reading passes, as the reason for a change.
    pub passes: Option<String>,
}

/// Another legal reading, as a change to the best one.
#[derive(Clone, Debug)]
pub struct Other {
    pub edit: Edit,
    /// How much more it costs.
    pub extra: Bits,
}

impl LineState<'_> {
    /// Whether nothing in its best reading suggests that a search would now find a better one.
    pub fn is_sound(&self) -> bool {
        let is_troubled = self.best.troubles.iter().any(|trouble| trouble.fault.hints_at_a_slip());
        self.best.is_legal && !is_troubled && self.best.surprise < SURPRISING
    }

    /// Whether it has a rival that what is still to be learned could make the better.
    pub fn has_rival(&self) -> bool {
        self.others
            .iter()
            .take_while(|other| other.extra < WITHIN_REACH)
            .any(|other| !self.is_another_number(other))
    }

    /// Whether another reading differs only in the digits of one number.
    pub fn is_another_number(&self, Other { edit, .. }: &Other) -> bool {
        let holds =
            |number: &Lexeme| number.span.start <= edit.span.start && edit.span.end <= number.span.end;
        edit.text.bytes().all(|byte| byte.is_ascii_digit())
            && self.best.lexemes.iter().any(|lexeme| lexeme.class.is_number() && holds(lexeme))
    }

    /// Whether a reading nearly as good has another token in this place.
    pub fn is_contested(&self, span: &Range<usize>) -> bool {
        let mut close = self.others.iter().take_while(|other| other.extra < CONTESTED);
        close.any(|other| span.start <= other.edit.span.start && other.edit.span.end <= span.end)
    }

    /// The slips that show how the page is misread. That something had to be changed does not say into what, so a
    /// contested one shows nothing. Nor does a digit that may have been another. One that was not forced counts only if it
    /// won by far.
    pub fn telling_slips(&self) -> Vec<&Slip> {
        let tells = |(slip, span): &(&Slip, Range<usize>)| {
            let is_forced = self.forced.iter().any(|forced| forced.edit == slip.edit);
            let lead = self.rivals_at(span).next().map(|other| other.extra);
            let (printed, seen) = (&slip.edit.text, &self.seen.text[slip.edit.span.clone()]);
            if printed.parse::<u8>().is_ok() && printed != "0" && Channel::is_several_digits(seen) {
                false
            } else if is_forced {
                lead.is_none_or(|lead| lead >= TELLING)
            } else {
                lead.is_some_and(|lead| lead >= DECISIVE)
            }
        };
        self.placed_slips().into_iter().filter(tells).map(|placed| placed.0).collect()
    }

    /// The other readings that have something else in a span, the cheapest first.
    pub fn rivals_at(&self, span: &Range<usize>) -> impl Iterator<Item = &Other> {
        self.others.iter().filter(move |other| other.edit.alters(&self.best.text, span))
    }

    /// Its best reading and the close ones.
    pub fn readings(&self) -> Vec<String> {
        let close = self.others.iter().take_while(|other| other.extra < LONGEST_LEAD).take(MOST_KEPT);
        let texts = close.map(|other| other.edit.applied_to(&self.best.text)).chain([self.best.text.clone()]);
        texts.filter(|_| self.best.is_legal).collect()
    }

    pub fn targets(&self) -> impl Iterator<Item = u32> {
        self.best.facts.iter().filter_map(|fact| match fact.meaning {
            Meaning::Jump(_, target) => Some(target),
            _ => None,
        })
    }

    /// Each slip with the bytes that it has in the best reading.
    pub fn placed_slips(&self) -> Vec<(&Slip, Range<usize>)> {
        let mut growth = 0;
        let place = |slip: &Slip| {
            let start = slip.edit.span.start.saturating_add_signed(growth);
            growth += slip.edit.growth();
            start..start + slip.edit.text.len()
        };
        self.slips.iter().zip(self.slips.iter().map(place)).collect()
    }

    /// The bytes of the best reading that were changed though nothing forced it, but for the zeros of numbers.
    pub fn guessed(&self) -> Vec<Range<usize>> {
        let is_forced = |slip: &Slip| self.forced.iter().any(|forced| forced.edit == slip.edit);
        let is_zero = |slip: &Slip, placed: &Range<usize>| {
            let in_number = |lexeme: &Lexeme| lexeme.class.is_number() && overlap(&lexeme.span, placed);
            slip.edit.text == "0"
                && self.seen.text[slip.edit.span.clone()].starts_with(RINGS)
                && self.best.lexemes.iter().any(in_number)
        };
        let placed = self.placed_slips().into_iter();
        placed
            .filter(|(slip, placed)| !placed.is_empty() && !is_forced(slip) && !is_zero(slip, placed))
            .map(|slip| slip.1)
            .collect()
    }

    /// Keeps the other readings that still apply after these edits to the best one.
    pub fn move_others(&mut self, edits: &[Edit]) {
        self.others.retain(|other| edits.iter().all(|edit| !overlap(&edit.span, &other.edit.span)));
        for Other { edit: Edit { span, .. }, .. } in &mut self.others {
            let growth = edits.iter().filter(|edit| edit.span.end <= span.start).map(Edit::growth).sum();
            *span = shifted(span, growth);
        }
    }
}

/// The reader's other readings of a text's characters: the offset of each, and its probability. They are sorted by
/// place.
pub fn rivals_in<'a>(
    text: &'a Traced,
    rivals: &'a [Alternative],
) -> impl Iterator<Item = (usize, char, f32)> {
    let traced = if rivals.is_empty() || text.len() > LONGEST_LINE { "" } else { text.as_str() };
    traced.char_indices().flat_map(move |(at, _)| {
        let place = text.place(at);
        let here = rivals[rivals.partition_point(|rival| rival.place < place)..].iter();
        here.take_while(move |rival| rival.place == place)
            .filter(|rival| rival.probability > 0.0)
            .map(move |rival| (at, rival.reading, rival.probability))
    })
}
