//! What makes two programs the same, whatever their files are called and however they were mended.
//!
//! An identity is a MinHash sketch (Broder, 1997): the lowest hashes of the shingles of the program's text. Two sketches
//! give the share of shingles that the programs have in common. Hosts store identities, so none of this may change.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use typein_machine::{Body, Chance};

use crate::{Loaded, Part};

/// The bytes of a shingle.
const SHINGLE: usize = 8;
/// How many hashes are kept.
const SKETCH: usize = 128;
/// The resemblance from which two texts are taken for one program.
const SAME: f32 = 0.7;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Identity {
    machine: String,
    hashes: BTreeSet<u32>,
}

/// The 64-bit FNV-1a hash, which unlike the standard library's is the same in every release.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    const OFFSET_BASIS: u64 = 0xCBF2_9CE4_8422_2325;
    const PRIME: u64 = 0x100_0000_01B3;
    bytes.iter().fold(OFFSET_BASIS, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}

impl Identity {
    pub fn of(loaded: &Loaded) -> Self {
        let mut hashes = BTreeSet::new();
        for text in loaded.parts.iter().map(essence) {
            for shingle in text.windows(SHINGLE.min(text.len().max(1))) {
                hashes.insert(Chance::new(fingerprint(shingle)).draw() as u32);
                if hashes.len() > SKETCH {
                    hashes.pop_last();
                }
            }
        }
        Self { machine: loaded.model.spec().id.into(), hashes }
    }

    /// From 0 to 1. Programs for different machines have none.
    pub fn resemblance(&self, other: &Self) -> f32 {
        let lowest = Vec::from_iter(self.hashes.union(&other.hashes).take(SKETCH));
        let shared = lowest.iter().filter(|hash| self.hashes.contains(hash) && other.hashes.contains(hash));
        if self.machine == other.machine { shared.count() as f32 / lowest.len().max(1) as f32 } else { 0.0 }
    }

    pub fn is_same_program(&self, other: &Self) -> bool {
        self.resemblance(other) >= SAME
    }
}

/// A part's text without its line numbers, blanks and case, and then any bytes that it carries behind its lines.
fn essence(part: &Part) -> Vec<u8> {
    let lines =
        part.listing.lines.iter().map(|line| if part.is_numbered() { line.body() } else { &line.text });
    let letters = lines.flat_map(|line| line.bytes().filter(|&byte| byte != b' ').chain([b'\n']));
    let mut essence = Vec::from_iter(letters.map(|byte| byte.to_ascii_uppercase()));
    if let (Body::Basic(whole), Body::Basic(lines)) =
        (&part.unit.body, part.dialect.build(&part.listing.lines).0.body)
    {
        essence.extend(whole.iter().skip(lines.len()));
    }
    essence
}

/// The machine, a colon, and eight hex digits to a hash.
impl fmt::Display for Identity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:", self.machine)?;
        self.hashes.iter().try_for_each(|hash| write!(formatter, "{hash:08x}"))
    }
}

impl FromStr for Identity {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const REFUSAL: &str = "it is no program's identity";
        let (machine, digits) = text.split_once(':').ok_or(REFUSAL)?;
        let hash = |at: usize| u32::from_str_radix(digits.get(at..at + 8)?, 16).ok();
        let hashes = (0..digits.len()).step_by(8).map(hash).collect::<Option<_>>().ok_or(REFUSAL)?;
        Ok(Self { machine: machine.into(), hashes })
    }
}

impl From<Identity> for String {
    fn from(identity: Identity) -> Self {
        identity.to_string()
    }
}

impl TryFrom<String> for Identity {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
