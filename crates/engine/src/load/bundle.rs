//! A program with nothing left to find or repair, in a form that can be sent: what a share link carries.
//!
//! The serialised form is version 1 of the link's format (see `docs/web.md`). Links live for ever, so a field may
//! be added if it has a default, and none may change its name or its meaning.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use typein_machine::{Body, Dialect, DialectKind, Line, Listing, Model, Segment, Setup, Unit};

use super::loaded::Loaded;
use super::part::Part;
use crate::{Error, Result};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Bundle {
    machine: String,
    title: String,
    parts: Vec<BundledPart>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub prose: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<(String, Bytes)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    before: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory: Option<u32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pal: bool,
}

#[derive(Serialize, Deserialize)]
struct BundledPart {
    name: String,
    content: Content,
}

/// A unit travels as text whenever that builds to the same bytes.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Basic(String),
    Assembly(String),
    Dump(String),
    Tokenized(Bytes),
    Code { segments: Vec<(u16, Bytes)>, entry: Option<u16> },
    Data(Bytes),
}

/// In base 64.
#[derive(Serialize, Deserialize)]
struct Bytes(String);

impl Bundle {
    pub fn of(loaded: &Loaded) -> Result<Self> {
        if let Some(dialect) = loaded.foreign {
            return Err(Error::new(
                &loaded.title,
                format!("it is in {dialect}, a dialect that typein lacks"),
            ));
        }
        let part = |part: &Part| BundledPart { name: part.unit.name.clone(), content: pack(part) };
        Ok(Self {
            machine: loaded.model.spec().id.into(),
            title: loaded.title.clone(),
            parts: loaded.parts.iter().map(part).collect(),
            prose: loaded.prose.clone(),
            files: loaded.files.iter().map(|(name, bytes)| (name.clone(), Bytes::new(bytes))).collect(),
            before: loaded.setup.before.clone(),
            start: loaded.setup.start,
            memory: loaded.setup.memory,
            pal: loaded.setup.pal,
        })
    }

    pub fn open(self) -> Result<Loaded> {
        let Self { machine, title, parts, prose, files, before, start, memory, pal } = self;
        let model =
            crate::model(&machine).ok_or_else(|| refusal(format!("there is no machine {machine:.20}")))?;
        let parts = parts.into_iter().map(|part| unpack(model, part)).collect::<Result<Vec<_>>>()?;
        if parts.is_empty() {
            return Err(refusal("it holds no program"));
        }
        let files =
            files.into_iter().map(|(name, bytes)| Ok((name, bytes.decode()?))).collect::<Result<_>>()?;
        let setup = Setup { before, start, memory, pal, ..Setup::default() };
        let mut loaded = Loaded { parts, files, setup, prose, title, ..Loaded::empty(model) };
        loaded.finish();
        Ok(loaded)
    }
}

impl Loaded {
    /// The same text typed into another machine, whether or not it suits it. Only the text goes along.
    pub fn retyped_on(&self, model: &'static dyn Model) -> Self {
        let retyped = |part: &Part| {
            let dialect = model.dialect(part.dialect.lexicon().kind).unwrap_or(model.basic());
            from_text(dialect, &part.unit.name, &part.listing.text())
        };
        let parts = self.parts.iter().filter(|part| !matches!(part.unit.body, Body::Data(_))).map(retyped);
        let (prose, title) = (self.prose.clone(), self.title.clone());
        let mut loaded =
            Self { parts: parts.collect(), prose, title, number: self.number, ..Self::empty(model) };
        loaded.finish();
        loaded
    }
}

impl Bytes {
    fn new(bytes: &[u8]) -> Self {
        Self(BASE64_STANDARD.encode(bytes))
    }

    fn decode(self) -> Result<Vec<u8>> {
        BASE64_STANDARD.decode(self.0).map_err(|_| refusal("it is damaged"))
    }
}

fn pack(part: &Part) -> Content {
    let text = part.listing.text();
    let mut rebuilt = from_text(part.dialect, "", &text);
    rebuilt.build();
    match (Some(part.dialect.lexicon().kind).filter(|_| rebuilt.unit.body == part.unit.body), &part.unit.body)
    {
        (Some(DialectKind::Basic | DialectKind::Calculator), _) => Content::Basic(text),
        (Some(DialectKind::Assembly), _) => Content::Assembly(text),
        (Some(DialectKind::Dump), _) => Content::Dump(text),
        (None, Body::Basic(bytes)) => Content::Tokenized(Bytes::new(bytes)),
        (None, Body::Data(bytes)) => Content::Data(Bytes::new(bytes)),
        (None, Body::Code { segments, entry, .. }) => {
            let segments =
                segments.iter().map(|segment| (segment.start, Bytes::new(&segment.bytes))).collect();
            Content::Code { segments, entry: *entry }
        }
    }
}

fn unpack(model: &dyn Model, BundledPart { name, content }: BundledPart) -> Result<Part> {
    let text = |dialect: Option<&'static dyn Dialect>, text: String| match dialect {
        Some(dialect) => Ok(from_text(dialect, &name, &text)),
        None => Err(refusal(format!("the {} has no such language", model.spec().title))),
    };
    let body = match content {
        Content::Basic(listing) => return text(Some(model.basic()), listing),
        Content::Assembly(listing) => return text(model.dialect(DialectKind::Assembly), listing),
        Content::Dump(listing) => return text(model.dialect(DialectKind::Dump), listing),
        Content::Tokenized(bytes) => Body::Basic(bytes.decode()?),
        Content::Data(bytes) => Body::Data(bytes.decode()?),
        Content::Code { segments, entry } => {
            let segments =
                segments.into_iter().map(|(start, bytes)| Ok(Segment { start, bytes: bytes.decode()? }));
            Body::Code { segments: segments.collect::<Result<_>>()?, entry, lines: Vec::new() }
        }
    };
    Ok(Part::native(model, Unit { name, body }))
}

/// A part whose lines are these rows, blank and indented ones as they are.
fn from_text(dialect: &'static dyn Dialect, name: &str, text: &str) -> Part {
    let mut part = Part::read(dialect, name, Listing::default());
    let line = |row: &str| match part.is_numbered() {
        true => part.typed_line(row).ok(),
        false => Some(Line { number: 0, text: row.into() }),
    };
    part.enter(text.lines().filter_map(line).collect());
    part
}

fn refusal(cause: impl ToString) -> Error {
    Error::new("the link", cause)
}

#[cfg(all(test, feature = "atari"))]
mod tests {
    use super::*;

    /// Every kind of content and every field of version 1. This text must open in every release.
    const VERSION_1: &str = concat!(
        r#"{"machine":"atari","title":"All","parts":["#,
        r#"{"name":"A","content":{"basic":"10 PRINT 1\n"}},"#,
        r#"{"name":"B","content":{"assembly":" *=$0600\n RTS\n"}},"#,
        r#"{"name":"C","content":{"dump":"0600: A9 01 60\n"}},"#,
        r#"{"name":"D","content":{"data":"AQI="}}],"#,
        r#""prose":"Words.","files":[["F","Aw=="]],"before":["POKE 82,0"],"start":1536,"memory":8,"pal":true}"#,
    );

    fn open(json: &str) -> Result<Loaded> {
        serde_json::from_str::<Bundle>(json).unwrap().open()
    }

    fn bytes(part: &Part) -> Vec<u8> {
        match &part.unit.body {
            Body::Code { segments, .. } => {
                segments.iter().flat_map(|segment| segment.bytes.clone()).collect()
            }
            Body::Basic(bytes) | Body::Data(bytes) => bytes.clone(),
        }
    }

    #[test]
    fn version_1_opens_and_is_written_as_it_was() {
        let loaded = open(VERSION_1).unwrap();
        assert_eq!(
            Vec::from_iter(loaded.parts[1..].iter().map(bytes)),
            [&[0x60][..], &[0xA9, 1, 0x60], &[1, 2]]
        );
        assert_eq!(serde_json::to_string(&Bundle::of(&loaded).unwrap()).unwrap(), VERSION_1);
    }

    #[test]
    fn bytes_that_no_text_builds_travel_as_they_are() {
        let mut loaded = open(VERSION_1).unwrap();
        let tokenized = bytes(loaded.main());
        loaded.parts.iter_mut().for_each(|part| part.listing.lines.clear());
        let json = serde_json::to_string(&Bundle::of(&loaded).unwrap()).unwrap();
        assert!(
            json.contains(r#"{"tokenized":""#)
                && json.contains(r#"{"code":{"segments":[[1536,"YA=="]],"entry":"#)
        );
        let again = open(&json).unwrap();
        assert_eq!([bytes(again.main()), bytes(&again.parts[1])], [tokenized, vec![0x60]]);
    }

    #[test]
    fn what_cannot_be_opened_is_named() {
        let cause = |json: &str| open(json).err().unwrap().cause;
        assert_eq!(cause(r#"{"machine":"zx81"}"#), "there is no machine zx81");
        assert_eq!(cause(r#"{"machine":"atari"}"#), "it holds no program");
        assert_eq!(cause(&VERSION_1.replace("AQI=", "!")), "it is damaged");
    }
}
