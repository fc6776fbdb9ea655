//! What typein changed in a listing, or doubts about it.

use std::ops::Range;

use serde::Serialize;

use crate::{Line, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Damage with one well-supported reading. Applied.
    Fixed,
    /// Damage with several readings. The best is applied and the others are alternatives.
    Guessed,
    /// Legal, but probably wrong or incomplete. Its suggestion is applied only on request.
    Suspect,
    /// Cannot be read or run as it stands.
    Unresolved,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Fixed, Self::Guessed, Self::Suspect, Self::Unresolved];

    /// What reports call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Guessed => "guessed",
            Self::Suspect => "suspect",
            Self::Unresolved => "unresolved",
        }
    }

    pub fn is_applied(self) -> bool {
        matches!(self, Self::Fixed | Self::Guessed)
    }

    /// The confidence of a finding that no model has weighed.
    pub fn prior(self) -> f32 {
        match self {
            Self::Fixed | Self::Unresolved => 0.99,
            Self::Guessed => 0.7,
            Self::Suspect => 0.5,
        }
    }
}

/// The part of the finished listing that a finding's readings compete for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Site {
    /// These bytes of the line's text. They hold `now` if the finding is applied and `was` if it is not,
    /// and any other reading can be put there.
    Span(Range<usize>),
    /// `now` is a whole line to be typed in. Without line numbers it goes first.
    NewLine,
    /// Nothing in the listing can be exchanged.
    Elsewhere,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    /// The line's number after repair.
    pub line: Option<u32>,
    /// Where `was` stands in the input.
    pub place: Place,
    pub site: Site,
    pub was: String,
    pub now: Option<String>,
    /// The evidence, as a lower-case clause with no full stop.
    pub why: String,
    pub alternatives: Vec<String>,
    /// For an applied finding, the chance that `now` is right. For any other, the chance that something is wrong.
    pub confidence: f32,
}

impl Finding {
    /// A finding about the bytes `span` of `line`, which are what it `was`.
    pub fn at(kind: Kind, line: &Line, span: Range<usize>, why: impl Into<String>) -> Self {
        Self {
            line: Some(line.number),
            was: line.text.get(span.clone()).unwrap_or_default().to_owned(),
            site: Site::Span(span.clone()),
            ..Self::general(kind, line.text.place(span.start), why)
        }
    }

    /// A finding about no line in particular.
    pub fn general(kind: Kind, place: Place, why: impl Into<String>) -> Self {
        let (was, why, alternatives) = (String::new(), why.into(), Vec::new());
        let confidence = kind.prior();
        Self { kind, line: None, place, site: Site::Elsewhere, was, now: None, why, alternatives, confidence }
    }

    /// Gives the reading that takes, or would take, the place of `was`.
    pub fn reading(mut self, now: impl Into<String>) -> Self {
        let now = now.into();
        if let (Site::Span(span), true) = (&mut self.site, self.kind.is_applied()) {
            span.end = span.start + now.len();
        }
        Self { now: Some(now), ..self }
    }

    /// Suggests one more line.
    pub fn adding(self, line: impl Into<String>) -> Self {
        Self { now: Some(line.into()), site: Site::NewLine, ..self }
    }

    pub fn or(mut self, alternative: impl Into<String>) -> Self {
        self.alternatives.push(alternative.into());
        self
    }

    /// Whether `--suggested` has something to apply here.
    pub fn is_suggestion(&self) -> bool {
        self.kind == Kind::Suspect && self.now.is_some() && self.site != Site::Elsewhere
    }
}
